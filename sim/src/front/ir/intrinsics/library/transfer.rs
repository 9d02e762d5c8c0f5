//! Loads and stores of vectors, and copies that a whole group makes.

use amdsim_ir::{AddrSpace, CastOp, Flags};
use smallvec::smallvec;

use super::name_of;
use super::work_item::local_linear_id;
use crate::effects::Effects;
use crate::emit::{Address, Emitter, Lowered, Regs, Unsupported};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::generic::float::{HALF, reformat};
use crate::front::ir::intrinsics::generic::marker::nothing;
use crate::front::ir::intrinsics::{Row, row};
use crate::machine::code::Reg;
use crate::machine::memory::{Access, Direction, Part};
use crate::machine::wave::Cell;
use crate::number::{Rounding, Scalar, Signedness};

pub(super) const ROWS: &[Row] = &[
    row("vload", "I(i,p)", |e, c| load(e, c, c.results[0], AlignedAs::Element))
        .does(Effects::READS),
    row("vload", "F(i,p)", |e, c| load(e, c, c.results[0], AlignedAs::Element))
        .does(Effects::READS),
    row("vload_half", "F(i,p)", |e, c| load_halves(e, c, AlignedAs::Element)).does(Effects::READS),
    row("vloada_half", "F(i,p)", |e, c| load_halves(e, c, AlignedAs::Vector)).does(Effects::READS),
    row("vstore", "void(I,i,p)", |e, c| store(e, c, &c.args[0].regs, AlignedAs::Element))
        .does(Effects::WRITES),
    row("vstore", "void(F,i,p)", |e, c| store(e, c, &c.args[0].regs, AlignedAs::Element))
        .does(Effects::WRITES),
    row("vstore_half", "void(F,i,p)", |e, c| store_halves(e, c, AlignedAs::Element))
        .does(Effects::WRITES),
    row("vstorea_half", "void(F,i,p)", |e, c| store_halves(e, c, AlignedAs::Vector))
        .does(Effects::WRITES),
    row("async_work_group_copy", "T(p,p,i,T)", copy).does(Effects::READS.union(Effects::WRITES)),
    row("async_work_group_strided_copy", "T(p,p,i,i,T)", copy)
        .does(Effects::READS.union(Effects::WRITES)),
    row("prefetch", "void(p,i)", nothing),
];

/// What a vector in memory is aligned as.
#[derive(Clone, Copy, PartialEq, Eq)]
enum AlignedAs {
    Element,
    /// One of three elements then takes the room of four.
    Vector,
}

/// `count` elements in a row, behind a pointer argument.
struct Elements {
    address: Address,
    parts: Vec<Part>,
    access: Access,
}

impl Elements {
    fn new(
        call: &CallSite,
        index: usize,
        scalar: Scalar,
        count: usize,
        direction: Direction,
    ) -> Lowered<Self> {
        let size = scalar.bytes();
        let (address, access) = call.access(index, (count * size) as u64, direction)?;
        Ok(Self {
            address: address.clone(),
            parts: (0..count).map(|at| Part { offset: at * size, scalar }).collect(),
            access: Access { align: size.next_power_of_two() as u64, ..access },
        })
    }

    /// Moves on by `offset` vectors.
    fn skip(mut self, e: &mut Emitter, offset: Reg, aligned: AlignedAs) -> Self {
        let pointer = self.address.regs[0];
        let mut scale = self.access.size;
        if aligned == AlignedAs::Vector {
            scale = scale.next_power_of_two();
            self.access.align = scale;
        }
        let offset = e.resize(
            &[offset],
            &[Scalar::int(pointer.bits())],
            Signedness::Unsigned,
            Flags::empty(),
        )[0];
        self.address.regs[0] = e.advance(pointer, offset, scale, Flags::empty());
        self
    }

    fn store(self, e: &mut Emitter, values: &[Reg]) -> Lowered<()> {
        e.store_parts(&self.address, self.parts, values, self.access)
    }
}

/// Stores a function's second result through its last argument.
pub(super) fn store_result(e: &mut Emitter, call: &CallSite, values: &[Reg]) -> Lowered<()> {
    Elements::new(call, call.args.len() - 1, values[0].scalar, values.len(), Direction::Write)?
        .store(e, values)
}

fn load(e: &mut Emitter, call: &CallSite, scalar: Scalar, aligned: AlignedAs) -> Lowered {
    let elements = Elements::new(call, 1, scalar, call.results.len(), Direction::Read)?;
    let Elements { address, parts, access } = elements.skip(e, call.arg(0), aligned);
    e.load_parts(&address, parts, access)
}

fn store(e: &mut Emitter, call: &CallSite, values: &[Reg], aligned: AlignedAs) -> Lowered {
    let elements = Elements::new(call, 2, values[0].scalar, values.len(), Direction::Write)?;
    elements.skip(e, call.arg(1), aligned).store(e, values).map(|()| Regs::new())
}

fn load_halves(e: &mut Emitter, call: &CallSite, aligned: AlignedAs) -> Lowered {
    let halves = load(e, call, HALF, aligned)?;
    let widen = |&half| Ok(e.convert(CastOp::FpExt, call.flags, &[half], &call.results[..1])?[0]);
    halves.iter().map(widen).collect()
}

fn store_halves(e: &mut Emitter, call: &CallSite, aligned: AlignedAs) -> Lowered {
    let mode = name_of(call).rounding.unwrap_or(Rounding::NearestEven);
    let halves: Regs = call.args[0].regs.iter().map(|&reg| reformat(e, reg, HALF, mode)).collect();
    store(e, call, &halves, aligned)
}

/// The work-items copy the elements in turn, at once. Only `wait_group_events` orders the copy
/// before the accesses of others.
fn copy(e: &mut Emitter, call: &CallSite) -> Lowered {
    let size = name_of(call).element_bytes;
    let size = size.ok_or_else(|| Unsupported(format!("@{} with this element type", call.name)))?;
    let store = call.access(0, size, Direction::Write)?.1;
    let load = call.access(1, size, Direction::Read)?.1;
    let stride = if call.args.len() == 5 { call.arg(3) } else { e.literal(Scalar::I64, 1) };
    let ins = [call.arg(0), call.arg(1), call.arg(2), stride];
    e.map_cells(&[], &ins, move |m, instr, lane, cells| {
        for &cell in &cells[2..] {
            m.require_cell(instr.site, lane, cell, "the length or stride of the copy")?;
        }
        let items = m.group.size.iter().product::<u32>() as usize;
        for at in (local_linear_id(m, lane)..cells[2].bits).step_by(items) {
            // The stride is that of the global side.
            let [to, from] = [(0, &store), (1, &load)].map(|(side, access)| {
                let step = if access.space == AddrSpace::LOCAL { 1 } else { cells[3].bits };
                let bits = cells[side].bits.wrapping_add(at.wrapping_mul(step).wrapping_mul(size));
                Cell { bits: bits & instr.regs[side].scalar.mask(), ..cells[side] }
            });
            let bytes = m.load_bytes(lane, from, &load, &[])?;
            m.store_bytes(lane, to, &store, || bytes)?;
            m.record.lane_work += 1;
            m.check_budget()?;
        }
        Ok(smallvec![])
    });
    Ok(call.args[call.args.len() - 1].regs.clone())
}
