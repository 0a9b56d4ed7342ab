//! What Cargo would build with a solution: its path dependencies, and their features.
//!
//! A package's features are one set of strings, as Cargo.toml writes them:
//!
//! | Feature | What it turns on |
//! |---|---|
//! | `fast` | What `[features]` lists for `fast`, or the optional dependency `fast`. |
//! | `dep:lib` | The optional dependency `lib`. |
//! | `lib/fast` | The dependency `lib`, and its feature `fast`. |
//! | `lib?/fast` | The feature `fast` of `lib`, if something else turns `lib` on. |

use crate::manifest::dependencies::{dependency_line, has_default_features};
use crate::manifest::Manifest;
use crate::Outcome;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::Command;

/// The index of the solution's own package.
pub const OWN_PACKAGE: usize = 0;

#[derive(Clone)]
pub enum Dependency {
    /// An index into the list of packages.
    Path(usize),
    /// A crate from a registry or from git, with its line in a Cargo.toml.
    Registry(String),
    /// A registry's crate that a `[patch]` replaces by a path.
    Patched,
}

#[derive(Default)]
pub struct Package {
    pub manifest: Manifest,
    /// The features that are on.
    pub features: BTreeSet<String>,
    /// By their names in code.
    pub dependencies: BTreeMap<String, Dependency>,
}

/// The solution's own package comes first. If the solution is in no package, that entry is empty.
pub fn packages_of(source: &Path) -> Outcome<Vec<Package>> {
    let mut own = match Manifest::above(source)? {
        Some(manifest) => Package { manifest, ..Package::default() },
        None => return Ok(vec![Package::default()]),
    };
    // A solution that Cargo does not build is judged with every feature off.
    if own.manifest.cargo_builds(source) {
        own.features.insert("default".into());
    }
    let is_example = own.manifest.is_example(source);

    // One package can turn on features of another, so this repeats until nothing is added.
    let mut packages = vec![own];
    loop {
        let count_before = count_packages_and_features(&packages);
        for index in 0..packages.len() {
            follow_section(&mut packages, index, "dependencies")?;
        }
        if is_example {
            follow_section(&mut packages, OWN_PACKAGE, "dev-dependencies")?;
        }
        if count_packages_and_features(&packages) == count_before {
            break;
        }
    }

    use_library_names(&mut packages);
    Ok(packages)
}

fn count_packages_and_features(packages: &[Package]) -> usize {
    let features: usize = packages.iter().map(|package| package.features.len()).sum();
    packages.len() + features
}

/// Follows each dependency in one section of a package's Cargo.toml.
fn follow_section(packages: &mut Vec<Package>, index: usize, section: &str) -> Outcome<()> {
    packages[index].add_implied_features();
    for name in packages[index].manifest.section(section).names() {
        follow_dependency(packages, index, section, &name)?;
    }
    Ok(())
}

/// Records one dependency of a package. A path dependency also gets its features.
fn follow_dependency(
    packages: &mut Vec<Package>,
    index: usize,
    section: &str,
    name: &str,
) -> Outcome<()> {
    let package = &mut packages[index];
    let (entry, base) = package.manifest.dependency(section, name);
    let folder = entry.value(&["path"]).map(|path| base.join(path));
    let real_name = entry.value(&["package"]);

    let mut features = package.features_after(&format!("{name}/"));
    if entry.is(&["optional"], "true") {
        if !features.is_empty() {
            package.features.insert(name.into());
        }
        if !package.turns_on(name) {
            return Ok(());
        }
    }
    features.extend(package.features_after(&format!("{name}?/")));
    features.extend(entry.values(&["features"]));

    let mut name_in_code = name.to_string();
    let dependency = if let Some(folder) = folder {
        let library = find_or_read(packages, &folder)?;
        packages[library].features.extend(features);
        if has_default_features(&entry) {
            packages[library].features.insert("default".into());
        }
        if real_name.is_none() {
            name_in_code = packages[library].manifest.library_name();
        }
        Dependency::Path(library)
    } else if packages[OWN_PACKAGE].manifest.patches_by_path(real_name.as_deref().unwrap_or(name)) {
        Dependency::Patched
    } else {
        Dependency::Registry(dependency_line(name, &entry, Path::new(""), &features))
    };
    packages[index].dependencies.insert(name_in_code.replace('-', "_"), dependency);
    Ok(())
}

