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
    let stem = |file: &Path| files::name(&file.with_extension(""));
    let (own, before) = ([stem(source).to_lowercase()], cases.len());
    let mut beside = files::children(&source.with_file_name(""));
    beside.retain(|it| it.extension() == source.extension() && !stem(it).starts_with("gen"));
    let mut others: Vec<String> = beside.iter().map(|it| stem(it).to_lowercase()).collect();
    let start = own[0].strip_suffix(|last: char| last.is_ascii_alphabetic());
    let letters = Vec::from_iter(('a'..='z').filter_map(|it| Some(format!("{}{it}", start?))));
    let has_own = cases.iter().any(|case| is_named_after(case, &own));
    let is_round = others.iter().any(|other| !own.contains(other) && letters.contains(other))
        || before > 0 && cases.iter().all(|case| is_named_after(case, &letters));
    if !has_own && !is_round {
        return String::new();
    }
    // If this source has no cases of its own, another may be a solution to the same problem.
    others.retain(|_| has_own);
    others.extend(letters);
    cases.retain(|case| is_named_after(case, &own) || !is_named_after(case, &others));
    notes.extend((cases.len() < before).then(|| "left out other problems' cases".into()));
    stem(source) + "_"
}

fn is_named_after(case: &Case, stems: &[String]) -> bool {
    let name = case.name.to_lowercase();
    let parts = name.split_inclusive('/');
    let mut rests = parts.flat_map(|part| stems.iter().filter_map(|it| part.strip_prefix(it)));
    rests.any(|rest| ["/", "[_-][0-9]*", "_stress-*"].iter().any(|it| matches_pattern(it, rest)))
}
