//! Makes the cases that generated.txt lists.
//!
//! A case is cached only if its tools are compiled, because only a compiler reports what a program
//! was made from. Other cases are made once in each run.

use super::recipes::Recipe;
use crate::cache::{digest, Cache, DRAFT};
use crate::error::{Error, Result};
use crate::files::{self, Scratch};
use crate::judging::{Judge, Rules};
use crate::running::limits::Limits;
use crate::running::program::{with_role, Program, Role};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// The programs that make one case.
pub struct Makers<'a> {
    generator: &'a Program,
    /// It gives the answer, unless the recipe does.
    reference: Option<&'a Program>,
    /// The reference talks to it, in an interactive problem.
    interactor: Option<&'a Program>,
}

impl<'a> Makers<'a> {
    pub fn choose(
        name: &str,
        recipe: &Recipe,
        programs: &'a [Program],
        rules: &Rules,
    ) -> Result<Makers<'a>> {
        let generator = match with_role(programs, Role::Generator).first() {
            Some(&generator) => generator,
            None => {
                return Err(Error::Refused(format!(
                    "{name} needs generate.rs beside generated.txt"
                )))
            }
        };
        if recipe.answer.is_some() {
            return Ok(Makers { generator, reference: None, interactor: None });
        }
        let size = recipe.size;
        let references = with_role(programs, Role::Reference);
        let reference = references.into_iter().find(|reference| reference.largest_size >= size);
        if reference.is_none() && !rules.no_answer {
            return Err(Error::Refused(format!(
                "generated.txt, {name}: no reference goes up to size {size}; add one in \
                settings.txt, or give --no-answer"
            )));
        }
        let interactor = with_role(programs, Role::Interactor).first().copied();
        Ok(Makers { generator, reference, interactor })
    }

    pub fn all(&self) -> Vec<&'a Program> {
        let mut all = vec![self.generator];
        all.extend(self.reference);
        all.extend(self.interactor);
        all
    }

    /// Writes the case's `input` and `answer` in the folder.
    fn make(&self, name: &str, recipe: &Recipe, folder: &Path, judge: &Judge) -> Result<()> {
        let mut command = self.generator.command()?;
        command.arg(recipe.seed.to_string()).arg(recipe.size.to_string()).args(&recipe.family);
        let report = judge.generate(self.generator, command, folder, Limits::TOOL)?;
        report.or_blame(&format!("{name}: the generator"))?;

        if let Some(reference) = self.reference {
            let report = judge.answer(reference, folder, Limits::TOOL)?;
            return report.or_blame(&format!("{name}: the reference"));
        }
        match &recipe.answer {
            Some(line) if !means_no_answer(recipe, judge.rules) => {
                files::write(&folder.join("answer"), format!("{line}\n").as_bytes())
            }
            _ => Ok(()),
        }
    }
}

fn means_no_answer(recipe: &Recipe, rules: &Rules) -> bool {
    recipe.has_dash() && rules.is_answer_optional()
}

/// Gives each generated case's files, and first makes them if need be.
pub struct CaseOpener<'a> {
    cache: &'a Cache,
    /// The problem's generated.txt.
    list: PathBuf,
    /// By name, the cases that are used for this run only.
    uncached: RefCell<BTreeMap<String, Scratch>>,
    /// From before any data file was copied.
    data: Cell<Option<DataHashes>>,
}

/// What tells one state of a problem's data files from another.
#[derive(Clone, Copy, Hash)]
struct DataHashes {
    names: u64,
    stamps: u64,
}

impl<'a> CaseOpener<'a> {
    pub fn new(cache: &'a Cache, list: PathBuf) -> CaseOpener<'a> {
        CaseOpener { cache, list, uncached: RefCell::default(), data: Cell::new(None) }
    }

    /// Must be called before a tool runs, as the tools get copies of the data files as they are then.
    pub fn note_data_files(&self, data_files: &[PathBuf]) {
        let names = files::hash(data_files);
        let stamps = files::hash_stamps(data_files);
        self.data.set(Some(DataHashes { names, stamps }));
    }

    /// The case's folder.
    pub fn open(
        &self,
        name: &str,
        recipe: &Recipe,
        makers: &Makers,
        judge: &Judge,
    ) -> Result<PathBuf> {
        let mut uncached = self.uncached.borrow_mut();
        if let Some(made) = uncached.get(name) {
            return Ok(made.0.clone());
        }
        let slot = self.cache.slot("cases", &self.list, name)?;
        let version = self.version(recipe, makers, judge.rules).map(|name| slot.join(name));
        if let Some(folder) = &version {
            if folder.exists() {
                return Ok(folder.clone());
            }
        }

        let made = Scratch::new(&slot, DRAFT)?;
        judge.working_folders.discard_changed_copies();
        makers.make(name, recipe, &made.0, judge)?;
        if let Some(folder) = version {
            // A data file that was saved during the run may or may not have been read.
            let stamps = files::hash_stamps(&judge.working_folders.data_files);
            let is_data_unchanged =
                matches!(self.data.get(), Some(before) if before.stamps == stamps);
            if is_data_unchanged && fs::rename(&made.0, &folder).is_ok() {
                return Ok(folder);
            }
        }
        let folder = made.0.clone();
        uncached.insert(name.into(), made);
        Ok(folder)
    }

    /// A hash of all that a case is made from, if that is known.
    fn version(&self, recipe: &Recipe, makers: &Makers, rules: &Rules) -> Option<String> {
        let mut builds = Vec::new();
        for maker in makers.all() {
            builds.push(maker.version.as_ref()?);
        }
        let files = (&rules.input_file, &rules.output_file);
        Some(digest((recipe, builds, self.data.get()?, files, means_no_answer(recipe, rules))))
    }
}
