//! Loads, stores and atomic operations of the running wave.
//!
//! Every access can go lane by lane through [`lane`], which makes all the checks and gives all the
//! messages. [`whole_wave`] does whole waves at once, and leaves to it every lane that is in doubt.
//! Both tell the detectors through [`observe`].

mod aliases;
mod arrivals;
mod by_address;
mod contracts;
mod indexed;
mod lane;
mod observe;
mod open;
mod races;
mod resolve;
mod sanitizer;
mod transfer;
mod updates;
mod whole_wave;

pub(crate) use by_address::Update;
pub(crate) use indexed::{Indexed, Indexing};
pub(crate) use lane::{Bytes, Cells, Effect};
pub(crate) use open::Explorer;
pub(crate) use resolve::ResolvedLane;
pub(crate) use transfer::Transfer;
