//! `preload-kernel-arguments`: asks for the leading arguments of a kernel in user SGPRs. If all of
//! them fit, the hidden arguments that the kernel loads follow as new parameters.

use amdsim_gcn::{Features, HiddenField, KernargLayout, Os, SgprLayout, Target};
use amdsim_ir::analysis::{CallGraph, Uses};
use amdsim_ir::{
    AddrSpace, Attribute, Attributes, FuncId, InstId, Keyword, Module, Op, Param, Type, Value,
};
use rustc_hash::FxHashMap;

use super::context::kernels;
use super::pass::OptionKind;
use super::support::calls::is_only_launched;
use super::support::offsets::uses_at_constant_offsets;
use super::support::{Reason, count, describe_param, intrinsics, replace_and_erase};
use super::{Context, PassInfo, PassOption};

const COUNT: PassOption = PassOption {
    name: "count",
    description: "Mark at most this many explicit arguments; by default, all that fit",
    kind: OptionKind::Number { default: u32::MAX, llvm_option: "-amdgpu-kernarg-preload-count" },
};

pub(super) const INFO: PassInfo = PassInfo {
    name: "preload-kernel-arguments",
    llvm_name: Some("amdgpu-preload-kernel-arguments"),
    description: "Marks the leading kernel arguments that fit in user SGPRs as inreg",
    options: &[COUNT],
    in_codegen: "",
    run,
};

/// The hidden arguments that can be parameters, in the order of the segment, and their names.
const HIDDEN: [(HiddenField, &str); 9] = [
    (HiddenField::BlockCount(0), "_hidden_block_count_x"),
    (HiddenField::BlockCount(1), "_hidden_block_count_y"),
    (HiddenField::BlockCount(2), "_hidden_block_count_z"),
    (HiddenField::GroupSize(0), "_hidden_group_size_x"),
    (HiddenField::GroupSize(1), "_hidden_group_size_y"),
    (HiddenField::GroupSize(2), "_hidden_group_size_z"),
    (HiddenField::Remainder(0), "_hidden_remainder_x"),
    (HiddenField::Remainder(1), "_hidden_remainder_y"),
    (HiddenField::Remainder(2), "_hidden_remainder_z"),
];

fn run(module: &mut Module, cx: &mut Context<'_>) {
    let calls = CallGraph::new(module);
    for id in kernels(module) {
        let target = cx.target(id);
        if !target.has(Features::KERNARG_PRELOAD) {
            let name = target.processor.name;
            cx.missed(module, id, format!("left alone: {name} preloads no arguments"));
            continue;
        }
        if !is_only_launched(module, &calls, id) {
            cx.missed(module, id, "left alone: it is also called");
            continue;
        }
        let layout = KernargLayout::of(module, id, &target);
        if layout.params.iter().any(|place| place.hidden) {
            continue;
        }
        let free = SgprLayout::of(module, id, &target).preload_capacity;
        let window = Window { end: layout.explicit_offset + 4 * u64::from(free), layout };
        if window.mark_explicit(module, id, cx) {
            let added = window.add_hidden(module, id, &target);
            if added > 0 {
                cx.changed(module, id, format!("preloads {}", count(added, "hidden argument")));
            }
        }
    }
}

/// The start of the kernarg segment, as far as the free user SGPRs hold it. Padding takes
/// registers like any other bytes.
struct Window {
    layout: KernargLayout,
    end: u64,
}

impl Window {
    fn obstacle(&self, module: &Module, index: usize) -> Option<Reason> {
        let place = &self.layout.params[index];
        let is_plain = match module.types[module.types.scalar(place.ty)] {
            Type::Ptr(space) => space <= AddrSpace::CONSTANT_32BIT,
            // A vector with elements of another width is laid out differently in memory and in
            // registers.
            Type::Int(bits) if module.types.vector_len(place.ty).is_some() => {
                matches!(bits, 8 | 16 | 32 | 64)
            }
            Type::Int(_) | Type::Float(_) => true,
            _ => false,
        };
        if place.byref {
            Some("it is passed by reference")
        } else if !is_plain {
            Some("its type is not one that registers are loaded with")
        } else {
            (place.end() > self.end).then_some("it does not fit in the free user SGPRs")
        }
    }

