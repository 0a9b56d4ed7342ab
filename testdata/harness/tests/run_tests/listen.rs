//! `--listen`, with the test in the browser's place.

use crate::checkout::Checkout;
use crate::support::{self, Run};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, ChildStdout, Command};
use std::thread::sleep;
use std::time::Duration;

/// What the extension sends for a problem. `more` is further fields, each with a comma after it. They
/// come first, and so take the place of the usual fields of the same names.
pub fn problem(url: &str, title: &str, batch_size: usize, more: &str) -> String {
    format!(
        r#"{{{more}"name":"{title}","group":"Round","url":"{url}","memoryLimit":1024,"timeLimit":3000,
        "tests":[{{"input":"2\n20 22\n","output":"42\n"}}],"batch":{{"id":"b","size":{batch_size}}}}}"#
    )
}

pub struct Listener {
    child: Child,
    stdout: Option<BufReader<ChildStdout>>,
    port: u16,
}

impl Listener {
    /// It listens on a free port.
    pub fn start(command: &mut Command) -> Listener {
        let mut child = support::start(command.args(["--listen", "--port", "0"]));
        let stdout = child.stdout.take().map(BufReader::new);
        let mut listener = Listener { child, stdout, port: 0 };

        let greeting = listener.line();
        let (port, _) = greeting.trim_start_matches("Listening on port ").split_once('.').unwrap();
        listener.port = port.parse().unwrap();
        listener
    }

    /// The next line of stdout. The reader is lent to another thread, so that a hang fails the test.
    fn line(&mut self) -> String {
        let mut stdout = self.stdout.take().unwrap();
        let (stdout, line) = support::before_deadline(self.child.id(), || {
            let mut line = String::new();
            stdout.read_line(&mut line).unwrap();
            (stdout, line)
        });
        self.stdout = Some(stdout);
        line
    }

    pub fn send(&self, header: &str, body: &str) {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        let length = body.len();
        write!(stream, "POST / HTTP/1.1\r\n{header}Content-Length: {length}\r\n\r\n{body}")
            .unwrap();

        let response = support::before_deadline(self.child.id(), move || {
            let mut response = String::new();
            stream.read_to_string(&mut response).unwrap();
            response
        });
        assert!(response.starts_with("HTTP/1.1 "));
    }

    /// It returns only when every process that has the listener's stdout or stderr has ended.
    pub fn finish(self) -> Run {
        support::before_deadline(self.child.id(), || {
            let mut stdout = String::new();
            self.stdout.unwrap().read_to_string(&mut stdout).unwrap();
            Run { stdout, ..self.child.wait_with_output().unwrap().into() }
        })
    }
}

/// Sends each request's extra header and body, while another request is stalled.
fn listen(checkout: &Checkout, options: &[&str], requests: &[(&str, &str)]) -> Run {
    let listener = Listener::start(&mut checkout.command(options));
    let mut stalled = TcpStream::connect(("127.0.0.1", listener.port)).unwrap();
    stalled.write_all(b"POST").unwrap();
    for (header, body) in requests {
        listener.send(header, body);
    }
    listener.finish()
}

