//! Calls of functions that the module defines.

use amdsim_ir::{CallingConv, Module};
use rustc_hash::FxHashMap;

use crate::emit::{Emitter, Regs};
use crate::machine::access::Cells;
use crate::machine::code::{Instr, Prototype, Reg, Routine};
use crate::machine::wave::{Frame, Mask, first, lanes};
use crate::machine::{Machine, Step};
use crate::outcome::FaultKind;
use amdsim_asm::model::function_address;

/// The deepest call stack.
const MAX_DEPTH: usize = 1024;
/// The most slots that the recursive calls of one wave can displace.
const MAX_SAVED_SLOTS: usize = 1 << 16;

/// The name of the function at each address, for messages.
pub(crate) type FunctionNames = std::sync::Arc<FxHashMap<u64, String>>;

pub(super) fn function_names(module: &Module) -> FunctionNames {
    let names = module.functions.iter().map(|(_, function)| function.name());
    FunctionNames::new(names.map(|name| (function_address(name), name.to_owned())).collect())
}

pub(crate) fn call_direct(
    e: &mut Emitter,
    routine: usize,
    prototype: Prototype,
    args: &[Reg],
) -> Regs {
    let outs = e.regs(prototype.results.iter().copied());
    e.emit(
        &outs,
        args,
        #[inline(always)]
        move |m, instr| enter(m, instr, routine, &prototype, m.wave.exec),
    );
    outs
}

/// Lanes with different callees take turns.
pub(crate) fn call_indirect(
    e: &mut Emitter,
    pointer: Reg,
    prototype: Prototype,
    args: &[Reg],
    names: FunctionNames,
) -> Regs {
    let outs = e.regs(prototype.results.iter().copied());
    e.emit_plain(&outs, &[args, &[pointer]].concat(), move |m, instr| {
        let pointer = instr.regs[instr.regs.len() - 1];
        let exec = m.wave.exec;
        m.require(instr, pointer, exec, "the callee")?;
        let address = m.wave.regs.bits(pointer, first(exec));
        if let Some(&routine) = m.code.routines_by_address.get(&address) {
            return enter(
                m,
                instr,
                routine,
                &prototype,
                m.wave.regs.equal_to(pointer, address) & exec,
            );
        }
        match names.get(&address) {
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

/// Enters a routine with the lanes of `mask`. The other active lanes come back for their turn.
#[inline(always)]
fn enter(m: &mut Machine, instr: &Instr, index: usize, prototype: &Prototype, mask: Mask) -> Step {
    let routine = &m.code.routines[index];
    if *prototype != routine.prototype
        || matches!(prototype.convention, CallingConv::AmdgpuKernel | CallingConv::SpirKernel)
    {
        let name = &routine.name;
        let detail =
            format!("a call that does not match the signature or calling convention of @{name}");
        return Err(m.fatal(FaultKind::BadCall, instr.site, detail));
    }
    let args = &instr.regs[prototype.results.len()..][..prototype.params.len()];
    if m.wave.open_calls.len() <= index {
        m.wave.open_calls.resize(m.code.routines.len(), 0);
    }
    m.wave.open_calls[index] += 1;
    if m.wave.open_calls[index] > 1 {
        if routine.is_never_reentered {
            let detail = format!("@{} is entered again, but is marked norecurse", routine.name);
            m.fault(FaultKind::BadCall, instr.site, first(mask), detail)?;
        }
        save_registers(m, instr, routine, args, mask)?;
    } else {
        for (&param, &arg) in routine.params.iter().zip(args) {
            m.wave.regs.copy(param, arg, mask);
        }
    }
    let wave = &mut m.wave;
    wave.calls = wave.calls.wrapping_add(1);
    let allocas = wave.stack.depth();
    let frame = Frame {
        function: index,
        call: Some(wave.pc - 1),
        callers: std::mem::take(&mut wave.indirect_callers) | wave.exec,
        deferred: wave.exec & !mask,
        entered: mask,
        live: mask,
        waiting_base: wave.waiting.len(),
        allocas,
        denied: wave.frame.denied | routine.denied,
        contracts: wave.contracts.depth(),
        serial: wave.calls,
        async_marks: Default::default(),
    };
    wave.callers.push(std::mem::replace(&mut wave.frame, frame));
    wave.pc = routine.code.start;
    wave.exec = mask;
    m.yield_if_due()
}

/// Saves the registers of a routine that is entered again, and sets its parameters.
#[cold]
fn save_registers(
    m: &mut Machine,
    instr: &Instr,
    routine: &Routine,
    args: &[Reg],
    mask: Mask,
) -> Step {
    let depth = m.wave.callers.len() + 1;
    if depth > MAX_DEPTH {
        return Err(
            m.unsupported(instr.site, format!("recursion more than {MAX_DEPTH} calls deep"))
        );
    }
    if m.wave.saved_registers.len() * routine.slots.len() > MAX_SAVED_SLOTS {
        let what = format!(
            "recursion {depth} calls deep, which keeps more than {MAX_SAVED_SLOTS} scalars live"
        );
        return Err(m.unsupported(instr.site, what));
    }
    m.record.lane_work += routine.slots.len() as u64;
    let values = lane_values(m, args, mask);
    m.wave.saved_registers.push((depth, m.wave.regs.save(routine.slots.clone())));
    routine.params.iter().for_each(|&param| m.wave.regs.clear(param));
    values.iter().for_each(|(lane, cells)| m.set_cells(&routine.params, *lane, cells));
    Ok(())
}

fn lane_values(m: &Machine, regs: &[Reg], mask: Mask) -> Vec<(usize, Cells)> {
    lanes(mask).map(|lane| (lane, m.cells(regs, lane))).collect()
}

/// The last lanes of a call have returned.
pub(super) fn finish_call(m: &mut Machine) -> Step {
    let depth = m.wave.callers.len();
    let (Some(call), Some(caller)) = (m.wave.frame.call, m.wave.callers.pop()) else {
        return Err(m.end_wave());
    };
    let frame = std::mem::replace(&mut m.wave.frame, caller);
    m.wave.open_calls[frame.function] -= 1;
    let routine = &m.code.routines[frame.function];
    let outs = &m.code.instrs[call as usize].regs[..routine.results.len()];
    let is_first = frame.entered | frame.deferred == frame.callers;
    if let Some((_, mut saved)) = m.wave.saved_registers.pop_if(|(at, _)| *at == depth) {
        let values = lane_values(m, &routine.results, frame.entered);
        m.wave.regs.exchange(routine.slots.start, &mut saved);
        if is_first {
            outs.iter().for_each(|&out| m.wave.regs.clear(out));
        }
        values.iter().for_each(|(lane, cells)| m.set_cells(outs, *lane, cells));
    } else {
        for (&out, &result) in outs.iter().zip(&routine.results) {
            if is_first {
                m.wave.regs.copy(out, result, frame.entered)
            } else {
                m.wave.regs.merge(out, result, frame.entered)
            }
        }
    }
    m.wave.stack.truncate(frame.allocas);
    m.wave.contracts.close_to(frame.contracts);
    if frame.deferred == 0 {
        m.wave.pc = call + 1;
        m.wave.exec = frame.callers;
        m.wave.indirect_callers = 0;
    } else {
        // The call runs again, for the lanes that have another callee.
        m.wave.pc = call;
        m.wave.exec = frame.deferred;
        m.wave.indirect_callers = frame.callers;
    }
    Ok(())
}
