//! Stores a case that is pasted or piped in.

use crate::cases::store::Draft;
use crate::error::{Error, Result};
use crate::files;
use crate::flags::Flags;
use crate::system;
use std::io::{self, Read, Write};

/// A terminal cuts a line at this length, and does not say so.
const TERMINAL_LINE: usize = if cfg!(target_os = "macos") { 1023 } else { 4095 };

pub fn add(flags: &Flags) -> Result<u8> {
    let problem = &flags.problems[0];
    let all = super::job::gather(flags, problem)?;
    let (home, chosen) = (&all.home, flags.wanted.first().map(|name| name.to_string_lossy()));
    let chosen = chosen.as_ref().map(|name| name.strip_suffix(".in").unwrap_or(name));
    let taken = || refused(&format!("there is already a case '{}'", chosen.unwrap_or_default()));
    let template = flags.harness.join("template");
    let is_like_template = |name: &str, bytes: &[u8]| {
        files::read(&template.join(name)).map_or(false, |sample| sample[..] == *bytes)
    };
    let is_untouched =
        |name| files::read(&home.join(name)).map_or(false, |it| is_like_template(name, &it));
    let has_template_sample = || {
        problem.data.as_ref() == Some(home)
            && is_untouched("sample.in")
            && is_untouched("sample.out")
    };
    let is_freed =
        || chosen == Some("sample") && has_template_sample() && !home.join("sample.ans").exists();
    if all.cases.iter().any(|case| Some(&*case.name) == chosen) && !is_freed() {
        return Err(taken());
    }
    let (input, answer) = match system::is_terminal(0) {
        true if problem.rules.no_answer => (ask("the input")?, None),
        true => (ask("the input")?, Some(ask("the expected output")?)),
        false => split(&read_case()?).map_err(refused)?,
    };
    let answer = answer.filter(|answer| !problem.rules.is_answer_optional() || !answer.is_empty());
    if answer.is_none() && !problem.rules.is_answer_optional() {
        return Err(refused("a line '---' must separate the input from the expected output"));
    }
    if input.is_empty() && answer.as_ref().map_or(true, Vec::is_empty) {
        return Err(refused("the case is empty"));
    }
    system::catch_signals()?;
    let draft = Draft::new(home, &input, answer.as_deref(), false)?;
    if chosen.map_or(false, |name| draft.is_taken(name)) && !is_freed() {
        return Err(taken());
    }
    if has_template_sample() {
        // The input goes first, so that the old answer is never paired with a new input.
        ["sample.in", "sample.out"].iter().for_each(|name| files::remove(&home.join(name)));
    }
    let numbered = |stem: &'static str, first: u64| (first..).map(move |it| format!("{stem}-{it}"));
    let saved = if let Some(name) = chosen {
        draft.save_as(name)?
    } else if !all.prefix.is_empty() {
        draft.save((1..).map(|number| format!("{}{number}", all.prefix)))?
    } else if home.join("origin.txt").exists() && home.join("sample-1.in").exists() {
        // The judge's samples are all there. Stress would try the reference on one more.
        draft.save(numbered("added", 1))?
    } else {
        // Under the first name, a case that equals the template's would be replaced by the next one.
        let first = (!is_like_template("sample.in", &input)).then(|| "sample".into());
        draft.save(first.into_iter().chain(numbered("sample", 2)))?
    };
    writeln!(io::stdout(), "saved as {}", files::short(&saved))?;
    Ok(0)
}

fn refused(cause: &str) -> Error {
    Error::Refused(format!("{cause}; nothing was saved"))
}

fn read_case() -> Result<String> {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    files::check_utf8("the case", &text).map_err(|cause| refused(&cause))?;
    Ok(tidy(&text))
}

fn ask(what: &str) -> Result<Vec<u8>> {
    eprintln!("Paste {what}, then press Ctrl-D on an empty line:");
    let text = read_case()?;
    match text.lines().any(|line| line.len() >= TERMINAL_LINE) {
        true => Err(refused("the terminal has cut a long line; pipe the case in instead")),
        false => Ok(text.into()),
    }
}

/// The input and, if a line `---` follows it, the expected output.
fn split(text: &str) -> std::result::Result<(Vec<u8>, Option<Vec<u8>>), &'static str> {
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    match lines.split(|line| line.trim() == "---").collect::<Vec<_>>()[..] {
        [input] => Ok((input.concat().into(), None)),
        [input, answer] => Ok((input.concat().into(), Some(answer.concat().into()))),
        _ => Err("more than one line is '---'; paste the case on a terminal, or write its files"),
    }
}

/// As on a judge: no byte-order mark, and each line ends in LF.
fn tidy(text: &str) -> String {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let text = text.strip_suffix('\x1a').unwrap_or(text).replace("\r\n", "\n").replace('\r', "\n");
    let ending = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    text + ending
}

#[cfg(test)]
mod tests {
    use super::{split, tidy};

    #[test]
    fn one_line_of_three_dashes_splits_a_case_however_it_was_saved() {
        let case = Ok(("1 ---\n----\n\n".into(), Some("2\n".into())));
        for ending in ["\n", "\r\n", "\r"] {
            let text = "\u{feff}1 ---\n----\n\n--- \n2\x1a".replace('\n', ending);
            assert_eq!(split(&tidy(&text)), case);
        }
        assert_eq!(split("1\n---"), Ok(("1\n".into(), Some(Vec::new()))));
        assert_eq!(split("1\n"), Ok(("1\n".into(), None)));
    }

    #[test]
    fn what_could_be_read_two_ways_is_refused() {
        assert!(split("---\n---\n0\n").unwrap_err().contains("more than one"));
    }
}
