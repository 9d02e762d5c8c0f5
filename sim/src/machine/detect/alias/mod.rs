//! Claims that accesses make about each other: `noalias`, alias scopes, `!tbaa`, invariance and
//! parallel loops.
//!
//! A first run only screens: it keeps the [`Footprints`] of each object. If those of two kinds of
//! access that must stay apart may meet, the next run keeps their bytes. If they do share one, the
//! object is a *suspect*, and in a third run the [`AliasDetector`] compares its accesses work-item
//! by work-item.
//!
//! Types and loops are compared within one work-item, and scopes and loops within one call.

mod bytes;
mod class;
mod screen;

use std::ops::Range;

pub(crate) use class::{AliasClass, Basis, Kind, Scope, TbaaTag};
use rustc_hash::FxHashMap;
pub(crate) use screen::{Footprints, Nearness};
use smallvec::SmallVec;

use crate::machine::code::SiteId;
use crate::machine::memory::{Loans, Provenance, Region};
use crate::machine::wave::ItemId;

/// A claim that two accesses break by sharing a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    Invariant,
    NoaliasParameter,
    NoaliasScope,
    ParallelLoop,
    Tbaa,
}

/// Whose accesses `noalias` and scopes keep apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    /// Those of one work-item.
    Item,
    /// Also those of its group, since LLVM moves an access past a barrier on such a claim.
    Group,
}

/// A point in the run of a work-item.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moment {
    /// The number of the instruction in the run.
    pub(crate) step: u64,
    /// The number of barriers that it has passed.
    pub(crate) barriers: u32,
}

/// Something that begins anew, so that claims about it do not reach back to earlier accesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Instance {
    Scope(u32),
    Loop(u32),
    Iteration(u32),
    Lifetime(Provenance),
}

/// One lane's access to a suspect.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    pub(crate) kind: Kind,
    pub(crate) site: SiteId,
    pub(crate) item: ItemId,
    /// Tells the call that made it from the wave's other calls.
    pub(crate) frame: u32,
    pub(crate) moment: Moment,
}

impl Touch {
    /// Whether it may have come after `start`, which is a moment of `item`.
    fn follows(&self, item: ItemId, start: Moment) -> bool {
        if self.item == item {
            self.moment.step >= start.step
        } else {
            self.moment.barriers >= start.barriers
        }
    }
}

/// An access of one kind to some bytes of a dword.
#[derive(Clone, Copy)]
struct DwordTouch {
    touch: Touch,
    /// One bit for each byte.
    bytes: u8,
}

/// Whose accesses a list holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Owner {
    Item(ItemId),
    Group(u32),
    /// The writes and invariant loads of all work-items.
    Launch,
}

/// The accesses to suspects.
pub(crate) struct AliasDetector {
    reach: Reach,
    /// By object, offset of the dword, and owner.
    touches: FxHashMap<(Provenance, u64, Owner), SmallVec<[DwordTouch; 2]>>,
    /// When each work-item last began each instance.
    starts: FxHashMap<(Instance, ItemId), Moment>,
}

impl AliasDetector {
    pub(crate) fn new(reach: Reach) -> Self {
        Self { reach, touches: FxHashMap::default(), starts: FxHashMap::default() }
    }

    /// `item` begins `instance`.
    pub(crate) fn start(&mut self, instance: Instance, item: ItemId, moment: Moment) {
        self.starts.insert((instance, item), moment);
    }

