//! Judges a problem's solutions on its cases, and its cases on its wrong solutions.

use crate::cases::generate::Maker;
use crate::cases::select::select;
use crate::cases::{Case, Kind};
use crate::console::Console;
use crate::error::{about, Result};
use crate::flags::Flags;
use crate::judging::explain::{is_built, show_case, show_warnings};
use crate::judging::verdict::Verdict;
use crate::judging::Judge;
use crate::running::program::Program;
use crate::system;
use std::fs;

struct Suite<'a, 'b> {
    flags: &'a Flags,
    cases: Vec<Case>,
    maker: Maker<'a>,
    judge: &'a mut Judge<'b>,
    console: &'a mut Console,
}

pub fn judge(flags: &Flags, console: &mut Console) -> Result<()> {
    let all = super::gather(flags)?;
    let cases = select(&all.cases, &[Kind::Stored, Kind::Small, Kind::Large], flags)?;
    if !super::report_gaps(&all, cases.len(), flags, console) {
        return Ok(());
    }
    super::with_judge(flags, all.files(&cases), console, |judge, console| {
        let mut suite =
            Suite { flags, cases, maker: Maker::new(flags, &all.cases), judge, console };
        flags.all("solution").into_iter().try_for_each(|it| suite.judge_solution(it))?;
        if let (Some(data), Some(_)) = (&flags.data, flags.first("wrong")) {
            suite.console.heading(&format!("testdata/{}/wrong", crate::files::name(data)));
        }
        // Stored and small cases go first, as they are quick.
        suite.cases.sort_by_key(|case| case.kind);
        flags.all("wrong").into_iter().try_for_each(|it| suite.judge_wrong_solution(it))
    })
}

impl Suite<'_, '_> {
    fn judge_solution(&mut self, solution: &Program) -> Result<()> {
        let Suite { flags, cases, maker, judge, console } = self;
        let is_taken = |case: &&Case| match &solution.only {
            Some(patterns) => {
                patterns.iter().any(|pattern| system::matches_pattern(pattern, &case.name))
            }
            None => true,
        };
        let cases: Vec<&Case> = cases.iter().filter(is_taken).collect();
        if cases.is_empty() {
            let name = solution.name();
            console.notes(&[format!("left out {name}: settings.txt gives it none of these cases")]);
            return Ok(());
        }
        console.heading(&flags.short(&solution.source));
        if !is_built(solution, Verdict::CompileError, flags, console)? {
            return Ok(());
        }
        let mut has_failed = false;
        for case in cases {
            if let Some(task) = maker.open(case, judge, console)? {
                let report = judge.judge(solution, &task)?;
                console.report(&case.name, &report);
                show_case(&report, &task, &judge.scratch.0, None, flags, console);
                has_failed |= report.verdict.blames_the_solution();
            }
        }
        if has_failed {
            show_warnings(solution, console);
        }
        Ok(())
    }

    /// Passes if a case rejects it.
    fn judge_wrong_solution(&mut self, wrong: &Program) -> Result<()> {
        let Suite { flags, cases, maker, judge, console } = self;
        if !is_built(wrong, Verdict::Fault, flags, console)? {
            return Ok(());
        }
        for case in cases {
            let task = match maker.open(case, judge, console)? {
                Some(task) => task,
                None => return Ok(()),
            };
            if judge.judge(wrong, &task)?.verdict.blames_the_solution() {
                let rejection = format!("  is rejected by {}", case.name);
                console.verdict(Verdict::Accepted, &wrong.name(), &rejection);
                return Ok(());
            }
        }
        console.verdict(
            Verdict::Fault,
            &wrong.name(),
            "  passes every case; add one that rejects it",
        );
        Ok(())
    }
}

/// Reports the `cargo test` that the shell has run.
pub fn report_unit_tests(flags: &Flags, console: &mut Console) -> Result<()> {
    let file = flags.work.join("unit-tests");
    let log = String::from_utf8_lossy(&fs::read(&file).map_err(about("read", &file))?).into_owned();
    console.heading("cargo test --workspace");
    if flags.work.join("unit-tests-passed").exists() {
        console.verdict(Verdict::Accepted, &format!("{} tests", count_passed(&log)), "");
    } else {
        console.verdict(Verdict::Fault, "cargo test", "");
        let lines: Vec<&str> = log.lines().filter(|line| !line.ends_with("... ok")).collect();
        lines[lines.len().saturating_sub(100)..].iter().for_each(|line| console.detail(line));
    }
    Ok(())
}

fn count_passed(log: &str) -> u64 {
    let results = log.lines().filter(|line| line.starts_with("test result"));
    results.filter_map(|line| line.split(' ').nth(3)?.parse::<u64>().ok()).sum()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_tests_of_every_target_are_counted() {
        let log = "test result: ok. 3 passed; 0 failed\ntest a b 7\ntest result: ok. 40 passed;";
        assert_eq!(super::count_passed(log), 43);
    }
}
