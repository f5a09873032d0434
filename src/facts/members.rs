//! Finds the members of a file's scopes, and its extensions, by name.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::{ANY_TYPE, Decl, DeclId, Expr, Facts, Role, ScopeId, Traits};

/// The members of all scopes of a file. A name goes by its hash, as reading it would cost more than all the rest.
#[derive(Clone, Debug)]
pub struct ByName {
    places: FxHashMap<u64, Range<u32>>,
    /// Those of one name are sorted.
    members: Vec<(ScopeId, DeclId)>,
}

impl Facts {
    /// The one spelling of all that mean the same name in this file.
    pub fn folded<'n>(&self, name: &'n str) -> Cow<'n, str> {
        if self.language.rules.scopes.ignores_case { name.to_ascii_lowercase().into() } else { name.into() }
    }

    /// The members of `scope` that have this name, in source order.
    pub fn members_named<'f>(
        &'f self,
        scope: ScopeId,
        name: &str,
    ) -> impl DoubleEndedIterator<Item = DeclId> + Clone + use<'f> {
        let all = self.find(name);
        let rest = &all[all.partition_point(|(holder, _)| *holder < scope)..];
        rest[..rest.iter().take_while(|(holder, _)| *holder == scope).count()].iter().map(|(_, decl)| *decl)
    }

    /// The members of this name, scope by scope.
    pub fn members_anywhere<'f>(&'f self, name: &str) -> impl Iterator<Item = DeclId> + use<'f> {
        self.find(name).iter().map(|(_, decl)| *decl)
    }

    /// The scopes that have a member of this name, each with that member.
    pub fn scopes_with<'f>(&'f self, name: &str) -> impl Iterator<Item = (ScopeId, DeclId)> + use<'f> {
        self.find(name).iter().copied()
    }

    /// The extensions of types called `name`, in source order.
    pub fn extensions_of(&self, name: &str) -> &[DeclId] {
        let extended = |id: &DeclId| self.extended_name(self.decl(*id));
        let all = self.by_extended_name.get_or_init(|| {
            let owners = self.scopes.iter().map(|scope| scope.owner);
            let mut all: Vec<_> = owners.filter(|owner| self.decl(*owner).role == Role::Extension).collect();
            all.sort_by_key(extended);
            all
        });
        let rest = &all[all.partition_point(|id| extended(id) < name)..];
        &rest[..rest.partition_point(|id| extended(id) == name)]
    }

    /// The name that an extension is filed under.
    pub fn extended_name(&self, extension: &Decl) -> &str {
        let target = if let Expr::Typed { value, .. } = self.expr(extension.ty) { value } else { extension.ty };
        match self.expr(target) {
            Expr::Local(target) if self.decl(target).role == Role::TypeParameter => ANY_TYPE,
            Expr::TypeOf(of) if matches!(self.expr(of), Expr::Provided { .. }) => ANY_TYPE,
            Expr::TypeOf(of) if extension.traits.contains(Traits::DERIVED) => self.last_name(of),
            _ => self.last_name(target),
        }
    }

    fn find(&self, name: &str) -> &[(ScopeId, DeclId)] {
        let ByName { places, members } = self.by_name.get_or_init(|| self.members_by_name());
        places
            .get(&xxh3_64(self.folded(name).as_bytes()))
            .map_or(&[], |range| &members[range.start as usize..range.end as usize])
    }

    fn members_by_name(&self) -> ByName {
        let mut all = Vec::with_capacity(self.decl_lists.len());
        for (scope, id) in self.scopes.iter().zip((0..).map(ScopeId)) {
            let member = |&decl| (xxh3_64(self.folded(self.name(self.decl(decl).name)).as_bytes()), id, decl);
            all.extend(self.decls_in(scope.members).iter().map(member));
        }
        all.sort_unstable();
        let (namesakes, mut end) = (all.chunk_by(|one, other| one.0 == other.0), 0);
        let mut places = FxHashMap::default();
        places.reserve(namesakes.clone().count());
        for same in namesakes {
            places.insert(same[0].0, end..end + same.len() as u32);
            end += same.len() as u32;
        }
        ByName { places, members: all.iter().map(|&(_, scope, decl)| (scope, decl)).collect() }
    }
}
