//! The hardware's integer instructions: short multiplies, bit fields, and work on packed bytes.

use amdsim_gcn::{Features, Generation};
use amdsim_ir::BinaryOp;
use smallvec::smallvec;

use crate::code::Scalar;
use crate::intrinsics::{Row, row};
use crate::lower::{CallSite, Emitter, Lowered};
use crate::number::{low_bits, signed};
use crate::ops::Rule;

const TERNARY: &str = "i32(i32,i32,i32)";

pub(crate) const ROWS: &[Row] = &[
    row("llvm.amdgcn.mul.u24", "i(i32,i32)", |e, c| multiply(e, c, false, 0)),
    row("llvm.amdgcn.mul.i24", "i(i32,i32)", |e, c| multiply(e, c, true, 0)),
    row("llvm.amdgcn.mulhi.u24", "i32(i32,i32)", |e, c| multiply(e, c, false, 32)),
    row("llvm.amdgcn.mulhi.i24", "i32(i32,i32)", |e, c| multiply(e, c, true, 32)),
    row("llvm.amdgcn.ubfe", "I(I,i32,i32)", |e, c| bit_field(e, c, false)),
    row("llvm.amdgcn.sbfe", "I(I,i32,i32)", |e, c| bit_field(e, c, true)),
    row("llvm.amdgcn.sffbh", "i32(i32)", |e, c| {
        of_all(e, c, Rule::Mix, |x| match x[0] as i32 {
            0 | -1 => u64::MAX,
            value => (value ^ value >> 31).leading_zeros().into(),
        })
    }),
    row("llvm.amdgcn.alignbit", TERNARY, |e, c| {
        of_all(e, c, Rule::Bits(2), |x| (x[0] << 32 | x[1]) >> (x[2] & 31))
    }),
    row("llvm.amdgcn.alignbyte", TERNARY, |e, c| {
        let regs = of_all(e, c, Rule::Bits(2), |x| (x[0] << 32 | x[1]) >> (8 * (x[2] & 3)))?;
        // Some manuals take five bits of the shift.
        Ok(smallvec![e.open_where(regs[0], &[c.arg(2)], |_, x| x[0].bits & 0x1c != 0)])
    }),
    row("llvm.amdgcn.perm", TERNARY, |e, c| {
        of_all(e, c, Rule::Bits(2), |x| {
            pack(8, |at| pick_byte(x[0] << 32 | x[1], field(x[2], 8, at)))
        })
    })
    .since(Generation::Gfx8),
    row("llvm.amdgcn.bitop3", "I(I,I,I,#i32)", |e, c| {
        of_all(e, c, Rule::Bits(3), |x| {
            let operand =
                |term: u32, at: usize| if term >> (2 - at) & 1 == 1 { x[at] } else { !x[at] };
            let terms = (0..8).filter(|term| x[3] >> term & 1 == 1);
            terms.fold(0, |all, term| all | operand(term, 0) & operand(term, 1) & operand(term, 2))
        })
    })
    .needs(Features::BITOP3),
    row("llvm.amdgcn.lerp", TERNARY, |e, c| {
        of_all(e, c, Rule::Mix, |x| {
            pack(8, |at| (field(x[0], 8, at) + field(x[1], 8, at) + field(x[2], 8, at) % 2) / 2)
        })
    }),
    row("llvm.amdgcn.sad.u8", TERNARY, |e, c| {
        of_all(e, c, Rule::Mix, |x| sad(x[0], x[1], 8) + x[2])
    }),
    row("llvm.amdgcn.sad.u16", TERNARY, |e, c| {
        of_all(e, c, Rule::Mix, |x| sad(x[0], x[1], 16) + x[2])
    }),
    row("llvm.amdgcn.sad.hi.u8", TERNARY, |e, c| {
        of_all(e, c, Rule::Mix, |x| (sad(x[0], x[1], 8) << 16) + x[2])
    }),
    row("llvm.amdgcn.msad.u8", TERNARY, |e, c| {
        of_all(e, c, Rule::Mix, |x| masked_sad(x[0], x[1]) + x[2])
    }),
    row("llvm.amdgcn.qsad.pk.u16.u8", "i64(i64,i32,i64)", |e, c| {
        of_all(e, c, Rule::Mix, |x| {
            pack(16, |at| sad(x[0] >> (8 * at), x[1], 8) + field(x[2], 16, at))
        })
    })
    .since(Generation::Gfx7),
    row("llvm.amdgcn.mqsad.pk.u16.u8", "i64(i64,i32,i64)", |e, c| {
        of_all(e, c, Rule::Mix, |x| {
            pack(16, |at| masked_sad(x[0] >> (8 * at), x[1]) + field(x[2], 16, at))
        })
    }),
    row("llvm.amdgcn.mqsad.u32.u8", "4xi32(i64,i32,4xi32)", |e, c| {
        let each = |at: usize| {
            let value = move |x: &[u64]| Some(masked_sad(x[0] >> (8 * at), x[1]) + x[2]);
            e.map_bits(Scalar::I32, &c.elements::<3>(at), Rule::Mix, value)
        };
        Ok((0..4).map(each).collect())
    })
    .since(Generation::Gfx7),
];

