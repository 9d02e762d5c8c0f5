//! `llvm.assume`: its condition, and the claims in its operand bundles.

use amdsim_ir::{Attribute, Attributes, Flags, Keyword, Module};
use smallvec::smallvec;

use crate::emit::{Emitter, Lowered, Regs, Unsupported};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::claims::{Claims, claim};
use crate::machine::code::Reg;
use crate::machine::wave::lanes;
use crate::number::{Scalar, Signedness};
use crate::outcome::FaultKind;

pub(super) fn assume(e: &mut Emitter, call: &CallSite) -> Lowered {
    let role = "the condition of llvm.assume";
    require_defined(e, &call.args[0].regs, role.to_owned());
    e.emit_plain(&[], &[call.arg(0)], move |m, instr| {
        for lane in lanes(m.wave.exec & !m.wave.regs.truth(instr.regs[0])) {
            m.fault(FaultKind::FalseAssume, instr.site, lane, format!("{role} is false"))?;
        }
        Ok(())
    });
    for ((tag, _), operands) in call.call.bundles.iter().zip(&call.bundles) {
        bundle(e, call.module, tag, operands)
            .ok_or_else(|| Unsupported(format!("this \"{tag}\" bundle of llvm.assume")))?;
    }
    Ok(Regs::new())
}

fn require_defined(e: &mut Emitter, regs: &[Reg], role: String) {
    e.emit_plain(&[], regs, move |m, instr| {
        for &reg in &instr.regs {
            for lane in lanes(m.wave.regs.shadow(reg).unclean() & m.wave.exec) {
                let cell = m.wave.regs.cell(reg, lane);
                if !cell.is_defined() {
                    m.undefined(FaultKind::FalseAssume, instr.site, lane, cell, &role)?;
                }
            }
        }
        Ok(())
    });
}

/// Checks one bundle, if it is modelled.
fn bundle(e: &mut Emitter, module: &Module, tag: &str, operands: &[Regs]) -> Option<()> {
    let number = |e: &Emitter, regs: &Regs| e.known(*regs.first()?);
    let pointer = |regs: &Regs| regs.first().copied().filter(|reg| reg.scalar.is_pointer());
    let (value, attribute) = match (tag, operands) {
        ("ignore" | "cold", _) => return Some(()),
        ("separate_storage", [a, b]) => {
            separate(e, [pointer(a)?, pointer(b)?]);
            return Some(());
        }
        ("noundef", [value]) => (value.clone(), None),
        ("nonnull", [value]) => (value.clone(), Some(Attribute::Keyword(Keyword::NonNull))),
        ("dereferenceable", [value, bytes]) => {
            (value.clone(), Some(Attribute::Dereferenceable(number(e, bytes)?)))
        }
        ("align", [value, align, offset @ ..]) => {
            let mut value = pointer(value)?;
            let align = number(e, align).filter(|a| a.is_power_of_two())?;
            if let [offset] = offset {
                let index = Scalar::int(value.bits());
                let offset = e.resize(offset, &[index], Signedness::Signed, Flags::empty())[0];
                let zero = e.literal(index, 0);
                let back = e.binary(amdsim_ir::BinaryOp::Sub, zero, offset);
                value = e.advance(value, back, 1, Flags::empty());
            }
            (smallvec![value], Some(Attribute::Align(align)))
        }
        _ => return None,
    };
    let role = format!("the operand of the \"{tag}\" assumption");
    let claims = Claims::of_attributes(module, &Attributes(attribute.into_iter().collect()));
    let claimed = claim(e, value, &claims, &role);
    require_defined(e, &claimed, format!("{role} breaks it or"));
    Some(())
}

fn separate(e: &mut Emitter, pointers: [Reg; 2]) {
    e.map_cells(&[], &pointers, |m, instr, lane, cells| {
        if cells[0].provenance.bare() == cells[1].provenance.bare()
            && cells[0].provenance.region().is_some()
        {
            let detail = "the pointers of a \"separate_storage\" assumption lead to one object";
            m.fault(FaultKind::FalseAssume, instr.site, lane, detail)?;
        }
        Ok(smallvec![])
    });
}
