//! The folder in which a program runs, chosen so that a relative name does not lead to a case.
//!
//! | Program | Runs in |
//! |---|---|
//! | a solution built from source | an empty folder, as on a judge |
//! | a tool built from source | the mirror |
//! | an executable | the caller's folder, or the mirror if that folder is not safe |
//!
//! The mirror stands for the whole file system. The folders that lead to the caller's folder or to
//! a hidden file are real folders. Everything else in them is a link to the original.

use super::program::{Language, Program, Role};
use crate::error::{about, Result};
use crate::files;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

pub struct WorkingFolders {
    empty: PathBuf,
    /// The caller's folder inside the mirror.
    mirror: PathBuf,
    is_callers_folder_safe: bool,
}

impl WorkingFolders {
    /// The mirror leaves out the `hidden` files. It is made only if one of the programs needs it.
    pub fn new(
        scratch: &Path,
        programs: &[Program],
        hidden: &mut dyn Iterator<Item = &Path>,
        is_callers_folder_safe: bool,
    ) -> Result<WorkingFolders> {
        let (here, top) = (std::env::current_dir()?, scratch.join("mirror"));
        // It is nested, so that `../output` is not a file of the judge's.
        let empty = scratch.join("run/empty");
        let folders = WorkingFolders { empty, mirror: inside(&top, &here), is_callers_folder_safe };
        if programs.iter().any(|program| folders.folder_of(program) == Some(&folders.mirror)) {
            make_mirror(&top, &here, hidden)?;
        }
        Ok(folders)
    }

    /// `None` is the caller's folder.
    fn folder_of(&self, program: &Program) -> Option<&PathBuf> {
        if is_built_solution(program) {
            return Some(&self.empty);
        }
        let is_free = program.language() == Language::Executable && self.is_callers_folder_safe;
        (!is_free).then_some(&self.mirror)
    }

    /// The program's folder, without the files that earlier programs left there.
    pub fn prepare(&self, program: &Program) -> Result<PathBuf> {
        let folder = match self.folder_of(program) {
            Some(folder) => folder,
            None => return Ok(std::env::current_dir()?),
        };
        files::create_folder(folder)?;
        for entry in fs::read_dir(folder).map_err(about("read", folder))?.flatten() {
            let kind = entry.file_type()?;
            let is_mirrored = || kind.is_symlink() || kind.is_dir() && is_folder(entry.file_name());
            if *folder == self.empty || !is_mirrored() {
                files::remove(&entry.path());
            }
        }
        Ok(folder.clone())
    }
}

pub fn is_built_solution(program: &Program) -> bool {
    program.language() != Language::Executable
        && matches!(program.role, Role::Solution | Role::WrongSolution)
}

fn is_folder(name: OsString) -> bool {
    Path::new(&name).is_dir()
}

fn inside(top: &Path, original: &Path) -> PathBuf {
    top.join(original.strip_prefix("/").unwrap_or(original))
}

fn make_mirror(top: &Path, here: &Path, hidden: &mut dyn Iterator<Item = &Path>) -> Result<()> {
    // Strings compare much faster than paths.
    let hidden: BTreeSet<OsString> = hidden.map(|file| files::real(file).into()).collect();
    let mut folders: BTreeSet<&Path> = here.ancestors().collect();
    for file in &hidden {
        let _ = Path::new(file).ancestors().skip(1).all(|folder| folders.insert(folder));
    }
    for folder in &folders {
        let copy = inside(top, folder);
        files::create_folder(&copy)?;
        // A folder that cannot be listed gets no links.
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let (original, kind) = (entry.path(), entry.file_type());
            let is_link = kind.map_or(false, |kind| kind.is_symlink());
            let is_hidden = hidden.contains(original.as_os_str())
                || is_link && hidden.contains(files::real(&original).as_os_str());
            if !is_hidden && !folders.contains(&*original) {
                let link = copy.join(entry.file_name());
                symlink(&original, &link).map_err(about("create", &link))?;
            }
        }
    }
    Ok(())
}
