//! What someone who reads the code should see: the symbols and lines behind `explore`, `context` and their like.

mod aside;
mod context;
mod explore;
mod explore_ranking;
mod flow;
mod outline;
mod overview;
mod sources;
mod steps;
mod surroundings;

pub use context::{Neighbours, TEST_DEPTH, neighbours};
pub use explore::{BlastRadius, blast_radius};
pub use explore_ranking::{CANDIDATES, Call, Exploration, explore};
pub use outline::outline;
pub use overview::{Folder, Overview, overview};
pub use sources::{Sources, without_long_doc};
pub use surroundings::{Covering, resources};
