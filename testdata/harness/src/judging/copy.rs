//! Programs get a scratch copy of a case, never the case itself. If the case changes all the same,
//! the runner reports it and repairs nothing, since the user may have made the change.

use super::ReadyCase;
use crate::error::{about, Error, Result};
use crate::excerpt;
use crate::files::{self, Watched};
use crate::system;
use std::fs;
use std::path::{Path, PathBuf};

pub struct CaseCopy {
    pub case: ReadyCase,
}

impl CaseCopy {
    pub fn new(original: &ReadyCase, scratch: &Path, is_exact: bool) -> Result<CaseCopy> {
        let mut copy = CaseCopy { case: ReadyCase { files: Default::default(), ..*original } };
        let copied = copy.fill(original, scratch, is_exact);
        match original.files.iter().find(|file| file.has_changed()) {
            Some(changed) => Err(Error::Fault(changed.describe_change())),
            None => copied.map(|()| copy),
        }
    }

    fn fill(&mut self, original: &ReadyCase, scratch: &Path, is_exact: bool) -> Result<()> {
        for (side, folder) in ["input-copy", "answer-copy"].into_iter().enumerate() {
            let (from, to) = (&original.files[side].path, &mut self.case.files[side]);
            if side == 0 || original.has_answer() {
                files::create_folder(&scratch.join(folder))?;
                // It keeps its name, as a checker may print that.
                to.path = scratch.join(folder).join(from.file_name().unwrap_or_default());
                let action = format!("copy {} to", files::short(from));
                fs::copy(from, &to.path).map_err(about(&action, &to.path))?;
                if side == 1 && !is_exact && has_only_cr_line_ends(&to.path) {
                    let to_lf = |byte| if byte == b'\r' { b'\n' } else { byte };
                    let text: Vec<u8> = files::read(&to.path)?.into_iter().map(to_lf).collect();
                    files::write(&to.path, &text)?;
                }
                // A write within the same tick of the clock would otherwise leave the same stamp.
                system::backdate(&to.path);
                *to = Watched::new(to.path.clone());
            }
        }
        Ok(())
    }

    /// If the original has changed, a copy that has not is saved in `rescue_folder`.
    pub fn check_unchanged(&self, original: &ReadyCase, rescue_folder: &Path) -> Result<()> {
        let mut problems = Vec::new();
        for (file, copy) in original.files.iter().zip(&self.case.files) {
            if file.has_changed() {
                problems.push(file.describe_change());
                let saved = rescue(copy, rescue_folder).map(|saved| files::short(&saved));
                problems.extend(saved.map(|saved| format!("its earlier contents are in {saved}")));
            } else if copy.has_changed() {
                problems.push(format!(
                    "the solution or the checker changed its copy of {}, which it may only read\n\
                    a checker is called as `check INPUT OUTPUT ANSWER`",
                    files::short(&file.path)
                ));
            }
        }
        match problems.is_empty() {
            true => Ok(()),
            false => Err(Error::Fault(problems.join("\n"))),
        }
    }
}

impl Drop for CaseCopy {
    fn drop(&mut self) {
        self.case.files.iter().for_each(|copy| files::remove(&copy.path));
    }
}

/// For a case that ran without a copy.
pub fn check_unwritten(case: &ReadyCase) -> Result<()> {
    if case.files.iter().any(Watched::has_changed) {
        return Err(Error::Fault("a program changed its input, which it may only read".into()));
    }
    Ok(())
}

fn has_only_cr_line_ends(file: &Path) -> bool {
    let start = excerpt::start(file);
    start.trim_end().contains('\r') && !start.trim_end().contains('\n')
}

fn rescue(copy: &Watched, folder: &Path) -> Option<PathBuf> {
    if !copy.existed() || copy.has_changed() {
        return None;
    }
    files::create_folder(folder).ok()?;
    let paths = (1..).map(|number| folder.join(format!("{number}-{}", files::name(&copy.path))));
    let saved = paths.into_iter().find(|path| !path.exists())?;
    fs::copy(&copy.path, &saved).ok().map(|_| saved)
}
