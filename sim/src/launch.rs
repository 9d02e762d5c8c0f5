//! What the host hands to a kernel: the grid, the arguments and the memory behind them.

use std::ops::Range;

use amdsim_ir::{AddrSpace, FloatKind};

/// An address inside one of a launch's buffers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pointer {
    /// The index into [`Launch::buffers`].
    pub buffer: usize,
    /// Bytes from the start of the buffer, which is aligned to 256.
    pub offset: u64,
}

/// The contents of a buffer, a variable or a by-value argument.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Contents {
    /// The bytes, little-endian.
    pub bytes: Vec<u8>,
    /// Places where a 64-bit address replaces the bytes: byte offset, and what it points at.
    pub pointers: Vec<(u64, Pointer)>,
}

impl From<Vec<u8>> for Contents {
    fn from(bytes: Vec<u8>) -> Self {
        Self { bytes, pointers: Vec::new() }
    }
}

/// One explicit kernel argument.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Arg {
    /// The bytes in the kernarg segment: a scalar, vector, aggregate or `byref` value, or a null
    /// pointer. Bytes that are left out are zero.
    Value(Contents),
    /// A flat, global or constant pointer. A buffer resource or fat pointer gets a raw resource
    /// that covers the rest of the buffer.
    Pointer(Pointer),
    /// An LDS pointer to this many bytes of dynamic LDS.
    Lds(u32),
    /// A flat, global or constant pointer into a variable that the kernel reaches.
    Variable {
        /// Its name, without `@`.
        name: String,
        /// Bytes from its start.
        offset: u64,
    },
}

/// Makes one buffer a far part of another, which is then sparse: there is no memory between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FarPart {
    /// The index of the buffer that holds the bytes. No pointer may name it.
    pub buffer: usize,
    /// Where they lie in the sparse buffer.
    pub start: Pointer,
}

impl FarPart {
    /// The most bytes from the start of a sparse buffer to the end of its last part.
    pub const REACH: u64 = 1000 << 30;
}

/// The order in which waves, and the lanes of one atomic instruction, take their turns.
/// Every schedule is fair: a wave that spins lets the others run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Schedule {
    /// The order of groups and of the waves in them.
    pub waves: WaveOrder,
    /// Whether the highest lane of an atomic instruction goes first.
    pub reverse_lanes: bool,
}

/// The order of groups and of the waves in them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WaveOrder {
    /// First to last, each until it has to wait.
    #[default]
    Forward,
    /// Last to first, each until it has to wait.
    Reverse,
    /// Several groups at once; after each atomic or volatile access, a seeded choice of wave.
    Random(u64),
}

/// Everything that decides one run of a kernel.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Launch {
    /// Work-items per dimension.
    pub grid: [u32; 3],
    /// Work-items per group and dimension.
    pub workgroup: [u32; 3],
    /// The ids of the groups that run. Empty means all. The others are taken not to have started.
    pub groups: Vec<[u32; 3]>,
    /// How many dimensions the packet states, 1 to 3.
    pub dimensions: u8,
    /// OpenCL's global offset.
    pub global_offset: [u64; 3],
    /// Bytes of LDS behind the unsized extern arrays.
    pub dynamic_lds: u32,
    /// The explicit arguments; `"amdgpu-hidden-argument"` parameters take none.
    pub args: Vec<Arg>,
    /// Global memory.
    pub buffers: Vec<Contents>,
    /// The buffers that are far parts of others.
    pub far_parts: Vec<FarPart>,
    /// First contents of global variables, by name. A variable that is not listed has its
    /// initializer, or small seeded numbers if it is only declared.
    pub variables: Vec<(String, Contents)>,
    /// Who runs when.
    pub schedule: Schedule,
    /// Decides what the IR leaves open: `freeze`, volatile sources, results of unknown calls.
    pub seed: u64,
}

