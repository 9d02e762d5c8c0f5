//! Adding, moving and removing LDS variables.

use std::collections::BTreeSet;

use amdsim_gcn::LdsLayout;
use amdsim_ir::{
    AddrSpace, Builder, ConstId, Constant, Function, Global, GlobalId, InstId, Linkage, MdKind,
    MdOperand, Module, Op, Symbol, Type, TypeId, Value,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Reason, any_part};

/// The lists that only keep their members alive.
const USED_LISTS: [&str; 2] = ["llvm.used", "llvm.compiler.used"];

/// Hands out symbol names that a module does not have yet.
pub(crate) struct Names {
    taken: FxHashSet<String>,
    /// The last suffix that was tried for each name that was wanted twice.
    suffixes: FxHashMap<String, u32>,
}

impl Names {
    pub(crate) fn new(module: &Module) -> Self {
        let globals = module.globals.iter().map(|(_, global)| &global.symbol);
        let functions = module.functions.iter().map(|(_, function)| &function.symbol);
        let aliases = module.aliases.iter().map(|(_, alias)| &alias.symbol);
        let taken = globals.chain(functions).chain(aliases).map(|symbol| symbol.name.clone());
        Self { taken: taken.collect(), suffixes: FxHashMap::default() }
    }

    pub(crate) fn fresh(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while !self.taken.insert(name.clone()) {
            let suffix = self.suffixes.entry(wanted.to_owned()).or_default();
            *suffix += 1;
            name = format!("{wanted}.{suffix}");
        }
        name
    }
}

/// Adds an internal LDS variable.
pub(crate) fn add_lds(module: &mut Module, name: String, ty: TypeId, align: u64) -> GlobalId {
    let contents = module.constants.intern(ty, Constant::Poison);
    let mut global = Global::new(name, ty, AddrSpace::LOCAL, Some(contents));
    global.symbol.linkage = Linkage::Internal;
    global.symbol.align = Some(align);
    module.globals.push(global)
}

/// Gives an LDS variable its address in every kernel.
pub(crate) fn fix_address(module: &mut Module, global: GlobalId, address: u64) {
    let range = module.md_ints(32, &[address as i64, address as i64 + 1]);
    module.globals[global].metadata.set(MdKind::AbsoluteSymbol, range);
}

/// `[size x i8]`.
pub(crate) fn bytes_type(module: &mut Module, size: u64) -> TypeId {
    let byte = module.types.int(8);
    module.types.intern(Type::Array(byte, size))
}

/// The module's LDS variables. Named barriers share their address space, but take no bytes.
pub(crate) fn lds_variables(module: &Module) -> impl Iterator<Item = GlobalId> {
    module.globals.keys().filter(|&id| {
        let global = &module.globals[id];
        global.space == AddrSpace::LOCAL
            && !any_part(module, global.ty, |part| matches!(part, Type::Target(..)))
    })
}

/// Whether LDS variables already have their addresses.
pub(crate) fn is_lowered(module: &Module) -> bool {
    lds_variables(module).any(|id| LdsLayout::absolute_address(module, id).is_some())
}

/// Which of a set of variables each constant of a module names.
pub(crate) struct Mentions {
    variables: FxHashMap<ConstId, BTreeSet<GlobalId>>,
    /// The variables that an initializer or alias names.
    pinned: BTreeSet<GlobalId>,
}

impl Mentions {
    pub(crate) fn new(module: &Module, wanted: &BTreeSet<GlobalId>) -> Self {
        let mut all = Self { variables: FxHashMap::default(), pinned: BTreeSet::new() };
        for (id, constant) in module.constants.iter() {
            let named: BTreeSet<_> = match constant {
                Constant::Symbol(Symbol::Global(id)) => {
                    wanted.get(id).copied().into_iter().collect()
                }
                Constant::Aggregate(parts) => {
                    parts.iter().flat_map(|&p| all.of(p.into())).collect()
                }
                Constant::Expr(op) => op.operands().into_iter().flat_map(|v| all.of(v)).collect(),
                _ => continue,
            };
            if !named.is_empty() {
                all.variables.insert(id, named);
            }
        }
        let globals = module.globals.iter().map(|(_, global)| global);
        let kept = globals.filter(|global| !USED_LISTS.contains(&global.symbol.name.as_str()));
        let aliased = module.aliases.iter().map(|(_, alias)| alias.target);
        let holders = kept.filter_map(|global| global.initializer).chain(aliased);
        all.pinned = holders.flat_map(|constant| all.of(constant.into())).collect();
        all
    }

    pub(crate) fn of(&self, value: Value) -> impl Iterator<Item = GlobalId> {
        let found = match value {
            Value::Const(id) => self.variables.get(&id),
            _ => None,
        };
        found.into_iter().flatten().copied()
    }

    /// The variables that a function's own instructions name.
    pub(crate) fn in_function(&self, function: &Function) -> BTreeSet<GlobalId> {
        let operands = function.all_insts().flat_map(|inst| function[inst].op.operands());
        operands.flat_map(|operand| self.of(operand)).collect()
    }

    /// Why the variable cannot move, if it cannot.
    pub(crate) fn obstacle(&self, module: &Module, id: GlobalId) -> Option<Reason> {
        let global = &module.globals[id];
        let is_set = |id| !matches!(module.constants[id], Constant::Undef | Constant::Poison);
        if self.pinned.contains(&id) {
            Some("an initializer or alias holds its address")
        } else if global.initializer.is_some_and(is_set) {
            Some("it has an initializer")
        } else if global.constant {
            Some("it is constant")
        } else {
            None
        }
    }
}

