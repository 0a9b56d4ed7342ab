//! Small jobs on files and folders that several parts need.

use crate::error::{about, Result};
use std::collections::hash_map::DefaultHasher;
use std::ffi::OsStr;
use std::fs::{self, DirBuilder, File};
use std::hash::{Hash, Hasher};
use std::io::{self, BufRead, BufReader, Write};
use std::num::NonZeroU64;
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

    pub fn keep(mut self) -> PathBuf {
        std::mem::take(&mut self.0)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove(&self.0);
    }
}

/// Differs once a file has been written or replaced. No program can set the ctime back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stamp {
    pub changed: (i64, i64),
    modified: i64,
    length: u64,
    inode: u64,
}

pub fn stamp(path: &Path) -> Option<Stamp> {
    let file = fs::metadata(path).ok()?;
    Some(Stamp {
        changed: (file.ctime(), file.ctime_nsec()),
        modified: file.mtime(),
        length: file.len(),
        inode: file.ino(),
    })
}

/// A path, and how its file was when the run first saw it. The file may have been missing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Watched {
    pub path: PathBuf,
    /// A hash of the stamp, which takes less memory when there are many cases.
    stamp: Option<NonZeroU64>,
}

impl Watched {
    pub fn new(path: PathBuf) -> Watched {
        Watched { stamp: stamp_hash(&path), path }
    }

    pub fn existed(&self) -> bool {
        self.stamp.is_some()
    }

    pub fn has_changed(&self) -> bool {
        stamp_hash(&self.path) != self.stamp
    }

    pub fn describe_change(&self) -> String {
        format!("{} changed during the run; run again", short(&self.path))
    }
}

fn stamp_hash(path: &Path) -> Option<NonZeroU64> {
    NonZeroU64::new(hash(stamp(path)?) | 1)
}

/// Differs once any of these files has been written, replaced or removed.
pub fn hash_stamps(paths: &[PathBuf]) -> u64 {
    let mut hasher = DefaultHasher::new();
    for path in paths {
        stamp(path).hash(&mut hasher);
    }
    hasher.finish()
}

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// A path as the user would write it, from the current folder.
pub fn short(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    if path == here {
        return ".".into();
    }
    if let Ok(inside) = path.strip_prefix(&here) {
        return inside.to_string_lossy().into();
    }
    // From just below the root, every path would be `..` and then all of it.
    let above = here.parent().filter(|above| above.parent().is_some());
    match above.and_then(|above| path.strip_prefix(above).ok()) {
        Some(beside) => Path::new("..").join(beside).to_string_lossy().into(),
        None => path.to_string_lossy().into(),
    }
}

/// The first few of the paths, as a list in a sentence.
pub fn list(paths: &[PathBuf]) -> String {
    const MOST: usize = 8;
    let mut names: Vec<String> = paths.iter().take(MOST).map(|path| short(path)).collect();
    if paths.len() > MOST {
        names.push(format!("and {} more", paths.len() - MOST));
    }
    names.join(", ")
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
    match name.to_str() {
        Some(text) => text.into(),
        None => format!("{name:?}").trim_matches('"').into(),
    }
}

/// The name without its last extension.
pub fn stem(path: &Path) -> String {
    name(&path.with_extension(""))
}

pub fn has_extension(path: &Path, extensions: &[impl AsRef<str>]) -> bool {
    extensions.iter().any(|known| path.extension() == Some(known.as_ref().as_ref()))
}

/// What a folder holds, or nothing if it cannot be read.
pub fn children(folder: &Path) -> Vec<PathBuf> {
    match fs::read_dir(folder) {
        Ok(entries) => entries.flatten().map(|entry| entry.path()).collect(),
        Err(_) => Vec::new(),
    }
}

/// A walk stays out of build folders, and of links to a folder that it is already inside.
pub fn may_enter(folder: &Path) -> bool {
    if folder.join("CACHEDIR.TAG").exists() {
        return false;
    }
    if !folder.is_symlink() {
        return true;
    }
    let target = real(folder);
    let leads_back = folder.ancestors().skip(1).any(|above| real(above).starts_with(&target));
    !leads_back
}

/// Every file below a folder, except in `.git` and in the sub-folders that `is_left_out` picks.
pub fn walk(folder: &Path, is_left_out: fn(&Path) -> bool) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in children(folder) {
        if !path.is_dir() {
            found.push(path);
        } else if !path.ends_with(".git") && !is_left_out(&path) && may_enter(&path) {
            found.extend(walk(&path, is_left_out));
        }
    }
    found
}

