//! The kernarg segment, the dispatch packet and the queue. What the runtime does not set is undef.

use amdsim_gcn::{Aperture, HiddenField, Kernarg, Os};
use amdsim_ir::{AddrSpace, Type, TypeId};
use smallvec::smallvec;

use super::{Grid, Run};
use crate::code::Scalar;
use crate::lower::{Emitter, Lowered, Unsupported};
use crate::memory::{Bytes, Device, Name, Origin, ResourceFormat, Storage};
use crate::wave::{Cell, Spread};
use crate::{Arg, Cause, LaunchError};

/// The largest kernarg segment.
const MAX_SEGMENT_BYTES: u64 = 1 << 20;
/// The range of the resource for a buffer whose size is still open.
const OPEN_RECORDS: u64 = 1 << 20;
/// The bytes of `amd_queue_t`.
const QUEUE_BYTES: usize = 256;
/// The alignment of the packet and the queue.
const RUNTIME_ALIGN: u64 = 64;

/// Adds a block that kernels can only read, and returns its address.
fn read_only(device: &mut Device, name: Name, storage: Storage, align: u64) -> Cell {
    let origin = device.allocate(name, storage, align);
    let object = &mut device.objects[origin.index()];
    object.writable = false;
    Cell { origin, ..Cell::exact(object.base) }
}

impl Grid<'_> {
    pub(super) fn place_arguments(
        &mut self,
        run: Run,
        device: &mut Device,
    ) -> Result<(), LaunchError> {
        let (layout, target) = (run.program.kernarg(), run.program.target());
        let places: Vec<_> = layout.params.iter().filter(|place| !place.hidden).collect();
        if places.len() != self.launch.args.len() {
            let (wanted, given) = (places.len(), self.launch.args.len());
            return Err(LaunchError::Arguments(format!(
                "the kernel takes {wanted} arguments, and the launch has {given}"
            )));
        }
        let size = layout.params.iter().map(Kernarg::end).fold(layout.segment_size, u64::max);
        if size > MAX_SEGMENT_BYTES {
            return Err(LaunchError::Unsupported(format!(
                "more than {MAX_SEGMENT_BYTES} bytes of kernel arguments"
            )));
        }

        let mut queue = Storage::undef(QUEUE_BYTES);
        for aperture in [Aperture::Shared, Aperture::Private] {
            queue.write(aperture.queue_offset() as usize, &aperture.high_half().to_le_bytes());
        }
        self.queue = read_only(device, Name::Runtime("the queue"), queue, RUNTIME_ALIGN);

        let mut segment = Storage::undef(
            size.max(layout.implicit_offset).max(layout.explicit_offset).next_multiple_of(16)
                as usize,
        );
        if target.os == Os::Unknown {
            segment.write(0, &self.dispatch.r600_prefix());
        }
        for (index, place) in places.into_iter().enumerate() {
            self.write_argument(run, device, index, place, &mut segment)?;
        }
        for hidden in self.dispatch.hidden_arguments(target) {
            if layout.implicit_offset + hidden.offset + hidden.size <= size {
                let cell = hidden
                    .value
                    .map_or_else(|| self.runtime_object(hidden.field, device), Cell::exact);
                segment.write_cell(
                    (layout.implicit_offset + hidden.offset) as usize,
                    hidden.size as usize,
                    cell,
                );
            }
        }
        if size > 0 {
            self.kernarg = read_only(device, Name::Kernarg, segment, layout.segment_align.max(16));
            device.objects[self.kernarg.origin.index()].size = size;
        }

        let mut packet = Storage::from(self.dispatch.packet(self.kernarg.bits).to_vec());
        packet.write_cell(40, 8, self.kernarg);
        if run.options.latitude {
            // Passes change the sizes of the private segment and of LDS.
            let bits =
                u64::from(self.dispatch.lds_bytes()) << 32 | u64::from(self.dispatch.private_bytes);
            packet.write_cell(
                24,
                8,
                Cell { spread: Spread::Any(Cause::Address), ..Cell::exact(bits) },
            );
        }
        self.packet =
            read_only(device, Name::Runtime("the dispatch packet"), packet, RUNTIME_ALIGN);
        Ok(())
    }

    fn runtime_object(&self, field: HiddenField, device: &mut Device) -> Cell {
        let what = match field {
            HiddenField::QueuePointer => return self.queue,
            HiddenField::PrintfBuffer | HiddenField::HostcallBuffer => {
                "the printf or hostcall buffer"
            }
            HiddenField::MultigridSync => "the multigrid state",
            HiddenField::Heap => "the device heap",
            _ => "the state of launches from the device",
        };
        let origin = device.allocate(Name::Opaque(what), Storage::default(), RUNTIME_ALIGN);
        let object = &mut device.objects[origin.index()];
        object.make_opaque(what);
        Cell { origin, ..Cell::exact(object.base) }
    }

    fn write_argument(
        &self,
        run: Run,
        device: &Device,
        index: usize,
        place: &Kernarg,
        segment: &mut Storage,
    ) -> Result<(), LaunchError> {
        let (module, start) = (run.program.module(), place.offset as usize);
        let wrong = |what: &str| Err(LaunchError::Arguments(format!("argument {index} {what}")));
        let space = match module.types[place.ty] {
            Type::Ptr(space) => Some(space),
            _ => None,
        };
        match (&self.launch.args[index], space) {
            (Arg::Value(contents), _) if contents.bytes.len() as u64 > place.size => {
                return wrong(&format!("takes {} bytes, not {}", place.size, contents.bytes.len()));
            }
            (Arg::Value(contents), _) => {
                let mut bytes = self.bytes_of(contents)?;
                bytes.resize(module.store_size(place.ty).min(place.size) as usize, 0);
                segment.write(start, &bytes);
            }
            (Arg::Lds(_), Some(AddrSpace::LOCAL)) => {
                segment.write_cell(start, 4, self.lds.argument(index).unwrap_or_default())
            }
            (Arg::Lds(_), _) => return wrong("is no pointer to LDS"),
            (&Arg::Pointer(pointer), Some(space @ AddrSpace(0 | 1 | 4 | 6..=9))) => {
                let address = self.address_of(pointer)?;
                let size = match pointer.buffer < self.first_open {
                    true => self.launch.buffers[pointer.buffer].bytes.len() as u64,
                    false => OPEN_RECORDS,
                };
                let rest = size.saturating_sub(pointer.offset);
                let resource =
                    ResourceFormat::of(run.program.target()).raw(address, rest).to_le_bytes();
                match space {
                    AddrSpace::CONSTANT_32BIT => {
                        segment.write_cell(
                            start,
                            4,
                            Cell { origin: device.buffers[pointer.buffer], ..Cell::exact(address) },
                        );
                    }
                    AddrSpace::BUFFER_RESOURCE => segment.write(start, &resource),
                    AddrSpace::BUFFER_FAT => {
                        segment.write(start, &[&[0; 4], resource.as_slice()].concat())
                    }
                    AddrSpace::BUFFER_STRIDED => {
                        segment.write(start, &[&[0; 8], resource.as_slice()].concat())
                    }
                    _ => segment.write(start, &address.to_le_bytes()),
                }
            }
            (Arg::Pointer(_), _) => return wrong("is no pointer to global memory"),
        }
        Ok(())
    }
}

