//! Templates that are one class with the file beside them, as `Cart.razor` is with `Cart.razor.cs`.

use crate::facts::ScopeId;
use crate::languages::{Language, file_name};
use crate::resolve::eval::Evaluator;
use crate::resolve::incremental::keys::namespace_of;
use crate::resolve::incremental::view::Unit;
use crate::resolve::names::namespaces::around;

impl<'a> Evaluator<'a> {
    /// The code behind a template, or the template before some code.
    pub fn companion(&self, unit: Unit<'a>) -> Option<Unit<'a>> {
        let (path, language) = (self.view.path(unit.id), unit.facts.language);
        let other = match language.template.and(language.scripts) {
            Some(host) => format!("{path}.{}", host.extensions[0]),
            None => {
                let start = path.rsplit_once('.').filter(|(start, _)| file_name(start).contains('.'))?.0;
                Language::of(start)?.template.map(|_| start.to_owned())?
            }
        };
        self.view.file_at(&other).map(|file| self.view.unit(file))
    }

    /// Those that it lies in without saying so, innermost first.
    pub fn namespaces_of_template(&self, unit: Unit<'a>) -> Vec<String> {
        let behind = self.companion(unit).and_then(|code| {
            let class = self.view.all_scopes(code).find(|item| item.is_class());
            namespace_of("", code.facts, class.map_or(ScopeId::NONE, |class| class.decl().scope))
        });
        let own = behind.or_else(|| unit.facts.language.modules.default_namespace(&self.view, self.view.path(unit.id)));
        let all = own.iter().flat_map(|own| [own.as_str()].into_iter().chain(around(own)));
        all.filter(|namespace| !namespace.is_empty()).map(str::to_owned).collect()
    }
}
