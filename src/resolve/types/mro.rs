//! The method resolution order: a class with its extensions and ancestors, in the order in which members are sought.

use std::rc::Rc;

use smallvec::SmallVec;

use crate::facts::{Expr, ExprId, Traits};
use crate::languages::MemberOrder;
use crate::model::External;
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{Entity, Env, Module, Value, as_type};
use crate::resolve::incremental::keys::{namespace_of, shared_key};
use crate::resolve::incremental::view::{Item, Unit};

const MAX_ANCESTORS: usize = 128;

#[derive(Default)]
pub struct Mro<'a> {
    /// The class itself comes first.
    pub ancestors: Vec<Ancestor<'a>>,
    /// The type parameters of ancestors and extensions, in terms of the class's own.
    pub env: Env<'a>,
    /// The ancestors that lie outside the project.
    pub external: Vec<Rc<External>>,
    /// Whether ancestors are missing, which may give or hide any member that the class does not declare itself.
    pub is_open: bool,
}

#[derive(Clone)]
pub struct Ancestor<'a> {
    pub class: Item<'a>,
    /// How many bases lie on the shortest way to it.
    pub depth: u8,
    /// Its own body and the extensions that only add members.
    pub bodies: SmallVec<[Item<'a>; 1]>,
    /// The extensions that implement an interface, whose members rank after those.
    pub conformances: Vec<Item<'a>>,
}

