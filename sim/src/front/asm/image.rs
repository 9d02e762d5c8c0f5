//! The [`Image`] of a kernel in machine code, from its descriptor and metadata.

use amdsim_asm::Assembly;
use amdsim_asm::model::{Argument, Kernel, KernelMetadata, Reach, Setting};
use amdsim_gcn::{
    Features, Generation, HiddenField, LaunchBounds, MAX_WORKGROUP_SIZE, Processor,
    ProcessorSource, Target,
};
use amdsim_ir::{AddrSpace, Module};

use crate::front::ir::print_formats;
use crate::launch::LaunchError;
use crate::machine::image::{
    Definition, DynamicLds, Image, ImageVariable, Initializer, KernargSegment, LdsPlan, Parameter,
    Piece, Placement, VariableId,
};
use crate::machine::memory::MAX_PRIVATE_BYTES;

/// The bytes of a variable that the file does not define.
const EXTERNAL_BYTES: u64 = 64 << 10;

/// Whether the machine code of `processor` is modelled.
pub(super) fn is_modelled(processor: &Processor) -> bool {
    processor.generation >= Generation::Gfx9 && !processor.features.contains(Features::CLUSTERS)
}

/// Refuses a processor whose machine code is not modelled.
pub(crate) fn require_modelled(processor: &Processor) -> Result<(), LaunchError> {
    if is_modelled(processor) {
        return Ok(());
    }
    let what =
        format!("machine code for {}; that of gfx900 to gfx1201 is modelled", processor.name);
    Err(LaunchError::Unsupported(what))
}

/// The processor of `kernel`, in its wave size.
pub(crate) fn target(
    assembly: &Assembly,
    kernel: &Kernel,
    processor: &'static Processor,
) -> Target {
    let mut target = Target::new(processor);
    if assembly.processor.is_some() {
        target.source = ProcessorSource::MachineCode;
    }
    target.code_object = assembly.code_object;
    if let Some(is_wave32) = kernel.descriptor.stated(Setting::Wave32) {
        target.wave_size = if is_wave32 != 0 && target.has(Features::WAVE32) { 32 } else { 64 };
    }
    target
}

/// How a kernel takes its arguments.
pub(crate) struct Arguments {
    pub(crate) segment: KernargSegment,
    pub(crate) parameters: Vec<Parameter>,
}

impl Arguments {
    pub(crate) fn listed_in(metadata: &KernelMetadata) -> Self {
        let (hidden, explicit): (Vec<_>, Vec<_>) =
            metadata.args.iter().partition(|arg| arg.is_hidden());
        let end = |args: &[&Argument]| {
            args.iter().map(|arg| u64::from(arg.offset) + u64::from(arg.size)).max().unwrap_or(0)
        };
        let field = |arg: &&Argument| Some((hidden_field(&arg.kind)?, arg.offset.into()));
        let parameter = |arg: &&Argument| Parameter {
            offset: arg.offset.into(),
            size: arg.size.into(),
            value_size: arg.size.into(),
            space: space_of(arg),
            pointee_align: arg.pointee_align.filter(|&align| align > 0).map(u64::from),
            is_read_only: false,
        };
        Self {
            segment: KernargSegment {
                size: end(&explicit).max(metadata.kernarg_size.into()),
                align: 16,
                explicit_offset: 0,
                implicit_offset: end(&explicit).next_multiple_of(8),
                hidden: Some(hidden.iter().filter_map(field).collect()),
            },
            parameters: explicit.iter().map(parameter).collect(),
        }
    }

    /// These, with the pointers that the IR's `parameters` have. Metadata lists some as plain values.
    pub(crate) fn with_spaces_of(mut self, parameters: &[Parameter]) -> Self {
        for (own, other) in self.parameters.iter_mut().zip(parameters) {
            if own.size == other.size {
                own.space = other.space.or(own.space);
            }
        }
        self
    }
}

/// The space that an argument points into, if it is a pointer.
pub(crate) fn space_of(argument: &Argument) -> Option<AddrSpace> {
    match (argument.kind.as_str(), argument.size) {
        ("dynamic_shared_pointer", 4) => Some(AddrSpace::LOCAL),
        ("global_buffer", 16) => Some(AddrSpace::BUFFER_RESOURCE),
        ("global_buffer", 32) => Some(AddrSpace::BUFFER_FAT),
        ("global_buffer" | "image" | "sampler" | "pipe" | "queue", 8) => Some(AddrSpace::GLOBAL),
        _ => None,
    }
}

