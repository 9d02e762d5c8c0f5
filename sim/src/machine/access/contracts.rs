//! The machine's side of contracts: what an access, or a stored pointer, means to the open ones.

use std::ops::Range;

use amdsim_ir::Effect;

use super::resolve::ResolvedLane;
use crate::machine::code::SiteId;
use crate::machine::contract::{Capture, Contract, Objection, Spans, Terms};
use crate::machine::memory::{Access, Byte, Direction, Loans, Provenance, Region, Tag};
use crate::machine::{Machine, Step};
use crate::outcome::FaultKind;

impl Machine<'_> {
    /// The loans that a pointer may have lost.
    #[inline(always)]
    pub(super) fn exposed_loans(&self) -> Loans {
        if self.detectors.has_shared_loans { Loans::all() } else { self.wave.contracts.exposed }
    }

    /// What of `access` a contract can see. Reading what never changes is no effect.
    #[inline(always)]
    fn effect_of(&self, access: &Access, is_writable: bool) -> Effect {
        let is_constant = access.is_constant || !is_writable;
        Effect { reads: access.reads && !is_constant, writes: access.writes }
    }

    /// Whether an access through `pointer` is nothing to any contract.
    #[inline(always)]
    pub(super) fn is_within_contracts(
        &self,
        pointer: Provenance,
        access: &Access,
        is_writable: bool,
    ) -> bool {
        self.wave.contracts.plainly_allow(pointer.loans, access)
            || self.is_within_each(pointer, access, is_writable)
    }

    #[inline(never)]
    fn is_within_each(&self, pointer: Provenance, access: &Access, is_writable: bool) -> bool {
        let contracts = &self.wave.contracts;
        let is_clear = |contract: &Contract| {
            let terms = &self.code.terms[contract.terms];
            let effect = self.effect_of(access, is_writable);
            contract.objection(terms, pointer, effect, self.exposed_loans()).is_none()
                && contract
                    .ledger
                    .as_ref()
                    .is_none_or(|ledger| !ledger.watched.contains(&pointer.bare()))
        };
        !pointer.loans.intersects(Loans::NO_READ | Loans::NO_WRITE)
            && contracts.frozen.is_empty()
            && contracts.open.iter().all(is_clear)
    }

    /// Holds one half of a lane's access against the contracts. A read may give poison for `bytes`.
    pub(super) fn observe_contracts(
        &mut self,
        resolved: ResolvedLane,
        access: &Access,
        direction: Direction,
        bytes: &mut [Byte],
    ) -> Step {
        let is_nothing = self.wave.contracts.plainly_allow(resolved.loans, access)
            && !self.detectors.known.reads_back;
        if is_nothing || !self.detectors.checks_claims {
            return Ok(());
        }
        let Some(object) = self.object(resolved.provenance) else { return Ok(()) };
        let whole = self.effect_of(access, object.writable);
        let effect = match direction {
            Direction::Read => Effect { writes: false, ..whole },
            Direction::Write => Effect { reads: false, ..whole },
        };
        self.check_bans(resolved, access, direction)?;
        let pointer = resolved.provenance.with_loans(resolved.loans);
        let code = self.code;
        for at in 0..self.wave.contracts.open.len() {
            let contract = &self.wave.contracts.open[at];
            let terms = &code.terms[contract.terms];
            match contract.objection(terms, pointer, effect, self.exposed_loans()) {
                Some(Objection::ReadBack) => self.read_back(at, resolved, access.site, bytes),
                Some(objection) => self.report_objection(objection, terms, resolved, access)?,
                None => {}
            }
            match direction {
                Direction::Read => self.read_owed(at, resolved, access.site, bytes),
                Direction::Write => self.enter_write(at, resolved, bytes.len()),
            }
        }
        Ok(())
    }

    /// Checks what outlasts any call: the bans of `captures`, and `llvm.invariant.start`.
    fn check_bans(
        &mut self,
        resolved: ResolvedLane,
        access: &Access,
        direction: Direction,
    ) -> Step {
        let ban = match direction {
            Direction::Read => Loans::NO_READ,
            Direction::Write => Loans::NO_WRITE,
        };
        if resolved.loans.intersects(ban) {
            let detail = format!(
                "{} through a pointer that was kept against its captures",
                access.describe()
            );
            self.fault(FaultKind::FalseCapture, access.site, resolved.lane, detail)?;
        }
        let frozen = self.wave.contracts.frozen.get(&resolved.owner());
        if direction == Direction::Write
            && frozen.is_some_and(|frozen| frozen.overlaps(&resolved.span(access.size as usize)))
        {
            let object = self.describe(resolved.provenance);
            let detail = format!("{} to {object} after llvm.invariant.start", access.describe());
            self.fault(FaultKind::FalseInvariant, access.site, resolved.lane, detail)?;
        }
        Ok(())
    }

    #[cold]
    fn report_objection(
        &mut self,
        objection: Objection,
        terms: &Terms,
        resolved: ResolvedLane,
        access: &Access,
    ) -> Step {
        let what = access.describe();
        let object = self.describe(resolved.provenance);
        let subject = &terms.subject;
        let detail = match objection {
            Objection::WriteThrough(index) => {
                format!(
                    "{what} through parameter {index} of {subject}, which claims to write nothing through it"
                )
            }
            Objection::ReadThrough(index) => {
                format!(
                    "{what} through parameter {index} of {subject}, which claims to read nothing through it"
                )
            }
            Objection::Write | Objection::ReadBack => {
                format!("{what} to {object} in {subject}, which claims to write no such memory")
            }
            Objection::Tail => {
                format!("{what} of the caller's {object} in {subject}, which is marked tail")
            }
        };
        self.fault(FaultKind::FalseMemoryEffect, access.site, resolved.lane, detail)
    }

    /// Makes poison of the bytes that the call of the contract `at` has not written. The first run
    /// does not know which those are.
    fn read_back(&mut self, at: usize, resolved: ResolvedLane, site: SiteId, bytes: &mut [Byte]) {
        self.detectors.learnt.reads_back = true;
        if !self.detectors.known.reads_back {
            return;
        }
        let ledger = self.wave.contracts.open[at].ledger.as_ref();
        let written = ledger.and_then(|ledger| ledger.written.get(&resolved.owner()));
        for (index, byte) in (resolved.start..).zip(bytes) {
            if written.is_none_or(|written| !written.contains(&index)) {
                byte.make_poison(site);
            }
        }
    }

    /// Makes poison of the bytes that are read through a parameter which has yet to initialise them.
    fn read_owed(&self, at: usize, resolved: ResolvedLane, site: SiteId, bytes: &mut [Byte]) {
        let contract = &self.wave.contracts.open[at];
        let Some(owed) =
            contract.ledger.as_ref().and_then(|ledger| ledger.owed.get(&resolved.owner()))
        else {
            return;
        };
        let mut lenders = contract.lenders(&self.code.terms[contract.terms], resolved.loans);
        if lenders.any(|lender| !lender.terms.initializes.is_empty()) {
            for (index, byte) in (resolved.start..).zip(bytes) {
                if owed.contains(&index) {
                    byte.make_poison(site);
                }
            }
        }
    }

    /// Enters a write in the ledger of the contract `at`. A pass may replace a parameter by what it
    /// points to, so a write through any pointer initialises.
    fn enter_write(&mut self, at: usize, resolved: ResolvedLane, len: usize) {
        let contract = &mut self.wave.contracts.open[at];
        let span = resolved.span(len);
        if span.is_empty() || contract.owns(resolved.provenance) {
            return;
        }
        let add = |spans: &mut Spans, span: Range<usize>| {
            spans.entry(resolved.owner()).or_default().insert(span)
        };
        if self.detectors.known.reads_back {
            add(&mut contract.ledger.get_or_insert_default().written, span.clone());
        }
        let is_dead = contract
            .lenders(&self.code.terms[contract.terms], resolved.loans)
            .any(|lender| lender.terms.is_dead_on_return);
        let Some(ledger) = &mut contract.ledger else { return };
        if let Some(owed) = ledger.owed.get_mut(&resolved.owner()) {
            owed.remove(span.clone());
        }
        if is_dead {
            add(&mut ledger.dead, span);
        }
    }

    /// Takes from the pointers in `bytes` the loans that they would outlast at their new place.
    pub(super) fn store_loans(
        &mut self,
        to: ResolvedLane,
        site: SiteId,
        bytes: &mut [Byte],
    ) -> Step {
        for byte in bytes {
            let Tag::Pointer(pointer) = byte.tag else { continue };
            let mut kept = pointer.loans;
            for at in 0..self.wave.contracts.open.len() {
                let contract = &self.wave.contracts.open[at];
                if !kept.intersects(contract.loans) || contract.owns(to.provenance) {
                    continue;
                }
                let terms = &self.code.terms[contract.terms];
                let strictest =
                    contract.lenders(terms, kept).min_by_key(|lender| lender.terms.in_memory);
                let lost = kept & contract.loans;
                kept -= lost;
                self.wave.contracts.exposed |= lost;
                self.detectors.has_shared_loans |= to.region != Region::Private;
                let Some(lender) = strictest else { continue };
                kept |= lender.terms.in_memory.bans();
                if lender.terms.in_memory == Capture::Nothing {
                    let object = self.describe(to.provenance);
                    let detail = format!(
                        "parameter {} of {} is stored in {object}, although it claims not to be captured",
                        lender.index, terms.subject
                    );
                    self.fault(FaultKind::FalseCapture, site, to.lane, detail)?;
                }
            }
            let pointer = pointer.with_loans(kept);
            byte.tag = if pointer == Provenance::NONE { Tag::None } else { Tag::Pointer(pointer) };
        }
        Ok(())
    }

    /// Exposes the loans in `bytes` that their reader has not `kept`.
    pub(super) fn expose_lost(&mut self, bytes: &[Byte], kept: Loans) {
        for byte in bytes {
            if let Tag::Pointer(pointer) = byte.tag {
                self.wave.contracts.exposed |= pointer.loans - kept;
            }
        }
    }
}
