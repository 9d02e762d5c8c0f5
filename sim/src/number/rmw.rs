//! What a read-modify-write leaves in memory.

use amdsim_ir::RmwOp;

use super::float::{from_f64, to_f64};
use super::scalar::Scalar;
use super::signed;

/// What memory holds after `op`.
#[inline(always)]
pub(crate) fn apply_rmw(op: RmwOp, scalar: Scalar, old: u64, operand: u64) -> u64 {
    let is_less = || signed(old, scalar.bits()) < signed(operand, scalar.bits());
    scalar.mask()
        & match op {
            RmwOp::Xchg => operand,
            RmwOp::Add => old.wrapping_add(operand),
            RmwOp::Sub => old.wrapping_sub(operand),
            RmwOp::And => old & operand,
            RmwOp::Nand => !(old & operand),
            RmwOp::Or => old | operand,
            RmwOp::Xor => old ^ operand,
            RmwOp::Max => {
                if is_less() {
                    operand
                } else {
                    old
                }
            }
            RmwOp::Min => {
                if is_less() {
                    old
                } else {
                    operand
                }
            }
            RmwOp::UMax => old.max(operand),
            RmwOp::UMin => old.min(operand),
            RmwOp::UIncWrap => {
                if old >= operand {
                    0
                } else {
                    old + 1
                }
            }
            RmwOp::UDecWrap => {
                if old == 0 || old > operand {
                    operand
                } else {
                    old - 1
                }
            }
            RmwOp::USubCond => old.checked_sub(operand).unwrap_or(old),
            RmwOp::USubSat => old.saturating_sub(operand),
            _ => scalar.format().map_or(0, |format| {
                from_f64(format, apply_real(op, to_f64(format, old), to_f64(format, operand)))
            }),
        }
}

fn apply_real(op: RmwOp, a: f64, b: f64) -> f64 {
    match op {
        RmwOp::FAdd => a + b,
        RmwOp::FSub => a - b,
        RmwOp::FMaximum => libm::fmaximum(a, b),
        RmwOp::FMinimum => libm::fminimum(a, b),
        RmwOp::FMax | RmwOp::FMaximumNum => libm::fmaximum_num(a, b),
        _ => libm::fminimum_num(a, b),
    }
}

/// Whether `op` adds floats. LLVM sums a wave's operands first, whatever the fast-math flags.
pub(crate) fn is_float_sum(op: RmwOp) -> bool {
    matches!(op, RmwOp::FAdd | RmwOp::FSub)
}
