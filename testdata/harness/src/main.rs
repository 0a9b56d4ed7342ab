//! The runner, which does what run_tests.sh has decided: `harness JOB FLAG...`.
//!
//! `flags.rs` lists the flags. The shell is the only caller, so none of this is an API.

mod build;
mod cache;
mod cases;
mod error;
mod excerpt;
mod files;
mod flags;
mod jobs;
// The bundler and the listener share these two, and use other parts of them.
#[allow(dead_code)]
mod json;
mod judging;
#[allow(dead_code)]
mod manifest;
mod report;
mod running;
mod system;
mod traces;

use error::{Error, Result, REFUSED, SIGNALLED};
use flags::Flags;
use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(match run() {
        Ok(status) => status,
        Err(Error::Stopped(signal)) => SIGNALLED + signal,
        Err(Error::Refused(message) | Error::Fault(message)) => {
            eprintln!("run_tests.sh: {message}");
            REFUSED
        }
    })
}

/// Returns the exit status.
fn run() -> Result<u8> {
    system::keep_heap_small();
    let mut arguments = std::env::args_os().skip(1);
    let job = arguments.next().unwrap_or_default();
    let flags = Flags::parse(arguments)?;
    let backtrace = std::env::var_os("RUST_BACKTRACE");
    running::program::clean_environment();
    match &*job.to_string_lossy() {
        "add" => jobs::add::add(&flags),
        "run" => jobs::run::run(&flags, backtrace),
        "bundle" => jobs::bundle::judge(&flags),
        "judge" => jobs::problems::for_each_problem(&flags, jobs::suite::judge),
        "stress" => jobs::problems::for_each_problem(&flags, jobs::stress::stress),
        "bench" => jobs::problems::for_each_problem(&flags, jobs::bench::bench),
        // macOS has no flock(1). The lock lasts until the shell closes the file.
        "lock" => system::lock(&std::io::stdin(), system::Lock::Exclusive).map(|()| 0),
        job => Err(Error::Refused(format!("the runner has no job '{job}'; use run_tests.sh"))),
    }
}

#[cfg(test)]
#[allow(dead_code)]
#[path = "../../snippets/random.rs"]
mod random;
