//! The hazards of CDNA's matrix and dot instructions, which take several passes through their unit.
//!
//! The figures of gfx942 and gfx950 are those of the table "VOP3P-Matrix Opcodes Required NOPs" in
//! AMD's manuals. Those of gfx908 and gfx90a, and of `double` on gfx950, are what llc pads to.

use amdsim_asm::model::{Register, Value};
use amdsim_gcn::{Features, Target};

use super::{LONGEST, Need, Pair, Rule, states};
use crate::front::asm::usage::{EXEC, Unit, Usage};

/// The generations of the matrix unit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cdna {
    One,
    Two,
    Three,
    Four,
}

impl Cdna {
    fn of(target: &Target) -> Option<Self> {
        let features = [
            (Features::MFMA_GFX950, Self::Four),
            (Features::MFMA_GFX940, Self::Three),
            (Features::MFMA_GFX90A, Self::Two),
            (Features::MFMA, Self::One),
        ];
        features.into_iter().find(|row| target.processor.features.contains(row.0)).map(|row| row.1)
    }
}

/// What the factors of a matrix instruction are, which decides its pipeline.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Factors {
    /// Narrower than `float`; before CDNA 3, `float` too.
    Narrow,
    Single,
    Double,
}

#[derive(Clone, Copy)]
struct Matrix {
    cdna: Cdna,
    factors: Factors,
    passes: u32,
    result: Register,
}

impl Matrix {
    fn of(usage: &Usage, target: &Target) -> Option<Self> {
        let cdna = Cdna::of(target)?;
        let name = usage.name.strip_prefix("v_mfma_")?;
        let (result_type, shape) = name.trim_start_matches("scale_").split_once('_')?;
        let rows: u32 = shape.split_once('x')?.0.parse().ok()?;
        let factors = match result_type {
            "f64" => Factors::Double,
            _ if cdna >= Cdna::Three && shape.ends_with("_f32") => Factors::Single,
            _ => Factors::Narrow,
        };
        let passes = match factors {
            Factors::Double if rows == 4 => 4,
            Factors::Double if cdna == Cdna::Four => 16,
            Factors::Narrow if shape.ends_with("_f8f6f4") && has_byte_factor(usage) => rows / 2,
            Factors::Narrow if cdna >= Cdna::Three && !shape.contains("b_") => rows / 4,
            _ => rows / 2,
        };
        Some(Self { cdna, factors, passes, result: usage.register(0)? })
    }

    /// The wait states after which the vector ALU, or a matrix instruction's factor, gets its result.
    fn latency(self) -> u32 {
        match (self.factors, self.cdna) {
            (Factors::Double, _) if self.passes == 4 => 6,
            (Factors::Single, _) | (_, Cdna::One) => self.passes + 2,
            (Factors::Narrow, Cdna::Four) if self.passes > 2 => self.passes + 4,
            _ => self.passes + 3,
        }
    }

    /// The wait states after which `next` can add to registers that overlap its result.
    fn until_accumulated_by(self, next: Self, addend: Register) -> u32 {
        let is_double = |matrix: Self| matrix.factors == Factors::Double;
        match (self.factors, self.cdna) {
            (Factors::Double, _) if addend == self.result => {
                4 * u32::from(self.passes == 4 && next.passes == 4 && is_double(next))
            }
            _ if addend == self.result => {
                2 * u32::from(self.passes == 2 && self.cdna >= Cdna::Three)
            }
            (_, Cdna::One) => 2,
            (Factors::Single | Factors::Double, _) if next.factors == Factors::Narrow => 0,
            (Factors::Double, _) if self.passes == 4 => 4,
            (Factors::Single, _) => self.passes,
            (Factors::Narrow, Cdna::Two) => self.passes + u32::from(is_double(next)),
            (Factors::Narrow, Cdna::Four) if self.passes > 2 => self.passes + 2,
            _ => self.passes + 1,
        }
    }
}

/// Whether an `f8f6f4` instruction has a factor of 8 bits, which doubles its passes.
fn has_byte_factor(usage: &Usage) -> bool {
    let is_narrower = |name| matches!(usage.modifier(name), Some(Value::Integer(2..)));
    !(is_narrower("cbsz") && is_narrower("blgp"))
}

fn is_matrix(usage: &Usage) -> bool {
    usage.is(&["v_mfma_", "v_smfmac_"])
}

