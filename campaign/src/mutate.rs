//! Small random changes to a module: new inputs for a campaign, or faults for a checker to catch.

use amdsim_ir::analysis::{Cfg, Dominators};
use amdsim_ir::{BinaryOp, Bits, Constant, FuncId, Function, InstId, IntPredicate, Module, Op};
use amdsim_ir::{FloatPredicate, Printer, Value};
use amdsim_sim::{Effects, effects_of};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

/// How many places are tried before a module counts as having none that suits.
const TRIES: usize = 200;

/// What a [`Mutation`] changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum MutationKind {
    /// An operand becomes another value of its type.
    Operand,
    /// A constant operand moves a little, or has a bit flipped.
    Constant,
    /// The same, in an index of a `getelementptr`.
    Index,
    /// An operation or a comparison becomes a related one.
    Operation,
    /// A store is dropped.
    Store,
    /// A barrier is dropped.
    Barrier,
}

/// One change of one instruction.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mutation {
    /// What it changes.
    pub kind: MutationKind,
    /// The module with the change; it is valid.
    pub module: Module,
    function: FuncId,
    inst: InstId,
}

impl Mutation {
    /// A seeded change of `module`, unless none is found that leaves it valid.
    pub fn of(module: &Module, seed: u64) -> Option<Self> {
        use strum::VariantArray;
        Self::within(module, &Vec::from_iter(module.functions.keys()), MutationKind::VARIANTS, seed)
    }

    /// The same, of one of these `kinds` in one of these `functions`.
    pub fn within(
        module: &Module,
        functions: &[FuncId],
        kinds: &[MutationKind],
        seed: u64,
    ) -> Option<Self> {
        let random = &mut Random::seed_from_u64(seed);
        let sites_of = |&id: &FuncId| module.functions[id].all_insts().map(move |at| (id, at));
        let sites: Vec<_> = functions.iter().flat_map(sites_of).collect();
        (0..TRIES).find_map(|_| {
            let kind = *kinds.choose(random)?;
            let suits = |&&(id, inst): &&(FuncId, InstId)| {
                kind.suits(module, &module.functions[id][inst].op)
            };
            let &&(function, inst) =
                sites.iter().filter(suits).collect::<Vec<_>>().choose(random)?;
            let mut mutation = Self { kind, module: module.clone(), function, inst };
            mutation.apply(random)?;
            amdsim_ir::verify(&mutation.module).is_ok().then_some(mutation)
        })
    }

    /// The instruction in `original`, and in the changed module unless it was dropped.
    pub fn lines(&self, original: &Module) -> (String, Option<String>) {
        let line = |module: &Module| {
            Printer::new(module).function(&module.functions[self.function]).inst(self.inst)
        };
        let stays = self.module.functions[self.function].block_of(self.inst).is_some();
        (line(original), stays.then(|| line(&self.module)))
    }

    fn apply(&mut self, random: &mut Random) -> Option<()> {
        let module = &mut self.module;
        let id = self.function;
        let inst = self.inst;
        if matches!(self.kind, MutationKind::Store | MutationKind::Barrier) {
            module.functions[id].erase(inst);
            return Some(());
        }
        if self.kind == MutationKind::Operation {
            return change_operation(&mut module.functions[id][inst].op, random);
        }
        let operands = module.functions[id][inst].op.operands();
        let at = random.random_range(0..operands.len());
        let new = match (self.kind, operands[at]) {
            (MutationKind::Operand, Value::Const(_)) => return None,
            (MutationKind::Operand, old) => other_value(module, id, inst, old, random)?,
            (_, old) => other_constant(module, old, random)?,
        };
        let mut index = 0..;
        module.functions[id][inst].op.for_each_operand_mut(|operand| {
            if index.next() == Some(at) {
                *operand = new;
            }
        });
        Some(())
    }
}

