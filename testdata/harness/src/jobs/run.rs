//! Runs a solution on the caller's stdin and stdout, with a large stack and no other limit.

use super::job::Job;
use crate::cache::Cache;
use crate::error::{Error, Result, SIGNALLED};
use crate::files;
use crate::flags::Flags;
use crate::report::Console;
use crate::running::process::wait_for;
use crate::running::program::{BuildFailure, Program};
use crate::system::{self, SIGKILL};
use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, Stdio};

/// Returns the solution's exit status. `backtrace` is the user's value of RUST_BACKTRACE.
pub fn run(flags: &Flags, backtrace: Option<OsString>) -> Result<u8> {
    system::catch_signals()?;
    let cache = Cache::open(&flags.cache)?;
    let problem = &flags.problems[0];
    let rules = &problem.rules;
    let job = Job::new(flags, problem, &cache)?;

    let solution = Program { is_checked: rules.is_debug, ..problem.programs[0].clone() };
    let programs = job.build(vec![solution], &mut Console::new(false))?;
    let solution = &programs[0];
    let name = files::short(&solution.source);
    match &solution.failure {
        Some(BuildFailure::Setup(cause)) => return Err(Error::Refused(cause.clone())),
        Some(BuildFailure::Machine(log)) => return fail(log, &format!("{name} was not built")),
        Some(BuildFailure::Source(log)) => return fail(log, &format!("{name} does not compile")),
        None => {}
    }

    let folders = job.working_folders(&programs, &[]);
    let folder = folders.prepare(solution)?;
    let mut command = solution.command()?;
    command.current_dir(folder);
    // Nothing is measured here, so the user's own choice of a backtrace counts.
    if rules.is_debug {
        command.env("RUST_BACKTRACE", "1");
    } else if let Some(choice) = backtrace {
        command.env("RUST_BACKTRACE", choice);
    }
    if let Some(name) = &rules.input_file {
        copy_stdin_to(&folder.join(name))?;
        command.stdin(Stdio::null());
    }
    system::set_stack(&mut command, problem.limits.memory);

    let status = wait_for(&mut command, SIGKILL)?;
    match status.signal() {
        None | Some(system::SIGPIPE) => {}
        Some(signal) => eprintln!("run_tests.sh: killed by signal {signal}"),
    }
    if let Some(name) = &rules.output_file {
        if let Ok(mut file) = File::open(folder.join(name)) {
            io::copy(&mut file, &mut io::stdout())?;
        } else if status.success() {
            return fail("", &format!("it did not write {}", name.to_string_lossy()));
        }
    }
    Ok(match status.signal() {
        Some(signal) => SIGNALLED + signal as u8,
        None => status.code().unwrap_or(0) as u8,
    })
}

/// A child does the copying, so that Ctrl-C can end it.
fn copy_stdin_to(file: &Path) -> Result<()> {
    let mut cat = Command::new("cat");
    cat.stdout(files::create(file)?);
    if wait_for(&mut cat, SIGKILL)?.success() {
        Ok(())
    } else {
        Err(Error::Fault("cannot copy stdin to the input file".into()))
    }
}

fn fail(log: &str, message: &str) -> Result<u8> {
    for line in log.lines() {
        eprintln!("{line}");
    }
    eprintln!("run_tests.sh: {message}");
    Ok(1)
}
