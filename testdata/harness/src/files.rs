//! Small jobs on files and folders that several parts need.

use crate::error::{about, Result};
use crate::system::Buffer;
use std::ffi::OsStr;
use std::fs::{self, DirBuilder, File};
use std::io::{self, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};

/// A new folder, which is removed with all that it holds unless it has been renamed.
pub struct Scratch(pub PathBuf);

impl Scratch {
    pub fn new(parent: &Path, prefix: &str) -> Result<Scratch> {
        let mut attempt = 0;
        loop {
            let path = parent.join(format!("{prefix}.{}.{attempt}", std::process::id()));
            match DirBuilder::new().mode(0o700).create(&path) {
                Ok(()) => return Ok(Scratch(path)),
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => attempt += 1,
                Err(error) => return Err(about("write in", parent)(error)),
            }
        }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove(&self.0);
    }
}

/// Differs once a file has been written or replaced. No program can set the time of change back.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stamp {
    pub changed: (i64, i64),
    length: u64,
    inode: u64,
}

pub fn stamp(path: &Path) -> Option<Stamp> {
    let file = fs::metadata(path).ok()?;
    Some(Stamp {
        changed: (file.ctime(), file.ctime_nsec()),
        length: file.len(),
        inode: file.ino(),
    })
}

pub fn length(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |file| file.len())
}

pub fn is_executable(path: &Path) -> bool {
    fs::metadata(path).map_or(false, |file| file.is_file() && file.mode() & 0o111 != 0)
}

/// The path with its links resolved, so that two names of one file compare equal.
pub fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

/// The last part of a path. Names that differ give texts that differ, in any encoding.
pub fn name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_str().map_or_else(|| format!("{name:?}").trim_matches('"').into(), String::from)
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    extensions.contains(&path.extension().and_then(OsStr::to_str).unwrap_or(""))
}

/// What a folder holds, or nothing if it cannot be read.
pub fn children(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).map_or(Vec::new(), |list| list.flatten().map(|it| it.path()).collect())
}

/// Removes a file, link or folder of the judge's own, if it is there.
pub fn remove(path: &Path) {
    if fs::remove_file(path)
        .map_or_else(|error| error.kind() != io::ErrorKind::NotFound, |()| false)
    {
        let _ = fs::remove_dir_all(path);
    }
}

pub fn read(path: &Path) -> Result<Buffer> {
    let read = || {
        let mut file = File::open(path)?;
        let mut buffer = Buffer::new(file.metadata()?.len() as usize)?;
        file.read_exact(&mut buffer)?;
        Ok(buffer)
    };
    read().map_err(about("read", path))
}

/// The paths in a file that has a NUL after each, or none if it is not there.
pub fn read_paths(list: &Path) -> Vec<PathBuf> {
    let list = fs::read(list).unwrap_or_default();
    let paths = list.split(|&byte| byte == 0).filter(|path| !path.is_empty());
    paths.map(|path| OsStr::from_bytes(path).into()).collect()
}

pub fn are_equal(one: &Path, other: &Path) -> bool {
    length(one) == length(other)
        && matches!((read(one), read(other)), (Ok(one), Ok(other)) if one[..] == other[..])
}

pub fn create(path: &Path) -> Result<File> {
    // Some file systems flush a file that was truncated and written again, which takes longer than
    // a small case does. A new file is spared that.
    if path.is_file() {
        remove(path);
    }
    File::create(path).map_err(about("write", path))
}

/// Few programs notice a write that fails, so on a full disk their output is cut short in silence.
pub fn check_space(folder: &Path) -> Result<()> {
    let probe = folder.join("room");
    let written = File::create(&probe).and_then(|mut file| file.write_all(&[1; 8192]));
    remove(&probe);
    written.map_err(about("write in", folder))
}
