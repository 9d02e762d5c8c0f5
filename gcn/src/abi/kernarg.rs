//! Where a kernel's arguments lie in the kernarg segment.

use amdsim_ir::{AddrSpace, FuncId, Function, Keyword, Module, Param, Type, TypeAttribute, TypeId};

use super::{ImplicitInputs, sgpr};
use crate::{CodeObject, Features, Os, Target, numbers, round_up};

/// The place of one parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kernarg {
    /// Its offset in the segment.
    pub offset: u64,
    /// Its bytes, tail padding included.
    pub size: u64,
    /// Its alignment, counted from [`KernargLayout::explicit_offset`].
    pub align: u64,
    /// The type of the bytes: the parameter's own, or the one that `byref` names.
    pub ty: TypeId,
    /// Whether the parameter is the address of the bytes rather than their value.
    pub byref: bool,
    /// Whether it is an `"amdgpu-hidden-argument"`: it lies among the hidden arguments, and the
    /// caller does not supply it.
    pub hidden: bool,
    /// Whether it arrives in SGPRs. An `inreg` parameter that does not is loaded from memory.
    pub preloaded: bool,
}

impl Kernarg {
    /// The offset just past it.
    pub fn end(&self) -> u64 {
        self.offset.saturating_add(self.size)
    }
}

/// The kernarg segment of one kernel.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KernargLayout {
    /// One entry per parameter.
    pub params: Vec<Kernarg>,
    /// Where the explicit arguments start: 36 under [`Os::Unknown`], else 0.
    pub explicit_offset: u64,
    /// The bytes of the explicit arguments.
    pub explicit_size: u64,
    /// Where `llvm.amdgcn.implicitarg.ptr` points.
    pub implicit_offset: u64,
    /// The bytes of the hidden arguments.
    pub implicit_size: u64,
    /// The bytes of the whole segment. If there are none, the kernarg pointer is null.
    pub segment_size: u64,
    /// The alignment of the segment.
    pub segment_align: u64,
    preload_length: u32,
}

impl KernargLayout {
    /// The layout of `kernel`.
    pub fn of(module: &Module, kernel: FuncId, target: &Target) -> Self {
        let function = &module.functions[kernel];
        let explicit_offset = if target.os == Os::Unknown { 36 } else { 0 };
        let mut params: Vec<_> = function.params.iter().map(|param| shape(module, param)).collect();
        let explicit_size = place(params.iter_mut().filter(|param| !param.hidden), explicit_offset);
        let implicit_align = if target.os == Os::Hsa { 8 } else { 4 };
        let implicit_offset =
            round_up(explicit_size, implicit_align).saturating_add(explicit_offset);
        place(params.iter_mut().filter(|param| param.hidden), implicit_offset);

        let implicit_size = implicit_size(function, target);
        let end = match implicit_size {
            0 => explicit_size.saturating_add(explicit_offset),
            _ => implicit_offset.saturating_add(implicit_size),
        };
        let mut layout = Self {
            segment_align: params.iter().map(|param| param.align).fold(16, u64::max),
            params,
            explicit_offset,
            explicit_size,
            implicit_offset,
            implicit_size,
            segment_size: round_up(end, 4),
            preload_length: 0,
        };
        layout.mark_preloaded(module, function, target);
        layout
    }

    /// Only a leading run of `inreg` parameters is preloaded, as far as the free user SGPRs go.
    fn mark_preloaded(&mut self, module: &Module, function: &Function, target: &Target) {
        if !target.has(Features::KERNARG_PRELOAD) {
            return;
        }
        let free = sgpr::free_user_sgprs(function, self, target);
        let limit = self.explicit_offset + 4 * u64::from(free);
        for (place, param) in self.params.iter_mut().zip(&function.params) {
            if !param.attributes.has(Keyword::InReg) || place.size == 0 {
                break;
            }
            if let Some(end) = last_part_end(module, place.ty, place.offset, limit) {
                let length = (end - self.explicit_offset).div_ceil(4) as u32;
                self.preload_length = self.preload_length.max(length);
            }
            if place.end() > limit {
                break;
            }
            place.preloaded = true;
        }
    }

