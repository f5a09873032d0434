//! The linker's part in a bridge: a function with C's linkage answers to its name, whichever language defines it.
//!
//! C's own functions are no ports. They are found by the keys that C's files use among themselves.

use itertools::Itertools;

use super::bridges::Targets;
use crate::facts::{DeclId, Expr, Port, Role, Traits};
use crate::languages::{file_name, folder_of, shared_depth};
use crate::model::{EdgeKind, Evidence, Kind, Site};
use crate::resolve::c_family::selectors::capitalised;
use crate::resolve::eval::Evaluator;
use crate::resolve::eval::value::{Entity, Hit};
use crate::resolve::incremental::keys::shared_key;
use crate::resolve::incremental::view::Item;
use crate::resolve::link::BY_KEY;
use crate::resolve::link::keys::providers;
use crate::resolve::names::namespaces::MAX_DEFINERS;
use crate::resolve::names::prose::full_name;
use crate::resolve::sites::{GUESS, POSSIBLE, SiteBuilder};

impl<'a> SiteBuilder<'a> {
    /// Links the uses of functions that have no body in C to those that another language exports.
    pub(super) fn link_undefined_functions(&mut self) {
        let unit = self.unit;
        for usage in &unit.facts.uses {
            let named = if let Expr::Call { callee, .. } = unit.facts.expr(usage.expr) { callee } else { usage.expr };
            if !matches!(unit.facts.expr(named), Expr::Name { .. }) {
                continue;
            }
            let name = unit.facts.name(usage.name);
            let site = Site {
                edge: usage.edge,
                ..self.begin_link(usage.from, Port::FFI, name, usage.position, usage.branches)
            };
            let meaning = self.evaluator.meaning(unit, named);
            let found = meaning.iter().filter(|hit| hit.evidence != Evidence::Name).flat_map(Hit::items).collect_vec();
            // A generated header may be missing.
            let is_undeclared = usage.edge == EdgeKind::Calls && unit.rules().imports.textual;
            if found.iter().all(|item| is_c_prototype(*item)) && (is_undeclared || !found.is_empty()) {
                let exported = self.evaluator.exported_functions(Port::FFI, name);
                for (target, confidence) in self.evaluator.likeliest(exported) {
                    self.emit(Site { confidence, ..site }, &Entity::Item(target));
                }
            }
        }
    }

    /// Links an exported function to its prototypes in C, and an exported prototype to its body in another language.
    pub(super) fn link_declarations(&mut self, provider: &'a Port) {
        let own = self.unit.item(provider.from);
        if own.is(Traits::PROTOTYPE) {
            let site = Site { confidence: BY_KEY, edge: EdgeKind::Calls, ..self.begin_port(provider) };
            self.evaluator.implementations(own).into_iter().for_each(|body| self.emit(site, &Entity::Item(body)));
        } else if self.unit.facts.name(provider.channel) == Port::FFI {
            let site = Site { edge: EdgeKind::Overrides, ..self.begin_port(provider) };
            let mut declared = self.evaluator.c_functions(site.name);
            let has_body = declared.iter().any(|item| !item.is(Traits::PROTOTYPE | Traits::FILE_LOCAL));
            declared.retain(|item| !has_body && is_c_prototype(*item));
            for (prototype, confidence) in self.evaluator.likeliest(declared) {
                self.emit(Site { confidence, ..site }, &Entity::Item(prototype));
            }
        }
    }
}

