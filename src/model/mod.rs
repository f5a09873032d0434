//! The vocabulary that every layer shares: symbols, sites and the keys that tie files together.

mod cancel;
mod key;
mod origin;
mod route;
mod site;
mod skip;
mod symbol;
mod text;
mod word;

pub use cancel::{Cancel, Task};
pub use key::Key;
pub use origin::Origin;
pub use route::{
    ANY_METHOD, Endpoint, METHOD_OPTION, METHODS, UNKNOWN_ADDRESS, join_route, method_in, names_address, split_method,
};
pub use site::{Alias, Branches, EdgeKind, Evidence, External, FOLLOWED, Site, SiteFlags, Target, is_open, site_keys};
pub use skip::{Reason, Skip, TEXT};
pub use symbol::{FileId, Kind, Marks, Metrics, Position, Symbol, SymbolRef, Visibility};
pub use text::{clip, name_parts};
pub use word::{Form, Word, is_compound};
