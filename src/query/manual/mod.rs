//! The language's own manual, made from its declarations: `help` pages and the reference.

use itertools::Itertools;

use super::builtins::{AGGREGATES, CATALOG, FUNCTIONS};
use super::definitions::{Definitions, STANDARD};
use super::parse::excerpt;
use super::plan::{Definition, Gives, Namespace, RowKind, Takes, Type, signature};
use super::run::catalog::{Field, PseudoClass, Stage, Test};

const OVERVIEW: &str = include_str!("overview.txt");
const GUIDES: [(&str, &str); 3] = [
    ("selectors", include_str!("selectors.txt")),
    ("expressions", include_str!("expressions.txt")),
    ("scripts", include_str!("scripts.txt")),
];
const ROW_KINDS: [(RowKind, &str); 3] =
    [(RowKind::Symbol, "Symbols"), (RowKind::Site, "Sites"), (RowKind::Use, "Sites that are uses of a name")];
const WIDTH: usize = 110;

/// One stage, pseudo-class or variable, whether it is built in or defined in TQL.
struct Entry {
    section: &'static str,
    /// With its sign.
    name: String,
    signature: String,
    doc: String,
    example: Option<String>,
    /// The rows that a built-in takes and gives, or a definition's body.
    detail: String,
}

impl Entry {
    fn of_stage(section: &'static str, stage: &Stage) -> Self {
        let with = |added: &[(&str, Type)]| match added {
            [] => String::new(),
            _ => format!(" with {}", added.iter().map(|(name, _)| format!("`{name}`")).join(", ")),
        };
        let takes = match stage.takes {
            Takes::Nothing => "Starts a query".into(),
            takes if takes.may_open() => format!("Takes {}, or starts a query on the whole project", takes.describe()),
            takes => format!("Takes {}", takes.describe()),
        };
        let gives = match stage.gives {
            Gives::Same([]) | Gives::Depends(_) => String::new(),
            Gives::Same(added) => format!("; gives them{}", with(added)),
            Gives::New(RowKind::Document, _) => "; gives text".into(),
            Gives::New(kind, added) => format!("; gives {}s{}", kind.noun(), with(added)),
        };
        Self {
            section,
            name: stage.name.into(),
            signature: signature(stage.name, stage.params),
            doc: stage.doc.into(),
            example: Some(stage.example.into()),
            detail: format!("{takes}{gives}."),
        }
    }

    fn of_pseudo_class(section: &'static str, pseudo: &PseudoClass) -> Self {
        let name = format!(":{}", pseudo.name);
        Self {
            section,
            signature: signature(&name, pseudo.params),
            name,
            doc: format!("Keeps a symbol that {}.", pseudo.doc),
            example: Some(pseudo.example.into()),
            detail: if matches!(pseudo.test, Test::Walk(_)) { "Takes a range: `{2}`, `{1,3}`, `{1,}`." } else { "" }
                .into(),
        }
    }

    fn of_definition(section: &'static str, definition: &Definition) -> Self {
        let (doc, example) = definition
            .doc
            .split_once("Example:")
            .map_or((&*definition.doc, None), |(doc, example)| (doc, Some(example)));
        let one_line = |text: &str| text.split_whitespace().join(" ");
        let body = definition.body.of(&definition.script.text);
        Self {
            section,
            name: format!("{}{}", definition.namespace().sign(), definition.name()),
            signature: definition.signature(),
            doc: one_line(doc),
            example: example.map(one_line),
            detail: format!(
                "In {}: `{}`",
                definition.script.name,
                if body.len() < 2000 { one_line(body) } else { excerpt(body) }
            ),
        }
    }

    fn page(&self) -> String {
        let example = self.example.iter().map(|example| format!("  Example: {example}\n")).join("");
        format!("{}\n{}{}{example}", self.signature, wrap("  ", "  ", &self.doc), wrap("  ", "  ", &self.detail))
    }
}

/// Every entry, in the order of the manual.
fn entries(definitions: &Definitions) -> Vec<Entry> {
    let mut entries = Vec::new();
    for vocabulary in CATALOG.vocabularies {
        entries.extend(vocabulary.stages.iter().map(|stage| Entry::of_stage(vocabulary.title, stage)));
        entries.extend(vocabulary.pseudo_classes.iter().map(|pseudo| Entry::of_pseudo_class(vocabulary.title, pseudo)));
    }
    let in_force = |definition: &Definition| {
        definitions.get(definition.namespace(), definition.name()).is_some_and(|it| it.standard)
    };
    let standard = STANDARD.iter().filter(|(_, definition)| in_force(definition) && !definition.doc.is_empty());
    entries.extend(standard.map(|(section, definition)| Entry::of_definition(section, definition)));
    let own = definitions.own().sorted_by_key(|definition| (definition.namespace() as u8, definition.name()));
    entries.extend(own.map(|definition| {
        Entry::of_definition(
            if definition.namespace() == Namespace::Rule { "Your rules" } else { "Your definitions" },
            definition,
        )
    }));
    let sections = entries.iter().map(|entry| entry.section).unique().collect_vec();
    entries.sort_by_key(|entry| sections.iter().position(|section| *section == entry.section));
    entries
}

/// The words that [`page`] knows.
pub fn topics(definitions: &Definitions) -> Vec<&str> {
    let mut topics = vec!["stages", "pseudo-classes", "fields"];
    topics.extend(GUIDES.map(|(topic, _)| topic));
    topics.extend(
        [Namespace::Stage, Namespace::PseudoClass].into_iter().flat_map(|namespace| definitions.names(namespace)),
    );
    topics.extend(CATALOG.fields().map(|field| field.name));
    topics
}

