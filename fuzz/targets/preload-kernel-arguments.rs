//! Generated kernels through the built-in `preload-kernel-arguments`.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| amdsim_fuzz::pass("preload-kernel-arguments", bytes));
