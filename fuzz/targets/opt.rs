//! Generated kernels through the `opt` that `AMDSIM_OPT` names.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| amdsim_fuzz::opt(bytes));
