//! A whole wave's atomic operation at once, where [`whole_wave`](super::whole_wave) can locate it.

use amdsim_ir::{AddrSpace, RmwOp};

use super::transfer::Transfer;
use crate::machine::Machine;
use crate::machine::code::Reg;
use crate::machine::memory::{Region, ResolvedWave, Update, read, write};
use crate::machine::wave::{LANES, lanes};
use crate::number::Word;

impl Machine<'_> {
    /// Checks and records an atomic operation of all active lanes, if none needs a closer look.
    fn locate_update(&mut self, pointer: Reg, transfer: &Transfer, at: &mut ResolvedWave) -> bool {
        let version = self.device.version;
        let is_plain = self.code.simd.apply(
            self,
            #[inline(always)]
            |m| {
                m.locate(pointer, transfer, at).is_some() && at.region != Region::Private && {
                    let marks = &m.storage(at.provenance).marks;
                    let is_clean =
                        at.is_unmarked(marks) || at.marked_lanes(marks, &transfer.parts) == 0;
                    is_clean && m.track_wave(at, &transfer.access) == 0
                }
            },
        );
        self.device.version = version;
        is_plain
    }

    /// On one of several threads, puts off an atomic operation on global memory whose result is
    /// ignored. Says whether it did.
    pub(crate) fn defer_update(
        &mut self,
        pointer: Reg,
        transfer: &Transfer,
        op: RmwOp,
        operand: Reg,
    ) -> bool {
        let exec = self.wave.exec;
        let access = &transfer.access;
        let is_plain = access.is_ignored
            && matches!(operand.bits(), 32 | 64)
            && self.wave.regs.shadow(operand).unclean() & exec == 0;
        if !is_plain || access.space == AddrSpace::LOCAL {
            return false;
        }
        let Some(mut worker) = self.worker.take() else { return false };
        let mut at = ResolvedWave::new();
        let is_global =
            self.locate_update(pointer, transfer, &mut at) && at.region == Region::Global;
        for lane in lanes(if is_global { exec } else { 0 }) {
            let group = self.group.number;
            let index = at.index(lane) as u32;
            let scalar = operand.scalar;
            worker.view.defer(Update {
                group,
                provenance: at.provenance,
                index,
                op,
                scalar,
                operand: self.wave.regs.bits(operand, lane),
            });
        }
        self.worker = Some(worker);
        if is_global {
            self.interleave();
            self.device.version += 1;
        }
        is_global
    }

    /// Does a whole atomic operation on one word, if nothing about it needs a closer look.
    pub(crate) fn update_plane<W: Word>(
        &mut self,
        pointer: Reg,
        transfer: &Transfer,
        [out, operand]: [Reg; 2],
        apply: impl Fn(W, W) -> W,
    ) -> bool {
        let exec = self.wave.exec;
        let mut at = ResolvedWave::new();
        let is_in_order =
            !self.grid.launch.schedule.reverse_lanes && self.options.shuffle_lanes.is_none();
        let is_plain = is_in_order
            && !self.detectors.follows_atomics()
            && self.wave.regs.shadow(operand).unclean() & exec == 0;
        if !is_plain || out.bits() != W::BITS || !self.locate_update(pointer, transfer, &mut at) {
            return false;
        }
        let operands = *self.wave.regs.plane::<W>(operand);
        let indices = at.indices();
        let simd = self.code.simd;
        let mut found = [W::ZERO; LANES];
        let changes = simd.apply(
            self.storage(at.provenance).bytes.as_mut_slice(),
            #[inline(always)]
            |bytes| {
                let mut changed = W::ZERO;
                for lane in lanes(exec) {
                    let index = indices[lane] as usize;
                    let old = read(bytes, index);
                    let new = apply(old, operands[lane]);
                    write(bytes, index, &new);
                    found[lane] = old;
                    changed = changed | (old ^ new);
                }
                changed != W::ZERO
            },
        );
        self.wave.regs.write(out, &found);
        if transfer.access.is_ignored {
            self.interleave()
        } else {
            self.poll()
        }
        self.device.version += u64::from(changes || transfer.access.is_ignored);
        true
    }
}
