//! Runs a compiler, and decides whether the source or the machine is at fault if it fails.

use super::inputs::Inputs;
use super::{headers, Attempt};
use crate::excerpt;
use crate::files;
use crate::running::process::run_logged;
use crate::running::program::BuildFailure;
use crate::running::switches::{Switch, Switches};
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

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

/// A language's command, as shell/compile.sh describes it.
#[derive(Clone, Default)]
pub struct Compiler {
    /// The words that start it.
    pub program: Vec<PathBuf>,
    /// `{source}` and `{folder}` stand for the source and the folder of the build.
    pub words: Vec<PathBuf>,
    pub empty_program: Option<PathBuf>,
    pub precompiled_header: Option<PathBuf>,
    /// `NAME=VALUE` for each variable that the program needs when it runs.
    pub variables: Vec<String>,
    pub notes: Vec<String>,
    pub switches: Switches,
    /// Whether it may read files that it does not report, so that no build can be used again.
    pub is_uncached: bool,
    /// The folder that it runs in, if not the current one.
    pub runs_in: Option<PathBuf>,
}

impl Compiler {
    /// The description is a list of `name=value`, with a NUL after each.
    pub fn read(description: &[u8]) -> Compiler {
        let mut compiler = Compiler::default();
        for line in description.split(|&byte| byte == 0) {
            if let Some((name, value)) = files::split_at_equals(OsStr::from_bytes(line)) {
                compiler.take(name, value.into());
            }
        }
        compiler
    }

    fn take(&mut self, name: &str, value: PathBuf) {
        let text = value.to_string_lossy().into_owned();
        match name {
            // It may run in another folder, so a path to it must be absolute.
            "compiler" if value.components().count() > 1 && value.is_file() => {
                self.program.push(std::env::current_dir().unwrap_or_default().join(value));
            }
            "compiler" => self.program.push(value),
            "word" => self.words.push(value),
            "empty-program" => self.empty_program = Some(value),
            "precompile" => self.precompiled_header = Some(value),
            "variable" => self.variables.push(text),
            "note" => self.notes.push(text),
            "flags-variable" => self.switches.variable = text,
            "checks-off" => self.switches.all_off = text,
            "check" => {
                if let Some((flag, words)) = text.split_once(' ') {
                    self.switches.each.push(Switch { flag: flag.into(), words: words.into() });
                }
            }
            "uncached" => self.is_uncached = true,
            _ => {}
        }
    }

    /// The compiler with no arguments.
    fn start(&self) -> Command {
        let mut command = Command::new(&self.program[0]);
        command.args(&self.program[1..]);
        if let Some(folder) = &self.runs_in {
            command.current_dir(folder);
        }
        command
    }

    /// rustup takes a while to answer, so `version` reads the answer later.
    pub fn ask_version(&self) -> Option<Child> {
        ask(self.start().arg("--version")).ok()
    }

    /// A text that changes when the compiler does.
    pub fn version(&self, asked: Option<Child>) -> String {
        let mut version = String::new();
        if let Some(Ok(answer)) = asked.map(Child::wait_with_output) {
            version += &String::from_utf8_lossy(&answer.stdout);
        }
        // A wrapper script may change while the version that it prints does not.
        let path = std::env::var_os("PATH").unwrap_or_default();
        for word in &self.program {
            let mut folders = std::env::split_paths(&path);
            let stamp = folders.find_map(|folder| files::stamp(&folder.join(word)));
            version += &format!(" {stamp:?}");
        }
        version
    }

    /// Leaves `program` and `log` in the folder.
    pub fn compile(&self, source: &Path, folder: &Path) -> Attempt<Inputs> {
        let has_passed = run_logged(self.command(source, folder), folder)?;
        let mut inputs = Inputs::reported_in(folder);
        if self.words.contains(&"-H".into()) {
            inputs.files.extend(headers::take_list_from_log(source, folder)?);
        }
        if has_passed {
            Ok(inputs)
        } else {
            Err(self.blame_compile(source, folder))
        }
    }

