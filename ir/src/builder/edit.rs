//! Replacing and removing code.

use crate::{Argument, BlockId, Function, InsertPoint, InstId, MdOperand, Op, Value};

impl Function {
    /// In one sweep, replaces every use for which `replacement` gives a value, in debug records and
    /// `metadata` arguments too. A value that it gives is not looked up again.
    pub fn replace_uses(&mut self, mut replacement: impl FnMut(Value) -> Option<Value>) {
        let mut replace = |value: &mut Value| *value = replacement(*value).unwrap_or(*value);
        for id in self.all_insts().collect::<Vec<_>>() {
            let inst = &mut self[id];
            inst.op.for_each_operand_mut(&mut replace);
            let arguments = match &mut inst.op {
                Op::Call(call) => &mut call.args[..],
                _ => &mut [],
            };
            let arguments = arguments.iter_mut().filter_map(|argument| match argument {
                Argument::Metadata(operand) => Some(operand),
                Argument::Value(..) => None,
            });
            let records = inst.records.iter_mut().flat_map(|record| &mut record.operands);
            for operand in arguments.chain(records) {
                match operand {
                    MdOperand::Value(value) => replace(value),
                    MdOperand::ArgList(values) => values.iter_mut().for_each(&mut replace),
                    _ => {}
                }
            }
        }
    }

    /// Detaches an instruction, and hands the debug records ahead of it to the next one.
    pub fn erase(&mut self, inst: InstId) {
        if self.block_of(inst).is_some()
            && let InsertPoint::Before(next) = self.after(inst)
        {
            let mut records = std::mem::take(&mut self[inst].records);
            records.append(&mut self[next].records);
            self[next].records = records;
        }
        self.detach(inst);
    }

    /// Tells the phis in the successors of `new` that the edges from `old` now come from it.
    pub(super) fn rename_predecessor(&mut self, old: BlockId, new: BlockId) {
        let Some(terminator) = self.terminator(new) else { return };
        for successor in self[terminator].op.successors() {
            let is_phi = |&inst: &InstId| matches!(self[inst].op, Op::Phi { .. });
            for phi in self.insts(successor).take_while(is_phi).collect::<Vec<_>>() {
                if let Op::Phi { incoming, .. } = &mut self[phi].op {
                    incoming.iter_mut().filter(|edge| edge.0 == old).for_each(|edge| edge.0 = new);
                }
            }
        }
    }
}
