//! Finds the members of a file's scopes by name.

use std::cmp::Ordering;

use super::{DeclId, Facts, ScopeId};
use crate::model::Key;

/// A declaration as one scope's member. A search mostly compares keys, which lie side by side, and so rarely names.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    key: Key,
    scope: ScopeId,
    decl: DeclId,
}

impl Facts {
    /// The members of `scope` that have this name, in source order.
    pub fn members_named<'f>(
        &'f self,
        scope: ScopeId,
        name: &str,
    ) -> impl DoubleEndedIterator<Item = DeclId> + Clone + use<'f> {
        let members = if self.scope(scope).members.is_empty() { &[] } else { self.find(name, Some(scope)) };
        members.iter().map(|member| member.decl)
    }

    /// The members of this name, scope by scope.
    pub fn members_anywhere<'f>(&'f self, name: &str) -> impl Iterator<Item = DeclId> + use<'f> {
        self.find(name, None).iter().map(|member| member.decl)
    }

    fn find(&self, name: &str, scope: Option<ScopeId>) -> &[Member] {
        let (all, key) = (self.by_name.get_or_init(|| self.sorted_members()), Key::of(0, name));
        let order = |member: &Member| {
            let by_name = member.key.cmp(&key).then_with(|| self.name_of(member).cmp(name));
            by_name.then(scope.map_or(Ordering::Equal, |scope| member.scope.cmp(&scope)))
        };
        let rest = &all[all.partition_point(|member| order(member).is_lt())..];
        &rest[..rest.iter().take_while(|member| order(member).is_eq()).count()]
    }

    fn sorted_members(&self) -> Vec<Member> {
        let mut members = Vec::with_capacity(self.decl_lists.len());
        for (scope, id) in self.scopes.iter().zip((0..).map(ScopeId)) {
            let member = |&decl| Member { key: Key::of(0, self.name(self.decl(decl).name)), scope: id, decl };
            members.extend(self.decls_in(scope.members).iter().map(member));
        }
        members.sort_unstable_by_key(|member| member.key);
        for same_key in members.chunk_by_mut(|one, other| one.key == other.key) {
            same_key.sort_unstable_by_key(|member| (self.name_of(member), member.scope, member.decl));
        }
        members
    }

    fn name_of(&self, member: &Member) -> &str {
        self.name(self.decl(member.decl).name)
    }
}
