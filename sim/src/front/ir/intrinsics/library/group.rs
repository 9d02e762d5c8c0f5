//! Work-group collectives: votes, broadcasts, reductions and scans. Each is a barrier, which all
//! work-items must reach. Floats are summed in the order of the local ids.

use amdsim_ir::{Flags, IntPredicate};
use smallvec::smallvec;

use super::name_of;
use super::work_item::{barrier, local_linear_id};
use crate::effects::Effects;
use crate::emit::{Emitter, Lowered};
use crate::front::ir::call_site::CallSite;
use crate::front::ir::intrinsics::{Lower, Row, row};
use crate::machine::access::Cells;
use crate::machine::code::{Instr, Reg};
use crate::machine::dispatch::Contribution;
use crate::machine::wave::{Cell, first, lanes};
use crate::machine::{Machine, Step};
use crate::number::{IntType, Scalar, Signedness, float, mix_name};
use crate::outcome::{Cause, FaultKind};
use Operation::{Add, And, Max, Min, Or};
use Span::{All, Before, UpTo};

pub(super) const ROWS: &[Row] = &[
    collective("work_group_any", "i32(i32)", |e, c| vote(e, c, Or)),
    collective("work_group_all", "i32(i32)", |e, c| vote(e, c, And)),
    collective("work_group_broadcast", "T(T,i,...)", broadcast),
    collective("work_group_reduce_add", "T(T)", |e, c| fold(e, c, Add, All)),
    collective("work_group_reduce_min", "T(T)", |e, c| fold(e, c, Min, All)),
    collective("work_group_reduce_max", "T(T)", |e, c| fold(e, c, Max, All)),
    collective("work_group_scan_exclusive_add", "T(T)", |e, c| fold(e, c, Add, Before)),
    collective("work_group_scan_exclusive_min", "T(T)", |e, c| fold(e, c, Min, Before)),
    collective("work_group_scan_exclusive_max", "T(T)", |e, c| fold(e, c, Max, Before)),
    collective("work_group_scan_inclusive_add", "T(T)", |e, c| fold(e, c, Add, UpTo)),
    collective("work_group_scan_inclusive_min", "T(T)", |e, c| fold(e, c, Min, UpTo)),
    collective("work_group_scan_inclusive_max", "T(T)", |e, c| fold(e, c, Max, UpTo)),
    collective("wgred_add", "i32(i32)", |e, c| fold(e, c, Add, All)),
    collective("wgred_and", "i32(i32)", |e, c| fold(e, c, And, All)),
    collective("wgred_or", "i32(i32)", |e, c| fold(e, c, Or, All)),
];

const fn collective(name: &'static str, shape: &'static str, lower: Lower) -> Row {
    row(name, shape, lower).does(Effects::BARRIER.union(Effects::CROSS_LANE))
}

#[derive(Clone, Copy)]
enum Operation {
    Add,
    Min,
    Max,
    And,
    Or,
}

/// The work-items whose values go into one's result.
#[derive(Clone, Copy)]
enum Span {
    All,
    Before,
    UpTo,
}

/// An operation on one type.
#[derive(Clone, Copy)]
struct Arithmetic {
    operation: Operation,
    scalar: Scalar,
    signedness: Signedness,
}

impl Arithmetic {
    fn int(self) -> IntType {
        IntType { bits: self.scalar.bits(), signedness: self.signedness }
    }

    /// The result for no work-items.
    fn identity(self) -> Cell {
        let value = match self.operation {
            Min => f64::INFINITY,
            Max => f64::NEG_INFINITY,
            Add | And | Or => 0.0,
        };
        Cell::exact(match self.scalar.format() {
            Some(format) => float::from_f64(format, value),
            None => self.int().clamp(value as i128) as u64 & self.scalar.mask(),
        })
    }

    fn combine(self, a: Cell, b: Cell) -> Cell {
        let bits = match self.scalar.format() {
            Some(format) => {
                let [x, y] = [a, b].map(|cell| float::to_f64(format, cell.bits));
                let takes_y =
                    |is_better: bool| if is_better || x.is_nan() { b.bits } else { a.bits };
                match self.operation {
                    Min => takes_y(y < x),
                    Max => takes_y(y > x),
                    _ if (x + y).is_nan() => float::quiet_nan(format),
                    _ => float::from_f64(format, x + y),
                }
            }
            None => {
                let [x, y] = [a, b].map(|cell| self.int().value(cell.bits));
                (match self.operation {
                    Add => x + y,
                    Min => x.min(y),
                    Max => x.max(y),
                    And => x & y,
                    Or => x | y,
                }) as u64
            }
        };
        Cell::derived(bits, self.scalar.mask(), [a, b])
    }
}

