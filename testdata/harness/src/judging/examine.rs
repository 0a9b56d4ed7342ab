//! Judges an output: compares it with the answer, or asks the checker.

use super::verdict::{Report, Verdict};
use super::{compare, testlib, Judge, ReadyCase, OUTPUT};
use crate::error::Result;
use crate::excerpt;
use crate::files;
use crate::running::process::{Process, Stream};
use crate::running::program::{Program, Role};
use crate::system::StandardFiles;
use std::path::Path;

impl Judge<'_> {
    /// It reads only `copy`. The original gives the names for messages.
    pub(super) fn examine(&self, original: &ReadyCase, copy: &ReadyCase) -> Result<Report> {
        let output = self.path(OUTPUT);
        if self.rules.is_interactive && !output.exists() {
            return Ok(Report::pass());
        }
        if !copy.has_answer() {
            return self.examine_without_answer(original, copy);
        }
        // The copy's line ends may have been changed, and the same bytes must still be right.
        let is_same = files::are_equal(original.expected(), &output);
        match self.tool(Role::Checker) {
            Some(checker) if is_same => self.check(checker, copy, &output),
            Some(checker) => self.check(checker, copy, copy.expected()),
            None if is_same => Ok(Report::pass()),
            None => self.compare(original, copy.expected(), &output),
        }
    }

    /// A checker gets the output as its answer too, and so checks all that it can.
    fn examine_without_answer(&self, original: &ReadyCase, copy: &ReadyCase) -> Result<Report> {
        if !original.is_from_stress && !self.rules.is_answer_optional() {
            return Ok(Report::because(Verdict::Fault, missing_answer(original)));
        }
        let output = self.path(OUTPUT);
        let mut report = match self.tool(Role::Checker) {
            Some(checker) => self.run_checker(checker, copy, &output, None)?,
            None => Report::pass(),
        };
        if report.is_pass() {
            report.verdict = Verdict::Unchecked;
        } else {
            report.reasons.push("with no answer, the checker got the output as ANSWER".into());
        }
        Ok(report)
    }

    fn compare(&self, original: &ReadyCase, expected: &Path, output: &Path) -> Result<Report> {
        let expected = files::read(expected)?;
        let output = files::read(output)?;
        let description = match compare::first_difference(&expected, &output, self.rules.mode) {
            Some(description) => description,
            None => return Ok(Report::pass()),
        };
        if let Err(cause) = files::check_utf8(&files::short(original.expected()), &expected) {
            return Ok(Report::because(Verdict::Fault, cause));
        }
        Ok(Report { differs: true, ..Report::new(Verdict::WrongAnswer, description) })
    }

    /// A rejection is less certain if the checker rejects the answer itself too. That alone proves
    /// nothing, as an answer file may hold only what the checker needs.
    fn check(&self, checker: &Program, case: &ReadyCase, answer: &Path) -> Result<Report> {
        let mut report = self.run_checker(checker, case, &self.path(OUTPUT), Some(answer))?;
        if report.verdict != Verdict::WrongAnswer {
            return Ok(report);
        }
        let control = self.run_checker(checker, case, answer, Some(answer))?;
        if control.reasons == report.reasons && testlib::reads_like_load_error(checker, &report) {
            report.verdict = Verdict::Fault;
            report.reasons.insert(0, "the checker cannot start:".into());
        }
        if control.verdict == Verdict::WrongAnswer && files::length(answer) > 0 {
            report.reasons.push("note: the checker also rejects the expected output".into());
        }
        Ok(report)
    }

    fn run_checker(
        &self,
        checker: &Program,
        case: &ReadyCase,
        output: &Path,
        answer: Option<&Path>,
    ) -> Result<Report> {
        let limits = case.limits.for_checker();
        let printed = self.path("tool-output");
        let errors = self.path("tool-errors");
        let mut command = checker.command()?;
        command.args([case.input(), output, answer.unwrap_or(output)]);
        command.current_dir(self.working_folders.prepare(checker)?);
        let files = StandardFiles {
            stdin: files::empty_input()?,
            stdout: files::create(&printed)?,
            stderr: files::create(&errors)?,
        };

        let streams = vec![Stream::new("stdout", &printed), Stream::new("stderr", &errors)];
        let outcome = Process::start(&command, files, limits, streams.clone())?.finish()?;
        self.check_machine(limits, &streams)?;

        let said = [excerpt::both_ends(&errors).trim_end(), &excerpt::start(&printed)].join("\n");
        // The output stood in for the answer, so it is the output that is invalid.
        if answer.is_none() && outcome.status.code() == Some(testlib::INVALID_ANSWER) {
            return Ok(Report::new(Verdict::WrongAnswer, excerpt::brief(&said)));
        }
        Ok(testlib::tool_report("checker", &outcome, limits, &said))
    }
}

fn missing_answer(case: &ReadyCase) -> String {
    let is_beside = case.input().parent() == case.expected().parent();
    let wanted = if is_beside && files::has_extension(case.input(), &["in"]) {
        "a .out or .ans file beside the input".into()
    } else {
        files::short(case.expected())
    };
    format!("no expected output: add {wanted}, or give --no-answer")
}
