//! AMD GPU hardware and ABI facts: processors, kernel arguments, LDS layout, occupancy.
