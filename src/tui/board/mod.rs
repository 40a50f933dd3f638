//! The board: where its squares are, what is on them, how it is drawn, and how it is played on.

mod animation;
mod arrows;
mod checkerboard;
mod control;
mod demonstration;
mod geometry;
mod pieces;
mod scenery;
mod signs;
mod stones;
mod view;

use ratatui::layout::{Position, Rect};

use super::area::{centred, row};
use super::canvas::{Canvas, EIGHTHS, Layer, Picture, Point};
use super::drawing::Mood;
use super::keymap::Input;
use super::look::Look;
use crate::engine::sets::Tokens;
use crate::engine::{GameKind, Piece, Shape, Side};
use pieces::{Discs, Figure};

pub use animation::FRAME_TIME;
pub use control::{BoardControl, Response};
pub use demonstration::Script;
pub use geometry::{Geometry, Scale};
pub use view::{BoardView, Mark, Motion, Orientation, Tone};

/// Draws a board that takes no clicks.
pub fn paint(canvas: &mut Canvas, geometry: &Geometry, view: &BoardView) {
    let geometry = geometry.showing(view.is_flipped(), view.focus);
    let picture = match view.shape {
        Shape::Row(_) => stones::paint(canvas.look, &geometry, view),
        Shape::Checkerboard => checkerboard::paint(canvas.look, &geometry, view),
    };
    canvas.picture(&picture);
}

/// Draws a board, with a click region for each square and the screen reader's focus.
pub fn draw(canvas: &mut Canvas, geometry: &Geometry, view: &BoardView) {
    paint(canvas, geometry, view);
    for (square, cells) in geometry.showing(view.is_flipped(), view.focus).in_sight() {
        let shared_row = u16::from(geometry.is_staggered);
        canvas.on_click(Rect { height: cells.height + shared_row, ..cells }, Input::Square(square));
        if square == view.focus {
            let middle = cells.x + (cells.width - 1) / 2;
            canvas.focus(Position::new(middle, cells.y + (cells.height - 1) / 2));
        }
    }
}

fn on_square(picture: &mut Picture, look: &Look, cells: Rect, piece: Piece) {
    picture.fill(cells, look.theme.dark_square);
    let discs = Discs { look, square: cells.as_size() };
    let middle = Point::middle_of(cells);
    if look.has_discs(cells.height) {
        discs.piece(picture, middle, Layer::Piece, piece);
    } else {
        pieces::outline_piece(picture, look, discs.square, discs.glyph_place(middle), piece);
    }
}

/// One side's piece, in a square of the size that `Scale::square` gives.
pub fn portrait(canvas: &mut Canvas, cells: Rect, kind: GameKind, side: Side) {
    let look = canvas.look;
    let mut picture = Picture::new(cells, look.theme.panel, look);
    match kind.profile().tokens {
        Tokens::Discs => on_square(&mut picture, look, cells, Piece::man(side)),
        Tokens::Shapes => {
            let foot = Point::new(Point::middle_of(cells).x, f32::from(cells.bottom()) * EIGHTHS);
            let figure = Figure { look, side, width: cells.width - 2, mood: Mood::Happy, gaze: 0 };
            figure.paint(&mut picture, foot, Layer::Piece);
        }
    }
    canvas.picture(&picture);
}

/// A thumbnail of a game, for the menu. `area` is three squares wide and two high.
pub fn thumbnail(canvas: &mut Canvas, area: Rect, kind: GameKind) {
    let look = canvas.look;
    let picture = match kind.profile().tokens {
        Tokens::Discs => corner_of_board(look, area, kind),
        Tokens::Shapes => facing_figures(look, area),
    };
    canvas.picture(&picture);
}

fn corner_of_board(look: &Look, area: Rect, kind: GameKind) -> Picture {
    let square = Scale::square(area.height / 2);
    let mut picture = Picture::new(area, look.theme.light_square, look);
    let has_kings = kind.profile().has_kings;
    let pieces = [
        (1, 0, Piece { side: Side::Second, is_king: has_kings }),
        (0, 1, Piece::man(Side::First)),
        (2, 1, Piece { side: Side::First, is_king: has_kings }),
    ];
    for (column, row, piece) in pieces {
        let (x, y) = (area.x + column * square.width, area.y + row * square.height);
        on_square(&mut picture, look, Rect::new(x, y, square.width, square.height), piece);
    }
    picture
}

/// ▲ and ■, face to face.
fn facing_figures(look: &Look, area: Rect) -> Picture {
    let stones = row(area, area.height - 1);
    let width = 2 * (area.height * 2 / 3) - 1;
    let mut picture = scenery::paint(look, area, area, stones.y);
    let pair = centred(stones, 2 * width + 3);
    for (side, x) in Side::BOTH.into_iter().zip([pair.x, pair.right() - width]) {
        let stone = Rect { x, width, ..pair };
        let foot = Point::middle_of(stone).moved(0, -EIGHTHS / 2.0);
        picture.slab(foot.x, i32::from(width / 2), foot.y..foot.y + 5.0, look.theme.stone);
        let gaze = if side == Side::First { 1 } else { -1 };
        Figure { look, side, width, mood: Mood::Calm, gaze }.paint(
            &mut picture,
            foot,
            Layer::Piece,
        );
    }
    picture
}