fn hidden_field(kind: &str) -> Option<HiddenField> {
    let name = kind.strip_prefix("hidden_")?;
    let along = |start: &str| {
        ["x", "y", "z"].iter().position(|axis| name.strip_prefix(start) == Some(axis))
    };
    Some(match name {
        "grid_dims" => HiddenField::GridDimensions,
        "printf_buffer" => HiddenField::PrintfBuffer,
        "hostcall_buffer" => HiddenField::HostcallBuffer,
        "multigrid_sync_arg" => HiddenField::MultigridSync,
        "heap_v1" => HiddenField::Heap,
        "default_queue" => HiddenField::DefaultQueue,
        "completion_action" => HiddenField::CompletionAction,
        "dynamic_lds_size" => HiddenField::DynamicLdsSize,
        "private_base" => HiddenField::PrivateBase,
        "shared_base" => HiddenField::SharedBase,
        "queue_ptr" => HiddenField::QueuePointer,
        _ if let Some(axis) = along("block_count_") => HiddenField::BlockCount(axis),
        _ if let Some(axis) = along("group_size_") => HiddenField::GroupSize(axis),
        _ if let Some(axis) = along("remainder_") => HiddenField::Remainder(axis),
        _ => HiddenField::GlobalOffset(along("global_offset_")?),
    })
}

fn bounds(metadata: &KernelMetadata) -> LaunchBounds {
    let most = metadata.max_workgroup_size.unwrap_or(MAX_WORKGROUP_SIZE);
    let mut bounds = LaunchBounds::workgroups(1, most.min(MAX_WORKGROUP_SIZE));
    bounds.required = metadata.required_workgroup;
    bounds.uniform = metadata.uniform_workgroups != 0;
    bounds
}

pub(crate) fn image(
    assembly: &Assembly,
    kernel: &Kernel,
    reach: &Reach,
    target: Target,
    arguments: Arguments,
    signature: Option<&Module>,
) -> Image {
    let descriptor = &kernel.descriptor;
    let private_bytes = u64::from(descriptor.get(Setting::ScratchBytes));
    let static_size = u64::from(descriptor.get(Setting::LdsBytes));
    Image {
        mode: super::start::mode(descriptor, &target),
        target,
        bounds: kernel.metadata.as_ref().map(bounds).unwrap_or_default(),
        private_bytes,
        scratch_limit: match descriptor {
            _ if !descriptor.has(Setting::PrivateSegment) => 0,
            _ if descriptor.has(Setting::DynamicStack) => MAX_PRIVATE_BYTES,
            _ => private_bytes.next_multiple_of(4).min(MAX_PRIVATE_BYTES),
        },
        is_machine_code: true,
        print_formats: signature.map(print_formats).unwrap_or_default().into(),
        segment: arguments.segment,
        parameters: arguments.parameters,
        lds: LdsPlan {
            static_size,
            variables: Vec::new(),
            dynamic: DynamicLds {
                address: static_size,
                placement: Placement::Fixed,
                arrays: Vec::new(),
            },
            reserved: None,
        },
        variables: (0..).map(VariableId).zip(variables(assembly, reach, signature)).collect(),
        is_sanitized: assembly
            .externals
            .iter()
            .any(|external| external.name.starts_with("__asan_")),
    }
}

/// A symbol that the file does not define may be a variable, which the host fills. Only the IR that
/// the code came from can tell that, and its size.
fn variables(assembly: &Assembly, reach: &Reach, ir: Option<&Module>) -> Vec<ImageVariable> {
    let variable = |name: &String, address, size, is_writable, initializer| ImageVariable {
        name: name.clone(),
        absolute_address: None,
        definition: Some(Definition {
            address: Some(address),
            size,
            align: 1,
            is_writable,
            address_bits: 64,
            initializer,
        }),
    };
    let defined = reach.variables.iter().map(|&index| {
        let each = &assembly.variables[index];
        let pieces = each
            .pieces
            .iter()
            .map(|(offset, bytes)| (*offset as usize, Piece::Bytes(bytes.clone())));
        variable(
            &each.name,
            each.address,
            each.size,
            each.is_writable,
            Some(Initializer::Pieces(pieces.collect())),
        )
    });
    let size_in = |module: &Module, name: &str| {
        let global = &module.globals[module.global_named(name)?];
        Some(module.alloc_size(global.ty)).filter(|&size| size > 0)
    };
    let is_function = |name: &str| ir.is_some_and(|module| module.function_named(name).is_some());
    let externals = reach.externals.iter().map(|&index| &assembly.externals[index]);
    let external = externals.filter(|each| !is_function(&each.name)).map(|each| {
        let size = ir.and_then(|module| size_in(module, &each.name)).unwrap_or(EXTERNAL_BYTES);
        variable(&each.name, each.address, size, true, None)
    });
    defined.chain(external).collect()
}
