//! One interface over built-in passes and real tools.

mod variants;

use std::panic::{AssertUnwindSafe, catch_unwind};

use amdsim_gcn::TargetOptions;
use amdsim_ir::Module;

use crate::tool::{Llc, Opt, PassList, Program, Replay};
use crate::{Error, Failure, FailureKind, Input, Pass, Step, Steps, builtin};

/// Something that turns a module into another, in one or more steps. Threads can share one.
#[derive(Debug)]
pub struct Transform {
    name: String,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    BuiltIn { passes: Vec<Pass>, only_changes: bool },
    OptPasses(PassList),
    OptPipeline(Opt),
    Codegen { llc: Llc, goes_on: bool },
    Program(Program),
    Log(Replay),
}

impl Transform {
    /// Built-in passes, as `a,b<option>`. Each is a step.
    pub fn built_in(list: &str) -> Result<Self, Error> {
        let kind = Kind::BuiltIn { passes: Pass::parse_list(list)?, only_changes: false };
        Ok(Self { name: list.to_owned(), kind })
    }

    /// The built-in passes in the backend's order. Each that changes the module is a step.
    pub fn built_in_codegen() -> Self {
        let kind = Kind::BuiltIn { passes: builtin::codegen_pipeline(), only_changes: true };
        Self { name: "codegen".to_owned(), kind }
    }

    /// A `-passes=` list in a real `opt`, where a built-in pass's name stands for LLVM's pass.
    /// Step N runs the first N top-level elements in one process, since analyses carry over.
    pub fn opt_passes(opt: Opt, list: &str) -> Result<Self, Error> {
        let list = PassList::translated(opt, list)?;
        Ok(Self { name: list.name(), kind: Kind::OptPasses(list) })
    }

    /// Like [`opt_passes`](Self::opt_passes) for a list that holds LLVM's names only, as a RUN line
    /// does: `attributor` is then LLVM's target-independent pass.
    pub fn llvm_passes(opt: Opt, list: &str) -> Result<Self, Error> {
        Ok(Self { name: list.to_owned(), kind: Kind::OptPasses(PassList::verbatim(opt, list)?) })
    }

    /// This list of passes as flags of `opt`, where that takes them so, as an old RUN line has them.
    #[doc(hidden)]
    pub fn as_flags(mut self) -> Self {
        if let Kind::OptPasses(list) = &mut self.kind {
            list.prefers_flags = true;
        }
        self
    }

    /// The name and value of the module flag that its tool takes for granted in a module that states no
    /// code object, if that is an old one.
    #[doc(hidden)]
    pub fn code_object_flag(&self) -> Option<(&'static str, u32)> {
        match &self.kind {
            Kind::BuiltIn { .. } | Kind::Program(_) | Kind::Log(_) => None,
            Kind::OptPasses(list) => list.opt().code_object_flag(),
            Kind::OptPipeline(opt) => opt.code_object_flag(),
            Kind::Codegen { llc, .. } => llc.code_object_flag(),
        }
    }

    /// The default pipeline of `opt` at `O0`, `O1`, `O2`, `O3`, `Os` or `Oz`. Each run of a pass
    /// that changes the module is a step.
    pub fn opt_pipeline(opt: Opt, level: &str) -> Result<Self, Error> {
        const LEVELS: [&str; 6] = ["O0", "O1", "O2", "O3", "Os", "Oz"];
        let Some(level) = LEVELS.iter().find(|known| known.eq_ignore_ascii_case(level)) else {
            let known = LEVELS.join(", ");
            return Err(Error::BadPasses(format!("no pipeline `{level}`; opt has {known}")));
        };
        Ok(Self { name: format!("default<{level}>"), kind: Kind::OptPipeline(opt) })
    }

    /// The IR passes of `llc`, up to instruction selection. Each run of a pass that changes the
    /// module is a step.
    pub fn llc_codegen(llc: Llc) -> Self {
        Self { name: "codegen".to_owned(), kind: Kind::Codegen { llc, goes_on: false } }
    }

    /// All of `llc`. Its steps are those of [`llc_codegen`](Self::llc_codegen), and a check goes on
    /// to the machine code that its [`backend`](Self::backend) emits.
    pub fn llc(llc: Llc) -> Self {
        Self { name: "llc".to_owned(), kind: Kind::Codegen { llc, goes_on: true } }
    }

    /// The `llc` whose machine code is part of this transformation.
    pub fn backend(&self) -> Option<&Llc> {
        match &self.kind {
            Kind::Codegen { llc, goes_on: true } => Some(llc),
            _ => None,
        }
    }

    /// Any program that reads IR and prints IR, as one step.
    pub fn program(program: Program) -> Self {
        Self { name: program.to_string(), kind: Kind::Program(program) }
    }

    /// The passes that a log has recorded. Its steps are the log's, whatever the input.
    #[doc(hidden)]
    pub fn of_log(replay: Replay) -> Self {
        Self { name: "the logged passes".to_owned(), kind: Kind::Log(replay) }
    }

