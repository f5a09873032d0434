//! Stopping work from another thread, and seeing how far it is.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// A handle on running work, shared by all its clones.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    requested: Arc<AtomicBool>,
    deadline: Option<Instant>,
    task: Arc<Mutex<Task>>,
}

/// A long part of the work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Task {
    /// What is done, such as `reading`.
    pub action: &'static str,
    /// What is counted, such as `commits`.
    pub unit: &'static str,
    pub done: usize,
    pub total: usize,
}

impl Cancel {
    pub fn cancel(&self) {
        self.requested.store(true, Ordering::Relaxed);
    }

    /// Withdraws the request, so that one handle can serve query after query.
    pub fn reset(&self) {
        self.requested.store(false, Ordering::Relaxed);
        *self.latest() = Task::default();
    }

    /// A clone that also counts as cancelled once `limit` has passed.
    pub fn within(&self, limit: Duration) -> Self {
        let deadline = Instant::now().checked_add(limit).into_iter().chain(self.deadline).min();
        Self { deadline, ..self.clone() }
    }

    pub fn is_cancelled(&self) -> bool {
        self.requested.load(Ordering::Relaxed) || self.is_overdue()
    }

    pub fn is_overdue(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }

    /// The task that was begun last, until all of it is done.
    pub fn task(&self) -> Option<Task> {
        Some(*self.latest()).filter(|task| task.done < task.total)
    }

    pub(crate) fn begin(&self, action: &'static str, total: usize, unit: &'static str) {
        *self.latest() = Task { action, unit, done: 0, total };
    }

    pub(crate) fn advance(&self, done: usize) {
        self.latest().done += done;
    }

    fn latest(&self) -> MutexGuard<'_, Task> {
        self.task.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