/// The stand-in for `mv` holds up the third problem, so that the fourth is still queued.
#[test]
fn keep_goes_on_after_a_batch_and_a_signal_ends_everything() {
    let checkout = Checkout::new();
    let hold = "case $* in *3C) touch held; until [ -e go ]; do sleep 0.01; done; esac";
    checkout.script("bin/mv", &format!(r#"{hold}; PATH=${{PATH#*:}} exec mv "$@""#));
    // The status is also the contest's number, so that each round makes problems of its own.
    for (signal, status) in [("TERM", 143), ("HUP", 129)] {
        let lines = r#"PATH=$PWD/bin:$PATH exec ./run_tests.sh --keep "$@""#;
        let mut listener = Listener::start(checkout.shell().args(["-c", lines, "bash"]));
        let url = |index| format!("https://codeforces.com/contest/{status}/problem/{index}");

        for index in ["A", "B"] {
            listener.send("", &problem(&url(index), index, 1, ""));
            let announcement = listener.line() + &listener.line();
            assert!(announcement.contains(&format!("{status}{index}")));
            // The listener takes a batch as over after 100 ms.
            sleep(Duration::from_millis(300));
        }

        listener.send("", &problem(&url("3C"), "C", 2, ""));
        listener.send("", &problem(&url("D"), "D", 2, ""));
        checkout.bash(&format!("await held; kill -{signal} {}; touch go", listener.child.id()));
        assert_eq!(listener.finish().status, Some(status));
        assert!(checkout.has(&format!("{status}3C/src")));
        assert!(!checkout.has(&format!("{status}D")));
        checkout.bash("rm held go");
    }
}

#[test]
fn a_contest_arrives_whole_and_a_second_time_changes_nothing() {
    let checkout = Checkout::new();
    let first = problem("https://atcoder.jp/contests/abc305/tasks/abc305_a", "A", 4, "");
    let files =
        problem("https://a.example/", "$(Sum)", 4, r#""input":{"type":"file","fileName":"s.in"},"#);
    let talk = problem("https://a.example/", "Sum", 4, r#""interactive":true,"#);
    let bare = problem("", "\u{7403}", 4, r#""tests":[],"#);
    let deep = "[".repeat(100_000);
    let page = problem("", "page", 1, "");
    let refused = [
        ("Origin: https://a.example\r\n", page.as_str()),
        ("Content-Length: 99999999999\r\n", ""),
        ("", &deep),
    ];
    let contest =
        [("Origin: moz-extension://a\r\n", first.as_str()), ("", &files), ("", &talk), ("", &bare)];

    let run = listen(&checkout, &["--edition", "2018"], &[&refused[..], &contest].concat());
    assert_eq!(run.status, Some(0), "{run:?}");
    assert_eq!(run.stderr.lines().count(), refused.len(), "{run:?}");
    run.says("abc305_a/src/main.rs: 1 sample, 3000 ms, 1024 MB").says("needs an interactor");
    assert!(!checkout.has("page"));
    assert!(checkout.read("abc305_a/Cargo.toml").contains("\"2018\""));
    let settings = checkout.read("testdata/sum/settings.txt");
    for line in ["\ntime-limit = 3000 ", "\nmemory-limit = 1024 ", "\ninput-file = s.in\n"] {
        assert!(settings.contains(line), "{settings}");
    }

    checkout.script("right", "echo 42");
    checkout.run(&["abc305_a", "--solution", "right"]).gives(&["AC"]);
    checkout
        .run(&["sum-2", "--solution", "right"])
        .gives(&["FAIL"])
        .says("needs an interactor")
        .says("docs/problems.md has an example");
    checkout.run(&["round", "--solution", "right"]).gives(&["FAIL"]).says("no cases");

    checkout.write("abc305_a/src/main.rs", "mine");
    checkout.write("testdata/abc305_a/sample-1.out", "mine");
    // An editor may save the origin with other line ends.
    let origin = "testdata/abc305_a/origin.txt";
    checkout.write(origin, checkout.read(origin).replace('\n', "\r\n"));
    let listing = || checkout.bash("find . -name target -prune -o -type f -exec cksum {} +").stdout;
    let before = listing();
    let again = listen(&checkout, &[], &contest);
    assert_eq!(again.stdout.matches("is here already").count(), contest.len());
    assert_eq!(listing(), before);
}

#[test]
fn a_port_that_is_in_use_or_too_large_is_refused() {
    let checkout = Checkout::new();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    checkout.run(&["--listen", "--port", &port]).is_refused(&format!("port {port} is in use;"));
    checkout.run(&["--listen", "--port", "65536"]).is_refused("--port must be at most 65535");
}

#[test]
fn a_contest_that_arrives_in_part_is_no_success() {
    let first = problem("https://codeforces.com/contest/1/problem/A", "A", 2, "");
    let run = listen(&Checkout::new(), &[], &[("", &first), ("", &first)]);
    run.says("Only 1 of 2 problems arrived.");
    assert_eq!(run.status, Some(1));
}
