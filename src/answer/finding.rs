//! What makes a row the same finding in another revision, and where a report pins it.

use itertools::Itertools;

use super::{Place, Row, Subject, Value};

impl Row {
    /// The fields that, where they are lists, list the ids of symbols.
    pub const ID_LISTS: [&str; 4] = ["members", "path", "chain", "cycle"];

    /// The row's identity as a finding. It holds no line or measure, so edits elsewhere leave it alone.
    ///
    /// Users store it in baselines: its form must never change.
    pub fn finding_key(&self) -> String {
        // A group that has grown is a new finding.
        if let Some(Value::List(members)) = self.field("members") {
            return members.iter().map(Value::to_string).sorted().join(", ");
        }
        match &self.subject {
            Subject::Symbol(symbol) => symbol.id.clone(),
            Subject::Site(site) => {
                let target = site.usage.as_ref().and_then(|usage| usage.to.as_ref()).unwrap_or(&site.name);
                format!("{} -> {}", site.from, target.split_whitespace().join(" "))
            }
            Subject::Record { id: Some(id), .. } => id.clone(),
            Subject::Record { id: None, .. } => self.texts().join(", "),
        }
    }

    /// The row's place; or, for a group such as a cycle, the top of the file of its first member.
    pub fn anchor(&self) -> Option<Place> {
        self.place().cloned().or_else(|| {
            let file = self.members().map(|id| id.split_once("::").map_or(id, |(file, _)| file)).next()?;
            Some(Place { file: file.to_owned(), line: 1, column: 1, text: String::new() })
        })
    }

    /// The ids of the project's symbols that the row lists: the members of a group, the steps of a path.
    pub fn members(&self) -> impl Iterator<Item = &str> {
        let lists = self.fields.iter().filter_map(|(name, value)| match value {
            Value::List(items) if Self::ID_LISTS.contains(&&**name) => Some(items),
            _ => None,
        });
        lists.flatten().filter_map(Value::as_str).filter(|id| !id.starts_with("external::"))
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        let values = self.fields.iter().flat_map(|(_, value)| match value {
            Value::List(items) => items.as_slice(),
            single => std::slice::from_ref(single),
        });
        values.filter_map(Value::as_str)
    }
}
