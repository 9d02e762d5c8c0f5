//! Constructs that provoke instruction selection and the passes on machine code.

mod tree;

pub(super) use self::tree::{Family, Tree};
