//! What is kept on disk: games, settings, people, progress, results and tablebases, and other people's files.

mod append_log;
pub mod disk;
pub mod files;
mod folders;
mod forms;
pub mod games;
pub mod match_file;
pub mod pdn_file;
pub mod people;
pub mod progress;
pub mod results;
pub mod settings;
pub mod spreadsheet;
pub mod submissions;
pub mod tablebase;
#[cfg(test)]
pub mod tests;

pub use folders::Folders;
