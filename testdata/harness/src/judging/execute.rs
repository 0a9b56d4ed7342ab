//! Runs a program on a case, alone or against an interactor, and leaves its output in a file.

use super::verdict::{Report, Verdict};
use super::{dialogue, testlib, Judge, ReadyCase, DIALOGUE, ERRORS};
use crate::error::{about, Error, Result};
use crate::excerpt;
use crate::files;
use crate::running::process::{Limits, Process, Stream};
use crate::running::program::{Program, Role};
use crate::system::{self, Resource};
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

impl Judge<'_> {
    pub(super) fn run(&self, program: &Program, case: &ReadyCase, output: &Path) -> Result<Report> {
        let (mut command, folder) = (program.command()?, self.working_folders.prepare(program)?);
        command.current_dir(folder);
        if program.is_checked {
            command.env("RUST_BACKTRACE", "1");
        }
        let input = File::open(case.input()).map_err(about("read", case.input()))?;
        if let Some(interactor) = self.tool(Role::Interactor) {
            return self.interact(command, interactor, case, output);
        }
        // A reference may use the problem's files or the standard streams, as its author likes.
        let is_free = program.role == Role::Reference;
        command.stdin(input);
        let written = self.rules.output_file.as_ref().map(|name| folder.join(name));
        // A data file may have that name.
        written.iter().for_each(|file| files::remove(file));
        if let Some(name) = &self.rules.input_file {
            fs::copy(case.input(), folder.join(name)).map_err(about("write in", folder))?;
            if !is_free {
                command.stdin(Stdio::null());
            }
        }
        let streams = written.iter().map(|file| (files::name(file), file.clone())).collect();
        let mut report = self.finish(command, case.limits, output, streams)?;
        match written {
            Some(file) if file.is_file() => {
                fs::copy(&file, output).map_err(about("write", output))?;
            }
            Some(file) if report.is_pass() && !is_free => {
                report.verdict = Verdict::WrongAnswer;
                report.reasons.push(format!("it did not write {}", files::name(&file)));
            }
            _ => {}
        }
        Ok(report)
    }

    pub(super) fn finish(
        &self,
        mut command: Command,
        limits: Limits,
        output: &Path,
        mut streams: Vec<Stream>,
    ) -> Result<Report> {
        let errors = self.path(ERRORS);
        command.stdout(files::create(output)?).stderr(files::create(&errors)?);
        streams.extend([("stdout".into(), output.into()), ("stderr".into(), errors.clone())]);
        let outcome = Process::start(command, limits, streams.clone())?.finish()?;
        let said = if files::length(&errors) == 0 { String::new() } else { excerpt::end(&errors) };
        if outcome.full_stream.is_none() {
            self.check_machine(limits, &streams)?;
        }
        Ok(Report::of_run(&outcome, limits, &said))
    }

    /// Fails if a full disk or a ulimit may have cut a program's output short.
    pub(super) fn check_machine(&self, limits: Limits, streams: &[Stream]) -> Result<()> {
        let largest = system::allowed(Resource::FileBytes, limits.output + 1);
        for (name, file) in streams {
            if largest <= limits.output && files::length(file) >= largest {
                let cause = format!("{name} was cut short; raise the shell's ulimit -f");
                return Err(Error::Fault(cause));
            }
            if !file.starts_with(&self.scratch) && file.is_file() {
                files::check_space(file.parent().unwrap_or(file))?;
            }
        }
        files::check_space(&self.scratch)
    }

    fn interact(
        &self,
        mut command: Command,
        interactor: &Program,
        case: &ReadyCase,
        output: &Path,
    ) -> Result<Report> {
        let (errors, said) = (self.path(ERRORS), self.path("tool-errors"));
        let (mut other, interactor_limits) = (interactor.command()?, case.limits.for_checker());
        files::remove(output);
        other.current_dir(self.working_folders.prepare(interactor)?).arg(case.input()).arg(output);
        other.args(case.has_answer().then(|| case.expected()));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(files::create(&errors)?);
        other.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(files::create(&said)?);
        let streams = vec![("stderr".into(), errors.clone())];
        let other =
            Process::start(other, interactor_limits, vec![("stderr".into(), said.clone())])?;
        let sides = [Process::start(command, case.limits, streams.clone())?, other];
        let ending = dialogue::relay(sides, files::create(&self.path(DIALOGUE))?, case.limits);
        self.check_machine(case.limits, &streams)?;
        let (ending, said) = (ending?, excerpt::both_ends(&said));
        if files::length(output) == 0 {
            files::remove(output);
        }
        let solution = Report::of_run(&ending.solution, case.limits, &excerpt::end(&errors));
        if let Some(cause) = ending.timeout {
            return Ok(Report { verdict: Verdict::TimeLimit, reasons: vec![cause], ..solution });
        }
        let mut tool_report =
            testlib::tool_report("interactor", &ending.interactor, interactor_limits, &said);
        // If the solution's output ends early, a Python interactor raises an exception.
        let was_cut_short = !solution.is_pass() || said.contains("\nEOFError");
        if was_cut_short && !ending.interactor_ended_first && testlib::ends_in_exception(&said) {
            tool_report.verdict = Verdict::WrongAnswer;
        }
        if !ending.has_interactor_spoken && testlib::reads_like_load_error(interactor, &tool_report)
        {
            tool_report.verdict = Verdict::Fault;
            tool_report.reasons.insert(0, "the interactor cannot start:".into());
        }
        Ok(testlib::combine(solution, tool_report, ending.interactor_ended_first))
    }
}
