//! Draws a board: squares as pixels, then pieces as pictures or glyphs, then numbers.

use ratatui::layout::{Margin, Offset, Position, Rect};
use ratatui::style::Modifier;

use super::geometry::Geometry;
use super::pictures;
use super::view::{BoardView, Flight, Mark};
use crate::legacy::engine::{GameKind, Shape, Side, Square};
use crate::legacy::tui::canvas::{Canvas, Ink, Pixels, after, left, row};
use crate::legacy::tui::keymap::Input;
use crate::legacy::tui::layout::centred;
use crate::legacy::tui::look::{Look, Rgb};

pub fn draw(canvas: &mut Canvas, geometry: &Geometry, view: &BoardView) {
    let (look, geometry) = (canvas.look, geometry.showing(view.is_flipped, view.focus));
    let mut view = view.clone();
    if !geometry.has_pictures
        && let Some(Flight { piece, from, to, progress }) = view.flight.take()
    {
        let at = if progress < 0.5 { from } else { to };
        view.squares[usize::from(at)] = Some(piece);
        view.mark([at], Mark::Picked);
    }
    let shown: Vec<(Square, Rect)> = (0..view.shape.squares())
        .filter_map(|square| Some((square, geometry.pixels(square)?)))
        .collect();

    let mut pixels = ground(look, &geometry, &shown);
    for &(square, area) in &shown {
        pixels.fill(area, square_colour(look, &view, square));
        if geometry.has_pictures {
            pictures::paint_square(&mut pixels, area, &look.theme, &view, square);
        }
    }
    if let Some(flight) = view.flight
        && let Some((from, to)) = geometry.pixels(flight.from).zip(geometry.pixels(flight.to))
    {
        let between = |from: u16, to: u16| {
            (f32::from(from) + (f32::from(to) - f32::from(from)) * flight.progress).round() as u16
        };
        let area = Rect { x: between(from.x, to.x), y: between(from.y, to.y), ..from };
        pictures::paint_piece(&mut pixels, area, &look.theme, view.kind, flight.piece);
    }
    canvas.picture(geometry.area.as_position(), &pixels);

    for &(square, area) in &shown {
        let cells = geometry.cells(area);
        let middle = row(cells, cells.height.saturating_sub(1) / 2);
        if !geometry.has_pictures {
            draw_glyphs(canvas, middle, &view, square);
        }
        if look.shows_numbers {
            draw_number(canvas, &geometry, area, square);
        }
        // A row of cells shared by two squares goes to the lower one.
        canvas.on_click(
            geometry.cells(Rect { y: area.y & !1, height: area.height + area.y % 2, ..area }),
            Input::Square(square),
        );
        if square == view.focus {
            canvas.focus(Position::new(middle.x + middle.width / 2, middle.y));
        }
    }
    if view.shape != Shape::Checkerboard {
        draw_ends(canvas, &geometry, &view);
    }
}

/// The border and the light squares. A row's border takes each side's colour at its own end.
fn ground(look: &Look, geometry: &Geometry, shown: &[(Square, Rect)]) -> Pixels {
    let (theme, frame) = (&look.theme, geometry.frame);
    let mut pixels = Pixels::new(geometry.area.width, geometry.area.height, theme.background);
    if geometry.shape == Shape::Checkerboard {
        let whole = Rect::new(0, 0, pixels.width, pixels.height);
        pixels.fill(whole, theme.frame);
        pixels.fill(whole.inner(Margin::new(frame, frame)), theme.light_square);
        return pixels;
    }
    let bordered = |area: Rect| {
        Rect::new(area.x - frame, area.y - frame, area.width + 2 * frame, area.height + 2 * frame)
    };
    shown.iter().for_each(|&(_, area)| pixels.fill(bordered(area), theme.frame));
    for (side, home) in Side::BOTH.into_iter().zip([0, geometry.shape.squares() - 1]) {
        geometry
            .pixels(home)
            .into_iter()
            .for_each(|area| pixels.fill(bordered(area), theme.piece(side)));
    }
    pixels
}

fn square_colour(look: &Look, view: &BoardView, square: Square) -> Rgb {
    let (theme, has) = (&look.theme, |mark| view.has(square, mark));
    match () {
        () if has(Mark::Cursor) => theme.cursor_square,
        () if has(Mark::Picked) || has(Mark::Hint) => theme.picked_square,
        () if has(Mark::Moved) || has(Mark::Trail) => theme.last_square,
        () if view.shape != Shape::Checkerboard && square % 2 == 1 => theme.alternate_square,
        () => theme.dark_square,
    }
}

