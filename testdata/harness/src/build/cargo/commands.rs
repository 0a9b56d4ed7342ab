//! The Cargo commands that one build runs. Only their documented output is read.

use super::record::Record;
use crate::build::compiler::{ask, log_in, output_of, Compiler};
use crate::build::{Attempt, Builder};
use crate::cache::digest;
use crate::error::about;
use crate::running::process;
use crate::running::program::BuildFailure;
use crate::system::SIGTERM;
use crate::{files, json};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub struct Cargo<'a> {
    pub builder: &'a Builder<'a>,
    /// It decides the toolchain and Cargo's configuration.
    pub runs_in: &'a Path,
    /// The folder of the package to build.
    pub package: PathBuf,
    pub rustc: &'a Compiler,
    /// All packages share it, so that a crate such as proconio is built only once.
    pub target_folder: PathBuf,
    pub records_folder: PathBuf,
    /// The build's own folder.
    pub folder: &'a Path,
}

/// What Cargo is asked to build.
pub struct Target {
    /// Such as `--bin=NAME`.
    pub flag: String,
    /// Each package of the build that is not from a registry or from git, with its own first.
    pub records: Vec<Record>,
}

impl Cargo<'_> {
    /// `None` if the package does not list the source as a program.
    pub fn listed_target(&self, source: &Path, is_example: bool) -> Attempt<Option<Target>> {
        // Each question takes Cargo a few hundredths of a second, so both are asked at once.
        let mut command = self.command(&["metadata", "--no-deps", "--format-version", "1"]);
        let asked = ask(&mut command)
            .map_err(|error| BuildFailure::Setup(format!("cannot start cargo: {error}")))?;
        let records = self.local_packages(is_example);
        let metadata = asked.wait_with_output()?;
        let records = records?;
        Ok(target_flag(&metadata.stdout, source)?.map(|flag| Target { flag, records }))
    }

    /// For a package that has one program.
    pub fn only_target(&self) -> Attempt<Target> {
        Ok(Target { flag: "--bins".into(), records: self.local_packages(false)? })
    }

    fn local_packages(&self, is_example: bool) -> Attempt<Vec<Record>> {
        let edges = if is_example { "normal,build,dev" } else { "normal,build" };
        let mut command = self.command(&["tree", "--quiet", "--prefix", "none", "--edges", edges]);
        let asked_version = ask(self.prepare(Command::new("cargo")).arg("-V"));
        let tree = self.run(&mut command)?.unwrap_or_default();
        let layout = std::env::var_os("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT");
        let cargo = digest((asked_version?.wait_with_output()?.stdout, layout));

        let mut records: Vec<Record> = Vec::new();
        for (id, folder) in tree.lines().filter_map(local_package) {
            if records.iter().all(|known| known.folder != folder) {
                records.push(Record::open(&self.records_folder, id, folder, &cargo));
            }
        }
        if records.is_empty() {
            return Err(BuildFailure::Setup(log_in(self.folder).trim().into()));
        }
        records.sort_by_key(|record| record.folder != self.package);
        Ok(records)
    }

    /// Removes what was built of the packages that have changed in a way that Cargo cannot see.
    pub fn clean(&self, records: &[Record]) {
        let stale: Vec<&Record> = records.iter().filter(|record| record.needs_cleaning).collect();
        if stale.is_empty() || !self.target_folder.exists() {
            return;
        }
        let mut command = self.command(&["clean", "--quiet", "--release"]);
        for record in stale {
            command.arg(format!("--package={}", record.name));
        }
        let mut is_clean = output_of(&mut command).is_ok();

        // `cargo clean` ignores the setting `build.target`. Each target has a folder of its name.
        let mut targets = files::children(&self.target_folder);
        targets.retain(|target| target.join("release").is_dir());
        if !targets.is_empty() {
            for target in &targets {
                command.arg(format!("--target={}", files::name(target)));
            }
            is_clean &= output_of(&mut command).is_ok();
        }
        if !is_clean {
            files::remove(&self.target_folder);
        }
    }

    /// Leaves `program`, its dependency file and `log` in the build's folder.
    pub fn compile(&self, cargo: &Compiler, source: &Path) -> Attempt<()> {
        let mut command = self.prepare(cargo.command(source, &self.package));
        let messages = match self.run(&mut command)? {
            Some(messages) => messages,
            None if log_in(self.folder).contains("could not compile") => {
                return Err(self.rustc.blame_compile(source, self.folder));
            }
            None => return Err(BuildFailure::Machine(log_in(self.folder))),
        };
        let built = messages.lines().rev().find_map(executable_in).unwrap_or_default();
        for ending in ["", ".d"] {
            let copy = self.folder.join(format!("program{ending}"));
            fs::copy(format!("{built}{ending}"), &copy).map_err(about("write", &copy))?;
        }
        Ok(())
    }

    fn command(&self, words: &[&str]) -> Command {
        let mut command = self.prepare(Command::new("cargo"));
        command.args(words).arg("--manifest-path").arg(self.package.join("Cargo.toml"));
        command
    }

    fn prepare(&self, mut command: Command) -> Command {
        command.current_dir(self.runs_in).stdin(Stdio::null());
        command.env("CARGO_TERM_COLOR", "never");
        self.builder.add_variables(&mut command);
        // Other builds must not reach these folders, or the records would miss them.
        command.env("CARGO_TARGET_DIR", &self.target_folder);
        command.env("CARGO_BUILD_BUILD_DIR", &self.target_folder);
        // Cargo strips this from the paths in a dependency file. No path starts with it.
        command.env("CARGO_BUILD_DEP_INFO_BASEDIR", self.target_folder.join("none"));

        let rustc = &self.rustc.program[0];
        if rustc.as_os_str() == "rustc" {
            command.env_remove("RUSTC");
        } else {
            command.env("RUSTC", rustc);
        }
        command
    }

    /// Returns stdout. If the command fails, the log says why.
    fn run(&self, command: &mut Command) -> Attempt<Option<String>> {
        let printed = self.folder.join("printed");
        command.stdout(files::create(&printed)?);
        command.stderr(files::create(&self.folder.join("log"))?);
        let status = process::wait_for(command, SIGTERM)?;
        // On a full disk, Cargo may not even be able to say so.
        files::check_space(self.folder)?;
        if status.success() {
            Ok(Some(fs::read_to_string(&printed)?))
        } else {
            Ok(None)
        }
    }
}