impl<'a> Evaluator<'a> {
    /// The bodies that a linker may find for one of these names. `native` is the JVM's method that they stand for.
    pub(super) fn linked_functions(&mut self, names: &[String], native: Option<Item<'a>>) -> Targets<'a> {
        let mut found = names.iter().flat_map(|name| self.c_functions(name)).collect_vec();
        found.retain(|item| !item.is(Traits::PROTOTYPE | Traits::FILE_LOCAL));
        found.extend(names.iter().flat_map(|name| self.exported_functions(Port::FFI, name)));
        // C++ may also get its linkage from a prototype or a macro.
        let is_mangled = |item: &Item| item.unit.rules().calls.mangled_names && !item.is(Traits::GLOBAL);
        let mut found = found.into_iter().min_set_by_key(is_mangled);
        if let Some(native) = native.filter(|_| found.is_empty()) {
            let overloads = names.iter().flat_map(|name| self.exported_functions(Port::JNI, name));
            let fitting = overloads.filter(|body| body.params().count() == native.params().count() + 2);
            found = fitting.max_set_by_key(|body| alike_parameters(native, *body));
        }
        self.likeliest(found)
    }

    /// What C's family declares under a name for all to see.
    fn c_functions(&self, name: &str) -> Vec<Item<'a>> {
        let mut files = self.view.providers(shared_key("c", "", name));
        self.view.keep_nearest(&mut files, self.view.path(self.view.own().id), MAX_DEFINERS);
        let units = files.into_iter().map(|file| self.view.unit(file)).filter(|unit| unit.family() == "c");
        let declared = units.flat_map(|unit| self.view.members_anywhere(unit, name));
        let is_global =
            |item: &Item| item.decl().scope == item.unit.item(DeclId::NONE).decl().body || item.is(Traits::GLOBAL);
        declared.filter(|item| item.decl().kind == Kind::Function && is_global(item)).collect()
    }

    fn exported_functions(&self, channel: &str, name: &str) -> Vec<Item<'a>> {
        providers(&self.view, channel, name).into_iter().map(|(unit, port)| unit.item(port.from)).collect()
    }

    /// Of several, those nearest to the file in hand. They are variants if they share a folder, and else rivals.
    fn likeliest(&self, all: Vec<Item<'a>>) -> Targets<'a> {
        let (here, count) = (self.view.path(self.view.own().id), all.len());
        let nearest = all.into_iter().max_set_by_key(|item| shared_depth(self.view.path(item.unit.id), here));
        let confidence = match count {
            1 => BY_KEY,
            _ if nearest.iter().map(|item| folder_of(self.view.path(item.unit.id))).all_equal() => POSSIBLE,
            _ => GUESS,
        };
        nearest.into_iter().map(|item| (item, confidence)).collect()
    }
}

fn is_c_prototype(item: Item) -> bool {
    item.unit.family() == "c"
        && item.decl().kind == Kind::Function
        && item.is(Traits::PROTOTYPE)
        && !item.is(Traits::FILE_LOCAL)
}

/// The names that the JVM seeks for a native method, such as `Java_com_shop_Cart_add_1item`.
pub fn jni_symbols(path: &str, method: Item) -> Vec<String> {
    let escaped = |part: &str| part.replace('_', "_1").replace('$', "_00024");
    let mut classes = full_name(method).skip(1).filter(|name| !name.is_empty()).map(escaped).collect_vec();
    classes.reverse();
    // Kotlin puts a top-level function into a class that is named after the file, and may leave a companion's in that.
    if classes.is_empty() && method.parent().decl().role != Role::Extension {
        classes.push(escaped(&capitalised(file_name(path).split('.').next().unwrap_or_default())) + "Kt");
    }
    let package = method.unit.facts.name(method.unit.facts.package).split('.').filter(|part| !part.is_empty());
    let class = package.map(escaped).chain([classes.join("_00024")]).join("_");
    let companions = ["", "_00024Companion"].into_iter().take(1 + usize::from(method.is(Traits::STATIC)));
    companions.map(|companion| format!("Java_{class}{companion}_{}", escaped(method.name()))).collect()
}

/// How many parameters of a native method have their type in C, as an `int` has in `jint`.
fn alike_parameters(native: Item, body: Item) -> usize {
    let written = |param: Item| param.unit.facts.last_name(param.decl().ty).to_lowercase();
    let pairs = native.params().zip(body.params().skip(2));
    pairs.filter(|(own, other)| written(*other).strip_prefix('j') == Some(&written(*own))).count()
}
