//! Square Cards (after Sunday Times Teaser 2716, by Adrian Somerfield).
//!
//! A card has a digit on each side, and a 6 may be turned into a 9. Find the fewest cards K that
//! spell each square from LO to HI, and the LAST square up to which some K cards can go on.
//! Input: lines `LO HI [upright]` with 1 <= LO <= HI <= 10^16; `upright` forbids turning.
//! Output: `K LAST` and a line with such a set of cards, or `-1` for a range with no square.
//!
//! By Hall's theorem, cards spell a number exactly when, for every set of digits, at least as many
//! cards show a digit of the set as the number has digits in it. So a range of squares reduces to
//! one table, the largest demand on each of the 1,024 sets. Choosing how many cards to take of each
//! of the 45 types is then an integer program, which branch and bound solves exactly.
//!
//! Time is O(sqrt LAST - sqrt LO) for the squares, plus the searches, which are exponential in
//! theory and take milliseconds in practice. Memory is a few megabytes.

use console::{Console, Stop};
use squares::DigitTable;
use std::io::Write;

const LARGEST: u64 = 10_000_000_000_000_000;

const HELP: &str = "\
square_cards: the fewest two-sided digit cards that spell each square in a range

usage: square_cards < INPUT

Input:  a query per line, `LO HI` with 1 <= LO <= HI <= 10^16. A 6 may be turned over to be
        a 9, and a 9 to be a 6, unless a third word `upright` forbids it.
Output: a line `K LAST`: K cards are the fewest, and some K cards spell every square from LO
        through LAST. Then a line with such a set. A range with no square gives `-1`.
";

struct Query {
    low: u64,
    high: u64,
    upright: bool,
}

fn main() {
    console::run("square_cards", HELP, &[], solve);
}

fn solve(console: &mut Console) -> Result<(), Stop> {
    let (turning, upright) = (DigitTable::new(false), DigitTable::new(true));
    while console.has_word()? {
        let query = read_query(console)?;
        let table = if query.upright { &upright } else { &turning };
        match puzzle::answer(query.low, query.high, table) {
            Some(answer) => {
                let cards: Vec<String> =
                    answer.cards.iter().map(|(front, back)| format!("{front}{back}")).collect();
                writeln!(console.output, "{} {}\n{}", cards.len(), answer.last, cards.join(" "))?;
            }
            None => writeln!(console.output, "-1")?,
        }
        // The next query may take a second, so this answer should not wait for it.
        console.output.flush()?;
    }
    Ok(())
}

fn read_query(console: &mut Console) -> Result<Query, Stop> {
    let low = console.number("LO", 1..=LARGEST)?;
    if console.peek_on_line()?.is_none() {
        return console.refuse("HI is missing; a query is `LO HI` on one line".into());
    }
    let high = console.number("HI", 1..=LARGEST)?;
    if low > high {
        return console.refuse(format!("LO {low} is above HI {high}"));
    }
    let mut upright = false;
    while console.peek_on_line()?.is_some() {
        let word = console.word()?;
        if upright || !word.eq_ignore_ascii_case("upright") {
            return console
                .refuse(format!("unexpected {word:?}; a query is `LO HI` or `LO HI upright`"));
        }
        upright = true;
    }
    Ok(Query { low, high, upright })
}

/// One query, from its range to its cards.
pub mod puzzle {
    use crate::hall::{self, Card};
    use crate::scan::Scan;
    use crate::search;
    use crate::squares::{self, DigitTable};

    pub struct Answer {
        pub cards: Vec<Card>,
        pub last: u64,
    }

    /// The `table` decides whether cards may be turned. `None` means that the range has no square.
    pub fn answer(low: u64, high: u64, table: &DigitTable) -> Option<Answer> {
        let roots = squares::roots_up_to(low - 1) + 1..squares::roots_up_to(high) + 1;
        if roots.is_empty() {
            return None;
        }
        let mut scan = Scan::new(table, roots.start);
        while scan.next_rise(roots.end).is_some() {}
        let mut budget = scan.demands().counting_bound();
        let mut counts = loop {
            match search::find(scan.demands(), budget) {
                Some(counts) => break counts,
                None => budget += 1,
            }
        };
        // Keep these cards until they fail on a square, and only then search again. The loop ends
        // by 5 * 10^16: the squares from 10^16 to there need more cards than all those below 10^16.
        let failing_root = loop {
            let root = scan.next_rise(u64::MAX).expect("some square needs more cards");
            if !scan.demands().are_met_by(&counts) {
                match search::find(scan.demands(), budget) {
                    Some(others) => counts = others,
                    None => break root,
                }
            }
        };
        let types = hall::card_types(scan.demands().digits()).into_iter().zip(counts);
        let cards = types.flat_map(|(card, count)| vec![card; count as usize]).collect();
        Some(Answer { cards, last: (failing_root - 1).pow(2) })
    }
}

