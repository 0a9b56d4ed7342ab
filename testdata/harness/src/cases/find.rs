//! Walks folders for stored cases. Every file that looks like half of a case is run or is named.

use super::{layout, natural, Case, Kind, Source, Stored};
use crate::error::{about, Error, Result};
use crate::excerpt;
use crate::files::{self, Watched};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// A file that is named like an input, such as `01`, but has no answer and may be something else.
pub struct Doubtful {
    pub case: Case,
    /// The rule of `layout` that its name fits.
    rule: usize,
}

/// One folder's own cases.
#[derive(Default)]
pub struct Listing {
    pub cases: Vec<Case>,
    pub doubtful: Vec<Doubtful>,
    /// The rules of `layout` that have paired an input with an answer.
    proven_rules: BTreeSet<usize>,
    lone_answers: Vec<PathBuf>,
    folders: Vec<PathBuf>,
}

impl Listing {
    /// Each case's name starts with `prefix`.
    pub fn of(folder: &Path, prefix: &str) -> Result<Listing> {
        let Entries { files: mut paths, folders } = Entries::of(folder)?;
        let mut names: Vec<String> = paths.iter().map(|path| files::name(path)).collect();
        let mut listing = Listing::default();
        let has_in_folder = folders.iter().any(|folder| side(folder) == Some("in"));
        for inner in folders {
            if has_in_folder && side(&inner).is_some() {
                add_files(&inner, "", &mut paths, &mut names)?;
            } else {
                listing.folders.push(inner);
            }
        }

        let layout::Pairing { pairs, lone_answers, proven_rules } = layout::pair_up(&names);
        listing.proven_rules = proven_rules;
        for pair in pairs {
            let expected = match pair.answers[..] {
                [] => folder.join(&pair.wanted),
                [answer] => paths[answer].clone(),
                [answer, other, ..] => only_answer(&paths[answer], &paths[other])?,
            };
            let input = Watched::new(paths[pair.input].clone());
            let source = Source::Stored(Stored { input, answer: Watched::new(expected) });
            let case = Case { name: format!("{prefix}{}", pair.name), kind: Kind::Stored, source };
            if !pair.is_doubtful {
                listing.cases.push(case);
            } else if !is_compiled(case.input()) {
                listing.doubtful.push(Doubtful { case, rule: pair.rule });
            }
        }
        for index in lone_answers {
            let path = &paths[index];
            let is_from_compiler = path.ends_with("a.out") && files::is_executable(path);
            if !is_from_compiler {
                listing.lone_answers.push(path.clone());
            }
        }
        Ok(listing)
    }
}

fn side(folder: &Path) -> Option<&'static str> {
    layout::side(&files::name(folder))
}

fn only_answer(answer: &Path, other: &Path) -> Result<PathBuf> {
    if files::are_equal(answer, other) {
        return Ok(answer.into());
    }
    let both = format!("{} and {}", files::short(answer), files::short(other));
    Err(Error::Refused(format!("{both} differ; keep only the right answer")))
}

fn is_compiled(file: &Path) -> bool {
    files::is_executable(file) && excerpt::start(file).contains('\0')
}

/// What a folder holds, except hidden files and build folders.
struct Entries {
    files: Vec<PathBuf>,
    folders: Vec<PathBuf>,
}

impl Entries {
    fn of(folder: &Path) -> Result<Entries> {
        let mut entries = Entries { files: Vec::new(), folders: Vec::new() };
        for entry in fs::read_dir(folder).map_err(about("read", folder))? {
            let entry = entry.map_err(about("read", folder))?;
            let name = entry.file_name();
            if name.to_string_lossy().starts_with('.') || name == "__MACOSX" || name == "Thumbs.db"
            {
                continue;
            }
            // The entry's own type needs no call to the system, but does not follow a link.
            let is_plain_file = entry.file_type().map_or(false, |kind| kind.is_file());
            let path = entry.path();
            if is_plain_file || !path.is_dir() {
                entries.files.push(path);
            } else if files::may_enter(&path) {
                entries.folders.push(path);
            }
        }
        entries.folders.sort();
        Ok(entries)
    }
}

/// Adds the files below an `in` or `out` folder, with names such as `in/group/1.txt`.
fn add_files(
    folder: &Path,
    prefix: &str,
    paths: &mut Vec<PathBuf>,
    names: &mut Vec<String>,
) -> Result<()> {
    let prefix = format!("{prefix}{}/", files::name(folder));
    let entries = Entries::of(folder)?;
    for path in entries.files {
        names.push(format!("{prefix}{}", files::name(&path)));
        paths.push(path);
    }
    for inner in &entries.folders {
        add_files(inner, &prefix, paths, names)?;
    }
    Ok(())
}

/// The folder whose listing has this folder's cases. For an `in/` beside an `out/`, it is the parent.
pub fn home_of(folder: &Path) -> &Path {
    let has_out_folder =
        |above| files::children(above).iter().any(|beside| side(beside) == Some("out"));
    match folder.parent() {
        Some(above) if side(folder) == Some("in") && has_out_folder(above) => above,
        _ => folder,
    }
}

/// Gathers the cases of several folders.
#[derive(Default)]
pub struct Finder {
    pub cases: Vec<Case>,
    pub doubtful: Vec<Doubtful>,
    /// What was left out, and why.
    pub notes: Vec<String>,
    proven_rules: BTreeSet<usize>,
}

impl Finder {
    /// Takes the cases in a folder and below it. Returns whether anything there looks like one.
    pub fn search(&mut self, folder: &Path, prefix: &str) -> Result<bool> {
        let before = self.count();
        for inner in self.search_top(folder, prefix)? {
            if layout::tests_validators(&inner) {
                self.mention(vec![inner], "as it tests the validators and not a solution");
            } else {
                self.search(&inner, &format!("{prefix}{}/", files::name(&inner)))?;
            }
        }
        Ok(self.count() > before)
    }

    /// Takes only the folder's own cases, and returns its sub-folders.
    pub fn search_top(&mut self, folder: &Path, prefix: &str) -> Result<Vec<PathBuf>> {
        let home = home_of(folder);
        let mut listing = Listing::of(home, prefix)?;
        if home != folder {
            listing.folders.clear();
            listing.cases.retain(|case| case.input().starts_with(folder));
            listing.doubtful.retain(|doubtful| doubtful.case.input().starts_with(folder));
        }
        self.cases.extend(listing.cases);
        self.doubtful.extend(listing.doubtful);
        self.proven_rules.extend(listing.proven_rules);
        self.mention(listing.lone_answers, "with no input");
        Ok(listing.folders)
    }

    pub fn count(&self) -> usize {
        self.cases.len() + self.doubtful.len()
    }

    /// A doubtful file is an input if a case with an answer is named in the same way, or if there is
    /// no other case, or if no answer is needed.
    pub fn settle_doubts(&mut self, is_answer_optional: bool) {
        let takes_all = is_answer_optional || self.cases.is_empty();
        let mut left_out = Vec::new();
        for Doubtful { case, rule } in std::mem::take(&mut self.doubtful) {
            if takes_all || self.proven_rules.contains(&rule) {
                self.cases.push(case);
            } else {
                left_out.push(case.input().into());
            }
        }
        self.mention(left_out, "with no answer");
    }

    /// Adds a note on files that are left out, if there are any.
    pub fn mention(&mut self, mut paths: Vec<PathBuf>, reason: &str) {
        paths.sort_by_cached_key(|path| natural::key(&path.to_string_lossy()));
        if !paths.is_empty() {
            self.notes.push(format!("left out {}, {reason}", files::list(&paths)));
        }
    }
}
