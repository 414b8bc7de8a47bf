//! Shows a check or a scan as it goes.

use std::sync::{Mutex, MutexGuard, PoisonError};

use check::Observer;
use indicatif::ProgressBar;

use crate::inert::Inert;
use crate::terminal;

/// A shorter run ends before a bar could be read.
const OBJECTS_FOR_PROGRESS_BAR: usize = 500;

#[derive(Default)]
pub struct Progress(Mutex<Option<ProgressBar>>);

impl Progress {
    fn bar(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn finish(&self) {
        self.bar().take().inspect(|bar| bar.finish_and_clear());
    }
}

impl Observer for Progress {
    fn warn(&self, message: &str) {
        terminal::warn(message);
    }

    fn start(&self, objects: usize) {
        if objects >= OBJECTS_FOR_PROGRESS_BAR {
            *self.bar() = Some(terminal::progress_bar(objects));
        }
    }

    fn reading(&self, resource: &str, objects: usize) {
        let mut bar = self.bar();
        let bar = bar.get_or_insert_with(|| terminal::progress_bar(objects));
        let resource = Inert(resource).to_string();
        if bar.message() != resource {
            bar.reset();
        }
        bar.set_length(objects as u64);
        bar.set_message(resource);
    }

    fn advance(&self) {
        self.bar().as_ref().inspect(|bar| bar.inc(1));
    }
}
