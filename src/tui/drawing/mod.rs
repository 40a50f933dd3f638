//! Smooth drawings, for terminals that can show images. A `Drawing` only names one, so it is cheap
//! to make on every frame, and is rendered once for the real size of a cell.

mod checkers;
mod pen;
mod river;
mod signs;

use ratatui::layout::Size;

use super::look::Rgb;
use crate::engine::Side;
use pen::Pen;

pub use pen::Image;
pub use river::Mood;
pub use signs::{Sign, Tip};

/// Opacity comes in this many steps, since each step is an image of its own.
const OPAQUE: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Man(Side),
    /// With the colour of its crown.
    King(Side, Rgb),
    Crown,
    Disc,
    Sign(Sign),
    /// One hop of an arrow, to a place so many columns and rows away.
    Arrow {
        across: i16,
        down: i16,
        is_first: bool,
        tip: Tip,
    },
    /// ▲ or ■, standing on its anchor. `gaze` is -1 to look left, and 1 to look right.
    Figure {
        side: Side,
        mood: Mood,
        gaze: i8,
    },
    /// An arrow that arches over so many columns, and rises so many eighths of a row.
    Leap {
        across: i16,
        rise: u16,
        is_dotted: bool,
    },
    Cloud,
    /// A pennant on a pole as tall as its room. `outwards` is -1 or 1.
    Flag {
        outwards: i8,
        pole: Rgb,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Drawing {
    pub subject: Subject,
    /// The cells that it is scaled to.
    pub room: Size,
    pub colour: Rgb,
    /// Up to `OPAQUE`.
    pub opacity: u8,
}

impl Subject {
    pub fn drawn(self, room: Size, colour: Rgb) -> Drawing {
        Drawing { subject: self, room, colour, opacity: OPAQUE }
    }
}

impl Drawing {
    /// Each step from faint to opaque.
    pub fn fades(self) -> impl Iterator<Item = Drawing> {
        (1..=OPAQUE).map(move |opacity| Drawing { opacity, ..self })
    }

    /// `cell` is in pixels. `None` if there is nothing to see.
    pub fn render(self, cell: Size) -> Option<Image> {
        let (pen, colour) = (&mut Pen::new(self.room, cell), self.colour);
        match self.subject {
            Subject::Man(side) => checkers::man(pen, side, colour),
            Subject::King(side, gold) => checkers::king(pen, side, colour, gold),
            Subject::Crown => checkers::crown(pen, colour),
            Subject::Disc => pen.disc((0.0, 0.0), checkers::RADIUS, colour),
            Subject::Sign(sign) => signs::draw(pen, sign, colour),
            Subject::Arrow { across, down, is_first, tip } => {
                let end = pen.cells(across.into(), down.into());
                signs::arrow(pen, end, is_first, tip, colour);
            }
            Subject::Figure { side, mood, gaze } => {
                river::figure(pen, side, mood, gaze.into(), colour);
            }
            Subject::Leap { across, rise, is_dotted } => {
                let reach = pen.cells(across.into(), f32::from(rise) / 8.0);
                signs::leap(pen, reach, is_dotted, colour);
            }
            Subject::Cloud => river::cloud(pen, colour),
            Subject::Flag { outwards, pole } => river::flag(pen, outwards.into(), pole, colour),
        }
        pen.image(f32::from(self.opacity) / f32::from(OPAQUE))
    }
}
