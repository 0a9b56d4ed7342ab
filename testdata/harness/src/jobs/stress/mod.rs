//! Compares a solution with references on random cases, and saves the smallest that it fails.

mod references;
mod shrink;
mod sizes;
mod summary;
mod trial;

use super::job::Job;
use crate::cases::store::Draft;
use crate::cases::Collection;
use crate::error::{Error, Result};
use crate::files;
use crate::judging::verdict::Verdict;
use crate::judging::ReadyCase;
use crate::report::explain::{is_built, show_case, show_warnings};
use crate::report::{quote, Console};
use crate::running::program::{with_role, Program, Role};
use crate::system;
use references::passes_samples;
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use summary::Summary;
use trial::{Failure, Trial, Try};

pub fn stress(job: &Job, console: &mut Console) -> Result<()> {
    let all = job.gather()?;
    let (programs, compared, largest) = choose_programs(job)?;
    let seed = job.flags.seed.unwrap_or_else(|| {
        SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.subsec_nanos().into())
    });
    let name = files::short(&programs[0].source);
    console.heading(&format!("{name}, on random cases from seed {seed}"));
    let programs = &job.build(programs, console)?;
    for program in programs {
        let is_solution = program.role == Role::Solution;
        let verdict = if is_solution { Verdict::CompileError } else { Verdict::Fault };
        if !is_built(program, verdict, console)? {
            return Ok(());
        }
    }
    let (limits, seconds) = (job.problem.limits, job.flags.seconds);
    job.with_judge(programs, &all.cases, console, &mut |judge, console| {
        let references = with_role(programs, Role::Reference);
        for reference in &references {
            let is_largest = references.iter().all(|it| it.largest_size <= reference.largest_size);
            if !passes_samples(reference, is_largest, &all, limits, judge, console)? {
                return Ok(());
            }
        }
        let mut trial = Trial::new(programs, limits, judge, console)?;
        if !search(&mut trial, seed, compared, largest, Duration::from_secs(seconds))? {
            return Ok(());
        }
        // The smallest failure so far is saved even if Ctrl-C ends the shrinking.
        let shrunk = trial.refine(largest, Duration::from_secs(seconds / 2 + 2));
        if let Some(failure) = trial.smallest {
            save(&failure, &programs[0], &all, job, console)?;
        }
        shrunk
    })
}

/// The programs to use, with the solution first; the largest size to compare; and the largest to
/// try. A solution that is also listed as a reference is not its own reference, and by default is
/// given no more than its own size.
fn choose_programs(job: &Job) -> Result<(Vec<Program>, u64, u64)> {
    let (problem, size) = (job.problem, job.flags.size);
    let solution = files::real(&problem.programs[0].source);
    let all =
        problem.programs.iter().filter(|it| !problem.rules.no_answer || it.role != Role::Reference);
    let is_itself =
        |it: &Program| it.role == Role::Reference && files::real(&it.source) == solution;
    let (itself, programs): (Vec<_>, Vec<_>) = all.cloned().partition(is_itself);
    let in_data = |name| problem.data.as_ref().map(|data| files::short(&data.join(name)));
    let missing = |what, file, flags| {
        let file = in_data(file).map_or(String::new(), |file| format!("add {file}, or "));
        Err(Error::Refused(format!("there is no {what}: {file}give {flags}")))
    };
    let reach = match with_role(&programs, Role::Reference).iter().map(|it| it.largest_size).max() {
        Some(reach) => reach,
        None if problem.rules.is_answer_optional() => sizes::SMALL,
        None => return missing("reference", "brute.rs", "--reference FILE or --no-answer"),
    };
    if with_role(&programs, Role::Generator).is_empty() {
        return missing("generator", "generate.rs", "--generator FILE");
    }
    let largest =
        size.unwrap_or_else(|| itself.first().map_or(reach, |it| it.largest_size.min(reach)));
    Ok((programs, if problem.rules.no_answer { 0 } else { reach.min(largest) }, largest))
}

/// Returns whether it found a failure.
fn search(
    trial: &mut Trial,
    seed: u64,
    compared: u64,
    largest: u64,
    time: Duration,
) -> Result<bool> {
    let mut summary = Summary::default();
    for mut sweep in sizes::sweeps(compared, largest) {
        let mut now = system::time_awake().as_secs_f64();
        let (end, mut seconds_per_case) = (now + time.as_secs_f64() * sweep.share, 0.0);
        while now < end {
            let size = sweep.next((end - now) / seconds_per_case);
            trial.console.progress(&format!("{} passed, now at size {size}", summary.passed));
            // A slower machine skips cases, and this still gives it the same seeds for each size.
            match trial
                .try_seed(seed + (size - 1) % 1000 * 1000 + summary.cases_of_size(size), size)?
            {
                Try::Passed(report) => summary.add(size, trial.input_bytes(), &report),
                Try::Failed => {
                    trial.console.passed = summary.passed;
                    return Ok(true);
                }
                Try::Skipped => return Ok(false),
            }
            // The average follows the latest cases, as they slow down with the size.
            let seconds = system::time_awake().as_secs_f64() - now;
            let weight = if seconds_per_case == 0.0 { 1.0 } else { 0.25 };
            (now, seconds_per_case) =
                (now + seconds, seconds_per_case + weight * (seconds - seconds_per_case));
        }
    }
    summary.print(compared, largest, trial.limits, trial.console);
    trial.console.passed = summary.passed;
    Ok(false)
}

fn save(
    failure: &Failure,
    solution: &Program,
    all: &Collection,
    job: &Job,
    console: &mut Console,
) -> Result<()> {
    let (ready, rules) =
        (ReadyCase::in_folder(&failure.folder, job.problem.limits), &job.problem.rules);
    let saved = files::read(ready.input()).and_then(|input| {
        let answer = ready.has_answer().then(|| files::read(ready.expected())).transpose()?;
        let names = (1..).map(|number| format!("stress-{number}"));
        Draft::new(&all.home, &input, answer.as_deref(), failure.unanswered)?.save(names)
    });
    let name =
        saved.as_ref().map_or("stress".into(), |input| files::name(&input.with_extension("")));
    console.report(&name, &failure.report);
    show_case(&failure.report, &ready, &failure.folder, Some(&failure.origin), rules, console);
    show_warnings(solution, console);
    let saved = saved?;
    if failure.excess < trial::CLEAR_EXCESS {
        console.detail("note: no case was far over the limit, so this one may pass another time");
    }
    if let (Some(reference), Verdict::WrongAnswer) = (&failure.reference, failure.report.verdict) {
        console.detail(&format!(
            "the answer is from {reference}; if that is wrong, delete the saved case"
        ));
    }
    console.detail(&format!("saved as {}; to replay it:", files::short(&saved)));
    let case =
        if job.problem.data.as_ref() == Some(&all.home) { name } else { files::short(&saved) };
    let words =
        job.flags.replay.iter().map(|word| quote(if word.is_empty() { &case } else { word }));
    let words: Vec<String> = words.collect();
    console.detail(&format!("  {}", words.join(" ")));
    Ok(())
}
