//! A reduced bug as a test for LLVM's own suite.
//!
//! Nobody knows the right output yet. So the test of a miscompile records the wrong one, as the
//! tests do that LLVM commits ahead of a fix. The test of a failure fails until the fix.

use amdsim_passes::Transform;

use crate::{Bug, Depth, Source, Symptom, command_line};

/// The most lines of output that a test records, and how many of them follow the wrong one.
const MOST_CHECKS: usize = 60;
const CHECKS_BEHIND: usize = 10;

/// A line of output, and its number.
type Line = (u32, String);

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
        let command = command_line(&[&[tool.to_owned()], flags].concat());
        let run = format!("; RUN: {} < %s", command.replace('%', "%%"));
        let header = match self.symptom() {
            Symptom::Failure(_) => format!("{run} > /dev/null\n"),
            Symptom::Miscompile(checked, stage, witness) => {
                let at = witness.finding.after.as_ref();
                let lines = if checked.depth == Depth::Machine {
                    let lines = instructions(
                        &stage.after,
                        at.map_or(&checked.function, |at| &at.function),
                    )?;
                    let wrong =
                        at.and_then(|at| at.position).map_or(u32::MAX, |position| position.line);
                    let end = (lines.partition_point(|line| line.0 <= wrong) + CHECKS_BEHIND)
                        .max(MOST_CHECKS);
                    lines[..end.min(lines.len())].to_vec()
                } else {
                    let output =
                        transform.apply(self.input().input(&self.job.options.target)).ok()?;
                    let output = Source::after(output);
                    at.and_then(|at| body(&output, &at.function))
                        .or_else(|| body(&output, &checked.function))?
                };
                let checks = checks(&lines[lines.len().saturating_sub(MOST_CHECKS)..]);
                format!(
                    "{run} | FileCheck %s\n\n; FIXME: This output is wrong. Update the checks with the fix.\n{checks}"
                )
            }
        };
        Some(format!("{header}\n{}", self.input().module))
    }
}

/// A line with no comment, and single spaces.
fn bare(line: &str) -> String {
    line.split(';').next().unwrap_or(line).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// FileCheck's directives for `lines`. Nothing may come between two that are neighbours.
fn checks(lines: &[Line]) -> String {
    let mut text = String::new();
    let mut previous = None;
    // FileCheck would take these for patterns.
    for (number, line) in
        lines.iter().filter(|(_, line)| !line.contains("{{") && !line.contains("[["))
    {
        let directive =
            if previous.replace(*number) == Some(number - 1) { "CHECK-NEXT" } else { "CHECK" };
        text += &format!("; {directive}: {line}\n");
    }
    text
}

/// The instructions of `function` in `code`.
fn instructions(code: &Source, function: &str) -> Option<Vec<Line>> {
    let instructions = &code.assembly.as_ref()?.function(function)?.instructions;
    Some(lines(code, instructions.iter().map(|instruction| instruction.position.line)))
}

/// The instructions of `function` in the IR of `module`.
fn body(module: &Source, function: &str) -> Option<Vec<Line>> {
    let function = &module.module.functions[module.module.function_named(function)?];
    Some(lines(module, function.all_insts().filter_map(|inst| Some(function[inst].position?.line))))
}

fn lines(source: &Source, numbers: impl Iterator<Item = u32>) -> Vec<Line> {
    let all: Vec<_> = source.text.lines().collect();
    numbers.filter_map(|number| Some((number, bare(all.get(number as usize - 1)?)))).collect()
}
