//! Judges an output: compares it with the answer, or asks the checker.

use super::verdict::{Report, Verdict};
use super::{compare, testlib, Judge, Task, OUTPUT};
use crate::error::Result;
use crate::excerpt;
use crate::files;
use crate::running::process::Process;
use crate::running::program::Program;
use std::path::Path;
use std::process::Stdio;

impl Judge<'_> {
    /// `mended` gets a line for each of the case's files that had to be put back.
    pub(super) fn examine(&mut self, task: &Task, mended: &mut Vec<String>) -> Result<Report> {
        let output = self.path(OUTPUT);
        let has_answer = task.expected.exists();
        if self.flags.is_interactive && !(has_answer && output.exists()) {
            return if output.exists() {
                self.examine_unanswered(task)
            } else {
                Ok(Report::pass())
            };
        }
        if !has_answer {
            let wanted = match files::has_extension(&task.input, &["in"])
                && task.input.parent() == task.expected.parent()
            {
                true => "a .out or .ans file beside the input".into(),
                false => self.flags.short(&task.expected),
            };
            let reason = format!("no expected output: add {wanted}");
            return Ok(Report::new(Verdict::Fault, vec![reason]));
        }
        if let Some(checker) = self.flags.first("checker") {
            let report = self.ask(checker, task, &output)?;
            let changes = self.guard.mend(&[&task.input, &task.expected])?;
            if changes.is_empty() {
                return Ok(report);
            }
            mended.extend(changes);
            let reason =
                "the checker changed the case; it is called as `check INPUT OUTPUT ANSWER`";
            return Ok(Report::new(Verdict::Fault, vec![reason.into()]));
        }
        let expected = files::read(&task.expected)?;
        Ok(match compare::first_difference(&expected, &files::read(&output)?, self.flags.mode) {
            None => Report::pass(),
            Some(_) if expected.starts_with(b"\xff\xfe") || expected.starts_with(b"\xfe\xff") => {
                let reason = "the expected file is UTF-16; save it as UTF-8";
                Report::new(Verdict::Fault, vec![reason.into()])
            }
            Some(difference) => Report {
                differing_lines: Some(difference.lines),
                ..Report::new(Verdict::WrongAnswer, difference.description)
            },
        })
    }

    /// What an interactor wrote may be a mere log, or replies that it leaves to a checker.
    fn examine_unanswered(&mut self, task: &Task) -> Result<Report> {
        let checker = match self.flags.first("checker") {
            Some(checker) => checker,
            None => {
                let note =
                    "note: with no answer to go by, what the interactor wrote was not judged";
                return Ok(Report::new(Verdict::Accepted, vec![note.into()]));
            }
        };
        let task = Task { input: task.input.clone(), expected: self.path("nothing"), ..*task };
        files::create(&task.expected)?;
        let mut report = self.ask(checker, &task, &self.path(OUTPUT))?;
        if !report.is_pass() {
            report.verdict = Verdict::Fault;
            report.reasons.push("the checker had no answer: add one, or a --reference".into());
        }
        Ok(report)
    }

    fn ask(&mut self, checker: &Program, task: &Task, output: &Path) -> Result<Report> {
        let (mut command, limits) = (checker.command()?, task.limits.for_checker());
        let (printed, errors) = (self.path("tool-output"), self.path("tool-errors"));
        command.args([&task.input, output, &task.expected]);
        command.current_dir(self.stage.prepare(checker)?).stdin(Stdio::null());
        command.stdout(files::create(&printed)?).stderr(files::create(&errors)?);
        let streams = vec![("stdout".into(), printed.clone()), ("stderr".into(), errors.clone())];
        let outcome = Process::start(command, limits, streams.clone())?.finish()?;
        self.check_machine(limits, &streams)?;
        let said = [excerpt::both_ends(&errors).trim_end(), &excerpt::start(&printed)].join("\n");
        Ok(testlib::tool_report("checker", &outcome, limits, &said))
    }
}
