//! Shows a failure, and saves it as a case. An answer is saved only if it is confirmed.

use super::failure::{Answer, Failure, CLEAR_EXCESS};
use crate::cases::store::Draft;
use crate::cases::Collection;
use crate::error::Result;
use crate::files;
use crate::jobs::job::Job;
use crate::judging::verdict::Verdict;
use crate::report::explain::{show_case, show_warnings};
use crate::report::{quote, Console};
use crate::running::program::Program;
use std::path::PathBuf;

pub fn show_and_save(
    failure: &Failure,
    solution: &Program,
    all: &Collection,
    job: &Job,
    console: &mut Console,
) -> Result<()> {
    if !failure.is_proven() {
        show_unproven(failure, job, console);
        return Ok(());
    }
    // The failure is shown even if it cannot be saved.
    let saved = save(failure, all, job);
    let name = match &saved {
        Ok(input) => files::stem(input),
        Err(_) => "stress".into(),
    };
    console.report(&name, &failure.report);
    show_files(failure, job, console);
    show_warnings(solution, console);
    let saved = saved?;

    if failure.excess < CLEAR_EXCESS {
        console.detail("note: no case was far over the limit, so this one may pass another time");
    }
    if let (Answer::Confirmed(reference), Verdict::WrongAnswer) =
        (&failure.answer, failure.report.verdict)
    {
        let name = reference.name();
        console
            .detail(&format!("the answer is from {name}; if that is wrong, delete the saved case"));
    }
    console.detail(&format!("saved as {}; to replay it:", files::short(&saved)));
    let is_in_problem = job.problem.data.as_ref() == Some(&all.home);
    let case = if is_in_problem { name } else { files::short(&saved) };
    console.detail(&format!("  {}", replay_command(&job.flags.replay, &case)));
    Ok(())
}

/// The outputs differ, but it is not known which of them is wrong.
fn show_unproven(failure: &Failure, job: &Job, console: &mut Console) {
    match &failure.answer {
        Answer::Refuted(reference, reasons) => {
            let name = reference.name();
            let title =
                format!("the reference {name} differs from the solution, and fails a check");
            console.verdict(Verdict::Fault, &title, "");
            console.details(&failure.report.reasons);
            show_files(failure, job, console);
            console.detail(&format!("nothing is saved, since the checks stop {name}:"));
            console.details(reasons);
        }
        Answer::Unconfirmed(reference, reasons) => {
            console.report("stress", &failure.report);
            show_files(failure, job, console);
            let name = reference.name();
            console
                .detail(&format!("nothing is saved, since {name} was not checked for overflows:"));
            console.details(reasons);
        }
        Answer::None | Answer::Confirmed(_) => {}
    }
}

fn show_files(failure: &Failure, job: &Job, console: &mut Console) {
    let origin = match failure.shrunk_from {
        Some(origin) => format!("shrunk from {}", origin.command_line()),
        None => format!("from {}", failure.origin.command_line()),
    };
    let case = failure.case(job.problem.limits);
    let folder = &failure.folder.0;
    show_case(&failure.report, &case, folder, Some(&origin), &job.problem.rules, console);
}

/// Returns the saved input.
fn save(failure: &Failure, all: &Collection, job: &Job) -> Result<PathBuf> {
    let case = failure.case(job.problem.limits);
    let input = files::read(case.input())?;
    let mut answer = None;
    if matches!(failure.answer, Answer::Confirmed(_)) {
        answer = Some(files::read(case.expected())?);
    }
    // An interactive case needs no mark, as it never needs an answer.
    let needs_mark = !job.problem.rules.is_interactive;
    let draft = Draft::new(&all.home, &input, answer.as_deref(), needs_mark)?;
    draft.save((1..).map(|number| format!("{}stress-{number}", all.prefix)))
}

/// In `words`, an empty one stands for the case.
fn replay_command(words: &[String], case: &str) -> String {
    let mut quoted = Vec::new();
    for word in words {
        quoted.push(quote(if word.is_empty() { case } else { word }));
    }
    quoted.join(" ")
}
