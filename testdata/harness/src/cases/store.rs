//! Saves a new case, whole or not at all. It never overwrites a file.

use super::{Case, Kind};
use crate::error::{about, Result};
use crate::files::{self, Scratch};
use crate::system;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

/// The extension of the file that marks a case as saved by stress with no answer.
const MARK: &str = "no-answer";
const MARK_TEXT: &[u8] = b"--stress had no answer for this case.\n";

pub fn is_marked(case: &Case) -> bool {
    case.kind == Kind::Stored && !case.has_answer() && case.input().with_extension(MARK).exists()
}

/// A case that is in a hidden sub-folder, ready to be renamed into place.
pub struct Draft {
    folder: PathBuf,
    hidden: Scratch,
    /// Two runs must not pick one name.
    _lock: File,
}

impl Draft {
    pub fn new(
        folder: &Path,
        input: &[u8],
        answer: Option<&[u8]>,
        is_from_stress: bool,
    ) -> Result<Draft> {
        files::create_folder(folder)?;
        let lock = File::open(folder).map_err(about("open", folder))?;
        system::lock(&lock, system::Lock::Exclusive)?;
        let hidden = Scratch::new(folder, ".saving")?;
        let mark = (is_from_stress && answer.is_none()).then_some(MARK_TEXT);
        for (name, bytes) in [("in", Some(input)), ("out", answer), (MARK, mark)] {
            if let Some(bytes) = bytes {
                fs::write(hidden.0.join(name), bytes).map_err(about("write in", folder))?;
            }
        }
        Ok(Draft { folder: folder.into(), hidden, _lock: lock })
    }

    /// Takes the first name that is free, or that already has the same case. Returns the input.
    pub fn save(self, names: impl Iterator<Item = String>) -> Result<PathBuf> {
        for name in names {
            let path = |ending: &str| self.folder.join(format!("{name}.{ending}"));
            let is_saved = |ending: &str| {
                let (draft, saved) = (self.hidden.0.join(ending), path(ending));
                files::are_equal(&draft, &saved) || (!draft.exists() && !saved.exists())
            };
            if is_saved("in") && is_saved("out") && is_saved(MARK) {
                return Ok(path("in"));
            }
            if !self.is_taken(&name) {
                return self.save_as(&name);
            }
        }
        unreachable!("there is no end of names")
    }

    pub fn is_taken(&self, name: &str) -> bool {
        let exists =
            |ending| self.folder.join(format!("{name}.{ending}")).symlink_metadata().is_ok();
        ["in", "out", "ans", MARK].into_iter().any(exists)
    }

    /// The name must be free. The input goes last, as it is what makes a case.
    pub fn save_as(self, name: &str) -> Result<PathBuf> {
        let path = |ending: &str| self.folder.join(format!("{name}.{ending}"));
        let put = |ending: &str| {
            fs::rename(self.hidden.0.join(ending), path(ending))
                .map_err(about("write", &path(ending)))
        };
        let companion = ["out", MARK].into_iter().find(|it| self.hidden.0.join(it).exists());
        companion.map(put).transpose()?;
        let saved = put("in");
        if let (Err(_), Some(ending)) = (&saved, companion) {
            files::remove(&path(ending));
        }
        saved.map(|()| path("in"))
    }
}
