//! What Cargo would build with a solution: its path dependencies, and their features.

use crate::manifest::dependencies::{dependency_line, has_default_features};
use crate::manifest::Manifest;
use crate::Outcome;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::Command;

#[derive(Clone)]
pub enum Dependency {
    /// An index into the list of packages.
    Path(usize),
    /// Its line in a Cargo.toml.
    Registry(String),
    /// A registry's crate that a `[patch]` replaces by a path.
    Patched,
}

#[derive(Default)]
pub struct Package {
    pub manifest: Manifest,
    pub features: BTreeSet<String>,
    /// By their names in code.
    pub dependencies: BTreeMap<String, Dependency>,
}

/// The solution's own package comes first. It is empty if there is none.
pub fn packages_of(source: &Path) -> Outcome<Vec<Package>> {
    let mut own = match Manifest::above(source)? {
        Some(manifest) => Package { manifest, ..Package::default() },
        None => return Ok(vec![Package::default()]),
    };
    // Any other solution is judged with every feature off.
    if own.manifest.cargo_builds(source) {
        own.features.insert("default".into());
    }
    let is_example = own.manifest.is_example(source);
    let mut packages = vec![own];
    // One package can turn on features of another, so this repeats until nothing is added.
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
            use_library_names(&mut packages);
            return Ok(packages);
        }
    }
}

fn follow_dependencies(packages: &mut Vec<Package>, index: usize, section: &str) -> Outcome<()> {
    let Package { manifest, features, .. } = &mut packages[index];
    for feature in features.clone() {
        features.extend(manifest.feature(&feature));
    }
    for mut name in manifest.section(section).names() {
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
        let published_as = entry.value(&["package"]).unwrap_or_else(|| name.clone());
        let dependency = match entry.value(&["path"]).map(|path| base.join(path)) {
            Some(folder) => {
                let other = find_or_read(packages, &folder)?;
                features.extend(has_default_features(&entry).then(|| "default".into()));
                packages[other].features.extend(features);
                if entry.value(&["package"]).is_none() {
                    name = packages[other].manifest.library_name();
                }
                Dependency::Path(other)
            }
            None if packages[0].manifest.patches_by_path(&published_as) => Dependency::Patched,
            None => Dependency::Registry(dependency_line(&name, &entry, Path::new(""), &features)),
        };
        packages[index].dependencies.insert(name.replace('-', "_"), dependency);
    }
    Ok(())
}

/// Code calls a crate by its library's name, such as `ac_library` for the package ac-library-rs.
/// Only Cargo knows that name. If it cannot say, the package's name is the best guess.
fn use_library_names(packages: &mut [Package]) {
    let is_registry = |dependency: &Dependency| matches!(dependency, Dependency::Registry(_));
    if !packages.iter().any(|package| package.dependencies.values().any(is_registry)) {
        return;
    }
    let mut cargo = Command::new("cargo");
    cargo.args(["tree", "--quiet", "--prefix", "none", "--format", "{lib} {p}"]);
    let tree = cargo.current_dir(&packages[0].manifest.folder).output().map(|ran| ran.stdout);
    for line in String::from_utf8_lossy(&tree.unwrap_or_default()).lines() {
        let mut words = line.split(' ').map(|name| name.replace('-', "_"));
        let (library, name) = words.next().zip(words.next()).unwrap_or_default();
        for Package { dependencies, .. } in packages.iter_mut() {
            // A dependency that is renamed with `package` keeps that name.
            let is_renamed = |line: &str| line.contains(" package = ");
            if matches!(dependencies.get(&name), Some(Dependency::Registry(it)) if !is_renamed(it))
            {
                let dependency = dependencies.remove(&name);
                dependencies.extend(dependency.map(|it| (library.clone(), it)));
            }
        }
    }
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
    /// The part of the package that only Cargo can run, if there is one.
    pub fn cargo_only_part(&self) -> Option<&str> {
        if self.manifest.has_build_script() {
            return Some("a build script");
        }
        self.manifest.is_proc_macro().then_some("procedural macros")
    }
}
