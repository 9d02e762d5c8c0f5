//! The machine's side of race detection. Bytes that race become undef.

use amdsim_ir::Ordering;

use super::resolve::ResolvedLane;
use crate::machine::detect::{
    Accessor, Detectors, EarlierAccess, History, LateWrites, MAX_ACCESSES, Moved, Origin, Race,
    Shared,
};
use crate::machine::memory::{Access, Byte, Provenance, Region, ResolvedWave, SyncScope, Tag};
use crate::machine::wave::Mask;
use crate::machine::{Machine, Step, Stop};
use crate::outcome::{Fault, FaultKind};

/// A wave's access as the race detector sees it, with all that it is compared with.
struct Comparison<'a> {
    accessor: Accessor<'a>,
    history: &'a mut History,
    /// The bytes of the storage.
    len: usize,
    /// The late writes that earlier runs found, and those of this run.
    known_late: &'a LateWrites,
    new_late: &'a mut LateWrites,
}

impl Machine<'_> {
    /// Logs the wave's access, unless the log is full.
    #[inline(always)]
    fn begin_comparison(
        &mut self,
        provenance: Provenance,
        region: Region,
        access: &Access,
    ) -> Option<Comparison<'_>> {
        let origin = Origin {
            wave: self.wave_id(),
            clock: &self.wave.clock,
            step: self.record.steps,
            is_only_group: self.grid.count == 1,
        };
        let Detectors { races, known, learnt, .. } = &mut self.detectors;
        let accessor = races.as_mut()?.begin(origin, access, region)?;
        let storage = match region {
            Region::Global => &mut self.device.storages[provenance.index()],
            _ => &mut self.group.lds,
        };
        Some(Comparison {
            accessor,
            history: &mut storage.history,
            len: storage.bytes.len(),
            known_late: &known.late_writes,
            new_late: &mut learnt.late_writes,
        })
    }

    /// Screens the lanes of a whole-wave access, and returns those that need a closer look.
    #[inline(always)]
    pub(super) fn track_wave(&mut self, at: &ResolvedWave, access: &Access) -> Mask {
        if self.detectors.races.is_none() || !self.is_shared(at.provenance) {
            return 0;
        }
        self.code.simd.apply(
            self,
            #[inline(always)]
            |m| m.screen_wave(at, access),
        )
    }

    #[inline(always)]
    fn screen_wave(&mut self, at: &ResolvedWave, access: &Access) -> Mask {
        if !self.detectors.is_screening_races {
            return if self.detectors.is_racy(at.provenance) { at.mask } else { 0 };
        }
        let Some(Comparison { accessor, history, len, .. }) =
            self.begin_comparison(at.provenance, at.region, access)
        else {
            return at.mask;
        };
        history.prepare(len, (at.low_bits | access.size) as usize);
        if !accessor.screen_wave(history, at, access) {
            self.suspect_race(at.provenance);
        }
        0
    }

    /// Has the next run keep the accesses to the storage of an object.
    #[cold]
    pub(super) fn suspect_race(&mut self, provenance: Provenance) {
        self.detectors.learnt.racy.insert(Shared::holding(provenance));
    }

    fn screen_lane(&mut self, resolved: ResolvedLane, access: &Access) -> Step {
        let ResolvedLane { provenance, region, start, lane, .. } = resolved;
        let Some(Comparison { accessor, history, len, .. }) =
            self.begin_comparison(provenance, region, access)
        else {
            return Err(self.too_many_accesses(access));
        };
        let size = access.size as usize;
        history.prepare(len, start | size);
        if !accessor.screen_lane(history, lane, start..start + size, access) {
            self.suspect_race(provenance);
        }
        Ok(())
    }

    /// Records a read, and makes undef the bytes that race.
    pub(super) fn check_read_for_races(
        &mut self,
        resolved: ResolvedLane,
        access: &Access,
        bytes: &mut [Byte],
    ) -> Step {
        let ResolvedLane { provenance, region, start, lane, .. } = resolved;
        let Some(races) = &self.detectors.races else { return Ok(()) };
        if self.detectors.is_screening_races {
            return self.screen_lane(resolved, access);
        }
        let place = self.location(resolved);
        if access.synchronises() {
            races.read_atomic(self.wave_id(), &mut self.wave.clock, place, access);
        }
        if !self.detectors.is_racy(provenance) {
            return Ok(());
        }
        let Some(Comparison { accessor, history, known_late, .. }) =
            self.begin_comparison(provenance, region, access)
        else {
            return Err(self.too_many_accesses(access));
        };
        let report = accessor.read(history, Moved { lane, start, bytes });
        if !known_late.is_empty() {
            for (index, byte) in (start..).zip(bytes.iter_mut()) {
                if known_late.will_race(&accessor, lane, place, index) {
                    byte.make_undef();
                }
            }
        }
        self.note_near_race(&report.writes, access, bytes);
        self.record.lane_work += report.work / COMPARISONS_PER_WORK;
        if let Some(write) = report.writes.other
            && self.options.races
        {
            for index in spoilt(&report.writes, self.tracks_latitude) {
                bytes[index - start].make_undef();
            }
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
        if self.detectors.is_screening_races {
            return self.screen_lane(resolved, access);
        }
        if self.detectors.is_racy(resolved.provenance) {
            self.compare_write(resolved, access, bytes, old)?;
        }
        let wave = self.wave_id();
        let place = self.location(resolved);
        if let Some(races) = &mut self.detectors.races {
            races.write(wave, &self.wave.clock, place, access);
        }
        Ok(())
    }

    fn compare_write(
        &mut self,
        resolved: ResolvedLane,
        access: &Access,
        bytes: &mut [Byte],
        old: &[Byte],
    ) -> Step {
        let ResolvedLane { provenance, region, start, lane, .. } = resolved;
        let place = self.location(resolved);
        // The detector also runs only to check `noclobber`.
        let wants_races = self.options.races;
        let tracks_latitude = self.tracks_latitude;
        let Some(Comparison { accessor, history, new_late, .. }) =
            self.begin_comparison(provenance, region, access)
        else {
            return Err(self.too_many_accesses(access));
        };
        let report = accessor.write(history, Moved { lane, start, bytes }, old, access.reads);
        if let Some(read) = report.reads.other
            && wants_races
        {
            new_late.add(&accessor, lane, place, spoilt(&report.reads, tracks_latitude));
            if report.writes.other.is_none() {
                self.report_race(resolved, access, read, "read");
            }
        }
        if let Some(write) = report.writes.other
            && wants_races
        {
            for index in spoilt(&report.writes, tracks_latitude) {
                bytes[index - start].make_undef();
            }
            self.report_race(resolved, access, write, "write of another value");
        }
        for race in [&report.writes, &report.reads] {
            self.note_near_race(race, access, bytes);
            self.note_near_race(race, access, old);
        }
        self.record.lane_work += report.work / COMPARISONS_PER_WORK;
        Ok(())
    }

    /// Notes an access that is only no race because of `bytes`, if those may vary.
    fn note_near_race(&mut self, race: &Race, access: &Access, bytes: &[Byte]) {
        let varies =
            |byte: &Byte| matches!(byte.tag, Tag::Any(_) | Tag::Float(..) | Tag::Address(_));
        if race.other.is_none() && !race.shared.is_empty() && bytes.iter().any(varies) {
            self.record.near_races.insert(self.code.site(access.site));
        }
    }

    /// Orders the accesses so far of the wave's lanes before their later ones.
    pub(crate) fn order_lanes(&mut self) {
        self.wave.clock.order_lanes(self.detectors.now());
    }

    /// A `fence`.
    pub(crate) fn fence(&mut self, ordering: Ordering, scope: SyncScope) {
        self.wave.has_fenced = true;
        if self.detectors.follows_atomics() {
            let wave = self.wave_id();
            self.wave.clock.fence(wave, self.detectors.now(), ordering, scope);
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
        let storage = Shared::holding(resolved.provenance);
        if self.record.racy_storages.insert(storage) {
            let name = if storage == Shared::Lds {
                "LDS".to_owned()
            } else {
                self.describe(resolved.provenance)
            };
            self.record.racy_memory.insert(name);
        }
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

/// The comparisons with earlier accesses that cost as much as one lane's access.
const COMPARISONS_PER_WORK: u64 = 32;

/// The bytes that a race makes undef. A pass may split or merge accesses, so a literal run takes
/// the fewest that any grouping would give, and latitude mode the most.
fn spoilt(race: &Race, tracks_latitude: bool) -> &[usize] {
    if tracks_latitude { &race.shared } else { &race.differing }
}