impl MutationKind {
    fn suits(self, module: &Module, op: &Op) -> bool {
        let callee = match op {
            Op::Call(call) => module.callee(call).map(|id| &module.functions[id]),
            _ => None,
        };
        let intrinsic = callee.and_then(Function::intrinsic);
        match self {
            Self::Operand => !op.operands().is_empty(),
            // Many constants of the target's intrinsics are encodings, of which few are legal.
            Self::Constant => {
                !op.operands().is_empty()
                    && !matches!(op, Op::Gep { .. })
                    && intrinsic.is_none_or(|name| !name.starts_with("amdgcn."))
            }
            Self::Index => matches!(op, Op::Gep { .. }),
            Self::Operation => matches!(op, Op::Binary { .. } | Op::ICmp { .. } | Op::FCmp { .. }),
            Self::Store => matches!(op, Op::Store { .. }),
            Self::Barrier => {
                callee.and_then(effects_of).is_some_and(|does| does.contains(Effects::BARRIER))
            }
        }
    }
}

fn change_operation(op: &mut Op, random: &mut Random) -> Option<()> {
    use {BinaryOp::*, IntPredicate::*};
    const FAMILIES: [&[BinaryOp]; 4] = [
        &[Add, Sub, Mul, And, Or, Xor],
        &[UDiv, SDiv, URem, SRem],
        &[Shl, LShr, AShr],
        &[FAdd, FSub, FMul, FDiv],
    ];
    match op {
        Op::Binary { op, flags, .. } => {
            let family = FAMILIES.iter().find(|family| family.contains(op))?;
            *op = *family.choose(random).filter(|new| *new != op)?;
            if !op.is_float() {
                *flags = amdsim_ir::Flags::empty();
            }
        }
        Op::ICmp { predicate, .. } => {
            let all = [Eq, Ne, Ugt, Uge, Ult, Ule, Sgt, Sge, Slt, Sle];
            *predicate = *all.choose(random).filter(|new| *new != predicate)?;
        }
        Op::FCmp { predicate, .. } => {
            use FloatPredicate::{Oeq, Oge, Ogt, Ole, Olt, One};
            *predicate =
                *[Oeq, One, Ogt, Oge, Olt, Ole].choose(random).filter(|new| *new != predicate)?;
        }
        _ => return None,
    }
    Some(())
}

/// A value of the type of `old` that `inst` can use.
fn other_value(
    module: &Module,
    id: FuncId,
    inst: InstId,
    old: Value,
    random: &mut Random,
) -> Option<Value> {
    let function: &Function = &module.functions[id];
    let dominators = Dominators::new(function, &Cfg::new(function));
    let block = function.block_of(inst)?;
    let above = function.blocks.keys().filter(|&other| dominators.dominates(other, block));
    let earlier = above.flat_map(|block| function.insts(block).take_while(|&at| at != inst));
    let all = earlier.map(Value::from).chain((0..function.params.len() as u32).map(Value::Param));
    let ty = module.type_of(function, old);
    let alike = all.filter(|&value| value != old && module.type_of(function, value) == ty);
    alike.collect::<Vec<_>>().choose(random).copied()
}

fn other_constant(module: &mut Module, old: Value, random: &mut Random) -> Option<Value> {
    let Value::Const(constant) = old else { return None };
    let ty = module.constants.type_of(constant);
    let width = module.size_in_bits(ty).clamp(1, 64) as u32;
    let new = match module.constants[constant].clone() {
        Constant::Int(_) => {
            let old = module.as_i64(old)?;
            let bit = 1 << random.random_range(0..width.min(8));
            let new = *[old.wrapping_add(1), old.wrapping_sub(1), old ^ bit].choose(random)?;
            Constant::Int(Bits::from_signed(new, module.types.int_bits(ty)?))
        }
        Constant::Float(bits) => {
            Constant::Float(Bits::from(bits.to_u64()? ^ 1 << random.random_range(width / 2..width)))
        }
        Constant::Aggregate(mut members) if !members.is_empty() => {
            let at = random.random_range(0..members.len());
            let Value::Const(new) = other_constant(module, members[at].into(), random)? else {
                return None;
            };
            members[at] = new;
            Constant::Aggregate(members)
        }
        _ => return None,
    };
    Some(module.constants.intern(ty, new).into())
}
