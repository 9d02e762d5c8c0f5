//! The cost of a launch beside the lines that spend it.

use std::collections::BTreeMap;

use amdsim_campaign::LineCost;
use maud::{Markup, html};

use super::class;
use crate::lines;
use crate::source_text::SourceText;
use crate::words::printable;

/// The lines of source that are shown on either side of one that ran.
const CONTEXT: u32 = 4;

/// A listing for each file. Of IR, only the lines with traffic or divergence are shown.
pub(super) fn listings(all: &[LineCost]) -> Markup {
    let mut shown: Vec<_> = all.iter().filter(|line| line.source.is_some()).collect();
    shown.extend(lines::notable(all).into_iter().filter(|line| line.source.is_none()));
    html! {
        @for file in shown.chunk_by(|one, other| one.file == other.file) {
            (listing(file, lines::fullest(all)))
        }
    }
}

/// `costs` are those of one file.
fn listing(costs: &[&LineCost], fullest: f64) -> Markup {
    let columns = lines::columns(costs, fullest);
    let rows: BTreeMap<_, _> =
        costs.iter().enumerate().map(|(row, cost)| (cost.line, row)).collect();
    let source = costs[0].source.as_ref().and_then(SourceText::of);
    let mut texts: BTreeMap<_, _> =
        costs.iter().map(|cost| (cost.line, cost.ir.as_str())).collect();
    let near = costs.iter().flat_map(|it| it.line.saturating_sub(CONTEXT)..=it.line + CONTEXT);
    texts.extend(near.filter_map(|number| Some((number, source.as_ref()?.line(number)?))));
    html! {
        details open {
            summary { "Cost by line of " code { (printable(&costs[0].file)) } ", counted in IR" }
            div.scroll { table.listing {
                thead { tr {
                    @for column in &columns { th.number scope="col" { (column.heading) } }
                    th.number scope="col" { "line" }
                    th scope="col" {}
                } }
                tbody { @for (number, text) in texts { tr {
                    @for column in &columns {
                        @match rows.get(&number).map(|&row| &column.cells[row]) {
                            Some(cell) => td.number.(class(cell.tone)) { (cell.text) },
                            None => td {},
                        }
                    }
                    td.number.faint { (number) }
                    td { code { (printable(&text.replace('\t', "    "))) } }
                } } }
            } }
        }
    }
}
