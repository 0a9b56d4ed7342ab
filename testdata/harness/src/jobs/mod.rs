//! One file for each thing that the shell can ask for. `job` has the steps that they share.

pub mod add;
pub mod bench;
pub mod bundle;
mod cargo_test;
mod job;
pub mod problems;
pub mod run;
pub mod stress;
pub mod suite;
