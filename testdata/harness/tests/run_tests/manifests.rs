//! What a Rust solution's Cargo.toml decides: its edition and its dependencies.

use crate::checkout::Checkout;

/// It prints `7` only from edition 2021 on.
const SEVEN: &str = r#"fn main() {
    let kind = [0u8].into_iter().map(|item| std::mem::size_of_val(&item)).sum::<usize>();
    println!("{}", 6 + kind);
}"#;

#[test]
fn the_edition_is_the_manifests_unless_a_setting_or_a_flag_says_otherwise() {
    let checkout = Checkout::with_echo();
    checkout.write("echo/src/main.rs", SEVEN);
    checkout.write("echo/Cargo.toml", "[package]\r\nname = 'echo'\r\nedition = '2018' # old\r\n");
    checkout.run(&["echo"]).gives(&["WA"]);
    checkout.write("testdata/echo/settings.txt", "edition = 2021");
    checkout.run(&["echo"]).gives(&["AC"]);
    checkout.run(&["echo", "--edition", "2018"]).gives(&["WA"]);

    checkout.write("testdata/echo/settings.txt", "");
    checkout.write("echo/Cargo.toml", "[package]\nedition.workspace = true\n");
    checkout.run(&["echo"]).gives(&["AC"]);
    checkout.write("Cargo.toml", "[workspace]\n[workspace.package]\nedition = \"2018\"\n");
    checkout.run(&["echo"]).gives(&["WA"]);
}

#[test]
fn a_solution_with_a_dependency_is_built_by_cargo_and_is_never_stale() {
    let checkout = Checkout::new();
    let package =
        |name| format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n");
    let dependency = "[workspace]\n[dependencies]\nmine = { path = 'my library' }\n";
    checkout.write("round/Cargo.toml", package("round") + dependency);
    checkout.write("round/my library/Cargo.toml", package("mine"));
    checkout.write("older.rs", "pub const MORE: usize = 1;");
    checkout.write("round/my library/src/lib.rs", "pub const MORE: usize = 0;");
    checkout.write("round/src/bin/a.rs", SEVEN.replace("6 +", "6 + mine::MORE +"));
    checkout.write("round/src/bin/b.rs", "not begun");
    checkout.case("cases/1", "", "7");
    let judge = |options: &[&str]| checkout.judge("round/src/bin/a.rs", options);
    judge(&[]).gives(&["AC"]).says("--bundle");
    judge(&["--edition", "2018"]).gives(&["WA"]);
    checkout.bash("touch -t 200001010000 older.rs; mv older.rs 'round/my library/src/lib.rs'");
    judge(&[]).gives(&["WA"]);
    checkout.write("round/.cargo/config.toml", "[build]\nrustflags = ['--no-such-flag']");
    let run = judge(&[]);
    assert!(run.status == Some(2) && run.stderr.contains("no-such-flag"), "{run:?}");
    checkout.bash("rm -r round/.cargo");
    checkout.judge("round/src/bin/b.rs", &[]).gives(&["CE"]).says("not begun");
}

#[test]
fn a_broken_library_that_the_solution_does_not_use_holds_nothing_up() {
    let checkout = Checkout::with_echo();
    checkout.write("echo/Cargo.toml", "[package]\nname = 'echo'\nversion = '0.1.0'\n[workspace]");
    checkout.write("echo/src/lib.rs", "not begun");
    checkout.run(&["echo"]).gives(&["AC"]);
    checkout.write("echo/Cargo.toml", "[package]\n[dependencies]\nmine = { path = 'gone' }");
    let run = checkout.run(&["echo"]);
    assert!(run.status == Some(2) && run.stderr.contains("Cargo.toml"), "{run:?}");
}

fn with_package(manifest: &str) -> Checkout {
    let checkout = Checkout::new();
    let package = "[package]\nname = 'round'\nversion = '0.1.0'\n";
    checkout.write("round/Cargo.toml", format!("{package}{manifest}\n[workspace]"));
    checkout.case("cases/1", "", "7");
    checkout
}

#[test]
fn an_older_library_file_is_noticed_when_cargo_builds_for_a_named_target() {
    let checkout = with_package("edition = '2021'");
    let host = checkout.bash("rustc -vV | sed -n 's/^host: //p'").stdout;
    checkout.write("round/.cargo/config.toml", format!("build.target = '{}'", host.trim()));
    checkout.write("round/src/main.rs", r#"fn main() { print!("{}", round::VALUE) }"#);
    checkout.write("round/src/lib.rs", "pub const VALUE: u8 = 7;");
    checkout.judge("round/src/main.rs", &[]).gives(&["AC"]);
    checkout.write("older.rs", "pub const VALUE: u8 = 8;");
    checkout.bash("touch -t 200001010000 older.rs; mv older.rs round/src/lib.rs");
    checkout.judge("round/src/main.rs", &[]).gives(&["WA"]);
}

#[test]
fn a_cargo_build_is_cached_until_a_variable_that_it_read_changes() {
    let checkout = with_package("edition = '2021'");
    let main = r#"fn main() { print!("{}", option_env!("OWN").or(round::VALUE).unwrap_or("7")) }"#;
    checkout.write("round/src/main.rs", main);
    checkout.write("round/src/lib.rs", r#"pub const VALUE: Option<&str> = option_env!("LIB");"#);
    let judge = |variable| {
        checkout.bash(&format!("{variable} ./run_tests.sh round/src/main.rs --cases cases"))
    };
    for (variable, verdict) in [("", "AC"), ("OWN=8", "WA"), ("", "AC"), ("LIB=8", "WA")] {
        judge(variable).gives(&[verdict]);
    }
    checkout.bash("rm -r target/run_tests/cargo");
    judge("LIB=8").gives(&["WA"]);
    assert!(!checkout.has("target/run_tests/cargo"));
}

#[test]
fn a_build_script_runs_for_each_build() {
    let checkout = with_package("edition = '2021'");
    let script = r#"fn main() {
        println!("cargo:rustc-env=VALUE={}", std::fs::read_to_string("value").unwrap());
    }"#;
    checkout.write("round/build.rs", script);
    checkout.write("round/src/main.rs", r#"fn main() { print!(env!("VALUE")) }"#);
    for (value, verdict) in [("7", "AC"), ("8", "WA")] {
        checkout.write("round/value", value);
        checkout.judge("round/src/main.rs", &[]).gives(&[verdict]);
    }
}

#[test]
fn an_example_gets_its_dev_dependencies() {
    let checkout = with_package("edition = '2021'\n[dev-dependencies]\nmine = { path = 'mine' }");
    checkout.write("round/mine/Cargo.toml", "[package]\nname = 'mine'\nversion = '0.1.0'");
    checkout.write("round/mine/src/lib.rs", "pub const VALUE: u8 = 7;");
    checkout.write("round/examples/a.rs", r#"fn main() { print!("{}", mine::VALUE) }"#);
    checkout.judge("round/examples/a.rs", &[]).gives(&["AC"]);
}

#[test]
fn with_no_edition_cargo_builds_2015_and_rustc_alone_2021() {
    let checkout = with_package("");
    checkout.write("round/src/main.rs", SEVEN);
    checkout.judge("round/src/main.rs", &[]).gives(&["AC"]);
    checkout.write("round/src/lib.rs", "");
    checkout.judge("round/src/main.rs", &[]).gives(&["WA"]);
}
