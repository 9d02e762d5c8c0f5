//! Generated kernels through all the built-in passes.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| amdsim_fuzz::pipeline(bytes));
