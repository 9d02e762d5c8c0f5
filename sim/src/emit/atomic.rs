//! Read-modify-write operations. The lanes of one instruction take turns.

use amdsim_ir::{Flags, IntPredicate, RmwOp};

use super::emitter::Emitter;
use super::layout::Layout;
use super::transfer::{Address, source_values};
use super::update::{regroup, updated};
use crate::effects::Effects;
use crate::emit::{Lowered, Regs, Unsupported};
use crate::machine::access::{Cells, Effect, Transfer};
use crate::machine::code::{Reg, by_word};
use crate::machine::memory::Access;
use crate::machine::wave::{Cell, Latitude};
use crate::machine::{Machine, Step};
use crate::number::rmw::{apply_rmw, is_float_sum};
use crate::number::{Word, mix};
use crate::outcome::EventKind;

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
    /// `atomicrmw` on a value that lies as `layout` says.
    pub(crate) fn atomic_rmw(
        &mut self,
        op: RmwOp,
        address: &Address,
        layout: &Layout,
        operand: &[Reg],
        access: Access,
    ) -> Lowered {
        if let Some(buffer) = address.buffer() {
            return self.in_buffer(&buffer, &access, &mut |e, address, access| {
                e.atomic_rmw(op, address, layout, operand, access)
            });
        }

        if !layout.has_narrow_elements() && op != RmwOp::Xchg {
            return Err(Unsupported::new("atomic arithmetic on more than 64 bits"));
        }
        self.require_arrived(address.pointer()?, &access);
        self.note_access(&access);
        if is_float_sum(op) {
            self.effects |= Effects::FLOAT_SUM;
        }
        let values = self.pack(layout, operand);
        let is_sink = address.is_sink;
        let outs = self.regs(values.iter().map(|reg| reg.scalar));
        let count = values.len();
        let transfer = Transfer::new(access, layout.parts.clone());
        let modes = self.floats.denormals;
        let is_simple =
            count == 1 && !is_sink && !transfer.access.volatile && !values[0].scalar.is_pointer();
        let ins = [values.as_slice(), &[address.pointer()?]].concat();
        self.emit_plain(&outs, &ins, move |m, instr| {
            let outs = &instr.regs[..count];
            let values = &instr.regs[count..2 * count];
            let pointer = instr.regs[2 * count];
            m.count(pointer, &transfer.access);
            if is_simple && m.defer_update(pointer, &transfer, op, values[0]) {
                m.wave.regs.clear(outs[0]);
                return m.yield_if_due();
            }
            let is_done = is_simple
                && by_word!(
                    outs[0],
                    W => {
                        let regs = [outs[0], values[0]];
                        let scalar = outs[0].scalar;
                        match (op, scalar) {
                            (RmwOp::Add, _) => m.update_plane(pointer, &transfer, regs, W::plus),
                            _ => m.update_plane(pointer, &transfer, regs, |old: W, new: W| {
                                W::of(apply_rmw(op, scalar, old.get(), new.get()))
                            }),
                        }
                    }
                );
            if !is_done {
                update_lanes(m, pointer, is_sink, &transfer, outs, |m, lane, old| {
                    let operands = m.cells(values, lane);
                    let each = |((&old, &operand), reg): ((&Cell, &Cell), &Reg)| match op {
                        RmwOp::Xchg => operand,
                        _ => updated(m, op, reg.scalar, [old, operand], modes),
                    };
                    let new = old.iter().zip(&operands).zip(values).map(each).collect();
                    Ok(Effect {
                        new: Some(new),
                        commutes: commutes(op, &operands),
                        has_failed: false,
                    })
                })?;
                if is_float_sum(op) {
                    regroup(m, outs);
                }
            }
            m.yield_if_due()
        });
        Ok(self.unpack(layout, &outs))
    }

    /// Stores `new` where `expected` is found, and gives what was found.
    pub(crate) fn exchange_if(
        &mut self,
        address: &Address,
        layout: &Layout,
        expected: &[Reg],
        new: &[Reg],
        access: Access,
    ) -> Lowered {
        if let Some(buffer) = address.buffer() {
            return self.in_buffer(&buffer, &access, &mut |e, address, access| {
                e.exchange_if(address, layout, expected, new, access)
            });
        }

        self.require_arrived(address.pointer()?, &access);
        self.note_access(&access);
        let ins = [
            self.pack(layout, expected),
            self.pack(layout, new),
            Regs::from_elem(address.pointer()?, 1),
        ]
        .concat();
        let outs = self.regs(layout.parts.iter().map(|part| part.scalar));
        let transfer = Transfer::new(access, layout.parts.clone());
        let count = outs.len();
        let is_sink = address.is_sink;
        self.emit_plain(&outs, &ins, move |m, instr| {
            let [outs, expected, new] = [0, 1, 2].map(|at| &instr.regs[at * count..][..count]);
            m.count(instr.regs[3 * count], &transfer.access);
            update_lanes(m, instr.regs[3 * count], is_sink, &transfer, outs, |m, lane, old| {
                let expected = m.cells(expected, lane);
                let compared = old.iter().chain(&expected).map(|&cell| m.concretised(cell));
                let compared = Cell::derived(0, u64::MAX, compared);
                if !compared.is_defined() {
                    m.require_cell(instr.site, lane, compared, "the value that cmpxchg compares")?;
                }
                let is_equal = old.iter().zip(&expected).all(|(a, b)| a.bits == b.bits);
                let mut left: Cells = if is_equal { m.cells(new, lane) } else { old.into() };
                let may_vary = compared.latitude != Latitude::None;
                if may_vary {
                    for cell in &mut left {
                        cell.latitude = compared.latitude;
                    }
                }
                Ok(Effect {
                    new: (is_equal || may_vary).then_some(left),
                    commutes: None,
                    has_failed: !is_equal,
                })
            })?;
            m.yield_if_due()
        });
        Ok(self.unpack(layout, &outs))
    }

    /// `cmpxchg`: the value that was found, and whether it was replaced.
    pub(crate) fn compare_exchange(
        &mut self,
        address: &Address,
        layout: &Layout,
        expected: &[Reg],
        new: &[Reg],
        access: Access,
    ) -> Lowered {
        let mut found = self.exchange_if(address, layout, expected, new, access)?;
        let [a, b]: [Regs; 2] = [found.as_slice(), expected]
            .map(|regs| regs.iter().map(|&reg| self.compared(reg)).collect());
        found.push(self.compare(IntPredicate::Eq, Flags::empty(), &a, &b));
        Ok(found)
    }
}

fn update_lanes(
    m: &mut Machine,
    pointer: Reg,
    is_sink: bool,
    Transfer { access, parts, .. }: &Transfer,
    outs: &[Reg],
    update: impl Fn(&mut Machine, usize, &[Cell]) -> Step<Effect>,
) -> Step {
    outs.iter().for_each(|&out| m.wave.regs.clear(out));
    for lane in m.in_turn(m.wave.exec) {
        let found = if is_sink && m.takes_as_sink(access) {
            m.log(access.site, lane, EventKind::Compound, None, &[])?;
            source_values(m, lane, access, parts.iter().map(|part| part.scalar))
        } else {
            m.update_lane(lane, m.wave.regs.cell(pointer, lane), access, parts, |m, old| {
                update(m, lane, old)
            })?
        };
        m.set_cells(outs, lane, &found);
    }
    Ok(())
}
