//! Checks that need a history: races, alias claims, the order of atomics, endless loops.
//!
//! Some findings concern what has already run, such as a read that a later write races with. A run
//! therefore leaves [`Hindsight`], and is repeated if that tells it something new. Runs are
//! deterministic, so the second one meets the same accesses.

mod alias;
mod clock;
mod counters;
mod hang;
mod history;
mod late;
mod order;
mod race;
mod spread;

use std::ops::Range;

pub(crate) use alias::{AliasClass, Footprints, Scope, TbaaTag};
pub(crate) use clock::{GroupClock, WaveClock};
pub(crate) use hang::LoopWatch;
pub(crate) use history::History;
pub(crate) use spread::Spread;

use crate::machine::{Machine, Step};
use crate::memory::{Access, Byte, Located, Name, Origin, Region, Spot, Tag};
use crate::wave::Mask;
use crate::{Cause, Options};

/// A byte of memory that several work-items can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Location {
    /// The index of a global object, and the offset in it.
    Global(u32, u32),
    /// The number of a group, and the address in its LDS.
    Lds(u32, u32),
}

/// What one run tells the next.
#[derive(Default)]
pub(crate) struct Hindsight {
    /// Objects in which accesses whose claims keep them apart came near each other.
    suspects: rustc_hash::FxHashSet<Name>,
    /// Whether a load marked `noclobber` came near a store.
    clobbered: bool,
    /// Whether race detection must do without its short cuts. These trust that buffers marked
    /// `readonly` are not written, and that no atomic orders other accesses.
    pub(crate) is_wary: bool,
    late_writes: late::LateWrites,
    contention: order::Contention,
}

impl Hindsight {
    /// Whether a run that knew this would go differently.
    pub(crate) fn is_empty(&self) -> bool {
        self.suspects.is_empty()
            && !self.clobbered
            && !self.is_wary
            && self.late_writes.is_empty()
            && self.contention.is_empty()
    }

    /// Takes in what a run that knew this has found, and says whether that was news. Each kind is
    /// only learnt once, so the repeats end.
    pub(crate) fn learn(&mut self, found: Self) -> bool {
        fn take<T>(known: &mut T, found: T, is_blank: impl Fn(&T) -> bool) -> bool {
            let is_news = is_blank(known) && !is_blank(&found);
            if is_news {
                *known = found;
            }
            is_news
        }
        // A run that was misled has found nothing else that can be relied on.
        if take(&mut self.is_wary, found.is_wary, |is_wary| !is_wary) {
            return true;
        }
        take(&mut self.suspects, found.suspects, |suspects| suspects.is_empty())
            | take(&mut self.clobbered, found.clobbered, |clobbered| !clobbered)
            | take(&mut self.late_writes, found.late_writes, |writes| writes.is_empty())
            | take(&mut self.contention, found.contention, |dwords| dwords.is_empty())
    }
}

/// The state of the checks during one run.
pub(crate) struct Detectors<'a> {
    /// Whether every access must go lane by lane.
    pub(crate) careful: bool,
    known: &'a Hindsight,
    pub(crate) learnt: Hindsight,
    races: Option<race::Races>,
    aliases: alias::Records,
    order: order::Order,
    /// Whether claims are checked; exploring moves the bytes that they would be about.
    enabled: bool,
    /// Whether race detection takes its short cuts: see [`Hindsight::is_wary`].
    pub(crate) is_hasty: bool,
}

impl<'a> Detectors<'a> {
    pub(crate) fn new(options: &Options, known: &'a Hindsight, enabled: bool) -> Self {
        Self {
            careful: options.latitude || options.watch.is_some() || !known.late_writes.is_empty(),
            known,
            learnt: Hindsight::default(),
            races: (enabled && (options.races || known.clobbered)).then(race::Races::default),
            aliases: alias::Records::default(),
            order: order::Order::default(),
            enabled,
            is_hasty: options.races && !options.latitude && !known.is_wary,
        }
    }

    /// Whether the accesses to an object are to be compared byte by byte.
    pub(crate) fn suspects(&self, name: Name) -> bool {
        !self.known.suspects.is_empty() && self.known.suspects.contains(&name)
    }

