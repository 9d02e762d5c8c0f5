//! Who calls whom, and what a function can reach.

use std::collections::BTreeSet;

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{CastOp, ConstId, Constant, FuncId, GlobalId, Module, Op, Symbol, Value};

/// Lists that only keep their members alive.
const KEEP_ALIVE_LISTS: [&str; 2] = ["llvm.used", "llvm.compiler.used"];

/// Something that can lead to a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Node {
    Symbol(Symbol),
    Const(ConstId),
    /// Whatever an indirect call can run.
    AddressTaken,
}

#[derive(Clone, Debug, Default)]
struct Calls {
    callees: Vec<FuncId>,
    callers: Vec<FuncId>,
    indirect: bool,
    external: bool,
}

/// The functions and variables that one function can reach.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reach {
    /// The function itself, and those that it can call or name, declarations included.
    pub functions: BTreeSet<FuncId>,
    /// The variables that those functions can name.
    pub globals: BTreeSet<GlobalId>,
}

/// The calls and references between a module's symbols.
///
/// A call through an alias or a constant pointer cast is direct. Inline assembly is no call.
#[derive(Clone, Debug, Default)]
pub struct CallGraph {
    calls: SecondaryMap<FuncId, Calls>,
    address_taken: Vec<FuncId>,
    references: FxHashMap<Node, Vec<Node>>,
}

/// What a callee operand stands for.
#[derive(Clone, Copy)]
enum Callee {
    Function(FuncId),
    Asm,
    Unknown,
}

/// Follows aliases and casts. `known` keeps the answers, and ends a ring of aliases.
fn resolve(module: &Module, callee: Value, known: &mut FxHashMap<ConstId, Callee>) -> Callee {
    let mut path = Vec::new();
    let mut at = callee;
    let found = loop {
        let Value::Const(id) = at else { break Callee::Unknown };
        if let Some(&found) = known.get(&id) {
            break found;
        }
        known.insert(id, Callee::Unknown);
        path.push(id);
        at = match &module.constants[id] {
            Constant::Symbol(Symbol::Function(function)) => break Callee::Function(*function),
            Constant::Asm(_) => break Callee::Asm,
            Constant::Symbol(Symbol::Alias(alias)) if !module.aliases[*alias].ifunc => {
                module.aliases[*alias].target.into()
            }
            Constant::Expr(op) => match **op {
                Op::Cast { op: CastOp::BitCast | CastOp::AddrSpaceCast, value, .. } => value,
                _ => break Callee::Unknown,
            },
            _ => break Callee::Unknown,
        };
    };
    known.extend(path.into_iter().map(|id| (id, found)));
    found
}

impl CallGraph {
    /// The graph of `module`.
    pub fn new(module: &Module) -> Self {
        let mut graph = Self::default();
        graph.add_constants(module);
        let mut escaping = Vec::new();
        for (id, alias) in module.aliases.iter() {
            graph
                .references
                .insert(Node::Symbol(Symbol::Alias(id)), vec![Node::Const(alias.target)]);
        }
        for (id, global) in module.globals.iter() {
            let Some(contents) = global.initializer.map(Node::Const) else { continue };
            if !KEEP_ALIVE_LISTS.contains(&global.symbol.name.as_str()) {
                graph.references.insert(Node::Symbol(Symbol::Global(id)), vec![contents]);
                escaping.push(contents);
            }
        }
        let mut known = FxHashMap::default();
        for id in module.functions.keys() {
            graph.add_function(module, id, &mut known, &mut escaping);
        }
        let taken = graph.walk(escaping, |node| !matches!(node, Node::Symbol(Symbol::Function(_))));
        graph.address_taken = taken.functions.into_iter().collect();
        let targets = graph.address_taken.iter().map(|&id| Node::Symbol(Symbol::Function(id)));
        graph.references.insert(Node::AddressTaken, targets.collect());
        graph
    }

