//! tql parses a repository into a graph of symbols and edges, and answers TQL queries over it.

pub mod analysis;
pub mod answer;
pub mod cli;
pub mod diagram;
pub mod engine;
pub mod extract;
pub mod facts;
pub mod history;
pub mod index;
pub mod languages;
pub mod model;
pub mod query;
pub mod render;
pub mod resolve;
pub mod snapshot;
pub mod syntax;
pub mod workspace;
