//! The pieces: checkers as discs, checkers as outlines for small boards and plain terminals, and ▲
//! and ■ as figures with faces.

use ratatui::layout::Size;

use super::geometry::Scale;
use crate::engine::sets::Tokens;
use crate::engine::{Piece, Side};
use crate::tui::canvas::{ASPECT, EIGHTHS, Layer, Picture, Point};
use crate::tui::drawing::{Drawing, Mood, Subject};
use crate::tui::look::{Look, Rgb};

const SMALLEST_ROWS: u16 = 2;
/// From this many rows a square, a man has a ring, and room for a crown inside it.
const RINGED_ROWS: u16 = 5;
/// The least contrast of a crown with its king.
const CROWN_CONTRAST: f32 = 2.0;

/// Draws checkers as discs, for one size of square.
#[derive(Clone, Copy)]
pub struct Discs<'a> {
    pub look: &'a Look,
    /// The cells that a square has to itself.
    pub square: Size,
}

impl Discs<'_> {
    /// The whole square, with the half rows that a staggered one has above and below.
    pub fn room(self) -> Size {
        Scale::square(self.square.width / 2)
    }

    /// In columns. A man fills the rows that are his own only where half rows part him from the next.
    fn radius(self) -> f32 {
        let rows = self.square.height;
        let has_margin = self.room().height == rows && rows > SMALLEST_ROWS;
        f32::from(rows) - if has_margin { 0.5 } else { 0.0 }
    }

    /// Where the glyph goes. With an even number of rows, that is just above the middle.
    pub fn glyph_place(self, middle: Point) -> Point {
        middle.moved(0, if self.square.height.is_multiple_of(2) { -EIGHTHS / 2.0 } else { 0.0 })
    }

    fn colour(self, piece: Piece) -> Rgb {
        self.look.theme.piece(Tokens::Discs, piece.side)
    }

    fn gold(self, king: Piece) -> Rgb {
        let colour = self.colour(king);
        self.look.theme.crown.adjusted_for(colour, |gold| gold.contrast(colour) >= CROWN_CONTRAST)
    }

    pub fn drawing(self, piece: Piece) -> Drawing {
        let subject = match piece {
            Piece { side, is_king: true } => Subject::King(side, self.look.theme.crown),
            Piece { side, .. } => Subject::Man(side),
        };
        subject.drawn(self.room(), self.colour(piece))
    }

    pub fn crown_drawing(self) -> Drawing {
        Subject::Crown.drawn(self.room(), self.look.theme.crown)
    }

    pub fn shadow_drawing(self) -> Drawing {
        Drawing { opacity: 1, ..Subject::Disc.drawn(self.room(), Rgb::BLACK) }
    }

    pub fn shadow(self, picture: &mut Picture, middle: Point) {
        if self.look.has_sprites {
            picture.sprite(middle, Layer::Mark, self.shadow_drawing());
        } else {
            picture.faded(0.25, |picture| picture.disc(middle, self.radius(), Rgb::BLACK));
        }
    }

    pub fn piece(self, picture: &mut Picture, middle: Point, layer: Layer, piece: Piece) {
        if self.look.has_sprites {
            let glyph = (self.glyph_place(middle), self.look.glyph(Tokens::Discs, piece));
            return picture.piece(middle, layer, self.drawing(piece), glyph);
        }
        self.body(picture, middle, piece);
        if piece.is_king {
            self.crown(picture, middle, piece);
        }
    }

    /// A small king wears the crown on top. A large one has it drawn inside the disc.
    fn wears_crown(self) -> bool {
        self.square.height < RINGED_ROWS
    }

    fn body(self, picture: &mut Picture, middle: Point, piece: Piece) {
        let colour = self.colour(piece);
        let radius = self.radius();
        let rows = self.square.height;
        let half_height = f32::from(rows) * EIGHTHS / 2.0;
        if rows == SMALLEST_ROWS {
            // On a disc this small, a middle column that stood out would look like a tooth.
            picture.slab(middle.x, 1, middle.y - EIGHTHS..middle.y + EIGHTHS, colour);
        }
        picture.disc(middle, radius, colour);
        if piece.is_king && self.wears_crown() && rows > SMALLEST_ROWS {
            let brow = self.glyph_place(middle).y - EIGHTHS / 2.0;
            picture.erase(middle.x, radius as i32, middle.y - half_height..brow);
        }
        if rows >= RINGED_ROWS {
            picture.disc(
                middle,
                (radius * 1.3).round() / 2.0,
                self.look.shade(colour, colour.opposite(), 0.12),
            );
        }
        let glyph = self.look.glyph(Tokens::Discs, Piece::man(piece.side));
        picture.stamp(self.glyph_place(middle), glyph, colour);
    }

    /// A gold plate with the king's glyph on it, and points that rise from it.
    pub fn crown(self, picture: &mut Picture, middle: Point, king: Piece) {
        if self.look.has_sprites {
            return picture.sprite(middle, Layer::Air, self.crown_drawing());
        }
        let gold = self.gold(king);
        let plate = self.glyph_place(middle);
        let top = plate.y - EIGHTHS / 2.0;
        let points: &[f32] = match self.square.height {
            ..3 => &[0.0],
            3..RINGED_ROWS => &[6.0, 3.0, 7.0, 3.0, 6.0],
            RINGED_ROWS..7 => &[6.0, 1.0, 8.0, 1.0, 6.0],
            _ => &[8.0, 3.0, 1.0, 11.0, 1.0, 3.0, 8.0],
        };
        let depth = if self.square.height >= 7 { 1.5 * EIGHTHS } else { EIGHTHS };
        let half_width = points.len() as i32 / 2;
        let is_worn = self.wears_crown();
        for (&point, aside) in points.iter().zip(-half_width..) {
            let is_on_plate = !is_worn || aside.abs() < 2;
            let foot = if is_on_plate { top + depth } else { top };
            picture.strip(plate.x + aside, top - point..foot, gold);
        }
        picture.stamp(plate, self.look.glyph(Tokens::Discs, king), Rgb::BLACK);
    }
}

