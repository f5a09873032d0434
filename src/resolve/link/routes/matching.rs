//! Whether the address of a request fits that of a route, in the notation of any framework.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use crate::languages::folder_of;
use crate::resolve::link::texts::{UNKNOWN, UNKNOWN_PATH};

/// Longer addresses fit nothing.
const MAX_SEGMENTS: usize = 24;
const FORMATS: &[&str] = &["json", "xml", "rss", "atom", "csv"];

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid regex")
}

/// A group of a regular expression, as in `(?P<id>[^/]+)`, and an optional part, as in `(/:page)`.
static CAPTURE: LazyLock<Regex> = LazyLock::new(|| regex(r"\((\?|\[|\\)[^)]*\)"));
static OPTIONAL: LazyLock<Regex> = LazyLock::new(|| regex(r"^(.*)\([^()]*\)"));
static PARAMETER: LazyLock<Regex> = LazyLock::new(|| regex(r"\{.*\}|<.*>|\[.*\]|:.*\w\??|\*"));
/// A parameter that takes any number of segments.
static REST: LazyLock<Regex> = LazyLock::new(|| regex(r"^\*|^\{\*|\[\.\.\.|\.\.\.\}|^<path:|:path\}"));
static HOST: LazyLock<Regex> = LazyLock::new(|| regex(r"^(?:[a-z*]+:)?//([^/:]*)[^/]*"));

/// The path that a request goes to.
#[derive(Clone)]
pub struct Wanted {
    /// In lower case. `None` is unknown.
    segments: Vec<Option<String>>,
    /// Whether an unknown base address comes before them.
    has_base: bool,
    /// Whether a whole path that is not known comes after them.
    has_rest: bool,
    pub has_query: bool,
}

/// How well a route fits. The greater, the better.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fit {
    /// How many segments both write out.
    written: usize,
    /// Whether each segment of one has its own in the other.
    pub is_exact: bool,
    /// How many characters around parameters both write out, as in `:id.json`.
    around: usize,
}

impl Wanted {
    /// `None` for an address on another host.
    pub fn new(parts: &[String]) -> Option<Self> {
        // A whole address in a later part leaves the base behind.
        let parts = &parts[parts.iter().rposition(|part| HOST.is_match(part)).unwrap_or(0)..];
        let whole = parts.iter().filter(|part| !part.is_empty()).join("/");
        let path = whole.split(['?', '#']).next().unwrap_or_default();
        let known = path.trim_end_matches(['*', '/']).strip_suffix(UNKNOWN_PATH);
        let (has_rest, path) = (known.is_some(), known.unwrap_or(path).replace(UNKNOWN_PATH, UNKNOWN));
        let mut path = path.as_str();
        let mut has_base = path.starts_with(UNKNOWN);
        if let Some(host) = HOST.captures(path).filter(|_| parts.first().is_some_and(|first| HOST.is_match(first))) {
            let is_local = ["localhost", "127.0.0.1", "0.0.0.0", "10.0.2.2", "testserver"].contains(&&host[1]);
            // A name without a dot is one of the project's own services, behind whatever gateway.
            has_base = !is_local && !host[1].contains('.');
            (has_base || is_local).then_some(())?;
            path = &path[host[0].len()..];
        }
        let written =
            path.trim_start_matches(['*', '/']).split('/').filter(|segment| !segment.is_empty()).collect_vec();
        let segment = |(index, segment): (usize, &&str)| {
            // What follows the last word is a query, as in `/users${query}`.
            let word = segment.trim_end_matches(UNKNOWN);
            let is_query = index + 1 == written.len() && word.ends_with(char::is_alphanumeric);
            let segment = if is_query { word } else { segment };
            (!PARAMETER.is_match(segment)).then(|| segment.to_lowercase())
        };
        let segments = written.iter().enumerate().map(segment).collect_vec();
        let is_root = segments.is_empty() && !has_base && !whole.is_empty();
        (is_root || segments.len() <= MAX_SEGMENTS && segments.iter().any(Option::is_some)).then_some(Self {
            segments,
            has_base,
            has_rest,
            has_query: whole.contains('?'),
        })
    }

