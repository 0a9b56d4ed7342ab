//! The parts of the solution, each against plain enumeration.

mod corrupted;
#[allow(dead_code)]
#[path = "../src/main.rs"]
mod solution;
#[allow(dead_code)]
#[path = "../../testdata/harness/support/mod.rs"]
mod support;

// The solution's modules name each other from the crate's root, so its search uses this simplex.
use corrupted::{self as simplex, with_fault, Fault};
use solution::{hall, scan, search, squares};
use std::collections::HashMap;
use std::ops::Range;
use support::Random;

/// Whether some way to turn the cards shows at least these counts of each digit.
fn spells(cards: &[hall::Card], counts: [u8; 10]) -> bool {
    let ((front, back), rest) = match cards.split_first() {
        Some((&first, rest)) => (first, rest),
        None => return counts == [0; 10],
    };
    usize::from(counts.iter().sum::<u8>()) <= cards.len()
        && [front, back].iter().any(|&digit| {
            let mut counts = counts;
            counts[digit] = counts[digit].saturating_sub(1);
            spells(rest, counts)
        })
}

fn some_deck_spells(
    deck: &mut Vec<hall::Card>,
    more: i64,
    types: &[hall::Card],
    numbers: &[[u8; 10]],
) -> bool {
    if more == 0 {
        return numbers.iter().all(|&counts| spells(deck, counts));
    }
    (0..types.len()).any(|index| {
        deck.push(types[index]);
        let found = some_deck_spells(deck, more - 1, &types[index..], numbers);
        deck.pop();
        found
    })
}

/// Checks that the search finds the fewest cards for random numbers with the digits 0 to 4.
fn assert_finds_the_fewest(seed: u64) {
    let (types, mut random) = (hall::card_types(5), Random::new(seed));
    let (mut demands, mut numbers) = (hall::Demands::new(5), vec![[0; 10]; 1 + random.below(6)]);
    let length = 1 + random.below(5);
    for counts in &mut numbers {
        (0..length).for_each(|_| counts[random.below(5)] += 1);
        demands.include(counts);
    }
    let found = |budget| Some((budget, search::find(&demands, budget)?));
    let (fewest, counts) = (0..=12).find_map(found).expect("no cards were found");
    let deck: Vec<_> =
        types.iter().zip(counts).flat_map(|(&card, count)| vec![card; count as usize]).collect();
    assert!(deck.len() as i64 == fewest && numbers.iter().all(|&counts| spells(&deck, counts)));
    assert!(!some_deck_spells(&mut Vec::new(), fewest - 1, &types, &numbers), "seed {seed}");
    assert!(demands.counting_bound() <= fewest);
}

#[test]
fn finds_cards_exactly_when_some_deck_of_five_digits_works() {
    (0..300).for_each(assert_finds_the_fewest);
}

/// With a useless relaxation, the search branches until every count is fixed.
#[test]
fn stays_exact_whatever_the_relaxation_returns() {
    for value in [0.0, 0.5, -3.0, 1e300, f64::INFINITY, f64::NAN] {
        let check = || (0..12).for_each(assert_finds_the_fewest);
        assert_ne!(with_fault(Fault::Permanent(value), check).1, 0);
    }
}

#[test]
fn a_corrupted_basis_is_not_inherited() {
    let mut demands = hall::Demands::new(5);
    demands.include(&[2, 1, 0, 0, 0, 0, 0, 0, 0, 0]);
    demands.include(&[0, 0, 1, 1, 1, 0, 0, 0, 0, 0]);
    let (counts, corrupted_branches) = with_fault(Fault::FirstBasis, || search::find(&demands, 3));
    assert!(demands.are_met_by(&counts.unwrap()));
    assert_eq!(corrupted_branches, 1);
}

#[test]
fn a_restart_forgets_the_basis_and_keeps_the_bounds() {
    let mut demands = hall::Demands::new(5);
    demands.include(&[2, 1, 0, 1, 0, 0, 0, 0, 0, 0]);
    let mut relaxation = solution::simplex::Relaxation::new(&demands, 9);
    relaxation.lower[8] = 2;
    let first = relaxation.solve(9);
    assert!(first.1 && !relaxation.duals().is_empty());
    relaxation.restart();
    assert_eq!(relaxation.duals(), []);
    assert_eq!(relaxation.solve(9), first);
}

