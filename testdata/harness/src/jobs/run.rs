//! Runs a solution on the caller's stdin and stdout, with a large stack and no other limit.

use super::job::Job;
use crate::cache::Cache;
use crate::error::{Error, Result};
use crate::files;
use crate::flags::Flags;
use crate::report::Console;
use crate::running::process::wait_for;
use crate::running::program::{BuildFailure, Program};
use crate::system::{self, Resource, SIGKILL};
use std::fs::File;
use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

/// Returns the solution's exit status.
pub fn run(flags: &Flags) -> Result<u8> {
    system::catch_signals()?;
    let (cache, problem) = (Cache::open(&flags.cache)?, &flags.problems[0]);
    let (job, rules) = (Job::new(flags, problem, &cache)?, &problem.rules);
    let solution = Program { is_checked: rules.is_debug, ..problem.programs[0].clone() };
    let programs = job.build(vec![solution], &mut Console::new(false))?;
    let (solution, name) = (&programs[0], files::short(&programs[0].source));
    match &solution.failure {
        Some(BuildFailure::Setup(cause)) => return Err(Error::Refused(cause.clone())),
        Some(BuildFailure::Machine(log)) => return fail(log, &format!("{name} was not built")),
        Some(BuildFailure::Source(log)) => return fail(log, &format!("{name} does not compile")),
        None => {}
    }
    let folders = job.working_folders(&programs, &[]);
    let (mut command, folder) = (solution.command()?, folders.prepare(solution)?);
    let backtrace = std::env::var_os("RUST_BACKTRACE");
    let backtrace = if rules.is_debug { Some("1".into()) } else { backtrace };
    command.current_dir(folder).envs(backtrace.map(|value| ("RUST_BACKTRACE", value)));
    if let Some(name) = &rules.input_file {
        // A child does the copying, so that Ctrl-C can end it.
        let mut copy = Command::new("cat");
        if !wait_for(copy.stdout(files::create(&folder.join(name))?), SIGKILL)?.success() {
            return Err(Error::Fault("cannot copy stdin to the input file".into()));
        }
        command.stdin(Stdio::null());
    }
    system::set_limits(&mut command, &[(Resource::StackBytes, problem.limits.memory)], false);
    let status = wait_for(&mut command, SIGKILL)?;
    if let Some(signal) = status.signal().filter(|&signal| signal != system::SIGPIPE) {
        eprintln!("run_tests.sh: killed by signal {signal}");
    }
    if let Some(name) = &rules.output_file {
        match File::open(folder.join(name)) {
            Ok(mut file) => drop(io::copy(&mut file, &mut io::stdout())?),
            Err(_) if status.success() => {
                return fail("", &format!("it did not write {}", name.to_string_lossy()));
            }
            Err(_) => {}
        }
    }
    Ok(status.code().unwrap_or_else(|| 128 + status.signal().unwrap_or(0)) as u8)
}

fn fail(log: &str, message: &str) -> Result<u8> {
    log.lines().for_each(|line| eprintln!("{line}"));
    eprintln!("run_tests.sh: {message}");
    Ok(1)
}
