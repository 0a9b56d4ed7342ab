//! Asks a problem's checker for its verdict.

use super::program::run;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::thread;

/// Runs a testlib checker on three texts, and returns its exit status and message.
pub fn run_checker(checker: &str, input: &str, output: &str, answer: &str) -> (i32, String) {
    let name = format!("checker-{}-{:?}", std::process::id(), thread::current().id());
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::create_dir_all(&folder).unwrap();

    let mut command = Command::new(checker);
    for (name, text) in [("input", input), ("output", output), ("answer", answer)] {
        let file = folder.join(name);
        fs::write(&file, text).unwrap();
        command.arg(file);
    }
    let run = run(&mut command, "");

    fs::remove_dir_all(folder).unwrap();
    (run.status.unwrap(), run.stderr.trim_end().into())
}
