//! How the parts of a project hang together: the detours between them, and the cycles among folders.

pub mod detours;
mod feedback;
pub mod folders;
