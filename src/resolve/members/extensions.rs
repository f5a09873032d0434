//! Members that a block adds to a type from afar, as `impl Display for Vec<Row>` does.

use std::rc::Rc;

use crate::facts::{ANY_TYPE, Role, ScopeId, Traits, Want};
use crate::model::{Evidence, External, Kind};
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{Entity, Hit, Meaning, Object, Value, last_part};
use crate::resolve::incremental::keys::{Space, extension_key};
use crate::resolve::incremental::view::{Item, Unit};

/// The extensions of one name are sought in the nearest so many files.
const MAX_EXTENDERS: usize = 1024;

impl<'a> Evaluator<'a> {
    /// The extensions that may be of a type called `name` that `from` defines or uses.
    pub fn extensions(&self, from: Unit<'a>, name: &str) -> Vec<Item<'a>> {
        let (view, here) = (&self.view, self.view.path(from.id));
        let mut files = view.providers(extension_key(here, from.facts, name));
        let bridged = from.rules().namespaces.bridged.filter(|_| from.is_project());
        files.extend(bridged.into_iter().flat_map(|family| view.each_provider(Space::Extension.key(family, name))));
        self.cut_short(view.keep_nearest(&mut files, here, MAX_EXTENDERS));
        let mut units: Vec<Unit> = files.into_iter().map(|file| view.unit(file)).collect();
        if units.iter().all(|unit| unit.id != from.id) {
            units.insert(units.partition_point(|unit| !from.is_project() || view.path(unit.id) < here), from);
        }
        units.retain(|unit| unit.family() == from.family() || Some(unit.family()) == bridged);
        units.iter().for_each(|unit| view.depend(*unit, name));
        units.into_iter().flat_map(|unit| unit.items(unit.facts.extensions_of(name))).collect()
    }

    /// Whether a method comes from an extension of a standard wrapper around any type, like `Pin<P>`. That only passes
    /// calls on, so the wrapped type's own method is meant.
    pub fn forwards(&mut self, method: Item<'a>) -> bool {
        let extension = method.parent();
        if extension.decl().role != Role::Extension || extension.unit.is_prelude() {
            return false;
        }
        let Value::Object(target) = self.ty(extension.unit, extension.decl().ty) else { return false };
        target.class.unit.is_prelude() && matches!(target.env[..], [(_, Value::Variable(_))])
    }

    /// Whether a member's extension is for the type arguments of `object`: `impl Stack<u8>` is not for a `Stack<char>`.
    pub fn applies_to(&mut self, member: &Entity<'a>, object: &Object<'a>) -> bool {
        let extension = match member {
            Entity::Item(item) if !item.unit.is_prelude() && item.parent().decl().role == Role::Extension => {
                item.parent()
            }
            _ => return true,
        };
        let Value::Object(target) = self.ty(extension.unit, extension.decl().ty) else { return true };
        target.env.iter().filter(|(_, wanted)| matches!(wanted, Value::Object(_))).all(|(parameter, wanted)| {
            let given = object.env.iter().find(|(own, _)| own == parameter).map(|(_, given)| given);
            match given.filter(|given| matches!(given, Value::Object(_) | Value::ExternalInstance(_))) {
                Some(given) => given.class_item() == wanted.class_item(),
                None => !object.class.unit.is_prelude(),
            }
        })
    }

    /// A member that the project adds to an outside type.
    pub fn external_extension_member(
        &mut self,
        from: Unit<'a>,
        ty: &Rc<External>,
        receiver: &Value<'a>,
        name: &str,
        want: Want,
    ) -> Meaning<'a> {
        for extension in self.extensions(from, last_part(ty)) {
            if self.ty(extension.unit, extension.decl().ty) == Value::ExternalInstance(ty.clone()) {
                let meaning = self.extension_member(extension, receiver, name, want);
                if !meaning.is_empty() && !self.is_out_of_view(from, extension) {
                    return meaning;
                }
            }
        }
        Meaning::new()
    }

    /// Whether an extension implements a private trait that a file does not import, and so adds nothing there.
    fn is_out_of_view(&mut self, from: Unit<'a>, extension: Item<'a>) -> bool {
        self.bases(extension).iter().filter_map(Value::class_item).any(|interface| {
            let is_private = interface.decl().kind == Kind::Trait && !interface.is(Traits::EXPORTED);
            is_private
                && interface.unit.is_project()
                && interface.unit.id != from.id
                && self.lookup(from, ScopeId::NONE, interface.name(), Want::Type).is_empty()
        })
    }

    /// A member from an extension of every type that meets some bounds, as in `impl<T: Read> ReadExt for T`.
    pub fn blanket_member(
        &mut self,
        from: Unit<'a>,
        receiver: &Value<'a>,
        name: &str,
        want: Want,
    ) -> Option<Meaning<'a>> {
        let blankets = self.memo.blankets.clone().unwrap_or_else(|| self.extensions(from, ANY_TYPE).into());
        self.memo.blankets = Some(blankets.clone());
        blankets.iter().filter(|_| receiver.is_known()).find_map(|extension| {
            let meaning =
                Some(self.extension_member(*extension, receiver, name, want)).filter(|meaning| !meaning.is_empty())?;
            let target = self.ty(extension.unit, extension.decl().ty);
            let bounds = self.apparent_types(&target);
            let mut required = bounds.iter().filter_map(Value::class_item).peekable();
            (required.peek().is_some() && required.all(|bound| self.distance(receiver, bound).is_some()))
                .then_some(meaning)
        })
    }

    fn extension_member(&mut self, extension: Item<'a>, receiver: &Value<'a>, name: &str, want: Want) -> Meaning<'a> {
        let mut entities = self.in_bodies(&[extension], name, want);
        for interface in self.bases(extension).iter().filter_map(Value::class_item) {
            if entities.is_empty() {
                entities = self.in_bodies(&[interface], name, want);
            }
        }
        Hit::meaning(entities, receiver, Evidence::Type)
    }
}
