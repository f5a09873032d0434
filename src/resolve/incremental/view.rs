//! The project as one file's resolution sees it. Every question about another file is recorded here.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::keys::{EVERYTHING, GLOBS, Space, claims, ending_of};
use crate::facts::{Decl, DeclId, Facts, NameId, Role, Scope, ScopeId, Slot, Traits};
use crate::languages::{
    Import, Language, Located, Manifests, PerLanguage, Project, Rules, folder_of, is_within, shared_depth,
};
use crate::model::{FileId, Key, Origin, SymbolRef};
use crate::resolve::{Corpus, Found, Importer, Libraries, Request, libraries_key};

/// A file with its facts.
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    pub id: FileId,
    pub facts: &'a Facts,
}

/// A declaration of any file.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub unit: Unit<'a>,
    pub id: DeclId,
}

impl<'a> Unit<'a> {
    /// The standard types of a language, extracted like any other file.
    pub fn builtins(language: &'static Language) -> Option<Self> {
        static FACTS: PerLanguage<Option<Facts>> = PerLanguage::empty();
        let language = language.scripts.unwrap_or(language);
        let extract =
            || crate::extract::extract(language, &language.builtins()).ok().map(|extraction| extraction.facts);
        Some(Self {
            id: FileId::of(Origin::Prelude, language.index()),
            facts: FACTS.get_or_init(language, extract).as_ref()?,
        })
    }

    /// Only the project's files have symbols, sites and keys.
    pub fn is_project(self) -> bool {
        self.id.origin() == Origin::Project
    }

    pub fn is_dependency(self) -> bool {
        self.id.origin() == Origin::Dependency
    }

    pub fn is_prelude(self) -> bool {
        self.id.origin() == Origin::Prelude
    }

    pub fn rules(self) -> &'static Rules {
        &self.facts.language.rules
    }

    pub fn family(self) -> &'static str {
        self.facts.language.family
    }

    pub fn item(self, id: DeclId) -> Item<'a> {
        Item { unit: self, id }
    }

    pub fn items(self, ids: &'a [DeclId]) -> impl DoubleEndedIterator<Item = Item<'a>> + Clone {
        ids.iter().map(move |id| self.item(*id))
    }

    pub fn owner(self, scope: ScopeId) -> Item<'a> {
        self.item(self.facts.scope(scope).owner)
    }
}

impl<'a> Item<'a> {
    pub fn decl(self) -> &'a Decl {
        self.unit.facts.decl(self.id)
    }

    pub fn name(self) -> &'a str {
        self.unit.facts.name(self.decl().name)
    }

    pub fn is(self, traits: Traits) -> bool {
        self.decl().traits.intersects(traits)
    }

    /// The declaration in whose body this one stands.
    pub fn parent(self) -> Self {
        self.unit.owner(self.decl().scope)
    }

    /// Its own scope. That of the file if it has none, whose lists of parameters, generics and bases are empty.
    pub fn body(self) -> &'a Scope {
        self.unit.facts.scope(self.decl().body)
    }

    pub fn params(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        self.unit.items(self.unit.facts.decls_in(self.body().params))
    }

    pub fn generics(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        self.unit.items(self.unit.facts.decls_in(self.body().generics))
    }

    pub fn is_function(self) -> bool {
        self.decl().role == Role::Definition && self.decl().kind.is_function()
    }

    pub fn is_class(self) -> bool {
        self.decl().role == Role::Definition && self.decl().kind.is_class()
    }

    /// Its symbol, if it is one of the project's.
    pub fn symbol(self) -> Option<SymbolRef> {
        let index = self.decl().symbol;
        (self.unit.is_project() && (index != 0 || !self.id.is_some()))
            .then_some(SymbolRef { file: self.unit.id, index })
    }
}

impl PartialEq for Item<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.unit.id, self.id) == (other.unit.id, other.id)
    }
}

impl Eq for Item<'_> {}

impl Hash for Item<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.unit.id, self.id).hash(state);
    }
}

/// Where the imports that files have followed in other files lead, each with the look-ups that this took.
#[derive(Default)]
pub struct Locations(RwLock<FxHashMap<(FileId, ScopeId, NameId), Arc<Location>>>);

struct Location {
    places: Vec<Located>,
    lookups: Vec<Key>,
}

pub struct View<'a> {
    corpus: &'a dyn Corpus,
    locations: Arc<Locations>,
    own: FileId,
    /// Whether questions about that file are recorded too. An edit to it makes it be resolved again in any case.
    records_own: bool,
    lookups: RefCell<FxHashSet<Key>>,
    seeds: RefCell<FxHashMap<FileId, u64>>,
}