/// Brings `value` and the ids of a `source` to a barrier. Past it, `results` gets what the group
/// brought, and gives the result of each work-item.
fn exchange(
    e: &mut Emitter,
    call: &CallSite,
    value: Reg,
    source: &[Reg],
    results: impl Fn(&mut Machine, &Instr, &[Option<Contribution>]) -> Step<Vec<Cell>>
    + Send
    + Sync
    + 'static,
) -> Lowered<Reg> {
    if call.args[0].regs.len() != 1 || value.scalar.is_pointer() {
        return Err(call.wrong_signature());
    }
    let function = mix_name(call.name);
    e.map_cells(&[], &[&[value], source].concat(), move |m, instr, lane, cells| {
        let mut source = [0; 3];
        for (id, &cell) in source.iter_mut().zip(&cells[1..]) {
            m.require_cell(instr.site, lane, cell, "the local id to broadcast from")?;
            *id = cell.bits;
        }
        m.contribute(lane, Contribution { function, value: cells[0], source });
        Ok(Cells::new())
    });
    barrier(e, call)?;

    // ROCm's own forms are behind `__syncthreads_count`, which work-items may skip by returning.
    let needs_all = !call.name.starts_with("__ockl_");
    let name = name_of(call).stem.into_owned();
    let out = e.reg(value.scalar);
    e.emit_plain(&[out], &[], move |m, instr| {
        let mut brought = m.contributions();
        brought.iter_mut().for_each(|slot| *slot = slot.filter(|it| it.function == function));
        m.record.lane_work += brought.len() as u64;
        if let Some(absent) = brought.iter().position(Option::is_none).filter(|_| needs_all) {
            let detail = format!("work-item {absent} of the group does not reach this {name}");
            m.fault(FaultKind::DivergentBarrier, instr.site, first(m.wave.exec), detail)?;
        }
        let results = results(m, instr, &brought)?;
        m.wave.regs.clear(instr.regs[0]);
        for lane in lanes(m.wave.exec) {
            let own = results.get(local_linear_id(m, lane) as usize).copied();
            m.wave.regs.set(instr.regs[0], lane, own.unwrap_or_default());
        }
        Ok(())
    });
    Ok(out)
}

fn scan(
    e: &mut Emitter,
    call: &CallSite,
    value: Reg,
    operation: Operation,
    span: Span,
) -> Lowered<Reg> {
    let arithmetic =
        Arithmetic { operation, scalar: value.scalar, signedness: name_of(call).signedness };
    exchange(e, call, value, &[], move |_, _, brought| {
        // For each count of work-items from 0 on, the result for so many.
        let mut totals = vec![arithmetic.identity()];
        let mut total = None;
        for slot in brought {
            if let Some(Contribution { value, .. }) = *slot {
                total = Some(total.map_or(value, |total| arithmetic.combine(total, value)));
            }
            totals.push(total.unwrap_or(totals[0]));
        }
        Ok(match span {
            All => vec![totals[brought.len()]; brought.len()],
            Before => totals,
            UpTo => totals.split_off(1),
        })
    })
}

fn fold(e: &mut Emitter, call: &CallSite, operation: Operation, span: Span) -> Lowered {
    Ok(smallvec![scan(e, call, call.arg(0), operation, span)?])
}

fn vote(e: &mut Emitter, call: &CallSite, operation: Operation) -> Lowered {
    let zero = e.literal(call.arg(0).scalar, 0);
    let holds = e.compare(IntPredicate::Ne, Flags::empty(), &[call.arg(0)], &[zero]);
    let result = scan(e, call, holds, operation, All)?;
    Ok(e.resize(&[result], &call.results, Signedness::Unsigned, Flags::empty()))
}

fn broadcast(e: &mut Emitter, call: &CallSite) -> Lowered {
    let ids: Vec<_> = call.args[1..].iter().flat_map(|arg| arg.regs.iter().copied()).collect();
    let result = exchange(e, call, call.arg(0), &ids, |m, instr, brought| {
        let mut sources = brought.iter().flatten().map(|each| each.source);
        let [x, y, z] = sources.next().unwrap_or_default();
        let [width, height, depth] = m.group.size.map(u64::from);
        let mistake = if sources.any(|other| other != [x, y, z]) {
            Some("the work-items differ on which of them to broadcast from".to_owned())
        } else if x >= width || y >= height || z >= depth {
            Some(format!("the group has no work-item ({x}, {y}, {z}) to broadcast from"))
        } else {
            None
        };
        let source = match mistake {
            Some(detail) => {
                m.fault(FaultKind::BadOperand, instr.site, first(m.wave.exec), detail)?;
                None
            }
            None => brought.get((x + width * (y + height * z)) as usize).copied().flatten(),
        };
        let value = source.map_or(m.varying(0, Cause::Unspecified), |source| source.value);
        Ok(vec![value; brought.len()])
    })?;
    Ok(smallvec![result])
}