/// From this many rows a square, a piece is outlined all the way round.
const ROUND_ROWS: u16 = 3;

/// The columns from an outlined piece's glyph to each of its brackets.
pub fn outline_half_width(square: Size) -> i32 {
    if square.height >= ROUND_ROWS { 2 } else { 1 }
}

/// `(●)`, or `{♛}` for a king, with a top and a foot where there is room.
pub fn outline_piece(picture: &mut Picture, look: &Look, square: Size, at: Point, piece: Piece) {
    let colour = look.theme.piece(Tokens::Discs, piece.side);
    let half_width = outline_half_width(square);
    let (rim, top, ink) = if piece.is_king {
        (['{', '}'], "\\^/", look.theme.crown)
    } else {
        (['(', ')'], ".-.", colour)
    };
    // A coloured plate makes the piece stand out from text. Reverse video would look like a square.
    if square.height > 1 && look.has_colour() {
        picture.slab(at.x, half_width - 1, at.y - EIGHTHS / 2.0..at.y + EIGHTHS / 2.0, colour);
        picture.stamp(at, look.glyph(Tokens::Discs, piece), colour);
    } else {
        picture.sign(at, look.glyph(Tokens::Discs, piece), colour);
    }
    for (side, symbol) in [-half_width, half_width].into_iter().zip(rim) {
        picture.sign(at.moved(side, 0.0), symbol, colour);
    }
    if square.height >= ROUND_ROWS {
        for ((over, under), aside) in top.chars().zip("'-'".chars()).zip(-1..) {
            picture.sign(at.moved(aside, -EIGHTHS), over, ink);
            picture.sign(at.moved(aside, EIGHTHS), under, colour);
        }
    }
}

/// From this many columns, a figure has eyes.
const WIDTH_FOR_EYES: u16 = 7;
/// From this many columns, a figure's eyes have whites.
const WIDTH_FOR_WHITES: u16 = 11;

/// Draws ▲ or ■.
#[derive(Clone, Copy)]
pub struct Figure<'a> {
    pub look: &'a Look,
    pub side: Side,
    /// An odd number of columns. With one, the figure is just its glyph.
    pub width: u16,
    pub mood: Mood,
    /// -1 to look left, and 1 to look right.
    pub gaze: i8,
}

