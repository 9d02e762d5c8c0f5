//! Which types each conversion connects.

use super::{Check, Scope};
use crate::{CastOp, Type, TypeId};

impl Scope<'_> {
    pub(super) fn cast(self, op: CastOp, from: TypeId, to: TypeId) -> Check {
        if self.converts(op, from, to) {
            return Ok(());
        }
        let op = <&str>::from(op);
        let from = self.text(from);
        let to = self.text(to);
        Err(format!("`{op}` cannot turn `{from}` into `{to}`"))
    }

    fn converts(self, op: CastOp, from: TypeId, to: TypeId) -> bool {
        use Type::{Float, Int, Ptr};
        let types = &self.module.types;
        let same_len = types.vector_len(from) == types.vector_len(to);
        match (op, &types[types.scalar(from)], &types[types.scalar(to)]) {
            (CastOp::BitCast, Ptr(a), Ptr(b)) => {
                a == b && types.vector_len(from).unwrap_or(1) == types.vector_len(to).unwrap_or(1)
            }
            (CastOp::BitCast, Int(_) | Float(_), Int(_) | Float(_)) => {
                self.module.size_in_bits(from) == self.module.size_in_bits(to)
            }
            (CastOp::BitCast, Type::Target(..), Type::Target(..)) => true,
            _ if !same_len => false,
            (CastOp::Trunc, Int(a), Int(b)) => a > b,
            (CastOp::ZExt | CastOp::SExt, Int(a), Int(b)) => a < b,
            (CastOp::FpTrunc, Float(a), Float(b)) => a.bits() > b.bits(),
            (CastOp::FpExt, Float(a), Float(b)) => a.bits() < b.bits(),
            (CastOp::AddrSpaceCast, Ptr(a), Ptr(b)) => a != b,
            (CastOp::FpToUi | CastOp::FpToSi, Float(_), Int(_))
            | (CastOp::UiToFp | CastOp::SiToFp, Int(_), Float(_))
            | (CastOp::PtrToInt | CastOp::PtrToAddr, Ptr(_), Int(_))
            | (CastOp::IntToPtr, Int(_), Ptr(_)) => true,
            _ => false,
        }
    }
}
