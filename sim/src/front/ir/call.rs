//! Calls: what both sides claim, and what kind of callee it is.

use amdsim_gcn::ImplicitInputs;
use amdsim_ir::{Argument, Call, Constant, FuncId, Function, InstId, Keyword, Symbol, Value};

use super::call_site::{CallSite, Operand};
use super::claims::{Claims, claim};
use super::external::{External, call_external};
use super::function::Body;
use super::routine::{call_direct, call_indirect, function_names};
use super::types::scalars_of;
use crate::emit::{Lowered, Unsupported};
use crate::front::ir::intrinsics;
use crate::machine::code::{Prototype, Reg};
use crate::machine::memory::{Access, Direction};
use crate::outcome::FaultKind;

impl Body<'_, '_> {
    pub(super) fn call(&mut self, inst: InstId, call: &Call) -> Lowered {
        let module = self.module;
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
            args.push(self.operand(inst, *value, claims, index, declared)?);
        }
        let mut claims = Claims::of_metadata(module, &self.function[inst].metadata);
        claims.add_attributes(module, &call.ret_attributes);
        if let Some(callee) = declared {
            claims.add_attributes(module, &callee.ret_attributes);
        }

        let mut bundles = Vec::new();
        if is_intrinsic {
            for (_, operands) in &call.bundles {
                bundles
                    .push(operands.iter().map(|&value| self.value(value)).collect::<Lowered<_>>()?);
            }
        }

        let inst_data = &self.function[inst];
        let site = CallSite {
            module,
            kernel: self.source.kernel(),
            name: callee.map_or("", |id| module.functions[id].name()),
            args,
            bundles,
            results: scalars_of(self.module, inst_data.ty)?.to_vec(),
            flags: call.flags,
            ulps: self.ulps(inst),
            inst: inst_data,
            call,
        };
        let regs = match callee {
            Some(id) if declared.is_some() => self.call_declaration(id, &site)?,
            _ => self.call_code(callee, &site)?,
        };
        Ok(claim(self.e, regs, &claims, "the result"))
    }

    fn operand(
        &mut self,
        inst: InstId,
        value: Value,
        mut claims: Claims,
        index: usize,
        declared: Option<&Function>,
    ) -> Lowered<Operand> {
        let ty = self.module.type_of(self.function, value);
        let mut address =
            self.module.types.addr_space(ty).map(|_| self.address(value)).transpose()?;
        let is_intrinsic = declared.is_some_and(|callee| callee.intrinsic().is_some());
        // An intrinsic checks the alignment at its access, which gives the better message.
        let align = if is_intrinsic { claims.align.take() } else { claims.align }.unwrap_or(1);
        let access =
            address.as_ref().map(|_| Access { align, ..self.access(inst, value, Direction::Read) });
        let regs = self.value(value)?;
        let regs = claim(self.e, regs, &claims, &format!("argument {index}"));
        if let Some(address) = &mut address {
            address.regs = regs.clone();
        }
        Ok(Operand { regs, ty, address, access })
    }

    /// The function that a callee names, through aliases.
    fn direct_callee(&self, callee: Value) -> Option<FuncId> {
        let module = self.module;
        let Value::Const(start) = callee else { return None };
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
        let callee = &self.module.functions[id];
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
        let results = call_external(self.e, external, &flatten(site), &site.results);
        if callee.attributes.has(Keyword::NoReturn) || site.call.attributes.has(Keyword::NoReturn) {
            self.e.fault(FaultKind::Unreachable, "a noreturn function returns");
        }
        let mut passed = callee.params.iter().zip(&site.args);
        let returned = passed
            .find(|(param, arg)| param.attributes.has(Keyword::Returned) && arg.ty == site.inst.ty);
        Ok(returned.map_or(results, |(_, arg)| arg.regs.clone()))
    }

    /// A call of a definition, of a pointer, or of inline assembly.
    fn call_code(&mut self, callee: Option<FuncId>, site: &CallSite) -> Lowered {
        let module = self.module;
        if let Value::Const(id) = site.call.callee
            && let Constant::Asm(asm) = &module.constants[id]
        {
            let args: Vec<_> = site.args.iter().map(|arg| arg.regs.len()).collect();
            return Ok(call_external(
                self.e,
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
            let names = self.shared.function_names.get_or_insert_with(|| function_names(module));
            return Ok(call_indirect(self.e, pointer, prototype, &args, names.clone()));
        };
        let function = &module.functions[id];
        if function.variadic {
            return Err(Unsupported::new("a call of a variadic function"));
        }
        let routine =
            self.shared.routines.get(&id).ok_or_else(|| Unsupported::new("this callee"))?;
        Ok(call_direct(self.e, *routine, prototype, &args))
    }
}

fn flatten(site: &CallSite) -> Vec<Reg> {
    site.args.iter().flat_map(|arg| arg.regs.iter().copied()).collect()
}
