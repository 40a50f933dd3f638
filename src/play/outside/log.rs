//! The last lines that a program has printed.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::engine::text::sanitized;

const MOST_LINES: usize = 500;
const LONGEST_LINE: usize = 400;
const TAB: &str = "    ";

/// A handle: its clones share the lines.
#[derive(Clone, Default)]
pub struct Log(Arc<Mutex<VecDeque<String>>>);

impl Log {
    pub fn add(&self, line: &str) {
        let start: String = line.chars().take(LONGEST_LINE).collect();
        let line = sanitized(strip_ansi_escapes::strip_str(start.replace('\t', TAB)).trim_end());
        let mut lines = self.0.lock();
        if lines.len() == MOST_LINES {
            lines.pop_front();
        }
        lines.push_back(line);
    }

    /// Oldest first, with nothing that a terminal would obey.
    pub fn lines(&self) -> Vec<String> {
        self.0.lock().iter().cloned().collect()
    }

    /// Like `lines`, and it leaves the log empty.
    pub fn take(&self) -> Vec<String> {
        self.0.lock().drain(..).collect()
    }
}
