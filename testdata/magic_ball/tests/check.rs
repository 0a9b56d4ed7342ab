//! The checker, on right and wrong outputs.

#[allow(dead_code)]
#[path = "../../harness/support/mod.rs"]
mod support;

const ANSWER: &str = "11\n1 8\n2 7 9\n3 6 10\n4 5 11\n";

fn check(input: &str, output: &str, answer: &str) -> (i32, String) {
    support::run_checker(env!("CARGO_BIN_EXE_magic_ball_check"), input, output, answer)
}

#[test]
fn accepts_every_right_arrangement() {
    for output in [
        ANSWER,
        "11\n1 3 6 10\n2 7 9\n4 5 11\n8",
        "11 \r\n8 \r\n4  5 11\r\n\r\n2 7 9\r\n1 3 6 10\r\n",
    ] {
        assert_eq!(check("\u{feff}4\r\n\x1a", output, ANSWER), (0, String::new()), "{output:?}");
        assert_eq!(check("4", output, "11").0, 0);
    }
    assert_eq!(check("1\n2\n", "1\n1\n3\n2\n1 3\n", "1\n1\n3\n1 3\n2\n").0, 0);
}

#[test]
fn says_what_is_wrong() {
    for (output, message) in [
        ("", "the output ends before the number of balls"),
        ("eleven", "line 1 should be the number of balls, not \"eleven\""),
        ("10\n1 8\n2 7 9\n3 6 10\n4 5", "line 1 says 10 balls, but the most that fit is 11"),
        ("99999999999999\n", "line 1 says 99999999999999 balls, but the most that fit is 11"),
        ("12\n1 8\n2 7 9\n3 6 10\n4 5 11", "ball 12 of 12 is on no pillar"),
        ("11\n1 8\n2 7 9\n3 6 10", "the output ends after 3 of 4 pillars"),
        ("11\n1 8\n2 7\n3 6 10\n4 5 11\n9", "ball 9 of 11 is on no pillar"),
        ("11\n1 8\n2 7 9\n1 3 6 10\n4 5 11", "line 4: ball 1 is placed twice"),
        ("11\n8 1\n2 7 9\n3 6 10\n4 5 11", "line 2: ball 1 is on top of the larger ball 8"),
        ("11\n1 9\n2 7 8\n3 6 10\n4 5 11", "line 2: 1 + 9 = 10 is not a square"),
        ("11\n1 8 17\n2 7 9\n3 6 10\n4 5 11", "line 2: \"17\" is not a ball from 1 to 11"),
        ("11\n1 8 0\n2 7 9\n3 6 10\n4 5 11", "line 2: \"0\" is not a ball from 1 to 11"),
        ("11\n01 8\n2 7 9\n3 6 10\n4 5 11", "line 2: \"01\" is not a ball from 1 to 11"),
    ] {
        assert_eq!(check("4", output, ANSWER), (1, format!("n = 4: {message}")));
    }
    assert_eq!(
        check("4", &format!("{ANSWER}12"), ANSWER),
        (1, "line 6 comes after the last pillar".into())
    );
}

#[test]
fn reports_an_invalid_case_and_not_a_wrong_answer() {
    for (input, answer) in [("4", "10"), ("4", ""), ("four", ANSWER)] {
        assert_eq!(check(input, ANSWER, answer).0, 3);
    }
}
