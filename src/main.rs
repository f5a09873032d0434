//! The `tql` binary.

mod allocator;

fn main() -> std::process::ExitCode {
    // SAFETY: Nothing has run yet.
    unsafe { allocator::share_with_tree_sitter() };
    tql::cli::main()
}
