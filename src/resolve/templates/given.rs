//! Who renders a template, and what each gives it under a name.

use std::rc::Rc;

use itertools::Itertools;

use super::{free_name, holder_of};
use crate::facts::{CONTEXT, DOT, DeclId, Expr, ExprId, HELPER, Port, TEMPLATE, Traits, WHOLE, context_key};
use crate::languages::{file_name, shared_depth};
use crate::model::{Evidence, FOLLOWED};
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{Entity, Hit, Meaning, Value, open_if};
use crate::resolve::incremental::keys::Space;
use crate::resolve::incremental::view::{Item, Unit};

/// A layout has hundreds. What the others give is unknown.
const MAX_RENDERERS: usize = 24;
/// How many templates that include each other are searched for the code that renders them.
const MAX_INCLUDERS: usize = 8;

/// A render call, and its file.
pub type Renderer<'a> = (Unit<'a>, &'a Port);

/// What a name stands for.
#[derive(Clone, Default)]
pub struct Given<'a> {
    /// Its value, if that is not simply the one of `symbols`.
    pub variable: Option<Value<'a>>,
    pub symbols: Meaning<'a>,
}

impl Given<'_> {
    pub fn is_empty(&self) -> bool {
        self.variable.is_none() && self.symbols.is_empty()
    }
}

