//! Generated kernels through the built-in `lower-module-lds`.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| amdsim_fuzz::pass("lower-module-lds", bytes));
