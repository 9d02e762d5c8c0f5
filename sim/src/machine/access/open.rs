//! Open buffers, which grow and get their contents as a kernel touches them.

use std::ops::Range;

use super::resolve::ResolvedLane;
use super::transfer::Transfer;
use crate::launch::{Arg, Contents, FarPart, Inputs, Launch, Pointer, Supplied, Wanted};
use crate::machine::Machine;
use crate::machine::code::Reg;
use crate::machine::memory::{Access, Device, Name, Object, Part, Provenance, Region, Storage};
use crate::machine::wave::lanes;
use crate::number::{Scalar, mix};

/// The most bytes of all open buffers together.
const TOTAL: usize = 64 << 20;
/// The alignment of a buffer, which growing downwards must keep.
const ALIGN: i64 = 256;

/// The most far parts of all open buffers together.
const MAX_FAR_PARTS: usize = 256;
/// The bytes that lie at least between two parts of a buffer, so that no pass joins their accesses.
const GAP: i64 = 4096;

/// What is known of one open buffer, or of a far part of one. Its lists run beside the storage.
#[derive(Default)]
struct Open {
    /// The offset of the storage's first byte from the buffer's address.
    start: i64,
    /// The offsets that the kernel needs.
    needed: Range<i64>,
    /// Each byte as it was first read.
    initial: Vec<Option<u8>>,
    /// Whether each byte has been read or written.
    touched: Vec<bool>,
    pointers: Vec<(i64, Pointer)>,
}

impl Open {
    /// The offset at which its bytes start once it is closed.
    fn low(&self) -> i64 {
        self.needed.start.div_euclid(ALIGN) * ALIGN
    }

    /// Grows to hold `offsets`, and returns by how many bytes.
    fn grow(&mut self, offsets: Range<i64>, object: &mut Object, storage: &mut Storage) -> usize {
        self.needed = self.needed.start.min(offsets.start)..self.needed.end.max(offsets.end);
        // Growing by at least the present size keeps the copying linear.
        let len = self.touched.len();
        let extra = |missing: i64| if missing > 0 { (missing as usize).max(len) } else { 0 };
        let ahead = extra(self.start - offsets.start).next_multiple_of(ALIGN as usize);
        let behind = extra(offsets.end - (self.start + len as i64));
        if ahead + behind > 0 {
            self.start -= ahead as i64;
            self.initial.splice(0..0, std::iter::repeat_n(None, ahead));
            self.touched.splice(0..0, std::iter::repeat_n(false, ahead));
            self.initial.resize(ahead + len + behind, None);
            self.touched.resize(ahead + len + behind, false);
            storage.pad(ahead, behind);
            object.base -= ahead as u64;
            object.size += (ahead + behind) as u64;
        }
        ahead + behind
    }

    /// Its bytes as the kernel first found them. `key` decides those that it never read.
    fn contents(&self, key: u64) -> Contents {
        let low = self.low();
        // As tight as a dword, to which the backend may widen a load.
        let size = ((self.needed.end - low).max(1) as u64).next_multiple_of(4);
        let mut bytes = (key as u32 | 0x8080_8080).to_le_bytes().repeat(size as usize / 4);
        let known = self.initial.iter().skip((low - self.start) as usize);
        bytes.iter_mut().zip(known).for_each(|(byte, known)| *byte = known.unwrap_or(*byte));
        let pointers = self.pointers.iter().map(|&(at, to)| ((at - low) as u64, to));
        Contents { bytes, pointers: pointers.collect() }
    }
}

/// A far part of an open buffer. The buffer's offsets are cut into tiles, each with at most one.
struct OpenPart {
    buffer: usize,
    tile: i64,
    provenance: Provenance,
    open: Open,
}

/// The open buffers of one run.
pub(crate) struct Explorer<'a> {
    inputs: &'a mut dyn Inputs,
    first: usize,
    open: Vec<Open>,
    far_parts: Vec<OpenPart>,
    bytes: usize,
}

