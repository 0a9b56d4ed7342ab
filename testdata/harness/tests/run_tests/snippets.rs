//! `--snippet` and testdata/snippets/refresh, on the real library and on a small one.

use crate::checkout::{repository, Checkout};
use crate::support::{self, Run};
use std::fs;
use std::process::Command;

fn run_tests(arguments: &[&str]) -> Run {
    support::run(Command::new(repository().join("run_tests.sh")).args(arguments), "")
}

fn snippet(name: &str) -> String {
    run_tests(&["--snippet", name]).stdout
}

/// The listed snippets, without any that a user has added.
fn library_snippets() -> Vec<String> {
    let listing = run_tests(&["--snippet"]).stdout;
    let names = listing.lines().filter_map(|line| line.split(' ').next());
    let has_file = |name: &&str| repository().join(format!("testdata/snippets/{name}.rs")).exists();
    names.filter(has_file).map(String::from).collect()
}

/// Compiles a program, which must give no warning, and returns a way to run it.
fn compile(checkout: &Checkout, source: &str) -> Command {
    checkout.write("pasted.rs", source);
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition", "2021", "pasted.rs"]).current_dir(&checkout.root);
    support::output_of(&mut rustc, "");
    Command::new(checkout.root.join("pasted"))
}

/// Compiles the modules with a `main` of these statements, and runs it.
fn assert_runs(modules: &str, statements: &str) {
    let checkout = Checkout::new();
    let mut program = compile(&checkout, &format!("{modules}fn main() {{\n{statements}}}"));
    support::output_of(&mut program, "");
}

#[test]
fn each_snippet_brings_its_docs_and_its_example_runs() {
    let names = library_snippets();
    for released in
        ["scanner", "kuhn", "matching", "max_flow", "push_relabel", "min_cost_flow", "random"]
    {
        assert!(names.iter().any(|name| name == released));
    }

    let mut modules = String::new();
    let mut examples = String::new();
    for name in &names {
        let text = snippet(name);
        for section in ["Constraints", "Complexity", "Example"] {
            assert!(text.contains(&format!("/// # {section}\n")), "{name} has no {section}");
        }
        let example = text.split("/// ```\n").nth(1).unwrap().replace("///", "");
        assert!(example.contains("assert"));
        examples += &format!("{{\n{example}}}\n");
        modules += &text;
    }
    assert_runs(&modules, &examples);

    run_tests(&["--snippet", "console"]).is_refused("there is no snippet 'console'");
}

fn guide() -> String {
    fs::read_to_string(repository().join("docs/snippets.md")).unwrap()
}

/// The complete program, and then the recipes.
fn code_in_the_guide() -> Vec<String> {
    let code = |block: &str| block.split("```").next().unwrap().to_string();
    guide().split("```rust\n").skip(1).map(code).collect()
}

#[test]
fn both_library_checker_programs_work() {
    let short = code_in_the_guide().remove(0) + &snippet("scanner") + &snippet("matching");
    let tuned = include_str!("../../../snippets/examples/bipartite_matching.rs")
        .replace("use snippets::matching;", &snippet("matching"));
    for source in [short, tuned] {
        let checkout = Checkout::new();
        let mut program = compile(&checkout, &source);
        let input = "3 12 4\r\n0 0\r\n0 11\r\n1 0\r\n2 0";
        assert_eq!(support::output_of(&mut program, input), "2\n0 11\n1 0\n");
        assert_eq!(support::output_of(&mut program, "1 1 0\n"), "0\n");
    }
}

#[test]
fn the_recipes_in_the_guide_work() {
    let mut recipes = code_in_the_guide().split_off(1);
    // The tests of stress run the generator's recipe.
    recipes.retain(|recipe| !recipe.contains("random."));
    assert!(recipes.len() >= 3);
    assert!(recipes.iter().all(|recipe| recipe.contains("assert")));
    let modules = ["max_flow", "primal_dual", "min_cost_flow"].map(snippet).concat();
    assert_runs(&modules, &recipes.concat());
}

/// The lines and the bytes that end a snippet's row in the guide's table.
fn stated_size(guide: &str, name: &str) -> Option<(usize, usize)> {
    let row = guide.lines().find(|line| line.contains(&format!("| [`{name}`](")))?;
    let number = |cell: &str| cell.trim().replace(',', "").parse().ok();
    match row.split('|').collect::<Vec<_>>()[..] {
        [.., lines, bytes, _after_last_bar] => Some((number(lines)?, number(bytes)?)),
        _ => None,
    }
}

