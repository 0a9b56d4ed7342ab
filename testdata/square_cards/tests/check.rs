//! The checker, on right and wrong outputs.

#[allow(dead_code)]
#[path = "../../harness/support/mod.rs"]
mod support;

const ANSWER: &str = "7 3721\n02 07 13 18 26 39 45\n";

fn check(input: &str, output: &str, answer: &str) -> (i32, String) {
    support::run_checker(env!("CARGO_BIN_EXE_square_cards_check"), input, output, answer)
}

/// Taking the first card that fits would miss 2500 with the answer's own set.
#[test]
fn accepts_every_right_set() {
    for output in [ANSWER, "7 3721 \r\n\r\n20 24 17 39 65 01 83", "7 3721\n45 39 26 18 13 07 02"] {
        assert_eq!(check("2001 3000 upright", output, ANSWER), (0, String::new()), "{output:?}");
        assert_eq!(check("\u{feff}2001 3000\r\n\x1a", output, "7 3721").0, 0);
    }
    assert_eq!(check("2 3\n1 1\n5 8", "-1\n1 4\n14\n-1", "-1\n1 4\n-1").0, 0);
}

#[test]
fn turns_a_6_only_where_that_is_allowed() {
    let output = "7 3721\n02 07 13 18 26 36 45";
    assert_eq!(check("2001 3000", output, ANSWER).0, 0);
    let fault = "2001 3000 upright: line 2: the cards cannot spell 2209";
    assert_eq!(check("2001 3000 upright", output, ANSWER), (1, fault.into()));
}

#[test]
fn says_what_is_wrong() {
    for (output, fault) in [
        ("", "the output ends here"),
        ("-1", "line 1 should be \"7 3721\", not \"-1\""),
        ("8 3721\n02 07 13 18 26 39 45 45", "line 1 should be \"7 3721\", not \"8 3721\""),
        ("7 3600\n02 07 13 18 26 39 45", "line 1 should be \"7 3721\", not \"7 3600\""),
        ("7 3721", "the output ends before the cards"),
        ("7 3721\n02 07 13 18 26 39", "line 2: there are 6 cards, not 7"),
        ("7 3721\n2 07 13 18 26 39 45", "line 2: \"2\" is not a card of two digits"),
        ("7 3721\n0x 07 13 18 26 39 45", "line 2: \"0x\" is not a card of two digits"),
        ("7 3721\n05 07 13 18 26 39 24", "line 2: the cards cannot spell 2500"),
        ("7 3721\n02 07 13 18 26 99 45", "line 2: the cards cannot spell 3136"),
    ] {
        assert_eq!(check("2001 3000", output, ANSWER), (1, format!("2001 3000: {fault}")));
    }
    assert_eq!(
        check("2 3", "1 4\n14", "-1"),
        (1, "2 3: line 1 should be \"-1\", not \"1 4\"".into())
    );
    assert_eq!(check("2 3", "-1\n-1", "-1"), (1, "line 2 comes after the last reply".into()));
}

#[test]
fn a_bad_case_is_not_reported_as_a_wrong_answer() {
    for (input, answer) in [("2001 3000", ""), ("2001 3000", "seven"), ("low high", ANSWER)] {
        assert_eq!(check(input, ANSWER, answer).0, 3);
    }
}
