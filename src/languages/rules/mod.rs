//! The ways in which languages differ that no query can express. Each switch has one meaning, and none stands for a
//! language.

mod calls;
mod names;
mod types;

pub use self::calls::{Calls, Closures, Constructors, Labels, Overloads};
pub use self::names::{Access, Imports, Namespaces, Scopes};
pub use self::types::{Inference, Inheritance, MemberOrder, Members, Prelude, Protocols, Types};

/// The policies that the shared extractor and evaluator follow.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub access: Access,
    pub scopes: Scopes,
    pub namespaces: Namespaces,
    pub imports: Imports,
    pub types: Types,
    pub inheritance: Inheritance,
    pub members: Members,
    pub calls: Calls,
    pub closures: Closures,
    pub constructors: Constructors,
    pub prelude: Prelude,
    pub protocols: Protocols,
}

impl Rules {
    pub const DEFAULT: Self = Self {
        access: Access::DEFAULT,
        scopes: Scopes::DEFAULT,
        namespaces: Namespaces::DEFAULT,
        imports: Imports::DEFAULT,
        types: Types::DEFAULT,
        inheritance: Inheritance::DEFAULT,
        members: Members::DEFAULT,
        calls: Calls::DEFAULT,
        closures: Closures::DEFAULT,
        constructors: Constructors::DEFAULT,
        prelude: Prelude::DEFAULT,
        protocols: Protocols::DEFAULT,
    };
}
