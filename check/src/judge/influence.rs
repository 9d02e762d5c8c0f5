//! The memory that a choice of path or address in `before` can reach.
//!
//! Where a value that may vary decides a branch, one run shows only one of the paths. So this looks
//! at the code. It follows data and control dependence forward from those instructions, through
//! memory object by object, and without regard to order or to which call is which.
//!
//! It may find too much, which only widens an excuse. Where it cannot follow, all is in reach.

use std::collections::BTreeSet;

use amdsim_ir::analysis::{Cfg, PostDominators};
use amdsim_ir::{
    AddrSpace, BlockId, Call, CastOp, Constant, FuncId, Function, GlobalId, InstId, Module, Op,
    Symbol, Type, Value,
};
use amdsim_sim::{Arg, Effects, Launch, Place, Site, effects_of};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir_function::IrFunction;

/// The most rounds over the code, and the most instructions visited in them all.
const MAX_ROUNDS: usize = 64;
const MAX_VISITS: usize = 1 << 20;

/// What a pointer may lead into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Object {
    Buffer(usize),
    Variable(GlobalId),
    Lds,
    Alloca(FuncId, InstId),
    /// The dispatch packet and its kin, which nothing writes.
    Runtime,
    Any,
}

/// What is known of a value, or of all the values in an object.
#[derive(Clone, Default, PartialEq, Eq)]
struct Fact {
    objects: BTreeSet<Object>,
    /// Whether the choice can change it.
    is_reached: bool,
}

impl Fact {
    fn pointing_to(object: Object) -> Self {
        Self { objects: [object].into(), is_reached: false }
    }

    /// Takes in `other`, and says whether that was news.
    fn join(&mut self, other: &Self) -> bool {
        let before = (self.objects.len(), self.is_reached);
        self.objects.extend(&other.objects);
        self.is_reached |= other.is_reached;
        before != (self.objects.len(), self.is_reached)
    }
}

/// Something that has a [`Fact`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Value(FuncId, Value),
    Result(FuncId),
    Contents(Object),
    /// Whether the function is called, the block is run, or the way out of the block is taken.
    Call(FuncId),
    Block(FuncId, BlockId),
    Exit(FuncId, BlockId),
}

/// The places whose bytes may depend on the choices.
pub(super) enum Influence {
    Everywhere,
    Only(Vec<Place>),
}

impl Influence {
    /// The influence of the choices that `before` makes at `sites`, on `launch`.
    pub(super) fn of(before: &IrFunction<'_>, launch: &Launch, sites: &[Site]) -> Self {
        let module = before.module();
        let kernel = before.program.kernel();
        let mut flow = Flow {
            module,
            choices: sites.iter().copied().collect(),
            facts: FxHashMap::default(),
            is_shared_memory_reached: false,
            has_news: false,
        };
        for (arg, index) in launch.args.iter().zip(0..) {
            let object = match arg {
                Arg::Pointer(pointer) => Object::Buffer(pointer.buffer),
                Arg::Lds(_) => Object::Lds,
                Arg::Value(contents) if contents.pointers.is_empty() => continue,
                _ => Object::Any,
            };
            flow.add(Holder::Value(kernel, Value::Param(index)), &Fact::pointing_to(object));
        }
        let functions: BTreeSet<_> =
            before.reach.functions.iter().copied().chain([kernel]).collect();
        if flow.settle(&functions).is_none() {
            return Self::Everywhere;
        }
        let place = |(holder, fact): (&Holder, &Fact)| match holder {
            Holder::Contents(Object::Buffer(index)) if fact.is_reached => {
                Some(Place::Buffer(*index))
            }
            Holder::Contents(Object::Variable(id)) if fact.is_reached => {
                Some(Place::Variable(module.globals[*id].symbol.name.clone()))
            }
            _ => None,
        };
        Self::Only(flow.facts.iter().filter_map(place).collect())
    }

    pub(super) fn reaches(&self, place: &Place) -> bool {
        match self {
            Self::Everywhere => true,
            Self::Only(places) => places.contains(place),
        }
    }
}

