//! Finds the pass of clang after which a witness convicts its output.
//!
//! Passes are bisected with `-opt-bisect-limit`, so the one that is named may only uncover the fault of a
//! later one. For machine code, the llc of the same installation goes first: it can tell IR passes apart
//! and infer a stage, if it makes the same mistake.

use std::sync::Arc;

use amdsim_check::{CheckOptions, Verdict};
use amdsim_passes::{Compilation, Emit};

use super::{all_of, output, put_down_to};
use crate::job::bisect::{Outcome, Point, bisect};
use crate::{Answer, Change, Checked, Diff, Job, Source};

/// The stage that is blamed if no optional pass of the backend brings the fault.
const BACKEND: &str = "code-generation";

impl Job {
    /// Names the first pass after which the witness of `checked` convicts the IR.
    pub(super) fn blame_optimiser(&self, clang: &Compilation, checked: &mut Checked) {
        let Some((pass, [right, wrong])) = self.first_bad_pass(clang, Emit::Ir, 0, checked) else {
            return;
        };
        let after = Source::parse(format!("<after {pass}>"), wrong.result.text.clone());
        let found =
            after.ok().and_then(|after| self.convicted(checked, Change::Given(Arc::new(after))));
        if let Some(found) = found {
            checked.answer = found.answer;
            checked.diff =
                Some(Diff::of(&right.result.module, &wrong.result.module, &checked.function));
            checked.notes.push(limits_note(right.count, wrong.count));
            put_down_to(checked, &pass);
        }
    }

    /// The same for the machine code. The source of this job is the optimised IR.
    pub(super) fn blame_backend(&self, clang: &Compilation, checked: &mut Checked) {
        if let Some(found) =
            clang.own_llc().and_then(|llc| self.convicted(checked, all_of(llc, clang)))
        {
            checked.answer = found.answer;
            checked.depth = found.depth;
            checked.diff = found.diff;
            checked.notes.push("the pass was found with the llc of this clang".to_owned());
            checked.notes.extend(found.notes);
            return;
        }
        let of_optimiser = clang.optional_passes(Emit::Ir).ok();
        match of_optimiser
            .and_then(|all| self.first_bad_pass(clang, Emit::Assembly, all.len(), checked))
        {
            Some((pass, [right, wrong])) => {
                checked.diff = Some(Diff::of_machine_code(&right.result, &wrong.result));
                checked.notes.push(limits_note(right.count, wrong.count));
                put_down_to(checked, &pass);
            }
            None => {
                checked.notes.push("no pass that clang can skip brings the fault".to_owned());
                put_down_to(checked, BACKEND);
            }
        }
    }

    /// The pass, of those after the first `count`, with which the output turns wrong, and the output on
    /// either side of it.
    fn first_bad_pass(
        &self,
        clang: &Compilation,
        emit: Emit,
        count: usize,
        checked: &Checked,
    ) -> Option<(String, [Point<Arc<Source>>; 2])> {
        let options = self.on_witness(checked)?;
        let attempt = |count| {
            let after = output(clang, emit, Some(count)).ok()?;
            let result = after.check_against(&self.source.module, &options).pop()?;
            match result.verdict {
                Verdict::Miscompile(_) => Some(Outcome::Wrong(after)),
                _ => (result.evidence.launches > 0).then_some(Outcome::Right(after)),
            }
        };
        let passes = clang.optional_passes(emit).ok().filter(|all| all.len() > count)?;
        let Outcome::Right(result) = attempt(count)? else { return None };
        let last = Point { count: passes.len(), result: checked.answer.stage()?.after.clone() };
        let [right, wrong] = bisect(Point { count, result }, last, attempt);
        Some((passes[wrong.count - 1].clone(), [right, wrong]))
    }

    /// The result of `change`, if the witness of `checked` convicts it too.
    fn convicted(&self, checked: &Checked, change: Change) -> Option<Checked> {
        let mut job = Self::new(self.source.clone(), change);
        job.options = self.on_witness(checked)?;
        let found = job.run(&|_| {}).ok()?.functions.pop()?;
        matches!(found.answer, Answer::Miscompile(..)).then_some(found)
    }

    /// The options that run just the witness of `checked`.
    fn on_witness(&self, checked: &Checked) -> Option<CheckOptions> {
        let Answer::Miscompile(_, witness) = &checked.answer else { return None };
        let mut options = self.options.clone();
        options.functions = vec![checked.function.clone()];
        options.launch = witness.launch.clone().into();
        options.always_run = true;
        options.keep_witness = true;
        options.exhaustive = false;
        options.counters = false;
        Some(options)
    }
}

fn limits_note(right: usize, wrong: usize) -> String {
    format!("it is right with -mllvm -opt-bisect-limit={right} and wrong with {wrong}")
}
