//! Borrows one item of a slice to change it, and others to read them.

#![allow(unsafe_code)]

use std::marker::PhantomData;

/// The most sources of a [`Disjoint`].
const MAX_SOURCES: usize = 3;

/// Indices for [`target_and_sources`] that are checked once, and not each time that they are used.
pub(crate) struct Disjoint<T> {
    /// These are in bytes. Unused sources repeat the last.
    target: u32,
    sources: [u32; MAX_SOURCES],
    /// No index is higher.
    last: usize,
    item: PhantomData<fn() -> T>,
}

impl<T> Default for Disjoint<T> {
    /// Indices that fit no slice.
    fn default() -> Self {
        Self { target: 0, sources: [0; MAX_SOURCES], last: usize::MAX, item: PhantomData }
    }
}

impl<T> Disjoint<T> {
    /// Gives nothing if a source is the target, or if there are none or too many.
    pub(crate) fn new(
        target: usize,
        sources: impl ExactSizeIterator<Item = usize>,
    ) -> Option<Self> {
        let in_bytes = |index: usize| u32::try_from(index.checked_mul(size_of::<T>())?).ok();
        let mut found = Self { target: in_bytes(target)?, last: target, ..Self::default() };
        found.sources = [found.target; MAX_SOURCES];
        if sources.len() > MAX_SOURCES {
            return None;
        }
        for (at, source) in sources.enumerate() {
            found.sources[at..].fill(in_bytes(source)?);
            found.last = found.last.max(source);
        }
        (!found.sources.contains(&found.target)).then_some(found)
    }

    /// The target and the first `N` sources.
    ///
    /// # Panics
    ///
    /// If an index is out of bounds.
    #[inline(always)]
    pub(crate) fn borrow<'a, const N: usize>(&self, items: &'a mut [T]) -> (&'a mut T, [&'a T; N]) {
        assert!(self.last < items.len(), "a result and its operands have different slots");
        let sources: [u32; N] = *self.sources.first_chunk().expect("no more than three sources");
        let first = items.as_mut_ptr();
        // SAFETY: only `new` makes indices that pass the assertion. Each offset is then that of an
        // item, no source is the target, and all the references borrow from `items`.
        unsafe {
            let target = &mut *first.byte_add(self.target as usize);
            (target, sources.map(|source| &*first.byte_add(source as usize)))
        }
    }
}

/// The item at `target`, and those at `sources`. Unlike `get_disjoint_mut`, it lets sources repeat.
///
/// # Panics
///
/// If an index is out of bounds, or a source is the target.
#[inline(always)]
pub(crate) fn target_and_sources<T, const N: usize>(
    items: &mut [T],
    target: usize,
    sources: [usize; N],
) -> (&mut T, [&T; N]) {
    let mut is_valid = target < items.len();
    for source in sources {
        is_valid = is_valid && source < items.len() && source != target;
    }
    assert!(is_valid, "a result and its operands have different slots");
    let first = items.as_mut_ptr();
    // SAFETY: every index is in bounds, no shared reference is to the target, and all of them
    // borrow from `items`.
    unsafe { (&mut *first.add(target), sources.map(|source| &*first.add(source))) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sources_may_repeat() {
        assert_eq!(target_and_sources(&mut [5, 6, 7], 1, [2, 2, 0]), (&mut 6, [&7, &7, &5]));
        let checked = Disjoint::new(1, [0, 2].into_iter()).unwrap();
        assert_eq!(checked.borrow(&mut [5, 6, 7]), (&mut 6, [&5, &7, &7]));
    }

    #[test]
    fn what_would_be_unsound_is_refused() {
        for (target, source) in [(1, 1), (3, 0), (0, 3)] {
            let borrow = || *target_and_sources(&mut [5, 6, 7], target, [source]).0;
            assert!(std::panic::catch_unwind(borrow).is_err(), "{target} and {source}");
            let checked = Disjoint::new(target, [source].into_iter()).unwrap_or_default();
            let borrow = || *checked.borrow::<1>(&mut [5, 6, 7]).0;
            assert!(std::panic::catch_unwind(borrow).is_err(), "{target} and {source}");
        }
    }
}
