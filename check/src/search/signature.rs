//! The inputs of a kernel, each with the place of its source in a recipe.

use amdsim_ir::{AddrSpace, Attribute, Keyword, Module, Param, Type, TypeAttribute, TypeId};
use amdsim_sim::Wanted;

use super::hints::{Hints, Role};
use crate::ir_function::IrFunction;
use crate::side::Sides;

/// The largest variable or by-value argument that is filled.
const MAX_BYTES: u64 = 1 << 16;
/// How many fields of one value get a source of their own; the rest share them.
const FIELDS: usize = 16;
/// How many sources the buffers that are found behind other buffers share.
pub(super) const NESTED: usize = 3;

/// A scalar inside a value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leaf {
    pub(super) offset: usize,
    pub(super) wanted: Wanted,
    /// The index of its source.
    pub(super) source: usize,
}

/// A value that is filled ahead of a launch.
pub(super) struct Layout {
    pub(super) size: usize,
    pub(super) leaves: Vec<Leaf>,
}

/// What a pointer argument promises.
#[derive(Clone, Copy, Debug)]
pub(super) struct Promises {
    pub(super) align: u64,
    pub(super) is_exclusive: bool,
    pub(super) is_nullable: bool,
    /// Whether it is a buffer resource, whose size must be known ahead of any access.
    pub(super) is_sized: bool,
}

/// One explicit argument.
pub(super) enum Slot {
    /// Numbers, with the bounds of `range` if it has one.
    Value(Layout, Option<std::ops::Range<u64>>),
    /// A pointer to a buffer that this source fills.
    Buffer(usize, Promises),
    /// A pointer to dynamic LDS.
    Lds,
}

/// The inputs of a kernel.
pub(super) struct Signature {
    pub(super) slots: Vec<Slot>,
    /// The variables that the host may set.
    pub(super) variables: Vec<(String, Layout)>,
    /// For each source, whether it gives one number for the whole launch. The first [`NESTED`]
    /// belong to no argument.
    pub(super) is_scalar: Vec<bool>,
    /// The sources that give one integer for the whole launch, each with its bits.
    pub(super) integers: Vec<(usize, u32)>,
    /// The variables that an argument may point into.
    pub(super) targets: Vec<String>,
}

