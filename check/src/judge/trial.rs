//! Holds a run of `after` against the run of `before` on the same launch.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use amdsim_gcn::Os;
use amdsim_sim::{Concession, Ending, Fault, FaultKind, Launch, LaunchError, Outcome};

use super::excuse::Excuse;
use super::influence::Influence;
use super::outputs::Runs;
use super::{Agreement, Clarity, Discard, Judge, Judgement, Offence, finished};
use crate::side::Side;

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
    /// The runs of `before` under other schedules, unless it is undefined under one.
    pub(super) rescheduled: OnceCell<Option<Vec<Outcome>>>,
    pub(super) influence: OnceCell<Influence>,
}

impl<'a> Trial<'a> {
    pub(super) fn new(judge: &'a Judge<'a>, launch: &'a Launch, literal: Outcome) -> Self {
        let steps = 4 * literal.steps + 10_000;
        Self {
            judge,
            launch,
            literal,
            steps,
            rescheduled: OnceCell::new(),
            influence: OnceCell::new(),
        }
    }

    pub(super) fn hold(self) -> Result<Judgement, Discard> {
        let mut options = self.judge.options(Side::After, self.judge.patience.max(16 * self.steps));
        let mut tolerated = Vec::new();
        loop {
            let after = match self.judge.run(Side::After, self.launch, &options) {
                Err(Discard::Refused(
                    _,
                    error @ (LaunchError::Lds { .. } | LaunchError::Shape(_)),
                )) if !self.judge.sides.reference.is_wrapped() => {
                    return Ok(self.conclude(None, vec![Offence::Rejected(error)], None));
                }
                other => other?,
            };
            let (latitude, mut offences) = match self.examine(&after)? {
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
            if offences.is_empty() {
                offences.extend(self.race_at_barrier(&after));
            }
            if offences.is_empty() {
                self.require_checked_claims(&after)?;
            }
            offences.append(&mut tolerated);
            return Ok(self.conclude(Some(after), offences, latitude));
        }
    }

    /// A claim that a pass has added, and that nothing checks, must not pass for true.
    fn require_checked_claims(&self, after: &Outcome) -> Result<(), Discard> {
        let mut claims = after.unchecked_claims.iter();
        match claims.find(|(name, _)| !self.literal.unchecked_claims.contains_key(*name)) {
            Some((name, &site)) => Err(Discard::Unsupported(
                Side::After,
                format!("checking the new claim {name}"),
                site,
            )),
            None => Ok(()),
        }
    }

    fn allows(&self, offence: &Offence) -> bool {
        self.judge.allow.contains(&offence.kind())
    }

    fn conclude(
        self,
        after: Option<Outcome>,
        offences: Vec<Offence>,
        latitude: Option<Outcome>,
    ) -> Judgement {
        if let Some(offence) = offences.iter().find(|offence| !self.allows(offence)) {
            log::debug!(
                "@{}: nothing excuses {}",
                self.judge.sides.reference.name(),
                offence.kind()
            );
            return Judgement::Convicted(offence.clone());
        }
        let mut tolerated = offences;
        let is_new =
            |fault: &&Fault| self.literal.warnings.iter().all(|old| old.kind != fault.kind);
        let warnings = after.iter().flat_map(|after| &after.warnings).filter(is_new);
        let warnings = warnings.filter(|fault| fault.kind != FaultKind::DivergentBarrier);
        tolerated.extend(warnings.map(|fault| Offence::Fault(Box::new(fault.clone()))));
        let after = after.filter(|after| after.ending == Ending::Finished);
        let lds = self.judge.sides.reference.program.lds();
        let has_lds = !self.judge.sides.reference.is_wrapped()
            && (lds.has_dynamic_lds() || !lds.variables.is_empty());
        let clarity = after.as_ref().map_or(Clarity::Blank, |after| {
            Runs { literal: &self.literal, latitude: latitude.as_ref(), after }
                .clarity(self.launch, has_lds)
        });
        let added =
            after.iter().flat_map(|after| after.concessions.difference(&self.literal.concessions));
        let mut concessions: BTreeSet<_> = added.copied().collect();
        let gives_latitude =
            |it: &Concession| matches!(it, Concession::WaveSum | Concession::InactiveSource);
        concessions
            .extend(latitude.into_iter().flat_map(|run| run.concessions).filter(gives_latitude));
        let outcomes = [self.literal].into_iter().chain(after).collect();
        Judgement::Agreed(Box::new(Agreement { outcomes, clarity, tolerated, concessions }))
    }

    fn examine(&self, after: &Outcome) -> Result<Weighed<Examined>, Discard> {
        let runs = Runs { literal: &self.literal, latitude: None, after };
        let fault = match finished(Side::After, &after.ending) {
            Ok(()) => self.new_divergent_barrier(after),
            Err(Discard::Illegal(fault)) => Some(fault),
            Err(discard) => return Err(discard),
        };
        let has_ended = after.ending == Ending::Finished;
        if fault.is_none() && runs.differences(self.judge.sides).is_empty() {
            return Ok(Ok((None, Vec::new())));
        }
        let latitude = self.run_with_latitude(self.launch)?;
        finished(Side::Before, &latitude.ending)?;
        let runs = Runs { latitude: Some(&latitude), ..runs };
        let mut differences =
            if has_ended { runs.differences(self.judge.sides) } else { Default::default() };
        differences.wrong.splice(0..0, fault.map(Offence::Fault));
        Ok(self.weigh(runs, &latitude, differences).map(|offences| (Some(latitude), offences)))
    }

    pub(super) fn run_with_latitude(&self, launch: &Launch) -> Result<Outcome, Discard> {
        // It takes the same course as the literal run, at a higher cost.
        let mut options = self.judge.options(Side::Before, self.steps.saturating_mul(256));
        options.latitude = true;
        self.judge.run(Side::Before, launch, &options)
    }

    /// A trap ends the launch with memory in no fixed state, so only the trap itself is compared.
    pub(super) fn weigh_trap(&self, trap: &Fault) -> Result<Judgement, Discard> {
        let illegal = || Discard::Illegal(Box::new(trap.clone()));
        let after = self.judge.run(
            Side::After,
            self.launch,
            &self.judge.options(Side::After, 16 * self.steps),
        );
        let offence = Offence::MissingTrap(Box::new(trap.clone()));
        if !after.is_ok_and(|after| after.ending == Ending::Finished) || self.allows(&offence) {
            return Err(illegal());
        }
        let latitude = self.run_with_latitude(self.launch)?;
        // The trap cut the run short of accesses that could have raced or been reordered.
        let is_certain = latitude.ending == self.literal.ending
            && latitude.uncertainty.is_none()
            && latitude.races.is_empty()
            && !latitude.synchronised
            && latitude.unchecked_claims.is_empty()
            && self.excuse_in_code(&offence).is_none()
            // With no runtime to handle a trap, llc only ends the wave.
            && self.judge.sides.candidate.machine_code().is_none_or(|code| code.program.target().os == Os::Hsa);
        if is_certain { Ok(Judgement::Convicted(offence)) } else { Err(illegal()) }
    }
}
