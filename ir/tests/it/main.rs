//! Tests of reading, printing and verifying modules.

mod edits;
mod layout;
mod limits;
mod mutation;
mod saved_forms;
#[path = "../support/mod.rs"]
mod support;
