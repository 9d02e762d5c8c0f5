//! Holds a run of `after` against the run of `before` on the same launch.

use amdsim_sim::{Ending, Fault, FaultKind, Launch, LaunchError, Outcome};

use super::outputs::Runs;
use super::{AFTER, Agreement, BEFORE, Excuse, Judge, Judgement, Offence, Void, finished};

/// What stands, or else a difference and why it may be no fault.
pub(super) type Weighed<T> = Result<T, (Excuse, Offence)>;

/// The run with latitude, if one was needed, and what `after` did wrong.
type Examined = (Option<Outcome>, Vec<Offence>);

/// One launch, on which `before` has run.
pub(super) struct Trial<'a> {
    pub(super) judge: &'a Judge<'a>,
    pub(super) launch: &'a Launch,
    pub(super) literal: Outcome,
    /// The steps that any other run of `before` may take.
    pub(super) steps: u64,
}

impl Trial<'_> {
    pub(super) fn hold(self) -> Result<Judgement, Void> {
        let mut options = self.judge.options(AFTER, self.judge.patience.max(16 * self.steps));
        let mut tolerated = Vec::new();
        loop {
            let after = match self.judge.run(AFTER, self.launch, &options) {
                Err(Void::Refused(
                    _,
                    error @ (LaunchError::Lds { .. } | LaunchError::Shape(_)),
                )) if !self.judge.sides[AFTER].is_wrapped() => {
                    return Ok(self.conclude(None, vec![Offence::Rejected(error)], None));
                }
                other => other?,
            };
            let (wide, mut offences) = match self.examine(&after)? {
                Ok(found) => found,
                Err((excuse, offence)) => return Ok(Judgement::Unsure(excuse, offence)),
            };
            // With races allowed, the values that they happen to give are compared.
            let is_race = |offence: &Offence| matches!(offence, Offence::Race(..));
            if options.races
                && offences.iter().any(|offence| is_race(offence) && self.allows(offence))
            {
                tolerated.extend(offences.into_iter().filter(is_race));
                options.races = false;
                continue;
            }
            offences.append(&mut tolerated);
            return Ok(self.conclude(Some(after), offences, wide));
        }
    }

    fn allows(&self, offence: &Offence) -> bool {
        self.judge.allow.contains(&offence.kind())
    }

    fn conclude(
        self,
        after: Option<Outcome>,
        offences: Vec<Offence>,
        wide: Option<Outcome>,
    ) -> Judgement {
        if let Some(offence) = offences.iter().find(|offence| !self.allows(offence)) {
            return Judgement::Convicted(offence.clone());
        }
        let mut tolerated = offences;
        let is_new =
            |fault: &&Fault| self.literal.warnings.iter().all(|old| old.kind != fault.kind);
        let warnings = after.iter().flat_map(|after| &after.warnings).filter(is_new);
        let warnings = warnings.filter(|fault| fault.kind != FaultKind::DivergentBarrier);
        tolerated.extend(warnings.map(|fault| Offence::Fault(Box::new(fault.clone()))));
        let after = after.filter(|after| after.ending == Ending::Finished);
        let observed = after.as_ref().is_some_and(|after| {
            Runs { literal: &self.literal, wide: wide.as_ref(), after }.show_something(self.launch)
        });
        let outcomes = [self.literal].into_iter().chain(after).collect();
        Judgement::Agreed(Box::new(Agreement { outcomes, observed, tolerated }))
    }

    fn examine(&self, after: &Outcome) -> Result<Weighed<Examined>, Void> {
        let runs = Runs { literal: &self.literal, wide: None, after };
        let fault = match finished(AFTER, &after.ending) {
            Ok(()) => self.new_divergent_barrier(after),
            Err(Void::Illegal(fault)) => Some(fault),
            Err(void) => return Err(void),
        };
        let has_ended = after.ending == Ending::Finished;
        if fault.is_none() && runs.differences(self.judge.sides).is_empty() {
            return Ok(Ok((None, Vec::new())));
        }
        let wide = self.run_wide()?;
        finished(BEFORE, &wide.ending)?;
        let runs = Runs { wide: Some(&wide), ..runs };
        let mut differences =
            if has_ended { runs.differences(self.judge.sides) } else { Default::default() };
        differences.wrong.splice(0..0, fault.map(Offence::Fault));
        Ok(self.weigh(runs, &wide, differences).map(|offences| (Some(wide), offences)))
    }

    fn run_wide(&self) -> Result<Outcome, Void> {
        // It takes the same course as the literal run, at a higher cost.
        let mut options = self.judge.options(BEFORE, self.steps.saturating_mul(256));
        options.latitude = true;
        self.judge.run(BEFORE, self.launch, &options)
    }

    /// A trap ends the launch with memory in no fixed state, so only the trap itself is compared.
    pub(super) fn weigh_trap(&self, trap: &Fault) -> Result<Judgement, Void> {
        let illegal = || Void::Illegal(Box::new(trap.clone()));
        let after = self.judge.run(AFTER, self.launch, &self.judge.options(AFTER, 16 * self.steps));
        let offence = Offence::MissingTrap(Box::new(trap.clone()));
        if !after.is_ok_and(|after| after.ending == Ending::Finished) || self.allows(&offence) {
            return Err(illegal());
        }
        let wide = self.run_wide()?;
        // The trap cut the run short of accesses that could have raced or been reordered.
        let is_certain = wide.ending == self.literal.ending
            && wide.uncertainty.is_none()
            && wide.races.is_empty()
            && !wide.synchronised
            && self.standing_excuse(&offence).is_none();
        if is_certain { Ok(Judgement::Convicted(offence)) } else { Err(illegal()) }
    }
}