impl<'a> Explorer<'a> {
    /// Opens the buffers of `launch` from `first` on.
    pub(crate) fn new(
        launch: &Launch,
        first: usize,
        inputs: &'a mut dyn Inputs,
        device: &mut Device,
    ) -> Self {
        let first = first.min(launch.buffers.len());
        let open = launch.buffers[first..].iter().map(|given| Open {
            start: 0,
            needed: 0..given.bytes.len() as i64,
            initial: given.bytes.iter().copied().map(Some).collect(),
            touched: vec![true; given.bytes.len()],
            pointers: given.pointers.iter().map(|&(at, to)| (at as i64, to)).collect(),
        });
        for provenance in &device.buffers[first..] {
            device.objects[provenance.index()].lane_by_lane = true;
        }
        Self { inputs, first, open: open.collect(), far_parts: Vec::new(), bytes: 0 }
    }

    /// The object of `provenance`, which is `buffer` or a part of it, if that is open.
    fn get(&mut self, buffer: usize, provenance: Provenance) -> Option<&mut Open> {
        match self.far_parts.iter_mut().find(|part| part.provenance == provenance.bare()) {
            Some(part) => Some(&mut part.open),
            None => self.open.get_mut(buffer.checked_sub(self.first)?),
        }
    }

    /// The far part of `buffer` for these `offsets`, which is added if it is new.
    fn far_part(
        &mut self,
        buffer: usize,
        offsets: &Range<i64>,
        device: &mut Device,
    ) -> Option<Provenance> {
        let reach = i64::from(self.inputs.reach());
        let tile = |offset: i64| (offset + reach) / (2 * reach);
        let is_allowed = self.inputs.is_sparse()
            && buffer >= self.first
            && offsets.start > reach
            && offsets.end < FarPart::REACH as i64 - 2 * reach;
        if !is_allowed || tile(offsets.start - GAP) != tile(offsets.end + GAP) {
            return None;
        }
        let tile = tile(offsets.start);
        if let Some(known) = self.far_parts.iter().find(|it| (it.buffer, it.tile) == (buffer, tile))
        {
            return Some(known.provenance);
        }
        if self.far_parts.len() == MAX_FAR_PARTS {
            return None;
        }
        let start = offsets.start / ALIGN * ALIGN;
        let address = device.spacing.address(buffer) + start as u64;
        let provenance =
            device.add(Object::fixed(Name::Buffer(buffer), address, 0), Storage::default());
        let open = Open { start, needed: start..start, ..Open::default() };
        self.far_parts.push(OpenPart { buffer, tile, provenance, open });
        Some(provenance)
    }

    /// Notes that the kernel has written these bytes of a buffer's storage.
    pub(crate) fn overwrite(&mut self, buffer: usize, provenance: Provenance, range: Range<usize>) {
        if let Some(open) = self.get(buffer, provenance) {
            open.touched[range].fill(true);
        }
    }

    /// `launch`, with the buffers that the kernel turned out to need.
    pub(crate) fn close(self, launch: &Launch) -> Launch {
        let rebase = |pointer: &mut Pointer| {
            let open = pointer.buffer.checked_sub(self.first).and_then(|at| self.open.get(at));
            pointer.offset += open.map_or(0, |open| open.low().unsigned_abs());
        };
        let mut launch = launch.clone();
        launch.buffers.truncate(self.first);
        for open in self.open.iter().chain(self.far_parts.iter().map(|part| &part.open)) {
            let key = mix([launch.seed, launch.buffers.len() as u64]);
            launch.buffers.push(open.contents(key));
        }
        for (part, buffer) in self.far_parts.iter().zip(self.first + self.open.len()..) {
            let mut start = Pointer { buffer: part.buffer, offset: part.open.low() as u64 };
            rebase(&mut start);
            launch.far_parts.push(FarPart { buffer, start });
        }
        let mut blocks: Vec<_> = launch.buffers.iter_mut().collect();
        blocks.extend(launch.variables.iter_mut().map(|(_, contents)| contents));
        for arg in &mut launch.args {
            match arg {
                Arg::Value(contents) => blocks.push(contents),
                Arg::Pointer(pointer) => rebase(pointer),
                Arg::Lds(_) | Arg::Variable { .. } => {}
            }
        }
        blocks.into_iter().flat_map(|block| &mut block.pointers).for_each(|(_, to)| rebase(to));
        launch
    }
}

