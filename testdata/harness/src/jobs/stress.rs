//! Compares a solution with references on random cases, and saves the smallest that it fails.

use super::trial::{Failure, Trial, Try};
use crate::cases::generate::generator;
use crate::cases::store::Draft;
use crate::cases::{Case, Collection, Source};
use crate::console::{quote, Console};
use crate::error::{Error, Result};
use crate::files;
use crate::flags::Flags;
use crate::judging::explain::{is_built, show_case, show_warnings};
use crate::judging::verdict::{Report, Verdict};
use crate::judging::{Judge, Task};
use crate::running::program::Program;
use crate::system;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

const TRIES_PER_SIZE: u64 = 12;

pub fn stress(flags: &Flags, console: &mut Console) -> Result<()> {
    let (all, solution) = (super::gather(flags)?, flags.all("solution")[0]);
    let (references, largest_size) = choose_references(flags, solution)?;
    let seed = flags.seed.unwrap_or_else(|| {
        SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.subsec_nanos().into())
    });
    let name = flags.short(&solution.source);
    console.heading(&format!("{name}, on random cases from seed {seed}"));
    if !is_built(solution, Verdict::CompileError, flags, console)? {
        return Ok(());
    }
    let generator = generator(flags)?;
    for tool in [generator].iter().chain(&references) {
        if !is_built(tool, Verdict::Fault, flags, console)? {
            return Ok(());
        }
    }
    super::with_judge(flags, all.files(&[]), console, |judge, console| {
        for reference in &references {
            let is_largest = references.iter().all(|it| it.largest_size <= reference.largest_size);
            if !passes_samples(reference, is_largest, &all.cases, flags, judge, console)? {
                return Ok(());
            }
        }
        let mut trial = Trial::new(flags, judge, console, generator, references, seed)?;
        if !search(&mut trial, largest_size)? {
            return Ok(());
        }
        // Whatever cuts the shrinking short, the smallest failure so far is saved.
        let shrunk = trial.shrink(Duration::from_secs(flags.seconds.unwrap_or(10) / 2 + 2));
        if let Some(failure) = trial.smallest {
            save(&failure, &all, flags, console)?;
        }
        shrunk
    })
}

/// The references other than the solution itself, and the largest size to try. A solution that is
/// listed as a reference is given no more than its own size.
fn choose_references<'a>(flags: &'a Flags, solution: &Program) -> Result<(Vec<&'a Program>, u64)> {
    let is_solution = |it: &&Program| files::real(&it.source) == files::real(&solution.source);
    let (itself, others): (Vec<_>, Vec<_>) =
        flags.all("reference").into_iter().partition(is_solution);
    let problem = flags.data.as_ref().map(|data| format!("testdata/{}", files::name(data)));
    let largest = match (others.iter().map(|it| it.largest_size).max(), &problem) {
        (Some(largest), _) => largest,
        _ if flags.is_interactive => flags.size.unwrap_or(100),
        (None, Some(problem)) => {
            let ways = format!("add {problem}/brute.rs, or give --reference");
            return Err(Error::Refused(format!("there is no reference: {ways}")));
        }
        _ => return Err(Error::Refused("there is no reference: give --reference FILE".into())),
    };
    match flags.size.or_else(|| itself.first().map(|it| it.largest_size.min(largest))) {
        Some(size) if size > largest => Err(Error::Refused(format!(
            "no reference goes up to --size {size}; raise 'reference up to {largest}' in \
            {}/settings.txt, or give --reference",
            problem.unwrap_or_default()
        ))),
        size => Ok((others, size.unwrap_or(largest))),
    }
}

