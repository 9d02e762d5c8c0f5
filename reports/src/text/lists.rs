//! Lists of what amdsim has.

use amdsim_passes::PassInfo;

use super::{BOLD, Terminal};

/// The built-in passes, with their options and LLVM's name for each.
pub fn passes(terminal: Terminal) -> String {
    let entry = |pass: &PassInfo| {
        let llvm = pass.llvm_name.map_or("not in LLVM".to_owned(), |name| format!("LLVM: {name}"));
        let mut text = format!("{} ({llvm})\n", terminal.paint(BOLD, pass.name));
        text += &terminal.indented(pass.description, 2);
        for option in pass.options {
            text += &terminal.indented(&format!("<{}>: {}", option.usage(), option.description), 4);
        }
        text
    };
    PassInfo::all().iter().map(entry).collect::<Vec<_>>().join("\n")
}
