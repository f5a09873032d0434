//! The facts about mounts, and where a route, a mount or a request is attached.

use super::chains::{Chain, Step, is_group};
use super::spelling::{self, unquoted};
use crate::extract::builder::Builder;
use crate::extract::notes::Note;
use crate::extract::vocabulary::{ExprForm, Head, Part, Reach};
use crate::facts::{Child, DeclId, Expr, ExprId, Mount, NameId, Place, Role, Traits};
use crate::syntax::NodeId;

impl<'t> Builder<'t> {
    /// `own` is the last step's part of the path. A class's prefix is left to the link phase, as it may be inherited.
    pub(super) fn place(&mut self, chain: &Chain<'t>, holder: DeclId, own: Vec<ExprId>) -> Place {
        let router = chain.router.map_or(ExprId::NONE, |router| self.expr(router));
        let last = chain.steps.len() - 1;
        let traits = chain.steps[last].note.traits() | chain.steps[0].note.traits() & Traits::GLOBAL;
        let mut place = Place { router, holder, traits, ..Place::default() };
        for (index, step) in chain.steps.iter().enumerate() {
            if index < last && self.is_on_class(step.note) {
                continue;
            }
            self.add_guards(&mut place, *step);
            place.namespaces.extend(step.note.all(Part::Namespace).map(|name| self.word(name)));
            place.path.extend(if index < last { self.path_of(step.note, None) } else { own.clone() });
        }
        place
    }

    /// A step's own part of the path. `one` is the alternative to take, if it lists several.
    pub(super) fn path_of(&mut self, note: Note, one: Option<NodeId>) -> Vec<ExprId> {
        let nodes: Vec<_> = one.or(note.one(Part::Alias)).map_or_else(|| note.all(Part::Path).collect(), |it| vec![it]);
        let mut parts: Vec<_> = nodes.into_iter().map(|node| self.path_text(node)).collect();
        if let Some(template) = note.setting(|settings| settings.prefix.as_deref()) {
            let named = |part| note.one(part).map(|node| unquoted(self.tree.text(node)));
            let template = template.replace("{one}", &spelling::singular(named(Part::Path).unwrap_or_default()));
            let template = spelling::with_parameter(&template, named(Part::Index), "id");
            let (before, after) = template.split_once("{path}").unwrap_or((&template, ""));
            let pieces = [vec![self.piece(before)], parts, vec![self.piece(after)]].concat();
            parts = vec![self.concatenated(&pieces)];
        }
        parts
    }

    /// A bare word, such as the name of the function that a route stands on, is its own text.
    fn path_text(&mut self, node: NodeId) -> ExprId {
        let node = self.cell(node);
        let is_bare = (self.tree.subtree(node).len() == 1 || !self.tables.facts.language.is_code())
            && (self.notes.expr(node).is_none() || self.state(node).claimed);
        if is_bare { self.piece(unquoted(self.tree.text(node))) } else { self.text(node) }
    }

    pub(super) fn word(&mut self, node: NodeId) -> NameId {
        self.tables.name(unquoted(self.tree.text(node)))
    }

    pub(super) fn is_on_class(&self, mount: Note) -> bool {
        mount.head == Head::Mount
            && is_group(mount)
            && self.tables.facts.decl(self.context(mount.node).from).kind.is_class()
    }

    /// The definition that a note names as its `@handler`, or else the one that it is written in.
    pub(super) fn stands_on(&self, note: Note) -> DeclId {
        note.one(Part::Handler).and_then(|name| self.defined_at(name)).unwrap_or(self.context(note.node).from)
    }

    pub(super) fn complete_mount(&mut self, note: Note<'t>) {
        if let Some(names) = note.setting(|settings| Some(&settings.properties).filter(|names| !names.is_empty())) {
            return self.complete_property(note, &names[0]);
        }
        let (context, mut holder) = (self.context(note.node), self.stands_on(note));
        let mut children: Vec<_> = note.all(Part::Value).map(|value| self.expr(self.wrappers(value).1)).collect();
        // The chains of its routes have the mounts of a local variable already.
        children.retain(|child| child.is_some() && !self.is_local(*child));
        for module in note.all(Part::Module) {
            let written = unquoted(self.tree.text(module));
            let form = note.setting(|settings| settings.files.first()).map_or("{}", String::as_str);
            let path = self.tables.made_name(&form.replace("{}", written));
            children.push(self.tables.expr(Expr::Module { path, scope: context.scope }));
        }
        let mut children: Vec<_> = children.into_iter().map(Child::Value).collect();
        let variable = self.tables.facts.decl(holder);
        let mut is_value = variable.role == Role::Variable && variable.scope == context.scope && is_group(note);
        if let Some(variable) = self.assigned_to(note.node).filter(|_| is_group(note)) {
            (holder, is_value) = (variable, true);
        }
        if note.setting(|settings| settings.reach) == Some(Reach::File) {
            (holder, children) = (DeclId::NONE, vec![Child::Holder]);
        } else if is_value || self.is_on_class(note) {
            children.push(Child::Holder);
        }
        self.push_mounts(note.into(), holder, &children);
    }

    /// The symbol that a value is bound to, also as a field or as one of several.
    fn assigned_to(&self, value: NodeId) -> Option<DeclId> {
        let parent = self.tree.parent(value);
        let name = match self.notes.expr(parent) {
            Some((ExprForm::Tuple, values)) => {
                let names = self.notes.get(self.tree.parent(parent), Head::Binding)?.one(Part::Pattern)?;
                self.notes.pattern(names)?.1.all(Part::Item).nth(values.all(Part::Item).position(|it| it == value)?)
            }
            _ => self.notes.get(parent, Head::Binding)?.one(Part::Name),
        };
        self.defined_at(name?)
    }

    /// A function that is handed a router adds its routes there.
    pub(super) fn complete_handover(&mut self, note: Note<'t>) {
        let (Some(callee), context) = (note.one(Part::Callee), self.context(note.node)) else { return };
        for (argument, index) in note.all(Part::Item).zip(0..) {
            if self.is_router(argument, context) == Some(true) {
                let child = Child::Parameter { callee: self.expr(callee), index };
                self.push_mounts(Step { note, of: Some(argument) }, context.from, &[child]);
            }
        }
    }

    fn push_mounts(&mut self, step: Step<'t>, holder: DeclId, children: &[Child]) {
        let token = step.note.one(Part::Module).unwrap_or(step.note.node);
        let (position, branches) = (self.lines.position(self.tree.start(token)), self.context(token).branches);
        for chain in if children.is_empty() { Vec::new() } else { self.chains(step) } {
            let own = self.path_of(step.note, None);
            let place = self.place(&chain, holder, own);
            let mounts = children.iter().map(|&child| Mount { place: place.clone(), child, branches, position });
            self.tables.facts.routing.mounts.extend(mounts);
        }
    }
}
