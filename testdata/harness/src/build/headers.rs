//! What the dependency file of a C or C++ compiler does not say about headers.

use crate::error::Result;
use crate::files;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Removes from the log what `-H` has printed, and returns the precompiled headers in that. GCC's
/// dependency file names neither them nor the headers that they stand for.
pub fn take_list_from_log(source: &Path, folder: &Path) -> Result<Vec<PathBuf>> {
    let log = files::read_text(&folder.join("log"))?;
    let mut messages = String::new();
    let mut listed = BTreeSet::new();
    let mut precompiled = Vec::new();
    for line in log.lines() {
        // Dots give the depth. `!` marks a precompiled header that is used, and `x` one that is not.
        let (mark, path) = line.split_once(' ').unwrap_or((line, ""));
        let is_listing = !mark.is_empty() && ["", "!", "x"].contains(&mark.trim_start_matches('.'));
        if is_listing && Path::new(path).exists() {
            listed.insert(path);
            if !mark.ends_with('.') {
                precompiled.push(PathBuf::from(path));
                precompiled.push(PathBuf::from(path.trim_end_matches(".gch")));
            }
            continue;
        }
        // After the list, GCC names the source and the headers that have no include guard.
        let is_after_list = listed.contains(line)
            || Path::new(line.trim_start()) == source
            || line.starts_with("Multiple include guards");
        if !is_after_list {
            messages += &format!("{line}\n");
        }
    }
    files::write(&folder.join("log"), messages.as_bytes())?;
    precompiled.retain(|file| file.is_file());
    Ok(precompiled)
}

/// A dependency file does not say where a header was looked for in vain: by `__has_include`, or
/// beside a file that has a system header's name in quotes. One may be put there later.
///
/// `read` are the files that the compiler did report. Only the user's own are examined. A build with
/// an include path is never cached, so those are the ones that the source reaches by a path.
pub fn may_miss_one(source: &Path, read: &[PathBuf]) -> bool {
    let mut seen = BTreeSet::from([files::real(source)]);
    let mut waiting = vec![source.to_path_buf()];
    while let Some(file) = waiting.pop() {
        let text = files::read_text(&file).unwrap_or_default();
        if text.contains("__has_include") {
            return true;
        }
        for line in text.lines() {
            let name = match included_by(line) {
                Include::Nothing => continue,
                Include::Macro => return true,
                Include::Path(name) => name,
            };
            let header = file.with_file_name(name);
            if header.is_file() {
                if seen.insert(files::real(&header)) {
                    waiting.push(header);
                }
            } else if read.iter().any(|other| other.ends_with(name)) {
                return true;
            }
        }
    }
    false
}

#[derive(Debug, PartialEq)]
enum Include<'a> {
    /// The line includes nothing, or a system header.
    Nothing,
    Path(&'a str),
    /// Only the compiler knows which file that is.
    Macro,
}

fn included_by(line: &str) -> Include<'_> {
    let directive = line.split_once('#').map_or("", |(_, rest)| rest.trim_start());
    let argument = match directive.strip_prefix("include") {
        Some(rest) => rest.trim_start_matches("_next").trim_start(),
        None => return Include::Nothing,
    };
    if argument.starts_with('"') || argument.starts_with("</") {
        Include::Path(argument[1..].split(['"', '>']).next().unwrap_or(""))
    } else if argument.starts_with('<') {
        Include::Nothing
    } else {
        Include::Macro
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_include_is_read_however_it_is_spaced() {
        assert_eq!(included_by("\u{feff} #\tinclude\"a b.h\" // x"), Include::Path("a b.h"));
        assert_eq!(included_by("#include </lib/a.h>"), Include::Path("/lib/a.h"));
        assert_eq!(included_by("#include HEADER"), Include::Macro);
        assert_eq!(included_by("#include <vector>"), Include::Nothing);
        assert_eq!(included_by("#define include 1"), Include::Nothing);
    }
}
