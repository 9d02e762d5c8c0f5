//! Generated kernels through the built-in `sw-lower-lds`.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| amdsim_fuzz::pass("sw-lower-lds", bytes));