impl Figure<'_> {
    fn colour(self) -> Rgb {
        self.look.theme.piece(Tokens::Shapes, self.side)
    }

    /// Columns on each side of the middle one. ■ is narrowed, since at full width it dwarfs ▲.
    fn half_width(self) -> i32 {
        let half_width = i32::from(self.width / 2);
        if self.side == Side::Second {
            half_width - i32::from((self.width + 1) / 8)
        } else {
            half_width
        }
    }

    /// In pixels.
    pub fn height(self) -> f32 {
        match self.side {
            _ if self.width == 1 => EIGHTHS,
            Side::First => f32::from(self.width) * EIGHTHS / 2.0,
            Side::Second => (2 * self.half_width() + 1) as f32 * ASPECT + 1.0,
        }
    }

    pub fn room(self) -> Size {
        Size::new(self.width, self.width.div_ceil(2))
    }

    pub fn drawing(self) -> Drawing {
        let Figure { side, mood, gaze, .. } = self;
        let gaze = if matches!(mood, Mood::Calm | Mood::Alarmed) { gaze } else { 0 };
        Subject::Figure { side, mood, gaze }.drawn(self.room(), self.colour())
    }

    /// `foot` is the middle of the figure's lower edge.
    pub fn paint(self, picture: &mut Picture, mut foot: Point, layer: Layer) {
        if self.look.has_sprites && self.width > 1 {
            let glyph = self.look.glyph(Tokens::Shapes, Piece::man(self.side));
            let glyph_place = foot.moved(0, -(f32::from(self.width / 7) + 0.5) * EIGHTHS);
            return picture.piece(foot, layer, self.drawing(), (glyph_place, glyph));
        }
        // A slope is made of quarter blocks, so it keeps its shape only at whole half rows.
        let half_row = EIGHTHS / 2.0;
        foot.y = (foot.y / half_row).round() * half_row;
        let glyph = match self.mood {
            Mood::Threatened if self.width < WIDTH_FOR_EYES => '×',
            _ => self.look.glyph(Tokens::Shapes, Piece::man(self.side)),
        };
        let colour = self.colour();
        let glyph_rows_up = f32::from(self.width / 11) + 0.5;
        let glyph_place = foot.moved(0, -glyph_rows_up * EIGHTHS - 0.1);
        if self.width > 1 {
            self.body(picture, foot);
        }
        picture.stamp(glyph_place, glyph, colour);
        if self.width >= WIDTH_FOR_EYES && self.mood != Mood::Ghost {
            self.eyes(picture, glyph_place.moved(0, -f32::from(1 + self.width / 17) * EIGHTHS));
        }
    }

    fn body(self, picture: &mut Picture, foot: Point) {
        let half_width = self.half_width() as f32 + 0.5;
        let colour = self.colour();
        let shaded = self.look.shade(colour, Rgb::BLACK, 0.16);
        picture.shape(foot.x, half_width, |aside| {
            let height = match self.side {
                Side::First => self.height() - (aside.abs() - 0.25) * EIGHTHS,
                Side::Second => self.height(),
            };
            let is_in_shade =
                self.side == Side::Second && half_width > 3.0 && aside > half_width - 1.0;
            (foot.y - height..foot.y, if is_in_shade { shaded } else { colour })
        });
    }

    fn eyes(self, picture: &mut Picture, between: Point) {
        let has_whites =
            self.width >= WIDTH_FOR_WHITES && self.mood != Mood::Happy && self.look.has_colour();
        let pupil = match self.mood {
            Mood::Happy => '^',
            Mood::Threatened => '×',
            _ if has_whites => '●',
            _ => '•',
        };
        let apart = i32::from(self.width + 3) / 7;
        for aside in [-apart, apart] {
            let eye = between.moved(aside, 0.0);
            if has_whites {
                picture.ellipse(
                    eye,
                    1.0 + f32::from(self.width / 17) / 2.0,
                    4.2 + f32::from(self.width / 17) * 2.0,
                    Rgb::WHITE,
                );
            }
            picture.stamp(eye, pupil, Rgb::BLACK);
        }
    }
}
