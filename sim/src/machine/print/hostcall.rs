//! Messages that reach the host in packets, as those of HIP and Triton do.
//!
//! Each packet has a descriptor and up to seven 64-bit words, and is answered with the descriptor
//! for the next. Bit 0 of a descriptor begins a message, bit 1 ends it, bits 5 to 7 count the words,
//! and the bits from 8 on name the message.

use super::MAX_STRING;
use super::records::Cursor;
use crate::machine::code::SiteId;
use crate::machine::memory::Byte;
use crate::machine::wave::Cell;
use crate::machine::{Machine, Step};
use crate::outcome::{Cause, Printed};

const BEGINS: u64 = 1 << 0;
const ENDS: u64 = 1 << 1;
const COUNT_SHIFT: u32 = 5;
const ID_SHIFT: u32 = 8;

/// The most bytes of one message.
const MAX_BYTES: usize = 4 * MAX_STRING;

impl Machine<'_> {
    /// Begins a message, and returns its descriptor.
    pub(crate) fn begin_message(&mut self, site: SiteId) -> Step<Cell> {
        self.require_order()?;
        let printer = &mut self.record.printer;
        if printer.open.len() == Printed::MAX_COUNT {
            let what = format!("more than {} unfinished printf messages", Printed::MAX_COUNT);
            return Err(self.unsupported(site, what));
        }
        printer.last_id += 1;
        printer.open.insert(printer.last_id, Vec::new());
        Ok(Cell::exact(printer.last_id << ID_SHIFT))
    }

    /// Adds `bytes` to a message, padded to whole words. Returns its descriptor, or if it `ends`
    /// here, the length of its text.
    pub(crate) fn extend_message(
        &mut self,
        (site, lane): (SiteId, usize),
        descriptor: Cell,
        bytes: &[Byte],
        ends: bool,
    ) -> Step<Cell> {
        self.require_cell(site, lane, descriptor, "the descriptor of the message")?;
        let id = descriptor.bits >> ID_SHIFT;
        let Some(mut record) = self.record.printer.open.remove(&id) else {
            return Err(self.unsupported(site, "a hostcall that is no part of a printf message"));
        };
        record.extend_from_slice(bytes);
        record.resize(record.len().next_multiple_of(8), Byte::exact(0));
        if record.len() > MAX_BYTES {
            return Err(self.unsupported(site, format!("a printf of more than {MAX_BYTES} bytes")));
        }
        if !ends {
            self.record.printer.open.insert(id, record);
            return Ok(Cell::exact(id << ID_SHIFT));
        }
        let message = Cursor { bytes: &record, ranges: self.float_ranges() }.hostcall();
        let message =
            message.ok_or_else(|| self.unsupported(site, "a printf message with no format"))?;
        let length = message.text().len();
        self.print(site, lane, message)?;
        Ok(self.varying(length as u64, Cause::Unspecified))
    }

    /// [`extend_message`](Self::extend_message) by whole words.
    pub(crate) fn append_words(
        &mut self,
        at: (SiteId, usize),
        descriptor: Cell,
        words: &[Cell],
        ends: bool,
    ) -> Step<Cell> {
        let mut bytes = vec![Byte::default(); 8 * words.len()];
        for (&word, bytes) in words.iter().zip(bytes.chunks_mut(8)) {
            Byte::encode(word, bytes);
        }
        self.extend_message(at, descriptor, &bytes, ends)
    }

    /// Takes in one packet, with its seven `words`, and returns the answer.
    pub(super) fn take_packet(
        &mut self,
        at: (SiteId, usize),
        descriptor: Cell,
        words: &[Cell],
    ) -> Step<Cell> {
        let flags = descriptor.bits;
        let words = &words[..(flags >> COUNT_SHIFT & 7) as usize];
        let message = if flags & BEGINS != 0 { self.begin_message(at.0)? } else { descriptor };
        self.append_words(at, message, words, flags & ENDS != 0)
    }
}
