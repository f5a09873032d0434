//! Files beside the snapshot, for results that are costly and only some queries need.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Graph, codec};

/// Named values in a project's cache folder. One that is damaged, or from another build of tql, reads as absent.
#[derive(Clone, Debug)]
pub struct SideCache {
    folder: Option<PathBuf>,
    recipe: u64,
}

impl SideCache {
    /// What the name of a cache file starts with until it is whole, so that those of ended processes can be removed.
    pub const TEMPORARY: &str = "unfinished-";

    /// Without a folder, nothing is kept.
    pub fn new(folder: Option<&Path>, graph: &Graph) -> Self {
        Self { folder: folder.map(Path::to_owned), recipe: graph.base.header.recipe }
    }

    pub fn load<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        let bytes = fs::read(self.folder.as_ref()?.join(name)).ok()?;
        let (checksum, encoded) = bytes.split_first_chunk()?;
        let encoded = (*checksum == self.checksum(encoded)).then_some(encoded)?;
        codec::decode(encoded)
    }

    /// Replaces the value in one step. If that fails, the value is only worked out again.
    pub fn store(&self, name: &str, value: &impl Serialize) {
        let write = |folder: &Path| -> io::Result<()> {
            let encoded = codec::encode(value);
            let mut file = tempfile::Builder::new().prefix(Self::TEMPORARY).tempfile_in(folder)?;
            file.write_all(&self.checksum(&encoded))?;
            file.write_all(&encoded)?;
            file.persist(folder.join(name))?;
            Ok(())
        };
        let _ = self.folder.as_deref().map(write);
    }

    fn checksum(&self, bytes: &[u8]) -> [u8; 8] {
        xxh3_64_with_seed(bytes, self.recipe).to_le_bytes()
    }
}
