//! What the shell cannot do well. run_tests.sh is the only caller, so the arguments are not an API.
//!
//! ```text
//! harness run   MS MB MB WORK INPUT OUTPUT PROGRAM [ARGUMENT...]
//! harness judge MS MB MB WORK INPUT EXPECTED PROGRAM lines|exact|float EPS|checker FILE
//! harness sort  < CASES
//! ```
//!
//! The three numbers limit time, memory and output, and WORK is a folder for scratch files. `run`
//! and `judge` print `VERDICT MICROSECONDS KILOBYTES`, then the reasons, and exit with 0 only for AC.

mod compare;
mod excerpt;
mod judge;
mod natural;
mod process;
mod system;
mod usage;
mod verdict;

use compare::Mode;
use judge::{Case, Method};
use process::{Job, Limits};
use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;
use std::str::FromStr;
use std::time::Duration;
use verdict::{Report, Verdict};

fn main() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    if arguments == ["sort"] {
        return sort_cases().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    let report = carry_out(&arguments).unwrap_or_else(|error| Report::fault(error.to_string()));
    print!("{report}");
    ExitCode::from(u8::from(report.verdict != Verdict::Accepted))
}

fn carry_out(arguments: &[OsString]) -> io::Result<Report> {
    let (command, limits, [work, input, file, program], rest) = match arguments {
        [command, time, memory, output, work, input, file, program, rest @ ..] => {
            let limits = Limits {
                time: Duration::from_millis(number(time)?),
                memory: number::<u64>(memory)? << 20,
                output: number::<u64>(output)? << 20,
            };
            (command, limits, [work, input, file, program].map(Path::new), rest)
        }
        _ => return Err(misuse()),
    };
    if command == "run" {
        let errors = &work.join("stderr");
        let job = Job { program, arguments: rest, input, output: file, errors, limits };
        return Ok(Report::of_run(&job, &job.run()?));
    }
    let method = match rest {
        [mode] if mode == "lines" => Method::Compare(Mode::Lines),
        [mode] if mode == "exact" => Method::Compare(Mode::Exact),
        [mode, tolerance] if mode == "float" => Method::Compare(Mode::Float(number(tolerance)?)),
        [mode, checker] if mode == "checker" => Method::Checker(Path::new(checker)),
        _ => return Err(misuse()),
    };
    Case { input, expected: file, method, limits, work }.judge(program)
}

fn number<T: FromStr>(text: &OsString) -> io::Result<T> {
    text.to_str().and_then(|text| text.parse().ok()).ok_or_else(misuse)
}

fn misuse() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, "the helper got bad arguments; use run_tests.sh")
}

/// Sorts by the name before the first `/`. Each case ends in a NUL, which no path can hold.
fn sort_cases() -> io::Result<()> {
    let mut text = Vec::new();
    io::stdin().read_to_end(&mut text)?;
    let mut cases: Vec<&[u8]> = text.split_inclusive(|&byte| byte == 0).collect();
    cases.sort_by_cached_key(|&case| {
        (case.split(|&byte| byte == b'/').next().map(natural::key), case)
    });
    cases.dedup();
    io::stdout().write_all(&cases.concat())
}
