//! The bytes in which kernels hand their messages to the host, and the formats that those refer to.
//!
//! | Form | Starts with | Each argument |
//! | --- | --- | --- |
//! | OpenCL's buffer | The format's 32-bit number | The size that the format's entry lists |
//! | HIP's buffer | A control dword, then the format or its 64-bit hash | 8 bytes; a string is padded to 8 |
//! | A hostcall | A 64-bit word that names the stream, then the format | The same |

use rustc_hash::FxHashMap;

use super::Message;
use super::format::{Argument, Conversion, conversions};
use crate::machine::memory::{Byte, Tag};
use crate::number::Scalar;
use crate::outcome::FloatRange;

/// The most strings of one message among which missing terminators are looked for.
const MAX_DOUBTFUL_STRINGS: usize = 10;

/// The formats that a module lists for the host.
#[derive(Debug, Default)]
pub(crate) struct PrintFormats {
    /// OpenCL's, by their number.
    pub(crate) numbered: FxHashMap<u32, SizedFormat>,
    /// HIP's, by their hash. A module that has any uses HIP's form.
    pub(crate) hashed: FxHashMap<u64, Vec<u8>>,
}

/// A format, and the bytes that a record has for each of its arguments.
#[derive(Debug)]
pub(crate) struct SizedFormat {
    pub(crate) sizes: Vec<usize>,
    pub(crate) format: Vec<u8>,
}

impl PrintFormats {
    pub(crate) fn is_empty(&self) -> bool {
        self.numbered.is_empty() && self.hashed.is_empty()
    }
}

/// The format that OpenCL's entry `text` stands for. An entry spells out control characters and the
/// colon, but leaves a backslash as it is.
pub(crate) fn unescape(mut text: &[u8]) -> Vec<u8> {
    const ESCAPES: [(&[u8], u8); 7] = [
        (b"\\72", b':'),
        (b"\\a", 7),
        (b"\\b", 8),
        (b"\\f", 12),
        (b"\\n", b'\n'),
        (b"\\r", b'\r'),
        (b"\\v", 11),
    ];
    let mut format = Vec::new();
    while let Some((&first, rest)) = text.split_first() {
        let escape =
            ESCAPES.iter().find_map(|&(code, byte)| Some((byte, text.strip_prefix(code)?)));
        let (byte, rest) = escape.unwrap_or((first, rest));
        format.push(byte);
        text = rest;
    }
    format
}

/// Reads the parts of a record in turn.
pub(super) struct Cursor<'a> {
    pub(super) bytes: &'a [Byte],
    /// Present in latitude mode.
    pub(super) ranges: Option<&'a [FloatRange]>,
}

