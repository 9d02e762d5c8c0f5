//! The fast path of a campaign: transform many kernels at once, and check each briefly.

use std::sync::Arc;
use std::time::Duration;

use amdsim_check::{FunctionResult, Miscompile, Reason, Verdict};
use amdsim_ir::Module;
use amdsim_passes::{Error as PassError, Failure, Input, Transform};
use amdsim_workloads::Generator;

use super::batch::{Batch, Kernel};
use super::corpus::Corpus;
use super::pace::Pace;
use super::trigger::{Trigger, is_avoided};
use super::{Deadline, Kernels};
use crate::backend::{options_for, output_at};
use crate::bug::{Trial, is_hang};
use crate::{Depth, Error, Source};

/// The reason why a kernel with a [`Trigger`] has no verdict.
pub(super) const AVOIDED: &str = "avoided";

/// How one kernel fared.
pub(super) enum Outcome {
    /// Time ran out, or a kernel ahead of it made the compiler hang.
    NotTried,
    Unchanged,
    /// As far as this. The forms are those of its machine code that the corpus did not have.
    Equivalent(Depth, Vec<String>),
    Inconclusive(&'static str),
    /// It has this, which is not modelled.
    Unsupported(String),
    /// It is miscompiled, and by the baseline too.
    InBaseline,
    /// The compiler would not read it.
    Rejected(PassError),
    /// The compiler failed on the module of these kernels.
    Failed(Failure, Vec<Kernel>),
    Miscompile(Box<Suspect>),
}

/// A miscompile that the fast path has found.
pub(super) struct Suspect {
    pub function: String,
    pub found: Box<Miscompile>,
    /// Where it arose.
    pub depth: Depth,
    /// The kernels of the module that it was found in.
    pub company: Vec<Kernel>,
    /// What the compiler made of that module.
    pub output: Arc<Source>,
}

impl Outcome {
    fn of_reason(reason: &Reason) -> Self {
        match reason {
            Reason::Unsupported { what, .. } => Self::Unsupported(what.clone()),
            _ => Self::Inconclusive(reason.name()),
        }
    }

    pub(super) fn is_hang(&self) -> bool {
        matches!(self, Self::Failed(failure, _) if is_hang(failure))
    }

    fn severity(&self) -> u8 {
        match self {
            Self::NotTried | Self::Unchanged => 0,
            Self::Equivalent(..) => 1,
            Self::Inconclusive(_) | Self::Unsupported(_) => 2,
            Self::InBaseline => 3,
            Self::Rejected(_) | Self::Failed(..) | Self::Miscompile(_) => 4,
        }
    }
}

/// What screening goes by.
pub(super) struct Screen<'a> {
    pub batch: &'a Batch<'a>,
    pub corpus: &'a Corpus,
    pub triggers: &'a [Trigger],
    pub pace: &'a Pace<'a>,
    pub deadline: Deadline,
}

/// LLVM gives intrinsics their attributes as it reads them, which would make every generated
/// kernel count as changed.
fn strip_intrinsics(module: &mut Module) {
    for id in module.functions.keys().collect::<Vec<_>>() {
        let function = &mut module.functions[id];
        if function.intrinsic().is_some() {
            let params = function.params.iter_mut().map(|param| &mut param.attributes);
            let own = [&mut function.attributes, &mut function.ret_attributes];
            params.chain(own).for_each(|attributes| attributes.0.clear());
        }
    }
}

fn not_tried(kernels: &[Kernel]) -> Vec<Outcome> {
    kernels.iter().map(|_| Outcome::NotTried).collect()
}

/// The index of the kernel that the symbol of this name belongs to.
fn owner(kernels: &[Kernel], symbol: &str) -> Option<usize> {
    let seed = Generator::seed_of(symbol)?;
    kernels.iter().position(|kernel| kernel.seed() == seed)
}

