//! Generated kernels through the built-in `annotate-uniform`.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| amdsim_fuzz::pass("annotate-uniform", bytes));
