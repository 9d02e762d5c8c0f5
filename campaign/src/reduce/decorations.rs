//! Edits that drop attributes, metadata and flags.

use amdsim_ir::{Attribute, Flags, FuncId, Function, InstId, Keyword, MdKind, Module, Op};

use super::{Edit, in_chunks};

#[derive(Clone)]
enum Decoration {
    NamedMetadata(String),
    Attribute(FuncId, Attribute),
    FunctionMetadata(FuncId, MdKind),
    OfParameter(FuncId, usize, Attribute),
    Metadata(FuncId, InstId, MdKind),
    DebugRecords(FuncId),
    Flags(FuncId, InstId, Flags),
}

/// Without these, a module would mean something else and not just promise less.
fn is_essential(function: &Function, attribute: &Attribute) -> bool {
    match attribute {
        Attribute::String(key, _) => key.starts_with("target-"),
        // Its callers have these too, and must agree.
        Attribute::Keyword(keyword) => {
            [Keyword::Convergent, Keyword::InReg, Keyword::ZeroExt, Keyword::SignExt]
                .contains(keyword)
                && !function.is_kernel()
        }
        Attribute::Typed(..) => true,
        _ => false,
    }
}

pub(super) fn drop_decorations(module: &Module, _: Option<FuncId>) -> Vec<Edit> {
    let named = module.named_metadata.iter().map(|(name, _)| name.clone());
    let mut all: Vec<_> = named.map(Decoration::NamedMetadata).collect();
    for (id, function) in module.functions.iter() {
        let optional = |attribute: &&Attribute| !is_essential(function, attribute);
        let own = function.attributes.0.iter().filter(optional);
        all.extend(own.map(|attribute| Decoration::Attribute(id, attribute.clone())));
        let attached = function.metadata.0.iter();
        all.extend(attached.map(|(kind, _)| Decoration::FunctionMetadata(id, kind.clone())));
        for (index, param) in function.params.iter().enumerate() {
            let own = param.attributes.0.iter().filter(optional);
            all.extend(own.map(|attribute| Decoration::OfParameter(id, index, attribute.clone())));
        }
        if function.all_insts().any(|inst| !function[inst].records.is_empty()) {
            all.push(Decoration::DebugRecords(id));
        }
        for inst in function.all_insts() {
            let attached = function[inst].metadata.0.iter();
            all.extend(attached.map(|(kind, _)| Decoration::Metadata(id, inst, kind.clone())));
            let flags = function[inst].op.flags().iter();
            all.extend(flags.map(|flag| Decoration::Flags(id, inst, flag)));
        }
    }
    in_chunks(&all, remove)
}

fn remove(module: &mut Module, decoration: &Decoration) {
    let functions = &mut module.functions;
    match decoration {
        Decoration::NamedMetadata(name) => module.named_metadata.retain(|(own, _)| own != name),
        Decoration::Attribute(id, gone) => functions[*id].attributes.0.retain(|own| own != gone),
        Decoration::FunctionMetadata(id, kind) => functions[*id].metadata.remove(kind),
        Decoration::OfParameter(id, index, gone) => {
            functions[*id].params[*index].attributes.0.retain(|own| own != gone);
        }
        Decoration::Metadata(id, inst, kind) => functions[*id][*inst].metadata.remove(kind),
        Decoration::DebugRecords(id) => {
            let function = &mut functions[*id];
            let insts: Vec<_> = function.all_insts().collect();
            insts.into_iter().for_each(|inst| function[inst].records.clear());
        }
        Decoration::Flags(id, inst, gone) => match &mut functions[*id][*inst].op {
            Op::Binary { flags, .. }
            | Op::FNeg { flags, .. }
            | Op::Cast { flags, .. }
            | Op::ICmp { flags, .. }
            | Op::FCmp { flags, .. }
            | Op::Select { flags, .. }
            | Op::Phi { flags, .. }
            | Op::Gep { flags, .. } => *flags -= *gone,
            Op::Call(call) => call.flags -= *gone,
            _ => {}
        },
    }
}
