//! What the user reads: headings, verdict lines and the final count.

pub mod explain;
mod outputs;

use crate::error::{Error, Result};
use crate::excerpt::printable;
use crate::judging::verdict::{Report, Verdict};
use crate::running::usage::Usage;
use crate::system;
use std::env;
use std::io::{self, Write};

const GREEN: &str = "32";
const RED: &str = "1;31";
const BOLD: &str = "1";

pub struct Console {
    pub passed: u64,
    pub failed: u64,
    is_verbose: bool,
    has_colour: bool,
    shows_progress: bool,
    failure: Option<io::Error>,
}

impl Console {
    pub fn new(is_verbose: bool) -> Console {
        Console {
            passed: 0,
            failed: 0,
            is_verbose,
            has_colour: system::is_terminal(1)
                && env::var_os("NO_COLOR").unwrap_or_default().is_empty()
                && env::var_os("TERM").unwrap_or_default() != "dumb",
            shows_progress: false,
            failure: None,
        }
    }

    pub fn heading(&mut self, text: &str) {
        self.line(&self.paint(BOLD, &format!("== {}", printable(text))));
    }

    /// Prints a result, and counts it.
    pub fn verdict(&mut self, verdict: Verdict, name: &str, figures: &str) {
        let is_pass = verdict.is_pass();
        *if is_pass { &mut self.passed } else { &mut self.failed } += 1;
        let code = self.paint(if is_pass { GREEN } else { RED }, &format!("{:4}", verdict.code()));
        let width = if figures.is_empty() { 0 } else { 28 };
        self.line(&format!("{code}  {:width$}{figures}", printable(name)));
    }

    pub fn report(&mut self, name: &str, report: &Report) {
        self.verdict(report.verdict, name, &figures(report.usage));
        self.details(&report.reasons);
        if report.is_pass() {
            self.mention_stderr(report.stderr_bytes);
        }
    }

    /// A forgotten line of debugging can take most of a solution's time.
    pub fn mention_stderr(&mut self, bytes: u64) {
        if bytes > 0 {
            self.detail(&format!("it wrote {bytes} bytes to stderr, which takes time"));
        }
    }

    pub fn details(&mut self, lines: &[String]) {
        lines.iter().for_each(|line| self.detail(line));
    }

    pub fn detail(&mut self, line: &str) {
        self.line(&format!("      {line}"));
    }

    pub fn notes(&mut self, notes: &[String]) {
        notes.iter().for_each(|note| self.line(&format!("note: {}", printable(note))));
    }

    pub fn line(&mut self, text: &str) {
        self.progress("");
        self.write(&format!("{text}\n"));
    }

    /// Shows a line that the next one replaces, if stderr is a terminal.
    pub fn progress(&mut self, text: &str) {
        if (self.shows_progress || !text.is_empty()) && system::is_terminal(2) {
            // A line that wraps could not be erased.
            let _ = write!(io::stderr(), "\r\x1b[K{:.79}", printable(text));
            self.shows_progress = !text.is_empty();
        }
    }

    /// Turns trouble with a file or the machine into a FAIL, so that the run can go on.
    pub fn show_fault<T>(&mut self, result: Result<T>) -> Result<Option<T>> {
        self.progress("");
        if let Err(Error::Fault(cause)) = &result {
            self.verdict(Verdict::Fault, cause.lines().next().unwrap_or(""), "");
            cause.lines().skip(1).for_each(|line| self.detail(line));
            return Ok(None);
        }
        result.map(Some)
    }

    /// Returns the exit status.
    pub fn finish(&mut self) -> Result<u8> {
        if self.failure.is_none() {
            system::check_stop_request()?;
        }
        self.line(&format!("{} passed, {} failed", self.passed, self.failed));
        match self.failure {
            Some(_) => Err(Error::Stopped(system::SIGPIPE as u8)),
            None => Ok(exit_status(self.passed, self.failed)),
        }
    }

    fn paint(&self, colour: &str, text: &str) -> String {
        match self.has_colour {
            true => format!("\x1b[{colour}m{text}\x1b[0m"),
            false => text.into(),
        }
    }

    /// If stdout cannot be written, the run stops in the same way as on Ctrl-C.
    fn write(&mut self, text: &str) {
        let mut output = io::stdout();
        if let Err(error) = output.write_all(text.as_bytes()).and_then(|()| output.flush()) {
            if self.failure.is_none() && error.kind() != io::ErrorKind::BrokenPipe {
                let _ = writeln!(io::stderr(), "run_tests.sh: cannot write the verdicts: {error}");
            }
            self.failure = Some(error);
            system::request_stop(system::SIGPIPE);
        }
    }
}

fn exit_status(passed: u64, failed: u64) -> u8 {
    u8::from(passed == 0 || failed > 0)
}

pub fn figures(usage: Usage) -> String {
    let (time, memory) = (usage.cpu.as_micros() / 100, (usage.resident * 10) >> 20);
    format!("{:7}.{} ms {:5}.{} MB", time / 10, time % 10, memory / 10, memory % 10)
}

/// `1 case`, or `2 cases`.
pub fn counted(count: u64, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// A word as it must be typed to reach a command unchanged.
pub fn quote(word: &str) -> String {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "_./=+-".contains(letter);
    match !word.is_empty() && word.chars().all(is_plain) {
        true => word.into(),
        false => format!("'{}'", word.replace('\'', "'\\''")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    #[test]
    fn figures_are_milliseconds_and_binary_megabytes() {
        let usage = Usage { cpu: Duration::from_micros(1_234_567), resident: 25 << 19 };
        assert_eq!(figures(usage), "   1234.5 ms    12.5 MB");
    }

    #[test]
    fn a_run_passes_only_if_something_ran_and_nothing_failed() {
        assert_eq!([exit_status(1, 0), exit_status(0, 0), exit_status(9, 1)], [0, 1, 1]);
    }

    #[test]
    fn only_plain_words_go_unquoted() {
        let quoted = ["a/b-1.in", "", "$(x)", "it's"].map(quote);
        assert_eq!(quoted, ["a/b-1.in", "''", "'$(x)'", "'it'\\''s'"]);
    }
}
