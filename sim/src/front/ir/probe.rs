//! Where probes and traces go in a function.

use amdsim_ir::{InstId, IntPredicate, Op};

use super::Tracing;
use super::function::Body;
use super::types::stride_of;
use crate::emit::Lowered;
use crate::machine::code::Reg;
use crate::number::Scalar;
use crate::outcome::{Compared, Probing, Site};

/// How many cases of a `switch` get a probe.
const CASES: usize = 16;

impl Body<'_, '_> {
    /// Adds what watches `inst`, whose result is in `regs`.
    pub(super) fn probe(&mut self, inst: InstId, regs: &[Reg]) -> Lowered<()> {
        let op = &self.function[inst].op;
        match (self.source.tracing, op) {
            (Tracing::On, _) => {
                let ty = self.function[inst].ty;
                let stride = stride_of(self.module, ty).unwrap_or(1);
                let is_integer = self.module.types.int_bits(ty).is_some();
                self.e.trace(regs, if is_integer { stride } else { 1 });
            }
            (Tracing::Probes(Probing::Results(site)), _)
                if site == (Site { function: self.id, inst }) =>
            {
                self.e.probe_results(regs)
            }
            (
                Tracing::Probes(Probing::Selects | Probing::Comparisons),
                &Op::Select { condition, .. },
            ) => {
                let conditions = self.value(condition)?;
                self.e.probe_select(&conditions);
            }
            (Tracing::Probes(Probing::Comparisons), _) => self.probe_comparisons(op)?,
            _ => {}
        }
        Ok(())
    }

    /// A vector is watched in its first element, and a wide integer in its low bits.
    fn probe_comparisons(&mut self, op: &Op) -> Lowered<()> {
        use IntPredicate::{Sge, Sgt, Sle, Slt};
        let pairs = match op {
            &(Op::ICmp { lhs, rhs, .. } | Op::FCmp { lhs, rhs, .. }) => vec![[lhs, rhs]],
            Op::Switch { value, cases, .. } => {
                cases.iter().take(CASES).map(|case| [*value, case.0.into()]).collect()
            }
            _ => return Ok(()),
        };
        let is_signed = matches!(op, Op::ICmp { predicate: Sge | Sgt | Sle | Slt, .. });
        for [lhs, rhs] in pairs {
            let operands = [self.value(lhs)?[0], self.value(rhs)?[0]];
            let compared = match operands[0].scalar {
                Scalar::Float(format) => Compared::Float(format),
                Scalar::Int(_) if is_signed => Compared::Signed(operands[0].bits()),
                Scalar::Int(_) => Compared::Unsigned,
                Scalar::Pointer(_) => continue,
            };
            self.e.probe_comparison(compared, operands);
        }
        Ok(())
    }
}
