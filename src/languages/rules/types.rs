//! What a type is, has and inherits.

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

    /// Whether `x(i)` is how an element is written.
    pub fn indexes_by_call(&self) -> bool {
        self.call.is_some() && self.call == self.index
    }
}
