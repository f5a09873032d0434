//! Typed indexes into the tables of one file's facts.

use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub u32);

        impl $name {
            /// The first entry of the table, which also stands for "none".
            pub const NONE: Self = Self(0);

            pub fn index(self) -> usize {
                self.0 as usize
            }

            pub fn is_some(self) -> bool {
                self.0 != 0
            }
        }
    )*};
}

ids! {
    /// A name; the first is empty.
    NameId,
    /// A scope; the first is the file's.
    ScopeId,
    /// A declaration; the first is the file.
    DeclId,
    /// An expression; the first is unknown.
    ExprId
}

/// A run of ids in a shared pool.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct List<T> {
    start: u32,
    len: u32,
    item: PhantomData<T>,
}

impl<T> List<T> {
    pub fn append(pool: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Self {
        let start = pool.len() as u32;
        pool.extend(items);
        let len = pool.len() as u32 - start;
        Self { start: if len == 0 { 0 } else { start }, len, item: PhantomData }
    }

    pub fn within(self, pool: &[T]) -> &[T] {
        &pool[self.start as usize..][..self.len as usize]
    }

    pub fn is_empty(self) -> bool {
        self.len == 0
    }
}
