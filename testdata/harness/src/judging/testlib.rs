//! What a checker or an interactor means by the way it ends. Both follow testlib: exit status 0
//! accepts, 1 and 2 reject, and any other ending is the tool's own failure.

use super::verdict::{has_thread_panicked, Report, Verdict};
use crate::excerpt;
use crate::running::process::{Limits, Outcome};
use crate::running::program::{Language, Program};
use crate::system::SIGPIPE;
use std::os::unix::process::ExitStatusExt;

/// testlib's exit status for its own failure, which is also how it rejects the answer file.
pub const INVALID_ANSWER: i32 = 3;

/// testlib's exit status for a score.
const POINTS: i32 = 7;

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
    // Python puts a traceback before the message of a failed `assert`.
    let message = said.rsplit_once("\nAssertionError: ").map_or(said, |(_, message)| message);
    let (code, words) = (outcome.status.code(), excerpt::brief(message));
    let with_words = |line: String| [vec![line], words.clone()].concat();
    // For a partial score, testlib exits with the score, which may be 0.
    let is_partial = code.is_some() && said.lines().any(|it| it.starts_with("partially correct"));
    match code {
        _ if is_partial || code == Some(POINTS) => {
            let line = format!("the {who} gives a score, and run_tests.sh has no scores");
            Report::new(Verdict::WrongAnswer, with_words(line))
        }
        Some(0) if !has_thread_panicked(said) => Report { comment: words, ..Report::pass() },
        Some(1) if ends_in_exception(said) => {
            let title = format!("the {who} failed:");
            Report::new(Verdict::Fault, excerpt::titled(&title, excerpt::tail(said, 8)))
        }
        Some(1 | 2) if words.is_empty() => {
            let line = format!("the {who} rejects the output, and does not say why");
            Report::new(Verdict::WrongAnswer, vec![line])
        }
        Some(1 | 2) => Report::new(Verdict::WrongAnswer, words),
        None if who == "interactor" && outcome.status.signal() == Some(SIGPIPE) => {
            Report::new(Verdict::WrongAnswer, with_words("the solution stopped reading".into()))
        }
        _ => {
            let cause = Report::of_run(outcome, limits, said).reasons.concat();
            let mut reasons = with_words(format!("the {who} failed: {cause}"));
            reasons.extend(matches!(code, Some(42 | 43)).then(|| KATTIS_HINT.into()));
            Report::new(Verdict::Fault, reasons)
        }
    }
}

/// Whether a rejection has the words of a wrapper that could not start its program.
pub fn reads_like_load_error(tool: &Program, rejection: &Report) -> bool {
    let said = rejection.reasons.concat().to_lowercase();
    tool.language() == Language::Executable && LOAD_ERRORS.iter().any(|it| said.contains(it))
}

/// Python exits with 1 when it crashes, which looks like a rejection. Only a failed `assert` is one.
pub fn ends_in_exception(said: &str) -> bool {
    said.rsplit_once("Traceback (most recent call last):")
        .map_or(false, |(_, trace)| !trace.contains("\nAssertionError"))
}

/// The verdict on a dialogue, in Kattis's order: the interactor's own failure; its rejection, if
/// it ended first; the solution's failure; the interactor's verdict.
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
        let (code, cause) = (solution.verdict.code(), solution.reasons.concat());
        interactor.reasons.push(format!("the solution had ended before it, with {code}: {cause}"));
    }
    Report { usage: solution.usage, ..interactor }
}

#[cfg(test)]
mod tests {
    use super::Verdict::*;
    use super::*;
    use crate::running::usage::Usage;
    use std::process::ExitStatus;

    fn rule(who: &str, status: i32, said: &str) -> Report {
        let (status, usage) = (ExitStatus::from_raw(status), Default::default());
        let outcome = Outcome { status, usage, waited_too_long: false, full_stream: None };
        tool_report(who, &outcome, Limits::TOOL, said)
    }

    #[test]
    fn a_score_is_neither_a_pass_nor_the_checkers_fault() {
        for (code, said) in [
            (0, "partially correct (0) x"),
            (50, "debug\npartially correct (50)"),
            (7, "points 0.5"),
        ] {
            let report = rule("checker", code << 8, said);
            assert_eq!(report.verdict, WrongAnswer);
            assert!(report.reasons[0].contains("no scores"));
            assert_eq!(report.reasons[1..].join("\n"), said);
        }
        assert_eq!(rule("checker", 0, "points are distinct").verdict, Accepted);
    }

    #[test]
    fn only_an_interactor_may_die_of_a_closed_pipe() {
        assert_eq!(rule("interactor", SIGPIPE, "").verdict, WrongAnswer);
        assert_eq!(rule("checker", SIGPIPE, "").verdict, Fault);
        assert_eq!(rule("interactor", 9, "").verdict, Fault);
        assert!(rule("checker", 2 << 8, "").reasons[0].ends_with("does not say why"));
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
            let [solution, interactor] = [solution, interactor].map(|it| Report::new(it, vec![]));
            let (is_told, usage) = (verdict == Fault, Usage { resident: 7, ..Usage::default() });
            let report = combine(Report { usage, ..solution }, interactor, interactor_first);
            assert_eq!(report.usage, usage);
            assert_eq!((report.verdict, report.reasons.len()), (verdict, usize::from(is_told)));
        }
    }
}
