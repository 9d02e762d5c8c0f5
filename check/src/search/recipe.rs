//! A launch in outline, small enough to keep and to vary.

use amdsim_sim::WaveOrder;

use super::shape::Shape;
use super::values::{Pattern, Source, Style};

/// Where a pointer argument points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    /// This many bytes into a buffer of its own.
    Own(u64),
    Null,
    /// This many bytes into the buffer of that argument.
    Into(usize, u64),
}

/// How much dynamic LDS a launch asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Lds {
    /// A few words for each work-item.
    Modest,
    /// Half of what fits.
    Ample,
    /// All that fits.
    Most,
}

/// Everything that decides a launch.
#[derive(Clone, Debug)]
pub(super) struct Recipe {
    pub(super) shape: Shape,
    pub(super) sources: Vec<Source>,
    /// One for each argument; only those of pointers are used.
    pub(super) aims: Vec<Aim>,
    pub(super) lds: Lds,
    pub(super) order: WaveOrder,
    pub(super) global_offset: [u64; 3],
    /// Whether variables that have an initializer start with other contents.
    pub(super) sets_variables: bool,
    /// See [`Palette::avoids_zero`](super::values::Palette::avoids_zero).
    pub(super) avoids_zero: bool,
    pub(super) seed: u64,
}

impl Recipe {
    /// Whether all its numbers are of the sort that keeps most kernels defined.
    pub(super) fn is_tame(&self) -> bool {
        self.sources.iter().all(|source| Style::TAME.contains(&source.style))
    }

    /// Whether it looks like a launch that a program would make: separate buffers, and numbers
    /// so small and round that float sums are exact in any order.
    pub(super) fn is_plain(&self) -> bool {
        let is_plain = |source: &Source| {
            matches!(source.style, Style::Small | Style::Size) && source.pattern == Pattern::Varied
        };
        self.sources.iter().all(is_plain) && self.aims.iter().all(|&aim| aim == Aim::Own(0))
    }
}
