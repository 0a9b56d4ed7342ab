//! What a checker or an interactor means by the way it ends. Both follow testlib: exit status 0
//! accepts, 1 and 2 reject, and any other ending is the tool's own failure.

use super::verdict::{has_thread_panicked, Report, Verdict};
use crate::excerpt;
use crate::running::limits::Limits;
use crate::running::process::Outcome;
use crate::running::program::{Language, Program};
use crate::system::SIGPIPE;
use std::os::unix::process::ExitStatusExt;

/// testlib's exit statuses for an acceptance, and for its two kinds of rejection.
const OK: i32 = 0;
const WRONG_ANSWER: i32 = 1;
const PRESENTATION_ERROR: i32 = 2;

/// Python's exit status after an exception. It is the same as `WRONG_ANSWER`.
const PYTHON_EXCEPTION: i32 = 1;

/// testlib's exit status for its own failure, which is also how it rejects the answer file.
pub const INVALID_ANSWER: i32 = 3;

/// testlib's exit status for a score.
const POINTS: i32 = 7;

/// The exit statuses with which a Kattis validator accepts and rejects.
const KATTIS_ACCEPTS: i32 = 42;
const KATTIS_REJECTS: i32 = 43;

/// The end of a Python traceback has the exception, and the innermost calls.
const TRACEBACK_LINES: usize = 8;

/// What shells and interpreters say, in lower case, when they cannot load a program. Several then
/// exit with 1 or 2, which would look like a rejection.
const LOAD_ERRORS: [&str; 9] = [
    "no such file",
    "can't open",
    "cannot open",
    "no module named",
    "cannot find module",
    "could not find or load",
    "unable to access jarfile",
    "syntax error",
    "syntaxerror",
];

const KATTIS_HINT: &str =
    "a Kattis validator needs a wrapper; see \"Kattis and Polygon packages\" in docs/problems.md";

/// `who` is `checker` or `interactor`, and `said` is what it printed.
pub fn tool_report(who: &str, outcome: &Outcome, limits: Limits, said: &str) -> Report {
    let code = outcome.status.code();
    let message = excerpt::brief(without_assert_traceback(said));
    if gives_score(code, said) {
        let line = format!("the {who} gives a score, and run_tests.sh has no scores");
        return Report::new(Verdict::WrongAnswer, with_first_line(line, message));
    }

    match code {
        Some(OK) if !has_thread_panicked(said) => Report { comment: message, ..Report::pass() },
        Some(PYTHON_EXCEPTION) if ends_in_exception(said) => {
            let title = format!("the {who} failed:");
            let traceback = excerpt::tail(said, TRACEBACK_LINES);
            Report::new(Verdict::Fault, excerpt::titled(&title, traceback))
        }
        Some(WRONG_ANSWER | PRESENTATION_ERROR) if message.is_empty() => {
            let line = format!("the {who} rejects the output, and does not say why");
            Report::new(Verdict::WrongAnswer, vec![line])
        }
        Some(WRONG_ANSWER | PRESENTATION_ERROR) => Report::new(Verdict::WrongAnswer, message),
        None if who == "interactor" && outcome.status.signal() == Some(SIGPIPE) => {
            let line = "the solution stopped reading".into();
            Report::new(Verdict::WrongAnswer, with_first_line(line, message))
        }
        _ => {
            let cause = Report::of_run(outcome, limits, said).reasons.concat();
            let mut reasons = with_first_line(format!("the {who} failed: {cause}"), message);
            if let Some(KATTIS_ACCEPTS | KATTIS_REJECTS) = code {
                reasons.push(KATTIS_HINT.into());
            }
            Report::new(Verdict::Fault, reasons)
        }
    }
}

/// Python puts a traceback before the message of a failed `assert`.
fn without_assert_traceback(said: &str) -> &str {
    match said.rsplit_once("\nAssertionError: ") {
        Some((_traceback, message)) => message,
        None => said,
    }
}

fn gives_score(code: Option<i32>, said: &str) -> bool {
    match code {
        Some(POINTS) => true,
        // For a partial score, testlib exits with the score, which may be any number, even 0.
        Some(_) => said.lines().any(|line| line.starts_with("partially correct")),
        None => false,
    }
}

fn with_first_line(first: String, mut lines: Vec<String>) -> Vec<String> {
    lines.insert(0, first);
    lines
}

/// Whether a rejection has the words of a wrapper that could not start its program.
pub fn reads_like_load_error(tool: &Program, rejection: &Report) -> bool {
    if tool.language() != Language::Executable {
        return false;
    }
    let said = rejection.reasons.concat().to_lowercase();
    LOAD_ERRORS.iter().any(|words| said.contains(words))
}

