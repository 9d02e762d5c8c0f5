//! The `ds_` instructions that touch LDS. GDS is not modelled.

use amdsim_ir::RmwOp;

use super::address::Address;
use super::atomic::{COMPARE_AND_SWAP, ON_INTEGERS, OTHERS};
use super::transfer::{self, Width};
use crate::emit::Lowered;
use crate::front::asm::builder::Builder;
use crate::front::asm::operation::fast;
use crate::front::asm::table::Table;
use crate::front::asm::value::{Dword, Input, Type};
use crate::front::asm::vector::field::Field;
use crate::machine::access::Update;
use crate::machine::wave::hardware::Sgpr;
use crate::machine::wave::{LANES, lanes};
use crate::number::cross_lane::Transpose;
use crate::number::microscale::{packed_element, set_packed_element};

pub(in crate::front::asm) fn add(t: &mut Table) {
    loads_and_stores(t);
    for (bits, ty) in [(32, Type::U32), (64, Type::U64)] {
        for (stride, old, new) in [(1, "2", "_2addr"), (64, "2st64", "_2addr_stride64")] {
            let step = stride * bits / 8;
            t.other(&format!("ds_read{old}_b{bits} ds_load{new}_b{bits}"), move |b| {
                load_two(b, ty, step)
            });
            t.other(&format!("ds_write{old}_b{bits} ds_store{new}_b{bits}"), move |b| {
                store_two(b, ty, step)
            });
        }
        for (_, stem, letter, op) in ON_INTEGERS.into_iter().filter(|row| row.3 != RmwOp::Xchg) {
            atomics(t, stem, &format!("{letter}{bits}"), (ty, Update::Rmw(op)), &[0]);
        }
        t.other(&format!("ds_wrxchg_rtn_b{bits} ds_storexchg_rtn_b{bits}"), move |b| {
            update(b, (ty, Update::Rmw(RmwOp::Xchg)), true, &[0])
        });
        let reverse = Update::Other(|old, [new, _]| Some(new.wrapping_sub(old)));
        let mask_and_or = Update::Other(|old, [mask, bits]| Some(old & !mask | bits));
        atomics(t, "rsub", &format!("u{bits}"), (ty, reverse), &[0]);
        atomics(t, "mskor", &format!("b{bits}"), (ty, mask_and_or), &[0, 1]);
        // gfx11 changed the order of the operands along with the name.
        atomics(t, "cmpst", &format!("b{bits}"), (ty, COMPARE_AND_SWAP), &[1, 0]);
        atomics(t, "cmpstore", &format!("b{bits}"), (ty, COMPARE_AND_SWAP), &[0, 1]);
    }
    for (stem, name, ty, update) in OTHERS {
        atomics(t, stem, name, (ty, update), &[0]);
    }
    for (total, bits) in [(64, 4), (96, 6), (64, 8), (64, 16)] {
        let name = format!("ds_read_b{total}_tr_b{bits}");
        t.other(&name, move |b| load_transposed(b, Transpose { bits }));
    }
    t.other("ds_append", |b| count_lanes(b, RmwOp::Add));
    t.other("ds_consume", |b| count_lanes(b, RmwOp::Sub));
}

fn loads_and_stores(t: &mut Table) {
    let mut loads = vec![("u16_d16".to_owned(), Width { field: Field::LOW, ..Width::of(2) })];
    loads.push(("u16_d16_hi".to_owned(), Width { field: Field::HIGH, ..Width::of(2) }));
    let mut stores = Vec::new();
    for bytes in [4, 8, 12, 16] {
        loads.push((format!("b{}", 8 * bytes), Width::of(bytes)));
        stores.push((format!("b{}", 8 * bytes), Width::of(bytes)));
    }
    for bytes in [1, 2] {
        stores.push((format!("b{}", 8 * bytes), Width::of(bytes)));
        stores.push((
            format!("b{}_d16_hi", 8 * bytes),
            Width { field: Field::HIGH, ..Width::of(bytes) },
        ));
    }
    for (letter, is_signed) in [('u', false), ('i', true)] {
        let byte = Width { is_signed, ..Width::of(1) };
        loads.push((format!("{letter}16"), Width { bytes: 2, ..byte }));
        for (end, field) in [("", Field::WHOLE), ("_d16", Field::LOW), ("_d16_hi", Field::HIGH)] {
            loads.push((format!("{letter}8{end}"), Width { field, ..byte }));
        }
    }
    for (name, width) in loads {
        t.other(&format!("ds_read_{name} ds_load_{name}"), move |b| {
            let result = b.vector_results(0, width.dwords(), Type::U32)?;
            let address = address(b, 1, "offset", 1)?;
            transfer::load(b, address, width, result, false);
            Ok(())
        });
    }
    for (name, width) in stores {
        t.other(&format!("ds_write_{name} ds_store_{name}"), move |b| {
            let address = address(b, 0, "offset", 1)?;
            let values = b.vectors(1, width.dwords())?;
            transfer::store(b, address, width, values);
            Ok(())
        });
    }
}

