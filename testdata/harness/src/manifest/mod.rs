//! What a Cargo.toml says about a program. The runner and the bundler both compile this module, so
//! it imports nothing from either.
//!
//! It answers two main questions: in which edition a source is written, and whether rustc alone can
//! build that source or Cargo is needed.

pub mod dependencies;
pub mod toml;

use self::toml::Table;
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Manifest {
    /// The folder that holds the Cargo.toml, with links resolved.
    pub folder: PathBuf,
    table: Table,
    workspace: Workspace,
}

/// What a package inherits from. Both fields are empty if the package is in no workspace.
#[derive(Default)]
struct Workspace {
    folder: PathBuf,
    /// The `[workspace]` table.
    table: Table,
}

impl Workspace {
    /// The nearest workspace at or above `start`.
    fn find(start: &Path) -> Workspace {
        for folder in start.ancestors() {
            let manifest = read_table(&folder.join("Cargo.toml")).unwrap_or_default();
            let table = manifest.under("workspace");
            if !table.is_empty() {
                return Workspace { folder: folder.into(), table };
            }
        }
        Workspace::default()
    }
}

/// The edition of a source that is in no package.
const LOOSE_EDITION: &str = "2021";

/// The edition that Cargo gives to a package that names none.
const CARGOS_DEFAULT_EDITION: &str = "2015";

/// A program's edition: its package's, or 2021 if it has none.
pub fn edition_of(package: Option<&Manifest>) -> String {
    package.map_or(LOOSE_EDITION.into(), Manifest::edition)
}

/// The start of a Cargo.toml for a package that has one program, and is in no other workspace.
pub fn one_program_package(name: &str, edition: &str, source: &Path) -> String {
    format!(
        "[workspace]\n[package]\nname = '{name}'\nversion = '0.0.0'\nedition = '{edition}'\n\
        [[bin]]\nname = '{name}'\npath = {}\n",
        toml::quote(source)
    )
}

/// Resolves links only as far as the folder, as rustc looks for modules beside a linked file.
pub fn resolve_folder(file: &Path) -> PathBuf {
    match file.with_file_name(".").canonicalize() {
        Ok(folder) => folder.join(file.file_name().unwrap_or_default()),
        Err(_) => file.into(),
    }
}

/// Where rustc must run to get the source's own toolchain, unless the current folder will do.
/// rustup looks for a toolchain file upwards from there, and not from the source.
pub fn toolchain_folder(source: &Path) -> Option<PathBuf> {
    let names = ["rust-toolchain", "rust-toolchain.toml"];
    let for_source = folder_with(&names, &resolve_folder(source));
    let for_current_folder = folder_with(&names, &std::env::current_dir().unwrap_or_default());
    if for_source == for_current_folder {
        None
    } else {
        for_source
    }
}

/// The nearest folder at or above `start` that has one of these files.
fn folder_with(names: &[&str], start: &Path) -> Option<PathBuf> {
    for folder in start.ancestors() {
        if names.iter().any(|name| folder.join(name).is_file()) {
            return Some(folder.into());
        }
    }
    None
}

impl Manifest {
    /// The nearest Cargo.toml above a source file.
    pub fn above(source: &Path) -> Result<Option<Manifest>, String> {
        match folder_with(&["Cargo.toml"], &resolve_folder(source)) {
            Some(folder) => Ok(Some(Manifest::read(&folder)?)),
            None => Ok(None),
        }
    }

    pub fn read(folder: &Path) -> Result<Manifest, String> {
        let folder = folder.canonicalize().unwrap_or_else(|_| folder.into());
        let table = read_table(&folder.join("Cargo.toml"))?;
        // A package may give the path to its workspace.
        let path_to_workspace = table.value(&["package", "workspace"]).unwrap_or_default();
        let workspace = Workspace::find(&folder.join(path_to_workspace));
        Ok(Manifest { folder, table, workspace })
    }

    /// Whether the package has anything for this source that rustc alone cannot build.
    pub fn needs_cargo(&self, source: &Path) -> bool {
        self.has_dependencies()
            || self.library_file().is_file()
            || self.has_build_script()
            || !self.release_profile().is_empty()
            || self.gets_dev_dependencies(source)
    }

    /// Of a package's programs, only the examples get them.
    fn gets_dev_dependencies(&self, source: &Path) -> bool {
        self.is_example(source) && !self.section("dev-dependencies").names().is_empty()
    }

    /// Whether Cargo is needed, and also lists the source as one of the package's programs.
    pub fn cargo_builds(&self, source: &Path) -> bool {
        let is_main = resolve_folder(source) == self.folder.join("src/main.rs");
        let is_program = is_main || self.lists(source, "bin", "src/bin") || self.is_example(source);
        is_program && self.needs_cargo(source)
    }

