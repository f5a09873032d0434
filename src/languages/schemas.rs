//! Protocol Buffers and GraphQL: outlines, whose methods and fields packs link to the code that serves and asks for them.

use super::modules::file_above;
use super::{Depth, Import, Language, Located, Modules, Project};

pub static PROTOBUF: Language = Language {
    depth: Depth::Outline,
    extensions: &["proto"],
    queries: &["protobuf"],
    modules: &Protos,
    ..Language::new("protobuf", grammar!("protobuf", tree_sitter_proto::LANGUAGE))
};

pub static GRAPHQL: Language = Language {
    depth: Depth::Outline,
    extensions: &["graphql", "graphqls", "gql"],
    queries: &["graphql"],
    ..Language::new("graphql", grammar!("graphql", tree_sitter_graphql::LANGUAGE))
};

/// A path starts at a folder that only the build knows, which mostly lies above the importer.
struct Protos;

impl Modules for Protos {
    fn locate(&self, project: &dyn Project, &Import { path, from, .. }: &Import) -> Vec<Located> {
        let outside = || Located::outside(&path.trim_end_matches(".proto").replace('/', "."), "google");
        file_above(project, from, path).or_else(|| path.starts_with("google/").then(outside)).into_iter().collect()
    }
}
