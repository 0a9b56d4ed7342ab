//! run_tests.sh as a user meets it, each test in a checkout of its own.

mod add_and_run;
mod building;
mod bundle;
mod cases;
mod checkout;
mod checks;
mod choosing;
mod comparing;
mod compiler_flags;
mod contest;
mod explaining;
mod folders;
mod formats;
mod freshness;
mod interactive;
mod languages;
mod limits;
mod listen;
mod machine;
mod manifests;
mod new;
mod no_answer;
mod precompiled;
mod programs;
mod safety;
mod snippets;
mod stress;
mod stress_tools;
#[allow(dead_code)]
#[path = "../../support/mod.rs"]
mod support;
