//! The keys under which a file can be found, and under which questions about it are recorded.

use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::facts::{Decl, Expr, Facts, Port, Role, SETTING, Scope, ScopeId, ScopeKind, Traits};
use crate::languages::{Depth, Import, file_name, folder_of};
use crate::model::{Key, Kind};

/// What a key is the key of.
#[derive(Clone, Copy)]
pub enum Space {
    Path,
    /// The last one or two parts of a path.
    Ending,
    /// Any folder above a file.
    Folder,
    /// The same for documents and data too, and with the root.
    Below,
    /// What an import says about a path: see [`claims`].
    Claim,
    /// The folder that holds a file.
    Parent,
    Namespace,
    /// A name within a namespace that files share.
    Shared,
    /// The name of an extended type.
    Extension,
    /// A member of any type, and a top-level name of any file: what guesses draw on.
    Member,
    TopLevel,
    /// The name that a namespace gives itself.
    Package,
    /// What a type must have to implement an interface without saying so: see [`requirements`].
    Requirement,
    /// The name of an extension function.
    Receiver,
    /// A member that a class declares, under the name of each of its bases.
    Redefinition,
    /// The name of a base, in a language that does not check what a base asks of its heirs.
    Base,
    /// The files with a module that re-exports many others, or by its path all that one of them reaches.
    Barrel,
    /// A name within any module. No file offers these: they only go stale.
    Declared,
    /// A name within one file.
    Inside,
    /// The name of a symbol or of an extended type, in any language: what prose may name.
    Named,
    /// What one file passes or stores under a name. No file offers these.
    Inflow,
    /// A file's name up to its first dot.
    Stem,
    /// What is provided on a channel.
    Channel,
    /// All that is installed. No file offers it.
    Libraries,
}

/// Stand-ins for a name, in questions about a file's glob imports and about all its members.
pub const GLOBS: &str = "(globs)";
pub const EVERYTHING: &str = "(everything)";
/// The same for all that it writes about routes.
pub const ROUTING: &str = "(routing)";
/// And for its requests, with the calls that pass an address.
pub const REQUESTS: &str = "(requests)";
/// The channels of the files that have a property of some name, and that say what a guard of some name stands for.
pub const PROPERTY: &str = "(property)";
pub const GUARD_GROUP: &str = "(guard group)";
/// Stand-ins for a key of a channel: any at all, and one that only resolution can spell.
pub const ANY_KEY: &str = "(any)";
pub const COMPUTED_KEY: &str = "(computed)";

/// A module that re-exports at least this many others by glob is a barrel.
const BARREL_GLOBS: usize = 8;

impl Space {
    /// The seed for keys within `context`: a language family, or a path.
    pub fn within(self, context: &str) -> u64 {
        xxh3_64_with_seed(context.as_bytes(), self as u64)
    }

    pub fn key(self, context: &str, text: &str) -> Key {
        Key::of(self.within(context), text)
    }
}

pub fn shared_key(family: &str, namespace: &str, name: &str) -> Key {
    Key::of(shared_seed(family, namespace), name)
}

pub fn redefinition_key(family: &str, base: &str, member: &str) -> Key {
    Key::of(xxh3_64_with_seed(base.as_bytes(), Space::Redefinition.within(family)), member)
}

fn shared_seed(family: &str, namespace: &str) -> u64 {
    xxh3_64_with_seed(namespace.as_bytes(), Space::Shared.within(family))
}

/// What each file that asked for a library has looked up.
pub fn libraries_key() -> Key {
    Space::Libraries.key("", "")
}

/// The key that each file with a barrel offers.
pub fn any_barrel() -> Key {
    Space::Barrel.key("", "")
}

/// Stands for all that the barrels of a file reach. It is stale whenever one of that file's own look-ups is.
pub fn barrel_key(path: &str) -> Key {
    Space::Barrel.key("", path)
}

pub fn is_barrel(facts: &Facts, scope: &Scope) -> bool {
    let mut reexports = facts.decls_in(scope.globs).iter().filter(|glob| is_reexport(facts, facts.decl(**glob)));
    scope.kind == ScopeKind::Module
        && !facts.language.rules.namespaces.shared
        && !facts.language.rules.scopes.ignores_case
        && reexports.nth(BARREL_GLOBS - 1).is_some()
}