    /// Whether it only replays a log, and so cannot be tried on another module.
    #[doc(hidden)]
    pub fn is_log(&self) -> bool {
        matches!(self.kind, Kind::Log(_))
    }

    /// The pass list, pipeline or command.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is a whole pipeline of a real tool, which may have hundreds of steps.
    pub fn is_pipeline(&self) -> bool {
        matches!(self.kind, Kind::OptPipeline(_) | Kind::Codegen { .. })
    }

    /// The module after each step.
    pub fn steps<'a>(&'a self, input: Input<'a>) -> Steps<'a> {
        match &self.kind {
            Kind::BuiltIn { passes, only_changes } => {
                let mut module = input.module.clone();
                Steps::new(passes.iter().filter_map(move |pass| {
                    built_in_step(pass, &mut module, input, *only_changes).transpose()
                }))
            }
            Kind::OptPasses(list) => {
                Steps::new((1..=list.len()).map(move |count| list.run_first(count, input)))
            }
            Kind::OptPipeline(opt) => opt.pipeline_steps(&self.name, input),
            Kind::Codegen { llc, .. } => llc.codegen_steps(input),
            Kind::Program(program) => Steps::new(std::iter::once_with(move || program.run(input))),
            Kind::Log(replay) => Steps::new(replay.steps()),
        }
    }

    /// The module after the last step, under this transformation's name. It is cheaper than
    /// [`steps`](Self::steps), and the remarks are those of all steps.
    pub fn apply(&self, input: Input<'_>) -> Result<Step, Error> {
        let step = match &self.kind {
            Kind::BuiltIn { passes, .. } => {
                let mut module = input.module.clone();
                let mut remarks = Vec::new();
                for pass in passes {
                    remarks.extend(run_guarded(pass, &mut module, input)?.remarks);
                }
                Step { remarks, ..Step::read(&self.name, module.to_string())? }
            }
            Kind::OptPasses(list) => list.run_first(list.len(), input)?,
            Kind::OptPipeline(opt) => opt.run(&self.name, &[passes_flag(&self.name)], input)?,
            Kind::Codegen { llc, .. } => llc.before_selection(input)?,
            Kind::Program(program) => program.run(input)?,
            Kind::Log(replay) => match replay.steps().next_back() {
                Some(last) => last?,
                None => Step::read(&self.name, input.text.to_owned())?,
            },
        };
        Ok(Step { pass: self.name.clone(), ..step })
    }

    /// Whether the passes run in this process, so that a run has no cost of starting.
    pub fn is_built_in(&self) -> bool {
        matches!(self.kind, Kind::BuiltIn { .. })
    }

    /// The verified module of [`apply`](Self::apply), for a caller that needs no text. Built-in
    /// passes then print and parse nothing, so its positions mean nothing.
    pub fn transformed(&self, module: &Module, target: &TargetOptions) -> Result<Module, Error> {
        let Kind::BuiltIn { passes, .. } = &self.kind else {
            return Ok(self.apply(Input::new(&format!("{module:#}"), module, target))?.module);
        };
        let mut after = module.clone();
        for pass in passes {
            run_guarded(pass, &mut after, Input::new("", module, target))?;
        }
        match amdsim_ir::verify(&after) {
            Ok(()) => Ok(after),
            Err(error) => Err(Failure::new(&self.name, FailureKind::Invalid, error).into()),
        }
    }

    /// The module as `opt` or `llc` has it before any pass: with old intrinsics upgraded, and
    /// alignments, attributes and the target filled in. A function that a step leaves as it is here
    /// is unchanged. Built-in passes and other programs give `None`.
    pub fn as_read(&self, input: Input<'_>) -> Result<Option<Step>, Error> {
        match &self.kind {
            Kind::BuiltIn { .. } | Kind::Program(_) | Kind::Log(_) => Ok(None),
            Kind::OptPasses(list) => list.opt().as_read(input).map(Some),
            Kind::OptPipeline(opt) => opt.as_read(input).map(Some),
            Kind::Codegen { llc, .. } => llc.as_read(input).map(Some),
        }
    }
}

pub(crate) fn passes_flag(list: &str) -> String {
    format!("-passes={list}")
}

fn built_in_step(
    pass: &Pass,
    module: &mut Module,
    input: Input<'_>,
    only_changes: bool,
) -> Result<Option<Step>, Error> {
    let outcome = run_guarded(pass, module, input)?;
    if only_changes && !outcome.changed {
        return Ok(None);
    }
    let step = Step::read(&pass.to_string(), module.to_string())?;
    Ok(Some(Step { remarks: outcome.remarks, ..step }))
}

/// A built-in pass's panic is a compiler's crash like any other.
fn run_guarded(
    pass: &Pass,
    module: &mut Module,
    input: Input<'_>,
) -> Result<builtin::Outcome, Error> {
    catch_unwind(AssertUnwindSafe(|| pass.run(module, input.target))).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let message = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
        Err(Failure::new(&pass.to_string(), FailureKind::Crashed, message).into())
    })
}
