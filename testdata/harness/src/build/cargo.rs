//! Builds with Cargo where rustc alone cannot.

use super::compiler::{log_in, output_of, Compiler};
use super::inputs::{self, Inputs};
use super::{Attempt, Builder};
use crate::error::about;
use crate::files;
use crate::json::{self, Json};
use crate::manifest::Manifest;
use crate::running::process;
use crate::running::program::{BuildFailure, Program};
use crate::system::{self, Lock, SIGTERM};
use std::collections::BTreeSet;
use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The files in a package's folder, or above it, that change what Cargo does.
const CONFIGURATION: [&str; 7] = [
    "Cargo.toml",
    "Cargo.lock",
    "build.rs",
    "rust-toolchain",
    "rust-toolchain.toml",
    ".cargo/config",
    ".cargo/config.toml",
];

/// What a build depends on without reading it: Cargo's variables, and which settings files exist.
pub fn surroundings(package: &Manifest) -> String {
    let variables = env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("CARGO_"));
    let mut settings = configuration(&package.folder);
    // The first build creates this.
    settings.retain(|file| !file.ends_with("Cargo.lock"));
    format!("{:?} {settings:?}", BTreeSet::from_iter(variables))
}

fn configuration(folder: &Path) -> Vec<PathBuf> {
    let home = env::var_os("HOME").map(|home| Path::new(&home).join(".cargo"));
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).or(home).unwrap_or_default();
    let above = folder.ancestors().flat_map(|above| CONFIGURATION.map(|name| above.join(name)));
    above.chain([home.join("config.toml")]).filter(|file| file.is_file()).collect()
}

/// Leaves `program` and `log` in the folder.
pub fn build(
    builder: &Builder,
    program: &Program,
    package: &Manifest,
    rustc: &Compiler,
    folder: &Path,
) -> Attempt<Inputs> {
    let cargo = Cargo { package, rustc, target_folder: builder.cache.folder.join("cargo"), folder };
    let built = match cargo.find_target(&program.source) {
        Ok(Some(target)) => {
            let edition = builder.chosen_edition(program).unwrap_or("");
            builder
                .ask_shell(program, "cargo", edition, &target)
                .and_then(|it| cargo.build(&it, &program.source, &target))
        }
        Ok(None) => Ok(rustc.compile(&program.source, folder).map_err(with_note_on_crates)?),
        Err(failure) => Err(failure),
    };
    // A solution that does not use its package's library is not held up by a fault there.
    let may_stand_alone = !package.has_dependencies() && !package.has_build_script();
    let mut inputs = built.or_else(|failure| match may_stand_alone {
        true => rustc.compile(&program.source, folder).map_err(|_| failure),
        false => Err(failure),
    })?;
    inputs.files.extend(configuration(&package.folder));
    inputs.files.push(builder.harness.join("shell/compile.sh"));
    Ok(inputs)
}

fn with_note_on_crates(failure: BuildFailure) -> BuildFailure {
    match failure {
        BuildFailure::Source(log) => BuildFailure::Source(format!(
            "{log}note: this file was built without its package's crates; \
            to use them, list it as a [[bin]] in Cargo.toml"
        )),
        other => other,
    }
}

struct Cargo<'a> {
    package: &'a Manifest,
    rustc: &'a Compiler,
    /// All packages share it, so that a crate such as proconio is built only once.
    target_folder: PathBuf,
    /// The build's own folder.
    folder: &'a Path,
}

