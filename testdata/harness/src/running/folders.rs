//! The scratch folders in which programs run, so that no relative name leads to a user's file.
//!
//! A solution gets an empty folder, as on a judge. Tools get copies of the problem's data files.

use super::program::{Program, Role};
use crate::error::{about, Result};
use crate::files;
use std::fs;
use std::path::{Path, PathBuf};

pub struct WorkingFolders {
    empty: PathBuf,
    for_tools: PathBuf,
    /// A data file's copy has the path that the original has from this folder.
    base: PathBuf,
    /// They are sorted.
    pub data_files: Vec<PathBuf>,
}

impl WorkingFolders {
    pub fn new(scratch: &Path, base: &Path, data_files: Vec<PathBuf>) -> WorkingFolders {
        // They are nested, so that `../output` is not a file of the runner's.
        let [empty, for_tools] = ["run/empty", "tools/data"].map(|name| scratch.join(name));
        WorkingFolders { empty, for_tools, base: base.into(), data_files }
    }

    /// Folders with the same data files, in another scratch folder.
    pub fn moved_to(&self, scratch: &Path) -> WorkingFolders {
        WorkingFolders::new(scratch, &self.base, self.data_files.clone())
    }

    /// The program's folder, without the files that earlier programs left at its top.
    pub fn prepare(&self, program: &Program) -> Result<&Path> {
        let is_tool = !matches!(program.role, Role::Solution | Role::WrongSolution);
        let folder = if is_tool { &self.for_tools } else { &self.empty };
        if is_tool && !folder.exists() {
            self.data_files.iter().try_for_each(|file| self.copy(file))?;
        }
        files::create_folder(folder)?;
        for path in files::children(folder) {
            let original = self.base.join(path.file_name().unwrap_or_default());
            // The files in a folder follow its own place in the order.
            let next = self.data_files.get(self.data_files.partition_point(|it| *it < original));
            if !is_tool || !next.map_or(false, |file| file.starts_with(&original)) {
                files::remove(&path);
            }
        }
        Ok(folder)
    }

    /// The next tool gets new copies.
    pub fn discard_copies(&self) {
        files::remove(&self.for_tools);
    }

    fn copy(&self, file: &Path) -> Result<()> {
        let copy = self.for_tools.join(file.strip_prefix(&self.base).expect("it is in the base"));
        files::create_folder(copy.parent().unwrap_or(&copy))?;
        fs::copy(file, &copy).map(drop).map_err(about("copy", file))
    }
}
