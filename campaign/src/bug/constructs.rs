//! Words for what a kernel holds. Causes are told apart, recognised and avoided by them.

use std::collections::BTreeSet;

use amdsim_ir::analysis::{CallGraph, Cfg, Cycles};
use amdsim_ir::{
    AddrSpace, Attribute, BinaryOp, Function, InstId, Keyword, Module, Op, Printer, Type,
};

const EVERYDAY: [AddrSpace; 3] = [AddrSpace::FLAT, AddrSpace::GLOBAL, AddrSpace::CONSTANT];

/// How much is told of a kernel. Each has all the words of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Vocabulary {
    /// What not every kernel has, such as `sdiv`, `loop` or `vector addrspace(3)`.
    Unusual,
    /// Everyday operations too, such as `vector sext`. Selection has a fault for any operation.
    Operations,
    /// Types and predicates too, such as `sext i8 to i32` and `fcmp one`, flags, and the attributes
    /// of parameters.
    Particulars,
}

impl Vocabulary {
    /// The words of what `function` reaches, or of the whole module.
    pub(crate) fn words(self, module: &Module, function: Option<&str>) -> BTreeSet<String> {
        let reach = function.and_then(|name| module.function_named(name));
        let reach = reach.map(|root| CallGraph::new(module).reach(root).functions);
        let printer = (self == Self::Particulars).then(|| Printer::new(module));
        let mut words = BTreeSet::new();
        for (id, function) in module.functions.iter() {
            if function.is_declaration() || reach.as_ref().is_some_and(|all| !all.contains(&id)) {
                continue;
            }
            words.extend(shape(function).iter().map(|&word| word.to_owned()));
            for inst in function.all_insts() {
                words.extend(unusual(module, function, inst));
                if self >= Self::Operations {
                    words.extend(operation(module, function, inst));
                }
                if let Some(printer) = &printer {
                    words.extend(particulars(module, printer, function, inst));
                }
            }
            if let Some(printer) = &printer {
                words.extend(parameters(module, printer, function));
            }
        }
        words
    }
}

fn shape(function: &Function) -> &'static [&'static str] {
    let cycles = Cycles::new(function, &Cfg::new(function));
    match cycles.iter().map(|cycle| cycles.is_reducible(cycle)).min() {
        None => &[],
        Some(true) => &["loop"],
        Some(false) => &["loop", "irreducible"],
    }
}

fn unusual(module: &Module, function: &Function, inst: InstId) -> Option<String> {
    use BinaryOp::{SDiv, SRem, UDiv};
    let op = &function[inst].op;
    let space = |pointer| module.types.addr_space(module.type_of(function, pointer));
    let name = match op {
        Op::Load { ptr, .. } | Op::Store { ptr, .. } => {
            let ty = match op {
                Op::Store { value, .. } => module.type_of(function, *value),
                _ => function[inst].ty,
            };
            let class = match module.types[ty] {
                Type::Vector(..) => "vector ",
                Type::Array(..) | Type::Struct(_) => "aggregate ",
                _ => "",
            };
            let space = space(*ptr).filter(|space| !EVERYDAY.contains(space))?;
            return Some(format!("{class}addrspace({})", space.0));
        }
        Op::Call(call) => match module.callee(call).map(|id| &module.functions[id]) {
            None => "indirect call",
            Some(callee) if !callee.is_declaration() => "call",
            Some(callee) => match callee.intrinsic().unwrap_or(callee.name()) {
                name if name.starts_with("amdgcn.workitem.id") => return None,
                name => name,
            },
        },
        Op::Binary { op: binary, .. } if binary.is_float() => op.opcode(),
        Op::Binary { op: SDiv | SRem | UDiv, .. }
        | Op::Cast { op: amdsim_ir::CastOp::AddrSpaceCast, .. }
        | Op::AtomicRmw { .. }
        | Op::CmpXchg { .. }
        | Op::Alloca { .. }
        | Op::Switch { .. }
        | Op::Unreachable => op.opcode(),
        Op::Select { .. } | Op::Phi { .. } if space(inst.into()).is_some() => "pointer choice",
        _ => return None,
    };
    Some(name.to_owned())
}

fn operation(module: &Module, function: &Function, inst: InstId) -> Option<String> {
    let op = &function[inst].op;
    let is_vector = matches!(module.types[function[inst].ty], Type::Vector(..));
    matches!(
        op,
        Op::Binary { .. }
            | Op::FNeg { .. }
            | Op::ICmp { .. }
            | Op::FCmp { .. }
            | Op::Cast { .. }
            | Op::Select { .. }
            | Op::Phi { .. }
            | Op::ExtractElement { .. }
            | Op::InsertElement { .. }
            | Op::ShuffleVector { .. }
    )
    .then(|| format!("{}{}", if is_vector { "vector " } else { "" }, op.opcode()))
}

/// Addresses, ids and accesses to global memory are left out: a reduction changes them at will.
fn particulars(
    module: &Module,
    printer: &Printer<'_>,
    function: &Function,
    inst: InstId,
) -> Vec<String> {
    let op = &function[inst].op;
    let opcode = op.opcode();
    let own = || printer.ty(function[inst].ty);
    let type_of = |value: &amdsim_ir::Value| printer.ty(module.type_of(function, *value));
    let mut words = match op {
        Op::Cast { value, .. } => vec![format!("{opcode} {} to {}", type_of(value), own())],
        Op::ICmp { predicate, lhs, .. } => vec![
            format!("{opcode} {}", <&str>::from(predicate)),
            format!("{opcode} {}", type_of(lhs)),
        ],
        Op::FCmp { predicate, lhs, .. } => vec![
            format!("{opcode} {}", <&str>::from(predicate)),
            format!("{opcode} {}", type_of(lhs)),
        ],
        Op::AtomicRmw { op, .. } => {
            vec![format!("{opcode} {}", <&str>::from(op)), format!("{opcode} {}", own())]
        }
        Op::Call(call) => {
            let callee = module.callee(call).map(|id| &module.functions[id]);
            let named = callee.filter(|callee| {
                callee.is_declaration() && unusual(module, function, inst).is_some()
            });
            named.map(|callee| callee.name().to_owned()).into_iter().collect()
        }
        Op::Load { .. } | Op::Store { .. } | Op::Gep { .. } => return Vec::new(),
        _ if module.types[function[inst].ty] == Type::Void => return Vec::new(),
        _ => vec![format!("{opcode} {}", own())],
    };
    if !matches!(op, Op::Call(_)) {
        words.push(opcode.to_owned());
    }
    words.extend(op.flags().iter_names().map(|(name, _)| name.to_lowercase()));
    words
}

fn parameters(module: &Module, printer: &Printer<'_>, function: &Function) -> Vec<String> {
    let mut words = Vec::new();
    for param in &function.params {
        let ty = printer.ty(param.ty);
        if module.types.addr_space(param.ty).is_some_and(|space| !EVERYDAY.contains(&space)) {
            words.push(format!("parameter {ty}"));
        }
        words.extend(param.attributes.0.iter().filter_map(|attribute| match attribute {
            Attribute::Keyword(Keyword::NoAlias) => None,
            Attribute::Keyword(keyword) => Some(format!("parameter {}", <&str>::from(keyword))),
            Attribute::Range(..) => Some(format!("parameter range {ty}")),
            Attribute::Typed(kind, _) => Some(format!("parameter {}", <&str>::from(kind))),
            _ => None,
        }));
    }
    words
}
