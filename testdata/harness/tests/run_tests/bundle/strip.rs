//! `--strip`: a smaller file that does the same.

use super::{output_of_source, run_bundler, Strip, DEFAULT_EDITION};
use crate::checkout::Checkout;
use crate::support::{self, Run};
use std::process::Command;

fn strip(source: &str) -> Run {
    let checkout = Checkout::new();
    checkout.write("a.rs", source);
    run_bundler(&checkout, "a.rs", DEFAULT_EDITION, Strip::Yes)
}

/// Returns the stripped source, in which nothing has the word UNUSED in it.
#[track_caller]
fn assert_strips(source: &str, expected: &str) -> String {
    let Run { stdout, stderr, .. } = strip(source);
    assert!(!stdout.contains("UNUSED"), "{stdout}{stderr}");
    assert!(!stderr.contains("unused"), "{stderr}");
    assert_eq!(output_of_source(source, "2021"), expected);
    assert_eq!(output_of_source(&stdout, "2021"), expected, "{stdout}");
    stdout
}

#[test]
fn unused_items_go_with_their_impls_and_imports() {
    let source = r#"
        #![deny(unused_must_use)]
        use pasted::{both, inner::{UNUSED as alias, Grid}, UNUSED_Kind::*};
        fn main() { print!("{} {} // text", Grid::new().0, both::ONE); } // UNUSED
        #[allow(dead_code)]
        pub mod pasted {
            //! UNUSED
            pub use self::inner::UNUSED;
            pub enum UNUSED_Kind { A }
            pub mod both { pub const ONE: u8 = 1; pub static mut UNUSED: u8 = 0; }
            pub fn both() { UNUSED() }
            pub mod inner {
                pub struct Grid(pub u8);
                impl Grid {
                    pub fn new() -> Grid { Grid(7) }
                    #[deprecated]
                    pub const unsafe fn UNUSED() {}
                }
                /// UNUSED
                pub struct UNUSED_Heap<T>(T);
                impl<T> UNUSED_Heap<T> { pub fn new() { UNUSED() } }
                pub fn UNUSED() { struct Own; impl Own {} }
                pub type UNUSED_Alias = UNUSED_Heap<u8>;
            }
        }
    "#;
    assert_strips(source, "7 1 // text");
}

#[test]
fn unused_traits_and_their_methods_go_if_rustc_reports_them() {
    let source = r#"
        trait Idle { fn idle(&self); }
        impl Idle for u8 { fn idle(&self) {} }
        #[derive(Clone)]
        struct IdleType<T: Copy>(T);
        impl<T: Copy> Drop for self::IdleType<T> { fn drop(&mut self) {} }
        mod a { pub trait Size { fn size(&self) -> u8 { 1 } fn one(&self) -> u8 { 1 } } }
        mod b { pub trait Size { fn size(&self) -> u8 { 2 } } }
        impl a::Size for u8 { fn size(&self) -> u8 { idle_helper() } }
        impl b::Size for u8 { fn size(&self) -> u8 { 4 } }
        fn idle_helper() -> u8 { 3 }
        trait ByMacro { fn used(&self) -> u8 { 5 } fn spare(&self); }
        macro_rules! implement { ($t:ty) => { impl ByMacro for $t { fn spare(&self) {} } } }
        implement!(u8);
        fn main() { print!("{} {} {}", a::Size::one(&0), b::Size::size(&0), 0u8.used()); }
    "#;
    let stripped = assert_strips(source, "1 4 5");
    // The lint of an old rustc reports no trait, and no type that implements a trait.
    if rustc_minor_version() >= 89 {
        assert!(!stripped.to_lowercase().contains("idle"), "{stripped}");
    }
}

/// For rustc 1.63.0, this is 63.
fn rustc_minor_version() -> u32 {
    let version = support::output_of(Command::new("rustc").arg("-V"), "");
    version.split('.').nth(1).unwrap().parse().unwrap()
}

