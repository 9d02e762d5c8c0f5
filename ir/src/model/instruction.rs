//! Instructions and their operands.

use smallvec::SmallVec;

use super::{
    Attachments, Attributes, BinaryOp, BlockId, CallingConv, CastOp, ConstId, DebugRecord, Flags,
    FloatPredicate, InstId, IntPredicate, MdOperand, Ordering, Position, RmwOp, TypeId,
};

/// An operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Value {
    /// The result of an instruction.
    Inst(InstId),
    /// The function's parameter at this index.
    Param(u32),
    /// A constant, which may be the address of a symbol.
    Const(ConstId),
}

impl From<InstId> for Value {
    fn from(inst: InstId) -> Self {
        Self::Inst(inst)
    }
}

impl From<ConstId> for Value {
    fn from(constant: ConstId) -> Self {
        Self::Const(constant)
    }
}

/// The ordering and scope of an atomic operation or fence.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Atomicity {
    /// The ordering.
    pub ordering: Ordering,
    /// The name in `syncscope("...")`; `None` is the whole system.
    pub scope: Option<Box<str>>,
}

/// How an instruction touches memory.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Access {
    /// The stated alignment. If there is none, a load or store claims its type's ABI alignment,
    /// and `atomicrmw` or `cmpxchg` its size.
    pub align: Option<u64>,
    /// `volatile`.
    pub volatile: bool,
    /// Present if the access is atomic.
    pub atomic: Option<Atomicity>,
}

/// A marker ahead of `call`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum TailKind {
    /// The callee does not access the caller's allocas.
    Tail,
    /// Must become a jump.
    MustTail,
    /// Must not become a jump.
    NoTail,
}

/// One argument of a call.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Argument {
    /// A value and its attributes at this call.
    Value(Value, Attributes),
    /// A `metadata` argument.
    Metadata(MdOperand),
}

impl Argument {
    /// The value, unless this is metadata.
    pub fn value(&self) -> Option<Value> {
        match self {
            Self::Value(value, _) => Some(*value),
            Self::Metadata(_) => None,
        }
    }
}

/// A call.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    /// The function pointer or inline assembly.
    pub callee: Value,
    /// The function type that the call uses.
    pub signature: TypeId,
    /// The arguments.
    pub args: Vec<Argument>,
    /// The calling convention.
    pub calling_conv: CallingConv,
    /// The tail marker.
    pub tail: Option<TailKind>,
    /// Fast-math flags.
    pub flags: Flags,
    /// Function attributes.
    pub attributes: Attributes,
    /// Attributes of the result.
    pub ret_attributes: Attributes,
    /// Operand bundles: tag and operands.
    pub bundles: Vec<(String, Vec<Value>)>,
}

