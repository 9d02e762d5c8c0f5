//! Whose fault is it? Runs the input by itself, before any compiler is judged.
//!
//! A launch that the user gave in full is one that the kernel is meant for, so each fault on it is the
//! kernel's. A launch that amdsim made up may break the kernel's unwritten rules, so it shows less.

use amdsim_check::{
    EntryPoints, FindingKind, OwnFault, Reason, Runner, Sought, describe_launch, runs_cleanly,
};
use amdsim_ir::FuncId;
use amdsim_sim::{Concession, FaultKind, PartialLaunch};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Answer, Change, Checked, Depth, Job, JobResult, KernelFaults, OnStep, Stage};
use crate::Error;

/// What a job does about the undefined behaviour of its input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OwnFaults {
    /// It is not looked for. The search discards the launches that have any.
    #[default]
    Ignored,
    /// That on the user's launch is reported beside the verdict. IR may race or store undef on purpose.
    Shown,
    /// It takes the place of a verdict on the compiler. This is for source.
    Decide,
}

impl Job {
    pub(super) fn run_with_own_faults(&self, on_step: OnStep<'_>) -> Result<JobResult, Error> {
        let mut job = Self { own_faults: OwnFaults::Ignored, ..self.clone() };
        let functions = self.functions()?;
        let entry_points = EntryPoints::new(&self.source.module, functions.iter().copied());
        let runner = &Runner::new(&entry_points);
        let is_given = |&function: &FuncId| self.is_launch_given(&entry_points, function);
        let given: FxHashSet<_> = functions.iter().copied().filter(is_given).collect();
        let on_given_launch = |&function: &FuncId| {
            let launch = self.options.launch.clone();
            Some((function, self.faults_on(runner, function, launch, Sought::Everything)?))
        };
        let mut faulty: FxHashMap<_, _> = given.iter().filter_map(on_given_launch).collect();
        let decides = self.own_faults == OwnFaults::Decide && !matches!(self.change, Change::None);
        if decides && functions.iter().all(|function| faulty.contains_key(function)) {
            job.change = Change::None;
            job.baseline = None;
            job.options.counters = false;
        } else if decides && self.options.launch.args.is_empty() {
            // The search only keeps a typical launch in order to count on it.
            job.options.counters = true;
        }
        job.options.is_about_one_launch =
            decides && functions.iter().all(|function| given.contains(function));
        let mut result = job.run(on_step)?;
        result.pass = result.pass.or_else(|| self.change_name());
        for checked in &mut result.functions {
            let Some(function) = self.source.module.function_named(&checked.function) else {
                continue;
            };
            match faulty.remove(&function) {
                Some(own) => {
                    let own = KernelFaults { launch: None, ..own };
                    let kind = own.faults[0].kind;
                    checked.own_faults = Some(Box::new(own));
                    if decides {
                        self.acquit_compiler(checked);
                    } else if !matches!(self.change, Change::None) {
                        checked.notes.push(format!(
                            "the kernel itself is at fault on this launch [{kind}]; the verdict is only about the compiler"
                        ));
                    }
                }
                None if decides && !given.contains(&function) => {
                    self.look_at_made_up_launch(runner, function, checked)
                }
                None => {}
            }
            if self.own_faults == OwnFaults::Decide {
                // It is about attributes that the author of source neither wrote nor sees.
                checked.notes.retain(|note| !note.contains(Concession::KernelIds.phrase()));
            }
            if !self.options.counters {
                checked.workload = None;
                checked.lines.clear();
            }
        }
        Ok(result)
    }

    fn change_name(&self) -> Option<String> {
        match &self.change {
            Change::Passes(transform) => Some(transform.name().to_owned()),
            Change::Backend(_) => Some("codegen".to_owned()),
            Change::Clang(compilation) => Some(compilation.name()),
            Change::Given(_) | Change::None => None,
        }
    }

    /// Whether the user has given the grid and every argument of `function`.
    fn is_launch_given(&self, entry_points: &EntryPoints<'_>, function: FuncId) -> bool {
        let launch = &self.options.launch;
        launch.grid.is_some()
            && entry_points
                .get(function)
                .is_some_and(|(module, kernel)| launch.clone().complete(module, kernel).is_ok())
    }

    fn faults_on(
        &self,
        runner: &Runner<'_>,
        function: FuncId,
        launch: PartialLaunch,
        sought: Sought,
    ) -> Option<KernelFaults> {
        if runs_cleanly(runner, function, launch.clone(), &self.options, sought) {
            return None;
        }
        let module = &self.source.module;
        let (faults, launch) =
            amdsim_check::own_faults(module, function, launch, &self.options, sought)?;
        let launch = describe_launch(module, function, &launch, faults.first()?.at.item);
        Some(KernelFaults { source: self.source.clone(), faults, launch: Some(launch) })
    }

    /// Looks at the witness of a miscompile, or else at the most typical launch of the search.
    fn look_at_made_up_launch(&self, runner: &Runner<'_>, function: FuncId, checked: &mut Checked) {
        let sought = match &checked.answer {
            // A wrong value is one that the kernel defines, whatever else it does.
            Answer::Miscompile(_, witness) if witness.finding.kind == FindingKind::WrongValue => {
                return;
            }
            Answer::Miscompile(_, witness) => {
                let launch = witness.launch.clone().into();
                let own = self.faults_on(runner, function, launch, Sought::Everything);
                // A group of the wrong shape brings many races, and the judge has allowed for them.
                let is_race = |fault: &OwnFault| fault.kind == FindingKind::Fault(FaultKind::Race);
                checked.own_faults =
                    own.filter(|own| !own.faults.iter().any(is_race)).map(Box::new);
                return self.acquit_compiler(checked);
            }
            Answer::Inconclusive(..) => Sought::Uninitialised,
            // A group that is too small leaves tiles unwritten, and other launches have gone well.
            _ => Sought::UninitialisedVariables,
        };
        let typical = checked.workload.as_ref().map(|it| it.launch.clone().into());
        let launch = typical.unwrap_or_else(|| self.options.launch.clone());
        checked.own_faults = self.faults_on(runner, function, launch, sought).map(Box::new);
    }

    /// Puts the first of its own faults in the place of the verdict on `checked`.
    fn acquit_compiler(&self, checked: &mut Checked) {
        let Some(own) = &checked.own_faults else { return };
        let source = self.source.clone();
        let stage =
            Stage { pass: self.change_name(), number: None, before: source.clone(), after: source };
        let reason = Reason::KernelUndefined(own.faults[0].clone());
        checked.answer = Answer::Inconclusive(stage, Box::new(reason));
        checked.depth = Depth::Ir;
        checked.notes.clear();
        checked.diff = None;
        // The figures of unoptimised code would only mislead.
        checked.before = None;
        checked.after = None;
        checked.compiled = [None, None];
    }
}
