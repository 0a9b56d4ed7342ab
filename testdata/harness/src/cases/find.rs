//! Walks folders for stored cases.

use super::{layout, Case, Kind, Source};
use crate::error::{about, Error, Result};
use crate::files::{self, Watched};
use std::fs;
use std::path::{Path, PathBuf};

/// One folder's own cases.
#[derive(Default)]
pub struct Listing {
    pub cases: Vec<Case>,
    /// Files that are named like inputs, but may be something else.
    pub doubtful: Vec<Case>,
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
                    let [used, other] = [used, other].map(|it| files::short(&paths[it]));
                    return Err(Error::Refused(format!(
                        "{used} and {other} differ; keep only the right answer"
                    )));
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

/// Gathers cases, and notes whatever it leaves out.
pub struct Finder {
    pub is_answer_optional: bool,
    pub cases: Vec<Case>,
    pub notes: Vec<String>,
}

impl Finder {
    /// Takes the folder's own cases and, if it `may_descend`, all that are under it. Returns
    /// whether there were any.
    pub fn search(&mut self, folder: &Path, prefix: &str, may_descend: bool) -> Result<bool> {
        let before = self.cases.len();
        let mut listing = self.list(home_of(folder), prefix)?;
        listing.folders.retain(|_| may_descend && home_of(folder) == folder);
        if home_of(folder) != folder {
            listing.cases.retain(|case| case.input().starts_with(folder));
            listing.doubtful.retain(|case| case.input().starts_with(folder));
        }
        self.take(listing, prefix)?;
        Ok(self.cases.len() > before)
    }

    /// As `search`, for a folder beside other cases. With no answer in it, its files are taken for
    /// scratch files or a tool's data.
    pub fn search_extra(&mut self, folder: &Path, prefix: &str, may_descend: bool) -> Result<()> {
        let mut extra = Finder { cases: Vec::new(), notes: Vec::new(), ..*self };
        extra.search(folder, prefix, may_descend)?;
        if self.is_answer_optional || extra.cases.iter().any(Case::has_answer) {
            self.cases.extend(extra.cases);
            self.notes.extend(extra.notes);
        }
        Ok(())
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
        let (before, has_own) = (self.cases.len(), !listing.cases.is_empty());
        self.cases.extend(listing.cases);
        let (skipped, folders): (Vec<_>, _) =
            listing.folders.into_iter().partition(|folder| layout::tests_validators(folder));
        self.mention("left out", &skipped, ", which test the validators and not a solution");
        for folder in &folders {
            let prefix = format!("{prefix}{}/", files::name(folder));
            match has_own {
                true => self.search_extra(folder, &prefix, true)?,
                false => self.take(self.list(folder, &prefix)?, &prefix)?,
            }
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
