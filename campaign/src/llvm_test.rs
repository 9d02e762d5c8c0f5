//! What the RUN lines of one of LLVM's tests ask for.

use std::sync::Arc;

use amdsim_gcn::TargetOptions;
use amdsim_passes::{Llc, Opt, RunLine, RunTool, Transform};

use crate::source::with_run_line;
use crate::{Change, Error, Source};

/// The real tools that stand for `opt` and `llc` in RUN lines.
#[derive(Clone, Debug, Default)]
pub struct Tools {
    /// Without it, `opt` lines are left out.
    pub opt: Option<Opt>,
    /// Without it, `llc` lines are left out.
    pub llc: Option<Llc>,
}

/// One RUN line, ready for a [`Job`](crate::Job).
#[derive(Debug)]
#[non_exhaustive]
pub struct TestRun {
    /// The line.
    pub line: RunLine,
    /// Its passes and flags.
    pub change: Change,
    /// Its target.
    pub target: TargetOptions,
}

impl Tools {
    /// The RUN lines of `test` that run passes for an AMD GPU with one of these tools. Of those
    /// that would do the same work, only the first is kept. `target` overrides their targets.
    pub fn runs(&self, test: &Source, target: &TargetOptions) -> Result<Vec<TestRun>, Error> {
        let mut runs: Vec<TestRun> = Vec::new();
        for line in RunLine::read_all(&test.text).into_iter().filter(RunLine::is_amdgcn) {
            let mut target = with_run_line(target, &line);
            target.run_line_mcpu.take_if(|_| target.mcpu.is_some());
            let same = |run: &TestRun| {
                (run.line.tool, &run.line.passes, &run.line.flags, &run.target)
                    == (line.tool, &line.passes, &line.flags, &target)
            };
            if runs.iter().any(same) {
                continue;
            }
            let change = match (line.tool, &line.passes, &self.opt, &self.llc) {
                (RunTool::Opt, Some(passes), Some(opt), _) => {
                    let opt = opt.clone().with_flags(&line.flags);
                    Change::Passes(Arc::new(Transform::llvm_passes(opt, passes)?))
                }
                (RunTool::Llc, _, _, Some(llc)) => {
                    Change::Backend(llc.clone().with_flags(&line.flags))
                }
                _ => continue,
            };
            runs.push(TestRun { line, change, target });
        }
        Ok(runs)
    }
}
