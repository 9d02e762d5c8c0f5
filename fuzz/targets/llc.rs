//! Generated kernels through the `llc` that `AMDSIM_LLC` names, down to machine code.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| amdsim_fuzz::llc(bytes));