/// Takes the squares in order, and finds the few that raise a demand.
///
/// A square's signature says which digits it has once, and which more than once. Demands only grow,
/// so when no number of this length and signature can raise one, the signature stays harmless.
/// Almost every square then costs only a count of its digits and the test of one bit.
pub mod scan {
    use crate::hall::Demands;
    use crate::squares::{self, DigitTable, Digits, SIGNATURES, TAIL_LIMIT};

    pub struct Scan<'a> {
        table: &'a DigitTable,
        demands: Demands,
        next_root: u64,
        /// A bit for each signature. The bits are valid only for squares of this `length`.
        harmless: Box<[u64; SIGNATURES / 64]>,
        length: u8,
    }

    impl<'a> Scan<'a> {
        pub fn new(table: &'a DigitTable, first_root: u64) -> Scan<'a> {
            let demands = Demands::new(table.distinct_digits());
            let harmless = Box::new([0; SIGNATURES / 64]);
            Scan { table, demands, next_root: first_root, harmless, length: 0 }
        }

        /// The demands of the squares so far.
        pub fn demands(&self) -> &Demands {
            &self.demands
        }

        /// Goes on to the next root below `end` whose square raises a demand, and returns it.
        pub fn next_rise(&mut self, end: u64) -> Option<u64> {
            while self.next_root < end {
                if let Some(root) = self.next_rise_in_block(end) {
                    return Some(root);
                }
            }
            None
        }

        /// A block is a run of squares of one length that differ only in their tails.
        fn next_rise_in_block(&mut self, end: u64) -> Option<u64> {
            let (table, first) = (self.table, self.next_root.pow(2));
            let length = first.to_string().len() as u8;
            if length != self.length {
                self.harmless.fill(0);
                self.length = length;
            }
            let head = first - first % TAIL_LIMIT;
            let limit = (head + TAIL_LIMIT).min(10u64.pow(length.into()));
            let roots = self.next_root..end.min(squares::roots_up_to(limit - 1) + 1);
            self.next_root = roots.end;

            // If the squares are shorter than a tail, this cancels the tail's leading zeros.
            let head_digits = table.digits(first).minus(table.tail_digits(first - head));
            let digits_of = |root: u64| head_digits.plus(table.tail_digits(root * root - head));
            let mut block = roots.map(|root| (root, digits_of(root)));
            loop {
                let (root, digits) = block.find(|&(_, digits)| !self.is_harmless(digits))?;
                if self.include(digits) {
                    self.next_root = root + 1;
                    return Some(root);
                }
            }
        }

        fn is_harmless(&self, digits: Digits) -> bool {
            let signature = digits.signature();
            self.harmless[signature / 64] >> (signature % 64) & 1 == 1
        }

        /// Includes a square, and returns whether a demand rose. It marks a harmless signature.
        #[cold]
        fn include(&mut self, digits: Digits) -> bool {
            // The signature hides all copies after the second. At worst they are all one digit.
            let known = digits.capped_at_two().counts();
            let hidden = self.length - known.iter().sum::<u8>();
            let repeated = (0..10).map(|digit| usize::from(known[digit] == 2) << digit).sum();
            if self.demands.could_rise(&known, hidden, repeated) {
                return self.demands.include(&digits.counts());
            }
            let signature = digits.signature();
            self.harmless[signature / 64] |= 1 << (signature % 64);
            false
        }
    }
}

/// The digits of squares, counted fast enough for a hundred million of them.
pub mod squares {
    /// Ten fields of this width fit in a `u64`, and a count is at most 17.
    const BITS: usize = 6;
    /// A 1 in each field.
    const ONES: u64 = ((1 << (10 * BITS)) - 1) / ((1 << BITS) - 1);
    /// A signature has two bits for each of the ten digits.
    pub const SIGNATURES: usize = 1 << 20;
    /// A number's tail is its last twelve digits, and its head is the rest. Thousands of squares in
    /// a row have the same head, so it is counted only once for them all.
    pub const TAIL_LIMIT: u64 = 1_000_000_000_000;

    /// How many of each digit a number has, in fields of six bits, so that counts add as integers.
    #[derive(Clone, Copy)]
    pub struct Digits(u64);

    impl Digits {
        pub fn plus(self, other: Digits) -> Digits {
            Digits(self.0.wrapping_add(other.0))
        }

