//! Leads from a line of the bundle back to the user's own file, so that messages can name that.

use crate::tokens::{Origin, Token};
use std::collections::BTreeMap;

/// The number of the line on which each token starts.
pub fn line_numbers(tokens: &[Token]) -> Vec<usize> {
    let (mut numbers, mut line) = (Vec::new(), 1);
    for token in tokens {
        line += token.before.matches('\n').count();
        numbers.push(line);
        line += token.text.matches('\n').count();
    }
    numbers
}

/// The origin of each line that has code of the user's on it.
pub fn by_line(tokens: &[Token]) -> BTreeMap<usize, &Origin> {
    let numbered = line_numbers(tokens).into_iter().zip(tokens);
    numbered.filter_map(|(line, token)| Some((line, token.origin.as_ref()?))).collect()
}

/// Puts the user's files and line numbers into the messages that rustc printed about these tokens.
pub fn translate(messages: &str, tokens: &[Token]) -> String {
    let origins = by_line(tokens);
    let origin = |number: &str| origins.get(&number.trim().parse().ok()?);
    let (mut result, mut quotes_bundle) = (String::new(), false);
    for line in messages.lines() {
        let code = line.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit());
        let margin = &line[..line.len() - code.len()];
        let translated = if code.starts_with("--> ") || code.starts_with("::: ") {
            let position = code.split_once(crate::compiler::FILE_ENDING).map(|(_, rest)| rest);
            quotes_bundle = position.is_some();
            let found = position.and_then(|position| origin(position.split(':').nth(1)?));
            found.map(|origin| format!("{margin}{}{origin}", &code[..4]))
        } else {
            let (found, width) = (origin(margin), margin.len().saturating_sub(1));
            found.filter(|_| quotes_bundle).map(|origin| format!("{:width$} {code}", origin.line))
        };
        result += translated.as_deref().unwrap_or(line);
        result.push('\n');
    }
    result
}
