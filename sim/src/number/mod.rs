//! The arithmetic of single values, free of lanes and shadows.

pub(crate) mod float;