/// Python exits with 1 when it crashes, which looks like a rejection. But the only exception that
/// counts as a rejection is a failed `assert`.
pub fn ends_in_exception(said: &str) -> bool {
    match said.rsplit_once("Traceback (most recent call last):") {
        Some((_, traceback)) => !traceback.contains("\nAssertionError"),
        None => false,
    }
}

/// The verdict on a dialogue. As on Kattis, the first of these that applies decides:
///
/// 1. the interactor's own failure;
/// 2. the interactor's rejection, if the interactor ended first;
/// 3. the solution's failure;
/// 4. the interactor's verdict.
pub fn combine(solution: Report, mut interactor: Report, interactor_ended_first: bool) -> Report {
    let is_solution_blamed = match interactor.verdict {
        Verdict::Fault => false,
        Verdict::WrongAnswer if interactor_ended_first => false,
        _ => !solution.is_pass(),
    };
    if is_solution_blamed {
        return solution;
    }
    if !solution.is_pass() && !interactor_ended_first {
        let code = solution.verdict.code();
        let cause = solution.reasons.concat();
        interactor.reasons.push(format!("the solution had ended before it, with {code}: {cause}"));
    }
    Report { usage: solution.usage, ..interactor }
}

#[cfg(test)]
mod tests {
    use super::Verdict::*;
    use super::*;
    use crate::running::usage::Usage;
    use crate::system::SIGKILL;
    use std::process::ExitStatus;

    fn exited(code: i32) -> ExitStatus {
        // `wait` puts the code in the second byte, and a signal in the first.
        ExitStatus::from_raw(code << 8)
    }

    fn killed(signal: i32) -> ExitStatus {
        ExitStatus::from_raw(signal)
    }

    fn rule(who: &str, status: ExitStatus, said: &str) -> Report {
        let outcome =
            Outcome { status, usage: Usage::default(), waited_too_long: false, full_stream: None };
        tool_report(who, &outcome, Limits::TOOL, said)
    }

    #[test]
    fn a_score_is_neither_a_pass_nor_the_checkers_fault() {
        for (code, said) in [
            (0, "partially correct (0) x"),
            (50, "debug\npartially correct (50)"),
            (7, "points 0.5"),
        ] {
            let report = rule("checker", exited(code), said);
            assert_eq!(report.verdict, WrongAnswer);
            assert!(report.reasons[0].contains("no scores"));
            assert_eq!(report.reasons[1..].join("\n"), said);
        }
        assert_eq!(rule("checker", exited(0), "points are distinct").verdict, Accepted);
    }

    #[test]
    fn only_an_interactor_may_die_of_a_closed_pipe() {
        assert_eq!(rule("interactor", killed(SIGPIPE), "").verdict, WrongAnswer);
        assert_eq!(rule("checker", killed(SIGPIPE), "").verdict, Fault);
        assert_eq!(rule("interactor", killed(SIGKILL), "").verdict, Fault);
        assert!(rule("checker", exited(2), "").reasons[0].ends_with("does not say why"));
    }

    #[test]
    fn a_dialogue_is_decided_in_kattis_order() {
        for (solution, interactor, interactor_first, verdict) in [
            (RuntimeError, Fault, false, Fault),
            (RuntimeError, WrongAnswer, true, WrongAnswer),
            (RuntimeError, WrongAnswer, false, RuntimeError),
            (TimeLimit, Accepted, true, TimeLimit),
            (Accepted, WrongAnswer, false, WrongAnswer),
            (Accepted, Accepted, false, Accepted),
        ] {
            let usage = Usage { resident: 7, ..Usage::default() };
            let solution = Report { usage, ..Report::new(solution, vec![]) };
            let report = combine(solution, Report::new(interactor, vec![]), interactor_first);
            assert_eq!(report.verdict, verdict);
            assert_eq!(report.usage, usage);
            // The interactor's failure comes with a note that the solution had ended.
            let notes = if verdict == Fault { 1 } else { 0 };
            assert_eq!(report.reasons.len(), notes);
        }
    }

    #[test]
    fn a_kattis_validator_is_told_that_it_needs_a_wrapper() {
        for (code, has_hint) in [(42, true), (43, true), (44, false)] {
            let report = rule("checker", exited(code), "");
            assert_eq!(report.verdict, Fault);
            assert_eq!(report.reasons.contains(&KATTIS_HINT.into()), has_hint, "{code}");
        }
    }
}
