//! Saves a new case, whole or not at all. It never overwrites a file.

use crate::error::{about, Result};
use crate::files::{self, Scratch};
use crate::system;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

/// A case that is in a hidden sub-folder, ready to be renamed into place.
pub struct Draft {
    folder: PathBuf,
    hidden: Scratch,
    /// Two runs must not pick one name.
    _lock: File,
}

impl Draft {
    pub fn new(folder: &Path, input: &[u8], answer: Option<&[u8]>) -> Result<Draft> {
        files::create_folder(folder)?;
        let lock = File::open(folder).map_err(about("open", folder))?;
        system::lock(&lock, system::Lock::Exclusive)?;
        let hidden = Scratch::new(folder, ".saving")?;
        for (name, bytes) in [("in", Some(input)), ("out", answer)] {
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
            if is_saved("in") && is_saved("out") {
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
        ["in", "out", "ans"].into_iter().any(exists)
    }

    /// The name must be free. The input goes last, as it is what makes a case.
    pub fn save_as(self, name: &str) -> Result<PathBuf> {
        let path = |ending: &str| self.folder.join(format!("{name}.{ending}"));
        let put = |ending: &str| {
            fs::rename(self.hidden.0.join(ending), path(ending))
                .map_err(about("write", &path(ending)))
        };
        let has_answer = self.hidden.0.join("out").exists();
        if has_answer {
            put("out")?;
        }
        let saved = put("in");
        if saved.is_err() && has_answer {
            files::remove(&path("out"));
        }
        saved.map(|()| path("in"))
    }
}
