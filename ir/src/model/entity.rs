//! Handles to the parts of a module, and the table that hands them out.

use std::ops::{Index, IndexMut};
use std::sync::OnceLock;

use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};

macro_rules! entities {
    ($($(#[$doc:meta])* $name:ident $prefix:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(u32);
        entity_impl!($name, $prefix);
    )*};
}

entities! {
    /// An interned type. Within a module, equal ids mean equal types.
    TypeId "type";
    /// An interned constant. Within a module, equal ids mean equal constants.
    ConstId "const";
    /// A global variable.
    GlobalId "global";
    /// A function definition or declaration.
    FuncId "func";
    /// An alias or ifunc.
    AliasId "alias";
    /// A basic block of one function.
    BlockId "block";
    /// An instruction of one function.
    InstId "inst";
    /// A metadata node.
    MdId "md";
}

/// A place in the source text, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    /// The line.
    pub line: u32,
    /// The column, in characters.
    pub column: u32,
}

/// An ordered table whose ids survive removal and can be handed out before their entry exists.
#[derive(Clone, Debug)]
pub struct Table<K: EntityRef, V> {
    slots: PrimaryMap<K, Option<V>>,
    order: Vec<K>,
    /// The ids sorted by name, from the first search by name until the next change.
    by_name: OnceLock<Box<[K]>>,
    /// What searches between changes have found, which are as a rule the same few intrinsics.
    found_before: Vec<K>,
}

impl<K: EntityRef, V> Default for Table<K, V> {
    fn default() -> Self {
        Self {
            slots: PrimaryMap::new(),
            order: Vec::new(),
            by_name: OnceLock::new(),
            found_before: Vec::new(),
        }
    }
}

impl<K: EntityRef, V> Table<K, V> {
    /// Appends an entry.
    pub fn push(&mut self, value: V) -> K {
        let id = self.reserve();
        self.define(id, value);
        id
    }

    /// Hands out an id for a forward reference.
    pub(crate) fn reserve(&mut self) -> K {
        self.slots.push(None)
    }

    /// Fills a reserved id, which takes the last place in the order.
    pub(crate) fn define(&mut self, id: K, value: V) {
        self.by_name.take();
        self.slots[id] = Some(value);
        self.order.push(id);
    }

    /// Takes an entry out. Nothing may still refer to it.
    pub fn remove(&mut self, id: K) -> Option<V> {
        self.by_name.take();
        self.slots[id].take()
    }

    /// The entry, unless it was removed.
    pub fn get(&self, id: K) -> Option<&V> {
        self.slots.get(id)?.as_ref()
    }

    /// The first entry of this name. Every search of one table must pass the same `name_of`.
    pub(super) fn find(&self, name: &str, name_of: fn(&V) -> &str) -> Option<K> {
        let sorted = self.by_name.get_or_init(|| {
            let mut ids: Box<[K]> = self.keys().collect();
            ids.sort_by_key(|&id| name_of(&self[id]));
            ids
        });
        let id = *sorted.get(sorted.partition_point(|&id| name_of(&self[id]) < name))?;
        (name_of(&self[id]) == name).then_some(id)
    }

    /// An entry that passes `test`, for a table that changes too often to be kept sorted. What was
    /// found before is tried first, and then the entries from the last on.
    pub(crate) fn find_again(&mut self, test: impl Fn(&V) -> bool) -> Option<K> {
        let passes = |id: &K| self.get(*id).is_some_and(&test);
        if let Some(id) = self.found_before.iter().copied().find(passes) {
            return Some(id);
        }
        let id = self.keys().rfind(passes)?;
        self.found_before.push(id);
        Some(id)
    }

    /// The entries in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (K, &V)> + Clone {
        self.order.iter().filter_map(|&id| Some((id, self.get(id)?)))
    }

    /// The ids in order.
    pub fn keys(&self) -> impl DoubleEndedIterator<Item = K> + Clone {
        self.iter().map(|(id, _)| id)
    }

    /// One more than the largest index ever handed out.
    pub fn bound(&self) -> usize {
        self.slots.len()
    }
}

impl<K: EntityRef, V> Index<K> for Table<K, V> {
    type Output = V;
    fn index(&self, id: K) -> &V {
        self.slots[id].as_ref().expect("the id of a removed entry")
    }
}

impl<K: EntityRef, V> IndexMut<K> for Table<K, V> {
    fn index_mut(&mut self, id: K) -> &mut V {
        self.by_name.take();
        self.slots[id].as_mut().expect("the id of a removed entry")
    }
}
