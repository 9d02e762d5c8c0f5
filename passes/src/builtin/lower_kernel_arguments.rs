//! `lower-kernel-arguments`: reads a kernel's arguments from the kernarg segment. The parameters
//! stay, since they define the segment's layout.

use amdsim_gcn::{Kernarg, KernargLayout};
use amdsim_ir::analysis::{CallGraph, Uses};
use amdsim_ir::{
    AddrSpace, Attribute, BinaryOp, Builder, CastOp, Constant, Flags, FuncId, Keyword, MdId,
    MdKind, MdNode, MdOperand, Module, Op, Param, Type, TypeId, Value,
};
use rustc_hash::FxHashMap;

use super::context::kernels;
use super::support::calls::is_only_launched;
use super::support::{Reason, align_at, any_part, claims, count, describe_param};
use super::{Context, PassInfo};

pub(super) const INFO: PassInfo = PassInfo {
    name: "lower-kernel-arguments",
    llvm_name: Some("amdgpu-lower-kernel-arguments"),
    description: "Turns kernel arguments into loads from the kernarg segment",
    options: &[],
    in_codegen: "",
    run,
};

/// Every runtime aligns the segment at least this much.
const SEGMENT_ALIGN: u64 = 16;

/// The bytes of the narrowest scalar load.
const DWORD: u64 = 4;

fn run(module: &mut Module, cx: &mut Context<'_>) {
    let calls = CallGraph::new(module);
    let mut changed = Vec::new();
    for id in kernels(module) {
        if !is_only_launched(module, &calls, id) {
            cx.missed(module, id, "left alone: it is also called, with other arguments");
            continue;
        }
        let function = &module.functions[id];
        let layout = KernargLayout::of(module, id, &cx.target(id));
        let uses = Uses::new(function);
        let mut lowered = Vec::new();
        for (index, (param, place)) in (0..).zip(function.params.iter().zip(&layout.params)) {
            if uses.users(Value::Param(index)).is_empty() {
                continue;
            }
            match obstacle(module, param, place) {
                Some(why) => {
                    let name = describe_param(function, index as usize);
                    cx.missed(module, id, format!("{name} stays an argument: {why}"));
                }
                None => lowered.push((index, *place)),
            }
        }
        if !lowered.is_empty() {
            lower(module, id, &lowered);
            cx.changed(module, id, format!("loads {}", count(lowered.len(), "argument")));
            changed.push(id);
        }
    }
    // `memory(argmem: ...)` no longer holds: the pointers are now loaded, not passed as arguments.
    claims::allow_any_effect(module, &calls, &changed);
}

fn is_aggregate(module: &Module, ty: TypeId) -> bool {
    matches!(module.types[ty], Type::Struct(_) | Type::Array(..))
}

fn obstacle(module: &Module, param: &Param, place: &Kernarg) -> Option<Reason> {
    let is_buffer = |part: &Type| matches!(part, Type::Ptr(AddrSpace(7..=9)) | Type::Target(..));
    let has_spare_bits = |part: &Type| matches!(part, Type::Int(bits) if bits % 8 != 0);
    let addresses_device_memory = matches!(
        module.types.addr_space(param.ty),
        Some(AddrSpace::FLAT | AddrSpace::GLOBAL | AddrSpace::CONSTANT)
    );
    Some(if place.preloaded || place.hidden {
        "it is preloaded"
    } else if place.size == 0 {
        "it has no bytes"
    } else if place.end() > u32::MAX.into() {
        "it lies beyond any kernarg segment"
    } else if place.byref {
        return (!addresses_device_memory).then_some("its address space cannot name the segment");
    } else if param.attributes.has(Keyword::NoAlias) {
        "a load could not say that it is noalias"
    } else if any_part(module, param.ty, is_buffer) {
        "the backend splits it first"
    } else if is_aggregate(module, param.ty) && any_part(module, param.ty, has_spare_bits) {
        "a member does not fill its bytes"
    } else {
        return None;
    })
}

