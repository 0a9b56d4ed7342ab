//! Decides which folders hold a job's cases, and makes one collection of them.

use super::find::{self, Finder};
use super::loose::{self, Neighbours, Share};
use super::{data_files, order, recipes, Case, Collection};
use crate::error::Result;
use crate::files;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

/// Where to look for cases.
#[derive(Clone, Copy)]
pub enum Places<'a> {
    /// A problem's data folder.
    Problem(&'a Path),
    /// A source that belongs to no problem. The command gives it `tools`, and may name its cases.
    Beside {
        source: &'a Path,
        tools: &'a [&'a Path],
        are_cases_named: bool,
    },
    Named(&'a [PathBuf]),
}

/// `extensions` are those of the sources in any language.
pub fn gather(
    places: Places,
    is_answer_optional: bool,
    extensions: &[String],
) -> Result<Collection> {
    let search = || match places {
        Places::Problem(data) => in_problem(data, is_answer_optional, extensions),
        Places::Beside { source, tools, are_cases_named } => {
            let neighbours = Neighbours::of(source, extensions, tools);
            beside(source, &neighbours, are_cases_named, is_answer_optional)
        }
        Places::Named(folders) => in_named_folders(folders, is_answer_optional),
    };
    // Every fork costs more as the heap grows. glibc gives a thread its own heap, so the search's
    // many short-lived strings leave no holes between the copies that are kept.
    let all = thread::scope(|scope| scope.spawn(search).join()).expect("it does not panic")?;
    let cases = all.cases.iter().map(|case| Arc::new(Case::clone(case))).collect();
    Ok(Collection { cases, ..all })
}

fn in_problem(data: &Path, is_answer_optional: bool, extensions: &[String]) -> Result<Collection> {
    let mut finder = Finder::default();
    if data.exists() {
        finder.search(data, "")?;
    }
    if data.ends_with("testdata") {
        for folder in loose::usual_folders(&data.with_file_name("")) {
            finder.search(&folder, &format!("{}/", files::name(&folder)))?;
        }
    }
    data_files::leave_out_of_cases(&mut finder, data, extensions);
    finder.settle_doubts(is_answer_optional);

    let home = finish_search(&mut finder, data);
    recipes::read(&data.join(recipes::LIST), &mut finder.cases)?;
    Ok(collect(finder, home))
}

fn in_named_folders(folders: &[PathBuf], is_answer_optional: bool) -> Result<Collection> {
    let folders = without_repeats(folders);
    let mut finder = Finder::default();
    let mut empty_folders = Vec::new();
    for (folder, prefix) in folders.iter().zip(prefixes(&folders)) {
        // Each folder was asked for, so each must give cases by itself.
        let mut own = Finder::default();
        if !own.search(folder, &prefix)? {
            empty_folders.push(folder.clone());
        }
        own.settle_doubts(is_answer_optional);
        finder.cases.extend(own.cases);
        finder.notes.extend(own.notes);
    }
    let home = finish_search(&mut finder, &folders[0]);
    Ok(Collection { empty_folders, ..collect(finder, home) })
}