impl<'a> Cursor<'a> {
    fn take(&mut self, len: usize) -> Option<&'a [Byte]> {
        self.bytes.split_off(..len)
    }

    /// A number of `len` bytes that says what follows, if it is defined.
    fn field(&mut self, len: usize) -> Option<u64> {
        let cell = Byte::decode(self.take(len)?, Scalar::int(8 * len as u32), None);
        cell.is_defined().then_some(cell.bits)
    }

    /// A string, and the padding that fills its last 8 bytes.
    fn padded_string(&mut self) -> Option<&'a [Byte]> {
        let len = self.bytes.iter().position(|byte| byte.value == 0)?;
        let padded = self.take((len + 1).next_multiple_of(8).min(self.bytes.len()))?;
        Some(&padded[..len])
    }

    /// The argument of `conversion` in `size` bytes. A vector of 3 has the room of 4.
    fn numbers(&mut self, conversion: &Conversion, size: usize) -> Option<Argument> {
        let bytes = size / conversion.elements.next_power_of_two();
        let all = self.take(size).filter(|_| matches!(bytes, 1 | 2 | 4 | 8))?;
        let decode = |element| Byte::decode(element, conversion.scalar(bytes), self.ranges);
        let cells = all.chunks(bytes).take(conversion.elements).map(decode).collect();
        Some(Argument::Numbers { bytes, cells })
    }

    /// The message whose arguments come next, as HIP packs them.
    fn packed(&mut self, format: Vec<u8>, is_error: bool) -> Message {
        let argument = |conversion: Conversion| {
            if conversion.is_string() {
                self.padded_string().map(text)
            } else {
                self.numbers(&conversion, 8 * conversion.elements.next_power_of_two())
            }
        };
        let arguments = conversions(&format).into_iter().map_while(argument).collect();
        Message { format, arguments, is_error }
    }

    /// The message of a hostcall.
    pub(super) fn hostcall(&mut self) -> Option<Message> {
        let is_error = self.field(8)? & 1 != 0;
        let format = values(self.padded_string()?);
        Some(self.packed(format, is_error))
    }

    /// The next message of a buffer.
    pub(super) fn buffered(&mut self, formats: &PrintFormats) -> Option<Message> {
        if formats.hashed.is_empty() { self.opencl(formats) } else { self.hip(formats) }
    }

    fn hip(&mut self, formats: &PrintFormats) -> Option<Message> {
        let control = self.field(4)?;
        let size = (control >> 2) as usize;
        let mut record = Self { bytes: self.take(size.checked_sub(4)?)?, ranges: self.ranges };
        let format = match control & 2 {
            0 => values(record.padded_string()?),
            _ => formats.hashed.get(&record.field(8)?)?.clone(),
        };
        Some(record.packed(format, control & 1 != 0))
    }

    fn opencl(&mut self, formats: &PrintFormats) -> Option<Message> {
        let SizedFormat { sizes, format } = formats.numbered.get(&(self.field(4)? as u32))?;
        let bytes = self.take(sizes.iter().sum())?;
        let conversions = conversions(format);
        let sizes = stored_sizes(bytes, sizes, &conversions);
        let mut record = Self { bytes, ranges: self.ranges };
        let argument = |(conversion, size): (&Conversion, usize)| {
            if conversion.is_string() {
                record.take(size).map(text)
            } else {
                record.numbers(conversion, size)
            }
        };
        let arguments = conversions.iter().zip(sizes).map_while(argument).collect();
        Some(Message { format: format.clone(), arguments, is_error: false })
    }
}

/// The values of `bytes`, up to a terminator.
pub(crate) fn values(bytes: &[Byte]) -> Vec<u8> {
    bytes.iter().map(|byte| byte.value).take_while(|&value| value != 0).collect()
}

fn text(bytes: &[Byte]) -> Argument {
    let values = values(bytes);
    let may_vary = bytes[..values.len()].iter().any(|byte| byte.tag != Tag::None);
    Argument::Text { bytes: values, may_vary }
}

/// The bytes that each argument takes in `record`, for which the format's entry lists `listed`.
///
/// For a string whose length is a multiple of 4, LLVM lists a dword for the terminator but does not
/// store it, so that the later arguments move up and the record's last dword stays unwritten. This
/// finds the strings that were cut so, in order to print what the source says.
fn stored_sizes(record: &[Byte], listed: &[usize], conversions: &[Conversion]) -> Vec<usize> {
    let is_string = |index: usize| conversions.get(index).is_some_and(Conversion::is_string);
    let doubtful = (0..listed.len()).filter(|&index| is_string(index) && listed[index] >= 8);
    let doubtful: Vec<_> = doubtful.take(MAX_DOUBTFUL_STRINGS).collect();
    let unwritten = record.iter().rev().take_while(|byte| byte.undef != 0).count() / 4;

    let sizes_if = |cut: u32| {
        let mut sizes = listed.to_vec();
        for (bit, &index) in doubtful.iter().enumerate() {
            sizes[index] -= 4 * (cut as usize >> bit & 1);
        }
        sizes
    };
    let has_whole_strings = |sizes: &Vec<usize>| {
        let mut start = 0;
        sizes.iter().enumerate().all(|(index, &size)| {
            let length = values(&record[start..start + size]).len();
            start += size;
            let is_cut = size < listed[index];
            !is_string(index)
                || (length + 1).next_multiple_of(4) == listed[index] && (length == size) == is_cut
        })
    };
    let mut choices: Vec<u32> = (0..1 << doubtful.len()).collect();
    choices.retain(|cut| cut.count_ones() as usize <= unwritten);
    choices.sort_by_key(|cut| std::cmp::Reverse(cut.count_ones()));
    choices.into_iter().map(sizes_if).find(has_whole_strings).unwrap_or_else(|| listed.to_vec())
}