/// `--bin=NAME` or `--example=NAME`, if `cargo metadata` lists the source as a program.
fn target_flag(metadata: &[u8], source: &Path) -> Attempt<Option<String>> {
    let metadata = json::parse(metadata)
        .map_err(|cause| BuildFailure::Setup(format!("cannot read `cargo metadata`: {cause}")))?;
    let source = files::real(source);
    for package in metadata.field("packages").list() {
        for target in package.field("targets").list() {
            let text = |name| target.field(name).text().unwrap_or("");
            let kind = target.field("kind").list().first().and_then(|kind| kind.text());
            if let Some(kind @ ("bin" | "example")) = kind {
                if files::real(text("src_path").as_ref()) == source {
                    return Ok(Some(format!("--{kind}={}", text("name"))));
                }
            }
        }
    }
    Ok(None)
}

/// The name with its version, and the folder, from a line `NAME vVERSION (/PATH)` of `cargo tree`.
fn local_package(line: &str) -> Option<(&str, PathBuf)> {
    // `(*)` marks a package that was listed before.
    let line = line.trim_end_matches(" (*)").strip_suffix(')')?;
    let (id, path) = line.split_once(" (/")?;
    Some((id, Path::new("/").join(path)))
}

fn executable_in(message: &str) -> Option<String> {
    let message = json::parse(message.as_bytes()).ok()?;
    message.field("executable").text().map(String::from)
}
