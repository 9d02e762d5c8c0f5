//! All of `llc`: its IR passes as a whole, and then the machine code that it emits.
//!
//! Both ends are compared with the input, which takes two runs of llc. Only a function that is
//! miscompiled costs more: a bisection of the IR passes, or of the later ones.

use std::sync::Arc;

use amdsim_check::{Evidence, FunctionResult, Reason, Verdict};
use amdsim_passes::{Error as PassError, Llc, Remark, Transform};
use amdsim_sim::Launch;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::ir_passes::IrPasses;
use super::{Chain, check};
use crate::backend::{Emitted, options_for};
use crate::job::bisect::{Outcome, Point, bisect};
use crate::job::blame::{Blame, blame};
use crate::{Answer, Depth, Diff, Source, Stage};

/// The note on a function whose machine code could not be judged.
const IR_IS_EQUIVALENT: &str = "its IR is equivalent up to instruction selection";

/// A function whose IR is not found wrong up to instruction selection, with the verdict on that.
type Cleared = (String, Answer, Evidence);

/// Where the fault in some machine code arose.
enum Culprit {
    None,
    IrPass(Stage),
    Later(Blame),
}

impl Chain<'_> {
    /// `llc` is the backend of `transform`.
    pub fn follow_llc(
        &mut self,
        transform: &Transform,
        llc: &Llc,
        remarks: &mut Vec<Remark>,
    ) -> Result<(), PassError> {
        let input = self.job.source.input(&self.job.options.target);
        let functions = self.names();
        let (selected, emitted) =
            rayon::join(|| transform.apply(input), || Emitted::of(llc, input, &functions));
        if llc.sets_float_attributes() {
            self.start_from(transform.as_read(input)?);
        }
        let pass = Some(transform.name().to_owned());
        self.passes.push(pass.clone());
        let start = self.start.clone();
        let stage =
            |after| Stage { pass: pass.clone(), number: None, before: start.clone(), after };
        if let Ok((Emitted { code: Ok(code), .. }, _)) = &emitted {
            self.skip_as_in_baseline(code);
        }

        let passes = IrPasses::new(llc, input);
        // If llc gets to its end, what fails in `selected` is only our view of its IR.
        let on_ir = selected.ok().map(|step| stage(Arc::new(Source::after(step))));
        let cleared = on_ir.as_ref().map(|on_ir| self.check_ir(&passes, on_ir)).unwrap_or_default();
        let (emitted, said) = match emitted {
            Err(_) if self.tracks.iter().all(|track| !track.open) => return Ok(()),
            Err(error) => {
                let depth = if on_ir.is_some() { Depth::Machine } else { Depth::Ir };
                self.tracks
                    .iter_mut()
                    .filter(|track| track.open)
                    .for_each(|track| track.checked.depth = depth);
                return Err(error);
            }
            Ok(emitted) => emitted,
        };
        remarks.extend(said);
        match &emitted.code {
            Ok(code) => {
                let on_code = stage(code.clone());
                self.check_code_of_wrong_ir(llc, &on_code);
                self.check_code(llc, &passes, on_ir.as_ref(), &on_code);
            }
            Err(reason) => {
                for track in self.tracks.iter_mut().filter(|track| track.open) {
                    track.checked.answer =
                        Answer::Inconclusive(stage(start.clone()), Box::new(reason.clone()));
                }
            }
        }
        self.fall_back_to_ir(cleared);
        self.note_fallbacks(&emitted.fallbacks);
        self.emitted = Some(emitted);
        Ok(())
    }

    /// Records the miscompiles of the IR passes, and returns the functions that they leave right.
    fn check_ir(&mut self, passes: &IrPasses<'_>, on_ir: &Stage) -> Vec<Cleared> {
        let results = check(on_ir, &self.options(|track| track.open));
        let results: Vec<_> = results
            .into_par_iter()
            .map(|result| {
                let (on_ir, result) = self.as_llc_reads_it(passes, on_ir, result);
                self.blame_ir_pass(passes, &on_ir, result)
            })
            .collect();
        let mut cleared = Vec::new();
        for (stage, mut result) in results {
            match result.verdict {
                Verdict::Miscompile(_) => self.record(&stage, vec![result]),
                Verdict::Inconclusive(reason) => cleared.push((
                    result.function,
                    Answer::Inconclusive(stage, reason),
                    result.evidence,
                )),
                Verdict::Equivalent | Verdict::Unchanged => {
                    let answer = if result.verdict == Verdict::Unchanged {
                        Answer::Unchanged
                    } else {
                        Answer::Equivalent
                    };
                    cleared.push((result.function.clone(), answer, result.evidence));
                    // Its warnings are kept, and the machine code decides.
                    result.verdict = Verdict::Unchanged;
                    result.notes.clear();
                    self.record(&stage, vec![result]);
                }
            }
        }
        cleared
    }

    /// LLVM gives intrinsics their attributes as it reads them, which may make a launch of the input
    /// undefined. If that is all that `result` shows, this checks against the module as it is read.
    fn as_llc_reads_it(
        &self,
        passes: &IrPasses<'_>,
        on_ir: &Stage,
        result: FunctionResult,
    ) -> (Stage, FunctionResult) {
        let again = || {
            let Verdict::Miscompile(found) = &result.verdict else { return None };
            let as_read = passes.after(0)?;
            self.convicted(
                &Stage { after: as_read.clone(), ..on_ir.clone() },
                &result.function,
                &found.witness,
            )?;
            let stage = Stage { before: as_read, ..on_ir.clone() };
            let again =
                check(&stage, &self.options(|track| track.checked.function == result.function))
                    .pop()?;
            Some((stage, again))
        };
        again().unwrap_or_else(|| (on_ir.clone(), result))
    }

    /// For a miscompile in `on_ir`, the first pass after which its witness convicts the IR, and the
    /// result of that pass alone. Otherwise, or if no single pass is convicted, what it was given.
    fn blame_ir_pass(
        &self,
        passes: &IrPasses<'_>,
        on_ir: &Stage,
        result: FunctionResult,
    ) -> (Stage, FunctionResult) {
        let blamed = || {
            let Verdict::Miscompile(found) = &result.verdict else { return None };
            let convicted = |stage: &Stage| self.convicted(stage, &result.function, &found.witness);
            let attempt = |count| {
                let after = passes.after(count)?;
                let is_wrong =
                    convicted(&Stage { after: after.clone(), ..on_ir.clone() }).is_some();
                Some(if is_wrong { Outcome::Wrong(after) } else { Outcome::Right(after) })
            };
            let first = Point { count: 0, result: on_ir.before.clone() };
            let last = Point { count: passes.names().len(), result: on_ir.after.clone() };
            let [right, wrong] = bisect(first, last, attempt);
            let pass = Some(passes.names().get(wrong.count.checked_sub(1)?)?.clone());
            let stage = Stage { pass, number: None, before: right.result, after: wrong.result };
            // The user's own lines are the better ones to show, if they do as well.
            let own = Stage { before: on_ir.before.clone(), ..stage.clone() };
            let is_as_written =
                Diff::of(&own.before.module, &stage.before.module, &result.function)
                    .lines
                    .is_empty();
            let stage = if is_as_written { own } else { stage };
            convicted(&stage).map(|result| (stage, result))
        };
        blamed().unwrap_or_else(|| (on_ir.clone(), result))
    }

    /// The result of `stage` on one launch of `function`, if that convicts it.
    fn convicted(&self, stage: &Stage, function: &str, witness: &Launch) -> Option<FunctionResult> {
        let mut options = self.options(|track| track.checked.function == function);
        options.launch = witness.clone().into();
        check(stage, &options)
            .pop()
            .filter(|result| matches!(result.verdict, Verdict::Miscompile(_)))
    }

    /// A false claim need not harm the code of this llc, so a reviewer is told whether it did.
    fn check_code_of_wrong_ir(&mut self, llc: &Llc, on_code: &Stage) {
        let mut options = options_for(
            Some(llc),
            &self.options(|track| matches!(track.checked.answer, Answer::Miscompile(..))),
        );
        options.keep_witness = true;
        for result in check(on_code, &options) {
            let note = match result.verdict {
                Verdict::Miscompile(found) => {
                    format!("its machine code is wrong too: {}", found.finding.kind)
                }
                verdict => format!("its machine code is {}", verdict.name()),
            };
            self.tracks[self.index[&result.function]].checked.notes.push(note);
        }
    }

    fn check_code(
        &mut self,
        llc: &Llc,
        passes: &IrPasses<'_>,
        on_ir: Option<&Stage>,
        on_code: &Stage,
    ) {
        let options = options_for(Some(llc), &self.options(|track| track.open));
        let inquire = |result: FunctionResult| {
            let Verdict::Miscompile(found) = &result.verdict else {
                return (result, Culprit::None);
            };
            if let Some(on_ir) = on_ir
                && let Some(in_ir) = self.convicted(on_ir, &result.function, &found.witness)
            {
                let (stage, in_ir) = self.blame_ir_pass(passes, on_ir, in_ir);
                return (in_ir, Culprit::IrPass(stage));
            }
            let blame =
                blame(llc, &self.job.source, &on_code.before, &result.function, found, &options);
            (result, Culprit::Later(blame))
        };
        let results: Vec<_> = check(on_code, &options).into_par_iter().map(inquire).collect();
        let mut unblamed = Vec::new();
        for (result, culprit) in results {
            match culprit {
                Culprit::IrPass(stage) => self.record(&stage, vec![result]),
                Culprit::Later(blame) => self.record_blamed(on_code, result, blame),
                Culprit::None => unblamed.push(result),
            }
        }
        self.record_on_code(on_code, unblamed);
    }

    fn record_on_code(&mut self, on_code: &Stage, mut results: Vec<FunctionResult>) {
        let mut tracks = Vec::new();
        for result in &mut results {
            if result.verdict == Reason::NoEntryPoint.into() {
                let what = "a function that llc cannot compile a kernel to call".to_owned();
                result.verdict = Reason::Unsupported { what, at: None }.into();
            }
            let at = self.index[&result.function];
            self.tracks[at].checked.evidence = result.evidence;
            tracks.push(at);
        }
        self.record(on_code, results);
        for at in tracks {
            self.tracks[at].checked.undecided.clear();
        }
    }

    fn record_blamed(&mut self, on_code: &Stage, mut result: FunctionResult, blame: Blame) {
        let at = self.index[&result.function];
        result.notes.extend(blame.note);
        self.record_on_code(&Stage { pass: Some(blame.pass), ..on_code.clone() }, vec![result]);
        self.tracks[at].checked.diff = blame.diff;
    }

    /// Tells what the IR showed of functions whose machine code is left open. For a RUN line that is the
    /// verdict, unless the machine code differs.
    fn fall_back_to_ir(&mut self, cleared: Vec<Cleared>) {
        for (name, answer, evidence) in cleared {
            let checked = &mut self.tracks[self.index[&name]].checked;
            let Answer::Inconclusive(_, reason) = &checked.answer else { continue };
            if matches!(answer, Answer::Inconclusive(..)) {
                // The obstacle in the IR is the one to remove first.
                if matches!(**reason, Reason::Unsupported { .. }) {
                    (checked.answer, checked.depth) = (answer, Depth::Ir);
                }
                continue;
            }
            checked.depth = Depth::Ir;
            if self.job.run_line.is_none() || matches!(**reason, Reason::Unexplained(_)) {
                checked.notes.push(IR_IS_EQUIVALENT.to_owned());
            } else {
                checked.notes.push(format!("its machine code was not judged: {reason}"));
                (checked.answer, checked.evidence) = (answer, evidence);
            }
        }
    }

    /// Says where GlobalISel gave up.
    fn note_fallbacks(&mut self, fallbacks: &[String]) {
        if fallbacks.is_empty() {
            return;
        }
        let fallbacks: FxHashSet<_> = fallbacks.iter().map(String::as_str).collect();
        let module = &self.job.source.module;
        let calls = amdsim_ir::analysis::CallGraph::new(module);
        for checked in self.tracks.iter_mut().map(|track| &mut track.checked) {
            let reach =
                module.function_named(&checked.function).map(|id| calls.reach(id).functions);
            let names = reach.iter().flatten().map(|&id| module.functions[id].name());
            for name in names.filter(|name| fallbacks.contains(name)) {
                checked
                    .notes
                    .push(format!("GlobalISel fell back to the other selector on @{name}"));
            }
        }
    }
}
