//! Pairs the functions of two modules, and loads those that have to run.

use std::borrow::Cow;

use amdsim_gcn::{LaunchBounds, Resources, Target, occupancy};
use amdsim_ir::analysis::Reach;
use amdsim_ir::{FuncId, Function, Module};
use amdsim_sim::{Loader, Probing};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::diff::{Diff, Unit};
use crate::entry::Wrapper;
use crate::ir_function::IrFunction;
use crate::options::PerFunction;
use crate::select::{is_discardable, is_dropped};
use crate::side::{Reference, Side, Sides};
use crate::{
    CheckOptions, Evidence, Footprint, FunctionResult, Reason, Verdict, checked_functions, explain,
    verdict,
};

/// Gives a verdict for each function of `before`, in its order. Functions are checked in
/// parallel on the rayon pool; the results do not depend on the number of threads.
///
/// Both modules must pass [`amdsim_ir::verify`].
pub fn check(before: &Module, after: &Module, options: &CheckOptions) -> Vec<FunctionResult> {
    let units = [Unit::new(before), Unit::new(after)];
    let twins: FxHashMap<_, _> =
        after.functions.iter().map(|(id, function)| (function.name(), id)).collect();
    let outline = |id: FuncId| {
        let twin = twins.get(before.functions[id].name()).copied();
        (blank(units.each_ref(), id, twin, options), Pair::new(&units, id, twin, options))
    };
    let (mut results, pairs): (Vec<_>, Vec<_>) =
        wanted(before, &options.functions).into_par_iter().map(outline).unzip();

    let mut modules = [before, after].map(Cow::Borrowed);
    let launchable =
        pairs.into_iter().map(|pair| pair.and_then(|pair| pair.with_kernels(&units, &mut modules)));
    let pairs: Vec<_> = launchable.collect();
    let runs_little = !options.budget.is_thorough() && options.launch.grid.is_none();
    let loader =
        |module| if runs_little { Loader::new(module).for_few_runs() } else { Loader::new(module) };
    let loaders =
        pairs.iter().any(Result::is_ok).then(|| modules.each_ref().map(|module| loader(module)));
    let options = PerFunction::new(options);
    results.par_iter_mut().zip(pairs).for_each(|(result, pair)| match (pair, &loaders) {
        (Ok(pair), Some(loaders)) => {
            pair.run(&units, loaders, &options.of(&result.function), result)
        }
        (pair, _) => result.verdict = pair.err().unwrap_or(Verdict::Unchanged),
    });
    results
}

/// Those of the functions `names` for which [`check`] would find nothing to run.
pub fn unchanged(before: &Module, after: &Module, names: &[String]) -> Vec<String> {
    let units = [Unit::new(before), Unit::new(after)];
    let twins: FxHashMap<_, _> =
        after.functions.iter().map(|(id, function)| (function.name(), id)).collect();
    let options = CheckOptions::default();
    let same = wanted(before, names)
        .into_iter()
        .map(|id| (id, before.functions[id].name()))
        .filter(|&(id, name)| {
            matches!(
                Pair::new(&units, id, twins.get(name).copied(), &options),
                Err(Verdict::Unchanged)
            )
        });
    same.map(|(_, name)| name.to_owned()).collect()
}

/// The definitions of these `names`, or with none all that get a verdict.
pub(crate) fn wanted(module: &Module, names: &[String]) -> Vec<FuncId> {
    if names.is_empty() {
        return checked_functions(module);
    }
    let names: FxHashSet<_> = names.iter().map(String::as_str).collect();
    let named = module
        .functions
        .iter()
        .filter(|(_, each)| !each.is_declaration() && names.contains(each.name()));
    named.map(|(id, _)| id).collect()
}

/// All of a result that needs no launch.
pub(crate) fn blank(
    units: [&Unit<'_>; 2],
    id: FuncId,
    twin: Option<FuncId>,
    options: &CheckOptions,
) -> FunctionResult {
    let footprint = |Unit { module, calls, cache, .. }: &Unit<'_>, id: FuncId| {
        let function = &module.functions[id];
        let is_wanted =
            function.is_kernel() && !function.is_declaration() && !options.skip_footprints;
        let target = is_wanted.then(|| Target::of(module, id, &options.target).ok())??;
        let resources = Resources::with_cache(module, id, &target, calls, cache);
        let bounds = LaunchBounds::of(module, id, &target);
        Some(Footprint {
            resources,
            occupancy: occupancy::llc(&target, &bounds, &resources.usage(0)).waves,
        })
    };
    let module = units[Side::Before].module;
    FunctionResult {
        function: module.functions[id].name().to_owned(),
        is_kernel: module.functions[id].is_kernel(),
        verdict: Verdict::Unchanged,
        evidence: Evidence::default(),
        warnings: Vec::new(),
        notes: Vec::new(),
        target: Target::of(module, id, &options.target).ok(),
        before: footprint(units[Side::Before], id),
        after: twin.and_then(|twin| footprint(units[Side::After], twin)),
        traffic: None,
    }
}

