//! The machine's side of race detection. Bytes that race become undef.

use std::ops::Range;

use amdsim_ir::Ordering;

use super::resolve::ResolvedLane;
use crate::machine::detect::{
    Accessor, Detectors, EarlierAccess, History, LateWrites, MAX_ACCESSES, Origin,
};
use crate::machine::memory::{Access, Byte, Provenance, Region, ResolvedWave};
use crate::machine::wave::{Mask, lanes};
use crate::machine::{Machine, Step, Stop};
use crate::outcome::{Fault, FaultKind};

/// A wave's access as the race detector sees it, with all that it is compared with.
struct Comparison<'a> {
    accessor: Accessor<'a>,
    history: &'a mut History,
    /// The late writes that earlier runs found, and those of this run.
    known_late: &'a LateWrites,
    new_late: &'a mut LateWrites,
}

impl Machine<'_> {
    /// Logs the wave's access, unless the log is full. Its indices are multiples of the lowest bit
    /// set in `bits`.
    #[inline(always)]
    fn begin_comparison(
        &mut self,
        provenance: Provenance,
        region: Region,
        access: &Access,
        bits: usize,
    ) -> Option<Comparison<'_>> {
        let origin =
            Origin { wave: self.wave_id(), clock: &self.wave.clock, step: self.record.steps };
        let Detectors { races, known, learnt, .. } = &mut self.detectors;
        let accessor = races.as_mut()?.begin(origin, access, region)?;
        let storage = match region {
            Region::Global => &mut self.device.storages[provenance.index()],
            _ => &mut self.group.lds,
        };
        storage.history.prepare(storage.bytes.len(), bits | access.size as usize);
        Some(Comparison {
            accessor,
            history: &mut storage.history,
            known_late: &known.late_writes,
            new_late: &mut learnt.late_writes,
        })
    }

    /// Notes the lanes of a whole-wave access, and returns those that need a closer look.
    #[inline(always)]
    pub(super) fn track_wave(&mut self, at: &ResolvedWave, access: &Access) -> Mask {
        if self.detectors.races.is_none() || !self.is_shared(at.provenance) {
            return 0;
        }
        let bits = if access.align >= access.size.min(4) {
            access.align as usize
        } else {
            lanes(at.mask).fold(0, |bits, lane| bits | at.index(lane))
        };
        match self.begin_comparison(at.provenance, at.region, access, bits) {
            Some(Comparison { accessor, history, .. }) => accessor.record_wave(history, at, access),
            None => at.mask,
        }
    }

    /// Records a read, and makes undef the bytes that race.
    pub(super) fn check_read_for_races(
        &mut self,
        resolved: ResolvedLane,
        access: &Access,
        bytes: &mut [Byte],
    ) -> Step {
        if self.detectors.races.is_none() {
            return Ok(());
        }
        let ResolvedLane { provenance, region, start, lane } = resolved;
        let place = self.location(resolved);
        let Some(Comparison { accessor, history, known_late, .. }) =
            self.begin_comparison(provenance, region, access, start)
        else {
            return Err(self.too_many_accesses(access));
        };
        let report = accessor.read(history, lane, start..start + bytes.len());
        if !known_late.is_empty() {
            for (index, byte) in (start..).zip(bytes.iter_mut()) {
                if known_late.will_race(&accessor, lane, place, index) {
                    byte.make_undef();
                }
            }
        }
        if let Some(write) = report.racing_write
            && self.options.races
        {
            make_undef(bytes, start, &report.racing_bytes);
            self.report_race(resolved, access, write, "write");
        }
        if let Some(write) = report.ordered_write
            && access.noclobber
        {
            let object = self.describe(provenance);
            self.report(Fault {
                kind: FaultKind::FalseNoclobber,
                detail: format!(
                    "a load marked !amdgpu.noclobber reads bytes of {object} that the kernel wrote"
                ),
                actor: self.actor(access.site, lane),
                related: Some(self.actor_of(write.site, write.item)),
            })?;
        }
        if let Some(races) = &self.detectors.races
            && access.synchronises()
        {
            races.read_atomic(&mut self.wave.clock, place, access);
        }
        Ok(())
    }

    /// Records a write over `old`, and makes undef the bytes to which another value is stored too.
    pub(super) fn check_write_for_races(
        &mut self,
        resolved: ResolvedLane,
        access: &Access,
        bytes: &mut [Byte],
        old: &[Byte],
    ) -> Step {
        if self.detectors.races.is_none() {
            return Ok(());
        }
        let ResolvedLane { provenance, region, start, lane } = resolved;
        let place = self.location(resolved);
        // The detector also runs only to check `noclobber`.
        let wants_races = self.options.races;
        let Some(Comparison { accessor, history, new_late, .. }) =
            self.begin_comparison(provenance, region, access, start)
        else {
            return Err(self.too_many_accesses(access));
        };
        let report = accessor.write(history, lane, start, bytes, old);
        if wants_races {
            for late in &report.late_bytes {
                new_late.add(&accessor, lane, place, late);
            }
            if let Some(write) = report.racing_write {
                make_undef(bytes, start, &report.racing_bytes);
                self.report_race(resolved, access, write, "write of another value");
            }
            if let Some(read) = report.racing_read {
                self.report_race(resolved, access, read, "read");
            }
        }
        let origin =
            Origin { wave: self.wave_id(), clock: &self.wave.clock, step: self.record.steps };
        if let Some(races) = &mut self.detectors.races
            && access.synchronises()
            && !self.detectors.is_screening_races
        {
            races.write_atomic(origin, place, access);
        }
        Ok(())
    }

    /// Orders the accesses so far of the wave's lanes before their later ones.
    pub(crate) fn order_lanes(&mut self) {
        self.wave.clock.order_lanes(self.detectors.now());
    }

    /// A `fence`.
    pub(crate) fn fence(&mut self, ordering: Ordering) {
        self.order_lanes();
        if self.detectors.follows_atomics() {
            let wave = self.wave_id();
            self.wave.clock.fence(wave, self.detectors.now(), ordering);
        }
    }

    /// Lists a race with `other`, which is a `what`, unless this site has one already.
    fn report_race(
        &mut self,
        resolved: ResolvedLane,
        access: &Access,
        other: EarlierAccess,
        what: &str,
    ) {
        if !self.record.is_first_report(FaultKind::Race, self.code.site(access.site)) {
            return;
        }
        let this = access.describe();
        let object = self.describe(resolved.provenance);
        self.record.races.push(Fault {
            kind: FaultKind::Race,
            detail: format!("{this} in {object} races with a {what} by another work-item"),
            actor: self.actor(access.site, resolved.lane),
            related: Some(self.actor_of(other.site, other.item)),
        });
    }

    fn too_many_accesses(&self, access: &Access) -> Stop {
        self.unsupported(
            access.site,
            format!("race detection over more than {MAX_ACCESSES} accesses by waves"),
        )
    }
}

/// Makes undef the `runs` of a storage, in `bytes` that lie there from index `start` on.
fn make_undef(bytes: &mut [Byte], start: usize, runs: &[Range<usize>]) {
    for index in runs.iter().cloned().flatten() {
        bytes[index - start].make_undef();
    }
}
