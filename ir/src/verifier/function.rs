//! The rules for a function's body: blocks, references, phis and dominance.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::{Check, Scope, Verifier, VerifyError, excerpt, require};
use crate::analysis::{Cfg, Dominators};
use crate::{
    Argument, BlockId, Constant, Function, FunctionPrinter, InstId, Module, Op, Printer, Type,
    Value,
};

impl<'m> Verifier<'m> {
    pub(super) fn body(&mut self, function: &'m Function) -> Result<(), VerifyError> {
        if function.is_declaration() {
            return Ok(());
        }
        let module = self.module;
        let error = |position, message| VerifyError {
            message,
            function: Some(function.name().to_owned()),
            position,
        };
        let at_inst = |inst: InstId, problem: String| {
            let text = Printer::new(module).function(function).inst(inst);
            error(function[inst].position, format!("{problem}: `{}`", excerpt(&text)))
        };
        for block in function.blocks.keys() {
            let Some(last) = function.terminator(block) else {
                let name = Printer::new(module).function(function).block(block);
                return Err(error(
                    function.position,
                    format!("the block `{name}` has no terminator"),
                ));
            };
            let mut past_phis = false;
            for inst in function.insts(block) {
                let op = &function[inst].op;
                let is_phi = matches!(op, Op::Phi { .. });
                past_phis |= !is_phi;
                require(!(is_phi && past_phis), "a phi must come before all else in its block")
                    .and_then(|()| {
                        require(
                            inst == last || !op.is_terminator(),
                            "a terminator must end its block",
                        )
                    })
                    .and_then(|()| self.instruction(function, inst))
                    .map_err(|problem| at_inst(inst, problem))?;
            }
        }
        let flow = Flow::new(module, function);
        for block in function.blocks.keys() {
            for inst in function.insts(block) {
                flow.check(block, inst).map_err(|problem| at_inst(inst, problem))?;
            }
        }
        Ok(())
    }

    /// Checks that all an instruction names exists, and then its types.
    fn instruction(&mut self, function: &'m Function, id: InstId) -> Check {
        let inst = &function[id];
        let scope = Scope { module: self.module, function: Some(function) };
        let is_call = matches!(inst.op, Op::Call(_));
        for (index, operand) in inst.op.operands().into_iter().enumerate() {
            let ty = self.module.checked_type_of(scope.function, operand);
            let ty = ty.ok_or("an operand belongs to another function")?;
            require(self.module.types[ty] != Type::Void, "an operand gives no value")?;
            match operand {
                Value::Const(callee)
                    if is_call
                        && index == 0
                        && matches!(self.module.constants[callee], Constant::Asm(_)) => {}
                Value::Const(constant) => self.constant(constant)?,
                Value::Inst(operand) => {
                    let block = function.block_of(operand).and_then(|id| function.blocks.get(id));
                    require(block.is_some(), "an operand was removed from the function")?;
                }
                Value::Param(_) => {}
            }
        }
        for target in inst.op.successors() {
            require(function.blocks.get(target).is_some(), "a branch goes to a removed block")?;
        }
        if let Op::Call(call) = &inst.op {
            for argument in &call.args {
                if let Argument::Metadata(operand) = argument {
                    self.md_operand(scope, operand)?;
                }
            }
        }
        for operand in inst.records.iter().flat_map(|record| &record.operands) {
            self.md_operand(scope, operand)?;
        }
        self.attachments(&inst.metadata)?;
        scope.operation(&inst.op, inst.ty)
    }
}

/// The control flow of a function whose instructions are each sound.
struct Flow<'m> {
    module: &'m Module,
    function: &'m Function,
    entry: Option<BlockId>,
    cfg: Cfg,
    dominators: Dominators,
    /// How many edges lead from one block to another.
    edges: FxHashMap<(BlockId, BlockId), usize>,
    order: SecondaryMap<InstId, u32>,
}

impl<'m> Flow<'m> {
    fn new(module: &'m Module, function: &'m Function) -> Self {
        let cfg = Cfg::new(function);
        let dominators = Dominators::new(function, &cfg);
        let mut edges = FxHashMap::default();
        let mut order = SecondaryMap::with_capacity(function.inst_bound());
        for block in function.blocks.keys() {
            for (index, inst) in (0..).zip(function.insts(block)) {
                order[inst] = index;
                for target in function[inst].op.successors() {
                    *edges.entry((block, target)).or_default() += 1;
                }
            }
        }
        Self { module, function, entry: function.entry(), cfg, dominators, edges, order }
    }

    fn printer(&self) -> FunctionPrinter<'m> {
        Printer::new(self.module).function(self.function)
    }

    fn check(&self, block: BlockId, inst: InstId) -> Check {
        let op = &self.function[inst].op;
        if let Op::Phi { incoming, .. } = op {
            self.phi_entries(block, incoming)?;
            return incoming
                .iter()
                .try_for_each(|&(from, value)| self.available(value, from, u32::MAX));
        }
        let reenters = op.successors().iter().any(|&target| Some(target) == self.entry);
        require(!reenters, "nothing may branch to the entry block")?;
        op.operands()
            .into_iter()
            .try_for_each(|value| self.available(value, block, self.order[inst]))
    }

    /// Requires that every path to place `index` of `block` computes `value`.
    fn available(&self, value: Value, block: BlockId, index: u32) -> Check {
        let Value::Inst(inst) = value else { return Ok(()) };
        let dominates = match self.function.block_of(inst) {
            _ if !self.cfg.is_reachable(block) => true,
            Some(home) if home == block => self.order[inst] < index,
            home => home.is_some_and(|home| self.dominators.dominates(home, block)),
        };
        if dominates {
            return Ok(());
        }
        Err(format!("`{}` does not dominate this use", self.printer().value(value)))
    }

    fn phi_entries(&self, block: BlockId, incoming: &[(BlockId, Value)]) -> Check {
        let name = |from| self.printer().block(from);
        let mut entries = FxHashMap::default();
        for &(from, value) in incoming {
            if !self.edges.contains_key(&(from, block)) {
                return Err(format!("`{}` does not branch to the block of this phi", name(from)));
            }
            let (first, count) = entries.entry(from).or_insert((value, 0));
            *count += 1;
            if self.differ(*first, value) {
                return Err(format!("the phi has different values for `{}`", name(from)));
            }
        }
        for &from in self.cfg.predecessors(block) {
            match (entries.get(&from), self.edges[&(from, block)]) {
                (None, _) => return Err(format!("the phi has no value for `{}`", name(from))),
                (Some(&(_, count)), edges) if count != edges => {
                    let from = name(from);
                    return Err(format!(
                        "the phi must name `{from}` once per edge: {edges}, not {count}"
                    ));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Whether LLVM would tell two values apart. It folds aggregates and expressions as it reads.
    fn differ(&self, a: Value, b: Value) -> bool {
        let may_fold = |id| {
            matches!(
                self.module.constants[id],
                Constant::Aggregate(_) | Constant::Bytes(_) | Constant::Expr(_)
            )
        };
        a != b
            && !matches!((a, b), (Value::Const(a), Value::Const(b)) if may_fold(a) || may_fold(b))
    }
}
