//! The exceptions to the IR's rules that are made for particular passes of LLVM.
//!
//! Their correct output breaks a strict reading, and reporting that would bury real faults. Code
//! that makes an exception names its [`Concession`], and a run lists those that it met.

use strum::{EnumIter, IntoStaticStr};

/// A rule that is relaxed because the output of some pass of LLVM breaks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Concession {
    /// `amdgpu-attributor` gives up the x ids of a kernel, and later passes read them.
    KernelIds,
    /// `amdgpu-sw-lower-lds` keeps `inbounds` on offsets from a variable that it has shrunk.
    LdsOffset,
    /// `amdgpu-sw-lower-lds` publishes its block with a barrier alone.
    BareBarrier,
    /// `amdgpu-promote-alloca` puts `noalias` on the pointer to the dispatch packet.
    SharedPacket,
    /// `atomic-expand` starts a `cmpxchg` loop with a plain load.
    FirstGuess,
    /// `amdgpu-lower-buffer-fat-pointers` makes atomic loads and stores look like any other.
    BufferAtomic,
    /// `amdgpu-atomic-optimizer` sums or multiplies the floats of a wave first.
    WaveSum,
    /// `amdgpu-codegenprepare` and its late twin widen a load to the dword that holds it.
    WidenedLoad,
    /// Passes that add stores to a kernel leave its `memory(...)` as it was.
    KernelMemory,
    /// `instcombine` folds `ds.bpermute` as if its source lane were on.
    InactiveSource,
}

impl Concession {
    /// Its name in the manual.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What is let pass, as a phrase.
    pub fn phrase(self) -> &'static str {
        match self {
            Self::KernelIds => "a kernel reads an x id that its attributes give up",
            Self::LdsOffset => "an inbounds GEP that serves as a number leaves its LDS variable",
            Self::BareBarrier => "a barrier with no fence orders accesses",
            Self::SharedPacket => "a pointer from the runtime is marked noalias",
            Self::FirstGuess => "the plain load ahead of a cmpxchg loop counts as atomic",
            Self::BufferAtomic => "a buffer access whose resource has align counts as atomic",
            Self::WaveSum => "an atomic sum of floats rounds in another way",
            Self::WidenedLoad => "a load runs past the end of a variable, within its last dword",
            Self::KernelMemory => "a store in a kernel that claims to write no memory",
            Self::InactiveSource => "a read of a lane that is off may give anything",
        }
    }
}
