//! The log. A thread of its own writes it, so a reader that pauses holds up no request and no stop.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use crate::inert::Inert;

/// So many lines wait for the reader. Further ones are counted and dropped.
const MAX_WAITING_LINES: usize = 4096;

/// A client chooses the names that are logged.
const MAX_LINE_CHARS: usize = 2000;

/// How long the end of the program waits for the last lines to be read.
const LAST_LINES_TIMEOUT: Duration = Duration::from_secs(1);

/// Dropping it writes the lines that still wait.
pub struct Log {
    queue: Queue,
    ended: Receiver<()>,
}

#[derive(Clone)]
struct Queue {
    /// `None` ends the log.
    lines: SyncSender<Option<String>>,
    dropped: Arc<AtomicUsize>,
}

impl Log {
    pub fn start() -> io::Result<Self> {
        let (lines, waiting) = mpsc::sync_channel(MAX_WAITING_LINES);
        let queue = Queue { lines, dropped: Arc::default() };
        let (end, ended) = mpsc::channel();
        let dropped = queue.dropped.clone();
        thread::Builder::new().name("log".into()).spawn(move || {
            write_out(&waiting, &dropped);
            drop(end);
        })?;
        let writer = queue.clone();
        tracing_subscriber::fmt().with_writer(move || writer.clone()).with_target(false).init();
        Ok(Self { queue, ended })
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        self.queue.lines.try_send(None).ok();
        self.ended.recv_timeout(LAST_LINES_TIMEOUT).ok();
    }
}

fn write_out(waiting: &Receiver<Option<String>>, dropped: &AtomicUsize) {
    while let Ok(Some(line)) = waiting.recv() {
        let mut text = format!("{}\n", Inert(line));
        if let count @ 1.. = dropped.swap(0, Ordering::Relaxed) {
            text += &format!("WARN dropped {count} lines, since the log was not read in time\n");
        }
        // With standard error gone there is nobody left to tell.
        io::stderr().write_all(text.as_bytes()).ok();
    }
}

/// Each write is one whole line.
impl Write for Queue {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let line = String::from_utf8_lossy(bytes).trim_end().chars().take(MAX_LINE_CHARS).collect();
        if self.lines.try_send(Some(line)).is_err() {
            self.dropped.fetch_add(1, Ordering::Relaxed);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