impl Cargo<'_> {
    fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.package.folder).stdin(Stdio::null());
        command.env("CARGO_TARGET_DIR", &self.target_folder).env("CARGO_TERM_COLOR", "never");
        match self.rustc.program[0].as_os_str() == "rustc" {
            true => command.env_remove("RUSTC"),
            false => command.env("RUSTC", &self.rustc.program[0]),
        };
        command
    }

    /// Returns stdout. If it fails, the log says why.
    fn run(&self, command: &mut Command) -> Attempt<Option<String>> {
        let printed = self.folder.join("printed");
        command.stdout(files::create(&printed)?).stderr(files::create(&self.folder.join("log"))?);
        let has_passed = process::wait_for(command, SIGTERM)?.success();
        Ok(has_passed.then(|| fs::read_to_string(&printed)).transpose()?)
    }

    /// `--bin=NAME` or `--example=NAME`, if the source is one of the package's programs.
    fn find_target(&self, source: &Path) -> Attempt<Option<String>> {
        let mut command = self.command("cargo".as_ref());
        command.args(["metadata", "--no-deps", "--format-version", "1"]);
        let metadata = output_of(&mut command).and_then(|text| json::parse(&text));
        let (metadata, source) = (metadata.map_err(BuildFailure::Setup)?, files::real(source));
        let packages = metadata.field("packages").list();
        Ok(packages.iter().flat_map(|it| it.field("targets").list()).find_map(|target| {
            let kind = target.field("kind").list().first()?.text()?;
            let is_source = files::real(target.field("src_path").text()?.as_ref()) == source;
            let flag = format!("--{kind}={}", target.field("name").text()?);
            (is_source && ["bin", "example"].contains(&kind)).then_some(flag)
        }))
    }

    fn build(&self, cargo: &Compiler, source: &Path, target: &str) -> Attempt<Inputs> {
        files::create_folder(&self.target_folder)?;
        let lock = File::create(self.target_folder.with_extension("lock"))?;
        system::lock(&lock, Lock::Exclusive)?;
        let local = self.local_packages(target.starts_with("--example"))?;
        // Listing the packages may have written Cargo.lock.
        inputs::mark_start(self.folder)?;
        self.clean(&local);
        let messages = match self.run(self.command(&cargo.program[0]).args(&cargo.words))? {
            Some(messages) => messages,
            None if log_in(self.folder).contains("could not compile") => {
                return Err(self.rustc.blame_compile(source, self.folder));
            }
            None => return Err(BuildFailure::Machine(log_in(self.folder))),
        };
        let messages: Vec<Json> =
            messages.lines().flat_map(|it| json::parse(it.as_bytes())).collect();
        let built =
            messages.iter().rev().find_map(|it| it.field("executable").text()).unwrap_or("");
        for ending in ["", ".d"] {
            let copy = self.folder.join(format!("program{ending}"));
            fs::copy(format!("{built}{ending}"), &copy).map_err(about("write", &copy))?;
        }
        let mut inputs = Inputs::reported_in(self.folder);
        // Cargo's dependency file lacks the variables that `env!` read. rustc's own files have them.
        let beside = Path::new(built).parent().unwrap_or(self.folder);
        let folders = [beside.join("deps"), beside.into(), beside.with_file_name("deps")];
        inputs.add_variables_reported_since_start(&folders, self.folder);
        for (_, folder) in &local {
            inputs.files.extend(configuration(folder));
            // A build script may read anything.
            inputs.is_incomplete |= Manifest::read(folder).map_or(true, |it| it.has_build_script());
        }
        Ok(inputs)
    }

    /// The name and folder of each package in the build that is not from a registry or from git.
    fn local_packages(&self, is_example: bool) -> Attempt<BTreeSet<(String, PathBuf)>> {
        let mut command = self.command("cargo".as_ref());
        command.args(["tree", "--quiet", "--prefix", "none", "--edges"]);
        let tree =
            self.run(command.arg(if is_example { "normal,build,dev" } else { "normal,build" }))?;
        let tree = tree.ok_or_else(|| BuildFailure::Setup(log_in(self.folder).trim().into()))?;
        let package = |line: &str| {
            let (name, path) =
                line.trim_end_matches(" (*)").strip_suffix(')')?.split_once(" (/")?;
            Some((name.split(' ').next()?.into(), Path::new("/").join(path)))
        };
        Ok(tree.lines().filter_map(package).collect())
    }

    /// Cargo goes by file times, so it misses an older file that replaces a newer one.
    fn clean(&self, packages: &BTreeSet<(String, PathBuf)>) {
        let mut command = self.command("cargo".as_ref());
        command.args(["clean", "--quiet", "--release"]);
        command.args(packages.iter().map(|(name, _)| format!("--package={name}")));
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
}