impl Emitter<'_> {
    /// The value of a kernel's parameter. One that is preloaded has the same bytes.
    pub(crate) fn kernel_argument(&mut self, place: &Kernarg, ty: TypeId) -> Lowered {
        let offset = place.offset;
        if place.byref {
            let &[scalar @ Scalar::Pointer(0 | 1 | 4)] = self.scalars(ty)?.as_slice() else {
                return Err(Unsupported::new("a byref argument that is not in constant memory"));
            };
            return Ok(smallvec![self.uniform(scalar, move |m, _| Ok(Cell {
                bits: m.grid.kernarg.bits + offset,
                ..m.grid.kernarg
            }))]);
        }
        let layout = self.layout(ty)?;
        if layout.size > place.size {
            return Err(Unsupported::new(
                "an argument that is larger than its place in the kernarg segment",
            ));
        }
        let mut parts = Vec::new();
        for &part in &layout.parts {
            parts.push(self.uniform(part.scalar, move |m, _| {
                let origin: Origin = m.grid.kernarg.origin;
                let segment = &m.device.storages[origin.index()];
                let bytes: Bytes =
                    part.range().map(|at| segment.get(offset as usize + at)).collect();
                Ok(m.decode(&bytes, &[crate::memory::Part { offset: 0, ..part }])[0])
            }));
        }
        Ok(self.unpack(&layout, &parts))
    }
}
