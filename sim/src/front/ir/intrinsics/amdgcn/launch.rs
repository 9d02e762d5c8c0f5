//! What a wave knows of its launch: ids, sizes and the implicit pointers.

use amdsim_gcn::{Aperture, Features, ImplicitInputs};
use amdsim_ir::{AddrSpace, MdKind};
use smallvec::smallvec;

use crate::effects::Effects;
use crate::emit::{Emitter, Lowered, Unsupported};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::{Row, row};
use crate::machine::Machine;
use crate::machine::memory::Region;
use crate::machine::wave::Cell;
use crate::number::Scalar;
use crate::number::address::Null;
use crate::outcome::Cause;

pub(crate) const ROWS: &[Row] = &[
    row("llvm.amdgcn.workitem.id.x", "i32()", |e, _| Ok(smallvec![e.item_id(0)]))
        .does(Effects::IDENTITY),
    row("llvm.amdgcn.workitem.id.y", "i32()", |e, _| Ok(smallvec![e.item_id(1)]))
        .does(Effects::IDENTITY.union(Effects::DIMENSIONS)),
    row("llvm.amdgcn.workitem.id.z", "i32()", |e, _| Ok(smallvec![e.item_id(2)]))
        .does(Effects::IDENTITY.union(Effects::DIMENSIONS)),
    row("llvm.amdgcn.workgroup.id.x", "i32()", |e, c| number(e, c, |m| m.group.id[0]))
        .does(Effects::IDENTITY),
    row("llvm.amdgcn.workgroup.id.y", "i32()", |e, c| number(e, c, |m| m.group.id[1]))
        .does(Effects::IDENTITY.union(Effects::DIMENSIONS)),
    row("llvm.amdgcn.workgroup.id.z", "i32()", |e, c| number(e, c, |m| m.group.id[2]))
        .does(Effects::IDENTITY.union(Effects::DIMENSIONS)),
    row("llvm.r600.read.tidig.x", "i32()", |e, _| Ok(smallvec![e.item_id(0)]))
        .does(Effects::IDENTITY),
    row("llvm.r600.read.tidig.y", "i32()", |e, _| Ok(smallvec![e.item_id(1)]))
        .does(Effects::IDENTITY.union(Effects::DIMENSIONS)),
    row("llvm.r600.read.tidig.z", "i32()", |e, _| Ok(smallvec![e.item_id(2)]))
        .does(Effects::IDENTITY.union(Effects::DIMENSIONS)),
    row("llvm.r600.read.tgid.x", "i32()", |e, c| number(e, c, |m| m.group.id[0]))
        .does(Effects::IDENTITY),
    row("llvm.r600.read.tgid.y", "i32()", |e, c| number(e, c, |m| m.group.id[1]))
        .does(Effects::IDENTITY.union(Effects::DIMENSIONS)),
    row("llvm.r600.read.tgid.z", "i32()", |e, c| number(e, c, |m| m.group.id[2]))
        .does(Effects::IDENTITY.union(Effects::DIMENSIONS)),
    row("llvm.r600.read.ngroups.x", "i32()", |e, c| number(e, c, |m| m.grid.dispatch.groups()[0])),
    row("llvm.r600.read.ngroups.y", "i32()", |e, c| number(e, c, |m| m.grid.dispatch.groups()[1]))
        .does(Effects::DIMENSIONS),
    row("llvm.r600.read.ngroups.z", "i32()", |e, c| number(e, c, |m| m.grid.dispatch.groups()[2]))
        .does(Effects::DIMENSIONS),
    row("llvm.r600.read.global.size.x", "i32()", |e, c| number(e, c, |m| m.grid.dispatch.grid[0])),
    row("llvm.r600.read.global.size.y", "i32()", |e, c| number(e, c, |m| m.grid.dispatch.grid[1]))
        .does(Effects::DIMENSIONS),
    row("llvm.r600.read.global.size.z", "i32()", |e, c| number(e, c, |m| m.grid.dispatch.grid[2]))
        .does(Effects::DIMENSIONS),
    row("llvm.r600.read.local.size.x", "i32()", |e, c| {
        number(e, c, |m| m.grid.dispatch.workgroup[0])
    }),
    row("llvm.r600.read.local.size.y", "i32()", |e, c| {
        number(e, c, |m| m.grid.dispatch.workgroup[1])
    })
    .does(Effects::DIMENSIONS),
    row("llvm.r600.read.local.size.z", "i32()", |e, c| {
        number(e, c, |m| m.grid.dispatch.workgroup[2])
    })
    .does(Effects::DIMENSIONS),
    row("llvm.amdgcn.wave.id", "i32()", |e, c| number(e, c, |m| m.wave.index))
        .does(Effects::IDENTITY)
        .needs(Features::ARCHITECTED_SGPRS),
    row("llvm.amdgcn.wavefrontsize", "i32()", |e, _| {
        Ok(smallvec![e.literal(Scalar::I32, e.target.wave_size.into())])
    }),
    row("llvm.amdgcn.dispatch.id", "i64()", |e, c| number(e, c, |m| m.grid.launch.seed as u32)),
    row("llvm.amdgcn.dispatch.ptr", "p()", |e, c| pointer(e, c, |m| m.grid.packet))
        .does(Effects::DIMENSIONS),
    row("llvm.amdgcn.queue.ptr", "p()", |e, c| pointer(e, c, |m| m.grid.queue)),
    row("llvm.amdgcn.kernarg.segment.ptr", "p()", |e, c| pointer(e, c, segment)),
    row("llvm.amdgcn.implicitarg.ptr", "p()", |e, c| pointer(e, c, hidden_arguments))
        .does(Effects::DIMENSIONS),
    row("llvm.amdgcn.groupstaticsize", "i32()", |e, _| {
        let size = |m: &mut Machine, _: &_| {
            Ok(m.varying(m.grid.dispatch.static_lds.into(), Cause::Address))
        };
        Ok(smallvec![e.uniform(Scalar::I32, size)])
    }),
    row("llvm.amdgcn.lds.kernel.id", "i32()", kernel_id),
    row("llvm.amdgcn.is.shared", "i1(p0)", |e, c| is_in(e, c, Aperture::Shared)),
    row("llvm.amdgcn.is.private", "i1(p0)", |e, c| is_in(e, c, Aperture::Private)),
    row("llvm.amdgcn.addrspacecast.nonnull", "p(p)", |e, c| {
        let spaces =
            [c.arg(0).scalar, c.results[0]].map(|scalar| scalar.space().unwrap_or_default());
        e.cast_space(&c.args[0].regs, spaces, Null::RuledOut)
    }),
];

