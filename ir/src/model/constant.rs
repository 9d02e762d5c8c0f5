//! Constants and their interner.

use std::ops::Index;

use cranelift_entity::PrimaryMap;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{AliasId, ConstId, FuncId, GlobalId, Op, TypeId};

/// A bit pattern of any width. Bits above the width of its type are zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bits(SmallVec<[u64; 2]>);

impl Bits {
    /// From 64-bit words, least significant first.
    pub fn from_words(words: &[u64]) -> Self {
        let len = words.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
        Self(SmallVec::from_slice(&words[..len]))
    }

    /// `value`, sign-extended or truncated to `width` bits.
    pub fn from_signed(value: i64, width: u32) -> Self {
        let mut words: SmallVec<[u64; 2]> =
            SmallVec::from_elem((value >> 63) as u64, width.div_ceil(64) as usize);
        words[0] = value as u64;
        let last = words.len() - 1;
        words[last] &= u64::MAX >> (width.wrapping_neg() % 64);
        Self::from_words(&words)
    }

    /// The words up to the last that is not zero, least significant first.
    pub fn words(&self) -> &[u64] {
        &self.0
    }

    /// Bits `64 * index` and up.
    pub fn word(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }

    /// The value, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        (self.0.len() <= 1).then(|| self.word(0))
    }

    /// The low 64 bits after sign extension from `width` bits.
    pub fn low_signed(&self, width: u32) -> i64 {
        let shift = 64 - width.min(64);
        (self.word(0) << shift) as i64 >> shift
    }
}

impl From<u64> for Bits {
    fn from(value: u64) -> Self {
        Self::from_words(&[value])
    }
}

/// Something with a name and an address at module level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Symbol {
    /// A global variable.
    Global(GlobalId),
    /// A function.
    Function(FuncId),
    /// An alias.
    Alias(AliasId),
}

/// An inline assembly callee.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct InlineAsm {
    /// The assembly text.
    pub text: Vec<u8>,
    /// The constraint string.
    pub constraints: String,
    /// `sideeffect`.
    pub side_effect: bool,
    /// The other keywords, such as `alignstack`.
    pub keywords: Vec<String>,
}

/// A constant, without its type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Constant {
    /// A scalar integer.
    Int(Bits),
    /// A scalar float, as the bits of its own format.
    Float(Bits),
    /// All bits zero in any other type: `null`, `zeroinitializer` or `none`.
    Zero,
    /// `undef`.
    Undef,
    /// `poison`.
    Poison,
    /// The members of a structure, array or vector. `splat (...)` is spelled out.
    Aggregate(Vec<ConstId>),
    /// An array of `i8`, written `c"..."`.
    Bytes(Vec<u8>),
    /// The address of a symbol.
    Symbol(Symbol),
    /// A constant expression. Every operand is a [`Value::Const`](super::Value::Const).
    Expr(Box<Op>),
    /// Inline assembly.
    Asm(Box<InlineAsm>),
}

/// The constants of one module. A constant's parts always have smaller ids than the constant.
#[derive(Clone, Debug, Default)]
pub struct Constants {
    table: PrimaryMap<ConstId, (TypeId, Constant)>,
    ids: FxHashMap<(TypeId, Constant), ConstId>,
    /// The bounds of each `getelementptr inrange`, and the same entries by plain form and bounds.
    in_ranges: FxHashMap<ConstId, [i64; 2]>,
    ranged_ids: FxHashMap<(ConstId, [i64; 2]), ConstId>,
}

impl Constants {
    /// A copy of a `getelementptr` expression that is marked `inrange`.
    pub(crate) fn with_in_range(&mut self, plain: ConstId, range: [i64; 2]) -> ConstId {
        *self.ranged_ids.entry((plain, range)).or_insert_with(|| {
            let id = self.table.push(self.table[plain].clone());
            self.in_ranges.insert(id, range);
            id
        })
    }

    /// The bounds of a `getelementptr` expression that is marked `inrange`.
    pub(crate) fn in_range(&self, id: ConstId) -> Option<[i64; 2]> {
        self.in_ranges.get(&id).copied()
    }

    /// The id of `constant` at type `ty`, which is added if it is new.
    pub fn intern(&mut self, ty: TypeId, constant: Constant) -> ConstId {
        *self.ids.entry((ty, constant)).or_insert_with_key(|key| self.table.push(key.clone()))
    }

    /// The type of a constant.
    pub fn type_of(&self, id: ConstId) -> TypeId {
        self.table[id].0
    }

    /// All constants, parts before wholes, whether or not anything still uses them.
    pub fn iter(&self) -> impl Iterator<Item = (ConstId, &Constant)> {
        self.table.iter().map(|(id, (_, constant))| (id, constant))
    }
}

impl Index<ConstId> for Constants {
    type Output = Constant;
    fn index(&self, id: ConstId) -> &Constant {
        &self.table[id].1
    }
}
