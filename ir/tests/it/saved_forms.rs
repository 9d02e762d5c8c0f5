//! Files as people save them.

use amdsim_ir::parse_bytes;

use crate::{files_in, read};

fn as_saved_on_windows(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
}

#[test]
fn crlf_and_a_byte_order_mark_change_nothing() {
    for (path, text) in files_in("tests/files") {
        let [clean, saved] = [&text, &as_saved_on_windows(&text)]
            .map(|text| read(text).map(|module| module.to_string()));
        assert_eq!(clean, saved, "{path:?}");
    }
}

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
