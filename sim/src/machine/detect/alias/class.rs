//! What an access claims about others. Scopes, functions and types go by the front end's numbers.

/// A set of accesses that others can claim to stay clear of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Scope {
    /// A scope of `!alias.scope`, and its domain.
    Declared { scope: u32, domain: Option<u32> },
    /// The accesses through this `noalias` parameter.
    Parameter { function: u32, index: u32 },
}

impl Scope {
    fn shares_domain(self, other: Self) -> bool {
        match (self, other) {
            (Self::Declared { domain: a, .. }, Self::Declared { domain: b, .. }) => a == b,
            _ => self == other,
        }
    }
}

/// A `!tbaa` tag: each type that the access lies in, with its offset there, from the base type
/// inwards to the accessed type and on to the root.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TbaaTag {
    pub(crate) path: Vec<(u32, u64)>,
    /// Whether the accessed type is the base type.
    pub(crate) whole: bool,
}

impl TbaaTag {
    /// Whether the other access may be to this one's object, or to a part of it.
    fn covers(&self, other: &Self) -> bool {
        let Some(&(base, offset)) = self.path.first() else { return true };
        other.path.iter().any(|step| step.0 == base && (self.whole || step.1 == offset))
    }

    fn excludes(&self, other: &Self) -> bool {
        let root = |tag: &Self| tag.path.last().map(|step| step.0);
        root(self) == root(other) && !self.covers(other) && !other.covers(self)
    }
}

/// What an access claims about others.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct AliasClass {
    pub(crate) tbaa: Option<TbaaTag>,
    /// The scopes that it is in.
    pub(crate) scopes: Vec<Scope>,
    /// The scopes that it stays clear of.
    pub(crate) noalias: Vec<Scope>,
    /// Whether nothing may write what it reads.
    pub(crate) invariant: bool,
}

impl AliasClass {
    /// A scope of `self`, if `other` stays clear of all that `self` has in that scope's domain.
    fn shunned_by(&self, other: &Self) -> Option<Scope> {
        self.scopes.iter().copied().find(|&scope| {
            let mut domain = self.scopes.iter().filter(|each| each.shares_domain(scope));
            domain.all(|each| other.noalias.contains(each))
        })
    }

    pub(super) fn scope_against(&self, other: &Self) -> Option<Scope> {
        self.shunned_by(other).or_else(|| other.shunned_by(self))
    }

    pub(super) fn type_excludes(&self, other: &Self) -> bool {
        self.tbaa.as_ref().zip(other.tbaa.as_ref()).is_some_and(|(a, b)| a.excludes(b))
    }

    /// Whether the two may not touch the same byte if either writes.
    pub(super) fn excludes(&self, other: &Self) -> bool {
        self.invariant
            || other.invariant
            || self.type_excludes(other)
            || self.scope_against(other).is_some()
    }
}
