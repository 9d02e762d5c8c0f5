//! What passes know about intrinsics. A declaration's attributes may be missing, so names decide.

use amdsim_ir::{Argument, Attribute, Builder, Call, InstId, Module, Op, Value};

/// The name of the intrinsic that `op` calls, as [`amdsim_ir::Function::intrinsic`] gives it.
pub(crate) fn called<'m>(module: &'m Module, op: &Op) -> Option<&'m str> {
    let Op::Call(call) = op else { return None };
    module.functions[module.callee(call)?].intrinsic()
}

/// The values that a call passes.
pub(crate) fn arguments(call: &Call) -> Vec<Value> {
    call.args.iter().filter_map(Argument::value).collect()
}

/// What an intrinsic does, as far as the passes care. None but `Set` and `Copy` writes memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Each lane's result is the same function of that lane's operands.
    LaneWise,
    /// The same result in all active lanes, whatever the operands.
    Uniform,
    /// A result that may differ between lanes.
    Divergent,
    /// A note to the compiler.
    Marker,
    /// Waits for other waves, or orders the lanes of one.
    Barrier,
    /// `memset`: destination, byte, length, volatile.
    Set,
    /// `memcpy` or `memmove`: destination, source, length, volatile.
    Copy,
}

impl Kind {
    pub(crate) fn of(name: &str) -> Option<Self> {
        let family = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
        Some(match name {
            "memset" | "memset.inline" => Self::Set,
            "memcpy" | "memcpy.inline" | "memmove" => Self::Copy,
            "assume" | "donothing" | "experimental.noalias.scope.decl" => Self::Marker,
            _ if family(&["lifetime.", "dbg.", "amdgcn.sched."]) => Self::Marker,
            _ if family(&["amdgcn.s.barrier", "amdgcn.wave.barrier"]) => Self::Barrier,
            "abs" | "smin" | "smax" | "umin" | "umax" | "ctpop" | "ctlz" | "cttz" | "bswap"
            | "bitreverse" | "fshl" | "fshr" | "scmp" | "ucmp" | "ptrmask" | "expect" | "fabs"
            | "copysign" | "floor" | "ceil" | "trunc" | "rint" | "round" | "roundeven" | "fma"
            | "sqrt" | "ldexp" | "is.fpclass" | "minimum" | "maximum" | "amdgcn.ubfe"
            | "amdgcn.sbfe" => Self::LaneWise,
            _ if name.ends_with(".with.overflow") || name.ends_with(".sat") => Self::LaneWise,
            "amdgcn.readfirstlane"
            | "amdgcn.ballot"
            | "amdgcn.icmp"
            | "amdgcn.fcmp"
            | "amdgcn.dispatch.ptr"
            | "amdgcn.dispatch.id"
            | "amdgcn.queue.ptr"
            | "amdgcn.implicitarg.ptr"
            | "amdgcn.kernarg.segment.ptr"
            | "amdgcn.lds.kernel.id"
            | "amdgcn.wavefrontsize"
            | "amdgcn.groupstaticsize"
            | "amdgcn.readlane" => Self::Uniform,
            _ if family(&["amdgcn.workgroup.id.", "amdgcn.wave.reduce.", "r600.read.tgid."])
                || family(&["r600.read.local.", "r600.read.global.", "r600.read.ngroups."]) =>
            {
                Self::Uniform
            }
            // These leave the compiler some latitude, so equal operands need not give equal bits.
            "fmuladd" | "minnum" | "maxnum" | "exp" | "exp2" | "log" | "log2" | "sin" | "cos"
            | "pow" | "canonicalize" => Self::Divergent,
            _ if family(&["amdgcn.workitem.id.", "r600.read.tidig.", "amdgcn.mbcnt."])
                || family(&["amdgcn.ds.permute", "amdgcn.ds.bpermute", "amdgcn.ds.swizzle"])
                || family(&["amdgcn.update.dpp", "amdgcn.mov.dpp", "amdgcn.permlane"]) =>
            {
                Self::Divergent
            }
            _ => return None,
        })
    }

    /// The kind of the intrinsic that `op` calls.
    pub(crate) fn called_by(module: &Module, op: &Op) -> Option<Self> {
        Self::of(called(module, op)?)
    }
}

/// The operands of a `memset`, `memcpy` or `memmove`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MemoryCall {
    pub(crate) destination: Value,
    /// The source of a copy, or the byte to set.
    pub(crate) source: Value,
    pub(crate) copies: bool,
    pub(crate) length: Value,
    pub(crate) volatile: bool,
    /// The alignment stated for the destination and the source.
    pub(crate) aligns: [u64; 2],
}

impl MemoryCall {
    pub(crate) fn of(module: &Module, op: &Op) -> Option<Self> {
        let kind =
            Kind::called_by(module, op).filter(|kind| matches!(kind, Kind::Set | Kind::Copy));
        let Op::Call(call) = op else { return None };
        let kind = kind?;
        let [destination, source, length, volatile] = arguments(call)[..] else { return None };
        let aligns = [0, 1].map(|index| match &call.args[index] {
            Argument::Value(_, attributes) => attributes.align().unwrap_or(1),
            Argument::Metadata(_) => 1,
        });
        let copies = kind == Kind::Copy;
        let volatile = module.as_u64(volatile) != Some(0);
        Some(Self { destination, source, copies, length, volatile, aligns })
    }
}

/// Points a memory intrinsic at the declaration that suits its operands' present types. Of the
/// claims about those operands only the alignment stays.
pub(crate) fn redeclare_memory_call(b: &mut Builder<'_>, inst: InstId) {
    let op = &b.function()[inst].op;
    let name = called(b.module, op).expect("an intrinsic").to_owned();
    let copies = Kind::of(&name) == Some(Kind::Copy);
    let Op::Call(mut call) = op.clone() else { unreachable!("an intrinsic is called") };
    let args = arguments(&call);
    let types = |indices: &[usize]| indices.iter().map(|&index| b.type_of(args[index])).collect();
    let overloads: Vec<_> = types(if copies { &[0, 1, 2] } else { &[0, 2] });
    let void = b.module.types.void();
    b.move_before(inst);
    let Value::Inst(fresh) = b.intrinsic(&name, &overloads, void, &args) else { unreachable!() };
    if let Op::Call(model) = &b.function()[fresh].op {
        call.callee = model.callee;
        call.signature = model.signature;
    }
    for argument in &mut call.args {
        if let Argument::Value(_, attributes) = argument {
            attributes.0.retain(|attribute| matches!(attribute, Attribute::Align(_)));
        }
    }
    b.function_mut().detach(fresh);
    b.function_mut()[inst].op = Op::Call(call);
}
