//! gfx950's conversions between floats and the narrow formats of microscaling. Those that round
//! stochastically are not modelled.

use amdsim_asm::model::Term;
use amdsim_ir::FloatKind;

use super::sign;
use crate::emit::Lowered;
use crate::front::asm::builder::Builder;
use crate::front::asm::table::Table;
use crate::front::asm::value::{Dword, Type};
use crate::machine::wave::hardware::Sgpr;
use crate::machine::wave::lanes;
use crate::number::microscale::{BLOCK, Conversion, packed_element, scale_in, set_packed_element};
use crate::number::mode::Mode;

pub(in crate::front::asm) fn add(t: &mut Table) {
    let mut names = Vec::new();
    for narrow in ["fp8", "bf8"] {
        names.extend(["f32", "f16"].map(|wide| format!("{wide}_{narrow}")));
    }
    for wide in ["f32", "f16", "bf16"] {
        for narrow in ["fp8", "bf8", "fp4"] {
            names.extend([format!("pk_{wide}_{narrow}"), format!("pk_{narrow}_{wide}")]);
        }
        let packing = if wide == "f32" { "2xpk16" } else { "pk32" };
        for narrow in ["fp6", "bf6"] {
            names.extend([format!("pk32_{wide}_{narrow}"), format!("{packing}_{narrow}_{wide}")]);
        }
    }
    for name in names {
        let conversion = Conversion::named(name.split('_')).expect("each name has two formats");
        t.other(&format!("v_cvt_scalef32_{name}"), move |b| convert(b, conversion));
    }
}

fn convert(b: &mut Builder, conversion: Conversion) -> Lowered<()> {
    let count = conversion.count;
    let result_bits = count as u32 * conversion.result_bits();
    let result_dwords = result_bits.div_ceil(32) as u16;
    let result = b.vector_results(0, result_dwords, Type::U32)?;
    let sources = (1..=conversion.sources()).map(|index| source(b, index, conversion));
    let sources = sources.collect::<Lowered<Vec<_>>>()?;
    let scale = float(b, sources.len() + 1)?;

    // `op_sel` numbers a byte by two bits and a half by one: first the source's, last the result's.
    let op_sel = b.list("op_sel", 2)?.unwrap_or_default();
    let bit = |at: usize| op_sel.get(at).map_or(0, |&bit| bit as usize);
    let source_part = match count as u32 * conversion.source_bits() {
        8 => bit(0) + 2 * bit(1),
        16 => bit(0),
        _ => 0,
    };
    let result_part = match result_bits {
        8 => bit(2) + 2 * bit(3),
        16 => bit(sources.len() + 1),
        _ => 0,
    };

    let saturates = b.mode().has(Mode::FP16_OVERFLOW);
    let wave_size = b.wave_size();
    b.update(move |hardware| {
        for lane in lanes(hardware.mask(Sgpr::EXEC, wave_size)) {
            let scale = scale_in(scale.lane(hardware, lane).into());
            let mut dwords = [0; BLOCK];
            dwords[0] = hardware[result][lane];
            for index in 0..count {
                let source = &sources[index % sources.len()];
                let number = packed_element(
                    |at| source[at].lane(hardware, lane),
                    conversion.source_bits(),
                    source_part * count + index / sources.len(),
                );
                let converted = conversion.apply(number, scale, saturates);
                let place = result_part * count + index;
                set_packed_element(&mut dwords, conversion.result_bits(), place, converted);
            }
            for (at, dword) in (0..result_dwords).zip(dwords) {
                hardware[result.plus(at)][lane] = dword;
            }
        }
    });
    Ok(())
}

/// The dwords of the source at `index`.
fn source(b: &mut Builder, index: usize, conversion: Conversion) -> Lowered<Vec<Dword>> {
    let bits = (conversion.count / conversion.sources()) as u32 * conversion.source_bits();
    if bits > 32 {
        let register = b.registers(index, bits as u16 / 32)?;
        return Ok((0..register.count).map(|dword| b.place(register, dword)).collect());
    }
    let dword = match conversion.wide {
        _ if conversion.widens => b.source(index, Type::U32)?.low(),
        FloatKind::Float => float(b, index)?,
        // It is not published whether such a constant stands for both halves.
        _ if matches!(b.term(index)?, Term::Float(_)) => return b.refuse_operand(index),
        format => b.source(index, Type::Pair(format))?.low(),
    };
    Ok(vec![dword])
}

/// The `float` at `index`, with its `abs` and `neg`.
fn float(b: &mut Builder, index: usize) -> Lowered<Dword> {
    let operand = b.operand(index)?;
    let input = b.unmodified_source(index, Type::F32)?;
    Ok(sign(b, input, Type::F32, operand.abs, operand.neg).low())
}
