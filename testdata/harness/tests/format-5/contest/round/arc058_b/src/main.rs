//! Input: n, then n integers. Output: their sum.

use std::io::{self, BufWriter, Write};
use std::str::FromStr;

fn main() -> io::Result<()> {
    let mut input = Input::default();
    // In an interactive problem, call `output.flush()?` after each query.
    let mut output = BufWriter::new(io::stdout().lock());
    let count: usize = input.token();
    let numbers: Vec<i64> = input.tokens(count);
    writeln!(output, "{}", numbers.iter().sum::<i64>())?;
    output.flush()
}

/// Reads a line only when it needs one, so it works on interactive problems too.
#[derive(Default)]
struct Input {
    line: String,
    position: usize,
}

#[allow(dead_code)]
impl Input {
    #[track_caller]
    fn token<T: FromStr>(&mut self) -> T {
        let is_space = |letter: char| letter <= ' ' || letter == '\u{feff}';
        while self.line[self.position..].chars().all(is_space) {
            self.line.clear();
            self.position = 0;
            let length = io::stdin().read_line(&mut self.line).unwrap();
            assert!(length > 0, "the input ended early");
        }
        let rest = self.line[self.position..].trim_start_matches(is_space);
        let token = rest.split(is_space).next().unwrap();
        self.position = self.line.len() - rest.len() + token.len();
        token.parse().map_err(|_| token).expect("cannot parse")
    }

    #[track_caller]
    fn tokens<T: FromStr>(&mut self, count: usize) -> Vec<T> {
        // A closure would hide the caller's line from a panic.
        let mut tokens = Vec::with_capacity(count);
        for _ in 0..count {
            tokens.push(self.token());
        }
        tokens
    }
}
