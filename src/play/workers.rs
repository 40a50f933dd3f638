//! Work done off the thread that answers keys.
//!
//! Each job has its own reports and stop flag. Dropping the job stops it and drops its reports,
//! so a stale answer cannot arrive. The threads belong to `Workers`, which ends them with itself.

use std::any::Any;
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

/// How long an ending program waits for its threads. Only a disk that hangs needs it all.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(2);

/// Tells whoever is waiting for keys that a job has news.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

type Task = Box<dyn FnOnce() + Send>;

/// A job's panic, or the reason that it could not start.
#[derive(Clone, Debug)]
pub struct Crash(pub String);

pub struct Job<T> {
    stop: Arc<AtomicBool>,
    /// Not a channel, since each type of channel adds much to the time that the crate takes to compile.
    reports: Arc<Mutex<Vec<T>>>,
    end: Receiver<Result<(), Crash>>,
    crash: Option<Crash>,
    is_running: bool,
}

impl<T> Job<T> {
    /// Asks for the best answer so far.
    pub fn request_stop(&self) {
        self.stop.store(true, Relaxed);
    }

    /// False once its end has been noticed.
    pub fn is_running(&self) -> bool {
        self.is_running
    }

    /// Blocks until it ends, or for `timeout` at most. Says whether it has ended.
    pub fn wait(&mut self, timeout: Duration) -> bool {
        if self.is_running {
            self.crash = match self.end.recv_timeout(timeout) {
                Ok(outcome) => outcome.err(),
                Err(RecvTimeoutError::Disconnected) => {
                    Some(Crash("no thread could be started".to_owned()))
                }
                Err(RecvTimeoutError::Timeout) => return false,
            };
            self.is_running = false;
        }
        true
    }

    /// What it has reported since the last call. It never blocks.
    pub fn collect(&mut self) -> Result<Vec<T>, Crash> {
        self.wait(Duration::ZERO);
        match self.crash.take() {
            Some(crash) => Err(crash),
            None => Ok(std::mem::take(&mut self.reports.lock())),
        }
    }

    /// The last of what `collect` gives: the answer, for a job that has one.
    pub fn latest(&mut self) -> Result<Option<T>, Crash> {
        Ok(self.collect()?.pop())
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.request_stop();
    }
}

pub struct Workers {
    wake: Waker,
    threads: RefCell<Vec<Worker>>,
    /// The queue of the I/O thread, once there is one.
    io_jobs: RefCell<Option<Sender<Task>>>,
}

struct Worker {
    thread: thread::JoinHandle<()>,
    stop: Arc<AtomicBool>,
    /// Nothing is ever sent. It closes when the thread ends, which can be awaited with a time limit.
    is_alive: Receiver<()>,
}

impl Workers {
    pub fn new(wake: Waker) -> Workers {
        Workers { wake, threads: RefCell::default(), io_jobs: RefCell::default() }
    }