/// What an instruction or constant expression does. The result type is stored beside it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Op {
    /// `add`, `fmul` and their kin.
    Binary {
        /// The operation.
        op: BinaryOp,
        /// Its flags.
        flags: Flags,
        /// The first operand.
        lhs: Value,
        /// The second operand.
        rhs: Value,
    },
    /// `fneg`.
    FNeg {
        /// Fast-math flags.
        flags: Flags,
        /// The operand.
        value: Value,
    },
    /// A conversion to the result type.
    Cast {
        /// The conversion.
        op: CastOp,
        /// Its flags.
        flags: Flags,
        /// The operand.
        value: Value,
    },
    /// `icmp`.
    ICmp {
        /// The condition.
        predicate: IntPredicate,
        /// `samesign`.
        flags: Flags,
        /// The first operand.
        lhs: Value,
        /// The second operand.
        rhs: Value,
    },
    /// `fcmp`.
    FCmp {
        /// The condition.
        predicate: FloatPredicate,
        /// Fast-math flags.
        flags: Flags,
        /// The first operand.
        lhs: Value,
        /// The second operand.
        rhs: Value,
    },
    /// `select`.
    Select {
        /// Fast-math flags.
        flags: Flags,
        /// The choice.
        condition: Value,
        /// The result where it holds.
        if_true: Value,
        /// The result elsewhere.
        if_false: Value,
    },
    /// `freeze`.
    Freeze(Value),
    /// `phi`.
    Phi {
        /// Fast-math flags.
        flags: Flags,
        /// One entry per incoming edge.
        incoming: Vec<(BlockId, Value)>,
    },
    /// `getelementptr`.
    Gep {
        /// `inbounds`, `nusw` and `nuw`.
        flags: Flags,
        /// The type that the first index steps over.
        source: TypeId,
        /// The pointer.
        base: Value,
        /// The indices.
        indices: Vec<Value>,
    },
    /// `extractelement`.
    ExtractElement {
        /// The vector.
        vector: Value,
        /// Which element.
        index: Value,
    },
    /// `insertelement`.
    InsertElement {
        /// The vector.
        vector: Value,
        /// The new element.
        element: Value,
        /// Where it goes.
        index: Value,
    },
    /// `shufflevector`.
    ShuffleVector {
        /// The first vector.
        lhs: Value,
        /// The second vector.
        rhs: Value,
        /// The source of each element; `None` gives poison.
        mask: Vec<Option<u32>>,
    },
    /// `extractvalue`.
    ExtractValue {
        /// The structure or array.
        aggregate: Value,
        /// The path to the member.
        indices: Vec<u32>,
    },
    /// `insertvalue`.
    InsertValue {
        /// The structure or array.
        aggregate: Value,
        /// The new member.
        element: Value,
        /// The path to it.
        indices: Vec<u32>,
    },
    /// `alloca`, in the address space of the result type.
    Alloca {
        /// The type of one element.
        allocated: TypeId,
        /// The number of elements, if stated.
        count: Option<Value>,
        /// The stated alignment.
        align: Option<u64>,
    },
    /// `load`.
    Load {
        /// The address.
        ptr: Value,
        /// How.
        access: Access,
    },
    /// `store`.
    Store {
        /// What is stored.
        value: Value,
        /// The address.
        ptr: Value,
        /// How.
        access: Access,
    },
    /// `atomicrmw`.
    AtomicRmw {
        /// The operation.
        op: RmwOp,
        /// The address.
        ptr: Value,
        /// The operand.
        value: Value,
        /// How; always atomic.
        access: Access,
    },
    /// `cmpxchg`.
    CmpXchg {
        /// The address.
        ptr: Value,
        /// What it must hold.
        expected: Value,
        /// What it gets then.
        new: Value,
        /// How, on success; always atomic.
        access: Access,
        /// The ordering on failure.
        failure: Ordering,
        /// Whether it may fail for no reason.
        weak: bool,
    },
    /// `fence`.
    Fence(Atomicity),
    /// `call`.
    Call(Box<Call>),
    /// `va_arg`.
    VaArg(Value),
    /// `ret`.
    Ret(Option<Value>),
    /// An unconditional `br`.
    Br(BlockId),
    /// A conditional `br`.
    CondBr {
        /// The choice.
        condition: Value,
        /// The target where it holds.
        if_true: BlockId,
        /// The target elsewhere.
        if_false: BlockId,
    },
    /// `switch`.
    Switch {
        /// What is tested.
        value: Value,
        /// The target if no case matches.
        default: BlockId,
        /// The cases.
        cases: Vec<(ConstId, BlockId)>,
    },
    /// `unreachable`.
    Unreachable,
}

/// The one list of where operands are, for shared and for mutable references.
macro_rules! visit_operands {
    ($op:expr, $visit:ident, $($mutable:tt)?) => {
        match $op {
            Op::Binary { lhs, rhs, .. }
            | Op::ICmp { lhs, rhs, .. }
            | Op::FCmp { lhs, rhs, .. }
            | Op::ShuffleVector { lhs, rhs, .. }
            | Op::ExtractElement { vector: lhs, index: rhs }
            | Op::InsertValue { aggregate: lhs, element: rhs, .. }
            | Op::Store { value: lhs, ptr: rhs, .. }
            | Op::AtomicRmw { ptr: lhs, value: rhs, .. } => [lhs, rhs].into_iter().for_each($visit),
            Op::Select { condition: a, if_true: b, if_false: c, .. }
            | Op::InsertElement { vector: a, element: b, index: c }
            | Op::CmpXchg { ptr: a, expected: b, new: c, .. } => {
                [a, b, c].into_iter().for_each($visit)
            }
            Op::FNeg { value, .. }
            | Op::Cast { value, .. }
            | Op::Freeze(value)
            | Op::VaArg(value)
            | Op::Ret(Some(value))
            | Op::Alloca { count: Some(value), .. }
            | Op::ExtractValue { aggregate: value, .. }
            | Op::Load { ptr: value, .. }
            | Op::CondBr { condition: value, .. }
            | Op::Switch { value, .. } => $visit(value),
            Op::Phi { incoming, .. } => {
                for (_, value) in incoming {
                    $visit(value);
                }
            }
            Op::Gep { base, indices, .. } => std::iter::once(base).chain(indices).for_each($visit),
            Op::Call(call) => {
                $visit(&$($mutable)? call.callee);
                for argument in &$($mutable)? call.args {
                    if let Argument::Value(value, _) = argument {
                        $visit(value);
                    }
                }
                for (_, values) in &$($mutable)? call.bundles {
                    for value in values {
                        $visit(value);
                    }
                }
            }
            Op::Alloca { .. } | Op::Fence(_) | Op::Ret(None) | Op::Br(_) | Op::Unreachable => {}
        }
    };
}