/// A wrong reference's answer, once saved, would fail every right solution. A sample may just be too
/// large for it, though. So being slow does not count, and crashing only does if it is meant for
/// the largest sizes and passes no sample at all.
fn passes_samples(
    reference: &Program,
    is_largest: bool,
    cases: &[Case],
    flags: &Flags,
    judge: &mut Judge,
    console: &mut Console,
) -> Result<bool> {
    let leaf = |case: &Case| case.name.rsplit('/').next().unwrap_or("").to_ascii_lowercase();
    let is_sample = |case: &Case| {
        leaf(case).starts_with("sample")
            || leaf(case).starts_with("example")
            || case.name.contains("sample/")
    };
    let has_samples = cases.iter().any(is_sample);
    let is_tried =
        |case: &&Case| is_sample(case) || (!has_samples && !leaf(case).starts_with("stress-"));
    let (mut crash, mut has_passed) = (None, false);
    for case in cases.iter().filter(is_tried).take(20) {
        let task = match &case.source {
            Source::Stored { input, expected } if expected.exists() => {
                Task { input: input.clone(), expected: expected.clone(), limits: flags.limits }
            }
            _ => continue,
        };
        let report = judge.judge(reference, &task)?;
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

fn blame(reference: &Program, deed: &str, case: &Case, report: Report, console: &mut Console) {
    let title = format!("the reference {} {deed} {}", reference.name(), case.name);
    console.report(&title, &Report { verdict: Verdict::Fault, ..report });
    console.detail(
        "mend it, or the case; if that is too large for it, let only small ones be sample*",
    );
}

/// Returns whether it found a failure.
fn search(trial: &mut Trial, largest_size: u64) -> Result<bool> {
    let end = system::time_awake() + Duration::from_secs(trial.flags.seconds.unwrap_or(10));
    let (mut size, mut reached, mut passed) = (1, 1, 0);
    while passed == 0 || system::time_awake() < end {
        trial.console.progress(&format!("{passed} passed, now at size {size}"));
        match trial.try_next_seed(size)? {
            Try::Passed => (passed, reached) = (passed + 1, reached.max(size)),
            Try::Failed => {
                trial.console.passed = passed;
                return Ok(true);
            }
            Try::ToolFailed => return Ok(false),
        }
        if passed % TRIES_PER_SIZE == 0 {
            size = next_size(size, largest_size);
        }
    }
    let summary = format!("{passed} random cases, of sizes 1 to {reached}");
    trial.console.verdict(Verdict::Accepted, &summary, "");
    trial.console.passed = passed;
    Ok(false)
}

/// About an eighth more, and after the largest the smallest again.
fn next_size(size: u64, largest: u64) -> u64 {
    match size >= largest {
        true => 1,
        false => largest.min(size + size / 8 + 1),
    }
}

fn save(failure: &Failure, all: &Collection, flags: &Flags, console: &mut Console) -> Result<()> {
    let task = Task::in_folder(&failure.folder, flags.limits);
    let saved = files::read(&task.input).and_then(|input| {
        let answer = task.expected.exists().then(|| files::read(&task.expected)).transpose()?;
        let names = (1..).map(|number| format!("stress-{number}"));
        Draft::new(&all.home, &input, answer.as_deref())?.save(names)
    });
    let name =
        saved.as_ref().map_or("stress".into(), |input| files::name(&input.with_extension("")));
    console.report(&name, &failure.report);
    show_case(&failure.report, &task, &failure.folder, Some(&failure.origin), flags, console);
    show_warnings(flags.all("solution")[0], console);
    let saved = saved?;
    if let Some(reference) = &failure.reference {
        console.detail(&format!(
            "the answer is from {reference}; if that is wrong, delete the saved case"
        ));
    }
    console.detail(&format!("saved as {}; to replay it:", flags.short(&saved)));
    let path = saved.strip_prefix(&flags.here).unwrap_or(&saved).display().to_string();
    let mut words = flags.replay.clone();
    words.insert(2, if flags.data.as_ref() == Some(&all.home) { name } else { path });
    let words: Vec<String> = words.iter().map(|word| quote(word)).collect();
    console.detail(&format!("  {}", words.join(" ")));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::next_size;

    #[test]
    fn sizes_grow_by_an_eighth_and_start_again() {
        assert_eq!([1, 7, 8, 80, 95, 100].map(|size| next_size(size, 100)), [2, 8, 10, 91, 100, 1]);
    }
}
