//! One function: its blocks in order, its phis as moves on edges, and its terminators.

use amdsim_ir::analysis::{Cfg, CycleId, Cycles, Uses};
use amdsim_ir::{
    BlockId, CastOp, Constant, FuncId, Function, InstId, Keyword, MdKind, Module, Op,
    TypeAttribute, Value,
};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::alias::{ParallelLoop, parallel_loops};
use super::claims::{Claims, claim};
use super::control::Branch;
use super::edge::{Edge, Move, Needed};
use super::float_mode::float_mode;
use super::folding::Folding;
use super::order::{Place, closed_by, order};
use super::presets::Presets;
use super::switch::switch;
use super::types::scalars_of;
use super::{Shared, Source, Tracing, control, edge};
use crate::emit::{Emitter, Lowered, Regs, TermsId, Unsupported};
use crate::machine::code::{Block, Prototype, Routine};
use crate::outcome::{FaultKind, Site};
use amdsim_asm::model::function_address;

/// The state of lowering one function.
pub(super) struct Body<'e, 'm> {
    pub(super) e: &'e mut Emitter<'m>,
    pub(super) module: &'m Module,
    pub(super) source: &'m Source<'m>,
    pub(super) shared: &'e mut Shared<'m>,
    pub(super) id: FuncId,
    pub(super) function: &'m Function,
    /// Whether this is the kernel that is launched.
    pub(super) is_entry: bool,
    pub(super) uses: Uses,
    pub(super) parallel_loops: Vec<ParallelLoop>,
    /// What the function promises, if anything.
    pub(super) terms: Option<TermsId>,
    /// Whether it has private memory that a `tail` call could reach.
    pub(super) has_allocas: bool,
    pub(super) cas_loop_loads: FxHashSet<InstId>,
    pub(super) cycles: Cycles,
    labels: FxHashMap<Place, usize>,
    /// The block that is being lowered.
    block: BlockId,
    pub(super) values: FxHashMap<Value, Lowered>,
    /// The values that are used outside their cycle.
    outliving: FxHashSet<InstId>,
    /// For such a value: what it was when each lane last computed it.
    kept: FxHashMap<InstId, Regs>,
    /// The registers that the edges into a block set for each of its phis.
    phis: FxHashMap<InstId, Lowered>,
    /// What each phi takes from each predecessor.
    incoming: FxHashMap<(InstId, BlockId), Value>,
    presets: Presets,
    pub(super) folding: Folding,
    /// The instructions that give every wave the same.
    pub(super) invariants: FxHashSet<InstId>,
    results: Regs,
    /// The instructions that run with all lanes on.
    pub(super) whole_wave: FxHashSet<InstId>,
    /// The pointers that reach `llvm.lifetime.start`, and those that reach more than `ptrtoint`.
    pub(super) started: FxHashSet<InstId>,
    pub(super) used_as_pointers: FxHashSet<InstId>,
    /// The phis that can take a literal `undef`, if reads of undef are watched.
    pub(super) undef_phis: FxHashSet<InstId>,
    /// What stands in for operands of the instruction that is being lowered: in whole-wave mode they
    /// have their inactive lanes filled in, and where reads of undef are watched, their undef.
    pub(super) widened: FxHashMap<Value, Regs>,
}

