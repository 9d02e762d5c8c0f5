//! Calls and parameters: what both sides claim, and what kind of callee it is.

use amdsim_gcn::ImplicitInputs;
use amdsim_ir::{
    AddrSpace, Argument, Attributes, Call, Constant, Flags, FuncId, Inst, InstId, Keyword, Param,
    Symbol, TypeAttribute, TypeId, Value,
};
use smallvec::smallvec;

use super::function::Body;
use super::{Lowered, Regs, Unsupported};
use crate::code::{Reg, Scalar};
use crate::memory::{Access, Cells};
use crate::ops::{Address, Claims, External, Prototype};
use crate::{FaultKind, intrinsics};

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
    /// The callee's whole name.
    pub(crate) name: &'m str,
    /// The arguments, but for metadata.
    pub(crate) args: Vec<Operand>,
    /// For an intrinsic, the operands of each of its bundles.
    pub(crate) bundles: Vec<Vec<Regs>>,
    /// The types of the result's registers.
    pub(crate) results: Vec<Scalar>,
    pub(crate) flags: Flags,
    /// What `!fpmath` allows.
    pub(crate) ulps: f64,
    pub(crate) inst: &'m Inst,
    pub(crate) call: &'m Call,
}

impl Body<'_, '_> {
    /// Gives each parameter its value, and returns the registers that a caller sets.
    pub(super) fn parameters(&mut self) -> Vec<Reg> {
        let mut passed = Vec::new();
        for (param, index) in self.function.params.iter().zip(0..) {
            let claims = Claims::of_attributes(self.e.module, &param.attributes);
            let role = format!("parameter {index} of @{}", self.function.name());
            let regs = match self.is_entry {
                true => self.e.in_prologue(|e| {
                    let place = &e.source.kernarg.params[index as usize];
                    let regs = e.kernel_argument(place, param.ty)?;
                    Ok(e.claim(regs, &claims, &role))
                }),
                false => self.e.scalars(param.ty).and_then(|scalars| {
                    let regs = self.e.regs(scalars);
                    passed.extend_from_slice(&regs);
                    let regs = self.own_copy(regs, &param.attributes)?;
                    Ok(self.e.claim(regs, &claims, &role))
                }),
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
        let (module, site) = (self.e.module, self.e.site);
        let align = attributes.align().unwrap_or_else(|| module.abi_align(ty));
        let copy = self.e.alloca(space, module.alloc_size(ty), None, align, true)?;
        let size = self.e.literal(Scalar::I64, module.store_size(ty));
        let accesses = [Access::store(site, space, 0, 1), Access::load(site, space, 0, 1)];
        self.e.copy_memory([copy, regs[0], size], accesses, true);
        Ok(smallvec![copy])
    }

    pub(super) fn call(&mut self, inst: InstId, call: &Call) -> Lowered {
        let module = self.e.module;
        let callee = self.direct_callee(call.callee);
        // A definition checks its own claims.
        let declared =
            callee.map(|id| &module.functions[id]).filter(|callee| callee.is_declaration());
        let is_intrinsic = declared.is_some_and(|callee| callee.intrinsic().is_some());
        let mut args = Vec::new();
        for (index, argument) in call.args.iter().enumerate() {
            let Argument::Value(value, attributes) = argument else { continue };
            let mut claims = Claims::of_attributes(module, attributes);
            if let Some(param) = declared.and_then(|callee| callee.params.get(index)) {
                claims.add_attributes(module, &param.attributes);
            }
            args.push(self.operand(inst, *value, claims, index, is_intrinsic)?);
        }
        let mut claims = Claims::of_metadata(module, &self.function[inst].metadata);
        claims.add_attributes(module, &call.ret_attributes);
        declared
            .into_iter()
            .for_each(|callee| claims.add_attributes(module, &callee.ret_attributes));

        let mut bundles = Vec::new();
        for (_, operands) in call.bundles.iter().filter(|_| is_intrinsic) {
            bundles.push(operands.iter().map(|&value| self.value(value)).collect::<Lowered<_>>()?);
        }

        let inst_data = &self.function[inst];
        let site = CallSite {
            name: callee.map_or("", |id| module.functions[id].name()),
            args,
            bundles,
            results: self.e.scalars(inst_data.ty)?.to_vec(),
            flags: call.flags,
            ulps: self.ulps(inst),
            inst: inst_data,
            call,
        };
        let regs = match callee {
            Some(id) if declared.is_some() => self.call_declaration(id, &site)?,
            _ => self.call_code(callee, &site)?,
        };
        Ok(self.e.claim(regs, &claims, "the result"))
    }

    fn operand(
        &mut self,
        inst: InstId,
        value: Value,
        mut claims: Claims,
        index: usize,
        is_intrinsic: bool,
    ) -> Lowered<Operand> {
        let ty = self.e.module.type_of(self.function, value);
        let mut address =
            self.e.module.types.addr_space(ty).map(|_| self.address(value)).transpose()?;
        // An intrinsic checks the alignment at its access, which gives the better message.
        let align = if is_intrinsic { claims.align.take() } else { claims.align }.unwrap_or(1);
        let access = address.as_ref().map(|_| Access { align, ..self.access(inst, value, false) });
        let regs = self.value(value)?;
        let regs = self.e.claim(regs, &claims, &format!("argument {index}"));
        address.iter_mut().for_each(|address| address.regs = regs.clone());
        Ok(Operand { regs, ty, address, access })
    }

    /// The function that a callee names, through aliases.
    fn direct_callee(&self, callee: Value) -> Option<FuncId> {
        let (module, Value::Const(start)) = (self.e.module, callee) else { return None };
        let follow = |&id: &_| match module.constants[id] {
            Constant::Symbol(Symbol::Alias(alias)) if !module.aliases[alias].ifunc => {
                Some(module.aliases[alias].target)
            }
            _ => None,
        };
        match module.constants[std::iter::successors(Some(start), follow).take(64).last()?] {
            Constant::Symbol(Symbol::Function(id)) => Some(id),
            _ => None,
        }
    }

    fn call_declaration(&mut self, id: FuncId, site: &CallSite) -> Lowered {
        let callee = &self.e.module.functions[id];
        if let Some(name) = callee.intrinsic() {
            self.e.use_inputs(ImplicitInputs::for_intrinsic(name, self.e.target));
        }
        if let Some(lowered) = intrinsics::lower(self.e, callee, site) {
            return lowered;
        }
        let effects = [&callee.attributes, &site.call.attributes]
            .map(|attributes| attributes.memory().overall());
        let external = External {
            name: site.name.to_owned(),
            is_event: effects.iter().all(|effect| effect.writes),
            is_uniform: false,
            tied: Vec::new(),
        };
        let results = self.e.call_external(external, &flatten(site), &site.results);
        if callee.attributes.has(Keyword::NoReturn) || site.call.attributes.has(Keyword::NoReturn) {
            self.e.fault(FaultKind::Unreachable, "a noreturn function returns");
        }
        let mut passed = callee.params.iter().zip(&site.args);
        let returned = passed
            .find(|(param, arg)| param.attributes.has(Keyword::Returned) && arg.ty == site.inst.ty);
        Ok(returned.map_or(results, |(_, arg)| arg.regs.clone()))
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

    /// A call of a definition, of a pointer, or of inline assembly.
    fn call_code(&mut self, callee: Option<FuncId>, site: &CallSite) -> Lowered {
        let module = self.e.module;
        if let Value::Const(id) = site.call.callee
            && let Constant::Asm(asm) = &module.constants[id]
        {
            let args: Vec<_> = site.args.iter().map(|arg| arg.regs.len()).collect();
            return Ok(self.e.call_external(
                External::of_assembly(asm, &args)?,
                &flatten(site),
                &site.results,
            ));
        }
        let args = flatten(site);
        let prototype = Prototype {
            convention: site.call.calling_conv.clone(),
            params: args.iter().map(|reg| reg.scalar).collect(),
            results: site.results.clone(),
        };
        let Some(id) = callee else {
            let pointer = self.value(site.call.callee)?[0];
            return Ok(self.e.call_indirect(pointer, prototype, &args));
        };
        let function = &module.functions[id];
        if function.variadic {
            return Err(Unsupported::new("a call of a variadic function"));
        }
        let routine = self.e.routines.get(&id).ok_or_else(|| Unsupported::new("this callee"))?;
        Ok(self.e.call_direct(*routine, prototype, &args))
    }
}

fn flatten(site: &CallSite) -> Vec<Reg> {
    site.args.iter().flat_map(|arg| arg.regs.iter().copied()).collect()
}

impl CallSite<'_> {
    /// The first register of an argument: all of it, if it is a scalar.
    pub(crate) fn arg(&self, index: usize) -> Reg {
        self.args[index].regs[0]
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
        writes: bool,
    ) -> Lowered<(&Address, Access)> {
        let Operand { address: Some(address), access: Some(access), .. } = &self.args[index] else {
            return Err(Unsupported(format!("@{} with this signature", self.name)));
        };
        Ok((address, Access { size, reads: !writes, writes, ..access.clone() }))
    }
}
