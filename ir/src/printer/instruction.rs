//! The text of instructions and constant expressions.

use super::attribute::Grouped;
use super::metadata::Attached;
use super::names::LocalName;
use super::writer::{Emit, List, Quoted, Typed, Writer, keyword, put};
use crate::{
    Access, AddrSpace, Argument, Atomicity, Call, CallingConv, Flags, InstId, Op, Type, TypeId,
    Value,
};

impl Emit for InstId {
    fn emit(self, w: &mut Writer) {
        let Some(names) = w.locals else { return };
        let inst = &names.function[self];
        if !matches!(names.insts[self], LocalName::None) {
            put!(w, Value::Inst(self), " = ");
        }
        head(w, &inst.op);
        operands(w, &inst.op, inst.ty);
        put!(w, Attached(", ", &inst.metadata));
    }
}

pub(super) fn expression(w: &mut Writer, op: &Op, ty: TypeId, in_range: Option<[i64; 2]>) {
    head(w, op);
    if let Some([low, high]) = in_range {
        w.display(format_args!(" inrange({low}, {high})"));
    }
    put!(w, " ");
    let space = w.out.len();
    match op {
        Op::Binary { .. } | Op::ICmp { .. } | Op::FCmp { .. } => typed_operands(w, op),
        _ => operands(w, op, ty),
    }
    // The operands were printed with a leading space, which becomes the opening parenthesis.
    if w.out.len() > space {
        w.out.replace_range(space..=space, "(");
    }
    put!(w, ")");
}

/// Writes the opcode and the keywords that follow it.
fn head(w: &mut Writer, op: &Op) {
    if let Op::Call(call) = op {
        put!(w, call.tail.map(|tail| (keyword(tail), " ")));
    }
    put!(w, op.opcode(), op.flags());
    let volatile = |access: &Access| access.volatile.then_some(" volatile");
    match op {
        Op::ICmp { predicate, .. } => put!(w, " ", keyword(predicate)),
        Op::FCmp { predicate, .. } => put!(w, " ", keyword(predicate)),
        Op::Load { access, .. } | Op::Store { access, .. } => {
            put!(w, access.atomic.is_some().then_some(" atomic"), volatile(access));
        }
        Op::AtomicRmw { op, access, .. } => put!(w, volatile(access), " ", keyword(op)),
        Op::CmpXchg { weak, access, .. } => put!(w, weak.then_some(" weak"), volatile(access)),
        _ => {}
    }
}

fn typed_operands(w: &mut Writer, op: &Op) {
    put!(w, " ", List(op.operands().into_iter().map(Typed)));
}

/// Writes all that follows the head, with a space in front.
fn operands(w: &mut Writer, op: &Op, ty: TypeId) {
    match op {
        Op::Binary { lhs, rhs, .. } | Op::ICmp { lhs, rhs, .. } | Op::FCmp { lhs, rhs, .. } => {
            put!(w, " ", Typed(*lhs), ", ", *rhs);
        }
        Op::FNeg { .. }
        | Op::Select { .. }
        | Op::Freeze(_)
        | Op::ExtractElement { .. }
        | Op::InsertElement { .. }
        | Op::Ret(Some(_)) => typed_operands(w, op),
        Op::Cast { value, .. } => put!(w, " ", Typed(*value), " to ", ty),
        Op::Phi { incoming, .. } => {
            put!(w, " ", ty, " ");
            w.list(incoming, |w, (block, value)| put!(w, "[ ", *value, ", ", *block, " ]"));
        }
        Op::Gep { source, .. } => {
            put!(w, " ", *source, ",");
            typed_operands(w, op);
        }
        Op::ShuffleVector { mask, .. } => {
            typed_operands(w, op);
            shuffle_mask(w, mask);
        }
        Op::ExtractValue { indices, .. } | Op::InsertValue { indices, .. } => {
            typed_operands(w, op);
            put!(w, ", ", List(indices.iter().copied()));
        }
        Op::Alloca { allocated, count, align } => {
            let space = w.module.types.addr_space(ty).filter(|&space| space != AddrSpace::FLAT);
            put!(w, " ", *allocated, count.map(|count| (", ", Typed(count))), alignment(*align));
            put!(w, space.map(|space| (",", space)));
        }
        Op::Load { ptr, access } => put!(w, " ", ty, ", ", Typed(*ptr), access),
        Op::Store { access, .. } | Op::AtomicRmw { access, .. } => {
            typed_operands(w, op);
            put!(w, access);
        }
        Op::CmpXchg { access, failure, .. } => {
            typed_operands(w, op);
            put!(w, access.atomic.as_ref(), " ", keyword(failure), alignment(access.align));
        }
        Op::Fence(atomicity) => put!(w, atomicity),
        Op::Call(call) => put!(w, &**call),
        Op::VaArg(list) => put!(w, " ", Typed(*list), ", ", ty),
        Op::Ret(None) => put!(w, " void"),
        Op::Br(target) => put!(w, " label ", *target),
        Op::CondBr { condition, if_true, if_false } => {
            put!(w, " ", Typed(*condition), ", label ", *if_true, ", label ", *if_false);
        }
        Op::Switch { value, default, cases } => {
            put!(w, " ", Typed(*value), ", label ", *default, " [");
            for &(case, target) in cases {
                put!(w, "\n    ", Typed(case.into()), ", label ", target);
            }
            put!(w, "\n  ]");
        }
        Op::Unreachable => {}
    }
}

