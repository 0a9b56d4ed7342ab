//! Makes the cases that generated.txt lists.
//!
//! A case is cached only if its tools are compiled, because only a compiler reports what a program
//! was made from. Other cases are made once in each run.

use super::recipes::Recipe;
use super::Case;
use crate::cache::{digest, Cache, DRAFT};
use crate::error::{Error, Result};
use crate::files::{self, Scratch, Stamp};
use crate::judging::{Judge, Rules};
use crate::running::process::Limits;
use crate::running::program::{with_role, Program, Role};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// Gives each case's files, and first generates them if need be.
pub struct CaseOpener<'a> {
    pub cache: &'a Cache,
    /// The problem's generated.txt.
    pub list: PathBuf,
    /// By name, the cases that are used for this run only.
    pub uncached: RefCell<BTreeMap<String, Scratch>>,
}

impl CaseOpener<'_> {
    /// The folder of a generated case. `tools` are the ones that `tools_for` gives.
    pub fn open(&self, case: &Case, tools: &[&Program], judge: &Judge) -> Result<PathBuf> {
        let (name, recipe) = (&*case.name, case.recipe().expect("it is generated"));
        let slot = self.cache.slot("cases", &self.list, name)?;
        let mut uncached = self.uncached.borrow_mut();
        let version_now = || version_of(recipe, tools, judge).map(|version| slot.join(version));
        let version = version_now();
        let known = uncached.get(name).map(|made| &made.0).or(version.as_ref());
        if let Some(folder) = known.filter(|folder| folder.exists()) {
            return Ok(folder.clone());
        }
        let made = Scratch::new(&slot, DRAFT)?;
        judge.working_folders.discard_copies();
        make(name, recipe, tools, &made.0, judge)?;
        // A data file that was saved meanwhile may or may not have been read.
        Ok(match version.filter(|version| Some(version) == version_now().as_ref()) {
            Some(version) if fs::rename(&made.0, &version).is_ok() => version,
            _ => uncached.entry(name.into()).or_insert(made).0.clone(),
        })
    }
}

/// A hash of all that a case is made from.
fn version_of(recipe: &Recipe, tools: &[&Program], judge: &Judge) -> Option<String> {
    let builds: Option<Vec<_>> = tools.iter().map(|tool| tool.version.as_ref()).collect();
    let data_files = &judge.working_folders.data_files;
    let stamps: Vec<Option<Stamp>> = data_files.iter().map(|it| files::stamp(it)).collect();
    let Rules { input_file, output_file, .. } = judge.rules;
    let has_no_answer = recipe.has_dash() && judge.rules.is_answer_optional();
    Some(digest((recipe, builds?, data_files, stamps, input_file, output_file, has_no_answer)))
}

/// The programs that make a case: the generator, and the reference and interactor for its answer.
pub fn tools_for<'a>(
    case: &Case,
    programs: &'a [Program],
    rules: &Rules,
) -> Result<Vec<&'a Program>> {
    let (name, recipe) = match case.recipe() {
        Some(recipe) => (&case.name, recipe),
        None => return Ok(Vec::new()),
    };
    let mut tools = with_role(programs, Role::Generator);
    if tools.is_empty() {
        return Err(Error::Refused(format!("{name} needs generate.rs beside generated.txt")));
    }
    if recipe.answer.is_none() {
        let references = with_role(programs, Role::Reference);
        let reference = references.into_iter().find(|it| it.largest_size >= recipe.size);
        if reference.is_none() && !rules.no_answer {
            let (size, advice) = (recipe.size, "add one in settings.txt, or give --no-answer");
            return Err(Error::Refused(format!(
                "generated.txt, {name}: no reference goes up to size {size}; {advice}"
            )));
        }
        tools.extend(reference);
        tools.extend(with_role(programs, Role::Interactor));
    }
    Ok(tools)
}

fn make(
    name: &str,
    recipe: &Recipe,
    tools: &[&Program],
    folder: &Path,
    judge: &Judge,
) -> Result<()> {
    let mut command = tools[0].command()?;
    command.args([recipe.seed.to_string(), recipe.size.to_string()]).args(&recipe.family);
    let report = judge.generate(tools[0], command, folder, Limits::TOOL)?;
    report.or_blame(&format!("{name}: the generator"))?;
    let reference = format!("{name}: the reference");
    match &recipe.answer {
        None if !tools.iter().any(|tool| tool.role == Role::Reference) => Ok(()),
        None => judge.answer(tools[1], folder, Limits::TOOL)?.or_blame(&reference),
        Some(_) if recipe.has_dash() && judge.rules.is_answer_optional() => Ok(()),
        Some(line) => files::write(&folder.join("answer"), format!("{line}\n").as_bytes()),
    }
}
