//! Compiles the C files, and gives this build its identity.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    let headers = std::env::var_os("DEP_TREE_SITTER_INCLUDE").expect("tree-sitter says where its headers are");
    let headers = Path::new(&headers);
    let mut build = cc::Build::new();
    build.std("c11").opt_level(3).includes([headers, &headers.with_file_name("src")]);
    build.files(["src/syntax/dense.c", "src/syntax/flatten.c"]).compile("syntax");
    identify()
}

/// Hashes the sources and features into `TQL_BUILD`, so that no build of tql reads an index that a different one wrote.
fn identify() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    std::env::var_os("CARGO_CFG_FEATURE").hash(&mut hasher);
    for input in ["src", "grammar-queries", "Cargo.lock"].map(Path::new).into_iter().filter(|input| input.exists()) {
        println!("cargo::rerun-if-changed={}", input.display());
        hash(input, &mut hasher)?;
    }
    println!("cargo::rustc-env=TQL_BUILD={:016x}", hasher.finish());
    Ok(())
}

fn hash(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_dir() {
        let mut entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        entries.sort();
        return entries.iter().try_for_each(|entry| hash(entry, hasher));
    }
    // An editor's lock file may be a link to nowhere.
    fs::read(path).ok().hash(hasher);
    Ok(())
}
