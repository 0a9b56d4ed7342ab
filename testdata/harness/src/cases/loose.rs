//! Where the cases of a solution lie, if it belongs to no problem.

use super::Case;
use crate::files;
use std::path::{Path, PathBuf};

/// Tools such as oj download cases to these.
const USUAL_FOLDERS: [&str; 4] = ["test", "tests", "samples", "data"];

/// Those in a folder, and in its package if the folder is `src` or `src/bin`.
pub fn usual_folders(beside: &Path) -> Vec<PathBuf> {
    let package = beside.ancestors().take(2).find(|it| it.ends_with("src")).and_then(Path::parent);
    let places = [beside].into_iter().chain(package);
    let folders = places.flat_map(|place| USUAL_FOLDERS.map(|name| place.join(name)));
    folders.filter(|folder| folder.is_dir()).collect()
}

/// Several problems may share a folder, with cases such as `A_1` or `a/1`. If some are named after
/// the source, this removes those that are named after another letter or another file beside it.
/// Returns what the name of a new case must start with.
pub fn keep_own_cases(source: &Path, cases: &mut Vec<Case>, notes: &mut Vec<String>) -> String {
    let stem = |file: &Path| files::name(&file.with_extension(""));
    let own = stem(source);
    if !cases.iter().any(|case| is_named_after(case, &own)) {
        return String::new();
    }
    let mut sources = files::children(&source.with_file_name(""));
    sources.retain(|file| file.extension() == source.extension());
    let mut others: Vec<String> = sources.iter().map(|file| stem(file)).collect();
    if let Some(start) = own.strip_suffix(|last: char| last.is_ascii_alphabetic()) {
        others.extend(('a'..='z').map(|letter| format!("{start}{letter}")));
    }
    let is_others = |case: &Case| others.iter().any(|other| is_named_after(case, other));
    let before = cases.len();
    cases.retain(|case| is_named_after(case, &own) || !is_others(case));
    notes.extend((cases.len() < before).then(|| "left out other problems' cases".into()));
    format!("{own}_")
}

fn is_named_after(case: &Case, stem: &str) -> bool {
    let (name, stem) = (format!("/{}", case.name.to_lowercase()), stem.to_lowercase());
    ["/", "_", "-"].iter().any(|after| name.contains(&format!("/{stem}{after}")))
}
