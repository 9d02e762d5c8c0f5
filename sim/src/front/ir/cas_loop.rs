//! Loads that give a compare-and-swap loop its first guess.
//!
//! LLVM expands an atomic into a plain load and a `cmpxchg` loop, and people write the same by
//! hand. That load races, but the loop is right whatever it finds, so it counts as atomic.
//!
//! # Algorithm
//!
//! The value that each swap expects is traced back to its sources. A load among them is a first guess
//! if it comes through a phi, or if the swap is retried: some swap expects what this one has found.
//!
//! A loop must count alike before and after it is optimised, or its race would be put down to a pass.
//! So the trace goes through local variables, to the stores that reach each read, and through calls of
//! functions that only convert a value. A call of a function that swaps is itself a swap.
//!
//! # What it leaves out
//!
//! A guess that lies in a field of a structure, or is loaded in another function, stays a plain load.

use std::rc::Rc;

use amdsim_ir::analysis::Cfg;
use amdsim_ir::{BinaryOp, BlockId, Call, FuncId, Function, InstId, Module, Op, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::intrinsics::library_stem;

/// How many calls deep a swap or a conversion is looked for.
const MAX_CALL_DEPTH: u32 = 4;
/// The most casts between a variable and a pointer to it.
const MAX_CASTS: usize = 8;

/// Finds the first guesses in the functions of one module.
pub(super) struct CasLoops<'m> {
    module: &'m Module,
    /// By callee and depth of the call.
    summaries: FxHashMap<(FuncId, u32), Rc<Summary>>,
}

/// What a function does with its parameters, as indices.
#[derive(Default)]
struct Summary {
    /// Those that a swap expects.
    expected: Vec<usize>,
    /// Those that it returns, perhaps as another type.
    returned: Vec<usize>,
}

/// What is traced.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Traced {
    Value(Value),
    /// What an `alloca` holds in `block`: ahead of an instruction, or else at the end.
    Variable {
        alloca: InstId,
        block: BlockId,
        ahead_of: Option<InstId>,
    },
}

/// Where a value comes from.
#[derive(Default)]
struct Sources {
    /// Each load, and whether a phi lies on the way from it.
    loads: Vec<(InstId, bool)>,
    swaps: Vec<InstId>,
    params: Vec<usize>,
}

impl<'m> CasLoops<'m> {
    pub(super) fn new(module: &'m Module) -> Self {
        Self { module, summaries: FxHashMap::default() }
    }

    /// The loads of `function` that give a loop its first guess.
    pub(super) fn first_guesses(&mut self, function: &Function, cfg: &Cfg) -> FxHashSet<InstId> {
        let mut tracer = Tracer { loops: self, function, cfg, depth: 0 };
        let mut swaps = Vec::new();
        for inst in function.all_insts() {
            let expected = tracer.expected_by(inst);
            if !expected.is_empty() {
                swaps.push((inst, tracer.sources(expected)));
            }
        }
        let retried: FxHashSet<_> = swaps.iter().flat_map(|(_, sources)| &sources.swaps).collect();
        let mut guesses = FxHashSet::default();
        for (swap, sources) in &swaps {
            for &(load, passes_phi) in &sources.loads {
                if passes_phi || retried.contains(swap) {
                    guesses.insert(load);
                }
            }
        }
        guesses
    }

    fn summary(&mut self, callee: FuncId, depth: u32) -> Rc<Summary> {
        let function = &self.module.functions[callee];
        if function.is_declaration() || depth > MAX_CALL_DEPTH {
            return Rc::default();
        }
        if let Some(known) = self.summaries.get(&(callee, depth)) {
            return known.clone();
        }
        let mut tracer = Tracer { loops: self, function, cfg: &Cfg::new(function), depth };
        let expected = function.all_insts().flat_map(|inst| tracer.expected_by(inst)).collect();
        let returned = function.all_insts().filter_map(|inst| match function[inst].op {
            Op::Ret(value) => value.map(Traced::Value),
            _ => None,
        });
        let summary = Rc::new(Summary {
            expected: tracer.sources(expected).params,
            returned: tracer.sources(returned.collect()).params,
        });
        self.summaries.insert((callee, depth), summary.clone());
        summary
    }
}

/// Traces values within one function, which lies `depth` calls below the one that is asked about.
struct Tracer<'a, 'm> {
    loops: &'a mut CasLoops<'m>,
    function: &'a Function,
    cfg: &'a Cfg,
    depth: u32,
}

impl Tracer<'_, '_> {
    /// What `inst` expects to find, if it is a swap.
    fn expected_by(&mut self, inst: InstId) -> Vec<Traced> {
        match &self.function[inst].op {
            &Op::CmpXchg { expected, .. } => vec![Traced::Value(expected)],
            Op::Call(call) => match self.pointer_to_expected(call) {
                Some(pointer) => Vec::from_iter(self.contents(pointer, inst)),
                None if self.calls_library(call, &["atomic_cmpxchg"]) => arguments(call, &[1]),
                None => arguments(call, &self.summary_of(call).expected),
            },
            _ => Vec::new(),
        }
    }

