//! The scopes of atomics and fences, from `syncscope` and `!mmra`.

use amdsim_ir::{Atomicity, Inst, MdId, MdKind, MdOperand, Module};

use crate::emit::{Lowered, Unsupported};
use crate::machine::memory::{Extent, Region, SyncScope};

/// The scope that `syncscope` names.
pub(super) fn scope_of(atomicity: &Atomicity) -> Lowered<SyncScope> {
    let name = atomicity.scope.as_deref().unwrap_or_default();
    let stem = name.strip_suffix("one-as");
    let extent = match stem.map_or(name, |stem| stem.trim_end_matches('-')) {
        // A cluster is taken to hold the whole launch. LLVM 7 called a wave a subgroup.
        "" | "system" | "agent" | "cluster" => Extent::Device,
        "workgroup" => Extent::Group,
        "wavefront" | "subgroup" => Extent::Wave,
        "singlethread" => Extent::Item,
        _ => return Err(Unsupported(format!("syncscope(\"{name}\")"))),
    };
    Ok(SyncScope { extent, is_one_space: stem.is_some(), only: None })
}

/// The scope of `fence`, whose `!mmra` may name the memory that it orders.
pub(super) fn fence_scope(
    module: &Module,
    fence: &Inst,
    atomicity: &Atomicity,
) -> Lowered<SyncScope> {
    let mut named = Vec::new();
    if let Some(tags) = fence.metadata.get(&MdKind::Other("mmra".to_owned())) {
        let listed = module.metadata[tags].operands.iter().filter_map(|operand| match operand {
            MdOperand::Node(tag) => Some(*tag),
            _ => None,
        });
        named.extend(listed.chain([tags]).filter_map(|tag| region_of(module, tag)));
    }
    named.dedup();
    let only = if let [only] = named[..] { Some(only) } else { None };
    Ok(SyncScope { only, ..scope_of(atomicity)? })
}

/// The memory that one tag names. Up to LLVM 20 its prefix was `amdgpu-as`.
fn region_of(module: &Module, tag: MdId) -> Option<Region> {
    let [MdOperand::String(prefix), MdOperand::String(space)] = &module.metadata[tag].operands[..]
    else {
        return None;
    };
    match (&prefix[..], &space[..]) {
        (b"amdgpu-synchronize-as" | b"amdgpu-as", b"global") => Some(Region::Global),
        (b"amdgpu-synchronize-as" | b"amdgpu-as", b"local") => Some(Region::Lds),
        _ => None,
    }
}
