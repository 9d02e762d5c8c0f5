//! The ways in which `after` can fail on one launch, before they are put into words.

use amdsim_sim::{Event, EventKind, Fault, FaultKind, LaunchError, Place};

use crate::FindingKind;

/// Something that `after` did on one launch, and `before` did not.
#[derive(Clone, Debug)]
pub(crate) enum Offence {
    /// It went wrong.
    Fault(Box<Fault>),
    /// It has this race, whose undef led to the other offence.
    Race(Box<Fault>, Box<Offence>),
    /// It could not start.
    Rejected(LaunchError),
    /// It ran on past this trap of `before`.
    MissingTrap(Box<Fault>),
    /// It left something else in this byte.
    Memory { kind: FindingKind, place: Place, offset: usize },
    /// It left something else in the part of LDS of this name.
    Lds { name: String, offset: usize },
    /// A work-item showed the outside world something else.
    Event(Box<EventMismatch>),
}

/// The first point at which one work-item's events differ.
#[derive(Clone, Debug)]
pub(crate) struct EventMismatch {
    /// The event of each side and the offset in its data, unless that side has no more.
    pub(crate) events: [Option<(Event, usize)>; 2],
    /// How the data is wrong, if nothing else is.
    pub(crate) data: Option<FindingKind>,
}

impl Offence {
    pub(crate) fn kind(&self) -> FindingKind {
        match self {
            Self::Fault(fault) => FindingKind::Fault(fault.kind),
            Self::Race(..) => FindingKind::Fault(FaultKind::Race),
            Self::Rejected(LaunchError::Lds { .. }) => FindingKind::LdsOverflow,
            Self::Rejected(_) => FindingKind::LaunchRejected,
            Self::MissingTrap(_) => FindingKind::CallMismatch,
            Self::Memory { kind, .. } => *kind,
            Self::Lds { .. } => FindingKind::WrongValue,
            Self::Event(mismatch) => {
                let mut events = mismatch.events.iter().flatten();
                let has_call = events.any(|(event, _)| matches!(event.kind, EventKind::Call(_)));
                if has_call { FindingKind::CallMismatch } else { FindingKind::VolatileMismatch }
            }
        }
    }

    pub(crate) fn fault(&self) -> Option<&Fault> {
        match self {
            Self::Fault(fault) | Self::Race(fault, _) => Some(fault),
            _ => None,
        }
    }

    /// Whether undef caused it, as a race does.
    pub(crate) fn comes_of_undef(&self) -> bool {
        match self {
            Self::Fault(fault) => {
                matches!(fault.kind, FaultKind::UndefUse | FaultKind::FalseNoundef)
            }
            Self::Memory { kind, .. } => *kind == FindingKind::UndefValue,
            Self::Event(mismatch) => mismatch.data == Some(FindingKind::UndefValue),
            Self::Race(..) => true,
            Self::Rejected(_) | Self::MissingTrap(_) | Self::Lds { .. } => false,
        }
    }
}
