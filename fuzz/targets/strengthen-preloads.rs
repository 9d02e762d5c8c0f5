//! Generated kernels through the built-in `strengthen-preloads`.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| amdsim_fuzz::pass("strengthen-preloads", bytes));
