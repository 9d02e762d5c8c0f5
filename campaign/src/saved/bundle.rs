//! clang's offload bundles, which hold the host's code and that of each GPU.
//!
//! In the text form each part stands between two comments, which end in the name of its target.

use std::ops::Range;

use super::{at_offset, keep_only};
use crate::Error;

const START: &str = "__CLANG_OFFLOAD_BUNDLE____START__ ";
const END: &str = "__CLANG_OFFLOAD_BUNDLE____END__ ";
/// How the binary form starts, plain and compressed.
const MAGIC: [&[u8]; 2] = [b"__CLANG_OFFLOAD_BUNDLE__", b"CCOB"];

struct Part<'a> {
    target: &'a str,
    bytes: Range<usize>,
}

pub(super) fn refuse_binary(name: &str, bytes: &[u8]) -> Result<(), Error> {
    if MAGIC.iter().any(|magic| bytes.starts_with(magic)) {
        let message = "this is a binary offload bundle; take the GPU's part out with \
                       clang-offload-bundler --unbundle, or compile with --offload-device-only \
                       --no-gpu-bundle-output";
        return Err(Error::input(name, "", None, message));
    }
    Ok(())
}

/// The part of `text` that is for an AMD GPU, if it is a bundle of several. Any other text is taken as it is.
pub(super) fn device_part(name: &str, text: String) -> Result<String, Error> {
    let parts = if text.contains(START) { parts(&text) } else { Vec::new() };
    if parts.len() < 2 {
        return Ok(text);
    }
    let devices: Vec<_> = parts.iter().filter(|part| part.target.contains("-amdg")).collect();
    if let [only] = devices[..] {
        return Ok(keep_only(&text, [only.bytes.clone()]));
    }
    let targets: Vec<_> = parts.iter().map(|part| part.target.escape_debug().to_string()).collect();
    let message = format!(
        "this offload bundle must have one part for an AMD GPU, but it has {}; compile with one \
         --offload-arch, or take one out with clang-offload-bundler --unbundle",
        targets.join(", ")
    );
    Err(at_offset(name, &text, parts[0].bytes.start, &message))
}

/// Each part, with its two comments. One that lacks its end goes on to the next.
fn parts(text: &str) -> Vec<Part<'_>> {
    let mut parts: Vec<Part<'_>> = Vec::new();
    let mut is_open = false;
    let mut end = 0;
    for line in text.split_inclusive('\n') {
        let start = end;
        end += line.len();
        let comment = line.trim().strip_prefix([';', '#']).unwrap_or_default().trim_start();
        if let Some(target) = comment.strip_prefix(START) {
            parts.push(Part { target, bytes: start..end });
            is_open = true;
        } else if is_open && let Some(part) = parts.last_mut() {
            part.bytes.end = end;
            is_open = !comment.starts_with(END);
        }
    }
    parts
}
