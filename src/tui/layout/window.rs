//! What every screen's layout starts from.

use ratatui::layout::{Margin, Rect, Size};

use crate::tui::area::{above, bottom};

pub const MIN_SIZE: Size = Size::new(40, 12);
/// From this width up there is room for margins, and for every key in the bar.
pub const WIDE_WINDOW: u16 = 64;

/// One row or column if there is room for it.
pub fn gap_if(fits: bool) -> u16 {
    fits.into()
}

/// What a screen may draw on, and the key bar's row.
pub fn split_window(window: Rect) -> [Rect; 2] {
    let margin = Margin::new(2 * gap_if(window.width >= WIDE_WINDOW), 0);
    [above(window, 1).inner(margin), bottom(window, 1)]
}
