//! Intrinsics that move values between any lanes, and whole-wave mode.
//!
//! What an inactive lane's register holds is not defined by the IR, and reads as unspecified.

use amdsim_gcn::{Features, Generation};
use smallvec::smallvec;

use crate::Cause;
use crate::code::Reg;
use crate::intrinsics::generic::marker::identity;
use crate::intrinsics::{Row, row};
use crate::lower::{CallSite, Emitter, Lowered, Regs};
use crate::wave::{Cell, LANES, Mask, Spread, first, has, lanes};

pub(crate) const ROWS: &[Row] = &[
    row("llvm.amdgcn.readfirstlane", "T(T)", |e, c| {
        Ok(c.args[0].regs.iter().map(|&reg| e.first_lane(reg)).collect())
    }),
    row("llvm.amdgcn.readlane", "T(T,i32)", read_lane),
    row("llvm.amdgcn.writelane", "T(T,i32,T)", write_lane),
    row("llvm.amdgcn.ds.bpermute", "i32(i32,i32)", |e, c| pull(e, c, Pick::Zero))
        .needs(Features::DS_PERMUTE),
    row("llvm.amdgcn.ds.bpermute.fi.b32", "i32(i32,i32)", |e, c| pull(e, c, Pick::Stale))
        .since(Generation::Gfx12),
    row("llvm.amdgcn.ds.permute", "i32(i32,i32)", push).needs(Features::DS_PERMUTE),
    row("llvm.amdgcn.ds.swizzle", "i32(i32,#i32)", swizzle),
    row("llvm.amdgcn.wave.shuffle", "T(T,i32)", |e, c| {
        let size = e.target.wave_size as usize;
        Ok(route(e, &c.args[0].regs, &[], &[c.arg(1)], move |_, exec, index| {
            active(exec, index as usize % size, Pick::Poison)
        }))
    })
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

/// Where a lane's result comes from.
#[derive(Clone, Copy)]
pub(super) enum Pick {
    Lane(usize),
    /// The lane's own copy of the other operand.
    Old,
    Zero,
    /// A register that the IR does not define.
    Stale,
    Poison,
}

/// A [`Pick`], and whether the manuals and LLVM agree on it.
pub(super) type Source = (Pick, bool);

/// The lane `from` if it is active, and else `otherwise`.
pub(super) fn active(exec: Mask, from: usize, otherwise: Pick) -> Source {
    (if has(exec, from) { Pick::Lane(from) } else { otherwise }, true)
}

/// Gives each lane what `source` picks from the lane, the active mask, and the lane's
/// `selectors`, of 32 bits each and lowest first. With no `old`, that is stale.
pub(super) fn route(
    e: &mut Emitter,
    value: &[Reg],
    old: &[Reg],
    selectors: &[Reg],
    source: impl Fn(usize, Mask, u64) -> Source + Copy + Send + Sync + 'static,
) -> Regs {
    e.depend_on_packing();
    let each = |(at, &reg)| route_one(e, reg, old.get(at).copied(), selectors, Box::new(source));
    value.iter().enumerate().map(each).collect()
}

type Router = Box<dyn Fn(usize, Mask, u64) -> Source + Send + Sync>;

fn route_one(
    e: &mut Emitter,
    value: Reg,
    old: Option<Reg>,
    selectors: &[Reg],
    source: Router,
) -> Reg {
    let out = e.reg(value.scalar);
    e.emit_plain(&[out], &[&[value, old.unwrap_or(value)], selectors].concat(), move |m, instr| {
        let (out, value, selectors) = (instr.regs[0], instr.regs[1], &instr.regs[3..]);
        m.wave.regs.clear(out);
        for lane in lanes(m.wave.exec) {
            let choice = selectors.iter().map(|&reg| m.wave.regs.cell(reg, lane));
            let bits = choice.clone().rev().fold(0, |bits, cell| bits << 32 | cell.bits);
            let (pick, is_certain) = source(lane, m.wave.exec, bits);
            let mut cell = match pick {
                Pick::Lane(from) => m.wave.regs.cell(value, from),
                Pick::Old if old.is_some() => m.wave.regs.cell(instr.regs[2], lane),
                Pick::Old | Pick::Stale => m.unspecified(out),
                Pick::Zero => Cell::default(),
                Pick::Poison => Cell::poison(instr.site),
            };
            if !is_certain && m.latitude {
                cell.spread = Spread::Any(Cause::Unspecified);
            }
            m.wave.regs.set(out, lane, chosen_by(cell, out, choice));
        }
        Ok(())
    });
    out
}

/// `cell` for the register `out`, with the shadows of what chose it.
fn chosen_by(cell: Cell, out: Reg, choice: impl Iterator<Item = Cell> + Clone) -> Cell {
    match choice.clone().all(|each| each.is_defined() && each.spread == Spread::None) {
        true => cell,
        false => Cell::derived(cell.bits, out.scalar.mask(), choice.chain([cell])),
    }
}

fn read_lane(e: &mut Emitter, call: &CallSite) -> Lowered {
    e.depend_on_packing();
    let (index, size) = (e.scalar_operand(call.arg(1), "the lane number"), e.target.wave_size);
    let read = |&value: &Reg| {
        let out = e.reg(value.scalar);
        e.emit_plain(&[out], &[value, index], move |m, instr| {
            let (out, index) = (instr.regs[0], m.wave.regs.cell(instr.regs[2], first(m.wave.exec)));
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
    let (index, size) =
        (e.scalar_operand(call.arg(1), "the lane number"), e.target.wave_size as usize);
    Ok(route(e, &value, &call.args[2].regs, &[index], move |lane, _, index| {
        (if index as usize % size == lane { Pick::Lane(lane) } else { Pick::Old }, true)
    }))
}

/// The lane that a byte address of `ds.permute` or `ds.bpermute` names.
fn addressed(e: &Emitter) -> impl Fn(usize, u64) -> usize + Copy + use<> {
    let reach = match e.target.processor.generation {
        Generation::Gfx10 | Generation::Gfx11 => 32,
        _ => e.target.wave_size as usize,
    };
    move |lane, address| lane - lane % reach + address as usize / 4 % reach
}

/// Hardware gives 0 for an inactive lane, but LLVM's folds take every source as active.
fn pull(e: &mut Emitter, call: &CallSite, inactive: Pick) -> Lowered {
    let addressed = addressed(e);
    Ok(route(e, &[call.arg(1)], &[], &[call.arg(0)], move |lane, exec, address| {
        let from = addressed(lane, address);
        (active(exec, from, inactive).0, has(exec, from))
    }))
}

fn push(e: &mut Emitter, call: &CallSite) -> Lowered {
    e.depend_on_packing();
    let (out, addressed) = (e.reg(call.results[0]), addressed(e));
    e.emit_plain(&[out], &[call.arg(0), call.arg(1)], move |m, instr| {
        let (regs, out, mut sent) = (&mut m.wave.regs, instr.regs[0], [Cell::default(); LANES]);
        let mut choice = Cell::default();
        for lane in lanes(m.wave.exec) {
            let address = regs.cell(instr.regs[1], lane);
            sent[addressed(lane, address.bits)] = regs.cell(instr.regs[2], lane);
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
    let has_modes = e.target.processor.generation >= Generation::Gfx9;
    Ok(route(e, &[call.arg(0)], &[], &[call.arg(1)], move |lane, exec, pattern| {
        let (pattern, own) = (pattern as usize & 0xffff, lane & 31);
        let (kept, second, third) = (pattern & 31, pattern >> 5 & 31, pattern >> 10 & 31);
        let (from, is_certain) = match pattern {
            ..0x8000 => ((own & kept | second) ^ third, true),
            0x8000..0xc000 => (own & !3 | pattern >> (2 * (own & 3)) & 3, true),
            0xc000..0xe000 => {
                let moved = if third & 1 == 0 { own + second } else { own.wrapping_sub(second) };
                (own & kept | moved & !kept & 31, has_modes && moved < 32)
            }
            _ => (
                own.reverse_bits() >> (usize::BITS - 5) >> kept.count_ones() | own & kept,
                has_modes,
            ),
        };
        (active(exec, lane & 32 | from, Pick::Zero).0, is_certain)
    }))
}
