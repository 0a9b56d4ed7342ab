//! The steps that the jobs share: finding a problem's cases, building, and setting up the judge.

use crate::build::Builder;
use crate::cache::Cache;
use crate::cases::gather::{self, Places};
use crate::cases::generate::{CaseOpener, Makers};
use crate::cases::{data_files, layout, recipes, Case, Collection, Kind, Source};
use crate::error::{Error, Result};
use crate::files::{self, Scratch, Watched};
use crate::flags::{Flags, Problem};
use crate::judging::verdict::Verdict;
use crate::judging::{Judge, ReadyCase};
use crate::report::explain::is_built;
use crate::report::Console;
use crate::running::folders::WorkingFolders;
use crate::running::program::{Program, Role};
use crate::system;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// The work on one problem.
pub struct Job<'a> {
    pub flags: &'a Flags,
    pub problem: &'a Problem,
    cache: &'a Cache,
    /// In the temporary folder.
    scratch: Scratch,
    /// In the cache.
    work: Scratch,
    opener: CaseOpener<'a>,
}

impl<'a> Job<'a> {
    pub fn new(flags: &'a Flags, problem: &'a Problem, cache: &'a Cache) -> Result<Job<'a>> {
        let scratch = Scratch::new(&temporary_folder()?, "run_tests")?;
        let list = problem.data.clone().unwrap_or_default().join(recipes::LIST);
        let opener = CaseOpener::new(cache, list);
        Ok(Job { flags, problem, cache, scratch, work: cache.scratch()?, opener })
    }

    /// A FAIL for each place that should have had cases. `chosen` is how many are going to run.
    pub fn report_empty_places(&self, all: &Collection, chosen: usize, console: &mut Console) {
        let mut places: Vec<String> =
            all.empty_folders.iter().map(|folder| files::short(folder)).collect();
        if places.is_empty() && chosen == 0 {
            places.push(match self.problem.loose.as_deref().and_then(Path::parent) {
                Some(folder) => files::short(folder) + ", nor in its test, tests, samples or data",
                None => files::short(&all.home),
            });
        }
        let is_own_folder = self.problem.data.is_some() && self.flags.folders.is_empty();
        let advice = if is_own_folder { "--add stores one" } else { layout::LOOKED_FOR };
        for place in places {
            console.verdict(Verdict::Fault, &format!("no cases in {place}; {advice}"), "");
        }
    }

    /// Names the files that did not run, unless the user has chosen the cases.
    pub fn report_left_out(&self, all: &Collection, console: &mut Console) {
        if self.flags.wanted.is_empty() {
            console.notes(&all.notes);
        }
    }

    pub fn build(&self, mut programs: Vec<Program>, console: &mut Console) -> Result<Vec<Program>> {
        let progress = Mutex::new(BuildProgress { console, names: Vec::new() });
        let announce = |name: &str| progress.lock().expect("no thread panics").add(name);
        let builder = Builder {
            announce: &announce,
            cache: self.cache,
            harness: &self.flags.harness,
            work: &self.work.0,
            scratch: &self.scratch.0,
            edition: self.problem.edition.as_deref(),
            is_debug: self.problem.rules.is_debug,
            variables: &self.problem.variables,
        };
        builder.build_all(&mut programs)?;
        console.progress("");
        Ok(programs)
    }

    /// Builds the programs that a run on these cases needs.
    pub fn build_for(&self, cases: &[Arc<Case>], console: &mut Console) -> Result<Vec<Program>> {
        let Problem { programs, rules, .. } = self.problem;
        let mut needed_makers = BTreeSet::new();
        for case in cases {
            if let Some(recipe) = case.recipe() {
                for maker in Makers::choose(&case.name, recipe, programs, rules)?.all() {
                    needed_makers.insert(&maker.source);
                }
            }
        }
        let mut programs = programs.clone();
        programs.retain(|program| match program.role {
            Role::Generator | Role::Reference => needed_makers.contains(&program.source),
            // Only all the cases together must reject a wrong solution.
            Role::WrongSolution => self.flags.wanted.is_empty(),
            _ => true,
        });
        if rules.needs_checks(cases.iter().any(|case| case.is_marked())) {
            for program in &mut programs {
                program.add_checks();
            }
        }
        self.build(programs, console)
    }

    /// The tools' folder stands for the problem's, or for the repository if its data is apart.
    pub fn working_folders(&self, programs: &[Program], cases: &[Arc<Case>]) -> WorkingFolders {
        let has = |role| programs.iter().any(|program| program.role == role);
        let makes_cases = has(Role::Generator) || has(Role::Reference);
        let has_tools = makes_cases || has(Role::Checker) || has(Role::Interactor);
        let (folder, data) = match (&self.problem.folder, &self.problem.data) {
            (Some(folder), Some(data)) if has_tools => (folder, data),
            _ => return WorkingFolders::new(&self.scratch.0, Path::new(""), Vec::new()),
        };
        let mut found = data_files::find(&[folder, data], &self.flags.not_data);
        if !makes_cases {
            // A checker is given its case, and the others may take long to copy.
            let stored: BTreeSet<&Path> = stored_files(cases).map(|file| &*file.path).collect();
            found.retain(|file| !stored.contains(&**file));
        }
        let base = folder.ancestors().find(|above| data.starts_with(above)).unwrap_or(folder);
        WorkingFolders::new(&self.scratch.0, base, found)
    }

    /// Does `work` if the checker and the interactor are built. It fails if a case changes.
    pub fn with_judge(
        &self,
        programs: &[Program],
        cases: &[Arc<Case>],
        console: &mut Console,
        work: &mut dyn FnMut(&Judge, &mut Console) -> Result<()>,
    ) -> Result<()> {
        for program in programs {
            let is_needed = matches!(program.role, Role::Checker | Role::Interactor);
            if is_needed && !is_built(program, Verdict::Fault, console)? {
                return Ok(());
            }
        }
        let judge = Judge {
            rules: &self.problem.rules,
            programs,
            scratch: self.scratch.0.clone(),
            working_folders: self.working_folders(programs, cases),
            rescue_folder: self.cache.folder.join("changed"),
        };
        self.opener.note_data_files(&judge.working_folders.data_files);
        system::release_free_memory();
        work(&judge, console)?;
        check_unchanged(cases)
    }

    /// The files of a case, which is generated if need be. `None` means that a FAIL was reported.
    pub fn open(
        &self,
        case: &Case,
        judge: &Judge,
        console: &mut Console,
    ) -> Result<Option<ReadyCase>> {
        let Problem { limits, large_limits, .. } = *self.problem;
        let limits = if case.kind >= Kind::Large { large_limits } else { limits };
        let recipe = match &case.source {
            Source::Stored(stored) => return Ok(Some(stored.ready(limits))),
            Source::Generated(recipe) => recipe,
        };
        let makers = Makers::choose(&case.name, recipe, judge.programs, judge.rules)?;
        for tool in makers.all() {
            if !is_built(tool, Verdict::Fault, console)? {
                return Ok(None);
            }
        }
        console.progress(&format!("generating {}", case.name));
        let folder = console.show_fault(self.opener.open(&case.name, recipe, &makers, judge))?;
        Ok(folder.map(|folder| ReadyCase::in_folder(&folder, limits)))
    }
}

/// The line that names all that is being built.
struct BuildProgress<'a> {
    console: &'a mut Console,
    names: Vec<String>,
}

