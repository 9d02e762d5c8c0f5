//! A whole wave's access at once, where all its lanes stay inside one object.
//!
//! Nothing here reports a fault: a wave or lane that might have one is left to the slow path.

use amdsim_ir::AddrSpace;
use bytemuck::Pod;

use super::resolve::is_constant;
use super::{Access, Name, Origin, Part, Region, Stack};
use crate::code::Reg;
use crate::machine::Machine;
use crate::number::Word;
use crate::wave::{LANES, Mask, Plane, Shadow, blend, first, lanes, lanes_where, plane_of};

/// A load or store of a value.
#[derive(Clone, Debug)]
pub(crate) struct Transfer {
    pub(crate) access: Access,
    pub(crate) parts: Vec<Part>,
    /// Whether every part is 1, 2, 4 or 8 bytes.
    regular: bool,
    /// Whether the parts also keep to the dwords of scratch.
    dword_safe: bool,
}

impl Transfer {
    pub(crate) fn new(access: Access, parts: Vec<Part>) -> Self {
        let regular = parts.iter().all(|part| part.scalar.bytes().is_power_of_two());
        let is_tidy = |part: &Part| part.offset.is_multiple_of(part.scalar.bytes().min(4));
        let dword_safe = access.align >= access.size.min(4) && parts.iter().all(is_tidy);
        Self { access, parts, regular, dword_safe }
    }
}

/// How the lanes' bytes lie in the storage.
#[derive(Clone, Copy)]
enum Pattern {
    /// All at this index.
    Same(u32),
    /// Lane 0 at this index, which may have wrapped, and each next lane this many bytes on.
    Row(u32, u32),
    /// See [`Located::scattered`].
    Scattered,
}

/// An access whose active lanes all passed the checks.
pub(crate) struct Located {
    pub(crate) origin: Origin,
    pub(crate) region: Region,
    pattern: Pattern,
    /// The index of each lane. Inactive lanes repeat an active one.
    scattered: Plane<u32>,
    mask: Mask,
}

/// A unit of memory, which a lane of type `W` holds zero-extended.
trait Unit<W>: Pod + Into<W> {
    fn narrow(word: W) -> Self;
}

macro_rules! unit {
    ($($unit:ty: $word:ty),*) => {$(
        impl Unit<$word> for $unit {
            #[inline(always)]
            fn narrow(word: $word) -> Self {
                word as Self
            }
        }
    )*};
}

unit!(u8: u32, u16: u32, u32: u32, u64: u64);

#[inline(always)]
fn read<U: Pod>(bytes: &[u8], index: usize) -> U {
    bytemuck::pod_read_unaligned(&bytes[index..index + size_of::<U>()])
}

