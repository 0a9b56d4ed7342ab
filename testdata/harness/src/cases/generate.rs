//! Makes the cases that generated.txt lists.
//!
//! A case is cached only if its tools are compiled, because only a compiler reports what a program
//! was made from. Other cases are made once in each run.

use super::recipes::Recipe;
use super::{ready_stored, Case, Collection, Source};
use crate::cache::{digest, Cache, DRAFT};
use crate::error::{Error, Result};
use crate::files::{self, Scratch, Stamp};
use crate::judging::verdict::Report;
use crate::judging::{Judge, ReadyCase, Rules};
use crate::running::process::Limits;
use crate::running::program::{with_role, Program, Role};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// A generator or a reference that failed on a case.
pub struct ToolFailure {
    pub tool: &'static str,
    pub report: Report,
}

/// Gives each case's files, and first generates them if need be.
#[derive(Default)]
pub struct CaseOpener {
    /// The problem's slot in the cache.
    slot: PathBuf,
    /// By name, the cases that are used for this run only.
    uncached: BTreeMap<String, Scratch>,
}

impl CaseOpener {
    pub fn new(cache: &Cache, all: &Collection) -> Result<CaseOpener> {
        let mut opener = CaseOpener::default();
        let list = match &all.recipe_file {
            Some(list) => list,
            None => return Ok(opener),
        };
        opener.slot = cache.slot("cases", list, ())?;
        let generated = all.cases.iter().filter(|case| case.recipe().is_some());
        let names: BTreeSet<String> = generated.map(|case| digest(&case.name)).collect();
        for folder in files::children(&opener.slot) {
            if !folder.is_symlink() && !names.contains(&files::name(&folder)) {
                cache.discard(folder);
            }
        }
        Ok(opener)
    }

    /// The files of a case. `tools` are the ones that `tools_for` gives.
    pub fn open(
        &mut self,
        case: &Case,
        tools: &[&Program],
        limits: Limits,
        judge: &Judge,
    ) -> Result<std::result::Result<ReadyCase, ToolFailure>> {
        let recipe = match &case.source {
            Source::Stored(_) => return Ok(Ok(ready_stored(case, limits))),
            Source::Generated(recipe) => recipe,
        };
        if let Some(made) = self.uncached.get(&case.name) {
            return Ok(Ok(ReadyCase::in_folder(&made.0, limits)));
        }
        let versions = self.slot.join(digest(&case.name));
        let version = version_of(recipe, tools, judge).map(|name| versions.join(name));
        if let Some(version) = version.as_ref().filter(|version| version.exists()) {
            return Ok(Ok(ReadyCase::in_folder(version, limits)));
        }
        files::create_folder(&versions)?;
        let made = Scratch::new(&versions, DRAFT)?;
        judge.working_folders.discard_copies();
        if let Some(failure) = make(recipe, tools, &made.0, judge)? {
            return Ok(Err(failure));
        }
        // A data file that was saved meanwhile may or may not have been read.
        let version_now = version_of(recipe, tools, judge).map(|name| versions.join(name));
        let folder = match version.filter(|version| Some(version) == version_now.as_ref()) {
            Some(version) if fs::rename(&made.0, &version).is_ok() => version,
            _ => self.uncached.entry(case.name.clone()).or_insert(made).0.clone(),
        };
        Ok(Ok(ReadyCase::in_folder(&folder, limits)))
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
    recipe: &Recipe,
    tools: &[&Program],
    folder: &Path,
    judge: &Judge,
) -> Result<Option<ToolFailure>> {
    let mut command = tools[0].command()?;
    command.args([recipe.seed.to_string(), recipe.size.to_string()]).args(&recipe.family);
    let report = judge.generate(tools[0], command, folder, Limits::TOOL)?;
    if !report.is_pass() {
        return Ok(Some(ToolFailure { tool: "generator", report }));
    }
    match &recipe.answer {
        None if !tools.iter().any(|tool| tool.role == Role::Reference) => {}
        None => {
            let report = judge.answer(tools[1], folder, Limits::TOOL)?;
            return Ok((!report.is_pass()).then_some(ToolFailure { tool: "reference", report }));
        }
        Some(_) if recipe.has_dash() && judge.rules.is_answer_optional() => {}
        Some(line) => files::write(&folder.join("answer"), format!("{line}\n").as_bytes())?,
    }
    Ok(None)
}
