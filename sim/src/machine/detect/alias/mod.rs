//! Claims that accesses make about each other: `noalias`, alias scopes, `!tbaa`, invariance.
//!
//! A first run only screens: it keeps the [`Footprints`] of each object. If those of two classes
//! that must stay apart may meet, the object is a *suspect*, and in the next run the
//! [`AliasDetector`] compares its accesses byte by byte.
//!
//! Scopes and types are compared within one work-item, and scopes within one call. Accesses that a
//! callee makes through a `noalias` argument are not attributed to it.

mod class;
mod screen;

use std::ops::Range;

pub(crate) use class::{AliasClass, Scope, TbaaTag};
use rustc_hash::FxHashMap;
pub(crate) use screen::Footprints;
use smallvec::SmallVec;

use crate::machine::code::SiteId;
use crate::machine::memory::{Provenance, Region};
use crate::machine::wave::ItemId;

/// A claim that two accesses break by sharing a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    Invariant,
    NoaliasParameter,
    NoaliasScope,
    Tbaa,
}

/// One lane's access to a suspect.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    /// An index into the alias classes.
    pub(crate) class: u32,
    pub(crate) writes: bool,
    pub(crate) site: SiteId,
    pub(crate) item: ItemId,
    /// Tells the call that made it from the wave's other calls.
    pub(crate) frame: u32,
    /// The number of the instruction in the run.
    pub(crate) step: u64,
}

/// The last access of one class to some bytes of a dword.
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
    /// The writes and invariant loads of all work-items.
    Launch,
}

/// The accesses to suspects.
#[derive(Default)]
pub(crate) struct AliasDetector {
    /// By object, offset of the dword, and owner.
    touches: FxHashMap<(Provenance, u64, Owner), SmallVec<[DwordTouch; 2]>>,
    /// The step at which each work-item last began a new instance of a scope.
    scope_starts: FxHashMap<(u32, ItemId), u64>,
    /// The step at which each work-item last began the lifetime of an alloca.
    lifetime_starts: FxHashMap<(Provenance, ItemId), u64>,
}

impl AliasDetector {
    /// The accesses of `item` before `step` belong to another instance of `scope`.
    pub(crate) fn start_scope(&mut self, scope: u32, item: ItemId, step: u64) {
        self.scope_starts.insert((scope, item), step);
    }

    /// The accesses of `item` before `step` were to another life of `object`.
    pub(crate) fn start_lifetime(&mut self, object: Provenance, item: ItemId, step: u64) {
        self.lifetime_starts.insert((object, item), step);
    }

    /// Records an access to `span` of `object`. Returns each claim that it breaks, with the other
    /// access.
    pub(crate) fn access(
        &mut self,
        classes: &[AliasClass],
        object: Provenance,
        span: Range<u64>,
        touch: Touch,
    ) -> Vec<(Claim, Touch)> {
        let concerns_launch = object.region() == Some(Region::Global)
            && (touch.writes || classes[touch.class as usize].invariant);
        let owners = [Owner::Item(touch.item), Owner::Launch];
        let owners = if concerns_launch { &owners[..] } else { &owners[..1] };
        let mut broken = Vec::new();
        for dword in (span.start & !3..span.end).step_by(4) {
            let covered = (0..4).filter(|byte| span.contains(&(dword + byte)));
            let bytes = covered.fold(0, |bytes, byte| bytes | 1 << byte);
            for &owner in owners {
                let list = self.touches.entry((object, dword, owner)).or_default();
                list.retain(|old| {
                    (old.touch.class, old.touch.writes, old.bytes)
                        != (touch.class, touch.writes, bytes)
                });
                let earlier = list.clone();
                list.push(DwordTouch { touch, bytes });
                for old in earlier {
                    if old.bytes & bytes != 0
                        && (old.touch.writes || touch.writes)
                        && let Some(claim) = self.broken_claim(classes, object, &old.touch, &touch)
                    {
                        broken.push((claim, old.touch));
                    }
                }
            }
        }
        broken
    }

    /// The claim that two accesses break if they share a byte and one writes.
    fn broken_claim(
        &self,
        classes: &[AliasClass],
        object: Provenance,
        old: &Touch,
        new: &Touch,
    ) -> Option<Claim> {
        let old_class = &classes[old.class as usize];
        let new_class = &classes[new.class as usize];
        if (old_class.invariant || new_class.invariant) && object.region() == Some(Region::Global) {
            return Some(Claim::Invariant);
        }
        let came_before = |start: Option<&u64>| start.is_some_and(|&start| old.step < start);
        if old.item != new.item || came_before(self.lifetime_starts.get(&(object, new.item))) {
            return None;
        }
        if old.frame == new.frame {
            match old_class.scope_against(new_class) {
                Some(Scope::Parameter { .. }) => return Some(Claim::NoaliasParameter),
                Some(Scope::Declared { scope, .. })
                    if !came_before(self.scope_starts.get(&(scope, new.item))) =>
                {
                    return Some(Claim::NoaliasScope);
                }
                _ => {}
            }
        }
        old_class.type_excludes(new_class).then_some(Claim::Tbaa)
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
        let scope = vec![Scope::Declared { scope: SCOPE, domain: Some(0) }];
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
        Touch { class, writes: true, site: SiteId(1), item: item(0), frame: 0, step: 1 }
    }

    fn load(class: u32) -> Touch {
        Touch { writes: false, step: 3, ..store(class) }
    }

    /// What `second` breaks at `span`, after `first` at bytes 0 to 2.
    fn broken(
        mut detector: AliasDetector,
        first: Touch,
        second: Touch,
        span: Range<u64>,
    ) -> Option<Claim> {
        let object = Provenance::new(Region::Global, 0);
        assert!(detector.access(&classes(), object, 0..2, first).is_empty());
        detector.access(&classes(), object, span, second).first().map(|&(claim, _)| claim)
    }

    fn overlapping(first: Touch, second: Touch) -> Option<Claim> {
        broken(AliasDetector::default(), first, second, 1..5)
    }

    #[test]
    fn a_scope_is_broken_by_a_shared_byte_that_is_written() {
        assert_eq!(overlapping(store(INSIDE), load(OUTSIDE)), Some(Claim::NoaliasScope));
        assert_eq!(overlapping(load(INSIDE), load(OUTSIDE)), None);
        assert_eq!(overlapping(store(PLAIN), load(OUTSIDE)), None);
        assert_eq!(broken(AliasDetector::default(), store(INSIDE), load(OUTSIDE), 2..4), None);
    }

    #[test]
    fn a_scope_holds_within_one_instance_and_one_call() {
        let mut detector = AliasDetector::default();
        detector.start_scope(SCOPE, item(0), 2);
        assert_eq!(broken(detector, store(INSIDE), load(OUTSIDE), 0..2), None);
        assert_eq!(overlapping(store(INSIDE), Touch { frame: 1, ..load(OUTSIDE) }), None);
    }

    #[test]
    fn a_type_aliases_its_ancestors_but_not_its_siblings() {
        assert_eq!(overlapping(store(INT), load(FLOAT)), Some(Claim::Tbaa));
        assert_eq!(overlapping(store(INT), load(CHAR)), None);
    }

    #[test]
    fn only_invariance_holds_between_work_items() {
        let by_another = |touch| Touch { item: item(1), ..touch };
        assert_eq!(overlapping(store(PLAIN), by_another(load(INVARIANT))), Some(Claim::Invariant));
        assert_eq!(overlapping(store(INT), by_another(store(FLOAT))), None);
    }
}
