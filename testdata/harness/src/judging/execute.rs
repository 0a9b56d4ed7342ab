//! Runs a program on a case, alone or against an interactor, and leaves its output in a file.

use super::dialogue::{self, Ending, Party};
use super::verdict::{Report, Verdict};
use super::{testlib, Judge, ReadyCase, DIALOGUE, ERRORS};
use crate::error::{about, Error, Result};
use crate::excerpt;
use crate::files;
use crate::running::limits::Limits;
use crate::running::process::{Process, Stream};
use crate::running::program::{Program, Role};
use crate::system::{self, Resource, StandardFiles};
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

impl Judge<'_> {
    pub(super) fn run(&self, program: &Program, case: &ReadyCase, output: &Path) -> Result<Report> {
        let mut command = program.command()?;
        let folder = self.working_folders.prepare(program)?;
        command.current_dir(folder);
        if program.is_checked {
            command.env("RUST_BACKTRACE", "1");
        }
        let mut stdin = File::open(case.input()).map_err(about("read", case.input()))?;
        if let Some(interactor) = self.tool(Role::Interactor) {
            return self.interact(&command, interactor, case, output);
        }

        // A data file may have the output's name. So may the input, which is therefore copied later.
        if let Some(name) = &self.rules.output_file {
            files::remove(&folder.join(name));
        }

        // A reference may use the problem's files or the standard streams, as its author likes.
        let may_use_streams = program.role == Role::Reference;
        if let Some(name) = &self.rules.input_file {
            fs::copy(case.input(), folder.join(name)).map_err(about("write in", folder))?;
            if !may_use_streams {
                stdin = files::empty_input()?;
            }
        }
        let written = match &self.rules.output_file {
            Some(name) => folder.join(name),
            None => return self.finish(&command, stdin, output, case.limits, Vec::new()),
        };

        let name = files::name(&written);
        let streams = vec![Stream::new(&name, &written)];
        let mut report = self.finish(&command, stdin, output, case.limits, streams)?;
        if written.is_file() {
            fs::copy(&written, output).map_err(about("write", output))?;
        } else if report.is_pass() && !may_use_streams {
            report.verdict = Verdict::WrongAnswer;
            report.reasons.push(format!("it did not write {name}"));
        }
        Ok(report)
    }

    /// `streams` are the files that the command writes besides stdout and stderr.
    pub(super) fn finish(
        &self,
        command: &Command,
        stdin: File,
        output: &Path,
        limits: Limits,
        mut streams: Vec<Stream>,
    ) -> Result<Report> {
        let errors = self.path(ERRORS);
        let files = StandardFiles {
            stdin,
            stdout: files::create(output)?,
            stderr: files::create(&errors)?,
        };
        streams.push(Stream::new("stdout", output));
        streams.push(Stream::new("stderr", &errors));

        let outcome = Process::start(command, files, limits, streams.clone())?.finish()?;
        if outcome.full_stream.is_none() {
            self.check_machine(limits, &streams)?;
        }
        let said = if files::length(&errors) == 0 { String::new() } else { excerpt::end(&errors) };
        Ok(Report::of_run(&outcome, limits, &said))
    }

    /// Fails if a full disk or a ulimit may have cut a program's output short.
    pub(super) fn check_machine(&self, limits: Limits, streams: &[Stream]) -> Result<()> {
        let largest = system::allowed(Resource::FileBytes, limits.output + 1);
        for Stream { name, file } in streams {
            if largest <= limits.output && files::length(file) >= largest {
                let cause = format!("{name} was cut short; raise the shell's ulimit -f");
                return Err(Error::Fault(cause));
            }
            // A generated case is written in the cache, which may be on another disk.
            if !file.starts_with(&self.scratch) && file.is_file() {
                files::check_space(file.parent().unwrap_or(file))?;
            }
        }
        files::check_space(&self.scratch)
    }

    fn interact(
        &self,
        solution: &Command,
        interactor: &Program,
        case: &ReadyCase,
        output: &Path,
    ) -> Result<Report> {
        files::remove(output);
        let mut command = interactor.command()?;
        command.current_dir(self.working_folders.prepare(interactor)?);
        command.arg(case.input()).arg(output);
        if case.has_answer() {
            command.arg(case.expected());
        }

        let errors = self.path(ERRORS);
        let tool_errors = self.path("tool-errors");
        let tool = Party::start(&command, case.limits.for_checker(), &tool_errors)?;
        let solution = Party::start(solution, case.limits, &errors)?;
        let transcript = files::create(&self.path(DIALOGUE))?;
        let ending = dialogue::relay(solution, tool, transcript, case.limits);
        self.check_machine(case.limits, &[Stream::new("stderr", &errors)])?;
        let ending = ending?;

        if files::length(output) == 0 {
            files::remove(output);
        }
        let report = Report::of_run(&ending.solution, case.limits, &excerpt::end(&errors));
        let said = excerpt::both_ends(&tool_errors);
        Ok(judge_dialogue(ending, report, interactor, &said, case.limits))
    }
}

/// `solution` is the verdict on the solution's own run, and `said` is the interactor's stderr.
fn judge_dialogue(
    ending: Ending,
    solution: Report,
    interactor: &Program,
    said: &str,
    limits: Limits,
) -> Report {
    if let Some(cause) = ending.timeout {
        return Report { verdict: Verdict::TimeLimit, reasons: vec![cause], ..solution };
    }
    let mut tool =
        testlib::tool_report("interactor", &ending.interactor, limits.for_checker(), said);
    // If the solution's output ends early, a Python interactor raises an exception.
    let was_cut_short = !solution.is_pass() || said.contains("\nEOFError");
    if was_cut_short && !ending.interactor_ended_first && testlib::ends_in_exception(said) {
        tool.verdict = Verdict::WrongAnswer;
    }
    if !ending.has_interactor_spoken && testlib::reads_like_load_error(interactor, &tool) {
        tool.verdict = Verdict::Fault;
        tool.reasons.insert(0, "the interactor cannot start:".into());
    }
    testlib::combine(solution, tool, ending.interactor_ended_first)
}