/// The operand at `index`, plus the modifier `offset` in units of `step` bytes.
fn address(b: &mut Builder, index: usize, offset: &str, step: u32) -> Lowered<Address> {
    let offset = u32::from(b.number(offset)?.unwrap_or(0) as u16) * step;
    Ok(Address::Lds { base: Dword::Vector(b.vectors(index, 1)?), offset })
}

fn load_two(b: &mut Builder, ty: Type, step: u32) -> Lowered<()> {
    let count = ty.dwords();
    let result = b.vector_results(0, 2 * count, Type::U32)?;
    let addresses = [address(b, 1, "offset0", step)?, address(b, 1, "offset1", step)?];
    // The half that replaces the address comes last.
    let base = b.vectors(1, 1)?;
    let is_in_first = (result.0..result.0 + count).contains(&base.0);
    for half in if is_in_first { [1, 0] } else { [0, 1] } {
        let width = Width::of(ty.bits() / 8);
        transfer::load(b, addresses[half], width, result.plus(half as u16 * count), false);
    }
    Ok(())
}

/// The hardware wants all lanes on. What would come from a lane that is off is left to chance.
fn load_transposed(b: &mut Builder, transpose: Transpose) -> Lowered<()> {
    let width = Width::of(4 * transpose.dwords() as u32);
    let result = b.vector_results(0, width.dwords(), Type::U32)?;
    let address = address(b, 1, "offset", 1)?;
    let loaded = b.temporary(width.dwords());
    transfer::load(b, address, width, loaded, false);
    let wave_size = b.wave_size();
    b.update(move |hardware| {
        for lane in lanes(hardware.mask(Sgpr::EXEC, wave_size)) {
            let mut dwords = [0; 3];
            for index in 0..transpose.elements() {
                let (from, at) = transpose.source(lane, index);
                let dword = |number: usize| hardware[loaded.plus(number as u16)][from];
                let element = packed_element(dword, transpose.bits, at);
                set_packed_element(&mut dwords, transpose.bits, index, element);
            }
            for (number, dword) in (0..width.dwords()).zip(dwords) {
                hardware[result.plus(number)][lane] = dword;
            }
        }
    });
    Ok(())
}

fn store_two(b: &mut Builder, ty: Type, step: u32) -> Lowered<()> {
    for (index, offset) in [(1, "offset0"), (2, "offset1")] {
        let address = address(b, 0, offset, step)?;
        let values = b.vectors(index, ty.dwords())?;
        transfer::store(b, address, Width::of(ty.bits() / 8), values);
    }
    Ok(())
}

/// Adds an atomic instruction, and its form that returns what it found.
fn atomics(t: &mut Table, stem: &str, ty: &str, work: (Type, Update), order: &'static [usize]) {
    t.other(&format!("ds_{stem}_{ty}"), move |b| update(b, work, false, order));
    t.other(&format!("ds_{stem}_rtn_{ty}"), move |b| update(b, work, true, order));
}

/// `order` says which of the instruction's data operands each operand of the update is.
fn update(b: &mut Builder, work: (Type, Update), returns: bool, order: &[usize]) -> Lowered<()> {
    let ty = work.0;
    let result = if returns { Some(b.vector_results(0, ty.dwords(), ty)?) } else { None };
    let at = usize::from(returns);
    let address = address(b, at, "offset", 1)?;
    let mut operands = [Input::ZERO; 2];
    for (operand, data) in operands.iter_mut().zip(order) {
        *operand = Input::vector(b.vectors(at + 1 + data, ty.dwords())?, ty);
    }
    transfer::update(b, address, work, operands, result);
    Ok(())
}

/// Adds or subtracts the number of active lanes at the address in `m0`. All get the old value.
fn count_lanes(b: &mut Builder, op: RmwOp) -> Lowered<()> {
    let result = b.vector_results(0, 1, Type::U32)?;
    let offset = u32::from(b.number("offset")?.unwrap_or(0) as u16);
    let base = b.compute(&fast(|m0: u32| m0 & 0xffff), &[Dword::Scalar(Sgpr::M0).into()]).low();
    let operands = [Input::constant(1), Input::ZERO];
    transfer::update(
        b,
        Address::Lds { base, offset },
        (Type::U32, Update::Rmw(op)),
        operands,
        Some(result),
    );
    let size = b.wave_size();
    b.step(move |m, _| {
        let exec = m.wave.hardware.mask(Sgpr::EXEC, size);
        // The lanes took turns, so the one that went first found the old value.
        if let Some(leader) = m.in_turn(exec).next() {
            let old = m.wave.hardware[result][leader];
            m.wave.hardware.write(result, &[old; LANES], exec);
        }
        Ok(())
    });
    Ok(())
}
