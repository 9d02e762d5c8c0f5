//! Attributes of functions, parameters, return values and call sites.

use strum::{EnumString, IntoStaticStr, VariantNames};

use super::{Bits, TypeId};

/// An attribute without arguments that has a meaning here. The rest are [`Attribute::Other`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Keyword {
    /// Always inlined.
    AlwaysInline,
    /// Touches only memory behind its arguments (up to LLVM 15).
    ArgMemOnly,
    /// Depends on the set of active lanes.
    Convergent,
    /// Must be a literal.
    ImmArg,
    /// Touches only hidden state (up to LLVM 15).
    InaccessibleMemOnly,
    /// Passed in a scalar register.
    InReg,
    /// Ends or has effects.
    MustProgress,
    /// The only way to the memory it accesses.
    NoAlias,
    /// Not the library function of that name.
    NoBuiltin,
    /// Does not call back into the module.
    NoCallback,
    /// Does not escape (up to LLVM 20).
    NoCapture,
    /// Never inlined.
    NoInline,
    /// Poison if null.
    NonNull,
    /// Does not reach itself.
    NoRecurse,
    /// Does not return.
    NoReturn,
    /// Does not synchronise.
    NoSync,
    /// Undefined behaviour if undef or poison.
    NoUndef,
    /// Does not throw.
    NoUnwind,
    /// Address 0 can be accessed.
    #[strum(serialize = "null_pointer_is_valid")]
    NullPointerIsValid,
    /// Not optimised.
    OptNone,
    /// No access.
    ReadNone,
    /// No write.
    ReadOnly,
    /// The function returns this argument.
    Returned,
    /// Instrumented by ASan.
    #[strum(serialize = "sanitize_address")]
    SanitizeAddress,
    /// Sign-extended by the ABI.
    SignExt,
    /// Has no effect and no undefined behaviour.
    Speculatable,
    /// Respects the float environment.
    StrictFp,
    /// Comes back.
    WillReturn,
    /// No read.
    WriteOnly,
    /// Zero-extended by the ABI.
    ZeroExt,
}

/// An attribute that names a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum TypeAttribute {
    /// The argument is the address of a value in place.
    ByRef,
    /// The callee gets its own copy.
    ByVal,
    /// The pointee, for an intrinsic or assembly.
    ElementType,
    /// The argument block of a call.
    InAlloca,
    /// A copy that the caller made.
    Preallocated,
    /// Where the result goes.
    Sret,
}

/// What a function may do to one kind of memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Effect {
    /// It may read.
    pub reads: bool,
    /// It may write.
    pub writes: bool,
}

/// The `memory(...)` attribute.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct MemoryEffects {
    /// The effect on every location that is not listed.
    pub default: Effect,
    /// The listed locations, such as `argmem`.
    pub locations: Vec<(String, Effect)>,
}

impl MemoryEffects {
    /// The effect on the location of this name.
    pub fn on(&self, location: &str) -> Effect {
        self.locations.iter().find(|(name, _)| name == location).map_or(self.default, |at| at.1)
    }

    /// The effect on all memory together.
    pub fn overall(&self) -> Effect {
        self.locations.iter().fold(self.default, |all, (_, one)| Effect {
            reads: all.reads || one.reads,
            writes: all.writes || one.writes,
        })
    }
}

/// The words of `nofpclass` and their masks, wider classes before their parts.
pub(crate) const FLOAT_CLASSES: [(&str, u32); 16] = [
    ("all", 0x3ff),
    ("nan", 0x003),
    ("snan", 0x001),
    ("qnan", 0x002),
    ("inf", 0x204),
    ("ninf", 0x004),
    ("pinf", 0x200),
    ("zero", 0x060),
    ("nzero", 0x020),
    ("pzero", 0x040),
    ("sub", 0x090),
    ("nsub", 0x010),
    ("psub", 0x080),
    ("norm", 0x108),
    ("nnorm", 0x008),
    ("pnorm", 0x100),
];

