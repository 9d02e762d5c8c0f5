//! What a launch file says about memory beyond its first bytes: names, types, shapes, and what the
//! kernel should leave there.

use amdsim_ir::FloatKind;
use rustc_hash::FxHashMap;

use super::scalar::Scalar;
use super::syntax::{Node, Result};
use crate::outcome::Place;

/// The type of an array's elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ElementType {
    /// A byte that is 0 or 1.
    Bool,
    /// A signed integer of this many bits.
    Signed(u32),
    /// An unsigned integer of this many bits.
    Unsigned(u32),
    /// A float.
    Float(FloatKind),
}

impl ElementType {
    /// The type that `node` names.
    pub(super) fn named(node: Node) -> Result<Self> {
        let is_unsigned = node.string()?.starts_with(['u', 'U']);
        Ok(match Scalar::element(node)? {
            Scalar::Int(bits) if is_unsigned => Self::Unsigned(bits),
            Scalar::Int(bits) => Self::Signed(bits),
            Scalar::Float(format) => Self::Float(format),
        })
    }

    pub(super) fn scalar(self) -> Scalar {
        match self {
            Self::Bool => Scalar::Int(8),
            Self::Signed(bits) | Self::Unsigned(bits) => Scalar::Int(bits),
            Self::Float(format) => Scalar::Float(format),
        }
    }

    /// The size of one element.
    pub fn bytes(self) -> usize {
        self.scalar().bytes()
    }

    /// Its name in launch files.
    pub fn name(self) -> String {
        match self {
            Self::Bool => "u8".to_owned(),
            Self::Unsigned(bits) => format!("u{bits}"),
            _ => self.scalar().name(),
        }
    }
}

/// How a block of bytes is read as an array.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArrayType {
    /// The type of its elements.
    pub element: ElementType,
    /// The length of each axis. The last varies fastest.
    pub shape: Vec<u64>,
}

impl ArrayType {
    /// One axis, with as many elements as `bytes` bytes hold.
    pub fn flat(element: ElementType, bytes: usize) -> Self {
        Self { element, shape: vec![(bytes / element.bytes()) as u64] }
    }
}

/// Bytes with their type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Array {
    /// The type.
    pub ty: ArrayType,
    /// The elements, little-endian.
    pub bytes: Vec<u8>,
}

impl Array {
    pub(super) fn count(&self) -> usize {
        self.bytes.len() / self.ty.element.bytes()
    }
}

/// How far a result may be from what is expected: `absolute + relative * |expected|`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    /// The part that is the same for all values.
    pub absolute: f64,
    /// The part that grows with the expected value.
    pub relative: f64,
}

/// What a kernel should leave in one place.
#[derive(Clone, Debug, PartialEq)]
pub struct Expectation {
    /// The place.
    pub place: Place,
    /// A value for each of its elements. Their type may be another.
    pub values: Array,
    /// How close is close enough.
    pub tolerance: Tolerance,
}

/// What a launch file says about memory beyond its first bytes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LaunchData {
    /// The names of the buffers that have one, by their index.
    pub names: FxHashMap<usize, String>,
    /// The type of each place that the file declares.
    pub types: FxHashMap<Place, ArrayType>,
    /// The expected outputs.
    pub expected: Vec<Expectation>,
}
