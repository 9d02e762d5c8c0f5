//! The arithmetic of a vector instruction, with no modifier and no operand yet.
//!
//! A wave is worked in halves of 32 lanes. So a wave32 costs half of a wave64, and a half with no
//! lane on costs nothing.

use std::sync::Arc;

use smallvec::SmallVec;

use super::value::{Arithmetic, Input, MAX_SOURCES, Results, Type};
use crate::machine::code::{Handler, Simd};
use crate::machine::wave::hardware::{HALF, HalfPlane, Hardware, Sgpr, Vgpr, expand};
use crate::machine::wave::{BIT, lanes};
use crate::number::low_bits;

/// Up to this many active lanes are quicker to compute one by one, for values of two dwords.
const FEW_LANES: u32 = 4;

/// The registers that one use of an [`Operation`] works on.
#[derive(Clone, Copy)]
pub(super) struct Ports {
    pub(super) sources: [Input; MAX_SOURCES],
    pub(super) result: Vgpr,
    /// Takes the flag of each lane. Those that are off get 0.
    pub(super) flags: Sgpr,
    /// The lanes that are on.
    pub(super) lanes: Sgpr,
    pub(super) wave_size: u32,
}

bitflags::bitflags! {
    /// How an instruction departs from the rules for its types.
    #[derive(Clone, Copy, Default)]
    pub(super) struct Quirks: u8 {
        /// Its last source is its destination, and is not written down.
        const ACCUMULATES = 1 << 0;
        /// A 16-bit result keeps the other half of its register on gfx9 too.
        const KEEPS_HALF = 1 << 1;
        /// It flushes denormals in every mode.
        const FLUSHES = 1 << 2;
        /// It never flushes an operand.
        const KEEPS_OPERANDS = 1 << 3;
        /// It never flushes its result.
        const KEEPS_RESULT = 1 << 4;
    }
}

/// The arithmetic of a vector instruction.
#[derive(Clone)]
pub(super) struct Operation {
    pub(super) sources: SmallVec<[Type; MAX_SOURCES]>,
    /// Absent for a comparison.
    pub(super) result: Option<Type>,
    pub(super) has_flag: bool,
    pub(super) quirks: Quirks,
    /// For integers that `clamp` saturates: the result with no overflow.
    pub(super) exact: Option<fn([i128; 3]) -> i128>,
    compile: Arc<dyn Fn(Simd, Ports) -> Handler + Send + Sync>,
}

/// An operation that is worth a vector loop of its own. `arithmetic` runs on inactive lanes too, so
/// it must not panic, and it should not branch.
pub(super) fn fast<S, A: Arithmetic<S>>(arithmetic: A) -> Operation {
    let compile = move |simd: Simd, ports: Ports| {
        simd.compile(
            #[inline(always)]
            move |m, _| {
                run_halves(&mut m.wave.hardware, &ports, &arithmetic);
                Ok(())
            },
        )
    };
    Operation::new(A::SOURCES, A::Results::VALUE, A::Results::HAS_FLAG, Arc::new(compile))
}

/// An operation that goes lane by lane.
pub(super) fn rare<S, A: Arithmetic<S>>(arithmetic: A) -> Operation {
    let each = Arc::new(move |bits| arithmetic.apply(bits));
    by_lane(A::SOURCES, A::Results::VALUE, A::Results::HAS_FLAG, each)
}

/// [`rare`], on the bits of operands whose types are only known when it is lowered.
pub(super) fn on_bits(
    sources: &[Type],
    result: Type,
    value: impl Fn([u64; MAX_SOURCES]) -> u64 + Send + Sync + 'static,
) -> Operation {
    let each = move |bits| {
        let value = value(bits) & low_bits(result.bits());
        (value, value != 0)
    };
    let is_flag = result == Type::Flag;
    by_lane(sources, (!is_flag).then_some(result), is_flag, Arc::new(each))
}

/// The value and the flag of one lane.
pub(super) type EachLane = Arc<dyn Fn([u64; MAX_SOURCES]) -> (u64, bool) + Send + Sync>;

pub(super) fn by_lane(
    sources: &[Type],
    result: Option<Type>,
    has_flag: bool,
    each: EachLane,
) -> Operation {
    let types = SmallVec::<[Type; MAX_SOURCES]>::from(sources);
    let compile = move |_, ports: Ports| -> Handler {
        let (types, each) = (types.clone(), each.clone());
        Box::new(move |m, _| {
            run_lanes(&mut m.wave.hardware, &ports, &types, result, has_flag, &*each);
            Ok(())
        })
    };
    Operation::new(sources, result, has_flag, Arc::new(compile))
}

/// Does `each` for the active lanes, one by one.
#[inline(always)]
fn run_lanes(
    hardware: &mut Hardware,
    ports: &Ports,
    types: &[Type],
    result: Option<Type>,
    has_flag: bool,
    each: impl Fn([u64; MAX_SOURCES]) -> (u64, bool),
) {
    let mut flags = 0;
    for lane in lanes(hardware.mask(ports.lanes, ports.wave_size)) {
        let mut bits = [0; MAX_SOURCES];
        for ((bits, &ty), input) in bits.iter_mut().zip(types).zip(&ports.sources) {
            let shift = if ty == Type::Flag { lane } else { 0 };
            *bits = input.lane(hardware, lane) >> shift & low_bits(ty.bits());
        }
        let (value, flag) = each(bits);
        flags |= u64::from(flag) << lane;
        for dword in 0..result.map_or(0, Type::dwords) {
            hardware[ports.result.plus(dword)][lane] = (value >> (32 * dword)) as u32;
        }
    }
    if has_flag {
        hardware.set_mask(ports.flags, ports.wave_size, flags);
    }
}

