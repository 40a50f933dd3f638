use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;
use std::time::Duration;

use crate::play::workers::{Job, Workers};

fn workers() -> Workers {
    Workers::new(Arc::new(|| {}))
}

#[test]
fn a_job_that_crashes_is_reported() {
    let workers = workers();
    let mut job: Job<()> = workers.spawn(|_| panic!("out of ideas"));
    assert!(job.wait(Duration::MAX));
    assert_eq!(job.collect().unwrap_err().0, "out of ideas");
}

#[test]
fn no_thread_outlives_the_workers_and_every_errand_is_done_in_order() {
    let workers = workers();
    let (sender, done) = mpsc::channel();
    for number in 0..20 {
        let sender = sender.clone();
        workers.io_job(move || sender.send(number));
    }
    let _endless = workers.spawn(move |stop| {
        while !stop.load(Relaxed) {
            std::thread::yield_now();
        }
        drop(sender);
    });
    drop(workers);
    assert!(done.try_iter().eq(0..20));
    assert_eq!(done.try_recv(), Err(mpsc::TryRecvError::Disconnected));
}
