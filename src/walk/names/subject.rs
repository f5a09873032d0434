//! A symbol as the end of mentions: the keys that it provides, and what matters of it to those who request them.

use std::cell::OnceCell;

use itertools::Itertools;

use crate::languages::{Conventions, Language, file_name, folder_of};
use crate::model::{EdgeKind, FOLLOWED, Key, Kind, Marks, is_compound};
use crate::snapshot::{Direction, FileView, Graph, SiteView, SymbolView};
use crate::walk::{is_use, module_path, sites_at};

/// How a symbol comes by a key.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum By {
    Name,
    /// `getTitle`, which a template writes as `title`.
    Property,
    Building,
    Path,
    /// The bare name of a file.
    Stem,
}

/// What matters of a symbol to the words and sites that may mean it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Sort {
    /// None for what any language may mean.
    pub(super) family: Option<&'static str>,
    pub(super) is_member: bool,
    /// Its owner is a class, and no module or trait that others mix in.
    pub(super) is_of_class: bool,
    /// `x.name` may reach it, though it is no member: its module can be a value, or be mixed into a class.
    pub(super) is_exported: bool,
    pub(super) is_data: bool,
    pub(super) is_callable: bool,
    pub(super) is_test: bool,
    pub(super) is_compound: bool,
}

/// A symbol, or a name that no symbol has, as the end of mentions.
pub struct Subject<'g> {
    pub(super) symbol: Option<SymbolView<'g>>,
    pub(super) kind: Kind,
    /// For a file, its path.
    pub(super) name: &'g str,
    pub(super) sort: Sort,
    /// The only file that can name it.
    pub(super) confined: Option<FileView<'g>>,
    is_used: OnceCell<bool>,
}

impl<'g> Subject<'g> {
    pub fn of(graph: &'g Graph, symbol: SymbolView<'g>) -> Self {
        let (kind, parent) = (symbol.kind(), symbol.parent().map(|parent| graph.symbol(parent)));
        // An outside symbol is of the language that uses it.
        let user = || {
            sites_at(graph, symbol.id(), &EdgeKind::USES, Direction::In).map(SiteView::file).min_by_key(|it| it.path())
        };
        let family =
            symbol.file().or_else(user).filter(|_| !matches!(kind, Kind::File | Kind::Setting)).and_then(family_of);
        let conventions = Conventions::of(symbol.language().unwrap_or_default());
        let is_top = parent.is_some_and(|parent| matches!(parent.kind(), Kind::File | Kind::Module));
        let is_mixed_in = kind.is_function()
            && parent.is_some_and(|parent| parent.kind() == Kind::Module)
            && symbol.language().and_then(Language::named).is_some_and(|it| it.rules.inheritance.modules_are_mixins);
        let is_local =
            parent.is_some_and(|parent| parent.kind().is_function()) && !symbol.marks().contains(Marks::HOOK);
        let is_data = matches!(kind, Kind::Field | Kind::Variable | Kind::Constant | Kind::Key | Kind::Setting);
        let sort = Sort {
            family,
            is_member: match parent {
                Some(_) => kind == Kind::Method || !is_top && !is_local,
                None => kind == Kind::External && symbol.qualified().contains('.'),
            },
            is_of_class: parent.is_some_and(|parent| matches!(parent.kind(), Kind::Class | Kind::Struct)),
            is_exported: is_mixed_in
                || is_top && conventions.module_objects.contains(symbol.path().unwrap_or_default()),
            is_data: is_data || symbol.marks().contains(Marks::PROPERTY) || symbol.name().ends_with('='),
            is_callable: !is_data && kind != Kind::File,
            is_test: symbol.marks().contains(Marks::TEST),
            is_compound: is_compound(if kind == Kind::File {
                module_path(symbol.qualified())[0]
            } else {
                symbol.name()
            }),
        };
        let confined = symbol.file().filter(|_| is_local && kind != Kind::Method);
        let name = if kind == Kind::File { symbol.qualified() } else { symbol.name() };
        Self { symbol: Some(symbol), kind, name, sort, confined, is_used: OnceCell::new() }
    }

    /// Whatever has this name, in any language.
    pub fn named(name: &'g str) -> Self {
        let sort = Sort {
            is_member: true,
            is_exported: true,
            is_callable: true,
            is_compound: is_compound(name),
            ..Sort::default()
        };
        Self { symbol: None, kind: Kind::External, name, sort, confined: None, is_used: OnceCell::new() }
    }

