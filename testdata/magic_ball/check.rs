//! `check INPUT OUTPUT ANSWER` accepts any arrangement that follows the rules and has as many
//! balls as the answer. The pillars may be in any order. Only the answer's counts are read.
//!
//! Exit status, as in testlib: 0 right, 1 wrong, 3 the input or the answer is invalid.

use std::{env, fs, process};

#[derive(Debug, PartialEq)]
pub enum Failure {
    Wrong(String),
    Jury(String),
}
use Failure::{Jury, Wrong};

fn main() {
    let check_files = || check(&read(1)?, &read(2)?, &read(3)?);
    let (status, message) = match check_files() {
        Ok(()) => return,
        Err(Wrong(message)) => (1, message),
        Err(Jury(message)) => (3, message),
    };
    eprintln!("{message}");
    process::exit(status);
}

fn read(argument: usize) -> Result<String, Failure> {
    let path = env::args_os()
        .nth(argument)
        .ok_or_else(|| Jury("usage: check INPUT OUTPUT ANSWER".into()))?;
    let bytes = fs::read(&path).map_err(|error| Jury(format!("cannot read {path:?}: {error}")))?;
    Ok(String::from_utf8(bytes)
        .unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into()))
}

/// The lines that are not blank, each with its number.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let text = text.trim_start_matches('\u{feff}').trim_end().trim_end_matches('\x1a');
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// Parses a positive number. It rejects `+7` and `07`.
fn positive(word: &str) -> Option<usize> {
    word.parse().ok().filter(|_| !word.starts_with(['+', '0']))
}

pub fn check(input: &str, output: &str, answer: &str) -> Result<(), Failure> {
    let (mut output, mut answer) = (lines(output), lines(answer));
    for word in lines(input).flat_map(|(_, line)| line.split_whitespace()) {
        let pillars = word.parse().map_err(|_| Jury(format!("the input has {word:?} for n")))?;
        let best = answer.next().and_then(|(_, line)| positive(line));
        let best =
            best.ok_or_else(|| Jury(format!("the answer has no count for n = {pillars}")))?;
        answer.by_ref().take(pillars).for_each(drop);
        let balls = check_arrangement(&mut output, pillars, best)
            .map_err(|error| Wrong(format!("n = {pillars}: {error}")))?;
        if balls > best {
            return Err(Jury(format!(
                "n = {pillars}: the output fits {balls} balls, but the answer has only {best}"
            )));
        }
    }
    match output.next() {
        Some((number, _)) => Err(Wrong(format!("line {number} comes after the last pillar"))),
        None => Ok(()),
    }
}

/// Returns how many balls the arrangement has, which is `best` or more.
fn check_arrangement<'a>(
    output: &mut impl Iterator<Item = (usize, &'a str)>,
    pillars: usize,
    best: usize,
) -> Result<usize, String> {
    let (number, line) = output.next().ok_or("the output ends before the number of balls")?;
    let balls = positive(line)
        .ok_or_else(|| format!("line {number} should be the number of balls, not {line:?}"))?;
    if balls < best || balls > 2 * best {
        return Err(format!("line {number} says {balls} balls, but the most that fit is {best}"));
    }
    let mut is_placed = vec![false; balls + 1];
    for done in 0..pillars {
        let (number, line) = output
            .next()
            .ok_or_else(|| format!("the output ends after {done} of {pillars} pillars"))?;
        check_pillar(line, &mut is_placed).map_err(|error| format!("line {number}: {error}"))?;
    }
    match (1..=balls).find(|&ball| !is_placed[ball]) {
        Some(ball) => Err(format!("ball {ball} of {balls} is on no pillar")),
        None => Ok(balls),
    }
}

fn check_pillar(line: &str, is_placed: &mut [bool]) -> Result<(), String> {
    let (balls, mut below) = (is_placed.len() - 1, None);
    for word in line.split_ascii_whitespace() {
        let ball = positive(word).filter(|&ball| ball <= balls);
        let ball = ball.ok_or_else(|| format!("{word:?} is not a ball from 1 to {balls}"))?;
        if std::mem::replace(&mut is_placed[ball], true) {
            return Err(format!("ball {ball} is placed twice"));
        }
        match below.replace(ball) {
            Some(lower) if lower > ball => {
                return Err(format!("ball {ball} is on top of the larger ball {lower}"))
            }
            Some(lower) if ((lower + ball) as f64).sqrt().fract() != 0.0 => {
                return Err(format!("{lower} + {ball} = {} is not a square", lower + ball))
            }
            _ => {}
        }
    }
    Ok(())
}