impl Located {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        let (origin, region) = (Origin::NONE, Region::Global);
        Self { origin, region, pattern: Pattern::Scattered, scattered: [0; LANES], mask: 0 }
    }

    /// Where an active lane's first byte lies in the storage.
    #[inline(always)]
    pub(crate) fn index(&self, lane: usize) -> usize {
        (match self.pattern {
            Pattern::Same(index) => index,
            Pattern::Row(start, stride) => start.wrapping_add(lane as u32 * stride),
            Pattern::Scattered => self.scattered[lane],
        }) as usize
    }

    /// How far on in the storage the byte at `offset` of each lane's value lies.
    #[inline(always)]
    fn shift(&self, offset: usize) -> usize {
        match self.region {
            Region::Private => Stack::index(offset as u32, 0) as usize,
            _ => offset,
        }
    }

    /// The bytes that hold a `U` of every lane side by side, if there are such.
    #[inline(always)]
    fn row<U>(&self, shift: usize, len: usize) -> Option<std::ops::Range<usize>> {
        let Pattern::Row(start, stride) = self.pattern else { return None };
        let range = start as usize + shift..start as usize + shift + LANES * size_of::<U>();
        (stride as usize == size_of::<U>() && range.end <= len).then_some(range)
    }

    #[inline(always)]
    fn gather<W: Word, U: Unit<W>>(&self, bytes: &[u8], offset: usize) -> Plane<W> {
        let shift = self.shift(offset);
        if let Some(row) = self.row::<U>(shift, bytes.len()) {
            let units: Plane<U> = bytemuck::pod_read_unaligned(&bytes[row]);
            return plane_of(|lane| units[lane].into());
        }
        let bytes = &bytes[shift..];
        match self.pattern {
            Pattern::Same(index) => [read::<U>(bytes, index as usize).into(); LANES],
            Pattern::Scattered => {
                plane_of(|lane| read::<U>(bytes, self.scattered[lane] as usize).into())
            }
            Pattern::Row(..) => {
                let mut plane = [W::ZERO; LANES];
                for lane in lanes(self.mask) {
                    plane[lane] = read::<U>(bytes, self.index(lane)).into();
                }
                plane
            }
        }
    }

    #[inline(always)]
    fn scatter<W: Word, U: Unit<W>>(
        &self,
        bytes: &mut [u8],
        offset: usize,
        plane: &Plane<W>,
        mask: Mask,
    ) {
        let shift = self.shift(offset);
        if let Some(row) = self.row::<U>(shift, bytes.len()) {
            let mut units: Plane<U> = std::array::from_fn(|lane| U::narrow(plane[lane]));
            if mask != Mask::MAX {
                blend(&mut units, &bytemuck::pod_read_unaligned(&bytes[row.clone()]), !mask);
            }
            bytes[row].copy_from_slice(bytemuck::bytes_of(&units));
            return;
        }
        for lane in lanes(mask) {
            let index = self.index(lane) + shift;
            let unit = U::narrow(plane[lane]);
            bytes[index..index + size_of::<U>()].copy_from_slice(bytemuck::bytes_of(&unit));
        }
    }

    #[inline(always)]
    fn gather_narrow(&self, bytes: &[u8], part: Part) -> Plane<u32> {
        match part.scalar.bytes() {
            1 => self.gather::<u32, u8>(bytes, part.offset),
            2 => self.gather::<u32, u16>(bytes, part.offset),
            _ => self.gather::<u32, u32>(bytes, part.offset),
        }
    }

    #[inline(always)]
    fn gather_wide(&self, bytes: &[u8], part: Part) -> Plane<u64> {
        if self.region != Region::Private {
            return self.gather::<u64, u64>(bytes, part.offset);
        }
        let mut plane = [0; LANES];
        for half in 0..2 {
            let words = self.gather::<u32, u32>(bytes, part.offset + 4 * half);
            plane = plane_of(|lane| plane[lane] | u64::from(words[lane]) << (32 * half));
        }
        plane
    }

    #[inline(always)]
    fn scatter_narrow(&self, bytes: &mut [u8], part: Part, plane: &Plane<u32>, mask: Mask) {
        match part.scalar.bytes() {
            1 => self.scatter::<u32, u8>(bytes, part.offset, plane, mask),
            2 => self.scatter::<u32, u16>(bytes, part.offset, plane, mask),
            _ => self.scatter::<u32, u32>(bytes, part.offset, plane, mask),
        }
    }

    #[inline(always)]
    fn scatter_wide(&self, bytes: &mut [u8], part: Part, plane: &Plane<u64>, mask: Mask) {
        if self.region != Region::Private {
            return self.scatter::<u64, u64>(bytes, part.offset, plane, mask);
        }
        for half in 0..2 {
            let words = plane_of(|lane| (plane[lane] >> (32 * half)) as u32);
            self.scatter::<u32, u32>(bytes, part.offset + 4 * half, &words, mask);
        }
    }

    /// Finds the pattern of offsets from `base`, and the least and greatest. The last result has
    /// every bit that is set in any of them.
    #[inline(always)]
    fn survey<W: Word>(&mut self, addresses: &Plane<W>, base: u64, size: u64) -> Option<[u32; 3]> {
        let (mask, base) = (self.mask, W::of(base));
        let (low_lane, high_lane) = (first(mask), mask.ilog2() as usize);
        let low = u32::try_from(addresses[low_lane].minus(base).get()).ok()?;
        let high = u32::try_from(addresses[high_lane].minus(base).get()).ok()?;
        let leader = addresses[low_lane];
        if low == high && lanes_where(|lane| addresses[lane] != leader) & mask == 0 {
            self.pattern = Pattern::Same(low);
            return Some([low, low, low]);
        }
        if low < high && u64::from(high - low) == size * (high_lane - low_lane) as u64 {
            let (size, start) = (size as u32, leader.minus(W::of(size * low_lane as u64)));
            let is_astray = |lane: usize| {
                addresses[lane].minus(start) != W::of((lane as u32).wrapping_mul(size).into())
            };
            if lanes_where(is_astray) & mask == 0 {
                self.pattern = Pattern::Row(low.wrapping_sub(low_lane as u32 * size), size);
                return Some([low, high, low | size]);
            }
        }
        let limit = W::of(u32::MAX.into());
        self.scattered = plane_of(|lane| addresses[lane].minus(base).min(limit).get() as u32);
        if mask != Mask::MAX {
            blend(&mut self.scattered, &[low; LANES], !mask);
        }
        self.pattern = Pattern::Scattered;
        let widen = |[low, high, bits]: [u32; 3], &at: &u32| [low.min(at), high.max(at), bits | at];
        Some(self.scattered.iter().fold([u32::MAX, 0, 0], widen))
    }

    /// Turns offsets in an object into indices in its storage.
    #[inline(always)]
    fn place(&mut self, base: u32) {
        match (self.region, self.pattern) {
            (Region::Global, _) => {}
            (Region::Lds, Pattern::Same(at)) => self.pattern = Pattern::Same(at + base),
            (Region::Lds, Pattern::Row(at, stride)) => {
                self.pattern = Pattern::Row(at.wrapping_add(base), stride);
            }
            (Region::Lds, _) => self.scattered = plane_of(|lane| self.scattered[lane] + base),
            (Region::Private, Pattern::Same(at)) => {
                self.pattern = Pattern::Row(Stack::index(at + base, 0), 4);
            }
            (Region::Private, pattern) => {
                if let Pattern::Row(..) = pattern {
                    let leader = self.index(first(self.mask)) as u32;
                    self.scattered = plane_of(|lane| self.index(lane) as u32);
                    blend(&mut self.scattered, &[leader; LANES], !self.mask);
                }
                self.scattered = plane_of(|lane| Stack::index(self.scattered[lane] + base, lane));
                self.pattern = Pattern::Scattered;
            }
        }
    }
}

