//! Generated kernels through the built-in `promote-alloca`.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| amdsim_fuzz::pass("promote-alloca", bytes));