    /// Runs `work` on a thread of its own, with the stop flag and a way to report.
    pub fn stream<T: Send + 'static>(
        &self,
        work: impl FnOnce(&AtomicBool, &mut (dyn FnMut(T) + Send)) + Send + 'static,
    ) -> Job<T> {
        let (job, task) = self.prepare(work);
        self.start_thread(task, job.stop.clone());
        job
    }

    /// Like `stream`, for work with one answer.
    pub fn spawn<T: Send + 'static>(
        &self,
        work: impl FnOnce(&AtomicBool) -> T + Send + 'static,
    ) -> Job<T> {
        self.stream(|stop, report| report(work(stop)))
    }

    /// For short work on our own files. I/O jobs run one at a time and in order, so each sees
    /// what earlier ones wrote, and they are done even if their jobs are dropped.
    pub fn io_job<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Job<T> {
        let (job, task) = self.prepare(|_, report| report(work()));
        let mut io_jobs = self.io_jobs.borrow_mut();
        let queue = io_jobs.get_or_insert_with(|| {
            let (queue, tasks) = mpsc::channel::<Task>();
            let do_all = move || {
                for task in tasks {
                    task();
                }
            };
            self.start_thread(Box::new(do_all), Arc::default());
            queue
        });
        // If no thread takes it, the job finds its channel closed and says so.
        queue.send(task).ok();
        job
    }

    /// Like `stream`, for long reading that must see what the I/O jobs so far will write.
    pub fn stream_after_io<T: Send + 'static>(
        &self,
        work: impl FnOnce(&AtomicBool, &mut (dyn FnMut(T) + Send)) + Send + 'static,
    ) -> Job<T> {
        let mut earlier = self.io_job(|| ());
        self.stream(move |stop, report| {
            earlier.wait(Duration::MAX);
            work(stop, report);
        })
    }

    fn prepare<T: Send + 'static>(
        &self,
        work: impl FnOnce(&AtomicBool, &mut (dyn FnMut(T) + Send)) + Send + 'static,
    ) -> (Job<T>, Task) {
        let (ended, end) = mpsc::channel();
        let job = Job {
            stop: Arc::default(),
            reports: Arc::default(),
            end,
            crash: None,
            is_running: true,
        };
        let (stop, reports, wake) =
            (job.stop.clone(), Arc::downgrade(&job.reports), self.wake.clone());
        let task = move || {
            let mut report = |report| {
                if let Some(reports) = reports.upgrade() {
                    reports.lock().push(report);
                    wake();
                }
            };
            if ended.send(catch_panic(|| work(&stop, &mut report))).is_ok() {
                wake();
            }
        };
        (job, Box::new(task))
    }

    fn start_thread(&self, task: Task, stop: Arc<AtomicBool>) {
        let (alive, is_alive) = mpsc::channel();
        let started = thread::Builder::new().spawn(move || {
            task();
            drop(alive);
        });
        let mut threads = self.threads.borrow_mut();
        threads.retain(|worker| !worker.thread.is_finished());
        threads.extend(started.map(|thread| Worker { thread, stop, is_alive }));
    }

    /// Stops every job, lets the I/O jobs finish, and joins the threads. False if one is stuck in
    /// the system, as on a disk that hangs; that one is left for the end of the process.
    pub fn finish(&self) -> bool {
        self.io_jobs.take();
        let threads = self.threads.take();
        for worker in &threads {
            worker.stop.store(true, Relaxed);
        }
        let started = Instant::now();
        let mut have_all_ended = true;
        for worker in threads {
            match worker.is_alive.recv_timeout(SHUTDOWN_TIMEOUT.saturating_sub(started.elapsed())) {
                Err(RecvTimeoutError::Timeout) => have_all_ended = false,
                _ => drop(worker.thread.join()),
            }
        }
        have_all_ended
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.finish();
    }
}

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Maps `items` in parallel, and keeps their order.
pub fn on_all_cores<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let waiting = parking_lot::Mutex::new(items.iter().enumerate());
    let next = || waiting.lock().next();
    let share =
        || std::iter::from_fn(next).map(|(place, item)| (place, work(item))).collect::<Vec<_>>();
    let mut done: Vec<(usize, R)> = thread::scope(|scope| {
        let threads: Vec<_> = (0..cores().min(items.len())).map(|_| scope.spawn(share)).collect();
        threads
            .into_iter()
            .flat_map(|thread| {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
            .collect()
    });
    done.sort_by_key(|&(place, _)| place);
    done.into_iter().map(|(_, result)| result).collect()
}

/// Runs `work` here and now, and makes a value of its panic.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, Crash> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| crash_of(&*panic))
}

fn crash_of(panic: &(dyn Any + Send)) -> Crash {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let message = formatted.or_else(|| panic.downcast_ref::<&str>().copied());
    Crash(message.unwrap_or("unknown cause").to_owned())
}
