//! A package's dependencies, and how to give them to another package.

use super::toml::quote;
use super::{read_table, Manifest, Table};
use std::path::{Path, PathBuf};

/// Cargo takes either spelling.
const DEFAULT_FEATURES: [&str; 2] = ["default-features", "default_features"];

/// With `version` and `path`, these keys say which crate a dependency is, and where it comes from.
const SOURCE_KEYS: [&str; 6] = ["package", "registry", "git", "branch", "tag", "rev"];

impl Manifest {
    pub fn has_dependencies(&self) -> bool {
        !self.section("dependencies").names().is_empty()
    }

    /// A table of dependencies, joined with the tables of that name for particular targets.
    pub fn section(&self, name: &str) -> Table {
        let mut section = self.table.under(name);
        let targets = self.table.under("target");
        for target in targets.names() {
            section.append(targets.under(&target).under(name));
        }
        section
    }

    /// A dependency's keys, inherited ones included, and the folder that its `path` starts from.
    pub fn dependency(&self, section: &str, name: &str) -> (Table, &Path) {
        let mut entry = self.section(section).under(name);
        if !entry.is(&["workspace"], "true") {
            return (entry, &self.folder);
        }
        let inherited = self.workspace.table.under("dependencies").under(name);

        // The member can turn default features on. Only in edition 2024 can it turn them off.
        let members_choice = DEFAULT_FEATURES.iter().find_map(|key| entry.value(&[key]));
        let defaults = match members_choice {
            Some(choice) if choice == "true" || self.edition() == "2024" => choice,
            _ => has_default_features(&inherited).to_string(),
        };

        entry.append(inherited);
        for spelling in DEFAULT_FEATURES {
            entry.remove(&[spelling]);
        }
        entry.push(vec!["default-features".into()], defaults);
        (entry, &self.workspace.folder)
    }

    /// A table that Cargo reads from the workspace's Cargo.toml and from its configuration.
    fn configured(&self, name: &str) -> Table {
        let mut files = Vec::new();
        for folder in self.folder.ancestors() {
            files.push(folder.join(".cargo/config.toml"));
        }
        files.push(self.folder.join("Cargo.toml"));
        files.push(self.root().join("Cargo.toml"));

        let mut joined = Table::default();
        for file in &files {
            if let Ok(table) = read_table(file) {
                joined.append(table.under(name));
            }
        }
        joined
    }

    pub fn release_profile(&self) -> Table {
        self.configured("profile").under("release")
    }

    /// Whether a `[patch]` replaces this crate by a path when the package is built.
    pub fn patches_by_path(&self, name: &str) -> bool {
        let patches = self.configured("patch");
        for registry in patches.names() {
            if patches.under(&registry).under(name).names().contains("path") {
                return true;
            }
        }
        false
    }

    /// The names in code of the dependencies that are given by a path, unless a library has its own.
    pub fn path_dependencies(&self) -> Vec<String> {
        let mut names = Vec::new();
        for name in self.section("dependencies").names() {
            let (entry, _) = self.dependency("dependencies", &name);
            if entry.value(&["path"]).is_some() {
                names.push(name.replace('-', "_"));
            }
        }
        names
    }

    /// The end of a Cargo.toml that gives another package this one's crates and profile.
    pub fn crates_for_another_package(&self) -> String {
        let mut lines = Vec::new();
        self.write_dependencies(&mut lines);
        self.write_patches(&mut lines);
        self.write_release_profile(&mut lines);
        lines.join("\n") + "\n"
    }

    /// The package's own library counts as one of them.
    fn write_dependencies(&self, lines: &mut Vec<String>) {
        lines.push("[dependencies]".into());
        let enabled = self.enabled_by_default();
        for name in self.section("dependencies").names() {
            let (entry, base) = self.dependency("dependencies", &name);
            let mut features = entry.values(&["features"]);
            // `crate/feature` and `crate?/feature` turn on a feature of a dependency.
            for item in &enabled {
                if let Some((dependency, feature)) = item.split_once('/') {
                    if dependency.trim_end_matches('?') == name {
                        features.push(feature.into());
                    }
                }
            }
            lines.push(dependency_line(&name, &entry, base, &features));
        }

        if self.library_file().is_file() {
            let name = self.table.value(&["package", "name"]).unwrap_or_default();
            lines.push(format!("{name} = {{ path = {} }}", quote(&self.folder)));
        }
    }

