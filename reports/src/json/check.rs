//! The results of `check` and `report`.

use amdsim_campaign::{Answer, Checked, JobResult};
use amdsim_check::Share;
use serde_json::{Map, Value, json};

use super::{document, parts};
use crate::batch::tally;
use crate::table::{Report, Total};
use crate::text::{self, Terminal};
use crate::{Batch, words};

/// The results of `check` or `report`.
pub fn check(batch: &Batch) -> String {
    let tally = tally(batch.verdicts().map(|(status, _)| status));
    let summary: Map<_, _> =
        tally.into_iter().map(|(status, number)| (status.to_string(), number.into())).collect();
    let merged = batch.merged.results.iter().map(|(_, result)| result.clone());
    let records = batch.records();
    let totals: Map<_, _> = Report::new(batch, &records).sums().iter().map(total).collect();
    document(json!({
        "verdict": batch.worst().map(|status| status.to_string()),
        "summary": summary,
        "occupancy_regressions": batch.occupancy_regressions(),
        "results": batch.functions().map(|(job, checked)| result(job, checked)).chain(merged).collect::<Vec<_>>(),
        "errors": batch.errors.iter().map(parts::input_error).collect::<Vec<_>>(),
        "skipped": batch.skipped.iter().map(parts::input_error).collect::<Vec<_>>(),
        "versions": batch.versions,
        "totals": totals,
        "notes": batch.notes(),
        "command": batch.command,
        "only_new": batch.only_new,
        "shard": batch.shard,
    }))
}

fn total(total: &Total<'_>) -> (String, Value) {
    let fields = json!({
        "before": total.all[0],
        "after": total.all[1],
        "helped": total.helped,
        "hurt": total.hurt,
        "worst": total.worst.map(|row| json!({ "file": row.record.file, "function": row.record.function })),
    });
    (total.figure.key.to_owned(), fields)
}

pub(crate) fn result(job: &JobResult, checked: &Checked) -> Value {
    let share = |share: Share| json!({ "reached": share.reached, "total": share.total });
    let workload = checked.workload.as_ref();
    let own =
        |function: &Option<String>| function.as_ref().is_none_or(|name| *name == checked.function);
    let remarks = job.remarks.iter().filter(|remark| own(&remark.function));
    let mut result = json!({
        "function": checked.function,
        "verdict": checked.answer.status().to_string(),
        "kind": words::kind(job, checked),
        "pass": words::pass(job, checked),
        "stage": checked.depth,
        "in_baseline": checked.in_baseline,
        "message": words::message(job, checked),
        "text": Some(text::findings_of_result(job, checked, Terminal::default()).join("\n")).filter(|text| !text.is_empty()),
        "file": job.file,
        "after_file": job.after_file,
        "run_line": job.run_line.as_ref().map(|run| run.line),
        "step": checked.answer.stage().and_then(|stage| stage.number),
        "changed_by": checked.changed_by,
        "undecided": checked.undecided,
        "launches": checked.evidence.launches,
        "discarded_launches": checked.evidence.discarded,
        "excused_launches": checked.evidence.excused,
        "blocks": share(checked.evidence.blocks),
        "changed_blocks": share(checked.evidence.changed_blocks),
        "changed_instructions": share(checked.evidence.changed_instructions),
        "ran_out_of_steps": checked.evidence.ran_out_of_steps,
        "exhausted_bits": checked.evidence.exhausted_bits,
        "warnings": checked.warnings.iter().map(|(_, found)| parts::finding(found)).collect::<Vec<_>>(),
        "notes": remarks.map(|remark| &remark.message).chain(&checked.notes).chain(&job.notes).collect::<Vec<_>>(),
        "before": parts::side(checked.before.as_ref(), checked.compiled[0].as_ref(), workload.map(|both| &both.before)),
        "after": parts::side(checked.after.as_ref(), checked.compiled[1].as_ref(), workload.map(|both| &both.after)),
        "counted_launch": workload.map(|both| {
            json!({ "grid": both.launch.grid, "workgroup": both.launch.workgroup })
        }),
    });
    let own_faults = checked.own_faults.iter().flat_map(|own| &own.faults);
    parts::merge(
        &mut result,
        json!({
            "demangled": amdsim_campaign::demangled(&checked.function),
            "own_faults": own_faults.map(parts::own_fault).collect::<Vec<_>>(),
            "lines": workload.map(|_| checked.lines.iter().map(parts::line_cost).collect::<Vec<_>>()),
        }),
    );
    parts::merge(&mut result, parts::target(&checked.target));
    parts::merge(&mut result, particulars(job, checked));
    result
}

/// The fields that only one verdict has.
fn particulars(job: &JobResult, checked: &Checked) -> Value {
    match &checked.answer {
        Answer::Miscompile(_, witness) => json!({
            "finding": parts::finding(&witness.finding),
            "witness": witness.launch_file,
            "witness_dir": witness.saved.as_ref().map(|folder| folder.to_string_lossy()),
            "replay": witness.replay,
            "diff": checked.diff.as_ref().map(|diff| {
                diff.lines.iter().map(ToString::to_string).collect::<Vec<_>>()
            }),
        }),
        Answer::Inconclusive(_, reason) => {
            json!({ "advice": checked.advice(reason), "at": reason.location().map(parts::location) })
        }
        Answer::CompilerFailed => {
            json!({ "compiler_message": job.failure.as_ref().map(|failure| &failure.message) })
        }
        Answer::Equivalent | Answer::Unchanged => json!({}),
    }
}
