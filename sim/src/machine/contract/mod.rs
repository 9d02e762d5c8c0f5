//! Claims that hold for the length of a call: `memory(...)`, `noalias`, `readonly` and their kin.
//!
//! # Algorithm
//!
//! Most of them are about the pointers that are *based on* a parameter. So a call that promises
//! something opens a [`Contract`], which lends each such parameter one bit of [`Loans`]. The bit is
//! part of the pointer's provenance, and goes wherever that goes: through arithmetic, callees and
//! allocas. Each access is then held against every open contract by its loans.
//!
//! # Invariants
//!
//! - A bit is only set in a pointer that is based on its parameter. Bits are lent again, so they
//!   are taken from any pointer that outlives the call.
//! - A pointer can lose a bit, as when it becomes an integer. The bit is then *exposed*, and from
//!   there on a pointer without it may or may not be based on the parameter.
//!
//! # What it can miss
//!
//! - An access through a pointer that has lost its bit.
//! - The claims of calls so deep that no bit is left. Latitude mode lists those as unchecked.

mod terms;

use std::ops::Range;

use amdsim_gcn::ImplicitInputs;
use amdsim_ir::Effect;
use rangemap::RangeSet;
use rustc_hash::FxHashMap;
pub(crate) use terms::{Capture, Conduct, Lender, PointerTerms, Terms};

use super::detect::{Basis, Moment};
use super::memory::{Access, Loans, Provenance};

/// Some bytes of objects, for each lane.
pub(crate) type Spans = FxHashMap<(Provenance, usize), RangeSet<usize>>;

/// The bytes whose fate a contract follows.
#[derive(Clone, Default)]
pub(crate) struct Ledger {
    /// The objects behind its `initializes` and `dead_on_return` parameters.
    pub(crate) watched: Vec<Provenance>,
    /// What the call has written.
    pub(crate) written: Spans,
    /// What it has promised to initialise, and has not yet.
    pub(crate) owed: Spans,
    /// What it has written through a `dead_on_return` parameter.
    pub(crate) dead: Spans,
}

/// Where a wave is as a call begins.
#[derive(Clone)]
pub(crate) struct Opening {
    pub(crate) moment: Moment,
    /// The serial number of the running frame, and the inputs that it has given up.
    pub(crate) frame: u32,
    pub(crate) denied: ImplicitInputs,
    /// The allocas of the caller. Later ones are the call's own.
    pub(crate) caller_allocas: Range<usize>,
}

/// The terms of a call that is under way.
#[derive(Clone)]
pub(crate) struct Contract {
    /// An index into the terms of the code.
    pub(crate) terms: usize,
    pub(crate) opening: Opening,
    /// The number of calls with terms around it.
    depth: usize,
    /// The number of its first loan, and all its loans.
    first_loan: u32,
    pub(crate) loans: Loans,
    pub(crate) ledger: Option<Box<Ledger>>,
    /// The summary of the contracts around it.
    outer: Summary,
}

/// Why a contract does not simply allow an access.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Objection {
    /// It is a write through the parameter of this index.
    WriteThrough(usize),
    /// It is a read through the parameter of this index.
    ReadThrough(usize),
    /// It is a write to memory that the call may not write.
    Write,
    /// It is a read that gives poison, unless the call has written the bytes.
    ReadBack,
    /// It reaches an alloca of the function that made a tail call.
    Tail,
}

impl Contract {
    /// The loans that its terms number as `own`.
    #[inline(always)]
    pub(crate) fn lent(&self, own: Loans) -> Loans {
        own.starting_at(self.first_loan)
    }

    /// Whether the call has made the object itself.
    #[inline(always)]
    pub(crate) fn owns(&self, object: Provenance) -> bool {
        object.stack_slot().is_some_and(|slot| slot >= self.opening.caller_allocas.end)
    }

    /// The parameters on which a pointer with `loans` is based.
    pub(crate) fn lenders<'t>(
        &self,
        terms: &'t Terms,
        loans: Loans,
    ) -> impl Iterator<Item = &'t Lender> {
        terms.lenders().iter().filter(move |lender| loans.intersects(self.lent(lender.loan)))
    }

    /// What its `terms` have against doing `effect` through `pointer`.
    #[inline(always)]
    pub(crate) fn objection(
        &self,
        terms: &Terms,
        pointer: Provenance,
        effect: Effect,
        exposed: Loans,
    ) -> Option<Objection> {
        if let Some(slot) = pointer.stack_slot() {
            if slot >= self.opening.caller_allocas.end {
                return None;
            } else if terms.is_tail && slot >= self.opening.caller_allocas.start {
                return Some(Objection::Tail);
            }
        }
        let loans = pointer.loans;
        let lender = |test: fn(&PointerTerms) -> bool| {
            self.lenders(terms, loans).find(|lender| test(&lender.terms)).map(|lender| lender.index)
        };
        if effect.writes && loans.intersects(self.lent(terms.unwritten)) {
            return lender(|terms| terms.is_never_written).map(Objection::WriteThrough);
        }
        let argument = self.lent(Terms::ARGUMENT);
        let allows = |part: fn(Effect) -> bool| {
            if loans.intersects(argument) {
                part(terms.on_arguments)
            } else {
                part(terms.on_other) || exposed.intersects(argument) && part(terms.on_arguments)
            }
        };
        if effect.writes && !allows(|allowed| allowed.writes) {
            return Some(Objection::Write);
        }
        if effect.reads && loans.intersects(self.lent(terms.unread)) {
            let never = lender(|terms| terms.is_never_read);
            return Some(never.map_or(Objection::ReadBack, Objection::ReadThrough));
        }
        (effect.reads && !allows(|allowed| allowed.reads)).then_some(Objection::ReadBack)
    }
}

