//! Shortcuts past the instructions that compute the address of a load or a store, and make it.
//!
//! A shortcut comes ahead of them. If it cannot do the whole access, it does nothing that they would
//! not do again, and lets them run.

use amdsim_ir::AddrSpace;

use super::emitter::Emitter;
use crate::machine::access::{Indexed, Indexing, Transfer};
use crate::machine::code::{Handler, Pc, Reg};
use crate::machine::memory::Region;
use crate::number::Word;

/// An address as `base + index * scale + offset`.
#[derive(Clone, Copy)]
pub(crate) struct Sum<T> {
    pub(crate) base: T,
    pub(crate) index: Option<T>,
    pub(crate) scale: u32,
    /// Whether the index is signed, and may lead below the base.
    pub(crate) goes_down: bool,
    pub(crate) offset: i32,
}

/// A place for a shortcut, which the instructions of an address follow.
#[derive(Clone, Copy)]
pub(crate) struct Shortcut {
    sum: Sum<Reg>,
    place: Pc,
    address_end: Pc,
}

impl Emitter<'_> {
    /// Leaves a place for a shortcut. It does nothing until an access fills it.
    pub(crate) fn reserve_shortcut(&mut self) -> Pc {
        self.emit_plain(&[], &[], |_, _| Ok(()));
        self.pc() - 1
    }

    /// The shortcut at `place`, now that the address which is `sum` has been emitted.
    pub(crate) fn shortcut(&self, place: Pc, sum: Sum<Reg>) -> Shortcut {
        Shortcut { sum, place, address_end: self.pc() }
    }

    /// Fills the place of `shortcut`, for the access of `data` that is emitted next.
    pub(super) fn fill_shortcut(&mut self, shortcut: Shortcut, transfer: &Transfer, data: &[Reg]) {
        let Shortcut { sum, place, address_end } = shortcut;
        // It would also skip any check that has come between.
        if address_end != self.pc() || !transfer.regular {
            return;
        }
        let run = match transfer.access.space {
            AddrSpace::LOCAL => self.indexed::<u32>(|| Region::Lds, sum, transfer, data.len()),
            AddrSpace::PRIVATE => {
                self.indexed::<u32>(|| Region::Private, sum, transfer, data.len())
            }
            _ => self.indexed::<u64>(|| Region::Global, sum, transfer, data.len()),
        };
        let instr = &mut self.code.instrs[place as usize];
        instr.run = run;
        instr.regs = [data, &[sum.base], sum.index.as_slice()].concat().into();
    }

    /// A shortcut for `count` registers of data. `region` is a closure so that it is compiled in.
    fn indexed<W: Word>(
        &self,
        region: impl Fn() -> Region + Send + Sync + 'static,
        sum: Sum<Reg>,
        transfer: &Transfer,
        count: usize,
    ) -> Handler {
        let end = self.pc() + 1;
        let transfer = transfer.clone();
        let indexing =
            Indexing::new(sum.scale, sum.goes_down, sum.offset, transfer.access.size as u32);
        if transfer.access.writes {
            self.simd().compile(
                #[inline(always)]
                move |m, instr| {
                    let (values, address) = Indexed::split(&instr.regs, count, &indexing);
                    if m.store_indexed::<W>(region(), address, &transfer, values) {
                        m.wave.pc = end;
                    }
                    Ok(())
                },
            )
        } else {
            self.simd().compile(
                #[inline(always)]
                move |m, instr| {
                    let (results, address) = Indexed::split(&instr.regs, count, &indexing);
                    if m.load_indexed::<W>(region(), address, &transfer, results) {
                        m.wave.pc = end;
                    }
                    Ok(())
                },
            )
        }
    }
}