    /// All that the feature `default` turns on, directly or through other features.
    fn enabled_by_default(&self) -> Vec<String> {
        let mut enabled = self.feature("default");
        let mut next = 0;
        while next < enabled.len() {
            let mut more = self.feature(&enabled[next]);
            more.retain(|feature| !enabled.contains(feature));
            enabled.append(&mut more);
            next += 1;
        }
        enabled
    }

    fn write_patches(&self, lines: &mut Vec<String>) {
        let root_table = read_table(&self.root().join("Cargo.toml")).unwrap_or_default();
        let patches = root_table.under("patch");
        for registry in patches.names() {
            lines.push(format!("[patch.{registry:?}]"));
            let crates = patches.under(&registry);
            for name in crates.names() {
                lines.push(dependency_line(&name, &crates.under(&name), self.root(), &[]));
            }
        }
    }

    fn write_release_profile(&self, lines: &mut Vec<String>) {
        lines.push("[profile.release]".into());
        let profile = self.release_profile();
        for key in profile.names() {
            if let Some(value) = profile.value(&[&key]) {
                lines.push(format!("{key} = {}", as_toml(value)));
            }
        }
    }

    pub fn lock_file(&self) -> Option<PathBuf> {
        let file = self.root().join("Cargo.lock");
        file.is_file().then_some(file)
    }

    /// The workspace's folder, or else the package's.
    fn root(&self) -> &Path {
        if self.workspace.table.is_empty() {
            &self.folder
        } else {
            &self.workspace.folder
        }
    }
}

/// A `Table` keeps no types, so a value gets quotes unless it reads as a boolean or a number.
fn as_toml(value: String) -> String {
    if value.parse::<bool>().is_ok() || value.parse::<u32>().is_ok() {
        value
    } else {
        format!("{value:?}")
    }
}

pub fn has_default_features(entry: &Table) -> bool {
    !DEFAULT_FEATURES.iter().any(|key| entry.is(&[key], "false"))
}

/// A dependency's line in a Cargo.toml that may be in any folder. Its `path` starts from `base`.
pub fn dependency_line(name: &str, entry: &Table, base: &Path, features: &[String]) -> String {
    let defaults = has_default_features(entry);
    let mut line = format!("{name} = {{ default-features = {defaults}, features = {features:?}");

    // `name = "1"` is short for `name = { version = "1" }`.
    if let Some(version) = entry.value(&["version"]).or_else(|| entry.value(&[])) {
        line += &format!(", version = {version:?}");
    }
    for key in SOURCE_KEYS {
        if let Some(value) = entry.value(&[key]) {
            line += &format!(", {key} = {value:?}");
        }
    }
    if let Some(path) = entry.value(&["path"]) {
        line += &format!(", path = {}", quote(&base.join(path)));
    }
    line + " }"
}

#[cfg(test)]
mod tests {
    use super::super::Workspace;
    use super::*;

    /// The line that sets `default-features`, or an unrelated line if the value is empty.
    fn setting(value: &str) -> String {
        if value.is_empty() {
            "x = 1".into()
        } else {
            format!("default-features = {value}")
        }
    }

    #[test]
    fn default_features_are_inherited_by_cargos_rule() {
        for (edition, in_workspace, in_member, has_them) in [
            ("2021", "", "false", true),
            ("2021", "true", "false", true),
            ("2021", "false", "", false),
            ("2021", "false", "false", false),
            ("2021", "false", "true", true),
            ("2024", "", "false", false),
            ("2024", "", "", true),
        ] {
            let shared = format!("[dependencies.a]\n{}", setting(in_workspace));
            let own = format!(
                "package.edition = '{edition}'\n[dependencies.a]\nworkspace = true\n{}",
                setting(in_member)
            );
            let manifest = Manifest {
                folder: PathBuf::new(),
                table: Table::parse(&own).unwrap(),
                workspace: Workspace {
                    folder: PathBuf::new(),
                    table: Table::parse(&shared).unwrap(),
                },
            };
            let (entry, _) = manifest.dependency("dependencies", "a");
            assert_eq!(has_default_features(&entry), has_them, "{own}");
        }
    }
}
