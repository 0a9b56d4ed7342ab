//! Compiles one file as a judge would: in a scratch folder, away from the user's other files.
//!
//! rustc is called directly, unless the file uses crates from a registry. Then the scratch folder
//! becomes a package with only those crates, and Cargo calls rustc.

use crate::diagnostics::{check_no_errors, has_error, Diagnostic, FILE_ENDING};
use crate::manifest::one_program_package;
use crate::{json, Outcome};
use std::collections::hash_map::DefaultHasher;
use std::collections::BTreeMap;
use std::fs;
use std::hash::Hasher;
use std::path::Path;
use std::process::{Command, Output};

#[derive(Clone, Copy)]
pub struct Compiler<'a> {
    pub rustc: &'a Path,
    /// The folder that gives the toolchain, if not the current folder.
    pub runs_in: Option<&'a Path>,
    pub edition: &'a str,
    /// The only crates that the file may use, as lines of a Cargo.toml.
    pub registry: &'a BTreeMap<String, String>,
    pub solution: &'a Path,
    pub scratch: &'a Path,
    /// Cargo's target folder, which lasts between runs.
    pub cache: &'a Path,
}

impl Compiler<'_> {
    /// Builds a program. The error is what the compiler printed.
    pub fn build(&self, source: &str) -> Outcome<()> {
        let diagnostics = self.run(source, &["-A", "warnings"], "link")?;
        check_no_errors(&diagnostics)
    }

    /// The errors, and what these lints find, whatever the source allows or denies.
    pub fn lint(&self, source: &str, lints: &[&str]) -> Outcome<Vec<Diagnostic>> {
        let mut flags = vec!["--cap-lints", "allow"];
        for lint in lints {
            flags.extend(["--force-warn", lint]);
        }
        self.run(source, &flags, "metadata")
    }

    pub fn knows_edition(&self) -> bool {
        let mut rustc = self.command(self.rustc);
        rustc.args(["--edition", self.edition, "--print", "sysroot"]);
        rustc.output().map_or(false, |output| output.status.success())
    }

    /// Writes a source into the scratch folder, as a package that has only the registry's crates.
    pub fn write_package(&self, name: &str, source: &str) -> Outcome<()> {
        self.write(name, source)?;

        let mut manifest = one_program_package("bundle", self.edition, name.as_ref());
        manifest += "[dependencies]\n";
        for line in self.registry.values() {
            manifest += &format!("{line}\n");
        }
        self.write("Cargo.toml", &manifest)?;

        // The solution's lock file keeps the versions that the solution was tested with.
        for folder in self.solution.ancestors() {
            if let Ok(lock) = fs::read_to_string(folder.join("Cargo.lock")) {
                return self.write("Cargo.lock", &lock);
            }
        }
        Ok(())
    }

    /// `emit` is for rustc's `--emit`. Cargo always builds a whole program.
    fn run(&self, source: &str, flags: &[&str], emit: &str) -> Outcome<Vec<Diagnostic>> {
        let name = file_name_for(source);
        let mut command = if self.registry.is_empty() {
            self.write(&name, source)?;
            self.bare_rustc(&name, emit)
        } else {
            self.write_package(&name, source)?;
            self.cargo()
        };

        match command.args(flags).output() {
            Ok(output) => Ok(diagnostics_in(output)),
            Err(error) => Err(format!("cannot run {:?}: {error}", command.get_program())),
        }
    }

    fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.runs_in.unwrap_or_else(|| Path::new(".")));
        command
    }

    fn bare_rustc(&self, name: &str, emit: &str) -> Command {
        let mut command = self.command(self.rustc);
        command.arg(self.scratch.join(name));
        command.arg("--out-dir").arg(self.scratch);
        command.args(["--crate-name", "bundle", "--edition", self.edition, "--emit", emit]);
        command.args(["-C", "debug-assertions=off", "--error-format", "json"]);
        command
    }

    fn cargo(&self) -> Command {
        let mut command = self.command(Path::new("cargo"));
        command.env("RUSTC", self.rustc);
        command.args(["rustc", "--quiet", "--release", "--message-format", "json"]);
        command.arg("--manifest-path").arg(self.scratch.join("Cargo.toml"));
        command.arg("--target-dir").arg(self.cache);
        command.args(["--", "-C", "opt-level=0"]);
        command
    }

    fn write(&self, name: &str, text: &str) -> Outcome<()> {
        let file = self.scratch.join(name);
        fs::write(&file, text).map_err(|error| format!("cannot write {}: {error}", file.display()))
    }
}

/// Cargo goes by names and times, so under one name it could reuse the result for another source.
fn file_name_for(source: &str) -> String {
    let mut hasher = DefaultHasher::new();
    hasher.write(source.as_bytes());
    format!("{:x}{FILE_ENDING}", hasher.finish())
}

fn diagnostics_in(output: Output) -> Vec<Diagnostic> {
    let printed = [output.stdout, output.stderr].concat();
    let mut diagnostics = Vec::new();
    let mut plain_text = String::new();
    for line in String::from_utf8_lossy(&printed).lines() {
        match json::parse(line.as_bytes()) {
            Ok(json) => diagnostics.push(Diagnostic::read(&json)),
            Err(_) => plain_text += &format!("{line}\n"),
        }
    }

    // Cargo's own errors, such as a crate that it cannot download, are not JSON.
    if !output.status.success() && !has_error(&diagnostics) {
        let error = Diagnostic { is_error: true, rendered: plain_text, ..Diagnostic::default() };
        diagnostics.push(error);
    }
    diagnostics
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::os::unix::process::ExitStatusExt;
    use std::process::ExitStatus;

    #[test]
    fn a_failure_with_no_json_is_still_an_error() {
        let status = ExitStatus::from_raw(1);
        let output = Output { status, stdout: Vec::new(), stderr: b"no network".to_vec() };
        assert_eq!(check_no_errors(&diagnostics_in(output)), Err("no network\n".into()));
    }
}
