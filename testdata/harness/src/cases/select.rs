//! Picks the cases that the command line names.

use super::find::{self, Listing};
use super::{Case, Kind};
use crate::error::{Error, Result};
use crate::files;
use crate::flags::Flags;
use crate::system::matches_pattern;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Those that were asked for, or else all of these kinds, in natural order.
pub fn select(all: &[Case], kinds: &[Kind], flags: &Flags) -> Result<Vec<Case>> {
    if flags.wanted.is_empty() {
        return Ok(all.iter().filter(|case| kinds.contains(&case.kind)).cloned().collect());
    }
    let by_name: BTreeMap<&str, &Case> = all.iter().map(|case| (&*case.name, case)).collect();
    let mut by_file = ByFile::default();
    let mut chosen: BTreeMap<String, Case> = BTreeMap::new();
    for word in &flags.wanted {
        if let Some(case) = by_file.look_up(&flags.here.join(word)) {
            let case = named_apart(case, &by_name, &chosen, flags);
            chosen.insert(case.name.clone(), case);
            continue;
        }
        let found = by_word(&word.to_string_lossy(), kinds, &by_name);
        if found.is_empty() {
            let (hint, word) = (forgotten_flag(word.as_ref()), word.to_string_lossy());
            return Err(Error::Refused(format!("there is no case '{word}'{hint}")));
        }
        chosen.extend(found.into_iter().map(|case| (case.name.clone(), case.clone())));
    }
    let mut chosen: Vec<Case> = chosen.into_values().collect();
    super::sort(&mut chosen);
    Ok(chosen)
}

/// An exact name picks a case of any kind.
fn by_word<'a>(word: &str, kinds: &[Kind], by_name: &BTreeMap<&str, &'a Case>) -> Vec<&'a Case> {
    let pattern = word.strip_suffix(".in").unwrap_or(word);
    let mut found = Vec::from_iter(by_name.get(word).or_else(|| by_name.get(pattern)).copied());
    if pattern.contains(['*', '?', '[', '(', '\\']) {
        let is_picked =
            |case: &&Case| kinds.contains(&case.kind) && matches_pattern(pattern, &case.name);
        found.extend(by_name.values().copied().filter(is_picked));
    }
    found
}

/// A file from elsewhere must neither pass for a case of the same name, nor take its place.
fn named_apart(
    mut case: Case,
    by_name: &BTreeMap<&str, &Case>,
    chosen: &BTreeMap<String, Case>,
    flags: &Flags,
) -> Case {
    let input = files::real(case.files()[0]);
    let is_same =
        |other: &Case| other.files().first().map(|it| files::real(it)).as_ref() == Some(&input);
    let namesake = by_name.get(&*case.name).copied().or_else(|| chosen.get(&case.name));
    match namesake {
        Some(other) if is_same(other) => return other.clone(),
        Some(_) => {
            case.name = Path::new(".").join(flags.short(case.files()[0])).display().to_string()
        }
        None => {}
    }
    case
}

/// Finds the case of an input file. It lists each folder once, however many files are named.
#[derive(Default)]
struct ByFile(BTreeMap<OsString, BTreeMap<OsString, Case>>);

impl ByFile {
    fn look_up(&mut self, input: &Path) -> Option<Case> {
        let input: PathBuf = input.is_file().then(|| input.components().collect())?;
        let home = find::home_of(input.parent()?);
        let cases = self.0.entry(home.into()).or_insert_with(|| {
            let mut listing = Listing::of(home, "").unwrap_or_default();
            // A bare number may be a compiled program beside the case that is meant.
            listing.doubtful.retain(|case| case.files()[0].extension().is_some());
            let cases = listing.cases.into_iter().chain(listing.doubtful);
            cases.map(|case| (case.files()[0].into(), case)).collect()
        });
        cases.get(input.as_os_str()).cloned()
    }
}

/// A hint for a path that stands where a name should.
fn forgotten_flag(path: &Path) -> &'static str {
    let is_source = path.is_file() && files::has_extension(path, &["rs", "cpp", "cc", "py"]);
    if is_source || files::is_executable(path) {
        " (for a program, use --solution FILE)"
    } else if path.is_dir() {
        " (for your own cases, use --cases FOLDER)"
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
            let source = Source::Stored { input: name.into(), expected: name.into() };
            Case { name: name.into(), kind, source }
        };
        let all = [("a2", Kind::Stored), ("a10", Kind::Small), ("a11", Kind::Bench)].map(case);
        let flags = Flags { wanted: words.iter().map(Into::into).collect(), ..Flags::default() };
        let chosen = select(&all, &[Kind::Stored, Kind::Small], &flags)?;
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
