//! Tells how a use was resolved, or where that stopped.
//!
//! Resolution keeps no trace. This walks the use's expression again with the evaluator that resolved it, whose memo
//! holds each part's meaning and value, and says in words what it finds.

mod flow;
mod wording;

use rustc_hash::FxHashSet;

pub use wording::source;

use crate::facts::{Expr, ExprId, Role, ScopeId, Traits, Use};
use crate::model::{EdgeKind, Evidence, FileId, Site, SiteFlags, SymbolRef, Target};
use crate::resolve::calls::arguments::Arguments;
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{Entity, Hit, Meaning, Value};
use crate::resolve::incremental::view::{Item, Unit};

/// How many declarations are followed from the use, and how many steps are told at most.
const MAX_DEPTH: usize = 12;
const MAX_STEPS: usize = 40;

/// The line on which a symbol is defined. Facts hold no positions of declarations.
pub type LineOf<'l> = &'l dyn Fn(SymbolRef) -> u32;

/// The steps for a use, given the sites that it has just been resolved to.
pub fn explain<'a>(evaluator: &mut Evaluator<'a>, usage: &Use, sites: &[Site], line_of: LineOf) -> Vec<String> {
    let unit = evaluator.view.own();
    let mut explainer = Explainer { evaluator, line_of, steps: Vec::new(), told: FxHashSet::default() };
    let name = unit.facts.name(usage.name);
    explainer.evaluator.reset_budget();
    explainer.evaluator.take_cut();
    match (usage.edge, unit.facts.expr(usage.expr)) {
        _ if unit.rules().scopes.prose => {
            return vec![format!("`{name}` is written in prose, and only one symbol has that name")];
        }
        (EdgeKind::Calls, _) if usage.flags.contains(SiteFlags::IMPLICIT) => {
            let operands =
                if let Expr::Tuple(all) = unit.facts.expr(usage.expr) { unit.facts.exprs_in(all) } else { &[] };
            explainer.value(unit, operands.first().copied().unwrap_or(usage.expr), 0);
            explainer.say(format!("the language runs `{}` here, without its name being written", sites[0].name));
        }
        (EdgeKind::Overrides, _) => explainer.say(format!(
            "a base or an interface of its type may declare `{name}` too, and the nearest that does is overridden"
        )),
        (EdgeKind::Implements, Expr::Unknown) => {
            explainer.say(format!("`{name}` implements each interface whose methods it has, with the same signatures"))
        }
        (EdgeKind::Calls, Expr::Call { callee, args }) => {
            explainer.value(unit, callee, 0);
            explainer.overloads(callee, Arguments::new(unit, args));
            if sites.iter().any(|site| site.evidence == Evidence::Flow) {
                explainer.flow(callee, Arguments::new(unit, args));
            }
        }
        _ => drop(explainer.meaning(unit, usage.expr, 0)),
    }
    explainer.steps.truncate(MAX_STEPS);
    explainer.conclude(name, sites);
    explainer.steps
}

struct Explainer<'a, 'e> {
    evaluator: &'e mut Evaluator<'a>,
    line_of: LineOf<'e>,
    steps: Vec<String>,
    told: FxHashSet<(FileId, ExprId)>,
}

