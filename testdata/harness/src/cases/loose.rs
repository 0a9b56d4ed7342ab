//! Where the cases of a source file lie, if it belongs to no problem.
//!
//! Several such files may share a folder. A case is left to another file only if the names prove it:
//!
//! ```text
//! A.py  B.py  A1.in  B1.in  big.in     A.py runs A1 and big
//! A.py  B.py         B1.in  big.in     A.py runs both, as B.py may solve the same problem
//! ```

use crate::files;
use std::path::{Path, PathBuf};

/// Tools such as oj download cases to these.
const USUAL_FOLDERS: [&str; 4] = ["test", "tests", "samples", "data"];

/// Those in a folder, and in its package if the folder is `src` or `src/bin`.
pub fn usual_folders(beside: &Path) -> Vec<PathBuf> {
    let mut places = vec![beside];
    if beside.ends_with("src") {
        places.extend(beside.parent());
    } else if beside.parent().map_or(false, |above| above.ends_with("src")) {
        places.extend(beside.ancestors().nth(2));
    }
    let mut folders = Vec::new();
    for place in places {
        folders.extend(USUAL_FOLDERS.map(|name| place.join(name)));
    }
    folders.retain(|folder| folder.is_dir());
    folders
}

/// What the names say about a source's share of the cases.
pub enum Share {
    /// No case is named after another source alone.
    Everything,
    /// Some are, but this source has none of its own.
    Unproven,
    /// Some are, and this source has its own too.
    Proven,
}

/// The stems of a source file and of the other sources in its folder, in lower case.
pub struct Neighbours {
    own: String,
    others: Vec<String>,
}

impl Neighbours {
    /// `extensions` are those of every language. A tool of this run is no other problem's solution.
    pub fn of(source: &Path, extensions: &[String], tools: &[&Path]) -> Neighbours {
        let own = files::stem(source).to_lowercase();
        let tools: Vec<PathBuf> = tools.iter().map(|tool| files::real(tool)).collect();
        let mut others = Vec::new();
        for file in files::children(&source.with_file_name("")) {
            let is_source = files::has_extension(&file, extensions) && file.is_file();
            if is_source && !tools.contains(&files::real(&file)) {
                others.push(files::stem(&file).to_lowercase());
            }
        }
        others.retain(|other| *other != own);
        Neighbours { own, others }
    }

    /// Whether the name of a new case must start with the source's stem, so that the other sources
    /// leave it alone. `names` are those of the cases so far.
    pub fn needs_prefix(&self, names: &[&str]) -> bool {
        if names.is_empty() {
            return !self.others.is_empty();
        }
        names.iter().any(|name| self.is_own(name) || self.is_of_another(name))
    }

    pub fn share(&self, names: &[&str]) -> Share {
        if !names.iter().any(|name| self.is_only_of_another(name)) {
            Share::Everything
        } else if names.iter().any(|name| self.is_own(name)) {
            Share::Proven
        } else {
            Share::Unproven
        }
    }

    /// `a2` is named after both a.py and a2.py, and so runs for both.
    pub fn is_only_of_another(&self, name: &str) -> bool {
        self.is_of_another(name) && !self.is_own(name)
    }

    fn is_own(&self, name: &str) -> bool {
        is_named_after(&name.to_lowercase(), &self.own)
    }

    fn is_of_another(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        self.others.iter().any(|other| is_named_after(&name, other))
    }
}

/// Whether a part of the case's path is the stem, followed by `_`, `-`, a digit or nothing.
fn is_named_after(case: &str, stem: &str) -> bool {
    case.split('/').any(|part| match part.strip_prefix(stem) {
        Some(rest) => matches!(rest.bytes().next(), None | Some(b'_' | b'-' | b'0'..=b'9')),
        None => false,
    })
}

#[cfg(test)]
mod tests {
    use super::is_named_after;

    #[test]
    fn a_case_is_named_after_a_stem_only_if_no_letter_follows() {
        for case in ["b", "b/1", "b_big", "b-1", "b1", "round/b/1", "round/b2"] {
            assert!(is_named_after(case, "b"), "{case}");
        }
        for case in ["big", "ab", "1b", "b.1", "a_b"] {
            assert!(!is_named_after(case, "b"), "{case}");
        }
    }
}
