//! Where a function's parameters get their values.

use amdsim_gcn::Kernarg;
use amdsim_ir::{AddrSpace, Attributes, Keyword, Module, Param, TypeAttribute, TypeId, Value};
use smallvec::smallvec;

use super::claims::{Claims, claim};
use super::function::Body;
use super::stack::{Liveness, alloca};
use super::types::{layout_of, scalars_of};
use crate::emit::{Emitter, Lowered, Overlap, Regs, Unsupported};
use crate::machine::access::{Bytes, Cells};
use crate::machine::code::Reg;
use crate::machine::memory::{Access, Part, Provenance};
use crate::machine::wave::Cell;
use crate::number::Scalar;
use crate::outcome::FaultKind;

impl Body<'_, '_> {
    /// Gives each parameter its value, and returns the registers that a caller sets.
    pub(super) fn parameters(&mut self) -> Vec<Reg> {
        let mut passed = Vec::new();
        for (param, index) in self.function.params.iter().zip(0..) {
            let claims = Claims::of_attributes(self.module, &param.attributes);
            let role = format!("parameter {index} of @{}", self.function.name());
            let regs = if self.is_entry {
                self.e.in_prologue(|e| {
                    let place = &self.source.kernarg.params[index as usize];
                    let regs = kernel_argument(e, self.module, place, param.ty)?;
                    Ok(claim(e, regs, &claims, &role))
                })
            } else {
                scalars_of(self.module, param.ty).and_then(|scalars| {
                    let regs = self.e.regs(scalars);
                    passed.extend_from_slice(&regs);
                    let regs = self.own_copy(regs, &param.attributes)?;
                    Ok(claim(self.e, regs, &claims, &role))
                })
            };
            self.values.insert(Value::Param(index), regs);
        }
        passed
    }

    /// A `byval` parameter points at a copy.
    fn own_copy(&mut self, regs: Regs, attributes: &Attributes) -> Lowered {
        let Some(ty) = attributes.typed(TypeAttribute::ByVal) else { return Ok(regs) };
        let space =
            regs.first().and_then(|reg| reg.scalar.space()).unwrap_or(AddrSpace::BUFFER_FAT);
        let module = self.module;
        let site = self.e.site;
        let align = attributes.align().unwrap_or_else(|| module.abi_align(ty));
        let copy = alloca(self.e, space, module.alloc_size(ty), None, align, Liveness::Alive)?;
        let size = self.e.literal(Scalar::I64, module.store_size(ty));
        let accesses = [Access::store(site, space, 0, 1), Access::load(site, space, 0, 1)];
        self.e.copy_memory([copy, regs[0], size], accesses, Overlap::Allowed);
        Ok(smallvec![copy])
    }

    /// Checks that `result` is the parameter marked `returned`, if there is one.
    pub(super) fn check_returned(&mut self, result: &[Reg]) -> Lowered<()> {
        let is_marked = |param: &Param| {
            param.attributes.has(Keyword::Returned) && param.ty == self.function.ret
        };
        let Some(index) = self.function.params.iter().position(is_marked) else { return Ok(()) };
        for (&param, &result) in self.value(Value::Param(index as u32))?.iter().zip(result) {
            self.e.map_cells(&[], &[param, result], move |m, instr, lane, both| {
                if both.iter().all(|cell| cell.is_defined()) && both[0].bits != both[1].bits {
                    let detail =
                        format!("the result is not parameter {index}, which is marked returned");
                    m.fault(FaultKind::BadCall, instr.site, lane, detail)?;
                }
                Ok(Cells::new())
            });
        }
        Ok(())
    }
}

/// The value of a kernel's parameter. One that is preloaded has the same bytes.
fn kernel_argument(e: &mut Emitter, module: &Module, place: &Kernarg, ty: TypeId) -> Lowered {
    let offset = place.offset;
    if place.byref {
        let &[scalar @ Scalar::Pointer(0 | 1 | 4)] = scalars_of(module, ty)?.as_slice() else {
            return Err(Unsupported::new("a byref argument that is not in constant memory"));
        };
        return Ok(smallvec![e.uniform(scalar, move |m, _| Ok(Cell {
            bits: m.grid.kernarg.bits + offset,
            ..m.grid.kernarg
        }))]);
    }
    let layout = layout_of(module, ty)?;
    if layout.size > place.size {
        return Err(Unsupported::new(
            "an argument that is larger than its place in the kernarg segment",
        ));
    }
    let mut parts = Vec::new();
    for &part in &layout.parts {
        parts.push(e.uniform(part.scalar, move |m, _| {
            let provenance: Provenance = m.grid.kernarg.provenance;
            let segment = &m.device.storages[provenance.index()];
            let bytes: Bytes = part.range().map(|at| segment.get(offset as usize + at)).collect();
            Ok(m.decode(&bytes, &[Part { offset: 0, ..part }])[0])
        }));
    }
    Ok(e.unpack(&layout, &parts))
}
