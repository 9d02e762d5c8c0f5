//! What a change did to one function and to all that it reaches.

mod align;

use std::collections::BTreeMap;

use amdsim_ir::analysis::CallGraph;
use amdsim_ir::{Module, Printer, Symbol};

use crate::Source;

/// The lines of context around a change.
const CONTEXT: usize = 2;

/// One line of a [`Diff`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DiffLine {
    /// A line of both sides.
    Same(String),
    /// A line of `before` only.
    Removed(String),
    /// A line of `after` only.
    Added(String),
    /// Equal lines that are left out.
    Gap,
}

impl std::fmt::Display for DiffLine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Same(line) => write!(f, " {line}"),
            Self::Removed(line) => write!(f, "-{line}"),
            Self::Added(line) => write!(f, "+{line}"),
            Self::Gap => f.write_str("..."),
        }
    }
}

/// A diff of a function, its callees and their variables. Both sides are printed afresh and
/// without debug info, so comments, spacing and the age of the syntax make no difference. Nor do
/// the numbers of unnamed values.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diff {
    /// The lines.
    pub lines: Vec<DiffLine>,
    /// Whether they are assembly, and no IR.
    pub is_of_machine_code: bool,
}

/// A module, with what the diffs of all its functions share.
pub(crate) struct IrListing<'m> {
    module: &'m Module,
    calls: &'m CallGraph,
    printer: Printer<'m>,
}

impl<'m> IrListing<'m> {
    /// `calls` is the call graph of `module`.
    pub(crate) fn new(module: &'m Module, calls: &'m CallGraph) -> Self {
        Self { module, calls, printer: Printer::new(module) }
    }
}

impl Diff {
    /// The difference in what the function of this name reaches.
    pub fn of(before: &Module, after: &Module, function: &str) -> Self {
        let calls = [before, after].map(CallGraph::new);
        let sides = [IrListing::new(before, &calls[0]), IrListing::new(after, &calls[1])];
        Self::of_ir_listings(sides.each_ref(), function)
    }

    /// The same, for one of many functions.
    pub(crate) fn of_ir_listings(sides: [&IrListing<'_>; 2], function: &str) -> Self {
        let mut parts: BTreeMap<_, [Vec<String>; 2]> = BTreeMap::new();
        for (side, module) in sides.into_iter().enumerate() {
            for (part, lines) in listing(module, function) {
                parts.entry(part).or_default()[side] = lines;
            }
        }
        let all: Vec<_> = parts.values().flat_map(|[old, new]| align::align(old, new)).collect();
        Self::around_changes(&all)
    }

    /// The difference in the labels and instructions of two files of assembly.
    pub(crate) fn of_machine_code(before: &Source, after: &Source) -> Self {
        Self::of_listings([before, after].map(Listing::new).each_ref(), None)
    }

    /// The same in what the function of this name reaches, or with no name in all.
    pub(crate) fn of_listings(sides: [&Listing<'_>; 2], function: Option<&str>) -> Self {
        let [before, after] = sides.map(|side| side.code(function));
        Self { is_of_machine_code: true, ..Self::around_changes(&align::align(&before, &after)) }
    }

    fn around_changes(all: &[DiffLine]) -> Self {
        let mut lines = Vec::new();
        for (at, line) in all.iter().enumerate() {
            let around = &all[at.saturating_sub(CONTEXT)..all.len().min(at + CONTEXT + 1)];
            if around.iter().any(|near| !matches!(near, DiffLine::Same(_))) {
                lines.push(line.clone());
            } else if lines.last().is_some_and(|last| *last != DiffLine::Gap) {
                lines.push(DiffLine::Gap);
            }
        }
        lines.pop_if(|last| *last == DiffLine::Gap);
        Self { lines, is_of_machine_code: false }
    }
}

/// The lines of a file of assembly.
pub(crate) struct Listing<'a> {
    source: &'a Source,
    lines: Vec<&'a str>,
}

impl<'a> Listing<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, lines: source.text.lines().collect() }
    }

    /// The labels and instructions that the function of this name reaches, or with no name all.
    fn code(&self, name: Option<&str>) -> Vec<String> {
        let Some(assembly) = &self.source.assembly else { return Vec::new() };
        let mut functions: Vec<_> = match name.map(|name| assembly.function(name)) {
            None => assembly.functions.iter().collect(),
            Some(root) => root
                .iter()
                .flat_map(|it| assembly.reach(it.address).functions)
                .map(|at| &assembly.functions[at])
                .collect(),
        };
        functions.sort_by_key(|function| function.position.line);
        let spans = functions.iter().filter_map(|it| {
            self.lines
                .get(it.position.line as usize - 1..it.instructions.last()?.position.line as usize)
        });
        let bare = spans
            .flatten()
            .map(|line| line.split(';').next().unwrap_or_default().trim_end().replace('\t', "  "));
        bare.filter(|line| !line.is_empty() && !line.starts_with("  .")).collect()
    }
}

/// A part of a listing, in the order in which they are shown.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Variables,
    Root,
    Callee(String),
}

fn listing(side: &IrListing<'_>, name: &str) -> Vec<(Part, Vec<String>)> {
    let IrListing { module, calls, printer } = side;
    let Some(root) = module.function_named(name) else { return Vec::new() };
    let reach = calls.reach(root);
    let mut lines = Vec::new();
    for &id in &reach.globals {
        let global = &module.globals[id];
        let symbol = printer.symbol(Symbol::Global(id));
        let ty = printer.ty(global.ty);
        let contents = global.initializer.map_or(ty, |value| printer.constant(value));
        let kind = if global.constant { "constant" } else { "global" };
        let align =
            global.symbol.align.map_or_else(String::new, |align| format!(", align {align}"));
        lines.push(format!("{symbol} = addrspace({}) {kind} {contents}{align}", global.space.0));
    }
    lines.sort_unstable();

    let mut parts = vec![(Part::Variables, lines)];
    let functions = reach.functions.iter().map(|&id| (id, &module.functions[id]));
    for (id, function) in functions.filter(|(_, function)| !function.is_declaration()) {
        let text = printer.function(function).to_string();
        let mut body = text.lines().filter(|line| !is_debug_info(line)).map(without_location);
        let head = head_lines(body.next().unwrap_or_default().trim_end_matches(" {"));
        let part = if id == root { Part::Root } else { Part::Callee(function.name().to_owned()) };
        parts.push((part, head.into_iter().chain(body).collect()));
    }
    parts
}

/// One string attribute a line, in LLVM's order, so that a change among dozens can be seen.
fn head_lines(head: &str) -> Vec<String> {
    let (signature, rest) = head.split_at(head.rfind(')').map_or(0, |end| end + 1));
    let (attributes, metadata) = rest.split_at(rest.find(" !").unwrap_or(rest.len()));
    let mut attributes = attributes.split(" \"");
    let mut lines = vec![format!("{signature}{}", attributes.next().unwrap_or_default())];
    lines.extend(attributes.map(|attribute| format!("    \"{attribute}")));
    lines[1..].sort_unstable();
    lines.extend((!metadata.is_empty()).then(|| format!("   {metadata}")));
    lines
}

fn is_debug_info(line: &str) -> bool {
    line.trim_start().starts_with("#dbg_") || line.contains("call void @llvm.dbg.")
}

/// `line` without its `!dbg !N`.
fn without_location(line: &str) -> String {
    match line.rsplit_once(" !dbg !") {
        Some((head, tail)) => {
            let rest = tail.trim_start_matches(|character: char| character.is_ascii_digit());
            format!("{}{rest}", head.trim_end_matches(','))
        }
        None => line.to_owned(),
    }
}
