//! The start and the end of a call that promises something. See [`crate::machine::contract`].

use std::ops::Range;

use amdsim_ir::AddrSpace;

use super::emitter::Emitter;
use crate::concession::Concession;
use crate::emit::Regs;
use crate::machine::access::ResolvedLane;
use crate::machine::code::{Instr, Reg};
use crate::machine::contract::{Capture, Conduct, Contract, Opening, Spans, Terms};
use crate::machine::memory::{Byte, Loans};
use crate::machine::wave::{first, lanes};
use crate::machine::{Machine, Step};
use crate::outcome::FaultKind;

/// The terms of a function or a call, as the code keeps them.
#[derive(Clone, Copy)]
pub(crate) struct TermsId(usize);

/// A register that holds a pointer, or the base of a buffer resource, of the parameter `index`.
#[derive(Clone, Copy)]
pub(crate) struct Passed {
    pub(crate) index: usize,
    pub(crate) reg: Reg,
}

/// On which side of a call its terms are stated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Party {
    Caller,
    Callee,
    /// The kernel. Its contract is the first, so its parameters get their loans once and for all.
    Kernel,
}

impl Emitter<'_> {
    /// Opens a contract, and gives each of `pointers` with its loans. If the call `hides` other
    /// pointers in aggregates, any access may be to its arguments' memory.
    pub(crate) fn open_contract(
        &mut self,
        terms: Terms,
        party: Party,
        pointers: &[Passed],
        hides: bool,
    ) -> (TermsId, Regs) {
        let id = self.code.terms.len();
        let loans: Vec<Loans> =
            pointers.iter().map(|passed| terms.loans_of(passed.index)).collect();
        // A resource is a pair of integers, which may drop their provenance anywhere.
        let in_resources =
            pointers.iter().zip(&loans).filter(|(passed, _)| !passed.reg.scalar.is_pointer());
        let mut exposed: Loans = in_resources.map(|(_, &loans)| loans).collect();
        exposed.set(Terms::ARGUMENT, hides || exposed.contains(Terms::ARGUMENT));
        self.has_forbidding_terms |= !terms.forbidden.is_empty();
        self.code.terms.push(terms);
        self.emit_plain(&[], &[], move |m, instr| {
            open(m, instr, id, party, exposed);
            Ok(())
        });
        let lend = |(passed, loans): (&Passed, Loans)| match party {
            _ if loans.is_empty() => passed.reg,
            Party::Kernel => self.in_prologue(|e| e.restrict(passed.reg, loans)),
            Party::Caller | Party::Callee => self.lend(*passed, loans),
        };
        (TermsId(id), pointers.iter().zip(loans).map(lend).collect())
    }

    /// `pointer` with `loans` added.
    pub(crate) fn restrict(&mut self, pointer: Reg, loans: Loans) -> Reg {
        let out = self.reg(pointer.scalar);
        self.emit_plain(&[out], &[pointer], move |m, instr| {
            m.wave.regs.copy(instr.regs[0], instr.regs[1], m.wave.exec);
            m.wave.regs.change_loans(instr.regs[0], m.wave.exec, |old| old | loans);
            Ok(())
        });
        out
    }

    /// The pointer with the loans that the innermost contract numbers as `own`.
    fn lend(&mut self, Passed { index, reg }: Passed, own: Loans) -> Reg {
        let out = self.reg(reg.scalar);
        self.emit_plain(&[out], &[reg], move |m, instr| {
            let out = instr.regs[0];
            m.wave.regs.copy(out, instr.regs[1], m.wave.exec);
            let Some(contract) = m.wave.contracts.innermost() else { return Ok(()) };
            let loans = contract.lent(own);
            let terms = &m.code.terms[contract.terms];
            m.wave.regs.change_loans(out, m.wave.exec, |old| old | loans);
            if let Some(lender) = terms.lenders().iter().find(|lender| lender.index == index)
                && let Some(space) = out.scalar.space()
                && m.detectors.checks_claims
            {
                lender
                    .terms
                    .initializes
                    .iter()
                    .for_each(|range| watch(m, out, space, range, Debt::Owed));
                if lender.terms.is_dead_on_return {
                    watch(m, out, space, &(i64::MIN..i64::MAX), Debt::None);
                }
            }
            Ok(())
        });
        out
    }

    /// The active lanes leave the call with `results`. Gives those without the call's loans.
    pub(crate) fn settle_contract(&mut self, TermsId(id): TermsId, results: &[Reg]) -> Regs {
        if self.code.terms[id].has_ledger {
            self.emit_plain(&[], &[], |m, instr| {
                settle_ledger(m, instr);
                Ok(())
            });
        }
        let may_hold_loans =
            |reg: &Reg| reg.scalar.is_pointer() || reg.scalar == crate::number::Scalar::I64;
        let give_back = |reg: &Reg| {
            if !may_hold_loans(reg) || self.known(*reg).is_some() {
                return *reg;
            }
            let out = self.reg(reg.scalar);
            self.emit_plain(&[out], &[*reg], give_back);
            out
        };
        results.iter().map(give_back).collect()
    }

    /// Ends the contract of a caller. That of a callee ends with its frame.
    pub(crate) fn close_contract(&mut self) {
        self.emit_plain(&[], &[], |m, _| {
            if let Some(contract) = m.wave.contracts.innermost() {
                m.wave.frame.denied = contract.opening.denied;
            }
            m.wave.contracts.close_to(m.wave.contracts.depth() - 1);
            Ok(())
        });
    }

    /// Checks that no call has promised to do without `conduct`, which `what` has.
    pub(crate) fn check_conduct(&mut self, conduct: Conduct, what: &'static str) {
        // The kernel comes first, and only its own calls can make such a promise around its code.
        if self.code.routines.is_empty() && !self.has_forbidding_terms {
            return;
        }
        self.emit_plain(&[], &[], move |m, instr| {
            let mut all =
                m.wave.contracts.open.iter().map(|contract| &m.code.terms[contract.terms]);
            let Some(terms) = all.find(|terms| terms.forbidden.intersects(conduct)) else {
                return Ok(());
            };
            let broken = terms.forbidden & conduct;
            let (kind, claim) = if broken.contains(Conduct::SYNCHRONISES) {
                (FaultKind::FalseNosync, "is marked nosync")
            } else if broken.contains(Conduct::HAS_EFFECT) {
                (FaultKind::FalseMemoryEffect, "claims to write no memory")
            } else {
                (FaultKind::Unreachable, "is marked willreturn")
            };
            let detail = format!("{what} in {}, which {claim}", terms.subject);
            m.fault(kind, instr.site, first(m.wave.exec), detail)
        });
    }

    /// Notes, when it runs, that the claim `name` is not checked.
    pub(crate) fn trust(&mut self, name: String) {
        self.emit_plain(&[], &[], move |m, instr| {
            m.record.trust(&name, m.code.site(instr.site));
            Ok(())
        });
    }

    /// Notes, when it runs, that an exception is made.
    pub(crate) fn concede(&mut self, concession: Concession) {
        self.emit_plain(&[], &[], move |m, _| {
            m.record.concede(concession);
            Ok(())
        });
    }
}

