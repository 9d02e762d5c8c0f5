//! Dot products, MFMA and WMMA. They sum as [`crate::number::products`] does, since the hardware's
//! order is not published. The sparse forms are not modelled.

use amdsim_gcn::{Features, Target};
use amdsim_ir::FloatKind::{self, Bfloat, Half};

use super::packed::Selection;
use super::scaled_matrix::Blocks;
use super::{dpp, modifiers, run_stages};
use crate::emit::Lowered;
use crate::front::asm::builder::Builder;
use crate::front::asm::operation::{Operation, Quirks, fast, on_bits};
use crate::front::asm::table::Table;
use crate::front::asm::value::{Dword, Input, Type};
use crate::machine::wave::hardware::{Hardware, Sgpr};
use crate::machine::wave::{LANES, Plane};
use crate::number::fp8::{BF8, FP8, Fp8};
use crate::number::matrix::{Pairing, WMMA_SIDE};
use crate::number::microscale::BLOCK;
use crate::number::packed::field;
use crate::number::products::{Factor, Number, sum};
use crate::number::{Signedness, low_bits};

/// What follows `v_mfma_`: the result, the shape, the number of blocks from gfx942 on, the factors.
const MFMA: &str = "f32_32x32x1f32 f32_16x16x1f32 f32_4x4x1f32 f32_32x32x2f32 f32_16x16x4f32 \
    f32_32x32x4f16 f32_16x16x4f16 f32_4x4x4f16 f32_32x32x8f16 f32_16x16x16f16 i32_32x32x4i8 \
    i32_16x16x4i8 i32_4x4x4i8 i32_32x32x8i8 i32_16x16x16i8 f32_32x32x2bf16 f32_16x16x2bf16 \
    f32_4x4x2bf16 f32_32x32x4bf16 f32_16x16x8bf16 f32_32x32x4bf16_1k f32_16x16x4bf16_1k \
    f32_4x4x4bf16_1k f32_32x32x8bf16_1k f32_16x16x16bf16_1k f64_16x16x4f64 f64_4x4x4f64 \
    f32_32x32x1_2b_f32 f32_16x16x1_4b_f32 f32_4x4x1_16b_f32 f32_32x32x2_f32 f32_16x16x4_f32 \
    f32_32x32x4_2b_f16 f32_16x16x4_4b_f16 f32_4x4x4_16b_f16 f32_32x32x8_f16 f32_16x16x16_f16 \
    i32_32x32x4_2b_i8 i32_16x16x4_4b_i8 i32_4x4x4_16b_i8 i32_32x32x16_i8 i32_16x16x32_i8 \
    f32_32x32x4_2b_bf16 f32_16x16x4_4b_bf16 f32_4x4x4_16b_bf16 f32_32x32x8_bf16 \
    f32_16x16x16_bf16 f64_16x16x4_f64 f64_4x4x4_4b_f64 f32_16x16x8_xf32 f32_32x32x4_xf32 \
    f32_16x16x32_fp8_fp8 f32_16x16x32_fp8_bf8 f32_16x16x32_bf8_fp8 f32_16x16x32_bf8_bf8 \
    f32_32x32x16_fp8_fp8 f32_32x32x16_fp8_bf8 f32_32x32x16_bf8_fp8 f32_32x32x16_bf8_bf8 \
    f32_16x16x32_f16 f32_32x32x16_f16 f32_16x16x32_bf16 f32_32x32x16_bf16 i32_16x16x64_i8 \
    i32_32x32x32_i8";

/// What follows `v_wmma_`.
const WMMA: &str = "f32_16x16x16_f16 f32_16x16x16_bf16 f16_16x16x16_f16 bf16_16x16x16_bf16 \
    i32_16x16x16_iu8 i32_16x16x16_iu4 i32_16x16x32_iu4 f32_16x16x16_fp8_fp8 f32_16x16x16_fp8_bf8 \
    f32_16x16x16_bf8_fp8 f32_16x16x16_bf8_bf8";

