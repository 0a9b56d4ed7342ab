//! Which of a problem's files its tools may read.

use crate::files;
use crate::system::matches_pattern;
use std::path::{Path, PathBuf};

/// Files that change during a contest, and that no tool reads.
const NOT_DATA: [&str; 11] = [
    "main.py",
    "check.py",
    "settings.txt",
    "generated.txt",
    "cargo.toml",
    "cargo.lock",
    ".*.sw?",
    ".#*",
    "#*#",
    "*~",
    ".ds_store",
];

/// The data files in these folders, sorted. `extensions` are those of the known languages.
pub fn find(folders: &[&PathBuf], extensions: &[String]) -> Vec<PathBuf> {
    let is_left_out = |it: &Path| it.ends_with("wrong") || files::name(it).starts_with('.');
    let mut found: Vec<_> = folders.iter().flat_map(|it| files::walk(it, is_left_out)).collect();
    found.retain(|file| {
        let name = files::name(file).to_ascii_lowercase();
        // A compiler reports the sources of a tool, but a tool may also start a script.
        let is_compiled = files::has_extension(file, extensions) && !name.ends_with(".py");
        file.is_file() && !is_compiled && !NOT_DATA.iter().any(|it| matches_pattern(it, &name))
    });
    found.sort();
    found.dedup();
    found
}
