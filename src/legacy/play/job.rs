//! Work done off the interface's thread.
//!
//! Each job has its own channel and stop flag. Dropping the job stops it and closes the channel,
//! so a stale answer cannot arrive.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

/// Tells the event loop that a job has news.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

enum News<T> {
    Report(T),
    Finished,
    Died(String),
}

pub struct Job<T> {
    stop: Arc<AtomicBool>,
    inbox: Receiver<News<T>>,
    is_running: bool,
}

impl<T: Send + 'static> Job<T> {
    /// Runs `work` with the stop flag and a way to report.
    pub fn spawn(
        wake: &Waker,
        work: impl FnOnce(&AtomicBool, &mut dyn FnMut(T)) + Send + 'static,
    ) -> Job<T> {
        let (outbox, inbox) = mpsc::channel();
        let (stop, wake) = (Arc::new(AtomicBool::new(false)), wake.clone());
        let send = move |news| {
            if outbox.send(news).is_ok() {
                wake();
            }
        };
        let (flag, send_failure) = (stop.clone(), send.clone());
        let run = move || {
            let outcome = catch_unwind(AssertUnwindSafe(|| {
                work(&flag, &mut |report| send(News::Report(report)))
            }));
            send(
                outcome
                    .map_or_else(|panic| News::Died(panic_message(&*panic)), |()| News::Finished),
            );
        };
        if let Err(error) = thread::Builder::new().spawn(run) {
            send_failure(News::Died(error.to_string()));
        }
        Job { stop, inbox, is_running: true }
    }

    /// Asks for the best answer so far.
    pub fn hurry(&self) {
        self.stop.store(true, Relaxed);
    }

    /// False once its end has been collected.
    pub fn is_running(&self) -> bool {
        self.is_running
    }

    /// What it has reported since the last call, or why it died.
    pub fn collect(&mut self) -> Result<Vec<T>, String> {
        self.collect_within(Duration::ZERO)
    }

    /// Waits up to `patience` for the first news.
    pub fn collect_within(&mut self, patience: Duration) -> Result<Vec<T>, String> {
        let mut reports = Vec::new();
        for news in self.inbox.recv_timeout(patience).into_iter().chain(self.inbox.try_iter()) {
            match news {
                News::Report(report) => reports.push(report),
                News::Finished => self.is_running = false,
                News::Died(cause) => {
                    self.is_running = false;
                    return Err(format!("The computer's thinking failed: {cause}"));
                }
            }
        }
        Ok(reports)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.stop.store(true, Relaxed);
    }
}

fn panic_message(panic: &(dyn std::any::Any + Send)) -> String {
    let text = panic
        .downcast_ref::<String>()
        .map(String::as_str)
        .or_else(|| panic.downcast_ref::<&str>().copied());
    text.unwrap_or("unknown cause").to_owned()
}
