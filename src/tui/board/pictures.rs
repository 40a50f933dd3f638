//! Pieces and marks as pictures. Shapes are drawn from formulas, so they suit any size.

use ratatui::layout::{Position, Rect};

use super::view::{BoardView, Mark};
use crate::engine::sets::Tokens;
use crate::engine::{Piece, Side, Square};
use crate::tui::canvas::Pixels;
use crate::tui::look::{Rgb, Theme};

/// Samples across a pixel, to smooth a disc's edge. Straight-edged shapes are crisper with one.
const SMOOTH: u16 = 3;
const CRISP: u16 = 1;
/// From this many pixels up, a piece has room for shading.
const LARGE: u16 = 11;

/// Paints over `area` what `shape` gives for each point, from (-1, -1) to (1, 1).
fn paint(pixels: &mut Pixels, area: Rect, samples: u16, shape: impl Fn(f32, f32) -> Option<Rgb>) {
    let along = |pixel: u16, sample: u16| {
        (f32::from(pixel * samples + sample) + 0.5) / f32::from(area.width * samples) * 2.0 - 1.0
    };
    for at in area.positions() {
        let mut total = [0; 3];
        for sample in Rect::new(0, 0, samples, samples).positions() {
            let colour = shape(along(at.x - area.x, sample.x), along(at.y - area.y, sample.y));
            for (sum, channel) in total.iter_mut().zip(colour.unwrap_or(pixels.get(at)).0) {
                *sum += u16::from(channel);
            }
        }
        pixels.set(at, Rgb(total.map(|sum| (sum / (samples * samples)) as u8)));
    }
}

/// Colours whole pixels, which keeps thin lines crisp. `test` gets the distances from the nearest
/// side and from the nearest of top and bottom.
fn stamp(pixels: &mut Pixels, area: Rect, colour: Rgb, test: impl Fn(u16, u16) -> bool) {
    for at @ Position { x, y } in area.positions() {
        if test((x - area.x).min(area.right() - 1 - x), (y - area.y).min(area.bottom() - 1 - y)) {
            pixels.set(at, colour);
        }
    }
}

/// One piece's colours and size. Each of its shapes gives the colour at a point, if it covers it.
struct Brush {
    colour: Rgb,
    lit: Rgb,
    shaded: Rgb,
    gold: Rgb,
    /// The width of a pixel.
    pixel: f32,
    is_large: bool,
    /// Dark's pieces are solid and Light's have a hole, as their glyphs do.
    is_hollow: bool,
}

impl Brush {
    /// Puts a straight edge on a pixel boundary.
    fn snapped(&self, reach: f32) -> f32 {
        1.0 - ((1.0 - reach) / self.pixel).round().max(1.0) * self.pixel
    }

    fn triangle(&self, x: f32, y: f32) -> Option<Rgb> {
        let base = self.snapped(0.72);
        let is_inside = y.abs() <= base && x.abs() <= (y + base) / 2.0 + self.pixel * 0.4;
        is_inside.then_some(if y > base - self.pixel { self.shaded } else { self.colour })
    }

    fn square(&self, x: f32, y: f32) -> Option<Rgb> {
        let half = self.snapped(0.7);
        let edge = half - self.pixel;
        if x.abs() > half || y.abs() > half {
            None
        } else if x > edge || y > edge {
            Some(self.shaded)
        } else if x < -edge || y < -edge {
            Some(self.lit)
        } else {
            Some(self.colour)
        }
    }

    fn disc(&self, x: f32, y: f32) -> Option<Rgb> {
        let radius = if self.is_large { 0.82 } else { 0.77 };
        match (x * x + y * y).sqrt() / radius {
            1.0.. => None,
            ..0.34 if self.is_hollow => None,
            0.54..0.73 if self.is_large => Some(self.shaded),
            0.73.. if self.is_large && x + y > 0.75 => Some(self.shaded),
            0.73.. if self.is_large && x + y < -0.75 => Some(self.lit),
            _ => Some(self.colour),
        }
    }

