//! How a function treats denormal floats.

use amdsim_ir::{Attribute, FloatKind, Function};

/// What happens to a denormal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::EnumString)]
pub enum Denormal {
    /// It is kept.
    #[default]
    #[strum(serialize = "ieee")]
    Ieee,
    /// It becomes a zero of its own sign.
    #[strum(serialize = "preserve-sign", serialize = "preservesign")]
    PreserveSign,
    /// It becomes +0.
    #[strum(serialize = "positive-zero", serialize = "positivezero")]
    PositiveZero,
    /// The caller's mode decides.
    #[strum(serialize = "dynamic")]
    Dynamic,
}

/// The treatment of one float format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DenormalMode {
    /// What may happen to a denormal result.
    pub output: Denormal,
    /// What happens to a denormal operand.
    pub input: Denormal,
}

impl DenormalMode {
    /// Reads `output`, `output,input` or `output|input`.
    fn parse(text: &str) -> Option<Self> {
        let (output, input) = text.split_once([',', '|']).unwrap_or((text, text));
        Some(Self { output: output.trim().parse().ok()?, input: input.trim().parse().ok()? })
    }
}

/// The denormal modes of a function. The default keeps all denormals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DenormalModes {
    /// The mode of `float`.
    pub float: DenormalMode,
    /// The mode of every other format.
    pub other: DenormalMode,
}

impl DenormalModes {
    /// From `denormal_fpenv(...)`, or from `"denormal-fp-math"` and `"denormal-fp-math-f32"`.
    pub fn of(function: &Function) -> Self {
        let attributes = &function.attributes;
        let mut other = attributes.string("denormal-fp-math");
        let mut float = attributes.string("denormal-fp-math-f32");
        let environment = attributes.0.iter().find_map(|attribute| match attribute {
            Attribute::Other(text) => text.strip_prefix("denormal_fpenv"),
            _ => None,
        });
        for item in
            environment.iter().flat_map(|list| list.trim_matches([' ', '(', ')']).split(','))
        {
            match item.split_once(':') {
                Some((_, mode)) => float = Some(mode),
                None => other = Some(item),
            }
        }
        let other = other.and_then(DenormalMode::parse).unwrap_or_default();
        Self { float: float.and_then(DenormalMode::parse).unwrap_or(other), other }
    }

    /// The mode of one format.
    pub fn for_kind(&self, kind: FloatKind) -> DenormalMode {
        if kind == FloatKind::Float { self.float } else { self.other }
    }
}
