//! Lists of what amdsim has.

use amdsim_passes::PassInfo;
use amdsim_sim::Supported;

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

/// The names of `functions`, under their families.
pub fn supported(functions: &[Supported], terminal: Terminal) -> String {
    let family = |members: &[Supported]| {
        let names: Vec<_> = members.iter().map(|function| function.name).collect();
        let heading = terminal.paint(BOLD, members[0].family);
        format!("{heading} ({})\n{}", names.len(), terminal.indented(&names.join(" "), 2))
    };
    functions.chunk_by(|a, b| a.family == b.family).map(family).collect::<Vec<_>>().join("\n")
}