impl Op {
    /// The operands, with a call's callee first. Values inside metadata are not operands.
    #[inline]
    pub fn operands(&self) -> SmallVec<[Value; 4]> {
        let mut operands = SmallVec::new();
        self.for_each_operand(|value| operands.push(value));
        operands
    }

    /// Shows `each` the [`operands`](Self::operands), with no list of them.
    #[doc(hidden)]
    #[inline]
    pub fn for_each_operand(&self, mut each: impl FnMut(Value)) {
        let mut visit = |value: &Value| each(*value);
        visit_operands!(self, visit,);
    }

    /// Lets `visit` change each of [`operands`](Self::operands).
    pub fn for_each_operand_mut(&mut self, mut visit: impl FnMut(&mut Value)) {
        visit_operands!(self, visit, mut);
    }

    /// The keyword that names the operation, such as `add` or `getelementptr`.
    pub fn opcode(&self) -> &'static str {
        match self {
            Self::Binary { op, .. } => op.into(),
            Self::Cast { op, .. } => op.into(),
            Self::FNeg { .. } => "fneg",
            Self::ICmp { .. } => "icmp",
            Self::FCmp { .. } => "fcmp",
            Self::Select { .. } => "select",
            Self::Freeze(_) => "freeze",
            Self::Phi { .. } => "phi",
            Self::Gep { .. } => "getelementptr",
            Self::ExtractElement { .. } => "extractelement",
            Self::InsertElement { .. } => "insertelement",
            Self::ShuffleVector { .. } => "shufflevector",
            Self::ExtractValue { .. } => "extractvalue",
            Self::InsertValue { .. } => "insertvalue",
            Self::Alloca { .. } => "alloca",
            Self::Load { .. } => "load",
            Self::Store { .. } => "store",
            Self::AtomicRmw { .. } => "atomicrmw",
            Self::CmpXchg { .. } => "cmpxchg",
            Self::Switch { .. } => "switch",
            Self::Fence(_) => "fence",
            Self::Call(_) => "call",
            Self::VaArg(_) => "va_arg",
            Self::Ret(_) => "ret",
            Self::Br(_) | Self::CondBr { .. } => "br",
            Self::Unreachable => "unreachable",
        }
    }

    /// The flags; none if the operation takes none.
    pub fn flags(&self) -> Flags {
        match self {
            Self::Binary { flags, .. }
            | Self::FNeg { flags, .. }
            | Self::Cast { flags, .. }
            | Self::ICmp { flags, .. }
            | Self::FCmp { flags, .. }
            | Self::Select { flags, .. }
            | Self::Phi { flags, .. }
            | Self::Gep { flags, .. } => *flags,
            Self::Call(call) => call.flags,
            _ => Flags::empty(),
        }
    }

    /// Whether this ends a block.
    pub fn is_terminator(&self) -> bool {
        matches!(
            self,
            Self::Ret(_)
                | Self::Br(_)
                | Self::CondBr { .. }
                | Self::Switch { .. }
                | Self::Unreachable
        )
    }

    /// The target of each outgoing edge; a block can appear twice.
    pub fn successors(&self) -> SmallVec<[BlockId; 2]> {
        match self {
            Self::Br(target) => [*target].into_iter().collect(),
            Self::CondBr { if_true, if_false, .. } => [*if_true, *if_false].into(),
            Self::Switch { default, cases, .. } => {
                std::iter::once(*default).chain(cases.iter().map(|case| case.1)).collect()
            }
            _ => SmallVec::new(),
        }
    }
}

/// An instruction.
#[derive(Clone, Debug)]
pub struct Inst {
    /// What it does.
    pub op: Op,
    /// The type of its result, which may be `void`.
    pub ty: TypeId,
    /// Its name without `%`. The printer numbers unnamed values and makes equal names differ.
    pub name: Option<String>,
    /// Attached metadata.
    pub metadata: Attachments,
    /// The debug records just ahead of it.
    pub records: Vec<DebugRecord>,
    /// Where it starts, if it was parsed.
    pub position: Option<Position>,
}

impl Inst {
    /// An unnamed instruction with no metadata.
    pub fn new(op: Op, ty: TypeId) -> Self {
        let metadata = Attachments::default();
        Self { op, ty, name: None, metadata, records: Vec::new(), position: None }
    }
}
