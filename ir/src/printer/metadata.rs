//! The text of metadata.

use super::names::{LocalName, REMOVED};
use super::writer::{Emit, List, Quoted, Typed, Writer, is_name_byte, put};
use crate::{Attachments, Constant, DebugRecord, MdId, MdNode, MdOperand, Value};

/// Whether a node stands where it is used and takes no number. Such a node holds no other.
pub(super) fn is_written_in_place(node: &MdNode) -> bool {
    !node.distinct
        && node.class.as_deref() == Some("DIExpression")
        && node.operands.iter().all(|operand| matches!(operand, MdOperand::Literal(_)))
}

impl Emit for MdId {
    fn emit(self, w: &mut Writer) {
        match (w.printer.names().nodes[self], w.module.metadata.get(self)) {
            (Some(number), _) => put!(w, "!", number),
            (None, Some(node)) => put!(w, node),
            (None, None) => put!(w, "!", REMOVED),
        }
    }
}

impl Emit for &MdNode {
    fn emit(self, w: &mut Writer) {
        put!(w, self.distinct.then_some("distinct "), "!");
        let Some(class) = &self.class else { return put!(w, "{", List(&self.operands), "}") };
        put!(w, class.as_str(), "(");
        let field = |index: usize| self.fields.get(index).map(String::as_str);
        let in_list = |index: usize| field(index) == Some(MdNode::LIST_FIELD);
        w.list(self.operands.iter().enumerate(), |w, (index, operand)| {
            let label = field(index).map(|name| (name, ": "));
            if in_list(index) {
                let opens = index == 0 || !in_list(index - 1);
                put!(
                    w,
                    opens.then_some((label, "{")),
                    operand,
                    (!in_list(index + 1)).then_some("}")
                );
            } else if let MdOperand::String(text) = operand {
                put!(w, label, Quoted(text));
            } else {
                put!(w, label, operand);
            }
        });
        put!(w, ")");
    }
}

impl Emit for &MdOperand {
    fn emit(self, w: &mut Writer) {
        match self {
            MdOperand::Null => put!(w, "null"),
            MdOperand::Node(node) => put!(w, *node),
            MdOperand::String(text) => put!(w, "!", Quoted(text)),
            MdOperand::Value(value) => described_value(w, *value),
            MdOperand::ArgList(values) => {
                put!(w, "!DIArgList(");
                w.list(values, |w, value| described_value(w, *value));
                put!(w, ")");
            }
            MdOperand::Literal(text) => put!(w, text.as_str()),
        }
    }
}

/// Metadata does not keep a value alive, so one that a pass has removed reads as `poison`.
fn described_value(w: &mut Writer, value: Value) {
    match w.module.checked_type_of(w.locals.map(|names| names.function), value) {
        Some(ty) if is_removed(w, value) => put!(w, ty, " poison"),
        _ => put!(w, Typed(value)),
    }
}

fn is_removed(w: &Writer, value: Value) -> bool {
    match value {
        Value::Inst(inst) => {
            w.locals.is_none_or(|names| matches!(names.insts[inst], LocalName::None))
        }
        Value::Param(_) => false,
        Value::Const(constant) => match &w.module.constants[constant] {
            Constant::Symbol(symbol) => w.module.checked_symbol(*symbol).is_none(),
            Constant::Aggregate(members) => members.iter().any(|&part| is_removed(w, part.into())),
            Constant::Expr(op) => op.operands().into_iter().any(|part| is_removed(w, part)),
            _ => false,
        },
    }
}

/// The name of a kind of attachment, or of named metadata.
pub(super) struct MdName<'a>(pub &'a str);

impl Emit for MdName<'_> {
    fn emit(self, w: &mut Writer) {
        let is_plain = |byte| is_name_byte(byte) || byte == b'$';
        let (first, rest) = self.0.as_bytes().split_at(self.0.len().min(1));
        put!(w, "!");
        w.escaped(first, |byte| is_plain(byte) && !byte.is_ascii_digit());
        w.escaped(rest, is_plain);
    }
}

/// Each attachment, with this text in front.
pub(super) struct Attached<'a>(pub &'static str, pub &'a Attachments);

impl Emit for Attached<'_> {
    fn emit(self, w: &mut Writer) {
        for (kind, node) in &self.1.0 {
            put!(w, self.0, MdName(&kind.to_string()), " ", *node);
        }
    }
}

impl Emit for &DebugRecord {
    fn emit(self, w: &mut Writer) {
        put!(w, "#", self.kind.as_str(), "(", List(&self.operands), ")");
    }
}