/// What follows `v_dot`: the number of products, the result and the factors.
const DOTS: &str = "2_f32_f16 2_f32_bf16 2_f16_f16 2_bf16_bf16 2_i32_i16 2_u32_u16 4_i32_i8 \
    4_u32_u8 4_i32_iu8 8_i32_i4 8_u32_u4 8_i32_iu4 4_f32_fp8_fp8 4_f32_fp8_bf8 4_f32_bf8_fp8 \
    4_f32_bf8_bf8 2c_f32_f16 2acc_f32_f16 2c_f32_bf16 2acc_f32_bf16 2c_i32_i16 4c_i32_i8 8c_i32_i4";

pub(in crate::front::asm) fn add(t: &mut Table) {
    for name in DOTS.split_whitespace() {
        t.other(&format!("v_dot{name}"), move |b| dot(b, name));
    }
    for name in MFMA.split_whitespace() {
        t.other(&format!("v_mfma_{name}"), move |b| mfma(b, name));
    }
    for (shape, side) in [("16x16x128", 16), ("32x32x64", 32)] {
        let names = format!("v_mfma_f32_{shape}_f8f6f4 v_mfma_scale_f32_{shape}_f8f6f4");
        t.other(&names, move |b| scaled_mfma(b, side));
    }
    for name in WMMA.split_whitespace() {
        t.other(&format!("v_wmma_{name}"), move |b| wmma(b, name));
    }
}

/// The kinds of the result and of the two factors in a name such as `f32_16x16x32_fp8_bf8`. A
/// factor of the kind `iu8` is signed if `neg_lo` says so.
fn kinds(b: &mut Builder, name: &str) -> Lowered<[Number; 3]> {
    let signs = if name.contains("_iu") { b.bits("neg_lo", false)? } else { [false; 4] };
    let without_shape = |part: &'_ str| match part.rsplit_once('x') {
        Some((shape, last)) if !shape.is_empty() => {
            last.trim_start_matches(char::is_numeric).to_owned()
        }
        _ => part.to_owned(),
    };
    let is_kind = |part: &String| part.starts_with(char::is_alphabetic);
    let words: Vec<_> = name.split('_').map(without_shape).filter(is_kind).collect();
    let target = &b.context.target;
    let second = words.get(2).unwrap_or(&words[1]);
    Ok([
        kind(target, &words[0], true),
        kind(target, &words[1], signs[0]),
        kind(target, second, signs[1]),
    ])
}

fn kind(target: &Target, word: &str, is_signed: bool) -> Number {
    let bits = word.trim_start_matches(char::is_alphabetic).parse().unwrap_or(32);
    match word.trim_end_matches(char::is_numeric) {
        "fp" => Number::Fp8(Fp8::of(target, FP8)),
        "bf" if bits == 8 => Number::Fp8(Fp8::of(target, BF8)),
        "bf" => Number::BF16,
        "xf" => Number::Xf32,
        "f" if bits == 16 => Number::F16,
        "f" if bits == 32 => Number::Float(FloatKind::Float),
        "f" => Number::Float(FloatKind::Double),
        "i" => Number::Signed(bits),
        "u" => Number::Unsigned(bits),
        _ => Number::int(bits, Signedness::signed_if(is_signed)),
    }
}

fn type_of(kind: Number) -> Type {
    match kind {
        Number::Float(format) => Type::Float(format),
        _ => Type::U32,
    }
}

