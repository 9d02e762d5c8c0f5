//! What a report needs so that a compiler's maintainers can follow it without amdsim.

use std::sync::Arc;

use amdsim_ir::Attribute;
use amdsim_passes::Transform;

use super::{KnownCause, Lane, Presence, Trial, Vocabulary};
use crate::{Bug, Depth, Source, Symptom};

/// Processors that old versions have too, with waves of 64 and of 32 lanes.
const OLD_PROCESSORS: [&str; 3] = ["gfx900", "gfx90a", "gfx1030"];

/// The facts about a reduced bug that take more runs to learn.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Filing {
    /// The operations of the input, for a title. The unusual ones come first.
    pub operations: Vec<String>,
    /// The cause that it probably has.
    pub known: Option<KnownCause>,
    /// The work-item that shows it.
    pub lane: Option<Lane>,
    /// The `opt` or `llc` that has it.
    pub tool: Option<Release>,
    /// That and the other versions that are installed, oldest first.
    pub releases: Vec<Release>,
    /// The words of the command that runs that tool on the test.
    pub command: Vec<String>,
    /// The input as a test for lit.
    pub test: Option<String>,
}

/// One version of `opt` or `llc`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Release {
    /// Its name or path.
    pub program: String,
    /// What it says of its version and build.
    pub version: String,
    /// Its major version.
    major: Option<u32>,
    /// Whether it has the bug.
    pub presence: Presence,
    /// The processor that it was tried for, if it cannot compile the input for its own.
    pub processor: Option<&'static str>,
}

impl Filing {
    /// The name under which the test is saved.
    pub const TEST_FILE: &str = "test.ll";
}

impl Release {
    fn new(
        transform: &Transform,
        presence: Presence,
        processor: Option<&'static str>,
    ) -> Option<Self> {
        let (program, version) = transform.llvm_tool()?;
        Some(Self {
            program: program.display().to_string(),
            version: version.to_owned(),
            major: transform.llvm_version(),
            presence,
            processor,
        })
    }
}

impl Bug {
    /// This bug with its [`Filing`]. `quick` is its compiler with a time limit that tells a hang.
    pub(crate) fn with_filing(mut self, quick: Option<&Transform>) -> Self {
        let words =
            |vocabulary: Vocabulary| vocabulary.words(&self.input().module, self.function());
        let unusual = words(Vocabulary::Unusual);
        let mut operations: Vec<_> = words(Vocabulary::Operations).into_iter().collect();
        operations.sort_by_key(|word| !unusual.contains(word));
        let mut filing = Filing {
            operations,
            known: self.known_cause(),
            lane: self.lane(),
            ..Filing::default()
        };
        if let Some(transform) = self.transform()
            && let Some(own) = Release::new(transform, Presence::Present, None)
        {
            let target = &self.job.options.target;
            let to_machine_code =
                self.depth() == Depth::Machine || matches!(self.symptom(), Symptom::Failure(_));
            let mut flags = transform
                .plain_flags(self.input().input(target), to_machine_code)
                .unwrap_or_default();
            if let Some(triple) = &self.input().module.triple
                && !flags.iter().any(|flag| flag.contains("-mtriple"))
            {
                flags.insert(0, format!("-mtriple={triple}"));
            }
            // With this flag, a report could be of either selector.
            let strict = || transform.with_flags(&["-global-isel-abort=1".to_owned()]);
            if let Some(at) = flags.iter().position(|flag| flag == "-global-isel-abort=2")
                && !self.is_hang()
                && self.trial().run(&strict(), &self.job.source) == Presence::Present
            {
                flags.remove(at);
            }
            let tool = if flags.iter().any(|flag| flag == "-S") { "opt" } else { "llc" };
            filing.test = self.lit_test(transform, tool, &flags);
            let file = if filing.test.is_some() { Filing::TEST_FILE } else { self.input_file() };
            filing.command = [own.program.clone()]
                .into_iter()
                .chain(flags)
                .chain([file, "-o", "-"].map(String::from))
                .collect();
            filing.releases = self.other_releases(quick.unwrap_or(transform));
            filing.releases.push(own.clone());
            filing.releases.sort_by_key(|release| release.major);
            filing.tool = Some(own);
        }
        self.filing = Some(Arc::new(filing));
        self
    }

    fn other_releases(&self, transform: &Transform) -> Vec<Release> {
        let others = transform.in_other_versions();
        // This form has no syntax of late versions where it can do without.
        let plain = |module: &amdsim_ir::Module| {
            Source::parse("before.ll", format!("{module:#}")).ok().map(Arc::new)
        };
        let Some(source) = plain(&self.input().module).filter(|_| !others.is_empty()) else {
            return Vec::new();
        };
        let trial = self.trial();
        let on_old_processor = std::cell::LazyCell::new(|| {
            OLD_PROCESSORS.into_iter().find_map(|processor| {
                let mut module = source.module.clone();
                for id in source
                    .module
                    .functions
                    .keys()
                    .filter(|&id| !source.module.functions[id].is_declaration())
                {
                    module.functions[id]
                        .attributes
                        .set(Attribute::String("target-cpu".to_owned(), processor.to_owned()));
                }
                let source = plain(&module)?;
                (run_untied(&trial, transform, &source) == Presence::Present)
                    .then_some((processor, source))
            })
        });
        let release = |old: &Transform| {
            let mut presence = trial.run(old, &source);
            let mut tried_for = None;
            if presence == Presence::Unknown
                && let Some((processor, source)) = &*on_old_processor
            {
                presence = run_untied(&trial, old, source);
                tried_for = (presence != Presence::Unknown).then_some(*processor);
            }
            Release::new(old, presence, tried_for)
        };
        others.iter().filter_map(release).collect()
    }
}

/// Runs `trial` for the processor that `source` names, whichever the user has named.
fn run_untied(trial: &Trial<'_>, transform: &Transform, source: &Arc<Source>) -> Presence {
    let mut trial = trial.clone();
    trial.options.target.mcpu = None;
    trial.run(transform, source)
}
