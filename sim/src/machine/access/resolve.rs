//! From one lane's pointer to the bytes that it may touch, or to the reason why it may not.

use amdsim_gcn::ImplicitInputs;
use amdsim_ir::AddrSpace;

use crate::concession::Concession;
use crate::machine::code::Reg;
use crate::machine::memory::{
    Access, Byte, Loans, Name, Object, Provenance, Region, Stack, Storage, is_constant,
};
use crate::machine::print::{HOSTCALL_TITLE, PRINTF_BUFFER};
use crate::machine::wave::{Cell, first, has, lanes};
use crate::machine::{Machine, Step};
use crate::outcome::FaultKind;

/// The place of one lane's access.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ResolvedLane {
    /// The object, with no loans.
    pub(crate) provenance: Provenance,
    /// The loans of the pointer.
    pub(crate) loans: Loans,
    pub(crate) region: Region,
    /// The offset in a global object; else the LDS or private address.
    pub(crate) start: usize,
    pub(crate) lane: usize,
}

impl ResolvedLane {
    /// Where the access starts in `object`, which is its own.
    pub(super) fn offset_in(&self, object: &Object) -> u64 {
        match self.region {
            Region::Global => self.start as u64,
            _ => self.start as u64 - object.base,
        }
    }

    /// The object, and the lane for which a contract follows it.
    pub(crate) fn owner(&self) -> (Provenance, usize) {
        (self.provenance, self.lane)
    }

    /// The `len` bytes from its start.
    pub(crate) fn span(&self, len: usize) -> std::ops::Range<usize> {
        self.start..self.start + len
    }

    /// Where the byte at `offset` in the access lies in the storage.
    #[inline]
    pub(crate) fn index(&self, offset: usize) -> usize {
        match self.region {
            Region::Private => Stack::index((self.start + offset) as u32, self.lane) as usize,
            _ => self.start + offset,
        }
    }
}

