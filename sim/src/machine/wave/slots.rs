//! The memory of register files, which a thread uses again from run to run.
//!
//! Slots are aligned, and glibc seldom fits an aligned block into the hole that the last one of its
//! size has left. A search of many launches would take new pages for most of them.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};

use super::registers::Slot;

/// The memory of fewer slots is left to the allocator.
const LEAST_KEPT: usize = 256;

thread_local! {
    /// Empty vectors. There are never more than the thread has had in use at once.
    static SPARE: RefCell<Vec<Vec<Slot>>> = const { RefCell::new(Vec::new()) };
}

/// The slots of one register file.
#[derive(Default)]
pub(super) struct Slots(Vec<Slot>);

impl Slots {
    pub(super) fn filled(slot: Slot, count: usize) -> Self {
        let mut slots = room_for(count);
        slots.resize(count, slot);
        Self(slots)
    }

    pub(super) fn copy_of(others: &[Slot]) -> Self {
        let mut slots = room_for(others.len());
        slots.extend_from_slice(others);
        Self(slots)
    }
}

fn room_for(count: usize) -> Vec<Slot> {
    let spare = if count >= LEAST_KEPT { SPARE.with_borrow_mut(Vec::pop) } else { None };
    spare.filter(|spare| spare.capacity() >= count).unwrap_or_else(|| Vec::with_capacity(count))
}

impl Drop for Slots {
    fn drop(&mut self) {
        if self.0.len() >= LEAST_KEPT {
            self.0.clear();
            SPARE.with_borrow_mut(|spare| spare.push(std::mem::take(&mut self.0)));
        }
    }
}

impl Clone for Slots {
    fn clone(&self) -> Self {
        Self::copy_of(self)
    }
}

impl Deref for Slots {
    type Target = [Slot];

    #[inline(always)]
    fn deref(&self) -> &[Slot] {
        &self.0
    }
}

impl DerefMut for Slots {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Slot] {
        &mut self.0
    }
}
