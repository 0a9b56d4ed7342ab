//! The cached builds of one source with one command. A build is used again while every file that
//! its compiler reported is the same.

use super::compiler::Compiler;
use super::inputs::{self, Inputs};
use super::precompiled::Precompiled;
use super::{headers, Attempt};
use crate::cache::DRAFT;
use crate::error::about;
use crate::files::{self, Scratch};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Child;

/// A copy of the source, from its latest build.
const LATEST_SOURCE: &str = "latest-source";

pub struct Slot<'a> {
    pub folder: PathBuf,
    pub compiler: &'a Compiler,
    pub source: &'a Path,
}

impl Slot<'_> {
    /// The folder of a build that is still right.
    pub fn cached(&self) -> Option<PathBuf> {
        // After an edit, there is no need to look further.
        let is_edited = !files::are_equal(self.source, &self.folder.join(LATEST_SOURCE));
        if is_edited || self.compiler.is_uncached {
            return None;
        }
        let inputs = self.latest_inputs()?;
        let folder = self.folder.join(self.version(&inputs, self.compiler.ask_version())?);
        if folder.join("program").exists() {
            Some(folder)
        } else {
            None
        }
    }

    pub fn latest_inputs(&self) -> Option<Inputs> {
        Inputs::load(&self.folder.join("inputs"))
    }

    fn version(&self, inputs: &Inputs, asked: Option<Child>) -> Option<String> {
        inputs.version(|| self.compiler.version(asked))
    }

    /// Returns the build's folder. If what the compiler read is not known, that folder is a draft,
    /// which serves this run only.
    pub fn build(&self, header: Option<Precompiled>) -> Attempt<PathBuf> {
        let draft = Scratch::new(&self.folder, DRAFT)?;
        let text = files::read(self.source)?;
        let asked = self.compiler.ask_version();
        inputs::mark_start(&draft.0)?;
        let inputs = self.compile(header, &draft.0)?;
        let version = self.version(&inputs, asked);

        // A file that was saved during the build may or may not be in the program.
        let is_known = !self.compiler.is_uncached
            && !headers::may_miss_one(self.source, &inputs.files)
            && inputs.are_complete_and_older_than_start(&draft.0)
            && text == files::read(self.source)?;
        let folder = match version {
            Some(version) if is_known => self.folder.join(version),
            _ => return Ok(draft.keep()),
        };

        let list = draft.0.join("inputs");
        inputs.save(&list)?;
        files::write(&self.folder.join(LATEST_SOURCE), &text)?;
        fs::rename(&list, self.folder.join("inputs")).map_err(about("write in", &self.folder))?;
        // Another run may have just stored the same version.
        if fs::rename(&draft.0, &folder).is_ok() || folder.join("program").exists() {
            Ok(folder)
        } else {
            Ok(draft.keep())
        }
    }

    /// Returns what the build read. A precompiled header is replaced there by its own sources.
    fn compile(&self, header: Option<Precompiled>, folder: &Path) -> Attempt<Inputs> {
        let mut compiler = self.compiler.clone();
        if let Some(header) = &header {
            compiler.words.extend(["-isystem".into(), header.folder.clone()]);
        }
        let mut inputs = compiler.compile(self.source, folder)?;
        if let Some(header) = header {
            inputs.files.retain(|file| !file.starts_with(&header.folder));
            inputs.files.extend(header.files);
        }
        inputs.files.push(self.source.into());
        Ok(inputs)
    }
}

/// Whether a build's folder serves this run only.
pub fn is_draft(built: &Path) -> bool {
    files::name(built).starts_with(DRAFT)
}