impl Machine<'_> {
    /// The object that holds `size` bytes at `address` for a pointer of `provenance`: its own, or a
    /// far part of it. An open buffer grows to hold them.
    pub(crate) fn open_up(
        &mut self,
        provenance: Provenance,
        address: u64,
        size: u64,
    ) -> Provenance {
        self.grow(provenance, address, size)
            .unwrap_or_else(|| self.device.part_at(provenance, address))
    }

    fn grow(&mut self, provenance: Provenance, address: u64, size: u64) -> Option<Provenance> {
        let (Some(explorer), Some(Region::Global)) = (&mut self.explorer, provenance.region())
        else {
            return None;
        };
        let Name::Buffer(buffer) = self.device.objects[provenance.index()].name else {
            return None;
        };
        let low = address.wrapping_sub(self.device.spacing.address(buffer)) as i64;
        let offsets = low..low.saturating_add_unsigned(size);
        let reach = i64::from(explorer.inputs.reach());
        let holder = if explorer.bytes > TOTAL {
            return None;
        } else if -reach <= offsets.start && offsets.end <= reach {
            provenance
        } else {
            explorer.far_part(buffer, &offsets, &mut self.device)?.with_loans(provenance.loans)
        };
        let Device { objects, storages, .. } = &mut self.device;
        let open = explorer.get(buffer, holder)?;
        explorer.bytes +=
            open.grow(offsets, &mut objects[holder.index()], &mut storages[holder.index()]);
        Some(holder)
    }

    /// If the active lanes of `pointer` all point near one open buffer, grows it to hold `size`
    /// bytes at each, and returns its provenance and index.
    #[inline(never)]
    pub(crate) fn open_for_wave(&mut self, pointer: Reg, size: u64) -> Option<(Provenance, usize)> {
        let regs = &self.wave.regs;
        let exec = self.wave.exec;
        if !pointer.is_wide() || regs.shadow(pointer).unclean() & exec != 0 {
            return None;
        }
        let provenance = regs.common_provenance(pointer, exec)?;
        let Name::Buffer(buffer) = self.object(provenance)?.name else { return None };
        let explorer = self
            .explorer
            .as_ref()
            .filter(|explorer| buffer >= explorer.first && explorer.bytes <= TOTAL)?;
        let addresses = lanes(exec).map(|lane| regs.bits(pointer, lane));
        let (low, high) =
            addresses.fold((u64::MAX, 0), |(low, high), each| (each.min(low), each.max(high)));
        let start = self.device.spacing.address(buffer);
        let reach = u64::from(explorer.inputs.reach());
        (start - reach <= low && high.saturating_add(size) <= start + reach).then(|| {
            self.open_up(provenance, low, high - low + size);
            (provenance, buffer)
        })
    }

    /// Gets an open buffer ready for a whole wave's access, and says whether there is one.
    #[inline(never)]
    pub(crate) fn supply_wave(
        &mut self,
        pointer: Reg,
        Transfer { access, parts, .. }: &Transfer,
    ) -> bool {
        let Some((provenance, buffer)) = self.open_for_wave(pointer, access.size) else {
            return false;
        };
        let base = self.device.objects[provenance.index()].base;
        self.record.lane_work += u64::from(self.wave.exec.count_ones() / 8);
        let mut last = None;
        for lane in lanes(self.wave.exec) {
            let start = (self.wave.regs.bits(pointer, lane) - base) as usize;
            if last.replace(start) == Some(start) {
                continue;
            }
            if access.reads {
                self.supply(
                    ResolvedLane {
                        provenance: provenance.bare(),
                        loans: provenance.loans,
                        region: Region::Global,
                        start,
                        lane,
                    },
                    access,
                    parts,
                );
            } else if let Some(explorer) = &mut self.explorer {
                explorer.overwrite(buffer, provenance, start..start + access.size as usize);
            }
        }
        true
    }

    /// Gives a value to whatever a load finds fresh. With no `parts`, it reads dwords.
    pub(crate) fn supply(&mut self, resolved: ResolvedLane, access: &Access, parts: &[Part]) {
        if self.explorer.is_none() || resolved.region != Region::Global {
            return;
        }
        let Name::Buffer(buffer) = self.device.objects[resolved.provenance.index()].name else {
            return;
        };
        for &part in parts {
            self.supply_part(resolved, buffer, part, access);
        }
        let size = if parts.is_empty() { access.size as usize } else { 0 };
        for offset in (0..size).step_by(4) {
            let scalar = Scalar::int(8 * (size - offset).min(4) as u32);
            self.supply_part(resolved, buffer, Part { offset, scalar }, access);
        }
    }

    fn supply_part(
        &mut self,
        resolved: ResolvedLane,
        buffer: usize,
        part: Part,
        access: &Access,
    ) -> Option<()> {
        let explorer = self.explorer.as_mut()?;
        let open = explorer.get(buffer, resolved.provenance)?;
        let range = resolved.start + part.offset..resolved.start + part.range().end;
        let fresh = open.touched[range.clone()].iter().filter(|&&touched| !touched).count();
        let offset = open.start + range.start as i64;
        let wanted = match part.scalar {
            _ if fresh == 0 => return None,
            Scalar::Float(format) => Wanted::Float(format),
            Scalar::Pointer(space) if fresh == range.len() => {
                Wanted::Pointer(amdsim_ir::AddrSpace(space.into()))
            }
            scalar => Wanted::Int(scalar.bits()),
        };
        let can_point = fresh == 8;
        let (bits, target) =
            match explorer.inputs.supply(buffer, offset, wanted, access.range.clone()) {
                Supplied::Bits(bits) => (bits & part.scalar.mask(), None),
                Supplied::Pointer(to) if can_point && to.buffer < self.device.buffers.len() => {
                    (0, Some(to))
                }
                Supplied::NewBuffer
                    if can_point && self.device.buffers.len() < self.device.spacing.capacity() =>
                {
                    let provenance = self.device.add_buffer(Storage::default());
                    self.device.objects[provenance.index()].lane_by_lane = true;
                    explorer.open.push(Open::default());
                    (0, Some(Pointer { buffer: self.device.buffers.len() - 1, offset: 0 }))
                }
                _ => (0, None),
            };
        let open = explorer.get(buffer, resolved.provenance)?;
        open.pointers.extend(target.map(|to| (offset, to)));
        let stored = target
            .map_or(bits, |to| self.device.spacing.address(to.buffer).wrapping_add(to.offset));
        if fresh == range.len() {
            open.touched[range.clone()].fill(true);
            open.initial[range.clone()]
                .iter_mut()
                .zip(bits.to_le_bytes())
                .for_each(|(byte, new)| *byte = Some(new));
            self.device.storages[resolved.provenance.index()]
                .write(range.start, &stored.to_le_bytes()[..fresh]);
            return Some(());
        }
        for (index, (initial, now)) in
            range.zip(bits.to_le_bytes().into_iter().zip(stored.to_le_bytes()))
        {
            if !std::mem::replace(&mut open.touched[index], true) {
                open.initial[index] = Some(initial);
                self.device.storages[resolved.provenance.index()].write(index, &[now]);
            }
        }
        Some(())
    }
}
