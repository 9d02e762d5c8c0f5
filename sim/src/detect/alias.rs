//! Claims that accesses make about each other: `noalias`, alias scopes, `!tbaa`, invariance.
//!
//! A first run only keeps, for each object, the [`Spread`] of each class of access.
//! If those of two classes that must stay apart may meet, the next run compares that object's
//! accesses byte by byte. Scopes and types are compared within one work-item, and scopes within
//! one call; accesses that a callee makes through a `noalias` argument are not attributed to it.

use std::ops::Range;

use amdsim_ir::{FuncId, MdId};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::spread::{Spread, hull, overlap};
use crate::code::SiteId;
use crate::machine::{Machine, Step};
use crate::memory::{Access, Origin, Region, Spot};
use crate::wave::lanes;
use crate::{Actor, Fault, FaultKind};

/// A set of accesses that others can claim to stay clear of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Scope {
    /// A scope of `!alias.scope`, and its domain.
    Declared(MdId, Option<MdId>),
    /// The accesses through this `noalias` parameter.
    Parameter(FuncId, u32),
}

impl Scope {
    fn shares_domain(self, other: Self) -> bool {
        match (self, other) {
            (Self::Declared(_, a), Self::Declared(_, b)) => a == b,
            _ => self == other,
        }
    }
}

/// A `!tbaa` tag: each type that the access lies in, with its offset there, from the base type
/// inwards to the accessed type and on to the root.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TbaaTag {
    pub(crate) path: Vec<(MdId, u64)>,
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

    fn scope_against(&self, other: &Self) -> Option<Scope> {
        self.shunned_by(other).or_else(|| other.shunned_by(self))
    }

    fn type_excludes(&self, other: &Self) -> bool {
        self.tbaa.as_ref().zip(other.tbaa.as_ref()).is_some_and(|(a, b)| a.excludes(b))
    }

    /// Whether the two may not touch the same byte if either writes.
    fn excludes(&self, other: &Self) -> bool {
        self.invariant
            || other.invariant
            || self.type_excludes(other)
            || self.scope_against(other).is_some()
    }
}

/// What one class of reads or writes has touched.
#[derive(Clone, Debug)]
struct Footprint {
    class: u32,
    writes: bool,
    spread: Spread,
    /// The footprints that it must not overlap.
    rivals: SmallVec<[u32; 4]>,
}

/// What has touched one object.
#[derive(Clone, Debug, Default)]
pub(crate) struct Footprints {
    classes: Vec<Footprint>,
    written: Option<Range<u64>>,
}

impl Footprints {
    /// Adds an access, and says whether it may meet one that it must stay clear of.
    #[inline(always)]
    fn add(&mut self, access: &Access, spread: &Spread, classes: &[AliasClass]) -> bool {
        let is_own = |each: &Footprint| each.class == access.class && each.writes == access.writes;
        let at = self
            .classes
            .iter()
            .position(is_own)
            .unwrap_or_else(|| self.start(access, spread, classes));
        self.classes[at].spread.widen(spread);
        let rivals = &self.classes[at].rivals;
        !rivals.is_empty()
            && rivals.iter().any(|&rival| self.classes[rival as usize].spread.may_meet(spread))
    }

    #[cold]
    fn start(&mut self, access: &Access, spread: &Spread, classes: &[AliasClass]) -> usize {
        let (class, writes, at) = (access.class, access.writes, self.classes.len());
        let mut rivals = SmallVec::new();
        for (index, other) in self.classes.iter_mut().enumerate() {
            if (writes || other.writes)
                && classes[class as usize].excludes(&classes[other.class as usize])
            {
                rivals.push(index as u32);
                other.rivals.push(at as u32);
            }
        }
        self.classes.push(Footprint { class, writes, spread: spread.clone(), rivals });
        at
    }
}

/// The last access of one class to a dword of a suspect.
#[derive(Clone, Copy)]
struct Touch {
    class: u32,
    writes: bool,
    /// One bit for each byte of the dword.
    bytes: u8,
    site: SiteId,
    item: Item,
    frame: u32,
    step: u64,
}

/// Group, wave and lane.
type Item = (u32, u32, u8);

/// The accesses to suspects.
#[derive(Default)]
pub(super) struct Records {
    /// By object, dword and work-item. For invariance, all work-items share one list as well.
    touches: FxHashMap<(Origin, u64, Option<Item>), SmallVec<[Touch; 2]>>,
    /// When each work-item last began a new instance of a scope.
    declared: FxHashMap<(MdId, Item), u64>,
    /// When each work-item last began the lifetime of an alloca.
    born: FxHashMap<(Origin, Item), u64>,
}

