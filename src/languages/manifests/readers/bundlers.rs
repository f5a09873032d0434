//! The aliases and module folders in the configs of Vite, webpack, Jest, Babel and their kin.
//!
//! A config that is code is never run. Its text is searched for the settings, and their values are worked out as far
//! as literals, constants and the functions of `path` and `url` go.

use std::cell::Cell;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde_json::{Map, Value, json};
use tree_sitter::{Node, Parser};

use crate::languages::ecmascript::TYPESCRIPT;
use crate::languages::manifests::{Contents, entries, items, strings};
use crate::languages::paths::file_name;

/// How a path starts that is relative to the config, and one that is relative to where the tool runs.
pub const HERE: &str = "<here>";
pub const CWD: &str = "<cwd>";

const ALIASES: &[&str] = &["alias", "_moduleAliases", "resolveAlias", "extraNodeModules", "entries"];
/// Stands for an `alias` within `test`.
const TEST_ALIAS: &str = "test.alias";
const SETTINGS: &[&str] = &["moduleNameMapper", "modules", "modulePaths", "moduleDirectories", "root", "rootDir"];
/// What says which files a runner takes for tests. The last stands for an `include` within `test`.
const TEST_FILES: &[&str] = &["testMatch", "testRegex", "specPattern", "test.include"];
const MAX_STEPS: u32 = 20_000;
const MAX_DEPTH: u32 = 48;
const MAX_TEXT: usize = 1024;

/// The settings are `aliases`, each a `name` or a `pattern` with its `targets`, and `roots`. Those that only hold in
/// tests are `test_aliases`, and tests themselves fit `test_globs` or `test_regexes`.
fn contents(path: &str, found: &[(&str, Value)]) -> Contents {
    let values = |key: &'static str| found.iter().filter(move |(name, _)| *name == key).map(|(_, value)| value);
    let root_dir = match values("rootDir").find_map(Value::as_str) {
        Some(folder) if folder.starts_with('<') => folder.to_owned(),
        folder => format!("{HERE}/{}", folder.unwrap_or_default()),
    };
    let targets = |value: &Value| {
        let paths = strings(value).into_iter().filter(|target| !target.contains("://"));
        paths.map(|target| target.replace("<rootDir>", &root_dir)).collect_vec()
    };
    let alias = |name: &Value, target: &Value| match name.as_str() {
        Some(name) if !name.starts_with('^') => json!({ "name": name, "targets": targets(target) }),
        pattern => json!({ "pattern": pattern.or(name["pattern"].as_str()), "targets": targets(target) }),
    };
    let (mut aliases, mut test_aliases) = (Vec::new(), Vec::new());
    let is_for_tests = file_name(path).starts_with("vitest") || path.contains(".storybook/");
    for (key, value) in found.iter().filter(|(key, _)| ALIASES.contains(key) || *key == TEST_ALIAS) {
        let aliases = if is_for_tests || *key == TEST_ALIAS { &mut test_aliases } else { &mut aliases };
        aliases.extend(entries(value).map(|(name, target)| alias(&json!(name), target)));
        aliases.extend(items(value).map(|entry| match entry.get("find") {
            Some(name) => alias(name, &entry["replacement"]),
            None => alias(&entry["name"], &entry["alias"]),
        }));
    }
    // Jest replaces the whole path, not the part that matches. One stub for all files of a kind is no alias.
    let is_stub = |name: &str, to: &Value| name.contains("\\.") && !strings(to).iter().any(|it| it.contains('$'));
    let mapped = values("moduleNameMapper").flat_map(entries).filter(|(name, to)| !is_stub(name, to));
    test_aliases.extend(mapped.map(|(name, to)| json!({ "pattern": name, "targets": targets(to), "whole": true })));
    let roots = ["modules", "modulePaths", "moduleDirectories", "root"].into_iter().flat_map(values);
    let roots = roots.filter(|value| value.is_array()).flat_map(targets).filter(|root| !root.contains("node_modules"));
    let leads_somewhere = |alias: &Value| items(&alias["targets"]).next().is_some();
    let texts = |keys: &[&'static str]| {
        let texts = keys.iter().flat_map(|key| values(key)).filter(|value| !value.is_object()).flat_map(strings);
        texts.filter(|text| !text.starts_with('!')).map(Value::from).collect()
    };
    let lists = [
        ("aliases", aliases.into_iter().filter(leads_somewhere).collect_vec()),
        ("test_aliases", test_aliases.into_iter().filter(leads_somewhere).collect()),
        ("roots", roots.map(Value::from).collect()),
        ("test_globs", texts(&["testMatch", "specPattern", "test.include"])),
        ("test_regexes", texts(&["testRegex"])),
    ];
    let settings: Map<_, _> = lists
        .into_iter()
        .filter(|(_, list)| !list.is_empty())
        .map(|(key, list)| (key.to_owned(), list.into()))
        .collect();
    Contents::default().with(if settings.is_empty() { Value::Null } else { settings.into() })
}

