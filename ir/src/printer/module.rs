//! The text of a whole module and of its symbols.

use super::Printer;
use super::attribute::{Grouped, Groups};
use super::instruction::alignment;
use super::metadata::{Attached, MdName};
use super::names::{LocalName, LocalNames};
use super::types::ellipsis;
use super::writer::{Emit, List, Name, Quoted, Typed, Writer, keyword, put};
use crate::{Alias, Function, Global, Linkage, Symbol, SymbolInfo, Type};

pub(super) fn text(printer: &Printer) -> String {
    let module = printer.module;
    let mut out = String::new();
    let mut groups = Some(Groups::default());
    let mut section = |locals: Option<&LocalNames>, write: &dyn Fn(&mut Writer)| {
        if !out.is_empty() && !out.ends_with("\n\n") {
            out.push('\n');
        }
        write(&mut Writer::new(printer, locals, &mut groups, &mut out));
    };
    for write in [directives, type_definitions, comdats, variables] {
        section(None, &write);
    }
    for (_, function) in module.functions.iter() {
        let names = LocalNames::new(module, function);
        section(Some(&names), &|w| put!(w, &names));
    }
    section(None, &|w| put!(w, w.groups.take()));
    section(None, &named_metadata);
    section(None, &numbered_metadata);
    if out.ends_with("\n\n") {
        out.pop();
    }
    out
}

fn directives(w: &mut Writer) {
    let module = w.module;
    let stated = [
        ("source_filename = ", module.source_filename.as_deref()),
        ("target datalayout = ", module.data_layout.as_deref().map(str::as_bytes)),
        ("target triple = ", module.triple.as_deref().map(str::as_bytes)),
    ];
    let asm = module.asm.iter().map(|line| ("module asm ", Some(line.as_slice())));
    for (directive, text) in stated.into_iter().chain(asm) {
        if let Some(text) = text {
            put!(w, directive, Quoted(text), "\n");
        }
    }
}

fn type_definitions(w: &mut Writer) {
    for (id, ty) in w.module.types.iter() {
        if let Type::Struct(body) = ty
            && body.name.is_some()
        {
            put!(w, id, " = type ", body, "\n");
        }
    }
}

fn comdats(w: &mut Writer) {
    for (name, selection) in &w.module.comdats {
        put!(w, "$", Name(name), " = comdat ", selection.as_str(), "\n");
    }
}

fn variables(w: &mut Writer) {
    for (id, global) in w.module.globals.iter() {
        put!(w, Symbol::Global(id), " =", global, "\n");
    }
    for (id, alias) in w.module.aliases.iter() {
        put!(w, Symbol::Alias(id), " =", alias, "\n");
    }
}

fn named_metadata(w: &mut Writer) {
    for (name, nodes) in &w.module.named_metadata {
        put!(w, MdName(name), " = !{", List(nodes.iter().copied()), "}\n");
    }
}

fn numbered_metadata(w: &mut Writer) {
    for (id, node) in w.module.metadata.iter() {
        if w.printer.names().nodes[id].is_some() {
            put!(w, id, " = ", node, "\n");
        }
    }
}

/// The linkage and the keywords after it, each with a space in front.
impl Emit for &SymbolInfo {
    fn emit(self, w: &mut Writer) {
        put!(w, (self.linkage != Linkage::External).then_some((" ", keyword(self.linkage))));
        self.qualifiers.iter().for_each(|qualifier| put!(w, " ", qualifier.as_str()));
    }
}

fn unnamed_addr(symbol: &SymbolInfo) -> impl Emit {
    symbol.unnamed_addr.map(|scope| (" ", keyword(scope)))
}

impl Emit for &Global {
    fn emit(self, w: &mut Writer) {
        let symbol = &self.symbol;
        let is_external = self.initializer.is_none() && symbol.linkage == Linkage::External;
        put!(w, is_external.then_some(" external"), symbol, unnamed_addr(symbol), self.space);
        put!(w, self.externally_initialized.then_some(" externally_initialized"));
        put!(w, if self.constant { " constant " } else { " global " }, self.ty);
        put!(w, self.initializer.map(|initializer| (" ", initializer)));
        symbol.clauses.iter().for_each(|clause| put!(w, ", ", clause.as_str()));
        put!(w, alignment(symbol.align), Attached(", ", &self.metadata), Grouped(&self.attributes));
    }
}

impl Emit for &Alias {
    fn emit(self, w: &mut Writer) {
        let kind = if self.ifunc { " ifunc " } else { " alias " };
        put!(w, &self.symbol, unnamed_addr(&self.symbol), kind, self.ty, ", ");
        // Where the target is a constant expression, LLVM expects it without a type in front.
        match w.module.constants[self.target] {
            crate::Constant::Expr(_) => put!(w, self.target),
            _ => put!(w, Typed(self.target.into())),
        }
        self.symbol.clauses.iter().for_each(|clause| put!(w, ", ", clause.as_str()));
    }
}

/// The whole function.
impl Emit for &LocalNames<'_> {
    fn emit(self, w: &mut Writer) {
        let function = self.function;
        let metadata = Attached(" ", &function.metadata);
        if function.is_declaration() {
            put!(w, "declare", metadata);
            header(w, function, None);
            return put!(w, "\n");
        }
        put!(w, "define");
        header(w, function, Some(&self.params));
        put!(w, metadata, " {\n");
        for (index, block) in function.blocks.keys().enumerate() {
            if index > 0 || matches!(self.blocks[block], LocalName::Text(_)) {
                put!(w, (index > 0).then_some("\n"), &self.blocks[block], ":\n");
            }
            for inst in function.insts(block) {
                function[inst].records.iter().for_each(|record| put!(w, "    ", record, "\n"));
                put!(w, "  ", inst, "\n");
            }
        }
        put!(w, "}\n");
    }
}

fn header(w: &mut Writer, function: &Function, names: Option<&[LocalName]>) {
    let symbol = &function.symbol;
    put!(w, symbol, &function.calling_conv, &function.ret_attributes, " ", function.ret, " ");
    put!(w, super::names::SymbolName(&symbol.name), "(");
    w.list(function.params.iter().enumerate(), |w, (index, param)| {
        put!(w, param.ty, &param.attributes, names.map(|names| (" %", &names[index])));
    });
    put!(w, ellipsis(function.variadic, function.params.len()), ")", unnamed_addr(symbol));
    put!(w, function.space, Grouped(&function.attributes));
    let (late, early): (Vec<_>, Vec<_>) = (symbol.clauses.iter())
        .partition(|clause| clause.starts_with("gc ") || clause.starts_with("prefalign"));
    early.iter().for_each(|clause| put!(w, " ", clause.as_str()));
    put!(w, symbol.align.map(|bytes| (" align ", bytes)));
    late.iter().for_each(|clause| put!(w, " ", clause.as_str()));
}
