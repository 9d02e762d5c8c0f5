//! The host's side of `printf`.
//!
//! A message arrives whole, in [`hostcall`] packets, or as a record that the kernel stores into a
//! block. Nothing says when a block is complete, so blocks are read when the launch ends. Every form
//! becomes the same [`Message`], which is printed, and is an event that a checker can compare: a pass
//! may change the form, and where the strings lie.

pub(crate) mod format;
mod hostcall;
mod packets;
pub(crate) mod records;

use amdsim_ir::FloatKind;
use rustc_hash::FxHashMap;

use self::format::{Argument, Conversion, conversions, render};
pub(crate) use self::packets::{HOSTCALL_BUFFER, HOSTCALL_TITLE};
use self::records::{Cursor, unescape};
use super::code::SiteId;
use super::memory::{Access, Byte, Device, Name, Object, Part, Provenance, Storage};
use super::wave::{Cell, Latitude};
use super::{Machine, Step};
use crate::number::{Scalar, float, low_bits, mix};
use crate::outcome::{Actor, Cause, EventKind, FloatRange, Memory, Printed};

/// The most bytes of one string, and of one block.
pub(crate) const MAX_STRING: usize = 64 << 10;
/// The bytes of the buffer that code with the device library linked in allocates from.
const BUFFER_BYTES: usize = 4 << 20;
/// That buffer starts with two dwords: the bytes of it that are taken, and its size.
const BUFFER_HEADER: usize = 8;
/// What a message costs, in the units of [`Record::lane_work`](super::record::Record::lane_work).
const MESSAGE_WORK: u64 = 64;

/// Memory for records. LLVM packs them in dwords, but claims each argument's natural alignment, so
/// alignment is not checked there.
pub(crate) const PRINTF_BUFFER: Name = Name::Runtime("the printf buffer");

/// One call of `printf`.
pub(crate) struct Message {
    pub(crate) format: Vec<u8>,
    /// One for each of the format's [`conversions`], as far as they were passed.
    pub(crate) arguments: Vec<Argument>,
    pub(crate) is_error: bool,
}