    /// Records an access to `span` of `object`. Returns each claim that it breaks, with the other
    /// access. `calls` has the loans and the start of each call that its wave is in.
    pub(crate) fn access(
        &mut self,
        classes: &[AliasClass],
        calls: &[(Loans, Moment)],
        object: Provenance,
        span: Range<u64>,
        touch: Touch,
    ) -> Vec<(Claim, Touch)> {
        let class = &classes[touch.kind.class as usize];
        let mut owners = SmallVec::<[Owner; 3]>::from_elem(Owner::Item(touch.item), 1);
        if object.region() == Some(Region::Global) && (touch.kind.writes || class.invariant) {
            owners.push(Owner::Launch);
        }
        if object.region() != Some(Region::Private) && self.reach == Reach::Group {
            owners.push(Owner::Group(touch.item.wave.group));
        }
        let mut broken = Vec::new();
        for dword in (span.start & !3..span.end).step_by(4) {
            let covered = (0..4).filter(|byte| span.contains(&(dword + byte)));
            let bytes = covered.fold(0, |bytes, byte| bytes | 1 << byte);
            for &owner in &owners {
                let key = (object, dword, owner);
                let mut list = self.touches.remove(&key).unwrap_or_default();
                for old in &list {
                    if old.bytes & bytes != 0
                        && (old.touch.kind.writes || touch.kind.writes)
                        && let Some(claim) =
                            self.broken_claim(classes, calls, object, &old.touch, &touch)
                    {
                        broken.push((claim, old.touch));
                    }
                }
                // A later access stands for an earlier one of its kind, unless that one is the
                // evidence of another iteration.
                let is_like = |old: &DwordTouch| (old.touch.kind, old.bytes) == (touch.kind, bytes);
                let is_evidence =
                    |old: &DwordTouch| self.is_carried(class, class, &old.touch, &touch);
                let evidence = list.iter().copied().find(|old| is_like(old) && is_evidence(old));
                list.retain(|old| !is_like(old));
                list.extend(evidence.into_iter().chain([DwordTouch { touch, bytes }]));
                self.touches.insert(key, list);
            }
        }
        broken
    }

    /// Whether `old` belongs to the `instance` that the work-item of `new` is in.
    fn is_within(&self, instance: Instance, old: &Touch, new: &Touch) -> bool {
        self.starts.get(&(instance, new.item)).is_none_or(|&start| old.follows(new.item, start))
    }

    /// Whether the accesses are in two iterations of a loop that their classes call parallel.
    fn is_carried(
        &self,
        old_class: &AliasClass,
        new_class: &AliasClass,
        old: &Touch,
        new: &Touch,
    ) -> bool {
        let is_parted = |id| {
            self.is_within(Instance::Loop(id), old, new)
                && !self.is_within(Instance::Iteration(id), old, new)
        };
        old.item == new.item
            && old.frame == new.frame
            && old_class.loops_with(new_class).any(is_parted)
    }

