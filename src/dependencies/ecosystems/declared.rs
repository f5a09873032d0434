//! Ruby and the JVM, whose installed packages are not read. Only the classes that tql declares are found.

use super::{Ecosystem, Module, Search, external};
use crate::dependencies::built_in::Sections;
use crate::languages::Language;
use crate::resolve::{Found, Request};

pub static RUBY: Declared = Declared { language: "ruby", classes: &RUBY_CLASSES };
pub static JVM: Declared = Declared { language: "java", classes: &JAVA_CLASSES };
static RUBY_CLASSES: Sections = Sections::new("ruby/frameworks/*.rb", "#");
static JAVA_CLASSES: Sections = Sections::new("java/frameworks/*.java", "//");

pub struct Declared {
    language: &'static str,
    pub classes: &'static Sections,
}

impl Ecosystem for Declared {
    fn find(&self, _: &Search, request: &Request) -> Option<Found<Module>> {
        let modules = Language::named(self.language)?.modules;
        match request {
            Request::Written { path, .. } => Some(Found::Outside(external(path, modules.outside_package(path)))),
            Request::Name(dotted) => {
                let package = modules.outside_package(dotted);
                let namespace = dotted.rsplit_once('.').map_or("", |(namespace, _)| namespace);
                match self.classes.get(dotted) {
                    Some(text) => Some(Module::built_in(text, external(namespace, package))),
                    None => self.classes.has_below(dotted).then(|| Found::Outside(external(dotted, package))),
                }
            }
            _ => None,
        }
    }

    fn may_have(&self, dotted: &str) -> bool {
        let is_start =
            |long: &str, short: &str| long.strip_prefix(short).is_some_and(|it| it.is_empty() || it.starts_with('.'));
        self.classes.all().keys().any(|class| is_start(class, dotted) || is_start(dotted, class))
    }
}