/// Removes a file, link or folder of the runner's own, if it is there.
pub fn remove(path: &Path) {
    if matches!(fs::remove_file(path), Err(error) if error.kind() != io::ErrorKind::NotFound) {
        let _ = fs::remove_dir_all(path);
    }
}

/// Moves these files. Where one is missing, the file of its name in `to` is removed.
pub fn move_files(names: &[&str], from: &Path, to: &Path) -> Result<()> {
    create_folder(to)?;
    for name in names {
        remove(&to.join(name));
        let _ = fs::rename(from.join(name), to.join(name));
    }
    Ok(())
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).map_err(about("read", path))
}

/// Bytes that are not UTF-8 are replaced.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&read(path)?).into_owned())
}

/// The one message for text that is not UTF-8. A NUL counts too, since it is a sign of UTF-16.
pub fn check_utf8(name: &str, bytes: &[u8]) -> std::result::Result<(), String> {
    if std::str::from_utf8(bytes).is_err() || bytes.contains(&0) {
        return Err(format!("{name} is not UTF-8; save it as UTF-8"));
    }
    Ok(())
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    create(path)?.write_all(bytes).map_err(about("write", path))
}

pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(about("create", path))
}

/// The two sides of `name=value`, whose value may be a path in any encoding.
pub fn split_at_equals(text: &OsStr) -> Option<(&str, &OsStr)> {
    let bytes = text.as_bytes();
    let equals = bytes.iter().position(|&byte| byte == b'=')?;
    let name = std::str::from_utf8(&bytes[..equals]).ok()?;
    Some((name, OsStr::from_bytes(&bytes[equals + 1..])))
}

/// The paths in a list that has a NUL between them.
pub fn split_paths(list: &[u8]) -> Vec<PathBuf> {
    let paths = list.split(|&byte| byte == 0).filter(|path| !path.is_empty());
    paths.map(|path| OsStr::from_bytes(path).into()).collect()
}

/// Files are read in blocks of this many bytes, because a program that another thread starts
/// meanwhile is charged for all that the runner holds.
const BLOCK: usize = 32 << 10;

pub fn are_equal(one: &Path, other: &Path) -> bool {
    length(one) == length(other) && have_equal_blocks(one, other).unwrap_or(false)
}

fn have_equal_blocks(one: &Path, other: &Path) -> io::Result<bool> {
    let mut one = BufReader::with_capacity(BLOCK, File::open(one)?);
    let mut other = BufReader::with_capacity(BLOCK, File::open(other)?);
    loop {
        let one_block = one.fill_buf()?;
        let other_block = other.fill_buf()?;
        let count = one_block.len().min(other_block.len());
        if count == 0 {
            return Ok(one_block.len() == other_block.len());
        }
        if one_block[..count] != other_block[..count] {
            return Ok(false);
        }
        one.consume(count);
        other.consume(count);
    }
}

/// What tells one file's contents from another's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fingerprint {
    hash: u64,
    pub bytes: u64,
}

pub fn fingerprint(path: &Path) -> Result<Fingerprint> {
    let file = File::open(path).map_err(about("read", path))?;
    let mut reader = BufReader::with_capacity(BLOCK, file);
    let mut hasher = DefaultHasher::new();
    let mut bytes = 0;
    loop {
        let block = reader.fill_buf().map_err(about("read", path))?;
        let count = block.len();
        if count == 0 {
            return Ok(Fingerprint { hash: hasher.finish(), bytes });
        }
        hasher.write(block);
        bytes += count as u64;
        reader.consume(count);
    }
}

/// Whether a file has only white space, or is missing.
pub fn is_blank(path: &Path) -> bool {
    if length(path) > BLOCK as u64 {
        return false;
    }
    fs::read(path).unwrap_or_default().iter().all(u8::is_ascii_whitespace)
}

pub fn empty_input() -> Result<File> {
    Ok(File::open("/dev/null")?)
}

pub fn create(path: &Path) -> Result<File> {
    // Some file systems flush a file that was truncated and written again, which takes longer than
    // a small case does. A new file avoids that. An empty one, as stderr usually is, is used again.
    if length(path) > 0 && path.is_file() {
        remove(path);
    }
    File::create(path).map_err(about("write", path))
}

/// Few programs notice a failed write, so a full disk cuts their output short with no message.
pub fn check_space(folder: &Path) -> Result<()> {
    // A file system may keep a smaller file in its tables, and so have room for that.
    static TWO_BLOCKS: [u8; 8192] = [1; 8192];
    let probe = folder.join("room");
    let written = File::create(&probe).and_then(|mut file| file.write_all(&TWO_BLOCKS));
    remove(&probe);
    written.map_err(about("write in", folder))
}
