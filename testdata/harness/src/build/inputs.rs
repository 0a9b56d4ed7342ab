//! What a build read: the files and environment variables that decide whether it can be used again.

use super::compiler::output_of;
use crate::cache::digest;
use crate::error::Result;
use crate::files;
use std::collections::BTreeSet;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// In a saved list, it stands between the files and the variables.
const SEPARATOR: &str = "=";

#[derive(Default)]
pub struct Inputs {
    pub files: Vec<PathBuf>,
    variables: Vec<PathBuf>,
    /// How many of the files the compiler named. With none, what it read is unknown.
    pub reported: usize,
}

impl Inputs {
    /// Reads the dependency file, in make's format, that a compiler has left in the folder.
    pub fn reported_in(folder: &Path) -> Inputs {
        Inputs::parse(&fs::read(folder.join("program.d")).unwrap_or_default())
    }

    fn parse(rules: &[u8]) -> Inputs {
        // A name that is not UTF-8 is then not found, so its build is not cached.
        let rules = String::from_utf8_lossy(rules);
        // A NUL stands for a space inside a name, until the names are apart.
        let rules = rules.replace("\\\n", " ").replace("\\ ", "\0");
        let rules = rules.replace("\\#", "#").replace("$$", "$");

        let mut names = BTreeSet::new();
        let mut variables = Vec::new();
        for line in rules.lines() {
            if let Some(setting) = line.strip_prefix("# env-dep:") {
                variables.extend(setting.split('=').next().map(PathBuf::from));
            } else if let Some((_target, read)) = line.split_once(": ") {
                names.extend(read.split(' '));
            }
        }
        names.remove("");
        let files = names.iter().map(|name| name.replace('\0', " ").into()).collect();
        Inputs { files, variables, reported: names.len() }
    }

    pub fn save(&self, list: &Path) -> Result<()> {
        let mut bytes = Vec::new();
        for path in self.files.iter().chain(&[SEPARATOR.into()]).chain(&self.variables) {
            bytes.extend_from_slice(path.as_os_str().as_bytes());
            bytes.push(0);
        }
        files::write(list, &bytes)
    }

    pub fn load(list: &Path) -> Option<Inputs> {
        let mut files = files::split_paths(&fs::read(list).ok()?);
        let separator = files.iter().rposition(|file| file.as_os_str() == SEPARATOR)?;
        let variables = files.split_off(separator + 1);
        files.pop();
        Some(Inputs { files, variables, ..Inputs::default() })
    }

    /// A hash of the context and of the inputs' contents, if they can all be read.
    pub fn version(&self, context: impl FnOnce() -> String) -> Option<String> {
        // The runner is built without the optimiser, so cksum reads megabytes of headers much faster.
        let mut cksum = Command::new("cksum");
        for file in &self.files {
            // A name that starts with `-` must not pass for an option.
            cksum.arg(Path::new(".").join(file));
        }
        let checksums = output_of(&mut cksum).ok()?;
        let values: Vec<_> = self.variables.iter().map(|name| (name, env::var_os(name))).collect();
        Some(digest((context(), checksums, values)))
    }

    pub fn are_complete_and_older_than_start(&self, folder: &Path) -> bool {
        self.reported > 0 && !self.files.iter().any(|file| is_newer_than_start(file, folder))
    }
}

pub fn is_newer_than_start(file: &Path, folder: &Path) -> bool {
    let changed = |file: &Path| files::stamp(file).map(|stamp| stamp.changed);
    changed(file) > changed(&folder.join("start"))
}

/// Notes the time by the file system's own clock.
pub fn mark_start(folder: &Path) -> Result<()> {
    files::create(&folder.join("start")).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dependency_file_gives_each_name_once_and_unescaped() {
        let rules =
            b"out\\ put: a\\ b.h \\\n /c\\#$$.h\nother: a\\ b.h\n\na\\ b.h:\n# env-dep:W=x: y\n";
        let inputs = Inputs::parse(rules);
        assert_eq!(inputs.files, ["/c#$.h", "a b.h"].map(PathBuf::from));
        assert_eq!((inputs.reported, inputs.variables), (2, vec!["W".into()]));
    }
}
