//! One miscompile or compiler failure, with all that it takes to show it again.

mod constructs;
mod filing;
mod known;
mod lane;
mod lit_test;
mod presence;

use std::sync::Arc;

use amdsim_passes::{Error as PassError, Failure, FailureKind, Transform};

pub(crate) use self::constructs::Vocabulary;
pub use self::filing::{Filing, Release};
pub use self::known::KnownCause;
pub use self::lane::{Lane, LaneStep};
pub use self::presence::Presence;
pub(crate) use self::presence::Trial;
use crate::backend::output_at;
use crate::{Answer, Change, Checked, Depth, Detail, Error, Job, Source, Stage, Witness};

/// The first miscompile of a job, or else its compiler's failure.
#[derive(Clone, Debug)]
pub struct Bug {
    pub(crate) job: Job,
    found: Found,
    pub(crate) setup: Setup,
    pub(crate) filing: Option<Arc<Filing>>,
}

#[derive(Clone, Debug)]
enum Found {
    Miscompile(Box<Checked>),
    Failure(Failure, Depth),
}

/// What a campaign knows of the compiler of a bug, beyond the job.
#[derive(Clone, Debug, Default)]
pub(crate) struct Setup {
    /// The flags that the campaign chose, and the job's compiler without them.
    pub varied: Option<(Vec<String>, Arc<Transform>)>,
    /// A compiler that does not have the bug, and must not come to have it as the input shrinks.
    pub baseline: Option<Arc<Transform>>,
}

/// What a [`Bug`] looks like.
#[derive(Clone, Copy, Debug)]
pub enum Symptom<'a> {
    /// A step breaks a function.
    Miscompile(&'a Checked, &'a Stage, &'a Witness),
    /// The compiler gives no valid module.
    Failure(&'a Failure),
}

impl Bug {
    /// The [`kind`](Self::kind) of a compiler's failure.
    pub(crate) const FAILED: &str = "compiler-failed";

    /// Runs `job`, without measuring costs, and returns its bug if it has one.
    pub fn find(mut job: Job) -> Result<Option<Self>, Error> {
        if let Change::Backend(llc) = job.change {
            job.change = Change::Passes(Arc::new(Transform::llc_codegen(llc)));
        }
        job.llc = None;
        job.baseline = None;
        job.options.counters = false;
        job.detail = if job.detail == Detail::Steps { Detail::Steps } else { Detail::Ends };
        let job = job.with_code_object()?;
        let result = job.run_once(&|_| {})?;
        let depth = result.functions[0].depth;
        let mut functions = result.functions.into_iter();
        let miscompiled = functions.find(|it| matches!(it.answer, Answer::Miscompile(..)));
        let found = miscompiled
            .map(|checked| Found::Miscompile(Box::new(checked)))
            .or(result.failure.map(|failure| Found::Failure(failure.in_running_pass(), depth)));
        Ok(found.map(|found| Self { job, found, setup: Setup::default(), filing: None }))
    }

    /// The failure of the compiler of `job`, if it has one, whatever else it gets wrong.
    pub(crate) fn failure_of(job: Job) -> Result<Option<Self>, Error> {
        let Change::Passes(transform) = &job.change else { return Ok(None) };
        match output_at(Depth::Machine, transform, job.source.input(&job.options.target), &[]) {
            Ok(_) | Err(PassError::Rejected { .. }) => Ok(None),
            Err(PassError::Failed(failure)) => Ok(Some(Self::of_failure(job, failure))),
            Err(error) => Err(error.into()),
        }
    }

    /// The `failure` that the compiler of `job` has just had. Nothing is run again.
    pub(crate) fn of_failure(job: Job, failure: Failure) -> Self {
        Self {
            job,
            found: Found::Failure(failure.in_running_pass(), Depth::Ir),
            setup: Setup::default(),
            filing: None,
        }
    }

    /// What goes wrong.
    pub fn symptom(&self) -> Symptom<'_> {
        match &self.found {
            Found::Miscompile(checked) => match &checked.answer {
                Answer::Miscompile(stage, witness) => Symptom::Miscompile(checked, stage, witness),
                _ => unreachable!("only a miscompile is kept"),
            },
            Found::Failure(failure, _) => Symptom::Failure(failure),
        }
    }

    /// The compiler, unless both modules were given.
    pub(crate) fn transform(&self) -> Option<&Arc<Transform>> {
        match &self.job.change {
            Change::Passes(transform) => Some(transform),
            _ => None,
        }
    }

    /// The function that is miscompiled.
    pub(crate) fn function(&self) -> Option<&str> {
        match &self.found {
            Found::Miscompile(checked) => Some(&checked.function),
            Found::Failure(..) => None,
        }
    }

    /// Whether the compiler ran into its time limit.
    pub(crate) fn is_hang(&self) -> bool {
        matches!(self.symptom(), Symptom::Failure(failure) if is_hang(failure))
    }

    /// The flags that a campaign gave the compiler, behind the user's.
    #[doc(hidden)]
    pub fn varied_flags(&self) -> &[String] {
        self.setup.varied.as_ref().map_or(&[], |(flags, _)| flags)
    }

    /// What a report for the compiler's maintainers needs, once the bug is reduced.
    #[doc(hidden)]
    pub fn filing(&self) -> Option<&Filing> {
        self.filing.as_deref()
    }

    /// The module that goes into the compiler.
    pub fn input(&self) -> &Source {
        &self.job.source
    }

    /// The lines of [`input`](Self::input) that are not blank.
    pub fn lines(&self) -> usize {
        self.input().text.lines().filter(|line| !line.trim().is_empty()).count()
    }

    /// The kind of finding, or `compiler-failed`.
    pub fn kind(&self) -> &'static str {
        match self.symptom() {
            Symptom::Miscompile(_, _, witness) => witness.finding.kind.name(),
            Symptom::Failure(_) => Self::FAILED,
        }
    }

    /// The pass that is to blame, unless both modules were given.
    pub fn pass(&self) -> Option<&str> {
        match self.symptom() {
            Symptom::Miscompile(_, stage, _) => stage.pass.as_deref(),
            Symptom::Failure(failure) => Some(&failure.pass),
        }
    }

    /// The name of the file that holds [`input`](Self::input): `before.ll`, unless other passes
    /// run ahead of the one that is to blame.
    pub fn input_file(&self) -> &'static str {
        match self.symptom() {
            Symptom::Miscompile(_, stage, _) if stage.before.text != self.input().text => {
                "input.ll"
            }
            _ => "before.ll",
        }
    }

    /// The names and contents of the files that show it.
    pub fn files(&self) -> Vec<(&'static str, &str)> {
        let mut files = vec![(self.input_file(), self.input().text.as_str())];
        match self.symptom() {
            Symptom::Miscompile(_, stage, witness) => files.extend([
                ("before.ll", stage.before.text.as_str()),
                (stage.after.saved_name(), &stage.after.text),
                ("launch.toml", &witness.launch_file),
            ]),
            Symptom::Failure(failure) => {
                files.extend(failure.output.as_deref().map(|text| ("after.ll", text)));
            }
        }
        files.extend(
            self.filing().and_then(|it| it.test.as_deref()).map(|test| (Filing::TEST_FILE, test)),
        );
        files.dedup_by_key(|file| file.0);
        files.retain(|file| !file.0.ends_with(".hsaco"));
        files
    }

    /// The name and the bytes of the code object that shows it, if one was given.
    #[doc(hidden)]
    pub fn code_object(&self) -> Option<(&'static str, &[u8])> {
        let Change::Given(after) = &self.job.change else { return None };
        Some((after.saved_name(), after.code_object.as_deref()?))
    }

    /// Where the fault arose.
    pub fn depth(&self) -> Depth {
        match &self.found {
            Found::Miscompile(checked) => checked.depth,
            Found::Failure(_, depth) => *depth,
        }
    }
}

