//! Paths as people type them.

use std::path::{PathBuf, is_separator};

/// A path as it is typed, or dropped on a terminal: perhaps quoted, perhaps from `~`.
pub fn expand(typed: &str) -> PathBuf {
    let typed = typed.trim().trim_matches(['\'', '"']);
    let from_home = typed.strip_prefix('~').and_then(|rest| rest.strip_prefix(is_separator));
    match (from_home, std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => typed.into(),
    }
}
