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
    for (edition, verdict) in [(2021, "AC"), (2018, "WA")] {
        checkout.write("Cargo.toml", format!("[workspace.package]\nedition = \"{edition}\"\n"));
        checkout.run(&["echo"]).gives(&[verdict]);
    }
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
    judge(&["--edition", "2021"]).gives(&["AC"]);
    checkout.bash("touch -t 200001010000 older.rs; mv older.rs 'round/my library/src/lib.rs'");
    judge(&[]).gives(&["WA"]);
    checkout.write("round/.cargo/config.toml", "[build]\nrustflags = ['--no-such-flag']");
    let run = judge(&[]);
    assert!(run.status == Some(2) && run.stderr.contains("no-such-flag"), "{run:?}");
    checkout.bash("rm -r round/.cargo");
    checkout.judge("round/src/bin/b.rs", &[]).gives(&["CE"]).says("not begun");
}

#[test]
fn a_broken_package_is_not_built_in_some_other_way() {
    let checkout = Checkout::with_echo();
    checkout.write("echo/Cargo.toml", "[package]\nname = 'echo'\nversion = '0.1.0'\n[workspace]");
    checkout.write("echo/src/lib.rs", "not begun");
    checkout.run(&["echo"]).gives(&["CE"]);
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
fn a_variable_that_a_cargo_build_read_is_part_of_it() {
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
fn with_no_edition_a_package_is_2015_whichever_tool_builds_it() {
    let checkout = with_package("");
    checkout.write("round/src/main.rs", SEVEN);
    checkout.judge("round/src/main.rs", &[]).gives(&["WA"]);
    checkout.write("round/src/lib.rs", "");
    checkout.judge("round/src/main.rs", &[]).gives(&["WA"]);
    checkout.write("round/src/main.rs", r#"fn main() { print!("{}", u8::try_from(7).unwrap()) }"#);
    checkout.judge("round/src/main.rs", &[]).gives(&["CE"]);
}

#[test]
fn an_invalid_manifest_is_refused() {
    let checkout = with_package("[broken");
    for file in ["round/src/main.rs", "round/old/a.rs"] {
        checkout.write(file, SEVEN);
    }
    checkout.judge("round/src/main.rs", &[]).is_refused("is not valid TOML");
    checkout.judge("round/old/a.rs", &[]).is_refused("is not valid TOML");
}

#[test]
fn any_file_in_a_package_can_use_its_crates() {
    let checkout = with_package(
        "edition = '2021'\n[dependencies]\nrenamed = { package = 'mine', version = '1' }
        [features]\ndefault = ['more']\nmore = ['renamed/six']
        [patch.crates-io]\nmine = { path = '../mine' }",
    );
    checkout.write(
        "mine/Cargo.toml",
        "[package]\nname = 'mine'\nversion = '1.0.0'\n[features]\nsix = []\n[workspace]",
    );
    checkout.write("mine/src/lib.rs", "#[cfg(feature = \"six\")] pub const SIX: u8 = 6;");
    checkout.write("round/.cargo/config.toml", "net.offline = true");
    checkout.write("round/src/lib.rs", "pub const ONE: u8 = 1;");
    checkout.write("round/src/main.rs", "not begun");
    let manifest = checkout.read("round/Cargo.toml");
    let main = r#"fn main() { print!("{}", renamed::SIX + round::ONE) }"#;
    checkout.write("round/submit.rs", main);
    checkout.write("round/src/submit.rs", main.replace('+', "-"));
    checkout.write("round/check.rs", "fn main() { assert!(renamed::SIX == 6) }");
    checkout.judge("round/submit.rs", &[]).gives(&["AC"]);
    checkout.judge("round/src/submit.rs", &[]).gives(&["WA"]);
    checkout.judge("round/src/submit.rs", &["--checker", "round/check.rs"]).gives(&["AC"]);
    checkout.bash("rm round/src/lib.rs");
    checkout.write("round/submit.rs", main.replace("round::ONE", "1"));
    checkout.judge("round/submit.rs", &[]).gives(&["AC"]);
    checkout.write("round/submit.rs", "fn main() { renamed::TEN; }");
    checkout.judge("round/submit.rs", &[]).gives(&["CE"]).says("cannot find value `TEN`");
    assert_eq!(checkout.read("round/Cargo.toml"), manifest);
}

/// The stand-in for rustup reads the toolchain file as rustup does.
#[test]
fn a_problems_toolchain_is_used_from_any_folder() {
    let checkout = with_package("edition = '2021'");
    checkout.write("round/rust-toolchain.toml", "[toolchain]\nchannel = 'own'");
    checkout.write("round/src/main.rs", r#"#[cfg(own)] fn main() { print!("7") }"#);
    checkout.script(
        "rustup",
        r#"[ ! -f rust-toolchain.toml ] || set -- "$@" --cfg own; exec rustc "$@""#,
    );
    let judge = |options| {
        checkout.bash(&format!("RUSTC=./rustup ./run_tests.sh round/src/main.rs {options}"))
    };
    judge("--cases cases").gives(&["AC"]);
    judge("--bundle").says("fn main()");
}

/// The package uses the library `mine`. Each build of either leaves a line in `built`.
fn with_library() -> Checkout {
    let checkout = with_package("edition = '2021'\n[dependencies]\nmine = { path = '../mine' }");
    checkout.write("mine/Cargo.toml", "[package]\nname = 'mine'\nversion = '0.1.0'\n[workspace]");
    checkout.write("mine/src/lib.rs", "pub const VALUE: u8 = 7;");
    checkout.write("round/src/main.rs", r#"fn main() { print!("{}", mine::VALUE) }"#);
    checkout.write("round/.cargo/config.toml", "build.rustc-wrapper = '../wrapper/log'");
    let log = r#"case $* in *--emit*) echo $3 >>"${0%/*}/../built"; esac; exec "$@""#;
    checkout.script("wrapper/log", log);
    checkout
}

#[test]
fn cargo_builds_only_what_has_changed() {
    let checkout = with_library();
    let built = |verdict: &str| {
        checkout.write("built", "");
        checkout.judge("round/src/main.rs", &[]).gives(&[verdict]);
        checkout.read("built").replace('\n', " ")
    };
    assert_eq!([built("AC"), built("AC")], ["mine round ", ""]);
    checkout.write("round/src/main.rs", "fn main() { mistake }");
    assert_eq!(built("CE"), "round ");
    checkout.write("round/src/main.rs", "// use mine::*;\nfn main() {}");
    checkout.bash("touch -t 200001010000 round/src/main.rs");
    assert_eq!(built("WA"), "round ");
    checkout.judge("round/src/main.rs", &[]).never_says("several files");

    checkout.bash("rm -r target built; mkdir round/src/bin");
    for file in ["round/src/main.rs", "round/src/bin/same.rs"] {
        checkout.write(file, "fn main() { print!(\"1\") }");
    }
    checkout.write("round/src/bin/make.rs", "fn main() { print!(\"{:?}\", std::env::args()) }");
    let tools = "--generator round/src/bin/make.rs --reference round/src/bin/same.rs";
    let run =
        checkout.bash(&format!("./run_tests.sh round/src/main.rs --stress --seconds 1 {tools}"));
    run.says(" passed, 0 failed");
    // Once for the three programs, and once with the checks.
    assert_eq!(checkout.read("built").matches("mine").count(), 2);
}

#[test]
fn an_older_file_is_noticed_after_a_failed_build_and_outside_the_librarys_folder() {
    let checkout = with_library();
    let replace = |file: &str, text: &str| {
        checkout.write("older", text);
        checkout.bash(&format!("touch -t 200001010000 older; mv older {file}"));
    };
    let judge = || checkout.judge("round/src/main.rs", &[]);
    checkout.write("mine/src/lib.rs", "include!(\"part.txt\");");
    checkout.write("mine/src/part.txt", "");
    judge().gives(&["CE"]);
    checkout.write("value", "7");
    replace("mine/src/part.txt", "pub const VALUE: u8 = include!(\"../../value\");");
    judge().gives(&["AC"]);
    replace("value", "8");
    judge().gives(&["WA"]);
}

#[test]
fn a_change_in_cargos_configuration_is_noticed_wherever_it_is() {
    let checkout = with_package("edition = '2021'");
    checkout.write("round/src/lib.rs", "");
    checkout.write("round/src/main.rs", r#"fn main() { print!("{}", 7 + cfg!(more) as u8) }"#);
    for (flag, verdict) in [("same", "AC"), ("more", "WA")] {
        checkout.write("home/config", format!("build.rustflags = ['--cfg', '{flag}']"));
        let lines = "CARGO_HOME=$PWD/home ./run_tests.sh round/src/main.rs --cases cases";
        checkout.bash(lines).gives(&[verdict]);
    }
}

/// Each layout of the build folder has its own copy of the package, and Cargo cleans only one.
#[test]
fn a_change_is_noticed_in_both_of_cargos_layouts() {
    let checkout = with_library();
    let judge = |is_new: bool| {
        let layout = format!("RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT={is_new}");
        checkout.bash(&format!("{layout} ./run_tests.sh round/src/main.rs --cases cases"))
    };
    judge(false).gives(&["AC"]);
    checkout.write("round/src/main.rs", "fn main() {}");
    checkout.bash("touch -t 200001010000 round/src/main.rs");
    judge(true).gives(&["WA"]);
    judge(false).gives(&["WA"]);
}

#[test]
fn a_profile_counts_in_a_package_with_no_dependency() {
    let profile = "[profile.release]\noverflow-checks = true\npanic = 'abort'\nopt-level = 1";
    let main = r#"fn main() { print!("{}", 255 + 8 * std::env::args().count() as u8) }"#;
    for (in_manifest, in_config) in [(profile, ""), ("", profile)] {
        let checkout = with_package(in_manifest);
        checkout.write("round/.cargo/config.toml", in_config);
        for file in ["round/src/main.rs", "round/submit.rs"] {
            checkout.write(file, main);
            checkout.judge(file, &[]).gives(&["RE"]).says("add with overflow");
        }
    }
}

#[test]
fn an_older_file_that_arrives_during_a_build_is_noticed() {
    let checkout = with_library();
    checkout.write("round/src/main.rs", r#"mod part; fn main() { print!("{}", part::VALUE) }"#);
    checkout.write("round/src/part.rs", "pub const VALUE: u8 = 7;");
    checkout.write("older", "pub const VALUE: u8 = 8;");
    checkout.bash("touch -t 200001010000 older");
    let swap = r#""$@" || exit; cd "$CHECKOUT"
        case $* in *src/main.rs*) [ ! -e older ] || mv older round/src/part.rs; esac"#;
    checkout.script("wrapper/log", swap);
    for verdict in ["AC", "WA"] {
        checkout.judge("round/src/main.rs", &[]).gives(&[verdict]);
    }
}
