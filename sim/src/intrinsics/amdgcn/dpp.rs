//! DPP and the `permlane` family, which move values within and between rows of 16 lanes.

use amdsim_gcn::{Features, Generation};
use smallvec::smallvec;

use super::permute::{Pick, active, route};
use crate::FaultKind;
use crate::intrinsics::{Row, row};
use crate::lower::{CallSite, Emitter, Lowered, Unsupported};
use crate::wave::has;

pub(crate) const ROWS: &[Row] = &[
    row("llvm.amdgcn.update.dpp", "T(T,T,#i32,#i32,#i32,#i1)", |e, c| dpp(e, c, 1))
        .needs(Features::DPP),
    row("llvm.amdgcn.mov.dpp", "T(T,#i32,#i32,#i32,#i1)", |e, c| dpp(e, c, 0)).needs(Features::DPP),
    row("llvm.amdgcn.mov.dpp8", "T(T,#i32)", |e, c| {
        Ok(route(e, &c.args[0].regs, &[], &[c.arg(1)], |lane, exec, table| {
            active(exec, lane & !7 | (table >> (3 * (lane & 7)) & 7) as usize, Pick::Zero)
        }))
    })
    .needs(Features::DPP8),
    row("llvm.amdgcn.permlane16", "T(T,T,i32,i32,#i1,#i1)", |e, c| in_rows(e, c, 0))
        .needs(Features::PERMLANE16),
    row("llvm.amdgcn.permlanex16", "T(T,T,i32,i32,#i1,#i1)", |e, c| in_rows(e, c, 16))
        .needs(Features::PERMLANE16),
    row("llvm.amdgcn.permlane16.var", "i32(i32,i32,i32,#i1,#i1)", |e, c| in_rows(e, c, 0))
        .since(Generation::Gfx12),
    row("llvm.amdgcn.permlanex16.var", "i32(i32,i32,i32,#i1,#i1)", |e, c| in_rows(e, c, 16))
        .since(Generation::Gfx12),
    row("llvm.amdgcn.permlane64", "T(T)", |e, c| {
        let half = e.target.wave_size as usize - 32;
        Ok(route(e, &c.args[0].regs, &[], &[], move |lane, exec, _| {
            active(exec, lane ^ half, Pick::Stale)
        }))
    })
    .needs(Features::PERMLANE64),
    row("llvm.amdgcn.permlane16.swap", "_(i32,i32,#i1,#i1)", |e, c| swap(e, c, 16))
        .needs(Features::PERMLANE16_SWAP),
    row("llvm.amdgcn.permlane32.swap", "_(i32,i32,#i1,#i1)", |e, c| swap(e, c, 32))
        .needs(Features::PERMLANE32_SWAP),
];

/// The lane that a DPP control makes a lane read, from the lane and the control's low byte.
type Pattern = fn(usize, usize) -> Option<usize>;

fn dpp_pattern(control: u64) -> Option<(Pattern, Features)> {
    let (any, wide) = (Features::DPP, Features::DPP_WAVE_SHIFTS);
    Some(match control {
        0..=0xff => (|lane, quad| Some(lane & !3 | quad >> (2 * (lane & 3)) & 3), any),
        0x101..=0x10f => (|lane, by| (lane % 16 + by < 16).then_some(lane + by), any),
        0x111..=0x11f => (|lane, by| (lane % 16 >= by % 16).then(|| lane - by % 16), any),
        0x121..=0x12f => (|lane, by| Some(lane & !15 | lane.wrapping_sub(by) & 15), any),
        0x130 => (|lane, _| (lane < 63).then_some(lane + 1), wide),
        0x134 => (|lane, _| Some((lane + 1) % 64), wide),
        0x138 => (|lane, _| lane.checked_sub(1), wide),
        0x13c => (|lane, _| Some((lane + 63) % 64), wide),
        0x140 => (|lane, _| Some(lane ^ 15), any),
        0x141 => (|lane, _| Some(lane ^ 7), any),
        0x142 => (|lane, _| (lane & !15).checked_sub(1), wide),
        0x143 => (|lane, _| (lane >= 32).then_some(31), wide),
        0x150..=0x15f => (|lane, from| Some(lane & !15 | from & 15), Features::DPP_ROW_SHARE),
        0x160..=0x16f => (|lane, flip| Some(lane ^ flip & 15), Features::DPP_ROW_XMASK),
        _ => return None,
    })
}

/// `at` is the index of the value, which `old` comes before.
fn dpp(e: &mut Emitter, call: &CallSite, at: usize) -> Lowered {
    let [control, rows, banks, bound] = [1, 2, 3, 4].map(|index| e.immediate(call, at + index));
    let (pattern, needs) =
        dpp_pattern(control).ok_or_else(|| Unsupported(format!("the DPP control {control:#x}")))?;
    if !e.target.has(needs) {
        let detail = format!("{} has no DPP control {control:#x}", e.target.processor.name);
        e.fault(FaultKind::MissingFeature, detail);
    }
    // The manuals give no source to the first lanes of a row broadcast, and only RDNA's say what
    // an inactive source does.
    let is_broadcast = matches!(control, 0x142 | 0x143);
    let is_rdna = e.target.processor.generation >= Generation::Gfx10;
    let missing = if bound == 1 { Pick::Zero } else { Pick::Old };
    let old = if at == 0 { &[] } else { call.args[0].regs.as_slice() };
    Ok(route(e, &call.args[at].regs, old, &[], move |lane, exec, _| {
        match pattern(lane, control as usize & 0xff) {
            _ if !has(rows, lane / 16) || !has(banks, lane / 4 % 4) => (Pick::Old, true),
            Some(from) if has(exec, from) => (Pick::Lane(from), true),
            Some(_) => (missing, is_rdna),
            None => (missing, !is_broadcast),
        }
    }))
}

/// Reads any lane of the row of 16 that `partner` flips to: by a table, or by the lane's own index.
fn in_rows(e: &mut Emitter, call: &CallSite, partner: usize) -> Lowered {
    let flags = call.args.len() - 2;
    let missing = match [flags, flags + 1].map(|index| e.immediate(call, index)) {
        [1, _] => Pick::Stale,
        [_, 1] => Pick::Zero,
        _ => Pick::Old,
    };
    let (selectors, step) = match flags {
        3 => (vec![call.arg(2)], 0),
        _ => ([2, 3].map(|index| e.scalar_operand(call.arg(index), "the lane table")).into(), 4),
    };
    Ok(route(e, &call.args[1].regs, &call.args[0].regs, &selectors, move |lane, exec, table| {
        active(
            exec,
            (lane & !15 ^ partner) + (table >> (step * (lane & 15)) & 15) as usize,
            missing,
        )
    }))
}

/// The lanes of the first operand that have `bit` trade with those of the second that lack it.
fn swap(e: &mut Emitter, call: &CallSite, bit: usize) -> Lowered {
    let mut take = |own: usize, traded: usize| {
        route(e, &[call.arg(1 - own)], &[call.arg(own)], &[], move |lane, exec, _| {
            if lane & bit == traded {
                active(exec, lane ^ bit, Pick::Stale)
            } else {
                (Pick::Old, true)
            }
        })[0]
    };
    Ok(smallvec![take(0, bit), take(1, 0)])
}
