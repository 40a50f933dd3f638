//! Running other people's programs, which may hang, flood, exit or start programs of their own.

mod family;
mod log;
mod patience;
mod process;
mod standby;

pub use log::Log;
pub use patience::{Allowance, Wait};
pub use process::Process;
pub use standby::Standby;
