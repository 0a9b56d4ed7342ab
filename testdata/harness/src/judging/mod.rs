//! Runs a program on one case, and reaches a verdict.

pub mod compare;
mod dialogue;
mod examine;
mod execute;
pub mod explain;
mod testlib;
pub mod verdict;

use crate::error::{Error, Result};
use crate::files::{self, Scratch};
use crate::flags::Flags;
use crate::running::guard::Guard;
use crate::running::process::Limits;
use crate::running::program::Program;
use crate::running::stage::{Place, Stage};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use verdict::{Report, Verdict};

/// A case, ready to run. `expected` may be missing.
pub struct Task {
    pub input: PathBuf,
    pub expected: PathBuf,
    pub limits: Limits,
}

impl Task {
    pub fn in_folder(folder: &Path, limits: Limits) -> Task {
        Task { input: folder.join("input"), expected: folder.join("answer"), limits }
    }
}

/// What a solution leaves in the scratch folder.
pub const OUTPUT: &str = "output";
pub const ERRORS: &str = "errors";
pub const DIALOGUE: &str = "dialogue";

pub struct Judge<'a> {
    pub flags: &'a Flags,
    pub scratch: Scratch,
    pub stage: Stage<'a>,
    pub guard: Guard<'a>,
    case_files: Vec<PathBuf>,
    /// The programs that have run, and so have shown what they do to the other cases.
    known: Vec<PathBuf>,
}

impl<'a> Judge<'a> {
    /// No program may change `case_files`.
    pub fn new(flags: &'a Flags, case_files: Vec<PathBuf>) -> Result<Judge<'a>> {
        let temporary = std::env::var_os("TMPDIR").filter(|folder| !folder.is_empty());
        let temporary = flags.here.join(temporary.unwrap_or_else(|| "/tmp".into()));
        let scratch = Scratch::new(&temporary, "run_tests")?;
        let stage = Stage::new(flags, &scratch.0, case_files.clone());
        let is_exposed = flags.programs.iter().any(|it| stage.place_of(it) == Place::CallersFolder);
        let guard = Guard::new(flags, if is_exposed { &case_files } else { &[] })?;
        Ok(Judge { flags, scratch, stage, guard, case_files, known: Vec::new() })
    }

    pub fn judge(&mut self, solution: &Program, task: &Task) -> Result<Report> {
        self.guarded(solution, task, |judge, mended| {
            let mut report = judge.run(solution, task, &judge.path(OUTPUT))?;
            mended.extend(judge.guard.mend(&[&task.input, &task.expected])?);
            if report.is_pass() {
                report = Report { usage: report.usage, ..judge.examine(task, mended)? };
            }
            Ok(report)
        })
    }

    /// Runs a solution for its figures alone. Its output is thrown away, or the disk would be timed.
    pub fn time(&mut self, solution: &Program, task: &Task) -> Result<Report> {
        match self.flags.is_interactive || self.flags.output_file.is_some() {
            true => self.judge(solution, task),
            false => self.guarded(solution, task, |judge, _| {
                judge.run(solution, task, "/dev/null".as_ref())
            }),
        }
    }

    /// Has a reference write the task's answer.
    pub fn answer(&mut self, reference: &Program, task: &Task) -> Result<Report> {
        files::remove(&task.expected);
        let blind =
            Task { input: task.input.clone(), expected: PathBuf::new(), limits: task.limits };
        let report = self
            .guarded(reference, &blind, |judge, _| judge.run(reference, &blind, &task.expected))?;
        Ok(self.with_errors(report))
    }

    /// Has a generator write the task's input.
    pub fn generate(
        &mut self,
        generator: &Program,
        mut command: Command,
        task: &Task,
    ) -> Result<Report> {
        command.current_dir(self.stage.prepare(generator)?).stdin(Stdio::null());
        let nothing = Task { input: PathBuf::new(), expected: PathBuf::new(), ..*task };
        let report = self.guarded(generator, &nothing, |judge, _| {
            judge.finish(command, task.limits, &task.input, Vec::new())
        })?;
        Ok(self.with_errors(report))
    }

    pub fn with_errors(&self, mut report: Report) -> Report {
        if !report.is_pass() {
            report.reasons.extend(explain::errors(&self.path(ERRORS)));
        }
        report
    }

    /// Has the guard watch every case if this program has not run yet, and tells whether it did. One
    /// that writes to a fixed path does so at once, and after that the user may edit cases in peace.
    pub fn watch_all_if_new(&mut self, program: &Program) -> Result<bool> {
        if self.known.contains(&program.source) {
            return Ok(false);
        }
        self.case_files.iter().try_for_each(|file| self.guard.keep(file))?;
        self.known.push(program.source.clone());
        Ok(true)
    }

    /// Watches the task's files during `work`, and turns trouble with them into a verdict.
    fn guarded(
        &mut self,
        program: &Program,
        task: &Task,
        work: impl FnOnce(&mut Self, &mut Vec<String>) -> Result<Report>,
    ) -> Result<Report> {
        let watched = [task.input.as_path(), &task.expected];
        let mut mended = self.guard.mend(&watched)?;
        let is_new = self.watch_all_if_new(program)?;
        let result = watched.iter().try_for_each(|file| self.guard.keep(file));
        let result = result.and_then(|()| work(self, &mut mended));
        if is_new {
            mended.extend(self.guard.mend_all()?);
        } else if result.is_err() || self.flags.is_interactive {
            mended.extend(self.guard.mend(&watched)?);
        }
        self.guard.release();
        let mut report = match result {
            Err(Error::Fault(cause)) => {
                [OUTPUT, ERRORS, DIALOGUE].iter().for_each(|name| files::remove(&self.path(name)));
                Report::new(Verdict::Fault, vec![cause])
            }
            other => other?,
        };
        report.reasons.extend(mended);
        Ok(report)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.scratch.0.join(name)
    }
}