        /// A count may go below zero, if `plus` brings it back before it is read.
        pub fn minus(self, other: Digits) -> Digits {
            Digits(self.0.wrapping_sub(other.0))
        }

        pub fn counts(self) -> [u8; 10] {
            std::array::from_fn(|digit| (self.0 >> (BITS * digit)) as u8 % (1 << BITS))
        }

        /// A cap of three would give many more signatures to test, and rule out few more squares.
        pub fn capped_at_two(self) -> Digits {
            // The addition carries into a field's top bit where its count is at least `count`.
            let top = BITS - 1;
            let at_least = |count: u64| (self.0 + ((1 << top) - count) * ONES) >> top & ONES;
            Digits(at_least(1) + at_least(2))
        }

        /// The capped counts, packed into a number below `SIGNATURES`.
        pub fn signature(self) -> usize {
            // A capped count leaves four bits of its field free. So when the product lays the three
            // thirds of the fields over each other, in its top twenty bits, no two counts overlap.
            (self.capped_at_two().0.wrapping_mul(1 << 4 | 1 << 24 | 1 << 44) >> 44) as usize
        }
    }

    /// Counts digits by the rule of a query: unless it is `upright`, every 9 counts as a 6.
    pub struct DigitTable {
        upright: bool,
        /// The counts of 0000 to 9999, so that a tail is counted four digits at a time.
        groups: Box<[u64; 10_000]>,
    }

    impl DigitTable {
        pub fn new(upright: bool) -> DigitTable {
            let count = |group: usize| {
                [1, 10, 100, 1000].iter().map(|unit| one_of(group / unit % 10, upright)).sum()
            };
            DigitTable { upright, groups: Box::new(std::array::from_fn(count)) }
        }

        pub fn distinct_digits(&self) -> usize {
            if self.upright {
                10
            } else {
                9
            }
        }

        pub fn digits(&self, number: u64) -> Digits {
            let count = |digit: u8| one_of(usize::from(digit - b'0'), self.upright);
            Digits(number.to_string().bytes().map(count).sum())
        }

        /// The twelve digits of a tail, with its leading zeros.
        pub fn tail_digits(&self, tail: u64) -> Digits {
            let (high, low) = ((tail / 100_000_000) as u32, (tail % 100_000_000) as u32);
            let groups = [high, low / 10_000, low % 10_000];
            Digits(groups.iter().map(|&group| self.groups[group as usize]).sum())
        }
    }

    /// The fields of a single digit.
    fn one_of(digit: usize, upright: bool) -> u64 {
        let field = if digit == 9 && !upright { 6 } else { digit };
        1 << (BITS * field)
    }

    /// How many positive squares are at most `number`.
    pub fn roots_up_to(number: u64) -> u64 {
        // Above 2^53 the conversion rounds, so the estimate may be off by one either way.
        let mut root = (number as f64).sqrt() as u64 + 1;
        while root * root > number {
            root -= 1;
        }
        root
    }
}

/// Hall's condition as a table. A set of digits is a bit mask, and so an index.
pub mod hall {
    use std::ops::{Add, Sub};

    /// The two digits of a card, the smaller first.
    pub type Card = (usize, usize);

    /// Every card worth having, in order: the same digit on both sides is never better.
    pub fn card_types(digits: usize) -> Vec<Card> {
        (0..digits).flat_map(|front| (front + 1..digits).map(move |back| (front, back))).collect()
    }

    pub fn shows(card: Card, set: usize) -> bool {
        (set >> card.0 | set >> card.1) & 1 == 1
    }

    /// For each set, how many cards show a digit of it, given how many there are of each type.
    pub fn supplies<T>(digits: usize, counts: &[T]) -> Vec<T>
    where
        T: Copy + Default + Add<Output = T> + Sub<Output = T>,
    {
        let mut between = [[T::default(); 10]; 10];
        for ((front, back), &count) in card_types(digits).into_iter().zip(counts) {
            (between[front][back], between[back][front]) = (count, count);
        }
        let mut supplies = vec![T::default(); 1 << digits];
        for (digit, partners) in between[..digits].iter().enumerate() {
            // Adding a digit to a set adds its cards, except those that the set already counts.
            let (without, with) = supplies.split_at_mut(1 << digit);
            with[0] = partners.iter().fold(T::default(), |sum, &count| sum + count);
            for (other, &shared) in partners[..digit].iter().enumerate() {
                let (lower, upper) = with.split_at_mut(1 << other);
                upper.iter_mut().zip(lower).for_each(|(upper, lower)| *upper = *lower - shared);
            }
            with.iter_mut().zip(without).for_each(|(with, without)| *with = *with + *without);
        }
        supplies
    }