    /// OpenCL 2's swap takes a pointer to the expected value, and leaves there what it has found.
    fn pointer_to_expected(&self, call: &Call) -> Option<Value> {
        let stems = ["atomic_compare_exchange_strong", "atomic_compare_exchange_weak"];
        if self.calls_library(call, &stems) { argument(call, 1) } else { None }
    }

    fn calls_library(&self, call: &Call, stems: &[&str]) -> bool {
        let module = self.loops.module;
        let stem = module.callee(call).and_then(|id| library_stem(module.functions[id].name()));
        stem.is_some_and(|stem| stems.contains(&&*stem))
    }

    fn summary_of(&mut self, call: &Call) -> Rc<Summary> {
        let callee = self.loops.module.callee(call);
        callee.map(|id| self.loops.summary(id, self.depth + 1)).unwrap_or_default()
    }

    fn sources(&mut self, start: Vec<Traced>) -> Sources {
        let function = self.function;
        let mut sources = Sources::default();
        let mut work: Vec<_> = start.into_iter().map(|traced| (traced, false)).collect();
        let mut seen = FxHashSet::default();
        while let Some((traced, mut passes_phi)) = work.pop() {
            if !seen.insert((traced, passes_phi)) {
                continue;
            }
            let earlier = match traced {
                Traced::Value(Value::Const(_)) => continue,
                Traced::Value(Value::Param(index)) => {
                    sources.params.push(index as usize);
                    continue;
                }
                Traced::Value(Value::Inst(inst)) if !self.expected_by(inst).is_empty() => {
                    sources.swaps.push(inst);
                    continue;
                }
                Traced::Value(Value::Inst(inst)) => match &function[inst].op {
                    &Op::Load { ptr, .. } => {
                        let variable = self.contents(ptr, inst);
                        if variable.is_none() {
                            sources.loads.push((inst, passes_phi));
                        }
                        Vec::from_iter(variable)
                    }
                    Op::Call(call) => arguments(call, &self.summary_of(call).returned),
                    op @ (Op::Phi { .. }
                    | Op::Cast { .. }
                    | Op::Freeze(_)
                    | Op::ExtractValue { .. }
                    | Op::Binary { op: BinaryOp::And | BinaryOp::Or, .. }) => {
                        passes_phi |= matches!(op, Op::Phi { .. });
                        op.operands().into_iter().map(Traced::Value).collect()
                    }
                    _ => continue,
                },
                Traced::Variable { alloca, block, ahead_of } => {
                    self.last_written(alloca, block, ahead_of)
                }
            };
            work.extend(earlier.into_iter().map(|traced| (traced, passes_phi)));
        }
        sources
    }

    /// What the last write in `block` puts in a variable, or else the variable as the block gets it.
    fn last_written(
        &self,
        alloca: InstId,
        block: BlockId,
        ahead_of: Option<InstId>,
    ) -> Vec<Traced> {
        let earlier = self.function.insts(block).take_while(|&inst| Some(inst) != ahead_of);
        let writes = earlier.filter_map(|inst| self.write(inst));
        match writes.filter(|&(pointer, _)| self.variable(pointer) == Some(alloca)).last() {
            Some((_, written)) => Vec::from_iter(written),
            None => {
                let at_end = |&block| Traced::Variable { alloca, block, ahead_of: None };
                self.cfg.predecessors(block).iter().map(at_end).collect()
            }
        }
    }

    /// Where `inst` writes, and what, if that can be traced.
    fn write(&self, inst: InstId) -> Option<(Value, Option<Traced>)> {
        let module = self.loops.module;
        match &self.function[inst].op {
            &Op::Store { ptr, value, .. } => Some((ptr, Some(Traced::Value(value)))),
            Op::Call(call)
                if module.functions[module.callee(call)?].intrinsic() == Some("memcpy") =>
            {
                Some((argument(call, 0)?, self.contents(argument(call, 1)?, inst)))
            }
            Op::Call(call) => {
                Some((self.pointer_to_expected(call)?, Some(Traced::Value(Value::Inst(inst)))))
            }
            _ => None,
        }
    }

    /// What `reader` finds at `pointer`, if that is a local variable.
    fn contents(&self, pointer: Value, reader: InstId) -> Option<Traced> {
        let alloca = self.variable(pointer)?;
        let block = self.function.block_of(reader)?;
        Some(Traced::Variable { alloca, block, ahead_of: Some(reader) })
    }

    /// The `alloca` that `pointer` is, casts apart.
    fn variable(&self, mut pointer: Value) -> Option<InstId> {
        for _ in 0..=MAX_CASTS {
            let Value::Inst(inst) = pointer else { return None };
            match self.function[inst].op {
                Op::Alloca { .. } => return Some(inst),
                Op::Cast { value, .. } => pointer = value,
                _ => return None,
            }
        }
        None
    }
}

fn argument(call: &Call, index: usize) -> Option<Value> {
    call.args.get(index)?.value()
}

fn arguments(call: &Call, indices: &[usize]) -> Vec<Traced> {
    indices.iter().filter_map(|&index| argument(call, index)).map(Traced::Value).collect()
}
