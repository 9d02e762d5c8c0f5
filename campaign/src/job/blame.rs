//! Finds the part of `llc` after which the machine code of a function is wrong.
//!
//! # Algorithm
//!
//! 1. Waits and padding are each one pass's duty, whatever code it is given.
//! 2. Otherwise the module is cut down to the function, if its witness then still convicts.
//! 3. `-opt-bisect-limit` skips the optional passes from some point on. If the code is right without
//!    all from selection on, bisection finds one with which it turns wrong.
//! 4. If not, a pass that cannot be skipped has the fault. Other flags that hide it hint at its stage.
//!
//! # What it can miss
//!
//! The pass that is named may only uncover the fault of a later one. A stage is an inference.

use std::borrow::Cow;

use amdsim_check::{CheckOptions, FindingKind, Miscompile, Verdict};
use amdsim_ir::Module;
use amdsim_passes::{Input, Llc, OptionalPasses};
use amdsim_sim::FaultKind;

use super::bisect::{Outcome, Point, bisect};
use crate::backend::Compiled;
use crate::reduce::keep_reached;
use crate::{Diff, Source};

/// The first pass, or else the stage, after which some machine code is wrong.
pub(super) struct Blame {
    pub pass: String,
    /// From the last code that is right to the first that is wrong.
    pub diff: Option<Diff>,
    /// How far that can be trusted.
    pub note: Option<String>,
}

/// The passes that insert waits and padding.
const DUTIES: [(FaultKind, &str); 2] =
    [(FaultKind::MissingWait, "si-insert-waitcnts"), (FaultKind::Hazard, "post-RA-hazard-rec")];

const FAST_ALLOCATORS: [&str; 3] =
    ["-sgpr-regalloc=fast", "-vgpr-regalloc=fast", "-wwm-regalloc=fast"];

/// Blames the miscompile `found` of `function`. `input` went into `llc`, and `before` is its reference.
pub(super) fn blame(
    llc: &Llc,
    input: &Source,
    before: &Source,
    function: &str,
    found: &Miscompile,
    options: &CheckOptions,
) -> Blame {
    if let Some((_, pass)) =
        DUTIES.iter().find(|duty| FindingKind::Fault(duty.0) == found.finding.kind)
    {
        let note = "that pass is named for the kind of fault, and not by a bisection".to_owned();
        return Blame { pass: (*pass).to_owned(), diff: None, note: Some(note) };
    }
    let mut options = options.clone();
    options.functions = vec![function.to_owned()];
    options.launch = found.witness.clone().into();
    options.keep_witness = true;
    options.exhaustive = false;
    options.counters = false;

    let mut alone = input.module.clone();
    keep_reached(&mut alone, input.module.function_named(function).as_slice());
    let text = format!("{alone:#}");
    let inputs = [Input::new(&text, &alone, &options.target), input.input(&options.target)];
    let inquire = |input| {
        let inquiry = Inquiry { llc, input, before: &before.module, options: &options };
        let Outcome::Wrong(wrong) = inquiry.attempt(&[])? else { return None };
        Some(match inquiry.with_only_ir_passes() {
            Some((passes, right)) => inquiry.bisect(&passes, right, wrong),
            None => inquiry.infer_stage(&wrong),
        })
    };
    inputs.into_iter().find_map(inquire).unwrap_or(Blame {
        pass: "llc".to_owned(),
        diff: None,
        note: None,
    })
}

/// One function and its witness.
struct Inquiry<'a> {
    llc: &'a Llc,
    input: Input<'a>,
    before: &'a Module,
    options: &'a CheckOptions,
}

impl Inquiry<'_> {
    /// Compiles with `flags` too. Nothing comes of code that llc fails on or that cannot be run.
    fn attempt(&self, flags: &[&str]) -> Option<Outcome<Source>> {
        let compiled =
            Compiled::of(&self.llc.overriding(flags), self.input, &self.options.functions).ok()?;
        let code = compiled.code.ok()?;
        let result = code.check_against(self.before, self.options).pop()?;
        match result.verdict {
            Verdict::Miscompile(_) => Some(Outcome::Wrong(code)),
            _ => (result.evidence.launches > 0).then_some(Outcome::Right(code)),
        }
    }

    /// The code under `flags`, if it is right.
    fn right_with(&self, flags: &[&str]) -> Option<Source> {
        match self.attempt(flags)? {
            Outcome::Right(code) => Some(code),
            Outcome::Wrong(_) => None,
        }
    }

    /// The optional passes, and the code without those from selection on, if that is right.
    fn with_only_ir_passes(&self) -> Option<(Vec<String>, Point<Source>)> {
        let whole = amdsim_check::with_entry_points(
            self.input.module,
            &self.options.functions,
            self.input.target,
        );
        let passes = match &whole {
            Cow::Borrowed(_) => self.llc.optional_passes(self.input),
            Cow::Owned(module) => self.llc.optional_passes(Input::new(
                &format!("{module:#}"),
                module,
                self.input.target,
            )),
        };
        let OptionalPasses { names, on_ir } = passes.ok().filter(|it| it.on_ir < it.names.len())?;
        Some((names, Point { count: on_ir, result: self.right_with(&[&limit(on_ir)])? }))
    }

    fn bisect(&self, passes: &[String], right: Point<Source>, wrong: Source) -> Blame {
        let wrong = Point { count: passes.len(), result: wrong };
        let [right, wrong] = bisect(right, wrong, |count| self.attempt(&[&limit(count)]));
        let note = format!(
            "compiled alone, it is right with {} and wrong with {}; that pass may only uncover the fault",
            limit(right.count),
            wrong.count
        );
        let diff = Diff::of_machine_code(&right.result, &wrong.result);
        Blame { pass: passes[wrong.count - 1].clone(), diff: Some(diff), note: Some(note) }
    }

    fn infer_stage(&self, wrong: &Source) -> Blame {
        let is_global = self.llc.uses_global_isel();
        let allocators = if self.llc.version().is_some_and(|version| version < 20) {
            &FAST_ALLOCATORS[..2]
        } else {
            &FAST_ALLOCATORS
        };
        let switches: [&[&str]; 3] = [
            allocators,
            &[if self.llc.is_unoptimised() { "-O2" } else { "-O0" }],
            &[if is_global { "-global-isel=0" } else { "-global-isel" }],
        ];
        let right = switches.map(|flags| self.right_with(flags));
        let pass = match right.each_ref().map(Option::is_some) {
            [_, _, true] if is_global => "global-isel",
            [true, ..] => "register-allocation",
            [false, false, true] => "amdgpu-isel",
            _ => "code-generation",
        };
        let hiding: Vec<_> = switches
            .iter()
            .zip(&right)
            .filter(|(_, right)| right.is_some())
            .map(|(flags, _)| flags.join(" "))
            .collect();
        let mut note =
            "no pass that llc can skip brings the fault, so its stage is inferred; ".to_owned();
        note += &match &hiding[..] {
            [] => "another level, selector or register allocator does not hide it".to_owned(),
            all => format!("it is gone with {}", all.join(", and with ")),
        };
        let diff = right
            .iter()
            .flatten()
            .map(|right| Diff::of_machine_code(right, wrong))
            .min_by_key(|diff| diff.lines.len());
        Blame { pass: pass.to_owned(), diff, note: Some(note) }
    }
}

fn limit(count: usize) -> String {
    format!("-opt-bisect-limit={count}")
}
