//! Shows with a verdict what its reader needs to find the fault.

use super::{outputs, Console};
use crate::error::{Error, Result};
use crate::excerpt::{self, errors, titled};
use crate::files;
use crate::judging::verdict::{Report, Verdict};
use crate::judging::{ReadyCase, Rules, RESULTS};
use crate::running::program::{BuildFailure, Program};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

/// How much of a compiler's messages is shown.
const LOG_LINES: usize = 40;

/// Whether a program is ready to run. If its source does not compile, it gets this verdict.
pub fn is_built(program: &Program, verdict: Verdict, console: &mut Console) -> Result<bool> {
    let (verdict, what, log) = match &program.failure {
        None => {
            console.notes(&program.notes);
            return Ok(true);
        }
        Some(BuildFailure::Setup(cause)) => return Err(Error::Refused(cause.clone())),
        Some(BuildFailure::Machine(log))
            if log.contains("No space left") || log.contains("disk is full") =>
        {
            (Verdict::Fault, "was not built: the disk is full", log)
        }
        Some(BuildFailure::Machine(log)) => {
            (Verdict::Fault, "was not built: the compiler or its setup is at fault", log)
        }
        Some(BuildFailure::Source(log)) if program.is_checked => {
            (verdict, "does not compile with the checks", log)
        }
        Some(BuildFailure::Source(log)) => (verdict, "does not compile", log),
    };
    console.verdict(verdict, &format!("{} {what}", files::short(&program.source)), "");
    console.details(&excerpt::head(from_first_error(log, LOG_LINES), LOG_LINES));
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
    let own = log.split("collect2: ").next().unwrap_or(log);
    let error = own.find("\nerror").map(|at| at + 1).or_else(|| own.find("error: ")).unwrap_or(0);
    let line = log[..error].rfind('\n').map_or(0, |end| end + 1);
    let is_buried = !log.starts_with("error") && log[..line].lines().count() > count / 2;
    &log[if is_buried { line } else { 0 }..]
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
    let [output, stderr, dialogue] = RESULTS.map(|name| folder.join(name));
    let input_title = origin.map_or("input:".into(), |origin| format!("input, {origin}:"));
    if console.is_verbose {
        console.details(&report.comment);
        show_in_full(&input_title, case.input(), console);
        show_in_full("dialogue:", &dialogue, console);
        if !report.is_pass() {
            show_in_full("expected output:", case.expected(), console);
        }
        show_in_full("output:", &output, console);
        show_in_full("stderr:", &stderr, console);
    } else if !report.is_pass() {
        let input = excerpt::start(case.input());
        let brief = || origin.map(|_| excerpt::brief(&input));
        console.details(&titled(
            &input_title,
            excerpt::whole(&input).or_else(brief).unwrap_or_default(),
        ));
        console.details(&dialogue_end(&dialogue));
        console.details(&match report.verdict {
            Verdict::WrongAnswer if case.has_answer() => {
                outputs::show(case.expected(), &output, report.differs.then_some(rules.mode))
            }
            Verdict::OutputLimit => Vec::new(),
            verdict => last_output(verdict, &output),
        });
        console.details(&errors(&stderr));
    }
    if !report.is_pass() {
        console.details(&Vec::from_iter(encoding_note(case.input())));
    }
    if let (Some(name), true) = (&rules.input_file, report.verdict.blames_the_solution()) {
        console.detail(&format!(
            "note: the input is in {}, and stdin is empty",
            name.to_string_lossy()
        ));
    }
}

pub fn dialogue_end(transcript: &Path) -> Vec<String> {
    titled("the dialogue ends:", excerpt::tail(&excerpt::end(transcript), 12))
}

/// What the solution printed before it failed.
fn last_output(verdict: Verdict, output: &Path) -> Vec<String> {
    let printed = excerpt::start(output);
    let shown = excerpt::whole(&printed).unwrap_or_else(|| match verdict {
        Verdict::Fault => excerpt::brief(&printed),
        _ => excerpt::tail(&excerpt::end(output), 8),
    });
    titled("it printed:", shown)
}

/// It reads a line at a time, because the runner's memory counts in the next program's.
fn show_in_full(title: &str, file: &Path, console: &mut Console) {
    if let (Ok(file), true) = (File::open(file), files::length(file) > 0) {
        console.detail(title);
        for line in BufReader::new(file).split(b'\n').map_while(|line| line.ok()) {
            let line = String::from_utf8_lossy(line.strip_suffix(b"\r").unwrap_or(&line));
            console.detail(&format!("  {}", excerpt::printable(&line)));
        }
    }
}

/// The input is passed on byte for byte, and an editor does not show these bytes.
fn encoding_note(input: &Path) -> Option<String> {
    let bytes = files::read(input).unwrap_or_default();
    let mark = "the input starts with a byte-order mark, which few programs can read; remove it";
    let mark = bytes.starts_with("\u{feff}".as_bytes()).then(|| mark.into());
    files::check_utf8("the input", &bytes).err().or(mark)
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
