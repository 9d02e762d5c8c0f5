//! The instructions that record one wave's instructions and values.

use num_bigint::BigUint;

use super::emitter::Emitter;
use crate::machine::code::Reg;
use crate::machine::wave::{Cell, lanes};
use crate::number::{Scalar, float, signed};
use crate::outcome::TraceStep;

impl Emitter<'_> {
    /// Records the present instruction and its result, whose elements have `stride` registers.
    pub(crate) fn trace(&mut self, regs: &[Reg], stride: usize) {
        self.emit_plain(&[], regs, move |m, instr| {
            if m.options.trace != Some((m.group.number, m.wave.index))
                || m.record.trace.len() == TraceStep::LIMIT
            {
                return Ok(());
            }
            let value = |lane| {
                let elements = instr
                    .regs
                    .chunks(stride)
                    .map(|regs| show(regs[0].scalar, &m.cells(regs, lane)));
                let text = elements.collect::<Vec<_>>().join(", ");
                if instr.regs.len() > stride { format!("<{text}>") } else { text }
            };
            let values = if instr.regs.is_empty() {
                Vec::new()
            } else {
                lanes(m.wave.exec).map(value).collect()
            };
            m.record.trace.push(TraceStep {
                site: m.code.site(instr.site),
                exec: m.wave.exec,
                values,
            });
            Ok(())
        });
    }
}

fn show(scalar: Scalar, limbs: &[Cell]) -> String {
    let bits = limbs[0].bits;
    match scalar {
        _ if limbs[0].poison.is_some() => "poison".to_owned(),
        _ if limbs.iter().any(|limb| limb.undef != 0) => "undef".to_owned(),
        _ if limbs.len() > 1 => format!(
            "{:#x}",
            limbs
                .iter()
                .rev()
                .fold(BigUint::ZERO, |all, limb| all << 64 | BigUint::from(limb.bits))
        ),
        Scalar::Int(1) => (bits != 0).to_string(),
        Scalar::Int(_) => signed(bits, scalar.bits()).to_string(),
        Scalar::Float(format) if format.bits() < 64 => {
            format!("{:?}", float::to_f64(format, bits) as f32)
        }
        Scalar::Float(_) => format!("{:?}", f64::from_bits(bits)),
        Scalar::Pointer(_) => format!("{bits:#x}"),
    }
}