    fn crown(&self, x: f32, y: f32) -> Option<Rgb> {
        let pixel = self.pixel;
        let half = self.snapped(0.8);
        let base = self.snapped(0.74);
        let from_point = x.abs().min((half - pixel / 2.0 - x.abs()).abs());
        let brim = -base + ((from_point - pixel / 2.0).max(0.0) * 3.0).min(0.8 * base);
        let is_body = x.abs() <= half - 0.45 * y.max(0.0) && (brim..=base).contains(&y);
        let is_hole = self.is_hollow && x.abs() + (y - 0.13).abs() < 0.26;
        let is_gold = y.abs() > base - pixel || (self.is_large && y > base - 2.0 * pixel);
        (is_body && !is_hole).then_some(if is_gold { self.gold } else { self.colour })
    }
}

pub fn paint_piece(pixels: &mut Pixels, area: Rect, theme: &Theme, tokens: Tokens, piece: Piece) {
    let colour = theme.piece(piece.side);
    let brush = Brush {
        colour,
        lit: colour.blend(Rgb::WHITE, 0.3),
        shaded: colour.blend(Rgb::BLACK, 0.22),
        gold: theme.crown,
        pixel: 2.0 / f32::from(area.width),
        is_large: area.width >= LARGE,
        is_hollow: piece.side == Side::Second,
    };
    match (tokens, piece.side) {
        (Tokens::Shapes, Side::First) => paint(pixels, area, CRISP, |x, y| brush.triangle(x, y)),
        (Tokens::Shapes, Side::Second) => paint(pixels, area, CRISP, |x, y| brush.square(x, y)),
        (Tokens::Discs, _) if piece.is_king => paint(pixels, area, CRISP, |x, y| brush.crown(x, y)),
        (Tokens::Discs, _) => paint(pixels, area, SMOOTH, |x, y| brush.disc(x, y)),
    }
}

pub fn paint_square(
    pixels: &mut Pixels,
    area: Rect,
    theme: &Theme,
    view: &BoardView,
    square: Square,
) {
    let has = |mark| view.has(square, mark);
    let size = area.width;
    let middle = (size - 1) / 2;
    match view.piece(square) {
        Some(piece) => paint_piece(pixels, area, theme, view.kind.profile().tokens, piece),
        None if has(Mark::Target) || has(Mark::Hint) => {
            let diamond = |x, y| (middle - x) + (middle - y) <= size / 6;
            stamp(pixels, area, theme.marker, diamond);
        }
        None if has(Mark::Captured) => {
            let cross = |x, y| x == y && x >= size / 4;
            stamp(pixels, area, theme.first.blend(theme.marker, 0.5), cross);
        }
        None if has(Mark::Trail) => {
            let dot = |x: u16, y| x.min(y) >= middle;
            stamp(pixels, area, theme.second.blend(theme.last_square, 0.3), dot);
        }
        None => {}
    }
    if has(Mark::Stranded) {
        let strike = |_, y| y >= middle - size / 12;
        stamp(pixels, area, theme.dark_square, strike);
    }
    paint_border(pixels, area, theme, has);
}

fn paint_border(pixels: &mut Pixels, area: Rect, theme: &Theme, has: impl Fn(Mark) -> bool) {
    let middle = (area.width - 1) / 2;
    let arm = area.width / 4;
    let is_edge = |x: u16, y: u16| x.min(y) == 0;
    if has(Mark::Picked) {
        let side_bars = |x, y| x == 0 && y >= arm - 1;
        stamp(pixels, area, theme.marker, |x, y| {
            side_bars(x, y) || (has(Mark::Cursor) && is_edge(x, y))
        });
        return;
    }
    if has(Mark::Cursor) {
        let corners = |x, y| is_edge(x, y) && x.max(y) < arm;
        stamp(pixels, area, theme.marker, corners);
    } else if has(Mark::Moved) {
        let corner_dots = |x: u16, y| x.max(y) == 0;
        stamp(pixels, area, theme.second, corner_dots);
    }
    if has(Mark::MustJump) {
        let notches = |x, y| is_edge(x, y) && x.max(y) >= middle;
        stamp(pixels, area, theme.marker, notches);
    }
    if has(Mark::Hint) {
        let dotted = |x, y| is_edge(x, y) && (x + y) % 2 == 0;
        stamp(pixels, area, theme.second, dotted);
    }
}
