//! One lane's access, with every check and every shadow.

use smallvec::SmallVec;

use super::resolve::ResolvedLane;
use crate::machine::code::SiteId;
use crate::machine::memory::{Access, Byte, Name, Part, Provenance, Region, Tag};
use crate::machine::print::HOSTCALL_BUFFER;
use crate::machine::wave::{Cell, Latitude, Mask, has, lanes};
use crate::machine::{Machine, Step};
use crate::number::{Scalar, mix};
use crate::outcome::{Cause, Event, EventKind, Memory, Place};

/// The bytes of one lane's access.
pub(crate) type Bytes = SmallVec<[Byte; 16]>;
/// The scalars of one lane's value.
pub(crate) type Cells = SmallVec<[Cell; 4]>;

/// The most events of one run.
const MAX_EVENTS: usize = 1 << 20;

/// What a read-modify-write does to the value that it read.
pub(crate) struct Effect {
    /// What it stores, unless it fails.
    pub(crate) new: Option<Cells>,
    /// Operations with the same key commute.
    pub(crate) commutes: Option<u64>,
    /// Whether it is a `cmpxchg` that found another value.
    pub(crate) has_failed: bool,
}

impl Machine<'_> {
    /// Whether an access through a literal `undef`, `poison` or `null` is more than a fault.
    pub(crate) fn takes_as_sink(&self, access: &Access) -> bool {
        access.volatile || self.options.lenient
    }

    /// The lanes of `mask` in the order in which they make one atomic or volatile access.
    pub(crate) fn in_turn(&self, mask: Mask) -> impl Iterator<Item = usize> + use<> {
        let mut rest = lanes(mask);
        let is_reversed = self.grid.launch.schedule.reverse_lanes;
        let mut left = mask;
        let shuffle = self.options.shuffle_lanes.map(|seed| [seed, self.record.steps]);
        std::iter::from_fn(move || match shuffle {
            Some([seed, step]) => {
                let skipped =
                    crate::number::mix([seed, step, left]).checked_rem(left.count_ones().into())?;
                lanes(left).nth(skipped as usize).inspect(|lane| left &= !(1 << lane))
            }
            None if is_reversed => rest.next_back(),
            None => rest.next(),
        })
    }

    /// Loads the scalars `parts`.
    pub(crate) fn load_lane(
        &mut self,
        lane: usize,
        pointer: Cell,
        access: &Access,
        parts: &[Part],
    ) -> Step<Cells> {
        let bytes = self.load_bytes(lane, pointer, access, parts)?;
        Ok(self.take_in(&bytes, parts))
    }

    /// Loads bytes. `parts` says what they are, if that is known.
    pub(crate) fn load_bytes(
        &mut self,
        lane: usize,
        pointer: Cell,
        access: &Access,
        parts: &[Part],
    ) -> Step<Bytes> {
        let Some(resolved) = self.resolve(lane, pointer, access)? else {
            return Ok(Bytes::from_elem(Byte::exact(0), access.size.min(1 << 20) as usize));
        };
        self.supply(resolved, access, parts);
        let mut bytes = self.read(resolved, access.size as usize);
        if self.object(resolved.provenance).is_some_and(|object| !has(object.alive, lane)) {
            bytes.iter_mut().for_each(|byte| byte.make_poison(access.site));
        } else {
            self.observe_read(resolved, access, &mut bytes)?;
        }
        if access.volatile {
            self.log_access(resolved, pointer, access, &bytes)?;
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
        let Some(resolved) = self.resolve(lane, pointer, access)? else { return Ok(()) };
        // Padding may become undef; keeping what was there is one way of doing that.
        let mut bytes = if self.tracks_latitude || access.volatile {
            Bytes::from_elem(Byte::UNDEF, access.size as usize)
        } else {
            self.read(resolved, access.size as usize)
        };
        self.encode(cells, parts, &mut bytes);
        self.store_at(resolved, pointer, access, bytes)
    }

    /// Stores the bytes that `bytes` makes once the access has passed its checks.
    pub(crate) fn store_bytes(
        &mut self,
        lane: usize,
        pointer: Cell,
        access: &Access,
        bytes: impl FnOnce() -> Bytes,
    ) -> Step {
        let Some(resolved) = self.resolve(lane, pointer, access)? else { return Ok(()) };
        self.store_at(resolved, pointer, access, bytes())
    }

    fn store_at(
        &mut self,
        resolved: ResolvedLane,
        pointer: Cell,
        access: &Access,
        bytes: Bytes,
    ) -> Step {
        if access.volatile {
            self.log_access(resolved, pointer, access, &bytes)?;
        }
        // Stores of one value commute.
        let key = access.synchronises().then(|| mix(bytes.iter().map(|byte| byte.value.into())));
        self.write(resolved, access, bytes, key)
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
        let Some(resolved) = self.resolve(lane, pointer, access)? else {
            return Ok(parts.iter().map(|_| Cell::default()).collect());
        };
        self.supply(resolved, access, parts);
        // The order of atomics taints the result, but not what commuting ones leave in memory.
        let mut bytes = self.read(resolved, access.size as usize);
        let mut seen = bytes.clone();
        let effect = update(self, &self.decode(&bytes, parts))?;
        let ordering =
            if effect.has_failed { access.failure.or(access.ordering) } else { access.ordering };
        let access = &Access { ordering, ..access.clone() };
        self.observe_read(resolved, access, &mut seen)?;
        if access.volatile {
            self.log_access(resolved, pointer, access, &[])?;
        }
        if let Some(new) = effect.new {
            self.encode(&new, parts, &mut bytes);
            self.write(resolved, access, bytes, effect.commutes)?;
        }
        Ok(self.take_in(&seen, parts))
    }

    fn read(&mut self, resolved: ResolvedLane, len: usize) -> Bytes {
        let storage = self.storage(resolved.provenance);
        (0..len).map(|offset| storage.get(resolved.index(offset))).collect()
    }

    fn write(
        &mut self,
        resolved: ResolvedLane,
        access: &Access,
        mut bytes: Bytes,
        commutes: Option<u64>,
    ) -> Step {
        let old = self.read(resolved, bytes.len());
        self.store_loans(resolved, access.site, &mut bytes)?;
        let changes = old != bytes;
        self.observe_write(resolved, access, &mut bytes, &old, commutes)?;
        let storage = self.storage(resolved.provenance);
        for (offset, &byte) in bytes.iter().enumerate() {
            storage.set(resolved.index(offset), byte);
        }
        self.device.version += u64::from(changes);
        if resolved.region == Region::Global {
            self.note_global_write(resolved, access);
            if self.device.objects[resolved.provenance.index()].name == HOSTCALL_BUFFER {
                self.serve_hostcall(access.site, resolved.provenance, resolved.start)?;
            }
        }
        Ok(())
    }

    fn note_global_write(&mut self, resolved: ResolvedLane, access: &Access) {
        let name = self.device.objects[resolved.provenance.index()].name;
        self.device.wrote |= matches!(name, Name::Buffer(_) | Name::Variable(_));
        if let (Some(explorer), Name::Buffer(buffer)) = (&mut self.explorer, name) {
            explorer.overwrite(buffer, resolved.provenance, resolved.span(access.size as usize));
        }
        let Some((place, offset)) = &self.options.watch else { return };
        let is_watched = match (place, name) {
            (Place::Buffer(watched), Name::Buffer(buffer)) => *watched == buffer,
            (Place::Variable(watched), Name::Variable(id)) => {
                *watched == self.image.variables[&id].name
            }
            _ => false,
        };
        if is_watched && offset.wrapping_sub(resolved.start as u64) < access.size {
            self.record.watched = Some(self.actor(access.site, resolved.lane));
            self.note_registers(resolved.lane);
        }
    }

    /// [`decode`](Self::decode), for bytes that a lane has loaded.
    fn take_in(&mut self, bytes: &[Byte], parts: &[Part]) -> Cells {
        let cells = self.decode(bytes, parts);
        for (cell, part) in cells.iter().zip(parts) {
            self.expose_lost(&bytes[part.range()], cell.provenance.loans);
        }
        cells
    }

    /// The scalars `parts` of `bytes`.
    pub(crate) fn decode(&self, bytes: &[Byte], parts: &[Part]) -> Cells {
        let ranges = self.tracks_latitude.then_some(self.record.ranges.as_slice());
        let decode = |part: &Part| {
            let mut cell = Byte::decode(&bytes[part.range()], part.scalar, ranges);
            if let (Some(space), None) = (part.scalar.space(), cell.provenance.region()) {
                cell.provenance = self.recover(space, cell.bits).with_loans(cell.provenance.loans);
            }
            cell
        };
        parts.iter().map(decode).collect()
    }

    /// Writes `cells` into `bytes` as the scalars `parts`.
    pub(crate) fn encode(&self, cells: &[Cell], parts: &[Part], bytes: &mut [Byte]) {
        for (&(mut cell), part) in cells.iter().zip(parts) {
            if !part.scalar.is_pointer() {
                cell.provenance = Provenance::NONE;
            } else if self.is_implied(cell.provenance.bare(), part.scalar, [cell.bits].into_iter())
            {
                cell.provenance = Provenance::NONE.with_loans(cell.provenance.loans);
            }
            Byte::encode(cell, &mut bytes[part.range()]);
        }
    }

    /// The bytes that hold `cells` as `parts`, with undef between them.
    pub(crate) fn bytes_of(&self, cells: &[Cell], parts: &[Part]) -> Bytes {
        let mut bytes =
            Bytes::from_elem(Byte::UNDEF, parts.last().map_or(0, |part| part.range().end));
        self.encode(cells, parts, &mut bytes);
        bytes
    }

    /// Whether a scalar that is stored with these `addresses` needs no tag to keep its provenance.
    /// A pointer that has strayed as far as another buffer does.
    #[inline(always)]
    pub(crate) fn is_implied(
        &self,
        provenance: Provenance,
        scalar: Scalar,
        mut addresses: impl Iterator<Item = u64>,
    ) -> bool {
        let spacing = self.device.spacing;
        let home = || spacing.buffer_at(self.device.objects[provenance.index()].base);
        !scalar.is_pointer()
            || provenance == Provenance::NONE
            || provenance.loans.is_empty()
                && provenance.region() == Some(Region::Global)
                && scalar.bits() == 64
                && self.device.objects[provenance.index()].fixed
                && addresses.all(|address| spacing.buffer_at(address) == home())
    }

    /// Makes what is undef in an alloca or LDS variable something that an unknown function left.
    pub(crate) fn overwrite_undef(&mut self, lane: usize, provenance: Provenance) {
        let (Some(region @ (Region::Private | Region::Lds)), Some(object)) =
            (provenance.region(), self.object(provenance))
        else {
            return;
        };
        let resolved = ResolvedLane {
            provenance: provenance.bare(),
            loans: provenance.loans,
            region,
            start: object.base as usize,
            lane,
        };
        let size = object.size;
        let tag = if self.tracks_latitude { Tag::Any(Cause::UnknownCall) } else { Tag::None };
        let storage = self.storage(provenance);
        for index in (0..size as usize).map(|offset| resolved.index(offset)) {
            if storage.get(index).undef != 0 {
                storage.set(index, Byte { tag, ..Byte::exact(0) });
            }
        }
    }

    fn log_access(
        &mut self,
        resolved: ResolvedLane,
        pointer: Cell,
        access: &Access,
        bytes: &[Byte],
    ) -> Step {
        let kind = match (access.reads, access.writes) {
            (true, false) => EventKind::Load,
            (false, true) => EventKind::Store,
            _ => EventKind::Compound,
        };
        let is_buffer =
            matches!(self.object(resolved.provenance).map(|o| o.name), Some(Name::Buffer(_)));
        let address = (is_buffer && pointer.latitude == Latitude::None).then_some(pointer.bits);
        self.log(access.site, resolved.lane, kind, address, bytes)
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
        let data = Memory::of(bytes.iter().copied(), self.code, self.record.ranges.as_slice());
        self.record.events.push(Event { actor: self.actor(site, lane), kind, address, data });
        Ok(())
    }
}
