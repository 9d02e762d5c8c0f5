//! The SGPRs that are set when a wave starts.

use std::ops::Range;

use amdsim_ir::{FuncId, Function, Module};

use super::{ImplicitInputs as Inputs, KernargLayout};
use crate::{Features, Os, Target};

/// What a run of initial SGPRs holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sgpr {
    /// The buffer resource of scratch.
    PrivateSegmentBuffer,
    /// The address of the dispatch packet.
    DispatchPtr,
    /// The address of the queue.
    QueuePtr,
    /// The address of the kernarg segment.
    KernargPtr,
    /// The number of the dispatch.
    DispatchId,
    /// What flat access to scratch is set up from.
    FlatScratchInit,
    /// The first dwords of the kernel's arguments.
    PreloadedKernargs,
    /// Unused user SGPRs: see [`Features::PADDED_USER_SGPRS`].
    Padding,
    /// The work-group id in dimension 0, 1 or 2; a system SGPR.
    WorkgroupId(usize),
}

/// The initial SGPRs of one kernel. The system SGPR with a wave's scratch offset is left out, as
/// only register allocation decides whether there is one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SgprLayout {
    /// Each input and its register numbers, from s0 up.
    pub registers: Vec<(Sgpr, Range<u32>)>,
    /// The number of user SGPRs, preloaded arguments included.
    pub user_count: u32,
    /// The number of system SGPRs, which follow.
    pub system_count: u32,
    /// The user SGPRs that hold preloaded arguments.
    pub preload_length: u32,
    /// The most user SGPRs that preloaded arguments could take, if the processor preloads.
    pub preload_capacity: u32,
}

impl SgprLayout {
    /// The layout of `kernel`.
    pub fn of(module: &Module, kernel: FuncId, target: &Target) -> Self {
        let function = &module.functions[kernel];
        let kernargs = KernargLayout::of(module, kernel, target);
        let mut layout = Self { preload_length: kernargs.preload_length(), ..Self::default() };
        if target.has(Features::KERNARG_PRELOAD) {
            layout.preload_capacity = free_user_sgprs(function, &kernargs, target);
        }
        for (input, count) in fixed_user_sgprs(function, &kernargs, target) {
            layout.push(input, count);
        }
        layout.push(Sgpr::PreloadedKernargs, layout.preload_length);

        let ids = workgroup_id_axes(function, target);
        layout.system_count = ids.len() as u32;
        if target.has(Features::PADDED_USER_SGPRS) && target.wave_size == 32 {
            layout.push(Sgpr::Padding, 16u32.saturating_sub(layout.end() + layout.system_count));
        }
        layout.user_count = layout.end();
        for axis in ids {
            layout.push(Sgpr::WorkgroupId(axis), 1);
        }
        layout
    }

    /// The registers that hold `input`, if the kernel gets it.
    pub fn find(&self, input: Sgpr) -> Option<Range<u32>> {
        self.registers.iter().find(|(held, _)| *held == input).map(|(_, range)| range.clone())
    }

    fn end(&self) -> u32 {
        self.registers.last().map_or(0, |(_, range)| range.end)
    }

    fn push(&mut self, input: Sgpr, count: u32) {
        if count > 0 {
            self.registers.push((input, self.end()..self.end() + count));
        }
    }
}

/// The user SGPRs ahead of the preloaded arguments.
fn fixed_user_sgprs(
    function: &Function,
    kernargs: &KernargLayout,
    target: &Target,
) -> impl Iterator<Item = (Sgpr, u32)> {
    let denied = Inputs::denied_by(&function.attributes);
    let runtime_sets_scratch = matches!(target.os, Os::Hsa | Os::Mesa);
    let architected = target.has(Features::ARCHITECTED_SCRATCH);
    let flat_scratch = architected || target.has(Features::FLAT_SCRATCH);
    let init_needed =
        flat_scratch || runtime_sets_scratch && !denied.contains(Inputs::FLAT_SCRATCH_INIT);
    [
        (Sgpr::PrivateSegmentBuffer, 4, runtime_sets_scratch && !flat_scratch),
        (Sgpr::DispatchPtr, 2, !denied.contains(Inputs::DISPATCH_PTR)),
        (Sgpr::QueuePtr, 2, !denied.contains(Inputs::QUEUE_PTR)),
        (Sgpr::KernargPtr, 2, !kernargs.params.is_empty() || kernargs.implicit_size > 0),
        (Sgpr::DispatchId, 2, !denied.contains(Inputs::DISPATCH_ID)),
        (Sgpr::FlatScratchInit, 2, init_needed && !architected && target.has(Features::FLAT)),
    ]
    .into_iter()
    .filter_map(|(input, count, enabled)| enabled.then_some((input, count)))
}

/// The user SGPRs that are left for preloaded arguments.
pub(super) fn free_user_sgprs(
    function: &Function,
    kernargs: &KernargLayout,
    target: &Target,
) -> u32 {
    let taken: u32 = fixed_user_sgprs(function, kernargs, target).map(|(_, count)| count).sum();
    target.processor.max_user_sgprs - taken
}

/// The dimensions whose work-group id takes an SGPR. It also carries the cluster id.
fn workgroup_id_axes(function: &Function, target: &Target) -> Vec<usize> {
    if target.has(Features::ARCHITECTED_SGPRS) {
        return Vec::new();
    }
    let denied = Inputs::denied_by(&function.attributes);
    let enabled = [
        true,
        !denied.contains(Inputs::WORKGROUP_ID_Y | Inputs::CLUSTER_ID_Y),
        !denied.contains(Inputs::WORKGROUP_ID_Z | Inputs::CLUSTER_ID_Z),
    ];
    (0..3).filter(|&axis| enabled[axis]).collect()
}