impl Machine<'_> {
    fn item(&self, lane: usize) -> Item {
        (self.group.number, self.wave.index, lane as u8)
    }

    /// Notes that an access touched `spread` of an object.
    #[inline(always)]
    pub(crate) fn screen(&mut self, origin: Origin, access: &Access, spread: Spread) {
        let classes = self.code.alias_classes.as_slice();
        if access.class == 0 && !access.writes && !access.noclobber || !self.detectors.enabled {
            return;
        }
        let Some(object) = self.object_mut(origin).filter(|object| object.writable) else { return };
        let (name, is_trusted, footprints) =
            (object.name, object.is_trusted, &mut object.footprints);
        let is_suspect = footprints.add(access, &spread, classes);
        let span = spread.span;
        let is_clobbered =
            access.noclobber && footprints.written.as_ref().is_some_and(|w| overlap(w, &span));
        if access.writes {
            footprints.written = Some(hull(footprints.written.as_ref().unwrap_or(&span), &span));
        }
        self.detectors.learnt.is_wary |= is_trusted && access.writes;
        if is_suspect {
            self.detectors.learnt.suspects.insert(name);
        }
        self.detectors.learnt.clobbered |= is_clobbered && !self.options.races;
    }

    /// `llvm.experimental.noalias.scope.decl`: earlier accesses belong to another instance.
    pub(crate) fn declare_scope(&mut self, scope: MdId) {
        if !self.detectors.known.suspects.is_empty() {
            for lane in lanes(self.wave.exec) {
                self.detectors.aliases.declared.insert((scope, self.item(lane)), self.record.steps);
            }
        }
    }

    /// An alloca starts a new life in the active lanes.
    pub(crate) fn forget_accesses(&mut self, origin: Origin) {
        let Some(name) = self.object(origin).map(|object| object.name) else { return };
        if self.detectors.suspects(name) {
            self.object_mut(origin).into_iter().for_each(|object| object.careful = true);
            for lane in lanes(self.wave.exec) {
                self.detectors.aliases.born.insert((origin, self.item(lane)), self.record.steps);
            }
        }
    }

    /// Compares one lane's access to a suspect with those before it.
    pub(super) fn check_aliases(&mut self, spot: Spot, access: &Access, span: Range<u64>) -> Step {
        let (item, classes) = (self.item(spot.lane), &self.code.alias_classes);
        let (class, writes, site) = (access.class, access.writes, access.site);
        let shares = (writes || classes[class as usize].invariant) && spot.region == Region::Global;
        for dword in (span.start & !3..span.end).step_by(4) {
            let bytes = (0..4)
                .filter(|at| span.contains(&(dword + at)))
                .fold(0, |bytes, at| bytes | 1 << at);
            let (frame, step) = (self.wave.frame.serial, self.record.steps);
            let touch = Touch { class, writes, bytes, site, item, frame, step };
            for owner in [Some(item)].into_iter().chain(shares.then_some(None)) {
                let list =
                    self.detectors.aliases.touches.entry((spot.origin, dword, owner)).or_default();
                list.retain(|old| (old.class, old.writes, old.bytes) != (class, writes, bytes));
                let earlier = list.clone();
                list.push(touch);
                for old in
                    earlier.iter().filter(|old| old.bytes & bytes != 0 && (old.writes || writes))
                {
                    if let Some((kind, claim)) = self.broken_claim(spot.origin, old, &touch) {
                        let (this, object) = (access.describe(), self.describe(spot.origin));
                        let detail = format!("{this} at offset {} of {object} {claim}", span.start);
                        let other = self.grid.item(old.item.0, old.item.1, old.item.2.into());
                        let related = Some(Actor { site: self.code.site(old.site), item: other });
                        self.report(Fault {
                            kind,
                            detail,
                            actor: self.actor(site, spot.lane),
                            related,
                        })?;
                    }
                }
            }
        }
        Ok(())
    }

    fn broken_claim(
        &self,
        origin: Origin,
        old: &Touch,
        new: &Touch,
    ) -> Option<(FaultKind, &'static str)> {
        let (a, b) = (
            &self.code.alias_classes[old.class as usize],
            &self.code.alias_classes[new.class as usize],
        );
        if (a.invariant || b.invariant) && origin.region() == Some(Region::Global) {
            return Some((
                FaultKind::FalseInvariant,
                "shares bytes between a store and an invariant load",
            ));
        }
        let records = &self.detectors.aliases;
        let is_older = |start: Option<&u64>| start.is_some_and(|&start| old.step < start);
        if old.item != new.item || is_older(records.born.get(&(origin, new.item))) {
            return None;
        }
        match a.scope_against(b).filter(|_| old.frame == new.frame) {
            Some(Scope::Parameter(..)) => Some((
                FaultKind::FalseNoalias,
                "overlaps an access that a noalias parameter keeps apart from it",
            )),
            Some(Scope::Declared(scope, _))
                if !is_older(records.declared.get(&(scope, new.item))) =>
            {
                Some((
                    FaultKind::FalseNoalias,
                    "overlaps an access that !noalias keeps apart from it",
                ))
            }
            _ => a.type_excludes(b).then_some((
                FaultKind::FalseTbaa,
                "overlaps an access whose !tbaa type cannot alias it",
            )),
        }
    }
}
