//! `bundle SOURCE EDITION FOLDER [--whole]` joins a solution, its modules and the libraries that it
//! names by path. With `--whole`, unused modules stay. shell/bundle.sh then compiles the result.
//!
//! FOLDER gets three files: bundle.rs; `registry`, with a line of a Cargo.toml for each other crate
//! that it needs; and `notes`, with a line for each thing that the user should know.
//!
//! The steps are `packages`, `load`, `prune` and `write`. No macro is expanded and no type is known,
//! so each step errs towards a bundle that is too large or does not compile, not one that is wrong.

mod files;
mod items;
mod layout;
mod load;
mod macros;
#[allow(dead_code)]
#[path = "../manifest/mod.rs"]
mod manifest;
mod mentions;
mod names;
mod packages;
mod prune;
mod scopes;
mod tokens;
mod write;

use std::path::Path;
use std::{env, fs, process};

type Outcome<T> = Result<T, String>;

fn main() {
    if let Err(message) = run() {
        eprintln!("{message}");
        process::exit(1);
    }
}

fn run() -> Outcome<()> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let (source, edition, folder) = match &arguments[..] {
        [source, edition, folder, ..] => {
            (Path::new(source), edition.to_string_lossy(), Path::new(folder))
        }
        _ => return Err("usage: bundle SOURCE EDITION FOLDER [--whole]".into()),
    };
    let (bundle, notes) = bundle(source, &edition, arguments.len() > 3)?;
    let registry: String = bundle.registry.values().map(|line| format!("{line}\n")).collect();
    for (name, text) in [("bundle.rs", bundle.source), ("registry", registry), ("notes", notes)] {
        fs::write(folder.join(name), text)
            .map_err(|error| format!("cannot write {name}: {error}"))?;
    }
    Ok(())
}

/// Also returns the notes.
fn bundle(source: &Path, edition: &str, is_whole: bool) -> Outcome<(write::Bundle, String)> {
    let source = manifest::resolve_folder(source);
    let packages = packages::packages_of(&source)?;
    let program = load::Program::load(&source, edition, &packages)?;
    let names = names::Names::new(&program);
    let all = 0..program.modules.len();
    let kept = if is_whole { all.collect() } else { prune::needed_modules(&names) };

    let mut notes = String::new();
    for one in program.crates.iter().filter(|one| kept.contains(&one.root)) {
        let (name, own) = (one.package.manifest.library_name(), &one.edition);
        if own != edition {
            notes += &format!("{name} is written for edition {own}, but is built as {edition}\n");
        }
    }
    if let Some(obstacle) = packages[0].obstacle() {
        notes += &format!("its package has {obstacle}, which a judge cannot run\n");
    }
    Ok((write::write(&names, &layout::Layout::new(&program, kept)?)?, notes))
}

/// A file's text as rustc sees it, without a byte-order mark or CRLF.
fn read_text(file: &Path) -> Outcome<String> {
    let text = fs::read_to_string(file)
        .map_err(|error| format!("cannot read {}: {error}", file.display()))?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

#[cfg(test)]
mod tests;