fn dot(b: &mut Builder, name: &str) -> Lowered<()> {
    let [result, left, right] = kinds(b, name)?;
    let ty = type_of(result);
    let saturates = ty.format().is_none() && b.flag("clamp");
    let factors = match left {
        Number::Float(format @ (Half | Bfloat)) => Type::Pair(format),
        _ => Type::U32,
    };
    let operation = on_bits(&[factors, factors, ty], ty, move |[a, b, c, _]| {
        let elements = |word, kind: Number| -> smallvec::SmallVec<[Factor; 8]> {
            (0..32 / kind.bits()).map(|at| kind.factor(field(word, kind.bits(), at))).collect()
        };
        let (a, b) = (elements(a, left), elements(b, right));
        result.round(sum(result, result.factor(c), a.iter().zip(&b)), saturates)
    });
    let operation = operation.with(Quirks::KEEPS_OPERANDS | Quirks::KEEPS_RESULT);
    match name.split('_').next() {
        Some(count) if count.ends_with('c') => super::lower(b, operation.with(Quirks::ACCUMULATES)),
        _ if ty.bits() == 16 => super::lower(b, operation),
        _ => packed_dot(b, operation, left.bits() == 16),
    }
}

/// A dot product with the modifiers of a packed instruction. Only factors of 16 bits have halves
/// to select.
fn packed_dot(b: &mut Builder, operation: Operation, has_halves: bool) -> Lowered<()> {
    let ty = operation.sources[2];
    let result = b.vector_results(0, 1, ty)?;
    let selection = Selection::read(b)?;
    let mut sources = Vec::new();
    for at in 0..2 {
        let mut input = b.source(1 + at, operation.sources[at])?;
        if at == 0 {
            input = dpp::apply(b, input, Type::U32)?;
        }
        if has_halves {
            let halves = [0, 1].map(|half| selection.element(b, input, Type::F16, at, half));
            input = b.compute(
                &fast(|low: u16, high: u16| u32::from(low) | u32::from(high) << 16),
                &halves,
            );
        }
        sources.push(input);
    }
    let addend = b.source(3, ty)?;
    let [neg, abs] = selection.negates.map(|bits| bits[2] && ty.format().is_some());
    sources.push(modifiers::sign(b, addend, ty, abs, neg));
    let mut stages = vec![(operation, sources)];
    stages.extend(modifiers::scale_and_clamp(b, ty)?);
    run_stages(b, stages, result, Sgpr::SINK);
    Ok(())
}

/// What one lane holds of a matrix.
struct Elements {
    dwords: Vec<Dword>,
    kind: Number,
    /// The bits from one element to the next, and ahead of the first.
    stride: u32,
    first: u32,
    /// What is flipped, after what is cleared, in each 64 bits.
    cleared: u64,
    flipped: u64,
    /// Present for a scaled instruction, and then all that says what the dwords hold.
    blocks: Option<Blocks>,
}

impl Elements {
    /// The operand at `index`. A constant stands for each of `count` dwords, or of as many pairs.
    fn read(b: &mut Builder, index: usize, kind: Number, count: Option<u16>) -> Lowered<Self> {
        let dwords = match b.term(index)? {
            &amdsim_asm::model::Term::Register(register)
                if count.is_none_or(|count| count == register.count) =>
            {
                (0..register.count).map(|dword| b.place(register, dword)).collect()
            }
            _ => {
                let Input([low, high]) = b.scalar_source(index, type_of(kind))?;
                let pair = match (kind.bits(), low) {
                    (64, _) => [low, high],
                    (16, Dword::Constant(half)) => [Dword::Constant(half << 16 | half & 0xffff); 2],
                    _ => [low; 2],
                };
                let Some(count) = count else { return b.refuse_operand(index) };
                pair.into_iter().cycle().take(count.into()).collect()
            }
        };
        Ok(Self {
            dwords,
            kind,
            stride: kind.bits(),
            first: 0,
            cleared: 0,
            flipped: 0,
            blocks: None,
        })
    }

    fn len(&self) -> usize {
        if self.blocks.is_some() { BLOCK } else { self.dwords.len() * 32 / self.stride as usize }
    }

    /// The sign bit of every element in 64 bits.
    fn signs(&self) -> u64 {
        (u64::MAX / low_bits(self.kind.bits())) << (self.kind.bits() - 1)
    }

