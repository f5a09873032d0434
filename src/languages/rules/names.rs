//! Who sees a definition, and how a name finds it.

use crate::model::Visibility;

/// Who can see a definition.
#[derive(Clone, Copy, Debug)]
pub struct Access {
    /// The visibility of a top-level definition that does not state one.
    pub top_level: Visibility,
    /// The same for a member of a type.
    pub members: Visibility,
    /// Other files can neither name nor override what is private, and static methods override nothing.
    pub enforced: bool,
}

impl Access {
    pub const DEFAULT: Self = Self { top_level: Visibility::Public, members: Visibility::Public, enforced: false };
}

/// How a bare name is found within a file.
#[derive(Clone, Copy, Debug)]
pub struct Scopes {
    /// A bare name may be a member of the enclosing class.
    pub implicit_this: bool,
    /// Definitions run as statements: a class body sees its earlier members, and a header sees no parameter.
    pub executed_definitions: bool,
    /// What a macro's body defines has no name until the macro is used.
    pub textual_macros: bool,
    /// A method may be defined outside its class, whose members it sees from `Class::` onwards.
    pub out_of_line_members: bool,
    /// The text is prose, and a name in it may mean a symbol of any language.
    pub prose: bool,
    /// The text is a template, and a bare name may be one that its renderer gives it.
    pub given: bool,
    /// Names that differ only in the case of ASCII letters are one.
    pub ignores_case: bool,
    /// Only a `tags.scm` finds the names, so imports, locals and receivers are not known.
    pub tagged: bool,
}

impl Scopes {
    pub const DEFAULT: Self = Self {
        implicit_this: false,
        executed_definitions: false,
        textual_macros: false,
        out_of_line_members: false,
        prose: false,
        given: false,
        ignores_case: false,
        tagged: false,
    };
}

/// Names that files share without importing each other.
#[derive(Clone, Copy, Debug)]
pub struct Namespaces {
    /// The family whose global names and classes are in view too, as Objective-C's are to Swift.
    pub bridged: Option<&'static str>,
    /// A file's top-level names belong to a namespace that other files share.
    pub shared: bool,
    /// A namespace sees the names of those around it.
    pub nested: bool,
    /// Other packages add to the namespaces that the project uses.
    pub open: bool,
    /// A second package clause continues the first: `package a` and `package b` make `a.b`.
    pub chained: bool,
    /// A module is declared once, and code names it in full wherever it stands.
    pub global_modules: bool,
    /// A class may have a path as its name, as in `class Admin::Users`, with no `Admin` written anywhere.
    pub compact: bool,
    /// A namespace may have the name of a type, and a path through that name means the namespace.
    pub named_like_types: bool,
    /// What the project file imports brings the namespaces within it too.
    pub imported_whole: bool,
    /// A file lies in the root namespace of its project without saying so.
    pub rooted: bool,
}

impl Namespaces {
    pub const DEFAULT: Self = Self {
        bridged: None,
        shared: false,
        nested: false,
        open: false,
        chained: false,
        global_modules: false,
        compact: false,
        named_like_types: false,
        imported_whole: false,
        rooted: false,
    };
}

/// What an import gives. [`Modules`](super::Modules) says which file it leads to.
#[derive(Clone, Copy, Debug)]
pub struct Imports {
    /// Importers see only what is marked as exported.
    pub explicit_exports: bool,
    /// The name under which a module's own value is exported.
    pub default_export: Option<&'static str>,
    /// The variable that lists what a glob import takes. Without it, that is all names but those that start with `_`.
    pub export_list: Option<&'static str>,
    /// Of glob imports that have a name, the last one counts.
    pub last_glob_wins: bool,
    /// A glob import pastes a file's text, and a prototype leads to the definition that a linker would find.
    pub textual: bool,
    /// Imports do not list their names, so a type that the project lacks comes from one of them.
    pub unlisted: bool,
    /// A module can be passed around like a value, so no function or variable shares its name.
    pub modules_are_values: bool,
    /// A file can be the type of a value.
    pub files_are_types: bool,
    /// A file is a component, which importers get as its default export and can call.
    pub files_are_components: bool,
    /// A build tool may import a global export into any file of its package.
    pub automatic: bool,
}

impl Imports {
    pub const DEFAULT: Self = Self {
        explicit_exports: false,
        default_export: None,
        export_list: None,
        last_glob_wins: false,
        textual: false,
        unlisted: false,
        modules_are_values: true,
        files_are_types: false,
        files_are_components: false,
        automatic: false,
    };
}