fn setting(key: &str) -> Option<&'static str> {
    ALIASES.iter().chain(SETTINGS).chain(TEST_FILES).copied().find(|setting| *setting == key)
}

/// A config in JSON.
pub fn data(path: &str, data: &Value) -> Contents {
    let (mut found, mut pending) = (Vec::new(), vec![data]);
    while let Some(value) = pending.pop() {
        found.extend(entries(value).filter_map(|(key, value)| Some((setting(key)?, value.clone()))));
        pending.extend(items(value).chain(entries(value).map(|(_, value)| value)));
    }
    contents(path, &found)
}

/// A config in JavaScript or TypeScript.
pub fn script(path: &str, text: &str) -> Contents {
    let mut parser = Parser::new();
    let has_settings = ["alias", "Alias", "module", "test", "spec"].iter().any(|word| text.contains(word));
    let is_ready = has_settings && TYPESCRIPT.has_grammar() && parser.set_language(&TYPESCRIPT.grammar()).is_ok();
    let Some(tree) = is_ready.then(|| parser.parse(text, None)).flatten() else { return Contents::default() };
    let (mut nodes, mut pending) = (Vec::new(), vec![tree.root_node()]);
    while let Some(node) = pending.pop() {
        nodes.push(node);
        pending.extend(children(node).into_iter().rev());
    }
    let definitions = nodes.iter().filter_map(|&node| {
        let value = match node.kind() {
            "variable_declarator" => node.child_by_field_name("value")?,
            "function_declaration" => node,
            _ => return None,
        };
        Some((&text[node.child_by_field_name("name")?.byte_range()], value))
    });
    let script = Script { text, definitions: definitions.rev().collect(), steps: Cell::new(0) };
    contents(path, &nodes.iter().filter_map(|&node| script.setting_at(node)).collect_vec())
}

fn children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}

struct Script<'t> {
    text: &'t str,
    definitions: FxHashMap<&'t str, Node<'t>>,
    steps: Cell<u32>,
}

/// The arguments of the function that is being evaluated.
#[derive(Clone, Copy, Default)]
struct Frame<'a> {
    arguments: &'a [(&'a str, Value)],
    depth: u32,
}

