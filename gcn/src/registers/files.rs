//! Which register file holds each value, from a simple uniformity analysis.
//!
//! This serves the estimate alone. It is not conservative, so nothing may rely on it for
//! correctness.

use amdsim_ir::analysis::{Cfg, Cycles, Dominators, PostDominators, Uses};
use amdsim_ir::{AddrSpace, BlockId, CastOp, Function, InstId, Keyword, MdKind, Module, Op, Value};
use rustc_hash::FxHashSet;

/// How far a value is from fitting an SGPR.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// The same in every lane, and made by the scalar unit.
    Scalar,
    /// The same in every lane, but made by the vector unit.
    Vector,
    /// May differ between lanes.
    Divergent,
}

/// Starts of intrinsic names, after `amdgcn.`, whose result is in an SGPR whatever the operands.
const SCALAR_RESULTS: &[&str] = &[
    "readlane",
    "readfirstlane",
    "ballot",
    "icmp",
    "fcmp",
    "wave.reduce",
    "make.buffer.rsrc",
    "if",
    "else",
];

/// Starts of intrinsic names, after `amdgcn.`, whose result differs between lanes.
const DIVERGENT_RESULTS: &[&str] = &[
    "workitem.id",
    "mbcnt",
    "ds.",
    "update.dpp",
    "mov.dpp",
    "permlane",
    "writelane",
    "set.inactive",
    "inverse.ballot",
    "mfma",
    "smfmac",
    "wmma",
    "swmmac",
    "interp",
    "image",
    "raw.",
    "struct.",
];

/// The name after `llvm.amdgcn.` of the intrinsic that `op` calls.
pub(super) fn amdgcn_intrinsic<'a>(module: &'a Module, op: &Op) -> Option<&'a str> {
    let Op::Call(call) = op else { return None };
    module.functions[module.callee(call)?].name().strip_prefix("llvm.amdgcn.")
}

/// Whether `op` becomes a real call.
pub(super) fn is_real_call(module: &Module, op: &Op) -> bool {
    let Op::Call(call) = op else { return false };
    match (module.callee(call), call.callee) {
        (Some(callee), _) => module.functions[callee].intrinsic().is_none(),
        (None, Value::Const(id)) => !matches!(module.constants[id], amdsim_ir::Constant::Asm(_)),
        (None, _) => true,
    }
}

/// The kind of every value of one function.
pub(super) struct Files {
    insts: Vec<Kind>,
    params: Vec<Kind>,
}

impl Files {
    pub(super) fn of(module: &Module, function: &Function, cfg: &Cfg, cycles: &Cycles) -> Self {
        let in_sgpr =
            |param: &amdsim_ir::Param| function.is_kernel() || param.attributes.has(Keyword::InReg);
        let kind = |param| if in_sgpr(param) { Kind::Scalar } else { Kind::Divergent };
        let mut files = Self {
            insts: vec![Kind::Scalar; function.inst_bound()],
            params: function.params.iter().map(kind).collect(),
        };
        let joins = Joins::new(function, cfg, cycles);
        let uses = Uses::new(function);
        let clobbered = clobbered_blocks(module, function, cfg);
        let mut work: Vec<_> = function.all_insts().map(|inst| (inst, Kind::Scalar)).collect();
        work.reverse();
        let is_phi = |inst: InstId| matches!(function[inst].op, Op::Phi { .. });
        while let Some((inst, floor)) = work.pop() {
            let Some(block) = function.block_of(inst) else { continue };
            // A phi can have many operands, so each that rises hands it its kind as the floor.
            let kind = if is_phi(inst) && floor > Kind::Scalar {
                floor
            } else {
                files.result(module, function, inst, clobbered.contains(&block)).max(floor)
            };
            if kind <= files.get(inst.into()) {
                continue;
            }
            files.insts[inst.as_u32() as usize] = kind;
            let floor_of = |user| if is_phi(user) { kind } else { Kind::Scalar };
            work.extend(uses.users(inst).iter().map(|&user| (user, floor_of(user))));
            if kind == Kind::Divergent && function[inst].op.is_terminator() {
                work.extend(joins.phis_after(block).map(|phi| (phi, Kind::Divergent)));
            }
        }
        files
    }

