//! What the user reads: headings, verdict lines and the final count.

pub mod explain;
mod outputs;

use crate::error::{Error, Result};
use crate::excerpt::printable;
use crate::judging::verdict::{Report, Verdict};
use crate::running::limits::MEGABYTE;
use crate::running::usage::Usage;
use crate::system;
use std::env;
use std::io::{self, Write};

const GREEN: &str = "32";
const RED: &str = "1;31";
const BOLD: &str = "1";

const STDOUT: i32 = 1;
const STDERR: i32 = 2;

/// A verdict line has its code, the case's name from this column on, and then the figures.
const NAME_COLUMN: usize = 6;
pub const FIGURES_COLUMN: usize = 34;
pub const FIGURES_WIDTH: usize = 23;

/// A line of progress must not wrap, or it could not be erased.
const PROGRESS_WIDTH: usize = 79;

pub struct Console {
    pub passed: u64,
    pub failed: u64,
    is_verbose: bool,
    has_colour: bool,
    shows_progress: bool,
    has_write_failed: bool,
}

impl Console {
    pub fn new(is_verbose: bool) -> Console {
        let wants_colour = env::var_os("NO_COLOR").unwrap_or_default().is_empty()
            && env::var_os("TERM").unwrap_or_default() != "dumb";
        Console {
            passed: 0,
            failed: 0,
            is_verbose,
            has_colour: wants_colour && system::is_terminal(STDOUT),
            shows_progress: false,
            has_write_failed: false,
        }
    }

    pub fn heading(&mut self, text: &str) {
        self.line(&self.paint(BOLD, &format!("== {}", printable(text))));
    }

    /// Prints a result, and counts it.
    pub fn verdict(&mut self, verdict: Verdict, name: &str, figures: &str) {
        let colour = if verdict.is_pass() {
            self.passed += 1;
            GREEN
        } else {
            self.failed += 1;
            RED
        };
        let code = self.paint(colour, &format!("{:4}", verdict.code()));
        let width = if figures.is_empty() { 0 } else { FIGURES_COLUMN - NAME_COLUMN };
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
        for line in lines {
            self.detail(line);
        }
    }

    /// A line that belongs to the verdict above it.
    pub fn detail(&mut self, line: &str) {
        self.line(&format!("{:NAME_COLUMN$}{line}", ""));
    }

    pub fn notes(&mut self, notes: &[String]) {
        for note in notes {
            self.note(note);
        }
    }

    pub fn note(&mut self, note: &str) {
        self.line(&format!("note: {}", printable(note)));
    }

    pub fn line(&mut self, text: &str) {
        self.progress("");
        self.write(&format!("{text}\n"));
    }

    /// Shows a line that the next one replaces, if stderr is a terminal.
    pub fn progress(&mut self, text: &str) {
        let has_work = self.shows_progress || !text.is_empty();
        if has_work && system::is_terminal(STDERR) {
            // It returns to the start of the line, and erases it.
            let _ = write!(io::stderr(), "\r\x1b[K{:.PROGRESS_WIDTH$}", printable(text));
            self.shows_progress = !text.is_empty();
        }
    }

    /// Turns trouble with a file or the machine into a FAIL, so that the run can go on.
    pub fn show_fault<T>(&mut self, result: Result<T>) -> Result<Option<T>> {
        self.progress("");
        if let Err(Error::Fault(cause)) = &result {
            let mut lines = cause.lines();
            self.verdict(Verdict::Fault, lines.next().unwrap_or(""), "");
            for line in lines {
                self.detail(line);
            }
            return Ok(None);
        }
        result.map(Some)
    }

    /// Prints the count, and returns the exit status.
    pub fn finish(&mut self) -> Result<u8> {
        system::check_stop_request()?;
        self.line(&format!("{} passed, {} failed", self.passed, self.failed));
        if self.has_write_failed {
            return Err(Error::Stopped(system::SIGPIPE as u8));
        }
        Ok(exit_status(self.passed, self.failed))
    }

    fn paint(&self, colour: &str, text: &str) -> String {
        if self.has_colour {
            format!("\x1b[{colour}m{text}\x1b[0m")
        } else {
            text.into()
        }
    }

    /// If stdout cannot be written, the run stops in the same way as on Ctrl-C.
    fn write(&mut self, text: &str) {
        let mut output = io::stdout();
        if let Err(error) = output.write_all(text.as_bytes()).and_then(|()| output.flush()) {
            if !self.has_write_failed && error.kind() != io::ErrorKind::BrokenPipe {
                let _ = writeln!(io::stderr(), "run_tests.sh: cannot write the verdicts: {error}");
            }
            self.has_write_failed = true;
            system::request_stop(system::SIGPIPE);
        }
    }
}

fn exit_status(passed: u64, failed: u64) -> u8 {
    if passed > 0 && failed == 0 {
        0
    } else {
        1
    }
}

pub fn figures(usage: Usage) -> String {
    // Each is in tenths of its unit, rounded down.
    let time = usage.cpu.as_micros() / 100;
    let memory = usage.resident * 10 / MEGABYTE;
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
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', "'\\''"))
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