/// A function of both modules that has to run.
struct Pair {
    functions: [FuncId; 2],
    /// The kernels that launch them.
    kernels: [FuncId; 2],
    reaches: [Reach; 2],
    diff: Diff,
}

impl Pair {
    /// The pair, or the verdict if it is known without a launch.
    fn new(
        units: &[Unit<'_>; 2],
        id: FuncId,
        twin: Option<FuncId>,
        options: &CheckOptions,
    ) -> Result<Self, Verdict> {
        let old = &units[Side::Before].module.functions[id];
        let new = twin.map(|twin| &units[Side::After].module.functions[twin]);
        if is_discardable(old) && new.is_none_or(is_dropped) {
            return Err(Verdict::Unchanged);
        }
        let (Some(twin), Some(new)) = (twin, new.filter(|new| !new.is_declaration())) else {
            return Err(Reason::FunctionMissing.into());
        };
        let types = |side: Side, function: &Function| {
            let types = function.params.iter().map(|param| param.ty).chain([function.ret]);
            types.map(|ty| units[side].prints.ty(ty)).collect::<Vec<_>>()
        };
        if old.is_kernel() != new.is_kernel()
            || !old.is_kernel() && types(Side::Before, old) != types(Side::After, new)
        {
            return Err(Reason::SignatureChanged.into());
        }
        let functions = [id, twin];
        let reaches = Side::BOTH.map(|side| units[side].calls.reach(functions[side]));
        let diff = Diff::new(units.each_ref(), reaches.each_ref());
        if diff.is_empty && !options.always_run && !options.counters {
            return Err(Verdict::Unchanged);
        }
        Ok(Self { functions, kernels: functions, reaches, diff })
    }

    /// Adds a kernel to each module for a function that is none.
    fn with_kernels(
        mut self,
        units: &[Unit<'_>; 2],
        modules: &mut [Cow<'_, Module>; 2],
    ) -> Result<Self, Verdict> {
        let callees = Side::BOTH.map(|side| &units[side].module.functions[self.functions[side]]);
        if !callees[Side::Before].is_kernel() {
            let wrapper = Wrapper::new(units[Side::Before].module, callees[Side::Before]);
            let wrapper = wrapper.map_err(|error| explain::refusal(Side::Before, &error))?;
            self.kernels = Side::BOTH.map(|side| {
                wrapper.add_to(modules[side].to_mut(), self.functions[side], callees[side])
            });
        }
        Ok(self)
    }

    fn run(
        &self,
        units: &[Unit<'_>; 2],
        loaders: &[Loader<'_>; 2],
        options: &CheckOptions,
        result: &mut FunctionResult,
    ) {
        let probing =
            if options.budget.is_thorough() { Probing::Comparisons } else { Probing::Selects };
        let load = |side: Side| {
            let program = loaders[side].load_probed(self.kernels[side], &options.target, probing);
            let program = program.map_err(|error| Verdict::from(explain::refusal(side, &error)))?;
            let function = self.functions[side];
            let reach = &self.reaches[side];
            Ok(IrFunction { program, function, reach })
        };
        let loaded = load(Side::Before).and_then(|before| {
            let after = load(Side::After)?;
            if !takes_same_bytes([&before, &after]) {
                return Err(Reason::SignatureChanged.into());
            }
            Ok((before, after))
        });
        let is_only_measured = self.diff.is_empty && !options.always_run;
        let (before, after) = match loaded {
            Ok(loaded) => loaded,
            Err(_) if is_only_measured => return,
            Err(verdict) => {
                result.verdict = verdict;
                return;
            }
        };
        let callers = units[Side::Before].calls.callers(before.function);
        let is_called = callers.iter().any(|&caller| caller != before.function);
        let sides = Sides { reference: &Reference { ir: before, is_called }, candidate: &after };
        if is_only_measured {
            verdict::measure(sides, &self.diff, options, result);
        } else {
            verdict::decide(sides, &self.diff, options, result);
        }
    }
}

/// Whether the host passes both kernels their arguments in the same places.
fn takes_same_bytes(sides: [&IrFunction<'_>; 2]) -> bool {
    let [old, new] = sides.map(|side| {
        let explicit = side.program.kernarg().params.iter().filter(|param| !param.hidden);
        explicit.map(|param| (param.offset - side.program.kernarg().explicit_offset, param.size))
    });
    old.eq(new)
}
