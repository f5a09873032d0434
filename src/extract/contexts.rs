//! What a render call gives its template. The template finds it on the channel [`CONTEXT`], under its own name.

use itertools::Itertools;

use super::builder::Builder;
use super::notes::Note;
use super::tables::MAX_ITEMS;
use super::vocabulary::{ExprForm, Head, Part};
use crate::facts::{CONTEXT, DeclId, Expr, ExprId, Port, Role, Traits, WHOLE, Want, context_key};
use crate::syntax::NodeId;

/// How far above a variable or a key its call may be.
const MAX_STEPS_UP: usize = 8;
/// Past so many in one file, variables are unknown.
const MAX_GIFTS: usize = 4096;
const MAX_REQUESTS: usize = 2048;
/// How many of the latest declarations may be locals that an included template sees.
const MAX_LOCALS: usize = 256;

impl<'t> Builder<'t> {
    /// Takes a request on the channel of templates.
    pub fn offer_context(&mut self, node: NodeId, request: Port) {
        let forms = self.tables.facts.exprs_in(request.files).iter().flat_map(|form| self.known_texts(*form, 0));
        let keys = forms.map(|form| context_key(&form).to_owned()).unique().collect_vec();
        if keys.is_empty() {
            return;
        }
        let most = if self.tables.facts.requests.len() < MAX_REQUESTS { MAX_GIFTS } else { 0 };
        let gifts = self.notes.nodes_with(Head::Gives).take(most).dedup();
        let gifts = gifts.filter_map(|gift| self.notes.get(gift, Head::Gives));
        let gifts = gifts.filter(|gift| self.is_for(*gift, node, request.from)).take(2 * MAX_ITEMS).collect_vec();
        let mut variables = gifts.into_iter().flat_map(|gift| self.variables(gift)).collect_vec();
        if request.traits.contains(Traits::GLOB) && most > 0 {
            variables.extend(self.locals_at(node));
        }
        let variables = self.tables.list(&variables);
        let (channel, value) = (self.tables.name(CONTEXT), self.tables.expr(Expr::Tuple(variables)));
        for key in keys {
            let key = self.piece(&key);
            self.tables.facts.provides.push(Port { channel, key, value, bus: ExprId::NONE, ..request });
        }
    }

    /// How a text may read, as far as its own file tells.
    fn known_texts(&self, text: ExprId, depth: usize) -> Vec<String> {
        let facts = &self.tables.facts;
        let inner = |text: &ExprId| if depth < MAX_STEPS_UP { self.known_texts(*text, depth + 1) } else { Vec::new() };
        match facts.expr(text) {
            Expr::Text(name) => vec![facts.name(name).to_owned()],
            Expr::Either(texts) => facts.exprs_in(texts).iter().flat_map(inner).take(MAX_STEPS_UP).collect(),
            Expr::Concat(pieces) => {
                let each = facts.exprs_in(pieces).iter().map(inner).multi_cartesian_product();
                each.map(|pieces| pieces.concat()).take(MAX_STEPS_UP).collect()
            }
            Expr::Local(decl) => inner(&facts.decl(decl).text),
            Expr::Name { name, scope, .. } => {
                let declared = facts.scopes_around(scope).find_map(|scope| self.tables.member(scope, name));
                declared.map_or(Vec::new(), |decl| inner(&facts.decl(decl).text))
            }
            _ => Vec::new(),
        }
    }

