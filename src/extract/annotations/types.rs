//! Reads the text of a type, in the notation that the comments of all languages nearly share.

use smallvec::SmallVec;

use super::tags::end_of;
use crate::extract::builder::Builder;
use crate::extract::notes::Note;
use crate::facts::{DeclId, Expr, ExprId, ScopeId, Traits, Use, Want};
use crate::model::{EdgeKind, SiteFlags};

const MAX_DEPTH: u32 = 8;

/// What has no methods of the project, and so adds nothing to a union.
const SCALARS: &[&str] = &[
    "null",
    "nil",
    "None",
    "undefined",
    "void",
    "never",
    "false",
    "true",
    "bool",
    "boolean",
    "Boolean",
    "int",
    "integer",
    "Integer",
    "float",
    "number",
    "Number",
    "str",
    "string",
    "String",
    "Symbol",
];
/// Names that are written like classes and say nothing.
const VAGUE: &[&str] = &["Object", "Function", "Any", "Array", "Callable", "Closure", "Hash"];
/// Generic types whose last argument is that of their elements.
const SEQUENCES: &[&str] =
    &["array", "list", "iterable", "non-empty-array", "non-empty-list", "Array", "ReadonlyArray"];

#[derive(Clone, Copy, Default)]
pub struct Type {
    pub expr: ExprId,
    /// Whether it has the name of a class in it.
    pub is_named: bool,
    /// Whether it has type arguments or parameters, which the language's own syntax may lack.
    pub is_generic: bool,
    /// Whether one of its names is neither declared nor imported.
    pub is_doubtful: bool,
}

pub struct Reader<'b, 't> {
    builder: &'b mut Builder<'t>,
    comment: Note<'t>,
    from: DeclId,
    /// The body of what the comment is about.
    body: ScopeId,
    rest: &'t str,
    found: Type,
}

impl<'b, 't> Reader<'b, 't> {
    pub fn new(builder: &'b mut Builder<'t>, comment: Note<'t>, from: DeclId, body: ScopeId, text: &'t str) -> Self {
        Self { builder, comment, from, body, rest: text, found: Type::default() }
    }

    pub fn read(mut self) -> Type {
        let expr = self.union(0);
        Type { expr, ..self.found }
    }

    /// The export that the text names, or without a text the module itself.
    pub fn imported(mut self, path: &'t str) -> Type {
        let module = self.import(path);
        let expr = if self.rest.is_empty() { module } else { self.member(module, self.rest) };
        Type { expr, ..self.found }
    }

