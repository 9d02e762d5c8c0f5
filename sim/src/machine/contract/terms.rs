//! What a function, or one call of it, promises for as long as it runs.

use std::ops::Range;

use amdsim_gcn::ImplicitInputs;
use amdsim_ir::Effect;

use crate::machine::memory::Loans;

bitflags::bitflags! {
    /// What an instruction does, besides accessing memory, that a call can promise not to do.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Conduct: u8 {
        /// It orders accesses with those of other work-items, against `nosync`.
        const SYNCHRONISES = 1 << 0;
        /// It acts on the world, against `memory(read)`.
        const HAS_EFFECT = 1 << 1;
        /// It ends the launch, against `willreturn`.
        const NEVER_RETURNS = 1 << 2;
    }
}

/// What may be kept of a pointer in some place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Capture {
    Nothing,
    Address,
    /// Its address, and the right to read through it.
    Reading,
    #[default]
    All,
}

impl Capture {
    /// The bans on a copy that is kept all the same.
    pub(crate) fn bans(self) -> Loans {
        match self {
            Self::Nothing | Self::Address => Loans::NO_READ | Loans::NO_WRITE,
            Self::Reading => Loans::NO_WRITE,
            Self::All => Loans::empty(),
        }
    }
}

/// What is promised about one pointer parameter.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PointerTerms {
    /// `noalias`.
    pub(crate) is_exclusive: bool,
    /// `readonly` or `readnone`.
    pub(crate) is_never_written: bool,
    /// `readnone`.
    pub(crate) is_never_read: bool,
    /// `writeonly`: a read gives poison unless the call has written the byte.
    pub(crate) is_write_only: bool,
    /// `captures`, by way of the result and of memory.
    pub(crate) in_result: Capture,
    pub(crate) in_memory: Capture,
    /// `initializes`: offsets from the pointer.
    pub(crate) initializes: Vec<Range<i64>>,
    /// `dead_on_return`.
    pub(crate) is_dead_on_return: bool,
}

/// A parameter that promises something.
#[derive(Clone, Debug)]
pub(crate) struct Lender {
    /// Its place among the parameters.
    pub(crate) index: usize,
    pub(crate) loan: Loans,
    pub(crate) terms: PointerTerms,
}

/// The promises of a function or a call. Its loans are numbered from 0.
#[derive(Clone, Debug)]
pub(crate) struct Terms {
    /// Who promises, as in `@f` or `the call of @f`.
    pub(crate) subject: String,
    lenders: Vec<Lender>,
    /// What it may do to memory through its pointer parameters, and to other memory.
    pub(crate) on_arguments: Effect,
    pub(crate) on_other: Effect,
    pub(crate) forbidden: Conduct,
    /// The alias class that each access also has, as the caller sees it; 0 for none.
    pub(crate) class: u32,
    /// `tail`: it leaves the caller's allocas alone.
    pub(crate) is_tail: bool,
    /// Whether its result is marked `noalias`.
    pub(crate) allocates: bool,
    pub(crate) denied: ImplicitInputs,
    /// The loans of the parameters that are `noalias`, never written, and not freely read.
    pub(super) exclusive: Loans,
    pub(super) unwritten: Loans,
    pub(super) unread: Loans,
    /// Whether any parameter needs its bytes followed.
    pub(crate) has_ledger: bool,
}

impl Terms {
    /// The loan that every pointer parameter gives.
    pub(crate) const ARGUMENT: Loans = Loans::from_bits_retain(1);
    /// Any access is allowed.
    pub(crate) const FREE: Effect = Effect { reads: true, writes: true };

    /// Terms that promise nothing.
    pub(crate) fn new(subject: String) -> Self {
        Self {
            subject,
            lenders: Vec::new(),
            on_arguments: Self::FREE,
            on_other: Self::FREE,
            forbidden: Conduct::empty(),
            class: 0,
            is_tail: false,
            allocates: false,
            denied: ImplicitInputs::empty(),
            exclusive: Loans::empty(),
            unwritten: Loans::empty(),
            unread: Loans::empty(),
            has_ledger: false,
        }
    }

    /// Adds the promises about the parameter `index`. Says whether there was a loan left for it.
    pub(crate) fn add_pointer(&mut self, index: usize, terms: PointerTerms) -> bool {
        if terms == PointerTerms::default() {
            return true;
        }
        if self.loan_count() == Loans::COUNT {
            return false;
        }
        let loan = Loans::bit(self.loan_count());
        self.exclusive.set(loan, terms.is_exclusive);
        self.unwritten.set(loan, terms.is_never_written);
        self.unread.set(loan, terms.is_never_read || terms.is_write_only);
        self.has_ledger |= terms.is_dead_on_return || !terms.initializes.is_empty();
        self.lenders.push(Lender { index, loan, terms });
        true
    }

    pub(crate) fn lenders(&self) -> &[Lender] {
        &self.lenders
    }

    pub(super) fn loan_count(&self) -> u32 {
        1 + self.lenders.len() as u32
    }

    /// The loans that the pointer parameter `index` gives.
    pub(crate) fn loans_of(&self, index: usize) -> Loans {
        let own = self.lenders.iter().find(|lender| lender.index == index);
        let own = own.map_or(Loans::empty(), |lender| lender.loan);
        let tells_arguments =
            self.on_arguments != self.on_other || !self.exclusive.is_empty() || self.allocates;
        if tells_arguments { own | Self::ARGUMENT } else { own }
    }

    /// Whether they promise nothing.
    pub(crate) fn is_empty(&self) -> bool {
        self.lenders.is_empty()
            && self.on_arguments == Self::FREE
            && self.on_other == Self::FREE
            && self.forbidden.is_empty()
            && self.class == 0
            && !self.is_tail
            && !self.allocates
            && self.denied.is_empty()
    }
}
