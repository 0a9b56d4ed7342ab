//! Cuts the long report of a crash down to its reason and the user's own line.

use std::path::Path;

pub fn fold(errors: &str) -> String {
    let folded = fold_rust(errors).or_else(|| fold_sanitizer(errors));
    folded.as_deref().unwrap_or(errors).lines().map(|line| with_reason_first(line) + "\n").collect()
}

fn fold_rust(errors: &str) -> Option<String> {
    let (before, trace) = errors.rsplit_once("\nstack backtrace:")?;
    let is_own = |place: &&str| {
        !["/rustc/", "/rustlib/", "/registry/src/"].iter().any(|folder| place.contains(folder))
    };
    let mut places = trace.lines().filter_map(|line| line.trim_start().strip_prefix("at "));
    let panic = before.lines().rev().find(|line| line.contains(" panicked at "));
    Some(match places.find(is_own).filter(|_| !panic.as_ref().map_or(false, is_own)) {
        Some(place) => format!("{before}\ncalled from {place}"),
        None => before.into(),
    })
}

/// A frame is `#1 0x55d0 in FUNCTION PATH:LINE`. With no frame of the user's, nothing is cut.
fn fold_sanitizer(errors: &str) -> Option<String> {
    let (before, trace) = errors.split_once("\n    #0 0x")?;
    let is_own = |place: &&str| {
        !place.contains("/include/") && Path::new(place.split(':').next().unwrap_or("")).is_file()
    };
    let frames = trace.lines().take_while(|line| !line.is_empty());
    let place = frames.filter_map(|frame| Some(&frame[frame.find(" /")? + 1..])).find(is_own)?;
    let (said, report) = before.split_once("==ERROR: AddressSanitizer: ").unwrap_or((before, ""));
    let is_border = |line: &&str| line.starts_with("==") || line.ends_with(":DEADLYSIGNAL");
    let mut lines: Vec<String> =
        said.lines().filter(|line| !is_border(line)).map(Into::into).collect();
    match report.lines().next().and_then(|it| it.split(" on ").next()).unwrap_or("") {
        // The program has said why it aborted.
        "" | "ABRT" => {}
        kind if kind.ends_with("flow") && kind != "stack-overflow" => {
            lines.push(format!("an index is out of range (AddressSanitizer: {kind})"));
        }
        kind => lines.push(format!("AddressSanitizer: {kind}")),
    }
    Some(format!("{}\ncalled from {place}", lines.join("\n")))
}

/// libstdc++ gives the reason only after a signature that is longer than a line.
fn with_reason_first(line: &str) -> String {
    match line.split_once(": Assertion '").filter(|(place, _)| place.contains("/include/")) {
        Some((place, reason)) if place.contains("operator[]") => {
            format!("an index is out of range: Assertion '{reason}")
        }
        Some((_, reason)) => format!("in the C++ library: Assertion '{reason}"),
        None => line.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trace_is_kept_only_for_the_line_that_the_panic_does_not_name() {
        let trace =
            "\nstack backtrace:\n 0: sum\n  at /rustc/1/accum.rs:9\n 1: main\n  at ./a.rs:4:5\n";
        let inside = "thread 'main' panicked at /rustc/1/accum.rs:9:\noverflow";
        assert_eq!(
            fold(&format!("{inside}{trace}")),
            format!("{inside}\ncalled from ./a.rs:4:5\n")
        );
        let own = "thread 'main' panicked at a.rs:4:5:\noverflow\n";
        assert_eq!(fold(&format!("{}{trace}", own.trim_end())), own);
    }
}
