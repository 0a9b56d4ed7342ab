//! What the shell asks for, as arguments of the form `name=value`. The shell has checked the values.
//!
//! `problem=` starts a problem, and `program=ROLE` starts one of its programs. The flags after them
//! describe the latest problem or program.

use crate::error::{Error, Result};
use crate::files::split_at_equals;
use crate::judging::Rules;
use crate::running::limits::{Limits, MEGABYTE};
use crate::running::program::{Program, Role, DEFAULT_SIZE};
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

#[derive(Default)]
pub struct Flags {
    /// The folder testdata/harness.
    pub harness: PathBuf,
    pub cache: PathBuf,
    /// The extensions of the languages that compile.sh describes.
    pub extensions: Vec<String>,
    /// Those of other languages, whose sources cannot be built.
    pub other_extensions: Vec<String>,
    /// Patterns, in lower case, for the names of the files that a problem's tools do not get.
    pub not_data: Vec<String>,
    /// The workspace in which to run `cargo test` at the end, if any.
    pub cargo_test: Option<PathBuf>,
    /// Folders of cases, which replace the problem's own.
    pub folders: Vec<PathBuf>,
    /// The words that name cases.
    pub wanted: Vec<OsString>,
    pub is_verbose: bool,
    pub seconds: u64,
    pub seed: Option<u64>,
    pub size: Option<u64>,
    /// The command that replays a case. An empty word stands for the case's name.
    pub replay: Vec<String>,
    pub problems: Vec<Problem>,
}

/// A solution and a data folder, or a file that belongs to no problem.
#[derive(Default)]
pub struct Problem {
    /// Why it cannot be judged, if the shell has found a reason.
    pub obstacle: Option<Error>,
    /// The folder that gives it its name.
    pub folder: Option<PathBuf>,
    /// The file that belongs to no problem.
    pub loose: Option<PathBuf>,
    /// The folder with its cases, settings and tools.
    pub data: Option<PathBuf>,
    pub limits: Limits,
    pub large_limits: Limits,
    pub rules: Rules,
    /// The user's choice of a Rust edition for solutions.
    pub edition: Option<String>,
    /// Compiler flags such as CXXFLAGS, by name, if settings.txt adds to the environment's.
    pub variables: Vec<(String, OsString)>,
    /// They are not built yet.
    pub programs: Vec<Program>,
}

impl Flags {
    pub fn parse(arguments: impl Iterator<Item = OsString>) -> Result<Flags> {
        let mut flags = Flags::default();
        for argument in arguments {
            let known =
                split_at_equals(&argument).and_then(|(name, value)| flags.take(name, value));
            if known.is_none() {
                return Err(Error::Refused(format!("the runner got the bad flag {argument:?}")));
            }
        }
        Ok(flags)
    }

    /// `None` for an unknown name or a bad value.
    fn take(&mut self, name: &str, value: &OsStr) -> Option<()> {
        match name {
            "harness" => self.harness = value.into(),
            "cache" => self.cache = value.into(),
            "extension" => self.extensions.push(text(value)),
            "other-extension" => self.other_extensions.push(text(value)),
            "not-data" => self.not_data.push(text(value).to_ascii_lowercase()),
            "cargo-test" => self.cargo_test = Some(value.into()),
            "cases" => self.folders.push(value.into()),
            "case" => self.wanted.push(value.into()),
            "verbose" => self.is_verbose = true,
            "seconds" => self.seconds = number(value)?,
            "seed" => self.seed = Some(number(value)?),
            "size" => self.size = Some(number(value)?),
            "replay" => self.replay.push(text(value)),
            "problem" => self.problems.push(Problem::default()),
            _ => return self.problems.last_mut()?.take(name, value),
        }
        Some(())
    }
}