/// Whether a compiler has failed in the same way, whatever its input and its time limit.
pub(crate) fn is_alike(one: &Failure, other: &Failure) -> bool {
    one.kind.name() == other.kind.name() && gist(one) == gist(other)
}

/// The [`gist`] of a hang.
pub(crate) const HANG: &str = "time limit";

pub(crate) fn is_hang(failure: &Failure) -> bool {
    matches!(failure.kind, FailureKind::TimedOut(_))
}

/// What a compiler said as it failed, without the names and numbers that differ between inputs.
/// It is empty for a crash without a message.
pub(crate) fn gist(failure: &Failure) -> String {
    // What a compiler had printed when it was stopped is an accident.
    if is_hang(failure) {
        return HANG.to_owned();
    }
    let is_trace = |line: &str| {
        line.starts_with(|first: char| first.is_ascii_digit() && line.contains(".\t"))
            || line.starts_with(['(', ' '])
            || line.starts_with("Stack dump")
            || line.starts_with("warning: ")
    };
    let line = failure.message.lines().find(|line| !line.is_empty() && !is_trace(line));
    let varies =
        |word: &str| word.contains(|c: char| c.is_ascii_digit() || "%@#<>()[]".contains(c));
    // A diagnostic names the function and its type ahead of what it has to say.
    let line = line.unwrap_or_default();
    let said = line.split_once(" in function ").and_then(|(_, rest)| rest.split_once("): "));
    let words = said.map_or(line, |(_, said)| said).split_whitespace().filter(|word| !varies(word));
    words.take(16).collect::<Vec<_>>().join(" ")
}
