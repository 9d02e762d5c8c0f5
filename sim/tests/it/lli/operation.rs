//! One paragraph of `operations.txt` at drawn types, with operands for all its cases.

use std::iter::repeat;

use rand::Rng;
use rand::seq::IndexedRandom;

use super::types::{FORMATS, Type};

/// The cases of one operation: a wave that is partly full.
pub const CASES: usize = 24;
/// The bytes of one operand or result.
pub const SLOT: usize = 64;
/// The bytes of one case: three operands, or the result and where it is poison.
pub const RECORD: usize = 3 * SLOT;

const WIDTHS: [u32; 16] = [1, 2, 7, 8, 16, 24, 31, 32, 32, 33, 48, 64, 64, 65, 96, 128];

/// Every variant of every paragraph.
pub fn templates() -> Vec<String> {
    let paragraphs = include_str!("operations.txt").split("\n\n").skip(1);
    let variants = |text: &'static str| {
        let pieces: Vec<Vec<_>> =
            text.split(['[', ']']).map(|piece| piece.split('|').collect()).collect();
        let count = pieces.iter().map(Vec::len).max().unwrap();
        (0..count).map(move |at| pieces.iter().map(|piece| piece[at % piece.len()]).collect())
    };
    paragraphs.flat_map(variants).collect()
}

pub struct Operation {
    pub operands: Vec<Type>,
    pub result: Type,
    pub is_loose: bool,
    /// For each operand, whether all cases have the same.
    is_constant: Vec<bool>,
    /// The instructions that compute `%r`.
    pub body: String,
    /// Those that compute `%p`.
    poison: Option<String>,
    /// A record for each case.
    pub inputs: Vec<u8>,
}

/// A type for each letter.
fn draw_types(header: &str, rng: &mut impl Rng) -> Vec<(char, Type)> {
    let is_vector =
        header.contains("vector") || !header.contains("scalar") && rng.random_ratio(1, 3);
    let len = is_vector.then(|| rng.random_range(2..=4));
    let bits = *WIDTHS[usize::from(header.contains('N'))..].choose(rng).unwrap();
    let narrower = WIDTHS.partition_point(|&width| width < bits).max(1);
    let format = rng.random_range(
        if header.contains('G') || header.contains("wide") { 2 } else { 0 }..FORMATS.len(),
    );
    let (int, float) = (Type::int(bits, len), Type::float(FORMATS[format], len));
    vec![
        ('I', int),
        ('N', Type::int(*WIDTHS[..narrower].choose(rng).unwrap(), len)),
        ('P', Type::int(8 << rng.random_range(0..4), len)),
        ('Y', Type::int(*[16, 32, 32, 48, 64, 64, 96, 128].choose(rng).unwrap(), len)),
        ('V', Type::int(128, len)),
        ('X', Type::int(32, len)),
        ('B', Type::int(1, len)),
        ('F', float),
        ('G', Type::float(*FORMATS[..format.max(1)].choose(rng).unwrap(), len)),
        ('E', int.element()),
        ('H', float.element()),
        ('K', Type::int(8, None)),
        ('W', Type::int(bits * int.count() as u32, None)),
    ]
}

fn fill_in(template: &str, types: &[(char, Type)]) -> String {
    let mut text = template.to_owned();
    for &(letter, ty) in types {
        for (word, value) in [("bits", i64::from(ty.bits)), ("-1", -1), ("1", 1), ("3", 3)] {
            text = text
                .replace(&format!("${letter}({word})"), &ty.constant(repeat(value.to_string())));
        }
        text = text.replace(&format!("${letter}"), &ty.to_string());
        text = text.replace(&format!("${}", letter.to_ascii_lowercase()), &ty.mangled());
    }
    text
}

