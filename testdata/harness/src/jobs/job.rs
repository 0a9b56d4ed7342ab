//! The steps that the jobs share: finding a problem's cases, building, and setting up the judge.

use crate::build::Builder;
use crate::cache::Cache;
use crate::cases::gather::{self, Places};
use crate::cases::generate::{CaseOpener, Makers};
use crate::cases::{data_files, layout, ready_stored, recipes, store, Case, Collection, Kind};
use crate::error::{Error, Result};
use crate::files::{self, Scratch};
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
        let temporary = std::env::var_os("TMPDIR").filter(|folder| !folder.is_empty());
        let temporary = std::env::current_dir()?.join(temporary.unwrap_or_else(|| "/tmp".into()));
        let scratch = Scratch::new(&temporary, "run_tests")?;
        let list = problem.data.clone().unwrap_or_default().join(recipes::LIST);
        let opener = CaseOpener::new(cache, list);
        Ok(Job { flags, problem, cache, scratch, work: cache.scratch()?, opener })
    }

    /// A FAIL for each place that should have had cases.
    pub fn report_empty_places(&self, all: &Collection, chosen: usize, console: &mut Console) {
        let mut places: Vec<String> = all.empty_folders.iter().map(|it| files::short(it)).collect();
        if places.is_empty() && chosen == 0 {
            let folder = self.problem.loose.as_deref().and_then(Path::parent).map(files::short);
            let usual = folder.map(|folder| folder + ", nor in its test, tests, samples or data");
            places.push(usual.unwrap_or_else(|| files::short(&all.home)));
        }
        for place in places {
            let is_own = self.problem.data.is_some() && self.flags.folders.is_empty();
            let advice = if is_own { "--add stores one" } else { layout::LOOKED_FOR };
            let message = format!("no cases in {place}; {advice}");
            console.verdict(Verdict::Fault, &message, "");
        }
    }

    /// Names the files that did not run, unless the user has chosen the cases.
    pub fn report_left_out(&self, all: &Collection, console: &mut Console) {
        if self.flags.wanted.is_empty() {
            console.notes(&all.notes);
        }
    }

    pub fn build(&self, mut programs: Vec<Program>, console: &mut Console) -> Result<Vec<Program>> {
        let progress = Mutex::new((&mut *console, BTreeSet::new()));
        let announce = |name: &str| {
            let (console, names) = &mut *progress.lock().expect("no thread panics");
            names.insert(name.to_string());
            console.progress(&format!("building {}", Vec::from_iter(names.clone()).join(", ")));
        };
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
        let mut programs = self.problem.programs.clone();
        let mut needed = BTreeSet::new();
        let has_mark = cases.iter().any(|case| store::is_marked(case));
        for case in cases {
            if let Some(recipe) = case.recipe() {
                let Problem { programs, rules, .. } = self.problem;
                let makers = Makers::choose(&case.name, recipe, programs, rules)?;
                needed.extend(makers.all().into_iter().map(|maker| &maker.source));
            }
        }
        // Only all the cases together must reject a wrong solution.
        programs.retain(|it| match it.role {
            Role::Generator | Role::Reference => needed.contains(&it.source),
            Role::WrongSolution => self.flags.wanted.is_empty(),
            _ => true,
        });
        if self.problem.rules.needs_checks(has_mark) {
            programs.iter_mut().for_each(Program::add_checks);
        }
        self.build(programs, console)
    }

    /// The tools' folder stands for the problem's, or for the repository if its data is apart.
    pub fn working_folders(&self, programs: &[Program], cases: &[Arc<Case>]) -> WorkingFolders {
        let has = |roles: [Role; 2]| programs.iter().any(|it| roles.contains(&it.role));
        let makes_cases = has([Role::Generator, Role::Reference]);
        let (folder, data) = match self.problem.folder.as_ref().zip(self.problem.data.as_ref()) {
            Some(both) if makes_cases || has([Role::Checker, Role::Interactor]) => both,
            _ => return WorkingFolders::new(&self.scratch.0, "".as_ref(), Vec::new()),
        };
        let mut found = data_files::find(&[folder, data], &self.flags.not_data);
        if !makes_cases {
            // A checker is given its case, and the others may take long to copy.
            let stored: BTreeSet<&Path> = cases.iter().flat_map(|case| case.files()).collect();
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
        for tool in programs.iter().filter(|it| matches!(it.role, Role::Checker | Role::Interactor))
        {
            if !is_built(tool, Verdict::Fault, console)? {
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
        let result = work(&judge, console);
        let changed = cases.iter().flat_map(|it| it.watched()).filter(|file| file.has_changed());
        let changed: Vec<PathBuf> = changed.map(|file| file.path.clone()).collect();
        let change = files::mention("changed during the run:", &changed, "; run again");
        result.and(change.map_or(Ok(()), |change| Err(Error::Fault(change))))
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
        let recipe = match case.recipe() {
            Some(recipe) => recipe,
            None => return Ok(Some(ready_stored(case, limits))),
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

pub fn gather(flags: &Flags, problem: &Problem) -> Result<Collection> {
    let programs: Vec<&Path> = problem.programs.iter().map(|program| &*program.source).collect();
    let places = match (&flags.folders[..], &problem.data, &problem.loose) {
        ([], Some(data), _) => Places::Problem(data),
        ([], None, Some(source)) => Places::Beside(source, &programs),
        (folders, ..) => Places::Named(folders),
    };
    let extensions = [&flags.extensions[..], &flags.other_extensions].concat();
    gather::gather(places, problem.rules.is_answer_optional(), &extensions)
}
