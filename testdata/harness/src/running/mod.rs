//! Starts programs, measures them, and keeps them away from the stored cases.

pub mod folders;
pub mod process;
pub mod program;
pub mod usage;
