//! The machine's side of the alias checks.

use std::ops::Range;

use super::resolve::ResolvedLane;
use crate::machine::detect::{Claim, StridedInterval, Touch};
use crate::machine::memory::{Access, Provenance};
use crate::machine::wave::lanes;
use crate::machine::{Machine, Step};
use crate::outcome::{Fault, FaultKind};

impl Machine<'_> {
    /// Checks what one lane's access claims about others.
    pub(super) fn observe_claims(&mut self, resolved: ResolvedLane, access: &Access) -> Step {
        let Some(object) = self.object(resolved.provenance) else { return Ok(()) };
        let start = resolved.offset_in(object);
        let span = start..start + access.size;
        if self.detectors.suspects(object.name) {
            self.check_aliases(resolved, access, span.clone())?;
        }
        self.screen(resolved.provenance, access, StridedInterval::new(span, 0, access.size));
        Ok(())
    }

    /// Notes that an access touched `interval` of an object, and what the next run must look into.
    #[inline(always)]
    pub(super) fn screen(
        &mut self,
        provenance: Provenance,
        access: &Access,
        interval: StridedInterval,
    ) {
        let classes = self.code.alias_classes.as_slice();
        let is_plain_read = access.class == 0 && !access.writes && !access.noclobber;
        if is_plain_read || !self.detectors.checks_claims {
            return;
        }
        let Some(object) = self.object_mut(provenance).filter(|object| object.writable) else {
            return;
        };
        let name = object.name;
        let misleads_screen = object.is_assumed_read_only && access.writes;
        let may_be_clobbered = access.noclobber && object.footprints.may_be_written(&interval.span);
        let is_suspect = object.footprints.add(access, &interval, classes);

        let learnt = &mut self.detectors.learnt;
        learnt.needs_exact_races |= misleads_screen;
        learnt.may_be_clobbered |= may_be_clobbered && !self.options.races;
        if is_suspect {
            learnt.suspects.insert(name);
        }
    }

    /// The active lanes begin a new instance of an alias scope.
    pub(crate) fn declare_scope(&mut self, scope: u32) {
        if self.detectors.has_suspects() {
            for lane in lanes(self.wave.exec) {
                self.detectors.aliases.start_scope(scope, self.item_id(lane), self.record.steps);
            }
        }
    }

    /// An alloca starts a new life in the active lanes.
    pub(crate) fn forget_accesses(&mut self, provenance: Provenance) {
        let Some(name) = self.object(provenance).map(|object| object.name) else { return };
        if !self.detectors.suspects(name) {
            return;
        }
        if let Some(object) = self.object_mut(provenance) {
            object.lane_by_lane = true;
        }
        for lane in lanes(self.wave.exec) {
            self.detectors.aliases.start_lifetime(
                provenance,
                self.item_id(lane),
                self.record.steps,
            );
        }
    }

    /// Compares one lane's access to `span` of a suspect with those before it.
    fn check_aliases(&mut self, resolved: ResolvedLane, access: &Access, span: Range<u64>) -> Step {
        let touch = Touch {
            class: access.class,
            writes: access.writes,
            site: access.site,
            item: self.item_id(resolved.lane),
            frame: self.wave.frame.serial,
            step: self.record.steps,
        };
        let offset = span.start;
        let classes = &self.code.alias_classes;
        for (claim, other) in
            self.detectors.aliases.access(classes, resolved.provenance, span, touch)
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
                Claim::Tbaa => {
                    (FaultKind::FalseTbaa, "overlaps an access whose !tbaa type cannot alias it")
                }
            };
            let object = self.describe(resolved.provenance);
            self.report(Fault {
                kind,
                detail: format!("{} at offset {offset} of {object} {how}", access.describe()),
                actor: self.actor(access.site, resolved.lane),
                related: Some(self.actor_of(other.site, other.item)),
            })?;
        }
        Ok(())
    }
}
