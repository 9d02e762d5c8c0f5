//! Calls: what both sides claim, and what kind of callee it is.

use amdsim_gcn::ImplicitInputs;
use amdsim_ir::{
    Argument, Attributes, Call, Constant, FuncId, Function, InstId, Keyword, MdKind, MdOperand,
    Symbol, TailKind, TypeAttribute, Value,
};

use super::KERNEL_IDS;
use super::call_site::{CallSite, Operand};
use super::claims::{Claims, claim};
use super::external::{External, call_external, note_unknown_call};
use super::function::Body;
use super::parameter::claim_returned;
use super::routine::{call_direct, call_indirect, function_names};
use super::terms::{Slot, add_function_terms, open_contract, pointer_terms, trust_the_rest};
use super::types::scalars_of;
use crate::concession::Concession;
use crate::effects::Effects;
use crate::emit::Emitter;
use crate::emit::{Lowered, Party, TermsId, Unsupported};
use crate::front::asm::inline::{self, InlineCall};
use crate::front::ir::intrinsics::{self, effects_of};
use crate::machine::access::Cells;
use crate::machine::code::{Prototype, Reg};
use crate::machine::contract::{Conduct, Terms};
use crate::machine::memory::{Access, Direction};
use crate::outcome::FaultKind;
use amdsim_asm::model::function_address;
use amdsim_ir::{InlineAsm, Type};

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
            let role = match callee {
                Some(id) => format!("argument {index} of @{}", module.functions[id].name()),
                None => format!("argument {index}"),
            };
            args.push(self.operand(inst, *value, claims, &role, declared)?);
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
        let access = self.access(inst, None, Direction::Read);
        let terms = self.make_call_promises(call, declared, access.class, &mut args);
        let site = CallSite {
            access,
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
        let mut regs = match callee {
            Some(id) if declared.is_some() => self.call_declaration(inst, id, &site)?,
            _ => self.call_code(callee, &site)?,
        };
        if let Some(terms) = terms {
            regs = self.e.settle_contract(terms, &regs);
            self.e.close_contract();
        }
        if declared.is_none() {
            self.check_return(&site, &regs);
        }
        Ok(claim(self.e, regs, &claims, "the result"))
    }

    /// Opens the contract of a call, and gives `args` their loans. That of a call of a definition
    /// has only what the call itself states; `class` is its alias class.
    fn make_call_promises(
        &mut self,
        call: &Call,
        declared: Option<&Function>,
        class: u32,
        args: &mut [Operand],
    ) -> Option<TermsId> {
        let callee = self.direct_callee(call.callee).map(|id| self.module.functions[id].name());
        let mut terms =
            Terms::new(callee.map_or("the call".to_owned(), |name| format!("the call of @{name}")));
        // LLVM knows the attributes of an intrinsic itself, and ignores those of its declaration.
        let library = declared.filter(|callee| callee.intrinsic().is_none());
        match declared {
            Some(callee) if !effects_of(callee)?.intersects(Effects::READS | Effects::WRITES) => {
                return None;
            }
            Some(_) => {}
            None => {
                terms.class = class;
                terms.allocates = call.ret_attributes.has(Keyword::NoAlias);
                trust_the_rest(self.e, &call.attributes);
            }
        }
        add_function_terms(&mut terms, &call.attributes);
        if let Some(library) = library {
            add_function_terms(&mut terms, &library.attributes);
        }
        terms.is_tail =
            self.has_allocas && matches!(call.tail, Some(TailKind::Tail | TailKind::MustTail));
        let mut slots = Vec::new();
        for ((index, stated), arg) in value_attributes(call).zip(args.iter_mut()) {
            let mut attributes = stated.clone();
            attributes.0.extend(
                library
                    .and_then(|callee| callee.params.get(index))
                    .into_iter()
                    .flat_map(|param| param.attributes.0.clone()),
            );
            if attributes.typed(TypeAttribute::ByVal).is_some() {
                // The callee makes its copy within the call, and the attributes are about that copy.
                terms.is_tail = false;
                terms.on_arguments.reads = true;
                attributes = Attributes::default();
            }
            slots.push((
                index,
                Slot { ty: arg.ty, regs: &mut arg.regs, terms: pointer_terms(&attributes) },
            ));
        }
        let terms = open_contract(self.e, self.module, terms, Party::Caller, slots)?;
        for arg in args {
            if let Some(address) = &mut arg.address {
                address.regs.clone_from(&arg.regs);
            }
        }
        Some(terms)
    }

    /// Checks what a call of code claims about its return.
    fn check_return(&mut self, site: &CallSite, results: &[Reg]) {
        if site.call.attributes.has(Keyword::NoReturn) {
            self.e.fault(FaultKind::Unreachable, "a noreturn function returns");
        }
        for ((index, attributes), arg) in value_attributes(site.call).zip(&site.args) {
            if attributes.has(Keyword::Returned) && arg.ty == site.inst.ty {
                claim_returned(self.e, index, &arg.regs, results);
            }
        }
    }

    /// Checks that `pointer` is one of the functions of `!callees`, if the call has that.
    fn claim_callees(&mut self, site: &CallSite, pointer: Reg) {
        let module = self.module;
        let Some(list) = site.inst.metadata.get(&MdKind::Other("callees".to_owned())) else {
            return;
        };
        let address = |operand: &MdOperand| match *operand {
            MdOperand::Value(callee) => {
                Some(function_address(module.functions[self.direct_callee(callee)?].name()))
            }
            _ => None,
        };
        let listed: Vec<_> = module.metadata[list].operands.iter().filter_map(address).collect();
        self.e.map_cells(&[], &[pointer], move |m, instr, lane, cells| {
            if cells[0].is_defined() && !listed.contains(&cells[0].bits) {
                m.fault(
                    FaultKind::BadCall,
                    instr.site,
                    lane,
                    "the callee is not among those of !callees",
                )?;
            }
            Ok(Cells::new())
        });
    }

    /// Exposes the loans of the pointers that a declaration gets, since it may hand them back bare.
    fn expose_arguments(&mut self, site: &CallSite) {
        let pointers: Vec<_> =
            flatten(site).into_iter().filter(|reg| reg.scalar.is_pointer()).collect();
        if !pointers.is_empty() {
            self.e.emit_plain(&[], &pointers, |m, instr| {
                for &pointer in &instr.regs {
                    m.wave.contracts.exposed |= m.wave.regs.loans(pointer, m.wave.exec);
                }
                Ok(())
            });
        }
    }

    fn operand(
        &mut self,
        inst: InstId,
        value: Value,
        mut claims: Claims,
        role: &str,
        declared: Option<&Function>,
    ) -> Lowered<Operand> {
        let ty = self.module.type_of(self.function, value);
        let mut address =
            self.module.types.addr_space(ty).map(|_| self.address(value)).transpose()?;
        let is_intrinsic = declared.is_some_and(|callee| callee.intrinsic().is_some());
        // An intrinsic checks the alignment at its access, which gives the better message.
        let align = if is_intrinsic { claims.align.take() } else { claims.align }.unwrap_or(1);
        let access = address
            .as_ref()
            .map(|_| Access { align, ..self.access(inst, Some(value), Direction::Read) });
        let regs = self.value(value)?;
        let regs = claim(self.e, regs, &claims, role);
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

    fn call_declaration(&mut self, inst: InstId, id: FuncId, site: &CallSite) -> Lowered {
        let callee = &self.module.functions[id];
        if let Some(name) = callee.intrinsic() {
            let inputs = ImplicitInputs::for_intrinsic(name, self.e.target);
            self.e.use_inputs(inputs);
            if inputs.intersects(KERNEL_IDS)
                && ImplicitInputs::denied_by(&site.kernel.attributes)
                    .intersects(inputs & KERNEL_IDS)
            {
                self.e.concede(Concession::KernelIds);
            }
            if site.call.ret_attributes.has(Keyword::NoAlias) {
                self.e.concede(Concession::SharedPacket);
            }
        }
        if let Some(lowered) = intrinsics::lower(self.e, callee, site) {
            let is_marker =
                effects_of(callee).is_some_and(|effects| effects.contains(Effects::MARKER));
            if !is_marker && site.results.iter().any(|scalar| scalar.is_pointer()) {
                self.expose_arguments(site);
            }
            self.claim_fields(inst, site);
            return lowered;
        }
        note_unknown_call(self.e, site.name);
        self.expose_arguments(site);
        let acts_on_the_world = |attributes: &Attributes| {
            let memory = attributes.memory();
            memory.default.writes || memory.on("inaccessiblemem").writes
        };
        if acts_on_the_world(&callee.attributes) && acts_on_the_world(&site.call.attributes) {
            self.e.check_conduct(Conduct::HAS_EFFECT, "a call of a function that may write");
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
            return call_assembly(self.e, asm, site);
        }
        let args = flatten(site);
        let prototype = Prototype {
            convention: site.call.calling_conv.clone(),
            params: args.iter().map(|reg| reg.scalar).collect(),
            results: site.results.clone(),
        };
        let Some(id) = callee else {
            let pointer = self.value(site.call.callee)?[0];
            self.claim_callees(site, pointer);
            let names = self.source.function_names.get_or_init(|| function_names(module));
            return Ok(call_indirect(self.e, pointer, prototype, &args, names.clone()));
        };
        let function = &module.functions[id];
        if let Some(lowered) = intrinsics::lower_for_host(self.e, function, site) {
            return lowered;
        }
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

/// The index and the attributes of each argument that is no metadata.
pub(super) fn value_attributes(call: &Call) -> impl Iterator<Item = (usize, &Attributes)> {
    call.args.iter().enumerate().filter_map(|(index, argument)| match argument {
        Argument::Value(_, attributes) => Some((index, attributes)),
        Argument::Metadata(_) => None,
    })
}

/// A call of inline assembly.
fn call_assembly(e: &mut Emitter, asm: &InlineAsm, site: &CallSite) -> Lowered {
    if asm.constraints.contains('*') {
        return Err(Unsupported::new("inline assembly with an operand in memory"));
    }
    let lengths: Vec<_> = site.args.iter().map(|arg| arg.regs.len()).collect();
    if let Some(external) = External::of_assembly(asm, &lengths) {
        return Ok(call_external(e, external, &flatten(site), &site.results));
    }
    let types = match &site.module.types[site.inst.ty] {
        Type::Void => Vec::new(),
        Type::Struct(body) => body.fields.to_vec(),
        _ => vec![site.inst.ty],
    };
    let call = InlineCall {
        text: &String::from_utf8_lossy(&asm.text),
        constraints: &asm.constraints,
        args: site.args.iter().map(|arg| arg.regs.as_slice()).collect(),
        results: types.into_iter().map(|ty| scalars_of(site.module, ty)).collect::<Lowered<_>>()?,
    };
    inline::lower(e, &call)
}
