//! What is kept on disk: games, settings, progress and results.

mod append_log;
mod drafts;
pub mod files;
mod folders;
pub mod games;
pub mod pdn_file;
pub mod progress;
pub mod results;
pub mod settings;
mod splice;
pub mod tablebase;

pub use folders::Folders;
