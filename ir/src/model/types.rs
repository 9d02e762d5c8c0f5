//! Types and their interner.

use std::ops::Index;
use std::sync::OnceLock;

use cranelift_entity::PrimaryMap;
use rustc_hash::FxHashMap;
use strum::{EnumString, IntoStaticStr};

use super::TypeId;
use crate::layout::Shape;

/// An address space number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct AddrSpace(pub u32);

impl AddrSpace {
    /// Routed by address to global, LDS or private memory.
    pub const FLAT: Self = Self(0);
    /// Device memory.
    pub const GLOBAL: Self = Self(1);
    /// The global data share.
    pub const REGION: Self = Self(2);
    /// LDS, shared by one work-group.
    pub const LOCAL: Self = Self(3);
    /// Device memory that does not change during a kernel.
    pub const CONSTANT: Self = Self(4);
    /// Scratch, one copy per work-item.
    pub const PRIVATE: Self = Self(5);
    /// Constant memory behind a 32-bit address.
    pub const CONSTANT_32BIT: Self = Self(6);
    /// A buffer resource and an offset.
    pub const BUFFER_FAT: Self = Self(7);
    /// A buffer resource.
    pub const BUFFER_RESOURCE: Self = Self(8);
    /// A buffer resource, an offset and an index.
    pub const BUFFER_STRIDED: Self = Self(9);
}

/// A floating-point format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum FloatKind {
    /// IEEE binary16.
    Half,
    /// The upper half of a binary32.
    Bfloat,
    /// IEEE binary32.
    Float,
    /// IEEE binary64.
    Double,
    /// IEEE binary128.
    Fp128,
    /// The x87 format.
    #[strum(serialize = "x86_fp80")]
    X86Fp80,
    /// A pair of doubles.
    PpcFp128,
}

impl FloatKind {
    /// The width in bits.
    pub fn bits(self) -> u32 {
        match self {
            Self::Half | Self::Bfloat => 16,
            Self::Float => 32,
            Self::Double => 64,
            Self::X86Fp80 => 80,
            Self::Fp128 | Self::PpcFp128 => 128,
        }
    }
}

/// A literal or named structure.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StructType {
    /// The name without `%` (digits for a numbered type); `None` for a literal structure.
    pub name: Option<String>,
    /// The fields; empty if opaque.
    pub fields: Vec<TypeId>,
    /// Whether the fields have no padding.
    pub packed: bool,
    /// Whether the body is unknown.
    pub opaque: bool,
}

/// The type of a function.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    /// The return type.
    pub ret: TypeId,
    /// The types of the fixed parameters.
    pub params: Vec<TypeId>,
    /// Whether more arguments may follow.
    pub variadic: bool,
}

/// A type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Type {
    /// `void`.
    Void,
    /// An integer of this many bits.
    Int(u32),
    /// A floating-point number.
    Float(FloatKind),
    /// An opaque pointer.
    Ptr(AddrSpace),
    /// A fixed vector: element type and length.
    Vector(TypeId, u32),
    /// An array: element type and length.
    Array(TypeId, u64),
    /// A structure.
    Struct(StructType),
    /// A function.
    Function(Signature),
    /// `target("name", types..., numbers...)`.
    Target(String, Vec<TypeId>, Vec<u32>),
    /// `label`.
    Label,
    /// `metadata`.
    Metadata,
    /// `token`.
    Token,
}

/// The types of one module. A type's parts always have smaller ids than the type.
#[derive(Clone, Debug, Default)]
pub struct Types {
    table: PrimaryMap<TypeId, Type>,
    ids: FxHashMap<Type, TypeId>,
    shapes: PrimaryMap<TypeId, OnceLock<Shape>>,
}

impl Types {
    /// The id of `ty`, which is added if it is new.
    pub fn intern(&mut self, ty: Type) -> TypeId {
        if let Some(&id) = self.ids.get(&ty) {
            return id;
        }
        let id = self.table.push(ty.clone());
        self.ids.insert(ty, id);
        self.shapes.push(OnceLock::new());
        id
    }

    /// Where the layout of a type is cached.
    pub(crate) fn shape(&self, ty: TypeId) -> &OnceLock<Shape> {
        &self.shapes[ty]
    }

    /// All types, parts before wholes.
    pub fn iter(&self) -> impl Iterator<Item = (TypeId, &Type)> {
        self.table.iter()
    }

    /// `void`.
    pub fn void(&mut self) -> TypeId {
        self.intern(Type::Void)
    }

    /// The integer type of `bits` bits.
    pub fn int(&mut self, bits: u32) -> TypeId {
        self.intern(Type::Int(bits))
    }

    /// The pointer type of `space`.
    pub fn ptr(&mut self, space: AddrSpace) -> TypeId {
        self.intern(Type::Ptr(space))
    }

    /// The element type of a vector; any other type itself.
    pub fn scalar(&self, ty: TypeId) -> TypeId {
        match self[ty] {
            Type::Vector(element, _) => element,
            _ => ty,
        }
    }

    /// The length of a vector type.
    pub fn vector_len(&self, ty: TypeId) -> Option<u32> {
        match self[ty] {
            Type::Vector(_, len) => Some(len),
            _ => None,
        }
    }

    /// The width of an integer type, or of a vector's integer elements.
    pub fn int_bits(&self, ty: TypeId) -> Option<u32> {
        match self[self.scalar(ty)] {
            Type::Int(bits) => Some(bits),
            _ => None,
        }
    }

    /// The address space of a pointer type, or of a vector's pointer elements.
    pub fn addr_space(&self, ty: TypeId) -> Option<AddrSpace> {
        match self[self.scalar(ty)] {
            Type::Ptr(space) => Some(space),
            _ => None,
        }
    }

    /// The type of member `index` of a structure, array or vector. Only a structure checks the index.
    pub fn member(&self, ty: TypeId, index: u64) -> Option<TypeId> {
        match &self[ty] {
            Type::Vector(element, _) | Type::Array(element, _) => Some(*element),
            Type::Struct(body) => body.fields.get(usize::try_from(index).ok()?).copied(),
            _ => None,
        }
    }

    /// The type of what `extractvalue` finds at `index`, if that is within a structure or array.
    pub(crate) fn aggregate_member(&self, ty: TypeId, index: u32) -> Option<TypeId> {
        match self[ty] {
            Type::Array(element, len) => (u64::from(index) < len).then_some(element),
            Type::Struct(_) => self.member(ty, index.into()),
            _ => None,
        }
    }
}

impl Index<TypeId> for Types {
    type Output = Type;
    fn index(&self, id: TypeId) -> &Type {
        &self.table[id]
    }
}
