//! What only C, C++ and Objective-C need: includes, prototypes and linkage.

pub mod include_closure;
mod interop;
mod linkage;
pub mod prototypes;
pub mod selectors;
