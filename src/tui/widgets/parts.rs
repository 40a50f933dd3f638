//! Titles, messages and boards.

use ratatui::layout::Rect;

use super::text_field;
use crate::engine::{GameKind, Piece, Side};
use crate::tui::area::{after, below, centred};
use crate::tui::board::{self, BoardControl, BoardView, Geometry};
use crate::tui::canvas::{Canvas, Ink, Message, width, wrap};
use crate::tui::context::Context;
use crate::tui::layout::{Scene, gap_if};

const TALLEST_MESSAGE: usize = 4;

/// A title, with a note on the right if there is room for both. Says whether there was.
pub fn title(canvas: &mut Canvas, line: Rect, title: &str, note: &str) -> bool {
    let rest = after(canvas.text(line, title, Ink::Strong), 2);
    let has_room = width(note) <= rest.width;
    if has_room {
        canvas.text_right(rest, note, Ink::Muted);
    }
    has_room
}

/// The latest notice, or else `usual`.
pub fn message(canvas: &mut Canvas, mut area: Rect, cx: &Context, usual: &Message) {
    let Message { text, ink } = cx.notice.as_ref().unwrap_or(usual);
    // What matters is not cut short: it grows upwards, over the foot of whatever is there.
    if *ink != Ink::Muted {
        let needed = wrap(text, area.width).len().min(TALLEST_MESSAGE) as u16;
        let extra = needed.saturating_sub(area.height).min(area.y);
        area = Rect { y: area.y - extra, height: area.height + extra, ..area };
    }
    canvas.clear(area);
    canvas.paragraph(area, text, *ink);
}

/// Like `message`, but a move being typed comes first.
pub fn board_message(
    canvas: &mut Canvas,
    area: Rect,
    cx: &Context,
    control: &BoardControl,
    usual: &Message,
) {
    match control.typed() {
        Some(typed) if cx.notice.is_none() => {
            text_field::TextField::new(typed).draw(canvas, area, "Move: ")
        }
        _ => message(canvas, area, cx, usual),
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
    if board.fits(room) {
        let overlay = std::mem::take(&mut canvas.overlay);
        let gap = gap_if(room.height >= board.area.height + 2);
        let place = centred(below(room, gap), board.area.width);
        board::draw(canvas, &board.moved_to(place.as_position()), view);
        canvas.overlay = overlay;
    }
}

/// A side's piece on its own square, so that it shows on any page. Returns the rest of the line.
pub fn chip(canvas: &mut Canvas, line: Rect, kind: GameKind, side: Side) -> Rect {
    const ROOM_FOR_PADDING: u16 = 20;
    let look = canvas.look;
    let glyph = look.glyph(kind, Piece::man(side));
    let text =
        if line.width >= ROOM_FOR_PADDING { format!(" {glyph} ") } else { glyph.to_string() };
    let style = look.style(look.theme.piece(side), look.theme.dark_square);
    after(canvas.styled(line, &text, style), 1)
}
