//! A call as the rows of intrinsics and library functions see it.

use amdsim_ir::{Call, Flags, Function, Inst, Module, TypeId};

use super::types::{layout_of, stride_of};
use crate::emit::{Address, Emitter, Layout, Lowered, Regs, Unsupported};
use crate::machine::code::Reg;
use crate::machine::memory::{Access, Direction};
use crate::number::Scalar;

/// One value that a call passes.
pub(crate) struct Operand {
    pub(crate) regs: Regs,
    pub(crate) ty: TypeId,
    /// For a pointer: where it leads.
    pub(crate) address: Option<Address>,
    /// For a pointer: a load of no bytes through it, with the alignment and the aliasing that the
    /// call claims.
    pub(crate) access: Option<Access>,
}

/// A call of an intrinsic or a library function.
pub(crate) struct CallSite<'m> {
    pub(crate) module: &'m Module,
    /// The kernel that is launched.
    pub(crate) kernel: &'m Function,
    /// The callee's whole name.
    pub(crate) name: &'m str,
    /// The arguments, but for metadata.
    pub(crate) args: Vec<Operand>,
    /// For an intrinsic, the operands of each of its bundles.
    pub(crate) bundles: Vec<Vec<Regs>>,
    /// The types of the result's registers.
    pub(crate) results: Vec<Scalar>,
    /// A load of no bytes from global memory, with the aliasing that the call claims.
    pub(crate) access: Access,
    pub(crate) flags: Flags,
    /// What `!fpmath` allows.
    pub(crate) ulps: f64,
    pub(crate) inst: &'m Inst,
    pub(crate) call: &'m Call,
}

impl CallSite<'_> {
    /// The first register of an argument: all of it, if it is a scalar.
    pub(crate) fn arg(&self, index: usize) -> Reg {
        self.args[index].regs[0]
    }

    /// The bits of an argument that the row's shape marks as a constant.
    pub(crate) fn immediate(&self, e: &Emitter, index: usize) -> u64 {
        e.known(self.arg(index)).unwrap_or(0)
    }

    /// The error for a call whose types the row cannot take.
    pub(crate) fn wrong_signature(&self) -> Unsupported {
        Unsupported(format!("@{} with this signature", self.name))
    }

    /// The registers of one element of a value of type `ty`.
    pub(crate) fn stride(&self, ty: TypeId) -> Lowered<usize> {
        stride_of(self.module, ty)
    }

    /// How a value of type `ty` lies in memory.
    pub(crate) fn layout(&self, ty: TypeId) -> Lowered<Layout> {
        layout_of(self.module, ty)
    }

    /// The registers of the first `N` arguments at one element. A scalar stands for every element.
    pub(crate) fn elements<const N: usize>(&self, at: usize) -> [Reg; N] {
        std::array::from_fn(|index| *self.args[index].regs.get(at).unwrap_or(&self.arg(index)))
    }

    /// The result that `each` computes element by element, from the first `N` arguments.
    pub(crate) fn map<const N: usize>(&self, mut each: impl FnMut([Reg; N]) -> Reg) -> Lowered {
        Ok((0..self.results.len()).map(|at| each(self.elements(at))).collect())
    }

    /// A load or store of `size` bytes through a pointer argument.
    pub(crate) fn access(
        &self,
        index: usize,
        size: u64,
        direction: Direction,
    ) -> Lowered<(&Address, Access)> {
        let writes = direction == Direction::Write;
        let Operand { address: Some(address), access: Some(access), .. } = &self.args[index] else {
            return Err(self.wrong_signature());
        };
        Ok((address, Access { size, reads: !writes, writes, ..access.clone() }))
    }
}