    pub fn command(&self, source: &Path, folder: &Path) -> Command {
        let mut command = self.start();
        for word in &self.words {
            let filled = fill(word, "{folder}", folder).or_else(|| fill(word, "{source}", source));
            command.arg(filled.unwrap_or_else(|| word.into()));
        }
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
            let mut command = self.command(source, folder);
            command.args([launcher, "--check".as_ref(), folder, source]);
            command
        };
        files::create_folder(folder)?;
        if !run_logged(check(source, folder), folder)? {
            return Err(self.blame(source, folder, &check));
        }
        // A version manager's shim would add its own time to every case.
        let interpreter = files::read(&folder.join("interpreter"))?;
        let mut words = vec![OsStr::from_bytes(&interpreter).into()];
        words.extend(self.words.iter().map(Into::into));
        words.extend([launcher, folder, source].map(Into::into));
        Ok(words)
    }

    /// After a failed build in `folder`: the source is at fault only if an empty program builds.
    fn blame(
        &self,
        source: &Path,
        folder: &Path,
        command: &dyn Fn(&Path, &Path) -> Command,
    ) -> BuildFailure {
        // On a full disk, the compiler may not even be able to say so.
        if let Err(full) = files::check_space(folder) {
            return full.into();
        }
        let log = log_in(folder);
        if is_machine_trouble(&log) {
            return BuildFailure::Machine(log);
        }
        let text = match &self.empty_program {
            Some(text) => text.as_os_str().as_bytes(),
            None => return BuildFailure::Source(log),
        };

        let trial = folder.join("empty");
        let empty = trial.join("empty").with_extension(source.extension().unwrap_or_default());
        let build_empty = || {
            files::create_folder(&trial)?;
            files::write(&empty, &[text, b"\n"].concat())?;
            run_logged(command(&empty, &trial), &trial)
        };
        match build_empty() {
            Ok(true) => BuildFailure::Source(log),
            Ok(false) => {
                let _ = headers::take_list_from_log(&empty, &trial);
                BuildFailure::Machine(format!("an empty program fails too:\n{}", log_in(&trial)))
            }
            Err(error) => error.into(),
        }
    }

    /// After a failed `compile`, or a failed build by Cargo with this compiler.
    pub fn blame_compile(&self, source: &Path, folder: &Path) -> BuildFailure {
        self.blame(source, folder, &|empty, folder| self.command(empty, folder))
    }
}

/// The word with the path in place of the marker, if it has that marker.
fn fill(word: &Path, marker: &str, path: &Path) -> Option<OsString> {
    let (before, after) = word.to_str()?.split_once(marker)?;
    let mut filled = OsString::from(before);
    filled.push(path);
    filled.push(after);
    Some(filled)
}

fn is_machine_trouble(log: &str) -> bool {
    let is_trouble = |line: &str| MACHINE_TROUBLE.iter().any(|words| line.contains(words));
    // A line that quotes the source has a bar after its number.
    let mut own_lines = log.lines().filter(|line| !line.contains(" | "));
    log.is_empty() || own_lines.any(is_trouble)
}

pub fn log_in(folder: &Path) -> String {
    excerpt::both_ends(&folder.join("log"))
}

/// Starts a command whose stdout is read later, so that other work can go on meanwhile.
pub fn ask(command: &mut Command) -> std::io::Result<Child> {
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()
}

/// The stdout of a quick command, or else its stderr.
pub fn output_of(command: &mut Command) -> std::result::Result<Vec<u8>, String> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output = command.output().map_err(|error| format!("cannot start {name}: {error}"))?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    match String::from_utf8_lossy(&output.stderr).trim() {
        "" => Err(format!("{name} failed, with {}", output.status)),
        errors => Err(errors.into()),
    }
}
