//! Every form of input that is accepted, and every kind that is refused.

#[allow(dead_code)]
#[path = "../../testdata/harness/support/mod.rs"]
mod support;

use std::process::Command;
use support::{answer, assert_refuses};

const MAIN: &str = env!("CARGO_BIN_EXE_fire_net");
const KUHN: &str = env!("CARGO_BIN_EXE_fire_net_kuhn");
const SAMPLE: &str = include_str!("../../testdata/fire_net/sample.in");
const ANSWERS: &str = "5\n1\n5\n2\n4\n";

#[test]
fn keeps_the_console_rules() {
    support::assert_keeps_the_console_rules(MAIN, "2\n..\n.X\n1 3\n.#.\n");
}

#[test]
fn reads_the_sample_however_it_was_typed() {
    let spaced = SAMPLE.replace('.', ". ").replace('X', "X\t");
    for typed in [
        SAMPLE.replace('X', "x"),
        SAMPLE.replace('X', "#"),
        SAMPLE.replace('\n', " "),
        spaced.replace('\n', " "),
        spaced,
        SAMPLE.replace("4\n", "4 4\n"),
        SAMPLE.replace("0\n", ""),
        SAMPLE.replace("0\n", "0 0\n"),
        SAMPLE.replace("0\n", "0 the end\n\u{0}?"),
        format!("{SAMPLE}{SAMPLE}"),
    ] {
        assert_eq!(answer(MAIN, &typed), ANSWERS, "{typed:?}");
    }
    assert_eq!(answer(MAIN, "3\n.X. X.X .X.\n"), "5\n");
}

#[test]
fn reads_rows_longer_than_its_buffer_with_every_kind_of_wall() {
    assert_eq!(answer(MAIN, format!("1 210000\n{}\n", "..X.x.#".repeat(30_000))), "90000\n");
}

#[test]
fn takes_a_board_of_exactly_the_most_cells() {
    let rows = format!("{}.\n", "X".repeat(4999)).repeat(5000);
    assert_eq!(answer(MAIN, format!("5000\n{rows}")), "1\n");
    assert_eq!(answer(MAIN, format!("1 25000000\n{}", rows.replace('\n', ""))), "5000\n");
    // A line for each cell would be slow to write, but the size itself must be accepted.
    assert_refuses(MAIN, &[("25000000 1\n", "", "row 1 of 25000000 is missing")]);
}

/// Rows that fill a line each take a fast path, which stops at any other row or the buffer's end.
#[test]
fn counts_lines_and_cells_alike_in_plain_rows_and_others() {
    for ending in ["\n", "\r\n", "\r"] {
        let rows = "..X\nX..\n.X. \n. . .\n\nXXX\n".repeat(10_000).replace('\n', ending);
        let board = format!("50000 3{ending}{rows}");
        assert_refuses(MAIN, &[(&format!("{board}?"), "50000\n", "line 60002: ")]);
    }
    let wide = ".".repeat(70);
    for place in [0, 31, 32, 69] {
        let board = format!("2 70\n{wide}\n{}o{}\n", &wide[..place], &wide[place + 1..]);
        assert_refuses(MAIN, &[(&board, "", "line 3: unknown character 'o'")]);
    }
}

#[test]
fn shows_the_rooks() {
    let shown = support::output_of(Command::new(MAIN).arg("--show"), "2\n..\n.X\n1 1\nX\n");
    assert_eq!(shown, "2\n.R\nRX\n0\nX\n");
}

#[test]
fn refuses_bad_boards() {
    let wide = format!("1 200\n{}o{}", ".".repeat(100), ".".repeat(99));
    assert_refuses(
        MAIN,
        &[
            ("3\n...\n..\n...\n", "", "fire_net: line 3: row 2 is short: 2 of 3 cells"),
            ("1\n.\n2\n..\n.", "1\n", "line 5: row 2 is short: 1 of 2 cells"),
            ("2\n. .\n.\n.\n", "", "line 3: row 2 is short"),
            ("2 .. . 1 .", "", "line 1: row 2 is short"),
            ("2\n...\n..\n", "", "line 2: row 1 is long: more than 2 cells"),
            ("2\n....\n", "", "line 2: row 1 is long"),
            ("2\n. . .\n.\n", "", "line 2: row 1 is long"),
            ("2\n..\n.. .\n", "", "line 3: row 2 is long"),
            ("3\n...\n...\n", "", "line 4: row 3 of 3 is missing"),
            ("3\n...\n...\n0\n", "", "line 4: row 3 of 3 is missing"),
            ("2\n00\n01\n", "", "line 2: row 1 of 2 is missing; digits are not cells"),
            ("1\n.\n.\n", "1\n", "line 3: a board's size must be a number"),
            ("2\n.o\n..\n", "", "line 2: unknown character 'o'"),
            ("2\n..\n\u{2026}\n", "", "line 3: unknown character '\u{2026}'"),
            ("2\n..;\n..\n", "", "line 2: unknown character ';'"),
            (&wide, "", "line 2: unknown character 'o'"),
            ("3 0\n", "", "line 1: a board has 1 to 25000000 cells, not 3 x 0"),
            ("0 3\n", "", "not 0 x 3"),
            ("5001\n", "", "not 5001 x 5001"),
            ("25000000 25000000\n", "", "not 25000000 x 25000000"),
            ("1 25000001\n", "", "a board's width must be a number from 0 to 25000000"),
            ("-1\n", "", "not \"-1\""),
        ],
    );
}

#[test]
fn the_textbook_version_reads_the_judges_format_and_refuses_the_rest() {
    for typed in [
        SAMPLE.to_string(),
        format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n")),
        SAMPLE.replace("0\n", ""),
        SAMPLE.replace('X', "#").replace("4\n", "4 4\n"),
    ] {
        assert_eq!(answer(KUHN, typed), ANSWERS);
    }
    assert_eq!(answer(KUHN, "2 5\n..#..\n#....\n"), "3\n");
    support::assert_refuses_arguments(KUHN);
    assert_refuses(
        KUHN,
        &[
            ("301\n", "", "1 to 300, not \"301\""),
            ("300 301\n", "", "not \"300\" x \"301\""),
            ("3 0\n", "", "not \"3\" x \"0\""),
            ("1\n.\n2\n..\n.\n", "1\n", "a row must be 2 of `.`, `X` and `#`, not \".\""),
            ("2\n..\n.o\n", "", "not \".o\""),
            ("2\n..\n", "", "row 2 of 2 is missing"),
        ],
    );
}