#[test]
fn a_reported_item_stays_if_other_code_depends_on_it() {
    let source = r#"
        trait Fallback { fn a(&self) -> u8 { 0 } fn b(&self) -> u8 { 0 } }
        struct Grid;
        impl Fallback for Grid {}
        type Alias = Grid;
        impl Alias { fn a(&self) -> u8 { 1 } }
        fn never_called() { impl Grid { fn b(&self) -> u8 { 2 } } }
        fn not_called_either() { impl Drop for Grid { fn drop(&mut self) { print!("!") } } }
        macro_rules! define { () => { fn by_macro() { first() } } }
        define!();
        fn first() { second() }
        fn second() {}
        fn UNUSED() {}
        fn main() { print!("{} {} {}", Grid.a(), Grid.b(), stringify!(a + b, c+d)); }
    "#;
    assert_strips(source, &output_of_source(source, "2021"));
}

#[test]
fn an_item_stays_if_only_a_part_of_it_is_unused() {
    let source = r#"
        struct Grid { side: u8, idle: u8 }
        fn UNUSED() {}
        fn main() { fn idle() {} print!("{}", Grid { side: 1, idle: 0 }.side); }
    "#;
    assert_strips(source, "1");
}

#[test]
fn what_only_a_judges_cfg_uses_stays() {
    let source = r#"
        trait Fallback { fn name(&self) -> &str { "trait" } }
        struct Grid;
        impl Fallback for Grid {}
        impl Grid { fn name(&self) -> &str { "own" } }
        fn direct() { print!("{}", Grid.name()) }
        mod far { pub fn renamed() {} pub trait Twice { fn twice(&self) {} } impl Twice for u8 {} }
        use far::{renamed as alias, Twice};
        fn by_macro() {}
        macro_rules! call { () => { by_macro() } }
        const LIMIT: u8 = 7;
        fn UNUSED() {}
        fn main() {
            #[cfg(ONLINE_JUDGE)]
            { direct(); alias(); call!(); 0u8.twice(); print!(" {LIMIT}"); }
        }
    "#;
    let on_the_judge = assert_strips(source, "").replace("cfg(ONLINE_JUDGE)", "cfg(all())");
    assert_eq!(output_of_source(&on_the_judge, "2021"), "own 7");
}

#[test]
fn what_a_conditional_macro_is_given_stays() {
    let source = r#"
        macro_rules! debug { ($e:expr) => { #[cfg(debug_assertions)] print!("{}", $e); } }
        macro_rules! outer { ($e:expr) => { debug!($e) } }
        #[cfg(debug_assertions)]
        macro_rules! twice { ($e:expr) => { print!("{}", $e) } }
        #[cfg(not(debug_assertions))]
        macro_rules! twice { ($e:expr) => {} }
        use debug as alias;
        fn a() -> u8 { 1 } fn b() -> u8 { 2 } fn c() -> u8 { 3 } fn d() -> u8 { 4 } fn UNUSED() {}
        fn main() { debug!(a()); outer!(b()); twice!(c()); alias!(d()); }
    "#;
    assert_strips(source, "1234");
}

/// rustc reports the alias as unused, but the `impl` behind it is for a type that is used.
#[test]
fn an_impl_behind_an_unused_alias_stays() {
    let source = r#"
        struct Grid;
        trait Fallback { const SIDE: u8 = 0; }
        impl Fallback for Grid {}
        type Alias = Grid;
        impl Alias { const SIDE: u8 = 1; }
        fn main() { print!("{}", Grid::SIDE); }
    "#;
    assert_strips(source, "1");
}

#[test]
fn the_user_is_told_what_could_not_be_stripped() {
    let run = strip("#![deny(unused_imports)]\nuse std::fmt; fn a(_: fmt::Error) {} fn main() {}");
    assert!(run.stderr.contains("so that code stays"), "{}", run.stderr);
    assert!(run.stdout.contains("{}fn main(){}"), "{}", run.stdout);

    let run = strip("#![deny(missing_docs)]\n//! Docs.\nfn main() {}");
    assert_eq!(run.status, Some(1));
    assert_eq!(run.stdout, "");
    assert!(run.stderr.contains("leave out --strip"), "{}", run.stderr);

    assert!(strip("fn main() { line!(); }").stderr.contains("positions in the stripped file"));

    let run = strip(&format!("fn main() {{ {:?}; }}", "-".repeat(50_000)));
    assert!(run.stderr.contains("too large for SPOJ (50,000 bytes)\n"), "{}", run.stderr);
}