impl<'t> Script<'t> {
    fn text(&self, node: Node) -> &'t str {
        &self.text[node.byte_range()]
    }

    /// The name that a key, a member or an index ends in.
    fn key(&self, node: Node<'t>, frame: Frame) -> Option<String> {
        match node.kind() {
            "property_identifier" | "identifier" => Some(self.text(node).to_owned()),
            "member_expression" => self.key(node.child_by_field_name("property")?, frame),
            "subscript_expression" => self.string(node.child_by_field_name("index")?, frame),
            _ => self.string(node, frame),
        }
    }

    /// The setting that a node gives or adds to.
    fn setting_at(&self, node: Node<'t>) -> Option<(&'static str, Value)> {
        let (frame, field) = (Frame::default(), |name| node.child_by_field_name(name));
        let named = |node| setting(&self.key(node, frame)?);
        let value = |node| self.value(node, frame);
        match node.kind() {
            "pair" => {
                let outer = node.parent()?.parent()?.child_by_field_name("key").map(|key| self.text(key));
                let setting = match (outer, &*self.key(field("key")?, frame)?) {
                    (Some("test"), "alias") => TEST_ALIAS,
                    (Some("test"), "include") => "test.include",
                    (_, key) => setting(key)?,
                };
                Some((setting, value(field("value")?)))
            }
            "shorthand_property_identifier" => Some((setting(self.text(node))?, value(node))),
            "assignment_expression" => {
                let (left, right) = (field("left")?, field("right")?);
                match left.child_by_field_name("object").and_then(named) {
                    Some(setting) => Some((setting, json!({ self.key(left, frame)?: value(right) }))),
                    None => Some((named(left)?, value(right))),
                }
            }
            "call_expression" => {
                let (callee, arguments) = (field("function")?, children(field("arguments")?));
                // As in `alias.set(..).set(..)`.
                let inner =
                    |outer: &Node<'t>| outer.child_by_field_name("object").or(outer.child_by_field_name("function"));
                let holder = || std::iter::successors(inner(&callee), inner).take(MAX_DEPTH as usize).find_map(named);
                match (&*self.key(callee, frame)?, &arguments[..]) {
                    ("set", &[name, target]) => Some((holder()?, json!({ self.string(name, frame)?: value(target) }))),
                    ("push" | "unshift" | "add", _) => Some((holder()?, arguments.into_iter().map(value).collect())),
                    ("assign", &[table, .., added]) => Some((named(table)?, value(added))),
                    ("alias" | "addWebpackAlias", &[table]) => Some(("alias", value(table))),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn string(&self, node: Node<'t>, frame: Frame) -> Option<String> {
        self.value(node, frame).as_str().map(str::to_owned)
    }

    /// Null if it cannot be told.
    fn value(&self, node: Node<'t>, frame: Frame) -> Value {
        self.steps.set(self.steps.get() + 1);
        let may_go_on = self.steps.get() < MAX_STEPS && frame.depth < MAX_DEPTH;
        let value = may_go_on.then(|| self.evaluate(node, Frame { depth: frame.depth + 1, ..frame })).flatten();
        value.filter(|value| value.as_str().is_none_or(|text| text.len() < MAX_TEXT)).unwrap_or_default()
    }

    fn evaluate(&self, node: Node<'t>, frame: Frame) -> Option<Value> {
        let (field, text) = (|name| node.child_by_field_name(name), self.text(node));
        let value = |node| self.value(node, frame);
        Some(match node.kind() {
            _ if matches!(text, "__dirname" | "import.meta.dirname") => HERE.into(),
            _ if matches!(text, "__filename" | "import.meta.filename" | "import.meta.url") => {
                format!("{HERE}/_").into()
            }
            "string_fragment" => text.into(),
            "escape_sequence" => text[1..].into(),
            "regex" => json!({ "pattern": self.text(field("pattern")?).replace("\\/", "/") }),
            "string" | "template_string" => {
                children(node).into_iter().map(|part| self.string(part, frame)).collect::<Option<String>>()?.into()
            }
            "binary_expression" if self.text(field("operator")?) == "+" => {
                (self.string(field("left")?, frame)? + &self.string(field("right")?, frame)?).into()
            }
            "binary_expression" | "ternary_expression" => {
                children(node).into_iter().rev().map(value).find(|value| !value.is_null())?
            }
            "identifier" | "shorthand_property_identifier" => {
                match frame.arguments.iter().find(|(name, _)| *name == text) {
                    Some((_, argument)) => argument.clone(),
                    None => value(*self.definitions.get(text)?),
                }
            }
            "member_expression" => match value(field("object")?) {
                url @ Value::String(_) => url,
                table => table.get(self.text(field("property")?))?.clone(),
            },
            "object" => Value::Object(children(node).into_iter().flat_map(|entry| self.entry(entry, frame)).collect()),
            "array" => self.list(node, frame).into(),
            "call_expression" | "new_expression" => {
                self.call(field("function").or(field("constructor"))?, self.list(field("arguments")?, frame), frame)?
            }
            "statement_block" => value(children(node).into_iter().rfind(|last| last.kind() == "return_statement")?),
            "template_substitution"
            | "computed_property_name"
            | "parenthesized_expression"
            | "spread_element"
            | "as_expression"
            | "satisfies_expression"
            | "non_null_expression"
            | "return_statement" => value(*children(node).first()?),
            _ => return None,
        })
    }

    fn entry(&self, node: Node<'t>, frame: Frame) -> Map<String, Value> {
        let pair = || {
            let (key, value) = (node.child_by_field_name("key")?, node.child_by_field_name("value")?);
            Some((self.key(key, frame)?, self.value(value, frame)))
        };
        match node.kind() {
            "pair" => pair().into_iter().collect(),
            "spread_element" => self.value(node, frame).as_object().cloned().unwrap_or_default(),
            _ => Map::from_iter([(self.text(node).to_owned(), self.value(node, frame))]),
        }
    }

    fn list(&self, node: Node<'t>, frame: Frame) -> Vec<Value> {
        let spread = |item: Node<'t>| match self.value(item, frame) {
            Value::Array(items) if item.kind() == "spread_element" => items,
            value => vec![value],
        };
        children(node).into_iter().flat_map(spread).collect()
    }

    fn call(&self, callee: Node<'t>, arguments: Vec<Value>, frame: Frame) -> Option<Value> {
        let own = self.definitions.get(self.text(callee)).and_then(|it| Some((it, it.child_by_field_name("body")?)));
        if let Some((function, body)) = own {
            let listed = function.child_by_field_name("parameters").map(children).unwrap_or_default();
            let names = listed.into_iter().filter_map(|parameter| parameter.child_by_field_name("pattern"));
            let names = names.chain(function.child_by_field_name("parameter")).map(|name| self.text(name));
            let bound = names.enumerate().map(|(place, name)| match name.strip_prefix("...") {
                Some(name) => (name, arguments.iter().skip(place).cloned().collect()),
                None => (name, arguments.get(place).cloned().unwrap_or_default()),
            });
            return Some(self.value(body, Frame { arguments: &bound.collect_vec(), ..frame }));
        }
        let name = self.key(callee, frame)?;
        if name == "assign" {
            return Some(Value::Object(
                arguments.iter().filter_map(Value::as_object).flatten().map(|(k, v)| (k.clone(), v.clone())).collect(),
            ));
        }
        let parts = arguments.iter().map(Value::as_str).collect::<Option<Vec<_>>>()?;
        Some(match (&*name, &parts[..]) {
            ("RegExp", [pattern, ..]) => json!({ "pattern": pattern }),
            ("cwd", []) => CWD.into(),
            ("URL", [path, base]) => format!("{base}/../{path}").into(),
            ("dirname", [path]) => format!("{path}/..").into(),
            ("join", _) => parts.join("/").into(),
            ("resolve", [path]) if matches!(self.text(callee), "require.resolve" | "import.meta.resolve") => {
                if path.starts_with('.') { format!("{HERE}/{path}").into() } else { json!(path) }
            }
            ("resolve", _) => match parts.iter().rposition(|part| part.starts_with('<')) {
                Some(start) => parts[start..].join("/").into(),
                None => format!("{CWD}/{}", parts.join("/")).into(),
            },
            // `fileURLToPath` and the like, and a helper of another file, which mostly starts at the package.
            (_, [path]) if path.starts_with('<') => json!(path),
            (_, [path]) if name != "require" => format!("{CWD}/{path}").into(),
            _ => return None,
        })
    }
}
