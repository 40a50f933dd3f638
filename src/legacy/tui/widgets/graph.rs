//! Winning chances, for one position and over a game. They run from -1 to 1, for the first player.

use ratatui::layout::Rect;

use crate::legacy::engine::Side;
use crate::legacy::tui::canvas::{Canvas, Ink, Pixels, after, left, row};
use crate::legacy::tui::keymap::Input;

/// The first player's share grows from the left.
pub fn bar(canvas: &mut Canvas, line: Rect, chances: f32) {
    let (look, first) =
        (canvas.look, ((chances + 1.0) / 2.0 * f32::from(line.width)).round() as u16);

    let mut rest = line;
    for (side, symbol, count) in [(Side::First, "=", first), (Side::Second, "─", line.width)] {
        // Where there is colour, the symbols only add a texture to it.
        let colour = look.theme.piece(side);
        let style = match look.has_shades() {
            true => look.style(look.theme.dark_square, colour),
            false => look.style(colour, look.theme.dark_square),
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

/// Columns rise for the first player and hang for the second. The last row marks the faults and
/// the `current` ply. A click sends the ply.
pub fn history(canvas: &mut Canvas, area: Rect, points: &[Point], current: usize) {
    if area.height < 2 || points.is_empty() {
        return;
    }
    let (theme, rows, columns) = (canvas.look.theme, area.height - 1, usize::from(area.width));
    let mut pixels = Pixels::new(area.width, rows, theme.dark_square);
    let plies_in = |column: u16| {
        let first = usize::from(column) * points.len() / columns;
        first..((usize::from(column) + 1) * points.len() / columns).max(first + 1)
    };
    for column in 0..area.width {
        let plies = plies_in(column);
        if let Some(chances) = points[plies.end - 1].chances {
            let reach = (chances.abs() * f32::from(rows)).round() as u16;
            let (side, top) =
                if chances > 0.0 { (Side::First, rows - reach) } else { (Side::Second, rows) };
            if canvas.look.has_shades() {
                pixels.fill(Rect::new(column, rows - 1, 1, 2), theme.frame);
            }
            pixels.fill(Rect::new(column, top, 1, reach), theme.piece(side));
        }
        let cell = left(after(area, column), 1);
        let is_new = column == 0 || plies_in(column - 1) != plies;
        if is_new && plies.contains(&current) {
            canvas.text(row(cell, rows), "↑", Ink::Accent);
        } else if is_new && points[plies.clone()].iter().any(|point| point.is_fault) {
            canvas.text(row(cell, rows), "?", Ink::Bad);
        }
        canvas.on_click(cell, Input::Row(plies.start));
    }
    canvas.picture(area.as_position(), &pixels);
}
