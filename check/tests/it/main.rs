//! Tests of the checker through its public interface.

mod cases;
mod manual;
mod options;
mod pairs;
mod support;
