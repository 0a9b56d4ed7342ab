//! Runs a program on one case, and reaches a verdict.

pub mod compare;
mod copy;
mod dialogue;
mod examine;
mod execute;
mod testlib;
pub mod verdict;

use crate::error::{Error, Result};
use crate::excerpt;
use crate::files::{self, Watched};
use crate::running::folders::WorkingFolders;
use crate::running::process::Limits;
use crate::running::program::Program;
use copy::CaseCopy;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use verdict::{Report, Verdict};

/// How a problem is judged, apart from its limits and programs.
#[derive(Default)]
pub struct Rules {
    pub mode: compare::Mode,
    pub input_file: Option<OsString>,
    pub output_file: Option<OsString>,
    pub is_debug: bool,
    pub is_interactive: bool,
    /// The option `--no-answer`.
    pub no_answer: bool,
}

impl Rules {
    pub fn is_answer_optional(&self) -> bool {
        self.is_interactive || self.no_answer
    }

    /// The verdict for a case on which nothing was found wrong.
    pub fn pass(&self, case: &ReadyCase) -> Verdict {
        if case.has_answer() || self.unanswered(case) == Unanswered::Fail {
            Verdict::Accepted
        } else {
            Verdict::Unchecked
        }
    }

    pub fn unanswered(&self, case: &ReadyCase) -> Unanswered {
        if self.no_answer {
            Unanswered::AskChecker
        } else {
            case.unanswered
        }
    }
}

/// How a case is judged if it has no answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unanswered {
    /// Unless the problem is interactive.
    Fail,
    /// The checker, if there is one, gets an empty answer.
    AskChecker,
    /// Most checkers need the answer, so one is asked only if the user says that it does not.
    LimitsOnly,
}

/// A case that is ready to run.
pub struct ReadyCase {
    /// The input and the expected output, which may be missing.
    pub files: [Watched; 2],
    pub limits: Limits,
    pub unanswered: Unanswered,
}

impl ReadyCase {
    pub fn in_folder(folder: &Path, limits: Limits) -> ReadyCase {
        ReadyCase {
            files: ["input", "answer"].map(|name| Watched::new(folder.join(name))),
            limits,
            unanswered: Unanswered::Fail,
        }
    }

    pub fn input(&self) -> &Path {
        &self.files[0].path
    }

    pub fn expected(&self) -> &Path {
        &self.files[1].path
    }

    pub fn has_answer(&self) -> bool {
        self.files[1].existed()
    }
}

/// What a solution leaves in the scratch folder.
pub const OUTPUT: &str = "output";
pub const ERRORS: &str = "errors";
pub const DIALOGUE: &str = "dialogue";

pub struct Judge<'a> {
    pub rules: &'a Rules,
    pub checker: Option<&'a Program>,
    pub interactor: Option<&'a Program>,
    pub scratch: &'a Path,
    pub working_folders: WorkingFolders,
    /// Where the earlier contents of a case are kept, if it changes while it is judged.
    pub rescue_folder: PathBuf,
}

impl Judge<'_> {
    pub fn judge(&self, solution: &Program, case: &ReadyCase) -> Result<Report> {
        self.on_copy(case, &|copy| {
            let report = self.run(solution, copy, &self.path(OUTPUT))?;
            match report.is_pass() {
                true => {
                    let mut examined = Report { usage: report.usage, ..self.examine(case, copy)? };
                    if examined.is_pass() {
                        examined.verdict = self.rules.pass(case);
                    }
                    examined.comment.splice(..0, report.comment);
                    examined.reasons.extend(report.reasons);
                    Ok(examined)
                }
                false => Ok(report),
            }
        })
    }

    /// Runs a solution for its figures alone. Its output is thrown away, or the disk would be timed.
    pub fn time(&self, solution: &Program, case: &ReadyCase) -> Result<Report> {
        match self.rules.is_interactive || self.rules.output_file.is_some() {
            true => self.judge(solution, case),
            false => self.on_copy(case, &|copy| self.run(solution, copy, "/dev/null".as_ref())),
        }
    }

    /// Makes a generator write `input` in the folder.
    pub fn generate(
        &self,
        generator: &Program,
        mut command: Command,
        folder: &Path,
        limits: Limits,
    ) -> Result<Report> {
        command.current_dir(self.working_folders.prepare(generator)?).stdin(Stdio::null());
        let result = self.finish(command, limits, &folder.join("input"), Vec::new());
        Ok(self.with_errors(self.fault_as_verdict(result)?))
    }

    /// Makes a reference write `answer` in the folder, for the `input` there.
    pub fn answer(&self, reference: &Program, folder: &Path, limits: Limits) -> Result<Report> {
        let mut case = ReadyCase::in_folder(folder, limits);
        let answer = std::mem::take(&mut case.files[1]).path;
        Ok(self.with_errors(self.on_copy(&case, &|copy| self.run(reference, copy, &answer))?))
    }

    pub fn with_errors(&self, mut report: Report) -> Report {
        if !report.is_pass() {
            report.reasons.extend(excerpt::errors(&self.path(ERRORS)));
        }
        report
    }

    /// Does `work` on a copy of the case, and fails if the case or the copy changes.
    fn on_copy(
        &self,
        case: &ReadyCase,
        work: &dyn Fn(&ReadyCase) -> Result<Report>,
    ) -> Result<Report> {
        self.fault_as_verdict(CaseCopy::new(case, self.scratch, self.rules.mode.exact).and_then(
            |copy| {
                let result = work(&copy.case);
                copy.check_unchanged(case, &self.rescue_folder).and(result)
            },
        ))
    }

    fn fault_as_verdict(&self, result: Result<Report>) -> Result<Report> {
        match result {
            Err(Error::Fault(cause)) => {
                // They may be left from the case before.
                [OUTPUT, ERRORS, DIALOGUE].iter().for_each(|name| files::remove(&self.path(name)));
                Ok(Report::new(Verdict::Fault, cause.lines().map(Into::into).collect()))
            }
            other => other,
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.scratch.join(name)
    }
}
