//! The hostcall buffer, for code that has the device library linked in.
//!
//! A wave pops a packet off the free stack, fills a slot for each lane, pushes it on the ready stack,
//! rings a doorbell, and polls until the host has cleared the packet's ready flag. Here the host serves
//! a packet as soon as it is pushed, so it needs no doorbell. The layout is the one that ROCm's
//! `ockl.bc` uses. Nothing is set up until a kernel touches the buffer.

use crate::machine::code::SiteId;
use crate::machine::memory::{Byte, Name, Object, Provenance, Storage};
use crate::machine::wave::{Cell, LANES, lanes};
use crate::machine::{Machine, Step};
use crate::number::Scalar;

/// What messages call it.
pub(crate) const HOSTCALL_TITLE: &str = "the hostcall buffer";
/// Its memory once it is set up. The stacks are lock-free, so accesses to it do not count as races.
pub(crate) const HOSTCALL_BUFFER: Name = Name::Runtime(HOSTCALL_TITLE);

/// One for each wave that can be running. It is a power of two.
const PACKETS: usize = 1024;

// The offsets of the buffer's fields.
const HEADERS: usize = 0;
const PAYLOADS: usize = 8;
const DOORBELL: usize = 16;
const FREE_STACK: usize = 24;
const READY_STACK: usize = 32;
const INDEX_MASK: usize = 40;
/// Where the doorbell's signal is kept. It has no mailbox, so ringing it sends no message.
const SIGNAL: usize = 64;
/// Where the headers of the packets are kept.
const FIRST_HEADER: usize = 128;

// The offsets in a header, after the link to the next, and its size.
const ACTIVE_LANES: usize = 8;
const SERVICE: usize = 16;
const CONTROL: usize = 20;
const HEADER_BYTES: usize = 24;

/// The bytes of one lane in a payload: a descriptor and seven words.
const SLOT_BYTES: usize = 64;
/// The number of `printf` among the services.
const PRINTF_SERVICE: u64 = 2;

impl Machine<'_> {
    /// Gives `buffer`, which was opaque, its contents.
    pub(crate) fn set_up_hostcalls(&mut self, buffer: Provenance) -> Step {
        self.require_order()?;
        let slots = Storage::from(vec![0; PACKETS * LANES * SLOT_BYTES]);
        let payloads = self.device.add_host_memory(HOSTCALL_BUFFER, slots).bits;
        let base = self.device.objects[buffer.index()].base;
        let mut storage = Storage::from(vec![0; FIRST_HEADER + PACKETS * HEADER_BYTES]);
        let fields = [
            (HEADERS, base + FIRST_HEADER as u64),
            (PAYLOADS, payloads),
            (DOORBELL, base + SIGNAL as u64),
            // A link has a tag above the index, so that the one to packet 0 is not null.
            (FREE_STACK, PACKETS as u64),
            (INDEX_MASK, PACKETS as u64 - 1),
        ];
        let links =
            (1..PACKETS).map(|next| (FIRST_HEADER + (next - 1) * HEADER_BYTES, next as u64));
        for (offset, value) in fields.into_iter().chain(links) {
            storage.write(offset, &value.to_le_bytes());
        }
        let object = Object::fixed(HOSTCALL_BUFFER, base, storage.bytes.len() as u64);
        self.device.objects[buffer.index()] = Object { lane_by_lane: true, ..object };
        self.device.storages[buffer.index()] = storage;
        Ok(())
    }

    fn word_at(&mut self, object: Provenance, offset: usize, scalar: Scalar) -> Cell {
        let storage = self.storage(object);
        let bytes: Vec<_> = (offset..offset + scalar.bytes()).map(|at| storage.get(at)).collect();
        Byte::decode(&bytes, scalar, self.float_ranges())
    }

    /// The running wave has stored at `offset` in `object`, which is part of the buffer. If that has
    /// pushed a packet, the host answers it.
    pub(crate) fn serve_hostcall(
        &mut self,
        site: SiteId,
        object: Provenance,
        offset: usize,
    ) -> Step {
        let has_fields = self.storage(object).bytes.len() == FIRST_HEADER + PACKETS * HEADER_BYTES;
        if offset != READY_STACK || !has_fields {
            return Ok(());
        }
        let packet = self.word_at(object, READY_STACK, Scalar::I64).bits as usize % PACKETS;
        let header = FIRST_HEADER + packet * HEADER_BYTES;
        let service = self.word_at(object, header + SERVICE, Scalar::I32).bits;
        let address = self.word_at(object, PAYLOADS, Scalar::I64).bits;
        let is_whole = |&it: &Provenance| {
            self.device.storages[it.index()].bytes.len() == PACKETS * LANES * SLOT_BYTES
        };
        let (PRINTF_SERVICE, Some(payloads)) =
            (service, self.device.find(address).filter(is_whole))
        else {
            return Err(self.unsupported(site, format!("service {service} of a hostcall")));
        };
        for lane in lanes(self.word_at(object, header + ACTIVE_LANES, Scalar::I64).bits) {
            let slot = (packet * LANES + lane) * SLOT_BYTES;
            let words: [Cell; 8] =
                std::array::from_fn(|index| self.word_at(payloads, slot + 8 * index, Scalar::I64));
            let answer = self.take_packet((site, lane), words[0], &words[1..])?;
            self.storage(payloads).write_cell(slot, 8, answer);
        }
        self.storage(object).write(READY_STACK, &[0; 8]);
        self.storage(object).write(header + CONTROL, &[0; 4]);
        self.device.version += 1;
        Ok(())
    }
}
