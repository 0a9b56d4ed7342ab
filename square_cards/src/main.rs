//! Square Cards (after Sunday Times Teaser 2716, by Adrian Somerfield).
//!
//! A card has a digit on each side, and a 6 may be turned into a 9. Find the fewest cards K that
//! spell each square from LO to HI, and the LAST square up to which some K cards can go on.
//! Input: lines `LO HI [upright]` with 1 <= LO <= HI <= 10^16; `upright` forbids turning.
//! Output: `K LAST` and a line with such a set of cards, or `-1` for a range with no square.
//!
//! By Hall's theorem, cards spell a number exactly when every set of digits is borne by at least as
//! many cards as the number has digits in that set. So any run of squares folds into one table,
//! the largest demand on each of the 1,024 sets. What is left is to choose how many cards of each
//! of the 45 types to take, which branch and bound does exactly.
//!
//! Time is O(sqrt LAST - sqrt LO) for the squares, plus the searches, which are exponential in
//! theory and take milliseconds in practice. Memory is a few megabytes.

use console::{Console, Stop};
use puzzle::Query;
use squares::Tally;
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

fn main() {
    console::run("square_cards", HELP, &[], solve);
}

fn solve(console: &mut Console) -> Result<(), Stop> {
    let tally = Tally::default();
    while console.has_word()? {
        match puzzle::answer(&read_query(console)?, &tally) {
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
    use crate::hall::{self, Card, Demands};
    use crate::search;
    use crate::squares::{self, Seen, Tally};

    pub struct Query {
        pub low: u64,
        pub high: u64,
        pub upright: bool,
    }

    pub struct Answer {
        pub cards: Vec<Card>,
        pub last: u64,
    }

    pub fn answer(query: &Query, tally: &Tally) -> Option<Answer> {
        let roots = squares::roots_up_to(query.low - 1) + 1..squares::roots_up_to(query.high) + 1;
        if roots.is_empty() {
            return None;
        }
        // Where cards may be turned, every 9 counts as a 6, which leaves nine digits.
        let mut demands = Demands::new(if query.upright { 10 } else { 9 });
        let mut seen = Seen::default();
        let mut raises = |demands: &mut Demands, root: u64| {
            let digits = tally.digits(root * root, query.upright);
            seen.insert(digits) && demands.include(&digits.counts())
        };
        for root in roots.clone() {
            raises(&mut demands, root);
        }
        let mut budget = demands.counting_bound();
        let mut counts = loop {
            match search::find(&demands, budget) {
                Some(counts) => break counts,
                None => budget += 1,
            }
        };
        // Go on with these cards until a square defeats them, and only then look for others.
        // That ends by 5 * 10^16: the squares from 10^16 to there need more than all below 10^16.
        let mut root = roots.end;
        loop {
            if raises(&mut demands, root) && !demands.are_met_by(&counts) {
                match search::find(&demands, budget) {
                    Some(others) => counts = others,
                    None => break,
                }
            }
            root += 1;
        }
        let types = hall::card_types(demands.digits()).into_iter().zip(counts);
        let cards = types.flat_map(|(card, count)| vec![card; count as usize]).collect();
        Some(Answer { cards, last: (root - 1).pow(2) })
    }
}

/// The digits of squares, counted fast enough for a hundred million of them.
pub mod squares {
    const BITS: usize = 6;

    /// How many of each digit a number has, in fields of six bits, so that counts add as integers.
    #[derive(Clone, Copy)]
    pub struct Digits(u64);

    impl Digits {
        pub fn counts(self) -> [u8; 10] {
            std::array::from_fn(|digit| (self.0 >> (BITS * digit)) as u8 % (1 << BITS))
        }
    }

    /// The digits of 0000 to 9999.
    pub struct Tally(Vec<u64>);

    impl Default for Tally {
        fn default() -> Tally {
            let count = |group: usize| {
                [1, 10, 100, 1000].iter().map(|unit| 1 << (BITS * (group / unit % 10))).sum()
            };
            Tally((0..10_000).map(count).collect())
        }
    }

    impl Tally {
        /// The digits of a positive number. Unless `upright`, a 9 is counted as a 6.
        #[inline]
        pub fn digits(&self, number: u64, upright: bool) -> Digits {
            let (mut rest, mut fields) = (number, 0);
            while rest >= 10_000 {
                fields += self.0[(rest % 10_000) as usize];
                rest /= 10_000;
            }
            let leading_zeros =
                u64::from(rest < 10) + u64::from(rest < 100) + u64::from(rest < 1000);
            fields += self.0[rest as usize] - leading_zeros;
            let turned = if upright { 0 } else { fields >> (BITS * 9) };
            Digits(fields - (turned << (BITS * 9)) + (turned << (BITS * 6)))
        }
    }

    /// Most squares have the digits of an earlier one. This keeps a bit for each multiset of digits,
    /// which for all numbers of up to 17 digits is one megabyte, and so stays in the cache.
    pub struct Seen {
        bits: Vec<u64>,
        /// At `[digit][length]`: the multisets of fewer than `length` digits, none above `digit`.
        fewer: [[u32; 32]; 10],
    }

    impl Default for Seen {
        fn default() -> Seen {
            let mut fewer = [[0; 32]; 10];
            for digit in 0..10 {
                for length in 1..32 {
                    fewer[digit][length] = fewer[digit][length - 1]
                        + digit.checked_sub(1).map_or(1, |lower| fewer[lower][length]);
                }
            }
            Seen { bits: Vec::new(), fewer }
        }
    }

    impl Seen {
        /// Tells whether `digits` is new.
        #[inline]
        pub fn insert(&mut self, digits: Digits) -> bool {
            // The product leaves in each field the sum of the fields up to it. From those sums, the
            // combinatorial number system gives each multiset its own index, with none wasted.
            let sums = digits.0.wrapping_mul((0..10).map(|digit| 1 << (BITS * digit)).sum());
            let skipped = |digit: usize| self.fewer[digit][(sums >> (BITS * digit)) as usize % 32];
            let index = (0..10).map(skipped).sum::<u32>() as usize;
            let (word, bit) = (index / 64, 1 << (index % 64));
            if word >= self.bits.len() {
                self.bits.resize(word + 1, 0);
            }
            let is_new = self.bits[word] & bit == 0;
            self.bits[word] |= bit;
            is_new
        }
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

    pub fn bears(card: Card, set: usize) -> bool {
        (set >> card.0 | set >> card.1) & 1 == 1
    }

    /// For each set, how many cards bear a digit of it, given how many there are of each type.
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
            // A new digit brings its own cards, but for those that the set has counted already.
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

    /// For each set, the most digits of it in any one number included so far.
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

        /// Includes a number with these counts of each digit, and tells whether a demand rose.
        pub fn include(&mut self, counts: &[u8; 10]) -> bool {
            // A set is its low five digits plus its high five, so the table goes in rows of 32,
            // each a few vector instructions.
            let (low, high) = (subset_sums(&counts[..5]), subset_sums(&counts[5..]));
            // Demands seldom rise, so look before writing.
            let mut excess = [0; 32];
            for (row, &in_high) in self.0.chunks_exact(32).zip(&high) {
                for set in 0..32 {
                    excess[set] |= (low[set] + in_high).saturating_sub(row[set]);
                }
            }
            if excess == [0; 32] {
                return false;
            }
            for (set, demand) in self.0.iter_mut().enumerate() {
                *demand = (low[set % 32] + high[set / 32]).max(*demand);
            }
            true
        }

        pub fn are_met_by(&self, counts: &[i64]) -> bool {
            let supplies = supplies(self.digits(), counts);
            supplies.iter().zip(&self.0).all(|(&supply, &demand)| supply >= i64::from(demand))
        }

        /// No fewer cards can do: one for each digit of the longest number, and a side for each
        /// copy of a digit that some number needs.
        pub fn counting_bound(&self) -> i64 {
            let sides: i64 = (0..self.digits()).map(|digit| i64::from(self.0[1 << digit])).sum();
            i64::from(self.0[self.0.len() - 1]).max((sides + 1) / 2)
        }
    }

    fn subset_sums(five: &[u8]) -> [u8; 32] {
        let mut sums = [0; 32];
        for set in 1..32 {
            sums[set] = sums[set & (set - 1)] + five[set.trailing_zeros() as usize];
        }
        sums
    }
}

/// Branch and bound over how many cards of each type to take.
///
/// Give each set a weight, and let a card earn the weights of the sets that it bears. Cards that
/// meet the demands earn at least the weighted sum of the demands, so a branch whose cards cannot
/// earn that much is empty. Weight on one set gives "the largest demand", and equal weights on
/// disjoint sets give "a card serves two parts at most"; `simplex` finds the best weights of all.
/// Its floats only advise: each verdict is reached here, in integers, and the search never gives up.
pub mod search {
    use crate::hall::{self, Demands};
    use crate::simplex::Relaxation;

    /// How often each side of a split, fewer cards of a type or more, was tried and was empty.
    #[derive(Clone, Copy)]
    struct Record {
        tried: f64,
        empty: f64,
    }

    /// How many of each card type meet the demands with at most `budget` cards, if any do.
    pub fn find(demands: &Demands, budget: i64) -> Option<Vec<i64>> {
        let root = Relaxation::new(demands, budget);
        let mut records = vec![[Record { tried: 1.0, empty: 1.0 }; 2]; root.most.len()];
        let mut pending: Vec<(Relaxation, Option<(usize, usize)>)> = vec![(root, None)];
        while let Some((mut branch, origin)) = pending.pop() {
            let (fractions, is_solved) = branch.solve(budget);
            let is_empty = is_refuted(demands, budget, &branch);
            if let Some((card, side)) = origin {
                records[card][side].tried += 1.0;
                records[card][side].empty += f64::from(u8::from(is_empty));
            }
            if is_empty {
                continue;
            } else if !is_solved {
                // Rounding has spoilt the advice, and must not spoil that of every branch below.
                branch.restart();
            }
            let rounded: Vec<i64> =
                fractions.iter().map(|count| (count.round() as i64).clamp(0, budget)).collect();
            if rounded.iter().sum::<i64>() <= budget && demands.are_met_by(&rounded) {
                return Some(rounded);
            }
            let card = match best_split(demands, &branch, &fractions, &records) {
                Some(card) => card,
                // Every count is fixed, and `is_refuted` has checked them.
                None => return Some(branch.most),
            };
            let split = (fractions[card] as i64).clamp(branch.fewest[card], branch.most[card] - 1);
            let mut more = branch.clone();
            more.fewest[card] = split + 1;
            branch.most[card] = split;
            pending.push((branch, Some((card, 0))));
            pending.push((more, Some((card, 1))));
        }
        None
    }

    /// A contradiction shows soonest at a type whose count is far from whole, whose digits are on
    /// few cards, and whose earlier splits were often empty.
    fn best_split(
        demands: &Demands,
        branch: &Relaxation,
        fractions: &[f64],
        records: &[[Record; 2]],
    ) -> Option<usize> {
        let (types, supplies) =
            (hall::card_types(demands.digits()), hall::supplies(demands.digits(), fractions));
        let score = |card: usize| {
            let cards_with = |digit: usize| supplies[1 << digit].max(1.0);
            let failures: f64 = records[card].iter().map(|side| side.empty / side.tried).product();
            let distance = (fractions[card] - fractions[card].round()).abs();
            distance * failures / (cards_with(types[card].0) * cards_with(types[card].1))
        };
        let open = (0..types.len()).filter(|&card| branch.fewest[card] < branch.most[card]);
        open.max_by(|&one, &other| score(one).total_cmp(&score(other)))
    }

    fn is_refuted(demands: &Demands, budget: i64, branch: &Relaxation) -> bool {
        let mut spare = budget - branch.fewest.iter().sum::<i64>();
        if spare < 0 || !demands.are_met_by(&branch.most) {
            return true;
        }
        // Any weights that are not negative give a true bound, so rounding them is safe.
        let whole = |(set, weight): (usize, f64)| (set, (weight.clamp(0.0, 1e3) * 1e9) as i64);
        let weights: Vec<(usize, i64)> = branch.weights().into_iter().map(whole).collect();
        let needed: i64 =
            weights.iter().map(|&(set, weight)| weight * i64::from(demands.by_set()[set])).sum();
        let earns = |card| {
            weights.iter().filter(|entry| hall::bears(card, entry.0)).map(|entry| entry.1).sum()
        };
        let mut earners: Vec<(i64, usize)> =
            hall::card_types(demands.digits()).into_iter().map(earns).zip(0..).collect();
        earners.sort_unstable();
        let mut earned = 0;
        for &(earning, card) in earners.iter().rev() {
            let extra = spare.min(branch.most[card] - branch.fewest[card]);
            earned += earning * (branch.fewest[card] + extra);
            spare -= extra;
        }
        earned < needed
    }
}

/// The fewest cards if they could be cut into fractions, by the dual simplex method.
///
/// It stands at a corner where one rule per card type holds exactly, and swaps in the most broken
/// rule until none is broken. A branch starts from its parent's corner, a few swaps away.
pub mod simplex {
    use crate::hall::{self, Card, Demands};

    const TOLERANCE: f64 = 1e-6;
    /// More than is needed in practice. Stopping early would only weaken the advice.
    const MOST_SWAPS: usize = 1000;

    #[derive(Clone, Copy)]
    enum Rule {
        Demand { set: usize },
        Fewest { card: usize },
        Most { card: usize },
    }

    /// A rule that holds exactly at the corner.
    #[derive(Clone)]
    struct Tight {
        rule: Rule,
        /// The change in counts that gives this rule one to spare, and keeps the others exact.
        step: Vec<f64>,
        /// What that step costs in cards, which is never negative.
        weight: f64,
    }

    #[derive(Clone)]
    pub struct Relaxation<'a> {
        /// The bounds on the count of each card type.
        pub fewest: Vec<i64>,
        pub most: Vec<i64>,
        demands: &'a Demands,
        types: Vec<Card>,
        corner: Vec<Tight>,
    }

    impl<'a> Relaxation<'a> {
        /// Allows from none to `most` of each type.
        pub fn new(demands: &'a Demands, most: i64) -> Relaxation<'a> {
            let types = hall::card_types(demands.digits());
            let (count, corner) = (types.len(), first_corner(types.len()));
            Relaxation { fewest: vec![0; count], most: vec![most; count], demands, types, corner }
        }

        /// Returns the count of each type, and whether they keep every rule and the budget.
        pub fn solve(&mut self, budget: i64) -> (Vec<f64>, bool) {
            let mut counts = vec![0.0; self.types.len()];
            for tight in &self.corner {
                add(&mut counts, self.required(tight.rule), &tight.step);
            }
            for _ in 0..MOST_SWAPS {
                // The total only grows, so once it is over the budget there is no need to go on.
                if counts.iter().sum::<f64>() > budget as f64 + 0.01 {
                    break;
                }
                let (rule, shortfall) = match self.most_broken(&counts) {
                    Some(broken) => broken,
                    None => return (counts, true),
                };
                match self.swap_in(rule) {
                    Some(step) => add(&mut counts, shortfall, step),
                    None => break,
                }
            }
            (counts, false)
        }

        /// Forgets the corner, and with it any rounding errors.
        pub fn restart(&mut self) {
            self.corner = first_corner(self.types.len());
        }

        /// The sets whose demands hold up the total, each with its weight.
        pub fn weights(&self) -> Vec<(usize, f64)> {
            let weigh = |tight: &Tight| match tight.rule {
                Rule::Demand { set } => Some((set, tight.weight)),
                _ => None,
            };
            self.corner.iter().filter_map(weigh).collect()
        }

        /// A rule says: the counts, each times its `coefficient`, add up to at least this.
        fn required(&self, rule: Rule) -> f64 {
            match rule {
                Rule::Demand { set } => f64::from(self.demands.by_set()[set]),
                Rule::Fewest { card } => self.fewest[card] as f64,
                Rule::Most { card } => -self.most[card] as f64,
            }
        }

        fn coefficient(&self, rule: Rule, of_card: usize) -> f64 {
            match rule {
                Rule::Demand { set } => f64::from(u8::from(hall::bears(self.types[of_card], set))),
                Rule::Fewest { card } => f64::from(u8::from(card == of_card)),
                Rule::Most { card } => -f64::from(u8::from(card == of_card)),
            }
        }

        /// Rules about fewer digits count for more: they lead to simpler corners, in fewer swaps.
        fn most_broken(&self, counts: &[f64]) -> Option<(Rule, f64)> {
            let (mut worst, mut worst_score) = (None, 0.0);
            let mut consider = |rule: Rule, given: f64, digits: usize| {
                let shortfall = self.required(rule) - given;
                if shortfall > TOLERANCE && shortfall > worst_score * f64::from(digits.count_ones())
                {
                    worst = Some((rule, shortfall));
                    worst_score = shortfall / f64::from(digits.count_ones());
                }
            };
            for (card, &count) in counts.iter().enumerate() {
                consider(Rule::Fewest { card }, count, 1);
                consider(Rule::Most { card }, -count, 1);
            }
            for (set, &supply) in hall::supplies(self.demands.digits(), counts).iter().enumerate() {
                consider(Rule::Demand { set }, supply, set);
            }
            worst
        }

        /// Lets go of the rule whose step mends `rule` most cheaply, and returns the new step.
        fn swap_in(&mut self, rule: Rule) -> Option<&[f64]> {
            let coefficients: Vec<f64> =
                (0..self.types.len()).map(|card| self.coefficient(rule, card)).collect();
            let gain = |tight: &Tight| {
                tight.step.iter().zip(&coefficients).map(|(change, times)| change * times).sum()
            };
            let gains: Vec<f64> = self.corner.iter().map(gain).collect();
            // Among near ties this prefers a large gain, as dividing by a small one spreads errors.
            let price =
                |index: usize| (self.corner[index].weight.max(0.0) + TOLERANCE) / gains[index];
            let helpful = (0..gains.len()).filter(|&index| gains[index] > TOLERANCE);
            let leaving = helpful.min_by(|&one, &other| price(one).total_cmp(&price(other)))?;
            let step: Vec<f64> =
                self.corner[leaving].step.iter().map(|change| change / gains[leaving]).collect();
            let weight = self.corner[leaving].weight / gains[leaving];
            for (tight, &gain) in self.corner.iter_mut().zip(&gains) {
                add(&mut tight.step, -gain, &step);
                tight.weight -= gain * weight;
            }
            self.corner[leaving] = Tight { rule, step, weight };
            Some(&self.corner[leaving].step)
        }
    }

    /// The corner with the fewest allowed of each type.
    fn first_corner(types: usize) -> Vec<Tight> {
        let fewest_of = |card: usize| Tight {
            rule: Rule::Fewest { card },
            step: (0..types).map(|other| f64::from(u8::from(other == card))).collect(),
            // Slightly uneven prices break ties, among which the method could go round for ever.
            weight: 1.0 + 1e-5 * (card as f64).sin(),
        };
        (0..types).map(fewest_of).collect()
    }

    fn add(target: &mut [f64], times: f64, step: &[f64]) {
        target.iter_mut().zip(step).for_each(|(value, change)| *value += times * change);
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
