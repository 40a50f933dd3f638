//! Running other people's programs, which may hang, flood, exit or start programs of their own.

mod lazy_process;
mod log;
mod process;
mod process_group;
mod timeouts;

pub use lazy_process::LazyProcess;
pub use log::Log;
pub use process::Process;
pub use timeouts::{Timeouts, Wait};
