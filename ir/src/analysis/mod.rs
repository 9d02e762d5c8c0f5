//! Facts derived from a function or module.
