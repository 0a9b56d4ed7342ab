//! Runs a program on one case, and reaches a verdict.

mod checks;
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
use crate::running::program::{Language, Program, Role};
use copy::CaseCopy;
use std::cell::RefCell;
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

    /// Whether a run needs a build with the checks of `--debug`.
    pub fn needs_checks(&self, may_lack_answer: bool) -> bool {
        self.is_debug || !self.is_interactive && (self.no_answer || may_lack_answer)
    }
}

/// A case that is ready to run.
pub struct ReadyCase {
    /// The input and the expected output, which may be missing.
    pub files: [Watched; 2],
    pub limits: Limits,
    /// Whether it comes from `--stress`, and so may have no answer.
    pub is_from_stress: bool,
}

impl ReadyCase {
    pub fn in_folder(folder: &Path, limits: Limits) -> ReadyCase {
        ReadyCase {
            files: ["input", "answer"].map(|name| Watched::new(folder.join(name))),
            limits,
            is_from_stress: false,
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
pub const RESULTS: [&str; 3] = [OUTPUT, ERRORS, DIALOGUE];

pub struct Judge<'a> {
    pub rules: &'a Rules,
    pub programs: &'a [Program],
    pub scratch: &'a Path,
    pub working_folders: WorkingFolders,
    /// Where the earlier contents of a case are kept, if it changes while it is judged.
    pub rescue_folder: PathBuf,
    /// The checks that fail no case, each as its place in a solution's source.
    pub excused: RefCell<Vec<String>>,
}

impl Judge<'_> {
    pub fn judge(&self, solution: &Program, case: &ReadyCase) -> Result<Report> {
        // With no answer to compare, nothing else would show an overflow.
        let is_blind = !case.has_answer() && !self.rules.is_interactive;
        self.judge_builds(solution, case, is_blind)
    }

    fn judge_builds(&self, solution: &Program, case: &ReadyCase, checks: bool) -> Result<Report> {
        self.on_copy(case, &|copy| {
            let mut report = self.run(solution, copy, &self.path(OUTPUT))?;
            if report.is_pass() {
                let (run, stderr_bytes) = (report, files::length(&self.path(ERRORS)));
                report = Report { usage: run.usage, stderr_bytes, ..self.examine(case, copy)? };
                report.comment.splice(..0, run.comment);
            }
            // A crash in C or C++ does not give its reason, and the checks may.
            let has_crashed = report.verdict == Verdict::RuntimeError;
            let may_help = report.is_pass() || has_crashed && solution.language() != Language::Rust;
            let is_wanted = self.rules.is_debug || checks && may_help;
            match solution.with_checks.as_ref().filter(|_| is_wanted) {
                Some(checked) => self.run_checks(checked, copy, report),
                None => Ok(report),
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
        let input = folder.join("input");
        let mut report = self.fault_as_verdict(self.finish(command, limits, &input, Vec::new()))?;
        if report.is_pass() && files::length(&input) == 0 {
            report =
                Report::because(Verdict::Fault, "it printed nothing; print the input on stdout");
        }
        Ok(self.with_errors(report))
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
        let copy = CaseCopy::new(case, self.scratch, self.rules.mode.exact);
        self.fault_as_verdict(copy.and_then(|copy| {
            let result = work(&copy.case);
            copy.check_unchanged(case, &self.rescue_folder).and(result)
        }))
    }

    fn fault_as_verdict(&self, result: Result<Report>) -> Result<Report> {
        match result {
            Err(Error::Fault(cause)) => {
                // They may be left from the case before.
                RESULTS.iter().for_each(|name| files::remove(&self.path(name)));
                Ok(Report::new(Verdict::Fault, cause.lines().map(Into::into).collect()))
            }
            other => other,
        }
    }

    pub fn tool(&self, role: Role) -> Option<&Program> {
        self.programs.iter().find(|program| program.role == role)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.scratch.join(name)
    }
}
