//! Saves a new case, whole or not at all. It never overwrites a file.

use crate::error::{about, Result};
use crate::files::{self, Scratch};
use crate::system;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

/// The extension of the file that marks a case as saved by stress with no answer.
pub const MARK: &str = "no-answer";
const MARK_TEXT: &[u8] = b"--stress had no answer for this case.\n";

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
        let write = |ending: &str, bytes: &[u8]| {
            fs::write(hidden.0.join(ending), bytes).map_err(about("write in", folder))
        };
        write("in", input)?;
        match answer {
            Some(answer) => write("out", answer)?,
            None if is_from_stress => write(MARK, MARK_TEXT)?,
            None => {}
        }
        Ok(Draft { folder: folder.into(), hidden, _lock: lock })
    }

    /// Takes the first name that is free, or that already has the same case. Returns the input.
    pub fn save(self, names: impl Iterator<Item = String>) -> Result<PathBuf> {
        for name in names {
            if ["in", "out", MARK].iter().all(|ending| self.has_same_file(&name, ending)) {
                return Ok(self.path(&name, "in"));
            }
            if !self.is_taken(&name) {
                return self.save_as(&name);
            }
        }
        unreachable!("there is no end of names")
    }

    pub fn is_taken(&self, name: &str) -> bool {
        // A link that leads nowhere takes its name too.
        let exists = |ending| self.path(name, ending).symlink_metadata().is_ok();
        ["in", "out", "ans", MARK].into_iter().any(exists)
    }

    /// The name must be free. The input goes last, as it is what makes a case.
    pub fn save_as(self, name: &str) -> Result<PathBuf> {
        let companion =
            ["out", MARK].into_iter().find(|ending| self.hidden.0.join(ending).exists());
        if let Some(ending) = companion {
            self.move_into_place(name, ending)?;
        }
        let saved = self.move_into_place(name, "in");
        if let (Err(_), Some(ending)) = (&saved, companion) {
            files::remove(&self.path(name, ending));
        }
        saved
    }

    fn move_into_place(&self, name: &str, ending: &str) -> Result<PathBuf> {
        let path = self.path(name, ending);
        fs::rename(self.hidden.0.join(ending), &path).map_err(about("write", &path))?;
        Ok(path)
    }

    /// Two missing files count as the same.
    fn has_same_file(&self, name: &str, ending: &str) -> bool {
        let draft = self.hidden.0.join(ending);
        let saved = self.path(name, ending);
        files::are_equal(&draft, &saved) || (!draft.exists() && !saved.exists())
    }

    fn path(&self, name: &str, ending: &str) -> PathBuf {
        self.folder.join(format!("{name}.{ending}"))
    }
}
