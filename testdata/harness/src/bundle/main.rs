//! Prints a solution, its modules and the libraries that it names by path as one file, once that
//! file has compiled on its own. shell/bundle.sh calls this program.
//!
//! | Step | What it does |
//! |---|---|
//! | `packages` | Finds the path dependencies and their features. |
//! | `load` | Reads every file into a tree of modules. |
//! | `names`, `prune` | Follow each path, to find the modules that the solution needs. |
//! | `layout`, `write` | Join those modules, and rewrite their paths. |
//!
//! These steps expand no macro and know no type. In doubt they make a bundle that is too large or
//! does not compile, and not a bundle that is wrong. `strip` and `editions` then work on a bundle
//! that compiles, and so they can ask rustc.

mod checks;
mod compiler;
mod conditions;
mod diagnostics;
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
mod options;
mod origins;
mod packages;
mod prune;
mod report;
mod scopes;
mod strip;
mod tokens;
mod write;

use layout::Layout;
use load::Program;
use names::Names;
use options::{Options, USAGE};
use report::{first_line, tell};
use std::io::{self, Write};
use std::path::Path;
use std::process;
use tokens::Tokens;
use write::Bundle;

/// The error is a message for the user.
type Outcome<T> = Result<T, String>;

/// The exit status when the solution cannot become one file.
const FAILED: i32 = 1;
/// The exit status when the cause is not in the solution.
const CANNOT_RUN: i32 = 2;

enum Keep {
    NeededModules,
    AllModules,
}

fn main() {
    let options = Options::from_arguments().unwrap_or_else(|| exit(CANNOT_RUN, USAGE));
    let bundle = compiled_bundle(&options).unwrap_or_else(|error| exit(FAILED, &error));
    let compiler = options.compiler(&bundle);

    let mut source = bundle.tokens.source();
    if options.strips {
        source = strip::strip(&source, compiler).unwrap_or_else(|errors| {
            let message = "it does not compile without comments; leave out --strip";
            exit(FAILED, &format!("{message}\n{}", first_line(&errors)))
        });
    }

    if let Err(error) = io::stdout().write_all(source.as_bytes()) {
        exit(CANNOT_RUN, &format!("cannot write the output: {error}"));
    }
    report::success(&options, &bundle, &source, compiler);

    // The runner judges this copy next.
    if let Err(error) = compiler.write_package("bundle.rs", &source) {
        tell(&error);
    }
}

fn exit(status: i32, message: &str) -> ! {
    tell(message);
    process::exit(status)
}

/// A bundle that compiles: the pruned bundle if possible, or else a bundle of every module.
fn compiled_bundle(options: &Options) -> Outcome<Bundle> {
    let build = |bundle: &Bundle| options.compiler(bundle).build(&bundle.tokens.source());

    let pruned = join(&options.source, &options.edition, Keep::NeededModules)
        .map_err(|error| format!("cannot bundle {}: {error}", options.name))?;
    let errors = match build(&pruned) {
        Ok(()) => return Ok(pruned),
        Err(errors) => errors,
    };

    // A macro can hide from the bundler that a module is used.
    if let Ok(whole) = join(&options.source, &options.edition, Keep::AllModules) {
        let has_more_code = whole.tokens.len() > pruned.tokens.len();
        if has_more_code && build(&whole).is_ok() {
            tell("it does not compile without the modules that seem unused, so they all stay");
            return Ok(whole);
        }
    }
    Err(report::failure(options, &pruned, &errors))
}

/// Makes the bundle of a solution that is written for `edition`.
fn join(source: &Path, edition: &str, keep: Keep) -> Outcome<Bundle> {
    let packages = packages::packages_of(source)?;
    let program = Program::load(source, edition, &packages)?;
    let names = Names::new(&program);
    let kept = match keep {
        Keep::NeededModules => prune::needed_modules(&names),
        Keep::AllModules => (0..program.modules.len()).collect(),
    };
    let layout = Layout::new(&program, kept)?;
    write::write(&names, &layout)
}

#[cfg(test)]
mod tests;
