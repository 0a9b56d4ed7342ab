//! Both programs, against the rules and the official arrangement.

#[allow(dead_code)]
#[path = "../../testdata/magic_ball/brute.rs"]
mod brute;
#[allow(dead_code)]
#[path = "../../testdata/magic_ball/check.rs"]
mod check;
#[allow(dead_code)]
#[path = "../../testdata/harness/support/mod.rs"]
mod support;

use std::io::{BufRead, BufReader, Write};
use std::process::Command;
use support::{answer, assert_refuses};

const MAIN: &str = env!("CARGO_BIN_EXE_magic_ball");
const FLOW: &str = env!("CARGO_BIN_EXE_magic_ball_flow");
const FOUR: &str = "11\n1 8\n2 7 9\n3 6 10\n4 5 11\n";

fn official(pillars: usize) -> String {
    let mut text = Vec::new();
    brute::answer(pillars, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn prints_the_sample_exactly() {
    assert_eq!(answer(MAIN, "4\n"), FOUR);
    assert_eq!(answer(MAIN, "1 4\n2"), format!("1\n1\n{FOUR}3\n1 3\n2\n"));
}

#[test]
fn follows_the_rules_and_prints_the_official_arrangement_up_to_300() {
    for pillars in 1..=300 {
        let (input, expected) = (pillars.to_string(), official(pillars));
        let printed = answer(MAIN, &input);
        assert_eq!(check::check(&input, &printed, &expected), Ok(()));
        assert!(printed == expected, "n = {pillars} is not the official arrangement");
    }
}

/// The first pillars are the tallest, and reach the numbers of eight digits.
#[test]
fn the_first_pillars_are_right_for_the_largest_n() {
    let mut child = support::start(&mut Command::new(MAIN));
    child.stdin.take().unwrap().write_all(b"10000").unwrap();
    let lines: Vec<String> =
        BufReader::new(child.stdout.take().unwrap()).lines().take(50).flatten().collect();
    assert!(child.wait().unwrap().success());
    assert_eq!((lines.len(), lines[0].as_str()), (50, "50009999"));
    for line in &lines[1..] {
        let balls: Vec<f64> = line.split(' ').map(|ball| ball.parse().unwrap()).collect();
        assert!(balls
            .windows(2)
            .all(|pair| pair[0] < pair[1] && (pair[0] + pair[1]).sqrt().fract() == 0.0));
        assert!((50_000_000.0..=50_009_999.0).contains(balls.last().unwrap()));
    }
}

#[test]
fn keeps_the_console_rules() {
    support::assert_keeps_the_console_rules(MAIN, "4\n2 3\n");
}

#[test]
fn refuses_what_is_not_a_number_of_pillars() {
    assert_refuses(
        MAIN,
        &[
            ("0", "", "magic_ball: line 1: n must be a number from 1 to 10000, not \"0\""),
            ("4\n\n10001", FOUR, "line 3: n must be a number from 1 to 10000, not \"10001\""),
            ("18446744073709551620", "", "not \"18446744073709551620\""),
            ("-4", "", "not \"-4\""),
            ("4.0", "", "not \"4.0\""),
            ("4\u{a0}", "", "not \"4\\u{a0}\""),
        ],
    );
}

#[test]
fn the_flow_solution_follows_the_rules_and_leaves_out_the_ball_that_did_not_fit() {
    for pillars in (1..=40).chain([55, 100]) {
        let input = format!("{pillars}\r\n");
        assert_eq!(check::check(&input, &answer(FLOW, &input), &official(pillars)), Ok(()));
    }
}

#[test]
fn the_flow_solution_rejects_bad_input_with_one_line() {
    support::assert_refuses_arguments(FLOW);
    assert_refuses(
        FLOW,
        &[("101", "", "1 to 100, not \"101\""), ("1 0", "1\n1\n", "not \"0\""), ("x", "", "\"x\"")],
    );
}
