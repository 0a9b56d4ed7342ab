//! The scratch folders in which programs run, so that no relative name leads to a user's file.
//!
//! A solution gets an empty folder, as on a judge. Tools get copies of the problem's data files.

use super::program::{Program, Role};
use crate::error::{about, Result};
use crate::files;
use crate::system;
use std::cell::Cell;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

pub struct WorkingFolders {
    empty: PathBuf,
    for_tools: PathBuf,
    /// A data file's copy has the path that the original has from this folder.
    base: PathBuf,
    /// They are sorted.
    pub data_files: Vec<PathBuf>,
    /// The copies and their folders, once they are made.
    copies: Cell<Option<Copies>>,
}

struct Copies {
    paths: Vec<PathBuf>,
    /// A hash of their stamps, from before any tool ran.
    stamps: u64,
}

impl WorkingFolders {
    pub fn new(scratch: &Path, base: &Path, data_files: Vec<PathBuf>) -> WorkingFolders {
        WorkingFolders {
            // They are nested, so that `../output` is not a file of the runner's.
            empty: scratch.join("run/empty"),
            for_tools: scratch.join("tools/data"),
            base: base.into(),
            data_files,
            copies: Cell::new(None),
        }
    }

    /// Folders with the same data files, in another scratch folder.
    pub fn in_other_scratch(&self, scratch: &Path) -> WorkingFolders {
        WorkingFolders::new(scratch, &self.base, self.data_files.clone())
    }

    /// The program's folder, without the files that earlier programs left at its top.
    pub fn prepare(&self, program: &Program) -> Result<&Path> {
        let is_tool = !matches!(program.role, Role::Solution | Role::WrongSolution);
        let folder = if is_tool { &self.for_tools } else { &self.empty };
        if is_tool && !folder.exists() {
            self.copy_data_files()?;
        }
        files::create_folder(folder)?;
        for path in files::children(folder) {
            if !is_tool || !self.holds_data(&path) {
                files::remove(&path);
            }
        }
        Ok(folder)
    }

    /// If a tool has changed the copies, the next tool gets new ones.
    pub fn discard_changed_copies(&self) {
        match self.copies.take() {
            Some(copies) if files::hash_stamps(&copies.paths) == copies.stamps => {
                self.copies.set(Some(copies));
            }
            _ => files::remove(&self.for_tools),
        }
    }

    /// Whether a path at the top of the tools' folder is a data file, or a folder with some.
    fn holds_data(&self, path: &Path) -> bool {
        let original = self.base.join(path.file_name().unwrap_or_default());
        // The files in a folder follow its own place in the order.
        let place = self.data_files.partition_point(|file| *file < original);
        self.data_files.get(place).map_or(false, |file| file.starts_with(&original))
    }

    fn copy_data_files(&self) -> Result<()> {
        let mut paths = Vec::new();
        let mut folders = BTreeSet::new();
        let mut latest_folder = None;
        for file in &self.data_files {
            let inside = file.strip_prefix(&self.base).expect("it is in the base");
            if file.parent() != latest_folder {
                latest_folder = file.parent();
                files::create_folder(&self.for_tools.join(inside).with_file_name(""))?;
                folders.extend(inside.ancestors().skip(1));
            }
            let copy = self.for_tools.join(inside);
            fs::copy(file, &copy).map_err(about("copy", file))?;
            paths.push(copy);
        }
        // A folder's stamp shows a new file in it. `prepare` cleans the top one.
        folders.remove(Path::new(""));
        paths.extend(folders.into_iter().map(|folder| self.for_tools.join(folder)));
        // A write within the same tick of the clock would otherwise leave the same stamp.
        for path in &paths {
            system::backdate(path);
        }
        self.copies.set(Some(Copies { stamps: files::hash_stamps(&paths), paths }));
        Ok(())
    }
}
