//! The device runtime of AddressSanitizer, as `amdgpu-sw-lower-lds` calls it.

use smallvec::smallvec;

use crate::effects::Effects;
use crate::emit::{Emitter, Lowered};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::{Row, row};
use crate::machine::access::Cells;
use crate::machine::wave::Cell;
use crate::number::Scalar;
use crate::outcome::FaultKind;

pub(crate) const ROWS: &[Row] = &[
    row("__asan_malloc_impl", "i64(i64,i64)", |e, c| {
        Ok(e.map_cells(&[Scalar::I64], &[c.arg(0)], |m, instr, lane, size| {
            m.require_cell(instr.site, lane, size[0], "the size")?;
            Ok(smallvec![Cell::exact(m.allocate_block(instr.site, size[0].bits)?)])
        }))
    })
    .does(Effects::WRITES),
    row("__asan_free_impl", "void(i64,i64)", |e, c| {
        Ok(e.map_cells(&[], &[c.arg(0)], |m, instr, lane, address| {
            m.require_cell(instr.site, lane, address[0], "the address")?;
            m.free_block(instr.site, lane, address[0].bits).map(|()| Cells::new())
        }))
    })
    .does(Effects::WRITES),
    row("__asan_poison_region", "void(i64,i64)", |e, c| {
        Ok(e.map_cells(&[], &c.elements::<2>(0), |m, instr, lane, span| {
            span.iter()
                .try_for_each(|&cell| m.require_cell(instr.site, lane, cell, "the region"))?;
            m.add_red_zone(instr.site, span[0].bits, span[1].bits).map(|()| Cells::new())
        }))
    })
    .does(Effects::WRITES),
    row("__asan_report_load1", "void(i64)", report).does(Effects::EVENT),
    row("__asan_report_load2", "void(i64)", report).does(Effects::EVENT),
    row("__asan_report_load4", "void(i64)", report).does(Effects::EVENT),
    row("__asan_report_load8", "void(i64)", report).does(Effects::EVENT),
    row("__asan_report_load16", "void(i64)", report).does(Effects::EVENT),
    row("__asan_report_load_n", "void(i64,i64)", report).does(Effects::EVENT),
    row("__asan_report_store1", "void(i64)", report).does(Effects::EVENT),
    row("__asan_report_store2", "void(i64)", report).does(Effects::EVENT),
    row("__asan_report_store4", "void(i64)", report).does(Effects::EVENT),
    row("__asan_report_store8", "void(i64)", report).does(Effects::EVENT),
    row("__asan_report_store16", "void(i64)", report).does(Effects::EVENT),
    row("__asan_report_store_n", "void(i64,i64)", report).does(Effects::EVENT),
];

fn report(e: &mut Emitter, call: &CallSite) -> Lowered {
    let name = call.name.to_owned();
    Ok(e.map_cells(&[], &[call.arg(0)], move |m, instr, lane, address| {
        let detail = format!("@{name} is called for {}", m.describe_global(address[0].bits));
        m.fault(FaultKind::SanitizerReport, instr.site, lane, detail).map(|()| Cells::new())
    }))
}
