//! Prints a solution, its modules and the libraries that it names by path as one file, once that
//! file has compiled on its own. shell/bundle.sh calls it.
//!
//! The steps are `packages`, `load`, `prune` and `write`. They expand no macro and know no type. In
//! doubt they make a bundle that is too large or does not compile, and not one that is wrong.
//! `strip` and `editions` then work on a bundle that compiles, and so can ask rustc.

mod compiler;
mod editions;
mod files;
mod items;
#[path = "../json.rs"]
mod json;
mod layout;
mod load;
mod macros;
#[allow(dead_code)]
#[path = "../manifest/mod.rs"]
mod manifest;
mod mentions;
mod names;
mod origins;
mod packages;
mod prune;
mod report;
mod scopes;
mod strip;
mod tokens;
mod write;

use compiler::Compiler;
use manifest::Manifest;
use report::tell;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, process};
use tokens::Tokens;
use write::Bundle;

type Outcome<T> = Result<T, String>;

pub struct Options {
    source: PathBuf,
    /// What messages call the source.
    name: String,
    /// The user's choice, or empty.
    edition: String,
    strips: bool,
    rustc: PathBuf,
    runs_in: Option<PathBuf>,
    scratch: PathBuf,
    cache: PathBuf,
}

fn main() {
    let options = Options::from_arguments().unwrap_or_else(|| {
        exit(2, "usage: bundle SOURCE NAME EDITION STRIP RUSTC SCRATCH_FOLDER CACHE_FOLDER")
    });
    let (bundle, edition) = compiled_bundle(&options).unwrap_or_else(|error| exit(1, &error));
    let compiler = options.compiler(&bundle, &edition);
    let mut source = bundle.tokens.source();
    if options.strips {
        source = strip::strip(&source, compiler).unwrap_or_else(|errors| {
            let error = errors.lines().next().unwrap_or_default();
            exit(1, &format!("it does not compile without comments; leave out --strip\n{error}"))
        });
    }
    if let Err(error) = io::stdout().write_all(source.as_bytes()) {
        exit(2, &format!("cannot write the output: {error}"));
    }
    report::success(&options, &bundle, &source, compiler);
    // The runner judges this copy next.
    compiler.write_package("bundle.rs", &source).unwrap_or_else(|error| tell(&error));
}

fn exit(status: i32, message: &str) -> ! {
    tell(message);
    process::exit(status)
}

/// The first bundle that compiles, and the edition in which it does.
fn compiled_bundle(options: &Options) -> Outcome<(Bundle, String)> {
    let mut failure = String::new();
    for (written_for, edition) in options.editions() {
        let build =
            |bundle: &Bundle| options.compiler(bundle, &edition).build(&bundle.tokens.source());
        let mut bundle = join(&options.source, &written_for, false)
            .map_err(|error| format!("cannot bundle {}: {error}", options.name))?;
        if let Err(errors) = build(&bundle) {
            failure = report::failure(options, &bundle, &edition, &errors);
            // A macro can hide from the bundler that a module is used.
            let whole = join(&options.source, &written_for, true).ok();
            match whole.filter(|it| it.tokens.len() > bundle.tokens.len() && build(it).is_ok()) {
                Some(whole) => bundle = whole,
                None => continue,
            }
            tell("it does not compile without the modules that seem unused, so they all stay");
        }
        if edition != options.editions()[0].1 {
            tell(&format!(
                "its Cargo.toml names no edition; submit this file as edition {edition}"
            ));
        }
        return Ok((bundle, edition));
    }
    Err(failure)
}

/// Makes the bundle of a solution that is written for `edition`.
fn join(source: &Path, edition: &str, keeps_every_module: bool) -> Outcome<Bundle> {
    let packages = packages::packages_of(source)?;
    let program = load::Program::load(source, edition, &packages)?;
    let names = names::Names::new(&program);
    let all = 0..program.modules.len();
    let kept = if keeps_every_module { all.collect() } else { prune::needed_modules(&names) };
    write::write(&names, &layout::Layout::new(&program, kept)?)
}

impl Options {
    fn from_arguments() -> Option<Options> {
        let mut arguments = env::args_os().skip(1);
        let here = env::current_dir().ok()?;
        let source = manifest::resolve_folder(Path::new(&arguments.next()?));
        // A name with no folder is looked for on PATH.
        let program_path = |it: PathBuf| if it.iter().count() > 1 { here.join(it) } else { it };
        Some(Options {
            runs_in: manifest::toolchain_folder(&source),
            source,
            name: arguments.next()?.to_string_lossy().into(),
            edition: arguments.next()?.to_string_lossy().into(),
            strips: !arguments.next()?.is_empty(),
            rustc: arguments.next().map(PathBuf::from).map(program_path)?,
            scratch: here.join(arguments.next()?),
            cache: here.join(arguments.next()?),
        })
    }

    /// What to try, in order: the edition to read the solution in, and the edition of the bundle.
    fn editions(&self) -> Vec<(String, String)> {
        let is_chosen = !self.edition.is_empty();
        let own = if is_chosen { self.edition.clone() } else { manifest::edition_of(&self.source) };
        let named = Manifest::above(&self.source).ok().flatten().and_then(|it| it.edition());
        let mut pairs = vec![(own.clone(), own.clone())];
        // 2015 is then only Cargo's default, and most libraries do not compile in it.
        if own == "2015" && !is_chosen && named.is_none() {
            pairs.extend([(own, "2021".into()), ("2021".into(), "2021".into())]);
        }
        pairs
    }

    fn compiler<'a>(&'a self, bundle: &'a Bundle, edition: &'a str) -> Compiler<'a> {
        let Options { rustc, source, scratch, cache, .. } = self;
        let (runs_in, registry) = (self.runs_in.as_deref(), &bundle.registry);
        Compiler { rustc, runs_in, edition, registry, solution: source, scratch, cache }
    }
}

#[cfg(test)]
mod tests;