/// Up to five characters: the piece, brackets that say what it is, and brackets that mark it.
fn draw_glyphs(canvas: &mut Canvas, line: Rect, view: &BoardView, square: Square) {
    let look = canvas.look;
    let (theme, has) = (&look.theme, |mark| view.has(square, mark));
    let piece = view.squares[usize::from(square)];
    let first_of = |choices: &[(Mark, [char; 2])]| {
        choices.iter().find(|&&(mark, _)| has(mark)).map(|&(_, pair)| (pair, theme.marker))
    };
    let centre = match piece {
        Some(piece) => (look.glyph(view.kind, piece), theme.piece(piece.side)),
        None if has(Mark::Target) || has(Mark::Hint) => ('◆', theme.marker),
        None if has(Mark::Captured) => ('×', theme.marker),
        None if has(Mark::Trail) => ('·', theme.marker),
        // With no shades to alternate, something has to show where a row's squares are.
        None if view.shape != Shape::Checkerboard && !look.has_shades() => ('_', theme.text),
        None => (' ', theme.text),
    };
    let state = first_of(&[(Mark::Picked, ['>', '<']), (Mark::Stranded, ['=', '='])]);
    let outer = first_of(&[
        (Mark::Cursor, ['[', ']']),
        (Mark::Hint, ['»', '«']),
        (Mark::MustJump, ['!', '!']),
        (Mark::Moved, ['·', '·']),
    ]);
    let rim = piece.filter(|_| view.kind != GameKind::Triangle).map(|piece| match piece.king {
        true => (['{', '}'], theme.crown),
        false => (['(', ')'], centre.1),
    });
    let rings = match line.width {
        ..5 if has(Mark::Picked) && !has(Mark::Cursor) => vec![state],
        ..5 => vec![outer.or(state).or(rim)],
        _ => vec![state.or(rim), outer],
    };

    let (ground, middle) = (square_colour(look, view, square), line.width / 2);
    let mut put = |column: u16, letter: char, colour| {
        canvas.styled(
            left(after(line, column), 1),
            letter.encode_utf8(&mut [0; 4]),
            look.style(colour, ground).add_modifier(Modifier::BOLD),
        );
    };
    put(middle, centre.0, centre.1);
    for (([open, close], colour), reach) in
        rings.into_iter().zip(1..).filter_map(|(ring, reach)| Some((ring?, reach)))
    {
        put(middle - reach, open, colour);
        put(middle + reach, close, colour);
    }
}

/// On a checkerboard it goes on the light square alongside, against its own square.
fn draw_number(canvas: &mut Canvas, geometry: &Geometry, area: Rect, square: Square) {
    let number = (square + 1).to_string();
    let length = number.len() as u16;
    if geometry.shape != Shape::Checkerboard {
        let line = geometry.cells(Rect { y: area.bottom() + geometry.frame, height: 2, ..area });
        canvas.text(centred(line, length), &number, Ink::Muted);
        return;
    }
    let cells = geometry.cells(area);
    let line =
        row(cells, if geometry.has_pictures { 0 } else { cells.height.saturating_sub(1) / 2 });
    let is_in_even_column = ((area.x - geometry.frame) / area.width).is_multiple_of(2);
    let shift = if is_in_even_column { i32::from(area.width) } else { -i32::from(length) };
    let style = canvas.look.style(canvas.look.theme.number, canvas.look.theme.light_square);
    canvas.styled(left(line.offset(Offset::new(shift, 0)), length), &number, style);
}

/// Above a row: where each side starts, and which way it goes.
fn draw_ends(canvas: &mut Canvas, geometry: &Geometry, view: &BoardView) {
    let mut ends = [(Side::First, 1), (Side::Second, view.shape.squares())];
    if view.is_flipped {
        ends.reverse();
    }
    let line = row(geometry.area, 0);
    let [near, far] = ends.map(|(side, home)| match line.width {
        34.. => format!("{} starts on {home}", view.kind.side_name(side)),
        _ => view.kind.side_name(side).to_owned(),
    });
    let rest = canvas.text(line, &format!("{near} →"), Ink::Muted);
    if rest.width >= 4 {
        canvas.text_right(rest, &format!("← {far}"), Ink::Muted);
    }
}
