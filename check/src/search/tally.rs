//! What the launches so far have shown.

use std::collections::BTreeSet;

use amdsim_sim::{Cause, Concession, Effects, Fault, FaultKind, Launch, Site};

use super::coverage::{Coverage, Reached, Shown};
use super::recipe::Recipe;
use crate::diff::{Block, Diff};
use crate::judge::{Agreement, Clarity, Discard, Excuse, Offence};
use crate::side::{Side, Sides};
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
    /// Too few changed instructions could have shown a fault.
    Thin {
        changed: Share,
        first: Option<(Side, Site)>,
        /// A fault of `before`, if most launches had one.
        obstacle: Option<&'a Fault>,
    },
    /// This race, or others, hid the results.
    Racy(&'a Fault),
}

/// What the launches so far have shown.
pub(crate) struct Tally<'a> {
    coverage: Coverage<'a>,
    /// What the coverage makes of each side's changed instructions.
    shown: [Shown; 2],
    /// The same for its changed blocks.
    reached: [Reached; 2],
    agreed: u32,
    discarded: u32,
    doubted: u32,
    excused: u32,
    /// The launches on which the sides agreed about results that were mostly fixed.
    telling: u32,
    /// Whether the function has a barrier, and none of those launches had a group of several work-items.
    lacks_company: bool,
    /// A race of the first launch whose results were not, and how many of those there were.
    blurred: Option<(Fault, u32)>,
    pub(super) ran_out_of_steps: bool,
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
    pub(super) fn new(sides: Sides<'a>, diff: &'a Diff) -> Self {
        let coverage = Coverage::new(sides, diff);
        Self {
            reached: Side::BOTH.map(|side| coverage.changed_blocks(side)),
            coverage,
            shown: Default::default(),
            agreed: 0,
            discarded: 0,
            doubted: 0,
            excused: 0,
            concessions: BTreeSet::new(),
            telling: 0,
            lacks_company: sides.reference.does(Effects::BARRIER),
            blurred: None,
            ran_out_of_steps: false,
            doubt: None,
            is_equivalent_ruled_out: false,
            discard: None,
            tolerated: Vec::new(),
        }
    }

    /// Counts a launch on which the sides agree, and says whether it reached new code.
    pub(super) fn agree(&mut self, agreement: &Agreement, launch: &Launch) -> bool {
        let is_telling = agreement.clarity >= Clarity::Partial;
        let is_new = is_telling && self.coverage.add(&agreement.outcomes);
        if is_new {
            self.shown = Side::BOTH.map(|side| self.coverage.changed_instructions(side));
            self.reached = Side::BOTH.map(|side| self.coverage.changed_blocks(side));
        }
        if let Some(race) = agreement.outcomes[0].races.first().filter(|_| !is_telling) {
            self.blurred.get_or_insert_with(|| (race.clone(), 0)).1 += 1;
        }
        self.telling += u32::from(is_telling);
        self.lacks_company &= !is_telling || launch.workgroup == [1; 3];
        self.agreed += 1;
        self.concessions.extend(&agreement.concessions);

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
        self.doubted += u32::from(!matches!(
            doubt.excuse,
            Excuse::Racy | Excuse::Close | Excuse::Varies(Cause::Order)
        ));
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

    pub(crate) fn evidence(&self) -> Evidence {
        let mut blocks = Share::default();
        let mut changed_blocks = Share::default();
        for (block, ran) in Side::BOTH.into_iter().flat_map(|side| self.coverage.blocks(side)) {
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
            changed_instructions: self.changed_instructions(),
            ran_out_of_steps: self.ran_out_of_steps,
            exhausted_bits: None,
        }
    }

    /// A changed block that has not run.
    pub(super) fn unreached(&self) -> Option<(Side, Block)> {
        let missing = |side: Side| Some((side, self.reached[side].first_missing?));
        missing(Side::After).or_else(|| missing(Side::Before))
    }

    fn changed_instructions(&self) -> Share {
        let [old, new] = self.shown.map(|shown| shown.share);
        Share { reached: old.reached + new.reached, total: old.total + new.total }
    }

    /// How many launches could have shown a fault.
    pub(super) fn telling(&self) -> u32 {
        self.telling
    }

    /// Whether any of the change could not have shown a fault.
    pub(super) fn is_incomplete(&self) -> bool {
        self.unreached().is_some() || self.shown.iter().any(|shown| shown.missing() > 0)
    }

    /// Whether a launch both ran changed code and could have shown a fault.
    fn has_tested(&self) -> bool {
        self.reached.iter().any(|reached| reached.any)
    }

    /// Whether too little of the change could have shown a fault.
    ///
    /// Code that never runs on one side alone counts less. A pass that drops it says that it cannot
    /// run, and one that adds it may cover a case that this function never meets.
    fn is_mostly_untested(&self) -> bool {
        let has_gap = |side: Side| {
            self.shown[side].missing() > 0 || self.reached[side].first_missing.is_some()
        };
        let all = self.changed_instructions();
        let added = self.shown[Side::After].share;
        // Against machine code all of a function counts, and not only what a pass has touched.
        let part = if self.coverage.is_of_machine_code() { 3 } else { 4 };
        let lacks_much = all.total > 0 && part * all.reached <= (part - 1) * all.total;
        // Machine code only tells what ran, and not whether a select threw the result away.
        let old = self.shown[Side::Before].share;
        let is_unused = self.coverage.is_of_machine_code() && 3 * old.reached < old.total;
        Side::BOTH.into_iter().all(has_gap) && lacks_much
            || 4 * added.reached < added.total
            || is_unused
    }

    /// Whether races have kept work-items that are meant to cooperate from being tested together.
    fn is_alone_for_races(&self) -> bool {
        self.lacks_company && self.blurred.is_some()
    }

    /// Whether the search has too little to show for its launches.
    pub(super) fn is_thin(&self) -> bool {
        !self.has_tested()
            || self.is_mostly_untested()
            || self.is_alone_for_races()
            || self.agreed < self.discarded / 3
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
        let has_tested = self.has_tested();
        let race = self
            .blurred
            .as_ref()
            .filter(|blurred| blurred.1 > self.telling || self.lacks_company)
            .map(|blurred| &blurred.0);
        match discard {
            Some(discard) if discard.side() == Side::After => Some(Gap::Discard(discard)),
            Some(discard @ Discard::Unsupported(..))
                if !has_tested || self.unreached().is_some() =>
            {
                Some(Gap::Discard(discard))
            }
            _ if has_tested && !self.is_mostly_untested() && !self.is_alone_for_races() => None,
            Some(discard @ Discard::Illegal(fault)) if fault.kind == FaultKind::MissingFeature => {
                Some(Gap::Discard(discard))
            }
            _ if doubt.is_some() && (!has_tested || self.excused > self.telling) => {
                doubt.map(Gap::Doubt)
            }
            _ if race.is_some() => race.map(Gap::Racy),
            _ if has_tested => Some(self.thin_evidence()),
            // Launches that do nothing are often the only ones that keep clear of the fault.
            Some(discard)
                if self.agreed == 0 || self.telling == 0 && self.agreed < self.discarded =>
            {
                Some(Gap::Discard(discard))
            }
            _ if self.telling == 0 => Some(Gap::NothingObserved),
            _ => Some(Gap::Unreached(self.unreached())),
        }
    }

    fn thin_evidence(&self) -> Gap<'_> {
        let missing = |side: Side| Some((side, self.shown[side].first_missing?));
        let obstacle = match &self.discard {
            Some(Discard::Illegal(fault)) if self.discarded > self.agreed => Some(&**fault),
            _ => None,
        };
        let first = missing(Side::After).or_else(|| missing(Side::Before));
        Gap::Thin { changed: self.changed_instructions(), first, obstacle }
    }
}

/// How much a reason tells the user.
fn rank(discard: &Discard) -> (bool, u8) {
    let kind = match discard {
        Discard::Unsupported(..) => 4,
        Discard::Illegal(fault) if fault.kind == FaultKind::MissingFeature => 3,
        Discard::Illegal(_) => 2,
        Discard::OutOfSteps(_) => 1,
        Discard::Refused(..) => 0,
    };
    (discard.side() == Side::After, kind)
}
