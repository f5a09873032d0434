//! The ways in which languages differ that no query can express. Each switch has one meaning, and none stands for a
//! language.

use crate::model::Visibility;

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

/// How types are written and inferred.
#[derive(Clone, Copy, Debug)]
pub struct Types {
    /// How far the type of a value says what else may be in its place.
    pub inference: Inference,
    /// Annotations are ordinary expressions, so a variable may stand for a type.
    pub are_values: bool,
    /// An interface or a type alias is no value, so a variable may share its name.
    pub erased: bool,
    /// Only declared inheritance makes one type assignable to another.
    pub nominal: bool,
    /// Types that differ in their number of type parameters may share a name.
    pub named_by_arity: bool,
    /// A `_` in a declared type stands for what the initialiser gives, as in `Vec<_>`.
    pub placeholders: bool,
    /// An assignment narrows the type of a variable that has a declared one.
    pub narrowed_by_assignment: bool,
    /// No type is ever declared, and by custom a variable is named after its class.
    pub suggested_by_names: bool,
}

impl Types {
    pub const DEFAULT: Self = Self {
        inference: Inference::Dynamic,
        are_values: false,
        erased: false,
        nominal: false,
        named_by_arity: false,
        placeholders: false,
        narrowed_by_assignment: false,
        suggested_by_names: false,
    };

    pub fn is_dynamic(&self) -> bool {
        self.inference == Inference::Dynamic
    }

    pub fn is_uniform(&self) -> bool {
        self.inference == Inference::Uniform
    }
}

/// What is known where no type is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inference {
    /// Nothing is checked. A caller, a subclass or a later `append` may bring a value of any type.
    Dynamic,
    /// An inferred type is enforced, but branches and elements may differ, and have a common supertype.
    CommonSupertype,
    /// All branches and elements have one type, so any of them tells it.
    Uniform,
}

/// What a type gets from its bases.
#[derive(Clone, Copy, Debug)]
pub struct Inheritance {
    /// Which base gives a member that several have.
    pub order: MemberOrder,
    /// A method can override one of a class, not only one of an interface.
    pub class_overrides: bool,
    /// Only a method that is declared `virtual`, there or further up, can be overridden.
    pub explicit_virtual: bool,
    /// A type implements each interface whose methods it has.
    pub structural_interfaces: bool,
    /// Any function or object can be given members by assignment, and can be the base of another.
    pub prototypes: bool,
    /// The functions of a module are methods of the classes that mix it in.
    pub modules_are_mixins: bool,
}

impl Inheritance {
    pub const DEFAULT: Self = Self {
        order: MemberOrder::FirstBaseFirst,
        class_overrides: true,
        explicit_virtual: false,
        structural_interfaces: false,
        prototypes: false,
        modules_are_mixins: false,
    };
}

/// The method resolution order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemberOrder {
    FirstBaseFirst,
    LastBaseFirst,
    /// The base that is fewest steps away, whatever its place in the list.
    ShallowestFirst,
}

/// What `x.name` can mean, besides a member that the type of `x` declares.
#[derive(Clone, Copy, Debug)]
pub struct Members {
    /// A function with a `@receiver` can be called like a member of that type.
    pub extension_functions: bool,
    /// A project adds methods to a library's types, and their subtypes inherit those.
    pub extends_library_types: bool,
    /// A field `name` and a method `getName` stand for each other between the languages of the family.
    pub bean_accessors: bool,
    /// Only the package that defines a type can add methods to it.
    pub package_extensions: bool,
    /// `.name` is a member of the type that its surroundings expect.
    pub implicit_type: bool,
}

impl Members {
    pub const DEFAULT: Self = Self {
        extension_functions: false,
        extends_library_types: false,
        bean_accessors: false,
        package_extensions: false,
        implicit_type: false,
    };
}

/// How a call finds its function, and its arguments their parameters.
#[derive(Clone, Copy, Debug)]
pub struct Calls {
    /// What several functions of one name mean.
    pub overloads: Overloads,
    /// Which functions have the labels of their arguments in their names.
    pub labels: Labels,
    /// Definitions in a row with one name and as many `@item`s are the clauses of one function.
    pub clauses: bool,
    /// A definition is the body of a prototype only if their parameter types agree.
    pub mangled_names: bool,
    /// A function is also sought in the namespaces of its arguments' types.
    pub argument_dependent_lookup: bool,
    /// A method's first parameter is its receiver.
    pub receiver_first: bool,
    /// A function that takes no arguments may be called without brackets.
    pub optional_brackets: bool,
    /// A call may pass any parameter by its name, so that name is a part of the API.
    pub named_arguments: bool,
    /// To name a function is to call it, unless a pattern wants the method itself.
    pub by_naming: bool,
}