/// The index of the package in a folder.
fn find_or_read(packages: &mut Vec<Package>, folder: &Path) -> Outcome<usize> {
    let manifest = Manifest::read(folder)?;
    if let Some(index) = packages.iter().position(|known| known.manifest.folder == manifest.folder)
    {
        return Ok(index);
    }
    packages.push(Package { manifest, ..Package::default() });
    Ok(packages.len() - 1)
}

/// Code calls a crate by its library's name, such as `ac_library` for the package ac-library-rs.
/// Only Cargo knows that name. If Cargo cannot say, the package's name is the best guess.
fn use_library_names(packages: &mut [Package]) {
    if !packages.iter().any(Package::has_registry_dependency) {
        return;
    }
    let mut cargo = Command::new("cargo");
    cargo.args(["tree", "--quiet", "--prefix", "none", "--format", "{lib} {p}"]);
    cargo.current_dir(&packages[OWN_PACKAGE].manifest.folder);
    let tree = match cargo.output() {
        Ok(output) => String::from_utf8_lossy(&output.stdout).replace('-', "_"),
        Err(_) => return,
    };

    for line in tree.lines() {
        let mut words = line.split(' ');
        if let (Some(library_name), Some(package_name)) = (words.next(), words.next()) {
            for package in packages.iter_mut() {
                package.rename_registry_dependency(package_name, library_name);
            }
        }
    }
}

impl Package {
    /// The part of the package that only Cargo can run, if there is one.
    pub fn cargo_only_part(&self) -> Option<&str> {
        if self.manifest.has_build_script() {
            Some("a build script")
        } else if self.manifest.is_proc_macro() {
            Some("procedural macros")
        } else {
            None
        }
    }

    /// Turns on what `[features]` lists for the features that are on. This goes one step deep.
    fn add_implied_features(&mut self) {
        for feature in self.features.clone() {
            self.features.extend(self.manifest.feature(&feature));
        }
    }

    /// The rest of each feature that starts with `prefix`: `lib/fast` gives `fast` for `lib/`.
    fn features_after(&self, prefix: &str) -> Vec<String> {
        let rests = self.features.iter().filter_map(|feature| feature.strip_prefix(prefix));
        rests.map(String::from).collect()
    }

    /// Whether a feature turns on the optional dependency of this name.
    fn turns_on(&self, name: &str) -> bool {
        self.features.contains(name) || self.features.contains(&format!("dep:{name}"))
    }

    fn has_registry_dependency(&self) -> bool {
        self.dependencies.values().any(|dependency| matches!(dependency, Dependency::Registry(_)))
    }

    fn rename_registry_dependency(&mut self, old_name: &str, new_name: &str) {
        if let Some(Dependency::Registry(line)) = self.dependencies.get(old_name).cloned() {
            // A dependency that the user renamed with `package` keeps the user's name.
            if !line.contains(" package = ") {
                self.dependencies.remove(old_name);
                self.dependencies.insert(new_name.into(), Dependency::Registry(line));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crate_gets_its_librarys_name_unless_the_user_renamed_it() {
        for (line, name) in [("a = { version = '1' }", "library"), ("a = { package = 'b' }", "a")] {
            let mut package = Package::default();
            package.dependencies.insert("a".into(), Dependency::Registry(line.into()));
            package.rename_registry_dependency("a", "library");
            assert_eq!(Vec::from_iter(package.dependencies.keys()), [name]);
        }
    }
}
