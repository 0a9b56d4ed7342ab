//! Puts a stored case back if a program changes it after all: by its full path, through
//! `/dev/stdin`, or as a checker that mixes up its arguments.

use crate::error::{about, Error, Result};
use crate::files::{self, Stamp};
use crate::flags::Flags;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

/// Two quick writes can leave one stamp, so a file up to this size is compared whatever its stamp.
const SMALL: u64 = 1 << 16;

struct Kept {
    /// `None` for an answer that is missing, and that no program may supply.
    stamp: Option<Stamp>,
    offset: u64,
    length: u64,
}

pub struct Guard<'a> {
    flags: &'a Flags,
    /// The copies, end to end. It is not in memory, which would count against the solution.
    copies: File,
    end: u64,
    kept: BTreeMap<OsString, Kept>,
    /// The files that are watched only while their case is judged.
    passing: Vec<OsString>,
}

impl<'a> Guard<'a> {
    /// Watches `lasting` from now to the end.
    pub fn new(flags: &'a Flags, lasting: &[PathBuf]) -> Result<Guard<'a>> {
        let path = flags.work.join("copies");
        let copies = File::options().read(true).write(true).create(true).truncate(true).open(&path);
        let copies = copies.map_err(about("write", &path))?;
        let mut guard = Guard { flags, copies, end: 0, kept: BTreeMap::new(), passing: Vec::new() };
        lasting.iter().try_for_each(|file| guard.keep(file))?;
        guard.passing.clear();
        Ok(guard)
    }

    pub fn keep(&mut self, file: &Path) -> Result<()> {
        if self.kept.contains_key(file.as_os_str()) {
            return Ok(());
        }
        let mut kept = Kept { stamp: files::stamp(file), offset: self.end, length: 0 };
        match files::read(file) {
            Ok(bytes) => {
                let written = self.copies.write_all_at(&bytes, self.end);
                written.map_err(about("write in", &self.flags.cache))?;
                kept.length = bytes.len() as u64;
            }
            // That it cannot be read is reported when its case is judged.
            Err(_) if file.symlink_metadata().is_ok() => return Ok(()),
            Err(_) => {}
        }
        self.end += kept.length;
        self.kept.insert(file.into(), kept);
        self.passing.push(file.into());
        Ok(())
    }

    /// After a case. Its owner may edit it again, unless it is watched to the end.
    pub fn release(&mut self) {
        while let Some(kept) = self.passing.pop().and_then(|file| self.kept.remove(&file)) {
            self.end = kept.offset;
        }
    }

    /// Returns a message for each file that had changed.
    pub fn mend_all(&self) -> Result<Vec<String>> {
        self.mend(&self.kept.keys().map(Path::new).collect::<Vec<_>>())
    }

    pub fn mend(&self, watched: &[&Path]) -> Result<Vec<String>> {
        // One file that cannot be put back must not keep the others from it.
        let results: Vec<_> = watched.iter().map(|file| self.mend_one(file)).collect();
        results.into_iter().filter_map(Result::transpose).collect()
    }

    fn mend_one(&self, file: &Path) -> Result<Option<String>> {
        let kept = match self.kept.get(file.as_os_str()) {
            Some(kept) if files::stamp(file) != kept.stamp => kept,
            Some(kept) if kept.stamp.is_some() && kept.length <= SMALL => kept,
            _ => return Ok(None),
        };
        let mut original = crate::system::Buffer::new(kept.length as usize)?;
        self.copies.read_exact_at(&mut original, kept.offset)?;
        if kept.stamp.is_some() && files::read(file).map_or(false, |now| now[..] == original[..]) {
            return Ok(None);
        }
        let name = self.flags.short(file);
        let deed = if kept.stamp.is_some() { "put back" } else { "taken away again" };
        let mut message = format!("{name} was changed during the run, and has been {deed}");
        // The change may have been its owner's, in an editor.
        if files::length(file) > 0 {
            let aside = self.aside(&files::name(file));
            if fs::copy(file, &aside).is_ok() {
                message += &format!("; the changed file is {}", self.flags.short(&aside));
            }
        }
        if kept.stamp.is_none() {
            fs::remove_file(file).map_err(about("remove", file))?;
            return Ok(Some(message));
        }
        let _ = fs::create_dir_all(file.parent().unwrap_or(file));
        fs::write(file, &original[..]).map_err(|error| {
            let aside = self.aside("copies");
            let _ = fs::rename(self.flags.work.join("copies"), &aside);
            Error::Fault(format!(
                "{name} was changed and cannot be put back: {error}; it is the {} bytes from {} in {}",
                kept.length,
                kept.offset,
                aside.display()
            ))
        })?;
        Ok(Some(message))
    }

    fn aside(&self, name: &str) -> PathBuf {
        let folder = self.flags.cache.join("changed");
        let _ = fs::create_dir_all(&folder);
        let mut paths = (1..).map(|number| folder.join(format!("{number}-{name}")));
        paths.find(|path| !path.exists()).unwrap_or_default()
    }
}
