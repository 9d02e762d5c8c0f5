//! Compares what two finished runs leave behind.

use std::cell::LazyCell;

use amdsim_sim::{Cause, Memory, Outcome, Place};
use rustc_hash::{FxHashMap, FxHashSet};

use super::bytes::{Expected, Fit};
use super::{Offence, events};
use crate::side::Sides;

/// The runs of one launch that are compared.
#[derive(Clone, Copy)]
pub(super) struct Runs<'a> {
    pub(super) literal: &'a Outcome,
    /// `before` with latitude, once that is needed.
    pub(super) latitude: Option<&'a Outcome>,
    pub(super) after: &'a Outcome,
}

/// The first difference of each sort. Wrong ones are kept for each place, as an excuse may cover one.
#[derive(Default)]
pub(super) struct Differences {
    pub(super) wrong: Vec<Offence>,
    pub(super) open: Vec<(Cause, Offence)>,
    /// Of floats that are close, though nothing bounds them.
    pub(super) close: Option<Offence>,
    /// In memory that the host cannot read, where a pass may drop stores.
    pub(super) hidden: Option<Offence>,
    /// Where those of the place that is being compared start in `wrong`.
    place_start: usize,
}

impl Differences {
    pub(super) fn is_empty(&self) -> bool {
        self.wrong.is_empty()
            && self.open.is_empty()
            && self.close.is_none()
            && self.hidden.is_none()
    }

    /// Notes a byte, and what `offence` makes of it if it is the first of its sort.
    pub(super) fn note(&mut self, fit: Fit, offence: impl FnOnce() -> Offence) {
        match fit {
            Fit::Wrong(kind)
                if self.wrong[self.place_start..].iter().all(|known| known.kind() != kind) =>
            {
                self.wrong.push(offence());
            }
            Fit::Close if self.close.is_none() => self.close = Some(offence()),
            Fit::Open(cause) if self.open.iter().all(|known| known.0 != cause) => {
                self.open.push((cause, offence()));
            }
            _ => {}
        }
    }

    fn compare(&mut self, place: &Place, expected: Expected<'_>, after: &Memory) {
        self.place_start = self.wrong.len();
        for offset in expected.suspects(after) {
            let fit = expected.fit(offset, after, offset);
            let kind =
                if let Fit::Wrong(kind) = fit { kind } else { crate::FindingKind::WrongValue };
            self.note(fit, || Offence::Memory { kind, place: place.clone(), offset });
            if expected.latitude.is_none() && !self.is_empty() {
                return;
            }
        }
    }
}

/// What `outcome` left in a place. A variable that it does not reach is as `other` found it.
pub(crate) fn left_in<'a>(
    outcome: &'a Outcome,
    other: &'a Outcome,
    place: &Place,
) -> Option<&'a Memory> {
    match place {
        Place::Buffer(index) => outcome.buffers.get(*index),
        Place::Variable(name) => outcome
            .variable(name)
            .map(|variable| &variable.last)
            .or_else(|| other.variable(name).map(|variable| &variable.initial)),
    }
}

impl<'a> Runs<'a> {
    /// The places that the host, or a later launch, can read.
    pub(super) fn places(&self, sides: Sides<'_>) -> Vec<Place> {
        let only_after =
            self.after.variables.iter().filter(|new| self.literal.variable(&new.name).is_none());
        let names = self.literal.variables.iter().chain(only_after).map(|variable| &variable.name);
        let read = LazyCell::new(|| Vec::from_iter(sides.in_ir().map(|side| side.names_read())));
        let shared = names.filter(|name| {
            sides.in_ir().all(|side| side.shares(name))
                || self.is_kept(name) && read.iter().all(|names| names.contains(name.as_str()))
        });
        (0..self.literal.buffers.len())
            .map(Place::Buffer)
            .chain(shared.cloned().map(Place::Variable))
            .collect()
    }

    /// Whether both sides have a variable, and start with the same bytes in it.
    fn is_kept(&self, name: &str) -> bool {
        self.literal
            .variable(name)
            .zip(self.after.variable(name))
            .is_some_and(|(old, new)| old.initial == new.initial)
    }

    pub(super) fn at(&self, place: &Place) -> Option<(Expected<'a>, &'a Memory)> {
        let literal = left_in(self.literal, self.after, place)?;
        let latitude = self.latitude.and_then(|latitude| left_in(latitude, self.after, place));
        Some((Expected { literal, latitude }, left_in(self.after, self.literal, place)?))
    }

    /// Without latitude, this only tells whether there is a difference.
    pub(super) fn differences(&self, sides: Sides<'_>) -> Differences {
        let mut found = Differences::default();
        let places = self.places(sides);
        for place in &places {
            if let Some((expected, after)) = self.at(place) {
                found.compare(place, expected, after);
            }
        }
        found.place_start = found.wrong.len();
        events::compare(*self, sides, &mut found);

        let places = LazyCell::new(|| FxHashSet::from_iter(&places));
        let mut hidden = Differences::default();
        for old in &self.literal.variables {
            let place = Place::Variable(old.name.clone());
            if self.is_kept(&old.name)
                && !places.contains(&place)
                && let Some((expected, after)) = self.at(&place)
            {
                hidden.compare(&place, expected, after);
            }
        }
        found.hidden = hidden.wrong.pop().or_else(|| self.lds_difference());
        found
    }

    /// The LDS variables that both sides have, if `before` has no other output.
    pub(super) fn lds(&self) -> impl Iterator<Item = (&'a str, Expected<'a>, &'a Memory)> {
        let is_needed = !self.literal.wrote && self.literal.events.is_empty();
        let needed = |outcome: &'a Outcome| if is_needed { outcome.lds.as_slice() } else { &[] };
        // In reverse, so that the first of a name stays.
        let by_name = |outcome: &'a Outcome| -> FxHashMap<_, _> {
            needed(outcome).iter().rev().map(|(name, memory)| (name, memory)).collect()
        };
        let latitude = self.latitude.map(by_name).unwrap_or_default();
        let after = by_name(self.after);
        needed(self.literal).iter().filter_map(move |(name, literal)| {
            let expected = Expected { literal, latitude: latitude.get(name).copied() };
            Some((name.as_str(), expected, *after.get(name)?))
        })
    }

    fn lds_difference(&self) -> Option<Offence> {
        self.lds().find_map(|(name, expected, after)| {
            let is_wrong = |&at: &usize| matches!(expected.fit(at, after, at), Fit::Wrong(_));
            let offset = expected.suspects(after).find(is_wrong)?;
            Some(Offence::Lds { name: name.to_owned(), offset })
        })
    }
}
