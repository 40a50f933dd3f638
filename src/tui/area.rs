//! Cutting rectangles into parts. Each result lies inside its input, and may be empty.

use ratatui::layout::Rect;

/// Row `index` of `area`; empty if there is none.
pub fn row(area: Rect, index: u16) -> Rect {
    top(below(area, index), 1)
}

/// `area` less its first `rows`.
pub fn below(area: Rect, rows: u16) -> Rect {
    let rows = rows.min(area.height);
    Rect { y: area.y + rows, height: area.height - rows, ..area }
}

/// `area` less its first `columns`.
pub fn after(area: Rect, columns: u16) -> Rect {
    let columns = columns.min(area.width);
    Rect { x: area.x + columns, width: area.width - columns, ..area }
}

/// The first `rows` of `area`.
pub fn top(area: Rect, rows: u16) -> Rect {
    Rect { height: rows.min(area.height), ..area }
}

/// The first `columns` of `area`.
pub fn left(area: Rect, columns: u16) -> Rect {
    Rect { width: columns.min(area.width), ..area }
}

/// `area` less its last `rows`.
pub fn above(area: Rect, rows: u16) -> Rect {
    top(area, area.height.saturating_sub(rows))
}

/// The last `rows` of `area`.
pub fn bottom(area: Rect, rows: u16) -> Rect {
    below(area, area.height.saturating_sub(rows))
}

/// The last `columns` of `area`.
pub fn right(area: Rect, columns: u16) -> Rect {
    after(area, area.width.saturating_sub(columns))
}

/// `rows` half-way down `area`.
pub fn middle(area: Rect, rows: u16) -> Rect {
    top(below(area, area.height.saturating_sub(rows) / 2), rows)
}

/// `width` columns in the middle of `area`.
pub fn centred(area: Rect, width: u16) -> Rect {
    left(after(area, area.width.saturating_sub(width) / 2), width)
}
