//! One module, one way to change it, and the verdicts and costs that follow.

mod baseline;
mod bisect;
mod blame;
mod chain;
mod clang;
mod measure;
mod own_faults;
mod recover;
mod result;
mod witness;

use std::sync::Arc;

use amdsim_asm::Assembly;
use amdsim_check::CheckOptions;
use amdsim_gcn::ProcessorSource;
use amdsim_ir::FuncId;
use amdsim_passes::{
    Compilation, Error as PassError, Failure, FailureKind, Llc, RunLine, Transform,
};

use self::baseline::Baseline;
use self::chain::Chain;
pub use self::own_faults::OwnFaults;
pub use self::result::{Answer, Checked, Depth, JobResult, KernelFaults, Stage, Status, Witness};
use crate::{Error, Source};

/// The note on a check of llc's IR passes alone.
const AHEAD_OF_SELECTION: &str =
    "this stops ahead of instruction selection; pipeline=llc checks the machine code too";

/// Is told of each pass as its check starts.
type OnStep<'a> = &'a (dyn Fn(&str) + Sync);

/// How closely a pipeline of `opt`, or the IR passes of `llc`, are looked at. A function that is
/// miscompiled or left open gets steps in any case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// The last module is checked against the first.
    Ends,
    /// The passes that change each function are listed too.
    #[default]
    Passes,
    /// Each step gets a short search too, which finds faults that a later pass undoes.
    Steps,
}

/// Where `after` comes from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Change {
    /// It is given, as IR or as machine code. Every function is run, whether or not it differs.
    Given(Arc<Source>),
    /// Passes make it. Each step of a list is checked, and a pipeline as the job's [`Detail`] asks.
    Passes(Arc<Transform>),
    /// The IR passes of this `llc` make it. Costs are those of the code that
    /// it emits: without the passes that it can switch off, and with them.
    Backend(Llc),
    /// There is none; the job only measures the module.
    None,
    /// The module is what clang's front end makes of a source file, and the rest of that clang makes `after`.
    #[doc(hidden)]
    Clang(Arc<Compilation>),
}

/// One module and one way to change it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Job {
    /// What results call the input.
    pub file: String,
    /// The module before the change.
    pub source: Arc<Source>,
    /// The change.
    pub change: Change,
    /// How each step is checked. With `counters`, results have a [`Workload`](crate::Workload).
    pub options: CheckOptions,
    /// Another compiler, whose output stands as `before` in costs, workloads and diffs. Verdicts
    /// still compare with the input, as one correct output need not refine another.
    pub baseline: Option<Arc<Transform>>,
    /// Gives exact figures in place of estimates. It is kept from running the passes under test.
    pub llc: Option<Llc>,
    /// Gives the figures of `before`, in place of `llc`.
    pub baseline_llc: Option<Llc>,
    /// Look only for what the baseline does not have: a function that comes out of both the same is
    /// not run, and an old fault hides no new one of another kind.
    pub only_new: bool,
    /// How closely to look at a pipeline.
    pub detail: Detail,
    /// What its result must say in any case.
    pub notes: Vec<String>,
    /// Make a diff for every function that changed.
    pub diffs: bool,
    /// The RUN line that the job came from.
    pub run_line: Option<RunLine>,
    /// What is done about the kernel's own undefined behaviour.
    #[doc(hidden)]
    pub own_faults: OwnFaults,
}

impl Job {
    /// A job with default options.
    pub fn new(source: Arc<Source>, change: Change) -> Self {
        let file = source.name.clone();
        let options = CheckOptions::default();
        Self {
            file,
            source,
            change,
            options,
            baseline: None,
            llc: None,
            baseline_llc: None,
            only_new: false,
            detail: Detail::default(),
            notes: Vec::new(),
            diffs: false,
            run_line: None,
            own_faults: OwnFaults::default(),
        }
    }

    /// Does the job, on the rayon pool. `on_step` is told of each pass as its check starts.
    pub fn run(&self, on_step: &(dyn Fn(&str) + Sync)) -> Result<JobResult, Error> {
        if self.own_faults != OwnFaults::Ignored {
            return self.run_with_own_faults(on_step);
        }
        let job = self.clone().with_code_object()?;
        job.recover(job.run_once(on_step)?, on_step)
    }

    /// This job, with the code object stated that an old tool takes its module to be for.
    pub(crate) fn with_code_object(mut self) -> Result<Self, Error> {
        let flag = match &self.change {
            Change::Passes(transform) => transform.code_object_flag(),
            Change::Backend(llc) => Transform::llc_codegen(llc.clone()).code_object_flag(),
            Change::Given(_) | Change::None | Change::Clang(_) => None,
        };
        if let Some(flag) = flag {
            self.source = self.source.with_code_object(flag)?;
        }
        Ok(self)
    }

