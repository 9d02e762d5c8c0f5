//! The source files that debug info names.

use std::fs;
use std::path::Path;

use amdsim_check::SourceLine;

/// A larger file is not shown.
const MAX_BYTES: u64 = 16 << 20;

/// The text of a source file.
pub(crate) struct SourceText(String);

impl SourceText {
    /// The file that holds `at`, if it can be read.
    pub fn of(at: &SourceLine) -> Option<Self> {
        let path = Path::new(&at.directory).join(&at.file);
        fs::metadata(&path).ok().filter(|file| file.is_file() && file.len() <= MAX_BYTES)?;
        Some(Self(String::from_utf8_lossy(&fs::read(path).ok()?).into_owned()))
    }

    /// Its lines, without their ends.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.0.trim_start_matches('\u{feff}').lines()
    }

    /// The line of this number, from 1.
    pub fn line(&self, number: u32) -> Option<&str> {
        self.lines().nth(number.checked_sub(1)? as usize)
    }
}
