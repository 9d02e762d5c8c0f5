//! Writes one function, statement by statement. To add a construct, add a row to `STATEMENTS`.

mod arguments;
mod backend;
mod calls;
mod claims;
mod control;
mod cross_lane;
mod float;
mod implicit;
mod integer;
mod memory;
mod sync;
mod types;
mod values;

use amdsim_gcn::ImplicitInputs;
use amdsim_ir::analysis::Uses;
use amdsim_ir::{Attribute, Builder, CastOp, FuncId, Keyword, Module, Op, TypeId, Value};

pub(crate) use self::arguments::SHARED;
use self::backend::{Family, Tree};
use self::memory::Region;
pub(crate) use self::values::ROW_ALIGN;
use crate::dice::Dice;
use crate::plan::Plan;
use crate::profile::{BACKEND, Traits};

/// How the work-items of a group arrive at the code that is being written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Flow {
    /// All together, so there may be barriers.
    Together,
    /// Some lanes, and the shape of the code says which run together.
    Diverged,
    /// A compiler may choose which run together, so nothing may depend on it.
    Tangled,
}

/// A defined value that later code may use.
#[derive(Clone, Copy)]
struct Known {
    value: Value,
    ty: TypeId,
    /// Whether it is uniform, or so nearly that an analysis could take it to be.
    calm: bool,
}

pub(crate) struct Body<'a, 'd> {
    pub b: Builder<'a>,
    pub dice: &'a mut Dice<'d>,
    pub plan: &'a mut Plan,
    id: FuncId,
    /// The work-item's row of `%out`.
    pub output: Value,
    /// The work-item's row of `%in`.
    pub input: Value,
    /// The work-item's number in its group.
    pub item: Value,
    /// The number of the group's first work-item in the grid.
    pub first_item: Value,
    /// The parameters that point at global memory.
    pub buffers: Vec<u32>,
    /// The values that dominate the insertion point.
    pool: Vec<Known>,
    /// The values that must reach memory.
    results: Vec<Value>,
    regions: Vec<Region>,
    flow: Flow,
    /// How many graphs and calls are around the insertion point.
    depth: u32,
    /// For each instruction so far, whether all work-items of a group get the same value.
    uniform: Vec<bool>,
    /// What the function needs beyond what its instructions show.
    needs: ImplicitInputs,
    /// The expression tree that is being written.
    tree: Tree,
}

/// The traits of which one enables a statement, its weight, and what writes it.
type Statement = (Traits, u64, fn(&mut Body<'_, '_>));

const WRITABLE: Traits = Traits::PRIVATE
    .union(Traits::LDS)
    .union(Traits::DYNAMIC_LDS)
    .union(Traits::GLOBAL)
    .union(Traits::BUFFER);

const STATEMENTS: &[Statement] = &[
    (Traits::all(), 1, |body| body.arithmetic()),
    (Traits::VECTORS, 1, |body| body.vector_operation()),
    (Traits::DIVISION, 3, |body| body.division()),
    (Traits::DIVISION, 1, |body| body.narrow_product()),
    (Traits::FLOATS, 3, |body| body.exact_float()),
    (Traits::FLOATS, 1, |body| body.float_idiom()),
    (Traits::FAST_MATH, 6, |body| body.approximate_float()),
    (Traits::LIBRARY, 4, |body| body.library_call()),
    (WRITABLE, 3, |body| body.store()),
    (WRITABLE.union(Traits::TABLES), 2, |body| body.load()),
    (Traits::MEMORY_INTRINSICS, 4, |body| body.memory_intrinsic()),
    (Traits::POINTER_CHOICE, 1, |body| body.pointer_test()),
    (Traits::PUNNING, 1, |body| body.partial_store()),
    (Traits::TABLES, 2, |body| body.lookup()),
    (Traits::ATOMICS, 1, |body| body.own_atomic()),
    (Traits::ATOMICS, 2, |body| body.shared_atomic()),
    (Traits::BARRIERS, 2, |body| body.exchange()),
    (Traits::BARRIERS, 1, |body| body.message()),
    (Traits::CROSS_LANE, 4, |body| body.cross_lane()),
    (Traits::IMPLICIT, 3, |body| body.implicit_input()),
    (Traits::CALLS.union(Traits::INDIRECT_CALLS), 6, |body| body.call()),
    (Traits::CLAIMS, 4, |body| body.promising_call()),
    (Traits::CLAIMS, 1, |body| body.float_mode_call()),
    (Traits::BRANCHES, 3, |body| body.branches()),
    (Traits::LOOPS.union(Traits::IRREDUCIBLE), 5, |body| body.cycle()),
    (Traits::EARLY_EXITS, 2, |body| body.early_exit()),
    (Traits::BITS, 6, |body| body.expression(Family::Bits)),
    (Traits::BYTES, 6, |body| body.expression(Family::Bytes)),
    (Traits::CARRIES, 6, |body| body.expression(Family::Carries)),
    (Traits::PACKED, 6, |body| body.expression(Family::Packed)),
    (Traits::MODIFIERS, 6, |body| body.expression(Family::Floats)),
    (Traits::ADDRESSES, 6, |body| body.far_accesses()),
    (Traits::WAVES, 2, |body| body.whole_wave()),
    (Traits::WAVES, 5, |body| body.lane_move()),
    (Traits::WAVES, 1, |body| body.load_into_lds()),
    (Traits::STACK, 3, |body| body.wide_call()),
    (Traits::STACK, 2, |body| body.dynamic_stack()),
    (Traits::MASKS, 6, |body| body.carried_values()),
    (Traits::REGISTERS, 2, |body| body.live_values()),
    (Traits::REGISTERS, 3, |body| body.matrix_products()),
];

