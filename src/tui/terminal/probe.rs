//! Finding out whether the terminal can show images. Only its own answer counts.

use std::time::{Duration, Instant};

use crossterm::terminal::{WindowSize, window_size};
use ratatui::layout::Size;

use super::graphics;

/// An answer that came after the terminal was given back would be typed at the shell.
const ANSWER_TIME: Duration = Duration::from_millis(500);
/// In pixels. A size outside these is a mistake.
const CELL_SIDES: std::ops::RangeInclusive<u16> = 4..=256;

#[derive(Clone, Copy, PartialEq)]
pub enum Support {
    Unasked,
    Asked(Instant),
    Confirmed,
    No,
}

impl Support {
    pub fn after(self, answer: &str) -> Support {
        match self {
            Support::Asked(_) | Support::Confirmed if graphics::is_yes(answer) => {
                Support::Confirmed
            }
            _ => Support::No,
        }
    }

    /// How much longer an answer should be waited for, before the terminal is given back.
    pub fn grace(self) -> Duration {
        match self {
            Support::Asked(when) => ANSWER_TIME.saturating_sub(when.elapsed()),
            _ => Duration::ZERO,
        }
    }
}

/// In pixels, if the terminal tells.
pub fn cell_size() -> Option<Size> {
    let WindowSize { rows, columns, width, height } = window_size().ok()?;
    Some(Size::new(cell_side(width, columns)?, cell_side(height, rows)?))
}

/// Konsole counts the part of a cell that is left over at the window's edge. Where that leaves a
/// doubt, the smaller size is safe: an image then cannot spill into the next cell.
fn cell_side(pixels: u16, cells: u16) -> Option<u16> {
    let side = match pixels.checked_rem(cells)? {
        0 => pixels / cells,
        _ => pixels / cells.saturating_add(1) + 1,
    };
    CELL_SIDES.contains(&side).then_some(side)
}
