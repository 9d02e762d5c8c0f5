//! Code in a Markdown fence, as it is copied from a bug report.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use super::{at_offset, keep_only};
use crate::Error;

/// The one fenced block of `text` that has a function. With none, `text` is taken as it is.
pub(super) fn inside(name: &str, text: String) -> Result<String, Error> {
    // A comment or a string of an ordinary module may hold a fence.
    if !text.contains("```") && !text.contains("~~~") || amdsim_ir::parse(&text).is_ok() {
        return Ok(text);
    }
    let starts_function = |line: &str| {
        ["define ", ".amdhsa_kernel "].iter().any(|start| line.trim_start().starts_with(start))
    };
    let mut blocks = fenced_blocks(&text);
    blocks.retain(|parts| parts.iter().any(|part| text[part.clone()].lines().any(starts_function)));
    match &blocks[..] {
        [] => Ok(text),
        [only] => Ok(keep_only(&text, only.iter().cloned())),
        [_, second, ..] => {
            let message = format!(
                "this Markdown has {} fenced blocks with functions, and the second starts here; save \
                 each in a file of its own",
                blocks.len()
            );
            Err(at_offset(name, &text, second[0].start, &message))
        }
    }
}

/// The bytes of each block. One in a list or a quotation has a part for each line.
fn fenced_blocks(text: &str) -> Vec<Vec<Range<usize>>> {
    let mut blocks = Vec::new();
    let mut open = None;
    for (event, range) in Parser::new(text).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))), _) => open = Some(Vec::new()),
            (Event::Text(_), Some(parts)) => parts.push(range),
            (Event::End(TagEnd::CodeBlock), _) => blocks.extend(open.take()),
            _ => {}
        }
    }
    blocks
}
