//! Runs a solution on the caller's stdin and stdout, with the judge's stack and no other limit.

use crate::cases::Collection;
use crate::error::{about, Error, Result};
use crate::files;
use crate::flags::Flags;
use crate::judging::Judge;
use crate::system::{self, PollFd, Resource};
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus, Stdio};

/// Returns the solution's exit status.
pub fn run(flags: &Flags) -> Result<u8> {
    let solution = flags.all("solution")[0];
    if let Some(message) = &solution.missing {
        return Err(Error::Refused(message.clone()));
    }
    if solution.command.is_empty() {
        io::stderr().write_all(&fs::read(&solution.log).unwrap_or_default())?;
        eprintln!("run_tests.sh: {} does not compile", flags.short(&solution.source));
        return Ok(1);
    }
    let case_files = Collection::gather(flags).map_or(Vec::new(), |all| all.files(&[]));
    let mut judge = Judge::new(flags, case_files)?;
    let (mut command, folder) = (solution.command()?, judge.stage.prepare(solution)?);
    command
        .current_dir(&folder)
        .envs(std::env::var_os("RUST_BACKTRACE").map(|it| ("RUST_BACKTRACE", it)));
    if flags.is_debug {
        command.env("RUST_BACKTRACE", "1");
    }
    if let Some(name) = &flags.input_file {
        io::copy(&mut io::stdin(), &mut files::create(&folder.join(name))?)?;
        command.stdin(Stdio::null());
    }
    system::set_limits(&mut command, &[(Resource::StackBytes, flags.limits.memory)], false);
    judge.watch_all_if_new(solution)?;
    let status = wait_for(command);
    judge.guard.mend_all()?.iter().for_each(|message| eprintln!("run_tests.sh: {message}"));
    let status = status?;
    if let Some(signal) = status.signal().filter(|&signal| signal != system::SIGPIPE) {
        eprintln!("run_tests.sh: killed by signal {signal}");
    }
    if let Some(name) = &flags.output_file {
        match File::open(folder.join(name)) {
            Ok(mut file) => drop(io::copy(&mut file, &mut io::stdout())?),
            Err(_) if status.success() => {
                eprintln!("run_tests.sh: it did not write {}", name.to_string_lossy());
                return Ok(1);
            }
            Err(_) => {}
        }
    }
    Ok(status.code().unwrap_or_else(|| 128 + status.signal().unwrap_or(0)) as u8)
}

fn wait_for(mut command: Command) -> Result<ExitStatus> {
    system::catch_signals()?;
    let mut child = command.spawn().map_err(about("start", command.get_program().as_ref()))?;
    loop {
        system::pause(&[], [PollFd::NONE; 2]);
        if let Err(stopped) = system::check_stop_request() {
            let _ = child.kill();
            child.wait()?;
            return Err(stopped);
        }
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
    }
}
