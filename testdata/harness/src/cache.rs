//! The cache that all runs share.
//!
//! ```text
//! programs/SLOT/VERSION/       a build; a slot is a source with its compiler's command
//! cases/SLOT/VERSION/          a generated case; a slot is a name in a generated.txt
//! headers/SLOT/VERSION/        a precompiled header; a slot is a compiler's command
//! cargo/                       Cargo's target folder
//! bundle/                      Cargo's target folder for the bundler's trial builds
//! cargo-records/               each local package's files, at Cargo's last build of it
//! runs/                        files that one run needs, a folder to a run
//! changed/                     earlier contents of cases that changed during a run; never removed
//! helpers/                     the runner, listener and bundler, which the shell builds
//! ```
//!
//! A version's name is a hash of all its inputs. It arrives by one rename, and never changes. Each
//! run holds a shared lock, and only a run that gets the exclusive lock removes anything.

use crate::error::{about, Result};
use crate::files::{self, children, remove, Scratch};
use crate::system::{self, Lock};
use std::fs::{self, File};
use std::hash::Hash;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The name of a version that is not finished starts with this.
pub const DRAFT: &str = "building";

/// What is not used for this long is removed.
const MONTH: Duration = Duration::from_secs(30 * 24 * 3600);

/// Each takes over 100 MB. This allows one for --debug, one without, and one for other flags.
const MOST_HEADERS: usize = 3;

pub struct Cache {
    pub folder: PathBuf,
    lock: File,
}

impl Cache {
    pub fn open(folder: &Path) -> Result<Cache> {
        files::create_folder(&folder.join("runs"))?;
        let lock = File::open(folder).map_err(about("open", folder))?;
        system::lock(&lock, Lock::Shared)?;
        Ok(Cache { folder: folder.into(), lock })
    }

    pub fn scratch(&self) -> Result<Scratch> {
        Scratch::new(&self.folder.join("runs"), "run")
    }

    /// A folder in `programs`, `headers` or `cases`, which is kept while `source` exists and
    /// the folder is used.
    pub fn slot(&self, kind: &str, source: &Path, key: impl Hash) -> Result<PathBuf> {
        let slot = self.folder.join(kind).join(digest((source, key)));
        files::create_folder(&slot)?;
        // A new link makes the folder's time that of its latest use.
        let link = slot.join("source");
        remove(&link);
        let _ = symlink(source, link);
        Ok(slot)
    }

    /// The caller must hold the exclusive lock.
    fn remove_unused(&self) {
        self.remove_extra_headers();
        self.remove_idle_cargo_folders();
        // No other run is going on, so these were left behind.
        for run in &self.list("runs") {
            remove(run);
        }
        for kind in ["programs", "cases", "headers"] {
            for slot in &self.list(kind) {
                tidy_slot(slot);
            }
        }
    }

    /// Keeps those that were used last.
    fn remove_extra_headers(&self) {
        let mut slots = self.list("headers");
        slots.sort_by_cached_key(|slot| idle_time(slot));
        for slot in slots.iter().skip(MOST_HEADERS) {
            remove(slot);
        }
    }

    /// The records tell when Cargo was last used.
    fn remove_idle_cargo_folders(&self) {
        if idle_time(&self.folder.join("cargo-records")) > MONTH {
            for name in ["cargo", "cargo-records", "bundle"] {
                remove(&self.folder.join(name));
            }
        }
    }

    fn list(&self, kind: &str) -> Vec<PathBuf> {
        children(&self.folder.join(kind))
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        if system::try_lock(&self.lock, Lock::Exclusive).is_ok() {
            self.remove_unused();
        }
    }
}

/// The time since a folder last changed, or zero if that is not known.
fn idle_time(folder: &Path) -> Duration {
    match fs::metadata(folder).and_then(|metadata| metadata.modified()) {
        Ok(modified) => modified.elapsed().unwrap_or_default(),
        Err(_) => Duration::ZERO,
    }
}

/// Removes a slot that is no longer in use. Of any other, it keeps the newest finished version.
fn tidy_slot(slot: &Path) {
    if !slot.join("source").exists() || idle_time(slot) > MONTH {
        remove(slot);
        return;
    }

    let mut versions = children(slot);
    // The link `source` leads out of the cache, to the user's files.
    versions.retain(|version| version.is_dir() && !version.is_symlink());
    let finished = versions.iter().filter(|version| !files::name(version).starts_with(DRAFT));
    let newest = finished.max_by_key(|version| files::stamp(version).map(|stamp| stamp.changed));
    for version in &versions {
        if Some(version) != newest {
            remove(version);
        }
    }
}

/// A hash that can be a folder's name.
pub fn digest(value: impl Hash) -> String {
    format!("{:016x}", files::hash(value))
}