/// The facts so far. Its methods give nothing where they cannot follow.
struct Flow<'m> {
    module: &'m Module,
    choices: FxHashSet<Site>,
    facts: FxHashMap<Holder, Fact>,
    /// Whether any object is reached that [`Object::Any`] might be.
    is_shared_memory_reached: bool,
    has_news: bool,
}

impl Flow<'_> {
    fn settle(&mut self, functions: &BTreeSet<FuncId>) -> Option<()> {
        let module = self.module;
        let size: usize = functions.iter().map(|&id| module.functions[id].inst_bound()).sum();
        for _ in 0..MAX_ROUNDS.min(MAX_VISITS / size.max(1)) {
            self.has_news = false;
            for &id in functions {
                for inst in module.functions[id].all_insts() {
                    self.visit(Site { function: id, inst })?;
                }
            }
            if !self.has_news {
                return Some(());
            }
        }
        None
    }

    fn get(&self, holder: Holder) -> Fact {
        self.facts.get(&holder).cloned().unwrap_or_default()
    }

    fn is_reached(&self, holder: Holder) -> bool {
        self.facts.get(&holder).is_some_and(|fact| fact.is_reached)
    }

    fn add(&mut self, holder: Holder, fact: &Fact) {
        if *fact != Fact::default() {
            self.has_news |= self.facts.entry(holder).or_default().join(fact);
        }
    }

    fn reach(&mut self, holder: Holder) {
        self.add(holder, &Fact { is_reached: true, ..Fact::default() });
    }

    /// The facts of `values` together.
    fn of(&self, function: FuncId, values: &[Value]) -> Fact {
        let mut all = Fact::default();
        for &value in values {
            all.join(&match value {
                Value::Const(id) => match &self.module.constants[id] {
                    &Constant::Symbol(Symbol::Global(id)) => match self.module.globals[id].space {
                        AddrSpace::LOCAL => Fact::pointing_to(Object::Lds),
                        _ => Fact::pointing_to(Object::Variable(id)),
                    },
                    Constant::Expr(op) if matches!(**op, Op::Gep { .. } | Op::Cast { .. }) => {
                        self.of(function, &op.operands()[..1])
                    }
                    Constant::Symbol(_) | Constant::Expr(_) => Fact::pointing_to(Object::Any),
                    _ => continue,
                },
                _ => self.get(Holder::Value(function, value)),
            });
        }
        all
    }

    /// What a read through `pointer` gives. If it `may_point`, it may be a pointer from the host.
    fn read(&self, pointer: &Fact, may_point: bool) -> Fact {
        let mut found = Fact { is_reached: pointer.is_reached, ..Fact::default() };
        for &object in targets(pointer) {
            found.join(&self.get(Holder::Contents(object)));
            found.is_reached |= object == Object::Any && self.is_shared_memory_reached;
            if may_point && !matches!(object, Object::Alloca(..)) {
                found.objects.insert(Object::Any);
            }
        }
        found.objects.extend(self.get(Holder::Contents(Object::Any)).objects);
        found
    }

    fn write(&mut self, pointer: &Fact, mut value: Fact) -> Option<()> {
        value.is_reached |= pointer.is_reached;
        for &object in targets(pointer) {
            if object == Object::Any && value.is_reached {
                return None;
            }
            self.is_shared_memory_reached |= value.is_reached;
            self.add(Holder::Contents(object), &value);
        }
        Some(())
    }

    fn visit(&mut self, site: Site) -> Option<()> {
        let id = site.function;
        let function = &self.module.functions[id];
        let inst = &function[site.inst];
        let block = function.block_of(site.inst)?;
        let is_conditional =
            self.is_reached(Holder::Call(id)) || self.is_reached(Holder::Block(id, block));
        let is_chosen = is_conditional || self.choices.contains(&site);
        let mut fact = self.of(id, &inst.op.operands());
        fact.is_reached |= is_chosen;
        let address = |ptr: Value| {
            let mut pointer = self.of(id, &[ptr]);
            pointer.is_reached |= is_chosen;
            pointer
        };
        let may_point = !matches!(
            self.module.types[self.module.types.scalar(inst.ty)],
            Type::Int(_) | Type::Float(_)
        );
        match &inst.op {
            Op::Load { access, .. } | Op::Store { access, .. }
                if access.volatile && is_conditional =>
            {
                return None;
            }
            Op::Fence(_) | Op::Unreachable if is_conditional => return None,
            Op::Alloca { .. } => fact.objects = [Object::Alloca(id, site.inst)].into(),
            &Op::Gep { base, .. } => fact.objects = self.of(id, &[base]).objects,
            Op::Cast { op: CastOp::IntToPtr, .. } => {
                fact.objects.insert(Object::Any);
            }
            &Op::Load { ptr, .. } => fact = self.read(&address(ptr), may_point),
            &Op::Store { ptr, value, .. } => {
                return self.write(&address(ptr), self.of(id, &[value]));
            }
            &(Op::AtomicRmw { ptr, .. } | Op::CmpXchg { ptr, .. }) => {
                let pointer = address(ptr);
                self.write(&pointer, fact.clone())?;
                fact.join(&self.read(&pointer, may_point));
            }
            Op::Phi { incoming, .. } => {
                fact.is_reached |=
                    incoming.iter().any(|&(from, _)| self.is_reached(Holder::Exit(id, from)));
            }
            Op::Call(call) => fact = self.call(site, call, is_conditional)?,
            Op::Ret(_) => self.add(Holder::Result(id), &fact),
            op if op.is_terminator() && fact.is_reached => {
                let is_new = !self.is_reached(Holder::Exit(id, block));
                self.reach(Holder::Exit(id, block));
                if is_new && !is_conditional {
                    for dependent in dependents(function, block) {
                        self.reach(Holder::Block(id, dependent));
                    }
                }
            }
            _ => {}
        }
        self.add(Holder::Value(id, site.inst.into()), &fact);
        Some(())
    }

    /// The result of `call`.
    fn call(&mut self, site: Site, call: &Call, is_conditional: bool) -> Option<Fact> {
        let module = self.module;
        let id = module.callee(call)?;
        let callee = &module.functions[id];
        let args: Vec<_> = call.args.iter().filter_map(|arg| arg.value()).collect();
        if !callee.is_declaration() {
            if is_conditional {
                self.reach(Holder::Call(id));
            }
            for (&arg, index) in args.iter().zip(0..) {
                self.add(Holder::Value(id, Value::Param(index)), &self.of(site.function, &[arg]));
            }
            return Some(self.get(Holder::Result(id)));
        }
        let effects = effects_of(callee).unwrap_or(Effects::EVENT | Effects::UPDATE);
        if is_conditional
            && effects.intersects(Effects::BARRIER | Effects::CONTROL | Effects::EVENT)
        {
            return None;
        }
        let is_chosen = is_conditional || self.choices.contains(&site);
        let mut pointers = self.of(site.function, &args);
        pointers.is_reached |= is_chosen;
        let mut fact = pointers.clone();
        if effects.contains(Effects::READS) {
            fact.join(&self.read(&pointers, true));
        }
        if effects.contains(Effects::WRITES) {
            self.write(&pointers, fact.clone())?;
        }
        let gives_pointer = module.types.addr_space(callee.ret).is_some();
        if gives_pointer && fact.objects.is_empty() {
            fact.objects.insert(if args.is_empty() { Object::Runtime } else { Object::Any });
        }
        Some(fact)
    }
}

/// The objects that an access through `pointer` may touch.
fn targets(pointer: &Fact) -> impl Iterator<Item = &Object> {
    pointer.objects.iter().chain(pointer.objects.is_empty().then_some(&Object::Any))
}

/// The blocks that run or not by the branch that ends `block`: those before its paths meet.
fn dependents(function: &Function, block: BlockId) -> FxHashSet<BlockId> {
    let cfg = Cfg::new(function);
    let meeting = PostDominators::new(function, &cfg).immediate(block);
    let mut found = FxHashSet::default();
    let mut work = cfg.successors(block).to_vec();
    while let Some(next) = work.pop() {
        if Some(next) != meeting && found.insert(next) {
            work.extend(cfg.successors(next));
        }
    }
    found
}
