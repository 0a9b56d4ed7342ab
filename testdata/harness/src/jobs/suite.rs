//! Judges a problem's solutions on its cases, and checks that the cases reject its wrong solutions.

use super::job::{gather, Job};
use crate::cases::recipes::Recipe;
use crate::cases::{Case, Collection, Kind};
use crate::error::Result;
use crate::files;
use crate::judging::verdict::Verdict;
use crate::judging::Judge;
use crate::report::explain::{is_built, show_case, show_missing_checks, show_warnings};
use crate::report::Console;
use crate::running::program::{with_role, Language, Program, Role};
use std::sync::Arc;

struct Suite<'a> {
    job: &'a Job<'a>,
    judge: &'a Judge<'a>,
    cases: &'a [Arc<Case>],
}

pub fn judge(job: &Job, console: &mut Console) -> Result<()> {
    let mut all = gather(job.flags, job.problem)?;
    let kinds = [Kind::Stored, Kind::Small, Kind::Large];
    let cases = all.select(&job.flags.wanted, &kinds, &job.flags.extensions)?;
    job.report_empty_places(&all, cases.len(), console);
    if !cases.is_empty() {
        judge_cases(job, &all, &cases, console)?;
    }
    // This stands beside the final count, where it is not missed.
    job.report_left_out(&all, console);
    Ok(())
}

fn judge_cases(
    job: &Job,
    all: &Collection,
    cases: &[Arc<Case>],
    console: &mut Console,
) -> Result<()> {
    let programs = &job.build_for(cases, console)?;
    job.with_judge(programs, &all.cases, console, &mut |judge, console| {
        let suite = Suite { job, judge, cases };
        for solution in with_role(programs, Role::Solution) {
            suite.judge_solution(solution, console)?;
        }
        let wrong = with_role(programs, Role::WrongSolution);
        if let Some(folder) = wrong.first().and_then(|first| first.source.parent()) {
            console.heading(&files::short(folder));
        }
        for solution in wrong {
            suite.judge_wrong_solution(solution, console)?;
        }
        Ok(())
    })
}

impl Suite<'_> {
    fn judge_solution(&self, solution: &Program, console: &mut Console) -> Result<()> {
        let Suite { job, judge, .. } = *self;
        let mut cases = self.cases.to_vec();
        cases.retain(|case| solution.takes(&case.name));
        if cases.is_empty() {
            let name = solution.name();
            console.note(&format!("left out {name}: settings.txt gives it none of these cases"));
            return Ok(());
        }
        console.heading(&files::short(&solution.source));
        if !is_built(solution, Verdict::CompileError, console)? {
            return Ok(());
        }
        let mut has_failed = false;
        let mut has_crashed = false;
        for case in &cases {
            let ready = match job.open(case, judge, console)? {
                Some(ready) => ready,
                None => continue,
            };
            let report = judge.judge(solution, &ready)?;
            console.report(&case.name, &report);
            show_case(&report, &ready, &judge.scratch, None, judge.rules, console);
            if report.differs && case.recipe().map_or(false, Recipe::has_dash) {
                console.detail("note: ANSWER '-' means no answer only under --no-answer");
            }
            has_failed |= report.verdict.blames_the_solution();
            // A case with no answer has had the checks already.
            has_crashed |= report.verdict == Verdict::RuntimeError && ready.has_answer();
        }

        if has_crashed && solution.language() == Language::Compiled && !judge.rules.is_debug {
            console.note("--debug may show the reason for a crash, and its line");
        }
        if has_failed {
            show_warnings(solution, console);
        }
        show_missing_checks(solution, console)
    }

    /// Passes if a case rejects it.
    fn judge_wrong_solution(&self, wrong: &Program, console: &mut Console) -> Result<()> {
        if !is_built(wrong, Verdict::Fault, console)? {
            return Ok(());
        }
        // Stored and small cases go first, as they are quick.
        let mut cases = self.cases.to_vec();
        cases.sort_by_key(|case| case.kind);
        for case in &cases {
            let ready = match self.job.open(case, self.judge, console)? {
                Some(ready) => ready,
                None => return Ok(()),
            };
            if self.judge.judge(wrong, &ready)?.verdict.blames_the_solution() {
                let rejection = format!("  is rejected by {}, as it should be", case.name);
                console.verdict(Verdict::Accepted, &wrong.name(), &rejection);
                return Ok(());
            }
        }
        let advice = "  passes every case; add one that rejects it";
        console.verdict(Verdict::Fault, &wrong.name(), advice);
        Ok(())
    }
}
