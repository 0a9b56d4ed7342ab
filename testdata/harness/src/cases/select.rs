//! Picks the cases that the command line names.

use super::find::{self, Listing};
use super::{Case, Collection, Kind};
use crate::error::{Error, Result};
use crate::files;
use crate::system::matches_pattern;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

type ByName = BTreeMap<String, Arc<Case>>;

impl Collection {
    /// The cases that the words name, or else all of these kinds, in natural order. A file from
    /// another folder joins the collection.
    pub fn select(
        &mut self,
        words: &[OsString],
        kinds: &[Kind],
        extensions: &[String],
    ) -> Result<Vec<Arc<Case>>> {
        if words.is_empty() {
            let of_kinds = self.cases.iter().filter(|case| kinds.contains(&case.kind));
            return Ok(of_kinds.cloned().collect());
        }
        let mut own = ByName::new();
        for case in &self.cases {
            own.insert(case.name.clone(), case.clone());
        }
        // A name or a pattern means only the problem's own cases, and never an adopted file.
        let mut with_adopted = own.clone();
        let here = std::env::current_dir()?;
        let mut by_file = ByFile::default();

        let mut chosen = ByName::new();
        for word in words {
            let text = word.to_string_lossy();
            let found = match by_file.look_up(&here.join(word)) {
                Some(case) => vec![self.adopt(case, &mut with_adopted)],
                None => by_word(&text, kinds, &own),
            };
            if found.is_empty() {
                let hint = forgotten_flag(word.as_ref(), extensions);
                return Err(Error::Refused(format!("there is no case '{text}'{hint}")));
            }
            for case in found {
                chosen.insert(case.name.clone(), case);
            }
        }
        let mut chosen: Vec<Arc<Case>> = chosen.into_values().collect();
        chosen.sort_by_cached_key(|case| super::order(case));
        Ok(chosen)
    }

    /// A file from another folder is called by its path, if a different case has its name.
    fn adopt(&mut self, mut case: Case, by_name: &mut ByName) -> Arc<Case> {
        if let Some(namesake) = by_name.get(&case.name) {
            if files::real(namesake.input()) == files::real(case.input()) {
                return namesake.clone();
            }
            case.name = Path::new(".").join(files::short(case.input())).display().to_string();
        }
        let case = Arc::new(case);
        by_name.insert(case.name.clone(), case.clone());
        self.cases.push(case.clone());
        case
    }
}

/// An exact name picks a case of any kind.
fn by_word(word: &str, kinds: &[Kind], by_name: &ByName) -> Vec<Arc<Case>> {
    let pattern = word.strip_suffix(".in").unwrap_or(word);
    let mut found = Vec::new();
    if let Some(case) = by_name.get(word).or_else(|| by_name.get(pattern)) {
        found.push(case.clone());
    }
    if pattern.contains(['*', '?', '[', '(', '\\']) {
        for case in by_name.values() {
            if kinds.contains(&case.kind) && matches_pattern(pattern, &case.name) {
                found.push(case.clone());
            }
        }
    }
    found
}

/// Cases by the paths of their inputs.
type ByInput = BTreeMap<OsString, Case>;

/// Finds the case of an input file. It lists each folder once, however many files are named.
#[derive(Default)]
struct ByFile {
    folders: BTreeMap<OsString, ByInput>,
}

impl ByFile {
    fn look_up(&mut self, input: &Path) -> Option<Case> {
        if !input.is_file() {
            return None;
        }
        // This drops each `.` from the path.
        let input: PathBuf = input.components().collect();
        let home = find::home_of(input.parent()?);
        let cases = self.folders.entry(home.into()).or_insert_with(|| cases_in(home));
        cases.get(input.as_os_str()).cloned()
    }
}

fn cases_in(folder: &Path) -> ByInput {
    let listing = Listing::of(folder, "").unwrap_or_default();
    let mut cases = listing.cases;
    for doubtful in listing.doubtful {
        // A bare number may be a program beside the case that is meant.
        if doubtful.case.input().extension().is_some() {
            cases.push(doubtful.case);
        }
    }
    cases.into_iter().map(|case| (case.input().into(), case)).collect()
}

/// A hint for a path that stands where a name should.
fn forgotten_flag(path: &Path, extensions: &[String]) -> &'static str {
    let is_source = path.is_file() && files::has_extension(path, extensions);
    if is_source || files::is_executable(path) {
        " (for a program, use --solution FILE)"
    } else if path.is_dir() {
        " (for your own cases, use --cases FOLDER)"
    } else if path.is_file() {
        " (that file is not an input, nor in a language that run_tests.sh knows)"
    } else {
        ""
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases::Source;

    fn picked(words: &[&str]) -> Result<String> {
        let case = |(name, kind): (&str, Kind)| {
            Arc::new(Case { name: name.into(), kind, source: Source::Stored(Default::default()) })
        };
        let cases = [("a2", Kind::Stored), ("a10", Kind::Small), ("a11", Kind::Bench)].map(case);
        let mut all = Collection { cases: cases.into(), ..Collection::default() };
        let words: Vec<OsString> = words.iter().map(Into::into).collect();
        let chosen = all.select(&words, &[Kind::Stored, Kind::Small], &[])?;
        Ok(chosen.iter().map(|case| &*case.name).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn a_pattern_keeps_to_the_kinds_and_a_name_does_not() {
        assert_eq!(picked(&[]).unwrap(), "a2 a10");
        assert_eq!(picked(&["a1?"]).unwrap(), "a10");
        assert_eq!(picked(&["a11", "a[0-9].in", "a2"]).unwrap(), "a2 a11");
    }

    #[test]
    fn one_word_that_picks_nothing_refuses_the_command() {
        assert_eq!(picked(&["a2", "b*"]), Err(Error::Refused("there is no case 'b*'".into())));
    }
}
