//! A call of a library function from other code than IR.

use amdsim_ir::{AddrSpace, Call, Flags, FuncId, Function, Inst, Module, Op};
use rustc_hash::FxHashMap;

use super::call_site::{CallSite, Operand};
use super::float_mode::float_mode;
use super::intrinsics::{self, is_known};
use super::types::scalars_of;
use crate::emit::{Address, Emitter, Lowered, Regs};
use crate::machine::memory::Access;

/// A library function that is modelled, and one call of it in the IR.
pub(crate) struct LibraryCall<'m> {
    pub(crate) module: &'m Module,
    pub(crate) callee: &'m Function,
    kernel: &'m Function,
    inst: &'m Inst,
    call: &'m Call,
}

impl<'m> LibraryCall<'m> {
    /// One for each such function that `module` calls, by its name. They run under `kernel`.
    pub(crate) fn all(module: &'m Module, kernel: FuncId) -> FxHashMap<&'m str, Self> {
        let kernel = &module.functions[kernel];
        let insts = module
            .functions
            .iter()
            .flat_map(|(_, function)| function.all_insts().map(move |inst| &function[inst]));
        let of = |inst: &'m Inst| {
            let Op::Call(call) = &inst.op else { return None };
            let callee = &module.functions[module.callee(call)?];
            let is_modelled =
                callee.is_declaration() && callee.intrinsic().is_none() && is_known(callee);
            is_modelled.then(|| (callee.name(), Self { module, callee, kernel, inst, call }))
        };
        insts.filter_map(of).collect()
    }

    /// Emits the model, with none of the call's claims and flags. Those change no concrete result.
    pub(crate) fn lower(&self, e: &mut Emitter, args: Vec<Regs>) -> Lowered {
        let Self { module, callee, kernel, inst, call } = *self;
        let access = |space| Access::load(e.site, space, 0, 1);
        let operand = |(regs, param): (Regs, &amdsim_ir::Param)| {
            let space = module.types.addr_space(param.ty);
            let address = space.map(|space| Address {
                regs: regs.clone(),
                space,
                is_sink: false,
                shortcut: None,
            });
            Operand { regs, ty: param.ty, address, access: space.map(access) }
        };
        let site = CallSite {
            module,
            kernel,
            name: callee.name(),
            args: args.into_iter().zip(&callee.params).map(operand).collect(),
            bundles: Vec::new(),
            results: scalars_of(module, callee.ret)?.to_vec(),
            access: access(AddrSpace::GLOBAL),
            flags: Flags::empty(),
            ulps: 0.0,
            inst,
            call,
        };
        e.floats = float_mode(kernel, kernel, false);
        intrinsics::lower(e, callee, &site).unwrap_or_else(|| Err(site.wrong_signature()))
    }
}