impl Machine<'_> {
    /// Checks the active lanes' accesses together. Gives nothing if any needs a closer look.
    #[inline(always)]
    pub(crate) fn locate(
        &mut self,
        pointer: Reg,
        transfer: &Transfer,
        at: &mut Located,
    ) -> Option<()> {
        let (access, exec, regs) = (&transfer.access, self.wave.exec, &self.wave.regs);
        if self.detectors.careful || !transfer.regular || regs.shadow(pointer).unclean() & exec != 0
        {
            return None;
        }
        let origin = match regs.common_origin(pointer, exec)? {
            Origin::NONE => self.find(access.space, regs.bits(pointer, first(exec))),
            origin => origin,
        };
        let (region, object) = (origin.region()?, self.object(origin)?);
        let may_write = || object.writable && !is_constant(access.space) && self.may_write(origin);
        if object.careful
            || exec & !object.alive != 0
            || access.align > object.align
            || access.writes && !may_write()
            || region == Region::Private && !transfer.dword_safe
        {
            return None;
        }
        let base = region.spell(object.base, access.space)?;
        (at.origin, at.region, at.mask) = (origin, region, exec);
        let [low, high, bits] = match pointer.is_wide() {
            true => at.survey::<u64>(regs.plane(pointer), base, access.size)?,
            false => at.survey::<u32>(regs.plane(pointer), base, access.size)?,
        };
        let span = u64::from(low)..u64::from(high) + access.size;
        if span.end > object.size || (base | u64::from(bits)) & (access.align - 1) != 0 {
            return None;
        }
        if object.name == Name::Kernarg
            && self.wave.frame.denied.intersects(self.hidden_inputs(span.start, span.end))
        {
            return None;
        }
        at.place(object.base as u32);
        if access.writes {
            self.device.wrote |= at.origin.region() == Some(Region::Global)
                && matches!(object.name, Name::Buffer(_) | Name::Variable(_));
            self.device.version += 1;
        }
        self.screen(origin, access, span);
        Some(())
    }

    /// Loads what it can into `results`, and returns the lanes that are left.
    #[inline(always)]
    pub(crate) fn load_planes(
        &mut self,
        pointer: Reg,
        transfer: &Transfer,
        results: &[Reg],
    ) -> Option<Mask> {
        let mut at = Located::new();
        self.locate(pointer, transfer, &mut at)?;
        let mut left = self.track_wave(&at, &transfer.access, at.mask);
        let regs = &mut self.wave.regs;
        let storage = match at.region {
            Region::Global => &self.device.storages[at.origin.index()],
            Region::Lds => &self.group.lds,
            Region::Private => &self.wave.stack.storage,
        };
        let (bytes, marks) = (storage.bytes.as_slice(), storage.marks.as_slice());
        for (&part, &reg) in transfer.parts.iter().zip(results) {
            let used = part.scalar.mask();
            if reg.is_wide() {
                let plane = at.gather_wide(bytes, part);
                *regs.plane_mut(reg) = plane_of(|lane| plane[lane] & used);
                if !marks.is_empty() {
                    let marked = at.gather_wide(marks, part);
                    left |= lanes_where(|lane| marked[lane] != 0);
                }
            } else {
                let plane = at.gather_narrow(bytes, part);
                *regs.plane_mut(reg) = plane_of(|lane| plane[lane] & used as u32);
                if !marks.is_empty() {
                    let marked = at.gather_narrow(marks, part);
                    left |= lanes_where(|lane| marked[lane] != 0);
                }
            }
            *regs.shadow_mut(reg) = Shadow::default();
        }
        for &reg in results {
            if let Some(space) = reg.scalar.space() {
                self.recover_origins(reg, space, at.mask & !left);
            }
        }
        Some(left & at.mask)
    }

    /// Stores what it can of `values`, and returns the lanes that are left.
    #[inline(always)]
    pub(crate) fn store_planes(
        &mut self,
        pointer: Reg,
        transfer: &Transfer,
        values: &[Reg],
    ) -> Option<Mask> {
        let exec = self.wave.exec;
        for &reg in values {
            let regs = &self.wave.regs;
            if regs.shadow(reg).unclean() & exec != 0
                || reg.scalar.is_pointer()
                    && !self.is_implied(regs.common_origin(reg, exec)?, reg.scalar)
            {
                return None;
            }
        }
        let mut at = Located::new();
        self.locate(pointer, transfer, &mut at)?;
        let left = self.track_wave(&at, &transfer.access, exec);
        let (regs, mask) = (&self.wave.regs, exec & !left);
        let storage = match at.region {
            Region::Global => &mut self.device.storages[at.origin.index()],
            Region::Lds => &mut self.group.lds,
            Region::Private => &mut self.wave.stack.storage,
        };
        let has_marks = !storage.marks.is_empty();
        for (&part, &reg) in transfer.parts.iter().zip(values) {
            if reg.is_wide() {
                at.scatter_wide(&mut storage.bytes, part, regs.plane(reg), mask);
                if has_marks {
                    at.scatter_wide(&mut storage.marks, part, &[0; LANES], mask);
                }
            } else {
                at.scatter_narrow(&mut storage.bytes, part, regs.plane(reg), mask);
                if has_marks {
                    at.scatter_narrow(&mut storage.marks, part, &[0; LANES], mask);
                }
            }
        }
        Some(left)
    }

    /// Does a whole atomic operation on one scalar, if nothing about it needs a closer look.
    pub(crate) fn update_plane<W: Word>(
        &mut self,
        pointer: Reg,
        transfer: &Transfer,
        [out, operand]: [Reg; 2],
        apply: impl Fn(u64, u64) -> u64,
    ) -> bool {
        let (exec, version, mut at) = (self.wave.exec, self.device.version, Located::new());
        let is_plain =
            !self.detectors.tracks_races() && self.wave.regs.shadow(operand).unclean() & exec == 0;
        if !is_plain
            || transfer.access.size != size_of::<W>() as u64
            || self.locate(pointer, transfer, &mut at).is_none()
        {
            return false;
        }
        let (turns, operands) = (self.in_turn(exec), *self.wave.regs.plane::<W>(operand));
        let storage = self.storage(at.origin);
        let is_marked = |lane| {
            !storage.marks.is_empty() && read::<W>(&storage.marks, at.index(lane)) != W::ZERO
        };
        let is_whole = at.region != Region::Private && !lanes(exec).any(is_marked);
        let (mut found, mut changes) = ([W::ZERO; LANES], false);
        for lane in turns.filter(|_| is_whole) {
            let index = at.index(lane);
            found[lane] = read(&storage.bytes, index);
            let new = W::of(apply(found[lane].get(), operands[lane].get()));
            storage.bytes[index..index + size_of::<W>()].copy_from_slice(bytemuck::bytes_of(&new));
            changes |= new != found[lane];
        }
        self.device.version = version;
        if is_whole {
            self.wave.regs.write(out, &found);
            self.poll();
            self.device.version += u64::from(changes);
        }
        is_whole
    }

    /// Gives the lanes of `mask` in a clean register the origins that their addresses tell.
    pub(crate) fn recover_origins(&mut self, reg: Reg, space: AddrSpace, mask: Mask) {
        if !reg.is_wide() || mask == 0 {
            return;
        }
        let addresses = *self.wave.regs.plane::<u64>(reg);
        let origin = self.recover(space, addresses[first(mask)]);
        self.wave.regs.shadow_mut(reg).origin = origin;
        let object = self.object(origin).map(|object| (object.base, object.size));
        let (base, size) = object.unwrap_or((addresses[first(mask)], 0));
        for lane in lanes(lanes_where(|lane| addresses[lane].wrapping_sub(base) > size) & mask) {
            let mut cell = self.wave.regs.cell(reg, lane);
            cell.origin = self.recover(space, cell.bits);
            self.wave.regs.set(reg, lane, cell);
        }
    }
}
