//! Intrinsics that move values between any lanes, and whole-wave mode.
//!
//! What an inactive lane's register holds is not defined by the IR, and reads as unspecified.

use amdsim_gcn::{Features, Generation};
use smallvec::smallvec;

use crate::effects::Effects;
use crate::emit::{Emitter, Lowered, Regs, chosen_by};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::generic::marker::identity;
use crate::front::ir::intrinsics::{Row, row};
use crate::machine::code::Reg;
use crate::machine::wave::{Cell, LANES, first, has, lanes};
use crate::number::cross_lane;
use crate::number::cross_lane::{Pick, Route, addressed_lane};

pub(crate) const ROWS: &[Row] = &[
    row("llvm.amdgcn.readfirstlane", "T(T)", |e, c| {
        Ok(c.args[0].regs.iter().map(|&reg| e.first_lane(reg)).collect())
    })
    .does(Effects::CROSS_LANE),
    row("llvm.amdgcn.readlane", "T(T,i32)", read_lane).does(Effects::CROSS_LANE),
    row("llvm.amdgcn.writelane", "T(T,i32,T)", write_lane).does(Effects::CROSS_LANE),
    row("llvm.amdgcn.ds.bpermute", "i32(i32,i32)", |e, c| pull(e, c, Pick::Zero))
        .does(Effects::CROSS_LANE)
        .needs(Features::DS_PERMUTE),
    row("llvm.amdgcn.ds.bpermute.fi.b32", "i32(i32,i32)", |e, c| pull(e, c, Pick::Stale))
        .does(Effects::CROSS_LANE)
        .since(Generation::Gfx12),
    row("llvm.amdgcn.ds.permute", "i32(i32,i32)", push)
        .does(Effects::CROSS_LANE)
        .needs(Features::DS_PERMUTE),
    row("llvm.amdgcn.ds.swizzle", "i32(i32,#i32)", swizzle).does(Effects::CROSS_LANE),
    row("llvm.amdgcn.wave.shuffle", "T(T,i32)", |e, c| {
        let size = e.target.wave_size as usize;
        Ok(e.route(&c.args[0].regs, &[], &[c.arg(1)], move |_, exec, index| {
            Route::if_active(exec, index as usize % size, Pick::Poison)
        }))
    })
    .does(Effects::CROSS_LANE)
    .needs(Features::DS_PERMUTE),
    row("llvm.amdgcn.set.inactive", "T(T,T)", |e, c| {
        let pairs = c.args[0].regs.iter().zip(&c.args[1].regs);
        Ok(pairs.map(|(&value, &rest)| e.set_inactive(value, Some(rest))).collect())
    }),
    row("llvm.amdgcn.strict.wwm", "T(T)", identity),
    row("llvm.amdgcn.wwm", "T(T)", identity),
    // Only pixel shaders have helper lanes.
    row("llvm.amdgcn.wqm", "T(T)", identity),
    row("llvm.amdgcn.softwqm", "T(T)", identity),
];

fn read_lane(e: &mut Emitter, call: &CallSite) -> Lowered {
    e.depend_on_packing();
    let index = e.scalar_operand(call.arg(1), "the lane number");
    let size = e.target.wave_size;
    let read = |&value: &Reg| {
        let out = e.reg(value.scalar);
        e.emit_plain(&[out], &[value, index], move |m, instr| {
            let out = instr.regs[0];
            let index = m.wave.regs.cell(instr.regs[2], first(m.wave.exec));
            let cell = match (index.bits % u64::from(size)) as usize {
                from if has(m.wave.exec, from) => m.wave.regs.cell(instr.regs[1], from),
                _ => m.unspecified(out),
            };
            m.wave.regs.fill(out, chosen_by(cell, out, std::iter::once(index)));
            Ok(())
        });
        out
    };
    Ok(call.args[0].regs.iter().map(read).collect())
}

fn write_lane(e: &mut Emitter, call: &CallSite) -> Lowered {
    let value: Regs =
        call.args[0].regs.iter().map(|&reg| e.scalar_operand(reg, "the value")).collect();
    let index = e.scalar_operand(call.arg(1), "the lane number");
    let size = e.target.wave_size as usize;
    Ok(e.route(&value, &call.args[2].regs, &[index], move |lane, _, index| {
        Route::certain(if index as usize % size == lane { Pick::Lane(lane) } else { Pick::Old })
    }))
}

/// Hardware gives 0 for an inactive lane, but LLVM's folds take every source as active.
fn pull(e: &mut Emitter, call: &CallSite, inactive: Pick) -> Lowered {
    let target = *e.target;
    Ok(e.route(&[call.arg(1)], &[], &[call.arg(0)], move |lane, exec, address| {
        let from = addressed_lane(&target, lane, address);
        Route { is_certain: has(exec, from), ..Route::if_active(exec, from, inactive) }
    }))
}

fn push(e: &mut Emitter, call: &CallSite) -> Lowered {
    e.depend_on_packing();
    let out = e.reg(call.results[0]);
    let target = *e.target;
    e.emit_plain(&[out], &[call.arg(0), call.arg(1)], move |m, instr| {
        let regs = &mut m.wave.regs;
        let out = instr.regs[0];
        let mut sent = [Cell::default(); LANES];
        let mut choice = Cell::default();
        for lane in lanes(m.wave.exec) {
            let address = regs.cell(instr.regs[1], lane);
            sent[addressed_lane(&target, lane, address.bits)] = regs.cell(instr.regs[2], lane);
            choice = Cell::derived(0, u64::MAX, [choice, address]);
        }
        regs.clear(out);
        for lane in lanes(m.wave.exec) {
            regs.set(out, lane, chosen_by(sent[lane], out, std::iter::once(choice)));
        }
        Ok(())
    });
    Ok(smallvec![out])
}

fn swizzle(e: &mut Emitter, call: &CallSite) -> Lowered {
    let generation = e.target.processor.generation;
    Ok(e.route(&[call.arg(0)], &[], &[call.arg(1)], move |lane, exec, pattern| {
        cross_lane::swizzle(generation, lane, exec, pattern)
    }))
}
