//! Removes comments, and the white space that separates nothing.

use crate::tokens::{is_identifier_char, is_name, Token, Tokens};

/// A line ends at the first end of a statement past this width, as some editors and submission
/// forms are slow with one long line.
const LINE_WIDTH: usize = 120;
/// Two characters that mean something else when they touch.
const PAIRS: &str = "== => <= >= != && || << >> -> <- :: .. .= += -= *= /= %= ^= &= |= // /*";
/// Before `!` and a bracket, these are not the name of a macro.
const KEYWORDS: [&str; 6] = ["break", "if", "in", "match", "return", "while"];

pub fn compact(tokens: &[Token]) -> String {
    // `stringify!` shows where its argument had spaces, and any macro may pass tokens on to it.
    let spaces_show = tokens.has_word("stringify");
    let (mut text, mut line_start) = (String::new(), 0);
    let (mut call_end, mut definition_end) = (0, 0);
    for (index, token) in tokens.iter().enumerate().filter(|(_, token)| !token.text.is_empty()) {
        let (previous, has_gap) = (tokens.previous(index), !token.before.is_empty());
        if index < call_end
            && ["///", "//!", "/**", "/*!"].iter().any(|doc| token.before.contains(doc))
        {
            // To a macro, a doc comment is an attribute that it can match.
            text += &token.before;
        } else if has_gap && matches!(previous, ";" | "}") && text.len() > line_start + LINE_WIDTH {
            text.push('\n');
            line_start = text.len();
        } else if has_gap
            && (spaces_show && index < call_end.max(definition_end)
                || would_merge(previous, &token.text))
        {
            text.push(' ');
        }
        text += &token.text;
        if token.text == "!" && previous == "macro_rules" {
            definition_end = definition_end.max(tokens.after(index + 2));
        } else if token.text == "!" && is_name(previous) && !KEYWORDS.contains(&previous) {
            call_end = call_end.max(tokens.after(index + 1));
        }
    }
    text + "\n"
}

/// Whether rustc would read two tokens differently with no space between them.
fn would_merge(left: &str, right: &str) -> bool {
    let (last, first) = match (left.chars().last(), right.chars().next()) {
        (Some(last), Some(first)) => (last, first),
        _ => return false,
    };
    // Quotes and `#` take a prefix or a suffix, as in `r#"a"#`.
    let is_wordlike = |character| is_identifier_char(character) || "\"'#$".contains(character);
    let is_number = left.starts_with(|first: char| first.is_ascii_digit());
    is_wordlike(last) && is_wordlike(first)
        || is_number && first == '.'
        || left == "." && is_identifier_char(first)
        || PAIRS.split(' ').any(|pair| pair.starts_with(last) && pair.ends_with(first))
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
}