    /// Does the job as it stands, even if the compiler fails on a part of it.
    pub(crate) fn run_once(&self, on_step: OnStep<'_>) -> Result<JobResult, Error> {
        let mut chain = Chain::new(self)?;
        let baseline = Baseline::of(self, &chain.names())?;
        chain.same_as = baseline.as_ref().filter(|_| self.only_new);
        let mut result = JobResult {
            file: self.file.clone(),
            after_file: None,
            pass: None,
            run_line: self.run_line.clone(),
            steps: 0,
            functions: Vec::new(),
            failure: None,
            remarks: Vec::new(),
            notes: self.notes.clone(),
        };
        let ending = match &self.change {
            Change::None => Ok(()),
            Change::Clang(compilation) => return self.run_clang(compilation, on_step),
            Change::Given(after) => {
                result.after_file = Some(after.name.clone());
                self.verify(after)?.map(|()| chain.follow_given(after))
            }
            Change::Passes(transform) => {
                result.pass = Some(transform.name().to_owned());
                match transform.backend() {
                    Some(llc) => chain.follow_llc(transform, llc, &mut result.remarks),
                    None if transform.is_pipeline() => {
                        chain.follow_pipeline(transform, &mut result.remarks, on_step)
                    }
                    None => chain.follow_list(transform, &mut result.remarks, on_step),
                }
            }
            Change::Backend(llc) => {
                let transform = Transform::llc_codegen(llc.clone());
                result.pass = Some(transform.name().to_owned());
                result.notes.push(AHEAD_OF_SELECTION.to_owned());
                chain.follow_pipeline(&transform, &mut result.remarks, on_step)
            }
        };
        result.failure = match ending {
            Ok(()) => None,
            Err(PassError::Failed(failure)) => Some(failure),
            Err(error) => return Err(error.into()),
        };
        result.steps = chain.passes.len();
        let ends = chain.finish(result.failure.is_some());
        let start = ends.start.clone();
        if let Some(failure) = baseline.as_ref().and_then(|it| it.failure.as_ref()) {
            result.notes.push(format!("on the whole module, the baseline's {}", gist(failure)));
        }
        result.functions = match self.given_machine_code().is_some() || self.backend().is_some() {
            true => self.measure_machine_code(ends, baseline.as_ref()),
            false => self.measure(ends, baseline.as_ref(), &mut result.notes)?,
        };
        let target = result.functions[0].target;
        if self.run_line.is_some() && target.source == ProcessorSource::Default {
            result.notes.push(format!(
                "the RUN line names no processor, so it is run for {}",
                target.processor.name
            ));
        }
        baseline.map_or(Ok(()), |baseline| baseline.mark(&mut result, &start, on_step))?;
        Ok(result)
    }

    /// A job that only checks the functions `names` of `part`.
    fn on_part(&self, part: Arc<Source>, names: &[String]) -> Self {
        let mut job = Self::new(part, self.change.clone());
        job.options = self.options.clone();
        job.options.functions = names.to_vec();
        job
    }

    fn given_machine_code(&self) -> Option<&Assembly> {
        match &self.change {
            Change::Given(after) => after.assembly.as_ref(),
            _ => None,
        }
    }

    /// The `llc` whose machine code it checks.
    fn backend(&self) -> Option<&Llc> {
        match &self.change {
            Change::Passes(transform) => transform.backend(),
            _ => None,
        }
    }

    /// The functions that get a verdict.
    fn functions(&self) -> Result<Vec<FuncId>, Error> {
        let module = &self.source.module;
        let functions = match (&self.options.functions[..], self.given_machine_code()) {
            ([], Some(code)) => amdsim_check::checked_in_machine_code(module, code, &[]),
            ([], None) => amdsim_check::checked_functions(module),
            (names, _) => {
                names.iter().map(|name| self.source.function(name)).collect::<Result<_, _>>()?
            }
        };
        if functions.is_empty() {
            return Err(self.source.no_function("it defines no function".to_owned()));
        }
        Ok(functions)
    }

    /// A given `after` for another target is the user's mistake; invalid IR is the compiler's.
    fn verify(&self, after: &Source) -> Result<Result<(), PassError>, Error> {
        if after.assembly.is_some() {
            return Ok(Ok(()));
        }
        for function in amdsim_check::checked_functions(&after.module) {
            after.target(function, &self.options.target)?;
        }
        Ok(amdsim_ir::verify(&after.module).map_err(|error| {
            let message = format!("{}:{error}", after.name);
            Failure::new("the compiler", FailureKind::Invalid, message).into()
        }))
    }
}

/// The start of a tool's complaint, on one line.
pub(crate) fn gist(error: &impl ToString) -> String {
    error.to_string().lines().take(2).collect::<Vec<_>>().join(" ")
}
