//! Runs LLVM IR kernels as AMD GPU wavefronts.