    /// A symbol that was in the file at `path`, or that file itself.
    pub fn gone(kind: Kind, path: &'g str, name: &'g str) -> Self {
        let is_file = kind == Kind::File;
        let mut subject = Self { kind, ..Self::named(if is_file { path } else { name }) };
        subject.sort.family = Language::of(path).filter(|it| it.is_code() && !is_file).map(|it| it.family);
        subject.sort.is_compound = is_compound(if is_file { module_path(path)[0] } else { name });
        subject
    }

    /// Whether a word that spells its name can hardly mean another thing.
    pub fn is_distinct(&self) -> bool {
        self.sort.is_compound || !self.sort.is_member || self.kind == Kind::External
    }

    /// The same among a template's own variables, which are mostly named like fields.
    pub fn is_distinct_in_templates(&self) -> bool {
        let stands_out = self.sort.is_compound || self.name.starts_with(char::is_uppercase);
        match self.kind {
            Kind::External => !self.sort.is_member || self.symbol.is_none() || stands_out,
            _ => stands_out && self.sort.is_callable && !self.sort.is_member,
        }
    }

    pub(super) fn keys(&self) -> Vec<(Key, By)> {
        // Text has `Admin::Users` as two words.
        let last = self.name.rsplit("::").next().filter(|_| self.kind.is_class()).unwrap_or(self.name);
        let may_ignore_case = self.sort.family.is_none_or(Language::may_ignore_case);
        let spellings = |name, by| {
            [Key::of_name(name)]
                .into_iter()
                .chain(may_ignore_case.then(|| Key::of_any_case(name)))
                .map(move |key| (key, by))
        };
        let name = spellings(last, By::Name);
        match self.kind {
            Kind::Section | Kind::Route => Vec::new(),
            Kind::File => {
                let stem = spellings(module_path(self.name)[0].trim_start_matches('_'), By::Stem);
                path_keys(self.name).into_iter().map(|key| (key, By::Path)).chain(stem).collect()
            }
            Kind::External | Kind::Key | Kind::Setting => name.collect(),
            kind => {
                let property = ["get", "is", "has", "set"].iter().find_map(|verb| self.name.strip_prefix(verb));
                let property =
                    property.filter(|rest| kind == Kind::Method && rest.starts_with(|c: char| c.is_ascii_uppercase()));
                let property =
                    property.map(|rest| (Key::of_name(&(rest[..1].to_lowercase() + &rest[1..])), By::Property));
                let built = Key::building(last).map(|key| (key, By::Building));
                name.chain(property).chain(built).collect()
            }
        }
    }

    /// Whether code surely uses it or spells out its path. A loose sign of its name then more likely means something else.
    pub(super) fn is_used(&self, graph: &Graph) -> bool {
        let has_use = |symbol: SymbolView| {
            let mut uses = sites_at(graph, symbol.id(), &EdgeKind::DEPENDS, Direction::In);
            uses.any(|site| site.confidence() >= FOLLOWED && site.from() != symbol.id() && is_use(graph, site))
        };
        let has_path = || self.kind == Kind::File && is_named_by_path(graph, self.name);
        *self.is_used.get_or_init(|| self.symbol.is_some_and(has_use) || has_path())
    }
}

pub fn is_named_by_path(graph: &Graph, path: &str) -> bool {
    path_keys(path).into_iter().any(|key| graph.is_requested(key))
}

/// The keys under which text names the file at `path`: `home.html`, `front/home.html` and, without an ending,
/// `front.home`. A file with two endings, like `home.html.erb`, may be written without the last.
fn path_keys(path: &str) -> Vec<Key> {
    let [module, folder, _] = module_path(path);
    let name = file_name(path).split('.').filter(|part| !part.is_empty()).collect_vec();
    let mut keys = vec![Key::of_path(&[folder, module])];
    for written in [name.len(), name.len().saturating_sub(1)].map(|length| &name[..length]) {
        match *written {
            [stem, ending] => {
                keys.extend([&[stem, ending][..], &[file_name(folder_of(path)), stem, ending]].map(Key::of_path))
            }
            [.., _, _, _] => keys.push(Key::of_path(&written[written.len() - 3..])),
            _ => {}
        }
    }
    keys
}

/// None for data and documents. Source that was not parsed goes by its name.
pub fn family_of(file: FileView) -> Option<&'static str> {
    let language = if file.is_text() { Language::of(file.path()) } else { Language::named(file.language()) };
    language.filter(|language| language.is_code()).map(|language| language.family)
}
