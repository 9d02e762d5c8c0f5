//! gfx950's conversions between floats and the narrow formats of microscaling. Those that round
//! stochastically are not modelled.

use amdsim_gcn::Features;
use smallvec::smallvec;

use crate::emit::{Emitter, Lowered, Regs};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::{Row, row};
use crate::machine::code::Reg;
use crate::machine::wave::Cell;
use crate::machine::wave::hardware::Sgpr;
use crate::number::Scalar;
use crate::number::microscale::{Conversion, scale_in};
use crate::number::mode::Mode;
use crate::outcome::Cause;

// The arguments are: the old result, if only a part is written; the sources; the scale; which part of
// the source, if only a part is read; and which part of the result.
pub(crate) const ROWS: &[Row] = &[
    conversion("llvm.amdgcn.cvt.scalef32.f32.fp8", "f32(i32,f32,#i32)"),
    conversion("llvm.amdgcn.cvt.scalef32.f16.fp8", "2xf16(2xf16,i32,f32,#i32,#i1)"),
    conversion("llvm.amdgcn.cvt.scalef32.f32.bf8", "f32(i32,f32,#i32)"),
    conversion("llvm.amdgcn.cvt.scalef32.f16.bf8", "2xf16(2xf16,i32,f32,#i32,#i1)"),
    conversion("llvm.amdgcn.cvt.scalef32.pk.f32.fp8", "2xf32(i32,f32,#i1)"),
    conversion("llvm.amdgcn.cvt.scalef32.pk.f16.fp8", "2xf16(i32,f32,#i1)"),
    conversion("llvm.amdgcn.cvt.scalef32.pk.bf16.fp8", "2xbf16(i32,f32,#i1)"),
    conversion("llvm.amdgcn.cvt.scalef32.pk.fp8.f32", "2xi16(2xi16,f32,f32,f32,#i1)"),
    conversion("llvm.amdgcn.cvt.scalef32.pk.fp8.f16", "2xi16(2xi16,2xf16,f32,#i1)"),
    conversion("llvm.amdgcn.cvt.scalef32.pk.fp8.bf16", "2xi16(2xi16,2xbf16,f32,#i1)"),
    conversion("llvm.amdgcn.cvt.scalef32.pk.f32.bf8", "2xf32(i32,f32,#i1)"),
    conversion("llvm.amdgcn.cvt.scalef32.pk.f16.bf8", "2xf16(i32,f32,#i1)"),
    conversion("llvm.amdgcn.cvt.scalef32.pk.bf16.bf8", "2xbf16(i32,f32,#i1)"),
    conversion("llvm.amdgcn.cvt.scalef32.pk.bf8.f32", "2xi16(2xi16,f32,f32,f32,#i1)"),
    conversion("llvm.amdgcn.cvt.scalef32.pk.bf8.f16", "2xi16(2xi16,2xf16,f32,#i1)"),
    conversion("llvm.amdgcn.cvt.scalef32.pk.bf8.bf16", "2xi16(2xi16,2xbf16,f32,#i1)"),
    conversion("llvm.amdgcn.cvt.scalef32.pk.f32.fp4", "2xf32(i32,f32,#i32)"),
    conversion("llvm.amdgcn.cvt.scalef32.pk.f16.fp4", "2xf16(i32,f32,#i32)"),
    conversion("llvm.amdgcn.cvt.scalef32.pk.bf16.fp4", "2xbf16(i32,f32,#i32)"),
    conversion("llvm.amdgcn.cvt.scalef32.pk.fp4.f32", "i32(i32,f32,f32,f32,#i32)"),
    conversion("llvm.amdgcn.cvt.scalef32.pk.fp4.f16", "i32(i32,2xf16,f32,#i32)"),
    conversion("llvm.amdgcn.cvt.scalef32.pk.fp4.bf16", "i32(i32,2xbf16,f32,#i32)"),
    conversion("llvm.amdgcn.cvt.scalef32.pk32.f32.fp6", "32xf32(6xi32,f32)"),
    conversion("llvm.amdgcn.cvt.scalef32.pk32.f16.fp6", "32xf16(6xi32,f32)"),
    conversion("llvm.amdgcn.cvt.scalef32.pk32.bf16.fp6", "32xbf16(6xi32,f32)"),
    conversion("llvm.amdgcn.cvt.scalef32.pk32.fp6.f16", "6xi32(32xf16,f32)"),
    conversion("llvm.amdgcn.cvt.scalef32.pk32.fp6.bf16", "6xi32(32xbf16,f32)"),
    conversion("llvm.amdgcn.cvt.scalef32.2xpk16.fp6.f32", "6xi32(16xf32,16xf32,f32)"),
    conversion("llvm.amdgcn.cvt.scalef32.pk32.f32.bf6", "32xf32(6xi32,f32)"),
    conversion("llvm.amdgcn.cvt.scalef32.pk32.f16.bf6", "32xf16(6xi32,f32)"),
    conversion("llvm.amdgcn.cvt.scalef32.pk32.bf16.bf6", "32xbf16(6xi32,f32)"),
    conversion("llvm.amdgcn.cvt.scalef32.pk32.bf6.f16", "6xi32(32xf16,f32)"),
    conversion("llvm.amdgcn.cvt.scalef32.pk32.bf6.bf16", "6xi32(32xbf16,f32)"),
    conversion("llvm.amdgcn.cvt.scalef32.2xpk16.bf6.f32", "6xi32(16xf32,16xf32,f32)"),
];

