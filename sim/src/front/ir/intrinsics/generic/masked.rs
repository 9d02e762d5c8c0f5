//! Loads and stores of some of a vector's elements. Each element is an access of its own.

use amdsim_ir::{BinaryOp, Flags};
use smallvec::smallvec;

use crate::effects::Effects;
use crate::emit::{Emitter, Lowered, Regs, Unsupported};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::{Row, row};
use crate::machine::code::Reg;
use crate::machine::memory::{Access, Direction, Part};
use crate::machine::wave::lanes;
use crate::machine::{Machine, Step};
use crate::number::Scalar;

// Up to LLVM 21 the alignment was an operand.
pub(crate) const ROWS: &[Row] = &[
    row("llvm.masked.load", "T(p,*xi1,T)", |e, c| load(e, c, Spacing::InPlace))
        .does(Effects::READS),
    row("llvm.masked.load", "T(p,#i32,*xi1,T)", |e, c| load(e, c, Spacing::InPlace))
        .does(Effects::READS),
    row("llvm.masked.gather", "T(*xp,*xi1,T)", |e, c| load(e, c, Spacing::InPlace))
        .does(Effects::READS),
    row("llvm.masked.gather", "T(*xp,#i32,*xi1,T)", |e, c| load(e, c, Spacing::InPlace))
        .does(Effects::READS),
    row("llvm.masked.expandload", "T(p,*xi1,T)", |e, c| load(e, c, Spacing::Packed))
        .does(Effects::READS),
    row("llvm.masked.store", "void(T,p,*xi1)", |e, c| store(e, c, Spacing::InPlace))
        .does(Effects::WRITES),
    row("llvm.masked.store", "void(T,p,#i32,*xi1)", |e, c| store(e, c, Spacing::InPlace))
        .does(Effects::WRITES),
    row("llvm.masked.scatter", "void(T,*xp,*xi1)", |e, c| store(e, c, Spacing::InPlace))
        .does(Effects::WRITES),
    row("llvm.masked.scatter", "void(T,*xp,#i32,*xi1)", |e, c| store(e, c, Spacing::InPlace))
        .does(Effects::WRITES),
    row("llvm.masked.compressstore", "void(T,p,*xi1)", |e, c| store(e, c, Spacing::Packed))
        .does(Effects::WRITES),
];

/// The access of one element.
struct Element {
    /// The pointer, the mask's bit, and the value that is stored or passed through.
    ins: [Reg; 3],
    access: Access,
}

/// Where the chosen elements lie.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spacing {
    /// Each has its own place, whichever others are chosen.
    InPlace,
    /// Next to each other.
    Packed,
}

/// The accesses of a call.
fn elements(
    e: &mut Emitter,
    call: &CallSite,
    direction: Direction,
    spacing: Spacing,
) -> Lowered<Vec<Element>> {
    let last = call.args.len() - 1;
    let is_packed = spacing == Spacing::Packed;
    let [values, mask, pointer_at] = match direction {
        Direction::Write => [0, last, 1],
        Direction::Read => [last, last - 1, 0],
    };
    let [values, mask, pointers] = [values, mask, pointer_at].map(|at| &call.args[at].regs);
    let scalar = values[0].scalar;
    if values.len() != mask.len() || !scalar.bits().is_multiple_of(8) {
        return Err(Unsupported(format!("@{} with elements of this size", call.name)));
    }
    let (_, mut access) = call.access(pointer_at, scalar.bytes() as u64, direction)?;
    if call.args.len() == 4 {
        access.align = match e.known(call.arg(pointer_at + 1)) {
            Some(0) | None => access.size.next_power_of_two(),
            Some(align) => align,
        };
    }
    let index = Scalar::int(pointers[0].bits());
    let mut all = Vec::new();
    let mut position = e.literal(index, 0);
    for (at, (&value, &is_on)) in values.iter().zip(mask).enumerate() {
        let (pointer, offset) = match pointers.get(at) {
            Some(&pointer) if pointers.len() > 1 => (pointer, 0),
            _ => {
                let steps = if is_packed { at.min(1) } else { at };
                (e.advance(pointers[0], position, access.size, Flags::empty()), steps as u64)
            }
        };
        let align = 1 << (access.align | (offset * access.size)).trailing_zeros();
        all.push(Element {
            ins: [pointer, is_on, value],
            access: Access { align, ..access.clone() },
        });
        let step = if is_packed { e.extract(is_on, 0, index) } else { e.literal(index, 1) };
        position = e.binary(BinaryOp::Add, position, step);
    }
    Ok(all)
}

/// Checks an element's bit of the mask, and counts the traffic of the lanes that have it.
fn check_mask(e: &mut Emitter, Element { ins, access }: &Element) {
    let access = access.clone();
    e.emit_plain(&[], &ins[..2], move |m: &mut Machine, instr| -> Step {
        let pointer = instr.regs[0];
        let is_on = instr.regs[1];
        m.require(instr, is_on, m.wave.exec, "the mask")?;
        if m.options.counters {
            let active = lanes(m.wave.exec & m.wave.regs.truth(is_on));
            let places: Vec<_> =
                active.map(|lane| (lane, m.wave.regs.bits(pointer, lane))).collect();
            if !places.is_empty() {
                m.count_addresses(&places, &access);
            }
        }
        Ok(())
    });
}

fn load(e: &mut Emitter, call: &CallSite, spacing: Spacing) -> Lowered {
    let mut results = Regs::new();
    for element in elements(e, call, Direction::Read, spacing)? {
        check_mask(e, &element);
        let Element { ins, access } = element;
        let scalar = call.results[0];
        results.extend(e.map_cells(
            &[scalar],
            &ins,
            move |m, _, lane, cells| match cells[1].bits {
                0 => Ok(smallvec![cells[2]]),
                _ => m.load_lane(lane, cells[0], &access, &[Part { offset: 0, scalar }]),
            },
        ));
    }
    Ok(results)
}

fn store(e: &mut Emitter, call: &CallSite, spacing: Spacing) -> Lowered {
    for element in elements(e, call, Direction::Write, spacing)? {
        check_mask(e, &element);
        let Element { ins, access } = element;
        let parts = [Part { offset: 0, scalar: ins[2].scalar }];
        e.map_cells(&[], &ins, move |m, _, lane, cells| {
            if cells[1].bits != 0 {
                m.store_lane(lane, cells[0], &access, &parts, &cells[2..])?;
            }
            Ok(smallvec![])
        });
    }
    Ok(Regs::new())
}