impl Signature {
    pub(super) fn new(sides: Sides<'_>, hints: &Hints) -> Self {
        let before = sides.reference;
        let module = before.module();
        let mut signature = Self {
            slots: Vec::new(),
            variables: Vec::new(),
            is_scalar: vec![false; NESTED],
            integers: Vec::new(),
            targets: Vec::new(),
        };
        for (index, (param, kernarg)) in
            before.kernel().params.iter().zip(&before.program.kernarg().params).enumerate()
        {
            if !kernarg.hidden {
                let slot = signature.slot(module, param, hints.role(index));
                signature.slots.push(slot);
            }
        }
        for global in before.reach.globals.iter().map(|&id| &module.globals[id]) {
            let name = &global.symbol.name;
            let is_device =
                matches!(global.space, AddrSpace::FLAT | AddrSpace::GLOBAL | AddrSpace::CONSTANT);
            let size = module.alloc_size(global.ty);
            let keeps = |side: &IrFunction<'_>| {
                side.shares(name)
                    && side.global(name).is_some_and(|own| side.module().alloc_size(own.ty) == size)
            };
            let uses = |side: &IrFunction<'_>| {
                side.module().global_named(name).is_some_and(|id| side.reach.globals.contains(&id))
            };
            if is_device
                && size > 0
                && !global.constant
                && sides.in_ir().all(|side| keeps(side) && uses(side))
            {
                signature.targets.push(name.clone());
            }
            if is_device && (1..=MAX_BYTES).contains(&size) && sides.in_ir().all(keeps) {
                let layout = signature.layout(module, global.ty, false);
                // The addresses in an initializer cannot be written in a launch.
                let has_addresses =
                    layout.leaves.iter().any(|leaf| matches!(leaf.wanted, Wanted::Pointer(_)));
                if global.initializer.is_none() || !has_addresses {
                    signature.variables.push((name.clone(), layout));
                }
            }
        }
        signature
    }

    fn add_source(&mut self, is_scalar: bool) -> usize {
        self.is_scalar.push(is_scalar);
        self.is_scalar.len() - 1
    }

    fn slot(&mut self, module: &Module, param: &Param, role: Option<Role>) -> Slot {
        let attributes = &param.attributes;
        let ty = attributes.typed(TypeAttribute::ByRef);
        match module.types[param.ty] {
            Type::Ptr(AddrSpace::LOCAL) if ty.is_none() => Slot::Lds,
            Type::Ptr(space)
                if ty.is_none() && !matches!(space, AddrSpace::PRIVATE | AddrSpace::REGION) =>
            {
                let is_dereferenceable =
                    attributes.0.iter().any(|each| matches!(each, Attribute::Dereferenceable(_)));
                let promises = Promises {
                    align: attributes.align().unwrap_or(1),
                    is_exclusive: attributes.has(Keyword::NoAlias),
                    is_sized: space.0 >= AddrSpace::BUFFER_FAT.0,
                    is_nullable: !attributes.has(Keyword::NonNull) && !is_dereferenceable,
                };
                Slot::Buffer(self.add_source(false), promises)
            }
            _ => {
                let mut layout = self.layout(module, ty.unwrap_or(param.ty), true);
                for leaf in layout.leaves.iter_mut().filter(|leaf| leaf.wanted == Wanted::Int(64)) {
                    if role == Some(Role::Address) {
                        leaf.wanted = Wanted::Pointer(AddrSpace::GLOBAL);
                    }
                }
                if let (Some(Role::Resource), 16, Some(&first)) =
                    (role, layout.size, layout.leaves.first())
                {
                    layout.leaves =
                        vec![Leaf { wanted: Wanted::Pointer(AddrSpace::BUFFER_RESOURCE), ..first }];
                }
                let range = attributes.0.iter().find_map(|attribute| match attribute {
                    Attribute::Range(_, low, high) => Some(low.word(0)..high.word(0)),
                    _ => None,
                });
                Slot::Value(layout, range)
            }
        }
    }

    fn layout(&mut self, module: &Module, ty: TypeId, is_argument: bool) -> Layout {
        let size = module.store_size(ty).min(MAX_BYTES) as usize;
        let mut scalars = Vec::new();
        flatten(module, ty, 0, &mut scalars);
        let is_uniform =
            matches!(module.types[ty], Type::Vector(..) | Type::Array(..)) || !is_argument;
        let first = self.is_scalar.len();
        let count = if is_uniform { 1 } else { scalars.len().min(FIELDS) };
        for &(_, wanted) in scalars.iter().take(count) {
            let source = self.add_source(!is_uniform && !matches!(wanted, Wanted::Pointer(_)));
            if let (Wanted::Int(bits @ 8..), false) = (wanted, is_uniform) {
                self.integers.push((source, bits));
            }
        }
        let leaf =
            |(index, (offset, wanted))| Leaf { offset, wanted, source: first + index % count };
        Layout { size, leaves: scalars.into_iter().enumerate().map(leaf).collect() }
    }

    /// The sources that fill the buffers of arguments.
    pub(super) fn buffer_sources(&self) -> impl Iterator<Item = usize> {
        self.slots.iter().filter_map(|slot| match slot {
            Slot::Buffer(source, _) => Some(*source),
            _ => None,
        })
    }

    /// The pointer arguments: their indices and promises.
    pub(super) fn buffers(&self) -> impl Iterator<Item = (usize, Promises)> {
        self.slots.iter().enumerate().filter_map(|(index, slot)| match slot {
            Slot::Buffer(_, promises) => Some((index, *promises)),
            _ => None,
        })
    }
}

/// The scalars in the first [`MAX_BYTES`] of a type, with their offsets.
fn flatten(module: &Module, ty: TypeId, offset: u64, out: &mut Vec<(usize, Wanted)>) {
    let mut repeat = |element, len: u64, stride: u64| {
        let fitting = MAX_BYTES.saturating_sub(offset).checked_div(stride).unwrap_or(0);
        (0..len.min(fitting))
            .for_each(|index| flatten(module, element, offset + index * stride, out));
    };
    match module.types[ty] {
        _ if offset >= MAX_BYTES || module.store_size(ty) == 0 => {}
        Type::Array(element, len) => repeat(element, len, module.alloc_size(element)),
        Type::Vector(element, len) if module.size_in_bits(element).is_multiple_of(8) => {
            repeat(element, len.into(), module.store_size(element));
        }
        Type::Struct(ref body) => {
            for (index, &field) in (0..).zip(&body.fields) {
                flatten(
                    module,
                    field,
                    offset.saturating_add(module.field_offset(ty, index).unwrap_or(0)),
                    out,
                );
            }
        }
        Type::Float(format) if format.bits() <= 64 => {
            out.push((offset as usize, Wanted::Float(format)))
        }
        Type::Ptr(space) => out.push((offset as usize, Wanted::Pointer(space))),
        _ => {
            let bits = module.size_in_bits(ty).min(8 * (MAX_BYTES - offset));
            let word = |start: u64| {
                ((offset + start / 8) as usize, Wanted::Int((bits - start).min(64) as u32))
            };
            out.extend((0..bits).step_by(64).map(word));
        }
    }
}
