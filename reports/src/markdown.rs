//! A report in GitHub's Markdown. The user's text only ever stands in code, where it cannot become
//! markup, a link or a mention.

use amdsim_campaign::display_name;
use tabled::builder::Builder;
use tabled::settings::Style;

use crate::Batch;
use crate::table::{Cell, Report, Row, Section, Table, Tone};
use crate::text::{self, Terminal};
use crate::words::{command_line, count};

/// The report in GitHub's Markdown: a one-line summary, the rows that need a look with regressions
/// first, the findings, the rest folded away, and the command and versions.
pub fn markdown(batch: &Batch) -> String {
    let report = Report::new(batch);
    let mut parts = vec![format!("**amdsim: {}**", report.summary())];
    let (resources, counts): (Vec<_>, Vec<_>) = (report.tables(&report.notable).into_iter())
        .partition(|table| table.section == Section::Resources);
    parts.extend(resources.iter().map(|table| draw(&report, table)));

    let findings =
        batch.jobs.iter().flat_map(|job| text::findings_of_job(job, Terminal::default()));
    parts.extend(findings.map(|finding| fenced(&finding)));
    let notes = report.errors_and_notes();
    parts.extend((!notes.is_empty()).then(|| fenced(&notes.join("\n"))));

    parts.extend(counts.iter().map(|table| folded(table.section.title(), &draw(&report, table))));
    if let Some(table) = report.tables(&report.same).first() {
        let title = format!("{} with the same figures", count(report.same.len(), "function"));
        parts.push(folded(&title, &draw(&report, table)));
    }
    parts.push(report.legend().join(" "));
    let versions: Vec<_> = batch.versions.iter().map(|version| code(version)).collect();
    parts.push(format!("{} with {}", code(&command_line(&batch.command)), versions.join(", ")));
    parts.join("\n\n") + "\n"
}

fn draw(report: &Report<'_>, table: &Table<'_>) -> String {
    let name = |&row: &Row<'_>| {
        let origin = report.origin(row);
        let parts = [&row.checked.function].into_iter().chain(&origin);
        parts.map(|part| code(part)).collect::<Vec<_>>().join(" ")
    };
    let cell = |cell: &Cell| match cell.tone {
        Tone::Worse => format!("**{}**", cell.text),
        _ => cell.text.clone(),
    };
    let mut builder = Builder::new();
    builder.push_column(["kernel".to_owned()].into_iter().chain(table.rows.iter().map(name)));
    for column in &table.columns {
        builder.push_column(
            [column.heading.to_owned()].into_iter().chain(column.cells.iter().map(cell)),
        );
    }
    builder.build().with(Style::markdown()).to_string()
}

fn folded(title: &str, body: &str) -> String {
    format!("<details><summary>{title}</summary>\n\n{body}\n\n</details>")
}

/// `text` as inline code that is safe in a table's cell.
pub(crate) fn code(text: &str) -> String {
    let text = display_name(text);
    if !text.is_empty() && !text.contains(['`', '|', '\\']) {
        return format!("`{text}`");
    }
    let escape = |character: char| match character {
        _ if character.is_ascii_punctuation() => format!("&#{};", u32::from(character)),
        _ => character.to_string(),
    };
    format!("<code>{}</code>", text.chars().map(escape).collect::<String>())
}

/// `text` between fences that nothing in it can close.
pub(crate) fn fenced(text: &str) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}text\n{}\n{fence}", text.trim_end())
}
