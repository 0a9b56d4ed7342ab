//! `--stress` looks for a random case that the solution fails, and saves the smallest that it finds.
//!
//! The search has three stages. It ends at the first failure.
//!
//! 1. **Compare** small cases with a reference's answers, on every core.
//! 2. **Time** large cases, one program at a time. It needs `--size`.
//! 3. **Check** cases for overflows and bad indexes, on every core. Most have the largest size.
//!
//! One case goes through the files in this order:
//!
//! ```text
//! stages.rs      runs the three stages, and asks for case number k
//! plan.rs        gives that case its seed and its size
//! workers.rs     hands it to a free core, and takes the results in the order of k
//! trial.rs       runs the generator, a reference from references.rs, and the solution
//! summary.rs     counts it, if it passes
//! failure.rs     keeps it if it fails, and confirms the reference's answer
//! refine.rs      looks for a clearer or smaller failure, with the passes of shrink.rs
//! save.rs        shows and saves the failure that is left
//! ```
//!
//! generator.rs makes sure that the inputs really vary, as a pass would otherwise mean little.

mod failure;
mod generator;
mod plan;
mod references;
mod refine;
mod save;
mod shrink;
mod stages;
mod summary;
mod trial;
mod workers;

use super::job::{gather, Job};
use crate::cases::{Collection, MOST_SAMPLES};
use crate::error::{Error, Result};
use crate::files;
use crate::judging::verdict::Verdict;
use crate::judging::Judge;
use crate::report::explain::{is_built, show_case, show_missing_checks};
use crate::report::Console;
use crate::running::program::{with_role, Program, Role, DEFAULT_SIZE};
use failure::Keeper;
use references::References;
use stages::{Request, Search};
use std::time::{SystemTime, UNIX_EPOCH};
use trial::Trial;

pub fn stress(job: &Job, console: &mut Console) -> Result<()> {
    let all = gather(job.flags, job.problem)?;
    let programs = choose_programs(job)?;
    let request = Request {
        seed: job.flags.seed.unwrap_or_else(seed_from_clock),
        seconds: job.flags.seconds,
        largest: job.flags.size.unwrap_or_else(|| default_size(job, &programs)),
        has_size: job.flags.size.is_some(),
        is_debug: job.problem.rules.is_debug,
    };
    let name = files::short(&programs[0].source);
    console.heading(&format!("{name}, on random cases from seed {}", request.seed));

    let programs = job.build(programs, console)?;
    for program in &programs {
        let is_solution = program.role == Role::Solution;
        let verdict = if is_solution { Verdict::CompileError } else { Verdict::Fault };
        if !is_built(program, verdict, console)? {
            return Ok(());
        }
    }
    job.with_judge(&programs, &all.cases, console, &mut |judge, console| {
        search_and_report(job, &all, request, judge, console)
    })
}

fn search_and_report(
    job: &Job,
    all: &Collection,
    request: Request,
    judge: &Judge,
    console: &mut Console,
) -> Result<()> {
    let limits = job.problem.limits;
    let mut references = References::new(judge.programs);
    references.check_on_samples(all, limits, judge)?;

    let mut trials = Vec::new();
    for index in 0..workers::count(limits.memory) {
        trials.push(Trial::new(judge.for_worker(index)?, limits, request.seconds));
    }
    let mut search = Search::new(request, &mut trials, &mut references, console);
    let found = match search.run()? {
        Some(found) => found,
        None => {
            search.print_summary(limits);
            judge_samples(job, all, judge, console)?;
            return show_missing_checks(&judge.programs[0], console);
        }
    };

    let trial = &trials[found.worker];
    let mut keeper = Keeper::new(job, trial, &references, found.failure, console)?;
    keeper.check_reference_prints(request.seed)?;
    // The smallest failure so far is shown even if Ctrl-C ends this.
    let refined = refine::refine(&mut keeper, request);
    let failure = keeper.smallest;
    save::show_and_save(&failure, &judge.programs[0], all, job, console)?;
    refined
}

fn seed_from_clock() -> u64 {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    now.subsec_nanos().into()
}

/// The programs to use, with the solution first.
fn choose_programs(job: &Job) -> Result<Vec<Program>> {
    let rules = &job.problem.rules;
    let mut programs = job.problem.programs.clone();
    programs.retain(|program| {
        program.role != Role::Reference || !(rules.no_answer || is_the_solution(program, job))
    });
    if with_role(&programs, Role::Reference).is_empty() && !rules.is_answer_optional() {
        if let Some(itself) = solution_as_reference(job) {
            let name = itself.name();
            let cause = format!("{name} is the solution, so it cannot be its own reference");
            return Err(Error::Refused(format!("{cause}; give another with --reference FILE")));
        }
        return Err(missing("reference", "brute.rs", "--reference FILE or --no-answer", job));
    }
    if with_role(&programs, Role::Generator).is_empty() {
        return Err(missing("generator", "generate.rs", "--generator FILE", job));
    }
    // The cases of the check stage have no answer.
    let may_lack_answer = true;
    if rules.needs_checks(may_lack_answer) {
        programs[0].add_checks();
    }
    Ok(programs)
}

fn missing(tool: &str, file: &str, options: &str, job: &Job) -> Error {
    let advice = match &job.problem.data {
        Some(data) => format!("add {}, or give {options}", files::short(&data.join(file))),
        None => format!("give {options}"),
    };
    Error::Refused(format!("there is no {tool}: {advice}"))
}

fn is_the_solution(program: &Program, job: &Job) -> bool {
    files::real(&program.source) == files::real(&job.problem.programs[0].source)
}

/// If the solution under test is itself one of the problem's references, its entry among them.
fn solution_as_reference<'a>(job: &Job<'a>) -> Option<&'a Program> {
    let references = with_role(&job.problem.programs, Role::Reference);
    references.into_iter().find(|reference| is_the_solution(reference, job))
}

/// The largest size that can be compared. A reference under test gets no more than its own size.
fn default_size(job: &Job, programs: &[Program]) -> u64 {
    let size = References::new(programs).reach().unwrap_or(DEFAULT_SIZE);
    match solution_as_reference(job) {
        Some(reference) => size.min(reference.largest_size),
        None => size,
    }
}

/// The search runs even if the solution fails a sample, since it may find a smaller input. If it
/// finds none, that sample is the result.
fn judge_samples(job: &Job, all: &Collection, judge: &Judge, console: &mut Console) -> Result<()> {
    // A sample may be too large for a reference.
    if solution_as_reference(job).is_some() {
        return Ok(());
    }
    for sample in all.samples(judge.rules.is_interactive).into_iter().take(MOST_SAMPLES) {
        let ready = sample.files.ready(job.problem.limits);
        let report = judge.judge(&judge.programs[0], &ready)?;
        if !report.is_pass() {
            console.report(sample.name, &report);
            show_case(&report, &ready, &judge.scratch, None, judge.rules, console);
            break;
        }
    }
    Ok(())
}
