//! Stopping work from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// A request to stop, shared by all its clones.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    requested: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl Cancel {
    pub fn cancel(&self) {
        self.requested.store(true, Ordering::Relaxed);
    }

    /// Withdraws the request, so that one handle can serve query after query.
    pub fn reset(&self) {
        self.requested.store(false, Ordering::Relaxed);
    }

    /// A clone that also counts as cancelled once `limit` has passed.
    pub fn within(&self, limit: Duration) -> Self {
        let deadline = Instant::now().checked_add(limit).into_iter().chain(self.deadline).min();
        Self { requested: self.requested.clone(), deadline }
    }

    pub fn is_cancelled(&self) -> bool {
        self.requested.load(Ordering::Relaxed) || self.is_overdue()
    }

    pub fn is_overdue(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }
}