/// What some contracts come to together, as far as that can be told at a glance.
#[derive(Clone, Copy, Default)]
struct Summary {
    /// The loans of the parameters that are `noalias`, never written, and not freely read.
    exclusive: Loans,
    unwritten: Loans,
    unread: Loans,
    /// Whether they also say something about pointers without those loans.
    says_more: bool,
    /// Whether any has an alias class.
    has_class: bool,
}

/// The contracts of one wave.
#[derive(Clone, Default)]
pub(crate) struct Contracts {
    /// Outermost first. A call for which no loan was left has none.
    pub(crate) open: Vec<Contract>,
    /// The number of calls with terms that are under way.
    depth: usize,
    /// The loans that some pointer has lost.
    pub(crate) exposed: Loans,
    summary: Summary,
    /// What `llvm.invariant.start` has made constant.
    pub(crate) frozen: Spans,
}

impl Contracts {
    /// Forgets the last wave.
    pub(crate) fn restart(&mut self) {
        self.close_to(0);
        if !self.frozen.is_empty() {
            self.frozen.clear();
        }
    }

    pub(crate) fn depth(&self) -> usize {
        self.depth
    }

    /// Begins a call with `terms`, which have this `index`. Says whether there were loans for it.
    pub(crate) fn open(&mut self, index: usize, terms: &Terms, opening: Opening) -> bool {
        self.depth += 1;
        let first_loan = self.open.last().map_or(0, |last| last.loans.bits().ilog2() + 1);
        if first_loan + terms.loan_count() > Loans::COUNT {
            return false;
        }
        let loans = Loans::from_bits_retain((1 << terms.loan_count()) - 1).starting_at(first_loan);
        self.exposed -= loans;
        let outer = self.summary;
        self.summary = Summary {
            exclusive: outer.exclusive | terms.exclusive.starting_at(first_loan),
            unwritten: outer.unwritten | terms.unwritten.starting_at(first_loan),
            unread: outer.unread | terms.unread.starting_at(first_loan),
            says_more: outer.says_more
                || terms.has_ledger
                || terms.is_tail
                || terms.on_arguments != Terms::FREE
                || terms.on_other != Terms::FREE,
            has_class: outer.has_class || terms.class != 0,
        };
        let depth = self.depth - 1;
        self.open.push(Contract {
            terms: index,
            opening,
            depth,
            first_loan,
            loans,
            ledger: None,
            outer,
        });
        true
    }

    /// The contract of the innermost call, if it has one.
    pub(crate) fn innermost(&mut self) -> Option<&mut Contract> {
        self.open.last_mut().filter(|last| last.depth + 1 == self.depth)
    }

    /// Ends all calls but the outer `depth`.
    pub(crate) fn close_to(&mut self, depth: usize) {
        self.depth = depth;
        while let Some(closed) = self.open.pop_if(|last| last.depth >= depth) {
            self.summary = closed.outer;
        }
    }

    /// Whether it takes no closer look to see that all allow an access through a pointer with `loans`.
    #[inline(always)]
    pub(crate) fn plainly_allow(&self, loans: Loans, access: &Access) -> bool {
        let mut banned = Loans::NO_READ | Loans::NO_WRITE;
        if access.writes {
            banned |= self.summary.unwritten;
        }
        if access.reads {
            banned |= self.summary.unread;
        }
        !loans.intersects(banned) && !self.summary.says_more && self.frozen.is_empty()
    }

    /// Whether any has an alias class.
    #[inline(always)]
    pub(crate) fn have_class(&self) -> bool {
        self.summary.has_class
    }

    /// How a pointer with `loans` stands to the `noalias` parameters, if `exposed` may be lost.
    #[inline(always)]
    pub(crate) fn basis(&self, loans: Loans, exposed: Loans) -> Basis {
        let exclusive = self.summary.exclusive;
        let mut doubtful = exposed & exclusive;
        if !doubtful.is_empty() {
            // What is based on one parameter of a call is not based on another.
            for contract in self.open.iter().filter(|contract| loans.intersects(contract.loans)) {
                doubtful -= contract.loans;
            }
        }
        Basis { based: loans & exclusive, apart: exclusive - loans - doubtful }
    }
}
