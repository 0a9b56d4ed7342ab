//! Reads the errors and warnings that rustc prints as JSON, one to a line.

use crate::json::Json;
use crate::Outcome;

/// How the name of the compiled file ends. A diagnostic may also name files of `std` or of a crate.
pub const FILE_ENDING: &str = "-bundle.rs";

#[derive(Default)]
pub struct Diagnostic {
    pub is_error: bool,
    /// The name of the lint, or a code such as `E0432`.
    pub code: String,
    pub message: String,
    /// The whole diagnostic, as rustc prints it for a user.
    pub rendered: String,
    pub spans: Vec<Span>,
}

/// A place in the compiled file that a diagnostic is about.
pub struct Span {
    pub line: usize,
    /// In bytes from the start of the file.
    pub offset: usize,
    /// If the place is in a macro, the offset of the outermost call. Otherwise `offset`.
    pub call_offset: usize,
}

/// Fails with the text of the errors, if there are any.
pub fn check_no_errors(diagnostics: &[Diagnostic]) -> Outcome<()> {
    if !has_error(diagnostics) {
        return Ok(());
    }
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error);
    Err(errors.map(|error| error.rendered.as_str()).collect())
}

pub fn has_error(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|diagnostic| diagnostic.is_error)
}

impl Diagnostic {
    pub fn read(json: &Json) -> Diagnostic {
        // Cargo wraps each of rustc's diagnostics in a message of its own.
        let is_from_cargo = json.field("reason") != &Json::Null;
        let json = if is_from_cargo { json.field("message") } else { json };

        let mut spans = Vec::new();
        for span in json.field("spans").list() {
            if span.field("is_primary") == &Json::Bool(true) {
                spans.extend(Span::read(span));
            }
        }
        Diagnostic {
            is_error: text_field(json, "level").starts_with("error"),
            code: text_field(json.field("code"), "code"),
            message: text_field(json, "message"),
            rendered: text_field(json, "rendered"),
            spans,
        }
    }
}

impl Span {
    /// For a place in a macro of another file, this gives the place that calls the macro.
    fn read(span: &Json) -> Option<Span> {
        let call = match span.field("expansion").field("span") {
            Json::Null => None,
            call => Span::read(call),
        };
        let is_in_bundle = span.field("file_name").text()?.ends_with(FILE_ENDING);
        if !is_in_bundle {
            return call;
        }

        let line = number_field(span, "line_start")?;
        let offset = number_field(span, "byte_start")?;
        let call_offset = call.map_or(offset, |call| call.call_offset);
        Some(Span { line, offset, call_offset })
    }
}

fn text_field(json: &Json, name: &str) -> String {
    json.field(name).text().unwrap_or_default().into()
}

fn number_field(json: &Json, name: &str) -> Option<usize> {
    match json.field(name) {
        Json::Number(number) => Some(*number as usize),
        _ => None,
    }
}
