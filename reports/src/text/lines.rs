//! The cost of a launch by line, for a terminal.

use std::cmp::Reverse;
use std::path::Path;

use amdsim_campaign::LineCost;
use textwrap::core::display_width;

use super::Terminal;
use super::report::{draw, name, names, room_beside};
use crate::lines;
use crate::table::{Report, Row};
use crate::words::{count, printable};

/// With more kernels than this, only `--verbose` shows lines.
const KERNELS: usize = 4;
/// The most lines of one kernel, unless all are asked for.
const LINES: usize = 10;
/// The text of a line gets at least these columns.
const NARROWEST: usize = 20;

/// A table for each of `rows` that has lines to show.
pub(super) fn tables(report: &Report<'_>, rows: &[Row<'_>], terminal: Terminal) -> Vec<String> {
    // A report of many files is for a review, and is the same when it is merged from shards.
    let mut files = report.rows().map(|row| &row.record.file);
    let has_many_files = files.next().is_some_and(|first| files.any(|file| file != first));
    if (rows.len() > KERNELS || has_many_files) && !terminal.verbose {
        return Vec::new();
    }
    rows.iter()
        .filter_map(|&row| table(&name(report, row), &row.whole?.1.lines, terminal))
        .collect()
}

fn table(kernel: &str, all: &[LineCost], terminal: Terminal) -> Option<String> {
    let fullest = lines::fullest(all);
    let mut shown = lines::notable(all);
    let mut rest = 0;
    if shown.len() > LINES && !terminal.verbose {
        shown.sort_by_key(|line| {
            Reverse((lines::waste(line, fullest), line.counters.global_transactions))
        });
        rest = shown.split_off(LINES).len();
        shown.sort_by_key(|line| (line.source.is_none(), &line.file, line.line));
    }
    let file = &shown.first()?.file;
    let place = |line: &&LineCost| match Path::new(&line.file).file_name() {
        _ if line.file == *file => line.line.to_string(),
        _ if line.source.is_none() => format!("IR {}", line.line),
        name => printable(&format!("{}:{}", name.unwrap_or_default().display(), line.line)),
    };
    let first = names("line", shown.iter().map(place));
    let mut columns = lines::columns(&shown, fullest);
    let room = room_beside(&first, &columns, terminal).max(NARROWEST);
    let text =
        |line: &&LineCost| shortened(&printable(&lines::text(line).unwrap_or_default()), room);
    columns.push(names("", shown.iter().map(text)));

    let title =
        terminal.wrap(&format!("Cost of {kernel} by line of {file}, counted in IR"), 0).join("\n");
    let mut table = draw(&title, &first, &columns, terminal);
    if rest > 0 {
        table += &terminal
            .indented(&format!("... and {}; --verbose shows them", count(rest, "cheaper line")), 0);
    }
    Some(table)
}

/// `text` in at most `room` columns.
fn shortened(text: &str, room: usize) -> String {
    if display_width(text) <= room {
        return text.to_owned();
    }
    let ends = text.char_indices().map(|(at, _)| at);
    let end = ends.take_while(|&end| display_width(&text[..end]) < room).last().unwrap_or(0);
    format!("{}…", &text[..end])
}
