//! What a change did to one function and to all that it reaches.

use amdsim_ir::analysis::CallGraph;
use amdsim_ir::{Module, Printer, Symbol};
use similar::{ChangeTag, TextDiff};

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
/// without debug info, so comments, spacing and the age of the syntax make no difference.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diff {
    /// The lines.
    pub lines: Vec<DiffLine>,
}

impl Diff {
    /// The difference in what the function of this name reaches.
    pub fn of(before: &Module, after: &Module, function: &str) -> Self {
        let (before, after) = (listing(before, function), listing(after, function));
        // Past the limit the diff is still right, only longer.
        let limit = std::time::Duration::from_secs(5);
        let diff = TextDiff::configure().timeout(limit).diff_lines(&before, &after);
        let mut lines = Vec::new();
        for hunk in diff.grouped_ops(CONTEXT) {
            lines.extend((!lines.is_empty()).then_some(DiffLine::Gap));
            lines.extend(hunk.iter().flat_map(|op| diff.iter_changes(op)).map(|change| {
                let line = change.value().trim_end().to_owned();
                match change.tag() {
                    ChangeTag::Equal => DiffLine::Same(line),
                    ChangeTag::Delete => DiffLine::Removed(line),
                    ChangeTag::Insert => DiffLine::Added(line),
                }
            }));
        }
        Self { lines }
    }
}

fn listing(module: &Module, name: &str) -> String {
    let Some(root) = module.function_named(name) else { return String::new() };
    let (printer, reach) = (Printer::new(module), CallGraph::new(module).reach(root));
    let mut lines = Vec::new();
    for &id in &reach.globals {
        let global = &module.globals[id];
        let (symbol, ty) = (printer.symbol(Symbol::Global(id)), printer.ty(global.ty));
        let contents = global.initializer.map_or(ty, |value| printer.constant(value));
        let kind = if global.constant { "constant" } else { "global" };
        let align =
            global.symbol.align.map_or_else(String::new, |align| format!(", align {align}"));
        lines.push(format!("{symbol} = addrspace({}) {kind} {contents}{align}", global.space.0));
    }
    lines.sort_unstable();

    let mut functions: Vec<_> = reach.functions.iter().map(|&id| &module.functions[id]).collect();
    functions.retain(|function| !function.is_declaration());
    functions.sort_by_key(|function| (function.name() != name, function.name()));
    for function in functions {
        let text = printer.function(function).to_string();
        let mut body = text.lines().filter(|line| !is_debug_info(line)).map(without_location);
        // One string attribute a line, so that a change among dozens can be seen.
        lines
            .extend(body.next().map(|head| head.trim_end_matches(" {").replace(" \"", "\n    \"")));
        lines.extend(body);
    }
    lines.join("\n") + "\n"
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
