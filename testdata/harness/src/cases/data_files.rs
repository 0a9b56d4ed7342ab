//! Which of a problem's files its tools may read.

use super::find::Finder;
use super::Case;
use crate::files;
use crate::system::matches_pattern;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The data files in these folders, sorted. `not_data` are patterns for names, in lower case.
pub fn find(folders: &[&PathBuf], not_data: &[String]) -> Vec<PathBuf> {
    let is_left_out =
        |folder: &Path| folder.ends_with("wrong") || files::name(folder).starts_with('.');
    let mut found = Vec::new();
    for folder in folders {
        found.extend(files::walk(folder, is_left_out));
    }
    found.sort();
    found.dedup();
    found.retain(|file| {
        let name = files::name(file).to_ascii_lowercase();
        file.is_file() && !not_data.iter().any(|pattern| matches_pattern(pattern, &name))
    });
    found
}

/// A tool's data may be named like an input, as `lists/words.in` is. Such a file is no case if its
/// sub-folder has no answers, and a program in `data` names the file or that folder.
pub fn leave_out_of_cases(finder: &mut Finder, data: &Path, extensions: &[String]) {
    let mut folders_of_cases = BTreeSet::from([data.to_path_buf()]);
    for case in &finder.cases {
        if case.has_answer() || case.is_marked() {
            folders_of_cases.insert(case.input().with_file_name(""));
        }
    }
    let mut programs = None;
    let mut left_out = Vec::new();
    let mut is_case = |case: &Case| {
        let folder = case.input().with_file_name("");
        if case.has_answer() || folders_of_cases.contains(&folder) {
            return true;
        }
        let text = programs.get_or_insert_with(|| text_of_programs(data, extensions));
        let mut parts = case.input().ancestors().take_while(|part| !data.starts_with(part));
        let is_data = parts.any(|part| has_in_a_path(text, &files::name(part)));
        if is_data {
            left_out.push(case.input().into());
        }
        !is_data
    };
    finder.cases.retain(&mut is_case);
    finder.doubtful.retain(|doubtful| is_case(&doubtful.case));
    finder.mention(left_out, "as data that a tool reads");
}

fn text_of_programs(data: &Path, extensions: &[String]) -> String {
    let mut text = String::new();
    for file in files::children(data) {
        if files::has_extension(&file, extensions) || files::is_executable(&file) {
            text += &files::read_text(&file).unwrap_or_default();
        }
    }
    text
}

/// Whether the text has this name as a whole part of a path, and not merely as a word.
fn has_in_a_path(text: &str, name: &str) -> bool {
    const BORDERS: [char; 3] = ['/', '"', '\''];
    text.match_indices(name).any(|(start, _)| {
        let before = &text[..start];
        let after = &text[start + name.len()..];
        let has_slash = before.ends_with('/') || after.starts_with('/');
        let is_quoted = before.ends_with(BORDERS) && after.starts_with(BORDERS);
        let is_whole =
            !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric);
        is_quoted || (has_slash && is_whole)
    })
}