/// Replaces variables in one function. The builder is at its entry.
pub(crate) struct Relocation<'a> {
    pub(crate) mentions: &'a Mentions,
    /// The new address of each variable that the function names.
    pub(crate) addresses: FxHashMap<GlobalId, Value>,
    /// Whether expressions become instructions even where they could stay constant.
    pub(crate) expand: bool,
}

impl Relocation<'_> {
    /// `users` are the instructions that may name the variables.
    pub(crate) fn apply(&self, b: &mut Builder<'_>, users: &[InstId]) {
        let mut done = FxHashMap::default();
        for &inst in users {
            let mut op = b.function()[inst].op.clone();
            op.for_each_operand_mut(|operand| *operand = self.rewrite(b, &mut done, *operand));
            b.function_mut()[inst].op = op;
        }
    }

    fn rewrite(
        &self,
        b: &mut Builder<'_>,
        done: &mut FxHashMap<ConstId, Value>,
        value: Value,
    ) -> Value {
        let Value::Const(id) = value else { return value };
        if self.mentions.of(value).next().is_none() {
            return value;
        }
        if let Some(&known) = done.get(&id) {
            return known;
        }
        let ty = b.type_of(value);
        let new = match b.module.constants[id].clone() {
            Constant::Symbol(Symbol::Global(global)) => {
                self.addresses.get(&global).copied().unwrap_or(value)
            }
            Constant::Expr(mut op) => {
                op.for_each_operand_mut(|operand| *operand = self.rewrite(b, done, *operand));
                if self.expand || op.operands().into_iter().any(|each| as_constant(each).is_none())
                {
                    b.insert(*op, ty).into()
                } else {
                    b.constant(ty, Constant::Expr(op))
                }
            }
            Constant::Aggregate(parts) => {
                let parts: Vec<_> =
                    parts.iter().map(|&p| self.rewrite(b, done, p.into())).collect();
                aggregate(b, ty, &parts)
            }
            _ => value,
        };
        done.insert(id, new);
        new
    }
}

pub(super) fn as_constant(value: Value) -> Option<ConstId> {
    match value {
        Value::Const(id) => Some(id),
        _ => None,
    }
}

fn aggregate(b: &mut Builder<'_>, ty: TypeId, parts: &[Value]) -> Value {
    if let Some(constants) = parts.iter().copied().map(as_constant).collect() {
        return b.constant(ty, Constant::Aggregate(constants));
    }
    let start = b.poison(ty);
    (0..).zip(parts).fold(start, |whole, (index, &part)| match b.module.types[ty] {
        Type::Vector(..) => {
            let index = b.int(32, index.into());
            b.insert_element(whole, part, index)
        }
        _ => b.insert_value(whole, part, &[index]),
    })
}

/// Removes those of `gone` that no instruction names, also from `llvm.used` and from metadata.
pub(crate) fn remove_unnamed(module: &mut Module, mut gone: BTreeSet<GlobalId>) {
    let mentions = Mentions::new(module, &gone);
    for named in module.functions.iter().flat_map(|(_, function)| mentions.in_function(function)) {
        gone.remove(&named);
    }
    let mentions = Mentions::new(module, &gone);
    let names_one = |value: Value| mentions.of(value).next().is_some();
    for list in module.globals.keys().collect::<Vec<_>>() {
        let Some(contents) = module.globals[list].initializer.filter(|&c| names_one(c.into()))
        else {
            continue;
        };
        let Constant::Aggregate(mut members) = module.constants[contents].clone() else { continue };
        let element = module.constants.type_of(members[0]);
        members.retain(|&member| !names_one(member.into()));
        if members.is_empty() {
            module.globals.remove(list);
            continue;
        }
        let ty = module.types.intern(Type::Array(element, members.len() as u64));
        module.globals[list].ty = ty;
        module.globals[list].initializer =
            Some(module.constants.intern(ty, Constant::Aggregate(members)));
    }
    let Module { functions, constants, metadata, .. } = module;
    let mut poison = |value: Value| {
        let id = as_constant(value)?;
        if !names_one(value) {
            return None;
        }
        Some(Value::Const(constants.intern(constants.type_of(id), Constant::Poison)))
    };
    for id in functions.keys().collect::<Vec<_>>() {
        functions[id].replace_uses(&mut poison);
    }
    for id in metadata.keys().collect::<Vec<_>>() {
        for operand in &mut metadata[id].operands {
            if let MdOperand::Value(value) = operand {
                *value = poison(*value).unwrap_or(*value);
            }
        }
    }
    for id in gone {
        module.globals.remove(id);
    }
}

/// Keeps a variable in the kernel that the builder is in, although no instruction there needs it.
pub(crate) fn mark_used(b: &mut Builder<'_>, global: GlobalId) {
    let void = b.module.types.void();
    let address = b.address_of(Symbol::Global(global));
    if let Value::Inst(inst) = b.intrinsic("donothing", &[], void, &[])
        && let Op::Call(call) = &mut b.function_mut()[inst].op
    {
        call.bundles.push(("ExplicitUse".to_owned(), vec![address]));
    }
}
