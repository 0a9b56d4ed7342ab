//! What the dependency file of a C or C++ compiler does not say about headers.

use crate::error::Result;
use crate::files;
use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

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

/// Whatever may be a folder in which the compiler looks for headers. `beside` is the source's own.
pub fn include_folders(flags: &[PathBuf], beside: Option<&Path>) -> Vec<PathBuf> {
    let mut folders = Vec::from_iter(beside.map(PathBuf::from));
    for variable in ["CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"] {
        folders.extend(env::var_os(variable).iter().flat_map(env::split_paths));
    }
    for word in flags.iter().map(|word| word.as_os_str().as_bytes()) {
        let prefixes = ["-I", "-isystem", "-iquote", "-idirafter"];
        let folder = prefixes.iter().find_map(|prefix| word.strip_prefix(prefix.as_bytes()));
        folders.push(OsStr::from_bytes(folder.unwrap_or(word)).into());
    }
    folders
}

/// What a build depends on without reading it. `__has_include` may ask for any header nearby.
pub fn surroundings(folders: &[PathBuf]) -> String {
    let variables = ["LIBRARY_PATH", "SDKROOT"].map(env::var_os);
    let headers: BTreeSet<PathBuf> = folders.iter().flat_map(|it| headers_in(it, 1)).collect();
    format!("{variables:?} {folders:?} {headers:?}")
}

/// The files that an `#include` could find in place of one that was read. For `two/atcoder/all`,
/// they are `all`, `atcoder/all` and so on, in any of the folders, or beside a header of the user's.
pub fn rivals(read: &[PathBuf], folders: &[PathBuf]) -> String {
    let own = read.iter().filter(|file| !file.to_string_lossy().contains("/include/"));
    let mut folders: Vec<&Path> = folders.iter().map(|it| &**it).collect();
    for folder in own.filter_map(|file| file.parent()) {
        if !folders.is_empty() && !folders.contains(&folder) {
            folders.push(folder);
        }
    }
    let mut rivals = String::new();
    for folder in folders.into_iter().filter(|folder| folder.is_dir()) {
        let names: BTreeSet<String> =
            files::children(folder).iter().map(|it| files::name(it)).collect();
        for file in read {
            let path = file.to_string_lossy();
            let mut rest = &*path;
            while !rest.is_empty() {
                let (first, after) = rest.split_once('/').unwrap_or((rest, ""));
                if (first == ".." || names.contains(first)) && folder.join(rest).is_file() {
                    rivals += &format!("{}/{rest}\n", folder.display());
                }
                rest = after;
            }
        }
    }
    rivals
}

fn headers_in(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let mut headers = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        let is_file = entry.file_type().map_or(false, |kind| kind.is_file());
        // Headers such as atcoder/all have no extension. Programs have none either.
        let is_bare =
            || is_file && !files::name(&path).contains('.') && !files::is_executable(&path);
        if files::has_extension(&path, &["h", "hh", "hpp", "hxx"]) || is_bare() {
            headers.push(path);
        } else if depth > 0 && !is_file {
            headers.extend(headers_in(&path, depth - 1));
        }
    }
    headers
}
