//! Packs: query files that apply only to some files, such as a framework's. None is compiled until a file needs it.

use std::sync::OnceLock;

use globset::{GlobBuilder, GlobSet};
use regex::bytes::{RegexSet, RegexSetBuilder};

use super::queries::Queries;
use crate::languages::{Language, Page};
use crate::syntax::PatternError;

/// What extraction knows of a file besides its text.
#[derive(Default)]
pub struct Surroundings<'a> {
    pub path: &'a str,
    /// The route that it serves by where it lies.
    pub page: Option<Page>,
    /// Those of the packages that packs ask for which a manifest above it declares.
    pub packages: Vec<&'a str>,
    /// Those that the project is the source of.
    pub sources: Vec<&'a str>,
    /// The namespace that its project file puts it in.
    pub root_namespace: &'a str,
    /// The project's own packs for its language.
    pub own: Option<&'static Packs>,
}

/// The conditions in the comment lines that a query file starts with. All of them must hold.
#[derive(Default)]
pub struct Header<'t> {
    /// `; when: REGEX`: the text mentions this.
    mention: Option<&'t str>,
    /// `; when: (page)`: the file is a route by its path.
    is_for_pages: bool,
    /// `; in: GLOB..`: the path fits one of these.
    paths: Vec<&'t str>,
    /// `; with: PACKAGE..`: a manifest declares one of these.
    pub packages: Vec<&'t str>,
    /// `; else: REGEX`: a text that mentions this needs no such path or manifest, unless it is of the package itself.
    hint: Option<&'t str>,
}

impl<'t> Header<'t> {
    pub fn of(source: &'t str) -> Self {
        let mut header = Self::default();
        for line in source.lines().map_while(|line| line.strip_prefix(';')) {
            match line.trim().split_once(": ") {
                Some(("when", "(page)")) => header.is_for_pages = true,
                Some(("when", regex)) => header.mention = Some(regex),
                Some(("in", globs)) => header.paths.extend(globs.split_whitespace()),
                Some(("with", packages)) => header.packages.extend(packages.split_whitespace()),
                Some(("else", regex)) => header.hint = Some(regex),
                _ => {}
            }
        }
        header
    }

    pub fn is_empty(&self) -> bool {
        self.mention.is_none() && !self.is_for_pages && self.paths.is_empty() && self.packages.is_empty()
    }
}

/// Some packs of one language.
pub struct Packs {
    language: &'static Language,
    packs: Vec<Pack>,
    /// The `when` of those that have one, so that one pass over a text tests them all.
    mentions: RegexSet,
}

struct Pack {
    file: (String, String),
    /// The places of its `when` and its `else` in `mentions`.
    mention: Option<usize>,
    hint: Option<usize>,
    is_for_pages: bool,
    paths: GlobSet,
    packages: Vec<String>,
    queries: OnceLock<Result<Queries, PatternError>>,
}

impl Packs {
    /// Takes the path and the text of each.
    pub fn new(language: &'static Language, files: Vec<(String, String)>) -> Result<Self, PatternError> {
        let fault = |file: &str, message: String| PatternError { file: file.to_owned(), line: 1, message };
        let (mut packs, mut regexes) = (Vec::new(), Vec::new());
        for (path, source) in files {
            let header = Header::of(&source);
            let globs = header.paths.iter().map(|glob| GlobBuilder::new(glob).literal_separator(true).build());
            let paths = globs.collect::<Result<Vec<_>, _>>().and_then(GlobSet::new);
            let [mention, hint] = [header.mention, header.hint].map(|regex| {
                regexes.push(regex?.to_owned());
                Some(regexes.len() - 1)
            });
            packs.push(Pack {
                mention,
                hint,
                is_for_pages: header.is_for_pages,
                paths: paths.map_err(|error| fault(&path, error.to_string()))?,
                packages: header.packages.iter().map(ToString::to_string).collect(),
                queries: OnceLock::new(),
                file: (path, source),
            });
        }
        // With Unicode, a `\b` would send any text that is not ASCII to a far slower engine.
        let compile = |regexes: &[String]| RegexSetBuilder::new(regexes).unicode(false).build();
        let mentions = compile(&regexes).map_err(|error| {
            let is_faulty = |at: usize| compile(&regexes[at..=at]).is_err();
            let faulty = packs.iter().find(|pack| pack.mention.into_iter().chain(pack.hint).any(is_faulty));
            fault(faulty.map_or("", |pack| &pack.file.0), error.to_string())
        })?;
        Ok(Self { language, packs, mentions })
    }

    /// Compiles them all, and gives the first fault.
    pub fn check(&self) -> Result<(), &PatternError> {
        self.packs.iter().try_for_each(|pack| self.queries(pack).map(drop))
    }

    /// The queries of those that apply to a file.
    pub fn active(&self, text: &str, around: &Surroundings) -> Result<Vec<&Queries>, &PatternError> {
        let mentioned = std::cell::LazyCell::new(|| self.mentions.matches(text.as_bytes()));
        let applies = |pack: &&Pack| {
            let is_among = |packages: &[&str]| pack.packages.iter().any(|it| packages.contains(&it.as_str()));
            let is_hinted = || pack.hint.is_some_and(|at| !is_among(&around.sources) && mentioned.matched(at));
            (!pack.is_for_pages || around.page.is_some())
                && (pack.packages.is_empty() || is_among(&around.packages) || is_hinted())
                && (pack.paths.is_empty() || pack.paths.is_match(around.path) || is_hinted())
                && pack.mention.is_none_or(|at| mentioned.matched(at))
        };
        self.packs.iter().filter(applies).map(|pack| self.queries(pack)).collect()
    }

    fn queries<'p>(&self, pack: &'p Pack) -> Result<&'p Queries, &'p PatternError> {
        // The patterns of plain text name no kind of node, so any grammar will do for them.
        let reader = [self.language].into_iter().chain(Language::all().iter().copied()).find(|it| it.has_grammar());
        pack.queries
            .get_or_init(|| {
                Queries::compile(reader.unwrap_or(self.language).grammar(), [&pack.file])
                    .map(|queries| Queries { is_pack: true, ..queries })
            })
            .as_ref()
    }
}
