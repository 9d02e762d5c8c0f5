//! What the launches so far have shown.

use std::collections::BTreeSet;

use amdsim_ir::{BlockId, FuncId};
use amdsim_sim::{Cause, Concession, Fault, Launch};
use rustc_hash::FxHashMap;

use super::recipe::Recipe;
use crate::diff::{Block, Diff};
use crate::judge::{Agreement, Discard, Excuse, Offence};
use crate::side::Side;
use crate::{Evidence, Share};

/// A difference that may be no fault, with its launch.
pub(crate) struct Doubt {
    pub(crate) excuse: Excuse,
    pub(crate) offence: Offence,
    pub(crate) launch: Launch,
}

/// Why a search that found nothing does not make the sides equivalent.
pub(crate) enum Gap<'a> {
    Discard(&'a Discard),
    Doubt(&'a Doubt),
    NothingObserved,
    /// No changed block ran. This is the first, with its side.
    Unreached(Option<(Side, Block)>),
}

/// What the launches so far have shown.
pub(crate) struct Tally<'a> {
    diff: &'a Diff,
    /// For each side, where a block is in the diff.
    places: [FxHashMap<(FuncId, BlockId), usize>; 2],
    reached: [Vec<bool>; 2],
    agreed: u32,
    discarded: u32,
    doubted: u32,
    excused: u32,
    has_observed: bool,
    /// Whether one launch both ran changed code and had an effect.
    has_tested: bool,
    /// The first doubt that rules out `equivalent`, or else the first of all.
    doubt: Option<Doubt>,
    is_equivalent_ruled_out: bool,
    /// The most telling reason why a launch showed nothing.
    discard: Option<Discard>,
    /// What was tolerated, once per kind and line, with its launch.
    pub(crate) tolerated: Vec<(Offence, Launch)>,
    /// The exceptions that agreements rested on.
    pub(crate) concessions: BTreeSet<Concession>,
}

impl<'a> Tally<'a> {
    pub(super) fn new(diff: &'a Diff) -> Self {
        let places = |blocks: &Vec<Block>| {
            blocks.iter().map(|each| (each.function, each.block)).zip(0..).collect()
        };
        Self {
            diff,
            places: diff.blocks.each_ref().map(places),
            reached: diff.blocks.each_ref().map(|blocks| vec![false; blocks.len()]),
            agreed: 0,
            discarded: 0,
            doubted: 0,
            excused: 0,
            concessions: BTreeSet::new(),
            has_observed: false,
            has_tested: false,
            doubt: None,
            is_equivalent_ruled_out: false,
            discard: None,
            tolerated: Vec::new(),
        }
    }

    /// Counts a launch on which the sides agree, and says whether it reached new code.
    pub(super) fn agree(&mut self, agreement: &Agreement, launch: &Launch) -> bool {
        let mut is_new = false;
        let mut ran_change = false;
        for (side, outcome) in Side::BOTH.into_iter().zip(&agreement.outcomes) {
            let ran = outcome.visits.iter().filter(|visits| visits.waves > 0);
            for &at in
                ran.filter_map(|visits| self.places[side].get(&(visits.function, visits.block)))
            {
                is_new |= !std::mem::replace(&mut self.reached[side][at], true);
                ran_change |= self.diff.blocks[side][at].changed;
            }
        }
        self.agreed += 1;
        self.concessions.extend(&agreement.concessions);
        self.has_observed |= agreement.observed;
        self.has_tested |= agreement.observed && ran_change;

        for offence in &agreement.tolerated {
            let key = |offence: &Offence| {
                (offence.kind(), offence.fault().map(|fault: &Fault| fault.actor.site))
            };
            if self.tolerated.iter().all(|known| key(&known.0) != key(offence)) {
                self.tolerated.push((offence.clone(), launch.clone()));
            }
        }
        is_new
    }

