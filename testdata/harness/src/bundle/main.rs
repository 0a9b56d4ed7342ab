//! Prints a solution, its modules and the libraries that it names by path as one file, once that
//! file has compiled on its own. shell/bundle.sh calls it.
//!
//! The steps are `packages`, `load`, `prune` and `write`. They expand no macro and know no type. In
//! doubt they make a bundle that is too large or does not compile, and not one that is wrong.
//! `strip` and `editions` then work on a bundle that compiles, and so can ask rustc.

mod checks;
mod compiler;
mod conditions;
mod editions;
mod effects;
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
    let bundle = compiled_bundle(&options).unwrap_or_else(|error| exit(1, &error));
    let compiler = options.compiler(&bundle);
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

fn compiled_bundle(options: &Options) -> Outcome<Bundle> {
    let build = |bundle: &Bundle| options.compiler(bundle).build(&bundle.tokens.source());
    let bundle = join(&options.source, &options.edition, false)
        .map_err(|error| format!("cannot bundle {}: {error}", options.name))?;
    let errors = match build(&bundle) {
        Ok(()) => return Ok(bundle),
        Err(errors) => errors,
    };
    // A macro can hide from the bundler that a module is used.
    let whole = join(&options.source, &options.edition, true).ok();
    let whole = whole.filter(|it| it.tokens.len() > bundle.tokens.len() && build(it).is_ok());
    let whole = whole.ok_or_else(|| report::failure(options, &bundle, &errors))?;
    tell("it does not compile without the modules that seem unused, so they all stay");
    Ok(whole)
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
            name: arguments.next()?.to_string_lossy().into(),
            edition: match arguments.next()?.to_str()? {
                "" => manifest::edition_of(Manifest::above(&source).ok().flatten().as_ref()),
                chosen => chosen.into(),
            },
            source,
            strips: !arguments.next()?.is_empty(),
            rustc: arguments.next().map(PathBuf::from).map(program_path)?,
            scratch: here.join(arguments.next()?),
            cache: here.join(arguments.next()?),
        })
    }

    fn compiler<'a>(&'a self, bundle: &'a Bundle) -> Compiler<'a> {
        let Options { rustc, edition, source, scratch, cache, .. } = self;
        let (runs_in, registry) = (self.runs_in.as_deref(), &bundle.registry);
        Compiler { rustc, runs_in, edition, registry, solution: source, scratch, cache }
    }
}

#[cfg(test)]
mod tests;