fn number(e: &mut Emitter, call: &CallSite, value: fn(&Machine) -> u32) -> Lowered {
    let reg = e.uniform(call.results[0], move |m, _| Ok(Cell::exact(value(m).into())));
    Ok(smallvec![e.mark_defined(reg)])
}

fn pointer(e: &mut Emitter, call: &CallSite, value: fn(&Machine) -> Cell) -> Lowered {
    if call.results[0].bits() != 64 {
        return Err(Unsupported(format!("@{} outside constant memory", call.name)));
    }
    Ok(smallvec![e.uniform(call.results[0], move |m, _| Ok(value(m)))])
}

/// Only the kernel itself has the pointer; llc gives a callee null.
fn segment(m: &Machine) -> Cell {
    if m.wave.callers.is_empty() { m.grid.kernarg } else { Cell::default() }
}

fn hidden_arguments(m: &Machine) -> Cell {
    Cell { bits: m.grid.kernarg.bits + m.image.segment.implicit_offset, ..m.grid.kernarg }
}

fn kernel_id(e: &mut Emitter, call: &CallSite) -> Lowered {
    let node = call.kernel.metadata.get(&MdKind::LdsKernelId);
    Ok(smallvec![match node.and_then(|node| call.module.md_u64(node, 0)) {
        Some(id) => e.literal(Scalar::I32, id),
        None => e.poison(Scalar::I32),
    }])
}

fn is_in(e: &mut Emitter, call: &CallSite, aperture: Aperture) -> Lowered {
    let (space, wanted) = match aperture {
        Aperture::Shared => (AddrSpace::LOCAL, Region::Lds),
        Aperture::Private => (AddrSpace::PRIVATE, Region::Private),
    };
    e.use_inputs(
        ImplicitInputs::for_cast(space, AddrSpace::FLAT, e.target)
            - ImplicitInputs::FLAT_SCRATCH_INIT,
    );
    Ok(e.map_cells(&[Scalar::BOOL], &[call.arg(0)], move |_, _, _, cells| {
        let is_inside = Region::route(AddrSpace::FLAT, cells[0].bits).0 == wanted;
        Ok(smallvec![Cell::derived(is_inside.into(), 1, [cells[0]])])
    }))
}
