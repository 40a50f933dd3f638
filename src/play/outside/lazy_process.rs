//! A program that is started when it is needed.

use parking_lot::Mutex;

use crate::play::failure::Failure;

pub struct LazyProcess<T>(Mutex<Option<T>>);

impl<T> Default for LazyProcess<T> {
    fn default() -> LazyProcess<T> {
        LazyProcess(Mutex::new(None))
    }
}

impl<T> LazyProcess<T> {
    /// A failure ends the program, so the next try starts afresh, with any changes to its files.
    pub fn with<R>(
        &self,
        start: impl FnOnce() -> Result<T, Failure>,
        work: impl FnOnce(&mut T) -> Result<R, Failure>,
    ) -> Result<R, Failure> {
        let mut slot = self.0.lock();
        let mut running = slot.take().map_or_else(start, Ok)?;
        let result = work(&mut running)?;
        *slot = Some(running);
        Ok(result)
    }
}
