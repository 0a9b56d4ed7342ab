//! Contest folders: `--init`, and problems that live outside the repository.

use crate::checkout::{is_installed, Checkout, ECHO};
use crate::listen::{problem, Listener};
use crate::support::Run;

/// The contest folder is `mine`. In its lines, `judge` is run_tests.sh.
pub fn in_contest(checkout: &Checkout, lines: &str) -> Run {
    let start = "mkdir -p bin mine; ln -sf ../run_tests.sh bin/judge; PATH=$PWD/bin:$PATH";
    checkout.bash(&format!("{start}; cd mine; {lines}"))
}

pub fn with_contest() -> Checkout {
    let checkout = Checkout::new();
    in_contest(&checkout, "judge --init").says("Created problem-template/");
    checkout
}

fn listing(checkout: &Checkout, folder: &str) -> String {
    checkout.bash(&format!("find {folder} -type f -exec cksum {{}} + | sort")).stdout
}

#[test]
fn problems_are_copies_of_the_template_and_the_repository_does_not_change() {
    let checkout = with_contest();
    let repository = listing(&checkout, "Cargo.toml testdata");
    checkout.write("mine/problem-template/.notes", "mine");
    for junk in ["target/junk", "src/.main.rs.swp", "src/main.rs~", "src/#main.rs#"] {
        checkout.write(&format!("mine/problem-template/{junk}"), "");
    }
    checkout.write("mine/problem-template/src/target/mod.rs", "");
    in_contest(&checkout, "ln -s nowhere 'problem-template/src/.#main.rs'");
    let template = listing(&checkout, "mine");
    in_contest(&checkout, "judge --init").says("here already");
    assert_eq!(listing(&checkout, "mine"), template);

    in_contest(&checkout, "mkdir abc; cd abc; judge --new a b").says("  a/src/main.rs: ");
    assert!(checkout.has("mine/abc/b/.notes") && !checkout.has("mine/abc/b/target"));
    assert_eq!(
        in_contest(&checkout, "ls -A abc/b/src; cat abc/b/.gitignore").stdout,
        "main.rs\ntarget\n/target/\n"
    );
    in_contest(&checkout, "cd abc; judge --new c A").is_refused("a is taken");
    in_contest(&checkout, "cd problem-template/src; judge --new c").is_refused("inside");
    assert_eq!(in_contest(&checkout, "ls -A abc").stdout, "a\nb\n");
    in_contest(&checkout, "judge abc/a").gives(&["AC"]);
    checkout.run(&["mine/abc/a/"]).gives(&["AC"]);
    assert_eq!(listing(&checkout, "Cargo.toml testdata"), repository);
}

#[test]
fn every_command_works_inside_a_problem() {
    let checkout = with_contest();
    in_contest(&checkout, "judge --new a");
    let inside = |lines: &str| in_contest(&checkout, &format!("cd a/src; {lines}"));
    inside("printf '1 5\\n---\\n5' | judge --add").says("saved as ../testdata/sample.in");
    inside("judge").gives(&["AC"]);
    inside("judge main.rs sample").gives(&["AC"]);
    checkout.case("mine/a/test/oj", "1", "2");
    inside("judge").gives(&["AC", "RE"]).says("test/oj");
    inside("rm -r ../test");
    inside("chmod +x ../testdata/*.in; judge ../testdata/sample.in").gives(&["AC"]);
    inside("judge --bench").gives(&["AC"]);
    inside("echo 2 3 4 | judge --run").says("7\n");
    checkout.script("mine/a/wrong", "echo x");
    let run = inside("judge --stress --seconds 1 --solution ../wrong");
    run.gives(&["WA"]).says("  judge stress-1 --solution ../wrong\n");
    assert_eq!(inside("rm ../testdata/brute.rs; judge").passed(), ["sample", "stress-1"]);
}

