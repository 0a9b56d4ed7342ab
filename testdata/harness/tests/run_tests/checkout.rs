//! A copy of the harness with no problems in it. Most test programs are shell scripts, which need
//! no compiler.

use crate::support::{self, Run};
use std::fs;
use std::io::Write;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::Once;

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// PATH, after a folder of links to the real rustc and python3. A version manager's stand-ins take
/// longer to start than most tests take to run.
fn direct_path() -> String {
    static LINKED: Once = Once::new();
    let folder = format!("{}/direct", env!("CARGO_TARGET_TMPDIR"));
    LINKED.call_once(|| {
        let lines = r#"mkdir -p "$0" && cd "$0" || exit
            link() {
                if [ "$1" -ef "$2" ]; then return; fi
                if [ -x "$1" ]; then ln -sf "$1" "$2"; fi
            }
            link "$(rustc --print sysroot)/bin/rustc" rustc
            link "$(python3 -c 'import sys; print(sys.executable)')" python3"#;
        support::run(Command::new("bash").args(["-c", lines, &folder]), "");
    });
    format!("{folder}:{}", std::env::var("PATH").unwrap())
}

fn copy_harness(root: &Path) {
    let original = Path::new(env!("CARGO_MANIFEST_DIR"));
    let harness = root.join("testdata/harness");
    fs::create_dir_all(&harness).unwrap();
    copy_into(root, &repository().join("run_tests.sh"));
    copy_into(&harness, &original.join("template"));
    // No test writes to these, and copying them would take longer than most tests do.
    for name in ["shell", "src", "tests", "launch.py"] {
        std::os::unix::fs::symlink(original.join(name), harness.join(name)).unwrap();
    }
}

fn copy_into(folder: &Path, file_or_folder: &Path) {
    support::output_of(Command::new("cp").arg("-R").arg(file_or_folder).arg(folder), "");
}

pub struct Checkout {
    pub root: PathBuf,
}

impl Checkout {
    /// Its path has a space and a quote in it, so that every test tries them.
    pub fn new() -> Checkout {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let name = format!("it's {}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        // A test that failed leaves its checkout to be looked at, and process numbers come round again.
        let _ = fs::remove_dir_all(&root);
        copy_harness(&root);

        let checkout = Checkout { root };
        let random = "testdata/snippets/random.rs";
        checkout.write(random, fs::read(repository().join(random)).unwrap());
        checkout.write(
            "Cargo.toml",
            "[workspace]\nresolver = \"2\"\ndefault-members = [\n]\nmembers = [\n]\n",
        );
        checkout
    }

    /// A checkout with the problem `echo`, whose one case wants its input back.
    pub fn with_echo() -> Checkout {
        let checkout = Checkout::new();
        checkout.write("echo/src/main.rs", ECHO);
        checkout.case("testdata/echo/sample", "7\n", "7\n");
        checkout
    }

    /// The same, with the executable `cat` beside it.
    pub fn with_cat() -> Checkout {
        let checkout = Checkout::with_echo();
        checkout.script("cat", "exec cat");
        checkout
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    pub fn script(&self, path: &str, body: &str) {
        fs::create_dir_all(self.root.join(path).parent().unwrap()).unwrap();
        // A child writes it. Were it open here while another test forks, it could not be started.
        let write = ["-c", "cat >\"$0\" && chmod +x \"$0\"", path];
        support::output_of(self.shell().args(write), format!("#!/bin/sh\n{body}\n"));
    }

    /// A script that leaves its scratch folder for the checkout, to share files with the test.
    pub fn script_in_root(&self, path: &str, body: &str) {
        self.script(path, &format!("cd \"$CHECKOUT\" || exit 99\n{body}"));
    }

    pub fn case(&self, stem: &str, input: &str, expected: &str) {
        self.write(&format!("{stem}.in"), input);
        self.write(&format!("{stem}.out"), expected);
    }

    pub fn shell(&self) -> Command {
        let mut command = Command::new("bash");
        reset_signals(&mut command);
        command.current_dir(&self.root).env("CHECKOUT", &self.root).env_remove("RUSTC");
        command.env("RUN_TESTS_HELPER", env!("CARGO_BIN_EXE_harness")).env("PATH", direct_path());
        command
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.shell();
        command.arg(self.root.join("run_tests.sh")).args(arguments);
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        support::run(&mut self.command(arguments), "")
    }

    /// Runs lines of bash, in which `await FILE` waits for a file to appear. Job control gives each
    /// job a process group of its own, as a terminal would.
    pub fn bash(&self, lines: &str) -> Run {
        let start = r#"set -m
            await() {
                for _ in $(seq 6000); do
                    if [ -e "$1" ]; then return; fi
                    sleep 0.01
                done
                exit 99
            }"#;
        support::run(self.shell().args(["-c", &format!("{start}\n{lines}")]), "")
    }

    pub fn has(&self, path: &str) -> bool {
        self.root.join(path).exists()
    }

    /// Judges a file on the folder `cases`.
    pub fn judge(&self, solution: &str, options: &[&str]) -> Run {
        self.run(&[&["--solution", solution, "--cases", "cases"], options].concat())
    }
}

impl Drop for Checkout {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            fs::remove_dir_all(&self.root).unwrap();
        }
    }
}

