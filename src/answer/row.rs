//! Rows: a typed subject, and the fields that stages added to it.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::{Place, Shape, Value};
use crate::model::{EdgeKind, Evidence, Kind};

/// One row of an answer. It serialises as a flat map of its [`entries`](Self::entries).
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub subject: Subject,
    /// What stages added to a symbol or site, or all the fields of a record.
    pub fields: Vec<(Arc<str>, Value)>,
    /// For a row that is gone, the commit in which its places lie.
    pub commit: Option<String>,
}

/// What a row is about.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Symbol(SymbolRow),
    Site(SiteRow),
    /// A record that was made from a symbol or site remembers its id and place, so that it can be a finding.
    Record {
        id: Option<String>,
        place: Option<Place>,
    },
}

/// A definition, a file, or something outside the project.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SymbolRow {
    pub id: String,
    pub name: String,
    pub qualified: String,
    pub kind: Kind,
    pub language: Option<&'static str>,
    /// Where the name is written; nowhere for an outside symbol. Its `text` is read only for a rule's findings.
    pub place: Option<Place>,
    pub end_line: u32,
    pub signature: String,
    /// A route's whole addresses, if its name has only a part.
    pub addresses: Vec<String>,
}

/// One place in the source.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SiteRow {
    pub place: Place,
    pub language: Option<&'static str>,
    /// The token or match as written.
    pub name: String,
    /// The id of the innermost symbol around it.
    pub from: String,
    /// Set where the site is a use of a name.
    pub usage: Option<UseRow>,
}

/// What a use of a name leads to.
#[derive(Clone, Debug, PartialEq)]
pub struct UseRow {
    pub edge: EdgeKind,
    /// The id of the target, unless it is unresolved.
    pub to: Option<String>,
    pub to_line: Option<u32>,
    pub confidence: f64,
    pub evidence: Evidence,
    /// `read` or `write`.
    pub access: &'static str,
    /// The enclosing constructs: `if`, `loop`, `try`, `match`.
    pub branch: Vec<&'static str>,
    pub type_only: bool,
    pub deferred: bool,
}

impl Shape {
    /// The columns that every row of this shape has. `uses` tells sites that are uses of names from other sites.
    pub fn columns(self, uses: bool) -> impl Iterator<Item = &'static str> {
        let (own, more): (&[&str], &[&str]) = match self {
            Self::Symbol => (&SYMBOL_COLUMNS, &[]),
            Self::Site => (&SITE_COLUMNS, if uses { &USE_COLUMNS } else { &[] }),
            Self::Record => (&[], &[]),
        };
        own.iter().chain(more).copied()
    }
}

const SYMBOL_COLUMNS: [&str; 8] = ["id", "name", "kind", "language", "file", "line", "end_line", "signature"];
const SITE_COLUMNS: [&str; 7] = ["file", "line", "column", "language", "name", "from", "text"];
const USE_COLUMNS: [&str; 9] =
    ["edge", "to", "to_line", "confidence", "evidence", "access", "branch", "type_only", "deferred"];

impl Row {
    /// A row of today's code, with no added fields.
    pub fn new(subject: Subject) -> Self {
        Self { subject, fields: Vec::new(), commit: None }
    }

    /// Every field in output order: the subject's own, then the added ones.
    pub fn entries(&self) -> Vec<(&str, Value)> {
        let mut entries = Vec::new();
        match &self.subject {
            Subject::Symbol(symbol) => entries.extend(SYMBOL_COLUMNS.into_iter().zip(symbol.values())),
            Subject::Site(site) => {
                entries.extend(SITE_COLUMNS.into_iter().zip(site.values()));
                entries.extend(site.usage.iter().flat_map(|usage| USE_COLUMNS.into_iter().zip(usage.values())));
            }
            Subject::Record { .. } => {}
        }
        entries.extend(self.fields.iter().map(|(name, value)| (&**name, value.clone())));
        entries
    }

    /// The field of that name among the [`entries`](Self::entries).
    pub fn get(&self, name: &str) -> Option<Value> {
        self.entries().into_iter().find_map(|(field, value)| (field == name).then_some(value))
    }

    /// The field of that name among those that stages added.
    pub fn field(&self, name: &str) -> Option<&Value> {
        self.fields.iter().find_map(|(field, value)| (&**field == name).then_some(value))
    }

    /// The line within the row's symbol that led a walk to it, such as the call that makes it a caller.
    pub fn focus(&self) -> Option<&Place> {
        let (Subject::Symbol(symbol), Value::Place(at)) = (&self.subject, self.field("at")?) else { return None };
        let own = symbol.place.as_ref()?;
        (at.file == own.file && (own.line..=symbol.end_line).contains(&at.line)).then_some(at)
    }

    /// Where the row is in the source, if anywhere.
    pub fn place(&self) -> Option<&Place> {
        match &self.subject {
            Subject::Symbol(symbol) => symbol.place.as_ref(),
            Subject::Site(site) => Some(&site.place),
            Subject::Record { place, .. } => place.as_ref(),
        }
    }

    /// The id of the symbol that the row is, lies in, or was made from.
    pub fn symbol_id(&self) -> Option<&str> {
        match &self.subject {
            Subject::Symbol(symbol) => Some(&symbol.id),
            Subject::Site(site) => Some(&site.from),
            Subject::Record { id, .. } => id.as_deref(),
        }
    }
}

impl SymbolRow {
    fn values(&self) -> [Value; SYMBOL_COLUMNS.len()] {
        let place = self.place.as_ref();
        [
            self.id.as_str().into(),
            self.name.as_str().into(),
            <&str>::from(self.kind).into(),
            self.language.into(),
            place.map(|place| place.file.as_str()).into(),
            place.map(|place| place.line).into(),
            place.map(|_| self.end_line).into(),
            self.signature.as_str().into(),
        ]
    }
}

impl SiteRow {
    fn values(&self) -> [Value; SITE_COLUMNS.len()] {
        [
            self.place.file.as_str().into(),
            self.place.line.into(),
            self.place.column.into(),
            self.language.into(),
            self.name.as_str().into(),
            self.from.as_str().into(),
            self.place.text.trim().into(),
        ]
    }
}

impl UseRow {
    fn values(&self) -> [Value; USE_COLUMNS.len()] {
        [
            <&str>::from(self.edge).into(),
            self.to.as_deref().into(),
            self.to_line.into(),
            self.confidence.into(),
            <&str>::from(self.evidence).into(),
            self.access.into(),
            self.branch.iter().copied().collect(),
            self.type_only.into(),
            self.deferred.into(),
        ]
    }
}

impl Serialize for Row {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.entries())
    }
}
