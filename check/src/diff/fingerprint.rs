//! Hashes of the parts of a module that can be compared with another module's. They leave out
//! the names of values, blocks and types, and debug info.

use std::hash::{BuildHasher, Hash, Hasher};
use std::mem::discriminant;

use amdsim_ir::{
    Argument, Attachments, Attribute, Attributes, ConstId, Constant, Function, Global, MdKind,
    MdOperand, Module, Op, SymbolInfo, Type, TypeId, Value,
};
use foldhash::quality::FixedState;
use rustc_hash::{FxHashMap, FxHashSet};

/// The hash of `value`.
pub(super) fn hash(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

/// The hash of `items` in their order.
pub(super) fn hash_all(items: impl IntoIterator<Item = impl Hash>) -> u64 {
    let mut state = FixedState::default().build_hasher();
    items.into_iter().for_each(|item| item.hash(&mut state));
    state.finish()
}

/// The hashes of one module's types and constants.
pub(crate) struct Fingerprints<'m> {
    module: &'m Module,
    types: Vec<u64>,
    constants: Vec<u64>,
    aliases: u64,
}

impl<'m> Fingerprints<'m> {
    pub(crate) fn new(module: &'m Module) -> Self {
        let mut prints = Self { module, types: Vec::new(), constants: Vec::new(), aliases: 0 };
        for (_, ty) in module.types.iter() {
            let all = |parts: &[TypeId]| hash_all(parts.iter().map(|&part| prints.ty(part)));
            let parts = match ty {
                Type::Vector(element, len) => hash((prints.ty(*element), len)),
                Type::Array(element, len) => hash((prints.ty(*element), len)),
                Type::Struct(body) => hash((all(&body.fields), body.packed)),
                Type::Function(of) => hash((prints.ty(of.ret), all(&of.params), of.variadic)),
                Type::Target(name, types, numbers) => hash((name, all(types), numbers)),
                simple => hash(simple),
            };
            prints.types.push(hash((discriminant(ty), parts)));
        }
        let present: FxHashSet<_> = module.symbols().collect();
        for (id, constant) in module.constants.iter() {
            let parts = match constant {
                Constant::Aggregate(parts) => hash_all(parts.iter().map(|&id| prints.constant(id))),
                // A pass that ran in memory may leave the address of a symbol that it removed.
                Constant::Symbol(symbol) if !present.contains(symbol) => 0,
                Constant::Symbol(symbol) => hash(&module.symbol(*symbol).name),
                Constant::Expr(op) => {
                    let operands = op.operands().into_iter().map(|part| prints.value(part, |_| 0));
                    hash((prints.operation(op), hash_all(operands)))
                }
                simple => hash(simple),
            };
            let ty = prints.ty(module.constants.type_of(id));
            prints.constants.push(hash((ty, discriminant(constant), parts)));
        }
        let aliases = module.aliases.iter();
        prints.aliases =
            hash_all(aliases.map(|(_, alias)| (&alias.symbol.name, prints.constant(alias.target))));
        prints
    }

    pub(crate) fn ty(&self, ty: TypeId) -> u64 {
        self.types[ty.as_u32() as usize]
    }

    pub(super) fn constant(&self, constant: ConstId) -> u64 {
        self.constants[constant.as_u32() as usize]
    }

    /// An operand; `inst` says what stands for the instruction of an index.
    pub(super) fn value(&self, value: Value, inst: impl Fn(usize) -> u64) -> u64 {
        match value {
            Value::Inst(id) => inst(id.as_u32() as usize),
            Value::Param(index) => !u64::from(index),
            Value::Const(id) => self.constant(id),
        }
    }

