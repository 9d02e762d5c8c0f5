//! From one lane's pointer to the bytes that it may touch, or to the reason why it may not.

use amdsim_gcn::ImplicitInputs;
use amdsim_ir::AddrSpace;

use super::{Access, Name, Object, Origin, Region, Stack, Storage};
use crate::FaultKind;
use crate::machine::{Machine, Step};
use crate::wave::{Cell, has};

/// The place of one lane's access.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub(crate) origin: Origin,
    pub(crate) region: Region,
    /// The offset in a global object; else the LDS or private address.
    pub(crate) start: usize,
    pub(crate) lane: usize,
}

impl Spot {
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
    /// The object of an origin, unless it has none or its function has returned.
    #[inline(always)]
    pub(crate) fn object(&self, origin: Origin) -> Option<&Object> {
        match origin.region()? {
            Region::Global => self.device.objects.get(origin.index()),
            Region::Lds => self.group.objects.get(origin.index()),
            Region::Private => self.wave.stack.get(origin),
        }
    }

    #[inline(always)]
    pub(crate) fn object_mut(&mut self, origin: Origin) -> Option<&mut Object> {
        match origin.region()? {
            Region::Global => self.device.objects.get_mut(origin.index()),
            Region::Lds => self.group.objects.get_mut(origin.index()),
            Region::Private => self.wave.stack.get_mut(origin),
        }
    }

    /// The storage that holds an object.
    #[inline(always)]
    pub(crate) fn storage(&mut self, origin: Origin) -> &mut Storage {
        match origin.region() {
            Some(Region::Global) => &mut self.device.storages[origin.index()],
            Some(Region::Lds) => &mut self.group.lds,
            _ => &mut self.wave.stack.storage,
        }
    }

    /// The object at an address of `space`; else [`Origin::NONE`].
    pub(crate) fn find(&self, space: AddrSpace, address: u64) -> Origin {
        let found = match Region::route(space, address) {
            (Region::Global, address) => self.device.find(address),
            (Region::Private, address) => self.wave.stack.find(address),
            (Region::Lds, address) => {
                let index = self.group.objects.iter().position(|object| object.contains(address));
                index.map(|index| Origin::new(Region::Lds, index))
            }
        };
        found.unwrap_or(Origin::NONE)
    }

    /// The origin that a pointer made from bits starts with. Global objects lie far apart, so an
    /// address tells which is meant. In LDS and scratch it does not until the access.
    pub(crate) fn recover(&self, space: AddrSpace, address: u64) -> Origin {
        match Region::route(space, address) {
            (Region::Global, address) => self.device.find(address).unwrap_or(Origin::NONE),
            _ => Origin::NONE,
        }
    }

