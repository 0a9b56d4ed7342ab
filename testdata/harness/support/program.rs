//! Runs a program on an input, and collects what it did.

use std::io::Write;
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

/// Far more than any command needs on a busy machine. It only turns a hang into a failure.
const DEADLINE: Duration = Duration::from_secs(300);

#[derive(Debug, PartialEq, Eq)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Run {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Run {
            status: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

/// Starts a program with pipes for all three streams.
pub fn start(command: &mut Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let mut child = start(command);
    let mut stdin = child.stdin.take().unwrap();
    let input = input.as_ref().to_vec();
    // A program may stop reading early, so a failed write is no fault.
    thread::spawn(move || stdin.write_all(&input));
    before_deadline(child.id(), || child.wait_with_output().unwrap().into())
}

/// Returns what `wait` does. If that takes too long, it kills the process and fails the test.
pub fn before_deadline<T: Send + 'static>(
    pid: u32,
    wait: impl FnOnce() -> T + Send + 'static,
) -> T {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(wait()));
    receiver.recv_timeout(DEADLINE).unwrap_or_else(|error| {
        let _ = Command::new("sh").args(["-c", &format!("kill -KILL {pid}")]).status();
        panic!("the command did not end within {DEADLINE:?}: {error}")
    })
}

/// The output of a run that must go well.
#[track_caller]
pub fn output_of(command: &mut Command, input: impl AsRef<[u8]>) -> String {
    let run = run(command, input);
    assert_eq!(run.stderr, "", "{command:?}");
    assert_eq!(run.status, Some(0), "{command:?}");
    run.stdout
}

/// What a program prints for an input that it must accept.
#[track_caller]
pub fn answer(program: &str, input: impl AsRef<[u8]>) -> String {
    output_of(&mut Command::new(program), input)
}