impl<'a> Evaluator<'a> {
    pub fn mro(&mut self, class: Item<'a>) -> Rc<Mro<'a>> {
        self.memoised(|memo| &mut memo.mros, class, |this| Rc::new(this.linearise(class)))
    }

    /// Merges the orders of a class's bases: `class D(B, C)`, with both below `A`, gives `D, B, C, A`.
    fn linearise(&mut self, class: Item<'a>) -> Mro<'a> {
        let mut own = Ancestor { class, depth: 0, bodies: self.class_parts(class), conformances: Vec::new() };
        let mut mro = Mro { is_open: self.has_computed_base(class), ..Mro::default() };
        let mut bases: Vec<_> = own.bodies.iter().flat_map(|part| self.bases(*part)).collect();
        for part in own.bodies.iter().filter(|part| **part != class) {
            mro.env.extend(part.generics().zip(class.generics().map(Value::Variable)));
        }
        if class.unit.rules().inheritance.order == MemberOrder::LastBaseFirst {
            bases.reverse();
        }
        mro.external.extend(
            bases
                .iter()
                .filter_map(|base| if let Value::ExternalInstance(name) = base { Some(name.clone()) } else { None }),
        );
        let extensions = if class.name().is_empty() { Vec::new() } else { self.extensions(class.unit, class.name()) };
        for extension in extensions {
            let target = self.ty(extension.unit, extension.decl().ty);
            let Some(Value::Object(target)) = target.alternatives().iter().find(|one| one.class_item() == Some(class))
            else {
                continue;
            };
            for (parameter, argument) in &target.env {
                if let Value::Variable(variable) = argument {
                    mro.env.push((*variable, Value::Variable(*parameter)));
                }
            }
            if extension.body().bases.is_empty() && !extension.is(Traits::DERIVED) {
                own.bodies.push(extension);
                continue;
            }
            own.conformances.push(extension);
            for base in self.bases(extension) {
                let base = self.with_associated_types(base, extension);
                bases.push(self.substitute(&base, &Value::Unknown, &mro.env));
            }
        }
        self.bind_bases(class, &own.conformances, &mut bases);
        mro.ancestors.push(own);
        for base in &bases {
            let Value::Object(base) = base else { continue };
            let inherited = self.mro(base.class);
            mro.env.extend(base.env.iter().cloned());
            for (parameter, value) in inherited.env.iter().take(MAX_ANCESTORS) {
                mro.env.push((*parameter, self.substitute(value, &Value::Unknown, &base.env)));
            }
            // An ancestor that two bases share comes after both, as in C3.
            for ancestor in inherited.ancestors.iter().filter(|ancestor| ancestor.class != class) {
                let known = mro.ancestors.extract_if(.., |known| known.class == ancestor.class);
                let depth = known.fold(ancestor.depth.saturating_add(1), |depth, known| depth.min(known.depth));
                mro.ancestors.push(Ancestor { depth, ..ancestor.clone() });
            }
            mro.is_open |= inherited.is_open || mro.ancestors.len() > MAX_ANCESTORS;
            mro.ancestors.truncate(MAX_ANCESTORS);
            mro.external.extend(inherited.external.iter().take(MAX_ANCESTORS).cloned());
        }
        if class.unit.rules().inheritance.order == MemberOrder::ShallowestFirst {
            mro.ancestors.sort_by_key(|ancestor| ancestor.depth);
        }
        mro
    }

    /// Whether a base is only known at run time, as in `class View(make_mixin(), Base)`, or may be one of several.
    fn has_computed_base(&mut self, class: Item<'a>) -> bool {
        let (unit, is_dynamic) = (class.unit, class.unit.rules().types.is_dynamic());
        is_dynamic
            && unit.facts.exprs_in(class.body().bases).iter().any(|&expr| match self.ty(unit, expr) {
                _ if matches!(unit.facts.expr(expr), Expr::Named { .. }) => false,
                Value::Unknown => matches!(unit.facts.expr(expr), Expr::Call { .. } | Expr::Local(_) | Expr::Spread(_)),
                base => base.alternatives().iter().filter(|base| base.class_item() != Some(class)).count() > 1,
            })
    }

    /// Instances of the direct bases of a class or an extension.
    pub fn bases(&mut self, owner: Item<'a>) -> Vec<Value<'a>> {
        let mut bases = Vec::new();
        for &base in owner.unit.facts.exprs_in(owner.body().bases) {
            match self.value(owner.unit, base) {
                Value::Module(Module::Namespace(path, _)) => {
                    bases.extend(self.mixin(owner.unit, &path).into_iter().map(|body| Value::object(body, Env::new())));
                }
                Value::Module(Module::Body(module)) if owner.unit.rules().inheritance.modules_are_mixins => {
                    bases.push(Value::object(module, Env::new()))
                }
                Value::Module(module) if owner.unit.rules().inheritance.prototypes => {
                    let export = self.default_export(owner.unit, &module);
                    bases.extend(Some(export.instance().clone()).filter(|base| base.class_item().is_some()))
                }
                object @ (Value::Object(_) | Value::ExternalInstance(_))
                    if owner.unit.rules().inheritance.prototypes =>
                {
                    bases.push(object)
                }
                all @ Value::All(_) => bases.extend(as_type(&all).facets().iter().cloned()),
                _ => bases.extend(self.base(owner, base)),
            }
        }
        bases
    }

    /// The bodies that give functions to a namespace which is mixed into a class.
    pub fn mixin(&mut self, from: Unit<'a>, namespace: &str) -> Vec<Item<'a>> {
        let mut bodies = self.module_bodies(from, namespace);
        bodies.retain(|body| !body.body().bases.is_empty() || self.view.all_members(*body).any(Item::is_function));
        bodies
    }

    /// Where names are compact, any end of the path may be written as one, as in `module User::Roles`.
    pub fn module_bodies(&self, from: Unit<'a>, namespace: &str) -> Vec<Item<'a>> {
        let splits = namespace.rmatch_indices('.').map(|(dot, _)| (&namespace[..dot], &namespace[dot + 1..]));
        let most = if from.rules().namespaces.compact { MAX_ANCESTORS } else { 1 };
        let mut bodies = Vec::new();
        for (outer, name) in splits.chain([("", namespace)]).take(most) {
            let name = name.replace('.', "::");
            let files = self.view.providers(shared_key(from.family(), outer, &name));
            self.cut_short(files.len() > MAX_ANCESTORS);
            for file in files.into_iter().take(MAX_ANCESTORS) {
                bodies.extend(self.view.members_anywhere(self.view.unit(file), &name));
            }
        }
        bodies.retain(|body| {
            namespace_of(self.view.path(body.unit.id), body.unit.facts, body.decl().body).as_deref() == Some(namespace)
        });
        bodies
    }

    fn base(&mut self, owner: Item<'a>, expr: ExprId) -> Option<Value<'a>> {
        if let Expr::Named { .. } = owner.unit.facts.expr(expr) {
            return None;
        }
        let mut base = self.type_value(owner.unit, expr);
        if !base.is_known() {
            // An interface is no value in every language, so `extends` takes whatever has that name.
            let meaning = self.meaning(owner.unit, expr);
            let class = meaning
                .iter()
                .flat_map(|hit| &hit.entities)
                .find(|entity| matches!(entity, Entity::Item(item) if item.is_class()));
            if let Some(Entity::Item(class)) = class {
                base = self.declared(*class);
            }
        }
        // In `class Form(Form)` the base is the imported one.
        as_type(&base).alternatives().iter().find(|base| base.is_known() && base.class_item() != Some(owner)).cloned()
    }

    /// Binds the associated types of an interface to those that an implementation declares.
    fn with_associated_types(&mut self, interface: Value<'a>, implementation: Item<'a>) -> Value<'a> {
        let Value::Object(object) = &interface else { return interface };
        let mut env = object.env.clone();
        for associated in object.class.generics().filter(|generic| generic.is(Traits::TYPE_VARIABLE)) {
            if let Some(alias) = self.view.members(implementation, associated.name()).next() {
                env.push((associated, self.ty(alias.unit, alias.decl().ty)));
            }
        }
        Value::object(object.class, env)
    }

    /// How many steps up from a value's class `ancestor` lies, if it is one.
    pub fn distance(&mut self, value: &Value<'a>, ancestor: Item<'a>) -> Option<usize> {
        let shapes = self.apparent_types(value);
        let classes = shapes.iter().filter_map(Value::class_item);
        classes.filter_map(|class| self.mro(class).ancestors.iter().position(|known| known.class == ancestor)).min()
    }

    /// The objects, functions and outside types whose members a value has.
    pub fn apparent_types(&mut self, value: &Value<'a>) -> SmallVec<[Value<'a>; 1]> {
        match value {
            Value::Variable(class) if class.is_class() => {
                let own =
                    self.type_parameters(*class).into_iter().map(|parameter| (parameter, Value::Variable(parameter)));
                [Value::object(*class, own.collect())].into()
            }
            Value::Variable(parameter) => self.step(|this| {
                let bounds = this.ty(parameter.unit, parameter.decl().ty);
                if bounds == *value { SmallVec::new() } else { this.apparent_types(&bounds) }
            }),
            Value::Super(class) => self.apparent_types(&Value::Variable(*class)),
            Value::Class(instance) => self.apparent_types(instance),
            Value::All(facets) => facets.iter().flat_map(|facet| self.apparent_types(facet)).collect(),
            Value::Object(_) | Value::Function(_) | Value::ExternalInstance(_) => [value.clone()].into(),
            _ => SmallVec::new(),
        }
    }
}
