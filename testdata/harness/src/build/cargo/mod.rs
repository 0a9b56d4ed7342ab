//! Builds with Cargo where rustc alone cannot. Cargo is called for every run, and decides what to
//! build again. record.rs guards against the changes that Cargo cannot see.

mod commands;
mod own_files;
mod record;

use super::compiler::{output_of, Compiler};
use super::inputs::{self, Inputs};
use super::{Attempt, Builder, SEVERAL_FILES};
use crate::cache::digest;
use crate::error::Result;
use crate::files;
use crate::manifest::{one_program_package, Manifest};
use crate::running::program::{Program, Role};
use crate::system::{self, Lock};
use commands::{Cargo, Target};
use record::Record;
use std::fs::File;
use std::path::Path;
use std::process::Command;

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
    files::create_folder(folder)?;
    files::create_folder(&cargo.records_folder)?;
    let lock = File::open(&cargo.records_folder)?;
    system::lock(&lock, Lock::Exclusive)?;

    let Target { flag, mut records } = choose_target(&mut cargo, package, source, edition)?;
    let chosen_edition = builder.chosen_edition(program).unwrap_or("");
    let command = builder.ask_shell(program, "cargo", chosen_edition, &flag)?;
    compile_and_record(&cargo, &command, source, &mut records)?;

    // Only the tools that make cases need a version.
    let version = if program.role == Role::Solution { None } else { checksum(folder)? };
    program.use_build(folder, version);
    let libraries = own_files::local_libraries(package, &records);
    if own_files::names_other_files(&files::read_text(source)?, &libraries) {
        program.note(SEVERAL_FILES);
    }
    Ok(())
}

/// A file that its package does not list, such as submit.rs, gets a package of its own.
fn choose_target(
    cargo: &mut Cargo,
    package: &Manifest,
    source: &Path,
    edition: &str,
) -> Attempt<Target> {
    if package.cargo_builds(source) {
        if let Some(target) = cargo.listed_target(source, package.is_example(source))? {
            return Ok(target);
        }
    }
    cargo.package = cargo.builder.cache.slot("programs", source, "package")?;
    let name = format!("file-{}", digest(source.file_name()));
    let manifest =
        one_program_package(&name, edition, source) + &package.crates_for_another_package();
    files::write(&cargo.package.join("Cargo.toml"), manifest.as_bytes())?;
    // The lock file keeps the versions that the package's own programs get.
    if let Some(lock) = package.lock_file() {
        files::write(&cargo.package.join("Cargo.lock"), &files::read(&lock)?)?;
    }
    cargo.only_target()
}

/// The records are saved before the build too, in case it is interrupted.
fn compile_and_record(
    cargo: &Cargo,
    command: &Compiler,
    source: &Path,
    records: &mut [Record],
) -> Attempt<()> {
    records[0].add(source);
    cargo.clean(records);
    save_all(records)?;

    inputs::mark_start(cargo.folder)?;
    let built = cargo.compile(command, source);
    let is_newer = |file: &Path| {
        !file.starts_with(&cargo.target_folder) && inputs::is_newer_than_start(file, cargo.folder)
    };
    record::add_files_of_build(records, &Inputs::reported_in(cargo.folder).files, &is_newer);
    save_all(records)?;
    built
}

fn save_all(records: &[Record]) -> Result<()> {
    for record in records {
        record.save()?;
    }
    Ok(())
}

fn checksum(folder: &Path) -> Attempt<Option<String>> {
    let mut cksum = Command::new("cksum");
    cksum.stdin(File::open(folder.join("program"))?);
    Ok(output_of(&mut cksum).ok().map(digest))
}