/// One result from the bits of all arguments.
pub(super) fn of_all(
    e: &mut Emitter,
    call: &CallSite,
    rule: Rule,
    value: fn(&[u64]) -> u64,
) -> Lowered {
    let ins: Vec<_> = call.args.iter().flat_map(|arg| arg.regs.iter().copied()).collect();
    Ok(smallvec![e.map_bits(call.results[0], &ins, rule, move |x| Some(value(x)))])
}

/// The `at`th field of `bits` bits in `word`.
pub(super) fn field(word: u64, bits: u32, at: u32) -> u64 {
    word >> (bits * at) & low_bits(bits)
}

/// Four fields of `bits` bits.
fn pack(bits: u32, value: impl Fn(u32) -> u64) -> u64 {
    (0..4).map(|at| (value(at) & low_bits(bits)) << (bits * at)).sum()
}

/// The product of the operands' low 24 bits, from bit `low` on.
fn multiply(e: &mut Emitter, call: &CallSite, is_signed: bool, low: u32) -> Lowered {
    let [a, b] = call.elements(0).map(|reg| {
        let short = e.extract(reg, 0, Scalar::int(24));
        e.resize(&[short], &[Scalar::I64], is_signed, amdsim_ir::Flags::empty())[0]
    });
    let product = e.binary(BinaryOp::Mul, a, b);
    Ok(smallvec![e.extract(product, low, call.results[0])])
}

fn bit_field(e: &mut Emitter, call: &CallSite, is_signed: bool) -> Lowered {
    let bits = call.results[0].bits();
    let value = move |x: &[u64]| {
        let offset = x[1] as u32 % bits;
        Some(match (x[2] as u32 % bits).min(bits - offset) {
            0 => 0,
            width if is_signed => signed(x[0] >> offset, width) as u64,
            width => x[0] >> offset & low_bits(width),
        })
    };
    call.map(|ins: [_; 3]| e.map_bits(call.results[0], &ins, Rule::Bits(1), value))
}

/// A byte of `bytes`, the sign of one of its four halves, or a constant.
fn pick_byte(bytes: u64, selector: u64) -> u64 {
    match selector as u32 {
        at @ 0..8 => field(bytes, 8, at),
        half @ 8..12 => (field(bytes, 16, half - 8) >> 15) * 0xff,
        12 => 0,
        _ => 0xff,
    }
}

/// The sum of absolute differences between the fields of two dwords.
fn sad(a: u64, b: u64, bits: u32) -> u64 {
    (0..32 / bits).map(|at| field(a, bits, at).abs_diff(field(b, bits, at))).sum()
}

/// [`sad`] over the bytes at which `reference` is not 0.
fn masked_sad(a: u64, reference: u64) -> u64 {
    sad(a & pack(8, |at| if field(reference, 8, at) == 0 { 0 } else { 0xff }), reference, 8)
}
