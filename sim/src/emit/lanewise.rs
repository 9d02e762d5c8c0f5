//! Instructions that compute each lane's result from that lane's operands, in loops over whole planes.

use std::sync::atomic::{Ordering, compiler_fence};

use super::emitter::Emitter;
use super::shadows::{Dependence, propagate_shadows};
use crate::machine::Machine;
use crate::machine::code::{Instr, Reg};
use crate::machine::wave::{LANES, Mask, Plane, Shadow, all_if, lanes, lanes_where};
use crate::number::{Scalar, Word};

/// Up to this many active lanes are quicker to compute one by one than as a plane, for each byte of
/// a lane.
const FEW_LANES_PER_BYTE: u32 = 1;

/// The operands of a loop over lanes.
#[derive(Clone, Copy)]
pub(super) struct Planes<'a, I, const N: usize> {
    pub(super) planes: [&'a Plane<I>; N],
    /// Whether the last is known to hold one value.
    pub(super) is_last_uniform: bool,
    /// The lanes that need a result.
    pub(super) exec: Mask,
}

/// What an instruction needs for operands or results that are more than their bits.
struct SlowPath {
    dependence: Dependence,
    eval: Boxed,
}

impl SlowPath {
    #[cold]
    #[inline(never)]
    fn propagate(&self, m: &mut Machine, instr: &Instr, made: Mask) {
        propagate_shadows(m, instr, &self.dependence, made, &*self.eval);
    }
}

/// Computes only the active lanes. `each` gives a lane's value, and whether that is poison.
#[inline(always)]
pub(super) fn by_lane<I: Word, O: Word, const N: usize>(
    operands: &Planes<I, N>,
    result: &mut Plane<O>,
    each: impl Fn([I; N]) -> (O, bool),
) -> Mask {
    let Planes { planes, exec, .. } = *operands;
    let mut made = 0;
    for lane in lanes(exec) {
        let (value, is_poison) = each(column(&planes, lane));
        result[lane] = value;
        made |= Mask::from(is_poison) << lane;
    }
    made
}

/// One lane of each of `planes`.
#[inline(always)]
fn column<W: Word, const N: usize>(planes: &[&Plane<W>; N], lane: usize) -> [W; N] {
    let mut column = [W::ZERO; N];
    for (slot, plane) in column.iter_mut().zip(planes) {
        *slot = plane[lane];
    }
    column
}

