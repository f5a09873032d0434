//! What one file writes about web routes. The link phase puts addresses, handlers and guards together from it.

use serde::{Deserialize, Serialize};

use super::{DeclId, Expr, ExprId, Facts, NameId, Port, Traits, Use};
use crate::model::{Branches, Position};

/// The channel on which routes provide their addresses, each under one of its plain segments or else under nothing.
pub const HTTP: &str = "http";
/// The channel on which they provide their names.
pub const ROUTE_NAME: &str = "route-name";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Routing {
    /// In the order of their declarations.
    pub routes: Vec<Route>,
    pub mounts: Vec<Mount>,
    pub filters: Vec<Filter>,
    pub requests: Vec<Request>,
    /// The calls that pass what may be an address: to a wrapper around a client, or as a prefix for routes. Each is an
    /// [`Expr::Apply`] of the callee to its arguments as texts.
    pub passings: Vec<Use>,
    /// The texts that configuration gives a name. Where one is a prefix, its `members` are the paths that it spares.
    pub properties: Vec<Port>,
}

/// Where something is attached, as far as its own file tells.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Place {
    /// A variable or a parameter that other code may mount.
    pub router: ExprId,
    /// The declaration that it stands in or on, which counts where there is no router.
    pub holder: DeclId,
    /// The texts that it adds to the address, outermost first.
    pub path: Vec<ExprId>,
    /// What qualifies the names of the routes below it.
    pub namespaces: Vec<NameId>,
    pub guards: Vec<Guard>,
    /// `GLOBAL` takes no prefix, `ABSTRACT` surely has one, and `OPTIONAL` gives way to one that is given later.
    pub traits: Traits,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Route {
    pub decl: DeclId,
    pub method: NameId,
    pub place: Place,
    /// A function, perhaps within wrappers, or a controller.
    pub handler: ExprId,
    /// The members of a controller that serve it.
    pub actions: Vec<NameId>,
    /// A call of the handler with any arguments, where that is a plain name.
    pub call: Option<Use>,
    /// The properties that hold its application's prefixes and conventions.
    pub properties: Vec<NameId>,
    /// What conventions call its action, if not by the handler's name.
    pub alias: NameId,
    pub position: Position,
}

/// Gives a place to the routes of a router, a function, a class or a file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mount {
    pub place: Place,
    pub child: Child,
    pub branches: Branches,
    pub position: Position,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Child {
    /// The place's holder, which states its own prefix.
    Holder,
    Value(ExprId),
    /// The parameter of `callee` that is handed a router.
    Parameter {
        callee: ExprId,
        index: u32,
    },
}

/// Something that runs before a handler.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Guard {
    pub name: NameId,
    /// None where the name is a text, which may stand for a member of the controller.
    pub value: ExprId,
    /// The members that run, if the value is a class.
    pub actions: Vec<NameId>,
    /// If there is one, the path below which it applies.
    pub under: Vec<ExprId>,
    /// Whether it takes away the guard of its name.
    pub is_lifted: bool,
}

/// A guard that is written on a handler, a controller or the type of a handler's parameter.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Filter {
    pub on: DeclId,
    /// If there is one, the guard that stands for this one and others, wherever a route names it.
    pub group: NameId,
    pub guard: Guard,
    /// The actions that it is limited to, and those that it spares.
    pub only: Vec<NameId>,
    pub except: Vec<NameId>,
    /// The only HTTP methods that it lets through, if it says so.
    pub methods: Vec<NameId>,
    /// `HIDDEN` lifts an earlier guard of its name, and `TRANSPARENT` brings the guard's own filters along.
    pub traits: Traits,
}

/// A request to a route, by its address or else by its name.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Request {
    pub method: NameId,
    /// A text that may state another method.
    pub verb: ExprId,
    /// Its router is the client, which may state a base address.
    pub place: Place,
    pub name: NameId,
    /// The call of a helper such as `story_path`, which is no request if the project defines that name.
    pub rival: ExprId,
    pub branches: Branches,
    pub position: Position,
}

impl Routing {
    /// Whether it gives a place to something that another file may define.
    pub fn mounts_others(&self) -> bool {
        self.mounts.iter().any(|mount| !matches!(mount.child, Child::Holder))
    }
}

impl Facts {
    /// What an expression says, if it is one piece of text.
    pub fn text(&self, id: ExprId) -> Option<&str> {
        if let Expr::Text(text) = self.expr(id) { Some(self.name(text)) } else { None }
    }
}