impl<'a> View<'a> {
    pub fn new(corpus: &'a dyn Corpus, locations: Arc<Locations>, own: FileId) -> Self {
        let lookups = FxHashSet::with_capacity_and_hasher(2 * corpus.facts(own).uses.len(), FxBuildHasher);
        Self { corpus, locations, own, records_own: false, lookups: lookups.into(), seeds: RefCell::default() }
    }

    /// A new view from `file`, for work that other files rely on.
    pub fn observing(&self, file: FileId) -> Self {
        Self {
            corpus: self.corpus,
            locations: self.locations.clone(),
            own: file,
            records_own: true,
            lookups: RefCell::default(),
            seeds: RefCell::default(),
        }
    }

    pub fn into_lookups(self) -> Vec<Key> {
        let mut lookups: Vec<_> = self.lookups.into_inner().into_iter().collect();
        lookups.sort_unstable();
        lookups
    }

    /// The file that is being resolved.
    pub fn own(&self) -> Unit<'a> {
        self.unit(self.own)
    }

    pub fn unit(&self, id: FileId) -> Unit<'a> {
        let libraries = (id.origin() == Origin::Dependency).then(|| self.corpus.libraries()).flatten();
        Unit { id, facts: libraries.map_or_else(|| self.corpus.facts(id), |libraries| libraries.facts(id)) }
    }

    /// Where the module `path` that is written in a scope leads. Many files follow the imports of a few, and share that.
    pub fn locate(&self, unit: Unit, scope: ScopeId, path: NameId, within: &[&str]) -> Vec<Located> {
        let locate = |view: &Self| {
            unit.facts.language.modules.locate(view, &Import::new(unit.facts.name(path), self.path(unit.id), within))
        };
        if unit.id == self.own {
            return locate(self);
        }
        let (all, key) = (&self.locations.0, (unit.id, scope, path));
        let known = all.read().unwrap_or_else(PoisonError::into_inner).get(&key).cloned();
        let location = known.unwrap_or_else(|| {
            let view = self.observing(unit.id);
            let location = Arc::new(Location { places: locate(&view), lookups: view.into_lookups() });
            all.write().unwrap_or_else(PoisonError::into_inner).insert(key, location.clone());
            location
        });
        location.lookups.iter().for_each(|key| self.depend_on(*key));
        location.places.clone()
    }

    /// The libraries, if a file can have any.
    pub fn libraries(&self, unit: Unit) -> Option<&'a dyn Libraries> {
        self.corpus.libraries().filter(|libraries| !unit.is_prelude() && libraries.covers(unit.facts.language))
    }

    pub fn find_library(&self, from: Unit, request: Request) -> Option<Found> {
        let libraries = self.libraries(from)?;
        self.depend_on(libraries_key());
        let importer =
            if from.is_project() { Importer::Project(self.path(from.id)) } else { Importer::Library(from.id) };
        libraries.find(from.facts.language, importer, request)
    }

    pub fn path(&self, file: FileId) -> &'a str {
        if file.origin() == Origin::Project { self.corpus.path(file) } else { "" }
    }

    /// Whoever asks for a slot's providers depends on what they put in it.
    pub fn slots(&self, file: FileId) -> &'a [Slot] {
        self.corpus.slots(file)
    }

    /// The files that may offer `key`, in path order.
    pub fn providers(&self, key: Key) -> Vec<FileId> {
        self.each_provider(key).collect()
    }

    /// The same, together with some other files.
    pub fn with_providers(&self, mut files: Vec<FileId>, key: Key) -> Vec<FileId> {
        files.extend(self.each_provider(key));
        files.sort_by_key(|file| self.path(*file));
        files.dedup();
        files
    }

    /// The files that may offer `key`, for a caller that needs only the first few of what may be thousands.
    pub fn each_provider(&self, key: Key) -> impl Iterator<Item = FileId> + use<'a> {
        self.depend_on(key);
        self.corpus.providers(key)
    }

    /// Keeps the `most` of `files`, which are in path order, that lie nearest to `here`. Says whether any were dropped.
    pub fn keep_nearest(&self, files: &mut Vec<FileId>, here: &str, most: usize) -> bool {
        if files.len() <= most {
            return false;
        }
        let nearness = |file: &FileId| shared_depth(self.path(*file), here);
        let mut start = files.partition_point(|file| self.path(*file) < here);
        let mut end = start;
        for _ in 0..most {
            if files[..start].last().map(nearness) >= files.get(end).map(nearness) { start -= 1 } else { end += 1 }
        }
        *files = files[start..end].to_vec();
        true
    }

    pub fn depend_on(&self, key: Key) {
        self.lookups.borrow_mut().insert(key);
    }

    pub fn is_offered(&self, key: Key) -> bool {
        self.each_provider(key).next().is_some()
    }

    pub fn file_at(&self, path: &str) -> Option<FileId> {
        self.each_provider(Space::Path.key("", path)).find(|file| self.path(*file) == path)
    }

    /// Records that the resolution depends on what a file declares under `name`.
    pub fn depend(&self, unit: Unit, name: &str) {
        if (unit.id != self.own || self.records_own) && unit.is_project() {
            let seed =
                *self.seeds.borrow_mut().entry(unit.id).or_insert_with(|| Space::Inside.within(self.path(unit.id)));
            self.lookups.borrow_mut().insert(Key::of(seed, &unit.facts.folded(name)));
        }
    }

    /// The members of `owner`'s body that have this name.
    pub fn members(&self, owner: Item<'a>, name: &str) -> impl DoubleEndedIterator<Item = Item<'a>> + Clone + use<'a> {
        self.depend(owner.unit, name);
        let has_body = owner.decl().body.is_some() || !owner.id.is_some();
        let members = has_body.then(|| owner.unit.facts.members_named(owner.decl().body, name));
        members.into_iter().flatten().map(move |id| owner.unit.item(id))
    }

    pub fn all_members(&self, owner: Item<'a>) -> impl Iterator<Item = Item<'a>> + Clone + use<'a> {
        self.depend(owner.unit, EVERYTHING);
        owner.unit.items(owner.unit.facts.decls_in(owner.body().members))
    }

    /// The declarations of a file that have a body.
    pub fn all_scopes(&self, unit: Unit<'a>) -> impl Iterator<Item = Item<'a>> + use<'a> {
        self.depend(unit, EVERYTHING);
        unit.facts.scopes.iter().map(move |scope| unit.item(scope.owner))
    }

    /// The members of this name in every scope of a file.
    pub fn members_anywhere(&self, unit: Unit<'a>, name: &str) -> impl Iterator<Item = Item<'a>> + use<'a> {
        self.depend(unit, name);
        unit.facts.members_anywhere(name).map(move |id| unit.item(id))
    }

    pub fn globs(&self, owner: Item<'a>) -> impl DoubleEndedIterator<Item = Item<'a>> + use<'a> {
        self.depend(owner.unit, GLOBS);
        owner.unit.items(owner.unit.facts.decls_in(owner.body().globs))
    }

    fn paths(&self, space: Space, text: &str) -> impl Iterator<Item = &'a str> + use<'a, '_> {
        self.each_provider(space.key("", text)).map(|file| self.path(file))
    }
}

