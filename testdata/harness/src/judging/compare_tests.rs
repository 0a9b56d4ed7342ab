use super::*;
use crate::random::Random;

const LINES: Mode = Mode { exact: false, tokens: false, ignore_case: false, tolerance: None };
const TOKENS: Mode = Mode { tokens: true, ..LINES };
const FLOAT: Mode = Mode { tolerance: Some(0.01), ..LINES };
const EXACT: Mode = Mode { exact: true, ..LINES };

/// What random texts are made of.
const PIECES: [&str; 10] = ["a", "A", "b", " 1.0 ", " 1.001 ", " ", "\t", "\n", "\n", "\r\n"];

fn describe(expected: &str, actual: &str, mode: Mode) -> String {
    first_difference(expected.as_bytes(), actual.as_bytes(), mode).unwrap().join("|")
}

/// What each mode is defined to look at. Of the words in `PIECES`, only 1.0 and 1.001 are close.
fn essence(text: &str, mode: Mode) -> Vec<Vec<String>> {
    let text = if mode.ignore_case { text.to_lowercase() } else { text.into() };
    let word = |word: &str| match word {
        "1.001" if mode.tolerance.is_some() => "1.0".to_string(),
        _ => word.to_string(),
    };
    let words = |text: &str| text.split_whitespace().map(word).collect();
    match mode {
        Mode { exact: true, .. } => vec![vec![text]],
        Mode { tokens: true, .. } => vec![words(&text)],
        Mode { tolerance: Some(_), .. } => text.trim_end().lines().map(words).collect(),
        _ => text.trim_end().lines().map(|line| vec![line.trim_end().into()]).collect(),
    }
}

fn every_mode() -> Vec<Mode> {
    let mut modes = Vec::new();
    for tolerance in [None, FLOAT.tolerance] {
        for ignore_case in [false, true] {
            for tokens in [false, true] {
                modes.push(Mode { exact: false, tokens, ignore_case, tolerance });
            }
        }
    }
    modes.push(EXACT);
    modes
}

/// Inserts, removes or replaces one piece, or now and then does nothing.
fn edit(pieces: &mut Vec<&str>, random: &mut Random) {
    let start = random.below(pieces.len() + 1);
    let end = pieces.len().min(start + random.below(2));
    // An index past the end gives no new piece.
    let new_piece = PIECES.get(random.below(PIECES.len() + 2));
    pieces.splice(start..end, new_piece.copied());
}

#[test]
fn every_mode_agrees_with_its_definition() {
    let modes = every_mode();
    let mut random = Random::new(1);
    let mut accepted = 0;
    for round in 0..40_000 {
        let mode = modes[round % modes.len()];
        // A few texts are long enough to be compared in blocks.
        let length = random.below(if round % 50 == 0 { 600 } else { 6 });
        let mut pieces: Vec<&str> =
            (0..length).map(|_| PIECES[random.below(PIECES.len())]).collect();
        let expected = pieces.concat();
        for _ in 0..random.below(3) {
            edit(&mut pieces, &mut random);
        }
        let actual = pieces.concat();

        let is_accepted = first_difference(expected.as_bytes(), actual.as_bytes(), mode).is_none();
        let is_same = essence(&expected, mode) == essence(&actual, mode);
        assert_eq!(is_accepted, is_same, "{expected:?} {actual:?} {mode:?}");
        accepted += usize::from(is_accepted);
    }
    assert!((10_000..30_000).contains(&accepted));
}

#[test]
fn one_wrong_byte_is_found_wherever_it_is() {
    let expected = vec![b'7'; 900];
    for at in 0..900 {
        let mut actual = expected.clone();
        actual[at] = b'8';
        let texts = Texts { expected: &expected, actual: &actual };
        assert_eq!(differing_offsets(texts, LINES), Some(Offsets { expected: at, actual: at }));
    }
}

#[test]
fn the_place_is_named_in_the_output() {
    const END: &str = "the end of the output";
    for (expected, actual, mode, place, wanted, got) in [
        ("a\nbc", "a \nbd", LINES, "line 2, column 2", "\"bc\"", "\"bd\""),
        ("1 2", "1   \n3", LINES, "line 1, column 2", "\"1 2\"", "\"1\""),
        ("1\n2", "1", LINES, "line 2, column 1", "\"2\"", END),
        ("1", "", LINES, "line 1, column 1", "\"1\"", END),
        ("1", "1\n\n2", LINES, "line 2, column 1", END, "\"\""),
        ("1 22", "1\n\n 23", TOKENS, "line 3, column 2", "\"1 22\"", "\" 23\""),
        ("1 2", "1", TOKENS, "line 2, column 1", "\"1 2\"", END),
        ("1 2\n3", "1\n3", FLOAT, "line 1, column 2", "\"1 2\"", "\"1\""),
        ("1 2", "1", FLOAT, "line 1, column 2", "\"1 2\"", "\"1\""),
        ("1 2.5", "1  2.6", FLOAT, "line 1, column 4", "\"1 2.5\"", "\"1  2.6\""),
    ] {
        let description = format!("{place}|expected  {wanted}|actual    {got}");
        assert_eq!(describe(expected, actual, mode), description);
    }
    assert_eq!(
        describe("1\n2", "1\n\n2", LINES),
        "line 2, column 1|expected  \"2\"|actual    \"\"|\
        --tokens would accept this; in settings.txt: compare = tokens"
    );
    assert!(describe("1 2\n3", "1\n2\n4", TOKENS).starts_with("line 3, column 1|expected  \"3\""));
}

#[test]
fn the_fewest_flags_that_would_accept_are_named() {
    for (expected, actual, mode, flags, setting) in [
        ("1 2", "1\n2", LINES, "--tokens", "tokens"),
        ("Yes", "YES", TOKENS, "--tokens --ignore-case", "tokens ignore-case"),
        ("a 1.0", "A 1.001", FLOAT, "--ignore-case --float 1e-2", "ignore-case float 1e-2"),
        ("0.5", "0.5000001", LINES, "--float 1e-6", "float 1e-6"),
        ("1 2.0", "1\n2", LINES, "--tokens --float 1e-9", "tokens float 1e-9"),
    ] {
        let hint = format!("|{flags} would accept this; in settings.txt: compare = {setting}");
        assert!(describe(expected, actual, mode).ends_with(&hint), "{hint}");
    }
    assert!(!describe("0.5", "0.6", LINES).contains("accept"));
    assert!(!describe("Yes", "YES", EXACT).contains("accept"));
}

#[test]
fn two_integers_must_be_equal_and_an_error_may_reach_the_tolerance() {
    for (expected, actual, is_accepted) in [
        ("0", "-0", true),
        ("0", "1", false),
        ("1", "0", false),
        ("1000", "1001", false),
        ("1000", "1001.0", true),
        ("0.06", "0.07", true),
        ("0.06", "0.0701", false),
        ("-300.0", "-303", true),
    ] {
        assert_eq!(is_close(expected.as_bytes(), actual.as_bytes(), 0.01), is_accepted, "{actual}");
    }
}