    /// Whether what atomics pass from one wave to another is followed.
    #[inline(always)]
    pub(crate) fn follows_atomics(&self) -> bool {
        self.races.is_some() && !self.is_hasty
    }

    /// Whether no check needs to see the accesses of all groups together.
    pub(crate) fn is_plain(&self) -> bool {
        !self.careful && self.races.is_none() && self.known.is_empty()
    }
}

impl Machine<'_> {
    fn location(&self, origin: Origin, index: usize) -> Location {
        match origin.region() {
            Some(Region::Global) => Location::Global(origin.index() as u32, index as u32),
            _ => Location::Lds(self.group.number, index as u32),
        }
    }

    /// Whether other work-items could write to the object.
    #[inline(always)]
    fn is_shared(&self, origin: Origin) -> bool {
        match origin.region() {
            Some(Region::Global) => {
                let object = &self.device.objects[origin.index()];
                object.writable && !object.is_trusted
            }
            region => region == Some(Region::Lds),
        }
    }

    /// Notes the lanes of a whole-wave access, and returns those that need a closer look.
    #[inline(always)]
    pub(crate) fn track_wave(&mut self, at: &Located, access: &Access) -> Mask {
        match self.detectors.races.is_some() && self.is_shared(at.origin) {
            true => self.record_quiet_lanes(at, access),
            false => 0,
        }
    }

    /// Notes one lane's read, and makes of `bytes` what a race or an open order makes of them.
    pub(crate) fn observe_read(&mut self, spot: Spot, access: &Access, bytes: &mut [Byte]) -> Step {
        if access.synchronises() {
            self.poll();
        }
        self.observe_claims(spot, access)?;
        if self.latitude && access.is_open {
            unsettle(bytes, Cause::Unspecified);
        }
        if !self.is_shared(spot.origin) {
            return Ok(());
        }
        if self.detectors.races.is_some() {
            self.race_read(spot, access, bytes)?;
            self.synchronise_read(self.location(spot.origin, spot.start), access);
        }
        if self.latitude && access.synchronises() && self.is_order_open(spot, access, None) {
            unsettle(bytes, Cause::Order);
        }
        Ok(())
    }

    /// Notes one lane's write over `old`, and makes of `bytes` what a race or an open order would.
    pub(crate) fn observe_write(
        &mut self,
        spot: Spot,
        access: &Access,
        bytes: &mut [Byte],
        old: &[Byte],
        commutes: Option<u64>,
    ) -> Step {
        if access.synchronises() {
            self.interleave();
        }
        if !access.reads {
            self.observe_claims(spot, access)?;
        }
        if self.latitude && access.is_open {
            unsettle(bytes, Cause::Unspecified);
        }
        if !self.is_shared(spot.origin) {
            return Ok(());
        }
        if self.detectors.races.is_some() {
            self.race_write(spot, access, bytes, old)?;
            self.synchronise_write(self.location(spot.origin, spot.start), access);
        }
        if self.latitude
            && access.synchronises()
            && self.is_order_open(spot, access, Some(commutes))
        {
            unsettle(bytes, Cause::Order);
        }
        Ok(())
    }

    fn observe_claims(&mut self, spot: Spot, access: &Access) -> Step {
        let Some(object) = self.object(spot.origin) else { return Ok(()) };
        let start = spot.start as u64 - if spot.region == Region::Global { 0 } else { object.base };
        let span: Range<u64> = start..start + access.size;
        if self.detectors.suspects(object.name) {
            self.check_aliases(spot, access, span.clone())?;
        }
        self.screen(spot.origin, access, Spread::new(span, 0, access.size));
        Ok(())
    }
}

/// A byte that varies already keeps that cause, since no search among orders could explain it.
fn unsettle(bytes: &mut [Byte], cause: Cause) {
    for byte in bytes.iter_mut().filter(|byte| byte.undef == 0) {
        byte.tag = match (byte.tag, cause) {
            (Tag::Float(..), Cause::Order) => Tag::Any(Cause::Float),
            (Tag::Any(known), Cause::Order) => Tag::Any(known),
            _ => Tag::Any(cause),
        };
    }
}
