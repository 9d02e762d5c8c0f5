//! Where things lie in a work-group's block.
//!
//! A counter comes first. Then come the variables that callees name, at the same offsets in every
//! kernel, then the kernel's own, each followed by a red zone. Last is an image of real LDS, where
//! dynamic LDS and the regions of pointer arguments keep the distances that the launch gave them.

use std::collections::BTreeSet;
use std::ops::Range;

use amdsim_gcn::LdsVariable;
use amdsim_ir::{AddrSpace, FuncId, GlobalId, Module};
use rustc_hash::FxHashMap;

use super::Kernel;
use crate::builtin::support::globals::Mentions;

/// The least bytes between two variables, and the least alignment of each.
pub(super) const RED_ZONE: u64 = 32;

/// The bytes that one shadow byte describes.
pub(super) const GRANULE: u64 = 8;

pub(super) struct BlockLayout {
    shared: FxHashMap<GlobalId, u64>,
    own: FxHashMap<(FuncId, GlobalId), u64>,
    /// Where the image of real LDS starts.
    pub(super) image: u64,
    /// The alignment that the block needs.
    pub(super) align: u64,
}

/// Puts a variable at or after `next`, moves that past its red zone, and returns its offset.
fn append(next: &mut u64, variable: &LdsVariable) -> u64 {
    let offset = next.next_multiple_of(variable.align.max(RED_ZONE));
    *next = offset + variable.size + RED_ZONE;
    offset
}

impl BlockLayout {
    pub(super) fn new(module: &Module, mentions: &Mentions, kernels: &[Kernel]) -> Self {
        let callees: BTreeSet<_> = kernels.iter().flat_map(|kernel| &kernel.callees).collect();
        let named = |&callee: &FuncId| mentions.in_function(&module.functions[callee]);
        let in_callees: BTreeSet<_> = callees.into_iter().flat_map(named).collect();
        let (shared, own) = Default::default();
        let mut layout = Self { shared, own, image: 0, align: 1 };
        let mut shared_end = RED_ZONE;
        for variable in kernels.iter().flat_map(|kernel| &kernel.lds.variables) {
            if in_callees.contains(&variable.global) {
                let place = || append(&mut shared_end, variable);
                layout.shared.entry(variable.global).or_insert_with(place);
            }
        }
        for Kernel { id, lds, .. } in kernels {
            let mut next = shared_end;
            for variable in lds.variables.iter().filter(|each| !in_callees.contains(&each.global)) {
                layout.own.insert((*id, variable.global), append(&mut next, variable));
            }
            if lds.has_dynamic_lds() {
                layout.image = layout.image.max(next);
            }
            let params = module.functions[*id].params.iter();
            let regions = params
                .filter(|param| module.types.addr_space(param.ty) == Some(AddrSpace::LOCAL))
                .filter_map(|param| param.attributes.align());
            let variables = lds.variables.iter().chain(&lds.dynamic_variables);
            layout.align =
                variables.map(|each| each.align).chain(regions).fold(layout.align, u64::max);
        }
        layout.image = layout.image.next_multiple_of(layout.align.max(RED_ZONE));
        layout
    }

    /// The offset of a static variable that `function` names or, if it is a kernel, reaches.
    pub(super) fn offset(&self, function: FuncId, variable: GlobalId) -> Option<u64> {
        self.shared.get(&variable).or(self.own.get(&(function, variable))).copied()
    }

    /// The bytes of a kernel's block that nothing may access, up to the image or the block's end.
    pub(super) fn red_zones(&self, kernel: &Kernel) -> Vec<Range<u64>> {
        let bytes = |variable: &LdsVariable| {
            let start = self.offset(kernel.id, variable.global).expect("a placed variable");
            start..start + variable.size
        };
        let mut used: Vec<_> = kernel.lds.variables.iter().map(bytes).collect();
        used.sort_by_key(|bytes| bytes.start);
        let end = if kernel.lds.has_dynamic_lds() {
            self.image
        } else {
            used.last().map_or(0, |last| last.end).next_multiple_of(GRANULE) + RED_ZONE
        };
        // The counter has the first granule.
        let starts = std::iter::once(GRANULE).chain(used.iter().map(|bytes| bytes.end));
        let ends = used.iter().map(|bytes| bytes.start).chain([end]);
        starts.zip(ends).map(|(start, end)| start..end).collect()
    }
}
