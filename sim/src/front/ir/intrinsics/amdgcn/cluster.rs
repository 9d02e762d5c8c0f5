//! The ids of clusters of work-groups. A kernel whose attribute fixes no size has clusters of one.
//! On a processor with no clusters they are poison, as llc has it.

use amdsim_gcn::Features;
use smallvec::smallvec;

use crate::effects::Effects;
use crate::emit::{Emitter, Lowered};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::{Row, row};
use crate::machine::wave::Cell;
use crate::number::Scalar;

pub(crate) const ROWS: &[Row] = &[
    row("llvm.amdgcn.cluster.id.x", "i32()", |e, c| of_group(e, c, |id, size| id[0] / size[0]))
        .does(Effects::IDENTITY),
    row("llvm.amdgcn.cluster.id.y", "i32()", |e, c| of_group(e, c, |id, size| id[1] / size[1]))
        .does(Effects::IDENTITY.union(Effects::DIMENSIONS)),
    row("llvm.amdgcn.cluster.id.z", "i32()", |e, c| of_group(e, c, |id, size| id[2] / size[2]))
        .does(Effects::IDENTITY.union(Effects::DIMENSIONS)),
    row("llvm.amdgcn.cluster.workgroup.id.x", "i32()", |e, c| {
        of_group(e, c, |id, size| id[0] % size[0])
    })
    .does(Effects::IDENTITY),
    row("llvm.amdgcn.cluster.workgroup.id.y", "i32()", |e, c| {
        of_group(e, c, |id, size| id[1] % size[1])
    })
    .does(Effects::IDENTITY.union(Effects::DIMENSIONS)),
    row("llvm.amdgcn.cluster.workgroup.id.z", "i32()", |e, c| {
        of_group(e, c, |id, size| id[2] % size[2])
    })
    .does(Effects::IDENTITY.union(Effects::DIMENSIONS)),
    row("llvm.amdgcn.cluster.workgroup.max.id.x", "i32()", |e, c| {
        of_group(e, c, |_, size| size[0] - 1)
    }),
    row("llvm.amdgcn.cluster.workgroup.max.id.y", "i32()", |e, c| {
        of_group(e, c, |_, size| size[1] - 1)
    })
    .does(Effects::DIMENSIONS),
    row("llvm.amdgcn.cluster.workgroup.max.id.z", "i32()", |e, c| {
        of_group(e, c, |_, size| size[2] - 1)
    })
    .does(Effects::DIMENSIONS),
    row("llvm.amdgcn.cluster.workgroup.flat.id", "i32()", |e, c| {
        of_group(e, c, |id, size| {
            (0..3).rfold(0, |flat, axis| flat * size[axis] + id[axis] % size[axis])
        })
    })
    .does(Effects::IDENTITY),
    row("llvm.amdgcn.cluster.workgroup.max.flat.id", "i32()", |e, c| {
        of_group(e, c, |_, size| size.iter().product::<u32>() - 1)
    }),
];

/// In `"amdgpu-cluster-dims"`, this stands for a size that the launch chooses, and 0 for none.
const VARIABLE: u32 = 1024;

/// A number from the id of the work-group and the size of a cluster.
fn of_group(e: &mut Emitter, call: &CallSite, value: fn([u32; 3], [u32; 3]) -> u32) -> Lowered {
    if !e.target.has(Features::CLUSTERS) {
        return Ok(smallvec![e.poison(Scalar::I32)]);
    }
    let stated = call.kernel.attributes.string("amdgpu-cluster-dims");
    let mut sizes = stated.unwrap_or_default().split(',').map(|size| size.trim().parse().ok());
    let size = [(); 3]
        .map(|()| sizes.next().flatten().filter(|size| (1..VARIABLE).contains(size)).unwrap_or(1));
    Ok(smallvec![
        e.uniform(Scalar::I32, move |m, _| Ok(Cell::exact(value(m.group.id, size).into())))
    ])
}
