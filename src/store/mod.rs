//! What is kept on disk: games, settings, progress and results.

mod append_log;
mod drafts;
pub mod files;
mod folders;
pub mod games;
pub mod pdn_file;
pub mod progress;
pub mod results;
mod seating;
pub mod settings;
pub mod settings_file;
mod splice;
pub mod tablebase;
#[cfg(test)]
mod tests;

pub use folders::Folders;
