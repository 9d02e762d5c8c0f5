//! Turns a partial launch into a whole one, for a run that searches nothing.

use amdsim_ir::{AddrSpace, FuncId, MdKind, Module};

use super::value::{describe, explicit_params, pointer_space};
use crate::launch::{Launch, LaunchError, PartialLaunch};

impl PartialLaunch {
    /// The launch of `kernel`, with defaults for what is optional. The grid and every argument
    /// must be given, and so must the group size unless `!reqd_work_group_size` states it.
    pub fn complete(self, module: &Module, kernel: FuncId) -> Result<Launch, LaunchError> {
        let kernel = &module.functions[kernel];
        let missing = |key: &str, example: u32| {
            LaunchError::Shape(format!("`{key}` is missing; add a line like `{key} = [{example}]`"))
        };
        let required = kernel.metadata.get(&MdKind::ReqdWorkGroupSize).and_then(|node| {
            let size = |axis| u32::try_from(module.md_u64(node, axis)?).ok();
            Some([size(0)?, size(1)?, size(2)?])
        });
        let grid = self.grid.ok_or_else(|| missing("grid", 1024))?;
        let workgroup = self.workgroup.or(required).ok_or_else(|| missing("workgroup", 64))?;
        let mut launch = Launch::new(grid, workgroup);

        let mut given = self.args.into_iter();
        for (index, param) in explicit_params(kernel).enumerate() {
            launch.args.push(given.next().flatten().ok_or_else(|| {
                let example = match pointer_space(module, param) {
                    Some(AddrSpace::LOCAL) => "{ lds = 1024 }",
                    Some(_) => "{ buffer = \"i32\", count = 1024, fill = 0 }",
                    None => "{ value = ... }",
                };
                let what = describe(index, param);
                let name = kernel.name();
                LaunchError::Arguments(format!(
                    "{what} of @{name} is missing; give it in `args`, like `{example}`"
                ))
            })?);
        }
        if given.next().is_some() {
            let name = kernel.name();
            let wanted = launch.args.len();
            return Err(LaunchError::Arguments(format!("@{name} takes only {wanted} arguments")));
        }
        launch.dimensions = self.dimensions.unwrap_or(launch.dimensions);
        launch.global_offset = self.global_offset.unwrap_or_default();
        launch.dynamic_lds = self.dynamic_lds.unwrap_or(0);
        launch.buffers = self.buffers;
        launch.far_parts = self.far_parts;
        launch.groups = self.groups;
        launch.variables = self.variables;
        launch.schedule = self.schedule.unwrap_or_default();
        launch.seed = self.seed.unwrap_or(0);
        Ok(launch)
    }
}

/// A launch with no gaps.
impl From<Launch> for PartialLaunch {
    fn from(launch: Launch) -> Self {
        Self {
            grid: Some(launch.grid),
            workgroup: Some(launch.workgroup),
            dimensions: Some(launch.dimensions),
            global_offset: Some(launch.global_offset),
            dynamic_lds: Some(launch.dynamic_lds),
            args: launch.args.into_iter().map(Some).collect(),
            buffers: launch.buffers,
            far_parts: launch.far_parts,
            groups: launch.groups,
            variables: launch.variables,
            schedule: Some(launch.schedule),
            seed: Some(launch.seed),
        }
    }
}
