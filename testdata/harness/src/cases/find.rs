//! Walks folders for stored cases.

use super::{layout, Case, Kind, Source};
use crate::error::{about, Result};
use crate::files::{self, Watched};
use std::fs;
use std::path::{Path, PathBuf};

/// How deep to look for cases that a note will only mention. The folder may be a home folder.
const NOTE_DEPTH: usize = 4;

/// One folder's own cases.
#[derive(Default)]
pub struct Listing {
    pub cases: Vec<Case>,
    /// Files that are named like inputs, but may be something else.
    pub doubtful: Vec<Case>,
    pub notes: Vec<String>,
    lone_answers: Vec<PathBuf>,
    folders: Vec<PathBuf>,
}

impl Listing {
    /// Each case's name starts with `prefix`.
    pub fn of(folder: &Path, prefix: &str) -> Result<Listing> {
        let (mut paths, folders) = entries(folder)?;
        let mut names: Vec<String> = paths.iter().map(|path| files::name(path)).collect();
        let side = |folder: &PathBuf| layout::side(&files::name(folder));
        let has_sides = folders.iter().any(|folder| side(folder) == Some("in"));
        let (sides, folders): (Vec<_>, _) =
            folders.into_iter().partition(|folder| has_sides && side(folder).is_some());
        for side in sides {
            add_files(&side, "", &mut paths, &mut names)?;
        }
        let (pairs, unused) = layout::pair_up(&names);
        let mut listing = Listing { folders, ..Listing::default() };
        for pair in pairs {
            if let [used, other, ..] = pair.answers[..] {
                if !files::are_equal(&paths[used], &paths[other]) {
                    let (used, other) = (&names[used], &names[other]);
                    listing.notes.push(format!("{prefix}{used} is used, and {other} differs"));
                }
            }
            let answer = pair.answers.first().map(|&answer| paths[answer].clone());
            let expected = answer.unwrap_or_else(|| folder.join(&pair.wanted));
            let source = Source::Stored([paths[pair.input].clone(), expected].map(Watched::new));
            let case = Case { name: format!("{prefix}{}", pair.name), kind: Kind::Stored, source };
            if pair.is_doubtful { &mut listing.doubtful } else { &mut listing.cases }.push(case);
        }
        listing.lone_answers = unused.into_iter().map(|index| paths[index].clone()).collect();
        // A compiler's a.out is not an answer.
        listing.lone_answers.retain(|path| !path.ends_with("a.out") || !files::is_executable(path));
        Ok(listing)
    }
}

/// A folder's files and its sub-folders, except hidden ones and build folders.
fn entries(folder: &Path) -> Result<(Vec<PathBuf>, Vec<PathBuf>)> {
    let (mut plain, mut folders) = (Vec::new(), Vec::new());
    for entry in fs::read_dir(folder).map_err(about("read", folder))? {
        let entry = entry.map_err(about("read", folder))?;
        let (path, name) = (entry.path(), entry.file_name());
        if name.to_string_lossy().starts_with('.') || name == "__MACOSX" || name == "Thumbs.db" {
            continue;
        }
        if entry.file_type().map_or(false, |kind| kind.is_file()) || !path.is_dir() {
            plain.push(path);
        } else if files::may_enter(&path) {
            folders.push(path);
        }
    }
    folders.sort();
    Ok((plain, folders))
}

fn add_files(
    folder: &Path,
    prefix: &str,
    paths: &mut Vec<PathBuf>,
    names: &mut Vec<String>,
) -> Result<()> {
    let prefix = format!("{prefix}{}/", files::name(folder));
    let (plain, folders) = entries(folder)?;
    names.extend(plain.iter().map(|path| format!("{prefix}{}", files::name(path))));
    paths.extend(plain);
    folders.iter().try_for_each(|inner| add_files(inner, &prefix, paths, names))
}

/// The folder whose listing has this folder's cases. For an `in/` beside an `out/`, it is the parent.
pub fn home_of(folder: &Path) -> &Path {
    let is = |side, folder: &Path| layout::side(&files::name(folder)) == Some(side);
    let has_answers = |above: &&Path| files::children(above).iter().any(|it| is("out", it));
    folder.parent().filter(|_| is("in", folder)).filter(has_answers).unwrap_or(folder)
}

/// Every file of a case that is directly in this folder.
pub fn own_files(folder: &Path) -> Vec<PathBuf> {
    let listing = Listing::of(home_of(folder), "").unwrap_or_default();
    listing.cases.iter().flat_map(|case| case.files()).map(PathBuf::from).collect()
}

/// Gathers cases, and notes whatever it leaves out.
pub struct Finder {
    pub is_answer_optional: bool,
    pub cases: Vec<Case>,
    pub notes: Vec<String>,
}

impl Finder {
    /// Takes the folder's own cases. If it has none, and `may_descend`, it takes all that are under
    /// it. Returns whether there were any.
    pub fn search(&mut self, folder: &Path, prefix: &str, may_descend: bool) -> Result<bool> {
        let before = self.cases.len();
        let mut listing = self.list(home_of(folder), prefix)?;
        if home_of(folder) != folder {
            listing.folders.clear();
            listing.cases.retain(|case| case.input().starts_with(folder));
            listing.doubtful.retain(|case| case.input().starts_with(folder));
        }
        if !listing.cases.is_empty() || !may_descend {
            let mut left_out = std::mem::take(&mut listing.folders);
            left_out.retain(|inner| holds_cases(inner, if may_descend { NOTE_DEPTH } else { 1 }));
            self.mention("left out the cases in", &left_out, "; --cases runs a sub-folder");
        }
        self.take(listing, prefix)?;
        Ok(self.cases.len() > before)
    }

    fn list(&self, folder: &Path, prefix: &str) -> Result<Listing> {
        let mut listing = Listing::of(folder, prefix)?;
        if self.is_answer_optional {
            let is_input = |case: &Case| !is_compiled(case.input());
            listing.cases.extend(listing.doubtful.drain(..).filter(is_input));
        }
        Ok(listing)
    }

    fn take(&mut self, listing: Listing, prefix: &str) -> Result<()> {
        let before = self.cases.len();
        self.cases.extend(listing.cases);
        self.notes.extend(listing.notes);
        let (skipped, folders): (Vec<_>, _) =
            listing.folders.into_iter().partition(|folder| layout::tests_validators(folder));
        self.mention("left out", &skipped, ", which test the validators and not a solution");
        for folder in &folders {
            let prefix = format!("{prefix}{}/", files::name(folder));
            self.take(self.list(folder, &prefix)?, &prefix)?;
        }
        if self.cases.len() == before {
            self.cases.extend(listing.doubtful);
        } else {
            let inputs: Vec<_> = listing.doubtful.iter().map(|it| it.input().into()).collect();
            self.mention("left out", &inputs, ", with no answer");
        }
        self.mention("left out", &listing.lone_answers, ", with no input");
        Ok(())
    }

    fn mention(&mut self, before: &str, paths: &[PathBuf], after: &str) {
        let mut paths = paths.to_vec();
        paths.sort_by_cached_key(|path| super::natural::key(&path.to_string_lossy()));
        self.notes.extend(files::mention(before, &paths, after));
    }
}

fn is_compiled(file: &Path) -> bool {
    files::is_executable(file) && crate::excerpt::start(file).contains('\0')
}

fn holds_cases(folder: &Path, depth: usize) -> bool {
    let listing = Listing::of(folder, "").unwrap_or_default();
    !listing.cases.is_empty()
        || (depth > 0 && listing.folders.iter().any(|inner| holds_cases(inner, depth - 1)))
}
