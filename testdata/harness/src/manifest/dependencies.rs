//! A package's dependencies, and how to give them to another package.

use super::toml::quote;
use super::{read_table, Manifest, Table};
use std::path::{Path, PathBuf};

/// Cargo takes either spelling.
const DEFAULT_FEATURES: [&str; 2] = ["default-features", "default_features"];

impl Manifest {
    pub fn has_dependencies(&self) -> bool {
        !self.section("dependencies").names().is_empty()
    }

    /// A table of dependencies, joined with the tables of that name for particular targets.
    pub fn section(&self, name: &str) -> Table {
        let (mut section, targets) = (self.table.under(name), self.table.under("target"));
        for target in targets.names() {
            section.0.extend(targets.under(&target).under(name).0);
        }
        section
    }

    /// A dependency's keys, inherited ones included, and the folder that its `path` starts from.
    pub fn dependency(&self, section: &str, name: &str) -> (Table, &Path) {
        let mut entry = self.section(section).under(name);
        if !entry.is(&["workspace"], "true") {
            return (entry, &self.folder);
        }
        let inherited = self.workspace.1.under("dependencies").under(name);
        // The member can turn default features on. Only in edition 2024 can it turn them off.
        let own = DEFAULT_FEATURES.iter().find_map(|key| entry.value(&[key]));
        let own = own.filter(|own| own == "true" || self.edition() == "2024");
        let defaults = own.unwrap_or_else(|| has_default_features(&inherited).to_string());
        entry.0.extend(inherited.0);
        entry.0.retain(|(key, _)| !DEFAULT_FEATURES.iter().any(|name| key == &[*name]));
        entry.0.push((vec![DEFAULT_FEATURES[0].into()], defaults));
        (entry, &self.workspace.0)
    }

    /// A table that Cargo reads from the workspace's Cargo.toml and from its configuration.
    fn configured(&self, name: &str) -> Table {
        let configs = self.folder.ancestors().map(|folder| folder.join(".cargo/config.toml"));
        let files = configs.chain([self.folder.join("Cargo.toml"), self.root().join("Cargo.toml")]);
        Table(files.flat_map(|file| read_table(&file)).flat_map(|it| it.under(name).0).collect())
    }

    pub fn release_profile(&self) -> Table {
        self.configured("profile").under("release")
    }

    /// Whether a `[patch]` replaces this crate by a path when the package is built.
    pub fn patches_by_path(&self, name: &str) -> bool {
        // The keys are the registry, the crate, and what replaces it.
        self.configured("patch").0.into_iter().any(
            |(key, _)| matches!(&key[..], [_, patched, kind] if patched == name && kind == "path"),
        )
    }

    /// The names in code of the dependencies that are given by a path, unless a library has its own.
    pub fn path_dependencies(&self) -> Vec<String> {
        let names = self.section("dependencies").names().into_iter();
        let has_path =
            |name: &String| self.dependency("dependencies", name).0.value(&["path"]).is_some();
        names.filter(has_path).map(|name| name.replace('-', "_")).collect()
    }

    /// The end of a Cargo.toml that gives another package this one's crates and profile.
    pub fn crates_for_another_package(&self) -> String {
        let (mut text, mut features) = (String::from("[dependencies]\n"), self.feature("default"));
        let mut followed = 0;
        while let Some(feature) = features.get(followed) {
            let mut more = self.feature(feature);
            more.retain(|other| !features.contains(other));
            features.extend(more);
            followed += 1;
        }
        for name in self.section("dependencies").names() {
            let (entry, base) = self.dependency("dependencies", &name);
            // `crate/feature` and `crate?/feature` turn on a feature of a dependency.
            let of_crates = features.iter().filter_map(|feature| feature.split_once('/'));
            let mut own = entry.values(&["features"]);
            own.extend(
                of_crates.filter(|it| it.0.trim_end_matches('?') == name).map(|it| it.1.into()),
            );
            text += &dependency_line(&name, &entry, base, &own);
            text.push('\n');
        }
        if self.library_file().is_file() {
            let name = self.table.value(&["package", "name"]).unwrap_or_default();
            text += &format!("{name} = {{ path = {} }}\n", quote(&self.folder));
        }
        let patches =
            read_table(&self.root().join("Cargo.toml")).unwrap_or_default().under("patch");
        for registry in patches.names() {
            text += &format!("[patch.{registry:?}]\n");
            let crates = patches.under(&registry);
            for name in crates.names() {
                text += &dependency_line(&name, &crates.under(&name), self.root(), &[]);
                text.push('\n');
            }
        }
        text += "[profile.release]\n";
        let profile = self.release_profile();
        for key in profile.names() {
            let is_bare = |it: &str| it.parse::<bool>().is_ok() || it.parse::<u32>().is_ok();
            let typed = |it: String| if is_bare(&it) { it } else { format!("{it:?}") };
            text.extend(profile.value(&[&key]).map(|value| format!("{key} = {}\n", typed(value))));
        }
        text
    }

    pub fn lock_file(&self) -> Option<PathBuf> {
        Some(self.root().join("Cargo.lock")).filter(|file| file.is_file())
    }

    /// The workspace's folder, or else the package's.
    fn root(&self) -> &Path {
        if self.workspace.1 .0.is_empty() {
            &self.folder
        } else {
            &self.workspace.0
        }
    }
}

pub fn has_default_features(entry: &Table) -> bool {
    !DEFAULT_FEATURES.iter().any(|key| entry.is(&[key], "false"))
}

/// A dependency's line in a Cargo.toml that may be in any folder. Its `path` starts from `base`.
pub fn dependency_line(name: &str, entry: &Table, base: &Path, features: &[String]) -> String {
    let defaults = has_default_features(entry);
    let mut line = format!("{name} = {{ default-features = {defaults}, features = {features:?}");
    for key in ["version", "package", "registry", "git", "branch", "tag", "rev"] {
        // `name = "1"` is short for `name = { version = "1" }`.
        let short = || entry.value(&[]).filter(|_| key == "version");
        line.extend(entry.value(&[key]).or_else(short).map(|value| format!(", {key} = {value:?}")));
    }
    line.extend(entry.value(&["path"]).map(|path| format!(", path = {}", quote(&base.join(path)))));
    line + " }"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn default_features_are_inherited_by_cargos_rule() {
        let table = |text: String| Table::parse(&text).unwrap();
        let key = |value: &str| {
            if value.is_empty() {
                "x = 1".into()
            } else {
                format!("default-features = {value}")
            }
        };
        for (edition, workspace, member, has_them) in [
            ("2021", "", "false", true),
            ("2021", "true", "false", true),
            ("2021", "false", "", false),
            ("2021", "false", "false", false),
            ("2021", "false", "true", true),
            ("2024", "", "false", false),
            ("2024", "", "", true),
        ] {
            let own = format!(
                "package.edition = '{edition}'\n[dependencies.a]\nworkspace = true\n{}",
                key(member)
            );
            let workspace =
                (PathBuf::new(), table(format!("[dependencies.a]\n{}", key(workspace))));
            let manifest =
                Manifest { folder: PathBuf::new(), table: table(own.clone()), workspace };
            assert_eq!(
                has_default_features(&manifest.dependency("dependencies", "a").0),
                has_them,
                "{own}"
            );
        }
    }
}
