//! Parts that several screens draw.

pub mod graph;
pub mod key_bar;
pub mod list;
pub mod logo;
pub mod move_list;
pub mod options;
pub mod text_field;

use ratatui::layout::Rect;

use super::board::{self, BoardControl, BoardView, Geometry};
use super::canvas::{Canvas, Ink, after, below, width};
use super::context::Context;
use super::layout::{Scene, centred};
use crate::legacy::engine::{GameKind, Piece, Side};

/// A title, with a note on the right if there is room for both.
pub fn title(canvas: &mut Canvas, line: Rect, title: &str, note: &str, ink: Ink) {
    if ink == Ink::Bad
        || width(title) + 2 + width(note) > line.width
            && width(note) <= line.width
            && ink == Ink::Text
    {
        canvas.text(line, note, ink);
        return;
    }
    let rest = after(canvas.text(line, title, Ink::Strong), 2);
    if width(note) <= rest.width {
        canvas.text_right(rest, note, Ink::Muted);
    }
}

/// The latest notice, or else `usual`.
pub fn message(canvas: &mut Canvas, area: Rect, cx: &Context, usual: (&str, Ink)) {
    let (text, ink) = cx.notice.as_ref().map_or(usual, |(text, ink)| (text, *ink));
    // What matters is not cut short: it grows upwards, over the foot of whatever is there.
    let needed = super::canvas::wrap(text, area.width).len().min(4) as u16;
    let extra = if cx.notice.is_some() || ink != Ink::Muted {
        needed.saturating_sub(area.height).min(area.y)
    } else {
        0
    };
    let area = Rect { y: area.y - extra, height: area.height + extra, ..area };
    canvas.clear(area);
    canvas.paragraph(area, text, ink);
}

/// Like `message`, but a move being typed comes first.
pub fn board_message(
    canvas: &mut Canvas,
    area: Rect,
    cx: &Context,
    control: &BoardControl,
    usual: (&str, Ink),
) {
    match control.typed().filter(|_| cx.notice.is_none()) {
        Some(typed) => text_field::draw(canvas, area, "Move: ", typed),
        None => message(canvas, area, cx, usual),
    }
}

/// Lays out a screen around `view`, and draws the board.
pub fn scene(canvas: &mut Canvas, view: &BoardView) -> Scene {
    let scene = Scene::new(canvas.area(), view.shape, canvas.look);
    board::draw(canvas, &scene.board, view);
    scene
}

/// A board at the top of `room`, if one fits. It takes no clicks.
pub fn preview(canvas: &mut Canvas, room: Rect, view: &BoardView) {
    let board = Geometry::fit(view.shape, room, canvas.look);
    if board.area.width <= room.width && board.area.height <= room.height {
        let overlay = std::mem::take(&mut canvas.overlay);
        let place =
            centred(below(room, ((room.height - board.area.height) / 2).min(1)), board.area.width);
        board::draw(canvas, &board.moved_to(place.as_position()), view);
        canvas.overlay = overlay;
    }
}

/// A side's piece on its own square, so that it shows on any page. Returns the rest of the line.
pub fn chip(canvas: &mut Canvas, line: Rect, kind: GameKind, side: Side) -> Rect {
    let (look, glyph) = (canvas.look, canvas.look.glyph(kind, Piece { side, king: false }));
    let text = if line.width >= 20 { format!(" {glyph} ") } else { glyph.to_string() };
    after(canvas.styled(line, &text, look.style(look.theme.piece(side), look.theme.dark_square)), 1)
}
