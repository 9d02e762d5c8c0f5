//! Where a function's parameters get their values.

use amdsim_gcn::{ImplicitInputs, Kernarg, LaunchBounds};
use amdsim_ir::{AddrSpace, Attributes, Keyword, Module, Param, TypeAttribute, TypeId, Value};
use smallvec::smallvec;

use super::claims::{Claims, claim};
use super::function::Body;
use super::stack::{Liveness, alloca};
use super::terms::{
    Slot, access_terms, add_function_terms, open_contract, pointer_terms, trust_the_rest,
};
use super::types::{layout_of, scalars_of};
use crate::emit::{Emitter, Lowered, Overlap, Party, Regs, Unsupported};
use crate::machine::access::{Bytes, Cells};
use crate::machine::code::Reg;
use crate::machine::contract::{PointerTerms, Terms};
use crate::machine::memory::{Access, Part, Provenance};
use crate::machine::wave::{Cell, first};
use crate::number::Scalar;
use crate::outcome::FaultKind;

impl Body<'_, '_> {
    /// Gives each parameter its value, and returns the registers that a caller sets.
    pub(super) fn parameters(&mut self) -> Vec<Reg> {
        let mut passed = Vec::new();
        let mut values = Vec::new();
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
            values.push(regs);
        }
        self.make_promises(&mut values);
        self.values.extend((0..).map(Value::Param).zip(values));
        passed
    }

    /// Opens the function's contract, and gives `params` their loans.
    fn make_promises(&mut self, params: &mut [Lowered]) {
        let function = self.function;
        let mut terms = Terms::new(format!("@{}", function.name()));
        // A kernel has no caller to promise anything to, but its own code relies on how it uses pointers.
        let (party, promised): (_, fn(&Attributes) -> PointerTerms) = if self.is_entry {
            (Party::Kernel, access_terms)
        } else {
            add_function_terms(&mut terms, &function.attributes);
            // Its frame has these.
            terms.denied = ImplicitInputs::empty();
            terms.allocates = function.ret_attributes.has(Keyword::NoAlias);
            trust_the_rest(self.e, &function.attributes);
            self.check_bounds();
            (Party::Callee, pointer_terms)
        };
        let mut slots = Vec::new();
        for (index, (param, regs)) in function.params.iter().zip(params).enumerate() {
            trust_the_rest(self.e, &param.attributes);
            if let Ok(regs) = regs {
                slots
                    .push((index, Slot { ty: param.ty, regs, terms: promised(&param.attributes) }));
            }
        }
        self.terms = open_contract(self.e, self.module, terms, party, slots);
    }

    /// Checks that the launch is one that the attributes of a callee allow.
    fn check_bounds(&mut self) {
        let [mut own, outer] = [self.id, self.source.functions[0]]
            .map(|id| LaunchBounds::of(self.module, id, self.e.target));
        // Only the upper bound is a promise.
        own.min_workgroup = 1;
        let is_implied = own.max_workgroup >= outer.largest_workgroup()
            && (own.required.is_none() || own.required == outer.required)
            && own.max_groups.iter().zip(outer.max_groups).all(|(&own, outer)| own >= outer)
            && (!own.uniform || outer.uniform);
        if is_implied {
            return;
        }
        let name = self.function.name().to_owned();
        self.e.emit_plain(&[], &[], move |m, instr| match own.check(&m.grid.dispatch) {
            Ok(()) => Ok(()),
            Err(error) => m.fault(
                FaultKind::BadCall,
                instr.site,
                first(m.wave.exec),
                format!("@{name} is called, but {error}"),
            ),
        });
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
        if let Some(index) = self.function.params.iter().position(is_marked) {
            let param = self.value(Value::Param(index as u32))?;
            claim_returned(self.e, index, &param, result);
        }
        Ok(())
    }
}

/// Checks that `result` is `param`, which has this `index` and is marked `returned`.
pub(super) fn claim_returned(e: &mut Emitter, index: usize, param: &[Reg], result: &[Reg]) {
    for (&param, &result) in
        param.iter().zip(result).filter(|(param, result)| param.index() != result.index())
    {
        e.map_cells(&[], &[param, result], move |m, instr, lane, both| {
            if both.iter().all(|cell| cell.is_defined()) && both[0].bits != both[1].bits {
                let detail =
                    format!("the result is not parameter {index}, which is marked returned");
                m.fault(FaultKind::BadCall, instr.site, lane, detail)?;
            }
            Ok(Cells::new())
        });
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