    /// The keys under which a route that fits may be provided.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.segments.iter().flatten().map(String::as_str).chain([""]).unique()
    }

    /// The same without an ending such as `.json`, which some frameworks take for the format.
    pub fn without_format(&self) -> Option<Self> {
        let (last, before) = self.segments.split_last()?;
        let (stem, _) = last.as_ref()?.rsplit_once('.').filter(|(_, format)| FORMATS.contains(format))?;
        Some(Self { segments: [before, &[Some(stem.to_owned())]].concat(), ..*self })
    }

    pub fn is_known(&self) -> bool {
        !self.has_base
    }

    /// Whether an address writes out a segment that is not wanted, as nearly all do. This takes no regex to tell.
    fn rules_out(&self, address: &str) -> bool {
        let fixed = address.split_once('(').map_or(address, |(start, _)| folder_of(start));
        let is_plain =
            |part: &&[u8]| !part.is_empty() && part.iter().all(|it| it.is_ascii_alphanumeric() || b"_-".contains(it));
        let is_wanted = |part: &[u8]| self.segments.iter().flatten().any(|it| it.as_bytes().eq_ignore_ascii_case(part));
        !self.has_base && !fixed.as_bytes().split(|byte| *byte == b'/').filter(is_plain).all(is_wanted)
    }

    pub fn fit(&self, address: &str) -> Option<Fit> {
        if self.rules_out(address) {
            return None;
        }
        let whole =
            CAPTURE.replace_all(address, "{}").replace("/?", "/").replace("{$}", "").replace('\\', "").to_lowercase();
        let shorter = |text: &String| OPTIONAL.is_match(text).then(|| OPTIONAL.replace(text, "$1").into_owned());
        let fits = std::iter::successors(Some(whole), shorter).take(MAX_SEGMENTS).filter_map(|text| {
            let text = text.replace(['(', ')'], "");
            let pattern = text.split('/').filter(|segment| !segment.is_empty()).collect_vec();
            if self.has_rest && !pattern.last().is_some_and(|last| REST.is_match(last)) {
                return None;
            }
            let skippable = if self.has_base && pattern.len() <= MAX_SEGMENTS { pattern.len() } else { 0 };
            let after_base = |skipped: usize| {
                let fit = fit(&pattern[skipped..], &self.segments, &mut 1000)?;
                Some(Fit { is_exact: fit.is_exact && skipped == 0, ..fit })
            };
            (0..=skippable).filter_map(after_base).max()
        });
        // A route that takes anything is no answer to a request.
        fits.max().filter(|fit| fit.written + fit.around > 0 || self.segments.is_empty() && fit.is_exact)
    }
}

fn fit(pattern: &[&str], segments: &[Option<String>], budget: &mut u32) -> Option<Fit> {
    *budget = budget.checked_sub(1)?;
    let Some((first, rest)) = pattern.split_first() else {
        return segments.is_empty().then_some(Fit { is_exact: true, ..Fit::default() });
    };
    if REST.is_match(first) {
        let best = (0..=segments.len()).filter_map(|taken| fit(rest, &segments[taken..], budget)).max()?;
        return Some(Fit { is_exact: false, ..best });
    }
    let Some((segment, others)) = segments.split_first() else {
        return first.contains('?').then(|| fit(rest, segments, budget))?;
    };
    let mut found = fit(rest, others, budget)?;
    match (PARAMETER.find(first), segment) {
        (None, _) => found.written += (segment.as_deref() == Some(*first)).then_some(1)?,
        (Some(_), None) => found.is_exact &= first.starts_with([':', '{', '<', '[']),
        (Some(parameter), Some(segment)) => {
            let ending =
                first.rfind('.').filter(|dot| parameter.as_str().starts_with(':') && !first[*dot..].contains(':'));
            let (before, after) = (&first[..parameter.start()], &first[ending.unwrap_or(parameter.end())..]);
            segment.strip_prefix(before)?.strip_suffix(after)?;
            found.around += before.len() + after.len();
        }
    }
    Some(found)
}
