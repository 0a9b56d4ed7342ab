//! Times a problem's solution on its large cases, and another solution in turn with it.

use super::job::{gather, Job};
use crate::cases::Kind;
use crate::error::Result;
use crate::files;
use crate::judging::verdict::{Report, Verdict};
use crate::judging::{Judge, ReadyCase};
use crate::report::explain::{is_built, show_case, show_missing_checks};
use crate::report::{figures, Console, FIGURES_COLUMN, FIGURES_WIDTH};
use crate::running::program::{with_role, Program, Role};
use crate::running::usage::Usage;

const ROUNDS: usize = 5;

pub fn bench(job: &Job, console: &mut Console) -> Result<()> {
    let problem = job.problem;
    let mut all = gather(job.flags, problem)?;
    let title = match &problem.folder {
        Some(folder) => files::name(folder),
        None => files::short(&problem.programs[0].source),
    };
    console.heading(&format!("{title}: medians of {ROUNDS} runs"));

    // A problem with no large cases is timed on those that it has.
    let has_large = all.cases.iter().any(|case| case.kind >= Kind::Large);
    let kinds = if has_large { [Kind::Large, Kind::Bench] } else { [Kind::Stored, Kind::Small] };
    let cases = all.select(&job.flags.wanted, &kinds, &job.flags.extensions)?;
    job.report_empty_places(&all, cases.len(), console);
    job.report_left_out(&all, console);
    if cases.is_empty() {
        return Ok(());
    }

    let programs = &job.build_for(&cases, console)?;
    let solutions = with_role(programs, Role::Solution);
    for solution in &solutions {
        if !is_built(solution, Verdict::CompileError, console)? {
            return Ok(());
        }
    }
    console.line(&column_titles(&solutions));
    job.with_judge(programs, &all.cases, console, &mut |judge, console| {
        for case in &cases {
            if let Some(ready) = job.open(case, judge, console)? {
                bench_case(&case.name, &ready, judge, console)?;
            }
        }
        for solution in &solutions {
            show_missing_checks(solution, console)?;
        }
        Ok(())
    })
}

fn column_titles(solutions: &[&Program]) -> String {
    let mut titles = " ".repeat(FIGURES_COLUMN);
    for solution in solutions {
        let longest = FIGURES_WIDTH - 1;
        titles += &format!("{:>FIGURES_WIDTH$.longest$}", solution.name());
    }
    if solutions.len() == 2 {
        titles += "   ratio";
    }
    titles
}

/// Checks each program's answer once, then times them in turn, so that a busy machine slows both.
fn bench_case(name: &str, ready: &ReadyCase, judge: &Judge, console: &mut Console) -> Result<()> {
    let solutions = with_role(judge.programs, Role::Solution);
    let mut has_passed = |solution: &Program, report: &Report| {
        if report.is_pass() {
            console.details(&report.reasons);
        } else {
            console.report(&format!("{name} ({})", files::short(&solution.source)), report);
            show_case(report, ready, &judge.scratch, None, judge.rules, console);
        }
        report.is_pass()
    };

    let mut verdict = Verdict::Accepted;
    for solution in &solutions {
        let report = judge.judge(solution, ready)?;
        if !has_passed(solution, &report) {
            return Ok(());
        }
        verdict = report.verdict;
    }
    let mut runs = vec![Vec::new(); solutions.len()];
    for _ in 0..ROUNDS {
        for (solution, runs) in solutions.iter().zip(&mut runs) {
            let report = judge.time(solution, ready)?;
            if !has_passed(solution, &report) {
                return Ok(());
            }
            runs.push(report.usage);
        }
    }
    console.verdict(verdict, name, &row(&runs));
    Ok(())
}

/// Each program's medians and, for two, the second's time over the first's.
fn row(runs: &[Vec<Usage>]) -> String {
    let mut row = String::new();
    let mut microseconds = Vec::new();
    for runs in runs {
        let cpu = median(runs.iter().map(|run| run.cpu).collect());
        let resident = median(runs.iter().map(|run| run.resident).collect());
        row += &figures(Usage { cpu, resident });
        microseconds.push(cpu.as_micros().max(1) as f64);
    }
    if let [ours, theirs] = microseconds[..] {
        row += &format!("{:8.2}", theirs / ours);
    }
    row
}

fn median<T: Ord>(mut values: Vec<T>) -> T {
    values.sort();
    values.swap_remove(values.len() / 2)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    #[test]
    fn a_row_has_medians_and_the_second_time_over_the_first() {
        let run = |(milliseconds, megabytes): (u64, u64)| Usage {
            cpu: Duration::from_millis(milliseconds),
            resident: megabytes << 20,
        };
        let ours = [(90, 2), (10, 9), (40, 1), (20, 3), (70, 8)].map(run).to_vec();
        let shown = row(&[ours, vec![run((100, 1)); 5]]);
        let words: Vec<&str> = shown.split_whitespace().collect();
        assert_eq!(words.join(" "), "40.0 ms 3.0 MB 100.0 ms 1.0 MB 2.50");
    }
}
