//! Stores a case that is pasted or piped in.
//!
//! A terminal is asked for the input and then for the expected output. In a pipe, a line `---` stands
//! between the two. A new problem's first case takes the place of the template's sample.

use crate::cases::store::Draft;
use crate::cases::Collection;
use crate::error::{Error, Result};
use crate::files;
use crate::flags::Flags;
use crate::judging::Rules;
use crate::system;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// A terminal cuts a line at this length, and does not say so.
const TERMINAL_LINE: usize = if cfg!(target_os = "macos") { 1023 } else { 4095 };

const STDIN: i32 = 0;

const TWO_SEPARATORS: &str =
    "more than one line is '---'; paste the case on a terminal, or write its files";

#[derive(Debug, PartialEq)]
struct NewCase {
    input: String,
    answer: Option<String>,
}

pub fn add(flags: &Flags) -> Result<u8> {
    let problem = &flags.problems[0];
    let all = super::job::gather(flags, problem)?;
    let sample = TemplateSample {
        template: flags.harness.join("template"),
        home: &all.home,
        is_home_from_template: problem.data.as_ref() == Some(&all.home),
    };

    // A name that is taken is refused before the user has pasted anything.
    let chosen = chosen_name(flags);
    if let Some(name) = &chosen {
        if all.cases.iter().any(|case| case.name == *name) && !sample.gives_up(name) {
            return Err(taken(name));
        }
    }
    let case = read_case(&problem.rules)?;

    system::catch_signals()?;
    let answer = case.answer.as_deref().map(str::as_bytes);
    let draft = Draft::new(&all.home, case.input.as_bytes(), answer, false)?;
    // Another run may have taken the name since. None can do so now, as the draft holds a lock.
    if let Some(name) = &chosen {
        if draft.is_taken(name) && !sample.gives_up(name) {
            return Err(taken(name));
        }
    }

    sample.remove_if_untouched();
    let saved = match &chosen {
        Some(name) => draft.save_as(name)?,
        None => save_under_free_name(draft, &all, sample.has_input(&case.input))?,
    };
    writeln!(io::stdout(), "saved as {}", files::short(&saved))?;
    Ok(0)
}

/// The name that the user gave for the case, if any. It may be given as that of the input file.
fn chosen_name(flags: &Flags) -> Option<String> {
    let name = flags.wanted.first()?.to_string_lossy();
    Some(name.strip_suffix(".in").unwrap_or(&name).into())
}

fn save_under_free_name(draft: Draft, all: &Collection, is_like_template: bool) -> Result<PathBuf> {
    if !all.prefix.is_empty() {
        return draft.save(numbered(&all.prefix, 1));
    }
    let has_judges_samples =
        all.home.join("origin.txt").exists() && all.home.join("sample-1.in").exists();
    if has_judges_samples {
        // This case is no sample of the judge's. Stress would try the reference on it if it were
        // named as one.
        return draft.save(numbered("added-", 1));
    }
    if is_like_template {
        // As `sample`, it would be taken for the template's, and the next case would replace it.
        return draft.save(numbered("sample-", 2));
    }
    draft.save(std::iter::once("sample".into()).chain(numbered("sample-", 2)))
}

/// The prefix with each number from `first` on.
fn numbered(prefix: &str, first: u64) -> impl Iterator<Item = String> + '_ {
    (first..).map(move |number| format!("{prefix}{number}"))
}

/// The sample that a new problem gets from the template. It only stands in for a real one.
///
/// Each method looks at the files again, as they may change while the user is pasting.
struct TemplateSample<'a> {
    template: PathBuf,
    /// The folder that gets the new case.
    home: &'a Path,
    /// Only a problem's data folder is a copy of the template. Any other folder is the user's own.
    is_home_from_template: bool,
}

impl TemplateSample<'_> {
    fn is_untouched(&self) -> bool {
        self.is_home_from_template && self.has_copy("sample.in") && self.has_copy("sample.out")
    }

    fn has_copy(&self, name: &str) -> bool {
        match files::read(&self.home.join(name)) {
            Ok(bytes) => self.is_original(name, &bytes),
            Err(_) => false,
        }
    }

    fn has_input(&self, input: &str) -> bool {
        self.is_original("sample.in", input.as_bytes())
    }

    /// Whether the template's file of this name has these bytes.
    fn is_original(&self, name: &str, bytes: &[u8]) -> bool {
        files::read(&self.template.join(name)).map_or(false, |original| original == bytes)
    }

    /// Whether a case's name will be free once this sample is removed.
    fn gives_up(&self, name: &str) -> bool {
        name == "sample" && self.is_untouched() && !self.home.join("sample.ans").exists()
    }

    fn remove_if_untouched(&self) {
        if self.is_untouched() {
            // The input goes first, so that the old answer is never paired with a new input.
            files::remove(&self.home.join("sample.in"));
            files::remove(&self.home.join("sample.out"));
        }
    }
}

