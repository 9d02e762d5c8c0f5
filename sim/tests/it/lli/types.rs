//! The types of operands, and values that are likely to tell.

use rand::Rng;
use rand::seq::IndexedRandom;

/// A float format: its name, its mangling, and the bits of its exponent and fraction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Format(&'static str, &'static str, u32, u32);

/// From narrow to wide.
pub const FORMATS: [Format; 4] = [
    Format("half", "f16", 5, 10),
    Format("bfloat", "bf16", 8, 7),
    Format("float", "f32", 8, 23),
    Format("double", "f64", 11, 52),
];

/// A scalar or vector of up to 128 bits an element.
#[derive(Clone, Copy, Debug)]
pub struct Type {
    pub bits: u32,
    pub format: Option<Format>,
    /// The number of elements, if it is a vector.
    pub len: Option<usize>,
}

impl Type {
    pub fn int(bits: u32, len: Option<usize>) -> Self {
        Self { bits, format: None, len }
    }

    pub fn float(format: Format, len: Option<usize>) -> Self {
        Self { bits: 1 + format.2 + format.3, format: Some(format), len }
    }

    pub fn element(self) -> Self {
        Self { len: None, ..self }
    }

    pub fn count(self) -> usize {
        self.len.unwrap_or(1)
    }

    /// The bytes of an element in memory.
    pub fn bytes(self) -> usize {
        self.bits.next_power_of_two().max(8) as usize / 8
    }

    /// The integers that stand for it in memory.
    pub fn stored(self) -> Self {
        Self::int(8 * self.bytes() as u32, self.len)
    }

    pub fn mangled(self) -> String {
        let scalar = self.format.map_or(format!("i{}", self.bits), |format| format.1.to_owned());
        self.len.map_or(scalar.clone(), |len| format!("v{len}{scalar}"))
    }

    /// A constant of integers, without its type.
    pub fn constant(self, elements: impl IntoIterator<Item = String>) -> String {
        let mut elements = elements.into_iter().take(self.count());
        if self.len.is_none() {
            return elements.next().unwrap();
        }
        let typed: Vec<_> = elements.map(|value| format!("{} {value}", self.element())).collect();
        format!("<{}>", typed.join(", "))
    }

    pub fn is_nan(self, bits: u128) -> bool {
        self.format.is_some_and(|Format(_, _, exponent, fraction)| {
            bits & ones(self.bits - 1) > ones(exponent) << fraction
        })
    }

    /// The bits of one element.
    pub fn draw(self, rng: &mut impl Rng) -> u128 {
        let any = rng.random::<u128>();
        let Some(Format(_, _, exponent_bits, fraction_bits)) = self.format else {
            let (small, place) =
                (rng.random_range(0..self.bits + 2), rng.random_range(0..self.bits));
            let bases = [
                0,
                1 << (self.bits - 1),
                1 << place,
                small.into(),
                small.into(),
                any,
                any >> small.min(127),
            ];
            let value = bases.choose(rng).unwrap().wrapping_add_signed(rng.random_range(-1..=1));
            return (if rng.random_ratio(1, 5) { value.wrapping_neg() } else { value })
                & ones(self.bits);
        };
        let (top, bias) = (ones(exponent_bits), ones(exponent_bits - 1));
        let edge = bias + [7, 8, 15, 16, 31, 32, 63, 64, 127, 128].choose(rng).unwrap();
        let near = bias + rng.random_range(0..16) - 4;
        let exponent =
            *[0, 1, top - 1, top, edge, near, near, near, any >> 64 & top].choose(rng).unwrap();
        let short = any << rng.random_range(0..fraction_bits);
        let fraction = *[0, 0, 1, u128::MAX, short, short, any].choose(rng).unwrap();
        any >> 127 << (self.bits - 1)
            | exponent.min(top) << fraction_bits
            | fraction & ones(fraction_bits)
    }
}

impl std::fmt::Display for Type {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match (self.len, self.format) {
            (Some(len), _) => write!(f, "<{len} x {}>", self.element()),
            (None, Some(format)) => f.write_str(format.0),
            (None, None) => write!(f, "i{}", self.bits),
        }
    }
}

fn ones(bits: u32) -> u128 {
    u128::MAX >> (128 - bits)
}