/// The first instruction of `pair`, if it is the last matrix instruction to write any of `register`.
fn producer(pair: &Pair, register: Register) -> Option<Matrix> {
    let writes =
        |usage: &Usage| usage.writes.iter().any(|own| own.overlaps(register)) && is_matrix(usage);
    let is_last = writes(pair.first) && !pair.between.iter().any(|usage| writes(usage));
    is_last.then(|| Matrix::of(pair.first, pair.target))?
}

/// The most that `need` asks of the matrix instructions which write `registers`.
fn most(
    pair: &Pair,
    registers: impl IntoIterator<Item = Register>,
    need: impl Fn(Matrix) -> u32,
) -> Option<Need> {
    registers
        .into_iter()
        .filter_map(|register| producer(pair, register))
        .map(need)
        .max()
        .map(Need::WaitStates)
}

fn has_matrices(target: &Target) -> bool {
    Cdna::of(target).is_some()
}

fn from_cdna2(target: &Target) -> bool {
    Cdna::of(target) >= Some(Cdna::Two)
}

pub(super) const RULES: &[Rule] = &[
    Rule {
        what: "a read of a matrix instruction's result",
        holds_on: has_matrices,
        reach: LONGEST,
        need: read_of_result,
    },
    Rule {
        what: "a matrix instruction that adds to a part of another's result",
        holds_on: has_matrices,
        reach: LONGEST,
        need: |p| {
            let addend = p.second.register(3)?;
            let first = producer(p, addend)?;
            Some(Need::WaitStates(
                first.until_accumulated_by(Matrix::of(p.second, p.target)?, addend),
            ))
        },
    },
    Rule {
        what: "a write over a matrix instruction's result",
        holds_on: has_matrices,
        reach: LONGEST,
        need: |p| {
            let is_plain = p.is_vector_pair() && !is_matrix(p.second);
            most(p, p.second.writes.iter().copied().filter(|_| is_plain), |first| {
                match (first.cdna, first.factors) {
                    (Cdna::One, _) => first.passes - 1,
                    (_, Factors::Double) => first.latency().min(11),
                    _ => first.latency(),
                }
            })
        },
    },
    Rule {
        what: "a write over the addend that a matrix instruction is reading",
        holds_on: from_cdna2,
        reach: LONGEST,
        need: |p| {
            let overlaps = |usage: &Usage| {
                usage
                    .register(3)
                    .is_some_and(|addend| p.second.writes.iter().any(|own| own.overlaps(addend)))
                    && is_matrix(usage)
            };
            let is_last = p.is_vector_pair()
                && overlaps(p.first)
                && !p.between.iter().any(|usage| overlaps(usage));
            let first =
                Matrix::of(p.first, p.target).filter(|_| is_last && !is_matrix(p.second))?;
            states(first.factors == Factors::Narrow, first.passes - 1)
        },
    },
    Rule {
        what: "a matrix instruction that reads what the vector ALU has written",
        holds_on: from_cdna2,
        reach: 2,
        need: |p| {
            states(
                p.is_vector_pair()
                    && is_matrix(p.second)
                    && p.feeds()
                    && !is_matrix(p.first)
                    && !p.first.is(&["v_dot"]),
                2,
            )
        },
    },
    Rule {
        what: "a matrix instruction after the vector ALU has written exec",
        holds_on: has_matrices,
        reach: 4,
        need: |p| states(p.is_vector_pair() && p.writes([EXEC]) && is_matrix(p.second), 4),
    },
    Rule {
        what: "a use of a dot instruction's result by another sort of instruction",
        holds_on: from_cdna2,
        reach: 3,
        need: |p| {
            let is_other =
                p.first.is(&["v_dot"]) && p.first.name != p.second.name && !is_matrix(p.second);
            let is_replaced = p
                .between
                .iter()
                .any(|usage| usage.is(&["v_dot"]) && p.writes(usage.writes.iter().copied()));
            states(
                is_other && !is_replaced && (p.feeds() || p.is_vector_pair() && p.overwrites()),
                3,
            )
        },
    },
];

fn read_of_result(pair: &Pair) -> Option<Need> {
    let second = pair.second;
    if is_matrix(second) {
        // The operands behind the addend are scales.
        let factors = [1, 2, 4, 5].into_iter().filter_map(|index| second.register(index));
        return most(
            pair,
            factors,
            |first| if first.cdna == Cdna::One { 4 } else { first.latency() },
        );
    }
    most(pair, second.reads.iter().copied(), |first| match (first.factors, second.unit) {
        (Factors::Double, unit) if unit != Unit::Vector => {
            if first.passes == 4 {
                9
            } else {
                18
            }
        }
        _ => first.latency(),
    })
}
