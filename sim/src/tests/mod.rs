//! Tests that reach inside the crate: each fast path against its slow one, and the layers.

mod access_kernels;
mod address_kernels;
mod fast_paths;
mod layers;
mod subjects;
