//! The kernarg segment, the dispatch packet and the queue. What the runtime does not set is undef.

use amdsim_gcn::{Aperture, HiddenField, Os};
use amdsim_ir::AddrSpace;

use super::grid::Grid;
use crate::launch::{Arg, LaunchError};
use crate::machine::image::{Image, Parameter};
use crate::machine::memory::{Device, Name, ResourceFormat, Storage};
use crate::machine::print::HOSTCALL_TITLE;
use crate::machine::wave::{Cell, Latitude};
use crate::options::Options;
use crate::outcome::Cause;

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
    let provenance = device.allocate(name, storage, align);
    let object = &mut device.objects[provenance.index()];
    object.writable = false;
    Cell { provenance, ..Cell::exact(object.base) }
}

impl Grid<'_> {
    pub(crate) fn place_arguments(
        &mut self,
        options: &Options,
        device: &mut Device,
    ) -> Result<(), LaunchError> {
        let Image { segment: layout, target, parameters, .. } = self.image;
        if parameters.len() != self.launch.args.len() {
            let wanted = parameters.len();
            let given = self.launch.args.len();
            return Err(LaunchError::Arguments(format!(
                "the kernel takes {wanted} arguments, and the launch has {given}"
            )));
        }
        let size = layout.size;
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
        for (index, parameter) in parameters.iter().enumerate() {
            self.write_argument(device, index, parameter, &mut segment)?;
        }
        self.write_hidden_arguments(options, device, &mut segment);
        if size > 0 {
            self.kernarg = read_only(device, Name::Kernarg, segment, layout.align.max(16));
            device.objects[self.kernarg.provenance.index()].size = size;
        }

        let mut packet = Storage::from(self.dispatch.packet(self.kernarg.bits).to_vec());
        packet.write_cell(40, 8, self.kernarg);
        if options.latitude {
            // Passes change the sizes of the private segment and of LDS.
            let bits =
                u64::from(self.dispatch.lds_bytes()) << 32 | u64::from(self.dispatch.private_bytes);
            packet.write_cell(
                24,
                8,
                Cell { latitude: Latitude::Any(Cause::Address), ..Cell::exact(bits) },
            );
        }
        self.packet =
            read_only(device, Name::Runtime("the dispatch packet"), packet, RUNTIME_ALIGN);
        Ok(())
    }

    fn write_hidden_arguments(
        &self,
        options: &Options,
        device: &mut Device,
        segment: &mut Storage,
    ) {
        let layout = &self.image.segment;
        let mut last_offset = None;
        for hidden in self.dispatch.hidden_arguments(&self.image.target) {
            // In code object 4 the two share their place, and a module with formats gets the first.
            if hidden.field == HiddenField::HostcallBuffer
                && last_offset == Some(hidden.offset)
                && !self.image.print_formats.is_empty()
            {
                continue;
            }
            last_offset = Some(hidden.offset);
            let offset = match &layout.hidden {
                Some(listed) => {
                    listed.iter().find(|each| each.0 == hidden.field).map(|each| each.1)
                }
                None => Some(layout.implicit_offset + hidden.offset),
            };
            if let Some(offset) = offset.filter(|offset| offset + hidden.size <= layout.size) {
                let cell = hidden.value.map_or_else(
                    || self.runtime_object(hidden.field, options, device),
                    Cell::exact,
                );
                segment.write_cell(offset as usize, hidden.size as usize, cell);
            }
        }
    }

    fn runtime_object(&self, field: HiddenField, options: &Options, device: &mut Device) -> Cell {
        // Its records do not tell their work-items, which a checker needs.
        let reads_records =
            options.prints && !options.events && !self.image.print_formats.is_empty();
        let what = match field {
            HiddenField::QueuePointer => return self.queue,
            HiddenField::PrintfBuffer if reads_records => return device.add_printf_buffer(),
            HiddenField::PrintfBuffer => "the printf buffer",
            HiddenField::HostcallBuffer => HOSTCALL_TITLE,
            HiddenField::MultigridSync => "the multigrid state",
            HiddenField::Heap => "the device heap",
            _ => "the state of launches from the device",
        };
        let provenance = device.allocate(Name::Opaque(what), Storage::default(), RUNTIME_ALIGN);
        let object = &mut device.objects[provenance.index()];
        object.make_opaque(what);
        Cell { provenance, ..Cell::exact(object.base) }
    }

    fn write_argument(
        &self,
        device: &Device,
        index: usize,
        parameter: &Parameter,
        segment: &mut Storage,
    ) -> Result<(), LaunchError> {
        let start = parameter.offset as usize;
        let wrong = |what: &str| Err(LaunchError::Arguments(format!("argument {index} {what}")));

        match (&self.launch.args[index], parameter.space) {
            (Arg::Value(contents), _) if contents.bytes.len() as u64 > parameter.size => {
                return wrong(&format!(
                    "takes {} bytes, not {}",
                    parameter.size,
                    contents.bytes.len()
                ));
            }
            (Arg::Value(contents), _) => {
                let mut bytes = self.bytes_of(contents)?;
                bytes.resize(parameter.value_size as usize, 0);
                segment.write(start, &bytes);
            }
            (Arg::Lds(_), Some(AddrSpace::LOCAL)) => {
                segment.write_cell(start, 4, self.lds.argument(index).unwrap_or_default())
            }
            (Arg::Lds(_), _) => return wrong("is no pointer to LDS"),
            (&Arg::Pointer(pointer), Some(space @ AddrSpace(0 | 1 | 4 | 6..=9))) => {
                let address = self.address_of(pointer)?;
                let size = if pointer.buffer < self.first_open {
                    self.launch.buffers[pointer.buffer].bytes.len() as u64
                } else {
                    OPEN_RECORDS
                };
                let rest = size.saturating_sub(pointer.offset);
                let resource =
                    ResourceFormat::of(&self.image.target).raw(address, rest).to_le_bytes();
                match space {
                    AddrSpace::CONSTANT_32BIT => {
                        segment.write_cell(
                            start,
                            4,
                            Cell {
                                provenance: device.buffers[pointer.buffer],
                                ..Cell::exact(address)
                            },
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
            (Arg::Variable { name, offset }, Some(AddrSpace(0 | 1 | 4))) => {
                let mut variables = self.image.variables.iter();
                let named =
                    variables.find(|(_, each)| each.name == *name && each.definition.is_some());
                let Some((&id, _)) = named else {
                    return wrong(&format!("points into @{name}, which the kernel does not use"));
                };
                let cell = self.variable(id);
                segment.write_cell(
                    start,
                    8,
                    Cell { bits: cell.bits.wrapping_add(*offset), ..cell },
                );
            }
            (Arg::Pointer(_) | Arg::Variable { .. }, _) => {
                return wrong("is no pointer to global memory");
            }
        }
        Ok(())
    }
}
