//! From an instruction to the line that its author wrote, by debug info.

use amdsim_ir::analysis::Reach;
use amdsim_ir::{FuncId, MdId, MdKind, MdOperand, Module, Op, Value};
use amdsim_sim::Site;
use rustc_hash::FxHashMap;

use crate::SourceLine;

/// The longest chain of scopes or of calls that is followed. Metadata may hold a cycle.
const DEPTH: usize = 64;

/// The source lines of what one function reaches.
pub struct SourceMap<'m> {
    module: &'m Module,
    /// For each function that is called: its call, or `None` if there are several.
    only_calls: FxHashMap<FuncId, Option<Site>>,
}

impl<'m> SourceMap<'m> {
    /// The map of the functions in `reach`.
    pub fn new(module: &'m Module, reach: &Reach) -> Self {
        let mut only_calls = FxHashMap::default();
        for &id in &reach.functions {
            let function = &module.functions[id];
            for inst in function.all_insts() {
                let Op::Call(call) = &function[inst].op else { continue };
                if !matches!(call.callee, Value::Const(_)) {
                    // A call through a pointer may be a second call of any function.
                    return Self { module, only_calls: FxHashMap::default() };
                }
                if let Some(callee) = module.callee(call) {
                    let site = Site { function: id, inst };
                    only_calls.entry(callee).and_modify(|only| *only = None).or_insert(Some(site));
                }
            }
        }
        Self { module, only_calls }
    }

    /// The line of `site` in the file of its outermost caller, which is the user's and no header.
    pub fn line(&self, site: Site) -> Option<SourceLine> {
        let caller = |site: &Site| self.only_calls.get(&site.function).copied().flatten();
        let sites = std::iter::successors(Some(site), caller).take(DEPTH);
        let mut stack: Vec<_> = sites.flat_map(|site| self.inlined_frames(site)).collect();
        // clang makes an OpenCL kernel a stub that calls its body, and both have its name.
        if matches!(&stack[..], [.., body, stub] if body.function == stub.function && body.file == stub.file)
        {
            stack.pop();
        }
        let own_file = &stack.last()?.file;
        let line = stack.iter().find(|frame| frame.file == *own_file)?.clone();
        Some(if stack.len() > 1 { SourceLine { stack, ..line } } else { line })
    }

    /// The line of `site`, and then those of the calls that it was inlined through.
    fn inlined_frames(&self, site: Site) -> impl Iterator<Item = SourceLine> {
        let module = self.module;
        let first = module.functions[site.function][site.inst].metadata.get(&MdKind::Dbg);
        let nodes = std::iter::successors(first, move |&node| link(module, node, "inlinedAt"));
        nodes.take(DEPTH).filter_map(move |node| frame(module, node))
    }
}

/// The place that a `DILocation` or a `DISubprogram` names.
pub(super) fn frame(module: &Module, node: MdId) -> Option<SourceLine> {
    let number = |name| match module.metadata.get(node)?.field(name) {
        Some(MdOperand::Literal(digits)) => digits.parse().ok(),
        _ => None,
    };
    let scopes = std::iter::successors(Some(node), |&node| link(module, node, "scope")).take(DEPTH);
    let file = scopes.clone().find_map(|scope| link(module, scope, "file"))?;
    Some(SourceLine {
        file: text(module, file, "filename")?,
        directory: text(module, file, "directory").unwrap_or_default(),
        line: number("line").filter(|&line| line > 0)?,
        column: number("column").unwrap_or(0),
        function: scopes.clone().find_map(|scope| text(module, scope, "name")).unwrap_or_default(),
        stack: Vec::new(),
    })
}

fn link(module: &Module, node: MdId, field: &str) -> Option<MdId> {
    match module.metadata.get(node)?.field(field)? {
        MdOperand::Node(next) => Some(*next),
        _ => None,
    }
}

fn text(module: &Module, node: MdId, field: &str) -> Option<String> {
    match module.metadata.get(node)?.field(field)? {
        MdOperand::String(bytes) => Some(String::from_utf8_lossy(bytes).into_owned()),
        _ => None,
    }
}
