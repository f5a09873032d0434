//! Declarations and the scopes that hold them.

use bitflags::bitflags;
use serde::{Deserialize, Serialize};

use super::{DeclId, ExprId, List, NameId, ScopeId};
use crate::model::{Kind, Marks};

/// Anything that binds a name or has a body, whether or not it is a symbol.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Decl {
    /// Empty for closures, anonymous classes and extensions.
    pub name: NameId,
    pub role: Role,
    pub kind: Kind,
    pub traits: Traits,
    /// Where it is declared.
    pub scope: ScopeId,
    /// The scope that it opens, if any.
    pub body: ScopeId,
    /// Its place among the file's symbols, or 0. Each assignment to one variable is a declaration of the same symbol.
    pub symbol: u32,
    /// A type as written: of a variable, a function's result, an alias's or extension's target, a type parameter's bound.
    pub ty: ExprId,
    /// What is assigned, returned or imported.
    pub value: ExprId,
    /// The text that a variable holds, if that could be a part of an address.
    pub text: ExprId,
}

/// How a declaration gives its name a meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Role {
    /// A function, type, module or macro, as its kind says.
    #[default]
    Definition,
    Variable,
    Parameter,
    TypeParameter,
    Import,
    /// Adds members or bases to a type that is defined elsewhere: a Rust `impl`, the receiver of a Go method.
    Extension,
}

bitflags! {
    /// What a query file can say of a declaration, by `(#set! is static ..)`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct Traits: u64 {
        const TEST = Marks::TEST.bits() as u64;
        const EXPORTED = Marks::EXPORTED.bits() as u64;
        const ASYNC = Marks::ASYNC.bits() as u64;
        const STATIC = Marks::STATIC.bits() as u64;
        const ABSTRACT = Marks::ABSTRACT.bits() as u64;
        const GENERATED = Marks::GENERATED.bits() as u64;
        const ENTRY = Marks::ENTRY.bits() as u64;
        const CONSTRUCTOR = Marks::CONSTRUCTOR.bits() as u64;
        const PROTOTYPE = Marks::PROTOTYPE.bits() as u64;
        const PROPERTY = Marks::PROPERTY.bits() as u64;
        const HOOK = Marks::HOOK.bits() as u64;
        /// A variable whose kind is `constant`.
        const CONSTANT = 1 << 12;
        /// Seen by importers only, like a re-export.
        const OUTWARD = 1 << 13;
        /// Not seen by other files of the namespace, like a static C function.
        const FILE_LOCAL = 1 << 14;
        /// Seen by all files of the language without an import, like a Rust macro.
        const GLOBAL = 1 << 15;
        /// A parameter that may be left out, or a request that may go unanswered.
        const OPTIONAL = 1 << 16;
        /// A parameter that takes the remaining arguments; its type is that of each one.
        const REST = 1 << 17;
        /// A parameter that takes the remaining named arguments.
        const KEYWORDS = 1 << 18;
        /// The parameter that holds the receiver, and a function that has one.
        const RECEIVER = 1 << 19;
        /// A function whose receiver is the class.
        const CLASS_METHOD = 1 << 20;
        /// A parameter or named argument that is also a field.
        const FIELD = 1 << 21;
        /// One case of an enum.
        const VARIANT = 1 << 22;
        /// A method that cannot be overridden.
        const FINAL = 1 << 23;
        /// An import of all names.
        const GLOB = 1 << 24;
        /// An import that only a type checker sees.
        const TYPE_ONLY = 1 << 25;
        /// A variable that is visible before it is written.
        const HOISTED = 1 << 26;
        /// The first parameter that a call can only pass by its name.
        const NAMED_ONLY = 1 << 27;
        /// A variable that stands for a type, like a Python `TypeVar`.
        const TYPE_VARIABLE = 1 << 28;
        /// An import that runs later than the file's loading.
        const DEFERRED = 1 << 29;
        /// A parameter that a call cannot pass by its name.
        const POSITIONAL_ONLY = 1 << 30;
        /// A definition that no name leads to, like a test case that a macro makes. Also a request that
        /// leaves no site unless it is answered, whatever is unknown, and an import that only runs its module.
        const HIDDEN = 1 << 32;
        /// A type whose members are also those of the scope around it, like a C enum. Also a port whose handler is
        /// a closure.
        const TRANSPARENT = 1 << 33;
        /// A method that says it can be overridden.
        const VIRTUAL = 1 << 34;
        /// A class that may have more declarations, whose members and bases it shares. With `GLOB`, another
        /// file of the same module.
        const PARTIAL = 1 << 40;
        /// With `GLOB`, an import that binds the name which the module gives itself.
        const SELF_NAMED = 1 << 41;
        /// A request that only the nearest of its providers answers.
        const NEAREST = 1 << 48;
        /// A key that unrelated buses share, like the event `error`. It links only ends whose bus is known to be one.
        const COMMON = 1 << 49;
        /// A port that goes through a bus of which nothing is known.
        const OPAQUE = 1 << 50;
        /// A port whose key is its source as written, though that is an expression.
        const VERBATIM = 1 << 51;
        /// A port whose bus is the names that the other end's may have.
        const THROUGH = 1 << 55;
        /// A function that is another name for one, so that its value is a call of that.
        const ALIAS = 1 << 56;
        /// A member that a framework generates, whose symbol is the one that it is made from. Also an extension that
        /// holds such members, which rank after those of the class.
        const DERIVED = 1 << 57;
        /// A generated member whose use is a call of what it is made from.
        const RUNS = 1 << 58;
        /// A generated member or a key that writes its field.
        const WRITE = 1 << 59;
    }
}

impl Traits {
    pub fn marks(self) -> Marks {
        Marks::from_bits_truncate(self.bits() as u16)
    }
}

/// A body whose names can be looked up from afar. Blocks are not among them: extraction resolves their locals.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Scope {
    pub kind: ScopeKind,
    pub parent: ScopeId,
    pub owner: DeclId,
    pub members: List<DeclId>,
    /// Without the receiver.
    pub params: List<DeclId>,
    pub generics: List<DeclId>,
    pub globs: List<DeclId>,
    pub bases: List<ExprId>,
    /// For a closure, a value of the type that its surroundings expect.
    pub expected: ExprId,
    /// For an extension function, the type that it is called on.
    pub receiver: ExprId,
}

/// What opened a scope.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ScopeKind {
    /// A file, or a module or namespace within one.
    #[default]
    Module,
    /// A type's body, or an extension of it.
    Class,
    Function,
}
