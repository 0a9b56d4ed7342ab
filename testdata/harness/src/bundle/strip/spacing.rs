//! Removes comments, and the white space that separates nothing.
//!
//! ```text
//! let a = b & &c; // Both.     becomes     let a=b& &c;
//! ```
//!
//! No space is ever added, so tokens that touch in the source still touch.

use crate::tokens::{is_identifier_char, is_name, Token, Tokens};

/// A line ends at the first end of a statement past this width, as some editors and submission
/// forms are slow with one long line.
const LINE_WIDTH: usize = 120;
/// Two characters that mean something else when they touch.
const PAIRS: &str = "== => <= >= != && || << >> -> <- :: .. .= += -= *= /= %= ^= &= |= // /*";
/// Before `!` and a bracket, these are not the name of a macro.
const KEYWORDS: [&str; 6] = ["break", "if", "in", "match", "return", "while"];
const DOC_COMMENT_MARKS: [&str; 4] = ["///", "//!", "/**", "/*!"];

pub fn compact(tokens: &[Token]) -> String {
    // `stringify!` shows where its argument had spaces, and any macro may pass tokens on to it.
    let macros_show_spaces = tokens.has_word("stringify");

    let mut text = String::new();
    let mut line_start = 0;
    // The tokens before these indexes are in a macro's call, or in a macro's definition.
    let mut call_end = 0;
    let mut definition_end = 0;

    for (index, token) in tokens.iter().enumerate() {
        if token.text.is_empty() {
            continue;
        }
        let previous = tokens.previous(index);

        if !token.before.is_empty() {
            let is_in_call = index < call_end;
            let is_in_macro = is_in_call || index < definition_end;
            let is_line_full = text.len() > line_start + LINE_WIDTH;

            if is_in_call && has_doc_comment(&token.before) {
                // To a macro, a doc comment is an attribute that it can match.
                text += &token.before;
            } else if is_line_full && matches!(previous, ";" | "}") {
                text.push('\n');
                line_start = text.len();
            } else if (is_in_macro && macros_show_spaces) || would_merge(previous, &token.text) {
                text.push(' ');
            }
        }
        text += &token.text;

        if token.text == "!" {
            if previous == "macro_rules" {
                definition_end = definition_end.max(tokens.after(index + 2));
            } else if is_name(previous) && !KEYWORDS.contains(&previous) {
                call_end = call_end.max(tokens.after(index + 1));
            }
        }
    }
    text + "\n"
}

fn has_doc_comment(comments: &str) -> bool {
    DOC_COMMENT_MARKS.iter().any(|mark| comments.contains(mark))
}

/// Whether rustc would read two tokens differently with no space between them.
fn would_merge(left: &str, right: &str) -> bool {
    let (last, first) = match (left.chars().last(), right.chars().next()) {
        (Some(last), Some(first)) => (last, first),
        _ => return false,
    };
    if joins_words(last) && joins_words(first) {
        return true;
    }

    // A dot can join the number before it, as in `1 .max(2)`, or the word after it: `1. as f64`.
    let left_is_number = left.starts_with(|character: char| character.is_ascii_digit());
    if (left_is_number && first == '.') || (left == "." && is_identifier_char(first)) {
        return true;
    }

    PAIRS.split(' ').any(|pair| pair.starts_with(last) && pair.ends_with(first))
}

/// Quotes and `#` take a prefix or a suffix, as in `r#"a"#`, and `$` starts a macro's variable.
fn joins_words(character: char) -> bool {
    is_identifier_char(character) || matches!(character, '"' | '\'' | '#' | '$')
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tokens::tokenize;

    #[test]
    fn a_space_stays_only_where_it_matters() {
        for (source, expected) in [
            ("//! A.\n/// B.\nfn f ( a : & u8 ) { /* c */ }", "fn f(a:&u8){}"),
            ("f( \" a // b\n \" , ' ' , r#\" /* \"# )", "f(\" a // b\n \",' ',r#\" /* \"#)"),
            ("a/**/b & &c < -d / *e | |f| g : ::h > = i", "a b& &c< -d/ *e| |f|g: ::h> =i"),
            ("1. as f64 + 1 .max(2) + a.0 .1 + (1. ..2.)", "1. as f64+1 .max(2)+a.0 .1+(1. ..2.)"),
            ("m!(b \"c\" d r #e 'f 'g' $ h)", "m!(b \"c\" d r #e 'f 'g' $ h)"),
            ("m! { /// A.\n b // C.\n } /// D.\n e", "m!{ /// A.\n b}e"),
            ("if !(a + b) { stringify!(c  +  d-e) }", "if!(a+b){stringify!(c + d-e)}"),
            ("macro_rules! m { a + b } stringify + c", "macro_rules! m { a + b }stringify+c"),
        ] {
            assert_eq!(compact(&tokenize(source)), format!("{expected}\n"));
        }
    }

    #[test]
    fn a_long_line_ends_after_a_statement() {
        let name = "a".repeat(LINE_WIDTH);
        let source = format!("{name} + b; c; d");
        assert_eq!(compact(&tokenize(&source)), format!("{name}+b;\nc;d\n"));
    }
}