#[test]
fn the_guide_gives_each_snippets_size_to_within_five_percent() {
    let is_near = |stated: usize, real: usize| 100 * real.abs_diff(stated) <= 5 * real;
    let guide = guide();
    let mut outdated = Vec::new();
    for name in library_snippets() {
        let text = snippet(&name);
        let lines = text.lines().count();
        let bytes = text.len();
        let (stated_lines, stated_bytes) = stated_size(&guide, &name).unwrap_or_default();
        if !is_near(stated_lines, lines) || !is_near(stated_bytes, bytes) {
            outdated.push(format!("{name} has {lines} lines and {bytes} bytes"));
        }
    }
    assert!(outdated.is_empty(), "update the table in docs/snippets.md: {outdated:#?}");
}

#[test]
fn every_copy_in_the_repository_is_fresh() {
    let mut refresh = Command::new(repository().join("testdata/snippets/refresh"));
    assert_eq!(support::output_of(refresh.arg("--check"), ""), "");
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_write_is_an_error() {
    for command in ["./run_tests.sh --snippet", "./run_tests.sh --snippet kuhn"] {
        let checkout = small_library();
        let line = format!("{command} >/dev/full");
        let run = support::run(checkout.shell().args(["-c", &line]), "");
        run.is_refused("cannot write the output");
    }
}

const KUHN: &str = "/// Short.\npub mod kuhn {\n    pub fn short() {}\n}\n";
const MATCHING: &str = "/// Fast.\npub mod matching {\n    use super::{kuhn, phases::run};\n}\n";
const PHASES: &str = "/// Hidden.\npub mod phases {\n    pub use super::kuhn::short as run;\n}\n";

/// A checkout whose library has the three modules above, and an unrelated `scanner`.
fn small_library() -> Checkout {
    let checkout = Checkout::new();
    let lib = "pub mod kuhn;\npub mod matching;\n#[doc(hidden)]\npub mod phases;\npub mod scanner;";
    for (name, text) in [
        ("lib", lib),
        ("kuhn", "//! Short.\n\npub fn short() {}\n"),
        ("matching", "\u{feff}//! Fast.\r\n\r\nuse super::{kuhn, phases::run};"),
        ("phases", "//! Hidden.\n\npub use super::kuhn::short as run;\n"),
        ("scanner", "//! Reads.\n\n// super::kuhn\nconst A: &str = \"super::kuhn\";\n"),
    ] {
        checkout.write(&format!("testdata/snippets/{name}.rs"), text);
    }
    let script = fs::read(repository().join("testdata/snippets/refresh")).unwrap();
    checkout.write("testdata/snippets/refresh", script);
    checkout
}

fn print(checkout: &Checkout, names: &[&str]) -> String {
    support::output_of(checkout.command(&["--snippet"]).args(names), "")
}

fn refresh(checkout: &Checkout, options: &[&str]) -> Run {
    support::run(checkout.shell().arg("testdata/snippets/refresh").args(options), "")
}

#[test]
fn a_snippet_brings_what_it_needs_and_nothing_twice() {
    let checkout = small_library();
    assert_eq!(print(&checkout, &["matching"]), [MATCHING, KUHN, PHASES].join("\n"));
    assert_eq!(
        print(&checkout, &["kuhn", "matching", "kuhn"]),
        [KUHN, MATCHING, PHASES].join("\n")
    );
    assert!(!print(&checkout, &["scanner"]).contains("mod kuhn"));
    assert_eq!(
        print(&checkout, &[]),
        "kuhn           Short.\nmatching       Fast.\nscanner        Reads.\n"
    );
}

#[test]
fn a_bad_name_prints_nothing() {
    let checkout = small_library();
    for name in ["phases", "lib", "", "k*", "../snippets/kuhn"] {
        let run = checkout.run(&["--snippet", "kuhn", name]);
        run.is_refused(&format!("there is no snippet '{name}'"));
        assert_eq!(run.stdout, "");
    }

    // These two names follow each other in the list, which has one name to a line.
    let run = checkout.run(&["--snippet", "kuhn\nmatching"]);
    assert!(run.stderr.contains("there is no snippet"), "{run:?}");
}

#[test]
fn hidden_example_lines_go_and_strings_stay_as_they_are() {
    let checkout = small_library();
    let master = r##"//! # Example
//! ```
//! # use snippets::kuhn;
//! #[derive(Debug)]
//! ```

const QUOTE: char = '"'; /* " /* */ " */
const TEXT: &str = "one \"
}
two \
    three";
const RAW: &str = r#"one " \
two"#;
"##;
    let pasted = r##"/// # Example
/// ```
/// #[derive(Debug)]
/// ```
pub mod kuhn {
    const QUOTE: char = '"'; /* " /* */ " */
    const TEXT: &str = "one \"
}
two \
        three";
    const RAW: &str = r#"one " \
two"#;
}
"##;
    checkout.write("testdata/snippets/kuhn.rs", master);
    assert_eq!(print(&checkout, &["kuhn"]), pasted);
    checkout.write("fire_net/src/main.rs", pasted);
    assert_eq!(refresh(&checkout, &["--check"]).status, Some(0));
}

