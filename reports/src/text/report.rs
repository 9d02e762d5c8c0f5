//! The tables of `report`, for a terminal.

use amdsim_gcn::occupancy::Savings;
use serde::Deserialize;
use tabled::builder::Builder;
use tabled::settings::formatting::AlignmentStrategy;
use tabled::settings::object::Columns;
use tabled::settings::style::HorizontalLine;
use tabled::settings::{Alignment, Color, Padding, Style};
use textwrap::core::display_width;

use super::{BOLD, Terminal, findings, status_style};
use crate::Batch;
use crate::record::Record;
use crate::table::{Cell, Column, Report, Row, Table, Tone, Totals};
use crate::words::{bare_symbol, count, savings};

/// With more rows than this, those that stay the same are left out.
const SCREEN: usize = 20;
/// The columns between two cells.
const GAP: usize = 2;

/// The totals, each finding, then the tables, then a summary.
pub fn report(batch: &Batch, terminal: Terminal) -> String {
    let records = batch.records();
    let report = Report::new(batch, &records);
    let mut parts =
        Vec::from_iter(report.totals().map(|totals| draw_totals(&report, totals, terminal)));
    parts.extend(batch.jobs.iter().flat_map(|job| findings::of_job(job, terminal)));
    parts.extend(report.findings(|row| row.whole.is_none()));

    let is_whole = terminal.verbose || report.rows().count() <= SCREEN;
    let rows = if is_whole { report.rows().collect() } else { report.notable.clone() };
    parts.extend(report.tables(&rows).iter().map(|table| draw_table(&report, table, terminal)));

    parts.extend(super::lines::tables(&report, &rows, terminal));

    let mut notes = report.notes();
    notes.extend(rows.iter().filter_map(|&row| advice(&report, row)));
    if !is_whole && !report.same.is_empty() {
        let same = count(report.same.len(), "function");
        notes.push(format!("Left out: {same} with the same figures; --verbose shows all."));
    }
    notes.push(report.legend().join(" "));
    parts.push(notes.iter().map(|note| terminal.indented(note, 0)).collect());

    let style = batch.worst().map(status_style).unwrap_or_default();
    parts.push(terminal.paint(style, &report.summary()) + "\n");
    parts.join("\n")
}

/// What a kernel must give up for its launch to gain a wave.
fn advice(report: &Report<'_>, row: Row<'_>) -> Option<String> {
    let Record { before, after, .. } = row.record;
    let side = if after["launch_occupancy"].is_null() { before } else { after };
    let advice = savings(Savings::deserialize(&side["launch_to_gain_a_wave"]).ok()?);
    let basis = if side["registers_estimated"] == true { ", by estimated registers" } else { "" };
    Some(format!("{} would have to {advice}{basis}.", name(report, row)))
}

pub(super) fn name(report: &Report<'_>, row: Row<'_>) -> String {
    match &report.origin(row)[..] {
        [] => bare_symbol(&row.record.function),
        origin => format!("{} ({})", bare_symbol(&row.record.function), origin.join(", ")),
    }
}

fn draw_totals(
    report: &Report<'_>,
    Totals { mut columns, worst }: Totals<'_>,
    terminal: Terminal,
) -> String {
    columns.push(names(
        "in",
        worst.into_iter().map(|row| row.map(|row| name(report, row)).unwrap_or_default()),
    ));
    draw("Totals", &columns[0], &columns[1..], terminal)
}

fn draw_table(report: &Report<'_>, table: &Table<'_>, terminal: Terminal) -> String {
    let first = names("kernel", table.rows.iter().map(|&row| name(report, row)));
    draw(table.section.title(), &first, &table.columns, terminal)
}

pub(super) fn names(heading: &'static str, names: impl Iterator<Item = String>) -> Column {
    Column {
        heading,
        is_numeric: false,
        cells: names.map(|text| Cell { text, ..Cell::default() }).collect(),
    }
}

/// Names, which are the `first` column, get lines of their own if they do not fit beside the figures.
/// Columns that still do not fit go on in another block.
pub(super) fn draw(title: &str, first: &Column, columns: &[Column], terminal: Terminal) -> String {
    let title = terminal.paint(BOLD, title);
    let all: Vec<_> = [first].into_iter().chain(columns).collect();
    if fitting(&all, terminal.width + GAP) == all.len() {
        let lines = lines(&all, 0, terminal);
        return format!("{title}\n{}\n", lines.join("\n"));
    }
    let mut blocks = Vec::new();
    let mut rest = &all[1..];
    while !rest.is_empty() {
        let (now, later) = rest.split_at(fitting(rest, terminal.width).max(1));
        let mut block = lines(now, GAP, terminal);
        let body = block.split_off(block.len() - first.cells.len());
        for (name, line) in first.cells.iter().zip(body).filter(|(_, line)| !line.is_empty()) {
            block.extend([name.text.clone(), line]);
        }
        blocks.push(block.join("\n") + "\n");
        rest = later;
    }
    format!("{title}\n{}", blocks.join("\n"))
}

/// The width that is left for one more column.
pub(super) fn room_beside(first: &Column, columns: &[Column], terminal: Terminal) -> usize {
    let used = columns.iter().chain([first]).map(|column| column_width(column) + GAP);
    terminal.width.saturating_sub(used.sum())
}

/// How many of `columns` fit in `room`, each with a gap before it.
fn fitting(columns: &[&Column], room: usize) -> usize {
    let ends = columns.iter().scan(0, |used, column| {
        *used += GAP + column_width(column);
        Some(*used)
    });
    ends.take_while(|&end| end <= room).count()
}

fn width(text: &str) -> usize {
    text.lines().map(display_width).max().unwrap_or(0)
}

/// A heading takes two lines, so that it widens its column less.
fn heading(text: &str) -> String {
    if text.contains(' ') { text.replacen(' ', "\n", 1) } else { format!("\n{text}") }
}

fn column_width(column: &Column) -> usize {
    column
        .cells
        .iter()
        .map(|cell| width(&cell.text))
        .fold(width(&heading(column.heading)), usize::max)
}

/// The headings, a rule, and one line for each row.
fn lines(columns: &[&Column], indent: usize, terminal: Terminal) -> Vec<String> {
    let mut builder = Builder::new();
    for column in columns {
        let cells = column.cells.iter().map(|cell| cell.text.clone());
        builder.push_column([heading(column.heading)].into_iter().chain(cells));
    }
    let mut table = builder.build();
    table
        .with(Style::empty().horizontals([(1, HorizontalLine::new('─'))]))
        .with(Padding::new(GAP, 0, 0, 0))
        .modify(Columns::first(), Padding::new(indent, 0, 0, 0));
    for (x, column) in columns.iter().enumerate() {
        if column.is_numeric {
            table.modify(Columns::one(x), Alignment::right());
            table.modify(Columns::one(x), AlignmentStrategy::PerLine);
        }
        if !terminal.color {
            continue;
        }
        for (y, cell) in (1..).zip(&column.cells) {
            let color = match cell.tone {
                Tone::Plain => continue,
                Tone::Better => Color::FG_GREEN,
                Tone::Worse => Color::FG_RED,
                Tone::Doubtful => Color::FG_YELLOW,
            };
            table.modify((y, x), color);
        }
    }
    let text = table.to_string();
    let lines = text.lines().map(|line| line.trim_end().to_owned());
    lines.skip_while(String::is_empty).collect()
}
