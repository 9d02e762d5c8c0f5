//! Compares a kernel's outcome with the `expect` lines above it.

use std::collections::BTreeSet;

use amdsim_sim::{Ending, Outcome};

use crate::kernel::Kernel;
use crate::memory;

/// One `expect` line: what stands before its colon, and what after.
struct Expectation<'a> {
    subject: &'a str,
    text: &'a str,
}

impl Expectation<'_> {
    fn is_of_memory(&self) -> bool {
        self.subject.starts_with("arg") || self.subject.starts_with('%')
    }
}

fn expectations(kernel: &Kernel) -> impl Iterator<Item = Expectation<'_>> {
    kernel.directives("; expect ").map(|line| {
        let (subject, text) = line.split_once(':').expect("a colon in an expectation");
        Expectation { subject, text: text.trim() }
    })
}

/// Whether `kernel` states what some buffer must hold.
pub fn expects_values(kernel: &Kernel) -> bool {
    expectations(kernel).any(|expectation| expectation.is_of_memory())
}

/// Runs `kernel`, and says in which ways its outcome is not the expected one.
pub fn check(kernel: &Kernel) -> Result<(), String> {
    let expectations: Vec<_> = expectations(kernel).collect();
    if expectations.is_empty() {
        return Err("it expects nothing".to_owned());
    }
    check_names(kernel)?;
    let outcome = kernel.outcome()?;
    let remarks = remarks(outcome);
    for (kind, detail) in &remarks {
        if !expectations.iter().any(|expectation| expectation.subject == kind) {
            return Err(format!("unexpected {kind}: {detail}"));
        }
    }
    let mut failures = Vec::new();
    for expectation @ Expectation { subject, text } in &expectations {
        if expectation.is_of_memory() {
            failures.extend(memory::compare(kernel, outcome, subject, text).err());
        } else if !remarks.iter().any(|(kind, detail)| kind == subject && detail.contains(text)) {
            failures.push(format!("expected {subject}: {text}, got {remarks:?}"));
        }
    }
    if failures.is_empty() { Ok(()) } else { Err(failures.join("\n")) }
}

/// Compares only the buffers of `outcome`, and only where every expected value is exact.
pub fn check_exact_values(kernel: &Kernel, outcome: &Outcome) -> Result<(), String> {
    let is_open =
        |text: &str| ["undef", "poison", "varies", ".."].iter().any(|word| text.contains(word));
    expectations(kernel)
        .filter(|each| each.is_of_memory() && !is_open(each.text))
        .try_for_each(|each| memory::compare(kernel, outcome, each.subject, each.text))
}

/// Checks that the header names all of the kernel's parameters or none, and nothing else.
fn check_names(kernel: &Kernel) -> Result<(), String> {
    let named: BTreeSet<&str> = kernel.named("; given ").chain(kernel.named("; expect ")).collect();
    let params: BTreeSet<&str> = kernel.parameters().collect();
    if named.is_empty() || named == params {
        Ok(())
    } else {
        Err(format!("its header names {named:?}, but its parameters are {params:?}"))
    }
}

/// Everything but memory that a kernel's comments must account for, as kinds with their details.
fn remarks(outcome: &Outcome) -> Vec<(String, String)> {
    let mut remarks = Vec::new();
    let mut remark = |kind: &str, detail: &str| remarks.push((kind.to_owned(), detail.to_owned()));
    for race in &outcome.races {
        remark(race.kind.into(), &race.detail);
    }
    match &outcome.ending {
        Ending::Finished => {}
        Ending::Fault(fault) => remark(fault.kind.into(), &fault.detail),
        Ending::Unsupported { what, .. } => remark("unsupported", what),
        _ => remark("out-of-steps", ""),
    }
    if let Some(uncertainty) = outcome.uncertainty {
        remark("uncertain", &format!("{:?}", uncertainty.cause));
    }
    if !outcome.printed.is_empty() {
        let text: String = outcome.printed.iter().map(|printed| printed.text.as_str()).collect();
        remark("printed", &format!("{text:?}"));
    }
    if !outcome.events.is_empty() {
        remark("events", &outcome.events.len().to_string());
    }
    remarks
}
