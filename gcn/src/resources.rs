//! Everything that one kernel takes, in one place.

use amdsim_ir::analysis::CallGraph;
use amdsim_ir::{FuncId, Module};
use serde::Serialize;

use crate::occupancy::Usage;
use crate::{
    CompiledKernel, KernargLayout, LdsLayout, ModuleCache, Registers, Scratch, SgprLayout, Target,
};

/// The resources of one kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Resources {
    /// Static LDS bytes per group.
    pub static_lds: u64,
    /// Whether a launch can add LDS.
    pub has_dynamic_lds: bool,
    /// Scratch per work-item.
    pub scratch: Scratch,
    /// The bytes of the kernarg segment.
    pub kernarg_bytes: u64,
    /// User SGPRs, preloaded arguments included.
    pub user_sgprs: u32,
    /// The parameters that arrive in SGPRs.
    pub preloaded_arguments: u32,
    /// The user SGPRs that they take.
    pub preload_length: u32,
    /// Registers per wave.
    pub registers: Registers,
}

impl Resources {
    /// The resources that the IR of `kernel` implies. The registers are an estimate.
    pub fn of(module: &Module, kernel: FuncId, target: &Target) -> Self {
        Self::with_call_graph(module, kernel, target, &CallGraph::new(module))
    }

    /// The same, with one call graph for all the kernels of a module.
    pub fn with_call_graph(
        module: &Module,
        kernel: FuncId,
        target: &Target,
        calls: &CallGraph,
    ) -> Self {
        Self::with_cache(module, kernel, target, calls, &ModuleCache::default())
    }

    /// The same, with one cache for them too.
    #[doc(hidden)]
    pub fn with_cache(
        module: &Module,
        kernel: FuncId,
        target: &Target,
        calls: &CallGraph,
        cache: &ModuleCache,
    ) -> Self {
        let lds = LdsLayout::with_cache(module, kernel, calls, cache);
        let kernargs = KernargLayout::of(module, kernel, target);
        let preloaded = kernargs.params.iter().filter(|param| param.preloaded);
        Self {
            static_lds: lds.static_size,
            has_dynamic_lds: lds.has_dynamic_lds(),
            scratch: Scratch::of(module, kernel, calls),
            kernarg_bytes: kernargs.segment_size,
            user_sgprs: SgprLayout::of(module, kernel, target).user_count,
            preloaded_arguments: preloaded.count() as u32,
            preload_length: kernargs.preload_length(),
            registers: Registers::estimate(module, kernel, target, calls, cache, lds.static_size),
        }
    }

    /// These resources, with every figure that llc reported in place of the one from the IR.
    /// The number of preloaded arguments stays, as llc reports only their SGPRs.
    #[must_use]
    pub fn with_compiled(mut self, compiled: &CompiledKernel) -> Self {
        self.static_lds = compiled.static_lds.unwrap_or(self.static_lds);
        self.scratch.bytes = compiled.scratch.unwrap_or(self.scratch.bytes);
        self.kernarg_bytes = compiled.kernarg_bytes.unwrap_or(self.kernarg_bytes);
        self.user_sgprs = compiled.user_sgprs.unwrap_or(self.user_sgprs);
        self.preload_length = compiled.preload_length.unwrap_or(self.preload_length);
        self.registers = compiled.registers.unwrap_or(self.registers);
        self
    }

    /// The input for [`occupancy`](crate::occupancy), for a launch that adds `dynamic_lds` bytes.
    pub fn usage(&self, dynamic_lds: u64) -> Usage {
        let Registers { vgprs, agprs, sgprs, .. } = self.registers;
        Usage { lds: self.static_lds, dynamic_lds, vgprs, agprs, sgprs }
    }
}
