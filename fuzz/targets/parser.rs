//! Any text through the parser, the verifier and the printer.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| amdsim_fuzz::parser(bytes));