impl Message {
    pub(crate) fn text(&self) -> String {
        let bytes = render(&self.format, &self.arguments, Printed::MAX_BYTES);
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

/// A message that has its place in the output.
enum Entry {
    Done(Printed),
    /// It is being stored into this block, and has the event of this index.
    Block {
        block: Provenance,
        actor: Actor,
        event: Option<usize>,
    },
}

/// What a launch has printed.
#[derive(Default)]
pub(crate) struct Printer {
    entries: Vec<Entry>,
    /// The bytes of the entries.
    bytes: usize,
    /// The messages that found no room.
    dropped: u64,
    /// The messages whose last packet is still to come.
    open: FxHashMap<u64, Vec<Byte>>,
    last_id: u64,
}

impl Printer {
    /// Makes room for one more entry of `bytes` bytes, unless a limit has been reached.
    fn admits(&mut self, bytes: usize) -> bool {
        let has_room = self.dropped == 0
            && self.entries.len() < Printed::MAX_COUNT
            && self.bytes + bytes <= Printed::MAX_BYTES;
        if has_room {
            self.bytes += bytes;
        } else {
            self.dropped += 1;
        }
        has_room
    }

    fn add(&mut self, message: &Message, actor: Option<Actor>) {
        let text = if self.dropped == 0 { message.text() } else { String::new() };
        if self.admits(text.len()) {
            self.entries.push(Entry::Done(Printed { text, is_error: message.is_error, actor }));
        }
    }
}

impl Device {
    /// Adds memory that the host reads, which holds `storage`, and returns its address.
    fn add_host_memory(&mut self, name: Name, storage: Storage) -> Cell {
        let provenance = self.allocate(name, storage, 4);
        let object = &mut self.objects[provenance.index()];
        let fixed = Object::fixed(name, object.base, object.size);
        *object = Object { lane_by_lane: true, ..fixed };
        Cell { provenance, ..Cell::exact(object.base) }
    }

    /// Adds the buffer that the hidden argument points at.
    pub(crate) fn add_printf_buffer(&mut self) -> Cell {
        let mut storage = Storage::undef(BUFFER_BYTES);
        storage.write(0, &[0, BUFFER_BYTES as u32].map(u32::to_le_bytes).concat());
        self.add_host_memory(PRINTF_BUFFER, storage)
    }
}

impl Machine<'_> {
    fn float_ranges(&self) -> Option<&[FloatRange]> {
        self.tracks_latitude.then_some(self.record.ranges.as_slice())
    }

    /// The bytes at `pointer`, up to `most` and without a terminator.
    pub(crate) fn load_string(
        &mut self,
        lane: usize,
        mut pointer: Cell,
        access: &Access,
        most: usize,
    ) -> Step<Vec<Byte>> {
        let part = [Part { offset: 0, scalar: Scalar::I8 }];
        let mut bytes = Vec::new();
        while bytes.len() < most {
            if bytes.len() == MAX_STRING {
                let what = format!("printing a string of {MAX_STRING} bytes or more");
                return Err(self.unsupported(access.site, what));
            }
            match self.load_bytes(lane, pointer, access, &part)?[0] {
                Byte { value: 0, .. } => break,
                byte => bytes.push(byte),
            }
            pointer.bits = pointer.bits.wrapping_add(1);
        }
        Ok(bytes)
    }

    /// `lane` prints `message`.
    pub(crate) fn print(&mut self, site: SiteId, lane: usize, message: Message) -> Step {
        self.require_order()?;
        self.device.version += 1;
        self.record.lane_work += MESSAGE_WORK + message.format.len() as u64;
        if self.options.events {
            let (kind, bytes) = self.as_event(&message);
            self.log(site, lane, kind, None, &bytes)?;
        }
        if self.options.prints {
            let actor = self.actor(site, lane);
            self.record.printer.add(&message, Some(actor));
        }
        Ok(())
    }

    /// A block of `size` bytes for `lane` to store a message into, or null if there is no room.
    pub(crate) fn allocate_record(&mut self, site: SiteId, lane: usize, size: u64) -> Step<Cell> {
        self.require_order()?;
        self.device.version += 1;
        self.record.lane_work += MESSAGE_WORK;
        if size > MAX_STRING as u64 {
            return Err(self.unsupported(site, format!("a printf of more than {MAX_STRING} bytes")));
        }
        if !self.record.printer.admits(size as usize) {
            // A checker must see every message.
            return match self.options.events {
                true => Err(self.unsupported(site, "more printf output than the limit")),
                false => Ok(Cell::exact(0)),
            };
        }
        self.log(site, lane, EventKind::Call("printf".to_owned()), None, &[])?;
        let event = self.options.events.then(|| self.record.events.len() - 1);
        let address = self.device.add_host_memory(PRINTF_BUFFER, Storage::undef(size as usize));
        let actor = self.actor(site, lane);
        self.record.printer.entries.push(Entry::Block { block: address.provenance, actor, event });
        Ok(address)
    }

    /// Reads what is in blocks. Returns the output, and the number of messages that found no room.
    pub(crate) fn finish_printing(&mut self) -> (Vec<Printed>, u64) {
        let Printer { entries, dropped, .. } = std::mem::take(&mut self.record.printer);
        let mut output = Printer::default();
        for entry in entries {
            match entry {
                Entry::Done(printed) if output.admits(printed.text.len()) => {
                    output.entries.push(Entry::Done(printed));
                }
                Entry::Done(_) => {}
                Entry::Block { block, actor, event } => {
                    self.read_block(block, actor, event, &mut output)
                }
            }
        }
        if self.options.prints {
            self.read_printf_buffer(&mut output);
        }
        let printed = output.entries.into_iter().filter_map(|entry| match entry {
            Entry::Done(printed) => Some(printed),
            Entry::Block { .. } => None,
        });
        (printed.collect(), dropped + output.dropped)
    }

    fn read_block(
        &mut self,
        block: Provenance,
        actor: Actor,
        event: Option<usize>,
        output: &mut Printer,
    ) {
        let storage = self.storage(block);
        let record: Vec<_> = (0..storage.bytes.len()).map(|index| storage.get(index)).collect();
        let mut cursor = Cursor { bytes: &record, ranges: self.float_ranges() };
        let message = cursor.buffered(&self.image.print_formats);
        if let Some(index) = event {
            // A record that names no format is compared byte by byte.
            let raw = || (EventKind::Call("printf".to_owned()), record.clone());
            let (kind, bytes) = message.as_ref().map_or_else(raw, |message| self.as_event(message));
            let data = Memory::of(bytes.into_iter(), self.code, self.record.ranges.as_slice());
            self.record.events[index].kind = kind;
            self.record.events[index].data = data;
        }
        if self.options.prints {
            output.add(&message.unwrap_or_else(unreadable), Some(actor));
        }
    }

    fn read_printf_buffer(&self, output: &mut Printer) {
        let is_buffer = |it: &Object| it.name == PRINTF_BUFFER && it.size == BUFFER_BYTES as u64;
        let Some(index) = self.device.objects.iter().position(is_buffer) else { return };
        let storage = &self.device.storages[index];
        let taken = storage.bytes.first_chunk().map_or(0, |&dword| u32::from_le_bytes(dword));
        let end = BUFFER_BYTES.min(BUFFER_HEADER + taken as usize);
        let records: Vec<_> = (BUFFER_HEADER..end).map(|index| storage.get(index)).collect();
        let mut cursor = Cursor { bytes: &records, ranges: None };
        while !cursor.bytes.is_empty() {
            let Some(message) = cursor.buffered(&self.image.print_formats) else {
                return output.add(&unreadable(), None);
            };
            output.add(&message, None);
        }
    }

    /// What is compared of a message: its format, and 8 bytes for each number and each string.
    fn as_event(&mut self, message: &Message) -> (EventKind, Vec<Byte>) {
        let mut cells = Vec::new();
        for (conversion, argument) in conversions(&message.format).iter().zip(&message.arguments) {
            match argument {
                Argument::Text { bytes, may_vary } => {
                    let shown = bytes.iter().take(conversion.longest_string());
                    let hash = mix(shown.map(|&byte| byte.into()));
                    let varying = self.varying(hash, Cause::Unspecified);
                    cells.push((if *may_vary { varying } else { Cell::exact(hash) }, 8));
                }
                Argument::Numbers { bytes, cells: elements } => {
                    cells
                        .extend(elements.iter().map(|&it| self.comparable(conversion, *bytes, it)));
                }
            }
        }
        let mut bytes = vec![Byte::exact(0); 8 * cells.len()];
        for ((cell, len), slot) in cells.into_iter().zip(bytes.chunks_mut(8)) {
            Byte::encode(Cell { provenance: Provenance::NONE, ..cell }, &mut slot[..len]);
        }
        // Listing a format for the host loses the difference between an escape and its character.
        let format = String::from_utf8_lossy(&unescape(&message.format)).into_owned();
        let name = if message.is_error { "fprintf(stderr, " } else { "printf(" };
        (EventKind::Call(format!("{name}{format:?})")), bytes)
    }

    /// A number that was passed in `bytes` bytes, in the one type that all forms of the message give
    /// it, and the size of that type.
    fn comparable(&mut self, conversion: &Conversion, bytes: usize, cell: Cell) -> (Cell, usize) {
        let Some(passed) = conversion.scalar(bytes).format() else {
            let mask = low_bits(conversion.integer_bits(bytes));
            let latitude = match self.moves_with(cell) {
                Some(_) => self.varying(0, Cause::Address).latitude,
                None => cell.latitude.widen_to_any(),
            };
            return (
                Cell { bits: cell.bits & mask, undef: cell.undef & mask, latitude, ..cell },
                8,
            );
        };
        // LLVM rounds a constant that `%f` prints to a float.
        let is_narrowed = conversion.letter == b'f' && conversion.elements == 1;
        let format = if is_narrowed { FloatKind::Float } else { FloatKind::Double };
        let scalar = Scalar::Float(format);
        let latitude = match self.record.ranges.of(Scalar::Float(passed), cell) {
            Ok(None) => Latitude::None,
            Ok(Some(range)) => {
                let [low, high] = [range.low, range.high].map(|end| float::rounded(format, end));
                self.record.ranges.add(FloatRange { format, low, high, is_quiet: false, ..range })
            }
            Err(latitude) => latitude,
        };
        let value = float::to_f64(passed, cell.bits);
        let bits = float::from_f64(format, if value.is_nan() { f64::NAN } else { value });
        (Cell { latitude, ..Cell::derived(bits, scalar.mask(), [cell]) }, scalar.bytes())
    }
}

/// What stands for a record that cannot be read.
fn unreadable() -> Message {
    let format =
        b"<a printf record that is unfinished, or names no format of the module>\n".to_vec();
    Message { format, arguments: Vec::new(), is_error: false }
}
