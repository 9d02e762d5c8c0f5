//! One lane's access, with every check and every shadow.

use smallvec::SmallVec;

use super::{Access, Byte, Name, Origin, Part, Region, Spot, Tag};
use crate::code::{Scalar, SiteId};
use crate::machine::{Machine, Step};
use crate::number::mix;
use crate::wave::{Cell, Spread};
use crate::{Cause, Event, EventKind, Memory, Place};

/// The bytes of one lane's access.
pub(crate) type Bytes = SmallVec<[Byte; 16]>;
/// The scalars of one lane's value.
pub(crate) type Cells = SmallVec<[Cell; 6]>;

/// The most events of one run.
const MAX_EVENTS: usize = 1 << 20;

/// What a read-modify-write does to the value that it read.
pub(crate) struct Effect {
    /// What it stores, unless it fails.
    pub(crate) new: Option<Cells>,
    /// Operations with the same key commute.
    pub(crate) commutes: Option<u64>,
}

impl Machine<'_> {
    /// Loads the scalars `parts`.
    pub(crate) fn load_lane(
        &mut self,
        lane: usize,
        pointer: Cell,
        access: &Access,
        parts: &[Part],
    ) -> Step<Cells> {
        let bytes = self.load_bytes(lane, pointer, access, parts)?;
        Ok(self.decode(&bytes, parts))
    }

    /// Loads bytes. `parts` says what they are, if that is known.
    pub(crate) fn load_bytes(
        &mut self,
        lane: usize,
        pointer: Cell,
        access: &Access,
        parts: &[Part],
    ) -> Step<Bytes> {
        let Some(spot) = self.resolve(lane, pointer, access)? else {
            return Ok(Bytes::from_elem(Byte::exact(0), access.size.min(1 << 20) as usize));
        };
        self.supply(spot, access, parts);
        let mut bytes = self.read(spot, access.size as usize);
        self.observe_read(spot, access, &mut bytes)?;
        if access.volatile {
            self.log_access(spot, pointer, access, &bytes)?;
        }
        Ok(bytes)
    }

    /// Stores `cells` as the scalars `parts`.
    pub(crate) fn store_lane(
        &mut self,
        lane: usize,
        pointer: Cell,
        access: &Access,
        parts: &[Part],
        cells: &[Cell],
    ) -> Step {
        let Some(spot) = self.resolve(lane, pointer, access)? else { return Ok(()) };
        // Padding may become undef; keeping what was there is one way of doing that.
        let mut bytes = match self.latitude || access.volatile {
            true => Bytes::from_elem(Byte::UNDEF, access.size as usize),
            false => self.read(spot, access.size as usize),
        };
        self.encode(cells, parts, &mut bytes);
        self.store_at(spot, pointer, access, bytes)
    }

    /// Stores the bytes that `bytes` makes once the access has passed its checks.
    pub(crate) fn store_bytes(
        &mut self,
        lane: usize,
        pointer: Cell,
        access: &Access,
        bytes: impl FnOnce() -> Bytes,
    ) -> Step {
        let Some(spot) = self.resolve(lane, pointer, access)? else { return Ok(()) };
        self.store_at(spot, pointer, access, bytes())
    }

    fn store_at(&mut self, spot: Spot, pointer: Cell, access: &Access, bytes: Bytes) -> Step {
        if access.volatile {
            self.log_access(spot, pointer, access, &bytes)?;
        }
        // Stores of one value commute.
        let key = access.synchronises().then(|| mix(bytes.iter().map(|byte| byte.value.into())));
        self.write(spot, access, bytes, key)
    }

    /// Reads the scalars `parts`, stores what `update` makes of them, and returns what was read.
    pub(crate) fn update_lane(
        &mut self,
        lane: usize,
        pointer: Cell,
        access: &Access,
        parts: &[Part],
        update: impl FnOnce(&mut Self, &[Cell]) -> Step<Effect>,
    ) -> Step<Cells> {
        let Some(spot) = self.resolve(lane, pointer, access)? else {
            return Ok(parts.iter().map(|_| Cell::default()).collect());
        };
        self.supply(spot, access, parts);
        // The order of atomics taints the result, but not what commuting ones leave in memory.
        let mut bytes = self.read(spot, access.size as usize);
        let mut seen = bytes.clone();
        self.observe_read(spot, access, &mut seen)?;
        let effect = update(self, &self.decode(&bytes, parts))?;
        if access.volatile {
            self.log_access(spot, pointer, access, &[])?;
        }
        if let Some(new) = effect.new {
            self.encode(&new, parts, &mut bytes);
            self.write(spot, access, bytes, effect.commutes)?;
        }
        Ok(self.decode(&seen, parts))
    }

    fn read(&mut self, spot: Spot, len: usize) -> Bytes {
        let storage = self.storage(spot.origin);
        (0..len).map(|offset| storage.get(spot.index(offset))).collect()
    }

    fn write(
        &mut self,
        spot: Spot,
        access: &Access,
        mut bytes: Bytes,
        commutes: Option<u64>,
    ) -> Step {
        let old = self.read(spot, bytes.len());
        let changes = old != bytes;
        self.observe_write(spot, access, &mut bytes, &old, commutes)?;
        let storage = self.storage(spot.origin);
        for (offset, &byte) in bytes.iter().enumerate() {
            storage.set(spot.index(offset), byte);
        }
        self.device.version += u64::from(changes);
        if spot.region == Region::Global {
            self.note_global_write(spot, access);
        }
        Ok(())
    }

    fn note_global_write(&mut self, spot: Spot, access: &Access) {
        let name = self.device.objects[spot.origin.index()].name;
        self.device.wrote |= matches!(name, Name::Buffer(_) | Name::Variable(_));
        if let (Some(explorer), Name::Buffer(buffer)) = (&mut self.explorer, name) {
            explorer.overwrite(buffer, spot.start..spot.start + access.size as usize);
        }
        let Some((place, offset)) = &self.options.watch else { return };
        let is_watched = match (place, name) {
            (Place::Buffer(watched), Name::Buffer(buffer)) => *watched == buffer,
            (Place::Variable(watched), Name::Variable(global)) => {
                *watched == self.program.module().globals[global].symbol.name
            }
            _ => false,
        };
        if is_watched && offset.wrapping_sub(spot.start as u64) < access.size {
            self.record.watched = Some(self.actor(access.site, spot.lane));
        }
    }

    /// The scalars `parts` of `bytes`.
    pub(crate) fn decode(&self, bytes: &[Byte], parts: &[Part]) -> Cells {
        let ranges = self.latitude.then_some(self.record.ranges.as_slice());
        let decode = |part: &Part| {
            let mut cell = Byte::decode(&bytes[part.range()], part.scalar, ranges);
            if let (Some(space), Origin::NONE) = (part.scalar.space(), cell.origin) {
                cell.origin = self.recover(space, cell.bits);
            }
            cell
        };
        parts.iter().map(decode).collect()
    }

    /// Writes `cells` into `bytes` as the scalars `parts`.
    pub(crate) fn encode(&self, cells: &[Cell], parts: &[Part], bytes: &mut [Byte]) {
        for (&(mut cell), part) in cells.iter().zip(parts) {
            if self.is_implied(cell.origin, part.scalar) {
                cell.origin = Origin::NONE;
            }
            Byte::encode(cell, &mut bytes[part.range()]);
        }
    }

    /// Whether a stored scalar needs no tag to keep its origin.
    #[inline(always)]
    pub(super) fn is_implied(&self, origin: Origin, scalar: Scalar) -> bool {
        !scalar.is_pointer()
            || origin == Origin::NONE
            || origin.region() == Some(Region::Global)
                && scalar.bits() == 64
                && self.device.objects[origin.index()].fixed
    }

    /// Makes what is undef in an alloca or LDS variable something that an unknown function left.
    pub(crate) fn scribble(&mut self, lane: usize, origin: Origin) {
        let (Some(region @ (Region::Private | Region::Lds)), Some(object)) =
            (origin.region(), self.object(origin))
        else {
            return;
        };
        let (spot, size) =
            (Spot { origin, region, start: object.base as usize, lane }, object.size);
        let tag = if self.latitude { Tag::Any(Cause::UnknownCall) } else { Tag::None };
        let storage = self.storage(origin);
        for index in (0..size as usize).map(|offset| spot.index(offset)) {
            if storage.get(index).undef != 0 {
                storage.set(index, Byte { tag, ..Byte::exact(0) });
            }
        }
    }

    fn log_access(&mut self, spot: Spot, pointer: Cell, access: &Access, bytes: &[Byte]) -> Step {
        let kind = match (access.reads, access.writes) {
            (true, false) => EventKind::Load,
            (false, true) => EventKind::Store,
            _ => EventKind::Compound,
        };
        let is_buffer = matches!(self.object(spot.origin).map(|o| o.name), Some(Name::Buffer(_)));
        let address = (is_buffer && pointer.spread == Spread::None).then_some(pointer.bits);
        self.log(access.site, spot.lane, kind, address, bytes)
    }

    /// Notes an event, if events are on.
    pub(crate) fn log(
        &mut self,
        site: SiteId,
        lane: usize,
        kind: EventKind,
        address: Option<u64>,
        bytes: &[Byte],
    ) -> Step {
        if !self.options.events {
            return Ok(());
        }
        if self.record.events.len() == MAX_EVENTS {
            let what = format!("more than {MAX_EVENTS} volatile accesses and external calls");
            return Err(self.unsupported(site, what));
        }
        let data = Memory::of(bytes.iter().copied(), self.code, &self.record.ranges);
        self.record.events.push(Event { actor: self.actor(site, lane), kind, address, data });
        Ok(())
    }
}
