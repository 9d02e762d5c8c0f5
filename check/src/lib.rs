//! Decides whether a transformed GPU kernel still refines the original.
