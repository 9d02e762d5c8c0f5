//! Synchronisation scopes: whom an atomic or a fence reaches, and which memory it orders.

use super::Region;

/// A set of work-items around one of them. Each holds those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Extent {
    Item,
    Wave,
    Group,
    /// All of the launch.
    #[default]
    Device,
}

/// The scope of an atomic or a fence. The default is the widest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SyncScope {
    pub(crate) extent: Extent,
    /// Whether it orders only the memory that holds the flag, as the `-one-as` scopes do.
    pub(crate) is_one_space: bool,
    /// The only memory that it orders, if a fence names one.
    pub(crate) only: Option<Region>,
}

impl SyncScope {
    /// Whether it orders accesses to `data`, by way of a flag in `flag` or else of a barrier.
    pub(crate) fn orders(self, data: Region, flag: Option<Region>) -> bool {
        let is_named = self.only.is_none_or(|only| only == data);
        is_named && (!self.is_one_space || flag.is_none_or(|flag| flag == data))
    }
}
