//! gfx950's reads of LDS that transpose. The hardware wants all lanes on, so what would come from
//! a lane that is off is unspecified.

use amdsim_gcn::Features;

use crate::effects::Effects;
use crate::emit::{Emitter, Lowered};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::{Lower, Row, row};
use crate::machine::memory::Direction;
use crate::number::Scalar;
use crate::number::cross_lane::Transpose;

pub(crate) const ROWS: &[Row] = &[
    of_lds("llvm.amdgcn.ds.read.tr4.b64", |e, c| read(e, c, Transpose { bits: 4 })),
    of_lds("llvm.amdgcn.ds.read.tr6.b96", |e, c| read(e, c, Transpose { bits: 6 })),
    of_lds("llvm.amdgcn.ds.read.tr8.b64", |e, c| read(e, c, Transpose { bits: 8 })),
    of_lds("llvm.amdgcn.ds.read.tr16.b64", |e, c| read(e, c, Transpose { bits: 16 })),
];

const fn of_lds(name: &'static str, lower: Lower) -> Row {
    row(name, "T(p3)", lower)
        .needs(Features::MFMA_GFX950)
        .does(Effects::READS.union(Effects::CROSS_LANE))
}

fn read(e: &mut Emitter, call: &CallSite, transpose: Transpose) -> Lowered {
    let size = 4 * transpose.dwords() as u64;
    if call.results.iter().map(|scalar| u64::from(scalar.bits())).sum::<u64>() != 8 * size {
        return Err(call.wrong_signature());
    }
    let (address, access) = call.access(0, size, Direction::Read)?;
    let loaded = e.load(address, &call.layout(call.inst.ty)?, access)?;
    // Floats keep their type, and with it their ranges.
    let element = match call.results[0] {
        own if own.bits() == transpose.bits => own,
        _ => Scalar::int(transpose.bits),
    };
    let elements = e.repack(&loaded, &vec![element; transpose.elements()]);
    let moved = e.exchange_elements(&elements, move |lane, index| transpose.source(lane, index));
    Ok(e.repack(&moved, &call.results))
}
