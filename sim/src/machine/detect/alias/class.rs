//! What an access claims about others. Scopes, loops and types go by the front end's numbers.

use crate::machine::memory::Loans;

/// More classes than this are not compared in pairs ahead of a run.
const MAX_COMPARED: usize = 64;

/// A scope of `!alias.scope`: a set of accesses that others can claim to stay clear of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Scope {
    pub(crate) id: u32,
    pub(crate) domain: Option<u32>,
}

/// How a pointer stands to the `noalias` parameters of the calls that are under way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Basis {
    /// Those that it is based on.
    pub(crate) based: Loans,
    /// Those that it is sure not to be based on.
    pub(crate) apart: Loans,
}

impl Basis {
    /// The parameters on which just one of the two is based.
    pub(super) fn parting(self, other: Self) -> Loans {
        self.based & other.apart | self.apart & other.based
    }
}

/// All that decides which other accesses one may not meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kind {
    /// An index into the alias classes.
    pub(crate) class: u32,
    pub(crate) basis: Basis,
    pub(crate) writes: bool,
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
    /// The loops in which it depends on no other iteration.
    pub(crate) parallel_loops: Vec<u32>,
}

impl AliasClass {
    /// A scope of `self`, if `other` stays clear of all that `self` has in that scope's domain.
    fn shunned_by(&self, other: &Self) -> Option<Scope> {
        self.scopes.iter().copied().find(|&scope| {
            let mut domain = self.scopes.iter().filter(|each| each.domain == scope.domain);
            domain.all(|each| other.noalias.contains(each))
        })
    }

    pub(super) fn scope_against(&self, other: &Self) -> Option<Scope> {
        self.shunned_by(other).or_else(|| other.shunned_by(self))
    }

    pub(super) fn type_excludes(&self, other: &Self) -> bool {
        self.tbaa.as_ref().zip(other.tbaa.as_ref()).is_some_and(|(a, b)| a.excludes(b))
    }

    /// The loops in which both claim to depend on no other iteration.
    pub(super) fn loops_with(&self, other: &Self) -> impl Iterator<Item = u32> {
        self.parallel_loops.iter().copied().filter(|each| other.parallel_loops.contains(each))
    }

    /// Whether the two may not touch the same byte if either writes.
    pub(super) fn excludes(&self, other: &Self) -> bool {
        self.invariant || other.invariant || self.is_apart_from(other)
    }

    fn is_apart_from(&self, other: &Self) -> bool {
        self.type_excludes(other)
            || self.scope_against(other).is_some()
            || self.loops_with(other).next().is_some()
    }

    /// For each of `classes`, whether a read in it can break a claim that a read with no class
    /// would not. Most kernels have one type, which then excludes nothing.
    pub(crate) fn find_contested(classes: &[Self]) -> Vec<bool> {
        let is_contested = |class: &Self| {
            *class != Self::default()
                && (classes.len() > MAX_COMPARED
                    || class.invariant
                    || classes.iter().any(|other| class.is_apart_from(other)))
        };
        classes.iter().map(is_contested).collect()
    }
}
