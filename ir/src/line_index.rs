//! Finds a line of a text by its number, in constant time.

use std::sync::OnceLock;

/// Where the lines of one text start. It is worked out when the first is asked for.
#[derive(Clone, Debug, Default)]
pub struct LineIndex(OnceLock<Starts>);

#[derive(Clone, Debug)]
struct Starts {
    offsets: Vec<usize>,
    text_length: usize,
}

impl LineIndex {
    /// The line of this number in `text`, from 1, without its end.
    pub fn line<'t>(&self, text: &'t str, number: u32) -> Option<&'t str> {
        let index = number.checked_sub(1)? as usize;
        let starts = self.0.get_or_init(|| {
            let later = text.match_indices('\n').map(|(at, _)| at + 1);
            Starts { offsets: std::iter::once(0).chain(later).collect(), text_length: text.len() }
        });
        // The owner of the text may have edited it since.
        if starts.text_length != text.len() {
            return text.lines().nth(index);
        }
        text.get(*starts.offsets.get(index)?..)?.lines().next()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_the_lines_that_a_scan_gives() {
        for text in ["", "\n", "a", "a\n", "a\r\n\r\né\rb\n\nc"] {
            let index = LineIndex::default();
            assert_eq!(index.line(text, 0), None);
            for number in 1..8 {
                assert_eq!(index.line(text, number), text.lines().nth(number as usize - 1));
            }
            assert_eq!(index.line("an edited\ntext", 2), Some("text"));
        }
    }
}
