//! The cost of a launch by line, whatever the format.

use amdsim_campaign::LineCost;

use crate::source_text::SourceText;
use crate::table::{Cell, Column, Tone};

/// The lines that touch global memory or LDS, or that run with fewer lanes than the fullest line.
pub(crate) fn notable(lines: &[LineCost]) -> Vec<&LineCost> {
    let fullest = fullest(lines);
    let has_traffic =
        |it: &LineCost| it.counters.global_transactions + it.counters.lds_accesses > 0;
    lines.iter().filter(|line| has_traffic(line) || line.lane_utilisation() < fullest).collect()
}

/// The greatest share of active lanes. A group that does not fill its waves is no divergence.
pub(crate) fn fullest(lines: &[LineCost]) -> f64 {
    lines.iter().map(LineCost::lane_utilisation).fold(0.0, f64::max)
}

/// A rank for a line: its bank conflicts, needless transactions, and instructions' worth of idle lanes.
pub(crate) fn waste(line: &LineCost, fullest: f64) -> u64 {
    let counters = line.counters;
    let idle = (fullest - line.lane_utilisation()) * line.wave_instructions as f64;
    counters.lds_bank_conflicts
        + counters.global_transactions.saturating_sub(counters.global_transactions_ideal)
        + idle as u64
}

/// The text of a line, if it can be had.
pub(crate) fn text(line: &LineCost) -> Option<String> {
    match &line.source {
        Some(at) => Some(SourceText::of(at)?.line(at.line)?.trim().to_owned()),
        None => Some(line.ir.clone()),
    }
}

/// The figures of `lines`, without the columns that are empty.
pub(crate) fn columns(lines: &[&LineCost], fullest: f64) -> Vec<Column> {
    let column = |heading, cell: &dyn Fn(&LineCost) -> Cell| Column {
        heading,
        is_numeric: true,
        cells: lines.iter().map(|line| cell(line)).collect(),
    };
    let coalescing = |line: &LineCost| match line.counters.global_transactions {
        0 => Cell::default(),
        made => {
            let ideal = line.counters.global_transactions_ideal;
            share(ideal as f64 / made as f64, ideal < made)
        }
    };
    let mut columns = vec![
        column("wave instructions", &|line| number(line.wave_instructions, Tone::Plain)),
        column("lanes active", &|line| {
            share(line.lane_utilisation(), line.lane_utilisation() < fullest)
        }),
        column("global transactions", &|line| {
            number(line.counters.global_transactions, Tone::Plain)
        }),
        column("coalescing", &coalescing),
        column("bank conflicts", &|line| number(line.counters.lds_bank_conflicts, Tone::Worse)),
    ];
    columns.retain(|column| column.cells.iter().any(|cell| !cell.text.is_empty()));
    columns
}

fn number(value: u64, tone: Tone) -> Cell {
    if value == 0 { Cell::default() } else { Cell { text: value.to_string(), tone } }
}

/// Rounding down keeps 100% for the case in which nothing is lost.
fn share(value: f64, is_low: bool) -> Cell {
    let tone = if is_low { Tone::Doubtful } else { Tone::Plain };
    Cell { text: format!("{}%", (100.0 * value).floor()), tone }
}
