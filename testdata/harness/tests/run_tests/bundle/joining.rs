//! Modules, libraries and macros in one file.

use super::{assert_bundles, project};

#[test]
fn modules_and_included_files_are_found_where_rustc_finds_them() {
    let checkout = project(
        r###"
--- lib/src/lib.rs
--- app/src/main.rs
#!/usr/bin/env run
mod flat;
mod nested;
#[path = "../other/moved.rs"]
mod renamed;
mod idle;
mod r#loop;
#[cfg(test)]
mod absent;
#[cfg(target_os = "none")]
mod absent;
include!("../other/items.rs");
fn first<'a>(text: &'a str, _: char) -> &'a str { &text[..3] } /* mod a; /* " */ mod b; */
fn main() {
    println!("{:?}", [flat::child::N, flat::beside::N, flat::inline::deep::N, flat::dir::n::N]);
    println!("{:?}", [nested::child::N, renamed::child::N, r#loop::N, from_items::N, SUM * 2]);
    println!("{:?} {:?}", r#loop::TEXT, first(r#"mod c; ""#, '"'));
    println!("{:?} {:?}", include_str!("../other/data"), std::include_bytes!("../other/data"));
}
#[test]
fn UNUSED() {}
--- app/src/flat.rs
//! Docs.
#![allow(dead_code)]
pub mod child;
#[path = "beside.rs"] pub mod beside;
pub mod inline { #[path = "file.rs"] pub mod deep; }
#[path = "folder"] pub mod dir { pub mod n; }
--- app/src/flat/child.rs
pub const N: u8 = 1; // No newline follows.
--- app/src/beside.rs
pub const N: u8 = 2;
--- app/src/flat/inline/file.rs
pub const N: u8 = 3;
--- app/src/folder/n.rs
pub const N: u8 = 4;
--- app/src/nested/mod.rs
pub mod child;
mod checks;
--- app/src/nested/checks.rs
#![cfg(test)]
mod UNUSED;
--- app/src/nested/child.rs
pub const N: u8 = 5;
struct S;
impl S {
    /// UNUSED
    #[cfg(all(test, unix))]
    fn check() {}
}
--- app/other/moved.rs
pub mod child;
--- app/other/child.rs
pub const N: u8 = 6;
--- app/other/items.rs
mod from_items;
const SUM: u8 = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/sum.rs"));
--- app/other/from_items.rs
pub const N: u8 = 8;
--- app/sum.rs
4 + 1 // Not 4 + 1 * 2.
--- app/src/idle.rs
pub fn UNUSED() {}
"###,
    );
    checkout.write("app/other/data", "\"\r\n\\é");
    let saved_on_windows =
        "\u{feff}pub const N: u8 = 7;\r\npub const TEXT: &str = \"a\r\n b\";\r\n";
    checkout.write("app/src/loop.rs", saved_on_windows);
    let expected = r#"[1, 2, 3, 4]
[5, 6, 7, 8, 10]
"a\n b" "mod"
"\"\r\n\\é" [34, 13, 10, 92, 195, 169]
"#;
    assert_bundles(&checkout, "app/src/main.rs", "2021", expected);
}

#[test]
fn libraries_are_found_as_cargo_finds_them() {
    let checkout = project(
        r#"
--- Cargo.toml
[workspace]
members = ["app"]
resolver = "2"
package.edition = "2021"
[workspace.dependencies]
my-base = { path = "base", default-features = false }
--- app/Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2021"
[dependencies]
short = { package = "lib", path = "../lib", features = ["wide"] }
my-base.workspace = true
[target.'cfg(unix)'.dependencies.old-one]
path = "../old"
--- app/src/lib.rs
pub fn own() -> u8 { short::base::ONE + 1 }
--- app/src/bin/a.rs
extern crate short as alias;
use short::gcd;
mod inner {
    mod old { pub const N: u8 = 5; }
    pub fn all() -> [u8; 4] { [alias::gcd(), old::N, ::old::a::six(), my_base::ONE] }
}
fn bundled() -> u8 { app::own() }
fn main() { println!("{} {} {:?} {:?}", gcd(), bundled(), inner::all(), short::features()); }
--- lib/Cargo.toml
[package]
name = "lib"
version = "0.1.0"
edition.workspace = true
[features]
default = ["plain"]
plain = []
wide = ["dep:base", "base/deep"]
off = []
[dependencies]
base = { package = "my-base", path = "../base", optional = true, default-features = false }
--- lib/src/lib.rs
//! Docs.
#![no_std]
#![deny(missing_docs)]
#![allow(missing_docs)]
extern crate alloc;
extern crate self as lib;
pub extern crate base;
mod gcd { pub fn gcd() -> u8 { alloc::vec![lib::base::ONE; 4].len() as u8 } }
pub use crate::gcd::gcd;
#[cfg(feature = "off")]
pub mod UNUSED;
pub fn features() -> [bool; 5] {
    [cfg!(feature = "plain"), cfg!(feature = "wide"), cfg!(feature = "off"), base::DEEP, base::USUAL]
}
--- base/Cargo.toml
[package]
name = "my-base"
version = "0.1.0"
edition = "2018"
[lib]
path = "top.rs"
[features]
default = ["usual"]
usual = []
deep = []
--- base/top.rs
pub const ONE: u8 = 1;
#[cfg(feature = "deep")]
pub const DEEP: bool = true;
#[cfg(not(feature = "deep"))]
pub const DEEP: bool = false;
pub const USUAL: bool = cfg!(feature = "usual");
--- old/Cargo.toml
[package]
name = "old-one"
version = "0.1.0"
[lib]
name = "old"
--- old/src/lib.rs
pub mod a { use b::{TWO}; use std::cmp; pub fn six() -> u8 { cmp::max(0, TWO * ::c::THREE) } }
mod b { pub const TWO: u8 = 2; }
mod c { pub const THREE: u8 = 3; }
"#,
    );
    let expected = "4 2 [4, 5, 6, 1] [true, true, false, true, false]\n";
    assert_bundles(&checkout, "app/src/bin/a.rs", "2021", expected);
}

#[test]
fn a_module_stays_if_it_has_any_bearing_on_the_program() {
    let checkout = project(
        r#"
--- app/src/main.rs
use lib::{grid::Grid, prelude::*};
trait Fallback { fn name(&self) -> &str { "trait" } fn hidden(&self) -> &str { "trait" } }
impl Fallback for Grid {}
fn main() {
    let heap = BinaryHeap::from([1]);
    println!("{} {} {} {LIMIT} {heap:?}", Grid.name(), Grid.hidden(), Grid.len());
    println!("{} {} {} {}", 3.double(), drop(1), total(&[2, 3]), total(&[4u8]));
    println!("{:?} {}", Up, lib::dinic::Network::new());
}
--- lib/src/lib.rs
#[macro_use] mod tools { macro_rules! add { ($t:ty) => { impl crate::sum::Sum for $t {} } } }
#[macro_use] mod other_tools { macro_rules! UNUSED { () => {} } }
pub mod prelude {
    pub use crate::{double::Double as _, heap::Heap, sum::{total, Sum}, turn::Turn::*};
    pub use crate::{limits::*, shadow::*, standard::*, simplex::*};
}
pub mod grid {
    pub struct Grid;
    impl std::ops::Deref for Grid { type Target = str; fn deref(&self) -> &str { "" } }
    impl Grid { pub(crate) fn hidden(&self) -> &str { "private" } }
}
mod naming { type Alias = crate::grid::Grid; impl Alias { pub fn name(&self) -> &str { "own" } } }
mod sizing {
    macro_rules! sized { ($t:ty) => { impl $t { pub fn len(&self) -> u8 { 9 } } } }
    sized!(crate::grid::Grid);
}
mod double { pub trait Double { fn double(self) -> i32; } impl Double for i32 { fn double(self) -> i32 { 2 * self } } }
mod sum { pub trait Sum {} pub fn total<T: Sum>(all: &[T]) -> usize { all.len() } }
mod blanket { struct T; trait Small {} impl Small for i32 {} impl<T: Small> crate::sum::Sum for T {} }
mod by_macro { add!(u8); }
mod limits { pub const LIMIT: u8 = 7; }
mod shadow { pub fn drop(_: u8) -> &'static str { "shadow" } }
mod standard { pub use std::collections::*; }
mod turn { #[derive(Debug)] pub enum Turn { Up } }
mod heap { pub struct Heap; impl crate::sum::Sum for Heap {} const UNUSED: u8 = 0; }
pub mod dinic { pub struct Network; impl Network { pub fn new() -> u8 { 1 } } }
pub mod simplex {
    use crate::grid::Grid;
    pub struct Network;
    struct Up;
    pub fn UNUSED(_: Grid) -> impl Sized {}
    macro_rules! named { ($t:ty) => { impl $t {} } }
    named!(Network);
}
"#,
    );
    let expected = "own trait 9 7 [1]\n6 shadow 2 1\nUp 1\n";
    assert_bundles(&checkout, "app/src/main.rs", "2021", expected);
}

#[test]
fn exported_macros_keep_their_names_and_meanings() {
    let checkout = project(
        r#"
--- app/Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2021"
[dependencies]
lib.path = "../lib"
old.path = "../old"
--- app/src/main.rs
#[macro_use]
extern crate old;
use lib::input;
use lib::prelude::*;
macro_rules! vec { ($($any:tt)*) => { [0] } }
const WHOSE: &str = "app";
mod inner { pub fn run() -> u8 { dbg!(twice!(2)) } }
fn main() {
    input!(a);
    lib::warn!();
    println!("{a} {} {} {} {}", input::read(), whose!(), lib::whose_inside(), lib::mode!());
    println!("{} {} {} {}", inner::run(), lib::twice!(), lib::outer!(), lib::length());
}
--- lib/Cargo.toml
[package]
name = "lib"
version = "0.1.0"
edition = "2021"
[features]
default = ["local"]
local = []
--- lib/src/lib.rs
#[macro_use]
mod macros {
    mod deep {
        #[macro_export]
        macro_rules! whose { () => { (crate::WHOSE, cfg!(feature = "local")).0 } }
    }
    #[macro_export]
    macro_rules! inside { () => { crate::WHOSE } }
    #[cfg(unix)] #[macro_export] macro_rules! mode { () => { cfg!(feature = "local") } }
    #[cfg(not(unix))] #[macro_export] macro_rules! mode { () => { false } }
    #[macro_export(local_inner_macros)] macro_rules! outer { () => { twice!() } }
}
mod second { #[cfg_attr(not(test), macro_export)] macro_rules! twice { () => { "lib's" } } }
mod log { #[macro_export] macro_rules! warn { () => {} } fn f() { warn!(); } }
mod idle { #[macro_export] macro_rules! UNUSED { () => {} } }
pub mod input {
    pub fn read() -> u8 { 1 }
    #[macro_export]
    macro_rules! input { ($name:ident) => { let $name = $crate::far::two(); } }
}
pub mod far { pub fn two() -> u8 { 2 } }
pub mod prelude { pub use crate::{whose, UNUSED}; }
const WHOSE: &str = "lib";
pub fn whose_inside() -> &'static str { use crate::inside; inside!() }
pub fn length() -> usize { vec![0; 3].len() }
--- old/Cargo.toml
[package]
name = "old"
version = "0.1.0"
--- old/src/lib.rs
mod a { #[macro_export] macro_rules! twice { ($x:expr) => { helper!($x) * 2 } } }
mod b { #[macro_export] macro_rules! helper { ($x:expr) => { $x } } }
mod c { #[macro_export] macro_rules! dbg { ($x:expr) => { $x + 1 } } }
"#,
    );
    assert_bundles(&checkout, "app/src/main.rs", "2021", "2 1 app lib false\n5 lib's lib's 3\n");
}
