//! Where the cases of a solution lie, if it belongs to no problem.

use super::Case;
use crate::files;
use crate::system::matches_pattern;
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

/// Several problems may share a folder, with cases such as `A_1` or `a/1`. This removes those that
/// are named after another problem, and returns what the name of a new case must start with.
pub fn keep_own_cases(source: &Path, cases: &mut Vec<Case>, notes: &mut Vec<String>) -> String {
    let (own, before) = (files::name(&source.with_extension("")), cases.len());
    let mut sources = files::children(&source.with_file_name(""));
    sources
        .retain(|it| it.extension() == source.extension() && !files::name(it).starts_with("gen"));
    let mut others: Vec<String> =
        sources.iter().map(|it| files::name(&it.with_extension(""))).collect();
    let lower = own.to_lowercase();
    let start = lower.strip_suffix(|last: char| last.is_ascii_alphabetic());
    let letters: Vec<String> =
        ('a'..='z').filter_map(|it| Some(format!("{}{it}", start?))).collect();
    // Another source counts only if this one has cases of its own: it may be a second solution.
    let has_own = cases.iter().any(|case| is_named_after(case, &own));
    let is_shared = others.iter().any(|it| *it != own && letters.contains(&it.to_lowercase()));
    others.retain(|_| has_own);
    others.extend(letters);
    let is_others = |case: &Case| others.iter().any(|other| is_named_after(case, other));
    cases.retain(|case| is_named_after(case, &own) || !is_others(case));
    notes.extend((cases.len() < before).then(|| "left out other problems' cases".into()));
    String::from_iter((has_own || is_shared || cases.len() < before).then(|| own + "_"))
}

fn is_named_after(case: &Case, stem: &str) -> bool {
    let name = format!("/{}", case.name.to_lowercase());
    let stem = format!("/{}", stem.to_lowercase());
    let mut rests = name.match_indices(&stem).map(|(at, _)| &name[at + stem.len()..]);
    rests.any(|rest| ["/*", "[_-][0-9]*", "_stress-*"].iter().any(|it| matches_pattern(it, rest)))
}