impl Problem {
    fn take(&mut self, name: &str, value: &OsStr) -> Option<()> {
        match name {
            "time-limit" => self.limits.time = milliseconds(value)?,
            "memory-limit" => self.limits.memory = megabytes(value)?,
            "output-limit" => self.limits.output = megabytes(value)?,
            "large-time-limit" => self.large_limits.time = milliseconds(value)?,
            "large-memory-limit" => self.large_limits.memory = megabytes(value)?,
            "large-output-limit" => self.large_limits.output = megabytes(value)?,
            "refusal" => self.obstacle = Some(Error::Refused(text(value))),
            "fault" => self.obstacle = Some(Error::Fault(text(value))),
            "folder" => self.folder = Some(value.into()),
            "loose" => self.loose = Some(value.into()),
            "data" => self.data = Some(value.into()),
            "exact" => self.rules.mode.exact = true,
            "tokens" => self.rules.mode.tokens = true,
            "ignore-case" => self.rules.mode.ignore_case = true,
            "float" => self.rules.mode.tolerance = Some(number(value)?),
            "input-file" => self.rules.input_file = Some(value.into()),
            "output-file" => self.rules.output_file = Some(value.into()),
            "no-answer" => self.rules.no_answer = true,
            "debug" => self.rules.is_debug = true,
            "interactive" => self.rules.is_interactive = true,
            "edition" => self.edition = Some(text(value)),
            "variable" => {
                let (name, value) = split_at_equals(value)?;
                self.variables.push((name.into(), value.into()));
            }
            "program" => {
                let role = role(value)?;
                self.programs.push(Program {
                    role,
                    largest_size: DEFAULT_SIZE,
                    ..Program::default()
                });
            }
            "source" => self.programs.last_mut()?.source = value.into(),
            "language" => self.programs.last_mut()?.language_name = text(value),
            "bundle" => {
                let program = self.programs.last_mut()?;
                program.bundled_from = Some(std::mem::replace(&mut program.source, value.into()));
                // The Cargo.toml beside the bundle has its edition.
                self.edition = None;
            }
            "up-to" => self.programs.last_mut()?.largest_size = number(value)?,
            "only" => self.programs.last_mut()?.only = Some(text(value)),
            _ => return None,
        }
        Some(())
    }
}

fn role(name: &OsStr) -> Option<Role> {
    Some(match name.to_str()? {
        "solution" => Role::Solution,
        "wrong" => Role::WrongSolution,
        "checker" => Role::Checker,
        "interactor" => Role::Interactor,
        "generator" => Role::Generator,
        "reference" => Role::Reference,
        _ => return None,
    })
}

fn text(value: &OsStr) -> String {
    value.to_string_lossy().into()
}

fn milliseconds(value: &OsStr) -> Option<Duration> {
    Some(Duration::from_millis(number(value)?))
}

fn megabytes(value: &OsStr) -> Option<u64> {
    Some(number::<u64>(value)? * MEGABYTE)
}

fn number<T: FromStr>(value: &OsStr) -> Option<T> {
    value.to_str()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Flags> {
        Flags::parse(text.split(' ').map(Into::into))
    }

    #[test]
    fn values_stay_text_and_describe_the_latest_problem_and_program() {
        let flags = parse(
            "case=a=b\n problem= problem= time-limit=5 large-time-limit=7 large-memory-limit=2 \
            program=reference up-to=3 program=reference up-to=9",
        );
        let Flags { wanted, problems, .. } = flags.unwrap();
        let Problem { limits, large_limits, programs, .. } = &problems[1];
        assert_eq!([limits.time, large_limits.time], [5, 7].map(Duration::from_millis));
        assert_eq!((limits.memory, large_limits.memory), (0, 2_097_152));
        assert_eq!(wanted, ["a=b\n"]);
        assert!(programs.iter().map(|program| program.largest_size).eq([3, 9]));
    }

    #[test]
    fn no_flag_is_ignored() {
        for text in ["fast=yes", "seed=x", "seed", "problem= source=a", "problem= program=x"] {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
