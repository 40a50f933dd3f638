//! Taking times and sizes.

use std::time::{Duration, Instant};

use anyhow::Result;

pub fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    (work(), started.elapsed())
}

pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort_unstable();
    times[times.len() / 2]
}

/// The median of `runs` times.
pub fn median_of(runs: usize, run: impl FnMut() -> Result<Duration>) -> Result<Duration> {
    Ok(median(std::iter::repeat_with(run).take(runs).collect::<Result<_>>()?))
}

/// One of a process's memory figures, where Linux reports them.
pub fn memory_megabytes(process: &str, figure: &str) -> String {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let line = status.lines().find(|line| line.starts_with(figure));
    match line.and_then(|line| line.split_whitespace().nth(1)?.parse::<f64>().ok()) {
        Some(kilobytes) => format!("{:.1} MB", kilobytes / 1024.0),
        None => "memory unknown".to_owned(),
    }
}

/// How long the threads of a process have run, where Linux reports that.
pub fn processor_time(process: &str) -> Option<Duration> {
    let mut total = Duration::ZERO;
    for thread in std::fs::read_dir(format!("/proc/{process}/task")).ok()? {
        let figures = std::fs::read_to_string(thread.ok()?.path().join("schedstat")).ok()?;
        total += Duration::from_nanos(figures.split_whitespace().next()?.parse().ok()?);
    }
    Some(total)
}
