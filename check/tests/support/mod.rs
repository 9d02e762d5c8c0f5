//! Reading pairs of modules, and what must hold of every miscompile.

use std::path::Path;

use amdsim_check::{CheckOptions, FunctionResult, Miscompile, Verdict, check, entry_point};
use amdsim_ir::Module;
use amdsim_sim::{LaunchFile, LaunchSettings};

pub fn module(text: &str) -> Module {
    let module = amdsim_ir::parse(text).unwrap_or_else(|error| panic!("{error} in\n{text}"));
    amdsim_ir::verify(&module).unwrap_or_else(|error| panic!("{error} in\n{text}"));
    module
}

/// A module before and after a pass.
pub struct Pair {
    pub before: Module,
    pub after: Module,
}

impl Pair {
    /// Lines that start with `-` are only in `before`, and those with `+` only in `after`.
    pub fn from_diff(text: &str) -> Self {
        let side = |own: char, other: char| {
            let line = |line: &str| {
                if line.starts_with(other) {
                    String::new()
                } else {
                    line.trim_start_matches(own).to_owned()
                }
            };
            module(&text.lines().map(line).collect::<Vec<_>>().join("\n"))
        };
        Self { before: side('-', '+'), after: side('+', '-') }
    }

    pub fn check(&self, options: &CheckOptions) -> Vec<FunctionResult> {
        check(&self.before, &self.after, options)
    }

    /// Checks, and replays every witness from the text of its launch file.
    pub fn check_and_replay(&self, options: &CheckOptions) -> Vec<FunctionResult> {
        let results = self.check(options);
        for result in &results {
            if let Verdict::Miscompile(found) = &result.verdict {
                self.replay(&result.function, found, options);
            }
        }
        results
    }

    fn replay(&self, function: &str, found: &Miscompile, options: &CheckOptions) {
        let (module, kernel) =
            entry_point(&self.before, self.before.function_named(function).unwrap()).unwrap();
        let text = found.witness.to_toml(&module, kernel, &LaunchSettings::default());
        let mut options = options.clone();
        options.launch =
            LaunchFile::parse(&text).unwrap().launch(&module, kernel, Path::new(".")).unwrap();
        options.functions = vec![function.to_owned()];
        options.seed += 1;
        match &self.check(&options)[0].verdict {
            Verdict::Miscompile(again) => assert_eq!(again.finding, found.finding, "{text}"),
            other => panic!("the witness of @{function} replays as {other:?}\n{text}"),
        }
    }
}

/// The kind of a miscompile, the reason of an inconclusive verdict, or else the verdict.
pub fn label(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Miscompile(found) => found.finding.kind.name(),
        Verdict::Inconclusive(reason) => reason.name(),
        other => other.name(),
    }
}
