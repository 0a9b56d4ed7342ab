//! A case whose files are there, ready to run.

use crate::files::Watched;
use crate::running::limits::Limits;
use std::path::Path;

#[derive(Clone)]
pub struct ReadyCase {
    pub input: Watched,
    /// The expected output, which may be missing.
    pub answer: Watched,
    pub limits: Limits,
    /// Whether it comes from `--stress`, and so may have no answer.
    pub is_from_stress: bool,
    /// Whether its files are the runner's own, and are thrown away if a program changes them.
    pub is_disposable: bool,
}

impl ReadyCase {
    /// The folder has `input`, and perhaps `answer`.
    pub fn in_folder(folder: &Path, limits: Limits) -> ReadyCase {
        ReadyCase {
            input: Watched::new(folder.join("input")),
            answer: Watched::new(folder.join("answer")),
            limits,
            is_from_stress: false,
            is_disposable: false,
        }
    }

    pub fn of_stress(folder: &Path, limits: Limits) -> ReadyCase {
        let case = ReadyCase::in_folder(folder, limits);
        ReadyCase { is_from_stress: true, is_disposable: true, ..case }
    }

    pub fn input(&self) -> &Path {
        &self.input.path
    }

    pub fn expected(&self) -> &Path {
        &self.answer.path
    }

    pub fn has_answer(&self) -> bool {
        self.answer.existed()
    }

    /// The first of its files that has changed since it was opened.
    pub fn changed_file(&self) -> Option<&Watched> {
        [&self.input, &self.answer].into_iter().find(|file| file.has_changed())
    }
}
