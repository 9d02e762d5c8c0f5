//! gfx950's matrix instructions on blocks of 4-, 6- and 8-bit floats, each block with a scale.

use amdsim_gcn::Features;
use amdsim_ir::FloatKind;

use crate::effects::Effects;
use crate::emit::{Emitter, Lowered, Products, Regs, Unsupported};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::{Row, row};
use crate::machine::code::Reg;
use crate::machine::wave::{Cell, has, lanes};
use crate::number::Scalar;
use crate::number::matrix::Pairing;
use crate::number::microscale::{BLOCK, Narrow, UNIT_SCALE, packed_element, power};
use crate::number::products::Number;

// Behind the two factors and the addend: the format of each factor, then for each of them which byte
// has its scale, and the dword with that byte.
pub(crate) const ROWS: &[Row] = &[
    row(
        "llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4",
        "4xf32(*xi32,*xi32,4xf32,#i32,#i32,#i32,i32,#i32,i32)",
        |e, c| multiply(e, c, 16),
    )
    .needs(Features::MFMA_GFX950)
    .does(Effects::MATRIX),
    row(
        "llvm.amdgcn.mfma.scale.f32.32x32x64.f8f6f4",
        "16xf32(*xi32,*xi32,16xf32,#i32,#i32,#i32,i32,#i32,i32)",
        |e, c| multiply(e, c, 32),
    )
    .needs(Features::MFMA_GFX950)
    .does(Effects::MATRIX),
];

fn multiply(e: &mut Emitter, call: &CallSite, side: usize) -> Lowered {
    // Two constant zeros are LLVM's spelling of the instruction that has no scales.
    let is_unscaled = [6, 8].into_iter().all(|at| e.known(call.arg(at)) == Some(0));
    let mut factors = [Regs::new(), Regs::new()];
    for (at, factors) in factors.iter_mut().enumerate() {
        let code = call.immediate(e, 3 + at);
        let format = Narrow::from_repr(code as usize)
            .ok_or_else(|| Unsupported(format!("@{} with the format {code}", call.name)))?;
        let dwords = call.args[at].regs.get(..format.block_dwords());
        let dwords = dwords.ok_or_else(|| call.wrong_signature())?;
        let scale = if is_unscaled {
            e.literal(Scalar::I8, UNIT_SCALE.into())
        } else {
            let byte = call.immediate(e, 5 + 2 * at) as u32 % 4;
            e.extract(call.arg(6 + 2 * at), 8 * byte, Scalar::I8)
        };
        *factors = scaled_block(e, format, side, dwords, scale);
    }
    let products = Products {
        factors: factors.each_ref().map(|regs| (&regs[..], Number::Float(FloatKind::Double))),
        addends: (&call.args[2].regs, Number::Float(FloatKind::Float)),
        clamps: false,
    };
    let pairing = Pairing::mfma(side, call.results.len(), 32);
    Ok(e.products(&products, pairing.ok_or_else(|| call.wrong_signature())?))
}

/// For each lane, the block whose `scale` it holds, times that scale. A `double` holds each exactly.
fn scaled_block(e: &mut Emitter, format: Narrow, side: usize, dwords: &[Reg], scale: Reg) -> Regs {
    let outs = e.regs([Scalar::Float(FloatKind::Double); BLOCK]);
    e.emit_plain(&outs, &[&[scale], dwords].concat(), move |m, instr| {
        let (outs, ins) = instr.regs.split_at(BLOCK);
        let (scale, dwords) = (ins[0], &ins[1..]);
        outs.iter().for_each(|&out| m.wave.regs.clear(out));
        for lane in lanes(m.wave.exec) {
            let scale = m.wave.regs.cell(scale, lane);
            let power = power(scale.bits as u8);
            for (index, &out) in outs.iter().enumerate() {
                let (holder, index) = format.holder(side, lane, index);
                let dword = |at: usize| {
                    if has(m.wave.exec, holder) {
                        m.wave.regs.cell(dwords[at], holder)
                    } else {
                        m.unspecified(dwords[at])
                    }
                };
                let bits = format.bits();
                let code = packed_element(|at| dword(at).bits as u32, bits, index);
                let value = format.value(code as u8) * power;
                // One undefined factor spoils its whole row, so the dword in which it starts tells enough.
                let sources = [scale, dword(index * bits as usize / 32)];
                m.wave.regs.set(out, lane, Cell::derived(value.to_bits(), u64::MAX, sources));
            }
        }
        Ok(())
    });
    outs
}
