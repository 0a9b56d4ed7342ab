//! Bounds the work of `push_relabel` by counting steps, since a time limit would be flaky.
//!
//! A snippet has no test hooks, so this compiles a copy of its source in which every loop and
//! every `.iter()` calls the `step` of program.rs.

use std::io::Write;
use std::path::Path;
use std::process::{self, Command, Stdio};
use std::{fs, sync::Once};

const PROGRAM: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/push_relabel_with_step_limit");

fn with_steps(source: &str) -> String {
    let mut copy = String::new();
    for line in source.lines() {
        copy += &line.replace(".iter()", ".iter().inspect(|_| crate::step())");
        if matches!(line.split_whitespace().next(), Some("for" | "while" | "loop")) {
            assert!(line.ends_with('{'), "put the loop's `{{` on this line: {line}");
            copy += " crate::step();";
        }
        copy += "\n";
    }
    copy
}

/// Builds in a folder of its own, so that two test runs at once do not mix their files.
fn compile() {
    let folder = Path::new(PROGRAM).with_extension(process::id().to_string());
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("program.rs"), include_str!("program.rs")).unwrap();
    let snippet = with_steps(include_str!("../../push_relabel.rs"));
    fs::write(folder.join("push_relabel.rs"), snippet).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2021", "-Copt-level=1", "-Awarnings", "-oprogram", "program.rs"]);
    let built = rustc.current_dir(&folder).output().expect("cannot run rustc");
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    fs::rename(folder.join("program"), PROGRAM).unwrap();
    fs::remove_dir_all(folder).unwrap();
}

/// Fails as soon as `augment` has taken more than `limit` steps.
pub fn check(
    limit: usize,
    nodes: usize,
    edges: &[(usize, usize, i64)],
    source: usize,
    sink: usize,
) {
    static COMPILED: Once = Once::new();
    COMPILED.call_once(compile);
    let mut input = format!("{limit}\n{nodes}\n{}\n{source}\n{sink}\n", edges.len());
    for (from, to, capacity) in edges {
        input += &format!("{from}\n{to}\n{capacity}\n");
    }
    let mut command = Command::new(PROGRAM);
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let run = child.wait_with_output().unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
}

/// If no steps were counted, every other check would pass.
#[test]
#[should_panic(expected = "push_relabel took too many steps")]
fn a_run_over_its_limit_fails() {
    check(1, 2, &[(0, 1, 1)], 0, 1);
}
