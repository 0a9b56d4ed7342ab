//! Matching, flow, input and random tests. `./run_tests.sh --snippet NAME` prints one to paste.

pub mod kuhn;
pub mod matching;
pub mod max_flow;
pub mod min_cost_flow;
pub mod primal_dual;
pub mod push_relabel;
pub mod random;
pub mod scanner;

// These are not offered on their own: a snippet or a submission brings them along.
#[doc(hidden)]
pub mod console;
#[doc(hidden)]
pub mod matching_core;
