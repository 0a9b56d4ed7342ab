//! What the tests of every package share. They include it with `#[path]`, and each uses a part.
#![allow(unused_imports)]

mod checker;
mod console;
mod program;
#[path = "../../snippets/random.rs"]
mod random;

pub use checker::run_checker;
pub use console::{assert_keeps_the_console_rules, assert_refuses, assert_refuses_arguments};
pub use program::{answer, before_deadline, output_of, run, start, Run};
pub use random::Random;
