//! Shows with a verdict what its reader needs to find the fault.

use super::{outputs, Console};
use crate::error::{Error, Result};
use crate::excerpt::{self, errors, titled};
use crate::files;
use crate::judging::verdict::{Report, Verdict};
use crate::judging::{ReadyCase, Rules, DIALOGUE, ERRORS, OUTPUT};
use crate::running::program::{BuildFailure, Program};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

/// How much of a compiler's messages is shown.
const LOG_LINES: usize = 40;

/// How much is shown of the end of a dialogue, and of an output.
const DIALOGUE_LINES: usize = 12;
const OUTPUT_LINES: usize = 8;

/// Whether a program is ready to run. If its source does not compile, it gets this verdict.
pub fn is_built(program: &Program, verdict: Verdict, console: &mut Console) -> Result<bool> {
    let failure = match &program.failure {
        Some(failure) => failure,
        None => {
            console.notes(&program.notes);
            return Ok(true);
        }
    };
    let mut show = |verdict, what: &str, log: &str| {
        console.verdict(verdict, &format!("{} {what}", files::short(&program.source)), "");
        console.details(&excerpt::head(from_first_error(log, LOG_LINES), LOG_LINES));
    };
    match failure {
        BuildFailure::Setup(cause) => return Err(Error::Refused(cause.clone())),
        BuildFailure::Machine(log) => {
            let is_full = log.contains("No space left") || log.contains("disk is full");
            let cause =
                if is_full { "the disk is full" } else { "the compiler or its setup is at fault" };
            show(Verdict::Fault, &format!("was not built: {cause}"), log);
        }
        BuildFailure::Source(log) if program.is_checked => {
            show(verdict, "does not compile with the checks", log);
        }
        BuildFailure::Source(log) => show(verdict, "does not compile", log),
    }
    Ok(false)
}

/// A FAIL, if the solution's checked build did not compile. The cases run without the checks.
pub fn show_missing_checks(solution: &Program, console: &mut Console) -> Result<()> {
    if let Some(checked) = &solution.with_checks {
        if !is_built(checked, Verdict::Fault, console)? {
            if let Some(advice) = checked.switches.how_to_turn_all_off() {
                console.detail(&advice);
            }
        }
    }
    Ok(())
}

/// Warnings must not push the first error out of the first `count` lines.
fn from_first_error(log: &str, count: usize) -> &str {
    // The linker gives its reason before the line `collect2: error`.
    let before_linker = log.split("collect2: ").next().unwrap_or(log);
    let rust_error = before_linker.find("\nerror").map(|line_end| line_end + 1);
    let error = rust_error.or_else(|| before_linker.find("error: ")).unwrap_or(0);
    let line_start = log[..error].rfind('\n').map_or(0, |line_end| line_end + 1);

    let lines_above = log[..line_start].lines().count();
    if log.starts_with("error") || lines_above <= count / 2 {
        log
    } else {
        &log[line_start..]
    }
}

pub fn show_warnings(solution: &Program, console: &mut Console) {
    let log = excerpt::start(&solution.log);
    console.details(&titled("the compiler's warnings:", excerpt::head(&log, LOG_LINES)));
}

/// Shows what goes with a verdict. `folder` holds what the solution left. A stress run gives the
/// `origin` of its input.
pub fn show_case(
    report: &Report,
    case: &ReadyCase,
    folder: &Path,
    origin: Option<&str>,
    rules: &Rules,
    console: &mut Console,
) {
    let input_title = match origin {
        Some(origin) => format!("input, {origin}:"),
        None => "input:".into(),
    };
    if console.is_verbose {
        console.details(&report.comment);
        show_in_full(&input_title, case.input(), console);
        show_in_full("dialogue:", &folder.join(DIALOGUE), console);
        if !report.is_pass() {
            show_in_full("expected output:", case.expected(), console);
        }
        show_in_full("output:", &folder.join(OUTPUT), console);
        show_in_full("stderr:", &folder.join(ERRORS), console);
    } else if !report.is_pass() {
        let input = excerpt::start(case.input());
        if let Some(lines) = excerpt::whole(&input) {
            console.details(&titled(&input_title, lines));
        } else if origin.is_some() {
            // The user has never seen a random input, so even its start helps.
            console.details(&titled(&input_title, excerpt::brief(&input)));
        }
        console.details(&dialogue_end(&folder.join(DIALOGUE)));
        console.details(&output_of_failure(report, case, &folder.join(OUTPUT), rules));
        console.details(&errors(&folder.join(ERRORS)));
    }
    if !report.is_pass() {
        show_notes_on_input(report.verdict, case.input(), rules, console);
    }
}

pub fn dialogue_end(transcript: &Path) -> Vec<String> {
    titled("the dialogue ends:", excerpt::tail(&excerpt::end(transcript), DIALOGUE_LINES))
}

fn output_of_failure(
    report: &Report,
    case: &ReadyCase,
    output: &Path,
    rules: &Rules,
) -> Vec<String> {
    match report.verdict {
        Verdict::WrongAnswer if case.has_answer() => {
            // If a checker has judged, a line that differs need not be wrong.
            let mode = if report.differs { Some(rules.mode) } else { None };
            outputs::show(case.expected(), output, mode)
        }
        Verdict::OutputLimit => Vec::new(),
        verdict => titled("it printed:", last_output(verdict, output)),
    }
}

/// After a crash, the end of the output shows how far the solution came.
fn last_output(verdict: Verdict, output: &Path) -> Vec<String> {
    let start = excerpt::start(output);
    match excerpt::whole(&start) {
        Some(lines) => lines,
        None if verdict == Verdict::Fault => excerpt::brief(&start),
        None => excerpt::tail(&excerpt::end(output), OUTPUT_LINES),
    }
}

/// It reads a line at a time, because the runner's memory counts in the next program's.
fn show_in_full(title: &str, path: &Path, console: &mut Console) {
    let file = match File::open(path) {
        Ok(file) if files::length(path) > 0 => file,
        _ => return,
    };
    console.detail(title);
    for line in BufReader::new(file).split(b'\n').map_while(|line| line.ok()) {
        let line = String::from_utf8_lossy(line.strip_suffix(b"\r").unwrap_or(&line));
        console.detail(&format!("  {}", excerpt::printable(&line)));
    }
}

/// Causes of a failure that the user would not see in an editor.
fn show_notes_on_input(verdict: Verdict, input: &Path, rules: &Rules, console: &mut Console) {
    let bytes = files::read(input).unwrap_or_default();
    if let Err(cause) = files::check_utf8("the input", &bytes) {
        console.detail(&cause);
    } else if bytes.starts_with("\u{feff}".as_bytes()) {
        let mark = "a byte-order mark, which few programs can read";
        console.detail(&format!("the input starts with {mark}; remove it"));
    }
    if let Some(name) = &rules.input_file {
        if verdict.blames_the_solution() {
            let name = name.to_string_lossy();
            console.detail(&format!("note: the input is in {name}, and stdin is empty"));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn warnings_do_not_hide_the_first_error() {
        let log = "warning: a\nwarning: b\nwarning: c\na.cpp:1: error: d\n";
        assert_eq!(from_first_error(log, 4), "a.cpp:1: error: d\n");
        assert_eq!(from_first_error(log, 6), log);
    }
}