fn digit_counts(number: u64, upright: bool) -> [u8; 10] {
    let text = number.to_string().replace('9', if upright { "9" } else { "6" });
    b"0123456789".map(|digit| text.matches(char::from(digit)).count() as u8)
}

#[test]
fn counts_digits_and_gives_one_signature_to_each_set_of_capped_counts() {
    let mut random = Random::new(1);
    for upright in [false, true] {
        let (table, mut known) = (squares::DigitTable::new(upright), HashMap::new());
        let large = (0..100_000).map(|_| {
            1 + (random.below(1 << 29) as u64).pow(2) % 10u64.pow(random.below(18) as u32)
        });
        for number in (1..20_000).chain(large).chain([99_999_999_999_999_999, 10u64.pow(16)]) {
            let (digits, counts) = (table.digits(number), digit_counts(number, upright));
            let capped = counts.map(|count| count.min(2));
            assert_eq!(digits.counts(), counts, "{number}");
            assert_eq!(digits.capped_at_two().counts(), capped, "{number}");
            assert!(digits.signature() < squares::SIGNATURES, "{number}");
            assert_eq!(*known.entry(digits.signature()).or_insert(capped), capped, "{number}");
        }
    }
}

/// Checks every rise, and the demands after it, against a plain loop over the squares and the sets.
fn assert_scans(roots: Range<u64>, upright: bool) {
    let table = squares::DigitTable::new(upright);
    let mut scan = scan::Scan::new(&table, roots.start);
    let mut demands = vec![0; if upright { 1024 } else { 512 }];
    for root in roots.clone() {
        let mut in_set = vec![0];
        for count in digit_counts(root * root, upright) {
            let with_digit: Vec<u8> = in_set.iter().map(|others| others + count).collect();
            in_set.extend(with_digit);
        }
        let raised: Vec<u8> = demands.iter().zip(in_set).map(|(&old, new)| new.max(old)).collect();
        if raised != demands {
            demands = raised;
            assert_eq!(scan.next_rise(roots.end), Some(root), "{roots:?}, upright: {upright}");
            assert_eq!(scan.demands().by_set(), demands, "root {root}, upright: {upright}");
        }
    }
    assert_eq!(scan.next_rise(roots.end), None, "{roots:?}, upright: {upright}");
}

#[test]
fn the_scan_finds_every_rise_in_random_ranges() {
    let mut random = Random::new(1);
    for upright in [false, true] {
        assert_scans(1..20_000, upright);
        for exponent in 1..=8 {
            let first = 1 + random.below(2 * 10usize.pow(exponent)) as u64;
            assert_scans(first..first + random.below(10_000) as u64, upright);
        }
    }
}

#[test]
fn the_scan_finds_every_rise_across_a_change_of_length_or_of_head() {
    let mut random = Random::new(2);
    let new_lengths = (1..=16).map(|exponent| 10u64.pow(exponent));
    let new_heads = [2, 90, 4321, 22_000].map(|head| head * squares::TAIL_LIMIT);
    for boundary in new_lengths.chain(new_heads) {
        let root = squares::roots_up_to(boundary);
        for upright in [false, true] {
            let first = root - random.below(root.min(3000) as usize) as u64;
            assert_scans(first..root + 2 + random.below(1000) as u64, upright);
        }
    }
}

/// The roots before `end` are not scanned twice, and none from `end` on is lost.
#[test]
fn the_scan_continues_where_it_stopped() {
    let table = squares::DigitTable::new(true);
    let mut scan = scan::Scan::new(&table, 1);
    let rises = [3, 3, 3, 3, 4].map(|end| scan.next_rise(end));
    assert_eq!(rises, [Some(1), Some(2), None, None, Some(3)]);
}

#[test]
fn counts_the_squares_up_to_a_number_where_floats_round() {
    for root in (1..1000).chain(94_906_000..94_907_000).chain(99_999_000..=100_000_000) {
        let around = [root * root - 1, root * root, root * root + 1].map(squares::roots_up_to);
        assert_eq!(around, [root - 1, root, root]);
    }
}