    /// For each set, the largest count of its digits in any one number included so far.
    pub struct Demands(Vec<u8>);

    impl Demands {
        pub fn new(digits: usize) -> Demands {
            Demands(vec![0; 1 << digits])
        }

        pub fn digits(&self) -> usize {
            self.0.len().trailing_zeros() as usize
        }

        pub fn by_set(&self) -> &[u8] {
            &self.0
        }

        /// Includes a number with these counts of each digit, and returns whether a demand rose.
        pub fn include(&mut self, counts: &[u8; 10]) -> bool {
            // Demands rarely rise, so check before writing.
            if !self.could_rise(counts, 0, 0) {
                return false;
            }
            let (low, high) = (subset_sums(&counts[..5]), subset_sums(&counts[5..]));
            for (row, &in_high) in self.0.chunks_exact_mut(32).zip(&high) {
                for set in 0..32 {
                    row[set] = row[set].max(low[set] + in_high);
                }
            }
            true
        }

        /// Whether a number could raise a demand, if it has these counts of each digit, and `extra`
        /// more digits that are all in the set `among`.
        pub fn could_rise(&self, counts: &[u8; 10], extra: u8, among: usize) -> bool {
            // A set is its low five digits plus its high five, so the table goes in rows of 32,
            // each a few vector instructions.
            let (low, high) = (subset_sums(&counts[..5]), subset_sums(&counts[5..]));
            // A set gets the extra digits if either of its halves has a digit of `among`.
            let extra_if = |set: usize| if set & among != 0 { extra } else { 0 };
            let low_extra: [u8; 32] = std::array::from_fn(extra_if);
            let mut excess = [0; 32];
            for (index, (row, &in_high)) in self.0.chunks_exact(32).zip(&high).enumerate() {
                let high_extra = extra_if(32 * index);
                for set in 0..32 {
                    let most = low[set] + in_high + low_extra[set].max(high_extra);
                    excess[set] |= most.saturating_sub(row[set]);
                }
            }
            excess != [0; 32]
        }

        pub fn are_met_by(&self, counts: &[i64]) -> bool {
            let supplies = supplies(self.digits(), counts);
            supplies.iter().zip(&self.0).all(|(&supply, &demand)| supply >= i64::from(demand))
        }

        /// A lower bound on the cards: one for each digit of the longest number, and a side for each
        /// copy of a digit that some number needs.
        pub fn counting_bound(&self) -> i64 {
            let sides: i64 = (0..self.digits()).map(|digit| i64::from(self.0[1 << digit])).sum();
            i64::from(self.0[self.0.len() - 1]).max((sides + 1) / 2)
        }
    }

    /// For each subset of five counts, their sum. It works on eight subsets at once, a byte for each.
    fn subset_sums(five: &[u8]) -> [u8; 32] {
        let spread = |index: usize, subsets| u64::from(five[index]) * u64::from_le_bytes(subsets);
        let first_three = spread(0, [0, 1, 0, 1, 0, 1, 0, 1])
            + spread(1, [0, 0, 1, 1, 0, 0, 1, 1])
            + spread(2, [0, 0, 0, 0, 1, 1, 1, 1]);
        let (fourth, fifth) = (spread(3, [1; 8]), spread(4, [1; 8]));
        let mut sums = [0; 32];
        for (eight, others) in sums.chunks_exact_mut(8).zip([0, fourth, fifth, fourth + fifth]) {
            eight.copy_from_slice(&(first_three + others).to_le_bytes());
        }
        sums
    }
}

/// Branch and bound over how many cards of each type to take.
///
/// Branches are pruned by LP duality. Give each set a dual value of 0 or more, and let a card's
/// value be the sum over the sets of which it shows a digit. Cards that meet the demands are worth
/// at least the sum of each demand times its dual value. A branch that cannot reach that sum is
/// infeasible. `simplex` finds the best dual values in floating point, but every proof and every
/// solution is checked here in integers, so rounding errors can only cost time.
pub mod search {
    use crate::hall::{self, Demands};
    use crate::simplex::Relaxation;

    /// Dual values are clamped to this, so that the integer sums cannot overflow.
    const MAX_DUAL: f64 = 1e3;
    /// Dual values become integers at this scale, far finer than the simplex method's tolerance.
    const DUAL_SCALE: f64 = 1e9;

    /// How often the down or the up branch on a card type was tried, and was infeasible.
    #[derive(Clone, Copy)]
    struct History {
        tried: f64,
        infeasible: f64,
    }