    pub(super) fn get(&self, value: Value) -> Kind {
        match value {
            Value::Inst(inst) => self.insts[inst.as_u32() as usize],
            Value::Param(index) => self.params[index as usize],
            Value::Const(_) => Kind::Scalar,
        }
    }

    /// The kind of a result, given those of the operands so far.
    fn result(&self, module: &Module, function: &Function, inst: InstId, clobbered: bool) -> Kind {
        let op = &function[inst].op;
        let name = amdgcn_intrinsic(module, op).unwrap_or_default();
        let is_one_of = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
        let is_float = matches!(
            module.types[module.types.scalar(function[inst].ty)],
            amdsim_ir::Type::Float(_)
        );
        let own = match op {
            Op::Call(_) if is_one_of(SCALAR_RESULTS) => return Kind::Scalar,
            Op::Call(_) if is_one_of(DIVERGENT_RESULTS) || is_real_call(module, op) => {
                Kind::Divergent
            }
            Op::AtomicRmw { .. } | Op::CmpXchg { .. } => Kind::Divergent,
            Op::Load { ptr, access } => {
                let metadata = &function[inst].metadata;
                let unchanged = !clobbered
                    || metadata.has(&MdKind::InvariantLoad)
                    || metadata.has(&MdKind::NoClobber);
                match module.types.addr_space(module.type_of(function, *ptr)) {
                    Some(AddrSpace::FLAT | AddrSpace::PRIVATE) => Kind::Divergent,
                    Some(AddrSpace::CONSTANT | AddrSpace::CONSTANT_32BIT) => Kind::Scalar,
                    Some(AddrSpace::GLOBAL) if unchanged && !access.volatile => Kind::Scalar,
                    _ => Kind::Vector,
                }
            }
            Op::Binary { .. } | Op::Call(_) if is_float => Kind::Vector,
            Op::Cast { op: CastOp::BitCast, .. } => Kind::Scalar,
            Op::Cast { .. } if is_float => Kind::Vector,
            _ => Kind::Scalar,
        };
        op.operands().into_iter().map(|operand| self.get(operand)).fold(own, Kind::max)
    }
}

/// The blocks that can run after a write to global memory, where loads cannot be scalar.
fn clobbered_blocks(module: &Module, function: &Function, cfg: &Cfg) -> FxHashSet<BlockId> {
    let writes = |inst| match &function[inst].op {
        Op::Store { ptr, .. } | Op::AtomicRmw { ptr, .. } | Op::CmpXchg { ptr, .. } => {
            let space = module.types.addr_space(module.type_of(function, *ptr));
            matches!(space, Some(AddrSpace::FLAT | AddrSpace::GLOBAL))
        }
        op => is_real_call(module, op),
    };
    let writers = function.blocks.keys().filter(|&block| function.insts(block).any(writes));
    let mut stack: Vec<_> = writers.flat_map(|block| cfg.successors(block)).copied().collect();
    if !function.is_kernel() {
        // Its caller may have written to any memory before the function starts.
        stack.extend(function.entry());
    }
    let mut clobbered = FxHashSet::default();
    while let Some(block) = stack.pop() {
        if clobbered.insert(block) {
            stack.extend(cfg.successors(block));
        }
    }
    clobbered
}

/// Where the lanes that part at a branch meet again.
struct Joins<'a> {
    function: &'a Function,
    cycles: &'a Cycles,
    dominators: Dominators,
    post_dominators: PostDominators,
}

impl<'a> Joins<'a> {
    fn new(function: &'a Function, cfg: &Cfg, cycles: &'a Cycles) -> Self {
        let dominators = Dominators::new(function, cfg);
        Self { function, cycles, dominators, post_dominators: PostDominators::new(function, cfg) }
    }

    /// The phis that choose by the branch of `block`. Those of a loop header do not: the lanes that
    /// are still in a loop agree on its iteration.
    fn phis_after(&self, block: BlockId) -> impl Iterator<Item = InstId> {
        let is_header =
            |join| self.cycles.innermost(join).map(|id| self.cycles.header(id)) == Some(join);
        let is_phi = |inst: &InstId| matches!(self.function[*inst].op, Op::Phi { .. });
        (self.dominators.children(block).iter().copied())
            .chain(self.post_dominators.immediate(block))
            .filter(move |&join| !is_header(join))
            .flat_map(move |join| self.function.insts(join).take_while(is_phi))
    }
}
