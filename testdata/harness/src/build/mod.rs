//! Builds programs side by side, with the commands that shell/compile.sh gives.
//!
//! A compiler reports the files that it read. slot.rs keeps each build with that list, and uses the
//! build again while those files are the same. Rust that needs Cargo goes to cargo/ instead.

mod cargo;
mod compiler;
mod headers;
mod inputs;
mod precompiled;
mod slot;

use crate::cache::{digest, Cache};
use crate::error::{Error, Result};
use crate::manifest::{self, Manifest};
use crate::running::program::{BuildFailure, Language, Program, Role};
use crate::system;
use compiler::Compiler;
use inputs::Inputs;
use slot::Slot;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::{io, thread};

type Attempt<T> = std::result::Result<T, BuildFailure>;

pub struct Builder<'a> {
    pub cache: &'a Cache,
    /// The folder testdata/harness.
    pub harness: &'a Path,
    /// For programs that only this run uses. The temporary folder may forbid running them.
    pub work: &'a Path,
    /// For the copies of Python sources.
    pub scratch: &'a Path,
    pub edition: Option<&'a str>,
    /// The option `--debug`.
    pub is_debug: bool,
    /// The problem's own values of CXXFLAGS and the like.
    pub variables: &'a [(String, OsString)],
    /// It is told the name of each thing that the user will have to wait for.
    pub announce: &'a (dyn Fn(&str) + Sync),
}

impl Builder<'_> {
    /// Gives each program its command or its failure.
    pub fn build_all(&self, programs: &mut [Program]) -> Result<()> {
        // The checked builds are taken out for a while, so that each can have a thread of its own.
        let mut checked_builds: Vec<Option<Box<Program>>> =
            programs.iter_mut().map(|program| program.with_checks.take()).collect();
        let mut all: Vec<&mut Program> = programs.iter_mut().collect();
        for checked in checked_builds.iter_mut().flatten() {
            all.push(checked);
        }
        thread::scope(|scope| {
            for (index, program) in all.into_iter().enumerate() {
                let name = digest((index, &program.source, program.is_checked));
                if program.language() == Language::Executable {
                    program.pin();
                } else {
                    scope.spawn(move || program.failure = self.build(program, &name).err());
                }
            }
        });
        for (program, checked) in programs.iter_mut().zip(checked_builds) {
            program.with_checks = checked;
        }
        system::check_stop_request()
    }

    /// No other program of the run has this `name`.
    fn build(&self, program: &mut Program, name: &str) -> Attempt<()> {
        if program.language() == Language::Rust {
            return self.build_rust(program, &self.work.join(name));
        }
        let compiler = self.ask_shell(program, &program.language_name, "", "")?;
        program.variables = compiler.variables.clone();
        program.switches = compiler.switches.clone();
        program.notes = compiler.notes.clone();
        if program.language() == Language::Compiled {
            return self.compile(program, &compiler);
        }
        let copies = self.scratch.join(format!("python-{name}"));
        let launcher = self.harness.join("launch.py");
        program.command = compiler.prepare_python(&program.source, &launcher, &copies)?;
        Ok(())
    }

    /// With rustc alone where that is enough, and otherwise with Cargo, in `folder`.
    fn build_rust(&self, program: &mut Program, folder: &Path) -> Attempt<()> {
        let source = &program.source.clone();
        let package = Manifest::above(source).map_err(BuildFailure::Setup)?;
        let own = manifest::edition_of(package.as_ref());
        let edition = self.chosen_edition(program).unwrap_or(&own);
        let mut rustc = self.ask_shell(program, "rust", edition, "")?;
        program.switches = rustc.switches.clone();
        rustc.runs_in = manifest::toolchain_folder(program.bundled_from.as_ref().unwrap_or(source));
        match package {
            Some(package) if package.needs_cargo(source) => {
                (self.announce)(&program.name());
                cargo::build(self, program, &package, &rustc, edition, folder)
            }
            _ => self.compile(program, &rustc),
        }
    }

    /// Takes the program from the cache, or compiles it.
    fn compile(&self, program: &mut Program, compiler: &Compiler) -> Attempt<()> {
        let source = &program.source.clone();
        let folder = self.cache.slot("programs", source, (&compiler.program, &compiler.words))?;
        let slot = Slot { folder, compiler, source };
        let built = match slot.cached() {
            Some(built) => built,
            None => {
                (self.announce)(&program.name());
                let read = slot.latest_inputs().unwrap_or_default().files;
                slot.build(precompiled::prepare(self, compiler, source, &read))?
            }
        };
        // Unless it is a draft, its path has a hash of the command and one of the inputs.
        let version = if slot::is_draft(&built) { None } else { Some(digest(&built)) };
        program.use_build(&built, version);
        if program.language() == Language::Rust && Inputs::reported_in(&built).reported > 1 {
            program.note(SEVERAL_FILES);
        }
        Ok(())
    }

    /// The user's choice is for the judge's sake, so it does not hold for tools.
    fn chosen_edition(&self, program: &Program) -> Option<&str> {
        match program.role {
            Role::Solution => self.edition,
            _ => None,
        }
    }

    /// Lets the command see the problem's compiler flags.
    fn add_variables(&self, command: &mut Command) {
        for (name, value) in self.variables {
            command.env(name, value);
        }
    }

    /// The command that compile.sh gives for a language, or for Cargo.
    fn ask_shell(
        &self,
        program: &Program,
        language: &str,
        edition: &str,
        target: &str,
    ) -> Attempt<Compiler> {
        let switch = |is_on| if is_on { "yes" } else { "" };
        let is_solution = program.role == Role::Solution;
        let mut shell = Command::new("bash");
        shell.arg(self.harness.join("shell/compile.sh")).arg(language);
        self.add_variables(&mut shell);
        shell.env("IS_SOLUTION", switch(is_solution));
        shell.env("DEBUG", switch(program.is_checked));
        shell.env("ASSERTIONS", switch(is_solution && self.is_debug));
        shell.env("EDITION", edition);
        shell.env("TARGET", target);
        shell.env("SCRATCH", self.work);
        let description = compiler::output_of(&mut shell).map_err(BuildFailure::Setup)?;
        Ok(Compiler::read(&description))
    }
}

const SEVERAL_FILES: &str = "this is built from several files; --bundle joins them for a judge";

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
