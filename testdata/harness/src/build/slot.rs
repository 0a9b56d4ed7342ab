//! The cached builds of one source with one command. A build is used again while every file that
//! its compiler reported is the same.

use super::compiler::Compiler;
use super::headers;
use super::inputs::{self, Inputs};
use super::precompiled::Precompiled;
use super::Attempt;
use crate::cache::DRAFT;
use crate::error::about;
use crate::files::Scratch;
use std::fs;
use std::path::{Path, PathBuf};

pub struct Slot<'a> {
    folder: PathBuf,
    compiler: &'a Compiler,
    source: &'a Path,
    /// All that a build depends on, apart from its `Inputs`.
    context: String,
    /// Where the compiler looks for headers. Rust has none.
    include_folders: Vec<PathBuf>,
}

impl<'a> Slot<'a> {
    pub fn new(
        folder: PathBuf,
        compiler: &'a Compiler,
        source: &'a Path,
        is_rust: bool,
    ) -> Slot<'a> {
        let mut context = compiler.version(if is_rust { "-V" } else { "--version" });
        let mut include_folders = Vec::new();
        if !is_rust {
            include_folders = headers::include_folders(&compiler.words, source);
            context += &headers::surroundings(&include_folders);
        }
        Slot { folder, compiler, source, context, include_folders }
    }

    /// The folder of a build that is still right.
    pub fn cached(&self) -> Option<PathBuf> {
        let folder = self.folder.join(self.version(&self.latest_inputs()?)?);
        folder.join("program").exists().then_some(folder)
    }

    pub fn latest_inputs(&self) -> Option<Inputs> {
        Inputs::load(&self.folder.join("inputs"))
    }

    fn version(&self, inputs: &Inputs) -> Option<String> {
        let rivals = headers::rivals(&inputs.files, &self.include_folders);
        inputs.version(&format!("{}{rivals}", self.context))
    }

    /// Returns the build's folder. If what the compiler read is not known, that folder is a draft,
    /// which serves this run only.
    pub fn build(&self, header: Option<Precompiled>) -> Attempt<PathBuf> {
        let draft = Scratch::new(&self.folder, DRAFT)?;
        let source_before = Inputs::checksum(self.source);
        inputs::mark_start(&draft.0)?;
        let mut compiler = self.compiler.clone();
        if let Some(header) = &header {
            compiler.words.extend(["-isystem".into(), header.folder.clone()]);
        }
        let mut inputs = compiler.compile(self.source, &draft.0)?;
        if let Some(header) = header {
            inputs.files.retain(|file| !file.starts_with(&header.folder));
            inputs.files.extend(header.files);
        }
        inputs.files.push(self.source.into());
        let version = self.version(&inputs);
        // A file that was saved during the build may or may not be in the program.
        let is_known = inputs.are_complete_and_older_than_start(&draft.0)
            && source_before == Inputs::checksum(self.source);
        if let Some(version) = version.filter(|_| is_known).map(|name| self.folder.join(name)) {
            let list = draft.0.join("inputs");
            inputs.save(&list)?;
            fs::rename(&list, self.folder.join("inputs"))
                .map_err(about("write in", &self.folder))?;
            // Another run may have just stored the same version.
            if fs::rename(&draft.0, &version).is_ok() || version.join("program").exists() {
                return Ok(version);
            }
        }
        Ok(draft.keep())
    }
}
