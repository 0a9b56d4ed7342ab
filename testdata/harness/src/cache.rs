//! Drops from the cache what can no longer be used.
//!
//! ```text
//! runs/PID.*/                     a run's own files; it tells the others that the run is going on
//! programs/SLOT/VERSION/          a build; a slot is a source with its compiler and flags
//! cases/PROBLEM/SLOT/VERSION/     a generated case; a slot is a name in generated.txt
//! changed/                        what a program wrote over a stored case
//! ```
//!
//! A version is named after all that it was made from, arrives by one rename, and never changes. So
//! a run may use it to the end, as long as nothing is dropped while another run is going on.

use crate::files::{self, children, remove};
use crate::flags::Flags;
use crate::system;
use std::fs;
use std::path::{Path, PathBuf};

pub fn tidy(flags: &Flags) {
    let mut useless = Vec::new();
    for slot in children(&flags.cache.join("programs")) {
        // This is a link, and a source that is gone leaves it dangling.
        match slot.join("source").exists() {
            true => useless.extend(all_but_newest(&slot)),
            false => useless.push(slot),
        }
    }
    for problem in children(&flags.cache.join("cases")) {
        match flags.root.join("testdata").join(files::name(&problem)).exists() {
            true => useless.extend(children(&problem).iter().flat_map(|it| all_but_newest(it))),
            false => useless.push(problem),
        }
    }
    drop_if_alone(flags, &useless);
    remove(&flags.work);
}

/// The list is made first, so whatever run made one of these paths is seen here.
pub fn drop_if_alone(flags: &Flags, useless: &[PathBuf]) {
    if is_alone(flags) {
        useless.iter().for_each(|path| remove(path));
    }
}

/// It also clears away after runs that were killed.
fn is_alone(flags: &Flags) -> bool {
    let mut is_alone = true;
    for run in children(&flags.cache.join("runs")).iter().filter(|&run| *run != flags.work) {
        let owner = files::name(run).split('.').next().and_then(|pid| pid.parse().ok());
        match owner.map_or(false, system::is_alive) {
            true => is_alone = false,
            false => remove(run),
        }
    }
    is_alone
}

fn all_but_newest(slot: &Path) -> Vec<PathBuf> {
    let mut versions = children(slot);
    versions.retain(|version| fs::symlink_metadata(version).map_or(false, |it| it.is_dir()));
    let is_whole = |version: &&PathBuf| !files::name(version).starts_with("building.");
    let age = |version: &&PathBuf| files::stamp(version).map(|stamp| stamp.changed);
    let newest = versions.iter().filter(is_whole).max_by_key(age).cloned();
    versions.retain(|version| Some(version) != newest.as_ref());
    versions
}
