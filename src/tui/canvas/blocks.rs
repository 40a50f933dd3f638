//! The pixels of one cell, and the block character that comes nearest to them.

use crate::tui::look::Rgb;

/// The left half from the top down, and then the right half.
#[derive(Clone, Copy)]
pub struct Pixels(pub [Rgb; 16]);

/// The pixels that each inks, one bit each. These leave no seams, with their colours either way round.
const LOWER_EIGHTHS: [(char, u16); 8] = [
    (' ', 0),
    ('▁', 0x8080),
    ('▂', 0xc0c0),
    ('▃', 0xe0e0),
    ('▄', 0xf0f0),
    ('▅', 0xf8f8),
    ('▆', 0xfcfc),
    ('▇', 0xfefe),
];
/// In many fonts these stop short of the top of the cell. That shows unless they ink the shape.
const SIDE_BLOCKS: [(char, u16); 6] =
    [('▌', 0x00ff), ('▐', 0xff00), ('▖', 0x00f0), ('▗', 0xf000), ('▙', 0xf0ff), ('▟', 0xfff0)];

pub struct Block {
    pub symbol: char,
    pub ink: Rgb,
    pub background: Rgb,
}

impl Pixels {
    fn count(&self, colour: Rgb) -> u32 {
        self.0.iter().filter(|&&pixel| pixel == colour).count() as u32
    }

    fn is_plain(&self) -> bool {
        self.0.iter().all(|&pixel| pixel == self.0[0])
    }

    /// Some may come twice.
    fn colours(&self) -> impl Iterator<Item = Rgb> {
        self.0.chunk_by(Rgb::eq).map(|run| run[0])
    }

    /// For a cell that can have only one colour. A tie goes the same way on both sides of a shape.
    pub fn commonest(&self) -> Rgb {
        if self.is_plain() {
            return self.0[0];
        }
        self.colours().max_by_key(|&colour| (self.count(colour), colour.0)).unwrap_or_default()
    }

    /// `backdrop` is what was there before any shape was painted.
    pub fn block(&self, backdrop: Rgb) -> Block {
        let main = self.commonest();
        if self.is_plain() {
            return Block { symbol: ' ', ink: main, background: main };
        }
        // A cell has two colours. The second is the one that would be missed most.
        let other = self
            .colours()
            .max_by_key(|&colour| self.count(colour) * colour.distance(main))
            .unwrap_or(main);
        let (ink, background) = if other.distance(backdrop) < main.distance(backdrop) {
            (main, other)
        } else {
            (other, main)
        };
        let mut shape = 0u16;
        for (place, pixel) in self.0.iter().enumerate() {
            shape |= u16::from(pixel.distance(ink) < pixel.distance(background)) << place;
        }
        let inverted = LOWER_EIGHTHS
            .map(|(symbol, inked)| (!inked, Block { symbol, ink: background, background: ink }));
        let direct = LOWER_EIGHTHS
            .into_iter()
            .chain(SIDE_BLOCKS)
            .map(|(symbol, inked)| (inked, Block { symbol, ink, background }));
        // A stray pixel is better left out than spread across the cell.
        let blank = (0, Block { symbol: ' ', ink, background });
        let nearest = [blank]
            .into_iter()
            .chain(inverted)
            .chain(direct)
            .min_by_key(|(covered, _)| (covered ^ shape).count_ones());
        nearest.expect("there are blocks").1
    }
}
