//! Read-modify-write operations and fences. The lanes of one instruction take turns.

use amdsim_ir::{Ordering, RmwOp, TypeId};

use super::update::is_float_sum;
use super::{Address, by_word};
use crate::EventKind;
use crate::code::{Reg, Scalar};
use crate::lower::{Emitter, Lowered, Regs, Unsupported};
use crate::machine::{Machine, Step};
use crate::memory::{Access, Cells, Effect, Transfer};
use crate::number::float::{from_f64, to_f64};
use crate::number::{Word, mix, signed};
use crate::wave::{Cell, Spread};

/// What memory holds after `op`.
#[inline(always)]
pub(crate) fn apply(op: RmwOp, scalar: Scalar, old: u64, operand: u64) -> u64 {
    let is_less = || signed(old, scalar.bits()) < signed(operand, scalar.bits());
    scalar.mask()
        & match op {
            RmwOp::Xchg => operand,
            RmwOp::Add => old.wrapping_add(operand),
            RmwOp::Sub => old.wrapping_sub(operand),
            RmwOp::And => old & operand,
            RmwOp::Nand => !(old & operand),
            RmwOp::Or => old | operand,
            RmwOp::Xor => old ^ operand,
            RmwOp::Max => {
                if is_less() {
                    operand
                } else {
                    old
                }
            }
            RmwOp::Min => {
                if is_less() {
                    old
                } else {
                    operand
                }
            }
            RmwOp::UMax => old.max(operand),
            RmwOp::UMin => old.min(operand),
            RmwOp::UIncWrap => {
                if old >= operand {
                    0
                } else {
                    old + 1
                }
            }
            RmwOp::UDecWrap => {
                if old == 0 || old > operand {
                    operand
                } else {
                    old - 1
                }
            }
            RmwOp::USubCond => old.checked_sub(operand).unwrap_or(old),
            RmwOp::USubSat => old.saturating_sub(operand),
            _ => scalar.format().map_or(0, |format| {
                from_f64(format, apply_real(op, to_f64(format, old), to_f64(format, operand)))
            }),
        }
}

fn apply_real(op: RmwOp, a: f64, b: f64) -> f64 {
    match op {
        RmwOp::FAdd => a + b,
        RmwOp::FSub => a - b,
        RmwOp::FMaximum => libm::fmaximum(a, b),
        RmwOp::FMinimum => libm::fminimum(a, b),
        RmwOp::FMax | RmwOp::FMaximumNum => libm::fmaximum_num(a, b),
        _ => libm::fminimum_num(a, b),
    }
}

/// The key that `op` shares with the operations that it commutes with.
fn commutes(op: RmwOp, operands: &[Cell]) -> Option<u64> {
    let with_operands =
        || mix([op as u64].into_iter().chain(operands.iter().map(|cell| cell.bits)));
    match op {
        RmwOp::Sub => Some(RmwOp::Add as u64),
        RmwOp::FSub => Some(RmwOp::FAdd as u64),
        RmwOp::Xchg | RmwOp::Nand | RmwOp::UIncWrap | RmwOp::UDecWrap | RmwOp::USubCond => {
            Some(with_operands())
        }
        _ => Some(op as u64),
    }
}