impl<'a> Evaluator<'a> {
    /// What any renderer gives. It is open unless all of them do.
    pub(super) fn given(&mut self, template: Item<'a>, name: &'a str) -> Given<'a> {
        self.memoised(
            |memo| &mut memo.templates.given,
            (template, name),
            |this| {
                let renderers = this.renderers(template);
                let each = renderers.iter().take(MAX_RENDERERS).map(|it| this.given_by(*it, name)).collect_vec();
                let is_open = renderers.len() > MAX_RENDERERS || each.iter().any(Given::is_empty);
                let has_variable = each.iter().any(|given| given.variable.is_some());
                let values = each.iter().map(|given| given.variable.clone().unwrap_or_default());
                let variable = has_variable.then(|| Value::either(values).open_if(is_open));
                let mut symbols = Meaning::new();
                for hit in each.into_iter().flat_map(|given| given.symbols) {
                    symbols.extend(symbols.iter().all(|known| known.entities != hit.entities).then_some(hit));
                }
                Given { variable, symbols: open_if(is_open, symbols) }
            },
        )
    }

    fn given_by(&mut self, (unit, render): Renderer<'a>, name: &'a str) -> Given<'a> {
        let (facts, plain) = (unit.facts, name.trim_start_matches('$'));
        let Expr::Tuple(list) = facts.expr(render.value) else { return Given::default() };
        let variables = facts.exprs_in(list).iter().filter_map(|variable| match facts.expr(*variable) {
            Expr::Named { name, value } => Some((facts.name(name).trim_start_matches('$'), value)),
            _ => None,
        });
        let wanted = if DOT.contains(&name) { WHOLE } else { plain };
        let values = variables.clone().filter(|(key, _)| *key == wanted).map(|(_, value)| self.value(unit, value));
        let values = values.collect_vec();
        if !values.is_empty() {
            return Given { variable: Some(Value::either(values)), symbols: Meaning::new() };
        }
        let mut hands_on = render.traits.contains(Traits::GLOB);
        // `@*` offers the members of its value that start with `@`.
        for (_, whole) in variables.filter(|(key, _)| key.strip_suffix(WHOLE).is_some_and(|it| name.starts_with(it))) {
            if is_dot(unit, whole) {
                hands_on = true;
                continue;
            }
            let value = self.value(unit, whole);
            let symbols = self.attribute(unit, &value, plain);
            if !symbols.is_empty() {
                return Given { variable: None, symbols };
            }
        }
        let caller = unit.item(render.from);
        if hands_on { self.given(holder_of(unit, caller.decl().body), name) } else { Given::default() }
    }

    /// A macro that is rendered by name has its callers. One that many files define is filled like its own file.
    fn renderers(&mut self, template: Item<'a>) -> Rc<Vec<Renderer<'a>>> {
        self.memoised(
            |memo| &mut memo.templates.renderers,
            template,
            |this| {
                let (file, name) = (template.unit.item(DeclId::NONE), template.name());
                if template != file {
                    let is_sole = this.ports(TEMPLATE, name).len() == 1;
                    let mut callers = this.ports(CONTEXT, context_key(name));
                    callers.retain(|(unit, port)| is_sole && unit.facts.name(port.name) == name);
                    return if callers.is_empty() { this.renderers(file) } else { Rc::new(callers) };
                }
                let path = this.view.path(file.unit.id);
                let keys = [context_key(path), context_key(file_name(path))].into_iter().unique();
                let mut found = keys.flat_map(|key| this.ports(CONTEXT, key)).collect_vec();
                found.retain(|&(unit, port)| {
                    let mut leads_here = false;
                    this.with_own_budget(|this| {
                        leads_here =
                            this.files_for(unit, port).iter().any(|(to, sure)| *to == file && *sure >= FOLLOWED);
                    });
                    leads_here
                });
                Rc::new(found)
            },
        )
    }

    fn ports(&self, channel: &str, key: &str) -> Vec<Renderer<'a>> {
        let units = self.view.each_provider(Space::Channel.key(channel, key)).map(|file| self.view.unit(file));
        let ports = units.flat_map(|unit| unit.facts.provides.iter().map(move |port| (unit, port)));
        let fits = |(unit, port): &Renderer| {
            let facts = unit.facts;
            facts.name(port.channel) == channel
                && matches!(facts.expr(port.key), Expr::Text(it) if facts.name(it) == key)
        };
        ports.filter(fits).collect()
    }

    /// A function that is registered for all templates. Of several, the nearest are meant.
    pub(super) fn helper(&mut self, template: Unit<'a>, name: &str) -> Given<'a> {
        let (here, mut ports) = (self.view.path(template.id), self.ports(HELPER, name));
        if let Some(host) = (!ports.is_empty()).then(|| self.host_of(template)).flatten() {
            ports.retain(|(unit, _)| unit.family() == host.family());
        }
        let mut given = Given::default();
        for (unit, port) in ports.into_iter().max_set_by_key(|(unit, _)| shared_depth(self.view.path(unit.id), here)) {
            let is_closure = port.traits.contains(Traits::TRANSPARENT);
            let functions =
                if port.value.is_some() || is_closure { self.handlers(unit, port) } else { vec![unit.item(port.from)] };
            // What a closure calls does not tell what it returns.
            if is_closure {
                given.variable = Some(Value::Unknown);
            } else if functions.is_empty() {
                given.variable = Some(self.value(unit, port.value));
            }
            let entities = functions.into_iter().filter(|it| it.is_function()).map(Entity::Item).collect();
            given.symbols.extend(Hit::meaning(entities, &Value::Unknown, Evidence::Convention));
        }
        given
    }

    /// A file in the language whose code a template uses. A page does not tell that by itself.
    pub(super) fn host_of(&mut self, template: Unit<'a>) -> Option<Unit<'a>> {
        let mut unit = template;
        for _ in 0..MAX_INCLUDERS {
            let Some(&(renderer, _)) = self.renderers(unit.item(DeclId::NONE)).first() else { break };
            if renderer.facts.language.template.is_none() && !is_page(renderer) {
                return Some(renderer);
            }
            unit = renderer;
        }
        (!is_page(template)).then_some(template)
    }

    /// The functions and classes that render a template, or one that includes it.
    pub fn views_of(&mut self, template: Unit<'a>) -> Vec<Item<'a>> {
        let (mut templates, mut views) = (vec![template.item(DeclId::NONE)], Vec::new());
        for index in 0..MAX_INCLUDERS {
            let Some(&template) = templates.get(index) else { break };
            for &(unit, port) in self.renderers(template).iter().take(MAX_RENDERERS) {
                let file = unit.item(DeclId::NONE);
                if unit.facts.language.template.is_some() || is_page(unit) {
                    templates.extend((!templates.contains(&file)).then_some(file));
                } else {
                    let around = std::iter::successors(Some(unit.item(port.from)), |inner| Some(inner.parent()));
                    let mut around = around.take_while(|item| item.id.is_some());
                    views.extend(around.find(|it| it.symbol().is_some() && (it.is_function() || it.is_class())));
                }
            }
        }
        views
    }
}

fn is_page(unit: Unit) -> bool {
    unit.facts.language.template.is_none() && unit.facts.language.scripts.is_some()
}

fn is_dot(unit: Unit, expr: ExprId) -> bool {
    matches!(unit.facts.expr(expr), Expr::Name { .. }) && free_name(unit, expr).is_some_and(|(_, it)| DOT.contains(&it))
}