impl<'a, 'd> Body<'a, 'd> {
    pub fn new(
        module: &'a mut Module,
        id: FuncId,
        plan: &'a mut Plan,
        dice: &'a mut Dice<'d>,
    ) -> Self {
        let mut b = Builder::at_entry(module, id);
        let unset = b.int(32, 0);
        let leaves = plan.traits.contains(Traits::EARLY_EXITS);
        Self {
            b,
            dice,
            plan,
            id,
            output: unset,
            input: unset,
            item: unset,
            first_item: unset,
            buffers: Vec::new(),
            pool: Vec::new(),
            results: Vec::new(),
            regions: Vec::new(),
            flow: if leaves { Flow::Diverged } else { Flow::Together },
            depth: 0,
            uniform: Vec::new(),
            needs: ImplicitInputs::empty(),
            tree: Tree::default(),
        }
    }

    /// Whether any of `traits` is on.
    pub fn has(&self, traits: Traits) -> bool {
        self.plan.traits.intersects(traits)
    }

    /// Whether to use one of `traits` here: never if they are off, else once in `odds` times.
    fn sometimes(&mut self, traits: Traits, odds: u64) -> bool {
        self.has(traits) && self.dice.one_in(odds)
    }

    fn is_kernel(&self) -> bool {
        self.b.function().is_kernel()
    }

    /// Spends the budget, and makes sure that there is a result.
    pub fn statements(&mut self) {
        while self.plan.budget > 0 {
            self.statement();
        }
        self.read_regions_back();
        if self.results.is_empty() {
            self.arithmetic();
        }
    }

    /// Writes one statement, if the budget allows. One that does not suit the place writes nothing.
    fn statement(&mut self) {
        let Some(left) = self.plan.budget.checked_sub(1) else { return };
        self.plan.budget = left;
        let on = self.plan.traits;
        let focus = self.plan.focus;
        let weight = |&(traits, weight, _): &Statement| match traits {
            _ if traits.intersects(focus) => 3 * weight,
            _ if traits.intersects(on) => weight,
            _ => 0,
        };
        let mut drawn = self.dice.below(STATEMENTS.iter().map(weight).sum());
        for statement in STATEMENTS {
            match drawn.checked_sub(weight(statement)) {
                Some(rest) => drawn = rest,
                None => return statement.2(self),
            }
        }
    }

    /// Stores every result that nothing uses, at the end of its block.
    pub fn store_unused(&mut self) {
        let uses = Uses::new(self.b.function());
        for value in std::mem::take(&mut self.results) {
            if uses.users(value).is_empty() || self.dice.one_in(4) {
                let function = self.b.function();
                let block = match value {
                    Value::Inst(inst) => function.block_of(inst),
                    _ => function.entry(),
                };
                let end = block.and_then(|block| function.terminator(block));
                self.b.move_before(end.expect("a finished block"));
                self.emit(value);
            }
        }
    }

    /// Tidies the function and gives it its attributes. Returns the inputs that it needs.
    pub fn finish(mut self) -> ImplicitInputs {
        crate::tidy::tidy(self.b.module, self.id);
        let module = &*self.b.module;
        let function = self.b.function();
        let target = &self.plan.target;
        let space = |ty| module.types.addr_space(ty).unwrap_or_default();
        for inst in function.all_insts() {
            self.needs |= match &function[inst].op {
                Op::Cast { op: CastOp::AddrSpaceCast, value, .. } => {
                    let from = space(module.type_of(function, *value));
                    ImplicitInputs::for_cast(from, space(function[inst].ty), target)
                }
                Op::Call(call) => (module.callee(call))
                    .and_then(|callee| module.functions[callee].intrinsic())
                    .map(|name| ImplicitInputs::for_intrinsic(name, target))
                    .unwrap_or_default(),
                _ => ImplicitInputs::empty(),
            };
        }

        let mut denied = ImplicitInputs::empty();
        if self.has(Traits::DENIALS) {
            let some = if self.dice.one_in(2) { self.dice.bits() as u32 } else { u32::MAX };
            denied = ImplicitInputs::from_bits_truncate(some) - self.needs;
        }
        let convergent = self.has(Traits::BARRIERS | Traits::CROSS_LANE | BACKEND);
        let attributes = &mut self.b.function_mut().attributes;
        attributes.0.extend(convergent.then_some(Attribute::Keyword(Keyword::Convergent)));
        let string = |key: &str, value: &str| Attribute::String(key.to_owned(), value.to_owned());
        attributes.0.extend(denied.attribute_names().map(|name| string(name, "")));
        attributes.0.push(string("target-cpu", self.plan.target.processor.name));
        self.needs
    }
}
