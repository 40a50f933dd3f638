//! Numbered moves in two columns.

use ratatui::layout::Rect;

use super::list::window;
use crate::legacy::engine::Move;
use crate::legacy::tui::canvas::{Canvas, Ink, after, left, row, width};
use crate::legacy::tui::keymap::Input;

pub struct Listed {
    /// `None` where the board is set up afresh.
    pub played: Option<Move>,
    /// An annotation, such as `?!`.
    pub sign: String,
    pub ink: Ink,
}

impl Listed {
    pub fn plain(played: Move, ink: Ink) -> Listed {
        Listed { played: Some(played), sign: String::new(), ink }
    }

    /// A chain that is too long gives only its ends.
    fn text(&self, room: u16) -> String {
        let Some(played) = self.played else { return "set-up".to_owned() };
        let whole = format!("{played}{}", self.sign);
        if width(&whole) <= room || played.captures() < 2 {
            return whole;
        }
        format!("{}x{}{}", played.origin() + 1, played.destination() + 1, self.sign)
    }
}

/// `first_ply` counts from 0 for the first player's first move. A click on a move sends its index.
pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    moves: &[Listed],
    first_ply: usize,
    current: Option<usize>,
) {
    let number_width = if area.width >= 20 { 5 } else { 3 };
    // Annotated moves need a row each in a narrow panel.
    let is_cramped = area.width < 21 && moves.iter().any(|listed| !listed.sign.is_empty());
    let per_row: usize = if is_cramped { 1 } else { 2 };
    let (offset, column) =
        (first_ply % per_row, (area.width.saturating_sub(number_width) / per_row as u16).min(14));
    let rows = (offset + moves.len()).div_ceil(per_row);
    for (index, place) in
        window(rows, (offset + current.unwrap_or(0)) / per_row, area.height).zip(0..)
    {
        let (line, ply) = (row(area, place), first_ply - offset + index * per_row);
        let number = ply / 2 + 1;
        let label =
            if number_width > 3 { format!("{number:>3}.") } else { format!("{:>2}", number % 100) };
        canvas.text(
            left(line, number_width),
            if ply.is_multiple_of(2) { &label } else { "" },
            Ink::Muted,
        );
        for slot in 0..per_row {
            let Some(at) =
                (per_row * index + slot).checked_sub(offset).filter(|&at| at < moves.len())
            else {
                continue;
            };
            let text = moves[at].text(column.saturating_sub(1));
            let cell =
                left(after(line, number_width + column * slot as u16), column.min(width(&text)));
            canvas.highlighted(cell, current == Some(at), |canvas| {
                canvas.text(cell, &text, moves[at].ink);
            });
            canvas.on_click(cell, Input::Row(at));
        }
    }
}
