//! Finds a member on a receiver.

mod bean_accessors;
mod extension_functions;
mod extensions;
mod heirs;
mod receivers;

use std::rc::Rc;

use smallvec::{SmallVec, smallvec};

use crate::facts::{List, Role, ScopeId, ScopeKind, Traits, Want};
use crate::languages::{Labels, Overloads};
use crate::model::{Evidence, External};
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{
    Entities, Entity, Hit, Meaning, Module, Value, as_type, builtin_external, external_member, items, looks_like_type,
    open_if,
};
use crate::resolve::incremental::keys::nested_name;
use crate::resolve::incremental::view::{Item, Unit};
use crate::resolve::types::mro::Ancestor;

const MAX_DEREFS: usize = 6;

impl<'a> Evaluator<'a> {
    /// What `receiver.name` means in the language of `from`. Empty when the receiver tells nothing.
    pub fn member(&mut self, from: Unit<'a>, receiver: &Value<'a>, name: &str, want: Want) -> Meaning<'a> {
        let meaning = self.plain_member(from, receiver, name, want);
        let is_outside = |hit: &Hit| matches!(hit.entities[..], [Entity::External(_)]);
        if from.rules().members.extends_library_types && meaning.first().is_some_and(is_outside) {
            return self.added_to_library_type(from, receiver, name).map_or(meaning, |added| open_if(true, added));
        }
        meaning
    }

    fn plain_member(&mut self, from: Unit<'a>, receiver: &Value<'a>, name: &str, want: Want) -> Meaning<'a> {
        let imported = |entities| Hit::meaning(entities, &Value::Unknown, Evidence::Import);
        match receiver {
            Value::Unknown if from.rules().members.extension_functions => self.sole_extensions(from, name, want),
            Value::Unknown | Value::Nothing => Meaning::new(),
            Value::Either(values) => self.union_member(from, values, name, want),
            Value::Class(instance) if let Value::Either(instances) = &**instance => {
                let classes: Vec<Value> = instances.iter().cloned().map(Value::class).collect();
                self.union_member(from, &classes, name, want)
            }
            Value::Class(instance)
                if from.rules().namespaces.named_like_types
                    && !matches!(want, Want::Field | Want::Method)
                    && let Some(class) = instance.class_item()
                    && let namespace = nested_name(&self.namespace_around(class), class.name())
                    && let found = self.in_namespace(from, &namespace, name, want)
                    && !found.is_empty() =>
            {
                imported(found)
            }
            Value::Module(module) => match self.module_member(module, name, want) {
                entities if entities.is_empty() => self.default_export_member(from, module, name, want),
                entities => imported(entities),
            },
            Value::ExternalName(external) if from.rules().imports.default_export == Some(name) => {
                imported(smallvec![Entity::External(external.clone())])
            }
            Value::ExternalName(external) => {
                // A member of an outside value or type, as opposed to the type itself.
                let is_value =
                    external.qualified.rsplit('.').nth(1).is_some_and(|owner| owner.starts_with(char::is_uppercase));
                let added = if is_value && from.rules().members.extension_functions {
                    self.extension_functions(from, receiver, name, want)
                } else if looks_like_type(external) {
                    self.external_extension_member(from, external, receiver, name, want)
                } else {
                    Meaning::new()
                };
                if added.is_empty() {
                    imported(smallvec![Entity::External(external_member(external, name))])
                } else {
                    added
                }
            }
            // The paragraphs of a COBOL section.
            Value::Function(function) if function.candidates.iter().all(|it| it.is(Traits::TRANSPARENT)) => {
                Hit::meaning(self.in_bodies(&function.candidates, name, want), &Value::Unknown, Evidence::Scope)
            }
            Value::Tuple(items) => {
                let sequence = self.sequence_of(from, Value::either(items.iter().cloned()));
                self.member(from, &sequence, name, want)
            }
            _ => self.instance_member(from, receiver, name, want),
        }
    }

    /// An alternative that is unknown, or that lacks the member, may get it from any class.
    fn union_member(&mut self, from: Unit<'a>, receivers: &[Value<'a>], name: &str, want: Want) -> Meaning<'a> {
        let (mut meaning, mut is_open) = (Meaning::new(), false);
        for receiver in receivers {
            let hits = if receiver.is_known() { self.member(from, receiver, name, want) } else { Meaning::new() };
            is_open |= hits.is_empty();
            meaning.extend(hits);
        }
        open_if(is_open, meaning)
    }

    /// A CommonJS module is its default export, and one without a default export stands in for it.
    fn default_export_member(&mut self, from: Unit<'a>, module: &Module<'a>, name: &str, want: Want) -> Meaning<'a> {
        match from.rules().imports.default_export {
            Some(default) if name == default => {
                Hit::meaning(smallvec![Entity::Module(module.clone())], &Value::Unknown, Evidence::Import)
            }
            _ => self.step(|this| {
                let export = this.default_export(from, module);
                this.member(from, &export, name, want)
            }),
        }
    }

    pub fn default_export(&mut self, from: Unit<'a>, module: &Module<'a>) -> Value<'a> {
        let Some(default) = from.rules().imports.default_export else { return Value::Unknown };
        let entities = self.module_member(module, default, Want::Value);
        self.value_of(from, &Hit::meaning(entities, &Value::Unknown, Evidence::Import))
    }

    /// Seeks a member on an object, then on what it dereferences to, then among what all types or its external bases have.
    ///
    /// On an `Arc<Mutex<Db>>`, `lock` is not `Arc`'s, so the search goes on to `Mutex`.
    fn instance_member(&mut self, from: Unit<'a>, receiver: &Value<'a>, name: &str, want: Want) -> Meaning<'a> {
        let mut chain: SmallVec<[Value; 2]> = smallvec![receiver.clone()];
        let mut forwarded = Meaning::new();
        loop {
            let current = &chain[chain.len() - 1];
            let meaning = self.member_or_extension(from, current, name, want);
            if forwarded.is_empty() && meaning.first().is_some_and(|hit| hit.items().all(|item| self.forwards(item))) {
                forwarded = meaning;
            } else if !meaning.is_empty() {
                return meaning;
            }
            self.cut_short(chain.len() == MAX_DEREFS);
            let deref = from
                .rules()
                .protocols
                .deref
                .filter(|_| chain.len() < MAX_DEREFS && !matches!(current, Value::Class(_)));
            match deref.and_then(|member| self.call_protocol(from, current, member)) {
                Some(target @ Value::Either(_)) => return self.step(|this| this.member(from, &target, name, want)),
                Some(target) => chain.push(target),
                None => break,
            }
        }
        if (want != Want::Field || from.rules().types.is_dynamic())
            && let Some(meaning) = chain.iter().find_map(|value| self.blanket_member(from, value, name, want))
        {
            return meaning;
        }
        let last = &chain[chain.len() - 1];
        if !forwarded.is_empty() && last.is_known() {
            return forwarded;
        }
        let of_root = self.root_member(from, name, want);
        let entities = match self.external_ancestor(last) {
            _ if !last.is_known() => Entities::new(),
            Some(ancestor) if of_root.is_empty() => {
                smallvec![Entity::External(external_member(&ancestor, name))]
            }
            _ => of_root,
        };
        let has_unknown_base = last.instance().class_item().is_some_and(|class| self.mro(class).is_open);
        open_if(has_unknown_base, Hit::meaning(entities, last, Evidence::Type))
    }

    /// Extension functions count as further overloads of the methods that a type declares.
    pub fn member_or_extension(&mut self, from: Unit<'a>, receiver: &Value<'a>, name: &str, want: Want) -> Meaning<'a> {
        let mut meaning = self.declared_member(from, receiver, name, want);
        if meaning.is_empty() && from.rules().members.bean_accessors {
            meaning = self.across_accessor(from, receiver, name, want);
        }
        meaning = self.or_forwarded(meaning, from, receiver, name, want);
        let is_method = |item: Item| item.is_function() && !item.is(Traits::PROPERTY);
        if from.rules().members.extension_functions && meaning.iter().flat_map(Hit::items).all(is_method) {
            let added = self.extension_functions(from, receiver, name, want);
            match meaning.first_mut() {
                Some(hit) => {
                    hit.entities.extend(added.iter().flat_map(Hit::items).filter(|f| is_method(*f)).map(Entity::Item))
                }
                None => return added,
            }
        }
        meaning
    }

    /// What a bare name means if the enclosing class inherits it from outside the project.
    pub fn inherited_from_library(&mut self, unit: Unit<'a>, start: ScopeId, name: &str) -> Entities<'a> {
        let classes = unit.facts.scopes_around(start).filter(|scope| unit.facts.scope(*scope).kind == ScopeKind::Class);
        let ancestor = classes.filter(|_| unit.rules().scopes.implicit_this).find_map(|scope| {
            let this = self.this(unit, scope);
            self.external_ancestor(&this)
        });
        ancestor.map(|ancestor| Entity::External(external_member(&ancestor, name))).into_iter().collect()
    }

    /// A member that the receiver's type, or an ancestor or extension of it, really declares.
    pub fn declared_member(&mut self, from: Unit<'a>, receiver: &Value<'a>, name: &str, want: Want) -> Meaning<'a> {
        for shape in self.apparent_types(receiver) {
            let meaning = match &shape {
                Value::Object(object) => {
                    let mro = self.mro(object.class);
                    if mro.ancestors.is_empty() {
                        // Its bases are being worked out, and name one of its own members.
                        return Hit::meaning(self.in_bodies(&[object.class], name, want), receiver, Evidence::Type);
                    }
                    let own = usize::from(matches!(receiver, Value::Super(_)));
                    let mut entities =
                        self.inherited_member(&mro.ancestors[own..], matches!(receiver, Value::Class(_)), name, want);
                    let declared = entities.len();
                    entities.retain(|member| self.applies_to(member, object));
                    if entities.is_empty() && declared > 0 {
                        entities = self.inherited_member(&mro.ancestors[own + 1..], false, name, want);
                    }
                    let entities = self.with_bridged_members(from, &mro.ancestors[own..], name, entities);
                    let is_own = |member: Item| own == 0 && mro.ancestors[0].bodies.contains(&member.parent());
                    open_if(
                        mro.is_open && !items(&entities).any(is_own),
                        Hit::meaning(entities, receiver, Evidence::Type),
                    )
                }
                Value::ExternalInstance(external) => {
                    self.external_extension_member(from, external, receiver, name, want)
                }
                _ => continue,
            };
            if !meaning.is_empty() {
                return meaning;
            }
        }
        Meaning::new()
    }

    /// The members called `name` of the nearest ancestor that has any, and those further up that add to them.
    ///
    /// In Java `list.add` has the overloads of every ancestor. In Python `self.db = None` keeps a base's `db: Db`.
    pub fn inherited_member(
        &mut self,
        ancestors: &[Ancestor<'a>],
        on_class: bool,
        name: &str,
        want: Want,
    ) -> Entities<'a> {
        let mut found = Entities::new();
        for ancestor in ancestors {
            let mut here = self.in_bodies(&ancestor.bodies, name, want);
            if here.is_empty() || ancestor.class.unit.rules().calls.labels != Labels::None {
                here.extend(self.in_bodies(&ancestor.conformances, name, want));
            }
            let is_static = |entity: &Entity| matches!(entity, Entity::Item(item) if item.is(Traits::STATIC));
            let rules = ancestor.class.unit.rules();
            if rules.calls.overloads == Overloads::None && here.iter().any(is_static) && !here.iter().all(is_static) {
                here.retain(|entity| is_static(entity) == on_class);
            }
            let in_companion = |entity: &Entity| matches!(entity, Entity::Item(item) if item.parent().decl().traits.contains(Traits::PARTIAL | Traits::STATIC));
            if here.iter().any(in_companion) && !here.iter().all(in_companion) {
                here.retain(|entity| in_companion(entity) == on_class);
            }
            let is_untyped = |item: &Item| item.decl().role == Role::Variable && !item.decl().ty.is_some();
            let all = |entities: &Entities, test: &dyn Fn(&Item) -> bool| {
                entities.iter().all(|e| matches!(e, Entity::Item(item) if test(item)))
            };
            // Assigning to a field keeps the type that an ancestor declares for it, and a method may have more overloads.
            let may_continue = rules.types.narrowed_by_assignment
                && all(&found, &is_untyped)
                && all(&here, &|item| item.decl().role == Role::Variable)
                || rules.calls.overloads == Overloads::Inherited
                    && all(&found, &|item| item.is_function())
                    && all(&here, &|item| item.is_function());
            if found.is_empty()
                || may_continue && (rules.calls.overloads == Overloads::Inherited || !all(&here, &is_untyped))
            {
                found.extend(here);
            }
            if !found.is_empty() && !may_continue {
                break;
            }
        }
        found
    }

    pub fn in_bodies(&mut self, bodies: &[Item<'a>], name: &str, want: Want) -> Entities<'a> {
        let members: SmallVec<[Item; 2]> = bodies.iter().flat_map(|body| self.view.members(*body, name)).collect();
        self.follow_imports(members.into_iter(), want)
    }

    pub fn root_member(&mut self, from: Unit<'a>, name: &str, want: Want) -> Entities<'a> {
        let root = from.rules().prelude.root_type.and_then(|root| self.builtin_class(from, root));
        self.in_bodies(root.as_slice(), name, want)
    }

    /// The outside type that explains a member which the project does not declare.
    fn external_ancestor(&mut self, receiver: &Value<'a>) -> Option<Rc<External>> {
        self.apparent_types(receiver).iter().find_map(|shape| match shape {
            Value::ExternalInstance(external) => Some(external.clone()),
            Value::Object(object) => {
                let mro = self.mro(object.class);
                let is_concrete = |class: &Item| {
                    class.unit.is_prelude()
                        && (*class == object.class || class.unit.rules().inheritance.class_overrides)
                };
                let builtin = mro.ancestors.iter().map(|ancestor| ancestor.class).find(is_concrete);
                // Where modules are mixed in at run time, a library's base does not explain what it does not declare.
                let is_explained = !object.class.unit.rules().inheritance.modules_are_mixins;
                builtin
                    .filter(|class| *class == object.class)
                    .map(builtin_external)
                    .or_else(|| is_explained.then(|| self.library_ancestor(shape, mro.external.first()))?)
                    // Any of several mixins that cannot be read may have it, so none of them is named.
                    .or_else(|| (is_explained && mro.external.len() > 1).then(|| self.library_ancestor(shape, None))?)
                    .or(mro.external.first().cloned())
                    .or(builtin.map(builtin_external))
            }
            _ => None,
        })
    }

    /// The result of a protocol member, or nothing if the value has none.
    pub fn call_protocol(&mut self, from: Unit<'a>, value: &Value<'a>, name: &str) -> Option<Value<'a>> {
        let receiver = match value {
            Value::Tuple(items) => self.sequence_of(from, Value::either(items.iter().cloned())),
            _ => value.clone(),
        };
        let meaning = self.member_or_extension(from, &receiver, name, Want::Any);
        let first = meaning.first()?.items().next()?;
        let member = self.value_of(from, &meaning);
        Some(match first.decl().role {
            _ if first.is_function() && !first.is(Traits::PROPERTY) => self.call(&member, from, List::default()),
            Role::Definition if !first.is_function() => as_type(&member),
            _ => member,
        })
    }
}
