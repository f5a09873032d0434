//! The captures and settings that query files may use. `docs/adding-a-language.md` explains each.

use std::str::FromStr;

use regex::Regex;
use strum::EnumString;

use super::data::recipe::Recipe;
use crate::facts::{Traits, Want};
use crate::model::{EdgeKind, Kind, Visibility};
use crate::syntax::{Pattern, PatternError};

/// What a capture says that its node is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Head {
    #[strum(disabled)]
    Definition(Kind),
    #[strum(disabled)]
    Expr(ExprForm),
    #[strum(disabled)]
    Pattern(PatternForm),
    #[strum(disabled)]
    Test(TestForm),
    #[strum(disabled)]
    Branch(BranchForm),
    /// A member that a framework generates from the symbol `@name`.
    #[strum(disabled)]
    Member(Kind),
    /// A `@key` that names a field of a model.
    Field,
    /// An expression, a parameter or a function whose value a framework decides.
    Typed,
    Extension,
    Binding,
    Assignment,
    /// A constructor that runs without a call, as for a C++ variable. `@type` names the class, or a field of that class.
    Construction,
    /// A call that is not written as one, of the members in `calls` on `@of`.
    Implicit,
    /// The name of a function, class or object that statements give members or bases.
    Holder,
    /// Writes `@value` to `@of`, or each `@item` to the field of `@type` in its place.
    Store,
    /// A table of `@element`s.
    Holds,
    /// The member of `@of` whose name `@key` builds. With `@callee`, a call of it.
    Lookup,
    Nonlocal,
    Parameter,
    TypeParameter,
    Import,
    ImportGroup,
    Package,
    Return,
    Scope,
    Guard,
    Route,
    /// Gives routes a prefix.
    Mount,
    /// Makes a router, or is a parameter that takes one.
    Router,
    /// A call that may hand a router to a function.
    Handover,
    /// Puts `@middleware` on a router, or on a definition.
    Use,
    /// Runs its body for each row of the table `@of`.
    Loop,
    /// A literal with `@element`s, or one of those that has a `@key`.
    Table,
    /// A text that is put together, or a hole in a string.
    Text,
    /// Answers the requests for a `@key` on a channel.
    Provides,
    Requests,
    /// Gives a template the variable `@key`.
    Gives,
    /// A page that may be a template, or the holder of one in the string `@value`.
    Template,
    Decorator,
    Modifier,
    /// A modifier for all members after it, like `public:`.
    Label,
    Comment,
    /// A comment or a docstring that may give types.
    Annotation,
    /// Text for people, whose words mention nothing.
    Prose,
    /// Nothing in the node is declared or used.
    Ignore,
    /// Adds parts and settings to whatever other patterns say of the node.
    Also,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum ExprForm {
    Unknown,
    Nothing,
    Name,
    Member,
    /// A member whose owner is a type or a module, as in `a::b`.
    Path,
    Call,
    /// A local if there is one of that name, or else a call without arguments.
    Bare,
    Apply,
    /// Any element of a collection, in a template.
    Element,
    Named,
    Spread,
    Same,
    Instance,
    TypeOf,
    /// A built-in type, with `@item` as its arguments.
    Builtin,
    /// A value of a built-in type. Its arguments are the type of each `@item`, of any `@index`, and of any `@element`.
    Literal,
    Tuple,
    Either,
    All,
    Module,
    This,
    Super,
    /// A call of the method that the enclosing one overrides.
    Overridden,
    /// The type that the surroundings expect, which `.name` leaves out.
    Expected,
    Closure,
    /// An anonymous class.
    Class,
    /// An instance of an anonymous class.
    Object,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum PatternForm {
    Name,
    /// Compares, and binds nothing.
    Value,
    Same,
    Tuple,
    Field,
    Case,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum TestForm {
    Is,
    All,
    Any,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum BranchForm {
    If,
    Elif,
    Else,
    Loop,
    Try,
    Handler,
    Match,
    Case,
    /// `and`, `or`.
    Logic,
}

/// A capture that names a part of the pattern's head.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Part {
    Name,
    /// What comes before the `@name` in a name that is only ever written whole, as in `aws_instance.web`.
    Prefix,
    Alias,
    Module,
    Type,
    Value,
    Pattern,
    Of,
    Item,
    /// One of the values that a literal holds.
    Element,
    /// One of the keys under which it holds them.
    Index,
    Callee,
    Base,
    Interface,
    /// A type parameter that is written before its definition.
    Generic,
    Owner,
    /// The type that an extension function is called on.
    Receiver,
    Body,
    Otherwise,
    Condition,
    Operator,
    Path,
    Method,
    /// The name of the definition that a route stands on.
    Handler,
    /// What runs before a route's handler.
    Middleware,
    /// What qualifies the names of a mount's routes.
    Namespace,
    Doc,
    Key,
    /// The outer node that a definition's lines, comments and modifiers belong to.
    Extent,
}

#[derive(Clone, Copy, Debug)]
pub enum Meaning {
    Head(Head),
    Part(Part),
    /// Starts with `_`, and only serves a predicate.
    Private,
}

/// Where a binding goes, if not into the innermost block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Reach {
    Function,
    Class,
    File,
}

/// A pattern's `#set!` lines.
#[derive(Debug, Default)]
pub struct Settings {
    pub traits: Traits,
    pub visibility: Option<Visibility>,
    /// The visibility of members that state none.
    pub members: Option<Visibility>,
    /// Stands in for a `@name` that the source does not write.
    pub name: Option<String>,
    /// Goes before the path of a `@module`, or before a `@name` like a `@prefix`. For a mount, its path.
    pub prefix: Option<String>,
    /// The method, path and controller action of each route that a resource stands for.
    pub actions: Vec<String>,
    /// The property that a mount's path is the value of, or those that hold the prefixes of a route's application.
    pub properties: Vec<String>,
    /// The members of a nested resource do without the resources around it.
    pub shallow: Option<bool>,
    /// A route's controller is named in the plural.
    pub plural: Option<bool>,
    /// What follows the namespace in the name of a route, or stands for `/` in a key.
    pub separator: Option<char>,
    /// The name is written as `my-button`, and means `MyButton`.
    pub kebab: Option<bool>,
    /// What a name leaves off its end, like the `Attribute` of an attribute's class.
    pub suffix: Option<String>,
    /// Protocol members to pass a value through.
    pub via: Vec<String>,
    pub channel: Option<String>,
    /// What a key must match. Its groups fill `$1` and so on in `spelled`, `files` and `via`.
    pub key: Option<Regex>,
    /// How the path of the file that answers a request may end.
    pub files: Vec<String>,
    /// What the other end's bus is called, or is made by.
    pub through: Vec<String>,
    /// The language that a key is a document in, whose ports count.
    pub language: Option<String>,
    /// A key is meant in capitals.
    pub upper: Option<bool>,
    /// The kind of a link's edges, if they are no calls.
    pub edge: Option<EdgeKind>,
    /// The members that an implicit call runs; or each `@operator`, followed by its members.
    pub calls: Vec<String>,
    /// A name as it is made from the written one, which `{}` stands for.
    pub spelled: Option<String>,
    /// The same for a second name of a definition, and for the field that it returns.
    pub synonym: Option<String>,
    pub returns: Option<String>,
    /// The names of a generated member, as forms of the written one.
    pub names: Vec<String>,
    /// The class that a member or a key belongs to, and the value that a member or a node has.
    pub owner: Option<Recipe>,
    pub value: Option<Recipe>,
    /// What parts the steps of a key that leads through relations.
    pub path: Option<String>,
    pub want: Option<Want>,
    pub reach: Option<Reach>,
    /// What a guard's condition is known to be in the statements after it.
    pub after: Option<bool>,
}

pub fn meaning(capture: &str) -> Option<Meaning> {
    let head = match capture.split_once('.') {
        _ if capture.starts_with('_') => return Some(Meaning::Private),
        Some(("definition", kind)) => Head::Definition(kind.parse().ok()?),
        Some(("member", kind)) => Head::Member(kind.parse().ok()?),
        Some(("expr", form)) => Head::Expr(form.parse().ok()?),
        Some(("pattern", form)) => Head::Pattern(form.parse().ok()?),
        Some(("test", form)) => Head::Test(form.parse().ok()?),
        Some(("branch", form)) => Head::Branch(form.parse().ok()?),
        _ => return capture.parse().map(Meaning::Head).or_else(|_| capture.parse().map(Meaning::Part)).ok(),
    };
    Some(Meaning::Head(head))
}

pub fn settings(pattern: &Pattern) -> Result<Settings, PatternError> {
    let mut settings = Settings::default();
    for (key, values) in &pattern.settings {
        settings.set(key, values).ok_or_else(|| PatternError {
            file: pattern.file.clone(),
            line: pattern.line,
            message: format!("unknown setting `{key} {}`", values.join(" ")),
        })?;
    }
    Ok(settings)
}

impl Settings {
    fn set(&mut self, key: &str, values: &[String]) -> Option<()> {
        fn only<T: FromStr>(values: &[String]) -> Option<Option<T>> {
            values.first()?.parse().ok().map(Some)
        }
        match key {
            "is" => {
                for value in values {
                    self.traits |= Traits::from_name(&value.to_uppercase().replace('-', "_"))?;
                }
            }
            "visibility" => self.visibility = only(values)?,
            "members" => self.members = only(values)?,
            "name" => self.name = only(values)?,
            "suffix" => self.suffix = only(values)?,
            "prefix" => self.prefix = only(values)?,
            "actions" => self.actions = values.to_vec(),
            "property" => self.properties = values.to_vec(),
            "shallow" => self.shallow = only(values)?,
            "plural" => self.plural = only(values)?,
            "separator" => self.separator = only(values)?,
            "kebab" => self.kebab = only(values)?,
            "via" => self.via = values.to_vec(),
            "channel" => self.channel = only(values)?,
            "key" => self.key = only(values)?,
            "through" => self.through = values.to_vec(),
            "language" => self.language = only(values)?,
            "upper" => self.upper = only(values)?,
            "file" => self.files = values.to_vec(),
            "edge" => self.edge = only(values).filter(|edge| *edge != Some(EdgeKind::Contains))?,
            "calls" => self.calls = values.to_vec(),
            "spelled" => self.spelled = only(values)?,
            "synonym" => self.synonym = only(values)?,
            "returns" => self.returns = only(values)?,
            "names" => self.names = values.to_vec(),
            "owner" => self.owner = only(values)?,
            "value" => self.value = only(values)?,
            "path" => self.path = only(values)?,
            "want" => self.want = only(values)?,
            "reach" => self.reach = only(values)?,
            "after" => self.after = only(values)?,
            _ => return None,
        }
        Some(())
    }
}
