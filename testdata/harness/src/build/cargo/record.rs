//! Finds the two kinds of change that Cargo cannot see.
//!
//! Cargo goes by modification times, so it misses an older file that replaces a newer one. And it
//! takes two packages of one name for the same, although every problem's is called `solution`. So
//! each package has a record of its folder and its files at its last build. The time of that build
//! is the record's own modification time.

use crate::cache::digest;
use crate::error::Result;
use crate::files;
use crate::manifest::Manifest;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub struct Record {
    pub name: String,
    pub folder: PathBuf,
    pub needs_cleaning: bool,
    /// A hash of the folder, and of which Cargo builds it.
    origin: String,
    file: PathBuf,
    /// A hash of each file's stamp, by the file's path. Strings compare much faster than paths.
    stamps: BTreeMap<String, String>,
}

impl Record {
    /// Compares a package with its record in `records`. `id` is its name and its version.
    /// `cargo` describes Cargo, which cleans only what lies in its own layout of the build folder.
    pub fn open(records: &Path, id: &str, folder: PathBuf, cargo: &str) -> Record {
        let file = records.join(digest(id));
        let text = fs::read_to_string(&file).unwrap_or_default();
        let mut fields = text.split_terminator('\0');
        let origin = digest((&folder, cargo));
        let is_same = fields.next() == Some(&*origin);
        let name = id.split(' ').next().unwrap_or(id).into();
        let (needs_cleaning, stamps) = (!is_same, BTreeMap::new());
        let mut record = Record { name, folder, needs_cleaning, origin, file, stamps };
        let mut earlier = BTreeMap::new();
        for field in fields.filter(|_| is_same) {
            let (stamp, path) = field.split_once(' ').unwrap_or_default();
            earlier.insert(path.to_string(), stamp.to_string());
            record.add(path.as_ref());
        }
        // A build that fails reports no files, although it may have built the library. And a build
        // script may read any file of its package.
        let package = Manifest::read(&record.folder).unwrap_or_default();
        if package.has_build_script() {
            record.add_folder(&package.folder);
        } else if package.library_file().is_file() {
            record.add_folder(&package.library_file().with_file_name(""));
        }
        let built_at = modified(&record.file);
        record.needs_cleaning |= record.stamps.iter().any(|(path, stamp)| {
            let looks_old = || modified(path.as_ref()).map_or(false, |time| Some(time) <= built_at);
            earlier.get(path) != Some(stamp) && looks_old()
        });
        record
    }

    /// A file that is known keeps its stamp from before the build.
    pub fn add(&mut self, file: &Path) {
        let path = file.to_string_lossy().into_owned();
        self.stamps.entry(path).or_insert_with(|| digest(files::stamp(file)));
    }

    fn add_folder(&mut self, folder: &Path) {
        let is_other_package = |folder: &Path| folder.join("Cargo.toml").exists();
        files::walk(folder, is_other_package).iter().for_each(|file| self.add(file));
    }

    pub fn save(&self) -> Result<()> {
        let mut text = format!("{}\0", self.origin);
        for (path, stamp) in &self.stamps {
            text += &format!("{stamp} {path}\0");
        }
        // Half a record would pass for a whole one.
        let draft = self.file.with_extension("draft");
        files::write(&draft, text.as_bytes())?;
        Ok(fs::rename(&draft, &self.file)?)
    }
}

/// Cargo lists the files of a whole build together. The program's own package, which is first, gets
/// them all. A library gets all but those that lie in another package's folder.
pub fn add_files_of_build(
    records: &mut [Record],
    read: &[PathBuf],
    is_newer: &dyn Fn(&Path) -> bool,
) {
    for file in read {
        let around = records.iter().filter(|record| file.starts_with(&record.folder));
        let owner = around.map(|it| it.folder.clone()).max_by_key(|it| it.as_os_str().len());
        for (index, record) in records.iter_mut().enumerate() {
            if index == 0 || owner.as_ref().map_or(true, |owner| *owner == record.folder) {
                record.add(file);
                // It was replaced during the build, so its stamp may not be of what was built.
                if is_newer(file) {
                    record.stamps.insert(file.to_string_lossy().into(), "unknown".into());
                }
            }
        }
    }
}

fn modified(file: &Path) -> Option<SystemTime> {
    fs::metadata(file).ok()?.modified().ok()
}