impl BuildProgress<'_> {
    fn add(&mut self, name: &str) {
        self.names.push(name.into());
        self.names.sort();
        self.names.dedup();
        self.console.progress(&format!("building {}", self.names.join(", ")));
    }
}

/// An absolute path, since programs run in other folders.
fn temporary_folder() -> Result<PathBuf> {
    match std::env::var_os("TMPDIR") {
        Some(folder) if !folder.is_empty() => Ok(std::env::current_dir()?.join(folder)),
        _ => Ok("/tmp".into()),
    }
}

fn stored_files(cases: &[Arc<Case>]) -> impl Iterator<Item = &Watched> {
    let stored = cases.iter().filter_map(|case| case.stored());
    stored.flat_map(|stored| [&stored.input, &stored.answer])
}

fn check_unchanged(cases: &[Arc<Case>]) -> Result<()> {
    let mut changed = Vec::new();
    for file in stored_files(cases) {
        if file.has_changed() {
            changed.push(file.path.clone());
        }
    }
    if changed.is_empty() {
        return Ok(());
    }
    Err(Error::Fault(format!("changed during the run: {}; run again", files::list(&changed))))
}

pub fn gather(flags: &Flags, problem: &Problem) -> Result<Collection> {
    let programs: Vec<&Path> = problem.programs.iter().map(|program| &*program.source).collect();
    let places = match (&flags.folders[..], &problem.data, &problem.loose) {
        ([], Some(data), _) => Places::Problem(data),
        ([], None, Some(source)) => {
            Places::Beside { source, tools: &programs, are_cases_named: !flags.wanted.is_empty() }
        }
        (folders, ..) => Places::Named(folders),
    };
    let extensions = [&flags.extensions[..], &flags.other_extensions].concat();
    gather::gather(places, problem.rules.is_answer_optional(), &extensions)
}