/// Lowers the function at `index` of the source.
pub(super) fn lower<'m>(
    e: &mut Emitter<'m>,
    source: &'m Source<'m>,
    shared: &mut Shared<'m>,
    index: usize,
) {
    let module = source.module;
    let id = source.functions[index];
    let function = &module.functions[id];
    let (Some(entry), Some(first)) = (function.entry(), function.all_insts().next()) else {
        return;
    };
    let cfg = Cfg::new(function);
    let cycles = Cycles::new(function, &cfg);
    let places = order(function, &cfg, &cycles);
    let has_code = |place: &&Place| !matches!(place, Place::End { gathers: false, .. });
    let labels = places.iter().filter(has_code).copied().zip(e.code.blocks.len()..).collect();
    e.floats = float_mode(function, source.kernel(), shared.changes_mode);
    e.site = e.add_site(Site { function: id, inst: first });
    let results =
        scalars_of(module, function.ret).map(|scalars| e.regs(scalars)).unwrap_or_default();
    let uses = Uses::new(function);
    let mut body = Body {
        parallel_loops: parallel_loops(module, function, &cycles),
        presets: if source.takes_shortcuts {
            Presets::new(function, &cfg, &cycles)
        } else {
            Presets::default()
        },
        folding: Folding::default(),
        invariants: FxHashSet::default(),
        terms: None,
        has_allocas: function
            .all_insts()
            .any(|inst| matches!(function[inst].op, Op::Alloca { .. }))
            || function
                .params
                .iter()
                .any(|param| param.attributes.typed(TypeAttribute::ByVal).is_some()),
        cas_loop_loads: shared.cas_loops.first_guesses(function, &cfg),
        e,
        module,
        source,
        shared,
        id,
        function,
        is_entry: index == 0,
        uses,
        cycles,
        labels,
        block: entry,
        values: FxHashMap::with_capacity_and_hasher(function.inst_bound(), FxBuildHasher),
        outliving: FxHashSet::default(),
        kept: FxHashMap::default(),
        phis: FxHashMap::default(),
        incoming: incoming_values(function),
        results,
        whole_wave: FxHashSet::default(),
        started: FxHashSet::default(),
        used_as_pointers: FxHashSet::default(),
        undef_phis: FxHashSet::default(),
        widened: FxHashMap::default(),
    };
    body.outliving = body.values_outliving_cycles();
    body.whole_wave = body.whole_wave_slice();
    if body.has_allocas {
        body.started = body.reaching(|user| body.intrinsic_of(user) == Some("lifetime.start"));
    }
    body.used_as_pointers =
        body.reaching(|user| !matches!(function[user].op, Op::Cast { op: CastOp::PtrToInt, .. }));
    if source.tracing == Tracing::UndefReads {
        body.undef_phis = body.phis_of_undef();
    }
    if source.takes_shortcuts && body.whole_wave.is_empty() {
        if body.is_entry {
            body.invariants = body.launch_invariants();
        }
        body.folding = body.plan_folding();
    }

    let start = body.e.pc();
    let params = body.parameters();
    let mut loops = Vec::new();
    for &place in &places {
        match place {
            Place::Block(block) => body.lower_block(block),
            Place::End { cycle, gathers } => {
                if gathers {
                    body.gather(cycle);
                }
                loops.push(body.e.code.blocks[body.header_label(cycle)].start..body.e.pc());
            }
        }
    }
    let routine = Routine {
        name: function.name().to_owned(),
        address: function_address(function.name()),
        prototype: Prototype {
            convention: function.calling_conv.clone(),
            params: params.iter().map(|reg| reg.scalar).collect(),
            results: body.results.iter().map(|reg| reg.scalar).collect(),
        },
        code: start..body.e.pc(),
        loops,
        params,
        results: body.results.to_vec(),
        slots: 0..0,
        denied: source.denied(index),
        is_null_valid: function.attributes.has(Keyword::NullPointerIsValid),
        is_never_reentered: function.attributes.has(Keyword::NoRecurse),
    };
    e.code.routines.push(routine);
}

fn incoming_values(function: &Function) -> FxHashMap<(InstId, BlockId), Value> {
    let mut values = FxHashMap::default();
    for inst in function.all_insts() {
        if let Op::Phi { incoming, .. } = &function[inst].op {
            values.extend(incoming.iter().map(|&(from, value)| ((inst, from), value)));
        }
    }
    values
}

impl Body<'_, '_> {
    /// The registers of an operand, as the present block sees it.
    pub(super) fn value(&mut self, value: Value) -> Lowered {
        if let Some(regs) = self.widened.get(&value) {
            return Ok(regs.clone());
        }
        if let Value::Inst(inst) = value
            && let Some(&site) = self.folding.deferred.get(&inst)
        {
            return self.lower_deferred(inst, site);
        }
        let is_outside = |inst| !self.sees_directly(inst, self.block);
        match value {
            Value::Const(constant) => self.shared.constants.get(self.e, constant),
            Value::Inst(inst) if self.kept.contains_key(&inst) && is_outside(inst) => {
                Ok(self.kept[&inst].clone())
            }
            _ => self
                .values
                .get(&value)
                .cloned()
                .unwrap_or_else(|| Err(Unsupported::new("a use before its definition"))),
        }
    }

    /// Whether `block` lies in every cycle that `inst` does.
    fn sees_directly(&self, inst: InstId, block: BlockId) -> bool {
        let cycle = self.function.block_of(inst).and_then(|home| self.cycles.innermost(home));
        cycle.is_none_or(|cycle| self.cycles.contains(cycle, block))
    }

