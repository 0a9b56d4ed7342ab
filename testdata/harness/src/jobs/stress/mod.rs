//! Compares a solution with references on random cases, and saves the smallest that it fails.

mod shrink;
mod sizes;
mod trial;

use super::job::Job;
use crate::cases::store::Draft;
use crate::cases::{Case, Collection, Source};
use crate::error::{Error, Result};
use crate::files;
use crate::judging::verdict::{Report, Verdict};
use crate::judging::{Judge, ReadyCase};
use crate::report::explain::{is_built, show_case, show_warnings};
use crate::report::{quote, Console};
use crate::running::process::Limits;
use crate::running::program::{with_role, Program, Role};
use crate::system;
use sizes::Sizes;
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use trial::{Failure, Trial, Try};

const DEFAULT_SIZE: u64 = 100;
/// More would delay the search, in a folder with many cases.
const MOST_SAMPLES: usize = 20;

pub fn stress(job: &Job, console: &mut Console) -> Result<()> {
    let all = job.gather()?;
    let (programs, largest_size) = choose_programs(job)?;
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
            if !passes_samples(reference, is_largest, &all.cases, limits, judge, console)? {
                return Ok(());
            }
        }
        let mut trial = Trial::new(programs, limits, judge, console)?;
        if !search(&mut trial, seed, largest_size, Duration::from_secs(seconds))? {
            return Ok(());
        }
        // The smallest failure so far is saved even if Ctrl-C ends the shrinking.
        let shrunk = trial.shrink(Duration::from_secs(seconds / 2 + 2));
        if let Some(failure) = trial.smallest {
            save(&failure, &programs[0], &all, job, console)?;
        }
        shrunk
    })
}

/// The programs to use, with the solution first, and the largest size to try. A solution that is
/// also listed as a reference is not its own reference, and is given no more than its own size.
fn choose_programs(job: &Job) -> Result<(Vec<Program>, u64)> {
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
    let largest = match with_role(&programs, Role::Reference).iter().map(|it| it.largest_size).max()
    {
        Some(largest) => largest,
        None if problem.rules.is_answer_optional() => size.unwrap_or(DEFAULT_SIZE),
        None => return missing("reference", "brute.rs", "--reference FILE or --no-answer"),
    };
    if with_role(&programs, Role::Generator).is_empty() {
        return missing("generator", "generate.rs", "--generator FILE");
    }
    match size.or_else(|| itself.first().map(|it| it.largest_size.min(largest))) {
        Some(size) if size > largest => Err(Error::Refused(format!(
            "no reference goes up to --size {size}; raise 'reference up to {largest}' in {}, \
            or give --reference or --no-answer",
            in_data("settings.txt").unwrap_or_default()
        ))),
        size => Ok((programs, size.unwrap_or(largest))),
    }
}

/// A wrong reference's answer, once saved, would fail every right solution. So the reference must
/// not give a wrong answer to a sample. A sample may be too large for it, so TLE is allowed. A crash
/// is allowed too, unless this is the reference for the largest sizes and it passes no sample.
fn passes_samples(
    reference: &Program,
    is_largest: bool,
    cases: &[Arc<Case>],
    limits: Limits,
    judge: &Judge,
    console: &mut Console,
) -> Result<bool> {
    let leaf = |case: &Case| case.name.rsplit('/').next().unwrap_or("").to_ascii_lowercase();
    let is_sample = |case: &Case| {
        leaf(case).starts_with("sample")
            || leaf(case).starts_with("example")
            || case.name.contains("sample/")
    };
    let is_ours = |case: &Case| ["stress-", "added-"].iter().any(|it| leaf(case).starts_with(it));
    let has_samples = cases.iter().any(|case| is_sample(case));
    let is_tried = |case: &&Arc<Case>| is_sample(case) || (!has_samples && !is_ours(case));
    let (mut crash, mut has_passed) = (None, false);
    for case in cases.iter().filter(is_tried).take(MOST_SAMPLES) {
        let ready = match &case.source {
            Source::Stored(files) if files[1].existed() => {
                ReadyCase { files: files.clone(), limits }
            }
            _ => continue,
        };
        let report = judge.judge(reference, &ready)?;
        match report.verdict {
            Verdict::Accepted => {
                console.details(&report.reasons);
                has_passed = true;
            }
            Verdict::WrongAnswer => {
                blame(reference, "is wrong on", case, report, console);
                return Ok(false);
            }
            Verdict::RuntimeError if is_largest => {
                crash = crash.or(Some((case, judge.with_errors(report))));
            }
            Verdict::TimeLimit => break,
            _ => {}
        }
    }
    match crash {
        Some((case, report)) if !has_passed => blame(reference, "failed on", case, report, console),
        _ => return Ok(true),
    }
    Ok(false)
}

fn blame(reference: &Program, what: &str, case: &Case, report: Report, console: &mut Console) {
    let title = format!("the reference {} {what} {}", reference.name(), case.name);
    console.report(&title, &Report { verdict: Verdict::Fault, ..report });
    console.detail(
        "Fix the reference or the expected output. If the case is too large for the reference, \
        rename the case so that its name does not start with 'sample'.",
    );
}

/// Returns whether it found a failure.
fn search(trial: &mut Trial, seed: u64, largest_size: u64, time: Duration) -> Result<bool> {
    let (start, mut sizes) = (system::time_awake(), Sizes::up_to(largest_size));
    let (mut reached, mut passed, mut elapsed) = (1, 0, 0.0);
    while elapsed < 1.0 {
        let (number, size) = sizes.next(elapsed);
        trial.console.progress(&format!("{passed} passed, now at size {size}"));
        match trial.try_seed(seed + number, size)? {
            Try::Passed => (passed, reached) = (passed + 1, reached.max(size)),
            Try::Failed => {
                trial.console.passed = passed;
                return Ok(true);
            }
            Try::ToolFailed => return Ok(false),
        }
        elapsed = (system::time_awake() - start).as_secs_f64() / time.as_secs_f64();
    }
    let summary = format!("{passed} random cases, of sizes 1 to {reached}");
    trial.console.verdict(trial.judge.rules.pass(false), &summary, "");
    if reached < largest_size {
        let advice = "raise --seconds, or use faster tools";
        trial.console.notes(&[format!("there was no time to reach size {largest_size}; {advice}")]);
    }
    trial.console.passed = passed;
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
        Draft::new(&all.home, &input, answer.as_deref())?.save(names)
    });
    let name =
        saved.as_ref().map_or("stress".into(), |input| files::name(&input.with_extension("")));
    console.report(&name, &failure.report);
    show_case(&failure.report, &ready, &failure.folder, Some(&failure.origin), rules, console);
    show_warnings(solution, console);
    let saved = saved?;
    if let Some(reference) = &failure.reference {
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
