//! Builds with Cargo where rustc alone cannot. Cargo is called for every run, and decides what to
//! build again. Only its documented output is read.

mod record;

use super::compiler::{ask, log_in, output_of, Compiler};
use super::inputs::{self, Inputs};
use super::{Attempt, Builder, SEVERAL_FILES};
use crate::cache::digest;
use crate::error::about;
use crate::files;
use crate::json::{self, Json};
use crate::manifest::{one_program_package, Manifest};
use crate::running::process;
use crate::running::program::{BuildFailure, Program, Role};
use crate::system::{self, Lock, SIGTERM};
use record::Record;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

struct Cargo<'a> {
    builder: &'a Builder<'a>,
    /// It decides the toolchain and Cargo's configuration.
    runs_in: &'a Path,
    /// The folder of the package to build.
    package: PathBuf,
    rustc: &'a Compiler,
    /// All packages share it, so that a crate such as proconio is built only once.
    target_folder: PathBuf,
    records_folder: PathBuf,
    /// The build's own folder.
    folder: &'a Path,
}

/// Copies the program into `folder`, as the next build may replace Cargo's own copy.
pub fn build(
    builder: &Builder,
    program: &mut Program,
    package: &Manifest,
    rustc: &Compiler,
    edition: &str,
    folder: &Path,
) -> Attempt<()> {
    let source = &program.source.clone();
    let bundled_from = program.bundled_from.clone();
    let mut cargo = Cargo {
        builder,
        runs_in: bundled_from.as_deref().and_then(Path::parent).unwrap_or(&package.folder),
        package: package.folder.clone(),
        rustc,
        target_folder: builder.cache.folder.join("cargo"),
        records_folder: builder.cache.folder.join("cargo-records"),
        folder,
    };
    files::create_folder(folder).and(files::create_folder(&cargo.records_folder))?;
    let lock = File::open(&cargo.records_folder)?;
    system::lock(&lock, Lock::Exclusive)?;

    let (target, mut records) = match cargo.listed_target(package, source)? {
        Some(listed) => listed,
        None => {
            cargo.package = builder.cache.slot("programs", source, "package")?;
            write_own_package(source, package, edition, &cargo.package)?;
            ("--bins".into(), cargo.local_packages(false)?)
        }
    };
    let edition = builder.chosen_edition(program).unwrap_or("");
    let command = builder.ask_shell(program, "cargo", edition, &target)?;
    records[0].add(source);
    cargo.clean(&records);
    records.iter().try_for_each(Record::save)?;
    inputs::mark_start(folder)?;
    let built = cargo.compile(&command, source);
    let read = Inputs::reported_in(folder).files;
    let is_newer = |file: &Path| {
        !file.starts_with(&cargo.target_folder) && inputs::is_newer_than_start(file, folder)
    };
    record::add_files_of_build(&mut records, &read, &is_newer);
    records.iter().try_for_each(Record::save)?;
    built?;

    // Only the tools that make cases need a version.
    let mut version = None;
    if program.role != Role::Solution {
        version = output_of(Command::new("cksum").stdin(File::open(folder.join("program"))?)).ok();
    }
    program.use_build(folder, version.map(digest));
    let text = String::from_utf8_lossy(&files::read(source)?).into_owned();
    if names_other_files(&text, &local_libraries(package, &records)) {
        program.note(SEVERAL_FILES);
    }
    Ok(())
}

/// `--bin=NAME` or `--example=NAME`, if `cargo metadata` lists the source as a program.
fn find_target(metadata: &[u8], source: &Path) -> Attempt<Option<String>> {
    let unreadable = |cause| BuildFailure::Setup(format!("cannot read `cargo metadata`: {cause}"));
    let (metadata, source) = (json::parse(metadata).map_err(unreadable)?, files::real(source));
    let packages = metadata.field("packages").list();
    Ok(packages.iter().flat_map(|it| it.field("targets").list()).find_map(|target| {
        let kind = target.field("kind").list().first()?.text()?;
        let is_source = files::real(target.field("src_path").text()?.as_ref()) == source;
        let flag = format!("--{kind}={}", target.field("name").text()?);
        (is_source && ["bin", "example"].contains(&kind)).then_some(flag)
    }))
}

