//! What the symbol of a library function says beyond its signature in the IR.

use std::borrow::Cow;

use crate::number::{Rounding, Signedness};

const ROUNDINGS: [(&str, Rounding); 4] = [
    ("_rte", Rounding::NearestEven),
    ("_rtz", Rounding::TowardZero),
    ("_rtp", Rounding::Up),
    ("_rtn", Rounding::Down),
];

const TYPES: [&str; 11] =
    ["char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float", "double"];

/// A parsed symbol.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Name<'a> {
    /// The name of its rows: without types, vector length, `_explicit` or rounding mode.
    pub(crate) stem: Cow<'a, str>,
    /// Whether the first parameter, or what that points at, is a signed integer.
    pub(super) signedness: Signedness,
    /// The bytes that an array of what the first parameter points at gives each element.
    pub(super) element_bytes: Option<u64>,
    pub(super) rounding: Option<Rounding>,
    /// For a conversion, whether it saturates and whether its result is signed.
    pub(super) saturates: bool,
    pub(super) result_signedness: Signedness,
}

impl<'a> Name<'a> {
    /// Parses a symbol that has the form of one of the libraries.
    pub(crate) fn parse(symbol: &'a str) -> Option<Self> {
        match symbol.strip_prefix("__ocml_").or_else(|| symbol.strip_prefix("__ockl_")) {
            Some(name) => Some(Self::of_rocm(name)),
            None => Self::of_opencl(symbol.strip_prefix("_Z")?),
        }
    }

    /// ROCm's names end in their types, as in `mul_hi_i32` and `cvtrtz_f16_f32`.
    fn of_rocm(mut stem: &'a str) -> Self {
        let is_type = |word: &str| {
            let bits = word.trim_start_matches('2').strip_prefix(['i', 'u', 'f']);
            matches!(bits, Some("8" | "16" | "32" | "64"))
        };
        let mut signedness = Signedness::Unsigned;
        while let Some((rest, ty)) = stem.rsplit_once('_').filter(|(_, last)| is_type(last)) {
            stem = rest;
            signedness = Signedness::signed_if(ty.starts_with('i'));
        }
        Self { stem: stem.into(), signedness, ..Self::default() }
    }

    /// OpenCL's names are mangled as in the Itanium C++ ABI.
    fn of_opencl(mangled: &'a str) -> Option<Self> {
        let (whole, params) = identifier(mangled)?;
        let mode =
            |&(suffix, mode): &(&str, Rounding)| Some((whole.strip_suffix(suffix)?, Some(mode)));
        let (bare, rounding) = ROUNDINGS.iter().find_map(mode).unwrap_or((whole, None));
        let unsaturated = bare.strip_suffix("_sat").unwrap_or(bare);
        let scalar = unsaturated.trim_end_matches(|c: char| c.is_ascii_digit());
        let target = scalar.strip_prefix("convert_").filter(|ty| TYPES.contains(ty));
        let stem = match whole.strip_prefix("atom_") {
            _ if target.is_some() => "convert".into(),
            _ if whole.starts_with("vload") || whole.starts_with("vstore") => scalar.into(),
            Some(operation) => format!("atomic_{operation}").into(),
            None => whole.strip_suffix("_explicit").unwrap_or(whole).into(),
        };
        let first = element(params);
        Some(Self {
            stem,
            signedness: Signedness::signed_if(
                first.is_some_and(|(letter, _)| "acsilx".contains(letter)),
            ),
            element_bytes: first.map(|(_, bytes)| bytes),
            rounding,
            saturates: unsaturated != bare,
            result_signedness: Signedness::signed_if(target.is_some_and(|ty| !ty.starts_with('u'))),
        })
    }
}

/// The number at the start of `text`, and the rest.
fn number(text: &str) -> Option<(u16, &str)> {
    let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
    Some((digits.parse().ok()?, rest))
}

/// An identifier behind its length, and the rest.
fn identifier(text: &str) -> Option<(&str, &str)> {
    let (len, rest) = number(text)?;
    rest.split_at_checked(len.into())
}

/// The letter of the scalar in the type at the start of `params`, and the size of the scalar or
/// vector. Pointers and qualifiers are looked through.
fn element(mut params: &str) -> Option<(char, u64)> {
    let mut lanes = 1;
    loop {
        let mut rest = params.chars();
        let letter = rest.next()?;
        let bytes = match (letter, rest.as_str()) {
            ('P' | 'K' | 'V' | 'r', rest) => {
                params = rest;
                continue;
            }
            ('U', rest) => {
                params = identifier(rest)?.1;
                continue;
            }
            ('D', rest) if rest.starts_with('v') => {
                let (count, rest) = number(&rest[1..])?;
                lanes = u64::from(count).next_power_of_two();
                params = rest.strip_prefix('_')?;
                continue;
            }
            ('a' | 'c' | 'h', _) => 1,
            ('s' | 't', _) => 2,
            ('D', rest) if rest.starts_with('h') || rest.starts_with("F16_") => 2,
            ('i' | 'j' | 'f', _) => 4,
            ('l' | 'm' | 'x' | 'y' | 'd', _) => 8,
            _ => return None,
        };
        return Some((letter, lanes * bytes));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symbols_give_stem_sign_and_size() {
        for (symbol, stem, is_signed, bytes) in [
            ("_Z3maxDv3_sS_", "max", true, Some(8)),
            ("_Z8atom_minPU3AS3Vmm", "atomic_min", false, Some(8)),
            (
                "_Z25atomic_fetch_max_explicitPU3AS1VU7_Atomicii12memory_order",
                "atomic_fetch_max",
                true,
                Some(4),
            ),
            ("_Z18vstorea_half16_rtzDv16_fmPU3AS1Dh", "vstorea_half", false, Some(64)),
            ("_Z22convert_uchar4_sat_rteDv4_f", "convert", false, Some(16)),
            ("_Z7add_satcc", "add_sat", true, Some(1)),
            ("_Z4exp2Dh", "exp2", false, Some(2)),
            ("__ockl_mul24_i32", "mul24", true, None),
            ("__ocml_exp2_2f16", "exp2", false, None),
        ] {
            let name = Name::parse(symbol).unwrap();
            assert_eq!(
                (&*name.stem, name.signedness.is_signed(), name.element_bytes),
                (stem, is_signed, bytes)
            );
        }
    }

    #[test]
    fn other_symbols_are_not_parsed() {
        for symbol in ["sin", "_Z", "_Z9sin", "_ZN3std3sinEf", "_Z1é", "_Z99999999999999999999999f"]
        {
            assert_eq!(Name::parse(symbol), None, "{symbol}");
        }
    }
}