/// Whether those who import a module also get what this glob of it brings in.
pub fn is_reexport(facts: &Facts, glob: &Decl) -> bool {
    glob.traits.intersects(Traits::OUTWARD | Traits::PARTIAL) || !facts.language.rules.imports.explicit_exports
}

/// The key of the extensions of types called `name` that a file may write or use.
pub fn extension_key(path: &str, facts: &Facts, name: &str) -> Key {
    let family = Space::Extension.within(facts.language.family);
    let package = facts.language.rules.members.package_extensions.then(|| namespace_of(path, facts, ScopeId::NONE));
    Key::of(package.flatten().map_or(family, |package| xxh3_64_with_seed(package.as_bytes(), family)), name)
}

/// Whether an extension stands beside the type that it extends, and so needs no key. Were it filed under the type's
/// name, each of a thousand types called `Error` would have to examine the extensions of all the others.
fn is_beside_its_type(facts: &Facts, extension: &Decl) -> bool {
    let target = if let Expr::Apply { of, .. } = facts.expr(extension.ty) { of } else { extension.ty };
    let Expr::Name { name, .. } = facts.expr(target) else { return false };
    let mut namesakes = facts.members_named(extension.scope, facts.name(name)).map(|id| facts.decl(id)).peekable();
    namesakes.peek().is_some()
        && namesakes.all(|decl| {
            decl.role == Role::Definition
                && decl.kind != Kind::Module
                && !decl.traits.intersects(Traits::PARTIAL | Traits::PROTOTYPE)
        })
}

/// The names that a provider is filed under on its channel.
pub fn filed_under<'a>(facts: &'a Facts, provider: &Port) -> impl Iterator<Item = &'a str> + use<'a> {
    let (name, is_computed) = match facts.expr(provider.key) {
        Expr::Text(text) => (facts.name(text), facts.name(text).contains('*')),
        _ => (facts.last_name(provider.key), true),
    };
    [name, ANY_KEY].into_iter().chain(is_computed.then_some(COMPUTED_KEY))
}

/// The keys of each provider that a request may look for.
pub fn channel_keys(facts: &Facts) -> impl Iterator<Item = (Key, &Port)> {
    let providers = facts.provides.iter().filter(move |port| facts.name(port.channel) != SETTING);
    providers.flat_map(move |port| {
        filed_under(facts, port).map(move |name| (Space::Channel.key(facts.name(port.channel), name), port))
    })
}

pub fn stem_key(path: &str) -> Key {
    Space::Stem.key("", file_name(path).split('.').next().unwrap_or_default())
}

/// The key of the files that mount routers.
pub fn mounts_key(family: &str) -> Key {
    Space::Channel.key(ROUTING, family)
}

/// The key of the files that pass an address to something of this name.
pub fn passing_key(callee: &str) -> Key {
    Space::Channel.key(REQUESTS, callee)
}

fn routing_keys(facts: &Facts) -> impl Iterator<Item = Key> {
    let routing = &facts.routing;
    let properties = routing.properties.iter().map(|property| (PROPERTY, property.name));
    let groups =
        routing.filters.iter().filter(|filter| filter.group.is_some()).map(|filter| (GUARD_GROUP, filter.group));
    let named = properties.chain(groups).map(|(channel, name)| Space::Channel.key(channel, facts.name(name)));
    let callees = routing.passings.iter().map(|passing| passing_key(facts.name(passing.name)));
    named.chain(callees).chain(routing.mounts_others().then(|| mounts_key(facts.language.family)))
}

pub fn inflow_key(path: &str, name: Key) -> Key {
    Key::of(Space::Inflow.within("") ^ u64::from(name.0), path)
}

pub fn ending_of(path: &str) -> &str {
    let folder = folder_of(path);
    &path[folder.len() - file_name(folder).len()..]
}

