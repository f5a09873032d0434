//! The dependencies that a manifest declares, and that nothing imports, runs or configures.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::packages::{Package, Packages, types_of};
use super::signs::{self, Sign};
use super::{DOUBTFUL, Judged, LIKELY, Report, SURE, ecosystem_of, imports};
use crate::analysis::Codebase;
use crate::languages::{Declaration, Ecosystem, Role, file_name, fold, folder_of, is_within};
use crate::snapshot::FileView;

pub type Declared<'g> = (FileView<'g>, Declaration);

/// What is known of the dependencies of one package. Names are as [`Ecosystem::spelling`] writes them.
#[derive(Default)]
struct Usage {
    used: FxHashSet<String>,
    /// Why one may be in use.
    doubts: FxHashMap<String, String>,
    /// The modules that its code imports, and that no dependency is known to hold.
    strays: FxHashSet<String>,
}

/// In the order of manifests and lines.
pub fn find(code: Codebase<'_>) -> Report<Declared<'_>> {
    let packages = Packages::of(code);
    let mut usages = imported(&packages);
    add_named(&packages, &mut usages);
    let (mut found, mut unchecked) = (Vec::new(), packages.unchecked.clone());
    for (package, usage) in packages.all.iter().zip(&usages).filter(|(package, _)| !package.is_exempt) {
        let inside = packages.all.iter().zip(&usages).filter(|(other, _)| serves(package, other));
        let used = with_companions(&packages, package, usage, inside.flat_map(|(_, it)| &it.used).cloned().collect());
        let idle = package.declared.iter().zip(package.names()).filter(|(declared, name)| match declared.1.role {
            Role::Pinned => false,
            Role::Shared => !is_taken_over(&packages, package, name),
            _ => !used.contains(name) && package.name.as_ref() != Some(name),
        });
        let before = found.len();
        found.extend(idle.map(|(declared, name)| judge(&packages, package, usage, &used, declared, &name)));
        if found.len() > before && package.ecosystem == Ecosystem::Npm && packages.profiles(package).is_empty() {
            let manifest = found[before].what.0.path();
            unchecked.push(format!("no lock file or installed package tells the peers and commands for {manifest}"));
        }
    }
    found.sort_by_key(|Judged { what: (file, declaration), .. }| (file.path(), declaration.position));
    Report { found, unchecked }
}

fn serves(package: &Package, other: &Package) -> bool {
    other.ecosystem == package.ecosystem && is_within(&other.home, &package.home)
}

fn is_taken_over(packages: &Packages, workspace: &Package, name: &str) -> bool {
    let members = packages.all.iter().filter(|member| serves(workspace, member));
    let mut declared = members.flat_map(|member| &member.declared).map(|(_, declaration)| declaration);
    declared.any(|it| it.role != Role::Shared && workspace.ecosystem.spelling(&it.name) == name)
}

/// An import counts for the nearest package that declares what it needs.
fn imported(packages: &Packages) -> Vec<Usage> {
    let mut usages = packages.all.iter().map(|_| Usage::default()).collect_vec();
    let mut seen = FxHashSet::default();
    for file in packages.code.graph.files().take_while(|_| !packages.code.cancel.is_cancelled()) {
        let serving = ecosystem_of(file).map(|ecosystem| packages.serving(file.path(), ecosystem)).unwrap_or_default();
        let Some(&nearest) = serving.first() else { continue };
        for import in imports::of(packages, file).into_iter().filter(|it| seen.insert((nearest, it.module.clone()))) {
            let is_npm = packages.all[nearest].ecosystem == Ecosystem::Npm;
            for module in [import.module.clone()].into_iter().chain(is_npm.then(|| types_of(&import.module))) {
                let providers = serving.iter().map(|&place| (place, packages.providers(&packages.all[place], &module)));
                match providers.into_iter().find(|(_, providers)| !providers.is_empty()) {
                    Some((place, providers)) => {
                        let names = packages.all[place].names();
                        usages[place].used.extend(providers.into_iter().map(|provider| names[provider].clone()));
                    }
                    None if import.is_standard || import.site.target().is_some_and(|it| it.file().is_some()) => {}
                    None => serving.iter().for_each(|&place| _ = usages[place].strays.insert(module.clone())),
                }
            }
        }
    }
    usages
}

fn add_named(packages: &Packages, usages: &mut [Usage]) {
    let mut wanted = Vec::new();
    for (place, package) in packages.all.iter().enumerate().filter(|(_, package)| !package.is_exempt) {
        let names = package.declared.iter().zip(package.names()).filter(|(it, _)| it.1.role != Role::Pinned);
        let names = names.map(|(_, name)| name).filter(|name| !usages[place].used.contains(name)).unique();
        wanted.extend(names.map(|name| (place, words_for(packages, package, &name), name)));
    }
    let words = wanted.iter().flat_map(|(_, words, _)| words).flat_map(|(word, host)| host.iter().chain([word]));
    let signs = signs::find(packages, &words.cloned().collect());
    let signs_of = |word: &String| signs.get(word).into_iter().flatten();
    for (place, words, name) in wanted {
        let has_host = |sign: &&Sign, host: &String| {
            sign.is_setting && signs_of(host).any(|other| other.file.id() == sign.file.id())
        };
        let all = words.iter().flat_map(|(word, host)| {
            signs_of(word).filter(move |sign| host.as_ref().is_none_or(|host| has_host(sign, host)))
        });
        match all.filter(|sign| concerns(packages, place, &name, sign)).min_by_key(|sign| !sign.is_sure) {
            Some(sign) if sign.is_sure => _ = usages[place].used.insert(name),
            Some(sign) => {
                _ = usages[place].doubts.insert(name, format!("a string in {} has its name", sign.file.path()))
            }
            None => {}
        }
    }
}

/// The words by which text may name a dependency, each with a word that must then be in the same settings.
fn words_for(packages: &Packages, package: &Package, name: &str) -> Vec<(String, Option<String>)> {
    /// `eslint-plugin-react` is `react` to ESLint, `@babel/preset-env` is `env` to Babel.
    static PLUGIN: LazyLock<Regex> = LazyLock::new(|| {
        let kinds = "plugin|config|preset|environment|reporter|formatter|import-resolver|runner|theme";
        Regex::new(&format!(r"^(?:(@[^/]+)/)?(?:(\w+)-)?(?:{kinds})(?:-(.+))?$")).expect("the regex is valid")
    });
    let (customs, profile) = (package.customs, packages.profiles(package).get(name));
    let mut words = match package.ecosystem {
        Ecosystem::Npm => customs.variants(name).into_iter().map(|it| it.trim_start_matches('@').to_owned()).collect(),
        _ => customs.variants(name),
    };
    words.push(name.to_owned());
    let modules = profile.map(|it| &it.modules).into_iter().chain(customs.modules.get(name)).flatten();
    let separator = if package.ecosystem == Ecosystem::Composer { "/" } else { "." };
    words.extend(modules.map(|module| module.replace('.', separator)));
    words.extend(profile.map(|it| &it.commands).into_iter().chain(customs.commands.get(name)).flatten().cloned());
    // `@biomejs/biome` and `phpstan/phpstan` are most likely run by their last names.
    let has_own_command = profile.is_none() && fold(folder_of(name)).contains(&fold(file_name(name)));
    words.extend(has_own_command.then(|| file_name(name).to_owned()));
    let mut words = words.iter().map(|word| (fold(word), None)).collect_vec();
    // A bundler's plugins are imported, and have no short names.
    let is_bundler = |part: regex::Match| customs.bundlers.contains(part.as_str().trim_start_matches('@'));
    if let Some(parts) = PLUGIN.captures(name).filter(|parts| !parts.get(2).or(parts.get(1)).is_some_and(is_bundler)) {
        let [scope, host, rest] = [1, 2, 3].map(|group| parts.get(group).map(|part| part.as_str()));
        let tool = host.or(scope).map(|tool| fold(tool.trim_start_matches('@')));
        let short = [scope.into_iter().chain(rest).join("/")]
            .into_iter()
            .chain(rest.filter(|_| host.is_none()).map(Into::into));
        words.extend(short.map(|word| (fold(&word), tool.clone())));
    }
    words.extend(name.strip_prefix("@types/").map(|typed| (fold(typed), Some("types".to_owned()))));
    words
}

/// Whether a word speaks of the dependency `name` of the package at `place`, and not of another's.
fn concerns(packages: &Packages, place: usize, name: &String, sign: &Sign) -> bool {
    let (package, path) = (&packages.all[place], sign.file.path());
    // `.github/workflows/ci.yml` serves the folder that `.github` is in.
    let served = folder_of(path).split('/').take_while(|part| !part.starts_with('.')).join("/");
    let serving = packages.serving(path, package.ecosystem);
    let nearest = serving.into_iter().find(|&other| packages.all[other].names().contains(name));
    match ecosystem_of(sign.file) {
        Some(ecosystem) if !sign.is_setting => ecosystem == package.ecosystem && nearest == Some(place),
        // Only code can use a crate, and its own manifest.
        _ if package.ecosystem == Ecosystem::Cargo => package.manifests.iter().any(|(file, _)| file.path() == path),
        _ => nearest == Some(place) || sign.is_setting && is_within(&package.home, &served),
    }
}

/// The dependencies in use, with those that they need beside them. `inside` are in use here or in a package below.
fn with_companions(
    packages: &Packages,
    package: &Package,
    usage: &Usage,
    mut inside: FxHashSet<String>,
) -> FxHashSet<String> {
    let (names, profiles, mut used) = (package.names(), packages.profiles(package), usage.used.clone());
    let offered =
        package.declared.iter().filter(|(_, it)| it.role == Role::Offered).map(|(_, it)| &it.name).collect_vec();
    let is_idle_peer = |name: &String| offered.contains(&name);
    loop {
        let of_workspace = inside.iter().filter_map(|name| packages.named(package.ecosystem, name));
        let own_peers =
            of_workspace.flat_map(|it| &it.declared).filter(|it| it.1.role == Role::Offered).map(|it| &it.1.name);
        let peers = inside.iter().filter_map(|name| profiles.get(name)).flat_map(|profile| &profile.peers);
        let mut wanted: FxHashSet<_> = peers.chain(own_peers).cloned().collect();
        let typed = inside.iter().chain(names.iter().filter(|name| is_idle_peer(name)));
        wanted.extend(typed.flat_map(|name| [types_of(name), format!("types-{name}"), format!("{name}-stubs")]));
        let is_companion = |name: &&String| wanted.contains(*name) || package.customs.is_loaded(name, &names);
        let more = names.iter().filter(|name| !used.contains(*name)).filter(is_companion).cloned().collect_vec();
        if more.is_empty() {
            return used;
        }
        used.extend(more.clone());
        inside.extend(more);
    }
}

fn judge<'g>(
    packages: &Packages,
    package: &Package,
    usage: &Usage,
    used: &FxHashSet<String>,
    declared: &Declared<'g>,
    name: &String,
) -> Judged<Declared<'g>> {
    let (written, profiles, names) = (&declared.1.name, packages.profiles(package), package.names());
    let profile = profiles.get(name);
    // Python and PHP name a package and its modules apart.
    let is_guessed = matches!(package.ecosystem, Ecosystem::Python | Ecosystem::Composer)
        && profile.is_none_or(|it| it.modules.is_empty());
    let is_unknown = is_guessed || package.ecosystem == Ecosystem::Npm && profiles.is_empty();
    let is_offered = package.declared.iter().any(|(_, it)| it.name == *written && it.role == Role::Offered);
    let needs_it =
        |other: &&String| used.contains(*other) && profiles.get(*other).is_some_and(|it| it.needs.contains(name));
    let typed = name.strip_prefix("@types/").or(name.strip_prefix("types-")).or(name.strip_suffix("-stubs"));
    let doubt = if declared.1.role == Role::Shared {
        None
    } else if declared.1.role == Role::Frozen && profile.is_none() {
        Some("the list looks like `pip freeze` output, so another package may need it".to_owned())
    } else if is_offered {
        Some("it is a peer or optional, and may be there for other packages".to_owned())
    } else if profile.is_some_and(|it| it.is_plugin) {
        Some("it is loaded by being installed".to_owned())
    } else if package.customs.tools.contains(name) {
        Some("it is a tool that people run by hand".to_owned())
    } else if typed.is_some_and(|typed| !names.iter().any(|other| other == typed || types_of(other) == *name)) {
        Some("it may declare global types".to_owned())
    } else if let Some(other) = names.iter().find(needs_it).filter(|_| package.ecosystem != Ecosystem::Cargo) {
        Some(format!("`{other}` needs it, so this may pin its version"))
    } else if let Some(other) = names.iter().find(needs_it).filter(|_| declared.1.role == Role::Featured) {
        Some(format!("`{other}` needs it, and gets the features that this turns on"))
    } else if let Some(stray) = usage.strays.iter().filter(|stray| is_guessed && is_alike(name, stray)).min() {
        Some(format!("it may provide `{stray}`"))
    } else {
        usage.doubts.get(name).cloned()
    };
    let (confidence, reason) = match doubt {
        Some(doubt) => (DOUBTFUL, format!("nothing imports `{written}`, but {doubt}")),
        None if declared.1.role == Role::Shared => (SURE, format!("no member of the workspace uses `{written}`")),
        None => (if is_unknown { LIKELY } else { SURE }, format!("nothing imports, runs or configures `{written}`")),
    };
    Judged { what: declared.clone(), confidence, reason }
}

/// Whether the names of a package and of a module share a word that says something.
pub(super) fn is_alike(package: &str, module: &str) -> bool {
    let top = fold(module.split('.').next().unwrap_or_default());
    let words = package.split(['-', '_', '.', '/']).map(fold).collect_vec();
    // `flask-login` has no `flask`, and `django-cors-headers` is not named by its first word.
    let telling = words.iter().skip(usize::from(words.len() > 1)).filter(|word| word.len() > 3);
    telling.into_iter().any(|word| top.contains(word) || top.len() > 3 && word.contains(&top))
}