#[inline(always)]
fn open(m: &mut Machine, instr: &Instr, id: usize, party: Party, exposed: Loans) {
    let frame = &m.wave.frame;
    let caller_allocas = match party {
        Party::Caller => frame.allocas..m.wave.stack.depth(),
        Party::Callee | Party::Kernel => frame.allocas..frame.allocas,
    };
    let opening =
        Opening { moment: m.moment(), frame: frame.serial, denied: frame.denied, caller_allocas };
    let terms = &m.code.terms[id];
    if m.wave.contracts.open(id, terms, opening) {
        let lent = m.wave.contracts.innermost().map(|contract| contract.lent(exposed));
        m.wave.contracts.exposed |= lent.unwrap_or_default();
        m.wave.frame.denied |= terms.denied;
    } else if m.tracks_latitude {
        m.record.trust("the attributes of calls this deep", m.code.site(instr.site));
    }
}

/// Whether a call has to write the bytes that it watches.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Debt {
    None,
    Owed,
}

/// Has the innermost contract follow the object that holds the bytes at `offsets` from `pointer`.
fn watch(m: &mut Machine, pointer: Reg, space: AddrSpace, offsets: &Range<i64>, debt: Debt) {
    for lane in lanes(m.wave.exec) {
        let found = m.bytes_around(lane, m.wave.regs.cell(pointer, lane), space, offsets);
        let (Some((at, len)), Some(contract)) = (found, m.wave.contracts.innermost()) else {
            continue;
        };
        let ledger = contract.ledger.get_or_insert_default();
        if !ledger.watched.contains(&at.provenance) {
            ledger.watched.push(at.provenance);
        }
        if debt == Debt::Owed {
            ledger.owed.entry(at.owner()).or_default().insert(at.span(len));
        }
    }
}

