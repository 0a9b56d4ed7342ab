//! Both programs, against computed answers and on every form of input.

#[allow(dead_code)]
#[path = "../../testdata/square_cards/check.rs"]
mod check;
#[allow(dead_code)]
#[path = "../../testdata/harness/support/mod.rs"]
mod support;

use support::{answer, assert_refuses, Random};

const MAIN: &str = env!("CARGO_BIN_EXE_square_cards");
const SEARCH: &str = env!("CARGO_BIN_EXE_square_cards_search");

/// The checker matches the printed cards to the digits of each square.
#[track_caller]
fn assert_answers(program: &str, queries: &str, expected: &str) {
    let printed = answer(program, queries);
    assert_eq!(check::check(queries, &printed, expected), Ok(()));
    let mut lines = printed.lines();
    while let Some(heading) = lines.next() {
        if heading != "-1" {
            let cards: Vec<&[u8]> = lines.next().unwrap().split(' ').map(str::as_bytes).collect();
            assert!(cards.windows(2).all(|pair| pair[0] <= pair[1]), "not sorted: {printed}");
            assert!(cards.iter().all(|card| card[0] <= card[1]), "not sorted: {printed}");
        }
    }
}

#[test]
fn the_original_puzzle() {
    for program in [MAIN, SEARCH] {
        let queries = "2001 3000 upright\n2001 3000 UPRIGHT\n2001 3000";
        assert_answers(program, queries, "7 3721\n7 3721\n7 3721");
    }
}

#[test]
fn the_computed_answers() {
    assert_answers(
        MAIN,
        include_str!("../../testdata/square_cards/computed-answers.in"),
        include_str!("../../testdata/square_cards/computed-answers.out"),
    );
}

/// Near 10^16 a float cannot tell a square from its neighbours.
#[test]
fn a_range_without_a_square() {
    let queries =
        "2 3\n5 8 upright\n9999999800000002 9999999999999999\n9999999800000000 9999999800000000";
    assert_eq!(answer(MAIN, queries), "-1\n".repeat(4));
}

#[test]
fn keeps_the_console_rules() {
    support::assert_keeps_the_console_rules(MAIN, "1 10\n2 3\n60 100 upright\n");
}

#[test]
fn refuses_bad_queries() {
    assert_refuses(
        MAIN,
        &[
            ("2 3\n10 9\n", "-1\n", "square_cards: line 2: LO 10 is above HI 9"),
            ("0 9", "", "line 1: LO must be a number from 1 to 10000000000000000, not \"0\""),
            ("1 10000000000000001", "", "HI must be a number from 1 to 10000000000000000"),
            ("1 1e6", "", "not \"1e6\""),
            ("1\n9\n", "", "line 1: HI is missing"),
            ("1 upright\n", "", "HI must be a number"),
            ("1 9 uprigth\n", "", "line 1: unexpected \"uprigth\""),
            ("1 9 upright upright\n", "", "unexpected \"upright\""),
            ("1 9 16 25\n", "", "unexpected \"16\""),
        ],
    );
}

#[test]
fn the_textbook_search_goes_past_the_counting_bound() {
    assert_answers(
        SEARCH,
        include_str!("../../testdata/square_cards/counting-bound-trap.in"),
        include_str!("../../testdata/square_cards/counting-bound-trap.out"),
    );
}

#[test]
fn the_textbook_search_agrees_with_main() {
    let mut random = Random::new(1);
    let mut queries = String::from("1 1\n2 3\n1 9999\n1 9999 upright\n9801 9999\n9802 9999\n");
    for rule in ["", " upright"].repeat(40) {
        let low = random.between(1, 9999);
        let width = 10i64.pow(random.between(2, 4) as u32);
        queries += &format!("{low} {}{rule}\n", random.between(low, 9999.min(low + width)));
    }
    assert_answers(SEARCH, &queries, &answer(MAIN, &queries));
}

#[test]
fn the_textbook_search_reads_queries_however_they_were_saved() {
    let clean = "1 10\n2 3\n60 100 upright\n";
    for saved in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{feff}{clean}"),
        format!("\n {}", clean.replace(' ', " \t").replace('\n', " \n\n\t")),
        clean.trim_end().to_string(),
    ] {
        assert_eq!(answer(SEARCH, &saved), answer(SEARCH, clean), "{saved:?}");
    }
    assert_eq!(answer(SEARCH, ""), "");
}

#[test]
fn the_textbook_search_refuses_bad_queries_and_arguments() {
    let range = "1 <= LO <= HI <= 9999";
    assert_refuses(
        SEARCH,
        &[
            ("2 3\n10 9\n", "-1\n", "square_cards_search: a query needs 1 <= LO"),
            ("0 9", "", range),
            ("1 10000", "", range),
            ("-1 9", "", range),
            ("1 upright", "", range),
            ("1 1e3", "", "not \"1 1e3\""),
            ("1\n9\n", "", "a query is `LO HI` or `LO HI upright`, not \"1\""),
            ("1 9 uprigth\n", "", "not \"1 9 uprigth\""),
            ("1 9 16 25\n", "", "not \"1 9 16 25\""),
        ],
    );
    support::assert_refuses_arguments(SEARCH);
}