impl Operation {
    pub fn draw(template: &str, rng: &mut impl Rng) -> Self {
        let (header, code) = template.split_once('\n').unwrap();
        let types = draw_types(header, rng);
        let named = |letter: char| types.iter().find(|each| each.0 == letter).map(|each| each.1);
        let mut operands: Vec<_> = header.chars().filter_map(named).collect();
        let result = operands.pop().unwrap();
        let code = fill_in(code, &types);
        let (body, poison) = code.split_once('?').map_or((&*code, None), |(a, b)| (a, Some(b)));
        let mut operation = Self {
            operands,
            result,
            is_loose: header.contains("loose"),
            is_constant: Vec::new(),
            body: body.to_owned(),
            poison: poison.map(str::to_owned),
            inputs: vec![0; CASES * RECORD],
        };
        (0..operation.operands.len()).for_each(|index| operation.draw_operand(index, rng));
        operation
    }

    /// Some operands are constants, for which the simulator emits other code.
    fn draw_operand(&mut self, index: usize, rng: &mut impl Rng) {
        let ty = self.operands[index];
        let is_constant = rng.random_ratio(1, if index == 0 { 12 } else { 4 });
        let can_repeat = index > 0 && self.operands[0].to_string() == ty.to_string();
        for (case, at) in (0..CASES).flat_map(|case| (0..ty.count()).map(move |at| (case, at))) {
            let bits = match case {
                1.. if is_constant => self.operand(0, index, at),
                _ if can_repeat && rng.random_ratio(1, 6) => {
                    self.operand(case, 0, at) ^ [0, 0, 1, 1 << (ty.bits - 1)].choose(rng).unwrap()
                }
                _ => ty.draw(rng),
            };
            let place = &mut self.inputs[case * RECORD + index * SLOT + at * ty.bytes()..];
            place[..ty.bytes()].copy_from_slice(&bits.to_le_bytes()[..ty.bytes()]);
        }
        self.is_constant.push(is_constant);
    }

    /// The instructions that give an operand its value. lli always loads it.
    fn definition(&self, index: usize, for_lli: bool) -> String {
        let (ty, name) = (self.operands[index], ["a", "b", "c"][index]);
        let (stored, exact) = (ty.stored(), Type::int(ty.bits, ty.len));
        if self.is_constant[index] && !for_lli {
            let constant = exact.constant((0..).map(|at| self.operand(0, index, at).to_string()));
            return format!("%{name} = bitcast {exact} {constant} to {ty}\n");
        }
        let cast = if stored.bits == ty.bits { "bitcast" } else { "trunc" };
        format!(
            "%{name}.at = getelementptr i8, ptr %in, i32 {}
             %{name}.bits = load {stored}, ptr %{name}.at, align 1
             %{name} = {cast} {stored} %{name}.bits to {ty}\n",
            index * SLOT
        )
    }

    pub fn operand(&self, case: usize, index: usize, at: usize) -> u128 {
        element(&self.inputs[case * RECORD + index * SLOT..], self.operands[index], at)
    }

    /// A function that computes one case. Only lli's says where the result is poison.
    pub fn function(&self, name: &str, for_lli: bool) -> String {
        let (result, stored) = (self.result, self.result.stored());
        let store = match stored.bits == result.bits {
            true => format!("store {result} %r, ptr %out, align 1"),
            false => format!(
                "%r.bits = zext {result} %r to {stored}\nstore {stored} %r.bits, ptr %out, align 1"
            ),
        };
        let [flags, bytes] = [1, 8].map(|bits| Type::int(bits, result.len));
        let poison = self.poison.as_ref().filter(|_| for_lli).map_or(String::new(), |code| {
            format!(
                "{code}
                 %p.bytes = zext {flags} %p to {bytes}
                 %p.at = getelementptr i8, ptr %out, i32 {SLOT}
                 store {bytes} %p.bytes, ptr %p.at, align 1"
            )
        });
        let loads: String =
            (0..self.operands.len()).map(|at| self.definition(at, for_lli)).collect();
        let body = &self.body;
        format!(
            "define void @{name}(ptr %in, ptr %out) noinline {{\n{loads}{body}\n{store}\n{poison}\nret void\n}}\n"
        )
    }
}

/// The element at `at` of a value in memory.
pub fn element(bytes: &[u8], ty: Type, at: usize) -> u128 {
    bytes[at * ty.bytes()..][..ty.bytes()].iter().rfold(0, |all, &byte| all << 8 | u128::from(byte))
}
