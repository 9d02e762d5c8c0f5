//! The `amdsim` command.

fn main() {}