    /// How many of each card type meet the demands with at most `budget` cards, if any do.
    pub fn find(demands: &Demands, budget: i64) -> Option<Vec<i64>> {
        let root = Relaxation::new(demands, budget);
        let mut history = vec![[History { tried: 1.0, infeasible: 1.0 }; 2]; root.upper.len()];
        let mut pending: Vec<(Relaxation, Option<(usize, usize)>)> = vec![(root, None)];
        while let Some((mut branch, origin)) = pending.pop() {
            let (fractions, is_solved) = branch.solve(budget);
            let is_infeasible = is_proved_infeasible(demands, budget, &branch);
            if let Some((card, side)) = origin {
                history[card][side].tried += 1.0;
                history[card][side].infeasible += f64::from(u8::from(is_infeasible));
            }
            if is_infeasible {
                continue;
            } else if !is_solved {
                // Rounding errors have corrupted the basis, so the children must not inherit it.
                branch.restart();
            }
            let rounded: Vec<i64> =
                fractions.iter().map(|count| (count.round() as i64).clamp(0, budget)).collect();
            if rounded.iter().sum::<i64>() <= budget && demands.are_met_by(&rounded) {
                return Some(rounded);
            }
            let card = match branching_type(demands, &branch, &fractions, &history) {
                Some(card) => card,
                // Every count is fixed, and `is_proved_infeasible` has checked them.
                None => return Some(branch.upper),
            };
            let split = (fractions[card] as i64).clamp(branch.lower[card], branch.upper[card] - 1);
            let mut more = branch.clone();
            more.lower[card] = split + 1;
            branch.upper[card] = split;
            pending.push((branch, Some((card, 0))));
            pending.push((more, Some((card, 1))));
        }
        None
    }

    /// The card type to branch on. Infeasibility appears soonest where the count is far from an
    /// integer, the digits are on few cards, and earlier branches were often infeasible.
    fn branching_type(
        demands: &Demands,
        branch: &Relaxation,
        fractions: &[f64],
        history: &[[History; 2]],
    ) -> Option<usize> {
        let (types, supplies) =
            (hall::card_types(demands.digits()), hall::supplies(demands.digits(), fractions));
        let score = |card: usize| {
            let cards_with = |digit: usize| supplies[1 << digit].max(1.0);
            let failures: f64 =
                history[card].iter().map(|side| side.infeasible / side.tried).product();
            let distance = (fractions[card] - fractions[card].round()).abs();
            distance * failures / (cards_with(types[card].0) * cards_with(types[card].1))
        };
        let unfixed = (0..types.len()).filter(|&card| branch.lower[card] < branch.upper[card]);
        unfixed.max_by(|&one, &other| score(one).total_cmp(&score(other)))
    }

    fn is_proved_infeasible(demands: &Demands, budget: i64, branch: &Relaxation) -> bool {
        let mut remaining = budget - branch.lower.iter().sum::<i64>();
        if remaining < 0 || !demands.are_met_by(&branch.upper) {
            return true;
        }
        // Any non-negative dual values give a valid bound, so rounding them is safe.
        let scaled =
            |(set, dual): (usize, f64)| (set, (dual.clamp(0.0, MAX_DUAL) * DUAL_SCALE) as i64);
        let duals: Vec<(usize, i64)> = branch.duals().into_iter().map(scaled).collect();
        let needed: i64 =
            duals.iter().map(|&(set, dual)| dual * i64::from(demands.by_set()[set])).sum();
        let value_of = |card| {
            duals.iter().filter(|entry| hall::shows(card, entry.0)).map(|entry| entry.1).sum()
        };
        let mut values: Vec<(i64, usize)> =
            hall::card_types(demands.digits()).into_iter().map(value_of).zip(0..).collect();
        // Take the required cards, then spend the rest of the budget on the most valuable types.
        values.sort_unstable();
        let mut reachable = 0;
        for &(value, card) in values.iter().rev() {
            let extra = remaining.min(branch.upper[card] - branch.lower[card]);
            reachable += value * (branch.lower[card] + extra);
            remaining -= extra;
        }
        reachable < needed
    }
}

/// The LP relaxation, in which the counts may be fractions, by the dual simplex method.
///
/// A basis is one tight constraint for each card type. Each pivot brings in the most violated
/// constraint, until none is violated. A branch starts from its parent's basis, so needs few pivots.
pub mod simplex {
    use crate::hall::{self, Card, Demands};

    /// A smaller violation or pivot element is treated as a rounding error.
    const TOLERANCE: f64 = 1e-6;
    /// More than is needed in practice. Stopping early would only weaken the bound.
    const MAX_PIVOTS: usize = 1000;
    /// Slightly uneven costs break the ties that could make the method cycle.
    const PERTURBATION: f64 = 1e-5;
    /// A total this far over the budget cannot be due to the perturbation or to rounding.
    const BUDGET_MARGIN: f64 = 0.01;

