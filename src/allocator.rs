//! The memory allocator of the binary and the benchmarks. The library leaves that choice to its user.

use libmimalloc_sys::{mi_calloc, mi_free, mi_malloc, mi_realloc};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Has tree-sitter, which allocates for each node, use the same allocator.
///
/// # Safety
///
/// No other thread may be running, and tree-sitter must not have been used yet.
pub unsafe fn share_with_tree_sitter() {
    let allocator = tree_sitter::Allocator { malloc: mi_malloc, calloc: mi_calloc, realloc: mi_realloc, free: mi_free };
    // SAFETY: The four are one family, and the caller vouches for the moment.
    unsafe { tree_sitter::set_allocator(Some(allocator)) }
}
