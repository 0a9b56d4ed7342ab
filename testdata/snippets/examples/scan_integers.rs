//! Times `scanner` on tokens from stdin, beside `read_to_string` with `split_ascii_whitespace`:
//! `cargo run --release -p snippets --example scan_integers`.
//! Each time is the best of seven runs, taken in turn. On Linux it is CPU time, and the memory is
//! known too; elsewhere it is the time on the clock.

use snippets::random::Random;
use snippets::scanner::Scanner;
use std::fmt::Debug;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::process::{self, Command};
use std::str::FromStr;
use std::time::Instant;
use std::{env, iter};

const ROUNDS: usize = 7;
const TOKENS: usize = 10_000_000;
/// A grid row is so long that fewer are enough.
const GRID_ROWS: usize = 50_000;
const BILLION: i64 = 1_000_000_000;

/// The tokens on each line, and the line ending.
const LAYOUTS: [(usize, &str); 3] = [(1, "\n"), (2, "\r\n"), (TOKENS, "\n")];

fn main() -> io::Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let (method, kind) = match &arguments[..] {
        [method, kind] => (method.as_str(), kind.as_str()),
        _ => return race(),
    };
    let sum = match kind {
        "u32" => read_all(method, |number: u32| number.into()),
        "usize" => read_all(method, |number: usize| number as i64),
        "i32" => read_all(method, |number: i32| number.into()),
        "u64" => read_all(method, |number: u64| number as i64),
        "i64" => read_all(method, |number: i64| number),
        "f64" => read_all(method, |number: f64| number.to_bits() as i64),
        _ => read_all(method, |word: String| word.len() as i64 * i64::from(word.as_bytes()[0])),
    }?;
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let schedule = fs::read_to_string("/proc/self/schedstat").unwrap_or_default();
    print!("{sum};{};{}", schedule.split(' ').next().unwrap_or(""), peak.unwrap_or("").trim());
    Ok(())
}

/// Reads a count and then that many tokens, and returns the sum of their hashes.
fn read_all<T>(method: &str, hash: impl Fn(T) -> i64) -> io::Result<i64>
where
    T: FromStr + 'static,
    T::Err: Debug,
{
    let add = |sum: i64, token: T| sum.wrapping_add(hash(token));
    if method == "scanner" {
        let mut input = Scanner::new(io::stdin().lock());
        let count: usize = input.token();
        return Ok((0..count).map(|_| input.token()).fold(0, add));
    }
    let mut text = String::new();
    io::stdin().read_to_string(&mut text)?;
    Ok(text.split_ascii_whitespace().skip(1).map(|word| word.parse().unwrap()).fold(0, add))
}

fn race() -> io::Result<()> {
    let path = env::temp_dir().join(format!("scan_integers.{}", process::id()));
    println!("kind   to a line  scanner    split  ratio  scanner's memory");
    for kind in ["u32", "usize", "i32", "u64", "i64", "f64", "word", "row"] {
        for (per_line, ending) in LAYOUTS {
            write_tokens(&path, kind, per_line, ending)?;
            let (mut ours, mut split, mut memory) = (f64::MAX, f64::MAX, String::new());
            for _ in 0..ROUNDS {
                let theirs = run("split", kind, &path)?;
                let scanner = run("scanner", kind, &path)?;
                assert_eq!(scanner.sum, theirs.sum);
                (ours, split) = (ours.min(scanner.millis), split.min(theirs.millis));
                memory = scanner.peak_memory;
            }
            let ratio = split / ours;
            println!(
                "{kind:5} {per_line:10} {ours:5.0} ms {split:5.0} ms {ratio:6.2}  {memory}"
            );
        }
    }
    fs::remove_file(path)
}

fn write_tokens(path: &Path, kind: &str, per_line: usize, ending: &str) -> io::Result<()> {
    let (mut file, mut random) = (BufWriter::new(File::create(path)?), Random::new(1));
    let count = if kind == "row" { GRID_ROWS } else { TOKENS };
    write!(file, "{count}{ending}")?;
    for written in 1..=count {
        let separator = if written % per_line == 0 { ending } else { " " };
        write!(file, "{}{separator}", random_token(&mut random, kind))?;
    }
    file.flush()
}

fn random_token(random: &mut Random, kind: &str) -> String {
    match kind {
        "u32" => random.below(100).to_string(),
        "usize" => random.between(1, 500_000).to_string(),
        "i32" => random.between(-BILLION, BILLION).to_string(),
        "u64" => random.between(0, BILLION.pow(2)).to_string(),
        "i64" => random.between(-1000 * BILLION, 1000 * BILLION).to_string(),
        "f64" => format!("{:.6}", random.between(0, BILLION) as f64 / 1e6),
        "word" => {
            let length = 1 + random.below(10);
            random_text(random, b"abcdefghijklmnopqrstuvwxyz", length)
        }
        _ => random_text(random, b".#", 1000),
    }
}

fn random_text(random: &mut Random, alphabet: &[u8], length: usize) -> String {
    let letter = || char::from(alphabet[random.below(alphabet.len())]);
    iter::repeat_with(letter).take(length).collect()
}

struct Run {
    sum: String,
    millis: f64,
    peak_memory: String,
}

/// Runs this program again, so that each method has a process and a peak memory of its own.
fn run(method: &str, kind: &str, path: &Path) -> io::Result<Run> {
    let mut command = Command::new(env::current_exe()?);
    let start = Instant::now();
    let output = command.args([method, kind]).stdin(File::open(path)?).output()?;
    let on_the_clock = start.elapsed().as_nanos() as f64;
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let printed = String::from_utf8_lossy(&output.stdout);
    let fields: Vec<&str> = printed.split(';').collect();
    let millis = fields[1].parse().unwrap_or(on_the_clock) / 1e6;
    Ok(Run { sum: fields[0].to_string(), millis, peak_memory: fields[2].to_string() })
}
