//! The intrinsics that belong to no target.

mod assume;
pub(super) mod elementary;
pub(super) mod float;
pub(super) mod integer;
pub(super) mod marker;
pub(super) mod masked;
pub(super) mod memory;
pub(super) mod saturating;
pub(super) mod vector;

use amdsim_ir::{Argument, MdOperand};

use crate::emit::{Emitter, Lowered, Regs};
use crate::front::ir::call_site::CallSite;
use crate::machine::code::Reg;
use crate::number::Scalar;
use crate::outcome::Cause;

/// The result that `each` computes from one element of each of the first `N` arguments, which have
/// one type. An element may take several registers.
fn by_element<const N: usize>(
    e: &mut Emitter,
    call: &CallSite,
    mut each: impl FnMut(&mut Emitter, [&[Reg]; N]) -> Regs,
) -> Lowered {
    let stride = call.stride(call.args[0].ty)?;
    let element = |at: usize| std::array::from_fn(|index| &call.args[index].regs[at..at + stride]);
    Ok((0..call.args[0].regs.len()).step_by(stride).flat_map(|at| each(e, element(at))).collect())
}

/// A value that is `bits` here, and may be any other elsewhere.
pub(super) fn unspecified(e: &mut Emitter, scalar: Scalar, bits: u64) -> Reg {
    e.uniform(scalar, move |m, _| Ok(m.varying(bits & scalar.mask(), Cause::Unspecified)))
}

/// The strings that a call passes as metadata, on their own or as the first operand of a node.
pub(super) fn strings<'m>(call: &CallSite<'m>) -> Vec<&'m [u8]> {
    let string = |argument: &'m Argument| {
        let operand = match argument {
            Argument::Metadata(MdOperand::Node(node)) => {
                call.module.metadata[*node].operands.first()?
            }
            Argument::Metadata(operand) => operand,
            Argument::Value(..) => return None,
        };
        match operand {
            MdOperand::String(text) => Some(text.as_ref()),
            _ => None,
        }
    };
    call.call.args.iter().filter_map(string).collect()
}
