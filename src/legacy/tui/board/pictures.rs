//! Pieces and marks as pictures. Shapes are drawn from formulas, so they suit any size.

use ratatui::layout::{Position, Rect};

use super::view::{BoardView, Mark};
use crate::legacy::engine::{GameKind, Piece, Side, Square};
use crate::legacy::tui::canvas::Pixels;
use crate::legacy::tui::look::{Rgb, Theme};

/// Samples across a pixel, to smooth a disc's edge. Straight-edged shapes are crisper with one.
const SAMPLES: u16 = 3;

/// Paints over `area` what `shape` gives for each point, from (-1, -1) to (1, 1).
fn paint(pixels: &mut Pixels, area: Rect, samples: u16, shape: impl Fn(f32, f32) -> Option<Rgb>) {
    let along = |pixel: u16, sample: u16| {
        (f32::from(pixel * samples + sample) + 0.5) / f32::from(area.width * samples) * 2.0 - 1.0
    };
    for Position { x, y } in area.positions() {
        let Some(pixel) = pixels.at(x, y) else { continue };
        let mut total = [0; 3];
        for sample in 0..samples * samples {
            let colour =
                shape(along(x - area.x, sample % samples), along(y - area.y, sample / samples))
                    .unwrap_or(*pixel);
            total = std::array::from_fn(|channel| total[channel] + u16::from(colour.0[channel]));
        }
        *pixel = Rgb(total.map(|sum| (sum / (samples * samples)) as u8));
    }
}

/// Colours whole pixels, which keeps thin lines crisp. `test` gets the distances from the nearest
/// side and from the nearest of top and bottom.
fn stamp(pixels: &mut Pixels, area: Rect, colour: Rgb, test: impl Fn(u16, u16) -> bool) {
    for Position { x, y } in area.positions() {
        if test((x - area.x).min(area.right() - 1 - x), (y - area.y).min(area.bottom() - 1 - y)) {
            pixels.at(x, y).into_iter().for_each(|pixel| *pixel = colour);
        }
    }
}

/// Dark's pieces are solid and Light's have a hole, as their glyphs do.
pub fn paint_piece(pixels: &mut Pixels, area: Rect, theme: &Theme, kind: GameKind, piece: Piece) {
    let (colour, is_hollow) = (theme.piece(piece.side), piece.side == Side::Second);
    let (lit, shaded) = (colour.blend(Rgb::WHITE, 0.3), colour.blend(Rgb::BLACK, 0.22));
    let pixel = 2.0 / f32::from(area.width);
    // Straight edges are put on pixel boundaries.
    let snapped = |reach: f32| 1.0 - ((1.0 - reach) / pixel).round().max(1.0) * pixel;
    let is_large = area.width >= 11;
    let samples = if kind == GameKind::Triangle || piece.king { 1 } else { SAMPLES };
    paint(pixels, area, samples, |x, y| match (kind, piece.king) {
        (GameKind::Triangle, _) if piece.side == Side::First => {
            let base = snapped(0.72);
            (y.abs() <= base && x.abs() <= (y + base) / 2.0 + pixel * 0.4)
                .then_some(if y > base - pixel { shaded } else { colour })
        }
        (GameKind::Triangle, _) => {
            let (half, edge) = (snapped(0.7), snapped(0.7) - pixel);
            (x.abs() <= half && y.abs() <= half).then_some(if x > edge || y > edge {
                shaded
            } else if x < -edge || y < -edge {
                lit
            } else {
                colour
            })
        }
        (_, false) => match (x * x + y * y).sqrt() / if is_large { 0.82 } else { 0.77 } {
            1.0.. => None,
            ..0.34 if is_hollow => None,
            0.54..0.73 if is_large => Some(shaded),
            0.73.. if is_large && x + y > 0.75 => Some(shaded),
            0.73.. if is_large && x + y < -0.75 => Some(lit),
            _ => Some(colour),
        },
        (_, true) => {
            let (half, base) = (snapped(0.8), snapped(0.74));
            let from_point = x.abs().min((half - pixel / 2.0 - x.abs()).abs());
            let brim = -base + ((from_point - pixel / 2.0).max(0.0) * 3.0).min(0.8 * base);
            let is_body = x.abs() <= half - 0.45 * y.max(0.0) && (brim..=base).contains(&y);
            let is_hole = is_hollow && x.abs() + (y - 0.13).abs() < 0.26;
            let is_gold = y.abs() > base - pixel || is_large && y > base - 2.0 * pixel;
            (is_body && !is_hole).then_some(if is_gold { theme.crown } else { colour })
        }
    });
}

pub fn paint_square(
    pixels: &mut Pixels,
    area: Rect,
    theme: &Theme,
    view: &BoardView,
    square: Square,
) {
    let has = |mark| view.has(square, mark);
    let (size, marker) = (area.width, theme.marker);
    let (middle, arm) = ((size - 1) / 2, size / 4);
    match view.squares[usize::from(square)] {
        Some(piece) => paint_piece(pixels, area, theme, view.kind, piece),
        None if has(Mark::Target) || has(Mark::Hint) => {
            stamp(pixels, area, marker, |x, y| (middle - x) + (middle - y) <= size / 6)
        }
        None if has(Mark::Captured) => {
            stamp(pixels, area, theme.first.blend(marker, 0.5), |x, y| x == y && x >= size / 4)
        }
        None if has(Mark::Trail) => {
            stamp(pixels, area, theme.second.blend(theme.last_square, 0.3), |x, y| {
                x.min(y) >= middle
            })
        }
        None => {}
    }
    if has(Mark::Stranded) {
        stamp(pixels, area, theme.dark_square, |_, y| y >= middle - size / 12);
    }
    match () {
        () if has(Mark::Picked) => stamp(pixels, area, marker, |x, y| {
            x == 0 && y >= arm - 1 || has(Mark::Cursor) && x.min(y) == 0
        }),
        () if has(Mark::Cursor) => {
            stamp(pixels, area, marker, |x, y| x.min(y) == 0 && x.max(y) < arm)
        }
        () if has(Mark::Moved) => stamp(pixels, area, theme.second, |x, y| x.max(y) == 0),
        () => {}
    }
    if has(Mark::MustJump) && !has(Mark::Picked) {
        stamp(pixels, area, marker, |x, y| x.min(y) == 0 && x.max(y) >= middle);
    }
    if has(Mark::Hint) && !has(Mark::Picked) {
        stamp(pixels, area, theme.second, |x, y| x.min(y) == 0 && (x + y) % 2 == 0);
    }
}