    pub fn is_example(&self, source: &Path) -> bool {
        self.lists(source, "example", "examples")
    }

    /// Whether the source is a program of this kind, by its `path` or by lying in the usual folder.
    fn lists(&self, source: &Path, kind: &str, usual_folder: &str) -> bool {
        let source = resolve_folder(source);
        if let Ok(inner_path) = source.strip_prefix(self.folder.join(usual_folder)) {
            // Cargo finds NAME.rs and NAME/main.rs there.
            let depth = inner_path.iter().count();
            if depth == 1 || (depth == 2 && inner_path.ends_with("main.rs")) {
                return true;
            }
        }
        let listed = self.table.values(&[kind, "path"]);
        listed.iter().any(|path| resolve_folder(&self.folder.join(path)) == source)
    }

    /// What a feature turns on.
    pub fn feature(&self, name: &str) -> Vec<String> {
        self.table.values(&["features", name])
    }

    /// The edition that the package names or inherits, or else Cargo's default. A file that only
    /// lies in a workspace has no package.
    pub fn edition(&self) -> String {
        let inherits = self.table.is(&["package", "edition", "workspace"], "true");
        let table = if inherits { &self.workspace.table } else { &self.table };
        match table.value(&["package", "edition"]) {
            Some(edition) => edition,
            None if self.table.names().contains("package") => CARGOS_DEFAULT_EDITION.into(),
            None => LOOSE_EDITION.into(),
        }
    }

    /// The name of the package's library in code.
    pub fn library_name(&self) -> String {
        let own_name = self.table.value(&["lib", "name"]);
        let name = own_name.or_else(|| self.table.value(&["package", "name"]));
        name.unwrap_or_default().replace('-', "_")
    }

    pub fn library_file(&self) -> PathBuf {
        let path = self.table.value(&["lib", "path"]);
        self.folder.join(path.as_deref().unwrap_or("src/lib.rs"))
    }

    pub fn has_build_script(&self) -> bool {
        match self.table.value(&["package", "build"]) {
            Some(script) => script != "false",
            None => self.folder.join("build.rs").is_file(),
        }
    }

    pub fn is_proc_macro(&self) -> bool {
        self.table.is(&["lib", "proc-macro"], "true")
    }
}

fn read_table(file: &Path) -> Result<Table, String> {
    let text = fs::read_to_string(file)
        .map_err(|error| format!("cannot read {}: {error}", file.display()))?;
    Table::parse(text.trim_start_matches('\u{feff}'))
        .ok_or_else(|| format!("{} is not valid TOML; `cargo check` shows where", file.display()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::{env, process};

    #[test]
    fn the_manifest_decides_who_builds_a_program_and_in_which_edition() {
        let root = env::temp_dir().join(format!("manifest-{}", process::id()));
        for (manifest, source, needs_cargo, edition) in [
            ("[package]\n[dependencies]", "src/main.rs", false, "2015"),
            ("\u{feff}[package]\r\nedition = '2018'\r\n", "src/main.rs", false, "2018"),
            ("package.edition.workspace = true", "src/main.rs", false, "2024"),
            ("dependencies.a = '1'", "src/main.rs", true, "2015"),
            ("dependencies.a = '1'", "src/bin/a/main.rs", true, "2015"),
            ("dependencies.a = '1'", "src/bin/a/loose.rs", true, "2015"),
            ("dependencies.a = '1'\n[[bin]]\npath = './a.rs'", "a.rs", true, "2015"),
            ("[target.'cfg(unix)'.dependencies]\na = '1'", "src/bin/a.rs", true, "2015"),
            ("lib.path = 'src/main.rs'", "src/main.rs", true, "2015"),
            ("package.build = 'make.rs'", "src/main.rs", true, "2015"),
            ("dev-dependencies.a = '1'", "src/main.rs", false, "2015"),
            ("dev-dependencies.a = '1'", "examples/a.rs", true, "2015"),
        ] {
            let source = root.join("package").join(source);
            fs::create_dir_all(source.parent().unwrap()).unwrap();
            fs::write(&source, "").unwrap();
            fs::write(root.join("Cargo.toml"), "workspace.package.edition = '2024'").unwrap();
            fs::write(root.join("package/Cargo.toml"), format!("{manifest}\n[package]")).unwrap();

            let package = Manifest::above(&source).unwrap().unwrap();
            assert_eq!(package.needs_cargo(&source), needs_cargo, "{manifest}");
            assert_eq!(edition_of(Some(&package)), edition, "{manifest}");
            fs::remove_dir_all(&root).unwrap();
        }
    }
}
