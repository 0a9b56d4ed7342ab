//! Whether a source that Cargo builds uses files that a judge will not have. Cargo's own list of
//! files cannot tell, as it has those of every library, even one that is not used.

use super::record::Record;
use crate::manifest::Manifest;

/// The names in code of the package's own library, and of those that it takes by path.
pub fn local_libraries(package: &Manifest, records: &[Record]) -> Vec<String> {
    let mut names = Vec::new();
    for record in records {
        if let Ok(manifest) = Manifest::read(&record.folder) {
            names.push(manifest.library_name());
        }
    }
    if !package.library_file().is_file() {
        names.retain(|name| *name != package.library_name());
    }
    names.extend(package.path_dependencies());
    names
}

/// Whether a source has a `mod x;` or an `include!`, or names one of these libraries.
pub fn names_other_files(source: &str, libraries: &[String]) -> bool {
    let is_gap = |letter: char| !letter.is_alphanumeric() && !"_:;!".contains(letter);
    for line in source.lines() {
        let code = line.split("//").next().unwrap_or("");
        let mut before = "";
        for word in code.split(is_gap).filter(|word| !word.is_empty()) {
            let is_module = before == "mod" && word.ends_with(';');
            let is_include = word.starts_with("include") && word.ends_with('!');
            if is_module || is_include || names_library(before, word, libraries) {
                return true;
            }
            before = word;
        }
    }
    false
}

fn names_library(before: &str, word: &str, libraries: &[String]) -> bool {
    let is_path = word.contains("::") || before == "use" || before == "crate";
    let root = word.trim_start_matches(':').split([':', ';']).next().unwrap_or("");
    is_path && libraries.iter().any(|name| name == root)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_library_counts_only_where_the_code_names_it() {
        let names = |source| super::names_other_files(source, &["mine".into()]);
        for source in [
            "use mine::*;",
            "use mine as other;",
            "extern crate mine;",
            "f(::mine::A)",
            "pub mod part;",
            "include_str!(\"a\")",
        ] {
            assert!(names(source), "{source}");
        }
        for source in ["// use mine::*;", "let mine = 1;", "pub mod mine {}", "bundled::mine::A"] {
            assert!(!names(source), "{source}");
        }
    }
}
