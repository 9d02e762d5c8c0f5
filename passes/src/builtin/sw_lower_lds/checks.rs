//! AddressSanitizer's check of one access, as a function that each access calls.

use amdsim_ir::{
    AddrSpace, Attribute, Attributes, BinaryOp, Builder, CastOp, FuncId, Function, IntPredicate,
    Keyword, Linkage, Module, Value,
};
use rustc_hash::FxHashMap;

use super::layout::GRANULE;
use crate::builtin::support::globals::Names;

/// The shadow byte of address 0.
const SHADOW_BASE: i64 = 0x7fff_8000;

/// The attributes that a callee must share with its caller.
const TARGET_KEYS: [&str; 2] = ["target-cpu", "target-features"];

/// What an access does.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Direction {
    Load,
    Store,
}

/// The checking functions that a module has been given so far.
pub(super) struct Checks {
    names: Names,
    made: FxHashMap<(Direction, Attributes), FuncId>,
}

impl Checks {
    pub(super) fn new(names: Names) -> Self {
        Self { names, made: FxHashMap::default() }
    }

    /// Checks the access of `size` bytes at the global pointer `address`.
    pub(super) fn insert(
        &mut self,
        b: &mut Builder<'_>,
        direction: Direction,
        address: Value,
        size: Value,
    ) {
        let is_target = |each: &Attribute| matches!(each, Attribute::String(key, _) if TARGET_KEYS.contains(&&**key));
        let target =
            b.function().attributes.0.iter().filter(|each| is_target(each)).cloned().collect();
        let made = self.made.entry((direction, Attributes(target)));
        let check = *made
            .or_insert_with_key(|(_, target)| define(b.module, &mut self.names, direction, target));
        let i64 = b.module.types.int(64);
        let args = [b.cast(CastOp::PtrToInt, address, i64), b.resize(CastOp::ZExt, size, 64)];
        b.call(check, &args);
    }
}

/// Reports an access whose first or last byte is poisoned.
fn define(
    module: &mut Module,
    names: &mut Names,
    direction: Direction,
    target: &Attributes,
) -> FuncId {
    let verb = match direction {
        Direction::Load => "load",
        Direction::Store => "store",
    };
    let void = module.types.void();
    let i64 = module.types.int(64);
    let mut function =
        Function::new(names.fresh(&format!("sw.lds.check.{verb}")), void, &[i64, i64]);
    function.symbol.linkage = Linkage::Internal;
    function.attributes = target.clone();
    function.attributes.set(Attribute::Keyword(Keyword::AlwaysInline));
    for (param, name) in function.params.iter_mut().zip(["address", "size"]) {
        param.name = Some(name.to_owned());
    }
    let id = module.functions.push(function);

    let mut b = Builder::at_entry(module, id);
    let address = Value::Param(0);
    let size = Value::Param(1);
    let [look, report, done] = ["look", "report", "done"].map(|name| b.add_block(name));
    let is_empty = b.icmp_imm(IntPredicate::Eq, size, 0);
    b.cond_br(is_empty, done, look);

    b.move_to_end(look);
    let end = b.binary(BinaryOp::Add, address, size);
    let last = b.binary_imm(BinaryOp::Sub, end, 1);
    let [first, last] = [address, last].map(|byte| is_poisoned(&mut b, byte));
    let is_bad = b.binary(BinaryOp::Or, first, last);
    b.cond_br(is_bad, report, done);

    b.move_to_end(report);
    b.call_named(&format!("__asan_report_{verb}_n"), void, &[address, size]);
    b.br(done);

    b.move_to_end(done);
    b.ret(None);
    id
}

/// A shadow byte is 0 if its whole granule is valid, and else the number of leading bytes that are.
fn is_poisoned(b: &mut Builder<'_>, byte: Value) -> Value {
    let i8 = b.module.types.int(8);
    let flat = b.module.types.ptr(AddrSpace::FLAT);
    let granule = b.binary_imm(BinaryOp::LShr, byte, GRANULE.ilog2().into());
    let shadow = b.binary_imm(BinaryOp::Add, granule, SHADOW_BASE);
    let shadow = b.cast(CastOp::IntToPtr, shadow, flat);
    let valid = b.load(i8, shadow, 1);
    let within = b.binary_imm(BinaryOp::And, byte, GRANULE as i64 - 1);
    let within = b.cast(CastOp::Trunc, within, i8);
    let is_partial = b.icmp_imm(IntPredicate::Ne, valid, 0);
    let is_beyond = b.icmp(IntPredicate::Sge, within, valid);
    b.binary(BinaryOp::And, is_partial, is_beyond)
}
