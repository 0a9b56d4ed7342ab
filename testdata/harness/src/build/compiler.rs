//! Runs a compiler, and decides whether the source or the machine is at fault if it fails.

use super::inputs::Inputs;
use super::Attempt;
use crate::error::Result;
use crate::excerpt;
use crate::files;
use crate::running::process::run_logged;
use crate::running::program::{BuildFailure, Language};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

/// What compilers say when the machine has enough for an empty program, but not for this one.
const MACHINE_TROUBLE: [&str; 7] = [
    "No space left on device",
    "quota exceeded",
    "File size limit exceeded",
    "Killed signal terminated program",
    "virtual memory exhausted",
    "out of memory",
    "memory allocation of",
];

pub struct Compiler {
    pub language: Language,
    /// The command, without the source and the output.
    pub words: Vec<PathBuf>,
}

impl Compiler {
    pub fn new(language: Language, mut words: Vec<PathBuf>) -> Compiler {
        // Cargo runs it from another folder.
        if words[0].components().count() > 1 {
            words[0] = std::env::current_dir().unwrap_or_default().join(&words[0]);
        }
        Compiler { language, words }
    }

    /// A text that changes when the compiler that runs in `folder` does.
    pub fn version(&self, folder: &Path) -> Attempt<String> {
        let flag = match self.language {
            Language::Python => return Ok(String::new()),
            Language::Rust => "-V",
            _ => "--version",
        };
        let mut command = Command::new(&self.words[0]);
        let version = output_of(command.arg(flag).current_dir(folder));
        let version = version.map_err(BuildFailure::Machine)?;
        let path = std::env::var_os("PATH").unwrap_or_default();
        let file =
            std::env::split_paths(&path).find_map(|it| files::stamp(&it.join(&self.words[0])));
        Ok(format!("{} {file:?}", String::from_utf8_lossy(&version)))
    }

    /// Leaves `program` and `log` in the folder.
    pub fn compile(&self, source: &Path, folder: &Path) -> Attempt<Inputs> {
        let has_passed = run_logged(self.command(source, folder), folder)?;
        let mut inputs = Inputs::reported_in(folder);
        if self.language == Language::Cpp {
            inputs.files.extend(take_header_list(source, folder)?);
        }
        inputs.add_files_in_flags(&self.words[1..]);
        if has_passed {
            return Ok(inputs);
        }
        Err(self.blame_compile(folder))
    }

    fn command(&self, source: &Path, folder: &Path) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).arg(source);
        match self.language {
            // Given -o for two files, rustc would put a warning of its own above the user's errors.
            Language::Rust => command
                .args(["--crate-name", "program", "--emit=link,dep-info", "--out-dir"])
                .arg(folder),
            _ => command.args(["-MD", "-H", "-o"]).arg(folder.join("program")),
        };
        command
    }

    /// Checks the syntax of a copy of the source, and returns the command that runs the copy.
    pub fn prepare_python(
        &self,
        source: &Path,
        launcher: &Path,
        folder: &Path,
    ) -> Attempt<Vec<OsString>> {
        let check = |source: &Path, folder: &Path| {
            let mut command = Command::new(&self.words[0]);
            command.args(&self.words[1..]).args([launcher, "--check".as_ref(), folder, source]);
            command
        };
        files::create_folder(folder)?;
        if !run_logged(check(source, folder), folder)? {
            return Err(self.blame(folder, &check));
        }
        // A version manager's shim would add its own time to every case.
        let mut words = files::split_paths(&files::read(&folder.join("interpreter"))?);
        words.extend(
            self.words[1..].iter().cloned().chain([launcher, folder, source].map(Into::into)),
        );
        Ok(words.into_iter().map(Into::into).collect())
    }

    /// After a failed build in `folder`: the source is at fault only if an empty program builds.
    fn blame(&self, folder: &Path, command: &dyn Fn(&Path, &Path) -> Command) -> BuildFailure {
        let log = log_in(folder);
        if is_machine_trouble(&log) {
            return BuildFailure::Machine(log);
        }
        let (name, text) = match self.language {
            Language::Rust => ("empty.rs", "fn main() {}\n"),
            Language::Cpp => ("empty.cpp", "int main() {}\n"),
            _ => ("empty.py", "\n"),
        };
        let trial = folder.join("empty");
        let built = files::create_folder(&trial)
            .and_then(|()| files::write(&trial.join(name), text.as_bytes()))
            .and_then(|()| run_logged(command(&trial.join(name), &trial), &trial));
        match built {
            Ok(true) => BuildFailure::Source(log),
            Ok(false) => {
                BuildFailure::Machine(format!("an empty program fails too:\n{}", log_in(&trial)))
            }
            Err(error) => error.into(),
        }
    }

    /// After a failed `compile`, or a failed build by Cargo with this compiler.
    pub fn blame_compile(&self, folder: &Path) -> BuildFailure {
        self.blame(folder, &|empty, folder| self.command(empty, folder))
    }
}

/// Removes from the log what `-H` has printed, and returns the precompiled headers in that. GCC's
/// dependency file names neither them nor the headers that they stand for.
fn take_header_list(source: &Path, folder: &Path) -> Result<Vec<PathBuf>> {
    let log = String::from_utf8_lossy(&files::read(&folder.join("log"))?).into_owned();
    let (mut messages, mut listed, mut precompiled) = (String::new(), BTreeSet::new(), Vec::new());
    for line in log.lines() {
        let (mark, path) = line.split_once(' ').unwrap_or((line, ""));
        // Dots give the depth. `!` marks a precompiled header that is used, and `x` one that is not.
        let is_listing = !mark.is_empty() && ["", "!", "x"].contains(&mark.trim_start_matches('.'));
        if is_listing && Path::new(path).exists() {
            listed.insert(path);
            if !mark.ends_with('.') {
                precompiled.extend([path, path.trim_end_matches(".gch")].map(PathBuf::from));
            }
        } else if !listed.contains(line)
            && Path::new(line.trim_start()) != source
            && !line.starts_with("Multiple include guards")
        {
            messages += &format!("{line}\n");
        }
    }
    files::write(&folder.join("log"), messages.as_bytes())?;
    precompiled.retain(|file| file.is_file());
    Ok(precompiled)
}

fn is_machine_trouble(log: &str) -> bool {
    // A line that quotes the source has a bar after its number.
    let mut own_lines = log.lines().filter(|line| !line.contains(" | "));
    log.is_empty() || own_lines.any(|line| MACHINE_TROUBLE.iter().any(|it| line.contains(it)))
}

pub fn log_in(folder: &Path) -> String {
    excerpt::both_ends(&folder.join("log"))
}

/// The stdout of a quick command, or else its stderr.
pub fn output_of(command: &mut Command) -> std::result::Result<Vec<u8>, String> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output = command.output().map_err(|error| format!("cannot start {name}: {error}"))?;
    match String::from_utf8_lossy(&output.stderr).trim() {
        _ if output.status.success() => Ok(output.stdout),
        "" => Err(format!("{name} failed, with {}", output.status)),
        errors => Err(errors.into()),
    }
}
