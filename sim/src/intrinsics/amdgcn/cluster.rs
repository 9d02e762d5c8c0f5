//! The ids of clusters of work-groups. A kernel whose attribute fixes no size has clusters of one.

use amdsim_gcn::Features;
use smallvec::smallvec;

use crate::code::Scalar;
use crate::intrinsics::{Lower, Row, row};
use crate::lower::{Emitter, Lowered};
use crate::wave::Cell;

pub(crate) const ROWS: &[Row] = &[
    id("llvm.amdgcn.cluster.id.x", |e, _| of_group(e, |id, size| id[0] / size[0])),
    id("llvm.amdgcn.cluster.id.y", |e, _| of_group(e, |id, size| id[1] / size[1])),
    id("llvm.amdgcn.cluster.id.z", |e, _| of_group(e, |id, size| id[2] / size[2])),
    id("llvm.amdgcn.cluster.workgroup.id.x", |e, _| of_group(e, |id, size| id[0] % size[0])),
    id("llvm.amdgcn.cluster.workgroup.id.y", |e, _| of_group(e, |id, size| id[1] % size[1])),
    id("llvm.amdgcn.cluster.workgroup.id.z", |e, _| of_group(e, |id, size| id[2] % size[2])),
    id("llvm.amdgcn.cluster.workgroup.max.id.x", |e, _| of_group(e, |_, size| size[0] - 1)),
    id("llvm.amdgcn.cluster.workgroup.max.id.y", |e, _| of_group(e, |_, size| size[1] - 1)),
    id("llvm.amdgcn.cluster.workgroup.max.id.z", |e, _| of_group(e, |_, size| size[2] - 1)),
    id("llvm.amdgcn.cluster.workgroup.flat.id", |e, _| {
        of_group(e, |id, size| {
            (0..3).rfold(0, |flat, axis| flat * size[axis] + id[axis] % size[axis])
        })
    }),
    id("llvm.amdgcn.cluster.workgroup.max.flat.id", |e, _| {
        of_group(e, |_, size| size.iter().product::<u32>() - 1)
    }),
];

/// In `"amdgpu-cluster-dims"`, this stands for a size that the launch chooses, and 0 for none.
const VARIABLE: u32 = 1024;

const fn id(name: &'static str, lower: Lower) -> Row {
    row(name, "i32()", lower).needs(Features::CLUSTERS)
}

/// A number from the id of the work-group and the size of a cluster.
fn of_group(e: &mut Emitter, value: fn([u32; 3], [u32; 3]) -> u32) -> Lowered {
    let stated = e.module.functions[e.kernel()].attributes.string("amdgpu-cluster-dims");
    let mut sizes = stated.unwrap_or_default().split(',').map(|size| size.trim().parse().ok());
    let size = [(); 3]
        .map(|()| sizes.next().flatten().filter(|size| (1..VARIABLE).contains(size)).unwrap_or(1));
    Ok(smallvec![
        e.uniform(Scalar::I32, move |m, _| Ok(Cell::exact(value(m.group.id, size).into())))
    ])
}