impl Launch {
    /// A launch with no arguments yet. It has as many dimensions as the sizes need.
    pub fn new(grid: [u32; 3], workgroup: [u32; 3]) -> Self {
        let last = (0..3).rfind(|&axis| grid[axis] > 1 || workgroup[axis] > 1);
        Self {
            grid,
            workgroup,
            dimensions: last.map_or(1, |axis| axis as u8 + 1),
            global_offset: [0; 3],
            dynamic_lds: 0,
            args: Vec::new(),
            buffers: Vec::new(),
            far_parts: Vec::new(),
            groups: Vec::new(),
            variables: Vec::new(),
            schedule: Schedule::default(),
            seed: 0,
        }
    }

    /// Adds a buffer and returns the address of its first byte.
    pub fn add_buffer(&mut self, contents: impl Into<Contents>) -> Pointer {
        self.buffers.push(contents.into());
        Pointer { buffer: self.buffers.len() - 1, offset: 0 }
    }
}

/// A launch with gaps, as a launch file may give it. A checker searches what is left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PartialLaunch {
    /// See [`Launch::grid`].
    pub grid: Option<[u32; 3]>,
    /// See [`Launch::workgroup`].
    pub workgroup: Option<[u32; 3]>,
    /// See [`Launch::groups`]. It needs a `grid` and a `workgroup`.
    pub groups: Vec<[u32; 3]>,
    /// See [`Launch::dimensions`].
    pub dimensions: Option<u8>,
    /// See [`Launch::global_offset`].
    pub global_offset: Option<[u64; 3]>,
    /// See [`Launch::dynamic_lds`].
    pub dynamic_lds: Option<u32>,
    /// See [`Launch::args`]. The list may stop early.
    pub args: Vec<Option<Arg>>,
    /// The buffers that the given arguments refer to.
    pub buffers: Vec<Contents>,
    /// See [`Launch::far_parts`].
    pub far_parts: Vec<FarPart>,
    /// See [`Launch::variables`].
    pub variables: Vec<(String, Contents)>,
    /// See [`Launch::schedule`].
    pub schedule: Option<Schedule>,
    /// See [`Launch::seed`].
    pub seed: Option<u64>,
}

/// Why a launch cannot start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LaunchError {
    /// The group needs more LDS than the processor has.
    #[error("{fixed} bytes of static and {dynamic} of dynamic LDS exceed the limit of {limit}")]
    Lds {
        /// Static bytes, with the padding ahead of dynamic LDS.
        fixed: u64,
        /// Dynamic bytes.
        dynamic: u64,
        /// The most that one group can have.
        limit: u64,
    },
    /// The grid or the group breaks a limit of the processor or an attribute of the kernel.
    #[error("{0}")]
    Shape(String),
    /// The arguments do not suit the signature.
    #[error("{0}")]
    Arguments(String),
    /// The launch needs something that is not modelled, or more than amdsim's limits allow.
    #[error("unsupported: {0}")]
    Unsupported(String),
}

/// The type at which fresh memory is first read. A vector is read element by element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wanted {
    /// An integer of this many bits, at most 64.
    Int(u32),
    /// A float.
    Float(FloatKind),
    /// A pointer.
    Pointer(AddrSpace),
}

/// What fresh memory turns out to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Supplied {
    /// These bits.
    Bits(u64),
    /// The address of a new open buffer, whose index follows the last. Only for 64-bit pointers.
    NewBuffer,
    /// The address of a buffer that exists. Only for 64-bit pointers.
    Pointer(Pointer),
}

/// Fills the open buffers of [`Program::explore`](crate::Program::explore) on first touch.
pub trait Inputs {
    /// The value of the `wanted` type that is read at `offset` bytes from a buffer's start.
    /// `range` is the first interval of the load's `!range`, if it has one; it may wrap.
    fn supply(
        &mut self,
        buffer: usize,
        offset: i64,
        wanted: Wanted,
        range: Option<Range<u64>>,
    ) -> Supplied;

    /// How many bytes a buffer can grow either way. An access beyond that is out of bounds.
    fn reach(&self) -> u32 {
        4 << 20
    }

    /// Whether an access above that reach gets a [`FarPart`] instead.
    fn is_sparse(&self) -> bool {
        false
    }
}
