//! Choices drawn from bytes. Once the bytes run out, every choice is the first or plainest one.

use arbitrary::Unstructured;

pub(crate) struct Dice<'d>(Unstructured<'d>);

impl<'d> Dice<'d> {
    pub fn new(bytes: Unstructured<'d>) -> Self {
        Self(bytes)
    }

    /// A number from 0 to `count - 1`.
    pub fn below(&mut self, count: u64) -> u64 {
        self.0.int_in_range(0..=count - 1).unwrap_or(0)
    }

    /// A number from `low` to `high`, both included.
    pub fn between(&mut self, low: u64, high: u64) -> u64 {
        low + self.below(high - low + 1)
    }

    pub fn one_in(&mut self, count: u64) -> bool {
        self.below(count) == count - 1
    }

    pub fn bits(&mut self) -> u64 {
        self.0.arbitrary().unwrap_or(0)
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u64) as usize]
    }

    /// One of `items`, if there are any.
    pub fn among<T>(&mut self, mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
        let count = items.clone().count() as u64;
        items.nth(self.below(count.max(1)) as usize)
    }

    /// Like [`among`](Self::among), favouring the later ones, so that values form chains.
    pub fn among_recent<T>(&mut self, mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
        let count = items.clone().count().max(1) as u64;
        items.nth(self.below(count).max(self.below(count)) as usize)
    }
}
