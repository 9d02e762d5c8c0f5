//! Files as people save them.

use amdsim_ir::parse_bytes;

use crate::support::{as_saved_on_windows, read};

#[test]
fn a_span_counts_the_byte_order_mark_but_a_column_does_not() {
    let error = amdsim_ir::parse(&as_saved_on_windows("@g = global i8 oops\n")).unwrap_err();
    assert_eq!((error.line, error.column, error.span), (1, 16, 18..22));
}

#[test]
fn bitcode_and_other_encodings_are_named() {
    let message = |bytes: &[u8]| parse_bytes(bytes).unwrap_err().to_string();
    let bitcode = b"BC\xC0\xDE\x35\x14";
    assert_eq!(message(bitcode), "1:1: unsupported: LLVM bitcode; turn it into text with llvm-dis");
    assert_eq!(read(&String::from_utf8_lossy(bitcode)).unwrap_err(), message(bitcode));
    assert_eq!(message(b"\xFF\xFEd\0e\0"), "1:1: the file is not UTF-8 text");
    assert_eq!(message(b"\n; caf\xE9\n"), "2:6: the file is not UTF-8 text");
}