    /// All of an operation but its operands and the blocks that it names.
    pub(super) fn operation(&self, op: &Op) -> u64 {
        let details = match op {
            Op::Gep { source, .. } => self.ty(*source),
            Op::Alloca { allocated, align, .. } => hash((self.ty(*allocated), align)),
            Op::Switch { cases, .. } => hash_all(cases.iter().map(|case| self.constant(case.0))),
            Op::Phi { .. } | Op::Br(_) | Op::CondBr { .. } => 0,
            Op::Call(call) => {
                let args = call.args.iter().map(|argument| match argument {
                    Argument::Value(_, attributes) => self.attributes(attributes),
                    Argument::Metadata(operand) => self.metadata([operand.clone()]),
                });
                let bundles = call.bundles.iter().map(|(tag, values)| (tag, values.len()));
                let attributes =
                    [&call.attributes, &call.ret_attributes].map(|a| self.attributes(a));
                let how = (&call.calling_conv, call.tail, self.ty(call.signature));
                hash((hash_all(args), hash_all(bundles), attributes, how))
            }
            _ => {
                let mut bare = op.clone();
                bare.for_each_operand_mut(|operand| *operand = Value::Param(0));
                return hash(bare);
            }
        };
        hash((discriminant(op), op.flags(), details))
    }

    /// Attributes, in any order.
    fn attributes(&self, attributes: &Attributes) -> u64 {
        let each = attributes.0.iter().map(|attribute| match attribute {
            Attribute::Range(ty, low, high) => hash((self.ty(*ty), low, high)),
            Attribute::Typed(kind, ty) => hash((kind, self.ty(*ty))),
            simple => hash(simple),
        });
        each.fold(0, u64::wrapping_add)
    }

    /// The graph of nodes behind `roots`. Nodes are numbered as they are met, so that two alias
    /// scopes with the same contents stay apart.
    pub(super) fn metadata(&self, roots: impl IntoIterator<Item = MdOperand>) -> u64 {
        let roots: Vec<_> = roots.into_iter().collect();
        let mut stack = Vec::from_iter(&roots);
        let mut numbers = FxHashMap::default();
        let mut state = FixedState::default().build_hasher();
        while let Some(operand) = stack.pop() {
            match operand {
                MdOperand::Node(id) if self.module.metadata[*id].class.is_none() => {
                    let operands = &self.module.metadata[*id].operands;
                    let next = numbers.len();
                    let number = *numbers.entry(*id).or_insert(next);
                    (number, operands.len()).hash(&mut state);
                    if number == next {
                        stack.extend(operands);
                    }
                }
                MdOperand::Value(Value::Const(id)) => self.constant(*id).hash(&mut state),
                MdOperand::String(text) => text.hash(&mut state),
                other => discriminant(other).hash(&mut state),
            }
        }
        state.finish()
    }

    fn attachments(&self, attachments: &Attachments) -> u64 {
        let each = claims(attachments).map(|(kind, node)| hash((kind, self.metadata([node]))));
        each.fold(0, u64::wrapping_add)
    }

    /// All of a function but its body.
    pub(super) fn head(&self, function: &Function) -> u64 {
        let params = function.params.iter();
        let params = params.map(|param| (self.ty(param.ty), self.attributes(&param.attributes)));
        let result = (self.ty(function.ret), self.attributes(&function.ret_attributes));
        let claims = (self.attributes(&function.attributes), self.attachments(&function.metadata));
        let how = (&function.calling_conv, function.variadic);
        hash((symbol(&function.symbol), hash_all(params), result, claims, how))
    }

    pub(super) fn global(&self, global: &Global) -> u64 {
        let contents = (self.ty(global.ty), global.initializer.map(|id| self.constant(id)));
        let kind = (global.space, global.constant, global.externally_initialized);
        hash((symbol(&global.symbol), contents, kind, self.attachments(&global.metadata)))
    }

    /// What every function of the module depends on.
    pub(super) fn surroundings(&self) -> u64 {
        self.aliases
    }
}

/// The attachments that are not debug info.
pub(super) fn claims(attachments: &Attachments) -> impl Iterator<Item = (&MdKind, MdOperand)> {
    let claims = attachments.0.iter().filter(|(kind, _)| *kind != MdKind::Dbg);
    claims.map(|(kind, node)| (kind, MdOperand::Node(*node)))
}

fn symbol(symbol: &SymbolInfo) -> u64 {
    hash((&symbol.name, symbol.linkage, symbol.align))
}
