//! What the test binaries share.

use amdsim_ir::Module;

/// Parses and verifies.
pub fn read(text: &str) -> Result<Module, String> {
    let module = amdsim_ir::parse(text).map_err(|error| error.to_string())?;
    amdsim_ir::verify(&module).map_err(|error| error.to_string())?;
    Ok(module)
}

/// The printed form of a valid module, which must print as itself.
pub fn reprint(name: impl std::fmt::Debug, text: &str) -> String {
    let printed = read(text).unwrap_or_else(|error| panic!("{name:?}: {error}")).to_string();
    let again = read(&printed).unwrap_or_else(|error| panic!("{name:?}, printed: {error}"));
    assert_same_lines(name, &printed, &again.to_string());
    printed
}

pub fn assert_same_lines(name: impl std::fmt::Debug, left: &str, right: &str) {
    for (left, right) in left.lines().zip(right.lines()) {
        assert_eq!(left, right, "{name:?}");
    }
    assert_eq!(left.len(), right.len(), "{name:?}");
}

/// `text` with a byte-order mark and CRLF line ends.
pub fn as_saved_on_windows(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
}
