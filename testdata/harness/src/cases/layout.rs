//! Which names are inputs, and which is the answer to each.
//!
//! Each judge and tool names its files in its own way, and each way is a rule. `in7.txt` fits the
//! rule `in#.txt` with the stem `7`, so its answer is `ans7.txt` or else `out7.txt`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// An input's name, and those that its answer may have, the preferred one first. `*` is any text,
/// and `#` is a number. Letter case is ignored.
const RULES: [(&str, &[&str]); 14] = [
    ("*.in", &["*.out", "*.ans", "*.out.txt", "*.ans.txt"]), // Kattis, ICPC, oj
    ("*.in.txt", &["*.out.txt", "*.ans.txt", "*.out", "*.ans"]), // as Notepad saves them
    ("*.inp", &["*.out", "*.ans"]),                          // Themis
    ("in/*.in", &["out/*.out", "out/*.ans", "out/*.in", "in/*.out", "in/*.ans"]), // Library Checker
    ("in/input*", &["out/output*"]),                         // HackerRank
    ("in/in*", &["out/out*", "out/ans*"]),
    ("in/*.txt", &["out/*.txt", "out/*.out", "out/*.ans"]), // AtCoder
    ("in/*", &["out/*", "out/*.txt"]),
    ("in#.txt", &["ans#.txt", "out#.txt"]), // cf-tool
    ("input#.txt", &["output#.txt", "answer#.txt"]),
    ("in#", &["ans#", "out#"]),
    ("input#", &["output#", "answer#"]),
    ("*.input", &["*.output"]),
    ("#", &["#.a"]), // Polygon
];

/// The first rules match only inputs. The others also match scratch files and compiled programs.
const SURE_RULES: usize = 4;

pub const LOOKED_FOR: &str = "a case is NAME.in and NAME.out or NAME.ans; in/NAME and out/NAME; \
    input/input1.txt and output/output1.txt; in1.txt and ans1.txt; or 01 and 01.a";

/// Whether this is a folder of a Kattis or Polygon package that looks like cases, but is not.
pub fn tests_validators(folder: &Path) -> bool {
    let name = crate::files::name(folder);
    let kattis = ["invalid_input", "invalid_output", "invalid_answer", "valid_output"];
    let is_from_kattis = kattis.contains(&name.trim_end_matches('s'));
    let is_from_polygon = ["checker-tests", "validator-tests"].contains(&&*name)
        || (folder.ends_with("files/tests") && folder.join("../../problem.xml").exists());
    is_from_kattis || is_from_polygon
}

/// What a folder of this name is called in the rules, if it is in them.
pub fn side(folder: &str) -> Option<&'static str> {
    match &*folder.to_ascii_lowercase() {
        "in" | "input" | "inputs" => Some("in"),
        "out" | "output" | "outputs" | "ans" | "answers" | "expected" => Some("out"),
        _ => None,
    }
}

/// Files are given by their place in the list of names.
#[derive(Debug)]
pub struct Pair {
    pub name: String,
    pub input: usize,
    /// The first rule that the input's name fits.
    pub rule: usize,
    /// Those that are there, the preferred one first.
    pub answers: Vec<usize>,
    /// What the answer should be called.
    pub wanted: String,
    /// No file with this kind of name has an answer, so it may not be an input.
    pub is_doubtful: bool,
}

pub struct Pairing {
    pub pairs: Vec<Pair>,
    /// The answers that have no input.
    pub lone_answers: Vec<usize>,
    /// The rules that have paired an input with an answer.
    pub proven_rules: BTreeSet<usize>,
}

