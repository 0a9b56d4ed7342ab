//! A program of the user's, and how to start it.

use super::switches::Switches;
use crate::error::{Error, Result};
use crate::files::{self, Watched};
use crate::system::matches_pattern;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The largest SIZE that a reference gets, unless the user gives another.
pub const DEFAULT_SIZE: u64 = 100;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Solution,
    WrongSolution,
    Checker,
    Interactor,
    Generator,
    Reference,
}

/// The ways to build a program. shell/compile.sh has the languages themselves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    /// It has an edition, and may need Cargo.
    Rust,
    /// It is run from a copy of its sources.
    Python,
    /// Its command in compile.sh makes an executable.
    Compiled,
    /// It is given ready to run.
    Executable,
}

/// Why a program was not built.
#[derive(Clone)]
pub enum BuildFailure {
    /// A compiler or a crate is missing, or Cargo.toml is wrong.
    Setup(String),
    /// No source would have compiled.
    Machine(String),
    Source(String),
}

#[derive(Clone, Default)]
pub struct Program {
    pub role: Role,
    pub source: PathBuf,
    /// As compile.sh calls it. Empty for an executable.
    pub language_name: String,
    /// For a reference: the largest SIZE that it can take.
    pub largest_size: u64,
    /// For a solution: patterns for the cases that it takes, if not all.
    pub only: Option<String>,
    /// For a bundle: the solution, whose folder gives the toolchain and Cargo's configuration.
    pub bundled_from: Option<PathBuf>,
    /// Whether it is built with the checks for overflows and bad indexes.
    pub is_checked: bool,
    /// For a solution: a second build, with those checks, if the job has a use for it.
    pub with_checks: Option<Box<Program>>,
    /// Building fills in the rest.
    pub command: Vec<OsString>,
    /// Each as `NAME=VALUE`.
    pub variables: Vec<String>,
    pub switches: Switches,
    pub failure: Option<BuildFailure>,
    /// The file with the compiler's warnings.
    pub log: PathBuf,
    /// A text that changes whenever the program does, if that can be known.
    pub version: Option<String>,
    /// What the user should know about how it was built.
    pub notes: Vec<String>,
    /// For an executable: how it was when the run started.
    pub pinned: Option<Watched>,
}

impl Program {
    pub fn name(&self) -> String {
        files::name(&self.source)
    }

    pub fn language(&self) -> Language {
        match &*self.language_name {
            "rust" => Language::Rust,
            "python" => Language::Python,
            "" => Language::Executable,
            _ => Language::Compiled,
        }
    }

    pub fn takes(&self, case: &str) -> bool {
        match &self.only {
            Some(patterns) => {
                patterns.split_whitespace().any(|pattern| matches_pattern(pattern, case))
            }
            None => true,
        }
    }

    /// The folder has `program` and `log`.
    pub fn use_build(&mut self, folder: &Path, version: Option<String>) {
        self.command = vec![folder.join("program").into()];
        self.log = folder.join("log");
        self.version = version;
    }

    /// Only a solution gets notes, as only a solution is submitted.
    pub fn note(&mut self, note: &str) {
        if self.role == Role::Solution && !self.is_checked {
            self.notes.push(note.into());
        }
    }

    /// Asks for a second build, if this is a solution whose language has checks.
    pub fn add_checks(&mut self) {
        if self.role == Role::Solution {
            self.with_checks = self.checked_version().map(Box::new);
        }
    }

    /// The same source, to be built with the checks. `None` if its language has none.
    pub fn checked_version(&self) -> Option<Program> {
        match self.language() {
            Language::Rust | Language::Compiled => {
                Some(Program { is_checked: true, ..self.clone() })
            }
            Language::Python | Language::Executable => None,
        }
    }

    /// The second build, if there is one and it has compiled.
    pub fn checked_build(&self) -> Option<&Program> {
        self.with_checks.as_deref().filter(|checked| checked.failure.is_none())
    }

    /// Notes how an executable is, as the user may rebuild it during the run.
    pub fn pin(&mut self) {
        self.command = vec![self.source.clone().into()];
        self.pinned = Some(Watched::new(self.source.clone()));
    }

    pub fn command(&self) -> Result<Command> {
        if let Some(pinned) = &self.pinned {
            if pinned.has_changed() {
                return Err(Error::Fault(pinned.describe_change()));
            }
        }
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]);
        for variable in &self.variables {
            if let Some((name, value)) = variable.split_once('=') {
                command.env(name, value);
            }
        }
        Ok(command)
    }
}

/// Removes the variables that would change a verdict. This is done once, before any thread starts,
/// because a command with a changed environment must copy all of it, which slows every start.
pub fn clean_environment() {
    // Printing a backtrace takes enough time and memory to distort the figures.
    std::env::remove_var("RUST_BACKTRACE");
    // It would turn off the `assert` statements of a checker.
    std::env::remove_var("PYTHONOPTIMIZE");
}

pub fn with_role(programs: &[Program], role: Role) -> Vec<&Program> {
    programs.iter().filter(|program| program.role == role).collect()
}