/// Makes a package for a file that its own package does not list, such as submit.rs.
fn write_own_package(source: &Path, own: &Manifest, edition: &str, folder: &Path) -> Attempt<()> {
    let name = format!("file-{}", digest(source.file_name()));
    let manifest = one_program_package(&name, edition, source) + &own.crates_for_another_package();
    // The lock file keeps the versions that the package's own programs get.
    if let Some(lock) = own.lock_file() {
        files::write(&folder.join("Cargo.lock"), &files::read(&lock)?)?;
    }
    Ok(files::write(&folder.join("Cargo.toml"), manifest.as_bytes())?)
}

/// The names in code of the libraries that a judge will not have.
fn local_libraries(package: &Manifest, records: &[Record]) -> Vec<String> {
    let manifests = records.iter().flat_map(|it| Manifest::read(&it.folder));
    let mut names: Vec<String> = manifests.map(|it| it.library_name()).collect();
    names.retain(|name| package.library_file().is_file() || *name != package.library_name());
    names.extend(package.path_dependencies());
    names
}

/// Whether a source has a `mod x;` or an `include!`, or names one of these libraries. Cargo's own
/// list has the files of every library, even one that is not used.
fn names_other_files(source: &str, libraries: &[String]) -> bool {
    source.lines().any(|line| {
        let code = line.split("//").next().unwrap_or("");
        let is_gap = |letter: char| !letter.is_alphanumeric() && !"_:;!".contains(letter);
        let words: Vec<&str> = code.split(is_gap).filter(|word| !word.is_empty()).collect();
        words.iter().enumerate().any(|(index, &word)| {
            let before = if index > 0 { words[index - 1] } else { "" };
            let root = word.trim_start_matches(':').split([':', ';']).next().unwrap_or("");
            let is_path = word.contains("::") || before == "use" || before == "crate";
            is_path && libraries.iter().any(|name| name == root)
                || before == "mod" && word.ends_with(';')
                || word.starts_with("include") && word.ends_with('!')
        })
    })
}

