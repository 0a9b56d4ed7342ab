//! Starts programs, measures them, and keeps them away from the user's files.

pub mod folders;
pub mod limits;
pub mod process;
pub mod program;
pub mod switches;
pub mod usage;
