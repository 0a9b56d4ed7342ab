//! Builds programs side by side, with the commands that shell/compile.sh gives.

mod cargo;
mod compiler;
mod headers;
mod inputs;

use crate::cache::{Cache, DRAFT};
use crate::error::{about, Error, Result};
use crate::files::{self, Scratch};
use crate::manifest::{self, Manifest};
use crate::running::program::{BuildFailure, Language, Program, Role};
use crate::system;
use compiler::Compiler;
use inputs::Inputs;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io, thread};

type Attempt<T> = std::result::Result<T, BuildFailure>;

/// This file marks a build that read more than one source.
const SEVERAL_FILES: &str = "several-files";

pub struct Builder<'a> {
    pub cache: &'a Cache,
    /// The folder testdata/harness.
    pub harness: &'a Path,
    /// For the copies of executables. The temporary folder may forbid running them.
    pub work: &'a Path,
    /// For the copies of Python sources.
    pub scratch: &'a Path,
    pub is_debug: bool,
    pub edition: Option<&'a str>,
}

/// How a source is built, and where the cache keeps the result.
struct Plan {
    compiler: Compiler,
    /// The package, if rustc alone may not be enough.
    package: Option<Manifest>,
    slot: PathBuf,
    /// All that the result depends on, apart from its `Inputs`.
    context: String,
}

impl Builder<'_> {
    /// Gives each program its command or its failure. `announce` gets the sources that are not cached.
    pub fn build_all(
        &self,
        programs: &mut [Program],
        announce: &mut dyn FnMut(&Path),
    ) -> Result<()> {
        let mut versions = BTreeMap::new();
        thread::scope(|scope| {
            for (index, program) in programs.iter_mut().enumerate() {
                if program.language() == Language::Executable {
                    program.pin(&self.work.join(index.to_string()));
                    continue;
                }
                let plan = match self.plan(program, &mut versions) {
                    Ok(plan) => plan,
                    Err(failure) => {
                        program.failure = Some(failure);
                        continue;
                    }
                };
                if let Some(folder) = plan.cached() {
                    use_build(program, &folder);
                    continue;
                }
                announce(&program.source);
                scope.spawn(move || program.failure = self.build(program, &plan, index).err());
            }
        });
        system::check_stop_request()
    }

    /// `versions` remembers each compiler's version, as asking rustup is slow.
    fn plan(&self, program: &Program, versions: &mut BTreeMap<String, String>) -> Attempt<Plan> {
        let (source, language) = (&program.source, program.language());
        let (mut edition, mut package) = (String::new(), None);
        if language == Language::Rust {
            let manifest = Manifest::above(source).map_err(BuildFailure::Setup)?;
            package = manifest.filter(|manifest| manifest.needs_cargo(source));
            edition = self.chosen_edition(program).map_or(manifest::edition_of(source), Into::into);
        }
        let compiler = self.ask_shell(program, &program.language_name, &edition, "")?;
        // A package may choose its own toolchain.
        let folder = package.as_ref().map_or(Path::new("."), |package| &package.folder);
        let key = format!("{:?} {folder:?}", compiler.program);
        if !versions.contains_key(&key) {
            versions.insert(
                key.clone(),
                compiler
                    .version(if language == Language::Rust { "-V" } else { "--version" }, folder),
            );
        }
        let slot = self.cache.slot("programs", source, (&compiler.program, &compiler.words))?;
        let context = format!(
            "{} {} {:?}",
            versions[&key],
            if language == Language::Rust {
                String::new()
            } else {
                headers::surroundings(&compiler, source)
            },
            package.as_ref().map(|it| (cargo::surroundings(it), self.chosen_edition(program))),
        );
        Ok(Plan { compiler, package, slot, context })
    }

    fn chosen_edition(&self, program: &Program) -> Option<&str> {
        self.edition.filter(|_| program.role == Role::Solution)
    }

    /// The command that compile.sh gives for a language, or for Cargo.
    fn ask_shell(
        &self,
        program: &Program,
        language: &str,
        edition: &str,
        target: &str,
    ) -> Attempt<Compiler> {
        let is_solution = program.role == Role::Solution;
        let switch = |is_on| if is_on { "yes" } else { "" };
        let mut shell = std::process::Command::new("bash");
        shell.arg(self.harness.join("shell/compile.sh")).arg(language);
        shell.env("IS_SOLUTION", switch(is_solution)).env("SCRATCH", self.work);
        shell.env("DEBUG", switch(is_solution && self.is_debug));
        shell.env("EDITION", edition).env("TARGET", target);
        Ok(Compiler::read(&compiler::output_of(&mut shell).map_err(BuildFailure::Setup)?))
    }

    fn build(&self, program: &mut Program, plan: &Plan, index: usize) -> Attempt<()> {
        if program.language() == Language::Python {
            let copies = self.scratch.join(format!("python-{index}"));
            let launcher = self.harness.join("launch.py");
            program.command = plan.compiler.prepare_python(&program.source, &launcher, &copies)?;
            return Ok(());
        }
        let draft = Scratch::new(&plan.slot, DRAFT)?;
        let source_before = Inputs::of(&program.source).version("");
        inputs::mark_start(&draft.0)?;
        let mut inputs = match &plan.package {
            Some(package) => cargo::build(self, program, package, &plan.compiler, &draft.0)?,
            None => plan.compiler.compile(&program.source, &draft.0)?,
        };
        if inputs.reported > 1 {
            files::create(&draft.0.join(SEVERAL_FILES))?;
        }
        inputs.files.push(program.source.clone());
        let version = inputs.version(&plan.context);
        // A file that was saved during the build may or may not be in the program.
        let is_known = inputs.are_complete_and_older_than_start(&draft.0)
            && source_before == Inputs::of(&program.source).version("");
        use_build(program, &plan.store(draft, &inputs, version.filter(|_| is_known))?);
        Ok(())
    }
}

impl Plan {
    fn cached(&self) -> Option<PathBuf> {
        let inputs = Inputs::load(&self.slot.join("inputs"))?;
        let folder = self.slot.join(inputs.version(&self.context)?);
        files::is_executable(&folder.join("program")).then_some(folder)
    }

    /// Returns the build's folder. With no version, the build is used for this run only.
    fn store(&self, draft: Scratch, inputs: &Inputs, version: Option<String>) -> Result<PathBuf> {
        if let Some(version) = version.map(|version| self.slot.join(version)) {
            let list = draft.0.join("inputs");
            inputs.save(&list)?;
            fs::rename(&list, self.slot.join("inputs")).map_err(about("write in", &self.slot))?;
            // This fails if another run has just stored the same version.
            if fs::rename(&draft.0, &version).is_ok() {
                return Ok(version);
            }
        }
        Ok(draft.keep())
    }
}

fn use_build(program: &mut Program, folder: &Path) {
    program.command = vec![folder.join("program").into()];
    program.log = folder.join("log");
    program.version = Some(files::name(folder)).filter(|name| !name.starts_with(DRAFT));
    program.has_several_files =
        program.language() == Language::Rust && folder.join(SEVERAL_FILES).exists();
}

impl From<Error> for BuildFailure {
    fn from(error: Error) -> BuildFailure {
        match error {
            Error::Refused(cause) => BuildFailure::Setup(cause),
            Error::Fault(cause) => BuildFailure::Machine(cause),
            Error::Stopped(signal) => BuildFailure::Machine(format!("stopped by signal {signal}")),
        }
    }
}

impl From<io::Error> for BuildFailure {
    fn from(error: io::Error) -> BuildFailure {
        Error::from(error).into()
    }
}