    #[derive(Clone, Copy)]
    enum Constraint {
        Demand { set: usize },
        Lower { card: usize },
        Upper { card: usize },
    }

    /// A constraint of the basis, which holds with equality.
    #[derive(Clone)]
    struct Tight {
        constraint: Constraint,
        /// The change in counts that gives this constraint a slack of 1, and keeps the others tight.
        direction: Vec<f64>,
        /// The dual value: what that change costs in cards. It is never negative.
        dual: f64,
    }

    #[derive(Clone)]
    pub struct Relaxation<'a> {
        /// The bounds on the count of each card type.
        pub lower: Vec<i64>,
        pub upper: Vec<i64>,
        demands: &'a Demands,
        types: Vec<Card>,
        basis: Vec<Tight>,
    }

    impl<'a> Relaxation<'a> {
        /// Allows from 0 to `upper` cards of each type.
        pub fn new(demands: &'a Demands, upper: i64) -> Relaxation<'a> {
            let types = hall::card_types(demands.digits());
            let (count, basis) = (types.len(), first_basis(types.len()));
            Relaxation { lower: vec![0; count], upper: vec![upper; count], demands, types, basis }
        }

        /// Returns the count of each type, and whether they meet every constraint and the budget.
        pub fn solve(&mut self, budget: i64) -> (Vec<f64>, bool) {
            let mut counts = vec![0.0; self.types.len()];
            for tight in &self.basis {
                add(&mut counts, self.right_side(tight.constraint), &tight.direction);
            }
            for _ in 0..MAX_PIVOTS {
                // The total only grows, so stop once it is over the budget.
                if counts.iter().sum::<f64>() > budget as f64 + BUDGET_MARGIN {
                    break;
                }
                let (constraint, violation) = match self.most_violated(&counts) {
                    Some(violated) => violated,
                    None => return (counts, true),
                };
                match self.pivot(constraint) {
                    Some(direction) => add(&mut counts, violation, direction),
                    None => break,
                }
            }
            (counts, false)
        }

        /// Returns to the first basis, which discards any rounding errors.
        pub fn restart(&mut self) {
            self.basis = first_basis(self.types.len());
        }

        /// The sets whose demands are in the basis, each with its dual value.
        pub fn duals(&self) -> Vec<(usize, f64)> {
            let dual_of = |tight: &Tight| match tight.constraint {
                Constraint::Demand { set } => Some((set, tight.dual)),
                _ => None,
            };
            self.basis.iter().filter_map(dual_of).collect()
        }

        /// A constraint says that the counts, each times its `coefficient`, add up to at least this.
        fn right_side(&self, constraint: Constraint) -> f64 {
            match constraint {
                Constraint::Demand { set } => f64::from(self.demands.by_set()[set]),
                Constraint::Lower { card } => self.lower[card] as f64,
                Constraint::Upper { card } => -self.upper[card] as f64,
            }
        }

        fn coefficient(&self, constraint: Constraint, of_card: usize) -> f64 {
            match constraint {
                Constraint::Demand { set } => {
                    f64::from(u8::from(hall::shows(self.types[of_card], set)))
                }
                Constraint::Lower { card } => f64::from(u8::from(card == of_card)),
                Constraint::Upper { card } => -f64::from(u8::from(card == of_card)),
            }
        }

        /// A violation is divided by the size of its set, as small sets lead to fewer pivots.
        fn most_violated(&self, counts: &[f64]) -> Option<(Constraint, f64)> {
            let (mut worst, mut worst_score) = (None, 0.0);
            let mut consider = |constraint: Constraint, left_side: f64, digits: usize| {
                let violation = self.right_side(constraint) - left_side;
                if violation > TOLERANCE && violation > worst_score * f64::from(digits.count_ones())
                {
                    worst = Some((constraint, violation));
                    worst_score = violation / f64::from(digits.count_ones());
                }
            };
            for (card, &count) in counts.iter().enumerate() {
                consider(Constraint::Lower { card }, count, 1);
                consider(Constraint::Upper { card }, -count, 1);
            }
            for (set, &supply) in hall::supplies(self.demands.digits(), counts).iter().enumerate() {
                consider(Constraint::Demand { set }, supply, set);
            }
            worst
        }

        /// Brings `constraint` into the basis by the dual ratio test, and returns its direction.
        fn pivot(&mut self, constraint: Constraint) -> Option<&[f64]> {
            let coefficients: Vec<f64> =
                (0..self.types.len()).map(|card| self.coefficient(constraint, card)).collect();
            let elements: Vec<f64> =
                self.basis.iter().map(|tight| dot(&tight.direction, &coefficients)).collect();
            // Among near ties this prefers a large pivot element, as a small one magnifies errors.
            let ratio =
                |index: usize| (self.basis[index].dual.max(0.0) + TOLERANCE) / elements[index];
            let candidates = (0..elements.len()).filter(|&index| elements[index] > TOLERANCE);
            let leaving = candidates.min_by(|&one, &other| ratio(one).total_cmp(&ratio(other)))?;
            let (old, element) = (&self.basis[leaving], elements[leaving]);
            let direction: Vec<f64> = old.direction.iter().map(|change| change / element).collect();
            let dual = old.dual / element;
            for (tight, &element) in self.basis.iter_mut().zip(&elements) {
                add(&mut tight.direction, -element, &direction);
                tight.dual -= element * dual;
            }
            self.basis[leaving] = Tight { constraint, direction, dual };
            Some(&self.basis[leaving].direction)
        }
    }

    /// The basis in which every count is at its lower bound.
    fn first_basis(types: usize) -> Vec<Tight> {
        let at_lower_bound = |card: usize| Tight {
            constraint: Constraint::Lower { card },
            direction: (0..types).map(|other| f64::from(u8::from(other == card))).collect(),
            dual: 1.0 + PERTURBATION * (card as f64).sin(),
        };
        (0..types).map(at_lower_bound).collect()
    }

    fn dot(one: &[f64], other: &[f64]) -> f64 {
        one.iter().zip(other).map(|(one, other)| one * other).sum()
    }

    fn add(target: &mut [f64], times: f64, direction: &[f64]) {
        target.iter_mut().zip(direction).for_each(|(value, change)| *value += times * change);
    }
}

