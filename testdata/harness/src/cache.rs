//! The cache that all runs share.
//!
//! ```text
//! programs/SLOT/VERSION/       a build; a slot is a source with its compiler's command
//! cases/SLOT/VERSION/          a generated case; a slot is a name in a generated.txt
//! headers/SLOT/VERSION/        a precompiled header; a slot is a compiler's command
//! cargo/                       Cargo's target folder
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
        remove(&slot.join("source"));
        let _ = symlink(source, slot.join("source"));
        Ok(slot)
    }

    fn remove_unused(&self) {
        let list = |kind| children(&self.folder.join(kind));
        let mut unused = list("headers");
        unused.sort_by_cached_key(|slot| idle_time(slot));
        unused.drain(..unused.len().min(MOST_HEADERS));
        if idle_time(&self.folder.join("cargo-records")) > MONTH {
            unused.extend(["cargo", "cargo-records", "bundle"].map(|it| self.folder.join(it)));
        }
        unused.iter().chain(&list("runs")).for_each(|folder| remove(folder));
        for slot in ["programs", "cases", "headers"].into_iter().flat_map(list) {
            match slot.join("source").exists() && idle_time(&slot) <= MONTH {
                true => keep_newest(&slot),
                false => remove(&slot),
            }
        }
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        if system::try_lock(&self.lock, Lock::Exclusive).is_ok() {
            self.remove_unused();
        }
    }
}

/// The name of a version that is not finished starts with this.
pub const DRAFT: &str = "building";

/// What is not used for this long is removed.
const MONTH: Duration = Duration::from_secs(30 * 24 * 3600);

/// Each takes over 100 MB. This allows one for --debug, one without, and one for other flags.
const MOST_HEADERS: usize = 3;

fn idle_time(folder: &Path) -> Duration {
    let modified = fs::metadata(folder).and_then(|it| it.modified()).ok();
    modified.and_then(|time| time.elapsed().ok()).unwrap_or_default()
}

fn keep_newest(folder: &Path) {
    let mut versions = children(folder);
    // The link `source` leads out of the cache, to the user's files.
    versions.retain(|version| version.is_dir() && !version.is_symlink());
    let finished = versions.iter().filter(|version| !files::name(version).starts_with(DRAFT));
    let newest = finished.max_by_key(|version| files::stamp(version).map(|stamp| stamp.changed));
    versions.iter().filter(|&version| Some(version) != newest).for_each(|old| remove(old));
}

pub fn digest(value: impl Hash) -> String {
    format!("{:016x}", files::hash(value))
}