    /// The values that a lane needs after it has left a cycle in which others compute them again.
    fn values_outliving_cycles(&self) -> FxHashSet<InstId> {
        let mut outliving = FxHashSet::default();
        if self.cycles.iter().len() == 0 {
            return outliving;
        }
        let mut note_use = |block, value| {
            if let Value::Inst(inst) = value
                && !self.sees_directly(inst, block)
            {
                outliving.insert(inst);
            }
        };
        for block in self.function.blocks.keys() {
            for user in self.function.insts(block) {
                match &self.function[user].op {
                    Op::Phi { incoming, .. } => {
                        incoming.iter().for_each(|&(from, value)| note_use(from, value));
                    }
                    op => op.for_each_operand(|value| note_use(block, value)),
                }
            }
        }
        outliving
    }

    fn lower_block(&mut self, block: BlockId) {
        let function = self.function;
        self.block = block;
        let has_no_effect = !function.insts(block).any(|inst| self.has_effect(inst));
        let start = self.e.pc();
        self.e.code.blocks.push(Block { start, source: Some((self.id, block)), has_no_effect });
        self.begin_iteration(block);
        let mut once = None;
        for inst in function.insts(block) {
            let is_invariant = self.invariants.contains(&inst);
            if let Some(run) = once.take_if(|_| !is_invariant) {
                self.e.end_once(run);
            }
            self.e.site = self.e.add_site(Site { function: self.id, inst });
            if let Some(site) = self.folding.deferred.get_mut(&inst) {
                *site = self.e.site;
                continue;
            }
            if is_invariant && once.is_none() {
                once = Some(self.e.begin_once());
            }
            let lowered = self.e.check_size().and_then(|()| match self.source.tracing {
                Tracing::UndefReads => self.lower_watching_undef(inst),
                _ => self.lower_inst(inst),
            });
            match &lowered {
                Ok(regs) if !regs.is_empty() => self.keep(inst, regs),
                Ok(_) => {}
                Err(what) => self.e.give_up(what.clone()),
            }
            if let (Some(run), Ok(regs)) = (&mut once, &lowered) {
                run.results.extend_from_slice(regs);
            }
            self.values.insert(inst.into(), lowered);
        }
    }

    pub(super) fn lower_inst(&mut self, inst: InstId) -> Lowered {
        let is_last = self.function[inst].op.is_terminator();
        if is_last {
            self.probe(inst, &[])?;
            return self.terminator(inst).map(|()| Regs::new());
        }
        let regs = match &self.function[inst].op {
            Op::Phi { flags, .. } => {
                let regs = self.phi(inst)?;
                regs.into_iter().map(|reg| self.e.pass_float(reg, *flags)).collect()
            }
            _ if self.whole_wave.contains(&inst) => self.in_whole_wave(inst)?,
            _ => self.instruction(inst)?,
        };
        self.probe(inst, &regs)?;
        Ok(regs)
    }

    fn keep(&mut self, inst: InstId, regs: &Regs) {
        // The moves of a phi already leave other lanes alone.
        let is_phi = matches!(self.phis.get(&inst), Some(Ok(own)) if own == regs);
        if !is_phi && self.outliving.contains(&inst) {
            let kept = edge::keep(self.e, regs);
            self.kept.insert(inst, kept);
        }
    }

    fn phi(&mut self, inst: InstId) -> Lowered {
        let e = &mut *self.e;
        let module = self.module;
        let ty = self.function[inst].ty;
        self.phis
            .entry(inst)
            .or_insert_with(|| scalars_of(module, ty).map(|scalars| e.regs(scalars)))
            .clone()
    }

    /// The edge from the present block to `to`.
    fn edge(&mut self, to: BlockId) -> Lowered<Edge> {
        self.begin_loops(self.block, to);
        let end = closed_by(&self.cycles, self.block, to)
            .map(|cycle| Place::End { cycle, gathers: true });
        let end = end.and_then(|end| self.labels.get(&end).copied());
        let mut moves = Vec::new();
        for inst in self.function.insts(to) {
            let Op::Phi { .. } = self.function[inst].op else { break };
            if let Some(&value) = self.incoming.get(&(inst, self.block)) {
                let preset = self.presets.value(inst);
                // Lanes go to the end of a cycle while others are still in it.
                let needed = match preset {
                    _ if preset == Some(value) => continue,
                    _ if end.is_some() || self.outliving.contains(&inst) => Needed::Anywhere,
                    Some(_) => Needed::UpToTarget,
                    None => Needed::AtTarget,
                };
                moves.extend(self.moves(inst, value, needed)?);
            }
        }
        let label = end.unwrap_or(self.labels[&Place::Block(to)]);
        Ok(Edge::new(self.e, label, moves))
    }

