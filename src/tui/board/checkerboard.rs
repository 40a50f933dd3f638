//! Paints a checkerboard: its squares, what stands on them, their marks, and what is moving.

use ratatui::layout::{Rect, Size};

use super::geometry::Geometry;
use super::pieces::{self, Discs};
use super::view::{BoardView, Mark, Motion};
use super::{animation, arrows, signs};
use crate::engine::{Move, Piece, Side, Square};
use crate::store::settings::Numbers;
use crate::tui::area::row;
use crate::tui::canvas::{EIGHTHS, Layer, Picture, Point};
use crate::tui::drawing::{Sign, Subject};
use crate::tui::look::{ColourDepth, Look, Rgb};

/// From this many columns a square, every number is shown unasked.
const WIDTH_FOR_NUMBERS: u16 = 9;
/// From this many columns a square, a number in its corner stands clear of a piece.
const WIDTH_FOR_CORNER_NUMBERS: u16 = 13;
/// In a square of this many columns, the top of a disc reaches both sides.
const WIDTH_OF_WIDE_DISC: u16 = 5;
/// The opacity of a ghost. Above a half, it keeps its glyph.
const GHOST: f32 = 0.55;
/// From this many rows a square, the cursor is drawn in its corners.
const ROWS_FOR_CORNERS: u16 = 3;

/// The signs drawn on each side of a glyph, most important first.
const SIDE_MARKS: [(Mark, [char; 2]); 6] = [
    (Mark::Ghost, [':', ':']),
    (Mark::Picked, ['▸', '◂']),
    (Mark::Hint, ['»', '«']),
    (Mark::Best, ['»', '«']),
    (Mark::MustJump, ['!', '!']),
    (Mark::Moved, ['·', '·']),
];

struct Painter<'a> {
    picture: Picture,
    look: &'a Look,
    geometry: &'a Geometry,
    view: &'a BoardView,
    discs: Discs<'a>,
    has_discs: bool,
}

pub fn paint(look: &Look, geometry: &Geometry, view: &BoardView) -> Picture {
    let mut painter = Painter {
        picture: Picture::new(geometry.area, look.theme.background, look),
        look,
        geometry,
        view,
        discs: Discs {
            look,
            square: Size {
                height: geometry.square.height - u16::from(geometry.is_staggered),
                ..geometry.square
            },
        },
        has_discs: look.has_discs(geometry.square.height),
    };
    painter.frame();
    for (square, cells) in geometry.in_sight() {
        painter.fill(cells, painter.square_colour(square));
    }
    for arrow in &view.arrows {
        arrows::on_checkerboard(&mut painter.picture, look, geometry, view, arrow);
    }
    for &safe in &view.safe_moves {
        painter.tick(safe);
    }
    for (square, cells) in geometry.in_sight() {
        painter.contents(square, cells);
        if look.has_sprites {
            let (middle, room) = (Point::middle_of(cells), geometry.square);
            signs::paint(&mut painter.picture, &look.theme, view, square, middle, room);
        } else {
            painter.marks(square, cells);
        }
        painter.badge(square, cells);
        painter.number(square, cells);
    }
    painter.motion();
    if look.has_sprites {
        painter.expect_a_move();
    }
    painter.picture
}

