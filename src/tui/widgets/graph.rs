//! Winning chances, for one position and over a game. They run from -1 to 1, for the first player.

use std::ops::Range;

use ratatui::layout::Rect;

use crate::engine::Side;
use crate::tui::area::row;
use crate::tui::canvas::{Canvas, Ink, Pixels};
use crate::tui::keymap::Input;

/// The first player's share grows from the left.
pub fn bar(canvas: &mut Canvas, line: Rect, chances: f32) {
    let look = canvas.look;
    let first = ((chances + 1.0) / 2.0 * f32::from(line.width)).round() as u16;
    let mut rest = line;
    for (side, symbol, count) in [(Side::First, "=", first), (Side::Second, "─", line.width)] {
        // Where there is colour, the symbols only add a texture to it.
        let style = if look.has_shades() {
            look.style(look.theme.dark_square, look.theme.piece(side))
        } else {
            look.style(look.theme.piece(side), look.theme.dark_square)
        };
        rest = canvas.styled(rest, &symbol.repeat(count.min(rest.width).into()), style);
    }
}

/// One ply of a game.
#[derive(Clone, Copy)]
pub struct Point {
    /// `None` until it is known.
    pub chances: Option<f32>,
    pub is_fault: bool,
}

/// The plies that one of `columns` stands for: at least one.
fn plies_in(column: u16, columns: u16, plies: usize) -> Range<usize> {
    let boundary = |column: u16| usize::from(column) * plies / usize::from(columns);
    boundary(column)..boundary(column + 1).max(boundary(column) + 1)
}

/// Columns rise for the first player and hang for the second. The last row marks the faults and
/// the `current` ply. A click sends the ply.
pub fn history(canvas: &mut Canvas, area: Rect, points: &[Point], current: usize) {
    if area.height < 2 || points.is_empty() {
        return;
    }
    let theme = canvas.look.theme;
    let rows = area.height - 1;
    // A row is two pixels, so each side has `rows` pixels from the middle.
    let middle = rows;
    let mut pixels = Pixels::new(area.width, rows, theme.dark_square);
    let mut last_plies = 0..0;
    for (cells, column) in area.columns().zip(0..) {
        let plies = plies_in(column, area.width, points.len());
        if let Some(chances) = points[plies.end - 1].chances {
            let reach = (chances.abs() * f32::from(rows)).round() as u16;
            let (side, top) =
                if chances > 0.0 { (Side::First, middle - reach) } else { (Side::Second, middle) };
            if canvas.look.has_shades() {
                pixels.fill(Rect::new(column, middle - 1, 1, 2), theme.frame);
            }
            pixels.fill(Rect::new(column, top, 1, reach), theme.piece(side));
        }
        if plies != last_plies {
            if plies.contains(&current) {
                canvas.text(row(cells, rows), "↑", Ink::Accent);
            } else if points[plies.clone()].iter().any(|point| point.is_fault) {
                canvas.text(row(cells, rows), "?", Ink::Bad);
            }
        }
        canvas.on_click(cells, Input::Row(plies.start));
        last_plies = plies;
    }
    canvas.picture(area.as_position(), &pixels);
}
