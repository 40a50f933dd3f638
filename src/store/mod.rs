//! What is kept on disk: games, settings and progress.

mod drafts;
pub mod files;
mod folders;
pub mod games;
pub mod progress;
mod seating;
pub mod settings;
pub mod settings_file;
#[cfg(test)]
mod tests;

pub use folders::Folders;
