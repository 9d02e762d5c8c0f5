//! `!llvm.printf.fmts`, in which a module lists the formats that its records refer to.

use amdsim_ir::{MdOperand, Module};

use crate::machine::print::MAX_STRING;
use crate::machine::print::records::{PrintFormats, SizedFormat, unescape};

/// The formats of `module`. An entry that cannot be read is left out.
pub(crate) fn print_formats(module: &Module) -> PrintFormats {
    let mut formats = PrintFormats::default();
    let lists = module.named_metadata.iter().filter(|(name, _)| name == "llvm.printf.fmts");
    for &node in lists.flat_map(|(_, nodes)| nodes) {
        if let Some(MdOperand::String(entry)) = module.metadata[node].operands.first() {
            match entry.strip_prefix(b"0:0:") {
                Some(rest) => formats.hashed.extend(hip_entry(rest)),
                None => formats.numbered.extend(opencl_entry(entry)),
            }
        }
    }
    formats
}

/// The number that `text` starts with, up to `end`. It is taken off `text`.
fn number(text: &mut &[u8], end: u8, radix: u32) -> Option<u64> {
    let digits = text.split_off(..=text.iter().position(|&byte| byte == end)?)?;
    u64::from_str_radix(str::from_utf8(digits.split_last()?.1).ok()?, radix).ok()
}

/// `HASH,FORMAT`.
fn hip_entry(mut entry: &[u8]) -> Option<(u64, Vec<u8>)> {
    Some((number(&mut entry, b',', 16)?, entry.to_vec()))
}

/// `NUMBER:COUNT:SIZE:...:FORMAT`, with `COUNT` sizes.
fn opencl_entry(mut entry: &[u8]) -> Option<(u32, SizedFormat)> {
    let mut next = || number(&mut entry, b':', 10);
    let id = next()?.try_into().ok()?;
    let count = next()?;
    let size = |_| next().map(|size| size as usize).filter(|&size| size <= MAX_STRING);
    let sizes = (0..count).map(size).collect::<Option<_>>()?;
    Some((id, SizedFormat { sizes, format: unescape(entry) }))
}