    /// Whether a gift is in the chain of the render call, goes into a variable that the call names, or is its class's.
    fn is_for(&self, gift: Note, render: NodeId, from: DeclId) -> bool {
        let (tree, giver) = (self.tree, self.context(gift.node).from);
        let is_hoisted = gift.traits().contains(Traits::HOISTED);
        let variable = gift.one(Part::Of).map(|variable| tree.text(variable));
        if giver != from {
            let class = self.class_around(from);
            // One function's variables are not another's, but a class may name a template for all its methods.
            return variable == Some(self.tables.facts.name(self.tables.facts.decl(from).name))
                || is_hoisted
                    && class.is_some()
                    && class == self.class_around(giver)
                    && (variable.is_none() || class == from);
        }
        let call = self.call_around(render).unwrap_or(render);
        let is_chained = |outer: NodeId| tree.start(outer) == tree.start(call) && tree.subtree(outer).contains(&call);
        let is_named = |variable: &str| {
            let line = tree.slice(0..tree.start(call)).rsplit('\n').next().unwrap_or_default();
            let words =
                [line, tree.text(call)].map(|text| text.split(|c: char| !c.is_alphanumeric() && !"_$".contains(c)));
            words.into_iter().flatten().contains(variable)
        };
        self.call_around(tree.parent(gift.node)).is_some_and(is_chained) || variable.map_or(is_hoisted, is_named)
    }

    /// The node itself if it is a call, or else the call that it is an argument of.
    fn call_around(&self, node: NodeId) -> Option<NodeId> {
        let is_call =
            |node: &NodeId| matches!(self.notes.expr(*node), Some((ExprForm::Call, _))) || self.is_made_up_call(*node);
        std::iter::successors(Some(node), |inner| Some(self.tree.parent(*inner))).take(MAX_STEPS_UP).find(is_call)
    }

    fn is_made_up_call(&self, node: NodeId) -> bool {
        matches!(self.notes.expr(node), Some((ExprForm::Unknown, _))) && self.tree.subtree(node).len() > 1
    }

    pub fn class_around(&self, decl: DeclId) -> DeclId {
        let facts = &self.tables.facts;
        let owners = facts.scopes_around(facts.decl(decl).scope).map(|scope| facts.scope(scope).owner);
        let is_class = |decl: &DeclId| facts.decl(*decl).kind.is_class() && facts.decl(*decl).symbol != 0;
        std::iter::once(decl).chain(owners).find(is_class).unwrap_or_default()
    }

    /// Each as an [`Expr::Named`]. A key without a value stands for the variable of its name.
    fn variables(&mut self, gift: Note) -> Vec<ExprId> {
        let class = *self.tables.facts.decl(self.class_around(self.context(gift.node).from));
        let value = match (gift.one(Part::Value), gift.one(Part::Type)) {
            (Some(value), _) => Some(self.expr(value)),
            (None, Some(ty)) => Some(Expr::Instance(self.expr(ty))).map(|instance| self.tables.expr(instance)),
            _ if !gift.traits().contains(Traits::RECEIVER) => None,
            _ if class.body.is_some() => Some(self.tables.expr(Expr::This(class.body))),
            _ => return Vec::new(),
        };
        let value = match value {
            Some(each) if gift.traits().contains(Traits::REST) => {
                let items = self.tables.list(&[each]);
                Some(self.tables.expr(Expr::Tuple(items)))
            }
            value => value,
        };
        let mut names = gift.all(Part::Key).map(|key| self.name_at(key)).collect_vec();
        if names.is_empty() {
            names.push(self.tables.name(gift.setting(|settings| settings.name.as_deref()).unwrap_or(WHOLE)));
        }
        let named = |name| {
            let value = value.unwrap_or_else(|| {
                let variable = self.respelled(gift, name);
                self.name_expr(gift.node, variable, Want::Value)
            });
            self.tables.expr(Expr::Named { name, value })
        };
        names.into_iter().map(named).collect()
    }

    fn locals_at(&mut self, node: NodeId) -> Vec<ExprId> {
        let decls = self.tables.facts.decls.iter().rev().take(MAX_LOCALS);
        let names = decls.filter(|decl| matches!(decl.role, Role::Variable | Role::Parameter)).map(|decl| decl.name);
        let names = names.unique().take(MAX_ITEMS).collect_vec();
        let named = |name| {
            let value = self.name_expr(node, name, Want::Value);
            self.is_local(value).then(|| self.tables.expr(Expr::Named { name, value }))
        };
        names.into_iter().filter_map(named).collect()
    }
}
