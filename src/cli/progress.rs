//! A progress bar for indexing and for long queries, on terminals only.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::engine::{Cancel, Task};

/// Fewer files than this are done before a bar could be read.
const WORTH_SHOWING: usize = 200;
/// How often a running query is looked at. A quicker one shows no bar.
const GLANCE: Duration = Duration::from_millis(300);

#[derive(Clone, Default)]
pub struct Progress(Arc<Mutex<Option<ProgressBar>>>);

impl Progress {
    /// What the engine is to call as files get done.
    pub fn listener(&self) -> Option<Arc<dyn Fn(usize, usize) + Send + Sync>> {
        let progress = self.clone();
        let listener = move |done, total| {
            if total >= WORTH_SHOWING {
                progress.show(Task { action: "indexing", unit: "files", done, total });
            }
        };
        io::stderr().is_terminal().then(|| Arc::new(listener) as _)
    }

    /// Runs `work`, and clears the bar that it may have drawn.
    pub fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        let result = work();
        self.clear();
        result
    }

    /// The same for a request, whose tasks are seen through its `handle`.
    pub fn watching<T>(&self, handle: &Cancel, work: impl FnOnce() -> T) -> T {
        if !io::stderr().is_terminal() {
            return work();
        }
        self.during(|| {
            thread::scope(|scope| {
                let (_running, end) = mpsc::channel::<()>();
                scope.spawn(move || {
                    while end.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout) {
                        handle.task().into_iter().for_each(|task| self.show(task));
                    }
                });
                work()
            })
        })
    }

    pub fn clear(&self) {
        if let Some(bar) = self.0.lock().unwrap_or_else(PoisonError::into_inner).take() {
            bar.finish_and_clear();
        }
    }

    fn show(&self, Task { action, unit, done, total }: Task) {
        let (mut bar, done, total) = (self.0.lock().unwrap_or_else(PoisonError::into_inner), done as u64, total as u64);
        if let Some(former) = bar.take_if(|bar| bar.prefix() != action || bar.length() != Some(total)) {
            former.finish_and_clear();
        }
        let bar = bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{prefix} {bar:30} {pos}/{len} {msg}").expect("a valid template");
            ProgressBar::new(total).with_style(style).with_prefix(action).with_message(unit)
        });
        bar.set_position(bar.position().max(done));
    }
}