/// Pairs up one folder's files, which include those in its `in` and `out` folders.
pub fn pair_up(names: &[String]) -> Pairing {
    let index = Index::of(names);
    let mut pairs = Vec::new();
    let mut used = BTreeSet::new();
    let mut proven_rules = BTreeSet::new();
    for input in 0..names.len() {
        if let Some(pair) = index.pair(input) {
            if !pair.answers.is_empty() {
                proven_rules.insert(pair.rule);
            }
            used.extend(pair.answers.iter().copied());
            pairs.push(pair);
        }
    }

    // An answer may itself fit a rule, as `in/1.out` does.
    pairs.retain(|pair| !used.contains(&pair.input));
    for pair in &mut pairs {
        // A folder `in` with no other cases beside it was made for inputs.
        let is_alone_in_folder =
            index.keys[pair.input].starts_with("in/") && proven_rules.is_empty();
        let is_sure = pair.rule < SURE_RULES || proven_rules.contains(&pair.rule);
        pair.is_doubtful = !is_sure && !is_alone_in_folder;
        used.insert(pair.input);
    }

    let mut lone_answers = Vec::new();
    for (file, key) in index.keys.iter().enumerate() {
        if !used.contains(&file) && is_named_like_an_answer(key) {
            lone_answers.push(file);
        }
    }
    Pairing { pairs, lone_answers, proven_rules }
}

/// Finds files by name, in any letter case.
struct Index {
    /// Each file's name, with `in` or `out` in place of a folder such as `Inputs`.
    keys: Vec<String>,
    by_lower_case: BTreeMap<String, Vec<usize>>,
}

impl Index {
    fn of(names: &[String]) -> Index {
        let keys: Vec<String> = names.iter().map(|name| with_side(name)).collect();
        let mut by_lower_case: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (file, key) in keys.iter().enumerate() {
            by_lower_case.entry(key.to_ascii_lowercase()).or_default().push(file);
        }
        Index { keys, by_lower_case }
    }

    /// `None` if the file fits no rule. If it fits several, the first that finds an answer gives it.
    fn pair(&self, input: usize) -> Option<Pair> {
        let key = &self.keys[input];
        let mut found = None;
        for (rule, (pattern, answer_patterns)) in RULES.iter().enumerate() {
            let stem = match stem(pattern, key) {
                Some(stem) => stem,
                None => continue,
            };
            let pair = found.get_or_insert_with(|| Pair {
                name: case_name(key),
                input,
                rule,
                answers: Vec::new(),
                wanted: fill(answer_patterns[0], stem),
                is_doubtful: false,
            });
            for answer_pattern in *answer_patterns {
                pair.answers.extend(self.look_up(answer_pattern, stem));
            }
            if !pair.answers.is_empty() {
                break;
            }
        }
        found
    }

    /// If both `a.out` and `A.out` are there, the stem's own letter case decides.
    fn look_up(&self, pattern: &str, stem: &str) -> Option<usize> {
        let alike = self.by_lower_case.get(&fill(pattern, stem).to_ascii_lowercase())?;
        let exact = alike.iter().find(|&&file| self.keys[file].contains(stem));
        exact.or(alike.first()).copied()
    }
}

fn is_named_like_an_answer(key: &str) -> bool {
    let mut patterns = RULES.iter().flat_map(|(_, answer_patterns)| *answer_patterns);
    patterns.any(|pattern| stem(pattern, key).is_some())
}

fn with_side(name: &str) -> String {
    match name.split_once('/') {
        Some((folder, rest)) => format!("{}/{rest}", side(folder).unwrap_or(folder)),
        None => name.into(),
    }
}

/// What the pattern's `*` or `#` stands for in this name.
fn stem<'a>(pattern: &str, name: &'a str) -> Option<&'a str> {
    let (before, after) = pattern.split_once(['*', '#'])?;
    let end = name.len().checked_sub(after.len())?;
    let stem = name.get(before.len()..end)?;
    let has_both_ends = name[..before.len()].eq_ignore_ascii_case(before)
        && name[end..].eq_ignore_ascii_case(after);
    if !has_both_ends || stem.is_empty() {
        return None;
    }
    // Only a rule for the folders `in` and `out` reaches into sub-folders.
    if stem.contains('/') && !before.contains('/') {
        return None;
    }
    if pattern.contains('#') && !is_number(stem) {
        return None;
    }
    Some(stem)
}

