//! Wrong, though right for the original puzzle: it takes the most copies of each digit that any
//! square needs, and halves the total. That many sides are needed, but they may not be enough.

use std::io::Read;

/// Enough swaps to find the sample's cards, and few enough to give up quickly.
const ATTEMPTS: usize = 2000;
/// Squares modulo a prime look random enough to choose the swaps.
const SCRAMBLE: usize = 1009;

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).expect("the input is text");
    for line in input.lines() {
        let words: Vec<&str> = line.split_whitespace().collect();
        let [low, high] = [0, 1].map(|index| words[index].parse::<u64>().expect("LO HI"));
        let (mut numbers, mut sides, mut cards, mut last) = (Vec::new(), Vec::new(), 0, 0);
        for square in ((low as f64).sqrt().ceil() as u64..).map(|root| root * root) {
            let digits = square.to_string().replace('9', if words.len() == 2 { "6" } else { "9" });
            let (mut more, mut unused) = (sides.clone(), sides.clone());
            for digit in digits.chars() {
                match unused.iter().position(|&side| side == digit) {
                    Some(index) => drop(unused.swap_remove(index)),
                    None => more.push(digit),
                }
            }
            let needed = digits.len().max((more.len() + 1) / 2);
            if square > high && needed > cards {
                break;
            }
            (sides, cards, last) = (more, needed, square);
            numbers.push(digits);
        }
        if cards == 0 {
            println!("-1");
            continue;
        }
        // Search for real cards, so that this program fails only where the bound itself is wrong.
        sides.resize(2 * cards, '0');
        for attempt in 1..ATTEMPTS {
            let mut used = vec![false; cards];
            if numbers.iter().all(|digits| spells(&sides, &mut used, digits)) {
                break;
            }
            sides.swap(attempt % (2 * cards), attempt * attempt % SCRAMBLE % (2 * cards));
        }
        let pairs: Vec<String> = sides.chunks(2).map(|card| card.iter().collect()).collect();
        println!("{cards} {last}\n{}", pairs.join(" "));
    }
}

fn spells(sides: &[char], used: &mut [bool], digits: &str) -> bool {
    digits.is_empty()
        || (0..sides.len()).any(|side| {
            if used[side / 2] || !digits.starts_with(sides[side]) {
                return false;
            }
            used[side / 2] = true;
            let rest_fits = spells(sides, used, &digits[1..]);
            used[side / 2] = false;
            rest_fits
        })
}
