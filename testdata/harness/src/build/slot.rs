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
        let is_same = files::are_equal(self.source, &self.folder.join(LATEST_SOURCE));
        (is_same && !self.compiler.is_uncached).then_some(())?;
        let inputs = self.latest_inputs()?;
        let folder = self.folder.join(self.version(&inputs, self.compiler.ask_version())?);
        folder.join("program").exists().then_some(folder)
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
        let (text, asked) = (files::read(self.source)?, self.compiler.ask_version());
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
        let version = self.version(&inputs, asked);
        // A file that was saved during the build may or may not be in the program.
        let is_known = !self.compiler.is_uncached
            && !headers::may_miss_one(self.source, &inputs.files)
            && inputs.are_complete_and_older_than_start(&draft.0)
            && text[..] == files::read(self.source)?[..];
        if let Some(version) = version.filter(|_| is_known).map(|name| self.folder.join(name)) {
            let list = draft.0.join("inputs");
            inputs.save(&list).and(files::write(&self.folder.join(LATEST_SOURCE), &text))?;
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
