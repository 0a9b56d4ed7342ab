//! Finds, chooses, generates and stores cases.
//!
//! A case is stored as two files, or is generated from a line of generated.txt. gather.rs collects
//! both kinds, and select.rs picks those that a command names.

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
use crate::running::limits::Limits;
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

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stored {
    pub input: Watched,
    /// The expected output, which may be missing.
    pub answer: Watched,
}

impl Stored {
    pub fn ready(&self, limits: Limits) -> ReadyCase {
        ReadyCase {
            input: self.input.clone(),
            answer: self.answer.clone(),
            limits,
            is_from_stress: self.is_marked(),
            is_disposable: false,
        }
    }

    /// Whether `--stress` saved it with no answer.
    pub fn is_marked(&self) -> bool {
        !self.answer.existed() && self.input.path.with_extension(store::MARK).exists()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Stored(Stored),
    Generated(Recipe),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub name: String,
    pub kind: Kind,
    pub source: Source,
}

impl Case {
    pub fn stored(&self) -> Option<&Stored> {
        match &self.source {
            Source::Stored(stored) => Some(stored),
            Source::Generated(_) => None,
        }
    }

    pub fn recipe(&self) -> Option<&Recipe> {
        match &self.source {
            Source::Stored(_) => None,
            Source::Generated(recipe) => Some(recipe),
        }
    }

    /// Empty for a generated case.
    pub fn input(&self) -> &Path {
        self.stored().map_or(Path::new(""), |stored| &stored.input.path)
    }

    /// Whether it is stored with an answer.
    pub fn has_answer(&self) -> bool {
        self.stored().map_or(false, |stored| stored.answer.existed())
    }

    pub fn is_marked(&self) -> bool {
        self.stored().map_or(false, Stored::is_marked)
    }
}

pub struct Sample<'a> {
    pub name: &'a str,
    pub files: &'a Stored,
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
    pub fn samples(&self, is_answer_optional: bool) -> Vec<Sample<'_>> {
        let mut samples = Vec::new();
        let mut others = Vec::new();
        for case in &self.cases {
            let files = match case.stored() {
                Some(files) if is_answer_optional || case.has_answer() => files,
                _ => continue,
            };
            let sample = Sample { name: &case.name, files };
            let leaf = case.name.rsplit('/').next().unwrap_or("").to_ascii_lowercase();
            let is_named_sample = leaf.starts_with("sample") || leaf.starts_with("example");
            let is_from_stress = leaf.starts_with("stress-") || leaf.contains("_stress-");
            if is_named_sample || case.name.contains("sample/") {
                samples.push(sample);
            } else if !is_from_stress && !leaf.starts_with("added-") {
                others.push(sample);
            }
        }
        if !samples.is_empty() {
            return samples;
        }
        others.truncate(MOST_SAMPLES);
        others
    }
}

/// Natural order. The name itself settles a tie, such as that of `1` and `01`.
fn order(case: &Case) -> (Vec<u8>, String) {
    (natural::key(&case.name), case.name.clone())
}
