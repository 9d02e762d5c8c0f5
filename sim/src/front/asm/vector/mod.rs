//! Vector instructions. This file puts operands and modifiers around an [`Operation`], and each of
//! the others has a family.
//!
//! A source goes through DPP, selection, `abs`, `neg` and flushing, in that order. A result goes
//! through flushing, `omod`, `clamp` and selection.

pub(super) mod compare;
pub(super) mod convert;
pub(super) mod cross_lane;
pub(super) mod division;
mod dpp;
pub(super) mod dual;
pub(super) mod field;
pub(super) mod float;
pub(super) mod indexed;
pub(super) mod integer;
pub(super) mod matrix;
mod modifiers;
pub(super) mod packed;
pub(super) mod scaled_convert;
mod scaled_matrix;

use amdsim_asm::model::{Half, Register, Term};
use amdsim_gcn::Generation;
use field::{Field, Rest};
pub(super) use modifiers::{flush_operand, flush_result, scale_and_clamp, sign};

use super::builder::Builder;
use super::operation::{Operation, Quirks};
use super::value::{Input, Type};
use crate::emit::Lowered;
use crate::machine::wave::hardware::{Sgpr, Vgpr};

/// An operation on what an earlier one gave, and on further operands.
pub(super) type Stage = (Operation, Vec<Input>);

/// Does `stages` one after another. The last writes `result`, and the first `flags`.
pub(super) fn run_stages(b: &mut Builder, stages: Vec<Stage>, result: Vgpr, flags: Sgpr) {
    let last = stages.len() - 1;
    let mut earlier = None;
    for (at, (operation, others)) in stages.into_iter().enumerate() {
        let sources: Vec<_> = earlier.into_iter().chain(others).collect();
        let ty = operation.result.unwrap_or(Type::U32);
        let target = if at == last { result } else { b.temporary(ty.dwords()) };
        b.apply(&operation, &sources, target, flags);
        earlier = Some(Input::vector(target, ty));
    }
}

fn is_high_half(b: &mut Builder, index: usize) -> Lowered<bool> {
    Ok(matches!(b.operand(index)?.term, Term::Register(Register { half: Some(Half::High), .. })))
}

/// Lowers an instruction that is `operation` with the usual operands and modifiers.
pub(super) fn lower(b: &mut Builder, operation: Operation) -> Lowered<()> {
    let first_source = usize::from(operation.result.is_some()) + usize::from(operation.has_flag);
    let flags = if operation.has_flag { b.flag_result(first_source - 1)? } else { Sgpr::SINK };
    lower_with(b, operation, first_source, flags)
}

/// [`lower`], given the index of the first source and where the flags go.
pub(super) fn lower_with(
    b: &mut Builder,
    operation: Operation,
    first_source: usize,
    flags: Sgpr,
) -> Lowered<()> {
    let operation = modifiers::saturated(b, operation);
    let written = b.operand_count().saturating_sub(first_source);
    // The last bit of `op_sel` is the result's.
    let op_sel = b.list("op_sel", 2)?.unwrap_or_default();
    let mut result = Vgpr(0);
    let mut is_high = false;
    if let Some(ty) = operation.result {
        result = b.vector_results(0, ty.dwords(), ty)?;
        is_high = is_high_half(b, 0)? || op_sel.len() > written && op_sel.last() == Some(&1);
    }

    let mut sources = Vec::new();
    for (at, &ty) in operation.sources.iter().enumerate() {
        let input = if at < written {
            source(b, first_source + at, at, ty, op_sel.get(at) == Some(&1))?
        } else if ty == Type::Flag {
            Input::scalar_pair(Sgpr::VCC)
        } else if operation.quirks.contains(Quirks::ACCUMULATES) && at == written {
            let whole = Input::vector(result, ty);
            if is_high { Field::HIGH.extract(b, whole) } else { whole }
        } else {
            return b.refuse("with so few operands");
        };
        sources.push(flush_operand(b, input, ty, operation.quirks));
    }

    let mut stages = Vec::new();
    if let Some(ty) = operation.result {
        stages.extend(flush_result(b, ty, operation.quirks));
        stages.extend(modifiers::scale_and_clamp(b, ty)?);
        stages.extend(result_field(b, ty, operation.quirks, is_high)?.stage(result));
    }
    stages.insert(0, (operation, sources));
    indexed::write(b, result, |b, target| run_stages(b, stages, target, flags));
    Ok(())
}

/// The operand at `index`, which is the source at `at`, with its modifiers.
fn source(b: &mut Builder, index: usize, at: usize, ty: Type, is_high: bool) -> Lowered<Input> {
    let operand = b.operand(index)?;
    let mut input = b.unmodified_source(index, ty)?;
    if ty == Type::Flag {
        return Ok(input);
    }
    input = indexed::read(b, input, at);
    if at == 0 {
        input = dpp::apply(b, input, ty)?;
    }
    let byte = if ty.bits() == 8 { b.number("byte_sel")? } else { None };
    let field = match (Field::named(b, &format!("src{at}_sel"))?, byte) {
        (Some(field), _) => field,
        (_, Some(byte @ 0..4)) => Field::byte(byte as u32),
        _ if is_high || is_high_half(b, index)? => Field::HIGH,
        _ => Field::WHOLE,
    };
    if field != Field::WHOLE && ty.is_wide() {
        return b.refuse_operand(index);
    }
    input = if operand.sext { field.sign_extend(b, input) } else { field.extract(b, input) };
    Ok(sign(b, input, ty, operand.abs, operand.neg))
}

/// Where in its register a result of type `ty` goes, and what becomes of the other bits.
fn result_field(
    b: &mut Builder,
    ty: Type,
    quirks: Quirks,
    is_high: bool,
) -> Lowered<field::Placement> {
    let rest = match b.word("dst_unused")? {
        Some("UNUSED_PAD") => Rest::Zero,
        Some("UNUSED_SEXT") => Rest::Sign,
        Some("UNUSED_PRESERVE") | None => Rest::Kept,
        Some(_) => return b.refuse("with this dst_unused"),
    };
    let keeps_half = b.generation() >= Generation::Gfx10 || quirks.contains(Quirks::KEEPS_HALF);
    Ok(match Field::named(b, "dst_sel")? {
        Some(_) if ty.is_wide() => return b.refuse("with dst_sel"),
        Some(field) => field.with(rest),
        None if ty.bits() == 16 && is_high => Field::HIGH.with(Rest::Kept),
        None if ty.bits() == 16 && keeps_half => Field::LOW.with(Rest::Kept),
        None => Field::WHOLE.with(rest),
    })
}
