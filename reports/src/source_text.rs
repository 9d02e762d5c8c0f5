//! The source files that debug info names.

use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

use amdsim_check::SourceLine;
use amdsim_ir::LineIndex;

/// A larger file is not shown.
const MAX_BYTES: u64 = 16 << 20;

thread_local! {
    /// The file that was read last. A report asks for it again for each kernel that it holds.
    static LAST: RefCell<Option<Rc<SourceText>>> = const { RefCell::new(None) };
}

/// A file as it was at one time.
#[derive(PartialEq, Eq)]
struct Version {
    path: PathBuf,
    length: u64,
    modified: Option<SystemTime>,
}

/// The text of a source file.
pub(crate) struct SourceText {
    version: Version,
    text: String,
    index: LineIndex,
}

impl SourceText {
    /// The file that holds `at`, if it can be read.
    pub fn of(at: &SourceLine) -> Option<Rc<Self>> {
        let path = Path::new(&at.directory).join(&at.file);
        let file =
            fs::metadata(&path).ok().filter(|file| file.is_file() && file.len() <= MAX_BYTES)?;
        let version = Version { path, length: file.len(), modified: file.modified().ok() };
        LAST.with_borrow_mut(|last| {
            if last.as_ref().is_none_or(|last| last.version != version) {
                *last = Self::read(version).map(Rc::new);
            }
            last.clone()
        })
    }

    fn read(version: Version) -> Option<Self> {
        let bytes = fs::read(&version.path).ok()?;
        let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned();
        Some(Self { version, text, index: LineIndex::default() })
    }

    /// The line of this number, from 1, without its end.
    pub fn line(&self, number: u32) -> Option<&str> {
        self.index.line(&self.text, number)
    }
}
