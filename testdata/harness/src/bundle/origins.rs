//! Leads from a line of the bundle back to the user's own file, which messages can then name.
//!
//! ```text
//!   --> /scratch/1f-bundle.rs:52:24              --> lib/src/a.rs:3
//! 52 | pub fn f() -> u8 { true }      becomes   3 | pub fn f() -> u8 { true }
//! ```

use crate::diagnostics::FILE_ENDING;
use crate::tokens::{Origin, Token};
use std::collections::BTreeMap;

/// rustc puts one of these before the position of the code that it quotes next.
const ARROWS: [&str; 2] = ["--> ", "::: "];

/// The number of the line on which each token starts.
pub fn line_numbers(tokens: &[Token]) -> Vec<usize> {
    let mut numbers = Vec::new();
    let mut line = 1;
    for token in tokens {
        line += token.before.matches('\n').count();
        numbers.push(line);
        line += token.text.matches('\n').count();
    }
    numbers
}

/// The origin of each line that has some of the user's code on it.
pub fn by_line(tokens: &[Token]) -> BTreeMap<usize, &Origin> {
    let mut origins = BTreeMap::new();
    for (token, line) in tokens.iter().zip(line_numbers(tokens)) {
        if let Some(origin) = &token.origin {
            origins.insert(line, origin);
        }
    }
    origins
}

/// Puts the user's files and line numbers into the messages that rustc printed about these tokens.
pub fn translate(messages: &str, tokens: &[Token]) -> String {
    let origins = by_line(tokens);
    let origin_of = |number: &str| origins.get(&number.trim().parse().ok()?);

    let mut result = String::new();
    // rustc also quotes other files, such as the files of `std`. Their line numbers must stay.
    let mut quotes_bundle = false;
    for line in messages.lines() {
        let text = line.trim_start_matches(|first: char| first == ' ' || first.is_ascii_digit());
        let margin = &line[..line.len() - text.len()];

        let mut translated = line.to_string();
        if let Some(arrow) = ARROWS.iter().find(|&arrow| text.starts_with(arrow)) {
            quotes_bundle = text.contains(FILE_ENDING);
            if let Some(origin) = line_in_bundle(text).and_then(origin_of) {
                translated = format!("{margin}{arrow}{origin}");
            }
        } else if quotes_bundle {
            if let Some(origin) = origin_of(margin) {
                // The margin ends with a space.
                let width = margin.len() - 1;
                translated = format!("{:width$} {text}", origin.line);
            }
        }
        result += &translated;
        result.push('\n');
    }
    result
}

/// The LINE of a position `FILE:LINE:COLUMN`, if the file is the bundle.
fn line_in_bundle(position: &str) -> Option<&str> {
    let (_, after_file) = position.split_once(FILE_ENDING)?;
    after_file.split(':').nth(1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tokens::tokenize;
    use std::path::Path;

    #[test]
    fn only_the_lines_of_the_bundle_get_new_numbers() {
        let mut tokens = tokenize("f");
        let file = Path::new("a.rs").into();
        tokens[0].origin = Some(Origin { file, line: 7, edition: "2021".into() });

        let messages = " --> x-bundle.rs:1:1\n1 | f\n ::: std.rs:1:1\n1 | g\n";
        let expected = " --> a.rs:7\n7 | f\n ::: std.rs:1:1\n1 | g\n";
        assert_eq!(translate(messages, &tokens), expected);
    }
}
