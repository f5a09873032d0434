//! The files that a test runner's own configuration calls tests.

use std::sync::LazyLock;

use globset::GlobBuilder;
use regex::bytes::Regex;
use strum::IntoEnumIterator;

use crate::languages::{Ecosystem, Language, Manifests, is_within};

/// Each pattern with the ecosystem and the folder that it is for.
#[derive(Debug, Default)]
pub(super) struct Runners(Vec<(Ecosystem, String, Regex)>);

impl Runners {
    pub fn new(manifests: Manifests) -> Self {
        let mut patterns = Vec::new();
        for (ecosystem, manifest) in Ecosystem::iter().flat_map(|it| manifests.all(it).iter().map(move |one| (it, one)))
        {
            let listed = |key| manifest.settings()[key].as_array().into_iter().flatten().filter_map(|it| it.as_str());
            let regexes = listed("test_globs").filter_map(regex_of).chain(listed("test_regexes").map(str::to_owned));
            let regexes = regexes.filter_map(|regex| Regex::new(&regex).ok());
            patterns.extend(regexes.map(|regex| (ecosystem, manifest.home().to_owned(), regex)));
        }
        Self(patterns)
    }

    pub fn runs(&self, path: &str, language: &Language) -> bool {
        let mut patterns = self.0.iter().filter(|(ecosystem, ..)| Ecosystem::of(language) == Some(*ecosystem));
        patterns.any(|(_, home, regex)| {
            is_within(path, home)
                && regex.is_match(format!("/{}", path[home.len()..].trim_start_matches('/')).as_bytes())
        })
    }
}

impl PartialEq for Runners {
    fn eq(&self, other: &Self) -> bool {
        let [one, other] =
            [self, other].map(|all| all.0.iter().map(|(ecosystem, home, regex)| (ecosystem, home, regex.as_str())));
        one.eq(other)
    }
}

/// A glob may have the shell's groups, as in `?(*.)+(spec|test).js`. One without a slash is about a file's name.
fn regex_of(glob: &str) -> Option<String> {
    static GROUP: LazyLock<regex::Regex> =
        LazyLock::new(|| regex::Regex::new(r"([?*+@])\(([^()]*)\)").expect("a valid regex"));
    let glob = GROUP.replace_all(glob, |group: &regex::Captures| {
        format!("{{{}{}}}", if matches!(&group[1], "?" | "*") { "," } else { "" }, group[2].replace('|', ","))
    });
    let start = if glob.contains('/') { "" } else { "**/" };
    let glob = format!("/{start}{}", glob.trim_start_matches("<rootDir>/").trim_start_matches("./"));
    Some(GlobBuilder::new(&glob).literal_separator(true).empty_alternates(true).build().ok()?.regex().to_owned())
}
