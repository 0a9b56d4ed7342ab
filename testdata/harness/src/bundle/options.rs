//! The arguments that shell/bundle.sh passes.

use crate::compiler::Compiler;
use crate::manifest::{self, Manifest};
use crate::write::Bundle;
use std::env;
use std::path::{Path, PathBuf};

/// An empty EDITION means the package's edition, and an empty STRIP means no `--strip`.
pub const USAGE: &str = "usage: bundle SOURCE NAME EDITION STRIP RUSTC SCRATCH_FOLDER CACHE_FOLDER";

pub struct Options {
    pub source: PathBuf,
    /// What messages call the source.
    pub name: String,
    pub edition: String,
    pub strips: bool,
    rustc: PathBuf,
    runs_in: Option<PathBuf>,
    scratch: PathBuf,
    cache: PathBuf,
}

impl Options {
    pub fn from_arguments() -> Option<Options> {
        let mut arguments = env::args_os().skip(1);
        let source = manifest::resolve_folder(Path::new(&arguments.next()?));
        let name = arguments.next()?.to_string_lossy().into();
        let edition = match arguments.next()?.to_str()? {
            "" => package_edition(&source),
            chosen => chosen.into(),
        };
        let strips = !arguments.next()?.is_empty();

        // The compiler may run in another folder, so its paths must be absolute.
        let here = env::current_dir().ok()?;
        let rustc = absolute_program(&here, arguments.next()?.into());
        let scratch = here.join(arguments.next()?);
        let cache = here.join(arguments.next()?);

        let runs_in = manifest::toolchain_folder(&source);
        Some(Options { source, name, edition, strips, rustc, runs_in, scratch, cache })
    }

    pub fn compiler<'a>(&'a self, bundle: &'a Bundle) -> Compiler<'a> {
        Compiler {
            rustc: &self.rustc,
            runs_in: self.runs_in.as_deref(),
            edition: &self.edition,
            registry: &bundle.registry,
            solution: &self.source,
            scratch: &self.scratch,
            cache: &self.cache,
        }
    }
}

fn package_edition(source: &Path) -> String {
    // A broken Cargo.toml is reported later, when the packages are read.
    let package = Manifest::above(source).unwrap_or(None);
    manifest::edition_of(package.as_ref())
}

/// A name with no folder stays as it is, so that the program is looked for on PATH.
fn absolute_program(here: &Path, program: PathBuf) -> PathBuf {
    let has_folder = program.iter().count() > 1;
    if has_folder {
        here.join(program)
    } else {
        program
    }
}
