//! Tests of the simulator through its public interface.

mod kernels;
mod samples;
