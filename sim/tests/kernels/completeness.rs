//! Finds the modelled functions that no kernel tests.
//!
//! A call counts if its kernel passes, and if its block ran to the end or the call itself ended the
//! run. One that gives a value counts only if the value is used and the kernel's memory is checked.

use std::collections::BTreeSet;

use amdsim_ir::{Op, Type, Value};
use amdsim_sim::{Ending, FaultKind, Outcome, Site, supported};

use crate::expectation::{check, expects_values};
use crate::kernel::Kernel;

/// The entries of [`supported`] that none of `kernels` tests, each with its family.
pub fn never_called<'a>(kernels: impl Iterator<Item = &'a Kernel>) -> Vec<String> {
    let mut missing = supported();
    let listed: BTreeSet<&str> = missing.iter().map(|entry| entry.name).collect();
    let symbols = kernels.filter(|kernel| check(kernel).is_ok()).flat_map(tested_symbols);
    let called: BTreeSet<&str> = symbols.filter_map(|name| listed_name(name, &listed)).collect();
    missing.retain(|entry| !called.contains(entry.name));
    missing.iter().map(|entry| format!("{}: {}", entry.family, entry.name)).collect()
}

/// The declarations that `kernel` calls in a way that counts.
fn tested_symbols(kernel: &Kernel) -> Vec<&str> {
    let module = &kernel.module;
    let outcome = kernel.outcome().expect("the outcome of a kernel that passes");
    let mut symbols = Vec::new();
    for site in executed(kernel, outcome) {
        let inst = &module.functions[site.function][site.inst];
        if let Op::Call(call) = &inst.op
            && let Some(callee) = module.callee(call)
            && module.functions[callee].is_declaration()
            && (matches!(module.types[inst.ty], Type::Void) || is_checked(kernel, site))
        {
            symbols.push(module.functions[callee].name());
        }
    }
    symbols
}

/// Whether the result of the instruction at `site` is used, in a kernel that expects values.
fn is_checked(kernel: &Kernel, site: Site) -> bool {
    let function = &kernel.module.functions[site.function];
    let mut operands = function.all_insts().flat_map(|inst| function[inst].op.operands());
    expects_values(kernel) && operands.any(|operand| operand == Value::Inst(site.inst))
}

/// The instructions that are known to have run.
fn executed(kernel: &Kernel, outcome: &Outcome) -> Vec<Site> {
    let mut sites = Vec::new();
    for visits in outcome.visits.iter().filter(|visits| visits.lanes > 0) {
        let function = visits.function;
        let insts = kernel.module.functions[function].insts(visits.block);
        sites.extend(insts.map(|inst| Site { function, inst }));
    }
    match &outcome.ending {
        Ending::Fault(fault) if fault.kind != FaultKind::MissingFeature => {
            sites.push(fault.actor.site);
        }
        // The kernel finished although no block ran to its end, so a call ended the wave.
        Ending::Finished if sites.is_empty() => sites.extend(only_call(kernel)),
        _ => {}
    }
    sites
}

/// The call in `kernel`, if it has exactly one.
fn only_call(kernel: &Kernel) -> Option<Site> {
    let function = &kernel.module.functions[kernel.id];
    let mut calls = function.all_insts().filter(|&inst| matches!(function[inst].op, Op::Call(_)));
    match (calls.next(), calls.next()) {
        (Some(inst), None) => Some(Site { function: kernel.id, inst }),
        _ => None,
    }
}

/// The name under which [`supported`] lists `symbol`: the longest one that it starts with, up to
/// the end of a word.
fn listed_name<'a>(symbol: &str, listed: &BTreeSet<&'a str>) -> Option<&'a str> {
    let mut name = library_name(symbol).unwrap_or(symbol);
    loop {
        if let Some(found) = listed.get(name) {
            return Some(found);
        }
        name = match name.rfind(['.', '_']) {
            // A vector's length, as in `vload4`.
            _ if name.starts_with('v') && name.ends_with(char::is_numeric) => {
                name.trim_end_matches(char::is_numeric)
            }
            Some(end) => &name[..end],
            None => return None,
        };
    }
}

/// A library function's symbol without ROCm's prefix or OpenCL's mangling.
fn library_name(symbol: &str) -> Option<&str> {
    let Some(mangled) = symbol.strip_prefix("_Z") else {
        return symbol.strip_prefix("__ocml_").or(symbol.strip_prefix("__ockl_"));
    };
    let (length, rest) = mangled.split_at(mangled.find(|c: char| !c.is_ascii_digit())?);
    rest.get(..length.parse().ok()?)
}
