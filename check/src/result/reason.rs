//! Why a check can end without an answer.

use std::fmt;

use amdsim_sim::FaultKind;

use crate::{FaultReport, Location, OwnFault, Share};

/// Why a verdict is inconclusive. It prints as one sentence.
#[derive(Clone, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "its fields are public, and a verdict holds it boxed")]
pub enum Reason {
    /// The function uses something that is not modelled.
    Unsupported {
        /// Its name.
        what: String,
        /// The instruction, if there is one.
        at: Option<Location>,
    },
    /// `before` was undefined on every launch; this is its fault on the tamest.
    AlwaysUndefined(FaultReport),
    /// `before` cannot start, or not with the given launch.
    CannotLaunch(String),
    /// No launch wrote a defined value to global memory, or had any other effect.
    NothingObservable,
    /// No launch ran code that changed; this is the first such line.
    ChangeNotReached(Option<Location>),
    /// The step budget ran out.
    BudgetSpent,
    /// `after` does not define the function.
    FunctionMissing,
    /// The two sides take different arguments.
    SignatureChanged,
    /// The sides differ, in a way that `before` may allow: the phrase says how and why.
    Unexplained(String),
    /// Too little of the code that changed had an effect on what was compared.
    ThinEvidence {
        /// See [`Evidence::changed_instructions`](crate::Evidence::changed_instructions).
        changed: Share,
        /// The first line that had none.
        at: Option<Location>,
        /// A fault of `before`, if most launches were discarded for one.
        obstacle: Option<FaultReport>,
    },
    /// Races in `before` hid most results of the launches that had any; this is the first.
    AlwaysRacy(FaultReport),
    /// The function is no kernel, and the machine code has none that calls it.
    NoEntryPoint,
    /// The source of the kernel is undefined on the launch, so no compiler can be wrong on it.
    KernelUndefined(OwnFault),
    /// Nothing named the processor, and the default lacks something that the function calls.
    GuessedProcessor(String),
}

impl Reason {
    /// The stable kebab-case name.
    pub fn name(&self) -> &'static str {
        self.into()
    }

    /// The line that is concerned.
    pub fn location(&self) -> Option<&Location> {
        match self {
            Self::Unsupported { at, .. }
            | Self::ThinEvidence { at, .. }
            | Self::ChangeNotReached(at) => at.as_ref(),
            Self::AlwaysUndefined(fault) | Self::AlwaysRacy(fault) => Some(&fault.at),
            Self::KernelUndefined(fault) => Some(&fault.at),
            _ => None,
        }
    }

    /// What the user can do about it.
    pub fn advice(&self) -> &'static str {
        match self {
            Self::Unsupported { .. } => {
                "remove the construct from the test, or link in a definition of it"
            }
            Self::AlwaysUndefined(fault) if fault.kind == FaultKind::MissingFeature => {
                "name the processor that the code is for with --mcpu"
            }
            Self::GuessedProcessor(_) => "name the processor that the code is for with --mcpu",
            Self::AlwaysUndefined(_) => {
                "give legal inputs with --launch; if the test uses undef or null as an address or \
                 a condition, try --lenient"
            }
            Self::CannotLaunch(_) => "check --mcpu and the launch file against the kernel",
            Self::NothingObservable => {
                "store a result to global memory, return it, or make the store volatile"
            }
            Self::ChangeNotReached(_) => {
                "give inputs that reach it with --launch, or try another --seed"
            }
            Self::ThinEvidence { .. } => {
                "give inputs that reach it with --launch, or raise --effort"
            }
            Self::AlwaysRacy(_) => {
                "give the group and the sizes that it is written for with --launch"
            }
            Self::KernelUndefined(fault) if fault.is_in_library => {
                "use device libraries that are made for this clang, or link none so that models stand in"
            }
            Self::KernelUndefined(_) => "fix the kernel or the launch, and check again",
            Self::NoEntryPoint => "use pipeline=llc, which adds one ahead of llc",
            Self::BudgetSpent => "give smaller inputs with --launch, or raise --effort",
            Self::FunctionMissing => "give the function the same name in both modules",
            Self::SignatureChanged => "check it through a kernel that calls it",
            Self::Unexplained(_) => {
                "read the difference, or give inputs with --launch on which the result is fixed"
            }
        }
    }

    /// The same for a user who has given a launch file.
    #[doc(hidden)]
    pub fn advice_on_launch_file(&self) -> &'static str {
        match self {
            Self::AlwaysUndefined(fault) if fault.kind != FaultKind::MissingFeature => {
                "put legal inputs in the launch file; if the test uses undef or null as an address \
                 or a condition, try --lenient"
            }
            Self::ChangeNotReached(_) | Self::ThinEvidence { .. } => {
                "put inputs that reach it in the launch file, or leave them open for the search"
            }
            Self::AlwaysRacy(_) => {
                "put the group and the sizes that it is written for in the launch file"
            }
            Self::BudgetSpent => "make the launch smaller, or raise --effort",
            Self::Unexplained(_) => {
                "read the difference, or change the launch to one on which the result is fixed"
            }
            _ => self.advice(),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unsupported { what, .. } => write!(f, "unsupported: {what}"),
            Self::AlwaysUndefined(fault) => {
                write!(
                    f,
                    "before is undefined on every launch tried that does anything: {}",
                    fault.message
                )
            }
            Self::CannotLaunch(why) => write!(f, "before cannot be launched: {why}"),
            Self::NothingObservable => f.write_str("no launch had an effect that can be compared"),
            Self::ChangeNotReached(_) => f.write_str("no launch ran the code that changed"),
            Self::BudgetSpent => f.write_str("the step budget ran out"),
            Self::FunctionMissing => f.write_str("after does not define this function"),
            Self::NoEntryPoint => {
                f.write_str("the machine code has no kernel that calls this function")
            }
            Self::KernelUndefined(fault) if fault.is_in_library => {
                f.write_str("a library is undefined; no compiler is judged")
            }
            Self::KernelUndefined(_) => {
                f.write_str("the kernel itself is at fault; no compiler is judged")
            }
            Self::GuessedProcessor(lack) => write!(f, "the processor is only a guess, and {lack}"),
            Self::SignatureChanged => f.write_str("the signature changed"),
            Self::Unexplained(how) => f.write_str(how),
            Self::ThinEvidence { changed: Share { reached, total }, obstacle, .. } => {
                write!(
                    f,
                    "only {reached} of {total} changed instructions had an effect on any launch"
                )?;
                obstacle.iter().try_for_each(|fault| {
                    write!(f, ", and before was undefined on most: {}", fault.message)
                })
            }
            Self::AlwaysRacy(race) => {
                write!(f, "races in before hid the results of the launches: {}", race.message)
            }
        }
    }
}