    /// Returns whether every explicit argument is now preloaded.
    fn mark_explicit(&self, module: &mut Module, id: FuncId, cx: &mut Context<'_>) -> bool {
        let mut marked = 0;
        let mut complete = true;
        for index in 0..self.layout.params.len() {
            let asked = module.functions[id].params[index].attributes.has(Keyword::InReg);
            let beyond = !asked && index as u64 >= cx.number(&COUNT).into();
            let stop = beyond.then_some("the count is reached");
            if let Some(why) = stop.or_else(|| self.obstacle(module, index)) {
                let name = describe_param(&module.functions[id], index);
                cx.missed(module, id, format!("preloading stops at {name}: {why}"));
                complete = false;
                break;
            }
            let attributes = &mut module.functions[id].params[index].attributes;
            attributes.set(Attribute::Keyword(Keyword::InReg));
            marked += usize::from(!asked);
        }
        if marked > 0 {
            cx.changed(module, id, format!("preloads {}", count(marked, "argument")));
        }
        complete
    }

    /// Adds the hidden arguments up to the last that the kernel loads and that fits, and returns
    /// how many those are.
    fn add_hidden(&self, module: &mut Module, id: FuncId, target: &Target) -> usize {
        let room = self.end.saturating_sub(self.layout.implicit_offset);
        let fields: Vec<_> = HIDDEN
            .iter()
            .map_while(|(field, _)| field.bytes(target))
            .take_while(|bytes| bytes.end <= room.min(self.layout.implicit_size))
            .collect();
        if target.os != Os::Hsa || fields.is_empty() {
            return 0;
        }
        let loads = field_loads(module, id, &fields);
        let added = loads.iter().map(|&(_, field)| field + 1).max().unwrap_or(0);
        let first = module.functions[id].params.len();
        for (bytes, (_, name)) in fields.iter().zip(HIDDEN).take(added) {
            let ty = module.types.int(8 * (bytes.end - bytes.start) as u32);
            let attributes = Attributes(vec![
                Attribute::Keyword(Keyword::InReg),
                Attribute::String("amdgpu-hidden-argument".to_owned(), String::new()),
            ]);
            module.functions[id].params.push(Param { ty, name: Some(name.to_owned()), attributes });
        }
        let param = |&(load, field): &(InstId, usize)| {
            (Value::Inst(load), Value::Param((first + field) as u32))
        };
        let replacements: FxHashMap<_, _> = loads.iter().map(param).collect();
        let dead: Vec<_> = loads.iter().map(|&(load, _)| load).collect();
        replace_and_erase(module, id, replacements, &dead);
        added
    }
}

/// The plain loads of exactly one of `fields`, each with the field's number.
fn field_loads(
    module: &Module,
    id: FuncId,
    fields: &[std::ops::Range<u64>],
) -> Vec<(InstId, usize)> {
    let function = &module.functions[id];
    let uses = Uses::new(function);
    let is_base = |&inst: &InstId| {
        intrinsics::called(module, &function[inst].op) == Some("amdgcn.implicitarg.ptr")
    };
    let field = |(user, _, offset): (InstId, Value, i64)| {
        let Op::Load { access, .. } = &function[user].op else { return None };
        let Type::Int(bits) = &module.types[function[user].ty] else { return None };
        let start = u64::try_from(offset).ok()?;
        let is_read = |bytes: &std::ops::Range<u64>| {
            bytes.start == start && 8 * (bytes.end - start) == u64::from(*bits)
        };
        if access.volatile || access.atomic.is_some() {
            return None;
        }
        fields.iter().position(is_read).map(|field| (user, field))
    };
    let bases = function.all_insts().filter(is_base);
    bases
        .flat_map(|base| uses_at_constant_offsets(module, function, &uses, base.into()))
        .filter_map(field)
        .collect()
}