/// The keys under which other files can find this one, sorted. Where case is ignored, also those in lower case.
pub fn offered_keys(path: &str, facts: &Facts) -> Vec<Key> {
    let written = keys_as_written(path, facts);
    if !facts.language.rules.scopes.ignores_case {
        return written;
    }
    let folded = Facts { name_text: facts.name_text.to_ascii_lowercase(), ..facts.clone() };
    written.into_iter().merge(keys_as_written(path, &folded)).dedup().collect()
}

fn keys_as_written(path: &str, facts: &Facts) -> Vec<Key> {
    let (family, rules) = (facts.language.family, &facts.language.rules);
    let mut keys = vec![Space::Path.key("", path), stem_key(path)];
    let named = Space::Named.within("");
    keys.extend(names_for_prose(facts).map(|name| Key::of(named, name)));
    keys.extend(channel_keys(facts).map(|(key, _)| key));
    let folders = path.match_indices('/').map(|(slash, _)| &path[..slash]);
    keys.extend(folders.chain([""]).map(|folder| Space::Below.key("", folder)));
    keys.extend(routing_keys(facts));
    // A folder of documents or data is no package.
    if facts.language.depth == Depth::Outline {
        return keys.into_iter().sorted_unstable().dedup().collect();
    }
    keys.push(Space::Parent.key("", folder_of(path)));
    keys.extend([ending_of(path), file_name(path)].map(|ending| Space::Ending.key("", ending)));
    keys.extend(path.match_indices('/').map(|(slash, _)| Space::Folder.key("", &path[..slash])));
    keys.extend(claims(path, facts).map(|claim| Space::Claim.key("", &claim)));
    keys.extend(facts.inflows().iter().filter(|inflow| facts.leaves_file(inflow)).map(|inflow| inflow.key));
    keys.extend(facts.flows.slots.iter().map(|slot| slot.key));
    let is_header = facts.language.modules.is_header(path);
    for (id, scope) in facts.scopes.iter().enumerate() {
        let members = facts.decls_in(scope.members).iter().map(|id| facts.decl(*id)).filter(|decl| decl.symbol != 0);
        let names =
            |keep: fn(&Decl) -> bool| members.clone().filter(move |d| keep(d)).map(|decl| facts.name(decl.name));
        keys.extend(names(|decl| decl.traits.contains(Traits::GLOBAL)).map(|name| shared_key(family, "", name)));
        keys.extend(requirements(facts, scope).into_iter().map(|name| Space::Requirement.key(family, name)));
        keys.extend(is_barrel(facts, scope).then(any_barrel));
        let bases = facts.exprs_in(scope.bases).iter().filter(|_| rules.types.is_dynamic());
        keys.extend(bases.map(|base| Space::Base.key(family, facts.last_name(*base))));
        if scope.receiver.is_some() {
            keys.push(Space::Receiver.key(family, facts.name(facts.decl(scope.owner).name)));
        }
        if facts.decls_in(scope.globs).iter().any(|glob| facts.decl(*glob).traits.contains(Traits::GLOBAL)) {
            keys.push(shared_key(family, "", GLOBS));
        }
        match (scope.kind, namespace_of(path, facts, ScopeId(id as u32))) {
            (_, Some(namespace)) => {
                let members = facts.decls_in(scope.members).iter().map(|id| facts.decl(*id));
                let (shared, seed) =
                    (members.filter(|decl| is_offered(is_header, decl)), shared_seed(family, &namespace));
                keys.extend(shared.map(|decl| Key::of(seed, facts.name(decl.name))));
                // Other names of the global namespace are always in view, so nobody has to guess at them.
                let hidden = if namespace.is_empty() {
                    names(|decl| decl.kind == Kind::Class)
                } else {
                    names(|decl| decl.kind != Kind::Module)
                };
                keys.extend(hidden.map(|name| Space::TopLevel.key(family, name)));
                keys.push(Space::Package.key(&namespace, facts.name(facts.package)));
                let ends = namespace.match_indices('.').map(|(dot, _)| dot).chain([namespace.len()]);
                keys.extend(ends.filter(|end| *end > 0).map(|end| Space::Namespace.key(family, &namespace[..end])));
            }
            (ScopeKind::Class, _) => {
                let seed = Space::Member.within(family);
                keys.extend(names(|_| true).map(|name| Key::of(seed, name)));
                for base in facts.exprs_in(scope.bases).iter().map(|base| facts.last_name(*base)) {
                    keys.extend(names(|_| true).map(|name| redefinition_key(family, base, name)));
                }
                let owner = facts.decl(scope.owner);
                if owner.role == Role::Extension && !is_beside_its_type(facts, owner) {
                    keys.push(extension_key(path, facts, facts.extended_name(owner)));
                }
            }
            _ if id == 0 && !rules.namespaces.shared => {
                keys.extend(names(|_| true).map(|name| Space::TopLevel.key(family, name)))
            }
            _ => {}
        }
    }
    keys.sort_unstable();
    keys.dedup();
    keys
}

