//! Calls of functions that the module defines.

use amdsim_ir::CallingConv;

use crate::FaultKind;
use crate::code::{Instr, Reg, Routine, Scalar};
use crate::dispatch::function_address;
use crate::lower::{Emitter, Regs};
use crate::machine::{Machine, Step};
use crate::memory::Cells;
use crate::wave::{Frame, Mask, first, lanes};

/// The deepest call stack.
const MAX_DEPTH: usize = 1024;
/// The most slots that the recursive calls of one wave can displace.
const MAX_DISPLACED: usize = 1 << 16;

/// What a caller and its callee must agree on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Prototype {
    pub(crate) convention: CallingConv,
    pub(crate) params: Vec<Scalar>,
    pub(crate) results: Vec<Scalar>,
}

impl Emitter<'_> {
    pub(crate) fn call_direct(
        &mut self,
        routine: usize,
        prototype: Prototype,
        args: &[Reg],
    ) -> Regs {
        let outs = self.regs(prototype.results.iter().copied());
        self.emit(
            &outs,
            args,
            #[inline(always)]
            move |m, instr| m.call(instr, routine, &prototype, m.wave.exec),
        );
        outs
    }

    /// Lanes with different callees take turns.
    pub(crate) fn call_indirect(
        &mut self,
        pointer: Reg,
        prototype: Prototype,
        args: &[Reg],
    ) -> Regs {
        let outs = self.regs(prototype.results.iter().copied());
        self.emit_plain(&outs, &[args, &[pointer]].concat(), move |m, instr| {
            let (pointer, exec) = (instr.regs[instr.regs.len() - 1], m.wave.exec);
            m.require(instr, pointer, exec, "the callee")?;
            let address = m.wave.regs.bits(pointer, first(exec));
            if let Some(routine) =
                m.code.routines.iter().position(|routine| routine.address == address)
            {
                return m.call(
                    instr,
                    routine,
                    &prototype,
                    m.wave.regs.equal_to(pointer, address) & exec,
                );
            }
            let mut names =
                m.program.module().functions.iter().map(|(_, function)| function.name());
            match names.find(|name| function_address(name) == address) {
                Some(name) => Err(m.unsupported(
                    instr.site,
                    format!("an indirect call of @{name}, which is only declared"),
                )),
                None => Err(m.fatal(
                    FaultKind::BadCall,
                    instr.site,
                    format!("a call of address {address:#x}, where no function is"),
                )),
            }
        });
        outs
    }
}

impl Machine<'_> {
    /// Enters a routine with the lanes of `mask`. The other active lanes come back for their turn.
    #[inline(always)]
    fn call(&mut self, instr: &Instr, index: usize, prototype: &Prototype, mask: Mask) -> Step {
        let routine = &self.code.routines[index];
        if *prototype != routine.prototype
            || matches!(prototype.convention, CallingConv::AmdgpuKernel | CallingConv::SpirKernel)
        {
            let name = self.program.module().functions[routine.id].name();
            let detail = format!(
                "a call that does not match the signature or calling convention of @{name}"
            );
            return Err(self.fatal(FaultKind::BadCall, instr.site, detail));
        }
        let args = &instr.regs[prototype.results.len()..][..prototype.params.len()];
        if self.wave.frame.function == index
            || self.wave.callers.iter().any(|frame| frame.function == index)
        {
            self.displace(instr, routine, args, mask)?;
        } else {
            for (&param, &arg) in routine.params.iter().zip(args) {
                self.wave.regs.copy(param, arg, mask);
            }
        }
        let wave = &mut self.wave;
        wave.calls = wave.calls.wrapping_add(1);
        let allocas = wave.stack.depth();
        let frame = Frame {
            function: index,
            call: Some(wave.pc - 1),
            callers: std::mem::take(&mut wave.served) | wave.exec,
            deferred: wave.exec & !mask,
            entered: mask,
            live: mask,
            waiting_base: wave.waiting.len(),
            allocas,
            denied: wave.frame.denied | routine.denied,
            pure_above: if routine.pure { Some(allocas) } else { wave.frame.pure_above },
            serial: wave.calls,
        };
        wave.callers.push(std::mem::replace(&mut wave.frame, frame));
        (wave.pc, wave.exec) = (routine.code.start, mask);
        self.give_way()
    }

    /// Saves the registers of a routine that is entered again, and sets its parameters.
    #[cold]
    fn displace(&mut self, instr: &Instr, routine: &Routine, args: &[Reg], mask: Mask) -> Step {
        let depth = self.wave.callers.len() + 1;
        if depth > MAX_DEPTH || self.wave.displaced.len() * routine.slots.len() > MAX_DISPLACED {
            return Err(self.unsupported(instr.site, format!("recursion {depth} calls deep")));
        }
        self.record.effort += routine.slots.len() as u64;
        let values = self.lane_values(args, mask);
        self.wave.displaced.push((depth, self.wave.regs.save(routine.slots.clone())));
        routine.params.iter().for_each(|&param| self.wave.regs.clear(param));
        values.iter().for_each(|(lane, cells)| self.set_cells(&routine.params, *lane, cells));
        Ok(())
    }

    fn lane_values(&self, regs: &[Reg], mask: Mask) -> Vec<(usize, Cells)> {
        lanes(mask).map(|lane| (lane, self.cells(regs, lane))).collect()
    }

    /// The last lanes of a call have returned.
    pub(super) fn finish_call(&mut self) -> Step {
        let depth = self.wave.callers.len();
        let (Some(call), Some(caller)) = (self.wave.frame.call, self.wave.callers.pop()) else {
            return Err(self.end_wave());
        };
        let frame = std::mem::replace(&mut self.wave.frame, caller);
        let routine = &self.code.routines[frame.function];
        let outs = &self.code.instrs[call as usize].regs[..routine.results.len()];
        let is_first = frame.entered | frame.deferred == frame.callers;
        if let Some((_, mut saved)) = self.wave.displaced.pop_if(|(at, _)| *at == depth) {
            let values = self.lane_values(&routine.results, frame.entered);
            self.wave.regs.exchange(routine.slots.start, &mut saved);
            outs.iter().filter(|_| is_first).for_each(|&out| self.wave.regs.clear(out));
            values.iter().for_each(|(lane, cells)| self.set_cells(outs, *lane, cells));
        } else {
            for (&out, &result) in outs.iter().zip(&routine.results) {
                match is_first {
                    true => self.wave.regs.copy(out, result, frame.entered),
                    false => self.wave.regs.merge(out, result, frame.entered),
                }
            }
        }
        self.wave.stack.truncate(frame.allocas);
        (self.wave.pc, self.wave.exec, self.wave.served) = match frame.deferred {
            0 => (call + 1, frame.callers, 0),
            deferred => (call, deferred, frame.callers),
        };
        Ok(())
    }
}
