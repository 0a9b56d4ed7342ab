//! Finds, chooses, generates and stores cases.

pub mod data_files;
mod find;
pub mod gather;
pub mod generate;
pub mod layout;
mod loose;
mod natural;
pub mod recipes;
mod select;
pub mod store;

use crate::files::Watched;
use crate::judging::ReadyCase;
use crate::running::process::Limits;
use recipes::Recipe;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// More would delay a quick check, in a folder with many cases.
pub const MOST_SAMPLES: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Stored,
    Small,
    Large,
    Bench,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// The input and the expected output, which may be missing.
    Stored([Watched; 2]),
    Generated(Recipe),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub name: String,
    pub kind: Kind,
    pub source: Source,
}

impl Case {
    pub fn watched(&self) -> &[Watched] {
        match &self.source {
            Source::Stored(files) => files,
            Source::Generated(_) => &[],
        }
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.watched().iter().map(|file| &*file.path)
    }

    /// Empty for a generated case.
    pub fn input(&self) -> &Path {
        self.files().next().unwrap_or_else(|| Path::new(""))
    }

    /// Whether it is stored with an answer.
    pub fn has_answer(&self) -> bool {
        self.watched().get(1).map_or(false, Watched::existed)
    }

    pub fn recipe(&self) -> Option<&Recipe> {
        match &self.source {
            Source::Stored(_) => None,
            Source::Generated(recipe) => Some(recipe),
        }
    }
}

/// A stored case, ready to run.
pub fn ready_stored(case: &Case, limits: Limits) -> ReadyCase {
    let files = [case.watched()[0].clone(), case.watched()[1].clone()];
    ReadyCase { files, limits, is_from_stress: store::is_marked(case), is_disposable: false }
}

/// All the cases that a job may use, in natural order.
#[derive(Default)]
pub struct Collection {
    pub cases: Vec<Arc<Case>>,
    /// What was left out, and why.
    pub notes: Vec<String>,
    /// The folders that were named, and have no case.
    pub empty_folders: Vec<PathBuf>,
    /// Where a new case goes, so that it is found with the others.
    pub home: PathBuf,
    /// What a new case's name starts with, if several problems share the folder.
    pub prefix: String,
}

impl Collection {
    /// The stored cases that are named as samples. If none is, the first few that the runner did not
    /// save itself.
    pub fn samples(&self, is_answer_optional: bool) -> Vec<&Case> {
        let (mut samples, mut others) = (Vec::new(), Vec::new());
        for case in self.cases.iter().filter(|case| case.kind == Kind::Stored) {
            let leaf = case.name.rsplit('/').next().unwrap_or("").to_ascii_lowercase();
            if !is_answer_optional && !case.has_answer() {
                continue;
            } else if leaf.starts_with("sample")
                || leaf.starts_with("example")
                || case.name.contains("sample/")
            {
                samples.push(&**case);
            } else if !leaf.starts_with("stress-")
                && !leaf.contains("_stress-")
                && !leaf.starts_with("added-")
            {
                others.push(&**case);
            }
        }
        others.truncate(MOST_SAMPLES);
        if samples.is_empty() {
            others
        } else {
            samples
        }
    }
}

fn order(case: &Case) -> (Vec<u8>, String) {
    (natural::key(&case.name), case.name.clone())
}
