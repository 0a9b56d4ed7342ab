//! What Cargo would build with a solution: the packages that it reaches by path, and their features.

use crate::manifest::{toml::Table, Manifest};
use crate::Outcome;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

#[derive(Clone)]
pub enum Dependency {
    /// An index into the list of packages.
    Path(usize),
    /// The table that names it in a Cargo.toml.
    Registry(String),
    /// A registry's crate that a `[patch]` replaces by a path.
    Patched,
}

#[derive(Default)]
pub struct Package {
    pub manifest: Manifest,
    pub features: BTreeSet<String>,
    /// By the name that code calls them.
    pub dependencies: BTreeMap<String, Dependency>,
}

/// The solution's own package comes first. It is empty if there is none.
pub fn packages_of(source: &Path) -> Outcome<Vec<Package>> {
    let mut own = match Manifest::above(source)? {
        Some(manifest) => Package { manifest, ..Package::default() },
        None => return Ok(vec![Package::default()]),
    };
    // Any other solution is judged by bare rustc, with every feature off.
    if own.manifest.cargo_builds(source) {
        own.features.insert("default".into());
    }
    let is_example = own.manifest.is_example(source);
    let mut packages = vec![own];
    // Features spread in every direction, so this goes on until nothing is added.
    let size = |all: &[Package]| all.iter().map(|one| 1 + one.features.len()).sum::<usize>();
    loop {
        let before = size(&packages);
        for index in 0..packages.len() {
            follow_dependencies(&mut packages, index, "dependencies")?;
        }
        if is_example {
            follow_dependencies(&mut packages, 0, "dev-dependencies")?;
        }
        if size(&packages) == before {
            return Ok(packages);
        }
    }
}

fn follow_dependencies(packages: &mut Vec<Package>, index: usize, section: &str) -> Outcome<()> {
    let Package { manifest, features, .. } = &mut packages[index];
    for feature in features.clone() {
        features.extend(manifest.feature(&feature));
    }
    for name in manifest.section(section).names() {
        let package = &mut packages[index];
        let (entry, base) = package.manifest.dependency(section, &name);
        let asked = |mark| {
            let (features, prefix) = (package.features.iter(), format!("{name}{mark}"));
            features.filter_map(|one| Some(one.strip_prefix(&prefix)?.to_string())).collect()
        };
        let mut features: Vec<String> =
            [asked("/"), asked("?/"), entry.values(&["features"])].concat();
        if entry.is(&["optional"], "true") {
            if !asked("/").is_empty() {
                package.features.insert(name.clone());
            }
            if ![&name, &format!("dep:{name}")].iter().any(|&on| package.features.contains(on)) {
                continue;
            }
        }
        let keys = ["default-features", "default_features"];
        let has_defaults = !keys.iter().any(|key| entry.is(&[key], "false"));
        let (name, dependency) =
            if let Some(folder) = entry.value(&["path"]).map(|to| base.join(to)) {
                let other = find_or_read(packages, &folder)?;
                features.extend(has_defaults.then(|| "default".into()));
                packages[other].features.extend(features);
                let is_renamed = entry.value(&["package"]).is_some();
                (
                    if is_renamed { name } else { packages[other].manifest.library_name() },
                    Dependency::Path(other),
                )
            } else if packages[0]
                .manifest
                .patches_by_path(&entry.value(&["package"]).unwrap_or_else(|| name.clone()))
            {
                (name, Dependency::Patched)
            } else {
                let choices = format!("default-features = {has_defaults}, features = {features:?}");
                let line = format!("{name} = {{ {choices}{} }}", origin(&entry));
                (name, Dependency::Registry(line))
            };
        packages[index].dependencies.insert(name.replace('-', "_"), dependency);
    }
    Ok(())
}

/// The keys of a dependency that say where Cargo gets it, each after a comma.
fn origin(entry: &Table) -> String {
    let keys = ["version", "package", "registry", "git", "branch", "tag", "rev"];
    let pairs = keys.into_iter().filter_map(|key| Some((key, entry.value(&[key])?)));
    let pairs = pairs.chain(entry.value(&[]).map(|version| ("version", version)));
    pairs.map(|(key, value)| format!(", {key} = {value:?}")).collect()
}

fn find_or_read(packages: &mut Vec<Package>, folder: &Path) -> Outcome<usize> {
    let manifest = Manifest::read(folder)?;
    let known = packages.iter().position(|package| package.manifest.folder == manifest.folder);
    Ok(known.unwrap_or_else(|| {
        packages.push(Package { manifest, ..Package::default() });
        packages.len() - 1
    }))
}

impl Package {
    /// What it has that only Cargo can run.
    pub fn obstacle(&self) -> Option<&str> {
        if self.manifest.has_build_script() {
            return Some("a build script");
        }
        self.manifest.is_proc_macro().then_some("procedural macros")
    }
}
