//! A reduced bug as a test for LLVM's own suite.
//!
//! Nobody knows the right output yet. So the test of a miscompile records the wrong one, as the
//! tests do that LLVM commits ahead of a fix. The test of a failure fails until the fix.

use amdsim_passes::Transform;

use crate::{Bug, Depth, Source, Symptom};

/// The most lines of output that a test records.
const MOST_CHECKS: usize = 40;

impl Bug {
    /// The test, in which `tool`, an `opt` or `llc`, runs with `flags`.
    pub(super) fn lit_test(
        &self,
        transform: &Transform,
        tool: &str,
        flags: &[String],
    ) -> Option<String> {
        if flags.iter().any(|flag| flag.contains(char::is_control)) {
            return None;
        }
        let flags: Vec<_> = flags.iter().map(|flag| quoted(flag).replace('%', "%%")).collect();
        let run = format!("; RUN: {tool} {} < %s", flags.join(" "));
        let header = match self.symptom() {
            Symptom::Failure(_) => format!("{run} > /dev/null\n"),
            Symptom::Miscompile(checked, stage, witness) => {
                let at = witness.finding.after.as_ref();
                let lines = if checked.depth == Depth::Machine {
                    let last_line = at.and_then(|at| at.position).map(|position| position.line);
                    instructions(
                        &stage.after,
                        at.map_or(&checked.function, |at| &at.function),
                        last_line,
                    )?
                } else {
                    let output =
                        transform.apply(self.input().input(&self.job.options.target)).ok()?;
                    let output = Source::after(output);
                    at.and_then(|at| body(&output, &at.function))
                        .or_else(|| body(&output, &checked.function))?
                };
                // FileCheck would take these for patterns.
                let literal =
                    lines.iter().filter(|line| !line.contains("{{") && !line.contains("[["));
                let checks: Vec<_> = literal.map(|line| format!("; CHECK: {line}\n")).collect();
                let checks = checks[checks.len().saturating_sub(MOST_CHECKS)..].concat();
                format!(
                    "{run} | FileCheck %s\n\n; FIXME: This output is wrong. Update the checks with the fix.\n{checks}"
                )
            }
        };
        Some(format!("{header}\n{}", self.input().module))
    }
}

/// `flag` as one word of lit's shell.
fn quoted(flag: &str) -> String {
    if flag.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-./:@_,=".contains(&byte)) {
        return flag.to_owned();
    }
    shlex::try_quote(flag).expect("no control characters").into_owned()
}

/// A line with no comment, and single spaces.
fn bare(line: &str) -> String {
    line.split(';').next().unwrap_or(line).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The instructions of `function` in `code`, up to `last_line`.
fn instructions(code: &Source, function: &str, last_line: Option<u32>) -> Option<Vec<String>> {
    let numbers =
        code.assembly.as_ref()?.function(function)?.instructions.iter().map(|it| it.position.line);
    Some(lines(code, numbers.filter(|&number| last_line.is_none_or(|last| number <= last))))
}

/// The instructions of `function` in the IR of `module`.
fn body(module: &Source, function: &str) -> Option<Vec<String>> {
    let function = &module.module.functions[module.module.function_named(function)?];
    Some(lines(module, function.all_insts().filter_map(|inst| Some(function[inst].position?.line))))
}

fn lines(source: &Source, numbers: impl Iterator<Item = u32>) -> Vec<String> {
    let all: Vec<_> = source.text.lines().collect();
    numbers.filter_map(|number| all.get(number as usize - 1)).map(|line| bare(line)).collect()
}
