//! Tests of the simulator through its public interface.

mod bench;
mod kernels;
mod samples;
mod threads;