    /// Gives an entry to each constant that holds a symbol.
    fn add_constants(&mut self, module: &Module) {
        for (id, constant) in module.constants.iter() {
            let holds_symbol = |part: Value| self.node_of(part);
            let parts: Vec<Node> = match constant {
                Constant::Symbol(symbol) => vec![Node::Symbol(*symbol)],
                Constant::Aggregate(parts) => {
                    parts.iter().map(|&part| part.into()).filter_map(holds_symbol).collect()
                }
                Constant::Expr(op) => op.operands().into_iter().filter_map(holds_symbol).collect(),
                _ => continue,
            };
            if !parts.is_empty() {
                self.references.insert(Node::Const(id), parts);
            }
        }
    }

    fn node_of(&self, value: Value) -> Option<Node> {
        let Value::Const(id) = value else { return None };
        Some(Node::Const(id)).filter(|node| self.references.contains_key(node))
    }

    fn add_function(
        &mut self,
        module: &Module,
        id: FuncId,
        known: &mut FxHashMap<ConstId, Callee>,
        escaping: &mut Vec<Node>,
    ) {
        let function = &module.functions[id];
        let mut references = Vec::new();
        for inst in function.all_insts() {
            let op = &function[inst].op;
            let mut direct = false;
            if let Op::Call(call) = op {
                match resolve(module, call.callee, known) {
                    Callee::Function(callee) => {
                        self.add_call(module, id, callee);
                        direct = true;
                    }
                    Callee::Unknown => self.calls[id].indirect = true,
                    Callee::Asm => {}
                }
            }
            // The callee comes first.
            op.for_each_operand(|operand| {
                if !std::mem::take(&mut direct) {
                    references.extend(self.node_of(operand));
                }
            });
        }
        escaping.extend(&references);
        let calls = &self.calls[id];
        references.extend(calls.callees.iter().map(|&id| Node::Symbol(Symbol::Function(id))));
        references.extend(calls.indirect.then_some(Node::AddressTaken));
        self.references.insert(Node::Symbol(Symbol::Function(id)), references);
    }

    fn add_call(&mut self, module: &Module, caller: FuncId, callee: FuncId) {
        if self.calls[callee].callers.last() != Some(&caller) {
            self.calls[callee].callers.push(caller);
            self.calls[caller].callees.push(callee);
            let callee = &module.functions[callee];
            self.calls[caller].external |= callee.is_declaration() && callee.intrinsic().is_none();
        }
    }

    /// The symbols met from `stack`, going on through the nodes that `enter` accepts.
    fn walk(&self, mut stack: Vec<Node>, enter: impl Fn(Node) -> bool) -> Reach {
        let mut reach = Reach::default();
        let mut seen = FxHashSet::default();
        while let Some(node) = stack.pop() {
            if !seen.insert(node) {
                continue;
            }
            match node {
                Node::Symbol(Symbol::Function(id)) => reach.functions.extend([id]),
                Node::Symbol(Symbol::Global(id)) => reach.globals.extend([id]),
                _ => {}
            }
            if enter(node) {
                stack.extend(self.references.get(&node).into_iter().flatten());
            }
        }
        reach
    }

    /// The functions that `function` calls directly, intrinsics included, in order of first call.
    pub fn callees(&self, function: FuncId) -> &[FuncId] {
        &self.calls[function].callees
    }

    /// The functions that call `function` directly, in the module's order.
    pub fn callers(&self, function: FuncId) -> &[FuncId] {
        &self.calls[function].callers
    }

    /// Whether `function` itself calls through a pointer.
    pub fn has_indirect_call(&self, function: FuncId) -> bool {
        self.calls[function].indirect
    }

    /// Whether `function` itself calls a declaration that is not an intrinsic.
    pub fn has_external_call(&self, function: FuncId) -> bool {
        self.calls[function].external
    }

    /// The functions named by an initializer, or by an instruction other than as its callee.
    /// `llvm.used` and `llvm.compiler.used` take no address.
    pub fn address_taken(&self) -> &[FuncId] {
        &self.address_taken
    }

    /// Whether `function` is one of [`address_taken`](Self::address_taken).
    pub fn is_address_taken(&self, function: FuncId) -> bool {
        self.address_taken.binary_search(&function).is_ok()
    }

    /// Everything that `function` can reach through calls, constant expressions, aliases and
    /// initializers. An indirect call reaches every function whose address is taken.
    pub fn reach(&self, function: FuncId) -> Reach {
        self.walk(vec![Node::Symbol(Symbol::Function(function))], |_| true)
    }
}
