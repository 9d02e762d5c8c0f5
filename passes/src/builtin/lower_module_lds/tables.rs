//! The constant tables in which a callee finds an address by the running kernel's id.

use std::collections::BTreeSet;

use amdsim_ir::{
    AddrSpace, Builder, CastOp, Constant, Flags, Global, GlobalId, Linkage, MdKind, Module, Op,
    Symbol, Type, Value,
};

use super::Addresses;
use crate::builtin::support::globals::Names;

/// One row for each kernel and one column for each variable.
pub(super) struct Table {
    global: GlobalId,
    /// Sorted.
    columns: Vec<GlobalId>,
}

impl Table {
    /// `None` if there are no columns. A variable that a kernel does not have gets poison.
    pub(super) fn new(
        module: &mut Module,
        names: &mut Names,
        name: &str,
        rows: &[&Addresses],
        columns: impl Iterator<Item = GlobalId>,
    ) -> Option<Self> {
        let columns = Vec::from_iter(columns.collect::<BTreeSet<_>>());
        if columns.is_empty() {
            return None;
        }
        let i32 = module.types.int(32);
        let row_type = module.types.intern(Type::Array(i32, columns.len() as u64));
        let ty = module.types.intern(Type::Array(row_type, rows.len() as u64));
        let mut row = |addresses: &&Addresses| {
            let entry = |column| {
                let as_number = |&address| {
                    let op = CastOp::PtrToInt;
                    let flags = Flags::empty();
                    Constant::Expr(Box::new(Op::Cast { op, flags, value: Value::Const(address) }))
                };
                let entry = addresses.get(column).map_or(Constant::Poison, as_number);
                module.constants.intern(i32, entry)
            };
            let entries = columns.iter().map(entry).collect();
            module.constants.intern(row_type, Constant::Aggregate(entries))
        };
        let contents = Constant::Aggregate(rows.iter().map(&mut row).collect());
        let contents = module.constants.intern(ty, contents);
        let mut table = Global::new(names.fresh(name), ty, AddrSpace::CONSTANT, Some(contents));
        table.constant = true;
        table.symbol.linkage = Linkage::Internal;
        Some(Self { global: module.globals.push(table), columns })
    }

    /// The address of `variable` in the kernel whose id is `row`.
    pub(super) fn look_up(&self, b: &mut Builder<'_>, row: Value, variable: GlobalId) -> Value {
        let column = self.columns.binary_search(&variable).expect("one of the columns");
        let base = b.address_of(Symbol::Global(self.global));
        let ty = b.module.globals[self.global].ty;
        let indices = [b.int(32, 0), row, b.int(32, column as i64)];
        let entry = b.gep(Flags::INBOUNDS, ty, base, &indices);
        let i32 = b.module.types.int(32);
        let pointer = b.module.types.ptr(AddrSpace::LOCAL);
        let number = b.load(i32, entry, 4);
        let empty = b.module.md_ints(32, &[]);
        b.attach(number, MdKind::InvariantLoad, empty);
        b.cast(CastOp::IntToPtr, number, pointer)
    }
}

/// The running kernel's row.
pub(super) fn kernel_id(b: &mut Builder<'_>) -> Value {
    let i32 = b.module.types.int(32);
    let id = b.intrinsic("amdgcn.lds.kernel.id", &[], i32, &[]);
    b.named(id, "kernel.id")
}