fn shuffle_mask(w: &mut Writer, mask: &[Option<u32>]) {
    put!(w, ", <", mask.len() as u64, " x i32> ");
    if mask.iter().all(|&source| source == Some(0)) {
        return put!(w, "zeroinitializer");
    }
    if mask.iter().all(Option::is_none) {
        return put!(w, "poison");
    }
    put!(w, "<");
    w.list(mask, |w, source| put!(w, "i32 ", *source, source.is_none().then_some("poison")));
    put!(w, ">");
}

pub(super) fn alignment(align: Option<u64>) -> impl Emit {
    align.map(|bytes| (", align ", bytes))
}

/// Each flag with a space in front.
impl Emit for Flags {
    fn emit(mut self, w: &mut Writer) {
        for (word, flag) in Flags::KEYWORDS {
            if self.contains(flag) {
                self -= flag;
                put!(w, " ", word);
            }
        }
    }
}

impl Emit for &Access {
    fn emit(self, w: &mut Writer) {
        put!(w, self.atomic.as_ref(), alignment(self.align));
    }
}

impl Emit for &Atomicity {
    fn emit(self, w: &mut Writer) {
        if let Some(scope) = &self.scope {
            put!(w, " syncscope(", Quoted(scope.as_bytes()), ")");
        }
        put!(w, " ", keyword(self.ordering));
    }
}

/// With a space in front, or nothing for the default.
impl Emit for &CallingConv {
    fn emit(self, w: &mut Writer) {
        match self {
            CallingConv::C => {}
            CallingConv::AmdgpuKernel => put!(w, " amdgpu_kernel"),
            CallingConv::SpirKernel => put!(w, " spir_kernel"),
            CallingConv::Other(text) => put!(w, " ", &**text),
        }
    }
}

impl Emit for &Call {
    fn emit(self, w: &mut Writer) {
        let module = w.module;
        let function = w.locals.map(|names| names.function);
        let type_of = |value| module.checked_type_of(function, value);
        let space = type_of(self.callee).and_then(|ty| module.types.addr_space(ty));
        let stated = match &module.types[self.signature] {
            Type::Function(signature) if !signature.variadic => signature.ret,
            _ => self.signature,
        };
        put!(
            w,
            &self.calling_conv,
            &self.ret_attributes,
            space,
            " ",
            stated,
            " ",
            self.callee,
            "("
        );
        w.list(&self.args, |w, argument| match argument {
            Argument::Value(value, attributes) => put!(w, type_of(*value), attributes, " ", *value),
            Argument::Metadata(operand) => put!(w, "metadata ", operand),
        });
        put!(w, ")", Grouped(&self.attributes));
        if !self.bundles.is_empty() {
            put!(w, " [ ");
            w.list(&self.bundles, |w, (tag, values)| {
                put!(w, Quoted(tag.as_bytes()), "(", List(values.iter().copied().map(Typed)), ")");
            });
            put!(w, " ]");
        }
    }
}