    /// Counts a launch with a difference that may be no fault. On a plain one, float latitude is a
    /// poor excuse: regrouping sums of small whole numbers changes nothing.
    pub(super) fn doubt(&mut self, doubt: Doubt, recipe: &Recipe) {
        let rules_out_equivalent = doubt.excuse.rules_out_equivalent()
            || recipe.is_plain()
                && matches!(doubt.excuse, Excuse::Unbounded | Excuse::Varies(Cause::Float));
        self.discarded += 1;
        self.excused += 1;
        self.doubted +=
            u32::from(!matches!(doubt.excuse, Excuse::Racy | Excuse::Varies(Cause::Order)));
        if self.doubt.is_none() || rules_out_equivalent && !self.is_equivalent_ruled_out {
            self.doubt = Some(doubt);
        }
        self.is_equivalent_ruled_out |= rules_out_equivalent;
    }

    /// Counts a launch that showed nothing.
    pub(super) fn discard(&mut self, discard: Discard) {
        self.discarded += 1;
        if self.discard.as_ref().is_none_or(|known| rank(&discard) > rank(known)) {
            self.discard = Some(discard);
        }
    }

    /// The blocks that a legal run can get through, with their sides and whether they ran.
    fn blocks(&self) -> impl Iterator<Item = (Side, &Block, bool)> {
        let of = |side: Side| {
            self.diff.blocks[side]
                .iter()
                .zip(&self.reached[side])
                .map(move |(block, &ran)| (side, block, ran))
        };
        of(Side::After).chain(of(Side::Before)).filter(|(_, block, _)| !block.dead_end)
    }

    pub(crate) fn evidence(&self) -> Evidence {
        let mut blocks = Share::default();
        let mut changed_blocks = Share::default();
        for (_, block, ran) in self.blocks() {
            for share in [Some(&mut blocks), block.changed.then_some(&mut changed_blocks)]
                .into_iter()
                .flatten()
            {
                share.total += 1;
                share.reached += u32::from(ran);
            }
        }
        Evidence {
            launches: self.agreed,
            discarded: self.discarded,
            excused: self.excused,
            blocks,
            changed_blocks,
        }
    }

    /// A changed block that has not run.
    pub(super) fn unreached(&self) -> Option<(Side, Block)> {
        self.blocks()
            .find(|(_, block, ran)| block.changed && !ran)
            .map(|(side, block, _)| (side, *block))
    }

    /// Whether the search has too little to show for its launches.
    pub(super) fn is_thin(&self) -> bool {
        !self.has_tested || self.agreed < self.discarded / 3
    }

    /// Whether only something that is not modelled, or a launch that cannot start, was met.
    pub(super) fn is_stuck(&self) -> bool {
        self.agreed == 0
            && matches!(self.discard, Some(Discard::Unsupported(..) | Discard::Refused(..)))
    }

    /// What keeps the sides from being called equivalent.
    pub(crate) fn gap(&self) -> Option<Gap<'_>> {
        let doubt = self.doubt.as_ref();
        let discard = self.discard.as_ref();
        if let Some(doubt) = doubt
            && (self.is_equivalent_ruled_out || self.doubted > 3 * self.agreed)
        {
            return Some(Gap::Doubt(doubt));
        }
        match discard {
            Some(discard) if discard.side() == Side::After => Some(Gap::Discard(discard)),
            Some(discard @ Discard::Unsupported(..))
                if !self.has_tested || self.unreached().is_some() =>
            {
                Some(Gap::Discard(discard))
            }
            _ if self.has_tested => None,
            _ if doubt.is_some() => doubt.map(Gap::Doubt),
            // Launches that do nothing are often the only ones that keep clear of the fault.
            Some(discard)
                if self.agreed == 0 || !self.has_observed && self.agreed < self.discarded =>
            {
                Some(Gap::Discard(discard))
            }
            _ if !self.has_observed => Some(Gap::NothingObserved),
            _ => Some(Gap::Unreached(self.unreached())),
        }
    }
}

/// How much a reason tells the user.
fn rank(discard: &Discard) -> (bool, u8) {
    let kind = match discard {
        Discard::Unsupported(..) => 3,
        Discard::Illegal(_) => 2,
        Discard::OutOfSteps(_) => 1,
        Discard::Refused(..) => 0,
    };
    (discard.side() == Side::After, kind)
}
