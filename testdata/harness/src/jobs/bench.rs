//! Times a problem's solution on its large cases, and another solution in turn with it.

use super::job::{gather, Job};
use crate::cases::Kind;
use crate::error::Result;
use crate::files;
use crate::judging::verdict::Verdict;
use crate::judging::{Judge, ReadyCase};
use crate::report::explain::{is_built, show_case, show_missing_checks};
use crate::report::{figures, Console};
use crate::running::program::{with_role, Role};
use crate::running::usage::Usage;

const ROUNDS: usize = 5;

pub fn bench(job: &Job, console: &mut Console) -> Result<()> {
    let (mut all, problem) = (gather(job.flags, job.problem)?, job.problem);
    let folder = problem.folder.as_deref();
    let title = folder.map_or_else(|| files::short(&problem.programs[0].source), files::name);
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
    let (solutions, mut columns) = (with_role(programs, Role::Solution), " ".repeat(34));
    for solution in &solutions {
        if !is_built(solution, Verdict::CompileError, console)? {
            return Ok(());
        }
        columns += &format!("{:>23.22}", solution.name());
    }
    console.line(&(columns + if solutions.len() == 2 { "   ratio" } else { "" }));
    job.with_judge(programs, &all.cases, console, &mut |judge, console| {
        for case in &cases {
            if let Some(ready) = job.open(case, judge, console)? {
                bench_case(&case.name, &ready, judge, console)?;
            }
        }
        solutions.iter().try_for_each(|solution| show_missing_checks(solution, console))
    })
}

/// Checks each program's answer once, then times them in turn, so that a busy machine slows both.
fn bench_case(name: &str, ready: &ReadyCase, judge: &Judge, console: &mut Console) -> Result<()> {
    let solutions = with_role(judge.programs, Role::Solution);
    let (mut runs, mut verdict) = (vec![Vec::new(); solutions.len()], Verdict::Accepted);
    for round in 0..=ROUNDS {
        for (solution, runs) in solutions.iter().zip(&mut runs) {
            let report = if round == 0 {
                judge.judge(solution, ready)
            } else {
                judge.time(solution, ready)
            }?;
            if !report.is_pass() {
                console.report(&format!("{name} ({})", files::short(&solution.source)), &report);
                show_case(&report, ready, &judge.scratch, None, judge.rules, console);
                return Ok(());
            }
            console.details(&report.reasons);
            match round {
                0 => verdict = report.verdict,
                _ => runs.push(report.usage),
            }
        }
    }
    console.verdict(verdict, name, &row(&runs));
    Ok(())
}

/// Each program's medians and, for two, the second's time over the first's.
fn row(runs: &[Vec<Usage>]) -> String {
    let medians: Vec<Usage> = runs
        .iter()
        .map(|runs| Usage {
            cpu: median(runs.iter().map(|run| run.cpu).collect()),
            resident: median(runs.iter().map(|run| run.resident).collect()),
        })
        .collect();
    let mut row: String = medians.iter().map(|&usage| figures(usage)).collect();
    if let [ours, theirs] = medians[..] {
        let [ours, theirs] = [ours, theirs].map(|usage| usage.cpu.as_micros().max(1) as f64);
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
