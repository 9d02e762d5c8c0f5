//! The machine's side of the alias checks.

use std::ops::Range;

use super::resolve::ResolvedLane;
use crate::machine::detect::{
    Basis, Claim, Instance, Kind, Moment, Nearness, StridedInterval, Touch,
};
use crate::machine::memory::{Access, Loans, Provenance, Region, Touched};
use crate::machine::wave::lanes;
use crate::machine::{Machine, Step};
use crate::outcome::{Fault, FaultKind};

impl Machine<'_> {
    /// Where the running wave is.
    pub(crate) fn moment(&self) -> Moment {
        Moment { step: self.record.steps, barriers: self.wave.barriers }
    }

    /// Checks what one lane's access claims about others.
    pub(crate) fn observe_claims(&mut self, resolved: ResolvedLane, access: &Access) -> Step {
        let Some(object) = self.object(resolved.provenance) else { return Ok(()) };
        let start = resolved.offset_in(object);
        let span = start..start + access.size;
        let is_screened = object.is_screened(access);
        if self.detectors.suspects(object.name) {
            let kind = self.kind_of(resolved.loans, access);
            self.check_aliases(resolved, access, &span, kind, self.wave.frame.serial)?;
            for at in 0..self.wave.contracts.open.len() {
                if let Some((kind, frame)) = self.kind_in_call(at, resolved.provenance, access) {
                    self.check_aliases(resolved, access, &span, kind, frame)?;
                }
            }
        }
        if is_screened {
            let pointer = resolved.provenance.with_loans(resolved.loans);
            let interval = StridedInterval::new(span.clone(), 0, access.size);
            self.screen(resolved.region, pointer, access, interval, &span);
        }
        Ok(())
    }

    #[inline(always)]
    fn kind_of(&self, loans: Loans, access: &Access) -> Kind {
        let basis = self.wave.contracts.basis(loans, self.exposed_loans());
        Kind { class: access.class, basis, writes: access.writes }
    }

    /// What an access to `object` is to the function that made the call of the contract `at`, with
    /// the frame of that function, if the call has an alias class.
    #[inline(always)]
    fn kind_in_call(&self, at: usize, object: Provenance, access: &Access) -> Option<(Kind, u32)> {
        let contract = &self.wave.contracts.open[at];
        let class = self.code.terms[contract.terms].class;
        let kind = Kind { class, basis: Basis::default(), writes: access.writes };
        (class != 0 && !contract.owns(object)).then_some((kind, contract.opening.frame))
    }

    /// Notes that an access through `pointer` touched `bytes`, which lie in `interval` of an object
    /// that [is screened](crate::machine::memory::Object::is_screened).
    #[inline(always)]
    pub(super) fn screen(
        &mut self,
        region: Region,
        pointer: Provenance,
        access: &Access,
        interval: StridedInterval,
        bytes: &impl Touched,
    ) {
        if !self.detectors.checks_claims {
            return;
        }
        let provenance = pointer.bare();
        if self.wave.contracts.have_class() {
            self.screen_calls(provenance, access, interval.clone(), bytes);
        }
        let kind = self.kind_of(pointer.loans, access);
        let is_plain_read = !kind.writes
            && kind.basis == Basis::default()
            && !self.code.is_class_contested[kind.class as usize];
        if is_plain_read && !access.noclobber {
            return;
        }
        let is_done = self.object_mut_in(region, provenance).is_none_or(|object| {
            !object.is_assumed_read_only
                && object.footprints.widen(kind, access.noclobber, &interval)
        });
        if !is_done {
            self.add_footprint(provenance, kind, access, interval, bytes);
        }
    }

    #[inline(never)]
    fn screen_calls(
        &mut self,
        provenance: Provenance,
        access: &Access,
        interval: StridedInterval,
        bytes: &dyn Touched,
    ) {
        for at in 0..self.wave.contracts.open.len() {
            if let Some((kind, _)) = self.kind_in_call(at, provenance, access) {
                self.add_footprint(provenance, kind, access, interval.clone(), bytes);
            }
        }
    }

    /// Adds an access to the footprints of an object, and notes what the next run must look into.
    #[inline(never)]
    fn add_footprint(
        &mut self,
        provenance: Provenance,
        kind: Kind,
        access: &Access,
        interval: StridedInterval,
        bytes: &dyn Touched,
    ) {
        let classes = self.code.alias_classes.as_slice();
        let interleaved = &self.detectors.known.interleaved;
        let Some(object) = self.object_mut(provenance) else { return };
        if object.is_assumed_read_only {
            self.detectors.learnt.writes_read_only = true;
            // The next run may be past screening for races.
            if self.detectors.is_screening_races {
                self.suspect_race(provenance);
            }
            return;
        }
        let name = object.name;
        let footprints = &mut object.footprints;
        if footprints.is_empty() && interleaved.contains(&name) {
            footprints.keep_bytes();
        }
        let to_writes = if access.noclobber {
            footprints.near_writes(&interval.span, bytes)
        } else {
            Nearness::Apart
        };
        let to_rivals = footprints.add(kind, &interval, bytes, classes);
        if to_writes == Nearness::Interleaved || to_rivals == Nearness::Interleaved {
            self.detectors.learnt.interleaved.insert(name);
        }
        if to_rivals == Nearness::Overlapping {
            self.detectors.learnt.suspects.insert(name);
        }
        // Only a write that is ordered before the load clobbers it, which the race detector can tell.
        if to_writes == Nearness::Overlapping && !self.detectors.is_racy(provenance) {
            self.suspect_race(provenance);
        }
    }

    /// The active lanes begin `instance`.
    pub(crate) fn begin_instance(&mut self, instance: Instance) {
        if self.detectors.has_suspects() {
            for lane in lanes(self.wave.exec) {
                self.detectors.aliases.start(instance, self.item_id(lane), self.moment());
            }
        }
    }

    /// An alloca starts a new life in the active lanes.
    pub(crate) fn forget_accesses(&mut self, provenance: Provenance) {
        if !self.wave.contracts.frozen.is_empty() {
            for lane in lanes(self.wave.exec) {
                self.wave.contracts.frozen.remove(&(provenance, lane));
            }
        }
        let Some(name) = self.object(provenance).map(|object| object.name) else { return };
        if !self.detectors.suspects(name) {
            return;
        }
        if let Some(object) = self.object_mut(provenance) {
            object.lane_by_lane = true;
        }
        self.begin_instance(Instance::Lifetime(provenance));
    }

    /// Compares one lane's access to `span` of a suspect with those before it.
    fn check_aliases(
        &mut self,
        resolved: ResolvedLane,
        access: &Access,
        span: &Range<u64>,
        kind: Kind,
        frame: u32,
    ) -> Step {
        let item = self.item_id(resolved.lane);
        let touch = Touch { kind, site: access.site, item, frame, moment: self.moment() };
        let contracts = self.wave.contracts.open.iter();
        let calls: smallvec::SmallVec<[_; 4]> =
            contracts.map(|each| (each.loans, each.opening.moment)).collect();
        let classes = &self.code.alias_classes;
        for (claim, other) in
            self.detectors.aliases.access(classes, &calls, resolved.provenance, span.clone(), touch)
        {
            let (kind, how) = match claim {
                Claim::Invariant => (
                    FaultKind::FalseInvariant,
                    "shares bytes between a store and an invariant load",
                ),
                Claim::NoaliasParameter => (
                    FaultKind::FalseNoalias,
                    "overlaps an access that a noalias parameter keeps apart from it",
                ),
                Claim::NoaliasScope => (
                    FaultKind::FalseNoalias,
                    "overlaps an access that !noalias keeps apart from it",
                ),
                Claim::ParallelLoop => (
                    FaultKind::FalseNoalias,
                    "overlaps an access in another iteration of a parallel loop",
                ),
                Claim::Tbaa => {
                    (FaultKind::FalseTbaa, "overlaps an access whose !tbaa type cannot alias it")
                }
            };
            let object = self.describe(resolved.provenance);
            self.report(Fault {
                kind,
                detail: format!("{} at offset {} of {object} {how}", access.describe(), span.start),
                actor: self.actor(access.site, resolved.lane),
                related: Some(self.actor_of(other.site, other.item)),
            })?;
        }
        Ok(())
    }
}
