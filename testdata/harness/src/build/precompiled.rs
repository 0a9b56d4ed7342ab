//! Precompiles a large header, which would otherwise take most of the time of each build.
//!
//! GCC itself decides whether the result may stand for the header: it does not if code, or a macro
//! that the header tests, comes before the `#include`. Other compilers go without.

use super::compiler::Compiler;
use super::slot::{self, Slot};
use super::Builder;
use crate::files;
use crate::system::{self, Lock};
use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// An attempt takes seconds, so it is not repeated for each edit. But the cause may go away.
const RETRY_AFTER: Duration = Duration::from_secs(3600);

pub struct Precompiled {
    /// A folder to search for headers, after the user's own.
    pub folder: PathBuf,
    /// The files that it was made from, which GCC leaves out of a dependency file.
    pub files: Vec<PathBuf>,
}

/// `None` if the source has no use for it, or it cannot be made. `read` are the files of the
/// source's last build, as the `#include` may be in a header of the user's.
pub fn prepare(
    builder: &Builder,
    compiler: &Compiler,
    source: &Path,
    read: &[PathBuf],
) -> Option<Precompiled> {
    let name = compiler.precompiled_header.as_ref()?.to_str()?;
    let is_included = files::read_text(source).ok()?.contains(name)
        || read.iter().any(|file| file.ends_with(name));
    if !is_included || !is_gcc(compiler) {
        return None;
    }
    let compiler = for_header(compiler);
    let key = (&compiler.program, &compiler.words, name);
    let folder = builder.cache.slot("headers", builder.harness, key).ok()?;
    let lock = File::open(&folder).ok()?;
    system::lock(&lock, Lock::Exclusive).ok()?;

    let header = folder.join("header.hpp");
    if files::length(&header) == 0 {
        files::write(&header, format!("#include <{name}>\n").as_bytes()).ok()?;
    }
    let slot = Slot { folder, compiler: &compiler, source: &header };
    let built = slot.cached().or_else(|| build(builder, &slot, name))?;
    add_stand_in(&built, name)?;

    let mut files = slot.latest_inputs()?.files;
    files.retain(|file| *file != header);
    Some(Precompiled { folder: built, files })
}

fn is_gcc(compiler: &Compiler) -> bool {
    compiler.version(compiler.ask_version()).contains("Free Software")
}

/// Warnings do not change the result, so a solution and its tools share it.
fn for_header(compiler: &Compiler) -> Compiler {
    let mut compiler = Compiler { is_uncached: false, ..compiler.clone() };
    // With a comma, as in -Wl,x, it passes a flag on to another program.
    let is_warning = |word: &str| word.starts_with("-W") && !word.contains(',');
    compiler.words.retain(|word| !is_warning(&word.to_string_lossy()));
    compiler.words.push("-c".into());
    compiler
}

fn build(builder: &Builder, slot: &Slot, name: &str) -> Option<PathBuf> {
    let failed = slot.folder.join("failed");
    if age(&failed).map_or(false, |age| age < RETRY_AFTER) {
        return None;
    }
    (builder.announce)(&format!("<{name}> (once, to make later builds faster)"));
    match slot.build(None) {
        Ok(built) if !slot::is_draft(&built) => Some(built),
        _ => {
            if system::check_stop_request().is_ok() {
                let _ = files::create(&failed);
            }
            None
        }
    }
}

fn age(file: &Path) -> Option<Duration> {
    fs::metadata(file).ok()?.modified().ok()?.elapsed().ok()
}

/// GCC takes NAME.gch only for a first `#include`. Any other needs a real header beside it.
fn add_stand_in(built: &Path, name: &str) -> Option<()> {
    let stand_in = built.join(name);
    if files::length(&stand_in) == 0 {
        files::create_folder(stand_in.parent()?).ok()?;
        let _ = symlink(built.join("program"), built.join(format!("{name}.gch")));
        files::write(&stand_in, format!("#include_next <{name}>\n").as_bytes()).ok()?;
    }
    Some(())
}
