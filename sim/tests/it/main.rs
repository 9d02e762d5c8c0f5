//! Tests of the simulator through its public interface.

mod bench;
mod kernels;
mod lli;
mod samples;
mod threads;