/// What a file's imports tell of other files, which cannot learn it from their own text.
pub fn claims<'a>(path: &'a str, facts: &'a Facts) -> impl Iterator<Item = String> + 'a {
    facts.exprs.iter().flat_map(move |expr| match *expr {
        Expr::Module { path: written, scope } => {
            let owners = facts.scopes_around(scope).map(|scope| facts.decl(facts.scope(scope).owner));
            let mut within = owners.filter(|it| it.kind == Kind::Module).map(|it| facts.name(it.name)).collect_vec();
            within.reverse();
            facts.language.modules.claims(&Import::new(facts.name(written), path, &within))
        }
        _ => Vec::new(),
    })
}

/// The names that a structural interface is filed under: its longest method's, which few types have, or its bases'.
pub fn requirements<'a>(facts: &'a Facts, scope: &Scope) -> Vec<&'a str> {
    if !facts.language.rules.inheritance.structural_interfaces || !facts.decl(scope.owner).kind.is_interface() {
        return Vec::new();
    }
    let methods = facts.decls_in(scope.members).iter().map(|member| facts.name(facts.decl(*member).name));
    match methods.max_by_key(|name| name.len()) {
        Some(longest) => vec![longest],
        None => facts.exprs_in(scope.bases).iter().map(|base| facts.last_name(*base)).collect(),
    }
}

/// Whether other files of its namespace can come to see a declaration.
pub fn is_offered(in_header: bool, decl: &Decl) -> bool {
    in_header || decl.symbol != 0 && !decl.traits.contains(Traits::FILE_LOCAL)
}

fn names_for_prose(facts: &Facts) -> impl Iterator<Item = &str> {
    facts.decls.iter().filter_map(|decl| match decl.role {
        Role::Extension => Some(facts.extended_name(decl)),
        _ => is_nameable_in_prose(facts, decl).then(|| facts.name(decl.name)),
    })
}

/// Whether a declaration is a symbol that can be spoken of outside the function or document that holds it.
pub fn is_nameable_in_prose(facts: &Facts, decl: &Decl) -> bool {
    let is_open = |scope| facts.scope(scope).kind != ScopeKind::Function;
    decl.symbol != 0 && !matches!(decl.kind, Kind::Section | Kind::Key) && facts.scopes_around(decl.scope).all(is_open)
}

/// The shared namespace that a scope's members belong to, if any.
pub fn namespace_of(path: &str, facts: &Facts, scope: ScopeId) -> Option<String> {
    if !facts.language.rules.namespaces.shared || facts.scope(scope).kind != ScopeKind::Module {
        return None;
    }
    let mut parts = Vec::new();
    for inner in facts.scopes_around(scope).filter(|inner| inner.is_some()) {
        let owner = facts.decl(facts.scope(inner).owner);
        parts.push((owner.kind == Kind::Module).then(|| facts.name(owner.name))?);
    }
    let outermost = facts.language.modules.namespace(path, facts.name(facts.package));
    Some(
        parts
            .into_iter()
            .rev()
            .fold(outermost, |outer, part| nested_name(&outer, &part.replace("::", ".").replace('\\', "."))),
    )
}

pub fn nested_name(outer: &str, inner: &str) -> String {
    if outer.is_empty() { inner.to_owned() } else { format!("{outer}.{inner}") }
}
