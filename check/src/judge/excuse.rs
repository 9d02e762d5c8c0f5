//! Looks for any reason why a difference between the sides is not the pass's fault.

use amdsim_ir::{Constant, Function, Op, Value};
use amdsim_sim::{Cause, Ending, Fault, FaultKind, Outcome, Program};

use super::outputs::{Differences, Runs};
use super::{BEFORE, Excuse, Offence, Trial, Weighed};
use crate::side::Side;

/// Faults that lie in the code, whichever values or order lead to it.
const IN_THE_CODE: [FaultKind; 6] = [
    FaultKind::BadCall,
    FaultKind::DeniedInput,
    FaultKind::FalseNoclobber,
    FaultKind::FalseUniform,
    FaultKind::MissingFeature,
    FaultKind::WrongAddressSpace,
];

/// Faults that lie in the use of poison or undef.
const OF_UNDEFINED: [FaultKind; 3] =
    [FaultKind::FalseNoundef, FaultKind::PoisonUse, FaultKind::UndefUse];

impl Trial<'_> {
    /// The offences among `differences` that stand, or else the first excuse.
    pub(super) fn weigh(
        &self,
        runs: Runs<'_>,
        wide: &Outcome,
        differences: Differences,
    ) -> Weighed<Vec<Offence>> {
        let Differences { wrong, mut open, hidden } = differences;
        let uncertain = wide.uncertainty.map(|uncertainty| uncertainty.cause);
        let (mut standing, mut excused) = (Vec::new(), None);
        for offence in wrong {
            let offence = self.blame_race(runs.after, offence);
            let is_value = matches!(offence, Offence::Memory { .. } | Offence::Event(_));
            let excuse =
                self.standing_excuse(&offence).or_else(|| self.excuse(&offence, runs, wide));
            match excuse {
                Some(Excuse::Varies(Cause::Order)) if is_value => {
                    open.push((Cause::Order, offence))
                }
                Some(excuse) => excused = excused.or(Some((excuse, offence))),
                None => standing.push(offence),
            }
        }
        if !standing.is_empty() {
            return Ok(standing);
        }
        if let Some(excused) = excused {
            return Err(excused);
        }
        if let Some((cause, offence)) = open.iter().find(|(cause, _)| *cause != Cause::Order) {
            let is_unbounded = *cause == Cause::Float && uncertain.is_none();
            return Err((
                if is_unbounded { Excuse::Unbounded } else { Excuse::Varies(*cause) },
                offence.clone(),
            ));
        }
        match (open.pop(), hidden) {
            (Some((_, offence)), _) => match uncertain.filter(|&cause| cause != Cause::Order) {
                Some(cause) => Err((Excuse::Varies(cause), offence)),
                None => self.weigh_order(runs, offence),
            },
            (None, Some(offence)) => {
                Err((uncertain.map_or(Excuse::Hidden, Excuse::Varies), offence))
            }
            (None, None) => {
                let loosened = (runs.after.ending == Ending::Finished)
                    .then(|| self.loosened_byte(runs))
                    .flatten();
                Ok(Vec::from_iter(
                    loosened.filter(|offence| self.standing_excuse(offence).is_none()),
                ))
            }
        }
    }

    /// Names the race behind an offence that comes of undef, if only `after` has one.
    fn blame_race(&self, after: &Outcome, offence: Offence) -> Offence {
        match after.races.first().filter(|_| {
            offence.comes_of_undef()
                && self.literal.races.is_empty()
                && !self.faults_without_races(&offence)
        }) {
            Some(race) => Offence::Race(Box::new(race.clone()), Box::new(offence)),
            None => offence,
        }
    }

    /// An excuse that the code gives, whatever the launch.
    pub(super) fn standing_excuse(&self, offence: &Offence) -> Option<Excuse> {
        let [before, after] = self.judge.sides;
        let is_new =
            |function: &Function| before.functions().all(|old| old.name() != function.name());
        let mut unknown = after.functions().filter(|function| Program::is_unknown(function));
        let is_in_code =
            matches!(offence, Offence::Fault(fault) if IN_THE_CODE.contains(&fault.kind));
        if !is_in_code && unknown.any(is_new) {
            return Some(Excuse::OtherCallees);
        }
        if !is_in_code && before.borrowed().any(|name| after.declares(name)) {
            return Some(Excuse::DefinedElsewhere);
        }
        if before.is_called && after.module().functions[after.function].symbol.linkage.is_local() {
            return Some(Excuse::Specialised);
        }
        (after.is_wrapped() && before.lds_names() != after.lds_names())
            .then_some(Excuse::NeedsKernel)
    }

    /// An excuse that this launch gives.
    fn excuse(&self, offence: &Offence, runs: Runs<'_>, wide: &Outcome) -> Option<Excuse> {
        // Not every race is found, so `before` may be undef in more places than it shows.
        let may_be_race = offence.comes_of_undef() && !self.faults_without_races(offence);
        if !wide.races.is_empty() && may_be_race {
            return Some(Excuse::Racy);
        }
        let fault = offence.fault();
        if fault.is_some_and(|fault| self.may_be_sink(fault)) {
            return Some(Excuse::Fragile);
        }
        let cause = wide.uncertainty.map(|uncertainty| uncertainty.cause);
        let stands = match (cause, fault.map(|fault| fault.kind)) {
            (None, _) => true,
            (_, Some(kind)) if IN_THE_CODE.contains(&kind) => true,
            (Some(Cause::Order), Some(FaultKind::OutOfBounds)) => self.overruns_larger_buffers(),
            (Some(Cause::Order), Some(_)) => true,
            (Some(Cause::Unspecified), Some(kind)) if OF_UNDEFINED.contains(&kind) => {
                self.faults_on_any_choice(kind)
            }
            _ => false,
        };
        if !stands {
            return cause.map(Excuse::Varies);
        }
        self.other_runs_excuse(offence, runs, wide, may_be_race)
    }

    /// Runs `before` under other schedules and seeds. It must be defined in all of them, and give
    /// in none what `after` gave.
    fn other_runs_excuse(
        &self,
        offence: &Offence,
        runs: Runs<'_>,
        wide: &Outcome,
        may_be_race: bool,
    ) -> Option<Excuse> {
        let is_value = matches!(offence, Offence::Memory { .. } | Offence::Event(_));
        for launch in self.reorderings() {
            let Some(other) = self.rerun(&launch, None) else { return Some(Excuse::Fragile) };
            if may_be_race && !other.races.is_empty() {
                return Some(Excuse::Racy);
            }
            let runs = Runs { literal: &other, ..runs };
            if is_value && runs.differences(self.judge.sides).is_empty() {
                return Some(if wide.races.is_empty() {
                    Excuse::Varies(Cause::Order)
                } else {
                    Excuse::Racy
                });
            }
        }
        self.is_luck(offence, runs).then_some(Excuse::Varies(Cause::Unspecified))
    }

    /// An access through a literal `undef` or `null` is a sink only by convention, so a pass may
    /// compute that address in a way that is no longer taken for one.
    fn may_be_sink(&self, fault: &Fault) -> bool {
        let [before, after] = self.judge.sides;
        let lenient = self.judge.options[BEFORE].lenient;
        let address = |op: &Op| match op {
            Op::Load { ptr, access }
            | Op::Store { ptr, access, .. }
            | Op::AtomicRmw { ptr, access, .. } => {
                Some(*ptr).filter(|_| access.volatile || lenient)
            }
            _ => None,
        };
        let is_literal = |value| {
            matches!(value, Value::Const(id)
                if matches!(before.module().constants[id], Constant::Undef | Constant::Poison | Constant::Zero))
        };
        let at = &after.inst(fault.actor.site).op;
        matches!(
            fault.kind,
            FaultKind::PoisonUse
                | FaultKind::UndefUse
                | FaultKind::OutOfBounds
                | FaultKind::Unreachable
        ) && (lenient || address(at).is_some() || *at == Op::Unreachable)
            && before.insts().any(|inst| match inst.op {
                Op::CondBr { condition, .. } => lenient && is_literal(condition),
                ref op => address(op).is_some_and(is_literal),
            })
    }

    /// A barrier that `after` reaches in part of a wave, unless `before` does much the same.
    pub(super) fn new_divergent_barrier(&self, after: &Outcome) -> Option<Box<Fault>> {
        let find = |run: &Outcome| {
            run.warnings.iter().position(|fault| fault.kind == FaultKind::DivergentBarrier)
        };
        let fault = &after.warnings[find(after)?];
        let [old, new] = self.judge.sides;
        let is_new =
            find(&self.literal).is_none() && arrivals(old, &self.literal) != arrivals(new, after);
        is_new.then(|| Box::new(fault.clone()))
    }
}

/// How many waves and how many lanes came to barriers.
fn arrivals(side: &Side<'_>, outcome: &Outcome) -> (u64, u64) {
    outcome.visits.iter().fold((0, 0), |(waves, lanes), visits| {
        let function = &side.module().functions[visits.function];
        let callees = function.insts(visits.block).filter_map(|inst| side.callee(&function[inst]));
        let count = callees
            .filter(|callee| callee.is_declaration() && callee.name().contains("barrier"))
            .count();
        (waves + count as u64 * visits.waves, lanes + count as u64 * visits.lanes)
    })
}