/// Command-line flags, buffered input and output, and errors that name the input line.
///
/// A submission cannot import a file, so all three have a copy. A test keeps the copies equal.
pub mod console {
    use std::ffi::OsString;
    use std::io::{self, BufWriter, ErrorKind, Read, Stdout, Write};
    use std::ops::RangeInclusive;
    use std::{env, process};

    /// The size of a pipe's buffer on Linux.
    const BUFFER_BYTES: usize = 1 << 16;
    /// Longer than any valid word, and short enough to quote in an error.
    const LONGEST_WORD: usize = 40;
    const CTRL_Z: u8 = 0x1a;

    /// Why a program ends early.
    pub enum Stop {
        Argument(OsString),
        Input { line: u64, cause: String },
        Output(io::Error),
    }

    impl From<io::Error> for Stop {
        fn from(error: io::Error) -> Stop {
            Stop::Output(error)
        }
    }

    pub struct Console {
        /// Flushed before each wait for input, so that a person at a terminal sees every answer.
        pub output: BufWriter<Stdout>,
        buffer: Vec<u8>,
        position: usize,
        filled: usize,
        ended: bool,
        line: u64,
        word: Vec<u8>,
    }

    /// Runs `solve` as the program `name`, which takes `--help` and the given `flags`.
    pub fn run(
        name: &str,
        help: &str,
        flags: &[&str],
        solve: fn(&mut Console) -> Result<(), Stop>,
    ) {
        let mut console = Console {
            output: BufWriter::with_capacity(BUFFER_BYTES, io::stdout()),
            buffer: vec![0; BUFFER_BYTES],
            position: 0,
            filled: 0,
            ended: false,
            line: 1,
            word: Vec::new(),
        };
        let unknown = env::args_os().skip(1).find(|given| flags.iter().all(|flag| given != flag));
        let outcome = if has_flag("--help") || has_flag("-h") {
            console.output.write_all(help.as_bytes()).map_err(Stop::Output)
        } else if let Some(argument) = unknown {
            Err(Stop::Argument(argument))
        } else {
            console.skip_byte_order_mark().and_then(|()| solve(&mut console))
        };
        let flushed = console.output.flush().map_err(Stop::Output);
        let (status, message) = match outcome.and(flushed) {
            Ok(()) => return,
            Err(Stop::Output(error)) if error.kind() == ErrorKind::BrokenPipe => return,
            Err(Stop::Output(error)) => (1, format!("cannot write the output: {error}")),
            Err(Stop::Input { line, cause }) => (1, format!("line {line}: {cause}")),
            Err(Stop::Argument(given)) => (2, format!("unknown argument {given:?}; see --help")),
        };
        // If stderr is closed too, only the exit status reports the error.
        let _ = writeln!(io::stderr(), "{name}: {message}");
        process::exit(status);
    }

    pub fn has_flag(flag: &str) -> bool {
        env::args_os().skip(1).any(|given| given == flag)
    }

