//! Everything about a kernel but its code, as plain data. A front end makes it once, and each
//! launch sets up its memory from it.

use std::collections::BTreeMap;
use std::sync::Arc;

use amdsim_gcn::{HiddenField, LaunchBounds, Target};
use amdsim_ir::AddrSpace;

use super::print::records::PrintFormats;
use crate::number::mode::Mode;

/// What the runtime needs to know in order to launch a kernel.
pub(crate) struct Image {
    pub(crate) target: Target,
    pub(crate) bounds: LaunchBounds,
    /// The `MODE` register with which a wave starts.
    pub(crate) mode: Mode,
    /// The private bytes that the dispatch packet states.
    pub(crate) private_bytes: u64,
    /// The bytes of scratch that machine code may use.
    pub(crate) scratch_limit: u64,
    /// Whether the code is machine code. It sees garbage in place of undef, and LDS as one object.
    pub(crate) is_machine_code: bool,
    pub(crate) segment: KernargSegment,
    /// The parameters for which a launch gives arguments.
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) lds: LdsPlan,
    /// The variables that the code can name.
    pub(crate) variables: BTreeMap<VariableId, ImageVariable>,
    /// Whether the code may read the shadow memory of AddressSanitizer.
    pub(crate) is_sanitized: bool,
    /// The formats that the records of `printf` refer to.
    pub(crate) print_formats: Arc<PrintFormats>,
}

/// The shape of the kernarg segment, in bytes.
pub(crate) struct KernargSegment {
    pub(crate) size: u64,
    pub(crate) align: u64,
    /// Where the first parameter may lie.
    pub(crate) explicit_offset: u64,
    /// Where the hidden arguments start.
    pub(crate) implicit_offset: u64,
    /// The hidden arguments and their offsets, if metadata lists them. Else the ABI's are filled.
    pub(crate) hidden: Option<Vec<(HiddenField, u64)>>,
}

/// One of the kernel's parameters.
pub(crate) struct Parameter {
    /// Its place in the kernarg segment.
    pub(crate) offset: u64,
    pub(crate) size: u64,
    /// The bytes of that place that are not padding.
    pub(crate) value_size: u64,
    /// Present if it is a pointer.
    pub(crate) space: Option<AddrSpace>,
    /// The alignment that it asks of what it points to.
    pub(crate) pointee_align: Option<u64>,
    /// Whether the kernel says that it does not write through it.
    pub(crate) is_read_only: bool,
}

/// What lies where in a group's LDS.
pub(crate) struct LdsPlan {
    pub(crate) static_size: u64,
    pub(crate) variables: Vec<LdsVariable>,
    pub(crate) dynamic: DynamicLds,
    /// The bytes from address 0 that code can reach with no variable.
    pub(crate) reserved: Option<u64>,
}

/// A variable in static LDS.
pub(crate) struct LdsVariable {
    pub(crate) id: VariableId,
    pub(crate) address: u64,
    pub(crate) size: u64,
    pub(crate) placement: Placement,
    /// Absent if it starts as undef.
    pub(crate) initializer: Option<Initializer>,
}

/// The LDS whose size the launch gives.
pub(crate) struct DynamicLds {
    pub(crate) address: u64,
    pub(crate) placement: Placement,
    /// The unsized arrays, which all start there.
    pub(crate) arrays: Vec<VariableId>,
}

/// What code may assume about the address of an object in LDS.
#[derive(Clone, Copy)]
pub(crate) enum Placement {
    /// Every legal run has it at this address.
    Fixed,
    /// Only this alignment.
    Aligned(u64),
}

/// Names a variable. The front end chooses the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct VariableId(pub(crate) u32);

/// A variable that the code can name.
pub(crate) struct ImageVariable {
    pub(crate) name: String,
    /// The address that it has in every legal run, if it has one.
    pub(crate) absolute_address: Option<u64>,
    /// Present if it lies in global memory.
    pub(crate) definition: Option<Definition>,
}

/// A variable in global memory.
pub(crate) struct Definition {
    /// Present if linking has fixed it.
    pub(crate) address: Option<u64>,
    pub(crate) size: u64,
    pub(crate) align: u64,
    pub(crate) is_writable: bool,
    /// The width of a pointer to it.
    pub(crate) address_bits: u32,
    /// Absent if the host fills it.
    pub(crate) initializer: Option<Initializer>,
}

/// What a variable holds at the start.
pub(crate) enum Initializer {
    /// Zeros, but for these pieces. Each is given with its offset.
    Pieces(Vec<(usize, Piece)>),
    /// Something that is not modelled, with what a message calls its variable.
    Unsupported(&'static str),
}

impl Initializer {
    /// What a message calls the variable, if no more is known.
    pub(crate) const NOT_MODELLED: &'static str = "a variable whose initializer is not modelled";
}

/// A part of an [`Initializer`].
pub(crate) enum Piece {
    Bytes(Vec<u8>),
    /// This many undef bytes.
    Undef(usize),
    /// This many poison bytes.
    Poison(usize),
    /// A value of this many bytes that depends on where variables lie.
    Relocation(usize, Expression),
}

/// An address, or a number that is worked out from addresses.
pub(crate) enum Expression {
    Number(u64),
    Address(VariableId),
    /// So many low bits.
    Truncate(Box<Self>, u32),
    /// An address of the first space, as the second spells it.
    Cast(Box<Self>, [AddrSpace; 2]),
    Sum(Box<Self>, Box<Self>),
    Difference(Box<Self>, Box<Self>),
    /// `base + index * stride`, in the object of `base`. The index is signed.
    Element {
        base: Box<Self>,
        index: Box<Self>,
        index_bits: u32,
        stride: u64,
    },
}
