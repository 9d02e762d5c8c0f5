//! What a function's attributes say about its launches.

use amdsim_ir::{CallingConv, FuncId, MdKind, Module};

use crate::{Dispatch, MAX_WORKGROUP_SIZE, Target, numbers};

/// Shader stages whose groups are one wave unless an attribute says more.
const ONE_WAVE_CONVENTIONS: [&str; 6] =
    ["amdgpu_vs", "amdgpu_ls", "amdgpu_hs", "amdgpu_es", "amdgpu_gs", "amdgpu_ps"];

/// The occupancy that `"amdgpu-waves-per-eu"` asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WavesPerEu {
    /// The fewest waves per SIMD, which sets the register budget.
    pub min: u32,
    /// The most, if stated.
    pub max: Option<u32>,
}

/// The launches that a function allows. The default allows all that the hardware does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LaunchBounds {
    /// The fewest work-items in a group, from `"amdgpu-flat-work-group-size"`.
    pub min_workgroup: u32,
    /// The most work-items in a group, from the same attribute.
    pub max_workgroup: u32,
    /// The only allowed group shape, from `!reqd_work_group_size`.
    pub required: Option<[u32; 3]>,
    /// The most groups per dimension, from `"amdgpu-max-num-workgroups"`.
    pub max_groups: [u32; 3],
    /// Whether `"uniform-work-group-size"` promises that no group is partial.
    pub uniform: bool,
    /// The occupancy asked for, whether or not it can be had.
    pub waves_per_eu: Option<WavesPerEu>,
}

impl Default for LaunchBounds {
    fn default() -> Self {
        Self::workgroups(1, MAX_WORKGROUP_SIZE)
    }
}

/// Why a function does not allow a launch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LaunchError {
    /// The grid or the group has a size of zero.
    #[error("every size of the grid and the work-group must be at least 1")]
    Empty,
    /// The group has too few or too many work-items.
    #[error("a work-group of {size} work-items is outside the allowed {min} to {max}")]
    GroupSize {
        /// The size asked for.
        size: u64,
        /// The least allowed.
        min: u32,
        /// The most allowed.
        max: u32,
    },
    /// The group is not of the required shape.
    #[error("!reqd_work_group_size asks for a work-group of {0:?}")]
    Shape([u32; 3]),
    /// There are too many groups.
    #[error("\"amdgpu-max-num-workgroups\" allows at most {0:?} work-groups")]
    GroupCount([u32; 3]),
    /// A group is partial.
    #[error(
        "\"uniform-work-group-size\" needs a grid that is a multiple of the work-group (`grid` counts work-items, not groups)"
    )]
    PartialGroup,
}

impl LaunchBounds {
    /// Bounds on the number of work-items in a group alone.
    pub fn workgroups(min: u32, max: u32) -> Self {
        Self {
            min_workgroup: min,
            max_workgroup: max,
            required: None,
            max_groups: [u32::MAX; 3],
            uniform: false,
            waves_per_eu: None,
        }
    }

    /// The bounds of `function`. As in llc, an attribute with an impossible value is dropped.
    pub fn of(module: &Module, function: FuncId, target: &Target) -> Self {
        let function = &module.functions[function];
        let attributes = &function.attributes;
        let one_wave = matches!(&function.calling_conv,
            CallingConv::Other(name) if ONE_WAVE_CONVENTIONS.contains(&&**name));
        let mut bounds = match numbers(attributes, "amdgpu-flat-work-group-size").as_deref() {
            Some(&[min @ 1..=MAX_WORKGROUP_SIZE, max @ 1..=MAX_WORKGROUP_SIZE]) if min <= max => {
                Self::workgroups(min, max)
            }
            _ if one_wave => Self::workgroups(1, target.wave_size),
            _ => Self::default(),
        };
        bounds.required = function.metadata.get(&MdKind::ReqdWorkGroupSize).and_then(|node| {
            let size = |index| u32::try_from(module.md_u64(node, index)?).ok();
            Some([size(0)?, size(1)?, size(2)?])
        });
        if let Some(&[x, y, z]) = numbers(attributes, "amdgpu-max-num-workgroups").as_deref() {
            bounds.max_groups = [x, y, z].map(|count| if count == 0 { u32::MAX } else { count });
        }
        // After LLVM 22 the attribute has no value.
        bounds.uniform = matches!(attributes.string("uniform-work-group-size"), Some("true" | ""));
        bounds.waves_per_eu = match numbers(attributes, "amdgpu-waves-per-eu").as_deref() {
            Some(&[min]) => Some(WavesPerEu { min, max: None }),
            Some(&[min, max]) => Some(WavesPerEu { min, max: Some(max) }),
            _ => None,
        };
        bounds
    }

    /// The most work-items that a group can have, given the required shape too.
    pub fn largest_workgroup(&self) -> u32 {
        let required = self.required.map(|sizes| sizes.into_iter().fold(1, u32::saturating_mul));
        required.unwrap_or(u32::MAX).min(self.max_workgroup)
    }

    /// Whether the shape of `dispatch` is allowed.
    pub fn check(&self, dispatch: &Dispatch) -> Result<(), LaunchError> {
        if dispatch.grid.contains(&0) || dispatch.workgroup.contains(&0) {
            return Err(LaunchError::Empty);
        }
        if let Some(shape) = self.required.filter(|&shape| shape != dispatch.workgroup) {
            return Err(LaunchError::Shape(shape));
        }
        let size = dispatch.workgroup_size();
        let min = self.min_workgroup;
        let max = self.max_workgroup;
        if !(min.into()..=max.into()).contains(&size) {
            return Err(LaunchError::GroupSize { size, min, max });
        }
        if dispatch.groups().into_iter().zip(self.max_groups).any(|(count, max)| count > max) {
            return Err(LaunchError::GroupCount(self.max_groups));
        }
        if self.uniform && dispatch.remainder() != [0; 3] {
            return Err(LaunchError::PartialGroup);
        }
        Ok(())
    }
}