impl Machine<'_> {
    /// The object of a provenance, unless it has none or its function has returned.
    #[inline(always)]
    pub(crate) fn object(&self, provenance: Provenance) -> Option<&Object> {
        self.object_in(provenance.region()?, provenance)
    }

    /// [`object`](Self::object), where its region is known.
    #[inline(always)]
    pub(super) fn object_in(&self, region: Region, provenance: Provenance) -> Option<&Object> {
        match region {
            Region::Global => self.device.objects.get(provenance.index()),
            Region::Lds => self.group.objects.get(provenance.index()),
            Region::Private => self.wave.stack.get(provenance),
        }
    }

    #[inline(always)]
    pub(crate) fn object_mut(&mut self, provenance: Provenance) -> Option<&mut Object> {
        self.object_mut_in(provenance.region()?, provenance)
    }

    #[inline(always)]
    pub(super) fn object_mut_in(
        &mut self,
        region: Region,
        provenance: Provenance,
    ) -> Option<&mut Object> {
        match region {
            Region::Global => self.device.objects.get_mut(provenance.index()),
            Region::Lds => self.group.objects.get_mut(provenance.index()),
            Region::Private => self.wave.stack.get_mut(provenance),
        }
    }

    /// The storage that holds an object.
    #[inline(always)]
    pub(crate) fn storage(&mut self, provenance: Provenance) -> &mut Storage {
        match provenance.region() {
            Some(Region::Global) => &mut self.device.storages[provenance.index()],
            Some(Region::Lds) => &mut self.group.lds,
            _ => &mut self.wave.stack.storage,
        }
    }

    /// The object at an address of `space`; else [`Provenance::NONE`].
    pub(crate) fn find(&self, space: AddrSpace, address: u64) -> Provenance {
        let found = match Region::route(space, address) {
            (Region::Global, address) => self.device.find(address),
            (Region::Private, address) => self.wave.stack.find(address),
            (Region::Lds, address) => {
                let index = self.group.objects.iter().position(|object| object.contains(address));
                index.map(|index| Provenance::new(Region::Lds, index))
            }
        };
        found.unwrap_or(Provenance::NONE)
    }

    /// The provenance that a pointer made from bits starts with. Global objects lie far apart, so an
    /// address tells which is meant. In LDS and scratch it does not until the access.
    pub(crate) fn recover(&self, space: AddrSpace, address: u64) -> Provenance {
        match Region::route(space, address) {
            (Region::Global, address) => self.device.find(address).unwrap_or(Provenance::NONE),
            _ => Provenance::NONE,
        }
    }

    /// Code that has seen an address may align it itself, and then count on that.
    pub(crate) fn expose(&mut self, pointer: Reg) {
        let exec = self.wave.exec;
        self.wave.contracts.exposed |= self.wave.regs.loans(pointer, exec);
        let is_common = self.wave.regs.common_provenance(pointer, exec).is_some();
        for lane in lanes(if is_common { 1 << first(exec) } else { exec }) {
            if let Some(object) = self.object_mut(self.wave.regs.cell(pointer, lane).provenance) {
                object.align = u64::MAX;
            }
        }
    }

    /// An object as a message names it.
    pub(crate) fn describe(&self, provenance: Provenance) -> String {
        match self.object(provenance).map(|object| object.name) {
            Some(Name::Buffer(index))
                if let Some(part) =
                    self.grid.launch.far_parts.iter().find(|part| part.buffer == index) =>
            {
                let whole = self.describe(self.device.buffers[part.start.buffer]);
                format!("the part from byte {} of {whole}", part.start.offset)
            }
            Some(Name::Buffer(index)) => match self.grid.argument_of(index) {
                Some(argument) => format!("the buffer of argument {argument}"),
                None => format!("buffer {index}"),
            },
            Some(Name::Variable(id)) => format!("@{}", self.image.variables[&id].name),
            Some(Name::DynamicLds) => "dynamic LDS".to_owned(),
            Some(Name::LdsArgument(index)) => format!("the LDS of argument {index}"),
            Some(Name::Alloca(site)) => match self.code.alloca_names.get(&site) {
                Some(name) => format!("alloca %{name}"),
                None => "an alloca".to_owned(),
            },
            Some(Name::Kernarg) => "the kernarg segment".to_owned(),
            Some(Name::Runtime(what) | Name::Opaque(what)) => what.to_owned(),
            None => "an alloca of a function that has returned".to_owned(),
        }
    }

    /// Checks one lane's access. After a tolerated fault there may be nothing to touch.
    pub(crate) fn resolve(
        &mut self,
        lane: usize,
        pointer: Cell,
        access: &Access,
    ) -> Step<Option<ResolvedLane>> {
        let site = access.site;
        let space = access.space;
        self.record.lane_work += 1 + access.size.min(1 << 32) / 8;
        self.require_cell(site, lane, pointer, "the address")?;
        if space == AddrSpace::REGION {
            return Err(self.unsupported(site, "the region address space (GDS)"));
        }
        let has_object = pointer.provenance.region().is_some();
        if has_object {
            match self.inspect(lane, pointer.bits, pointer.provenance, access)? {
                Ok(resolved) => return self.admit(resolved, pointer.bits, access).map(Some),
                Err((kind, detail)) => self.fault(kind, site, lane, detail)?,
            }
        }
        // Also where a fault was tolerated: the hardware knows only the address.
        let found = self.shadow_page(space, pointer.bits);
        let found = found.unwrap_or_else(|| self.find(space, pointer.bits));
        match self.inspect(
            lane,
            pointer.bits,
            found.with_loans(pointer.provenance.loans),
            access,
        )? {
            Ok(resolved) => self.admit(resolved, pointer.bits, access).map(Some),
            Err(_) if has_object => Ok(None),
            Err((kind, detail)) => self.fault(kind, site, lane, detail).map(|()| None),
        }
    }

    /// Finds the bytes of an access in the object `provenance`, if they are there.
    fn inspect(
        &mut self,
        lane: usize,
        address: u64,
        provenance: Provenance,
        access: &Access,
    ) -> Step<Result<ResolvedLane, (FaultKind, String)>> {
        let wrong = |kind, what: String| Ok(Err((kind, format!("{} {what}", access.describe()))));
        let Some(region) = provenance.region() else {
            let (region, _) = Region::route(access.space, address);
            let what = match (region, address) {
                (Region::Global, 0) => "through a null pointer".to_owned(),
                _ => format!("at address {address:#x}, where {} has no object", region.name()),
            };
            return wrong(FaultKind::OutOfBounds, what);
        };
        let provenance = self.open_up(provenance, address, access.size);
        // A load from an alloca outside its lifetime only gives poison.
        let may_be_dead = region == Region::Private && !access.writes;
        let Some(object) =
            self.object(provenance).filter(|object| may_be_dead || has(object.alive, lane))
        else {
            let what = format!("of {} outside its lifetime", self.describe(provenance));
            return wrong(FaultKind::UseAfterLifetime, what);
        };
        if let Name::Opaque(what) = object.name {
            if what != HOSTCALL_TITLE {
                return Err(self.unsupported(access.site, format!("an access to {what}")));
            }
            self.set_up_hostcalls(provenance)?;
            return self.inspect(lane, address, provenance, access);
        }
        let Some(base) = region.spell(object.base, access.space) else {
            let name = self.describe(provenance);
            let space = access.space.0;
            let what = format!("in address space {space} of {name}, which is in {}", region.name());
            return wrong(FaultKind::WrongAddressSpace, what);
        };
        let offset = address.wrapping_sub(base);
        let is_widened = region == Region::Global && !access.writes && offset < object.size;
        let size = if is_widened {
            // The backend widens a load from a variable to the dword that holds it.
            self.device.storages[provenance.index()].bytes.len() as u64
        } else {
            object.size
        };
        if offset > size || access.size > size - offset {
            let offset = if base >> 32 == 0 { offset as i32 as i64 } else { offset as i64 };
            let name = self.describe(provenance);
            let size = object.size;
            let what = match self.device.sparse_size(provenance) {
                Some(_) => {
                    format!("at offset {offset} of {name}, which is sparse and has no memory there")
                }
                None => format!("at offset {offset} of {name}, which has {size} bytes"),
            };
            return wrong(FaultKind::OutOfBounds, what);
        }
        let start = if region == Region::Global { offset } else { object.base + offset } as usize;
        if offset + access.size > object.size {
            self.record.concede(Concession::WidenedLoad);
        }
        Ok(Ok(ResolvedLane {
            provenance: provenance.bare(),
            loans: provenance.loans,
            region,
            start,
            lane,
        }))
    }

    /// The checks after which an access can go on if they are tolerated.
    fn admit(
        &mut self,
        resolved: ResolvedLane,
        address: u64,
        access: &Access,
    ) -> Step<ResolvedLane> {
        if let (Some(worker), Region::Global) = (&mut self.worker, resolved.region) {
            worker.view.touch(
                &mut self.device,
                resolved.provenance,
                resolved.start..resolved.start + access.size as usize,
                access,
            );
        }
        let Some(object) = self.object(resolved.provenance) else { return Ok(resolved) };
        let name = object.name;
        let guaranteed = object.align;
        let writable = object.writable;
        let offset = resolved.offset_in(object);
        let mut fault = |kind, what: &dyn Fn(String) -> String| {
            let detail =
                format!("{} {}", access.describe(), what(self.describe(resolved.provenance)));
            self.fault(kind, access.site, resolved.lane, detail)
        };
        let align = if name == PRINTF_BUFFER { 1 } else { access.align };
        if address & (align - 1) != 0 {
            let what = |name| format!("claims align {align} at offset {offset} of {name}");
            fault(FaultKind::Misaligned, &what)?;
        } else if align > guaranteed {
            let what =
                |name| format!("claims align {align} in {name}, which has only align {guaranteed}");
            fault(FaultKind::Misaligned, &what)?;
        }
        if access.writes && !writable {
            fault(FaultKind::WriteToConstant, &|name| format!("to {name}, which is constant"))?;
        } else if access.writes && is_constant(access.space) {
            fault(FaultKind::WriteToConstant, &|name| {
                format!("to {name} through a constant pointer")
            })?;
        }

        if name == Name::Kernarg {
            self.use_inputs(access.site, self.hidden_inputs(offset, offset + access.size))?;
        }
        Ok(resolved)
    }

    /// The bytes of its object that lie at `offsets` from `pointer`, which is in `space`: where they
    /// start, and how many there are.
    pub(crate) fn bytes_around(
        &self,
        lane: usize,
        pointer: Cell,
        space: AddrSpace,
        offsets: &std::ops::Range<i64>,
    ) -> Option<(ResolvedLane, usize)> {
        let provenance = match pointer.provenance.region() {
            Some(_) => pointer.provenance.bare(),
            None => self.find(space, pointer.bits),
        };
        let object = self.object(provenance).filter(|_| pointer.is_defined())?;
        let region = provenance.region()?;
        let own = pointer.bits.wrapping_sub(region.spell(object.base, space)?) as i64;
        let [low, high] = [offsets.start, offsets.end]
            .map(|offset| own.saturating_add(offset).clamp(0, object.size as i64) as usize);
        let start = if region == Region::Global { low } else { object.base as usize + low };
        let resolved =
            ResolvedLane { provenance, loans: pointer.provenance.loans, region, start, lane };
        (low < high).then(|| (resolved, high - low))
    }

    /// Changes the shadows of `len` bytes with no access, as the end of a call does.
    pub(crate) fn spoil(&mut self, at: ResolvedLane, len: usize, change: impl Fn(&mut Byte)) {
        if let Some(worker) = &mut self.worker
            && at.region == Region::Global
        {
            worker.view.is_order_dependent = true;
            return;
        }
        self.record.lane_work += len as u64 / 8;
        let storage = self.storage(at.provenance);
        for index in (0..len).map(|offset| at.index(offset)) {
            let mut byte = storage.get(index);
            change(&mut byte);
            storage.set(index, byte);
        }
    }

    /// The implicit inputs among these bytes of the kernarg segment.
    pub(crate) fn hidden_inputs(&self, start: u64, end: u64) -> ImplicitInputs {
        let hidden = self.image.segment.implicit_offset;
        let bytes = start.saturating_sub(hidden)..end.saturating_sub(hidden);
        if bytes.end > 24 {
            ImplicitInputs::for_hidden_bytes(bytes, &self.image.target)
        } else {
            ImplicitInputs::empty()
        }
    }
}
