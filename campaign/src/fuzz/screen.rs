//! The fast path of a campaign: transform many kernels at once, and check each briefly.

use std::collections::BTreeMap;
use std::sync::Arc;

use amdsim_check::{FunctionResult, Miscompile, Verdict};
use amdsim_ir::Module;
use amdsim_passes::{Error as PassError, Failure, Input, Llc, Transform};
use amdsim_workloads::Generator;

use super::batch::{Batch, Kernel};
use super::corpus::Corpus;
use super::folder::Fate;
use super::trigger::{Trigger, is_avoided};
use super::{Deadline, Kernels};
use crate::backend::output_at;
use crate::bug::{Trial, is_hang};
use crate::{Depth, Error, Source};

/// The reason why a kernel with a [`Trigger`] has no verdict.
pub(super) const AVOIDED: &str = "avoided";

/// Until it proves slow, a compiler gets its time limit divided by this for a batch.
const HASTE: u32 = 4;

/// How one kernel fared.
pub(super) enum Outcome {
    /// Time ran out, or another kernel made the compiler hang.
    NotTried,
    Unchanged,
    /// As far as this. The forms are those of its machine code that the corpus did not have.
    Equivalent(Depth, Vec<String>),
    Inconclusive(&'static str),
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
    pub(super) fn is_hang(&self) -> bool {
        matches!(self, Self::Failed(failure, _) if is_hang(failure))
    }

    fn severity(&self) -> u8 {
        match self {
            Self::NotTried | Self::Unchanged => 0,
            Self::Equivalent(..) => 1,
            Self::Inconclusive(_) => 2,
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
    /// The places of the kernels that are known to make the compiler hang.
    pub hung: &'a BTreeMap<u64, Fate>,
    /// Whether a run of the compiler gets its whole time limit. If not, a hang is only suspected.
    pub is_patient: bool,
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
        for (at, kernel) in
            kernels.iter().enumerate().filter(|(_, kernel)| !self.hung.contains_key(&kernel.place))
        {
            if is_avoided(self.triggers, self.batch, kernel) {
                outcomes[at] = Outcome::Inconclusive(AVOIDED);
            } else {
                let has_flags =
                    kernels.len() > 1 && !self.batch.module_of(kernel).named_metadata.is_empty();
                groups[usize::from(has_flags)].push(at);
            }
        }
        for group in groups.iter().filter(|group| !group.is_empty()) {
            if !outcomes.iter().any(Outcome::is_hang) {
                let own: Vec<_> = group.iter().map(|&at| kernels[at].clone()).collect();
                group
                    .iter()
                    .zip(self.together(&own)?)
                    .for_each(|(&at, outcome)| outcomes[at] = outcome);
            }
        }
        Ok(outcomes)
    }

    /// The outcomes of `kernels`, from one module.
    pub(super) fn together(&self, kernels: &[Kernel]) -> Result<Vec<Outcome>, Error> {
        if self.deadline.is_past() {
            return Ok(not_tried(kernels));
        }
        let error = match self.compare(kernels) {
            Ok(outcomes) => return Ok(outcomes),
            Err(PassError::Failed(failure)) if is_hang(&failure) => {
                return Ok(self.find_hang(kernels, failure));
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

    /// Blames one of `kernels` for the hang `failure`, and tries no other. Halving would cost a time limit
    /// at each step, so they are compiled one by one.
    fn find_hang(&self, kernels: &[Kernel], failure: Failure) -> Vec<Outcome> {
        let named = failure.function().and_then(|name| owner(kernels, name));
        let alone = || {
            let transform = &*self.batch.transform;
            let quick = (!self.is_patient).then(|| crate::reduce::impatient(transform));
            let hangs = |kernel: &Kernel| {
                let output =
                    self.output(quick.as_ref().unwrap_or(transform), &self.batch.module_of(kernel));
                matches!(output, Err(PassError::Failed(failure)) if is_hang(&failure))
            };
            kernels.iter().position(|kernel| kernels.len() == 1 || hangs(kernel))
        };
        let mut outcomes = not_tried(kernels);
        outcomes[named.or_else(alone).unwrap_or(0)] = Outcome::Failed(failure, kernels.to_vec());
        outcomes
    }

    fn depth(&self) -> Depth {
        if self.batch.transform.backend().is_some() { Depth::Machine } else { Depth::Ir }
    }

    fn output(
        &self,
        transform: &Transform,
        module: &Module,
    ) -> Result<Result<Source, amdsim_check::Reason>, PassError> {
        let text = transform.backend().map(|_| format!("{module:#}")).unwrap_or_default();
        output_at(
            self.depth(),
            transform,
            Input::new(&text, module, &self.batch.campaign.options.target),
            &[],
        )
    }

    /// The outcomes of `kernels`, unless the compiler fails on their module.
    fn compare(&self, kernels: &[Kernel]) -> Result<Vec<Outcome>, PassError> {
        let Batch { campaign, transform, .. } = self.batch;
        let stated = transform
            .code_object_flag()
            .and_then(|flag| self.batch.source(kernels).ok()?.with_code_object(flag).ok());
        let before =
            stated.map_or_else(|| self.batch.module(kernels), |source| source.module.clone());
        let hasty = transform
            .timeout()
            .filter(|_| !self.is_patient)
            .map(|whole| transform.with_timeout(whole / HASTE));
        let mut output = match self.output(hasty.as_ref().unwrap_or(transform), &before)? {
            Ok(output) => output,
            Err(reason) => {
                return Ok(kernels.iter().map(|_| Outcome::Inconclusive(reason.name())).collect());
            }
        };
        if !transform.is_built_in() && matches!(campaign.kernels, Kernels::Generated(_)) {
            strip_intrinsics(&mut output.module);
        }
        let output = Arc::new(output);
        let mut options = campaign.options.clone();
        options.keep_witness = true;
        options.fuses_floats |= transform.backend().is_some_and(Llc::fuses_floats);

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
                Outcome::Inconclusive(reason.name())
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