    fn eat(&mut self, token: &str) -> bool {
        let rest = self.rest.trim_start_matches(' ').strip_prefix(token);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn union(&mut self, depth: u32) -> ExprId {
        let mut items = SmallVec::<[ExprId; 4]>::new();
        while depth < MAX_DEPTH && (items.is_empty() || self.eat("|") || self.eat("or ")) {
            let mut facets = SmallVec::<[ExprId; 2]>::new();
            while facets.is_empty() || !self.rest.starts_with(" &$") && self.eat("&") {
                facets.push(self.array(depth));
            }
            items.push(self.builder.tables.all(&facets));
        }
        self.builder.tables.either(&items)
    }

    fn array(&mut self, depth: u32) -> ExprId {
        self.rest = self.rest.trim_start_matches([' ', '?', '!', '~', '.', '*', '`', '"', '\'']);
        self.eat(":class:`");
        let mut ty = if self.eat("(") {
            let inner = self.union(depth + 1);
            self.eat(")");
            inner
        } else {
            self.applied(depth)
        };
        self.rest = self.rest.trim_start_matches(['`', '"', '\'']);
        while self.eat("[]") {
            ty = self.sequence(ty);
        }
        ty
    }

    fn word(&mut self) -> &'t str {
        let end = self.rest.find(|c: char| !c.is_alphanumeric() && !"_$-".contains(c));
        let word;
        (word, self.rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        word
    }

    /// A path with its type arguments.
    fn applied(&mut self, depth: u32) -> ExprId {
        let module = self.eat("import(").then(|| self.rest.split_once(')')).flatten().map(|(path, rest)| {
            self.rest = rest.trim_start_matches('.');
            self.import(path.trim_matches(['"', '\'']))
        });
        let (start, is_absolute) = (self.rest, self.eat("\\"));
        let mut path = SmallVec::<[&str; 4]>::new();
        while path.is_empty()
            || !self.rest.starts_with([' '])
                && !self.rest.starts_with(".<")
                && [".", "\\", "::"].iter().any(|mark| self.eat(mark))
        {
            path.push(self.word());
        }
        path.retain(|word| !word.is_empty());
        let written = &start[..start.len() - self.rest.len()];
        let mut args = SmallVec::<[ExprId; 2]>::new();
        if !self.rest.starts_with([' '])
            && !self.rest.starts_with("[]")
            && [".<", "<", "["].iter().any(|open| self.eat(open))
        {
            while args.is_empty() || self.eat(",") {
                args.push(self.union(depth + 1));
                self.rest = &self.rest[end_of(self.rest, |byte| b",>]\n".contains(&byte))..];
            }
            let _ = self.eat(">") || self.eat("]");
        } else if self.rest.starts_with(['{', '(']) {
            self.skip_shape(depth);
            return ExprId::NONE;
        }
        self.found.is_generic |= !args.is_empty();
        let of = match (module, &path[..], args.last().copied()) {
            (Some(module), ..) => path.iter().fold(module, |of, word| self.member(of, word)),
            (_, [], _) => return ExprId::NONE,
            (_, [.., "Optional" | "Union"], Some(_)) => return self.builder.tables.either(&args),
            (_, ["class-string" | "Type" | "type"], Some(class)) => {
                return self.builder.tables.expr(Expr::TypeOf(class));
            }
            (_, [word], Some(last)) if SEQUENCES.contains(word) && !self.builder.rules.types.are_values => {
                return self.sequence(last);
            }
            (_, ["Object"], Some(_)) => self.builtin("Record"),
            (_, [word], None) if SCALARS.contains(word) => return self.builder.tables.expr(Expr::Nothing),
            (_, [word], None) if VAGUE.contains(word) => return ExprId::NONE,
            (_, ["self" | "static" | "$this"], _) => return self.own_class(),
            (_, [word], None) if !word.starts_with(char::is_uppercase) => return ExprId::NONE,
            (_, [.., last], _) if written.contains('\\') && (path.len() > 2 || is_absolute && path.len() > 1) => {
                let namespace = self.module(written.rsplit_once('\\').unwrap_or_default().0);
                self.member(namespace, last)
            }
            (_, [first, rest @ ..], _) => {
                let root = self.name(first, rest.is_empty(), !args.is_empty());
                rest.iter().fold(root, |of, word| self.member(of, word))
            }
        };
        self.apply(of, &args)
    }

    /// Passes over the fields of `{a: Foo}` or the parameters of `function(Foo)`, whose names are uses all the same.
    fn skip_shape(&mut self, depth: u32) {
        let end = 1 + end_of(&self.rest[1..], |byte| b")}".contains(&byte));
        let (inside, after, found) = (&self.rest[1..end], self.rest.get(end + 1..).unwrap_or_default(), self.found);
        for part in inside.split([',', ':', ';']).filter(|_| depth < 2) {
            self.rest = part;
            self.union(depth + 1);
        }
        (self.rest, self.found) = (after, found);
    }

    fn apply(&mut self, of: ExprId, args: &[ExprId]) -> ExprId {
        let list = self.builder.tables.list(args);
        if args.is_empty() || !of.is_some() { of } else { self.builder.tables.expr(Expr::Apply { of, args: list }) }
    }

    fn builtin(&mut self, name: &'static str) -> ExprId {
        let name = self.builder.tables.name(name);
        self.builder.tables.expr(Expr::Builtin(name))
    }

    fn sequence(&mut self, element: ExprId) -> ExprId {
        let of = self.builder.rules.prelude.tuple_type.map_or(ExprId::NONE, |name| self.builtin(name));
        self.apply(of, &[element])
    }

    fn scope(&self) -> ScopeId {
        self.builder.context(self.comment.node).scope
    }

    fn own_class(&mut self) -> ExprId {
        let Some(class) = self.builder.receiver_scope(self.scope()) else { return ExprId::NONE };
        self.found.is_named = true;
        let this = self.builder.tables.expr(Expr::This(class));
        self.builder.tables.expr(Expr::TypeOf(this))
    }

    fn module(&mut self, path: &'t str) -> ExprId {
        let (path, scope) = (self.builder.tables.name(path), self.scope());
        self.found.is_named = true;
        self.builder.tables.expr(Expr::Module { path, scope })
    }

    /// A module that the comment names by its path. The type checker loads it.
    fn import(&mut self, path: &'t str) -> ExprId {
        let expr = self.module(path);
        let reference = self.reference(path, expr, false);
        let usage = Use { edge: EdgeKind::Imports, flags: SiteFlags::TYPE_ONLY, from: DeclId::NONE, ..reference };
        self.builder.tables.facts.uses.push(usage);
        expr
    }

    fn name(&mut self, word: &'t str, is_last: bool, has_arguments: bool) -> ExprId {
        let (name, scope) = (self.builder.tables.name(word), self.scope());
        let tables = &mut self.builder.tables;
        let scopes: SmallVec<[ScopeId; 4]> = tables.facts.scopes_around(scope).chain([self.body]).collect();
        let mut generics = scopes.iter().flat_map(|scope| tables.lists[scope.index()].generics.iter().copied());
        if let Some(parameter) = generics.rfind(|decl| tables.facts.decl(*decl).name == name) {
            (self.found.is_named, self.found.is_generic) = (true, true);
            return tables.expr(Expr::Local(parameter));
        }
        if let Some(alias) = self.builder.annotations.aliases.get(word) {
            self.found.is_named |= alias.is_named;
            // What another file describes in a comment is not found there.
            self.found.is_doubtful = true;
            return alias.expr;
        }
        let is_declared = self.comment.traits().contains(Traits::GLOBAL)
            || scopes.iter().any(|scope| tables.member(*scope, name).is_some());
        let mut expr = tables.expr(Expr::Name { name, scope, want: if is_last { Want::Type } else { Want::Any } });
        if !is_declared && !has_arguments {
            self.found.is_doubtful = true;
            expr = tables.expr(Expr::Implied { of: ExprId::NONE, name: expr });
        }
        self.used(word, expr, !is_last)
    }

    fn member(&mut self, of: ExprId, word: &'t str) -> ExprId {
        let name = self.builder.tables.name(word);
        let expr = self.builder.tables.expr(Expr::Member { of, name, want: Want::Any });
        self.used(word, expr, false)
    }

    fn used(&mut self, word: &'t str, expr: ExprId, qualifier: bool) -> ExprId {
        let usage = self.reference(word, expr, qualifier);
        self.builder.tables.facts.uses.push(usage);
        self.found.is_named = true;
        expr
    }

    fn reference(&mut self, word: &'t str, expr: ExprId, qualifier: bool) -> Use {
        let Builder { tree, lines, tables, .. } = &mut *self.builder;
        let offset = word.as_ptr().addr().saturating_sub(tree.text(self.comment.node).as_ptr().addr());
        let position = lines.position(tree.start(self.comment.node) + offset as u32);
        let (edge, flags, name) = (EdgeKind::References, SiteFlags::IMPLICIT, tables.name(word));
        Use { edge, flags, branches: Default::default(), qualifier, name, expr, from: self.from, position }
    }
}
