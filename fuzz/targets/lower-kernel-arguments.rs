//! Generated kernels through the built-in `lower-kernel-arguments`.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| amdsim_fuzz::pass("lower-kernel-arguments", bytes));
