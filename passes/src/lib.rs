//! Built-in AMDGPU passes, and a driver for a real opt or llc.