impl Cargo<'_> {
    fn prepare(&self, mut command: Command) -> Command {
        command.current_dir(self.runs_in).stdin(Stdio::null()).env("CARGO_TERM_COLOR", "never");
        self.builder.add_variables(&mut command);
        // Other builds must not reach these folders, or the records would miss them.
        command.env("CARGO_TARGET_DIR", &self.target_folder);
        command.env("CARGO_BUILD_BUILD_DIR", &self.target_folder);
        // Cargo strips this from the paths in a dependency file. No path starts with it.
        command.env("CARGO_BUILD_DEP_INFO_BASEDIR", self.target_folder.join("none"));
        match self.rustc.program[0].as_os_str() == "rustc" {
            true => command.env_remove("RUSTC"),
            false => command.env("RUSTC", &self.rustc.program[0]),
        };
        command
    }

    fn command(&self, words: &[&str]) -> Command {
        let mut command = self.prepare(Command::new("cargo"));
        command.args(words).arg("--manifest-path").arg(self.package.join("Cargo.toml"));
        command
    }

    /// Returns stdout. If it fails, the log says why.
    fn run(&self, command: &mut Command) -> Attempt<Option<String>> {
        let printed = self.folder.join("printed");
        command.stdout(files::create(&printed)?).stderr(files::create(&self.folder.join("log"))?);
        let has_passed = process::wait_for(command, SIGTERM)?.success();
        // On a full disk, Cargo may not even be able to say so.
        files::check_space(self.folder)?;
        Ok(has_passed.then(|| fs::read_to_string(&printed)).transpose()?)
    }

    /// The flag that picks the source, and the packages of its build, if its package lists it.
    fn listed_target(
        &self,
        package: &Manifest,
        source: &Path,
    ) -> Attempt<Option<(String, Vec<Record>)>> {
        if !package.cargo_builds(source) {
            return Ok(None);
        }
        // Each question takes Cargo a few hundredths of a second, so both are asked at once.
        let metadata = ask(&mut self.command(&["metadata", "--no-deps", "--format-version", "1"]))
            .map_err(|it| BuildFailure::Setup(format!("cannot start cargo: {it}")))?;
        let records = self.local_packages(package.is_example(source));
        let (metadata, records) = (metadata.wait_with_output()?, records?);
        Ok(find_target(&metadata.stdout, source)?.map(|target| (target, records)))
    }

    /// Each package of the build that is not from a registry or from git, with its own first.
    fn local_packages(&self, is_example: bool) -> Attempt<Vec<Record>> {
        let edges = if is_example { "normal,build,dev" } else { "normal,build" };
        let mut command = self.command(&["tree", "--quiet", "--prefix", "none", "--edges", edges]);
        let version = ask(self.prepare(Command::new("cargo")).arg("-V"));
        let (tree, mut records) = (self.run(&mut command)?, Vec::<Record>::new());
        let layout = std::env::var_os("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT");
        let cargo = digest((version?.wait_with_output()?.stdout, layout));
        // A line is `NAME vVERSION (PATH)`.
        for line in tree.as_deref().unwrap_or("").lines() {
            let line = line.trim_end_matches(" (*)").strip_suffix(')');
            if let Some((id, path)) = line.and_then(|line| line.split_once(" (/")) {
                let path = Path::new("/").join(path);
                if records.iter().all(|known| known.folder != path) {
                    records.push(Record::open(&self.records_folder, id, path, &cargo));
                }
            }
        }
        records.sort_by_key(|record| record.folder != self.package);
        match records.is_empty() {
            true => Err(BuildFailure::Setup(log_in(self.folder).trim().into())),
            false => Ok(records),
        }
    }

    /// Removes what was built of the packages that have changed in a way that Cargo cannot see.
    fn clean(&self, records: &[Record]) {
        let stale: Vec<&Record> = records.iter().filter(|it| it.needs_cleaning).collect();
        if stale.is_empty() || !self.target_folder.exists() {
            return;
        }
        let mut command = self.command(&["clean", "--quiet", "--release"]);
        command.args(stale.iter().map(|record| format!("--package={}", record.name)));
        let mut is_clean = output_of(&mut command).is_ok();
        // `cargo clean` ignores the setting `build.target`. Each target has a folder of its name.
        let mut targets = files::children(&self.target_folder);
        targets.retain(|target| target.join("release").is_dir());
        if !targets.is_empty() {
            command.args(targets.iter().map(|it| format!("--target={}", files::name(it))));
            is_clean &= output_of(&mut command).is_ok();
        }
        if !is_clean {
            files::remove(&self.target_folder);
        }
    }

    /// Leaves `program`, its dependency file and `log` in the build's folder.
    fn compile(&self, cargo: &Compiler, source: &Path) -> Attempt<()> {
        let mut command = self.prepare(cargo.command(source, &self.package));
        let messages = match self.run(&mut command)? {
            Some(messages) => messages,
            None if log_in(self.folder).contains("could not compile") => {
                return Err(self.rustc.blame_compile(source, self.folder));
            }
            None => return Err(BuildFailure::Machine(log_in(self.folder))),
        };
        let executable = |line: &str| {
            let message: Json = json::parse(line.as_bytes()).ok()?;
            message.field("executable").text().map(String::from)
        };
        let built = messages.lines().rev().find_map(executable).unwrap_or_default();
        for ending in ["", ".d"] {
            let copy = self.folder.join(format!("program{ending}"));
            fs::copy(format!("{built}{ending}"), &copy).map_err(about("write", &copy))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_library_counts_only_where_the_code_names_it() {
        let names = |source| super::names_other_files(source, &["mine".into()]);
        for source in [
            "use mine::*;",
            "use mine as other;",
            "extern crate mine;",
            "f(::mine::A)",
            "pub mod part;",
            "include_str!(\"a\")",
        ] {
            assert!(names(source), "{source}");
        }
        for source in ["// use mine::*;", "let mine = 1;", "pub mod mine {}", "bundled::mine::A"] {
            assert!(!names(source), "{source}");
        }
    }
}
