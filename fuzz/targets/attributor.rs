//! Generated kernels through the built-in `attributor`.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| amdsim_fuzz::pass("attributor", bytes));
