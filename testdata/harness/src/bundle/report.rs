//! What the user is told about a bundle, on stderr.

use crate::compiler::Compiler;
use crate::manifest::Manifest;
use crate::write::Bundle;
use crate::{editions, origins, Options};
use std::path::Path;

/// The largest source that judges take, in bytes and as docs/judges.md gives it.
const SIZE_LIMITS: [(usize, &str); 6] = [
    (50_000, "SPOJ (50,000 bytes)"),
    (65_535, "Codeforces and DMOJ (64 KB)"),
    (128 << 10, "Kattis and Hydro (128 KiB)"),
    (256 << 10, "DOMjudge (256 KiB)"),
    (512 << 10, "AtCoder (512 KiB)"),
    (1 << 20, "LibreOJ and Library Checker (1 MiB)"),
];
/// How much of the compiler's output is shown.
const MAX_LINES: usize = 40;
const MAX_COLUMNS: usize = 200;

pub fn tell(message: &str) {
    eprintln!("run_tests.sh: {message}");
}

/// The message for a bundle that does not compile.
pub fn failure(options: &Options, bundle: &Bundle, errors: &str) -> String {
    let edition = &options.edition;
    let mut lines = vec![format!("{} does not compile as one file:", options.name)];
    let errors = origins::translate(errors, &bundle.tokens);
    let errors = errors.trim_end().lines().take(MAX_LINES);
    lines.extend(errors.map(|line| line.chars().take(MAX_COLUMNS).collect()));
    for own in editions::others(bundle, edition) {
        lines.push(format!("note: code for edition {own} is built as {edition} in this file"));
    }
    lines.extend(build_script_note(options));
    lines.join("\n")
}

/// The size of the printed `source`, and whatever may go wrong with it on a judge.
pub fn success(options: &Options, bundle: &Bundle, source: &str, compiler: Compiler) {
    tell(&format!("{} is {} bytes as one file", options.name, source.len()));
    for name in bundle.registry.values().filter_map(|line| line.split(' ').next()) {
        tell(&format!(
            "{name} is not a path dependency, so it stays as it is; the judge must have it"
        ));
    }
    let mut warnings = editions::warnings(bundle, compiler);
    warnings.extend(build_script_note(options));
    warnings.extend(size_warning(source.len(), options.strips));
    warnings.extend(edition_2024_warning(source, compiler));
    warnings.iter().for_each(|warning| tell(warning));
}

fn build_script_note(options: &Options) -> Option<String> {
    let has_script = Manifest::above(&options.source).ok()??.has_build_script();
    has_script.then(|| {
        "its package has a build script, which a judge cannot run; \
         check that the solution works without it"
            .into()
    })
}

pub fn size_warning(size: usize, is_stripped: bool) -> Option<String> {
    let exceeded = SIZE_LIMITS.iter().filter(|(limit, _)| size > *limit);
    let judges: Vec<&str> = exceeded.map(|(_, judges)| *judges).collect();
    let advice = if is_stripped { "" } else { "; --strip makes it smaller" };
    (!judges.is_empty())
        .then(|| format!("warning: it is too large for {}{advice}", judges.join(", ")))
}

fn edition_2024_warning(source: &str, compiler: Compiler) -> Option<String> {
    // RUSTC may name a judge's old compiler, so this asks the usual one.
    let newest = Compiler { rustc: Path::new("rustc"), runs_in: None, edition: "2024", ..compiler };
    if compiler.edition == newest.edition {
        return None;
    } else if !newest.knows_edition() {
        return Some("warning: this rustc is too old to try it as edition 2024".into());
    }
    let errors = newest.build(source).err()?;
    Some(format!(
        "warning: it does not compile as edition 2024, which AtCoder, Luogu and Library Checker \
         use\n{}",
        errors.lines().next().unwrap_or_default()
    ))
}