impl Project for View<'_> {
    fn has_file(&self, path: &str) -> bool {
        self.file_at(path).is_some()
    }

    fn has_folder(&self, path: &str) -> bool {
        let is_below = |file: &str| file.strip_prefix(path).is_some_and(|rest| rest.starts_with('/'));
        path.is_empty() || self.paths(Space::Folder, path).any(is_below)
    }

    fn files_ending(&self, suffix: &str) -> Vec<&str> {
        let ends =
            |file: &&str| file.strip_suffix(suffix).is_some_and(|start| start.is_empty() || start.ends_with('/'));
        self.paths(Space::Ending, ending_of(suffix)).filter(ends).collect()
    }

    fn files_in(&self, folder: &str) -> Vec<&str> {
        self.paths(Space::Parent, folder).filter(|file| folder_of(file) == folder).collect()
    }

    fn files_below(&self, folder: &str) -> Box<dyn Iterator<Item = &str> + '_> {
        let folder = folder.to_owned();
        Box::new(self.paths(Space::Below, &folder).filter(move |file| is_within(file, &folder)))
    }

    fn claimants(&self, claim: &str, folder: &str) -> Box<dyn Iterator<Item = &str> + '_> {
        let (claim, folder) = (claim.to_owned(), folder.to_owned());
        let files = self.each_provider(Space::Claim.key("", &claim));
        let files = files.filter(move |file| is_within(self.path(*file), &folder));
        let has_claim = move |file: &FileId| claims(self.path(*file), self.corpus.facts(*file)).any(|it| it == claim);
        Box::new(files.filter(has_claim).map(|file| self.path(file)))
    }

    fn manifests(&self) -> Manifests<'_> {
        self.corpus.manifests().recording(&self.lookups)
    }
}
