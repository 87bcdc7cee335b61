//! What becomes of a target region once it is a kernel.