#[test]
fn a_users_own_lines_add_and_override_however_they_were_saved() {
    let checkout = small_library();
    let tree = "/// Mine.\n#[allow(unused)]\npub mod tree {\n    use super::kuhn;\n}\n";
    let kuhn = "/// Better.\npub mod kuhn {\n}\n";
    checkout.write("my code.rs", format!("\u{feff}{tree}\n{kuhn}").replace('\n', "\r\n"));
    let list = "\u{feff}tree\tmy code.rs # ok\r\n\r\n kuhn my code.rs";
    checkout.write("testdata/snippets.txt", list);
    assert_eq!(print(&checkout, &["tree"]), [tree, kuhn].join("\n"));
    assert_eq!(
        print(&checkout, &[]),
        "kuhn           Better.\nmatching       Fast.\nscanner        Reads.\ntree           Mine.\n"
    );

    for (line, cause) in [
        ("heap my code.rs", "line 1: there is no 'pub mod heap {' in my code.rs"),
        ("heap gone.rs", "line 1: there is no file gone.rs"),
        ("heap", "line 1: a line is 'NAME FILE'"),
    ] {
        checkout.write("testdata/snippets.txt", line);
        checkout.run(&["--snippet", "heap"]).is_refused(cause);
        assert_eq!(print(&checkout, &["kuhn"]), KUHN);
    }
}

const STALE: &str = "\
fn main() {}

/// Old.
pub mod phases {
    fn old() {}
}

/// Own.
pub mod own {
}
";

#[test]
fn refresh_rewrites_the_projects_copies_and_no_others() {
    let checkout = small_library();
    let ours = ["fire_net/src/main.rs", "magic_ball/src/bin/b.rs", "square_cards/src/main.rs"];
    for file in ours {
        checkout.write(file, STALE);
    }
    checkout.write("mine/src/main.rs", STALE);

    let check = refresh(&checkout, &["--check"]);
    assert_eq!(check.status, Some(1));
    assert_eq!(check.stderr.lines().count(), ours.len());
    for file in ours {
        assert!(check.stderr.contains(file), "{check:?}");
        assert_eq!(checkout.read(file), STALE);
    }

    assert_eq!(refresh(&checkout, &[]).status, Some(0));
    let fresh = format!("fn main() {{}}\n\n{PHASES}\n/// Own.\npub mod own {{\n}}\n");
    for file in ours {
        assert_eq!(checkout.read(file), fresh);
    }
    assert_eq!(checkout.read("mine/src/main.rs"), STALE);
    assert_eq!(refresh(&checkout, &["--check"]).status, Some(0));
    refresh(&checkout, &["--chek"]).is_refused("usage");
}

#[test]
fn refresh_keeps_a_copys_attributes_and_line_ends() {
    let checkout = small_library();
    let saved =
        |text: &str| text.replace("pub mod", "#[allow(unused)]\npub mod").replace('\n', "\r\n");
    checkout.write("fire_net/src/main.rs", saved("/// Old.\npub mod kuhn {\n}\n"));
    assert_eq!(refresh(&checkout, &[]).status, Some(0));
    assert_eq!(checkout.read("fire_net/src/main.rs"), saved(KUHN));
}

#[test]
fn refresh_changes_all_or_nothing() {
    let checkout = small_library();
    checkout.write("magic_ball/src/main.rs", STALE);
    checkout.write("square_cards/src/main.rs", "pub mod kuhn {\n    }\nfn main() {}\n");
    refresh(&checkout, &[]).is_refused("cannot refresh square_cards/src/main.rs");
    assert_eq!(checkout.read("magic_ball/src/main.rs"), STALE);
}
