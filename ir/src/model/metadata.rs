//! Metadata nodes and their attachment to code.

use strum::EnumString;

use super::{MdId, Value};

/// The name under which a node is attached.
#[derive(Clone, Debug, PartialEq, Eq, Hash, EnumString, strum::Display, strum::VariantNames)]
#[non_exhaustive]
pub enum MdKind {
    /// `!dbg`.
    #[strum(serialize = "dbg")]
    Dbg,
    /// `!tbaa`.
    #[strum(serialize = "tbaa")]
    Tbaa,
    /// `!tbaa.struct`.
    #[strum(serialize = "tbaa.struct")]
    TbaaStruct,
    /// `!range`.
    #[strum(serialize = "range")]
    Range,
    /// `!noundef`.
    #[strum(serialize = "noundef")]
    NoUndef,
    /// `!nonnull`.
    #[strum(serialize = "nonnull")]
    NonNull,
    /// `!align`.
    #[strum(serialize = "align")]
    Align,
    /// `!dereferenceable`.
    #[strum(serialize = "dereferenceable")]
    Dereferenceable,
    /// `!dereferenceable_or_null`.
    #[strum(serialize = "dereferenceable_or_null")]
    DereferenceableOrNull,
    /// `!nofpclass`.
    #[strum(serialize = "nofpclass")]
    NoFpClass,
    /// `!invariant.load`.
    #[strum(serialize = "invariant.load")]
    InvariantLoad,
    /// Accesses through one pointer that all have it move the same value.
    #[strum(serialize = "invariant.group")]
    InvariantGroup,
    /// `!alias.scope`.
    #[strum(serialize = "alias.scope")]
    AliasScope,
    /// `!noalias`.
    #[strum(serialize = "noalias")]
    NoAlias,
    /// `!noalias.addrspace`.
    #[strum(serialize = "noalias.addrspace")]
    NoAliasAddrSpace,
    /// `!fpmath`.
    #[strum(serialize = "fpmath")]
    FpMath,
    /// `!amdgpu.uniform`.
    #[strum(serialize = "amdgpu.uniform")]
    Uniform,
    /// `!amdgpu.noclobber`.
    #[strum(serialize = "amdgpu.noclobber")]
    NoClobber,
    /// `!absolute_symbol`.
    #[strum(serialize = "absolute_symbol")]
    AbsoluteSymbol,
    /// `!reqd_work_group_size`.
    #[strum(serialize = "reqd_work_group_size")]
    ReqdWorkGroupSize,
    /// `!llvm.amdgcn.lds.kernel.id`.
    #[strum(serialize = "llvm.amdgcn.lds.kernel.id")]
    LdsKernelId,
    /// Any other name, without `!`.
    #[strum(default)]
    Other(String),
}

/// An operand of a node, or a `metadata` argument of a call or debug record.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MdOperand {
    /// `null`.
    Null,
    /// Another node. Nodes written inline get an id too.
    Node(MdId),
    /// `!"text"`, or a quoted field of a specialised node.
    String(Vec<u8>),
    /// A constant; in calls and debug records, also a value of the function.
    Value(Value),
    /// `!DIArgList(...)`.
    ArgList(Vec<Value>),
    /// A field of a specialised node that refers to nothing, as its text: `12`, `DW_TAG_member`.
    Literal(String),
}

/// A metadata node.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct MdNode {
    /// Whether the node has an identity beyond its contents.
    pub distinct: bool,
    /// The class of a specialised node, such as `DILocation`; `None` for `!{...}`.
    pub class: Option<String>,
    /// The operands.
    pub operands: Vec<MdOperand>,
    /// The field name of each operand, or nothing if the operands are positional.
    pub fields: Vec<String>,
}

impl MdNode {
    /// The field of `GenericDINode` that holds a list; it is repeated for each item.
    pub(crate) const LIST_FIELD: &str = "operands";

    /// `!{operands}`.
    pub fn tuple(operands: Vec<MdOperand>) -> Self {
        Self { operands, ..Self::default() }
    }

    /// The field `name` of a specialised node.
    pub fn field(&self, name: &str) -> Option<&MdOperand> {
        self.operands.get(self.fields.iter().position(|field| field == name)?)
    }
}

/// The nodes attached to an instruction, function or variable.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Attachments(pub Vec<(MdKind, MdId)>);

impl Attachments {
    /// The first node of this kind.
    pub fn get(&self, kind: &MdKind) -> Option<MdId> {
        self.0.iter().find(|(found, _)| found == kind).map(|&(_, node)| node)
    }

    /// Whether a node of this kind is attached.
    pub fn has(&self, kind: &MdKind) -> bool {
        self.get(kind).is_some()
    }

    /// Attaches `node`, in place of any other of its kind.
    pub fn set(&mut self, kind: MdKind, node: MdId) {
        self.remove(&kind);
        self.0.push((kind, node));
    }

    /// Removes the nodes of this kind.
    pub fn remove(&mut self, kind: &MdKind) {
        self.0.retain(|(found, _)| found != kind);
    }
}

/// A `#dbg_...(...)` record ahead of an instruction.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DebugRecord {
    /// The name without `#`, such as `dbg_value`.
    pub kind: String,
    /// The operands.
    pub operands: Vec<MdOperand>,
}
