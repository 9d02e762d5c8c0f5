//! The stable names of findings.

use std::fmt;
use std::str::FromStr;

use amdsim_sim::FaultKind;
use strum::IntoEnumIterator;

/// The kind of a [`Finding`](crate::Finding). It prints and parses as a stable kebab-case name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FindingKind {
    /// Memory or a result holds a value that `before` cannot give.
    WrongValue,
    /// Memory or a result is poison where `before` gives a value.
    PoisonValue,
    /// Memory or a result has undef bits where `before` defines them.
    UndefValue,
    /// A work-item's volatile accesses differ.
    VolatileMismatch,
    /// A work-item's calls of external functions differ.
    CallMismatch,
    /// The launch no longer fits in LDS.
    LdsOverflow,
    /// The kernel's attributes now forbid a grid or group that they allowed.
    LaunchRejected,
    /// Undefined behaviour, a false claim, a race or a hang that `before` does not have.
    Fault(FaultKind),
}

impl FindingKind {
    /// Every kind.
    pub fn all() -> impl Iterator<Item = Self> {
        let own = [
            Self::WrongValue,
            Self::PoisonValue,
            Self::UndefValue,
            Self::VolatileMismatch,
            Self::CallMismatch,
            Self::LdsOverflow,
            Self::LaunchRejected,
        ];
        own.into_iter().chain(FaultKind::iter().map(Self::Fault))
    }

    /// Whether it leaves every value as it is, so that a run means something with it allowed.
    #[doc(hidden)]
    pub fn changes_no_value(self) -> bool {
        matches!(self, Self::Fault(kind) if crate::judge::HARMLESS.contains(&kind))
    }

    /// Whether it is an attribute or a piece of metadata that does not hold.
    #[doc(hidden)]
    pub fn is_false_claim(self) -> bool {
        self.name().starts_with("false-")
    }

    /// The stable name.
    pub fn name(self) -> &'static str {
        match self {
            Self::WrongValue => "wrong-value",
            Self::PoisonValue => "poison-value",
            Self::UndefValue => "undef-value",
            Self::VolatileMismatch => "volatile-mismatch",
            Self::CallMismatch => "call-mismatch",
            Self::LdsOverflow => "lds-overflow",
            Self::LaunchRejected => "launch-rejected",
            Self::Fault(kind) => kind.into(),
        }
    }
}

impl fmt::Display for FindingKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that is no [`FindingKind`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a kind of finding; the kinds are {names}", names = kind_names())]
pub struct UnknownKind(String);

fn kind_names() -> String {
    FindingKind::all().map(FindingKind::name).collect::<Vec<_>>().join(", ")
}

impl FromStr for FindingKind {
    type Err = UnknownKind;

    fn from_str(name: &str) -> Result<Self, UnknownKind> {
        let found = Self::all().find(|kind| kind.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| UnknownKind(name.to_owned()))
    }
}
