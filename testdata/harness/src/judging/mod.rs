//! Runs a program on one case, and reaches a verdict.
//!
//! ```text
//! copy.rs       gives the program a copy of the case
//! execute.rs    runs it, alone or in a dialogue; verdict.rs judges its limits and its exit status
//! examine.rs    judges its output, with compare.rs or a checker
//! checks.rs     runs it again in a build that finds overflows and bad indexes
//! ```

mod case;
mod checks;
pub mod compare;
mod copy;
mod dialogue;
mod examine;
mod execute;
mod testlib;
pub mod verdict;

pub use case::ReadyCase;
pub use checks::CHECKS_FACTOR;

use crate::error::{Error, Result};
use crate::excerpt;
use crate::files;
use crate::running::folders::WorkingFolders;
use crate::running::limits::Limits;
use crate::running::program::{Language, Program, Role};
use copy::CaseCopy;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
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

    /// Whether a run needs a checked build.
    pub fn needs_checks(&self, may_lack_answer: bool) -> bool {
        let may_be_blind = !self.is_interactive && (self.no_answer || may_lack_answer);
        self.is_debug || may_be_blind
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
    pub scratch: PathBuf,
    pub working_folders: WorkingFolders,
    /// Where the earlier contents of a case are kept, if it changes while it is judged.
    pub rescue_folder: PathBuf,
}

impl<'a> Judge<'a> {
    /// A judge that can work at the same time as this one, since it has folders of its own.
    pub fn for_worker(&self, index: usize) -> Result<Judge<'a>> {
        let scratch = self.scratch.join(format!("worker-{index}"));
        files::create_folder(&scratch)?;
        Ok(Judge {
            rules: self.rules,
            programs: self.programs,
            working_folders: self.working_folders.in_other_scratch(&scratch),
            rescue_folder: self.rescue_folder.clone(),
            scratch,
        })
    }

    /// Runs the checked build too, under `--debug` or if the case has no answer.
    pub fn judge(&self, solution: &Program, case: &ReadyCase) -> Result<Report> {
        // With no answer to compare, nothing else would show an overflow.
        let is_blind = !case.has_answer() && !self.rules.is_interactive;
        if is_blind || self.rules.is_debug {
            self.judge_with_checks(solution, case)
        } else {
            self.judge_plain(solution, case)
        }
    }

    pub fn judge_plain(&self, solution: &Program, case: &ReadyCase) -> Result<Report> {
        self.on_copy(case, &|copy| self.run_and_examine(solution, case, copy))
    }

    pub fn judge_with_checks(&self, solution: &Program, case: &ReadyCase) -> Result<Report> {
        self.on_copy(case, &|copy| {
            let plain = self.run_and_examine(solution, case, copy)?;
            let is_wanted = plain.is_pass() || self.can_checks_explain(solution, &plain);
            match solution.checked_build() {
                Some(checked) if is_wanted => self.add_checks(checked, copy, plain),
                _ => Ok(plain),
            }
        })
    }

    /// Whether the checked build may say more about a failure. A crash in C or C++ does not give
    /// its reason, and under `--debug` that build prints the user's own messages.
    pub fn can_checks_explain(&self, solution: &Program, failure: &Report) -> bool {
        let is_crash = failure.verdict == Verdict::RuntimeError;
        let is_unexplained = is_crash && solution.language() != Language::Rust;
        is_unexplained || self.rules.is_debug
    }

    fn run_and_examine(
        &self,
        solution: &Program,
        original: &ReadyCase,
        copy: &ReadyCase,
    ) -> Result<Report> {
        let run = self.run(solution, copy, &self.path(OUTPUT))?;
        if !run.is_pass() {
            return Ok(run);
        }
        let mut report = self.examine(original, copy)?;
        report.usage = run.usage;
        report.stderr_bytes = files::length(&self.path(ERRORS));
        report.comment = [run.comment, report.comment].concat();
        Ok(report)
    }

    /// Runs a solution for its figures alone. Its output is thrown away, or the disk would be timed.
    pub fn time(&self, solution: &Program, case: &ReadyCase) -> Result<Report> {
        if self.rules.is_interactive || self.rules.output_file.is_some() {
            return self.judge(solution, case);
        }
        self.on_copy(case, &|copy| self.run(solution, copy, "/dev/null".as_ref()))
    }

    /// Makes a generator write `input` in the folder.
    pub fn generate(
        &self,
        generator: &Program,
        mut command: Command,
        folder: &Path,
        limits: Limits,
    ) -> Result<Report> {
        command.current_dir(self.working_folders.prepare(generator)?);
        let input = folder.join("input");
        let finished = self.finish(&command, files::empty_input()?, &input, limits, Vec::new());
        let mut report = self.fault_as_verdict(finished)?;
        if report.is_pass() && files::length(&input) == 0 {
            let cause = "it printed nothing; print the input on stdout";
            report = Report::because(Verdict::Fault, cause);
        }
        Ok(self.with_errors(report))
    }

    /// Makes a reference write `answer` in the folder, for the `input` there.
    pub fn answer(&self, reference: &Program, folder: &Path, limits: Limits) -> Result<Report> {
        let mut case = ReadyCase::in_folder(folder, limits);
        case.is_disposable = true;
        // The answer is about to be written, so it is no part of the case yet.
        let answer = std::mem::take(&mut case.answer).path;
        let report = self.on_copy(&case, &|copy| self.run(reference, copy, &answer))?;
        Ok(self.with_errors(report))
    }

    /// Adds to a failure what the latest program wrote to stderr.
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
        // Copying would take a good part of a small random case's time. Only a checker or an
        // interactor is told where the files are.
        let has_tool = self.tool(Role::Checker).is_some() || self.rules.is_interactive;
        if case.is_disposable && !has_tool {
            let result = work(case);
            return self.fault_as_verdict(copy::check_unwritten(case).and(result));
        }
        let copy = match CaseCopy::new(case, &self.scratch, self.rules.mode.exact) {
            Ok(copy) => copy,
            Err(error) => return self.fault_as_verdict(Err(error)),
        };
        let result = work(&copy.case);
        // A change explains any other error, so it is reported first.
        self.fault_as_verdict(copy.check_unchanged(case, &self.rescue_folder).and(result))
    }

    fn fault_as_verdict(&self, result: Result<Report>) -> Result<Report> {
        match result {
            Err(Error::Fault(cause)) => {
                // They may be left from the case before.
                for name in RESULTS {
                    files::remove(&self.path(name));
                }
                Ok(Report::new(Verdict::Fault, cause.lines().map(Into::into).collect()))
            }
            other => other,
        }
    }

    pub fn tool(&self, role: Role) -> Option<&'a Program> {
        self.programs.iter().find(|program| program.role == role)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.scratch.join(name)
    }
}
