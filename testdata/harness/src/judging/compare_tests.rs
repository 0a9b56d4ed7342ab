use super::*;
use crate::random;

const LINES: Mode = Mode { exact: false, tokens: false, ignore_case: false, tolerance: None };
const TOKENS: Mode = Mode { tokens: true, ..LINES };
const FLOAT: Mode = Mode { tolerance: Some(0.01), ..LINES };

fn describe(expected: &str, actual: &str, mode: Mode) -> String {
    first_difference(expected.as_bytes(), actual.as_bytes(), mode).unwrap().join("|")
}

/// What each mode is defined to look at. Of the words below, only 1.0 and 1.001 are close.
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

#[test]
fn every_mode_agrees_with_its_definition() {
    let pieces = ["a", "A", "b", " 1.0 ", " 1.001 ", " ", "\t", "\n", "\n", "\r\n"];
    let mut random = random::Random::new(1);
    let mut accepted = 0;
    for round in 0..40_000 {
        let mode = Mode {
            exact: round % 9 == 8,
            tokens: (round % 9) & 1 != 0,
            ignore_case: (round % 9) & 2 != 0,
            tolerance: ((round % 9) & 4 != 0).then_some(0.01),
        };
        let length = random.below(if round % 50 == 0 { 600 } else { 6 });
        let mut parts: Vec<&str> = (0..length).map(|_| pieces[random.below(10)]).collect();
        let expected = parts.concat();
        for _ in 0..random.below(3) {
            let at = random.below(parts.len() + 1);
            let cut = at..parts.len().min(at + random.below(2));
            parts.splice(cut, pieces.get(random.below(12)).copied());
        }
        let actual = parts.concat();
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
        assert_eq!(differing_places([&expected, &actual], LINES), Some([at, at]));
    }
}

#[test]
fn the_place_is_named_in_the_output() {
    let end = "the end of the output";
    for (expected, actual, mode, description) in [
        ("a\nbc", "a \nbd", LINES, "line 2, column 2|expected  \"bc\"|actual    \"bd\"".into()),
        ("1 2", "1   \n3", LINES, "line 1, column 2|expected  \"1 2\"|actual    \"1\"".into()),
        ("1\n2", "1", LINES, format!("line 2, column 1|expected  \"2\"|actual    {end}")),
        ("1", "", LINES, format!("line 1, column 1|expected  \"1\"|actual    {end}")),
        ("1", "1\n\n2", LINES, format!("line 2, column 1|expected  {end}|actual    \"\"")),
        (
            "1 22",
            "1\n\n 23",
            TOKENS,
            "line 3, column 2|expected  \"1 22\"|actual    \" 23\"".into(),
        ),
        ("1 2", "1", TOKENS, format!("line 2, column 1|expected  \"1 2\"|actual    {end}")),
        (
            "1\n2",
            "1\n\n2",
            LINES,
            "line 2, column 1|expected  \"2\"|actual    \"\"|--tokens would accept this; \
            in settings.txt: compare = tokens"
                .into(),
        ),
        ("1 2\n3", "1\n3", FLOAT, "line 1, column 2|expected  \"1 2\"|actual    \"1\"".into()),
        ("1 2", "1", FLOAT, "line 1, column 2|expected  \"1 2\"|actual    \"1\"".into()),
        (
            "1 2.5",
            "1  2.6",
            FLOAT,
            "line 1, column 4|expected  \"1 2.5\"|actual    \"1  2.6\"".into(),
        ),
    ] {
        assert_eq!(describe(expected, actual, mode), description);
    }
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
    assert!(!describe("Yes", "YES", Mode { exact: true, ..LINES }).contains("accept"));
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
