//! What the declarations of a framework say through their hooks: whose rows a value holds, and where it passes on the
//! members that it lacks.

mod named;

use crate::facts::{List, Traits, Want};
use crate::model::Kind;
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{Entity, Env, Hit, Meaning, Value, open_if};
use crate::resolve::incremental::keys::Space;
use crate::resolve::incremental::view::{Item, Unit};

/// Gives an instance of the model that a value is, or is a query for.
const MODEL: &str = "__model__";
/// Gives the value on which a missing member is sought.
const FORWARD: &str = "__forward__";
/// A generated member of a class such as a manager: the model that has it in a field.
const HOLDER: &str = "__holder__";

impl<'a> Evaluator<'a> {
    /// The result of a hook. Only the heirs of a library's class that declares it are asked, so no others pay for it.
    fn hook(&mut self, from: Unit<'a>, value: &Value<'a>, name: &str) -> Option<Value<'a>> {
        let class = self.apparent_types(value).iter().find_map(Value::class_item).filter(|it| !it.unit.is_prelude())?;
        let mro = self.mro(class);
        let mut bodies = mro.ancestors.iter().flat_map(|it| &it.bodies).filter(|body| body.unit.is_dependency());
        bodies.find(|body| self.view.members(**body, name).next().is_some())?;
        self.call_protocol(from, value, name)
    }

    /// The model whose fields the keys on a value name, or `Nothing` if it is known to have none. Where the value
    /// `is_related` to a model by a field, any class counts, and so do the elements of a collection.
    pub fn model_of(&mut self, from: Unit<'a>, value: &Value<'a>, is_related: bool) -> Value<'a> {
        let each = value.alternatives().iter().map(|one| self.step(|this| this.model_of_one(from, one, is_related)));
        Value::either(each.collect::<Vec<_>>())
    }

    fn model_of_one(&mut self, from: Unit<'a>, value: &Value<'a>, is_related: bool) -> Value<'a> {
        let is_unbound = |value: &Value| matches!(value, Value::Variable(variable) if !variable.is_class());
        if let Some(model) = self.hook(from, value, MODEL) {
            return if is_unbound(&model) { Value::Unknown } else { model };
        }
        match (value.instance(), value.instance().class_item()) {
            (Value::Function(_), _) if is_related => {
                let result = self.call(value, from, List::default());
                self.model_of(from, &result, true)
            }
            (Value::Object(collection), Some(class)) if is_related && !class.unit.is_project() => {
                collection.env.last().map_or(Value::Nothing, |(_, element)| self.model_of(from, element, true))
            }
            (instance, Some(class)) if is_related && class.unit.is_project() => instance.clone(),
            // A model may mix it in, or it may get to be one through a base that is not read.
            (_, Some(class)) if class.unit.is_project() => {
                let (mro, kind) = (self.mro(class), class.decl().kind);
                let may_be_one = mro.is_open || !mro.external.is_empty() || kind == Kind::Module || kind.is_interface();
                if may_be_one { Value::Unknown } else { Value::Nothing }
            }
            (Value::ExternalInstance(_), _) if !is_related => Value::Unknown,
            (Value::Unknown | Value::Module(_), _) => Value::Unknown,
            (other, _) if is_unbound(other) => Value::Unknown,
            _ => Value::Nothing,
        }
    }

    /// `found`, or else the member of what the receiver forwards to, as a facade does to its service.
    pub fn or_forwarded(
        &mut self,
        found: Meaning<'a>,
        from: Unit<'a>,
        receiver: &Value<'a>,
        name: &str,
        want: Want,
    ) -> Meaning<'a> {
        // `Item.order(:id)` is a query, though each item has an `order`.
        let is_misplaced =
            |hit: &Hit| matches!(receiver, Value::Class(_)) && hit.items().all(|member| !is_on_class(member));
        let is_eligible = !matches!(name, MODEL | FORWARD) && !name.starts_with(char::is_uppercase);
        if !is_eligible || !found.iter().all(is_misplaced) {
            return found;
        }
        let Some(target) = self.hook(from, receiver, FORWARD) else { return found };
        let mut meaning = Meaning::new();
        for one in target.alternatives() {
            let mut hits = self.declared_member(from, one, name, want);
            for hit in hits.iter_mut().filter(|_| matches!(one, Value::Class(_))) {
                hit.entities.retain(|entity| matches!(entity, Entity::Item(member) if is_on_class(*member)));
            }
            meaning.extend(hits.into_iter().filter(|hit| !hit.entities.is_empty()));
        }
        if meaning.is_empty() { found } else { open_if(target.is_open(), meaning) }
    }

    /// A query in a field of a model, as in `objects = OrderManager()`, is for the model that it is taken from.
    pub fn bound_to_holder(&mut self, from: Unit<'a>, holder: &Value<'a>, value: Value<'a>) -> Value<'a> {
        let Value::Class(model) = holder else { return value };
        let is_object = |one: &Value| matches!(one, Value::Object(object) if !object.class.unit.is_prelude());
        if !value.alternatives().iter().any(is_object) || self.hook(from, holder, MODEL).is_none() {
            return value;
        }
        let bound = value.alternatives().iter().map(|one| match (one, self.hook(from, one, MODEL)) {
            (Value::Object(query), Some(own)) if own.class_item().is_none() || query.env.is_empty() && own != *one => {
                let mro = self.mro(query.class);
                let classes = mro.ancestors.iter().map(|it| it.class).filter(|class| class.unit.is_dependency());
                Value::object(query.class, for_model(classes, model))
            }
            _ => one.clone(),
        });
        Value::either(bound.collect::<Vec<_>>())
    }

    /// Within a query class that one model alone holds, the library's bases are for that model.
    pub fn bind_bases(&mut self, class: Item<'a>, extensions: &[Item<'a>], bases: &mut [Value<'a>]) {
        let generated = extensions.iter().filter(|extension| extension.is(Traits::DERIVED));
        let holders: Vec<_> = generated.flat_map(|extension| self.view.members(*extension, HOLDER)).collect();
        let [holder] = holders[..] else { return };
        if self.view.is_offered(Space::Base.key(class.unit.family(), class.name())) {
            return;
        }
        let model = self.declared(holder);
        for base in bases {
            if let Value::Object(object) = base
                && object.class.unit.is_dependency()
                && object.env.is_empty()
            {
                *base = Value::object(object.class, for_model([object.class].into_iter(), &model));
            }
        }
    }

    /// The value of a function's parameter by its name, or without a name of its only one.
    pub fn parameter_of(&mut self, function: &Value<'a>, name: &str) -> Value<'a> {
        let Value::Function(callable) = function else { return Value::Unknown };
        let [function] = callable.candidates[..] else { return Value::Unknown };
        let is_meant = |it: &Item| if name.is_empty() { function.params().count() == 1 } else { it.name() == name };
        match function.params().find(is_meant) {
            Some(parameter) => {
                let value = self.declared(parameter);
                self.substitute(&value, &callable.receiver, &[])
            }
            None if name.is_empty() => Value::Nothing,
            None => Value::Unknown,
        }
    }
}

fn is_on_class(member: Item) -> bool {
    member.is(Traits::STATIC | Traits::CLASS_METHOD) || member.parent().decl().kind == Kind::Module
}

fn for_model<'a>(classes: impl Iterator<Item = Item<'a>>, model: &Value<'a>) -> Env<'a> {
    classes.filter_map(|class| Some((class.generics().next()?, model.clone()))).collect()
}