    /// The claim that two accesses break if they share a byte and one writes.
    fn broken_claim(
        &self,
        classes: &[AliasClass],
        calls: &[(Loans, Moment)],
        object: Provenance,
        old: &Touch,
        new: &Touch,
    ) -> Option<Claim> {
        let old_class = &classes[old.kind.class as usize];
        let new_class = &classes[new.kind.class as usize];
        if (old_class.invariant || new_class.invariant) && object.region() == Some(Region::Global) {
            return Some(Claim::Invariant);
        }
        let is_in_reach = match self.reach {
            Reach::Item => old.item == new.item,
            Reach::Group => old.item.wave.group == new.item.wave.group,
        };
        // An access is noted once more for each call that has a class of its own.
        let is_same_access = old.moment.step == new.moment.step && old.frame != new.frame;
        if !is_in_reach || is_same_access || !self.is_within(Instance::Lifetime(object), old, new) {
            return None;
        }
        let parting = old.kind.basis.parting(new.kind.basis);
        if calls
            .iter()
            .any(|&(loans, start)| loans.intersects(parting) && old.follows(new.item, start))
        {
            return Some(Claim::NoaliasParameter);
        }
        if old.frame == new.frame
            && let Some(scope) = old_class.scope_against(new_class)
            && self.is_within(Instance::Scope(scope.id), old, new)
        {
            return Some(Claim::NoaliasScope);
        }
        if self.is_carried(old_class, new_class, old, new) {
            return Some(Claim::ParallelLoop);
        }
        (old.item == new.item && old_class.type_excludes(new_class)).then_some(Claim::Tbaa)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::wave::WaveId;

    const SCOPE: u32 = 7;
    const PLAIN: u32 = 0;
    const INSIDE: u32 = 1;
    const OUTSIDE: u32 = 2;
    const INT: u32 = 3;
    const FLOAT: u32 = 4;
    const CHAR: u32 = 5;
    const INVARIANT: u32 = 6;

    fn classes() -> Vec<AliasClass> {
        let scope = vec![Scope { id: SCOPE, domain: Some(0) }];
        let typed = |path: &[u32]| AliasClass {
            tbaa: Some(TbaaTag { path: path.iter().map(|&ty| (ty, 0)).collect(), whole: true }),
            ..AliasClass::default()
        };
        let root = 0;
        vec![
            AliasClass::default(),
            AliasClass { scopes: scope.clone(), ..AliasClass::default() },
            AliasClass { noalias: scope, ..AliasClass::default() },
            typed(&[INT, CHAR, root]),
            typed(&[FLOAT, CHAR, root]),
            typed(&[CHAR, root]),
            AliasClass { invariant: true, ..AliasClass::default() },
        ]
    }

    fn item(lane: u8) -> ItemId {
        ItemId { wave: WaveId::default(), lane }
    }

    fn store(class: u32) -> Touch {
        let kind = Kind { class, basis: Basis::default(), writes: true };
        Touch { kind, site: SiteId(1), item: item(0), frame: 0, moment: at(1) }
    }

    fn load(class: u32) -> Touch {
        let store = store(class);
        Touch { kind: Kind { writes: false, ..store.kind }, moment: at(3), ..store }
    }

    fn at(step: u64) -> Moment {
        Moment { step, barriers: 0 }
    }

    /// What `second` breaks at `span`, after `first` at bytes 0 to 2.
    fn broken(
        mut detector: AliasDetector,
        first: Touch,
        second: Touch,
        span: Range<u64>,
    ) -> Option<Claim> {
        let object = Provenance::new(Region::Global, 0);
        assert!(detector.access(&classes(), &[], object, 0..2, first).is_empty());
        detector.access(&classes(), &[], object, span, second).first().map(|&(claim, _)| claim)
    }

    fn overlapping(first: Touch, second: Touch) -> Option<Claim> {
        broken(AliasDetector::new(Reach::Item), first, second, 1..5)
    }

    #[test]
    fn a_scope_is_broken_by_a_shared_byte_that_is_written() {
        assert_eq!(overlapping(store(INSIDE), load(OUTSIDE)), Some(Claim::NoaliasScope));
        assert_eq!(overlapping(load(INSIDE), load(OUTSIDE)), None);
        assert_eq!(overlapping(store(PLAIN), load(OUTSIDE)), None);
        assert_eq!(
            broken(AliasDetector::new(Reach::Item), store(INSIDE), load(OUTSIDE), 2..4),
            None
        );
    }

    #[test]
    fn a_scope_holds_within_one_instance_and_one_call() {
        let mut detector = AliasDetector::new(Reach::Item);
        detector.start(Instance::Scope(SCOPE), item(0), at(2));
        assert_eq!(broken(detector, store(INSIDE), load(OUTSIDE), 0..2), None);
        assert_eq!(overlapping(store(INSIDE), Touch { frame: 1, ..load(OUTSIDE) }), None);
    }

    #[test]
    fn a_type_aliases_its_ancestors_but_not_its_siblings() {
        assert_eq!(overlapping(store(INT), load(FLOAT)), Some(Claim::Tbaa));
        assert_eq!(overlapping(store(INT), load(CHAR)), None);
    }

    #[test]
    fn the_wider_reach_holds_scopes_between_the_work_items_of_a_group() {
        let other = Touch { item: item(1), ..load(OUTSIDE) };
        let broken_in = |reach| broken(AliasDetector::new(reach), store(INSIDE), other, 0..2);
        assert_eq!(broken_in(Reach::Item), None);
        assert_eq!(broken_in(Reach::Group), Some(Claim::NoaliasScope));
    }

    #[test]
    fn only_invariance_holds_between_work_items() {
        let by_another = |touch| Touch { item: item(1), ..touch };
        assert_eq!(overlapping(store(PLAIN), by_another(load(INVARIANT))), Some(Claim::Invariant));
        assert_eq!(overlapping(store(INT), by_another(store(FLOAT))), None);
    }
}
