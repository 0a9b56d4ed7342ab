//! Precompiles a large header, which would otherwise take most of the time of each build.
//!
//! GCC itself decides whether the result may stand for the header: it does not if code, or a macro
//! that the header tests, comes before the `#include`. Other compilers go without.

use super::compiler::Compiler;
use super::slot::Slot;
use super::Builder;
use crate::cache::DRAFT;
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
    let is_included = String::from_utf8_lossy(&fs::read(source).ok()?).contains(name)
        || read.iter().any(|file| file.ends_with(name));
    let is_gcc = || compiler.version(compiler.ask_version()).contains("Free Software");
    if !is_included || !is_gcc() {
        return None;
    }
    // Warnings do not change the result, so a solution and its tools share it.
    let mut compiler = Compiler { is_uncached: false, ..compiler.clone() };
    let is_warning = |word: &str| word.starts_with("-W") && !word.contains(',');
    compiler.words.retain(|word| !is_warning(&word.to_string_lossy()));
    compiler.words.push("-c".into());
    let key = (&compiler.program, &compiler.words, name);
    let folder = builder.cache.slot("headers", builder.harness, key).ok()?;
    let lock = File::open(&folder).ok()?;
    system::lock(&lock, Lock::Exclusive).ok()?;

    let header = folder.join("header.hpp");
    if files::length(&header) == 0 {
        files::write(&header, format!("#include <{name}>\n").as_bytes()).ok()?;
    }
    let slot = Slot { folder: folder.clone(), compiler: &compiler, source: &header };
    let built = slot.cached().or_else(|| build(builder, &slot, name, &folder.join("failed")))?;
    let mut files = slot.latest_inputs()?.files;
    files.retain(|file| *file != header);

    // GCC takes the .gch only for a first `#include`. Any other needs a real header beside it.
    let stand_in = built.join(name);
    if files::length(&stand_in) == 0 {
        files::create_folder(stand_in.parent()?).ok()?;
        let _ = symlink(built.join("program"), built.join(format!("{name}.gch")));
        files::write(&stand_in, format!("#include_next <{name}>\n").as_bytes()).ok()?;
    }
    Some(Precompiled { folder: built, files })
}

fn build(builder: &Builder, slot: &Slot, name: &str, failed: &Path) -> Option<PathBuf> {
    let failed_at = fs::metadata(failed).and_then(|file| file.modified()).ok();
    if failed_at.and_then(|time| time.elapsed().ok()).map_or(false, |ago| ago < RETRY_AFTER) {
        return None;
    }
    (builder.announce)(&format!("<{name}> (once, to make later builds faster)"));
    let built = slot.build(None).ok().filter(|folder| !files::name(folder).starts_with(DRAFT));
    if built.is_none() && system::check_stop_request().is_ok() {
        let _ = files::create(failed);
    }
    built
}
