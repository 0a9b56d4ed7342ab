//! A reference that does not use Hall's condition. It starts with blank cards, and spells square
//! after square in every possible way, writing a digit on a blank side where it must.

use std::collections::HashSet;
use std::io::Read;

/// Each card is the set of its digits, as a bit mask with at most two bits.
type Deck = Vec<u16>;

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).expect("the input is text");
    for line in input.lines().filter(|line| !line.trim().is_empty()) {
        let words: Vec<&str> = line.split_whitespace().collect();
        let [low, high] = [0, 1].map(|index| words[index].parse::<u64>().expect("LO HI"));
        let digits = |square: u64| -> Vec<u8> {
            let turn = |digit| if digit == 9 && words.len() == 2 { 6 } else { digit };
            square.to_string().bytes().map(|byte| turn(byte - b'0')).collect()
        };
        let mut squares =
            (1..).map(|root| root * root).skip_while(|&square| square < low).peekable();
        let (mut numbers, mut last) = (Vec::new(), 0);
        while let Some(square) = squares.next_if(|&square| square <= high) {
            numbers.push(digits(square));
            last = square;
        }
        if numbers.is_empty() {
            println!("-1");
            continue;
        }
        let mut deck =
            (1..).find_map(|cards| find_deck(&numbers, cards)).expect("enough cards always do");
        for square in squares {
            numbers.push(digits(square));
            match find_deck(&numbers, deck.len()) {
                Some(other) => (deck, last) = (other, square),
                None => break,
            }
        }
        let sides = |card: u16| {
            format!("{}{}", card.max(1).trailing_zeros(), 15 - card.max(1).leading_zeros())
        };
        let mut cards: Vec<String> = deck.into_iter().map(sides).collect();
        cards.sort();
        println!("{} {last}\n{}", cards.len(), cards.join(" "));
    }
}

fn find_deck(numbers: &[Vec<u8>], cards: usize) -> Option<Deck> {
    let copies = |digit| {
        numbers.iter().map(|number| number.iter().filter(|&&own| own == digit).count()).max()
    };
    let most_copies = (0..10).filter_map(copies).collect();
    Search { numbers, most_copies, failed: HashSet::new() }.spell(0, 0, Vec::new(), vec![0; cards])
}

struct Search<'a> {
    numbers: &'a [Vec<u8>],
    most_copies: Vec<usize>,
    failed: HashSet<(usize, usize, Deck, Deck)>,
}

impl Search<'_> {
    /// Continues from digit `place` of a number, with the `used` cards on the table.
    fn spell(
        &mut self,
        number: usize,
        place: usize,
        mut used: Deck,
        mut unused: Deck,
    ) -> Option<Deck> {
        let deck = [&used[..], &unused[..]].concat();
        let digit = match self.numbers.get(number).map(|digits| digits.get(place)) {
            None => return Some(deck),
            Some(None) => return self.spell(number + 1, 0, Vec::new(), deck),
            Some(Some(&digit)) => digit,
        };
        used.sort_unstable();
        unused.sort_unstable();
        if !self.has_enough_sides(&deck)
            || !self.failed.insert((number, place, used.clone(), unused.clone()))
        {
            return None;
        }
        (0..unused.len()).rev().find_map(|index| {
            let card = unused[index] | 1 << digit;
            if card.count_ones() > 2 {
                return None;
            }
            let (used, unused) =
                ([&used[..], &[card]].concat(), [&unused[..index], &unused[index + 1..]].concat());
            self.spell(number, place + 1, used, unused)
        })
    }

    /// Whether there is a blank side for each copy of a digit that is still to be written.
    fn has_enough_sides(&self, deck: &[u16]) -> bool {
        let written = |digit: usize| deck.iter().filter(|&&card| card >> digit & 1 == 1).count();
        (0..10).map(|digit| written(digit).max(self.most_copies[digit])).sum::<usize>()
            <= 2 * deck.len()
    }
}