    /// An object as a message names it.
    pub(crate) fn describe(&self, origin: Origin) -> String {
        let module = self.program.module();
        match self.object(origin).map(|object| object.name) {
            Some(Name::Buffer(index)) => match self.grid.argument_of(index) {
                Some(argument) => format!("the buffer of argument {argument}"),
                None => format!("buffer {index}"),
            },
            Some(Name::Variable(global)) => format!("@{}", module.globals[global].symbol.name),
            Some(Name::DynamicLds) => "dynamic LDS".to_owned(),
            Some(Name::LdsArgument(index)) => format!("the LDS of argument {index}"),
            Some(Name::Alloca(site)) => {
                let site = self.code.site(site);
                let name = module.functions[site.function][site.inst].name.as_ref();
                name.map_or("an alloca".to_owned(), |name| format!("alloca %{name}"))
            }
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
    ) -> Step<Option<Spot>> {
        let (site, space) = (access.site, access.space);
        self.record.effort += 1 + access.size.min(1 << 32) / 8;
        self.require_cell(site, lane, pointer, "the address")?;
        if space == AddrSpace::REGION {
            return Err(self.unsupported(site, "the region address space (GDS)"));
        }
        if pointer.origin != Origin::NONE {
            match self.inspect(lane, pointer.bits, pointer.origin, access)? {
                Ok(spot) => return self.admit(spot, pointer.bits, access).map(Some),
                Err((kind, detail)) => self.fault(kind, site, lane, detail)?,
            }
        }
        // Also where a fault was tolerated: the hardware knows only the address.
        let found = self.shadow_page(space, pointer.bits);
        let found = found.unwrap_or_else(|| self.find(space, pointer.bits));
        match self.inspect(lane, pointer.bits, found, access)? {
            Ok(spot) => self.admit(spot, pointer.bits, access).map(Some),
            Err(_) if pointer.origin != Origin::NONE => Ok(None),
            Err((kind, detail)) => self.fault(kind, site, lane, detail).map(|()| None),
        }
    }

    /// Finds the bytes of an access in the object `origin`, if they are there.
    fn inspect(
        &mut self,
        lane: usize,
        address: u64,
        origin: Origin,
        access: &Access,
    ) -> Step<Result<Spot, (FaultKind, String)>> {
        let wrong = |kind, what: String| Ok(Err((kind, format!("{} {what}", access.describe()))));
        let Some(region) = origin.region() else {
            let (region, _) = Region::route(access.space, address);
            let what = match (region, address) {
                (Region::Global, 0) => "through a null pointer".to_owned(),
                _ => format!("at address {address:#x}, where {} has no object", region.name()),
            };
            return wrong(FaultKind::OutOfBounds, what);
        };
        self.open_up(origin, address, access.size);
        let Some(object) = self.object(origin).filter(|object| has(object.alive, lane)) else {
            let what = format!("of {} outside its lifetime", self.describe(origin));
            return wrong(FaultKind::UseAfterLifetime, what);
        };
        if let Name::Opaque(what) = object.name {
            return Err(self.unsupported(access.site, format!("an access to {what}")));
        }
        let Some(base) = region.spell(object.base, access.space) else {
            let (name, space) = (self.describe(origin), access.space.0);
            let what = format!("in address space {space} of {name}, which is in {}", region.name());
            return wrong(FaultKind::WrongAddressSpace, what);
        };
        let offset = address.wrapping_sub(base);
        let is_widened = region == Region::Global && !access.writes && offset < object.size;
        let size = match is_widened {
            // The backend widens a load from a variable to the dword that holds it.
            true => self.device.storages[origin.index()].bytes.len() as u64,
            false => object.size,
        };
        if offset > size || access.size > size - offset {
            let offset = if base >> 32 == 0 { offset as i32 as i64 } else { offset as i64 };
            let (name, size) = (self.describe(origin), object.size);
            let what = format!("at offset {offset} of {name}, which has {size} bytes");
            return wrong(FaultKind::OutOfBounds, what);
        }
        let start = if region == Region::Global { offset } else { object.base + offset };
        Ok(Ok(Spot { origin, region, start: start as usize, lane }))
    }

    /// The checks after which an access can go on if they are tolerated.
    fn admit(&mut self, spot: Spot, address: u64, access: &Access) -> Step<Spot> {
        if let (Some(worker), Region::Global) = (&mut self.worker, spot.region) {
            worker.share.touch(
                &mut self.device,
                spot.origin,
                spot.start..spot.start + access.size as usize,
                access,
            );
        }
        let Some(object) = self.object(spot.origin) else { return Ok(spot) };
        let (name, guaranteed, writable) = (object.name, object.align, object.writable);
        let offset =
            spot.start as u64 - if spot.region == Region::Global { 0 } else { object.base };
        let mut fault = |kind, what: &dyn Fn(String) -> String| {
            let detail = format!("{} {}", access.describe(), what(self.describe(spot.origin)));
            self.fault(kind, access.site, spot.lane, detail)
        };
        let align = access.align;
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
        if access.writes && !self.may_write(spot.origin) {
            let (what, name) = (access.describe(), self.describe(spot.origin));
            let detail = format!("{what} to {name} in a function that claims to write no memory");
            self.fault(FaultKind::FalseMemoryEffect, access.site, spot.lane, detail)?;
        }
        if name == Name::Kernarg {
            self.use_inputs(access.site, self.hidden_inputs(offset, offset + access.size))?;
        }
        Ok(spot)
    }

    /// Whether the attributes of the functions on the stack let them write to an object.
    #[inline(always)]
    pub(super) fn may_write(&self, origin: Origin) -> bool {
        self.wave.frame.pure_above.is_none_or(|older| {
            origin.region() == Some(Region::Private)
                && origin.index() % Origin::STACK_SLOTS >= older
        })
    }

    /// The implicit inputs among these bytes of the kernarg segment.
    pub(super) fn hidden_inputs(&self, start: u64, end: u64) -> ImplicitInputs {
        let hidden = self.program.kernarg().implicit_offset;
        let bytes = start.saturating_sub(hidden)..end.saturating_sub(hidden);
        match bytes.end > 24 {
            true => ImplicitInputs::for_hidden_bytes(bytes, self.program.target()),
            false => ImplicitInputs::empty(),
        }
    }
}

pub(super) fn is_constant(space: AddrSpace) -> bool {
    matches!(space, AddrSpace::CONSTANT | AddrSpace::CONSTANT_32BIT)
}
