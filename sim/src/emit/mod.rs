//! The builder of wave code, and the operations that front ends share. Each file adds methods to
//! the [`Emitter`].
//!
//! An operation's arithmetic is one scalar function. [`lanewise`] runs it over whole planes, folds
//! it on literals, and asks it again to learn what undef or latitude in the operands does.

mod address;
mod allocate;
mod async_load;
mod atomic;
mod barrier;
mod bits;
mod block;
mod buffer;
mod cast;
mod choice;
mod contract;
mod cross_lane;
mod division;
mod each_lane;
mod emitter;
mod exec;
mod float;
mod float_range;
mod indexed;
mod integer;
mod lanewise;
mod layout;
mod mode;
mod once;
mod pointer;
mod probe;
mod products;
mod reassoc;
mod shadows;
mod trace;
mod transfer;
mod update;
mod wide;

pub(crate) use block::Overlap;
pub(crate) use buffer::BufferAddress;
pub(crate) use contract::{Party, Passed, TermsId};
pub(crate) use cross_lane::chosen_by;
pub(crate) use emitter::Emitter;
pub(crate) use float::{FloatMode, real_op};
pub(crate) use float_range::{Algebra, Tolerance};
pub(crate) use indexed::{Shortcut, Sum};
pub(crate) use integer::{Comparison, can_trap};
pub(crate) use layout::Layout;
pub(crate) use products::Products;
pub(crate) use shadows::Dependence;
use smallvec::SmallVec;
pub(crate) use transfer::{Address, seeded};
pub(crate) use wide::{Big, fits, width};

use crate::machine::code::Reg;

/// The registers of one value: elements in order, and the limbs of each from the lowest.
pub(crate) type Regs = SmallVec<[Reg; 2]>;

/// The name of something that is not modelled.
#[derive(Clone, Debug)]
pub(crate) struct Unsupported(pub(crate) String);

impl Unsupported {
    pub(crate) fn new(what: impl Into<String>) -> Self {
        Self(what.into())
    }
}

/// The result of lowering something.
pub(crate) type Lowered<T = Regs> = Result<T, Unsupported>;