pub const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

/// Judges a shell script on one case.
pub fn judge_script(body: &str, expected: &str, options: &[&str]) -> Run {
    let checkout = Checkout::new();
    checkout.script("my solution", body);
    checkout.case("cases/a case", "", expected);
    checkout.judge("my solution", options)
}

/// Whether a program that only some tests need is here.
pub fn is_installed(program: &str) -> bool {
    let output = Command::new(program).env("PATH", direct_path()).arg("--version").output();
    or_skip(output.map_or(false, |output| output.status.success()), program)
}

/// Returns `is_there`. If it is false, CI fails, and run_tests.sh passes this line on to the user.
pub fn or_skip(is_there: bool, what: &str) -> bool {
    if !is_there {
        assert!(std::env::var_os("CI").is_none(), "CI needs {what}");
        // The test runner hides only what `eprintln!` prints.
        std::io::stderr().write_all(format!("\nskipped for lack of {what}\n").as_bytes()).unwrap();
    }
    is_there
}

/// A suite that a script starts with `&` ignores INT, and no shell below it can undo that.
fn reset_signals(command: &mut Command) {
    extern "C" {
        fn signal(number: i32, handler: usize) -> usize;
    }
    // SAFETY: `signal` may be called between fork and exec, and 0 is the default handler.
    unsafe {
        command.pre_exec(|| {
            for number in 1..32 {
                signal(number, 0);
            }
            Ok(())
        });
    }
}

impl Run {
    /// Checks the verdicts in order, and that the last line and the exit status agree with them.
    #[track_caller]
    pub fn gives(&self, verdicts: &[&str]) -> &Run {
        let is_verdict = |word: &&str| {
            ["AC", "OK", "WA", "TLE", "MLE", "OLE", "RE", "CE", "FAIL"].contains(word)
        };
        let found: Vec<&str> = self
            .stdout
            .lines()
            .filter_map(|line| line.split(' ').next())
            .filter(is_verdict)
            .collect();
        assert_eq!(found, verdicts, "{}{}", self.stdout, self.stderr);
        let failed = verdicts.iter().filter(|verdict| !["AC", "OK"].contains(verdict)).count();
        let summary = format!("{} passed, {failed} failed", verdicts.len() - failed);
        assert_eq!(self.stdout.lines().last(), Some(summary.as_str()));
        let status = if failed == 0 { 0 } else { 1 };
        assert_eq!((self.status, self.stderr.as_str()), (Some(status), ""));
        self
    }

    #[track_caller]
    pub fn says(&self, text: &str) -> &Run {
        assert!(self.stdout.contains(text), "no {text:?} in:\n{}{}", self.stdout, self.stderr);
        self
    }

    /// The names of the cases that passed.
    pub fn passed(&self) -> Vec<&str> {
        let passes = self.stdout.lines().filter(|line| line.starts_with("AC"));
        passes.filter_map(|line| line.split_whitespace().nth(1)).collect()
    }

    #[track_caller]
    pub fn never_says(&self, text: &str) -> &Run {
        assert!(!self.stdout.contains(text), "{text:?} in:\n{}", self.stdout);
        self
    }

    #[track_caller]
    pub fn is_refused(&self, cause: &str) {
        assert!(self.status == Some(2) && self.stderr.contains(cause), "no {cause:?} in {self:?}");
        assert_eq!(self.stderr.lines().count(), 1, "{self:?}");
    }
}
