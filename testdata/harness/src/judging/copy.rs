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
    /// Unless the comparison `is_exact`, the answer's copy gets line ends that it understands.
    pub fn new(original: &ReadyCase, scratch: &Path, is_exact: bool) -> Result<CaseCopy> {
        let case = ReadyCase { input: Watched::default(), answer: Watched::default(), ..*original };
        let mut copy = CaseCopy { case };
        let copied = copy.fill(original, scratch, is_exact);
        match original.changed_file() {
            Some(changed) => Err(Error::Fault(changed.describe_change())),
            None => copied.map(|()| copy),
        }
    }

    fn fill(&mut self, original: &ReadyCase, scratch: &Path, is_exact: bool) -> Result<()> {
        let ReadyCase { input, answer, .. } = &mut self.case;
        copy_into(&scratch.join("input-copy"), original.input(), input)?;
        start_watching(input);
        if original.has_answer() {
            copy_into(&scratch.join("answer-copy"), original.expected(), answer)?;
            if !is_exact && has_only_cr_line_ends(&answer.path) {
                replace_cr_with_lf(&answer.path)?;
            }
            start_watching(answer);
        }
        Ok(())
    }

    /// If the original has changed, a copy that has not is saved in `rescue_folder`.
    pub fn check_unchanged(&self, original: &ReadyCase, rescue_folder: &Path) -> Result<()> {
        let mut problems = Vec::new();
        let pairs = [(&original.input, &self.case.input), (&original.answer, &self.case.answer)];
        for (file, copy) in pairs {
            if file.has_changed() {
                problems.push(file.describe_change());
                if let Some(saved) = rescue(copy, rescue_folder) {
                    problems.push(format!("its earlier contents are in {}", files::short(&saved)));
                }
            } else if copy.has_changed() {
                problems.push(format!(
                    "the solution or the checker changed its copy of {}, which it may only read\n\
                    a checker is called as `check INPUT OUTPUT ANSWER`",
                    files::short(&file.path)
                ));
            }
        }
        if problems.is_empty() {
            Ok(())
        } else {
            Err(Error::Fault(problems.join("\n")))
        }
    }
}

impl Drop for CaseCopy {
    fn drop(&mut self) {
        files::remove(self.case.input());
        files::remove(self.case.expected());
    }
}

/// `copy` gets its path first, so that even half of a copy is removed later.
fn copy_into(folder: &Path, file: &Path, copy: &mut Watched) -> Result<()> {
    files::create_folder(folder)?;
    // It keeps its name, as a checker may print that.
    copy.path = folder.join(file.file_name().unwrap_or_default());
    let action = format!("copy {} to", files::short(file));
    fs::copy(file, &copy.path).map_err(about(&action, &copy.path))?;
    Ok(())
}

fn start_watching(copy: &mut Watched) {
    // A write within the same tick of the clock would otherwise leave the same stamp.
    system::backdate(&copy.path);
    *copy = Watched::new(copy.path.clone());
}

fn replace_cr_with_lf(file: &Path) -> Result<()> {
    let mut text = files::read(file)?;
    for byte in &mut text {
        if *byte == b'\r' {
            *byte = b'\n';
        }
    }
    files::write(file, &text)
}

/// For a case that ran without a copy.
pub fn check_unwritten(case: &ReadyCase) -> Result<()> {
    if case.changed_file().is_some() {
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
    let mut paths =
        (1..).map(|number| folder.join(format!("{number}-{}", files::name(&copy.path))));
    let saved = paths.find(|path| !path.exists())?;
    fs::copy(&copy.path, &saved).ok()?;
    Some(saved)
}
