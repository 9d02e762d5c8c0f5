//! Loops of pass and check: pipelines, fuzzing, reduction.
