//! Parts that several screens draw. Titles, messages, cards and previews are in this file.

pub mod decoration;
pub mod graph;
pub mod key_bar;
pub mod list;
pub mod moves;
pub mod scene;
mod text_field;

use ratatui::layout::Rect;

use super::area::{after, left, middle, row, top};
use super::board::{self, BoardView, Geometry, Scale};
use super::canvas::{Canvas, Ink, Message, width, wrap};
use super::context::Context;
use super::keymap::Input;
use super::look::Rgb;
use crate::engine::sets::Tokens;
use crate::engine::{GameKind, Piece, Side};
use crate::words;

pub use text_field::{Edit, TextField};

pub const PORTRAIT_ROWS: u16 = 3;
const TALLEST_MESSAGE: usize = 4;

/// Draws a title, with `note` on a second row if `area` has one, or else on the right if it fits.
/// Returns whether the note is shown.
pub fn title(canvas: &mut Canvas, area: Rect, title: &str, note: &str) -> bool {
    let rest = after(canvas.text(row(area, 0), title, Ink::Strong), 2);
    if area.height > 1 {
        canvas.text(row(area, 1), note, Ink::Muted);
    } else if width(note) <= rest.width {
        canvas.text_right(rest, note, Ink::Muted);
    } else {
        return false;
    }
    true
}

/// Draws the latest notice, or else `usual`.
pub fn message(canvas: &mut Canvas, mut area: Rect, cx: &Context, usual: &Message) {
    let Message { text, ink } = cx.notice.as_ref().unwrap_or(usual);
    // A long message grows upwards, over whatever is there, instead of being cut short.
    let needed = wrap(text, area.width).len().min(TALLEST_MESSAGE) as u16;
    let extra = needed.saturating_sub(area.height).min(area.y);
    area = Rect { y: area.y - extra, height: area.height + extra, ..area };
    canvas.clear(area);
    canvas.paragraph(area, text, *ink);
}

/// Draws a panel, with a coloured left `edge` to draw attention. Returns the area inside.
pub fn card(canvas: &mut Canvas, area: Rect, edge: Option<Rgb>) -> Rect {
    canvas.cover(area, canvas.look.theme.panel);
    if let Some(colour) = edge {
        canvas.fill(left(area, 1), colour);
    }
    card_inside(area)
}

pub fn card_inside(area: Rect) -> Rect {
    const WIDTH_FOR_PADDING: u16 = 18;
    if area.width < WIDTH_FOR_PADDING {
        after(area, 1)
    } else {
        left(after(area, 2), area.width - 3)
    }
}

/// A side's piece at the left of a card, if that is tall and wide enough. Returns the rest of it.
pub fn portrait(canvas: &mut Canvas, inside: Rect, kind: GameKind, side: Side) -> Rect {
    const NARROWEST: u16 = 27;
    if inside.height <= PORTRAIT_ROWS || inside.width < NARROWEST {
        return inside;
    }
    let size = Scale::square(PORTRAIT_ROWS);
    board::portrait(canvas, middle(left(inside, size.width), size.height), kind, side);
    after(inside, size.width + 2)
}

/// A board at the top of `area`, if one fits. It takes no clicks.
pub fn preview(canvas: &mut Canvas, area: Rect, view: &BoardView) {
    // A taller preview of a row would be mostly background.
    let area = if view.shape.is_row() { top(area, 4 + area.width / 5) } else { area };
    if let Some(board) = Geometry::fit(view.shape, area, canvas.look).filter(|_| !area.is_empty()) {
        board::paint(canvas, &board, view);
    }
}

/// A side's glyph. Returns the rest of the line.
pub fn chip(canvas: &mut Canvas, line: Rect, kind: GameKind, side: Side) -> Rect {
    let tokens = kind.profile().tokens;
    let glyph = canvas.look.glyph(tokens, Piece::man(side));
    // A man's colour is made for his square, and may not show on the page.
    let ink = match tokens {
        Tokens::Shapes => Ink::Bold(canvas.look.theme.piece(tokens, side)),
        Tokens::Discs => Ink::Strong,
    };
    after(canvas.text(line, &glyph.to_string(), ink), 1)
}

/// A line that names a side, after its chip. ▲ and ■ are their own names, so they get none.
pub fn side_line(canvas: &mut Canvas, mut line: Rect, kind: GameKind, side: Side, text: &str) {
    if kind.profile().tokens == Tokens::Discs {
        line = chip(canvas, line, kind, side);
    }
    canvas.text(line, text, Ink::Strong);
}

/// The games side by side, with the `chosen` one marked.
pub fn game_tabs(canvas: &mut Canvas, line: Rect, chosen: GameKind) {
    const WIDE_TAB: u16 = 22;
    let tab_width = line.width / GameKind::ALL.len() as u16;
    for (&kind, place) in GameKind::ALL.iter().zip(0..) {
        let tab = left(after(line, place * tab_width), tab_width);
        let game = words::game(kind);
        let title = if tab_width >= WIDE_TAB { game.title } else { game.short_title };
        if kind == chosen {
            canvas.fill(tab, canvas.look.theme.selection);
            canvas.text_centred(tab, &format!("‹ {title} ›"), Ink::Bold(canvas.look.theme.accent));
        } else {
            canvas.text_centred(tab, title, Ink::Text);
        }
        canvas.on_click(tab, Input::Game(kind));
    }
}