impl<'a> Explainer<'a, '_> {
    fn say(&mut self, step: String) {
        self.steps.extend((!self.steps.contains(&step)).then_some(step));
    }

    /// Tells where the value of an expression comes from.
    fn value(&mut self, unit: Unit<'a>, id: ExprId, depth: usize) {
        if depth > MAX_DEPTH || self.steps.len() > MAX_STEPS || !unit.is_project() || !self.told.insert((unit.id, id)) {
            return;
        }
        let facts = unit.facts;
        match facts.expr(id) {
            Expr::Local(decl) => self.declaration(unit.item(decl), depth),
            Expr::Name { .. } | Expr::Member { .. } | Expr::Implied { .. } | Expr::Module { .. } => {
                let meaning = self.meaning(unit, id, depth);
                for variable in meaning.iter().flat_map(Hit::items).filter(|item| item.decl().role == Role::Variable) {
                    self.declaration(variable, depth);
                }
            }
            Expr::Call { callee, .. } => {
                self.value(unit, callee, depth + 1);
                if let Value::Function(function) = self.evaluator.value(unit, callee)
                    && let [function] = function.candidates[..]
                    && !function.decl().ty.is_some()
                {
                    self.say(format!("`{}` declares no result, so what it returns counts", function.name()));
                    self.value(function.unit, function.decl().value, depth + 1);
                }
                self.outcome(unit, id, "gives");
            }
            Expr::Either(items) | Expr::All(items) | Expr::Tuple(items) => {
                facts.exprs_in(items).iter().for_each(|item| self.value(unit, *item, depth));
            }
            Expr::Apply { of, args } => {
                self.value(unit, of, depth);
                facts.exprs_in(args).iter().for_each(|arg| self.value(unit, *arg, depth + 1));
            }
            Expr::Narrowed { of, ty } => {
                self.value(unit, of, depth);
                self.say(format!("a test shows `{}` to be `{}` here", source(facts, of), source(facts, ty)));
            }
            Expr::Typed { of, value } => {
                let given = self.evaluator.value(unit, value);
                if !given.is_known() {
                    return self.value(unit, of, depth);
                }
                self.say(format!(
                    "a framework's pattern says that `{}` is {}",
                    source(facts, id),
                    self.described(&given)
                ));
            }
            Expr::Model { of, .. }
            | Expr::Instance(of)
            | Expr::TypeOf(of)
            | Expr::Item { of, .. }
            | Expr::Via { of, .. }
            | Expr::Payload { of, .. } => self.value(unit, of, depth),
            _ => {}
        }
    }

    fn outcome(&mut self, unit: Unit<'a>, id: ExprId, verb: &str) {
        let value = self.evaluator.value(unit, id);
        self.say(format!("`{}` {verb} {}", source(unit.facts, id), self.described(&value)));
    }

    /// Tells how a variable or a parameter gets its type.
    fn declaration(&mut self, item: Item<'a>, depth: usize) {
        let (name, decl, facts) = (item.name(), item.decl(), item.unit.facts);
        let parameter = format!("`{name}` is a parameter of {}", self.located(item.parent()));
        let step = match decl.role {
            _ if name.is_empty() || !item.unit.is_project() => return,
            Role::Parameter if decl.ty.is_some() => format!("{parameter}, declared as `{}`", source(facts, decl.ty)),
            Role::Parameter if item.is(Traits::RECEIVER) => {
                format!("`{name}` is the receiver of {}", self.located(item.parent()))
            }
            Role::Parameter if item.parent().body().expected.is_some() && self.evaluator.declared(item).is_known() => {
                format!("{parameter}, and takes its type from where that is passed")
            }
            Role::Parameter => format!("{parameter}, without a type"),
            Role::TypeParameter => format!("`{name}` is a type parameter of {}", self.located(item.parent())),
            Role::Variable if decl.ty.is_some() => format!("`{name}` is declared as `{}`", source(facts, decl.ty)),
            Role::Variable if decl.value.is_some() => format!("`{name}` is assigned `{}`", source(facts, decl.value)),
            Role::Variable => format!("`{name}` has no declared type, and no value that could be followed"),
            _ => return,
        };
        self.say(step);
        self.value(item.unit, if decl.ty.is_some() { decl.ty } else { decl.value }, depth + 1);
    }

    /// Tells what a name, a member or a module path stands for.
    fn meaning(&mut self, unit: Unit<'a>, id: ExprId, depth: usize) -> Meaning<'a> {
        let (facts, meaning) = (unit.facts, self.evaluator.meaning(unit, id));
        match facts.expr(id) {
            Expr::Member { of, name, .. } => {
                self.value(unit, of, depth + 1);
                let receiver = self.evaluator.value(unit, of);
                let is_told = matches!(facts.expr(of), Expr::Call { .. })
                    || matches!(receiver, Value::Module(_) | Value::Class(_) | Value::ExternalName(_));
                if !is_told {
                    self.outcome(unit, of, "is");
                }
                let name = facts.name(name);
                if meaning.is_empty() && receiver.is_known() {
                    self.say(format!("no member `{name}` is found on {}", self.described(&receiver)));
                }
                meaning.iter().for_each(|hit| self.member(name, hit));
            }
            Expr::Name { name, scope, .. } => self.name(unit, scope, facts.name(name), &meaning),
            Expr::Apply { of, .. } | Expr::Narrowed { of, .. } | Expr::Implied { name: of, .. }
                if meaning.is_empty() =>
            {
                self.meaning(unit, of, depth);
            }
            _ if meaning.is_empty() => self.say(format!("`{}` leads nowhere", source(facts, id))),
            _ => {
                for entity in meaning.iter().flat_map(|hit| &hit.entities) {
                    self.say(format!("`{}` is {}", source(facts, id), self.entity(entity)));
                }
            }
        }
        meaning
    }

    fn name(&mut self, unit: Unit<'a>, scope: ScopeId, name: &str, meaning: &Meaning<'a>) {
        let declared = unit.facts.scopes_around(scope).flat_map(|scope| unit.facts.members_named(scope, name));
        let import = declared
            .map(|id| unit.item(id))
            .find(|item| !item.is(Traits::OUTWARD))
            .filter(|item| item.decl().role == Role::Import);
        let imported = import.map(|import| match unit.facts.expr(import.decl().value) {
            Expr::Member { of, .. } => format!("imported from `{}`", source(unit.facts, of)),
            _ => format!("an import of `{}`", source(unit.facts, import.decl().value)),
        });
        if meaning.is_empty() {
            self.say(match &imported {
                Some(imported) => format!("`{name}` is {imported}, where nothing of that name is found"),
                None => format!("`{name}` is declared in no scope around it, and no import gives it"),
            });
        }
        for hit in meaning {
            if hit.receiver.is_known() {
                self.member(name, hit);
                continue;
            }
            for entity in &hit.entities {
                let found = self.entity(entity);
                self.say(match (&imported, entity) {
                    (Some(imported), _) => format!("`{name}` is {imported}, and is {found}"),
                    (None, Entity::Item(item)) if item.unit.id != unit.id && item.unit.is_project() => {
                        let way = if unit.rules().imports.textual {
                            "an include or the linker"
                        } else {
                            "a glob import or a shared namespace"
                        };
                        format!("`{name}` is {found}, by {way}")
                    }
                    _ => format!("`{name}` is {found}"),
                });
            }
        }
    }

    fn member(&mut self, name: &str, hit: &Hit<'a>) {
        let class = hit.receiver.instance().class_item();
        for entity in &hit.entities {
            let owner = match entity {
                Entity::Item(item) if item.parent().is_class() => Some(self.evaluator.class_parts(item.parent())[0]),
                _ => None,
            };
            let way = match class.zip(owner) {
                _ if hit.evidence == Evidence::Convention => ", by convention alone".to_owned(),
                Some((class, owner)) if class != owner => {
                    format!(", which `{}` inherits from `{}`", class.name(), owner.name())
                }
                _ => String::new(),
            };
            self.say(format!("`{name}` is {}{way}", self.entity(entity)));
        }
    }

    fn overloads(&mut self, callee: ExprId, arguments: Arguments<'a>) {
        for callee in self.evaluator.value(arguments.unit, callee).alternatives() {
            let Value::Function(callable) = callee else { continue };
            let (choice, count) = (self.evaluator.choose_overload(callable, arguments), callable.candidates.len());
            let chosen = self.located(choice.function);
            if choice.ambiguous {
                self.say(format!("the arguments do not tell its {count} overloads apart, and the first is {chosen}"));
            } else if count > 1 {
                self.say(format!("of its {count} declarations, the arguments fit {chosen} best"));
            }
        }
    }

    fn conclude(&mut self, name: &str, sites: &[Site]) {
        if self.evaluator.take_cut() {
            self.say("a search on the way reached its limit, or found rivals that it could not choose between".into());
        }
        if sites.iter().any(|site| site.evidence == Evidence::Flow) {
            return self.say("the site stays open, as other values may come to it too".into());
        }
        let Some(site) = sites.last() else { return };
        self.say(match (site.to, site.evidence) {
            (Target::Unresolved, _) => {
                format!("so the use is unresolved: no symbol that could be meant is called `{name}`, or too many are")
            }
            (_, Evidence::Name) => "so the target is a guess by name".into(),
            _ if site.flags.contains(SiteFlags::OPEN) => format!(
                "so the site is open: it may also mean another `{name}`, such as that of an unknown type or a subclass"
            ),
            (Target::External(_), Evidence::Convention) => format!("so `{name}` is taken to be external"),
            _ if site.flags.contains(SiteFlags::VIRTUAL) => "an override of it may run instead".into(),
            _ => return,
        });
    }
}
