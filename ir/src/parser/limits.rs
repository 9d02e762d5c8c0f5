//! The limits that keep time, memory and stack in proportion to the text.

use super::Parser;
use super::error::{ParseError, Result};

const MAX_TEXT_BYTES: usize = 1 << 30;
/// For types, constants and inline metadata. Code that walks them may recurse.
pub(super) const MAX_NESTING: u32 = 256;
pub(super) const MAX_INT_BITS: u64 = 1 << 16;
pub(super) const MAX_VECTOR_LEN: u64 = 1 << 16;
pub(super) const MAX_LAYOUT_LEN: usize = 4096;
/// Enough for any value of the widest integer.
pub(super) const MAX_LITERAL_LEN: usize = 20_000;

/// What is left of the limits.
pub(super) struct Limits {
    depth: u32,
    /// How many more elements short forms such as `splat` may stand for.
    pub expansion: usize,
}

impl Limits {
    pub fn new(text: &str) -> Result<Self> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(ParseError::unsupported(text, 0..0, "a file larger than 1 GiB"));
        }
        Ok(Self { depth: 0, expansion: (1 << 22) + 2 * text.len() })
    }
}

impl Parser<'_> {
    /// Runs `parse` one level deeper.
    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.limits.depth == MAX_NESTING {
            return Err(self.too_deep(self.at));
        }
        self.limits.depth += 1;
        let result = parse(self);
        self.limits.depth -= 1;
        result
    }

    pub(super) fn too_deep(&self, at: usize) -> Box<ParseError> {
        self.unsupported(at, &format!("nesting deeper than {MAX_NESTING} levels"))
    }

    /// Accounts for the `elements` that the short form at token `at` stands for.
    pub(super) fn expand(&mut self, at: usize, elements: usize) -> Result<()> {
        let Some(left) = self.limits.expansion.checked_sub(elements) else {
            let what = "so many splats, masks, wide integers, type aliases or attribute groups \
                that the module is too large when they are spelled out";
            return Err(self.unsupported(at, what));
        };
        self.limits.expansion = left;
        Ok(())
    }
}