    /// The SGPRs that preloaded arguments take, the padding between them included. llc can take
    /// more for a packed structure that is marked `inreg` by hand; its own pass marks no aggregate.
    pub fn preload_length(&self) -> u32 {
        self.preload_length
    }
}

/// llc splits a value at `offset` into parts and preloads each that ends by `limit`, so it leaves
/// out an aggregate's tail padding. This is where the last such part ends.
fn last_part_end(module: &Module, ty: TypeId, offset: u64, limit: u64) -> Option<u64> {
    let size = module.alloc_size(ty);
    if size == 0 || offset >= limit {
        return None;
    }
    let member = |start: u64, ty| last_part_end(module, ty, offset.saturating_add(start), limit);
    let last_of = |sizes: &[u64]| {
        sizes.iter().map(|size| offset.saturating_add(*size)).rfind(|&end| end <= limit)
    };
    match &module.types[ty] {
        Type::Array(element, len) => {
            let stride = module.alloc_size(*element);
            let started = (limit - offset).div_ceil(stride).min(*len);
            (0..started).rev().find_map(|index| member(index * stride, *element))
        }
        Type::Struct(body) => {
            let layout = module.struct_layout(ty);
            let fields = layout.offsets.iter().zip(&body.fields);
            fields.rev().find_map(|(&start, &field)| member(start, field))
        }
        Type::Vector(_, len) if module.types.int_bits(ty) == Some(1) => last_of(&[(*len).into()]),
        Type::Int(65..) => last_of(&[size.min((limit - offset) / 8 * 8).max(8)]),
        Type::Ptr(AddrSpace::BUFFER_FAT) => last_of(&[8, 16, 20]),
        Type::Ptr(AddrSpace::BUFFER_RESOURCE) => last_of(&[8, 16]),
        Type::Ptr(_) => last_of(&[module.store_size(ty)]),
        _ => last_of(&[size]),
    }
}

/// A parameter's entry, with no offset yet.
fn shape(module: &Module, param: &Param) -> Kernarg {
    let pointee = param.attributes.typed(TypeAttribute::ByRef);
    let ty = pointee.unwrap_or(param.ty);
    let align = match (pointee.and(param.attributes.align()), &module.types[ty]) {
        (Some(stated), _) => stated,
        // llc first splits a fat pointer into a resource and an offset.
        (None, Type::Ptr(AddrSpace::BUFFER_FAT)) if pointee.is_none() => 16,
        (None, _) => module.abi_align(ty),
    };
    Kernarg {
        offset: 0,
        size: module.alloc_size(ty),
        align,
        ty,
        byref: pointee.is_some(),
        hidden: param.attributes.string("amdgpu-hidden-argument").is_some(),
        preloaded: false,
    }
}

/// Lays `params` out from `start`, and returns their size.
fn place<'a>(params: impl Iterator<Item = &'a mut Kernarg>, start: u64) -> u64 {
    params.fold(0, |size, param| {
        let offset = round_up(size, param.align);
        param.offset = offset.saturating_add(start);
        offset.saturating_add(param.size)
    })
}

fn implicit_size(function: &Function, target: &Target) -> u64 {
    if ImplicitInputs::denied_by(&function.attributes).contains(ImplicitInputs::IMPLICITARG_PTR) {
        return 0;
    }
    let stated = numbers(&function.attributes, "amdgpu-implicitarg-num-bytes");
    match (target.os, stated.as_deref(), target.code_object) {
        (Os::Mesa, ..) => 16,
        (_, Some(&[bytes]), _) => bytes.into(),
        (.., CodeObject::V4) => 56,
        _ => 256,
    }
}
