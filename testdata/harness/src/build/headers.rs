//! What the dependency file of a C or C++ compiler does not say about headers.

use crate::error::Result;
use crate::files;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Removes from the log what `-H` has printed, and returns the precompiled headers in that. GCC's
/// dependency file names neither them nor the headers that they stand for.
pub fn take_list_from_log(source: &Path, folder: &Path) -> Result<Vec<PathBuf>> {
    let log = String::from_utf8_lossy(&files::read(&folder.join("log"))?).into_owned();
    let (mut messages, mut listed, mut precompiled) = (String::new(), BTreeSet::new(), Vec::new());
    for line in log.lines() {
        let (mark, path) = line.split_once(' ').unwrap_or((line, ""));
        // Dots give the depth. `!` marks a precompiled header that is used, and `x` one that is not.
        let is_listing = !mark.is_empty() && ["", "!", "x"].contains(&mark.trim_start_matches('.'));
        if is_listing && Path::new(path).exists() {
            listed.insert(path);
            if !mark.ends_with('.') {
                precompiled.extend([path, path.trim_end_matches(".gch")].map(PathBuf::from));
            }
        } else if !listed.contains(line)
            && Path::new(line.trim_start()) != source
            && !line.starts_with("Multiple include guards")
        {
            messages += &format!("{line}\n");
        }
    }
    files::write(&folder.join("log"), messages.as_bytes())?;
    precompiled.retain(|file| file.is_file());
    Ok(precompiled)
}
