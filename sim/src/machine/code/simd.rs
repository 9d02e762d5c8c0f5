//! Compiles each instruction's loop twice, for AVX2 and portably, and picks one at run time.

#![allow(unsafe_code)]

use super::{Handler, Instr};
use crate::machine::wave::Mask;
use crate::machine::{Machine, Step};

/// The top bit of each byte. Compilers do not find the host's instruction for it by themselves.
#[inline(always)]
pub(crate) fn top_bits(bytes: [u8; 64]) -> Mask {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{__m128i, _mm_movemask_epi8};
        let mut mask = 0;
        for (at, quarter) in bytemuck::cast::<_, [__m128i; 4]>(bytes).into_iter().enumerate() {
            // SAFETY: every x86-64 processor has SSE2.
            mask |= (unsafe { _mm_movemask_epi8(quarter) } as Mask) << (16 * at);
        }
        mask
    }
    #[cfg(not(target_arch = "x86_64"))]
    bytes.iter().rev().fold(0, |mask, byte| mask << 1 | Mask::from(byte >> 7))
}

/// Asks the host to bring `bytes` into its cache.
#[inline(always)]
pub(crate) fn prefetch(bytes: &[u8]) {
    #[cfg(target_arch = "x86_64")]
    for line in bytes.chunks(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(line.as_ptr().cast()) };
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = bytes;
}

/// The host instructions that a program uses. Both give the same results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Simd {
    /// Only true if the host has every feature that `with_avx2` enables.
    avx2: bool,
}

impl Simd {
    pub(crate) const PORTABLE: Self = Self { avx2: false };

    /// The best that the host has.
    pub(crate) fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::is_x86_feature_detected as has;
            let bits = has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt");
            Self { avx2: has!("avx2") && has!("fma") && bits }
        }
        #[cfg(not(target_arch = "x86_64"))]
        Self::PORTABLE
    }

    /// Wraps `run`, which should be `#[inline(always)]` so that it takes on the features.
    pub(crate) fn compile(
        self,
        run: impl Fn(&mut Machine, &Instr) -> Step + Send + Sync + 'static,
    ) -> Handler {
        self.compile_knowing(
            #[inline(always)]
            move |_, machine, instr| run(machine, instr),
        )
    }

    /// [`compile`](Self::compile), where `run` gets `self` as a constant.
    pub(crate) fn compile_knowing(
        self,
        run: impl Fn(Self, &mut Machine, &Instr) -> Step + Send + Sync + 'static,
    ) -> Handler {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            // SAFETY: `avx2` is private to this module, and only `detect` sets it.
            return unsafe { with_avx2(run) };
        }
        Box::new(move |machine, instr| run(Self::PORTABLE, machine, instr))
    }

    /// Runs `work`, which should be `#[inline(always)]`, as a function of its own. So it is compiled
    /// once for all callers, and the compiler knows that nothing else points at `target`.
    #[inline(always)]
    pub(crate) fn apply<T: ?Sized, R>(self, target: &mut T, work: impl FnOnce(&mut T) -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            // SAFETY: as in `compile_knowing`.
            return unsafe { apply_with_avx2(target, work) };
        }
        apply_portably(target, work)
    }

    /// [`apply`](Self::apply) for work with one caller. The compiler may put it there, and still
    /// knows that nothing else points at `target`.
    #[inline(always)]
    pub(crate) fn apply_in_place<T, R>(self, target: &mut T, work: impl FnOnce(&mut T) -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            // SAFETY: as in `compile_knowing`.
            return unsafe { apply_in_place_with_avx2(target, work) };
        }
        apply_portably(target, work)
    }
}

/// A closure inherits the target features of the function that it is written in.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx2(run: impl Fn(Simd, &mut Machine, &Instr) -> Step + Send + Sync + 'static) -> Handler {
    Box::new(move |machine, instr| run(Simd { avx2: true }, machine, instr))
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
#[inline]
fn apply_in_place_with_avx2<T, R>(target: &mut T, work: impl FnOnce(&mut T) -> R) -> R {
    work(target)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
#[inline(never)]
fn apply_with_avx2<T: ?Sized, R>(target: &mut T, work: impl FnOnce(&mut T) -> R) -> R {
    work(target)
}

#[inline(never)]
fn apply_portably<T: ?Sized, R>(target: &mut T, work: impl FnOnce(&mut T) -> R) -> R {
    work(target)
}