    pub fn ends_word(byte: u8) -> bool {
        byte.is_ascii_whitespace() || byte == CTRL_Z
    }

    impl Console {
        /// Moves to the next word, and returns whether there is one.
        #[inline]
        pub fn has_word(&mut self) -> Result<bool, Stop> {
            let (mut previous, mut after_ctrl_z) = (0, false);
            while let Some(byte) = self.peek()? {
                if !ends_word(byte) {
                    if after_ctrl_z {
                        return self.refuse("text follows a Ctrl-Z, the end-of-file mark".into());
                    }
                    return Ok(true);
                }
                self.line += u64::from(byte == b'\r' || (byte == b'\n' && previous != b'\r'));
                after_ctrl_z |= byte == CTRL_Z;
                previous = byte;
                self.consume(1);
            }
            Ok(false)
        }

        /// Moves to the next word if it is on this line, and returns its first byte.
        #[inline]
        pub fn peek_on_line(&mut self) -> Result<Option<u8>, Stop> {
            loop {
                match self.peek()? {
                    Some(b' ' | b'\t') => self.consume(1),
                    other => return Ok(other.filter(|&byte| !ends_word(byte))),
                }
            }
        }

        /// Reads the word that starts here. A word that is too long is truncated.
        pub fn word(&mut self) -> Result<String, Stop> {
            self.read_word()?;
            self.word_as_text()
        }

        /// Reads the word that starts here as a number. An error calls it `name`.
        pub fn number(&mut self, name: &str, range: RangeInclusive<u64>) -> Result<u64, Stop> {
            self.read_word()?;
            let append = |number: u64, &byte: &u8| {
                number.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?.into())
            };
            match self.word.iter().try_fold(0, append) {
                Some(number) if range.contains(&number) => Ok(number),
                _ => {
                    let ((low, high), word) = (range.into_inner(), self.word_as_text()?);
                    self.refuse(format!(
                        "{name} must be a number from {low} to {high}, not {word:?}"
                    ))
                }
            }
        }

        /// Returns an input error for the current line.
        pub fn refuse<T>(&self, cause: String) -> Result<T, Stop> {
            let line = self.line;
            Err(Stop::Input { line, cause })
        }

        pub fn line(&self) -> u64 {
            self.line
        }

        /// The buffered bytes. The slice is empty only at the end of input.
        #[inline]
        pub fn unread(&mut self) -> Result<&[u8], Stop> {
            if self.position == self.filled {
                self.refill()?;
            }
            Ok(&self.buffer[self.position..self.filled])
        }

        pub fn consume(&mut self, bytes: usize) {
            self.position += bytes;
        }

        /// Like `consume`, for bytes that contain `lines` line endings.
        pub fn consume_lines(&mut self, lines: usize, bytes: usize) {
            self.line += lines as u64;
            self.consume(bytes);
        }

        #[inline]
        pub fn peek(&mut self) -> Result<Option<u8>, Stop> {
            Ok(self.unread()?.first().copied())
        }

        fn read_word(&mut self) -> Result<(), Stop> {
            self.word.clear();
            while let Some(byte) = self.peek()?.filter(|&byte| !ends_word(byte)) {
                if self.word.len() == LONGEST_WORD {
                    self.word.extend_from_slice(b"...");
                    break;
                }
                self.word.push(byte);
                self.consume(1);
            }
            Ok(())
        }

        fn word_as_text(&self) -> Result<String, Stop> {
            let has_utf16_mark = matches!(self.word[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
            if has_utf16_mark || self.word.contains(&0) {
                return self.refuse("the input is UTF-16 or binary; save it as UTF-8 text".into());
            }
            Ok(String::from_utf8_lossy(&self.word).into_owned())
        }

        #[cold]
        fn refill(&mut self) -> Result<(), Stop> {
            self.output.flush()?;
            // A terminal reports the end of input only once, and another read would block.
            while self.position == self.filled && !self.ended {
                match io::stdin().read(&mut self.buffer) {
                    Ok(bytes) => (self.position, self.filled, self.ended) = (0, bytes, bytes == 0),
                    Err(error) if error.kind() == ErrorKind::Interrupted => {}
                    Err(error) => return self.refuse(format!("cannot read the input: {error}")),
                }
            }
            Ok(())
        }

        fn skip_byte_order_mark(&mut self) -> Result<(), Stop> {
            for (index, byte) in "\u{feff}".bytes().enumerate() {
                if self.peek()? == Some(byte) {
                    self.consume(1);
                } else if index == 0 {
                    break;
                } else {
                    return self.refuse("the first character is not ASCII".into());
                }
            }
            Ok(())
        }
    }
}
