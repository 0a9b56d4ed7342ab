//! The runner, which carries out what run_tests.sh has decided: `harness JOB FLAGS`.
//!
//! FLAGS is a file that the shell has written; see `flags.rs`. The shell is the only caller, so none
//! of this is an API.

mod cache;
mod cases;
mod console;
mod error;
mod excerpt;
mod files;
mod flags;
mod jobs;
mod judging;
mod running;
mod system;

use console::Console;
use error::{Error, Result};
use flags::Flags;
use judging::verdict::Verdict;

use std::ffi::OsString;
use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().collect();
    let status = match &arguments[..] {
        [_, job, file] => Flags::read(file.as_ref()).and_then(|flags| {
            let status = carry_out(&job.to_string_lossy(), &flags);
            // The shell hands its process over for the last job, and so cannot clean up after it.
            if flags.is_last {
                cache::tidy(&flags);
            }
            status
        }),
        _ => Err(Error::Refused("the runner got bad arguments; use run_tests.sh".into())),
    };
    ExitCode::from(match status {
        Ok(status) => status,
        Err(Error::Stopped(signal)) => 128 + signal,
        Err(Error::Refused(message) | Error::Fault(message)) => {
            eprintln!("run_tests.sh: {message}");
            2
        }
    })
}

/// Returns the exit status.
fn carry_out(job: &str, flags: &Flags) -> Result<u8> {
    let job_with_verdicts = match job {
        "add" => return jobs::add::add(flags),
        "run" => return jobs::run::run(flags),
        "judge" => jobs::suite::judge,
        "stress" => jobs::stress::stress,
        "bench" => jobs::bench::bench,
        "tests" => jobs::suite::report_unit_tests,
        "count" => |_: &Flags, _: &mut Console| Ok(()),
        _ => return Err(Error::Refused(format!("the runner has no job '{job}'"))),
    };
    system::catch_signals()?;
    let console = &mut Console::new(flags);
    let result = job_with_verdicts(flags, console);
    console.progress("");
    match result {
        Err(Error::Fault(cause)) => console.verdict(Verdict::Fault, &cause, ""),
        other => other?,
    }
    console.finish()
}

#[cfg(test)]
#[allow(dead_code)]
#[path = "../../snippets/random.rs"]
mod random;
