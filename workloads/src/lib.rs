//! Kernel generators and example kernels.