    fn at(&self, hardware: &Hardware, lane: usize, index: usize) -> Factor {
        if let Some(blocks) = &self.blocks {
            return Factor { value: blocks.at(hardware, &self.dwords, lane, index), radius: 0.0 };
        }
        let bit = index as u32 * self.stride + self.first;
        let dword = bit as usize / 32;
        let high = if self.stride == 64 { self.dwords[dword + 1] } else { Dword::ZERO };
        let bits =
            Input([self.dwords[dword], high]).lane(hardware, lane) & !self.cleared ^ self.flipped;
        self.kind.factor(bits >> (bit % 32) & low_bits(self.kind.bits()))
    }
}

/// A matrix instruction. It reads and writes all lanes, whatever `exec` is.
struct Product {
    factors: [Elements; 2],
    addends: Elements,
    /// The lane that really holds what the layout puts in each lane, for each factor.
    holders: [Plane<u8>; 2],
    saturates: bool,
}

impl Product {
    fn read(b: &mut Builder, name: &str) -> Lowered<Self> {
        let [result, left, right] = kinds(b, name)?;
        let count = b.instruction.registers().next().map(|register| register.count);
        Ok(Self {
            factors: [Elements::read(b, 1, left, None)?, Elements::read(b, 2, right, None)?],
            addends: Elements::read(b, 3, result, count)?,
            holders: [std::array::from_fn(|lane| lane as u8); 2],
            saturates: false,
        })
    }

    fn emit(self, b: &mut Builder, pairing: Option<Pairing>) -> Lowered<()> {
        let Self { factors, addends, holders, saturates } = self;
        let per_lane = factors[0].len();
        let Some(Pairing { first, groups, stride, .. }) =
            pairing.filter(|_| factors[1].len() == per_lane)
        else {
            return b.refuse("with these operands");
        };
        let kind = addends.kind;
        let result = b.vector_results(0, addends.dwords.len() as u16, type_of(kind))?;
        let size = b.wave_size() as usize;
        let count = addends.len();
        let firsts: Vec<_> = (0..size * count).map(|at| first(at / count, at % count)).collect();
        if firsts.iter().flatten().any(|lane| lane + (groups - 1) * stride >= size) {
            return b.refuse("with these operands");
        }
        b.step(move |m, _| {
            let hardware = &mut *m.wave.hardware;
            let written = if m.options.masks_matrices {
                hardware.mask(Sgpr::EXEC, m.grid.wave_size)
            } else {
                u64::MAX
            };
            let [left, right] = [0, 1].map(|side| -> Vec<Factor> {
                let each = |at: usize| {
                    factors[side].at(hardware, holders[side][at / per_lane].into(), at % per_lane)
                };
                (0..size * per_lane).map(each).collect()
            });
            let element = |(at, &[row, column]): (usize, &[usize; 2])| {
                let terms = (0..groups).flat_map(|group| {
                    let [row, column] =
                        [row, column].map(|lane| (lane + group * stride) * per_lane);
                    left[row..][..per_lane].iter().zip(&right[column..][..per_lane])
                });
                kind.round(
                    sum(kind, addends.at(hardware, at / count, at % count), terms),
                    saturates,
                )
            };
            let sums: Vec<u64> = firsts.iter().enumerate().map(element).collect();
            for (at, bits) in
                sums.into_iter().enumerate().filter(|(at, _)| written >> (at / count) & 1 == 1)
            {
                let bit = (at % count) as u32 * addends.stride + addends.first;
                let register = result.plus(bit as u16 / 32);
                let mask = (low_bits(kind.bits()) as u32) << (bit % 32);
                let dword = &mut hardware[register][at / count];
                *dword = *dword & !mask | (bits as u32) << (bit % 32) & mask;
                if kind.bits() == 64 {
                    hardware[register.plus(1)][at / count] = (bits >> 32) as u32;
                }
            }
            m.record.lane_work += (count * groups * size) as u64;
            Ok(())
        });
        Ok(())
    }
}

