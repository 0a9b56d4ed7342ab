//! Finds, chooses, generates and stores cases.

pub mod data_files;
pub mod find;
pub mod generate;
pub mod layout;
mod loose;
mod natural;
pub mod recipes;
mod select;
pub mod store;

use crate::error::Result;
use crate::files::{self, Watched};
use crate::judging::ReadyCase;
use crate::running::process::Limits;
use find::Finder;
use recipes::Recipe;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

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

/// Where to look for cases.
#[derive(Clone, Copy)]
pub enum Places<'a> {
    /// A problem's data folder.
    Problem(&'a Path),
    /// A source that belongs to no problem.
    Beside(&'a Path),
    Named(&'a [PathBuf]),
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
    pub fn gather(places: Places, is_answer_optional: bool) -> Result<Collection> {
        // Every fork costs more as the heap grows. glibc gives a thread its own heap, so the search's
        // many short-lived strings leave no holes between the copies that are kept.
        let search = || Collection::search(places, is_answer_optional);
        let all = thread::scope(|scope| scope.spawn(search).join()).expect("it does not panic")?;
        let cases = all.cases.iter().map(|case| Arc::new(Case::clone(case))).collect();
        Ok(Collection { cases, ..all })
    }

    fn search(places: Places, is_answer_optional: bool) -> Result<Collection> {
        let mut finder = Finder { is_answer_optional, cases: Vec::new(), notes: Vec::new() };
        let (mut all, mut seen) = (Collection::default(), BTreeSet::new());
        let mut folders = match places {
            Places::Problem(data) => vec![data.into()],
            Places::Beside(source) => loose::usual_folders(&source.with_file_name("")),
            Places::Named(folders) => folders.into(),
        };
        folders.retain(|folder| seen.insert(files::real(folder)));
        for folder in folders.iter().filter(|folder| folder.exists()) {
            let prefix = if folders.len() > 1 { files::short(folder) + "/" } else { String::new() };
            if !finder.search(folder, &prefix, true)? && matches!(places, Places::Named(_)) {
                all.empty_folders.push(folder.clone());
            }
        }
        if let Places::Beside(source) = places {
            let beside = source.with_file_name("");
            if !finder.cases.is_empty() {
                finder.search_extra(&beside, "./", false)?;
            } else if finder.search(&beside, "", false)? || folders.is_empty() {
                folders = vec![beside];
            }
            all.prefix = loose::keep_own_cases(source, &mut finder.cases, &mut finder.notes);
        }
        if let Places::Problem(data) = places {
            let folder = data.parent().filter(|_| data.ends_with("testdata"));
            for other in folder.map_or(Vec::new(), loose::usual_folders) {
                finder.search_extra(&other, &(files::name(&other) + "/"), true)?;
            }
        }
        let Finder { mut cases, mut notes, .. } = finder;
        let mut above = cases.iter().take(1).flat_map(|case| case.input().ancestors());
        if above.any(|it| it.ends_with("data") && it.with_file_name("problem.yaml").exists()) {
            let advice = "give its limits and its comparison as options";
            notes.push(format!("this package's YAML files are not read; {advice}"));
        }
        make_names_unique(&mut cases);
        let depth = |case: &Case| case.name.matches('/').count();
        let first_folder =
            cases.iter().min_by_key(|it| (depth(it), order(it))).and_then(|it| it.input().parent());
        all.home = first_folder.map_or(&*folders[0], |it| home_under(&folders[0], it)).into();
        if let Places::Problem(data) = places {
            recipes::read(&data.join(recipes::LIST), &mut cases)?;
        }
        cases.sort_by_cached_key(order);
        Ok(Collection { cases: cases.into_iter().map(Arc::new).collect(), notes, ..all })
    }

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
            } else if !leaf.starts_with("stress-") && !leaf.starts_with("added-") {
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

/// The folder of an input, or the one above its `in` folder if it is in one.
fn home_under<'a>(top: &Path, folder: &'a Path) -> &'a Path {
    let mut above = folder.ancestors().take_while(|above| above.starts_with(top) && *above != top);
    above.find(|&above| find::home_of(above) != above).map_or(folder, find::home_of)
}

fn order(case: &Case) -> (Vec<u8>, String) {
    (natural::key(&case.name), case.name.clone())
}

/// Stored cases that would share a name are called by their inputs' paths.
fn make_names_unique(cases: &mut Vec<Case>) {
    // One folder that was asked for may lie in another.
    let mut inputs = BTreeSet::new();
    cases.retain(|case| inputs.insert(case.input().as_os_str().to_owned()));
    let mut uses: BTreeMap<String, usize> = BTreeMap::new();
    cases.iter().for_each(|case| *uses.entry(case.name.clone()).or_default() += 1);
    for case in cases.iter_mut().filter(|case| uses[&case.name] > 1) {
        case.name = files::short(case.input());
    }
}