impl Emitter<'_> {
    /// Applies `value` to whole planes of word `I`. It must not panic on any bits, should not
    /// branch, and must leave the bits above `scalar` zero.
    pub(crate) fn map<I: Word, O: Word, const N: usize>(
        &mut self,
        scalar: Scalar,
        ins: [Reg; N],
        dependence: Dependence,
        value: impl Fn([I; N]) -> O + Copy + Send + Sync + 'static,
    ) -> Reg {
        self.map_or_poison(scalar, ins, dependence, value, |_| false)
    }

    /// [`map`](Self::map), with poison where `is_poison` holds.
    pub(crate) fn map_or_poison<I: Word, O: Word, const N: usize>(
        &mut self,
        scalar: Scalar,
        ins: [Reg; N],
        dependence: Dependence,
        value: impl Fn([I; N]) -> O + Copy + Send + Sync + 'static,
        is_poison: impl Fn([I; N]) -> bool + Copy + Send + Sync + 'static,
    ) -> Reg {
        self.map_screened(
            scalar,
            ins,
            dependence,
            value,
            (move |x| I::from(is_poison(x)), !I::ZERO),
            is_poison,
        )
    }

    /// [`map_or_poison`](Self::map_or_poison) with a cheap screen: no lane is poison unless `hint`
    /// gives it one of the bits of `doubtful`.
    pub(crate) fn map_screened<I: Word, O: Word, const N: usize>(
        &mut self,
        scalar: Scalar,
        ins: [Reg; N],
        dependence: Dependence,
        value: impl Fn([I; N]) -> O + Copy + Send + Sync + 'static,
        (hint, doubtful): (impl Fn([I; N]) -> I + Copy + Send + Sync + 'static, I),
        is_poison: impl Fn([I; N]) -> bool + Copy + Send + Sync + 'static,
    ) -> Reg {
        let each = move |words| (value(words), is_poison(words));
        let simd = self.simd();
        self.map_planes(
            scalar,
            ins,
            dependence,
            each,
            #[inline(always)]
            move |operands: &Planes<I, N>, result: &mut Plane<O>| {
                if operands.exec.count_ones() <= FEW_LANES_PER_BYTE * I::BITS.max(O::BITS) / 8 {
                    return by_lane(operands, result, each);
                }
                let planes = operands.planes;
                let mut any = I::ZERO;
                for (lane, slot) in result.iter_mut().enumerate() {
                    *slot = value(column(&planes, lane));
                }
                // Reading the planes again is quicker than keeping them, as the compiler would.
                compiler_fence(Ordering::SeqCst);
                for lane in 0..LANES {
                    any = any | hint(column(&planes, lane));
                }
                if any & doubtful == I::ZERO {
                    0
                } else {
                    // It is rare, and would cost the usual case registers.
                    simd.apply(
                        &mut (),
                        #[inline(always)]
                        move |()| {
                            lanes_where(
                                #[inline(always)]
                                |lane| is_poison(column(&planes, lane)),
                            )
                        },
                    )
                }
            },
        )
    }

    /// [`map`](Self::map) for arithmetic that does not vectorise, which is only done for the active
    /// lanes. `each` gives a lane's value, and whether that is poison.
    pub(crate) fn map_active<I: Word, O: Word, const N: usize>(
        &mut self,
        scalar: Scalar,
        ins: [Reg; N],
        dependence: Dependence,
        each: impl Fn([I; N]) -> (O, bool) + Copy + Send + Sync + 'static,
    ) -> Reg {
        self.map_planes(
            scalar,
            ins,
            dependence,
            each,
            #[inline(always)]
            move |operands: &Planes<I, N>, result: &mut Plane<O>| by_lane(operands, result, each),
        )
    }

    /// An operation that is `each` for one lane. `plane_loop` does the same for all that need it, and
    /// returns those whose result is poison.
    pub(super) fn map_planes<I: Word, O: Word, const N: usize>(
        &mut self,
        scalar: Scalar,
        ins: [Reg; N],
        dependence: Dependence,
        each: impl Fn([I; N]) -> (O, bool) + Copy + Send + Sync + 'static,
        plane_loop: impl Fn(&Planes<I, N>, &mut Plane<O>) -> Mask + Send + Sync + 'static,
    ) -> Reg {
        let is_sensitive = dependence.is_sensitive(&ins);
        let slow = Box::new(SlowPath { dependence, eval: boxed(each) });
        if let Some(constant) = self.fold(scalar, &ins, &slow) {
            return constant;
        }
        let out = self.reg(scalar);
        let run = self.simd().compile_knowing(
            #[inline(always)]
            move |simd, m, instr| {
                let exec = m.wave.exec;
                let (result, slots) = m.wave.regs.operands_of::<N>(instr);
                let mut planes = [slots[0].plane::<I>(); N];
                let mut is_uniform = true;
                for (plane, slot) in planes.iter_mut().zip(slots) {
                    *plane = slot.plane();
                    is_uniform &= slot.shadow.is_uniform;
                }
                result.shadow = Shadow { is_uniform, ..Shadow::default() };
                let made = if is_uniform {
                    let (value, is_poison) = each(column(&planes, 0));
                    result.plane_mut().fill(value);
                    all_if(is_poison)
                } else {
                    let is_last_uniform = slots[N - 1].shadow.is_uniform;
                    let exec = exec | m.code.always_computed;
                    let operands = Planes { planes, is_last_uniform, exec };
                    simd.apply_in_place(
                        result.plane_mut(),
                        #[inline(always)]
                        |result| plane_loop(&operands, result),
                    )
                };
                let mut unclean = made | all_if(m.tracks_latitude & is_sensitive);
                for slot in slots {
                    unclean |= slot.shadow.unclean();
                }
                if unclean & exec != 0 {
                    slow.propagate(m, instr, made);
                }
                Ok(())
            },
        );
        self.push(&[out], &ins, run);
        out
    }

    /// The result of an operation, if it is known as the code is built.
    fn fold(&mut self, scalar: Scalar, ins: &[Reg], slow: &SlowPath) -> Option<Reg> {
        if ins.iter().any(|&reg| self.is_poison(reg)) {
            return Some(self.poison(scalar));
        }
        if slow.dependence.is_sensitive(ins) {
            return None;
        }
        let (bits, is_poison) = (slow.eval)(&self.all_known(ins)?);
        (!is_poison).then(|| self.literal(scalar, bits))
    }

    /// The bits of `regs`, if all are literals.
    fn all_known(&self, regs: &[Reg]) -> Option<Vec<u64>> {
        regs.iter().map(|&reg| self.known(reg)).collect()
    }
}

/// An operation on the bits of one lane's operands: its result, and whether that is poison.
type Boxed = Box<dyn Fn(&[u64]) -> (u64, bool) + Send + Sync>;

/// `each` as an operation on bits.
fn boxed<I: Word, O: Word, const N: usize>(
    each: impl Fn([I; N]) -> (O, bool) + Send + Sync + 'static,
) -> Boxed {
    Box::new(move |bits| {
        let (value, is_poison) = each(std::array::from_fn(|at| I::of(bits[at])));
        (value.get(), is_poison)
    })
}
