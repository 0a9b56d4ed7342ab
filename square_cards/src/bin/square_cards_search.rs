//! Square Cards by the textbook method: count for a lower bound, then build cards by backtracking.
//!
//! Input: lines `LO HI [upright]` with 1 <= LO <= HI <= 9999; `upright` forbids turning a 6 or a 9.
//! Output: `K LAST` and a line of K cards, or `-1` for a range with no square. K is the fewest
//! two-sided cards that spell each square from LO to HI, and some K cards reach as far as LAST.
//!
//! If some square has three 4s, then three sides must show a 4. Adding up over the digits gives the
//! sides that are needed, and half of that is a lower bound on K. It is only a bound, as the two
//! sides of a card cannot show at once. So search for that many real cards, and take one more
//! only when the search fails. Time is exponential in K, which is at most 11, and memory is tiny.

use std::io::{self, Read, Write};

/// The two digits of a card, the smaller first: the same digit on both sides is never better.
type Card = [usize; 2];

/// The fewest cards for the squares from `low` to `high`, and the last square that many can reach.
fn solve(low: usize, high: usize, upright: bool) -> Option<(Vec<Card>, usize)> {
    let mut squares = (1..).map(|root| root * root).skip_while(|&square| square < low).peekable();
    let mut last = *squares.peek().filter(|&&first| first <= high)?;
    let mut task = Task { upright, numbers: Vec::new(), copies: [0; 10] };
    while let Some(square) = squares.next_if(|&square| square <= high) {
        task.add(square);
        last = square;
    }
    let bound = (task.copies.iter().sum::<usize>() + 1) / 2;
    let mut cards = (bound..).find_map(|count| task.complete(&[], count))?;
    for square in squares {
        task.add(square);
        // If these cards fail, another set of the same size may work.
        match task.complete(&cards, 0).or_else(|| task.complete(&[], cards.len())) {
            Some(found) => (cards, last) = (found, square),
            None => break,
        }
    }
    Some((cards, last))
}

struct Task {
    upright: bool,
    /// The digits of each number to spell. Unless `upright`, a 9 is written as a 6.
    numbers: Vec<Vec<usize>>,
    /// For each digit, the most copies of it in any one number.
    copies: [usize; 10],
}

impl Task {
    fn add(&mut self, number: usize) {
        let text = number.to_string().replace('9', if self.upright { "9" } else { "6" });
        let digits: Vec<usize> = text.bytes().map(|byte| usize::from(byte - b'0')).collect();
        for (digit, copies) in self.copies.iter_mut().enumerate() {
            *copies = digits.iter().filter(|&&own| own == digit).count().max(*copies);
        }
        self.numbers.push(digits);
    }

    /// Adds `more` cards to those `chosen`, so that they spell every number, if that is possible.
    fn complete(&self, chosen: &[Card], more: usize) -> Option<Vec<Card>> {
        let mut missing = self.copies;
        for &digit in chosen.iter().flatten() {
            missing[digit] = missing[digit].saturating_sub(1);
        }
        if missing.iter().sum::<usize>() > 2 * more
            || !self.numbers.iter().all(|digits| spells(digits, chosen, 0, more))
        {
            return None;
        } else if more == 0 {
            return Some(chosen.to_vec());
        }
        // Cards are chosen in sorted order, so that each set is tried once. After a front that is
        // above a missing digit, no later card could show that digit.
        let previous = chosen.last().map_or([0, 0], |&card| card);
        let highest_front = missing.iter().position(|&copies| copies > 0).unwrap_or(9);
        let digits = if self.upright { 10 } else { 9 };
        (previous[0]..=highest_front)
            .flat_map(|front| (front + 1..digits).map(move |back| [front, back]))
            .filter(|&card| card >= previous)
            .find_map(|card| self.complete(&[chosen, &[card]].concat(), more - 1))
    }
}

/// Matches each digit to a card of its own: one whose bit is not yet in `used`, or one of the
/// `blanks` that are still to be chosen. The first card that fits may be wrong, so it tries each.
fn spells(digits: &[usize], cards: &[Card], used: u32, blanks: usize) -> bool {
    if digits.len() <= blanks {
        return true;
    }
    let (digit, rest) = (digits[0], &digits[1..]);
    let mut fitting =
        (0..cards.len()).filter(|&at| used >> at & 1 == 0 && cards[at].contains(&digit));
    fitting.any(|at| spells(rest, cards, used | 1 << at, blanks))
        || (blanks > 0 && spells(rest, cards, used, blanks - 1))
}

const LARGEST: usize = 9999;

fn main() {
    if let Err(error) = answer_each() {
        if error.kind() != io::ErrorKind::BrokenPipe {
            eprintln!("square_cards_search: {error}");
            std::process::exit(1);
        }
    }
}

fn answer_each() -> io::Result<()> {
    let refuse = |cause: String| Err(io::Error::new(io::ErrorKind::InvalidData, cause));
    if std::env::args_os().len() > 1 {
        return refuse("it takes no arguments, and reads `LO HI [upright]` from stdin".into());
    }
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    for line in input.trim_start_matches('\u{feff}').split(['\r', '\n']) {
        let (low, high, upright) = match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] => continue,
            [low, high] => (low, high, false),
            [low, high, word] if word.eq_ignore_ascii_case("upright") => (low, high, true),
            _ => return refuse(format!("a query is `LO HI` or `LO HI upright`, not {line:?}")),
        };
        let (low, high) = (low.parse().unwrap_or(0), high.parse().unwrap_or(0));
        if low == 0 || low > high || high > LARGEST {
            return refuse(format!("a query needs 1 <= LO <= HI <= {LARGEST}, not {line:?}"));
        }
        let reply = solve(low, high, upright).map_or("-1".into(), |(cards, last)| {
            let cards: Vec<_> =
                cards.iter().map(|[front, back]| format!("{front}{back}")).collect();
            format!("{} {last}\n{}", cards.len(), cards.join(" "))
        });
        writeln!(io::stdout(), "{reply}")?;
    }
    Ok(())
}
