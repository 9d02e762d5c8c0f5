//! AMD GPU hardware and ABI facts: processors, kernel arguments, LDS layout, occupancy.
//!
//! Start from [`Target::of`], which says what a function is compiled for. The facts come from
//! LLVM 22, its AMDGPU user guide and AMD's manuals. None was measured on a GPU.
//!
//! Byte counts are `u64` and saturate, so an absurd type gives an absurd size and no panic.

mod abi;
mod assembly;
mod bounds;
mod cache;
mod denormal;
mod lds;
pub mod occupancy;
mod processor;
mod registers;
mod resources;
mod scratch;
mod target;

pub use abi::{
    Aperture, Dispatch, HiddenArgument, HiddenField, ImplicitInputs, Kernarg, KernargLayout, Sgpr,
    SgprLayout,
};
pub use assembly::CompiledKernel;
pub use bounds::{LaunchBounds, LaunchError, WavesPerEu};
#[doc(hidden)]
pub use cache::ModuleCache;
pub use denormal::{Denormal, DenormalMode, DenormalModes};
pub use lds::{LdsLayout, LdsVariable};
pub use processor::{Features, Generation, Processor, UnknownProcessor};
pub use registers::Registers;
pub use resources::Resources;
pub use scratch::Scratch;
#[doc(hidden)]
pub use target::DEFAULT_PROCESSOR;
pub use target::{CodeObject, Os, ProcessorSource, Target, TargetError, TargetOptions};

/// The most work-items in a work-group, on every processor.
pub const MAX_WORKGROUP_SIZE: u32 = 1024;

fn round_up(size: u64, align: u64) -> u64 {
    size.checked_next_multiple_of(align.max(1)).unwrap_or(u64::MAX)
}

/// The numbers of a string attribute such as `"1,256"`, if it holds nothing else.
fn numbers(attributes: &amdsim_ir::Attributes, key: &str) -> Option<Vec<u32>> {
    let number = |text: &str| match text.strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16).ok(),
        None => text.parse().ok(),
    };
    attributes.string(key)?.split_terminator(',').map(str::trim).map(number).collect()
}
#[doc(hidden)]
pub use target::classic_triple;