/// What `help(topic)` shows.
pub fn page(definitions: &Definitions, topic: &str) -> Option<String> {
    let entries = entries(definitions);
    let listed = |pseudo: bool| {
        let chosen = entries.iter().filter(|entry| entry.name.starts_with(':') == pseudo);
        chosen.map(|entry| format!("{}\n{}", entry.signature, wrap("    ", "    ", &entry.doc))).join("")
    };
    let page = match topic {
        "tql" => {
            let sections = entries.iter().chunk_by(|entry| entry.section);
            let index = sections
                .into_iter()
                .map(|(title, entries)| wrap(&format!("{title}: "), "  ", &entries.map(|entry| &entry.name).join(" ")));
            let fields = ROW_KINDS.map(|(kind, title)| {
                wrap(&format!("{title}: "), "  ", &own_fields(kind).map(|field| field.name).join(" "))
            });
            format!("{OVERVIEW}\n{}\nFields\n{}", { index }.join(""), fields.concat())
        }
        "stages" => listed(false),
        "pseudo-classes" => listed(true),
        "fields" => {
            let line = |field: &Field| wrap(&format!("  {:12}", field.name), &" ".repeat(14), &field_doc(field));
            ROW_KINDS.map(|(kind, title)| format!("{title}\n{}", own_fields(kind).map(line).join(""))).concat()
        }
        "expressions" => {
            GUIDES[1].1.to_owned() + &functions().map(|(call, doc)| format!("  {call:24}{doc}\n")).join("")
        }
        "let" | "def" | "use" | "deny" | "warn" | "rules" => GUIDES[2].1.into(),
        _ if topic.starts_with(['.', '#', '[']) || topic == "kinds" => GUIDES[0].1.into(),
        _ => {
            let guide = GUIDES.iter().filter(|(name, _)| *name == topic).map(|(_, text)| (*text).to_owned());
            let words = entries
                .iter()
                .filter(|entry| entry.name == topic || entry.name.trim_start_matches([':', '$']) == topic);
            let fields = ROW_KINDS.into_iter().flat_map(|(kind, _)| {
                let named = own_fields(kind).filter(|field| field.name == topic);
                named
                    .map(move |field| wrap(&format!("{topic}, a field of {}s: ", kind.noun()), "  ", &field_doc(field)))
            });
            guide.chain(words.map(Entry::page)).chain(fields).join("\n")
        }
    };
    Some(page).filter(|page| !page.is_empty())
}

/// The example query of each word of the language.
pub fn examples() -> Vec<String> {
    entries(&Definitions::default()).into_iter().filter_map(|entry| entry.example).collect()
}

/// Every word of the language as a page of Markdown, which is `docs/reference.md`.
pub fn reference() -> String {
    let cell = |text: &str| text.replace('|', "\\|");
    let mut page = String::from(
        "# Reference\n\nEvery stage, pseudo-class, field and function of TQL. [The guide](language.md) explains how \
         they combine, and `help(name)` shows the same in any query. A `?` marks an optional argument, and `..` \
         several.\n\n<!-- Generated from the declarations. To refresh: UPDATE=1 cargo test --test all reference -->\n",
    );
    for (title, entries) in &entries(&Definitions::default()).iter().chunk_by(|entry| entry.section) {
        page += &format!("\n## {title}\n\n| Written | Meaning | Example |\n|---|---|---|\n");
        for entry in entries {
            let detail = if entry.detail.starts_with("In ") { "" } else { &entry.detail };
            let example = entry.example.as_ref().map_or(String::new(), |example| format!("`{}`", cell(example)));
            page += &format!(
                "| `{}` | {} | {example} |\n",
                cell(&entry.signature),
                cell(format!("{} {detail}", entry.doc).trim())
            );
        }
    }
    for (kind, title) in ROW_KINDS {
        page += &format!("\n## Fields of {}\n\n| Field | Holds |\n|---|---|\n", title.to_lowercase());
        page.extend(own_fields(kind).map(|field| format!("| `{}` | {} |\n", field.name, cell(&field_doc(field)))));
    }
    page += "\n## Functions\n\n| Written | Gives |\n|---|---|\n";
    page.extend(functions().map(|(call, doc)| format!("| `{call}` | {doc} |\n")));
    page
}

/// The fields of `kind`, without those that a use has as any site does.
fn own_fields(kind: RowKind) -> impl Iterator<Item = &'static Field> {
    CATALOG.fields_of(kind).filter(move |field| kind != RowKind::Use || !field.read.fits(RowKind::Site))
}

fn field_doc(field: &Field) -> String {
    match field.ty {
        Type::Choice(choices) if field.name != "language" => format!("{}: {}", field.doc, choices().join(", ")),
        _ => field.doc.into(),
    }
}

fn functions() -> impl Iterator<Item = (String, String)> {
    let count = ("count(stages)".into(), "how many rows the stages give from this row; or, of a query, in all".into());
    let functions = FUNCTIONS
        .iter()
        .map(|function| (format!("{}({})", function.name, function.params.join(", ")), function.doc.into()));
    let aggregates = AGGREGATES
        .iter()
        .map(|aggregate| (format!("{}(value)", aggregate.name), format!("in `group`: {}", aggregate.doc)));
    [count].into_iter().chain(functions).chain(aggregates)
}

/// `text` in lines, the first after `first` and the others after `indent`. Empty text gives no line.
fn wrap(first: &str, indent: &str, text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH => line.extend([" ", word]),
            Some(_) => lines.push(format!("{indent}{word}")),
            None => lines.push(format!("{first}{word}")),
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}
