//! Runs a compiler, and decides whether the source or the machine is at fault if it fails.

use super::inputs::Inputs;
use super::{headers, Attempt};
use crate::excerpt;
use crate::files;
use crate::running::process::run_logged;
use crate::running::program::BuildFailure;
use crate::running::switches::Switches;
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
            let equals = line.iter().position(|&byte| byte == b'=').map_or(0, |at| at + 1);
            let value = PathBuf::from(OsStr::from_bytes(&line[equals..]));
            match &line[..equals] {
                // It may run in another folder.
                b"compiler=" if value.components().count() > 1 && value.is_file() => {
                    compiler.program.push(std::env::current_dir().unwrap_or_default().join(value))
                }
                b"compiler=" => compiler.program.push(value),
                b"word=" => compiler.words.push(value),
                b"empty-program=" => compiler.empty_program = Some(value),
                b"precompile=" => compiler.precompiled_header = Some(value),
                b"variable=" => compiler.variables.push(value.to_string_lossy().into()),
                b"note=" => compiler.notes.push(value.to_string_lossy().into()),
                b"flags-variable=" => compiler.switches.variable = value.to_string_lossy().into(),
                b"checks-off=" => compiler.switches.all_off = value.to_string_lossy().into(),
                b"check=" => {
                    if let Some((flag, words)) = value.to_string_lossy().split_once(' ') {
                        compiler.switches.each.push((words.into(), flag.into()));
                    }
                }
                b"uncached=" => compiler.is_uncached = true,
                _ => {}
            }
        }
        compiler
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
        let answer = asked.and_then(|child| child.wait_with_output().ok()).map(|it| it.stdout);
        let mut version = String::from_utf8_lossy(&answer.unwrap_or_default()).into_owned();
        let path = std::env::var_os("PATH").unwrap_or_default();
        for word in &self.program {
            let file = std::env::split_paths(&path).find_map(|it| files::stamp(&it.join(word)));
            version += &format!(" {file:?}");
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
        has_passed.then_some(inputs).ok_or_else(|| self.blame_compile(source, folder))
    }

    pub fn command(&self, source: &Path, folder: &Path) -> Command {
        let mut command = self.start();
        for word in &self.words {
            let mut filled = OsString::from(word);
            for (name, path) in [("{source}", source), ("{folder}", folder)] {
                if let Some((before, after)) = word.to_str().and_then(|it| it.split_once(name)) {
                    filled =
                        OsString::from_iter([before.as_ref(), path.as_os_str(), after.as_ref()]);
                }
            }
            command.arg(filled);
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
        let mut words = vec![OsStr::from_bytes(&files::read(&folder.join("interpreter"))?).into()];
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
        let text = match &self.empty_program {
            _ if is_machine_trouble(&log) => return BuildFailure::Machine(log),
            Some(text) => text.as_os_str().as_bytes(),
            None => return BuildFailure::Source(log),
        };
        let trial = folder.join("empty");
        let empty = trial.join("empty").with_extension(source.extension().unwrap_or_default());
        let built = files::create_folder(&trial)
            .and_then(|()| files::write(&empty, &[text, b"\n"].concat()))
            .and_then(|()| run_logged(command(&empty, &trial), &trial));
        match built {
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

fn is_machine_trouble(log: &str) -> bool {
    // A line that quotes the source has a bar after its number.
    let mut own_lines = log.lines().filter(|line| !line.contains(" | "));
    log.is_empty() || own_lines.any(|line| MACHINE_TROUBLE.iter().any(|it| line.contains(it)))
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
    match String::from_utf8_lossy(&output.stderr).trim() {
        _ if output.status.success() => Ok(output.stdout),
        "" => Err(format!("{name} failed, with {}", output.status)),
        errors => Err(errors.into()),
    }
}
