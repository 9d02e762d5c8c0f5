//! Tests of the simulator through its public interface.

mod bench;
mod lli;
mod samples;
mod threads;
