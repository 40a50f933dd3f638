//! Draws a board: squares as pixels, then pieces as pictures or glyphs, then numbers.

use ratatui::layout::{Margin, Offset, Position, Rect};

use super::geometry::Geometry;
use super::view::{BoardView, Flight, Mark};
use super::{glyphs, pictures};
use crate::engine::{Shape, Side, Square};
use crate::tui::area::{centred, left, row};
use crate::tui::canvas::{Canvas, Ink, Pixels, width};
use crate::tui::keymap::Input;
use crate::tui::look::{Look, Rgb, Theme};
use crate::words;

pub fn draw(canvas: &mut Canvas, geometry: &Geometry, view: &BoardView) {
    let geometry = geometry.showing(view.is_flipped, view.focus);
    let has_pictures = geometry.scale.has_pictures;
    let mut view = view.clone();
    // A glyph cannot be between squares, so it is on the nearer one.
    if !has_pictures && let Some(Flight { piece, from, to, progress }) = view.flight.take() {
        let at = if progress < 0.5 { from } else { to };
        view.squares[at.index()] = Some(piece);
        view.mark([at], Mark::Picked);
    }
    let in_sight = |square| Some((square, geometry.pixels(square)?));
    let shown: Vec<(Square, Rect)> = view.shape.squares().filter_map(in_sight).collect();
    canvas.picture(geometry.area.as_position(), &paint(canvas.look, &geometry, &view, &shown));

    for &(square, pixels) in &shown {
        let middle = middle_row(geometry.cells(pixels));
        if !has_pictures {
            let ground = square_colour(&canvas.look.theme, &view, square);
            glyphs::draw(canvas, middle, &view, square, ground);
        }
        if canvas.look.shows_numbers {
            draw_number(canvas, &geometry, pixels, square);
        }
        canvas.on_click(geometry.clickable_cells(pixels), Input::Square(square));
        if square == view.focus {
            canvas.focus(Position::new(middle.x + middle.width / 2, middle.y));
        }
    }
    if view.shape != Shape::Checkerboard {
        draw_ends(canvas, &geometry, &view);
    }
}

fn middle_row(cells: Rect) -> Rect {
    row(cells, cells.height.saturating_sub(1) / 2)
}

fn paint(look: &Look, geometry: &Geometry, view: &BoardView, shown: &[(Square, Rect)]) -> Pixels {
    let theme = &look.theme;
    let mut pixels = ground(theme, geometry, shown);
    for &(square, area) in shown {
        pixels.fill(area, square_colour(theme, view, square));
        if geometry.scale.has_pictures {
            pictures::paint_square(&mut pixels, area, theme, view, square);
        }
    }
    if let Some(flight) = view.flight
        && let (Some(from), Some(to)) = (geometry.pixels(flight.from), geometry.pixels(flight.to))
    {
        let between = |from: u16, to: u16| {
            (f32::from(from) + (f32::from(to) - f32::from(from)) * flight.progress).round() as u16
        };
        let area = Rect { x: between(from.x, to.x), y: between(from.y, to.y), ..from };
        pictures::paint_piece(&mut pixels, area, theme, view.kind.profile().tokens, flight.piece);
    }
    pixels
}

/// The border and the light squares. A row's border takes each side's colour at its own end.
fn ground(theme: &Theme, geometry: &Geometry, shown: &[(Square, Rect)]) -> Pixels {
    let frame = Margin::new(geometry.frame, geometry.frame);
    let mut pixels = Pixels::new(geometry.area.width, geometry.area.height, theme.background);
    if geometry.shape == Shape::Checkerboard {
        pixels.fill(pixels.area(), theme.frame);
        pixels.fill(pixels.area().inner(frame), theme.light_square);
        return pixels;
    }
    for &(_, area) in shown {
        pixels.fill(area.outer(frame), theme.frame);
    }
    for (side, end) in ends(geometry.shape) {
        if let Some(area) = geometry.pixels(end) {
            pixels.fill(area.outer(frame), theme.piece(side));
        }
    }
    pixels
}

fn ends(row: Shape) -> [(Side, Square); 2] {
    [(Side::First, Square::FIRST), (Side::Second, row.last())]
}

fn square_colour(theme: &Theme, view: &BoardView, square: Square) -> Rgb {
    let has = |mark| view.has(square, mark);
    if has(Mark::Cursor) {
        theme.cursor_square
    } else if has(Mark::Picked) || has(Mark::Hint) {
        theme.picked_square
    } else if has(Mark::Moved) || has(Mark::Trail) {
        theme.last_square
    } else if view.shape != Shape::Checkerboard && square.index() % 2 == 1 {
        theme.alternate_square
    } else {
        theme.dark_square
    }
}

/// Under a row's square. On a checkerboard it goes on the light square alongside, against its own.
fn draw_number(canvas: &mut Canvas, geometry: &Geometry, pixels: Rect, square: Square) {
    let number = square.to_string();
    let length = width(&number);
    if geometry.shape != Shape::Checkerboard {
        let line =
            geometry.cells(Rect { y: pixels.bottom() + geometry.frame, height: 2, ..pixels });
        canvas.text(centred(line, length), &number, Ink::Muted);
        return;
    }
    let cells = geometry.cells(pixels);
    let line = if geometry.scale.has_pictures { row(cells, 0) } else { middle_row(cells) };
    let column = (pixels.x - geometry.frame) / pixels.width;
    let shift = if column.is_multiple_of(2) { i32::from(pixels.width) } else { -i32::from(length) };
    let style = canvas.look.style(canvas.look.theme.number, canvas.look.theme.light_square);
    canvas.styled(left(line.offset(Offset::new(shift, 0)), length), &number, style);
}

/// Above a row: where each side starts, and which way it goes.
fn draw_ends(canvas: &mut Canvas, geometry: &Geometry, view: &BoardView) {
    const ROOM_FOR_SENTENCES: u16 = 34;
    const ROOM_FOR_A_NAME: u16 = 4;
    let mut ends = ends(view.shape);
    if view.is_flipped {
        ends.reverse();
    }
    let line = row(geometry.area, 0);
    let [near, far] = ends.map(|(side, end)| {
        if line.width >= ROOM_FOR_SENTENCES {
            words::moves::starts_on(view.kind, side, end)
        } else {
            words::side(view.kind, side).to_owned()
        }
    });
    let rest = canvas.text(line, &format!("{near} →"), Ink::Muted);
    if rest.width >= ROOM_FOR_A_NAME {
        canvas.text_right(rest, &format!("← {far}"), Ink::Muted);
    }
}
