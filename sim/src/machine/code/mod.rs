//! Wave code: what a front end lowers a kernel to. One instruction does its work for a whole wave.
//!
//! An instruction is a closure, specialised when it is lowered, and a list of registers.

mod disjoint;
mod reg;
mod simd;

use std::ops::Range;

use amdsim_gcn::ImplicitInputs;
use amdsim_ir::{BlockId, CallingConv, FuncId};
pub(crate) use disjoint::{Disjoint, target_and_sources};
pub(crate) use reg::{Reg, by_word};
use rustc_hash::FxHashMap;
pub(crate) use simd::{Simd, prefetch, top_bits};

use super::contract::Terms;
use super::detect::AliasClass;
use super::wave::{Mask, Slot};
use crate::machine::{Machine, Step};
use crate::number::Scalar;
use crate::outcome::{Probe, Site};

/// The address of an instruction.
pub(crate) type Pc = u32;

/// What an instruction does.
pub(crate) type Handler = Box<dyn Fn(&mut Machine, &Instr) -> Step + Send + Sync>;

/// An index into [`Code::sites`]. The default stands for a constant, which has no site.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct SiteId(pub(crate) u32);

/// One instruction.
pub(crate) struct Instr {
    pub(crate) run: Handler,
    /// Every register that it mentions: as a rule its results, then its operands. Allocation gives
    /// different registers of one instruction different slots.
    pub(crate) regs: Box<[Reg]>,
    /// The slots of those, if the first is no other and there are few.
    pub(crate) slots: Disjoint<Slot>,
    /// The IR instruction that it is part of.
    pub(crate) site: SiteId,
}

/// A block of the code. Its index is its label.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    pub(crate) start: Pc,
    /// The IR block, unless lowering made this one up.
    pub(crate) source: Option<(FuncId, BlockId)>,
    /// Whether it does nothing that other work-items could notice.
    pub(crate) has_no_effect: bool,
}

/// A lowered function. It has registers of its own, so only recursion has to save any.
#[derive(Debug)]
pub(crate) struct Routine {
    pub(crate) name: String,
    pub(crate) address: u64,
    pub(crate) prototype: Prototype,
    pub(crate) code: Range<Pc>,
    /// Each loop: from its header to past its jump back.
    pub(crate) loops: Vec<Range<Pc>>,
    pub(crate) params: Vec<Reg>,
    pub(crate) results: Vec<Reg>,
    /// Its part of the register file.
    pub(crate) slots: Range<usize>,
    pub(crate) denied: ImplicitInputs,
    /// `norecurse`.
    pub(crate) is_never_reentered: bool,
    /// Whether an object may lie at flat address 0.
    pub(crate) is_null_valid: bool,
}

/// A kernel and everything that it can call.
#[derive(Default)]
pub(crate) struct Code {
    /// What is said of the first call of something that the processor lacks.
    pub(crate) missing_feature: Option<String>,
    pub(crate) instrs: Vec<Instr>,
    /// Runs once for each register file, with all lanes on: constants and kernel arguments.
    pub(crate) prologue: Vec<Instr>,
    pub(crate) blocks: Vec<Block>,
    /// The kernel is first.
    pub(crate) routines: Vec<Routine>,
    pub(crate) routines_by_address: FxHashMap<u64, usize>,
    /// Entry 0 stands for constants, and is the kernel's first instruction.
    pub(crate) sites: Vec<Site>,
    /// The claims that accesses make about each other. Entry 0 claims nothing.
    pub(crate) alias_classes: Vec<AliasClass>,
    /// See [`AliasClass::find_contested`].
    pub(crate) is_class_contested: Vec<bool>,
    /// What functions and calls promise.
    pub(crate) terms: Vec<Terms>,
    /// The names of the allocas that have one.
    pub(crate) alloca_names: FxHashMap<SiteId, String>,
    /// The probes, as a run starts.
    pub(crate) probes: Vec<Probe>,
    /// The size of a register file.
    pub(crate) slots: usize,
    pub(crate) simd: Simd,
    /// The lanes that arithmetic computes even while they are off: all, if anything can read them.
    pub(crate) always_computed: Mask,
}

impl Code {
    pub(crate) fn site(&self, id: SiteId) -> Site {
        self.sites[id.0 as usize]
    }
}

/// What a caller and its callee must agree on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Prototype {
    pub(crate) convention: CallingConv,
    pub(crate) params: Vec<Scalar>,
    pub(crate) results: Vec<Scalar>,
}