impl Painter<'_> {
    /// Fills `cells`, and the half rows above and below them on a staggered board.
    fn fill(&mut self, cells: Rect, colour: Rgb) {
        self.picture.fill(cells, colour);
        if self.geometry.is_staggered {
            for y in [f32::from(cells.y) - 0.5, f32::from(cells.bottom())] {
                self.picture.band(cells.x..cells.right(), y * EIGHTHS..(y + 0.5) * EIGHTHS, colour);
            }
        }
    }

    /// The frame, if there is one, and the light squares.
    fn frame(&mut self) {
        let area = self.geometry.area;
        let squares = self.geometry.squares_area();
        if area.width > squares.width && self.look.has_blocks() && self.look.has_colour() {
            let thickness = if self.geometry.is_staggered { 1.0 } else { 0.5 };
            let top = (f32::from(squares.y) - thickness) * EIGHTHS;
            let bottom = (f32::from(squares.bottom()) + thickness) * EIGHTHS;
            self.picture.band(area.x..area.right(), top..bottom, self.look.theme.frame);
        }
        self.fill(squares, self.look.theme.light_square);
    }

    fn square_colour(&self, square: Square) -> Rgb {
        let theme = &self.look.theme;
        let has = |mark| self.view.has(square, mark);
        if has(Mark::Cursor) {
            theme.cursor_square
        } else if has(Mark::Picked) || has(Mark::Hint) {
            theme.picked_square
        } else if has(Mark::Moved) || has(Mark::Trail) {
            theme.last_square
        } else {
            theme.dark_square
        }
    }

    fn glyph_place(&self, cells: Rect) -> Point {
        self.discs.glyph_place(Point::middle_of(cells))
    }

    fn piece(&mut self, middle: Point, layer: Layer, piece: Piece, opacity: f32) {
        let (discs, has_discs) = (self.discs, self.has_discs);
        self.picture.faded(opacity, |picture| {
            if has_discs {
                discs.piece(picture, middle, layer, piece);
            } else {
                // Letters cannot be between rows.
                let at = discs.glyph_place(middle);
                let at = Point::new(at.x, ((at.y / EIGHTHS).floor() + 0.5) * EIGHTHS);
                pieces::outline_piece(picture, discs.look, discs.square, at, piece);
            }
        });
    }

    fn contents(&mut self, square: Square, cells: Rect) {
        let view = self.view;
        let middle = Point::middle_of(cells);
        let is_dragged = view.dragged.is_some_and(|(from, _)| from == square);
        match (view.piece(square), view.motion) {
            (None, _) if view.has_arrow(square) || self.look.has_sprites => {}
            (None, _) => self.empty(square, cells),
            (Some(piece), _) if view.has(square, Mark::Ghost) => {
                self.piece(middle, Layer::Piece, piece, GHOST.min(view.opacity(square)))
            }
            (Some(piece), _) if is_dragged => self.piece(middle, Layer::Piece, piece, 0.3),
            (Some(piece), Some(Motion::Crowning { at, .. })) if at == square => {
                self.piece(middle, Layer::Piece, Piece::man(piece.side), 1.0);
            }
            (Some(piece), Some(Motion::Cheer { side, fraction }))
                if side == piece.side && self.has_discs =>
            {
                let lift =
                    animation::cheer(square, fraction) * f32::from(cells.height) * EIGHTHS / 3.0;
                self.piece(middle.moved(0, -lift), Layer::Air, piece, 1.0);
            }
            (Some(piece), _) => self.piece(middle, Layer::Piece, piece, view.opacity(square)),
        }
    }

    fn empty(&mut self, square: Square, cells: Rect) {
        let has = |mark| self.view.has(square, mark);
        let theme = &self.look.theme;
        let at = self.glyph_place(cells);
        if has(Mark::Target) {
            // With 256 colours the spot comes out grey, and looks like a man.
            if self.has_discs
                && cells.height >= ROWS_FOR_CORNERS
                && self.look.depth == ColourDepth::Full
            {
                let spot = self.look.shade(theme.picked_square, Rgb::BLACK, 0.4);
                self.picture.disc(at, f32::from(cells.height / 2) / 2.0 + 1.5, spot);
            }
            self.picture.sign(at, '◆', theme.marker);
        } else if has(Mark::Best) {
            self.picture.sign(at, '◇', theme.marker);
        } else if has(Mark::Captured) {
            self.picture.stamp(at, '×', theme.number);
        } else if has(Mark::Trail) {
            self.picture.stamp(at, '·', theme.number);
        }
    }

    /// A tick on the square where a safe move ends, in the corner that it comes in by.
    fn tick(&mut self, safe: Move) -> Option<()> {
        let [from, to] = *safe.squares().last_chunk()?;
        let (from, cells) = (self.geometry.cells(from)?, self.geometry.cells(to)?);
        let inset = u16::from(cells.width > 3);
        let x = if from.x < cells.x { cells.x + inset } else { cells.right() - 1 - inset };
        let y = if from.y < cells.y { cells.y } else { cells.bottom() - 1 };
        let (at, colour) = (Point::in_cell(x, y), self.look.theme.marker);
        if self.look.has_sprites {
            let tick = Subject::Sign(Sign::Tick).drawn(Size::new(1 + inset, 1), colour);
            self.picture.sprite(at, Layer::Mark, tick);
        } else {
            self.picture.sign(at, '✓', colour);
        }
        Some(())
    }

    /// Draws a square's number in its corner or, if a piece comes near that, on the next light square.
    fn number(&mut self, square: Square, cells: Rect) {
        let is_shown = match self.look.numbers {
            Numbers::Always => true,
            // The prompt names the cursor's square.
            Numbers::WhereTheyFit => {
                cells.width >= WIDTH_FOR_NUMBERS || self.view.has(square, Mark::Cursor)
            }
            Numbers::WhenNeeded => false,
        };
        if !is_shown && !self.view.needs_numbers {
            return;
        }
        let number = square.to_string();
        let mut at = Point::in_cell(cells.x, cells.y);
        // Sprites lie over text, and the cursor's and an arrow's reach the corners.
        if cells.width < WIDTH_FOR_CORNER_NUMBERS || self.look.has_sprites {
            let column = (cells.x - self.geometry.squares_area().x) / cells.width;
            let gap = i32::from(cells.width == WIDTH_OF_WIDE_DISC);
            at.x += if column.is_multiple_of(2) {
                i32::from(cells.width) + gap
            } else {
                -(number.len() as i32) - gap
            };
        }
        self.picture.label(at, &number, self.look.theme.number);
    }

    /// Draws `signs` on the piece itself, with the contrast that text needs.
    fn beside_glyph(&mut self, glyph: Point, half_width: i32, signs: [char; 2]) {
        for (aside, sign) in [-half_width, half_width].into_iter().zip(signs) {
            self.picture.stamp(glyph.moved(aside, 0.0), sign, self.look.theme.marker);
        }
    }

    fn marks(&mut self, square: Square, cells: Rect) {
        let view = self.view;
        let theme = &self.look.theme;
        let has = |mark| view.has(square, mark);
        let at = self.glyph_place(cells);
        let edge = i32::from(cells.width / 2);
        if has(Mark::Stranded) {
            self.beside_glyph(at, 1, ['='; 2]);
        }
        if has(Mark::Threatened) {
            self.picture.stamp(at, '×', theme.bad);
        }
        let rim = pieces::outline_half_width(self.geometry.square);
        let is_large_disc = self.has_discs && cells.height >= ROWS_FOR_CORNERS;
        let has_brackets = has(Mark::Cursor) && !is_large_disc;
        match SIDE_MARKS.iter().find(|&&(mark, _)| has(mark)) {
            Some(&(_, signs)) if is_large_disc => self.beside_glyph(
                at,
                1 + edge / 4 + i32::from(has(Mark::Stranded) && edge < 4),
                signs,
            ),
            Some(&(_, signs)) if has_brackets => self.picture.flank(at, rim, signs, theme.marker),
            Some(&(_, signs)) => self.picture.flank(at, edge.min(rim + 1), signs, theme.marker),
            None => {}
        }
        if has_brackets {
            self.picture.flank(at, edge.min(rim + 1), ['[', ']'], theme.marker);
        } else if has(Mark::Cursor) {
            for (line, corners) in [(0, ['┏', '┓']), (cells.height - 1, ['┗', '┛'])] {
                self.picture.flank(Point::middle_of(row(cells, line)), edge, corners, theme.marker);
            }
        }
    }

    fn badge(&mut self, square: Square, cells: Rect) {
        let theme = &self.look.theme;
        if let Some((_, sign)) = self.view.badge.filter(|&(on, _)| on == square && cells.height > 1)
        {
            let length = sign.len() as u16;
            let corner = Rect::new(cells.right() - length, cells.y, length, 1);
            self.picture.cover(corner, theme.bad);
            self.picture.write(Point::in_cell(corner.x, corner.y), sign, theme.background);
        }
    }

    fn expect_a_move(&mut self) {
        let (discs, expected) = (self.discs, &mut self.picture.expected);
        let has_kings = self.view.kind.profile().has_kings;
        if has_kings {
            expected.extend(discs.crown_drawing().fades());
        }
        for side in Side::BOTH {
            let pieces = [false, has_kings].map(|is_king| Piece { side, is_king });
            expected.extend(pieces.into_iter().flat_map(|piece| discs.drawing(piece).fades()));
        }
        let marks = [Mark::Captured, Mark::Moved, Mark::Trail];
        expected
            .extend(marks.map(|mark| signs::drawing(&discs.look.theme, discs.room(), mark, false)));
        expected.push(discs.shadow_drawing());
    }

    fn middle(&self, square: Square) -> Option<Point> {
        self.geometry.cells(square).map(Point::middle_of)
    }

    fn motion(&mut self) -> Option<()> {
        let view = self.view;
        let height = f32::from(self.geometry.square.height) * EIGHTHS;
        if let Some((from, over)) = view.dragged {
            let mouse = Point::in_cell(over.x, over.y);
            let above_middle = self.discs.glyph_place(mouse).y - mouse.y;
            self.piece(mouse.moved(0, -above_middle), Layer::Air, view.piece(from)?, 1.0);
        }
        match view.motion? {
            Motion::Hop { piece, from, to, fraction } => {
                let below_piece =
                    self.middle(from)?.towards(self.middle(to)?, animation::smoothstep(fraction));
                let is_jump = view.shape.between(from, to).is_some();
                let lift = if is_jump && self.has_discs {
                    animation::parabola(fraction) * height / 2.0
                } else {
                    0.0
                };
                if lift > 0.0 {
                    self.discs.shadow(&mut self.picture, below_piece);
                }
                self.piece(below_piece.moved(0, -lift), Layer::Air, piece, 1.0);
            }
            Motion::Crowning { at, fraction } if self.has_discs => {
                let above = self.middle(at)?.moved(0, -animation::bounce(fraction) * height);
                let (discs, king) = (self.discs, view.piece(at)?);
                self.picture
                    .faded((2.0 * fraction).min(1.0), |picture| discs.crown(picture, above, king));
            }
            _ => {}
        }
        Some(())
    }
}
