//! What every submission promises about its input, its errors and its arguments.

use super::program::{answer, before_deadline, output_of, run, start, Run};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::Command;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

/// A program that has not answered a small input after this long is waiting for more.
const ANSWER_TIME: Duration = Duration::from_secs(60);

/// Each row is an input, what is printed before it is refused, and a part of the one error line.
#[track_caller]
pub fn assert_refuses(program: &str, table: &[(&str, &str, &str)]) {
    for &(input, printed, message) in table {
        let run = run(&mut Command::new(program), input);
        assert_eq!(run.status, Some(1), "{input:?}: {run:?}");
        assert_eq!(run.stdout, printed, "{input:?}");
        assert!(run.stderr.contains(message), "{input:?}: {run:?}");
        assert_eq!(run.stderr.lines().count(), 1, "{input:?}: {run:?}");
    }
}

/// A textbook solution has no flags, and must say so instead of waiting for input.
pub fn assert_refuses_arguments(program: &str) {
    let run = run(Command::new(program).arg("--help"), "");
    assert_eq!(run.status, Some(1), "{run:?}");
    assert!(run.stderr.contains("takes no arguments"), "{run:?}");
}

/// What every src/main.rs promises. `clean` is a valid input, which stays valid when repeated.
pub fn assert_keeps_the_console_rules(program: &str, clean: &str) {
    let expected = answer(program, clean);
    assert_ne!(expected, "");

    assert_reads_any_layout(program, clean, &expected);
    assert_prints_nothing_for_no_input(program);
    assert_names_the_bad_line(program, clean, &expected);
    assert_names_utf16(program, clean);
    assert_answers_at_once(program, clean, &expected);
    assert_ends_quietly_on_a_closed_pipe(program, clean);
    assert_explains_its_arguments(program, clean);
}

/// Editors differ in their line ends and blanks, and some add a byte-order mark or a Ctrl-Z.
fn assert_reads_any_layout(program: &str, clean: &str, expected: &str) {
    for saved in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{feff}{clean}"),
        format!("\n \n{}", clean.replace('\n', "\n\n\t\n")),
        format!("  {}", clean.replace(' ', " \t ").replace('\n', " \t\n\t")),
        clean.trim_end().to_string(),
        format!("{clean}\x1a"),
        format!("{}\x1a\r\n", clean.trim_end()),
    ] {
        assert_eq!(answer(program, &saved), expected, "{saved:?}");
    }
}

fn assert_prints_nothing_for_no_input(program: &str) {
    for nothing in ["", "\n \r\n", "\u{feff}", "\x1a"] {
        assert_eq!(answer(program, nothing), "");
    }
}

/// The answers before the bad line must still be printed.
fn assert_names_the_bad_line(program: &str, clean: &str, expected: &str) {
    let next_line = format!("line {}: ", clean.lines().count() + 1);
    assert_refuses(
        program,
        &[
            (&format!("{clean}?"), expected, &next_line),
            (&format!("{clean}?").replace('\n', "\r\n"), expected, &next_line),
            (&format!("{clean}\x1a{clean}"), expected, "Ctrl-Z"),
            (&"9".repeat(1_000_000), "", "line 1: "),
        ],
    );
}

fn assert_explains_its_arguments(program: &str, clean: &str) {
    let help = output_of(Command::new(program).arg("--help"), "");
    assert!(help.contains("Input:"));

    let misused = run(Command::new(program).arg("input.txt"), clean);
    assert_eq!(misused.status, Some(2), "{misused:?}");
    assert!(misused.stderr.contains("\"input.txt\""), "{misused:?}");
}

fn assert_names_utf16(program: &str, clean: &str) {
    for mark in ["", "\u{feff}"] {
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let saved: Vec<u8> =
                format!("{mark}{clean}").encode_utf16().flat_map(to_bytes).collect();
            let run = run(&mut Command::new(program), saved);
            assert_eq!(run.status, Some(1), "{run:?}");
            assert_eq!(run.stdout, "");
            assert!(run.stderr.contains("line 1: the input is UTF-16"), "{run:?}");
        }
    }
}

/// Types the input a byte at a time, and wants the answer while the input is still open.
fn assert_answers_at_once(program: &str, clean: &str, expected: &str) {
    let mut child = start(&mut Command::new(program));
    let mut stdin = child.stdin.take().unwrap();
    let mut stdout = child.stdout.take().unwrap();
    for byte in format!("\u{feff}{clean}").bytes() {
        stdin.write_all(&[byte]).unwrap();
        thread::sleep(Duration::from_millis(1));
    }

    let (sender, receiver) = mpsc::channel();
    let mut printed = vec![0; expected.len()];
    thread::spawn(move || sender.send(stdout.read_exact(&mut printed).map(|()| printed)));
    let printed = receiver.recv_timeout(ANSWER_TIME).expect("it waits for more input");
    assert_eq!(printed.unwrap(), expected.as_bytes());

    drop(stdin);
    let status = before_deadline(child.id(), move || child.wait().unwrap());
    assert!(status.success());
}

/// The input never ends, so only the closed pipe can end the program.
fn assert_ends_quietly_on_a_closed_pipe(program: &str, clean: &str) {
    let mut child = start(&mut Command::new(program));
    let mut stdin = child.stdin.take().unwrap();
    let clean = clean.to_string();
    thread::spawn(move || while stdin.write_all(clean.as_bytes()).is_ok() {});

    let run = before_deadline(child.id(), || {
        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        stdout.read_line(&mut String::new()).unwrap();
        drop(stdout);
        Run::from(child.wait_with_output().unwrap())
    });
    assert_eq!(run.stderr, "");
    assert_eq!(run.status, Some(0));
}