fn beside(
    source: &Path,
    neighbours: &Neighbours,
    are_cases_named: bool,
    is_answer_optional: bool,
) -> Result<Collection> {
    let own_folder = source.with_file_name("");
    let folders = without_repeats(&loose::usual_folders(&own_folder));
    let prefixes = prefixes(&folders);
    let mut finder = Finder::default();
    for (folder, prefix) in folders.iter().zip(&prefixes) {
        finder.search(folder, prefix)?;
    }
    let are_folders_empty = finder.count() == 0;
    finder.search_top(&own_folder, if are_folders_empty { "" } else { "./" })?;
    finder.settle_doubts(is_answer_optional);
    let are_all_beside = are_folders_empty && !finder.cases.is_empty();
    let top = if folders.is_empty() || are_all_beside { &own_folder } else { &folders[0] };

    // `test/1` is not named after test.py.
    let names: Vec<&str> = finder.cases.iter().map(|case| without(&prefixes, case)).collect();
    let needs_prefix = neighbours.needs_prefix(&names);
    match neighbours.share(&names) {
        Share::Everything => {}
        Share::Unproven => {
            let name = files::name(source);
            finder.notes.push(format!("all cases run, because none is named after {name}"));
        }
        Share::Proven if are_cases_named => {}
        Share::Proven => {
            let is_of_another =
                |case: &Case| neighbours.is_only_of_another(without(&prefixes, case));
            let (left_out, kept): (Vec<Case>, _) = finder.cases.drain(..).partition(is_of_another);
            finder.cases = kept;
            let inputs = left_out.iter().map(|case| case.input().into()).collect();
            finder.mention(inputs, "named after other source files");
        }
    }

    let prefix = if needs_prefix { files::stem(source) + "_" } else { String::new() };
    let home = finish_search(&mut finder, top);
    Ok(Collection { prefix, ..collect(finder, home) })
}

/// The case's name without its prefix.
fn without<'a>(prefixes: &[String], case: &'a Case) -> &'a str {
    prefixes.iter().find_map(|prefix| case.name.strip_prefix(prefix)).unwrap_or(&case.name)
}

fn without_repeats(folders: &[PathBuf]) -> Vec<PathBuf> {
    let mut seen = BTreeSet::new();
    let mut folders = folders.to_vec();
    folders.retain(|folder| seen.insert(files::real(folder)));
    folders
}

/// What the names of each folder's cases start with.
fn prefixes(folders: &[PathBuf]) -> Vec<String> {
    if folders.len() == 1 {
        return vec![String::new()];
    }
    folders.iter().map(|folder| files::short(folder) + "/").collect()
}

/// Gives the stored cases their final names. Returns the folder in which a new case belongs: that
/// of the first case, or else `top`.
fn finish_search(finder: &mut Finder, top: &Path) -> PathBuf {
    if finder.cases.first().map_or(false, is_in_kattis_package) {
        let advice = "give its limits and its comparison as options";
        finder.notes.push(format!("this package's YAML files are not read; {advice}"));
    }
    make_names_unique(&mut finder.cases);

    let depth = |case: &Case| case.name.matches('/').count();
    let first = finder.cases.iter().min_by_key(|case| (depth(case), order(case)));
    match first.and_then(|case| case.input().parent()) {
        Some(folder) => home_under(top, folder).into(),
        None => top.into(),
    }
}

fn collect(finder: Finder, home: PathBuf) -> Collection {
    let mut cases = finder.cases;
    cases.sort_by_cached_key(order);
    let cases = cases.into_iter().map(Arc::new).collect();
    Collection { cases, notes: finder.notes, home, ..Collection::default() }
}

fn is_in_kattis_package(case: &Case) -> bool {
    let mut folders = case.input().ancestors();
    folders.any(|folder| folder.ends_with("data") && folder.with_file_name("problem.yaml").exists())
}

/// The folder of an input, or the one above its `in` folder if it is in one.
fn home_under<'a>(top: &Path, folder: &'a Path) -> &'a Path {
    for above in folder.ancestors() {
        if above == top || !above.starts_with(top) {
            break;
        }
        if find::home_of(above) != above {
            return find::home_of(above);
        }
    }
    folder
}

/// Stored cases that would share a name are called by their inputs' paths.
fn make_names_unique(cases: &mut Vec<Case>) {
    // One folder that was asked for may lie in another.
    let mut inputs = BTreeSet::new();
    cases.retain(|case| inputs.insert(case.input().as_os_str().to_owned()));

    let mut uses: BTreeMap<String, usize> = BTreeMap::new();
    for case in cases.iter() {
        *uses.entry(case.name.clone()).or_default() += 1;
    }
    for case in cases {
        if uses[&case.name] > 1 {
            case.name = files::short(case.input());
        }
    }
}
