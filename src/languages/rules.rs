//! The ways in which languages differ that no query can express.

use crate::model::Visibility;

/// Switches and protocol names for the shared extractor and evaluator.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// The visibility of a top-level definition that does not state one.
    pub top_level: Visibility,
    /// The same for a member of a type.
    pub members: Visibility,
    /// A bare name may be a member of the enclosing class.
    pub implicit_this: bool,
    /// A method's first parameter is its receiver.
    pub receiver_first: bool,
    /// Annotations are ordinary expressions, so a variable may stand for a type.
    pub types_are_values: bool,
    /// An assignment narrows the type of a variable that has a declared one.
    pub assignment_narrows: bool,
    /// No type is ever declared, and by custom a variable is named after its class.
    pub names_suggest_types: bool,
    /// Importers see only what is marked as exported.
    pub explicit_exports: bool,
    /// A file's top-level names belong to a namespace that other files share.
    pub shared_namespaces: bool,
    /// A namespace sees the names of those around it.
    pub nested_namespaces: bool,
    /// A glob import pastes a file's text, and a prototype leads to the definition that a linker would find.
    pub textual_includes: bool,
    /// A method that is named after its class is a constructor, and one with a single parameter converts to it.
    pub named_constructors: bool,
    /// Labels of arguments are part of a function's name, which a property may therefore share.
    pub argument_labels: bool,
    /// Imports do not list their names, so a type that the project lacks comes from one of them.
    pub unlisted_imports: bool,
    /// Only a method that is declared `virtual`, there or further up, can be overridden.
    pub explicit_virtual: bool,
    /// A method can override one of a class, not only one of an interface.
    pub class_overrides: bool,
    /// A module can be passed around like a value, so no function or variable shares its name.
    pub modules_are_values: bool,
    /// A closure can stand for an interface with one abstract method.
    pub functional_interfaces: bool,
    /// Other packages add to the namespaces that the project uses.
    pub open_namespaces: bool,
    /// A type implements each interface whose methods it has. Of inherited members the shallowest counts.
    pub structural_interfaces: bool,
    /// A function with a `@receiver` can be called like a member of that type.
    pub extension_functions: bool,
    /// A closure has the receiver of the function type that it stands for.
    pub closure_receivers: bool,
    /// Functions are spelled like types, so calling an outside name need not make an instance.
    pub capitalised_functions: bool,
    /// Types that differ in their number of type parameters may share a name.
    pub arity_names_types: bool,
    /// A module is declared once, and code names it in full wherever it stands.
    pub global_modules: bool,
    /// Definitions in a row with one name and as many `@item`s are the clauses of one function.
    pub clauses: bool,
    /// A file can be the type of a value.
    pub files_are_types: bool,
    /// A file is a component, which importers get as its default export and can call.
    pub files_are_components: bool,
    /// Of several bases, the last one's members come first.
    pub last_base_first: bool,
    /// The text is prose, and a name in it may mean a symbol of any language.
    pub prose: bool,
    /// A field `name` and a method `getName` stand for each other between the languages of the family.
    pub bean_accessors: bool,
    /// A function that takes no arguments may be called without brackets.
    pub optional_brackets: bool,
    pub overloads: Overloads,
    /// What constructors are called, besides after their class.
    pub constructor_names: &'static [&'static str],
    /// The name under which a module's own value is exported.
    pub default_export: Option<&'static str>,
    /// The package of the built-in declarations, then the others whose types they describe.
    pub standard_packages: &'static [&'static str],
    /// The built-in type whose members every value has.
    pub root_type: Option<&'static str>,
    /// The built-in generic type that stands for a class itself, as in `type[T]`.
    pub class_type: Option<&'static str>,
    /// The built-in type that gives a tuple its members.
    pub tuple_type: Option<&'static str>,
    /// The built-in type in which an asynchronous function returns its result.
    pub future_type: Option<&'static str>,
    /// The built-in type that holds the remaining arguments, if not the tuple's.
    pub rest_type: Option<&'static str>,
    /// The built-in generic type of a pointer, where overloads tell it from its target.
    pub pointer_type: Option<&'static str>,
    /// The member that makes an object callable.
    pub call_member: Option<&'static str>,
    /// The member that `x[i]` goes through.
    pub index_member: Option<&'static str>,
    /// The member that leads to the value on which a missing member is sought next.
    pub deref_member: Option<&'static str>,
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

impl Rules {
    pub const DEFAULT: Self = Self {
        top_level: Visibility::Public,
        members: Visibility::Public,
        implicit_this: false,
        receiver_first: false,
        types_are_values: false,
        assignment_narrows: false,
        names_suggest_types: false,
        explicit_exports: false,
        shared_namespaces: false,
        nested_namespaces: false,
        textual_includes: false,
        named_constructors: false,
        argument_labels: false,
        unlisted_imports: false,
        explicit_virtual: false,
        class_overrides: true,
        modules_are_values: true,
        functional_interfaces: false,
        open_namespaces: false,
        structural_interfaces: false,
        extension_functions: false,
        closure_receivers: false,
        capitalised_functions: false,
        arity_names_types: false,
        global_modules: false,
        clauses: false,
        files_are_types: false,
        files_are_components: false,
        last_base_first: false,
        prose: false,
        bean_accessors: false,
        optional_brackets: false,
        overloads: Overloads::None,
        constructor_names: &[],
        default_export: None,
        standard_packages: &["builtins"],
        root_type: None,
        class_type: None,
        tuple_type: None,
        future_type: None,
        rest_type: None,
        pointer_type: None,
        call_member: None,
        index_member: None,
        deref_member: None,
    };
}