impl Emitter<'_> {
    /// `atomicrmw` on a value of type `ty`.
    pub(crate) fn atomic_rmw(
        &mut self,
        op: RmwOp,
        address: &Address,
        ty: TypeId,
        operand: &[Reg],
        access: Access,
    ) -> Lowered {
        if let Some(buffer) = address.buffer() {
            return self.in_buffer(&buffer, &access, &mut |e, address, access| {
                e.atomic_rmw(op, address, ty, operand, access)
            });
        }
        let layout = self.layout(ty)?;
        if self.stride(ty)? > 1 && op != RmwOp::Xchg {
            return Err(Unsupported::new("atomic arithmetic on more than 64 bits"));
        }
        let (values, is_sink) = (self.pack(&layout, operand), address.is_sink);
        let (outs, count) = (self.regs(values.iter().map(|reg| reg.scalar)), values.len());
        let transfer = Transfer::new(access, layout.parts.clone());
        let modes = self.floats.denormals;
        let is_simple =
            count == 1 && !is_sink && !transfer.access.volatile && !values[0].scalar.is_pointer();
        self.emit_plain(&outs, &[values.as_slice(), &[address.pointer()?]].concat(), move |m, instr| {
            let (outs, values, pointer) = (&instr.regs[..count], &instr.regs[count..2 * count], instr.regs[2 * count]);
            m.count(pointer, &transfer.access);
            if is_simple && m.defer_update(pointer, &transfer, op, values[0]) {
                m.wave.regs.clear(outs[0]);
                return m.give_way();
            }
            let is_done = is_simple && by_word!(outs[0], W => {
                let (regs, scalar) = ([outs[0], values[0]], outs[0].scalar);
                match (op, scalar) {
                    (RmwOp::Add, _) => m.update_plane(pointer, &transfer, regs, W::plus),
                    _ => m.update_plane(pointer, &transfer, regs, |old: W, new: W| W::of(apply(op, scalar, old.get(), new.get()))),
                }
            });
            if !is_done {
                m.update_lanes(pointer, is_sink, &transfer, outs, |m, lane, old| {
                    let operands = m.cells(values, lane);
                    let each = |((&old, &operand), reg): ((&Cell, &Cell), &Reg)| match op {
                        RmwOp::Xchg => operand,
                        _ => m.updated(op, reg.scalar, [old, operand], modes),
                    };
                    let new = old.iter().zip(&operands).zip(values).map(each).collect();
                    Ok(Effect { new: Some(new), commutes: commutes(op, &operands) })
                })?;
                if is_float_sum(op) {
                    m.regroup(outs);
                }
            }
            m.give_way()
        });
        Ok(self.unpack(&layout, &outs))
    }

    /// Stores `new` where `expected` is found, and gives what was found.
    pub(crate) fn exchange_if(
        &mut self,
        address: &Address,
        ty: TypeId,
        expected: &[Reg],
        new: &[Reg],
        access: Access,
    ) -> Lowered {
        if let Some(buffer) = address.buffer() {
            return self.in_buffer(&buffer, &access, &mut |e, address, access| {
                e.exchange_if(address, ty, expected, new, access)
            });
        }
        let layout = self.layout(ty)?;
        let ins = [
            self.pack(&layout, expected),
            self.pack(&layout, new),
            Regs::from_elem(address.pointer()?, 1),
        ]
        .concat();
        let outs = self.regs(layout.parts.iter().map(|part| part.scalar));
        let (transfer, count, is_sink) =
            (Transfer::new(access, layout.parts.clone()), outs.len(), address.is_sink);
        self.emit_plain(&outs, &ins, move |m, instr| {
            let [outs, expected, new] = [0, 1, 2].map(|at| &instr.regs[at * count..][..count]);
            m.count(instr.regs[3 * count], &transfer.access);
            m.update_lanes(instr.regs[3 * count], is_sink, &transfer, outs, |m, lane, old| {
                let expected = m.cells(expected, lane);
                let compared = old.iter().chain(&expected).map(|&cell| m.settled(cell));
                let compared = Cell::derived(0, u64::MAX, compared);
                if !compared.is_defined() {
                    m.require_cell(instr.site, lane, compared, "the value that cmpxchg compares")?;
                }
                let is_equal = old.iter().zip(&expected).all(|(a, b)| a.bits == b.bits);
                let mut left: Cells = if is_equal { m.cells(new, lane) } else { old.into() };
                let is_open = compared.spread != Spread::None;
                left.iter_mut().filter(|_| is_open).for_each(|cell| cell.spread = compared.spread);
                Ok(Effect { new: (is_equal || is_open).then_some(left), commutes: None })
            })?;
            m.give_way()
        });
        Ok(self.unpack(&layout, &outs))
    }

    /// `cmpxchg`: the value that was found, and whether it was replaced.
    pub(crate) fn compare_exchange(
        &mut self,
        address: &Address,
        ty: TypeId,
        expected: &[Reg],
        new: &[Reg],
        access: Access,
    ) -> Lowered {
        let mut found = self.exchange_if(address, ty, expected, new, access)?;
        let [a, b]: [Regs; 2] = [found.as_slice(), expected]
            .map(|regs| regs.iter().map(|&reg| self.compared(reg)).collect());
        found.push(self.compare(amdsim_ir::IntPredicate::Eq, amdsim_ir::Flags::empty(), &a, &b));
        Ok(found)
    }

    pub(crate) fn fence(&mut self, ordering: Ordering) {
        self.emit_plain(&[], &[], move |m, _| {
            m.record.synchronised = true;
            m.fence(ordering.acquires(), ordering.releases());
            Ok(())
        });
    }
}

impl Machine<'_> {
    fn update_lanes(
        &mut self,
        pointer: Reg,
        is_sink: bool,
        Transfer { access, parts, .. }: &Transfer,
        outs: &[Reg],
        update: impl Fn(&mut Self, usize, &[Cell]) -> Step<Effect>,
    ) -> Step {
        outs.iter().for_each(|&out| self.wave.regs.clear(out));
        for lane in self.in_turn(self.wave.exec) {
            let found = if is_sink && self.takes_as_sink(access) {
                self.log(access.site, lane, EventKind::Compound, None, &[])?;
                self.source_values(lane, access, parts.iter().map(|part| part.scalar))
            } else {
                self.update_lane(
                    lane,
                    self.wave.regs.cell(pointer, lane),
                    access,
                    parts,
                    |m, old| update(m, lane, old),
                )?
            };
            self.set_cells(outs, lane, &found);
        }
        Ok(())
    }
}