impl Screen<'_> {
    /// One outcome for each kernel of the batch.
    pub(super) fn all(&self) -> Result<Vec<Outcome>, Error> {
        let kernels = &self.batch.kernels;
        let mut outcomes = not_tried(kernels);
        // A module flag would reach the other kernels of its module, as that of the sanitizer does.
        let mut groups = [Vec::new(), Vec::new()];
        for (at, kernel) in kernels.iter().enumerate() {
            if is_avoided(self.triggers, self.batch, kernel) {
                outcomes[at] = Outcome::Inconclusive(AVOIDED);
            } else {
                let has_flags =
                    kernels.len() > 1 && !self.batch.module_of(kernel).named_metadata.is_empty();
                groups[usize::from(has_flags)].push(at);
            }
        }
        for group in &groups {
            for run in group.chunks(self.pace.most_kernels()) {
                let own: Vec<_> = run.iter().map(|&at| kernels[at].clone()).collect();
                run.iter()
                    .zip(self.together(&own)?)
                    .for_each(|(&at, outcome)| outcomes[at] = outcome);
                if run.iter().any(|&at| outcomes[at].is_hang()) {
                    break;
                }
            }
        }
        Ok(outcomes)
    }

    /// The outcomes of `kernels`, from one module. Those behind a hang are not tried.
    pub(super) fn together(&self, kernels: &[Kernel]) -> Result<Vec<Outcome>, Error> {
        self.within(kernels, self.pace.for_batch())
    }

    /// The same, with this time `limit` for the compiler.
    fn within(&self, kernels: &[Kernel], limit: Duration) -> Result<Vec<Outcome>, Error> {
        if self.deadline.is_past() || kernels.is_empty() {
            return Ok(not_tried(kernels));
        }
        let error = match self.compare(kernels, limit) {
            Ok(outcomes) => return Ok(outcomes),
            Err(PassError::Failed(failure)) if is_hang(&failure) => {
                return self.after_timeout(kernels, failure, limit);
            }
            Err(error @ (PassError::Failed(_) | PassError::Rejected { .. })) => error,
            Err(error) => return Err(error.into()),
        };
        // LLVM says which function it failed on, which saves halving the batch.
        if let PassError::Failed(failure) = &error
            && let Some(at) = failure.function().and_then(|name| owner(kernels, name))
            && kernels.len() > 1
        {
            let mut outcomes = self.together(&[&kernels[..at], &kernels[at + 1..]].concat())?;
            outcomes.insert(at, Outcome::Failed(failure.clone(), kernels.to_vec()));
            return Ok(outcomes);
        }
        let mut outcomes = vec![Outcome::Unchanged];
        if kernels.len() > 1 {
            let (first, second) = kernels.split_at(kernels.len() / 2);
            outcomes = self.together(first)?;
            let has_hang = outcomes.iter().any(Outcome::is_hang);
            outcomes.extend(if has_hang { not_tried(second) } else { self.together(second)? });
        }
        // If neither half fails, it takes kernels of both.
        if !outcomes.iter().any(|one| {
            matches!(one, Outcome::Failed(..) | Outcome::Rejected(_) | Outcome::NotTried)
        }) {
            let mildest = outcomes.iter_mut().min_by_key(|outcome| outcome.severity());
            *mildest.expect("a kernel") = match error {
                PassError::Failed(failure) => Outcome::Failed(failure, kernels.to_vec()),
                error => Outcome::Rejected(error),
            };
        }
        Ok(outcomes)
    }

    /// The outcomes of `kernels`, on which the compiler has passed `limit`. Halving would cost that
    /// much at each step, so they go one by one.
    fn after_timeout(
        &self,
        kernels: &[Kernel],
        failure: Failure,
        limit: Duration,
    ) -> Result<Vec<Outcome>, Error> {
        let for_one = self.pace.for_one();
        // The compiler is slow to start.
        if limit < for_one {
            return self.within(kernels, for_one);
        }
        if kernels.len() == 1 {
            return Ok(vec![Outcome::Failed(failure, kernels.to_vec())]);
        }
        let alone = |at: usize| self.within(&kernels[at..=at], for_one);
        let mut outcomes = Vec::new();
        if let Some(at) = failure.function().and_then(|name| owner(kernels, name))
            && let Some(hang) = alone(at)?.pop().filter(Outcome::is_hang)
        {
            outcomes = self.together(&kernels[..at])?;
            outcomes.push(hang);
        }
        while outcomes.len() < kernels.len() && !outcomes.last().is_some_and(Outcome::is_hang) {
            outcomes.extend(alone(outcomes.len())?);
        }
        if !outcomes.iter().any(Outcome::is_hang) {
            self.pace.slow_down();
        }
        outcomes.resize_with(kernels.len(), || Outcome::NotTried);
        Ok(outcomes)
    }

    fn depth(&self) -> Depth {
        if self.batch.transform.backend().is_some() { Depth::Machine } else { Depth::Ir }
    }

    fn output(
        &self,
        transform: &Transform,
        module: &Module,
    ) -> Result<Result<Source, Reason>, PassError> {
        let text = transform.backend().map(|_| format!("{module:#}")).unwrap_or_default();
        output_at(
            self.depth(),
            transform,
            Input::new(&text, module, &self.batch.campaign.options.target),
            &[],
        )
    }

    /// The outcomes of `kernels`, unless the compiler fails on their module.
    fn compare(&self, kernels: &[Kernel], limit: Duration) -> Result<Vec<Outcome>, PassError> {
        let Batch { campaign, transform, .. } = self.batch;
        let stated = transform
            .code_object_flag()
            .and_then(|flag| self.batch.source(kernels).ok()?.with_code_object(flag).ok());
        let before =
            stated.map_or_else(|| self.batch.module(kernels), |source| source.module.clone());
        let limited = transform.timeout().map(|_| transform.with_timeout(limit));
        let mut output = match self.output(limited.as_ref().unwrap_or(transform), &before)? {
            Ok(output) => output,
            Err(reason) => {
                return Ok(kernels.iter().map(|_| Outcome::of_reason(&reason)).collect());
            }
        };
        if !transform.is_built_in() && matches!(campaign.kernels, Kernels::Generated(_)) {
            strip_intrinsics(&mut output.module);
        }
        let output = Arc::new(output);
        let mut options = options_for(transform.backend(), &campaign.options);
        options.keep_witness = true;

        let mut outcomes: Vec<_> = kernels.iter().map(|_| Outcome::Unchanged).collect();
        for result in output.check_against(&before, &options) {
            let at = owner(kernels, &result.function).unwrap_or(0);
            let outcome = self.outcome(result, &kernels[at], kernels, &output);
            if outcome.severity() > outcomes[at].severity() {
                outcomes[at] = outcome;
            }
        }
        for function in output.assembly.iter().flat_map(|code| &code.functions) {
            if let Outcome::Equivalent(_, forms) =
                &mut outcomes[owner(kernels, &function.name).unwrap_or(0)]
            {
                forms.extend(self.corpus.new_forms(function));
            }
        }
        Ok(outcomes)
    }

    /// The outcome that `result`, of a function of `kernel`, stands for.
    fn outcome(
        &self,
        result: FunctionResult,
        kernel: &Kernel,
        company: &[Kernel],
        output: &Arc<Source>,
    ) -> Outcome {
        let FunctionResult { function, verdict, .. } = result;
        match verdict {
            Verdict::Unchanged => Outcome::Unchanged,
            Verdict::Equivalent => Outcome::Equivalent(self.depth(), Vec::new()),
            Verdict::Inconclusive(reason) => {
                log::debug!("@{function} is inconclusive: {reason}");
                Outcome::of_reason(&reason)
            }
            Verdict::Miscompile(found) => {
                log::debug!("@{function} is miscompiled: {}", found.finding.message);
                let suspect = Suspect {
                    function,
                    found,
                    depth: self.depth(),
                    company: company.to_vec(),
                    output: output.clone(),
                };
                self.examine(suspect, kernel)
            }
        }
    }

    /// Compiles `kernel` alone, to learn whether the baseline has the fault, or the IR has it already.
    fn examine(&self, mut suspect: Suspect, kernel: &Kernel) -> Outcome {
        let baseline = self.batch.baseline();
        if (baseline.is_some() || suspect.depth == Depth::Machine)
            && let Ok(alone) = self.batch.source(std::slice::from_ref(kernel))
        {
            let launch = suspect.found.witness.clone().into();
            let trial = Trial::of_witness(
                &self.batch.campaign.options,
                &suspect.function,
                launch,
                suspect.depth,
            );
            if baseline.is_some_and(|baseline| trial.is_old(&baseline, &alone)) {
                return Outcome::InBaseline;
            }
            if suspect.depth == Depth::Machine
                && let Ok(Ok(ir)) = output_at(
                    Depth::Ir,
                    &self.batch.transform,
                    alone.input(&trial.options.target),
                    &[],
                )
                && let Some(Verdict::Miscompile(found)) =
                    ir.check_against(&alone.module, &trial.options).pop().map(|it| it.verdict)
            {
                suspect.found = found;
                suspect.depth = Depth::Ir;
            }
        }
        Outcome::Miscompile(Box::new(suspect))
    }
}
