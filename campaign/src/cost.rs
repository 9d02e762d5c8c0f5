//! What one side of a kernel takes from the processor.

use std::sync::Arc;

use amdsim_gcn::occupancy::{self, Occupancy, Usage};
use amdsim_gcn::{CompiledKernel, LaunchBounds, ModuleCache, Resources, Target, TargetOptions};
use amdsim_ir::analysis::CallGraph;
use amdsim_sim::{Arg, PartialLaunch};
use rustc_hash::FxHashMap;

use crate::Source;

/// The resources of one kernel, and the occupancy that they allow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cost {
    /// The processor.
    pub target: Target,
    /// What the kernel's attributes allow.
    pub bounds: LaunchBounds,
    /// LDS, scratch and registers.
    pub resources: Resources,
    /// The work-items of a group of the launch: the given launch's, else the most allowed.
    pub workgroup: u32,
    /// The bytes of dynamic LDS that the given launch adds.
    pub dynamic_lds: u64,
    /// The occupancy that llc prints, or else that of its formula.
    pub llc: Occupancy,
    /// The occupancy of the launch.
    pub launch: Occupancy,
}

impl Cost {
    /// The input of the occupancy model.
    pub fn usage(&self) -> Usage {
        self.resources.usage(self.dynamic_lds)
    }
}

/// One module, ready to give the cost of each of its kernels.
pub(crate) struct Meter {
    pub source: Arc<Source>,
    pub calls: CallGraph,
    cache: ModuleCache,
    compiled: FxHashMap<String, CompiledKernel>,
}

impl Meter {
    /// Kernels that are not among `compiled` get estimates.
    pub fn new(source: Arc<Source>, compiled: Vec<CompiledKernel>) -> Self {
        let compiled = compiled.into_iter().map(|it| (it.name.clone(), it)).collect();
        Self {
            calls: CallGraph::new(&source.module),
            cache: ModuleCache::default(),
            source,
            compiled,
        }
    }

    /// What llc says of the function of this name.
    pub fn compiled(&self, name: &str) -> Option<&CompiledKernel> {
        self.compiled.get(name)
    }

    /// `None` unless the module defines a kernel of this name, for a known target.
    pub fn cost(&self, name: &str, target: &TargetOptions, launch: &PartialLaunch) -> Option<Cost> {
        let module = &self.source.module;
        let id = module.function_named(name).filter(|&id| {
            module.functions[id].is_kernel() && !module.functions[id].is_declaration()
        })?;
        let target = Target::of(module, id, target).ok()?;
        let mut resources = Resources::with_cache(module, id, &target, &self.calls, &self.cache);
        if let Some(compiled) = self.compiled(name) {
            resources = resources.with_compiled(compiled);
        }
        let bounds = LaunchBounds::of(module, id, &target);
        let given = launch.workgroup.map(|sizes| sizes.into_iter().fold(1, u32::saturating_mul));
        let workgroup = given.unwrap_or(bounds.largest_workgroup());
        let behind_pointers = launch.args.iter().flatten().filter_map(|arg| match arg {
            Arg::Lds(bytes) => Some(*bytes),
            _ => None,
        });
        let dynamic_lds = behind_pointers.chain(launch.dynamic_lds).map(u64::from).sum();
        let usage = resources.usage(dynamic_lds);
        let mut llc = occupancy::llc(&target, &bounds, &usage);
        // Other versions of llc have other formulas.
        if let Some(waves) =
            self.compiled(name).and_then(|it| it.occupancy).filter(|&waves| waves != llc.waves)
        {
            (llc.waves, llc.to_gain_a_wave) = (waves, None);
        }
        Some(Cost {
            llc,
            launch: occupancy::launch(&target, &bounds, workgroup, &usage),
            target,
            bounds,
            resources,
            workgroup,
            dynamic_lds,
        })
    }
}
