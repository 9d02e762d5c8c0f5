//! JSON for scripts. `docs/json.md` lists the fields; none is ever removed or given a new meaning.

mod check;
mod fuzz;
mod outputs;
mod parts;

use amdsim_check::FaultReport;
use amdsim_passes::{PassInfo, PassOption};
use amdsim_sim::Supported;
use serde_json::{Value, json};

pub use check::check;
pub(crate) use check::result;
pub use fuzz::{fuzz, reduce};

use crate::{Calculation, Run};

/// One object that starts with `"schema": 1`, and ends with a line end.
pub fn document(fields: Value) -> String {
    let mut object = json!({ "schema": 1 });
    parts::merge(&mut object, fields);
    format!("{object:#}\n")
}

/// The result of `run`.
pub fn run(run: &Run<'_>) -> String {
    let result = run.result;
    let fault = |report: &FaultReport| {
        json!({
            "kind": report.kind.to_string(),
            "message": report.message,
            "at": parts::location(&report.at),
            "related": report.related.as_ref().map(parts::location),
        })
    };
    let mut fields = json!({
        "file": run.source.name,
        "function": run.function,
        "status": run.status(),
        "kernel_seconds": result.outcome.elapsed.as_secs_f64(),
        "wave_instructions": result.outcome.steps,
        "grid": result.launch.grid,
        "workgroup": result.launch.workgroup,
        "fault": result.fault.as_ref().map(fault),
        "races": result.races.iter().map(fault).collect::<Vec<_>>(),
        "warnings": result.warnings.iter().map(fault).collect::<Vec<_>>(),
        "trace": run.trace().map(|(step, line, text)| json!({
            "line": line,
            "text": text,
            "exec": format!("{:#x}", step.exec),
            "values": step.values,
        })).collect::<Vec<_>>(),
        "stopped": result.stopped.as_ref().map(|reason| json!({
            "kind": reason.name(),
            "message": reason.to_string(),
            "at": reason.location().map(parts::location),
        })),
    });
    parts::merge(&mut fields, outputs::outputs(result));
    parts::merge(&mut fields, parts::target(&result.target));
    document(fields)
}

/// The answer of the occupancy calculator.
pub fn occupancy(kernel: &Calculation) -> String {
    let llc = kernel.llc();
    let launch = kernel.launch();
    document(json!({
        "llc": llc.waves,
        "launch": launch.waves,
        "max": llc.max_waves,
        "llc_limits": llc.limits,
        "launch_limits": launch.limits,
        "llc_to_gain_a_wave": llc.to_gain_a_wave,
        "launch_to_gain_a_wave": launch.to_gain_a_wave,
        "mcpu": kernel.target.processor.name,
        "wave_size": kernel.target.wave_size,
        "workgroup": kernel.workgroup,
    }))
}

/// The built-in passes.
pub fn passes() -> String {
    let option = |option: &PassOption| json!({ "name": option.name, "usage": option.usage(), "description": option.description });
    let pass = |pass: &PassInfo| {
        json!({
            "name": pass.name,
            "llvm_name": pass.llvm_name,
            "description": pass.description,
            "options": pass.options.iter().map(option).collect::<Vec<_>>(),
        })
    };
    document(json!({ "passes": PassInfo::all().iter().map(pass).collect::<Vec<_>>() }))
}

/// The intrinsics and library functions among `functions`.
pub fn supported(functions: &[Supported]) -> String {
    let entry = |function: &Supported| json!({ "name": function.name, "family": function.family });
    document(json!({ "supported": functions.iter().map(entry).collect::<Vec<_>>() }))
}
