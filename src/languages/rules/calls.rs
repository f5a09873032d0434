//! How a call finds what it runs.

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
