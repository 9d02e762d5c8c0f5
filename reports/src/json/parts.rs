//! Objects that stand in several places.

use amdsim_campaign::{Cost, InputError, LineCost, Work};
use amdsim_check::{Finding, Location, OwnFault, SourceLine};
use amdsim_gcn::{CompiledKernel, Target};
use serde_json::{Value, json};

use crate::words;

/// Adds the fields of `more` to `object`.
pub(super) fn merge(object: &mut Value, more: Value) {
    if let Value::Object(object) = object
        && let Value::Object(more) = more
    {
        object.extend(more);
    }
}

pub(super) fn target(target: &Target) -> Value {
    json!({
        "mcpu": target.processor.name,
        "mcpu_source": target.source,
        "wave_size": target.wave_size,
    })
}

fn source_line(source: &SourceLine) -> Value {
    json!({
        "file": source.file,
        "directory": source.directory,
        "line": source.line,
        "column": source.column,
        "function": source.function,
    })
}

pub(super) fn own_fault(report: &OwnFault) -> Value {
    json!({
        "kind": report.kind.to_string(),
        "message": report.message,
        "at": location(&report.at),
        "related": report.related.as_ref().map(location),
    })
}

pub(super) fn line_cost(cost: &LineCost) -> Value {
    json!({
        "file": cost.file,
        "line": cost.line,
        "is_source": cost.source.is_some(),
        "wave_instructions": cost.wave_instructions,
        "lane_utilisation": cost.lane_utilisation(),
        "global_transactions": cost.counters.global_transactions,
        "global_transactions_ideal": cost.counters.global_transactions_ideal,
        "lds_accesses": cost.counters.lds_accesses,
        "lds_bank_conflicts": cost.counters.lds_bank_conflicts,
        "scratch_bytes": cost.counters.scratch_bytes,
    })
}

pub(super) fn location(at: &Location) -> Value {
    json!({
        "function": at.function,
        "text": at.text.trim(),
        "line": at.position.map(|position| position.line),
        "source": at.source.as_ref().map(source_line),
        "stack": at.source.iter().flat_map(|source| &source.stack).map(source_line).collect::<Vec<_>>(),
        "work_item": at.item,
        "registers": at.registers.iter().map(|it| json!({ "name": it.name, "value": words::bits(it) })).collect::<Vec<_>>(),
    })
}

pub(super) fn finding(finding: &Finding) -> Value {
    json!({
        "kind": finding.kind.name(),
        "message": finding.message,
        "before": finding.before.as_ref().map(location),
        "after": finding.after.as_ref().map(location),
        "related": finding.related.as_ref().map(location),
        "difference": finding.difference.as_ref().map(|values| json!({
            "place": values.place,
            "argument": values.argument,
            "offset": values.offset,
            "before": values.before,
            "after": values.after,
        })),
    })
}

pub(super) fn input_error(error: &InputError) -> Value {
    json!({
        "file": error.file,
        "line": error.position.map(|position| position.line),
        "column": error.position.map(|position| position.column),
        "message": error.message,
    })
}

/// One side of a function. Every field is there even if the side has no such figure.
pub(super) fn side(
    cost: Option<&Cost>,
    compiled: Option<&CompiledKernel>,
    work: Option<&Work>,
) -> Value {
    let resources = cost.map(|cost| cost.resources);
    let registers =
        resources.map(|resources| resources.registers).or(compiled.and_then(|it| it.registers));
    json!({
        "occupancy": cost.map(|cost| cost.llc.waves),
        "limits": cost.map(|cost| &cost.llc.limits),
        "launch_occupancy": cost.map(|cost| cost.launch.waves),
        "launch_limits": cost.map(|cost| &cost.launch.limits),
        "launch_to_gain_a_wave": cost.and_then(|cost| cost.launch.to_gain_a_wave),
        "max_occupancy": cost.map(|cost| cost.llc.max_waves),
        "workgroup": cost.map(|cost| cost.workgroup),
        "lds": resources.map(|resources| resources.static_lds),
        "has_dynamic_lds": resources.map(|resources| resources.has_dynamic_lds),
        "dynamic_lds": cost.map(|cost| cost.dynamic_lds),
        "scratch": resources.map(|resources| resources.scratch.bytes).or(compiled.and_then(|it| it.scratch)),
        "scratch_unbounded": resources.map(|resources| resources.scratch.unbounded),
        "vgprs": registers.map(|registers| registers.vgprs),
        "agprs": registers.map(|registers| registers.agprs),
        "sgprs": registers.map(|registers| registers.sgprs),
        "registers_estimated": registers.map(|registers| registers.estimated),
        "user_sgprs": resources.map(|resources| resources.user_sgprs),
        "preloaded_arguments": resources.map(|resources| resources.preloaded_arguments),
        "kernarg_bytes": resources.map(|resources| resources.kernarg_bytes),
        "spills": compiled.and_then(|it| Some(it.vgpr_spills? + it.sgpr_spills?)),
        "vgpr_spills": compiled.and_then(|it| it.vgpr_spills),
        "sgpr_spills": compiled.and_then(|it| it.sgpr_spills),
        "code_bytes": compiled.and_then(|it| it.code_bytes),
        "counters": work.map(|work| {
            let mut counters = json!({
                "wave_instructions": work.instructions.total(),
                "by_class": work.instructions,
                "by_unit": work.units,
                "lane_utilisation": work.lane_utilisation,
                "coalescing": work.coalescing(),
            });
            merge(&mut counters, json!(work.counters));
            counters
        }),
    })
}
