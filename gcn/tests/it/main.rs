//! Tests of the hardware and ABI facts, against recorded and fresh output of llc 22.

mod abi;
mod lds;
mod llc_occupancy;
mod llc_signatures;
mod occupancy;
mod resources;
mod support;
mod target;
