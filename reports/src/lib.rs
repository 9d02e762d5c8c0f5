//! Turns results into text, Markdown, JSON, CSV and HTML.
//!
//! Every function here takes data and returns a string. Names from the user's files are escaped
//! for the format at hand, so they stay text. The only files that are read are the sources that debug info
//! names, so that their lines can be shown.

mod batch;
mod bug;
mod calculation;
mod html;
pub mod json;
mod lines;
mod markdown;
mod merge;
mod record;
mod run;
mod source_text;
mod spreadsheet;
mod table;
pub mod text;
mod words;

pub use batch::Batch;
pub use bug::{Origin, bug_report};
pub use calculation::Calculation;
pub use html::html;
pub use markdown::markdown;
#[doc(hidden)]
pub use merge::ShardInfo;
pub use run::Run;
pub use spreadsheet::csv;
pub use words::command_line;