/// Such as `7`, `_07` or `1-2`.
fn is_number(stem: &str) -> bool {
    let digits = stem.trim_start_matches(['_', '-', '.', ' ']);
    digits.starts_with(|letter: char| letter.is_ascii_digit())
        && digits.bytes().all(|byte| byte.is_ascii_digit() || b"_-".contains(&byte))
}

fn fill(pattern: &str, stem: &str) -> String {
    pattern.replace(['*', '#'], stem)
}

fn case_name(key: &str) -> String {
    let name = key.strip_prefix("in/").unwrap_or(key);
    let lower_case = name.to_ascii_lowercase();
    for ending in [".in", ".inp", ".in.txt", ".txt", ".input"] {
        if lower_case.ends_with(ending) {
            return name[..name.len() - ending.len()].into();
        }
    }
    name.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each case as `name=answer`, `name!` with no answer, or `name?` if doubtful; then lone answers.
    fn read(listing: &str) -> String {
        let names: Vec<String> = listing.split(' ').map(String::from).collect();
        let Pairing { pairs, lone_answers, .. } = pair_up(&names);
        let show = |pair: &Pair| match pair.answers.first() {
            Some(&answer) => format!("{}={}", pair.name, names[answer]),
            None => format!("{}{}", pair.name, if pair.is_doubtful { "?" } else { "!" }),
        };
        let lone = lone_answers.iter().map(|&index| format!("-{}", names[index]));
        pairs.iter().map(show).chain(lone).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_source_of_tests_is_read() {
        assert_eq!(read("1.in 1.ans 2.in 2.ans 2.out"), "1=1.ans 2=2.out");
        assert_eq!(read("in/x.in out/x.out info.toml"), "x=out/x.out");
        assert_eq!(read("in/x.txt out/x.txt in/y out/y"), "x=out/x.txt y=out/y");
        assert_eq!(read("01 01.a 02 02.a check.cpp"), "01=01.a 02=02.a");
        assert_eq!(read("in1.txt out1.txt ans1.txt"), "in1=ans1.txt");
        assert_eq!(read("input/input00.txt output/output00.txt"), "input00=output/output00.txt");
    }

    #[test]
    fn names_may_be_saved_in_any_case_and_with_a_hidden_ending() {
        assert_eq!(read("A.IN a.OUT b.in.txt b.out.txt"), "A=a.OUT b=b.out.txt");
        assert_eq!(read("a.in A.in A.out a.out"), "a=a.out A=A.out");
        assert_eq!(read("Input/x.TXT Outputs/x.txt"), "x=Outputs/x.txt");
        assert_eq!(read("Input_1.txt output_1.txt"), "Input_1=output_1.txt");
        assert_eq!(read("in/g/1.in out/g/1.out in/2.in in/2.out"), "g/1=out/g/1.out 2=in/2.out");
        assert_eq!(read("\u{e9}.in \u{e9}.out \u{4e00}\u{4e8c}"), "\u{e9}=\u{e9}.out");
    }

    #[test]
    fn no_half_of_a_case_is_passed_over() {
        assert_eq!(read("1.in 2.out in/3.in"), "1! 3! -2.out");
        assert_eq!(read("01 01.a 02 03.a"), "01=01.a 02! -03.a");
        assert_eq!(read("in/a.txt in/b.txt out/a.txt"), "a=out/a.txt b!");
    }

    #[test]
    fn a_scratch_file_or_a_program_is_not_taken_for_a_case() {
        assert_eq!(read("1.in 1.out 1950 in1.txt"), "1=1.out 1950? in1?");
        assert_eq!(read("input.txt output.txt index1.txt in1a.txt 1.cpp libx.a"), "");
    }
}
