//! Cuts the long report of a crash down to its reason and the user's own line.

use std::path::Path;

/// Parts of the paths of Rust's library, wherever a toolchain keeps it, and of downloaded crates.
const RUST_LIBRARIES: [&str; 6] = [
    "/rustc/",
    "/rustlib/",
    "/library/core/src/",
    "/library/alloc/src/",
    "/library/std/src/",
    "/registry/src/",
];

/// The same for the headers of C and C++.
const C_LIBRARIES: [&str; 4] = ["/usr/include/", "/include/c++/", "/lib/gcc/", "/lib/clang/"];

pub fn fold(errors: &str) -> String {
    let folded = fold_rust(errors).or_else(|| fold_sanitizer(errors));
    let mut text = String::new();
    for line in folded.as_deref().unwrap_or(errors).lines() {
        text += &with_reason_first(line);
        text.push('\n');
    }
    text
}

fn is_in(libraries: &[&str], place: &str) -> bool {
    libraries.iter().any(|library| place.contains(library))
}

/// The backtrace is dropped. If the panic is in a library, the user's nearest line takes its place.
fn fold_rust(errors: &str) -> Option<String> {
    let (before, trace) = errors.rsplit_once("\nstack backtrace:")?;
    let panic = before.lines().rev().find(|line| line.contains(" panicked at "));
    if panic.map_or(false, |line| !is_in(&RUST_LIBRARIES, line)) {
        return Some(before.into());
    }
    for line in trace.lines() {
        match line.trim_start().strip_prefix("at ") {
            Some(place) if !is_in(&RUST_LIBRARIES, place) => {
                return Some(format!("{before}\ncalled from {place}"));
            }
            _ => {}
        }
    }
    Some(before.into())
}

/// With no frame of the user's, nothing is cut.
fn fold_sanitizer(errors: &str) -> Option<String> {
    let (before, trace) = errors.split_once("\n    #0 0x")?;
    let mut frames = trace.lines().take_while(|line| !line.is_empty());
    let place = frames.find_map(own_place)?;

    let (said, report) = before.split_once("==ERROR: AddressSanitizer: ").unwrap_or((before, ""));
    let mut lines = Vec::new();
    for line in said.lines() {
        let is_border = line.starts_with("==") || line.ends_with(":DEADLYSIGNAL");
        if !is_border {
            lines.push(line.to_string());
        }
    }
    // The report starts as `heap-buffer-overflow on address ...`.
    let first_line = report.lines().next().unwrap_or("");
    match first_line.split(" on ").next().unwrap_or("") {
        // The program has said why it aborted.
        "" | "ABRT" => {}
        kind if kind.ends_with("flow") && kind != "stack-overflow" => {
            lines.push(format!("an index is out of range (AddressSanitizer: {kind})"));
        }
        kind => lines.push(format!("AddressSanitizer: {kind}")),
    }
    Some(format!("{}\ncalled from {place}", lines.join("\n")))
}

/// The `PATH:LINE` of a frame `#1 0x55d0 in FUNCTION PATH:LINE`, if that is a file of the user's.
fn own_place(frame: &str) -> Option<&str> {
    let place = &frame[frame.find(" /")? + 1..];
    let file = Path::new(place.split(':').next()?);
    if file.is_file() && !is_in(&C_LIBRARIES, place) {
        Some(place)
    } else {
        None
    }
}

/// libstdc++ gives the reason only after a signature that is longer than a line.
fn with_reason_first(line: &str) -> String {
    match line.split_once(": Assertion '") {
        Some((place, reason)) if is_in(&C_LIBRARIES, place) => {
            if place.contains("operator[]") {
                format!("an index is out of range: Assertion '{reason}")
            } else {
                format!("in the C++ library: Assertion '{reason}")
            }
        }
        _ => line.into(),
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

    #[test]
    fn debians_copy_of_the_library_is_not_the_users_code() {
        let place = "/usr/src/rustc-1.63.0/library/core/src/iter/traits/accum.rs:141:1";
        let panic = format!("thread 'main' panicked at 'attempt to add with overflow', {place}");
        let trace = format!("\nstack backtrace:\n 0: sum\n  at {place}\n 1: main\n  at ./a.rs:4:5");
        assert_eq!(fold(&format!("{panic}{trace}")), format!("{panic}\ncalled from ./a.rs:4:5\n"));
    }
}