const fn conversion(name: &'static str, shape: &'static str) -> Row {
    row(name, shape, convert).needs(Features::MFMA_GFX950)
}

fn convert(e: &mut Emitter, call: &CallSite) -> Lowered {
    let words = call.name.split('.').skip_while(|&word| word != "scalef32").skip(1);
    let conversion = Conversion::named(words).ok_or_else(|| call.wrong_signature())?;
    let Conversion { count, wide, widens, .. } = conversion;
    let source = Scalar::int(conversion.source_bits());
    let result = if widens { Scalar::Float(wide) } else { Scalar::int(conversion.result_bits()) };
    let result_parts = 32 / (count as u32 * result.bits()) as usize;
    let first = usize::from(result_parts > 1);
    let scale_at = first + conversion.sources();

    let sources = &call.args[first..scale_at];
    let numbers: Regs = if widens {
        let source_parts = 32 / (count * source.bits() as usize);
        let part = match source_parts {
            0 => 0,
            _ => call.immediate(e, scale_at + 1) as usize % source_parts,
        };
        match sources[0].regs[..] {
            [dword] => (part * count..(part + 1) * count)
                .map(|at| e.extract(dword, at as u32 * source.bits(), source))
                .collect(),
            ref dwords => e.repack(dwords, &vec![source; count]),
        }
    } else {
        (0..count).map(|at| sources[at % sources.len()].regs[at / sources.len()]).collect()
    };
    let mut converted = each_converted(e, conversion, result, &numbers, call.arg(scale_at));

    if result_parts > 1 {
        let part = call.immediate(e, call.args.len() - 1) as usize % result_parts;
        // The other parts may be poison that is filled in next, so it must not spread.
        let old: Regs = call.args[0].regs.iter().map(|&reg| e.freeze(reg)).collect();
        let mut all = e.repack(&old, &vec![result; result_parts * count]);
        all[part * count..][..count].copy_from_slice(&converted);
        converted = all;
    }
    Ok(e.repack(&converted, &call.results))
}

/// Each of `numbers` as a `result`. What an overflow gives depends on the wave's mode.
fn each_converted(
    e: &mut Emitter,
    conversion: Conversion,
    result: Scalar,
    numbers: &[Reg],
    scale: Reg,
) -> Regs {
    let each = |&number: &Reg| {
        e.map_cells(&[result], &[number, scale], move |m, _, _, cells| {
            let (bits, scale) = (cells[0].bits, scale_in(cells[1].bits));
            let saturates = Mode(m.wave.hardware[Sgpr::MODE]).has(Mode::FP16_OVERFLOW);
            let converted = conversion.apply(bits, scale, saturates);
            let own = if conversion.is_specified(bits, scale) {
                Cell::exact(converted)
            } else {
                m.varying(converted, Cause::Unspecified)
            };
            Ok(smallvec![Cell::derived(converted, result.mask(), [cells[0], cells[1], own])])
        })[0]
    };
    numbers.iter().map(each).collect()
}
