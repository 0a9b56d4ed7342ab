//! Starts programs, measures them, and keeps them away from the stored cases.

pub mod process;
pub mod program;
pub mod stage;
pub mod usage;