/// The numbers of a shape such as the `32x32x8` in `name`.
fn shape(name: &str) -> Vec<usize> {
    let part = name.split('_').nth(1).unwrap_or_default();
    part.split(|each: char| !each.is_numeric()).take(3).flat_map(str::parse).collect()
}

fn mfma(b: &mut Builder, name: &str) -> Lowered<()> {
    let mut product = Product::read(b, name)?;
    let kind = product.addends.kind;
    // `cbsz` and `abid` make one block of A stand for its neighbours.
    let side = shape(name)[0];
    let blocks = 1 << b.number("cbsz")?.unwrap_or(0).clamp(0, 4);
    let chosen = b.number("abid")?.unwrap_or(0) as usize % blocks;
    product.holders[0] = std::array::from_fn(|lane| {
        ((lane / (side * blocks) * blocks + chosen) * side + lane % side) as u8 % LANES as u8
    });
    // `blgp` moves the lanes of B.
    let holder: fn(usize, usize) -> usize = match b.number("blgp")?.unwrap_or(0) {
        0 => |lane, _| lane,
        1 => |lane, _| lane % 32,
        2 => |lane, _| lane % 32 + 32,
        3 => |lane, _| (lane + 16) % LANES,
        _ => |lane, pattern| lane % 16 + pattern % 4 * 16,
    };
    let pattern = b.number("blgp")?.unwrap_or(0) as usize;
    product.holders[1] = std::array::from_fn(|lane| holder(lane, pattern) as u8);
    if kind.bits() == 64 {
        let [left, right] = &mut product.factors;
        for (elements, negates) in
            [left, right, &mut product.addends].into_iter().zip(b.bits("neg", false)?)
        {
            elements.flipped = if negates { elements.signs() } else { 0 };
        }
    }
    let count = product.addends.len();
    let fits = count * LANES >= side * side && b.wave_size() as usize == LANES;
    product.emit(b, fits.then(|| Pairing::mfma(side, count, kind.bits())).flatten())
}

fn scaled_mfma(b: &mut Builder, side: usize) -> Lowered<()> {
    let mut product = Product::read(b, "f32_f32")?;
    for (at, elements) in product.factors.iter_mut().enumerate() {
        let blocks = Blocks::read(b, at, side)?;
        if elements.dwords.len() < blocks.format.block_dwords() {
            return b.refuse_operand(1 + at);
        }
        elements.blocks = Some(blocks);
    }
    let count = product.addends.len();
    let fits = count * LANES == side * side && b.wave_size() as usize == LANES;
    product.emit(b, fits.then(|| Pairing::mfma(side, count, 32)).flatten())
}

fn wmma(b: &mut Builder, name: &str) -> Lowered<()> {
    let mut product = Product::read(b, name)?;
    let target = b.context.target;
    let [low, high] = [b.bits("neg_lo", false)?, b.bits("neg_hi", false)?];
    if let Number::Float(_) = product.addends.kind {
        // On factors the two modifiers negate halves. On the addend they are `neg` and `abs`.
        for (at, elements) in product.factors.iter_mut().enumerate() {
            elements.flipped = u64::from(low[at]) << 15 | u64::from(high[at]) << 31;
        }
        let signs = product.addends.signs();
        product.addends.flipped = if low[2] { signs } else { 0 };
        product.addends.cleared = if high[2] { signs } else { 0 };
    } else {
        product.saturates = b.flag("clamp");
    }
    // RDNA 3 uses one half of each dword of a 16-bit result.
    if target.has(Features::WMMA_GFX11) && product.addends.stride == 16 {
        product.addends.stride = 32;
        product.addends.first = if b.bits("op_sel", false)?[2] { 16 } else { 0 };
    }
    debug_assert_eq!(shape(name)[0], WMMA_SIDE);
    let groups = shape(name)[2].checked_div(product.factors[0].len()).unwrap_or(0);
    let pairing = Pairing::wmma(&target, product.addends.len(), groups);
    product.emit(b, pairing)
}