/// For the active lanes, makes undef what the call has not initialised, and poison what is dead.
fn settle_ledger(m: &mut Machine, instr: &Instr) {
    let Some(mut ledger) = m.wave.contracts.innermost().and_then(|contract| contract.ledger.take())
    else {
        return;
    };
    spoil(m, &mut ledger.owed, Byte::make_undef);
    spoil(m, &mut ledger.dead, |byte| byte.make_poison(instr.site));
    if let Some(contract) = m.wave.contracts.innermost() {
        contract.ledger = Some(ledger);
    }
}

/// Takes the active lanes' bytes out of `spans`, and changes them.
fn spoil(m: &mut Machine, spans: &mut Spans, change: impl Fn(&mut Byte)) {
    let exec = m.wave.exec;
    for ((provenance, lane), ranges) in spans.extract_if(|&(_, lane), _| exec >> lane & 1 != 0) {
        let Some(region) = provenance.region() else { continue };
        for range in ranges {
            let at = ResolvedLane {
                provenance,
                loans: Loans::empty(),
                region,
                start: range.start,
                lane,
            };
            m.spoil(at, range.len(), &change);
        }
    }
}

/// Copies one register of a call's result, and holds it against the innermost contract.
fn give_back(m: &mut Machine, instr: &Instr) -> Step {
    let out = instr.regs[0];
    let exec = m.wave.exec;
    m.wave.regs.copy(out, instr.regs[1], exec);
    let defined = exec & !m.wave.regs.shadow(out).poison;
    let (Some(contract), true) = (m.wave.contracts.innermost(), defined != 0) else {
        return Ok(());
    };
    let contract: &Contract = contract;
    let terms = &m.code.terms[contract.terms];
    let held = m.wave.regs.loans(out, defined);
    let captured =
        contract.lenders(terms, held).find(|lender| lender.terms.in_result == Capture::Nothing);
    let is_argument = held.intersects(contract.lent(Terms::ARGUMENT));
    m.wave.regs.change_loans(out, exec, |loans| {
        let bans: Loans =
            contract.lenders(terms, loans).map(|lender| lender.terms.in_result.bans()).collect();
        (loans - contract.loans) | bans
    });
    let subject = &terms.subject;
    if let Some(lender) = captured {
        let index = lender.index;
        let detail =
            format!("{subject} returns parameter {index}, which claims not to be captured");
        m.fault(FaultKind::FalseCapture, instr.site, first(defined), detail)?;
    }
    if terms.allocates && defined & !m.wave.regs.equal_to(out, 0) != 0 {
        if is_argument {
            let detail = format!("{subject} returns one of its parameters as a noalias result");
            m.fault(FaultKind::FalseNoalias, instr.site, first(defined), detail)?;
        }
        m.record.trust("noalias on a result", m.code.site(instr.site));
    }
    Ok(())
}
