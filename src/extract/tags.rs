//! What a grammar's own `tags.scm` finds, in the words of our query files. tree-sitter's tagger runs it.

use std::ops::Range;

use tree_sitter_tags::{Tag, TagsConfiguration, TagsContext};

use super::vocabulary::{ExprForm, Head, Part};
use crate::model::Kind;
use crate::syntax::{NodeId, PatternError, Tree};

pub struct Tagger(TagsConfiguration);

/// A node, what it is, and its parts.
pub type Tagged = (NodeId, Head, Vec<(Part, NodeId)>);

impl Tagger {
    pub fn new(grammar: tree_sitter::Language, source: &str) -> Result<Self, PatternError> {
        TagsConfiguration::new(grammar, source, "").map(Self).map_err(|error| {
            let line = if let tree_sitter_tags::Error::Query(error) = &error { error.row + 1 } else { 1 };
            PatternError { file: "tags.scm".to_owned(), line, message: error.to_string() }
        })
    }

    pub fn find(&self, tree: &Tree) -> Vec<Tagged> {
        let kind = |node: NodeId| self.0.language.node_kind_for_id(tree.kind(node)).unwrap_or_default();
        let comments = (0..tree.len()).filter(|node| tree.is_named(*node) && kind(*node).ends_with("comment"));
        let mut found: Vec<Tagged> = comments.map(|node| (node, Head::Comment, Vec::new())).collect();
        let mut context = TagsContext::new();
        let tags = context.generate_tags(&self.0, tree.source().as_bytes(), None).into_iter().flat_map(|it| it.0);
        found.extend(tags.flatten().filter_map(|tag| self.note(tree, &tag)));
        found
    }

    fn note(&self, tree: &Tree, tag: &Tag) -> Option<Tagged> {
        let bytes = |range: &Range<usize>| range.start as u32..range.end as u32;
        let (name, sort) = (innermost(tree, bytes(&tag.name_range))?, self.0.syntax_type_name(tag.syntax_type_id));
        let mut parts = vec![(Part::Name, name)];
        if !tag.is_definition {
            let is_call = ["call", "send", "function", "method"].contains(&sort);
            return Some((name, Head::Expr(if is_call { ExprForm::Call } else { ExprForm::Name }), parts));
        }
        let field = |node: &NodeId| self.0.language.field_name_for_id(tree.field(*node)).unwrap_or_default();
        let body = |node: NodeId| tree.children(node).find(|child| field(child) == "body");
        let mut around = std::iter::successors(Some(name), |&node| (node != 0).then(|| tree.parent(node)));
        let Range { start, end } = bytes(&tag.range);
        let mut node = around.find(|node| tree.start(*node) <= start && end <= tree.end(*node))?;
        // Many grammars tag only the head of a function, and its calls would then be the file's.
        if body(node).is_none() && body(tree.parent(node)).is_some_and(|body| body > node) {
            node = if ["declarator", "name", "signature"].contains(&field(&node)) { tree.parent(node) } else { node };
        }
        parts.extend(body(node).map(|body| (Part::Body, body)));
        Some((node, Head::Definition(kind_of(sort)), parts))
    }
}

/// If a tagged name after this text is a member, as in `a.b`, `a::b` or `a->b`, the word that it is a member of.
pub fn qualifier_in(before: &str) -> Option<&str> {
    let start = [".", "::", "->", ":", "#"].iter().find_map(|joint| before.strip_suffix(joint))?;
    start.rsplit(|it: char| !it.is_alphanumeric() && it != '_').next()
}

fn innermost(tree: &Tree, bytes: Range<u32>) -> Option<NodeId> {
    let is_alike = |node: &NodeId| (tree.start(*node)..tree.end(*node)) == bytes;
    tree.subtree(tree.spanning(bytes.clone())?).take_while(is_alike).last()
}

fn kind_of(sort: &str) -> Kind {
    match sort {
        "constructor" | "operator" | "procedure" | "subroutine" => Kind::Function,
        "object" | "implementation" => Kind::Class,
        "namespace" | "package" => Kind::Module,
        "property" | "member" => Kind::Field,
        "enum_variant" | "enumerator" => Kind::Constant,
        "record" | "union" => Kind::Struct,
        other => {
            let is_code = |kind: &Kind| !matches!(kind, Kind::File | Kind::Route | Kind::External | Kind::Setting);
            other.parse().ok().filter(is_code).unwrap_or(Kind::Variable)
        }
    }
}
