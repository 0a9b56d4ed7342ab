//! What the user is told about a bundle, on stderr.

use crate::compiler::Compiler;
use crate::manifest::Manifest;
use crate::options::Options;
use crate::write::Bundle;
use crate::{editions, origins};
use std::path::Path;

/// The largest source that some judges take, as docs/judges.md gives it.
struct SizeLimit {
    bytes: usize,
    judges: &'static str,
}

const KIB: usize = 1024;
const SIZE_LIMITS: [SizeLimit; 6] = [
    SizeLimit { bytes: 50_000, judges: "SPOJ (50,000 bytes)" },
    SizeLimit { bytes: 65_535, judges: "Codeforces and DMOJ (64 KB)" },
    SizeLimit { bytes: 128 * KIB, judges: "Kattis and Hydro (128 KiB)" },
    SizeLimit { bytes: 256 * KIB, judges: "DOMjudge (256 KiB)" },
    SizeLimit { bytes: 512 * KIB, judges: "AtCoder (512 KiB)" },
    SizeLimit { bytes: 1024 * KIB, judges: "LibreOJ and Library Checker (1 MiB)" },
];

/// The compiler's output is cut to about one screen, so that its first error stays in view.
const MAX_LINES: usize = 40;
/// An included file becomes one long line, which the compiler may quote.
const MAX_COLUMNS: usize = 200;

pub fn tell(message: &str) {
    eprintln!("run_tests.sh: {message}");
}

pub fn first_line(errors: &str) -> &str {
    errors.lines().next().unwrap_or_default()
}

/// The message for a bundle that does not compile.
pub fn failure(options: &Options, bundle: &Bundle, errors: &str) -> String {
    let mut lines = vec![format!("{} does not compile as one file:", options.name)];

    let errors = origins::translate(errors, &bundle.tokens);
    for line in errors.trim_end().lines().take(MAX_LINES) {
        lines.push(line.chars().take(MAX_COLUMNS).collect());
    }

    let built_as = &options.edition;
    for edition in editions::others(bundle, built_as) {
        lines.push(format!("note: code for edition {edition} is built as {built_as} in this file"));
    }
    lines.extend(build_script_note(&options.source));
    lines.join("\n")
}

/// Tells the size of the printed `source`, and whatever may go wrong with it on a judge.
pub fn success(options: &Options, bundle: &Bundle, source: &str, compiler: Compiler) {
    tell(&format!("{} is {} bytes as one file", options.name, source.len()));

    for line in bundle.registry.values() {
        // The line starts with the name that the user wrote in Cargo.toml.
        let name = line.split(' ').next().unwrap_or_default();
        tell(&format!(
            "{name} is not a path dependency, so it stays as it is; the judge must have it"
        ));
    }

    let mut warnings = editions::warnings(bundle, compiler);
    warnings.extend(build_script_note(&options.source));
    if let Some(warning) = size_warning(source.len()) {
        let advice = if options.strips { "" } else { "; --strip makes it smaller" };
        warnings.push(warning + advice);
    }
    warnings.extend(edition_2024_warning(source, compiler));
    for warning in warnings {
        tell(&warning);
    }
}

fn build_script_note(solution: &Path) -> Option<String> {
    let note = "its package has a build script, which a judge cannot run; \
                check that the solution works without it";
    match Manifest::above(solution) {
        Ok(Some(manifest)) if manifest.has_build_script() => Some(note.into()),
        _ => None,
    }
}

fn size_warning(size: usize) -> Option<String> {
    let exceeded = SIZE_LIMITS.iter().filter(|limit| size > limit.bytes);
    let judges: Vec<&str> = exceeded.map(|limit| limit.judges).collect();
    if judges.is_empty() {
        return None;
    }
    Some(format!("warning: it is too large for {}", judges.join(", ")))
}

fn edition_2024_warning(source: &str, compiler: Compiler) -> Option<String> {
    // RUSTC may name a judge's old compiler, so this asks the usual compiler.
    let newest = Compiler { rustc: Path::new("rustc"), runs_in: None, edition: "2024", ..compiler };
    if compiler.edition == newest.edition {
        return None;
    }
    if !newest.knows_edition() {
        return Some("warning: this rustc is too old to try it as edition 2024".into());
    }

    let errors = newest.build(source).err()?;
    Some(format!(
        "warning: it does not compile as edition 2024, which AtCoder, Luogu and Library Checker \
         use\n{}",
        first_line(&errors)
    ))
}