#[test]
fn several_problems_are_judged() {
    let checkout = with_contest();
    for name in ["118A", "118B", "119A"] {
        checkout.write(&format!("mine/{name}/main.rs"), ECHO);
        checkout.case(&format!("mine/{name}/testdata/of-{name}"), "1", "1");
    }
    let passed = |words| in_contest(&checkout, &format!("judge {words}")).passed().join(" ");
    assert_eq!(passed("118*"), "of-118A of-118B");
    assert_eq!(passed(""), "of-118A of-118B of-119A");
    in_contest(&checkout, "judge 118a-").is_refused("the problems are: 118A 118B 119A");
    in_contest(&checkout, "mv 119A/main.rs 119A/mian.rs; judge")
        .is_refused("119A/mian.rs is not a");
    in_contest(&checkout, "rm 119A/mian.rs; judge").is_refused("119A has no solution");
    in_contest(&checkout, "touch 119A/main.zig; judge 119A").is_refused("main.zig is not an exec");
    assert!(in_contest(&checkout, "cd 118A; judge --new x")
        .stderr
        .contains("inside the problem 118A"));
    in_contest(&checkout, "mkdir empty; cd empty; judge").is_refused("no problem in this folder");
}

#[test]
fn a_template_may_be_one_linked_file_in_another_language() {
    if is_installed("python3") {
        let checkout = Checkout::new();
        checkout.write("kept.py", "print(42)");
        in_contest(
            &checkout,
            "mkdir problem-template; ln -s ../../kept.py problem-template/main.py",
        );
        let mut command = checkout.command(&[]);
        let listener = Listener::start(command.current_dir(checkout.root.join("mine")));
        for _ in 0..2 {
            listener.send("", &problem("https://codeforces.com/contest/1/problem/A", "A", 2, ""));
        }
        listener.send("", &problem("https://codeforces.com/contest/1/problem/B", "B", 2, ""));
        listener.finish().says("Created 1A/main.py: 1 sample").says("1A is here already");
        assert!(checkout.read("mine/1A/testdata/settings.txt").contains("time-limit = 3000\n"));
        checkout.write("mine/1A/main.py", "print(0)");
        in_contest(&checkout, "judge 1*").gives(&["WA", "FAIL"]).says("1B is not started");
        checkout.write("mine/1A/main.rs", "fn main() { print!(\"42\") }");
        in_contest(&checkout, "judge 1A").gives(&["AC", "WA"]);
    }
}

/// Every problem has a package of the same name, and they share one target folder.
#[test]
fn a_dependency_in_the_template_serves_each_problems_solution_and_brute_force() {
    let checkout = with_contest();
    checkout
        .write("library/Cargo.toml", "[package]\nname = 'mine'\nversion = '0.1.0'\n[workspace]");
    checkout.write("library/src/lib.rs", "pub const SUM: u8 = 6;");
    let main = r#"fn main() { print!("{}", mine::SUM) }"#;
    for file in ["src/main.rs", "testdata/brute.rs"] {
        checkout.write(&format!("mine/problem-template/{file}"), main);
    }
    let lines = r#"echo 'mine = { path = "../../library" }' >>problem-template/Cargo.toml"#;
    in_contest(&checkout, &format!("{lines}; judge --new a b"));
    checkout.write("mine/a/src/main.rs", format!("{main} // mine"));
    checkout.write("mine/b/src/main.rs", main.replace("SUM", "SUM + 1"));
    in_contest(&checkout, "touch -t 200001010000 b/src/main.rs; judge a b").gives(&["AC", "WA"]);
    in_contest(&checkout, "judge a --stress --seconds 1").says(" passed, 0 failed");
    in_contest(&checkout, "mkdir -p cf/1; cd cf/1; judge --new c >/dev/null; judge c")
        .gives(&["AC"]);
    in_contest(&checkout, "mv ../library ../moved; judge --new d")
        .is_refused(r#"Cargo.toml: mine = { path = "../../library" }"#);
    assert!(!checkout.has("mine/d"));
}
