//! Whether a smaller module still shows the bug.

use std::sync::Arc;

use amdsim_check::{CheckOptions, FindingKind, Verdict};
use amdsim_passes::{Error as PassError, Failure, Transform};
use amdsim_sim::{Launch, PartialLaunch};

use crate::backend::{options_for, output_at};
use crate::bug::is_alike;
use crate::{Bug, Depth, Error, Source, Symptom};

/// The launches that a module gets once the last witness has failed on it.
const LAUNCHES: u32 = 16;

enum Wanted {
    Miscompile { function: String, kind: FindingKind },
    Failure(Failure),
}

pub(super) struct Oracle<'a> {
    pub bug: &'a Bug,
    transform: &'a Transform,
    /// A compiler in which the bug must not show.
    baseline: Option<Transform>,
    wanted: Wanted,
    /// Whether later passes hide the miscompile, so that each step has to be checked.
    by_steps: bool,
}

/// The launch that showed the bug last, with the names of the parameters that it was for.
#[derive(Default)]
pub(super) struct Proof(Option<(Launch, Vec<Option<String>>)>);

fn parameters(source: &Source, function: Option<&str>) -> Vec<Option<String>> {
    let function = function.and_then(|name| source.module.function_named(name));
    let params = function.map_or(&[][..], |id| &source.module.functions[id].params);
    params.iter().map(|param| param.name.clone()).collect()
}

impl Proof {
    fn new(launch: Launch, source: &Source, function: &str) -> Self {
        Self(Some((launch, parameters(source, Some(function)))))
    }

    /// The launch, for a signature that may have lost and gained parameters.
    pub fn launch_of(&self, source: &Source, function: Option<&str>) -> PartialLaunch {
        let Some((launch, old)) = &self.0 else { return PartialLaunch::default() };
        let mut partial = PartialLaunch::from(launch.clone());
        let new = parameters(source, function);
        if new != *old {
            let arg = |name: &Option<String>| {
                let index = old.iter().position(|old| old == name && name.is_some())?;
                launch.args.get(index).cloned()
            };
            partial.args = new.iter().map(arg).collect();
        }
        partial
    }
}

impl<'a> Oracle<'a> {
    pub fn new(bug: &'a Bug) -> Result<(Self, Proof), Error> {
        let transform = bug.transform().expect("only a compiler's input is reduced");
        let (wanted, proof) = match bug.symptom() {
            Symptom::Failure(failure) => (Wanted::Failure(failure.clone()), Proof::default()),
            Symptom::Miscompile(checked, _, witness) => {
                let function = checked.function.clone();
                let kind = witness.finding.kind;
                let proof = Proof::new(witness.launch.clone(), bug.input(), &function);
                (Wanted::Miscompile { function, kind }, proof)
            }
        };
        let mut oracle = Self { bug, transform, baseline: bug.baseline(), wanted, by_steps: false };
        oracle.by_steps = !bug.is_hang() && oracle.shows(&bug.job.source, &proof)?.is_none();
        Ok((oracle, proof))
    }

    /// The function that is miscompiled.
    pub fn function(&self) -> Option<&str> {
        match &self.wanted {
            Wanted::Miscompile { function, .. } => Some(function),
            Wanted::Failure(_) => None,
        }
    }

    /// A proof that `source` has the bug, and that the baseline does not.
    pub fn test(&self, source: &Arc<Source>, last: &Proof) -> Result<Option<Proof>, Error> {
        let is_old = |proof: &Proof| {
            self.baseline.as_ref().is_some_and(|baseline| {
                let mut trial = self.bug.trial();
                trial.options.launch = proof.launch_of(source, self.function());
                trial.is_old(baseline, source)
            })
        };
        Ok(self.shows(source, last)?.filter(|proof| !is_old(proof)))
    }

    fn shows(&self, source: &Arc<Source>, last: &Proof) -> Result<Option<Proof>, Error> {
        if self.by_steps {
            return self.test_steps(source, last);
        }
        match (&self.wanted, self.compile(source)) {
            (Wanted::Miscompile { function, kind }, Ok(Some(after))) => {
                let witness = self.searches(source, last).find_map(|options| {
                    match after.check_against(&source.module, &options).pop()?.verdict {
                        Verdict::Miscompile(found) if found.finding.kind == *kind => Some(found),
                        _ => None,
                    }
                });
                Ok(witness.map(|found| Proof::new(found.witness, source, function)))
            }
            (Wanted::Failure(wanted), Err(PassError::Failed(failure))) => {
                Ok(is_alike(&failure, wanted).then(Proof::default))
            }
            (_, Ok(_) | Err(PassError::Failed(_) | PassError::Rejected { .. })) => Ok(None),
            (_, Err(error)) => Err(error.into()),
        }
    }

    /// What the compiler makes of `source`, as far as the bug needs it, if that can be checked.
    fn compile(&self, source: &Source) -> Result<Option<Source>, PassError> {
        let options = &self.bug.job.options;
        let depth = if self.function().is_some() { self.bug.depth() } else { Depth::Machine };
        Ok(output_at(depth, self.transform, source.input(&options.target), &options.functions)?
            .ok())
    }

    fn test_steps(&self, source: &Arc<Source>, last: &Proof) -> Result<Option<Proof>, Error> {
        for options in self.searches(source, last) {
            let mut job = self.bug.job.clone();
            job.source = source.clone();
            job.options = options;
            let found = match Bug::find(job) {
                Err(Error::NoFunction { .. } | Error::Passes(PassError::Rejected { .. })) => None,
                found => found?,
            };
            let same = |bug: &Bug| (bug.kind(), bug.pass()) == (self.bug.kind(), self.bug.pass());
            match found.filter(same).as_ref().map(Bug::symptom) {
                Some(Symptom::Miscompile(checked, _, witness)) => {
                    return Ok(Some(Proof::new(witness.launch.clone(), source, &checked.function)));
                }
                Some(Symptom::Failure(_)) => return Ok(Some(Proof::default())),
                None => {}
            }
        }
        Ok(None)
    }

    /// The last witness, and then a short search.
    fn searches(&self, source: &Source, last: &Proof) -> impl Iterator<Item = CheckOptions> {
        let launches = [last.launch_of(source, self.function()), PartialLaunch::default()];
        launches.into_iter().map(|launch| {
            let mut options = options_for(self.transform.backend(), &self.bug.job.options);
            options.functions = self.function().map(str::to_owned).into_iter().collect();
            options.launch = launch;
            options.budget.launches = LAUNCHES;
            options.keep_witness = true;
            options.skip_footprints = true;
            options
        })
    }
}
