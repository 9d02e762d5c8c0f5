//! Any text that is valid IR through the built-in passes, the simulator and the checker.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| amdsim_fuzz::run(bytes));
