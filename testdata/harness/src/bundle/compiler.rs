//! Compiles one file as a judge would, and reads what rustc says about it.

use crate::json::{self, Json};
use crate::manifest::one_program_package;
use crate::Outcome;
use std::collections::hash_map::DefaultHasher;
use std::collections::BTreeMap;
use std::fs;
use std::hash::Hasher;
use std::path::Path;
use std::process::Command;

/// How the name of the compiled file ends.
pub const FILE_ENDING: &str = "-bundle.rs";

#[derive(Clone, Copy)]
pub struct Compiler<'a> {
    pub rustc: &'a Path,
    /// The folder that gives the toolchain, if not the current one.
    pub runs_in: Option<&'a Path>,
    pub edition: &'a str,
    /// The only crates that the file may use, as lines of a Cargo.toml. If there are any, Cargo
    /// calls rustc.
    pub registry: &'a BTreeMap<String, String>,
    pub solution: &'a Path,
    pub scratch: &'a Path,
    /// Cargo's target folder, which lasts between runs.
    pub cache: &'a Path,
}

#[derive(Default)]
pub struct Diagnostic {
    pub is_error: bool,
    /// The name of the lint, or a code such as `E0432`.
    pub code: String,
    pub message: String,
    /// All of it, as rustc prints it.
    pub rendered: String,
    pub spans: Vec<Span>,
}

/// A place in the compiled file that a diagnostic is about.
pub struct Span {
    pub line: usize,
    pub offset: usize,
    /// If the place is in a macro, the offset of the outermost call. Otherwise `offset`.
    pub call_offset: usize,
}

impl Compiler<'_> {
    /// Builds a program. The error is what the compiler printed.
    pub fn build(&self, source: &str) -> Outcome<()> {
        errors_in(&self.run(source, &["-A", "warnings"], "link")?)
    }

    /// The errors, and what these lints find, whatever the source allows or denies.
    pub fn lint(&self, source: &str, lints: &[&str]) -> Outcome<Vec<Diagnostic>> {
        let mut flags = vec!["--cap-lints", "allow"];
        flags.extend(lints.iter().flat_map(|lint| ["--force-warn", lint]));
        self.run(source, &flags, "metadata")
    }

    pub fn knows_edition(&self) -> bool {
        let arguments = ["--edition", self.edition, "--print", "sysroot"];
        self.start(self.rustc).args(arguments).output().map_or(false, |ran| ran.status.success())
    }

    fn run(&self, source: &str, flags: &[&str], emit: &str) -> Outcome<Vec<Diagnostic>> {
        // Cargo goes by names and times, so under one name it could reuse another run's result.
        let mut hasher = DefaultHasher::new();
        hasher.write(source.as_bytes());
        let name = format!("{:x}{FILE_ENDING}", hasher.finish());
        let mut command = if self.registry.is_empty() {
            self.write(&name, source)?;
            self.bare_rustc(&name, emit)
        } else {
            self.write_package(&name, source)?;
            self.cargo()
        };
        let output = command.args(flags).output();
        let output =
            output.map_err(|error| format!("cannot run {:?}: {error}", command.get_program()))?;

        let (mut diagnostics, mut rendered) = (Vec::new(), String::new());
        for line in String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).lines() {
            match json::parse(line.as_bytes()) {
                Ok(json) => diagnostics.push(Diagnostic::read(&json)),
                Err(_) => rendered += &format!("{line}\n"),
            }
        }
        if !output.status.success() && errors_in(&diagnostics).is_ok() {
            diagnostics.push(Diagnostic { is_error: true, rendered, ..Diagnostic::default() });
        }
        Ok(diagnostics)
    }

    fn start(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.runs_in.unwrap_or_else(|| Path::new(".")));
        command
    }

    fn bare_rustc(&self, name: &str, emit: &str) -> Command {
        let mut command = self.start(self.rustc);
        command.arg(self.scratch.join(name)).arg("--out-dir").arg(self.scratch);
        command.args(["--crate-name", "bundle", "--edition", self.edition, "--emit", emit]);
        command.args(["-C", "debug-assertions=off", "--error-format", "json"]);
        command
    }

    /// Writes a source into the scratch folder, as a package that has only the registry's crates.
    pub fn write_package(&self, name: &str, source: &str) -> Outcome<()> {
        self.write(name, source)?;
        let mut manifest = one_program_package("bundle", self.edition, name.as_ref());
        manifest += "[dependencies]\n";
        manifest.extend(self.registry.values().map(|line| format!("{line}\n")));
        self.write("Cargo.toml", &manifest)?;
        // The solution's lock file keeps the versions that it was tested with.
        let mut locks = self.solution.ancestors().map(|folder| folder.join("Cargo.lock"));
        if let Some(lock) = locks.find_map(|file| fs::read_to_string(file).ok()) {
            self.write("Cargo.lock", &lock)?;
        }
        Ok(())
    }

    fn cargo(&self) -> Command {
        let mut command = self.start("cargo".as_ref());
        command.env("RUSTC", self.rustc);
        command.args(["rustc", "--quiet", "--release", "--message-format", "json"]);
        command.arg("--manifest-path").arg(self.scratch.join("Cargo.toml"));
        command.arg("--target-dir").arg(self.cache).args(["--", "-C", "opt-level=0"]);
        command
    }

    fn write(&self, name: &str, text: &str) -> Outcome<()> {
        let file = self.scratch.join(name);
        fs::write(&file, text).map_err(|error| format!("cannot write {}: {error}", file.display()))
    }
}

/// Fails with the text of the errors, if there are any.
pub fn errors_in(diagnostics: &[Diagnostic]) -> Outcome<()> {
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error);
    let errors: Vec<&str> = errors.map(|error| &*error.rendered).collect();
    errors.is_empty().then_some(()).ok_or_else(|| errors.concat())
}

impl Diagnostic {
    fn read(json: &Json) -> Diagnostic {
        // Cargo wraps each of rustc's diagnostics in a message of its own.
        let json = if json.field("reason") == &Json::Null { json } else { json.field("message") };
        let text = |value: &Json| value.text().unwrap_or_default().to_string();
        let spans = json.field("spans").list();
        let primary = spans.iter().filter(|span| span.field("is_primary") == &Json::Bool(true));
        Diagnostic {
            is_error: text(json.field("level")).starts_with("error"),
            code: text(json.field("code").field("code")),
            message: text(json.field("message")),
            rendered: text(json.field("rendered")),
            spans: primary.filter_map(Span::read).collect(),
        }
    }
}

impl Span {
    fn read(span: &Json) -> Option<Span> {
        let caller = Some(span.field("expansion").field("span")).filter(|&it| it != &Json::Null);
        let caller = caller.and_then(Span::read);
        if !span.field("file_name").text()?.ends_with(FILE_ENDING) {
            return caller;
        }
        let number = |name| match span.field(name) {
            Json::Number(number) => Some(*number as usize),
            _ => None,
        };
        let offset = number("byte_start")?;
        let call_offset = caller.map_or(offset, |caller| caller.call_offset);
        Some(Span { line: number("line_start")?, offset, call_offset })
    }
}
