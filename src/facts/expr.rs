//! The small expression language into which values and types of every language are translated.

use serde::{Deserialize, Serialize};
use strum::EnumString;

use super::{DeclId, ExprId, List, NameId, ScopeId};
use crate::model::{Branches, EdgeKind, Position, SiteFlags};

/// A value or a type. Which of the two depends on where it stands, as it does in the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Expr {
    Unknown,
    /// `None`, `null`: adds nothing to a union.
    Nothing,
    /// A name that is no local, to be looked up from `scope` outwards.
    Name {
        name: NameId,
        scope: ScopeId,
        want: Want,
    },
    /// A local variable, a parameter, a type parameter, a closure or an anonymous class.
    Local(DeclId),
    /// A type of the language's built-in declarations, whatever the file calls by that name.
    Builtin(NameId),
    /// A module by the path that an import writes.
    Module {
        path: NameId,
        scope: ScopeId,
    },
    /// The receiver within a class scope.
    This(ScopeId),
    Super(ScopeId),
    Member {
        of: ExprId,
        name: NameId,
        want: Want,
    },
    /// The member of `of` that a bare `name` stands for, as in a `case` of an enum; or else that name.
    Implied {
        of: ExprId,
        name: ExprId,
    },
    /// A call or a construction.
    Call {
        callee: ExprId,
        args: List<ExprId>,
    },
    /// Type arguments, or an index into a value.
    Apply {
        of: ExprId,
        args: List<ExprId>,
    },
    /// A named argument.
    Named {
        name: NameId,
        value: ExprId,
    },
    /// Any number of arguments.
    Spread(ExprId),
    /// A value of a type: a cast or a literal.
    Instance(ExprId),
    /// The type of a value.
    TypeOf(ExprId),
    Tuple(List<ExprId>),
    /// A piece of text, and pieces one after the other. Only the link phase reads these.
    Text(NameId),
    Concat(List<ExprId>),
    /// What stands for the provider of a key in another language. It has no value, and is the text of a declaration or a
    /// facet of an [`Expr::All`]. A glob has all the methods of the provider, and not only those that are exported.
    Alias {
        channel: NameId,
        key: ExprId,
        is_glob: bool,
    },
    /// One of these.
    Either(List<ExprId>),
    /// All of these at once: an intersection, or several bounds.
    All(List<ExprId>),
    /// One position of a tuple, or any element of another collection.
    Item {
        of: ExprId,
        index: u32,
    },
    /// A step of a protocol, such as `__iter__`: that member's result, or `of` itself if it has no such member.
    Via {
        of: ExprId,
        name: NameId,
    },
    /// A field of `of`, given that it is the variant or class `case`.
    Payload {
        of: ExprId,
        case: ExprId,
        field: NameId,
    },
    /// `of`, where a test has shown it to be a `ty`.
    Narrowed {
        of: ExprId,
        ty: ExprId,
    },
    /// A value of the type that `call` expects as its argument number `index`.
    Argument {
        call: ExprId,
        index: u32,
    },
    /// `value` where that is known, and else `of`: what a framework makes of an expression.
    Typed {
        of: ExprId,
        value: ExprId,
    },
    /// The class that a text names.
    ClassNamed {
        path: NameId,
        scope: ScopeId,
    },
    /// An instance of what a channel has under a key.
    Provided {
        channel: NameId,
        key: ExprId,
    },
    /// The model whose fields the keys on `of` name. A member of it is a key.
    Model {
        of: ExprId,
        /// Whether `of` is a model's field, which may hold any class or a collection of one.
        is_related: bool,
    },
    /// A parameter of the function `of`. Without a name, its only one.
    Parameter {
        of: ExprId,
        name: NameId,
    },
}

/// What a name must be to fit where it is written. In many languages a type, a field and a method can share one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Want {
    /// Anything but a pure type or a macro.
    #[default]
    Value,
    Any,
    /// A type, or a module that leads to one.
    Type,
    /// Never a function. Becomes `Method` when called.
    Field,
    /// Never a variable.
    Method,
    Macro,
    /// Whatever a template would take it for: what it is given, a field, a method or a getter.
    Template,
    /// A type with this many type parameters.
    #[strum(disabled)]
    Generic(u8),
}

/// One use of a name, before it is resolved.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Use {
    pub edge: EdgeKind,
    pub flags: SiteFlags,
    pub branches: Branches,
    /// Whether it only leads to a member, as `os` in `os.getcwd()`.
    pub qualifier: bool,
    /// The token as written.
    pub name: NameId,
    /// What is used. For a call it is the whole [`Expr::Call`].
    pub expr: ExprId,
    /// The declaration that it belongs to: a symbol's, or for a base also an extension's.
    pub from: DeclId,
    pub position: Position,
}
