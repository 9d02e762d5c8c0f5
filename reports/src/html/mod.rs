//! A report as one web page. It has no script and loads nothing; `maud` escapes all text.

mod chart;
mod lines;

use amdsim_campaign::{Checked, Cost, Diff, DiffLine};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use plotters::style::RGBColor;
use strum::VariantArray;

use self::chart::{Axis, COLORS};
use crate::Batch;
use crate::table::{Report, Row, Table, Tone, Totals};
use crate::text::{self, Terminal};
use crate::words::{self, command_line, count, printable};

/// The report as one self-contained page: the totals and tables, and for each function that needs a look its
/// findings, the diff of its IR or assembly, and charts of occupancy against LDS, registers and group size.
pub fn html(batch: &Batch) -> String {
    let records = batch.records();
    let report = Report::new(batch, &records);
    let summary = report.summary();
    let notes = report.errors_and_notes();
    let has_details = |row: &Row<'_>| {
        row.whole.is_some_and(|(_, checked)| {
            let has_diff = checked.diff.as_ref().is_some_and(|diff| !diff.lines.is_empty());
            has_diff || !checked.lines.is_empty()
        })
    };
    let detailed =
        report.notable.iter().copied().chain(report.same.iter().copied().filter(has_details));
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "amdsim: " (summary) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { (summary) }
                p.faint { code { (command_line(&batch.command)) } " with " (printable(&batch.versions.join(", "))) }
                @if let Some(totals) = report.totals() {
                    h2 { "Totals" }
                    (draw_totals(&report, &totals))
                }
                @for table in report.tables(&report.notable) {
                    h2 { (table.section.title()) }
                    (draw(&report, &table, |_| true))
                }
                @if let Some(table) = report.tables(&report.same).first() {
                    details open[report.notable.is_empty()] {
                        summary { (count(report.same.len(), "function")) " with the same figures" }
                        (draw(&report, table, has_details))
                    }
                }
                p.faint { (report.legend().join(" ")) }
                @if !notes.is_empty() { pre { (notes.join("\n")) } }
                @for failure in batch.jobs.iter().filter_map(|job| text::failure(job, Terminal::default())) {
                    pre { (failure) }
                }
                @for row in detailed { (details(&report, row)) }
            }
        }
    };
    page.into_string() + "\n"
}

fn class(tone: Tone) -> &'static str {
    match tone {
        Tone::Plain => "",
        Tone::Better => "better",
        Tone::Worse => "worse",
        Tone::Doubtful => "doubtful",
    }
}

fn origin(report: &Report<'_>, row: Row<'_>) -> Markup {
    let origin = report.origin(row);
    html! { @if !origin.is_empty() { small { (origin.join(", ")) } } }
}

fn draw_totals(report: &Report<'_>, totals: &Totals<'_>) -> Markup {
    html! {
        div.scroll { table {
            thead { tr {
                @for column in &totals.columns { th.number[column.is_numeric] scope="col" { (column.heading) } }
                th scope="col" { "in" }
            } }
            tbody { @for (index, worst) in totals.worst.iter().enumerate() { tr {
                @for column in &totals.columns {
                    @let cell = &column.cells[index];
                    td.(class(cell.tone)).number[column.is_numeric] { (cell.text) }
                }
                td { @if let Some(row) = worst {
                    a href={ "#f" (row.index) } { code { (words::bare_symbol(&row.record.function)) } }
                    (origin(report, *row))
                } }
            } } }
        } }
    }
}

/// The name of each row that `has_details` links to them.
fn draw(report: &Report<'_>, table: &Table<'_>, has_details: impl Fn(&Row<'_>) -> bool) -> Markup {
    html! {
        div.scroll { table {
            thead { tr {
                th scope="col" { "kernel" }
                @for column in &table.columns { th.number[column.is_numeric] scope="col" { (column.heading) } }
            } }
            tbody { @for (index, row) in table.rows.iter().enumerate() { tr {
                @let name = html! { code { (words::bare_symbol(&row.record.function)) } };
                th scope="row" {
                    @if has_details(row) { a href={ "#f" (row.index) } { (name) } } @else { (name) }
                    (origin(report, *row))
                }
                @for column in &table.columns {
                    @let cell = &column.cells[index];
                    td.(class(cell.tone)).number[column.is_numeric] { (cell.text) }
                }
            } } }
        } }
    }
}

fn details(report: &Report<'_>, row: Row<'_>) -> Markup {
    let verdict = row.verdict();
    html! {
        section id={ "f" (row.index) } {
            h2 { (words::bare_symbol(&row.record.function)) (origin(report, row)) }
            @if let Some(message) = &row.record.message {
                p { span.(class(verdict.tone)) { (verdict.text) } ": " (printable(message)) }
            }
            @match row.whole {
                Some((_, checked)) => (particulars(report, checked)),
                None => @if let Some(text) = &row.record.text { pre { (printable(text)) } },
            }
        }
    }
}

/// What JSON does not hold, and so a merged report lacks.
fn particulars(report: &Report<'_>, checked: &Checked) -> Markup {
    html! {
        @for message in text::findings_of_function(checked, Terminal::default()) { pre { (message) } }
        @if let Some(before) = &checked.before {
            @let after = if report.has_change { checked.after.as_ref() } else { None };
            (charts(before, after))
        }
        @if let Some(workload) = &checked.workload {
            @let size = |sizes: [u32; 3]| sizes.map(|size| size.to_string()).join(" × ");
            p.faint {
                "Counted on a grid of " (size(workload.launch.grid))
                " in groups of " (size(workload.launch.workgroup)) "."
            }
        }
        (lines::listings(&checked.lines))
        @if let Some(changes) = checked.diff.as_ref().filter(|diff| !diff.lines.is_empty()) {
            details open { summary { @if changes.is_of_machine_code { "Assembly diff" } @else { "IR diff" } } (diff(changes)) }
        }
    }
}

fn charts(before: &Cost, after: Option<&Cost>) -> Markup {
    let key = |name: &str, RGBColor(red, green, blue)| {
        html! { span style={ "color: rgb(" (red) "," (green) "," (blue) ")" } { "●" } " " (name) }
    };
    let last = after.unwrap_or(before);
    html! {
        figure {
            div.charts { @for axis in Axis::VARIANTS {
                div role="img" aria-label={ "Waves per SIMD against " (axis.title()) } {
                    (PreEscaped(axis.svg(before, after)))
                }
            } }
            figcaption {
                @if after.is_some() { (key("before", COLORS[0])) " " (key("after", COLORS[1])) ". " }
                "The launch's occupancy as one resource varies. "
                @if last.resources.registers.estimated { "Registers are estimates. " }
                @if let Some(savings) = last.launch.to_gain_a_wave.map(words::savings) { "It would have to " (savings) "." }
            }
        }
    }
}

fn diff(diff: &Diff) -> Markup {
    html! {
        pre.diff { @for line in &diff.lines {
            @let text = printable(&line.to_string());
            @match line {
                DiffLine::Removed(_) => del { (text) },
                DiffLine::Added(_) => ins { (text) },
                DiffLine::Same(_) | DiffLine::Gap => span { (text) },
            }
        } }
    }
}
