//! A progress bar for indexing, on terminals only.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, PoisonError};

use indicatif::{ProgressBar, ProgressStyle};

/// Fewer files than this are done before a bar could be read.
const WORTH_SHOWING: usize = 200;

#[derive(Clone, Default)]
pub struct Progress(Arc<Mutex<Option<ProgressBar>>>);

impl Progress {
    /// What the engine is to call as files get done.
    pub fn listener(&self) -> Option<Arc<dyn Fn(usize, usize) + Send + Sync>> {
        let progress = self.clone();
        io::stderr().is_terminal().then(|| Arc::new(move |done, total| progress.advance(done, total)) as _)
    }

    /// Runs `work`, and clears the bar that it may have drawn.
    pub fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        let result = work();
        self.clear();
        result
    }

    pub fn clear(&self) {
        if let Some(bar) = self.0.lock().unwrap_or_else(PoisonError::into_inner).take() {
            bar.finish_and_clear();
        }
    }

    fn advance(&self, done: usize, total: usize) {
        if total < WORTH_SHOWING {
            return;
        }
        let mut bar = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let bar = bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("indexing {bar:30} {pos}/{len} files").expect("a valid template");
            ProgressBar::new(total as u64).with_style(style)
        });
        bar.set_position(bar.position().max(done as u64));
    }
}