    fn moves(&mut self, phi: InstId, value: Value, needed: Needed) -> Lowered<Vec<Move>> {
        let pairs = self.phi(phi)?.into_iter().zip(self.value(value)?);
        Ok(pairs.map(|(phi, value)| Move { phi, value, needed }).collect())
    }

    /// Sets the phis that are preset in the present block.
    fn preset_phis(&mut self) {
        let mut all = Vec::new();
        for (phi, value) in self.presets.set_by(self.block) {
            let needed =
                if self.outliving.contains(&phi) { Needed::Anywhere } else { Needed::UpToTarget };
            match self.moves(phi, value, needed) {
                Ok(moves) => all.extend(moves),
                // What is not modelled only matters to a lane that takes such an edge.
                Err(_) => self.presets.cancel(phi),
            }
        }
        if !all.is_empty() {
            edge::preset(self.e, all);
        }
    }

    fn terminator(&mut self, inst: InstId) -> Lowered<()> {
        self.preset_phis();
        let label = self.labels[&Place::Block(self.block)];
        let op = &self.function[inst].op;
        let branch = |body: &Self, tested: Value| Branch {
            label,
            uniform: body.function[inst].metadata.has(&MdKind::Uniform),
            literal_undef: body.is_literal_undef(tested),
        };
        match op {
            &Op::Br(to) => {
                let edge = self.edge(to)?;
                control::jump(self.e, label, edge);
            }
            &Op::CondBr { condition, if_true, if_false } => {
                let edges = [self.edge(if_true)?, self.edge(if_false)?];
                let branch = branch(self, condition);
                self.try_branching_at_once(branch, condition, &edges)?;
                let tested = self.value(condition)?[0];
                control::branch(self.e, branch, tested, edges);
            }
            Op::Switch { value, default, cases } => {
                let mut targets = vec![*default];
                let mut indices = FxHashMap::from_iter([(*default, 0)]);
                let mut table = Vec::new();
                let limbs = scalars_of(self.module, self.module.type_of(self.function, *value))?;
                for &(case, to) in cases {
                    let index = *indices.entry(to).or_insert_with(|| {
                        targets.push(to);
                        targets.len() - 1
                    });
                    let Constant::Int(bits) = &self.module.constants[case] else {
                        return Err(Unsupported::new("a case that is no integer"));
                    };
                    table.push(((0..limbs.len()).map(|limb| bits.word(limb)).collect(), index));
                }
                let edges = targets.into_iter().map(|to| self.edge(to)).collect::<Lowered<_>>()?;
                let tested = self.value(*value)?;
                let branch = branch(self, *value);
                switch(self.e, branch, &tested, table, edges);
            }
            Op::Ret(value) => self.ret(label, *value)?,
            _ => control::unreachable(self.e, label),
        }
        Ok(())
    }

    fn ret(&mut self, label: usize, value: Option<Value>) -> Lowered<()> {
        if self.function.attributes.has(Keyword::NoReturn) && !self.is_entry {
            self.e.fault(FaultKind::Unreachable, "a noreturn function returns");
        }
        let regs = value.map(|value| self.value(value)).transpose()?.unwrap_or_default();
        let claims = Claims::of_attributes(self.module, &self.function.ret_attributes);
        let role = format!("the result of @{}", self.function.name());
        let regs = claim(self.e, regs, &claims, &role);
        self.check_returned(&regs)?;
        let regs = match self.terms {
            Some(terms) if !self.is_entry => self.e.settle_contract(terms, &regs),
            _ => regs,
        };
        control::ret(self.e, label, &self.results, &regs);
        Ok(())
    }

    fn header_label(&self, cycle: CycleId) -> usize {
        self.labels[&Place::Block(self.cycles.header(cycle))]
    }

    /// Adds the block in which the lanes of a cycle meet before they jump back.
    fn gather(&mut self, cycle: CycleId) {
        let label = self.e.code.blocks.len();
        let start = self.e.pc();
        self.e.code.blocks.push(Block { start, source: None, has_no_effect: true });
        let header = self.header_label(cycle);
        let edge = Edge::new(self.e, header, Vec::new());
        control::jump(self.e, label, edge);
    }
}
