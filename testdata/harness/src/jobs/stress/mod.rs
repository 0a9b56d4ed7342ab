//! Compares a solution with references on random cases, and saves the smallest that it fails.

mod generator;
mod references;
mod refine;
mod search;
mod shrink;
mod sizes;
mod summary;
pub mod trial;

use super::job::{gather, Job};
use crate::cases::store::Draft;
use crate::cases::Collection;
use crate::error::{Error, Result};
use crate::files;
use crate::judging::verdict::Verdict;
use crate::judging::ReadyCase;
use crate::report::explain::{is_built, show_case, show_warnings};
use crate::report::{quote, Console};
use crate::running::program::{with_role, Program, Role};
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use trial::{Failure, Trial};

pub fn stress(job: &Job, console: &mut Console) -> Result<()> {
    let all = gather(job.flags, job.problem)?;
    let (programs, largest) = choose_programs(job)?;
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
        for reference in with_role(programs, Role::Reference) {
            references::check_on_samples(reference, &all, limits, judge)?;
        }
        let mut trial = Trial::new(limits, seconds, judge, console);
        search::search(job.flags, &all, &mut trial, seed, largest)?;
        // The smallest failure so far is saved even if Ctrl-C ends the shrinking.
        let shrunk = trial.refine(largest, Duration::from_secs(seconds / 2 + 2));
        if shrunk.is_ok() {
            check_reference(&mut trial, job)?;
        }
        if let Some(failure) = trial.smallest {
            save(&failure, &programs[0], &all, job, trial.console)?;
        }
        shrunk
    })
}

/// The programs to use, with the solution first, and the largest size to try. A solution that is
/// also listed as a reference is not its own reference, and by default is given no more than its
/// own size.
fn choose_programs(job: &Job) -> Result<(Vec<Program>, u64)> {
    let (problem, size) = (job.problem, job.flags.size);
    let solution = files::real(&problem.programs[0].source);
    let all =
        problem.programs.iter().filter(|it| !problem.rules.no_answer || it.role != Role::Reference);
    let is_itself =
        |it: &Program| it.role == Role::Reference && files::real(&it.source) == solution;
    let (itself, mut programs): (Vec<_>, Vec<_>) = all.cloned().partition(is_itself);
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
    if problem.rules.needs_checks(size.is_some()) {
        programs[0].add_checks();
    }
    Ok((programs, largest))
}

/// A brute force may overflow too, and its answer must then not be saved. So before the solution is
/// blamed for a wrong answer, the reference runs again with the checks of `--debug`.
fn check_reference(trial: &mut Trial, job: &Job) -> Result<()> {
    let failure = trial.smallest.as_ref().filter(|it| it.report.verdict == Verdict::WrongAnswer);
    if let Some((failure, reference)) = failure.and_then(|it| Some((it, it.reference?))) {
        let checked = Program { is_checked: true, ..reference.clone() };
        let checked = job.build(vec![checked], trial.console)?.remove(0);
        if checked.failure.is_none() {
            std::fs::copy(failure.folder.join("input"), &trial.input)?;
            let report = trial.judge.answer(&checked, trial.judge.scratch, trial.limits)?;
            if report.verdict == Verdict::RuntimeError {
                return trial.trust(reference, report, failure.size);
            }
        }
    }
    Ok(())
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
        let names = (1..).map(|number| format!("{}stress-{number}", all.prefix));
        Draft::new(&all.home, &input, answer.as_deref(), !rules.is_interactive)?.save(names)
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
    if let (Some(reference), Verdict::WrongAnswer) = (failure.reference, failure.report.verdict) {
        let advice = "if that is wrong, delete the saved case";
        console.detail(&format!("the answer is from {}; {advice}", reference.name()));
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
