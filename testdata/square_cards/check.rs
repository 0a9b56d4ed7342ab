//! `check INPUT OUTPUT ANSWER` accepts the answer's K and LAST with any K cards, in any order, that
//! spell each square from LO through LAST. It matches digits to cards, without Hall's condition.
//! The answer's own cards are not used, and may be left out.
//!
//! Exit status, as in testlib: 0 right, 1 wrong, 3 the input or the answer is invalid.

use std::collections::HashSet;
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

/// The first line of a reply, `K LAST`.
fn heading(line: &str) -> Option<(usize, u64)> {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        [cards, last] if !cards.starts_with(['+', '0']) && !last.starts_with(['+', '0']) => {
            cards.parse().ok().zip(last.parse().ok())
        }
        _ => None,
    }
}

pub fn check(input: &str, output: &str, answer: &str) -> Result<(), Failure> {
    let answer_has_cards = lines(answer).count() > lines(input).count();
    let (mut output, mut answer) = (lines(output), lines(answer));
    for (_, query) in lines(input) {
        let wrong = |fault: String| Wrong(format!("{query}: {fault}"));
        let jury = |fault: &str| Jury(format!("{query}: {fault}"));
        let words: Vec<&str> = query.split_whitespace().collect();
        let low = words[0].parse().map_err(|_| jury("this is not a query"))?;
        let (_, expected) = answer.next().ok_or_else(|| jury("the answer ends here"))?;
        let (number, line) = output.next().ok_or_else(|| wrong("the output ends here".into()))?;
        let differs = || wrong(format!("line {number} should be {expected:?}, not {line:?}"));
        if expected == "-1" {
            (line == "-1").then_some(()).ok_or_else(differs)?;
            continue;
        }
        let (count, last) = heading(expected).ok_or_else(|| jury("the answer is not `K LAST`"))?;
        if answer_has_cards {
            answer.next();
        }
        if heading(line) != Some((count, last)) {
            return Err(differs());
        }
        let (number, line) =
            output.next().ok_or_else(|| wrong("the output ends before the cards".into()))?;
        read_cards(line, count, words.len() > 2)
            .and_then(|cards| check_squares(&cards, low, last))
            .map_err(|fault| wrong(format!("line {number}: {fault}")))?;
    }
    match output.next() {
        Some((number, _)) => Err(Wrong(format!("line {number} comes after the last reply"))),
        None => Ok(()),
    }
}

/// For each card, the digits that it can show.
fn read_cards(line: &str, count: usize, upright: bool) -> Result<Vec<[bool; 10]>, String> {
    let mut cards = Vec::new();
    for word in line.split_whitespace() {
        if word.len() != 2 || !word.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(format!("{word:?} is not a card of two digits"));
        }
        let mut shows = [false; 10];
        word.bytes().for_each(|byte| shows[usize::from(byte - b'0')] = true);
        if !upright && (shows[6] || shows[9]) {
            (shows[6], shows[9]) = (true, true);
        }
        cards.push(shows);
    }
    if cards.len() != count {
        return Err(format!("there are {} cards, not {count}", cards.len()));
    }
    Ok(cards)
}

fn check_squares(cards: &[[bool; 10]], low: u64, last: u64) -> Result<(), String> {
    let near_first = ((low as f64).sqrt() as u64).saturating_sub(1);
    let squares = (near_first..).map(|root| root * root).skip_while(|&square| square < low);
    let mut spelled = HashSet::new();
    for square in squares.take_while(|&square| square <= last) {
        // Squares with the same digits need only one test.
        if spelled.insert(digits(square).map(|digit| 1u64 << (5 * digit)).sum::<u64>()) {
            let mut showing = vec![None; cards.len()];
            if !digits(square).all(|digit| augment(digit, cards, &mut showing, &mut [false; 10])) {
                return Err(format!("the cards cannot spell {square}"));
            }
        }
    }
    Ok(())
}

fn digits(number: u64) -> impl Iterator<Item = usize> {
    let shifted = std::iter::successors(Some(number), |&rest| (rest >= 10).then_some(rest / 10));
    shifted.map(|rest| (rest % 10) as usize)
}

/// Kuhn's algorithm: finds a free card for `digit`, or a card whose digit can move to another.
fn augment(
    digit: usize,
    cards: &[[bool; 10]],
    showing: &mut [Option<usize>],
    tried: &mut [bool; 10],
) -> bool {
    tried[digit] = true;
    let mut fitting = (0..cards.len()).filter(|&card| cards[card][digit]);
    let free = fitting.clone().find(|&card| showing[card].is_none());
    let freed = || {
        fitting.find(|&card| {
            showing[card]
                .map_or(false, |other| !tried[other] && augment(other, cards, showing, tried))
        })
    };
    free.or_else(freed).map(|card| showing[card] = Some(digit)).is_some()
}