/// One attribute.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Attribute {
    /// A bare keyword.
    Keyword(Keyword),
    /// `align N`.
    Align(u64),
    /// `dereferenceable(N)`.
    Dereferenceable(u64),
    /// `dereferenceable_or_null(N)`.
    DereferenceableOrNull(u64),
    /// `range(type low, high)`: a half-open range that may wrap.
    Range(TypeId, Bits, Bits),
    /// `nofpclass(...)`, as the mask that `llvm.is.fpclass` takes.
    NoFpClass(u32),
    /// `memory(...)`.
    Memory(MemoryEffects),
    /// `byref(type)` and its kin.
    Typed(TypeAttribute, TypeId),
    /// `"key"="value"`; the value is empty if there is none.
    String(String, String),
    /// Any other attribute, as its text, such as `captures(none)`.
    Other(String),
}

/// The attributes at one position. Attribute groups are expanded.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Attributes(pub Vec<Attribute>);

impl Attributes {
    /// Whether the keyword is present.
    pub fn has(&self, keyword: Keyword) -> bool {
        self.0.iter().any(|attribute| matches!(attribute, Attribute::Keyword(k) if *k == keyword))
    }

    /// The value of the string attribute `key`.
    pub fn string(&self, key: &str) -> Option<&str> {
        self.0.iter().rev().find_map(|attribute| match attribute {
            Attribute::String(name, value) if name == key => Some(value.as_str()),
            _ => None,
        })
    }

    /// The value of `align`.
    pub fn align(&self) -> Option<u64> {
        self.0.iter().find_map(|attribute| match attribute {
            Attribute::Align(bytes) => Some(*bytes),
            _ => None,
        })
    }

    /// The type that `kind` names.
    pub fn typed(&self, kind: TypeAttribute) -> Option<TypeId> {
        self.0.iter().find_map(|attribute| match attribute {
            Attribute::Typed(found, ty) if *found == kind => Some(*ty),
            _ => None,
        })
    }

    /// The memory effects of a function or call, from `memory(...)` or the older keywords.
    pub fn memory(&self) -> MemoryEffects {
        let stated = self.0.iter().find_map(|attribute| match attribute {
            Attribute::Memory(effects) => Some(effects.clone()),
            _ => None,
        });
        stated.unwrap_or_else(|| {
            let none = self.has(Keyword::ReadNone);
            let effect = Effect {
                reads: !none && !self.has(Keyword::WriteOnly),
                writes: !none && !self.has(Keyword::ReadOnly),
            };
            let only = |location: &str| MemoryEffects {
                default: Effect::default(),
                locations: vec![(location.to_owned(), effect)],
            };
            if self.has(Keyword::ArgMemOnly) {
                only("argmem")
            } else if self.has(Keyword::InaccessibleMemOnly) {
                only("inaccessiblemem")
            } else {
                MemoryEffects { default: effect, locations: Vec::new() }
            }
        })
    }

    /// Adds an attribute, in place of any other of its kind.
    pub fn set(&mut self, attribute: Attribute) {
        let same_kind = |old: &Attribute| match (old, &attribute) {
            (Attribute::String(a, _), Attribute::String(b, _)) => a == b,
            (Attribute::Typed(a, _), Attribute::Typed(b, _)) => a == b,
            (Attribute::Keyword(_) | Attribute::Other(_), new) => old == new,
            (_, new) => std::mem::discriminant(old) == std::mem::discriminant(new),
        };
        match self.0.iter().position(same_kind) {
            Some(at) => self.0[at] = attribute,
            None => self.0.push(attribute),
        }
    }

    /// Removes the string attribute `key`, and says whether it was there.
    pub fn remove_string(&mut self, key: &str) -> bool {
        let len = self.0.len();
        self.0.retain(|attribute| !matches!(attribute, Attribute::String(name, _) if name == key));
        self.0.len() < len
    }
}
