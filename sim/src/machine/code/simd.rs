//! Compiles each instruction's loop twice, for AVX2 and portably, and picks one at run time.

#![allow(unsafe_code)]

use super::{Handler, Instr};
use crate::machine::wave::{Mask, Plane};
use crate::machine::{Machine, Step};

/// Computes one plane from `N`, and returns the lanes in which the result is poison.
pub(crate) type PlaneLoop<I, O, const N: usize> =
    Box<dyn Fn(&[&Plane<I>; N], &mut Plane<O>) -> Mask + Send + Sync>;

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
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            // SAFETY: `avx2` is private to this module, and only `detect` sets it.
            return unsafe { with_avx2(run) };
        }
        Box::new(run)
    }

    /// Runs `work`, which should be `#[inline(always)]`, as a function of its own. So it is compiled
    /// once for all callers, and the compiler knows that nothing else points at `target`.
    #[inline(always)]
    pub(crate) fn apply<T, R>(self, target: &mut T, work: impl FnOnce(&mut T) -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            // SAFETY: as in `compile`.
            return unsafe { apply_with_avx2(target, work) };
        }
        apply_portably(target, work)
    }

    /// [`compile`](Self::compile) for a loop over planes alone.
    pub(crate) fn plane_loop<I, O, const N: usize>(
        self,
        run: impl Fn(&[&Plane<I>; N], &mut Plane<O>) -> Mask + Send + Sync + 'static,
    ) -> PlaneLoop<I, O, N> {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            // SAFETY: as in `compile`.
            return unsafe { plane_loop_with_avx2(run) };
        }
        Box::new(run)
    }
}

/// A closure inherits the target features of the function that it is written in.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx2(run: impl Fn(&mut Machine, &Instr) -> Step + Send + Sync + 'static) -> Handler {
    Box::new(move |machine, instr| run(machine, instr))
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
fn plane_loop_with_avx2<I, O, const N: usize>(
    run: impl Fn(&[&Plane<I>; N], &mut Plane<O>) -> Mask + Send + Sync + 'static,
) -> PlaneLoop<I, O, N> {
    Box::new(move |planes, result| run(planes, result))
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
#[inline(never)]
fn apply_with_avx2<T, R>(target: &mut T, work: impl FnOnce(&mut T) -> R) -> R {
    work(target)
}

#[inline(never)]
fn apply_portably<T, R>(target: &mut T, work: impl FnOnce(&mut T) -> R) -> R {
    work(target)
}
