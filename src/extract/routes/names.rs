//! What a route is called: as a symbol, and by the requests that use a name in place of its address.

use super::Variant;
use super::chains::Chain;
use super::spelling::{self, unquoted};
use crate::extract::builder::Builder;
use crate::extract::notes::Note;
use crate::extract::vocabulary::Part;
use crate::facts::DeclId;
use crate::model::Kind;
use crate::syntax::NodeId;

impl<'t> Builder<'t> {
    /// The prefixes that the file writes out. The others stay out of a name, so that ids survive edits elsewhere.
    pub(super) fn written_prefix(&mut self, chain: &Chain<'t>) -> Vec<String> {
        let mut parts = Vec::new();
        for mount in &chain.steps[..chain.steps.len() - 1] {
            let class =
                mount.note.one(Part::Name).map_or("", |name| self.tree.text(name).trim_end_matches("Controller"));
            let first = mount.note.one(Part::Path).map(|path| self.alternatives(path)).filter(|all| all.len() > 1);
            let is_written = |node: NodeId| self.literal(self.alternatives(node)[0]).is_some();
            if mount.note.all(Part::Path).all(is_written) {
                let path = self.path_of(mount.note, first.map(|all| all[0]));
                let shown = path.iter().map(|part| spelling::shown(&self.tables.facts, *part));
                parts.extend(shown.map(|part| part.replace("[controller]", class)));
            }
        }
        parts
    }

    /// The name for requests. Each group's form goes around the name so far, but for what stands before a `^`.
    pub(super) fn label_of(&self, chain: &Chain<'t>, variant: Variant) -> Option<String> {
        let (own, groups) = chain.steps.split_last()?;
        let key = |note: &Note| note.one(Part::Key).map(|key| unquoted(self.tree.text(key)));
        let form = |note: &Note| note.setting(|settings| settings.spelled.as_deref());
        // A chained group may give the actions that it lists whole names of their own.
        let (lists, chained): (Vec<_>, Vec<_>) =
            self.groups_after(own.note).into_iter().partition(|note| note.one(Part::Name).is_some());
        let mut listed = lists.iter().flat_map(|list| list.all(Part::Name).zip(list.all(Part::Key)));
        let listed = listed.find(|(action, _)| variant.action == Some(unquoted(self.tree.text(*action))));
        let own_key = chained.iter().chain([&own.note]).find_map(key);
        let mut label = match variant.label.or(form(&own.note)) {
            _ if let Some((_, name)) = listed => unquoted(self.tree.text(name)).to_owned(),
            Some(form) => filled(form, own_key)?,
            None => own.note.setting(|settings| settings.separator).into_iter().chain(own_key?.chars()).collect(),
        };
        let mut groups = groups.iter().rev();
        while let Some(group) = groups.next() {
            let form = form(&group.note).unwrap_or("{key}{}");
            // Such a group, as that of a resource's members, speaks for the one around it.
            let named = if form.contains('^') { groups.next()? } else { group };
            let (front, rest) = label.split_once('^').unwrap_or(("", &label));
            if let Some(form) = filled(form, key(&named.note)) {
                label =
                    format!("{front}^{}", form.replace("{}", rest)).replacen('^', "", usize::from(form.contains('^')));
            }
        }
        Some(label.replace('^', ""))
    }

    pub(super) fn name_route(&mut self, decl: DeclId, method: &str, path: &str) {
        let symbol = self.tables.facts.decl(decl).symbol as usize;
        let name = format!("{method} {path}");
        let qualified = match self.symbols[self.symbols[symbol].parent as usize].qualified.as_str() {
            "" => name.clone(),
            parent => format!("{parent}.{name}"),
        };
        // What a handler defines in place was named before its route was.
        let mut inner = vec![symbol as u32];
        for (index, child) in self.symbols.iter_mut().enumerate().skip(symbol + 1) {
            if inner.contains(&child.parent) && child.kind != Kind::Route {
                child.qualified = format!("{qualified}.{}", child.qualified);
                inner.push(index as u32);
            } else if child.kind != Kind::Route || child.parent != symbol as u32 {
                break;
            }
        }
        let route = &mut self.symbols[symbol];
        (route.signature, route.name, route.qualified) = (name.clone(), name, qualified);
    }
}

/// `{word}` is the key as an identifier, `{one}` the singular of that, and `{many}` a plural that differs from it.
/// `{last}` is its last segment. Nothing if a form lacks its key.
fn filled(form: &str, key: Option<&str>) -> Option<String> {
    let Some(key) = key else {
        return ["{key}", "{last}", "{word}", "{one}", "{many}"]
            .iter()
            .all(|hole| !form.contains(hole))
            .then(|| form.to_owned());
    };
    let word = key.trim_matches('/').replace(['/', '-'], "_");
    let one = spelling::singular(&word);
    let many = if one == word { format!("{word}_index") } else { word.clone() };
    let form = form.replace("{last}", key.trim_matches('/').rsplit('/').next().unwrap_or(key));
    Some(form.replace("{key}", key).replace("{word}", &word).replace("{one}", &one).replace("{many}", &many))
}
