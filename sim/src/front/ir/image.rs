//! The [`Image`] of a kernel: its parameters, its LDS and its variables.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use amdsim_gcn::{Kernarg, KernargLayout, LaunchBounds, LdsLayout, ModuleCache, Scratch, Target};
use amdsim_ir::analysis::CallGraph;
use amdsim_ir::{
    AddrSpace, ConstId, Constant, FuncId, Global, GlobalId, Keyword, Module, Type, TypeId,
};

use super::FunctionNames;
use super::float_mode::initial_mode;
use super::initializer::initializer;
use super::print_formats;
use crate::machine::image::{
    Definition, DynamicLds, Image, ImageVariable, KernargSegment, LdsPlan, LdsVariable, Parameter,
    Placement, VariableId,
};
use crate::machine::print::records::PrintFormats;

/// The bytes of an array that is declared with no size.
const UNSIZED_BYTES: u64 = 64 << 10;

/// The machine's name for a global.
pub(super) fn variable_id(global: GlobalId) -> VariableId {
    VariableId(global.as_u32())
}

/// What the kernels of one module have in common.
pub(crate) struct ModuleFacts<'m> {
    pub(crate) module: &'m Module,
    pub(crate) calls: CallGraph,
    pub(crate) cache: ModuleCache,
    /// Made for the first indirect call.
    pub(crate) function_names: Arc<OnceLock<FunctionNames>>,
    is_sanitized: bool,
    print_formats: Arc<PrintFormats>,
}

impl<'m> ModuleFacts<'m> {
    pub(crate) fn new(module: &'m Module) -> Self {
        let mut names = module.functions.iter().map(|(_, function)| function.name());
        let is_sanitized = names.any(|name| name.starts_with("__asan_"));
        Self {
            module,
            calls: CallGraph::new(module),
            cache: ModuleCache::default(),
            function_names: Arc::default(),
            is_sanitized,
            print_formats: print_formats(module).into(),
        }
    }

    /// Describes `kernel`, which reaches the variables `globals`.
    pub(crate) fn image(
        &self,
        kernel: FuncId,
        target: Target,
        kernarg: &KernargLayout,
        lds: &LdsLayout,
        globals: &BTreeSet<GlobalId>,
    ) -> Image {
        let module = self.module;
        let in_lds = lds.variables.iter().chain(&lds.dynamic_variables).map(|each| &each.global);
        let variables =
            globals.iter().chain(in_lds).map(|&id| (variable_id(id), variable(module, id)));

        Image {
            bounds: LaunchBounds::of(module, kernel, &target),
            mode: initial_mode(&module.functions[kernel], &target),
            target,
            private_bytes: Scratch::of(module, kernel, &self.calls).bytes,
            scratch_limit: 0,
            is_machine_code: false,
            segment: segment(kernarg),
            parameters: parameters(module, kernel, kernarg),
            lds: lds_plan(module, lds),
            variables: variables.collect(),
            is_sanitized: self.is_sanitized,
            print_formats: self.print_formats.clone(),
        }
    }
}

/// The shape of the kernarg segment.
pub(crate) fn segment(kernarg: &KernargLayout) -> KernargSegment {
    KernargSegment {
        size: kernarg.params.iter().map(Kernarg::end).fold(kernarg.segment_size, u64::max),
        align: kernarg.segment_align,
        explicit_offset: kernarg.explicit_offset,
        implicit_offset: kernarg.implicit_offset,
        hidden: None,
    }
}

/// The parameters for which a launch gives arguments.
pub(crate) fn parameters(
    module: &Module,
    kernel: FuncId,
    kernarg: &KernargLayout,
) -> Vec<Parameter> {
    let params = module.functions[kernel].params.iter().zip(&kernarg.params);
    params
        .filter(|(_, place)| !place.hidden)
        .map(|(param, place)| Parameter {
            offset: place.offset,
            size: place.size,
            value_size: module.store_size(place.ty).min(place.size),
            space: match module.types[place.ty] {
                Type::Ptr(space) => Some(space),
                _ => None,
            },
            pointee_align: param.attributes.align(),
            is_read_only: module.types.addr_space(param.ty) == Some(AddrSpace::CONSTANT)
                || param.attributes.has(Keyword::ReadOnly),
        })
        .collect()
}

fn lds_plan(module: &Module, layout: &LdsLayout) -> LdsPlan {
    let placement = |global, align| match LdsLayout::absolute_address(module, global) {
        Some(_) => Placement::Fixed,
        None => Placement::Aligned(align),
    };
    let is_stated =
        |&value: &ConstId| !matches!(module.constants[value], Constant::Undef | Constant::Poison);
    let variables = layout.variables.iter().map(|variable| {
        let global = &module.globals[variable.global];
        LdsVariable {
            id: variable_id(variable.global),
            address: variable.address,
            size: variable.size,
            placement: placement(variable.global, promised_align(module, global)),
            initializer: global
                .initializer
                .filter(is_stated)
                .map(|value| initializer(module, value)),
        }
    });

    let arrays = &layout.dynamic_variables;
    let align = arrays.iter().map(|array| array.align).max().unwrap_or(u64::MAX);
    LdsPlan {
        static_size: layout.static_size,
        variables: variables.collect(),
        dynamic: DynamicLds {
            address: layout.dynamic_base,
            placement: match arrays.first() {
                Some(array) => placement(array.global, align),
                None => Placement::Aligned(align),
            },
            arrays: arrays.iter().map(|array| variable_id(array.global)).collect(),
        },
        reserved: layout.reserved,
    }
}

fn variable(module: &Module, id: GlobalId) -> ImageVariable {
    let global = &module.globals[id];
    let is_in_global_memory = matches!(
        global.space,
        AddrSpace::FLAT | AddrSpace::GLOBAL | AddrSpace::CONSTANT | AddrSpace::CONSTANT_32BIT
    );
    ImageVariable {
        name: global.symbol.name.clone(),
        absolute_address: LdsLayout::absolute_address(module, id),
        definition: is_in_global_memory.then(|| Definition {
            address: None,
            size: match (module.alloc_size(global.ty), global.initializer) {
                (0, None) => UNSIZED_BYTES,
                (size, _) => size,
            },
            align: global.symbol.align.unwrap_or_else(|| promised_align(module, global).max(4)),
            is_writable: !global.constant && global.space != AddrSpace::CONSTANT,
            address_bits: if global.space == AddrSpace::CONSTANT_32BIT { 32 } else { 64 },
            initializer: global.initializer.map(|value| initializer(module, value)),
        }),
    }
}

/// The alignment that LLVM counts on in a variable. With none stated, a definition has the
/// preferred one: 16 if it is larger than that, and 8 for structures.
fn promised_align(module: &Module, global: &Global) -> u64 {
    let element = |ty: &TypeId| match module.types[*ty] {
        Type::Array(element, _) => Some(element),
        _ => None,
    };
    let mut nested = std::iter::successors(Some(global.ty), element);
    let preferred = match global.initializer {
        Some(_) if module.alloc_size(global.ty) > 16 => 16,
        Some(_) if nested.any(|ty| matches!(module.types[ty], Type::Struct(_))) => 8,
        _ => 1,
    };
    global.symbol.align.unwrap_or_else(|| module.abi_align(global.ty).max(preferred))
}