impl Calls {
    pub const DEFAULT: Self = Self {
        overloads: Overloads::None,
        labels: Labels::None,
        clauses: false,
        mangled_names: false,
        argument_dependent_lookup: false,
        receiver_first: false,
        optional_brackets: false,
        named_arguments: false,
        by_naming: false,
    };
}

/// What several functions of one name in one scope mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overloads {
    /// They are variants of one function, or signatures of it.
    None,
    /// The arguments choose among those of the nearest class.
    Nearest,
    /// The arguments choose among those of the class and all its ancestors.
    Inherited,
}

/// Which functions are named like `move(from:to:)`, so that a property may share the part before the labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Labels {
    None,
    Methods,
    All,
}

/// What a closure takes from the place where it stands.
#[derive(Clone, Copy, Debug)]
pub struct Closures {
    /// It can stand for an interface with one abstract method.
    pub functional_interfaces: bool,
    /// It has the receiver of the function type that it stands for.
    pub receivers: bool,
    /// As a last argument it goes to the last parameter, past those that can be left out.
    pub trailing: bool,
}

impl Closures {
    pub const DEFAULT: Self = Self { functional_interfaces: false, receivers: false, trailing: false };
}

/// How objects are made.
#[derive(Clone, Copy, Debug)]
pub struct Constructors {
    /// What constructors are called, besides after their class.
    pub names: &'static [&'static str],
    /// A method that has the name of its class is a constructor.
    pub named_after_class: bool,
    /// One with a single parameter converts an argument to its class.
    pub converting: bool,
    /// A class with parameters is a constructor itself, beside those in its body.
    pub primary: bool,
    /// Only a construction reaches a constructor, never a look-up of its name.
    pub unnameable: bool,
    /// Calling a class runs its static [`Protocols::call`] member, if it has one.
    pub factories: bool,
    /// Calling a capitalised name of a library makes an instance, as functions are not spelled so.
    pub capitalised_calls: bool,
}

impl Constructors {
    pub const DEFAULT: Self = Self {
        names: &[],
        named_after_class: false,
        converting: false,
        primary: false,
        unnameable: false,
        factories: false,
        capitalised_calls: true,
    };
}

/// The built-in declarations that have a part in the language itself.
#[derive(Clone, Copy, Debug)]
pub struct Prelude {
    /// The package of the built-in declarations, then the others whose types they describe.
    pub packages: &'static [&'static str],
    /// The type whose members every value has.
    pub root_type: Option<&'static str>,
    /// The generic type that stands for a class itself, as in `type[T]`.
    pub class_type: Option<&'static str>,
    /// The type that gives a tuple its members.
    pub tuple_type: Option<&'static str>,
    /// The type in which an asynchronous function returns its result.
    pub future_type: Option<&'static str>,
    /// The type that holds the remaining arguments, if not the tuple's.
    pub rest_type: Option<&'static str>,
    /// What holds the remaining named arguments.
    pub keywords_type: Option<&'static str>,
    /// The generic type of a pointer, where overloads tell it from its target.
    pub pointer_type: Option<&'static str>,
}

impl Prelude {
    pub const DEFAULT: Self = Self {
        packages: &["builtins"],
        root_type: None,
        class_type: None,
        tuple_type: None,
        future_type: None,
        rest_type: None,
        keywords_type: None,
        pointer_type: None,
    };
}

/// The members that operators go through.
#[derive(Clone, Copy, Debug)]
pub struct Protocols {
    /// Makes an object callable.
    pub call: Option<&'static str>,
    /// What `x[i]` goes through.
    pub index: Option<&'static str>,
    /// Leads to the value on which a missing member is sought next.
    pub deref: Option<&'static str>,
    /// Gives the value of a field that holds an object with this member.
    pub descriptor: Option<&'static str>,
    /// The last step of a loop. A value that lacks it does not pass through it, and has unknown elements.
    pub element: Option<&'static str>,
    /// All the steps of a loop, for a template that loops over a value of this language. A number is a place in a tuple.
    pub iteration: &'static [&'static str],
    /// What runs when a method that the class lacks is called, and when such a field is read.
    pub missing_method: &'static [&'static str],
    pub missing_field: &'static [&'static str],
}

impl Protocols {
    pub const DEFAULT: Self = Self {
        call: None,
        index: None,
        deref: None,
        descriptor: None,
        element: None,
        iteration: &[],
        missing_method: &[],
        missing_field: &[],
    };
}
