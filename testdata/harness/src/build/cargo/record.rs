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
    stamps: Stamps,
}

/// A hash of each file's stamp, by the file's path. Strings compare much faster than paths.
type Stamps = BTreeMap<String, String>;

impl Record {
    /// Compares a package with its record in `records`. `id` is its name and its version.
    /// `cargo` describes Cargo, which cleans only what lies in its own layout of the build folder.
    pub fn open(records: &Path, id: &str, folder: PathBuf, cargo: &str) -> Record {
        let file = records.join(digest(id));
        let origin = digest((&folder, cargo));
        let earlier = read_stamps(&file, &origin);
        let mut record = Record {
            name: id.split(' ').next().unwrap_or(id).into(),
            folder,
            needs_cleaning: earlier.is_none(),
            origin,
            file,
            stamps: BTreeMap::new(),
        };
        let earlier = earlier.unwrap_or_default();
        for path in earlier.keys() {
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
        record.needs_cleaning |= record.has_change_that_looks_old(&earlier);
        record
    }

    fn has_change_that_looks_old(&self, earlier: &Stamps) -> bool {
        let built_at = modified(&self.file);
        let looks_old = |path: &Path| modified(path).map_or(false, |time| Some(time) <= built_at);
        self.stamps.iter().any(|(path, stamp)| {
            let has_changed = earlier.get(path) != Some(stamp);
            has_changed && looks_old(path.as_ref())
        })
    }

    /// A file that is known keeps its stamp from before the build.
    pub fn add(&mut self, file: &Path) {
        let path = file.to_string_lossy().into_owned();
        self.stamps.entry(path).or_insert_with(|| digest(files::stamp(file)));
    }

    fn add_folder(&mut self, folder: &Path) {
        let is_other_package = |folder: &Path| folder.join("Cargo.toml").exists();
        for file in files::walk(folder, is_other_package) {
            self.add(&file);
        }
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

/// What `save` wrote. `None` if there is no record, or if it has another origin.
fn read_stamps(record: &Path, origin: &str) -> Option<Stamps> {
    let text = fs::read_to_string(record).ok()?;
    let mut fields = text.split_terminator('\0');
    if fields.next()? != origin {
        return None;
    }
    let mut stamps = Stamps::new();
    for field in fields {
        let (stamp, path) = field.split_once(' ')?;
        stamps.insert(path.into(), stamp.into());
    }
    Some(stamps)
}

/// Cargo lists the files of a whole build together. The program's own package, which is first, gets
/// them all. A library gets all but those that lie in another package's folder.
pub fn add_files_of_build(
    records: &mut [Record],
    read: &[PathBuf],
    is_newer: &dyn Fn(&Path) -> bool,
) {
    for file in read {
        let owner = innermost_package(records, file);
        for (index, record) in records.iter_mut().enumerate() {
            let is_of_another = owner.map_or(false, |owner| owner != index);
            if index == 0 || !is_of_another {
                record.add(file);
                // It was replaced during the build, so its stamp may not be of what was built.
                if is_newer(file) {
                    record.stamps.insert(file.to_string_lossy().into(), "unknown".into());
                }
            }
        }
    }
}

/// The index of the record with the deepest folder that holds the file.
fn innermost_package(records: &[Record], file: &Path) -> Option<usize> {
    let around = (0..records.len()).filter(|&index| file.starts_with(&records[index].folder));
    around.max_by_key(|&index| records[index].folder.as_os_str().len())
}

fn modified(file: &Path) -> Option<SystemTime> {
    fs::metadata(file).ok()?.modified().ok()
}