fn refused(cause: &str) -> Error {
    Error::Refused(format!("{cause}; nothing was saved"))
}

fn taken(name: &str) -> Error {
    refused(&format!("there is already a case '{name}'"))
}

fn read_case(rules: &Rules) -> Result<NewCase> {
    let mut case = if system::is_terminal(STDIN) {
        let input = ask("the input")?;
        let answer = if rules.no_answer { None } else { Some(ask("the expected output")?) };
        NewCase { input, answer }
    } else {
        split(&read_text()?).map_err(refused)?
    };

    let is_answer_empty = case.answer.as_deref().unwrap_or("").is_empty();
    if rules.is_answer_optional() {
        if is_answer_empty {
            case.answer = None;
        }
    } else if case.answer.is_none() {
        return Err(refused("a line '---' must separate the input from the expected output"));
    }
    if case.input.is_empty() && is_answer_empty {
        return Err(refused("the case is empty"));
    }
    Ok(case)
}

fn ask(what: &str) -> Result<String> {
    eprintln!("Paste {what}, then press Ctrl-D on an empty line:");
    let text = read_text()?;
    if text.lines().any(|line| line.len() >= TERMINAL_LINE) {
        return Err(refused("the terminal has cut a long line; pipe the case in instead"));
    }
    Ok(text)
}

/// Reads stdin to its end.
fn read_text() -> Result<String> {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    files::check_utf8("the case", &bytes).map_err(|cause| refused(&cause))?;
    Ok(tidy(&String::from_utf8_lossy(&bytes)))
}

/// The input and, if a line `---` follows it, the expected output.
fn split(text: &str) -> std::result::Result<NewCase, &'static str> {
    let mut case = NewCase { input: String::new(), answer: None };
    for line in text.split_inclusive('\n') {
        let is_separator = line.trim() == "---";
        match &mut case.answer {
            None if is_separator => case.answer = Some(String::new()),
            None => case.input += line,
            Some(_) if is_separator => return Err(TWO_SEPARATORS),
            Some(answer) => *answer += line,
        }
    }
    Ok(case)
}

/// As on a judge: no byte-order mark, no Ctrl-Z, and each line ends in LF.
fn tidy(text: &str) -> String {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let text = text.strip_suffix('\x1a').unwrap_or(text);
    let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    fn case(input: &str, answer: Option<&str>) -> NewCase {
        NewCase { input: input.into(), answer: answer.map(String::from) }
    }

    #[test]
    fn one_line_of_three_dashes_splits_a_case_however_it_was_saved() {
        for ending in ["\n", "\r\n", "\r"] {
            let text = "\u{feff}1 ---\n----\n\n--- \n2\x1a".replace('\n', ending);
            assert_eq!(split(&tidy(&text)), Ok(case("1 ---\n----\n\n", Some("2\n"))));
        }
        assert_eq!(split("1\n---"), Ok(case("1\n", Some(""))));
        assert_eq!(split("1\n"), Ok(case("1\n", None)));
    }

    #[test]
    fn what_could_be_read_two_ways_is_refused() {
        assert!(split("---\n---\n0\n").unwrap_err().contains("more than one"));
    }

    #[test]
    fn the_templates_sample_gives_up_its_name_only_if_nothing_of_it_is_the_users() {
        let template = Path::new(env!("CARGO_MANIFEST_DIR")).join("template");
        let home = std::env::temp_dir().join(format!("add-{}", std::process::id()));
        fs::create_dir_all(&home).unwrap();
        for name in ["sample.in", "sample.out"] {
            fs::copy(template.join(name), home.join(name)).unwrap();
        }

        let mut sample = TemplateSample { template, home: &home, is_home_from_template: false };
        assert!(!sample.gives_up("sample"));
        sample.is_home_from_template = true;
        assert!(sample.gives_up("sample"));
        assert!(!sample.gives_up("other"));
        fs::write(home.join("sample.ans"), "mine").unwrap();
        assert!(!sample.gives_up("sample"));
        fs::remove_dir_all(home).unwrap();
    }
}