/// One half of the source at `at`: its low dwords and its high ones.
#[inline(always)]
fn fetch(
    hardware: &Hardware,
    ports: &Ports,
    types: &[Type],
    at: usize,
    half: usize,
) -> [HalfPlane; 2] {
    let Input(dwords) = ports.sources[at];
    match types.get(at) {
        None => [[0; HALF]; 2],
        Some(Type::Flag) => [expand(dwords[half].lane(hardware, 0)), [0; HALF]],
        Some(ty) if ty.is_wide() => {
            [dwords[0].half(hardware, half), dwords[1].half(hardware, half)]
        }
        Some(_) => [dwords[0].half(hardware, half), [0; HALF]],
    }
}

#[inline(always)]
fn run_halves<S, A: Arithmetic<S>>(hardware: &mut Hardware, ports: &Ports, arithmetic: &A) {
    let is_wide = A::SOURCES.iter().chain(&A::Results::VALUE).any(|ty| ty.is_wide());
    if is_wide && hardware.mask(ports.lanes, ports.wave_size).count_ones() <= FEW_LANES {
        let each = |bits| arithmetic.apply(bits);
        return run_lanes(
            hardware,
            ports,
            A::SOURCES,
            A::Results::VALUE,
            A::Results::HAS_FLAG,
            each,
        );
    }
    // The flags may replace a scalar source, so they are written last.
    let mut flags = 0;
    for half in 0..(ports.wave_size as usize / HALF).min(2) {
        // Otherwise the compiler prepares every kind of operand ahead of the loop.
        let ports = std::hint::black_box(ports);
        let mask = hardware[ports.lanes.plus(half as u8)];
        if mask == 0 {
            continue;
        }
        let a = fetch(hardware, ports, A::SOURCES, 0, half);
        let b = fetch(hardware, ports, A::SOURCES, 1, half);
        let c = fetch(hardware, ports, A::SOURCES, 2, half);
        let d = fetch(hardware, ports, A::SOURCES, 3, half);
        let mut low = [0; HALF];
        let mut high = [0; HALF];
        let mut set = 0;
        for lane in 0..HALF {
            let bits = [join(&a, lane), join(&b, lane), join(&c, lane), join(&d, lane)];
            let (value, flag) = arithmetic.apply(bits);
            low[lane] = value as u32;
            high[lane] = (value >> 32) as u32;
            set |= if flag { BIT[lane] } else { 0 };
        }
        flags |= u64::from(set & mask) << (HALF * half);
        if let Some(ty) = A::Results::VALUE {
            hardware.write_half(ports.result, half, &low, mask);
            if ty.is_wide() {
                hardware.write_half(ports.result.plus(1), half, &high, mask);
            }
        }
    }
    if A::Results::HAS_FLAG {
        hardware.set_mask(ports.flags, ports.wave_size, flags);
    }
}

#[inline(always)]
fn join([low, high]: &[HalfPlane; 2], lane: usize) -> u64 {
    u64::from(low[lane]) | u64::from(high[lane]) << 32
}

impl Operation {
    fn new(
        sources: &[Type],
        result: Option<Type>,
        has_flag: bool,
        compile: Arc<dyn Fn(Simd, Ports) -> Handler + Send + Sync>,
    ) -> Self {
        let quirks = Quirks::empty();
        Self { sources: sources.into(), result, has_flag, quirks, exact: None, compile }
    }

    /// The wave instruction that does it on `ports`.
    pub(super) fn compile(&self, simd: Simd, ports: Ports) -> Handler {
        (self.compile)(simd, ports)
    }

    pub(super) fn with(mut self, quirks: Quirks) -> Self {
        self.quirks |= quirks;
        self
    }

    pub(super) fn saturating(self, exact: fn([i128; 3]) -> i128) -> Self {
        Self { exact: Some(exact), ..self }
    }

    /// The same work on bits, for operands of other types that have the same sizes.
    pub(super) fn typed(self, sources: &[Type], result: Type) -> Self {
        Self { sources: sources.into(), result: self.result.and(Some(result)), ..self }
    }

    /// This operation, with a `shortcut` for waves in which it is right for every active lane.
    /// `is_usual` tells that of a lane, and takes the same sources.
    pub(super) fn with_shortcut(self, is_usual: Operation, shortcut: Operation) -> Self {
        let general = self.compile;
        let compile = move |simd, ports: Ports| -> Handler {
            let test = is_usual.compile(simd, Ports { flags: Sgpr::USUAL, ..ports });
            let ways = [general(simd, ports), shortcut.compile(simd, ports)];
            Box::new(move |m, instr| {
                test(m, instr)?;
                let [usual, active] = [Sgpr::USUAL, ports.lanes]
                    .map(|set| m.wave.hardware.mask(set, ports.wave_size));
                ways[usize::from(usual == active)](m, instr)
            })
        };
        Self { compile: Arc::new(compile), ..self }
    }

    /// The operation with its first two sources exchanged, as `rev` in a mnemonic says.
    pub(super) fn reversed(mut self) -> Self {
        self.sources.swap(0, 1);
        let inner = self.compile;
        let compile = move |simd, mut ports: Ports| {
            ports.sources.swap(0, 1);
            inner(simd, ports)
        };
        Self { compile: Arc::new(compile), exact: None, ..self }
    }
}
