//! The `llvm.amdgcn` intrinsics, and the sanitizer runtime that AMDGPU passes call.
//!
//! Where the manuals are silent or disagree, a result has a likely value and counts as one that
//! may vary, so that nothing is held against a pass for it.

pub(super) mod asan;
pub(super) mod atomic;
pub(super) mod barrier;
pub(super) mod buffer;
pub(super) mod cluster;
pub(super) mod convert;
pub(super) mod dot;
pub(super) mod dpp;
pub(super) mod float;

pub(super) mod hint;
pub(super) mod integer;
pub(super) mod launch;
pub(super) mod load_to_lds;
pub(super) mod mfma;
pub(super) mod permute;
pub(super) mod scaled_convert;
pub(super) mod scaled_mfma;
pub(super) mod transpose;

pub(super) mod division;
pub(super) mod mode;
pub(super) mod vote;
pub(super) mod wmma;