fn lower(module: &mut Module, kernel: FuncId, lowered: &[(u32, Kernarg)]) {
    let mut b = Builder::at_entry(module, kernel);
    let pointer = b.module.types.ptr(AddrSpace::CONSTANT);
    let segment = b.intrinsic("amdgcn.kernarg.segment.ptr", &[], pointer, &[]);
    b.named(segment, "kernarg.segment");
    let end = lowered.iter().map(|(_, place)| place.end()).max().unwrap_or(0);
    if let Value::Inst(inst) = segment
        && let Op::Call(call) = &mut b.function_mut()[inst].op
    {
        // The segment has an argument in it, and its size is a whole number of dwords.
        call.ret_attributes.0 = vec![
            Attribute::Keyword(Keyword::NonNull),
            Attribute::Align(SEGMENT_ALIGN),
            Attribute::Dereferenceable(end.next_multiple_of(DWORD)),
        ];
    }
    let empty = b.module.md_ints(32, &[]);
    let mut reader = Reader { b, segment, empty };
    let values: FxHashMap<_, _> =
        lowered.iter().map(|(index, place)| (*index, reader.argument(*index, place))).collect();
    module.functions[kernel].replace_uses(|value| match value {
        Value::Param(index) => values.get(&index).copied(),
        _ => None,
    });
}

struct Reader<'m> {
    b: Builder<'m>,
    segment: Value,
    /// `!{}`.
    empty: MdId,
}

impl Reader<'_> {
    fn argument(&mut self, index: u32, place: &Kernarg) -> Value {
        let param = self.b.function().params[index as usize].clone();
        let bits = self.b.module.size_in_bits(param.ty);
        let value = if place.byref {
            let address = self.address(place.offset);
            self.b.cast(CastOp::AddrSpaceCast, address, param.ty)
        } else if is_aggregate(self.b.module, param.ty) {
            self.load(param.ty, place.offset)
        } else if bits >= 8 * DWORD && bits.is_multiple_of(8) {
            let value = self.load(param.ty, place.offset);
            self.copy_claims(&param, value);
            value
        } else {
            self.widened(param.ty, place.offset, bits)
        };
        match param.name {
            Some(name) if name.parse::<u32>().is_err() => {
                self.b.named(value, &format!("{name}.load"))
            }
            _ => value,
        }
    }

    fn address(&mut self, offset: u64) -> Value {
        let offset = self.b.int(64, offset as i64);
        self.b.ptr_add(Flags::INBOUNDS, self.segment, offset)
    }

    fn load(&mut self, ty: TypeId, offset: u64) -> Value {
        let address = self.address(offset);
        let value = self.b.load(ty, address, align_at(SEGMENT_ALIGN, offset));
        self.b.attach(value, MdKind::InvariantLoad, self.empty);
        value
    }

    /// Loads the whole dwords around a value. They hold padding and neighbours too, so the load
    /// gets none of the argument's claims.
    fn widened(&mut self, ty: TypeId, offset: u64, bits: u64) -> Value {
        let shift = 8 * (offset % DWORD);
        let wide = self.b.module.types.int((shift + bits).next_multiple_of(8 * DWORD) as u32);
        let mut value = self.load(wide, offset - offset % DWORD);
        if shift > 0 {
            value = self.b.binary_imm(BinaryOp::LShr, value, shift as i64);
        }
        let narrow = self.b.resize(CastOp::ZExt, value, bits as u32);
        self.b.cast(CastOp::BitCast, narrow, ty)
    }

    /// Repeats a parameter's attributes on the load of exactly its bytes.
    fn copy_claims(&mut self, param: &Param, load: Value) {
        let is_pointer = matches!(self.b.module.types[param.ty], Type::Ptr(_));
        for attribute in &param.attributes.0 {
            let module = &mut *self.b.module;
            let mut number = |bytes: u64| module.md_ints(64, &[bytes as i64]);
            let (kind, node) = match attribute {
                Attribute::Keyword(Keyword::NoUndef) => (MdKind::NoUndef, self.empty),
                Attribute::Range(ty, start, end) if start != end => {
                    let bounds = [start, end].map(|bound| {
                        let bound = module.constants.intern(*ty, Constant::Int(bound.clone()));
                        MdOperand::Value(bound.into())
                    });
                    (MdKind::Range, module.metadata.push(MdNode::tuple(bounds.into())))
                }
                _ if !is_pointer => continue,
                Attribute::Keyword(Keyword::NonNull) => (MdKind::NonNull, self.empty),
                Attribute::Align(bytes) => (MdKind::Align, number(*bytes)),
                Attribute::Dereferenceable(bytes) => (MdKind::Dereferenceable, number(*bytes)),
                Attribute::DereferenceableOrNull(bytes) => {
                    (MdKind::DereferenceableOrNull, number(*bytes))
                }
                _ => continue,
            };
            self.b.attach(load, kind, node);
        }
    }
}
