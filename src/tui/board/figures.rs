//! ▲ and ■ as figures, with faces where there is room.

use crate::engine::sets::Tokens;
use crate::engine::{Piece, Side};
use crate::tui::canvas::{ASPECT, EIGHTHS, Picture, Point};
use crate::tui::look::{Look, Rgb};

/// From this many columns, a figure has eyes.
const WIDTH_FOR_EYES: u16 = 7;
/// From this many, its eyes have whites.
const WIDTH_FOR_WHITES: u16 = 11;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mood {
    Calm,
    Happy,
    /// It is about to be jumped.
    Threatened,
    /// It only shows where a piece would be, and has no face.
    Ghost,
}

#[derive(Clone, Copy)]
pub struct Figure<'a> {
    pub look: &'a Look,
    pub side: Side,
    /// An odd number of columns. With one, the figure is just its glyph.
    pub width: u16,
    pub mood: Mood,
}

impl Figure<'_> {
    fn colour(self) -> Rgb {
        self.look.theme.piece(Tokens::Shapes, self.side)
    }

    /// Columns to each side of its middle. A full-width ■ would dwarf a ▲.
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

    /// `foot` is the middle of its lower edge.
    pub fn paint(self, picture: &mut Picture, foot: Point) {
        // A slope is made of quarter blocks, so it keeps its shape only at whole half rows.
        let half_row = EIGHTHS / 2.0;
        let foot = Point { y: (foot.y / half_row).round() * half_row, ..foot };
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
            Mood::Calm if has_whites => '●',
            Mood::Calm | Mood::Ghost => '•',
            Mood::Happy => '^',
            Mood::Threatened => '×',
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
