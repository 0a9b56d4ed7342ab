//! Judges an output: compares it with the answer, or asks the checker.

use super::verdict::{Report, Verdict};
use super::{compare, testlib, Judge, ReadyCase, Unanswered, OUTPUT};
use crate::error::Result;
use crate::excerpt;
use crate::files;
use crate::running::process::Process;
use crate::running::program::Program;
use std::path::Path;
use std::process::Stdio;

impl Judge<'_> {
    /// It reads only `copy`. The original gives the names for messages.
    pub(super) fn examine(&self, original: &ReadyCase, copy: &ReadyCase) -> Result<Report> {
        let output = self.path(OUTPUT);
        if self.rules.is_interactive && !output.exists() {
            return Ok(Report::pass());
        }
        let unanswered = self.rules.unanswered(original);
        match (copy.has_answer(), self.checker) {
            (true, Some(checker)) => self.check(checker, copy, copy.expected()),
            (true, None) => self.compare(copy.expected(), &output),
            (false, _) if unanswered == Unanswered::LimitsOnly => Ok(Report::pass()),
            (false, Some(checker)) if unanswered == Unanswered::AskChecker => {
                self.check_without_answer(checker, copy)
            }
            (false, _) if self.rules.is_interactive => self.examine_interactors_output(copy),
            (false, _) if unanswered == Unanswered::AskChecker => Ok(Report::pass()),
            (false, _) => Ok(Report::because(Verdict::Fault, missing_answer(original))),
        }
    }

    fn compare(&self, expected: &Path, output: &Path) -> Result<Report> {
        let expected = files::read(expected)?;
        Ok(match compare::first_difference(&expected, &files::read(output)?, self.rules.mode) {
            None => Report::pass(),
            Some(_) if expected.starts_with(b"\xff\xfe") || expected.starts_with(b"\xfe\xff") => {
                Report::because(Verdict::Fault, "the expected file is UTF-16; save it as UTF-8")
            }
            Some(description) => {
                Report { differs: true, ..Report::new(Verdict::WrongAnswer, description) }
            }
        })
    }

    /// What an interactor wrote may be only a log, or replies that it leaves to a checker.
    fn examine_interactors_output(&self, case: &ReadyCase) -> Result<Report> {
        let checker = match self.checker {
            Some(checker) => checker,
            None => {
                let note = "note: the interactor's output was not judged, as there is no answer";
                return Ok(Report::because(Verdict::Accepted, note));
            }
        };
        let mut report = self.check_without_answer(checker, case)?;
        if !report.is_pass() {
            report.verdict = Verdict::Fault;
            report.reasons.push(
                "the checker had no answer: add one, or give --reference or --no-answer".into(),
            );
        }
        Ok(report)
    }

    fn check_without_answer(&self, checker: &Program, case: &ReadyCase) -> Result<Report> {
        let empty = self.path("empty-answer");
        files::create(&empty)?;
        self.check(checker, case, &empty)
    }

    /// A rejection is less certain if the checker rejects the answer itself too. That alone proves
    /// nothing, as an answer file may hold only what the checker needs.
    fn check(&self, checker: &Program, case: &ReadyCase, answer: &Path) -> Result<Report> {
        let mut report = self.run_checker(checker, case, &self.path(OUTPUT), answer)?;
        if report.verdict != Verdict::WrongAnswer {
            return Ok(report);
        }
        let control = self.run_checker(checker, case, answer, answer)?;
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
        answer: &Path,
    ) -> Result<Report> {
        let (mut command, limits) = (checker.command()?, case.limits.for_checker());
        let (printed, errors) = (self.path("tool-output"), self.path("tool-errors"));
        command.args([case.input(), output, answer]);
        command.current_dir(self.working_folders.prepare(checker)?).stdin(Stdio::null());
        command.stdout(files::create(&printed)?).stderr(files::create(&errors)?);
        let streams = vec![("stdout".into(), printed.clone()), ("stderr".into(), errors.clone())];
        let outcome = Process::start(command, limits, streams.clone())?.finish()?;
        self.check_machine(limits, &streams)?;
        let said = [excerpt::both_ends(&errors).trim_end(), &excerpt::start(&printed)].join("\n");
        Ok(testlib::tool_report("checker", &outcome, limits, &said))
    }
}

fn missing_answer(case: &ReadyCase) -> String {
    let is_beside = case.input().parent() == case.expected().parent();
    let wanted = match is_beside && files::has_extension(case.input(), &["in"]) {
        true => "a .out or .ans file beside the input".into(),
        false => files::short(case.expected()),
    };
    format!("no expected output: add {wanted}, or give --no-answer")
}
