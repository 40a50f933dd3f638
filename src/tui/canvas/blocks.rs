//! The block character that comes nearest to a cell's pixels.

use crate::tui::look::Rgb;

/// One cell's pixels: the left half from the top down, and then the right half.
#[derive(Clone, Copy)]
pub struct Pixels(pub [Rgb; 16]);

/// Block characters, each with a bit mask of the pixels that it inks. These leave no seams, so they
/// can also be used with their colours swapped.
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
/// In many fonts these stop short of the top of the cell, and leave a seam of the background there.
const SIDE_BLOCKS: [(char, u16); 10] = [
    ('▌', 0x00ff),
    ('▐', 0xff00),
    ('▖', 0x00f0),
    ('▗', 0xf000),
    ('▙', 0xf0ff),
    ('▟', 0xfff0),
    ('▘', 0x000f),
    ('▝', 0x0f00),
    ('▛', 0x0fff),
    ('▜', 0xff0f),
];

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

    /// May repeat a colour.
    fn colours(&self) -> impl Iterator<Item = Rgb> {
        self.0.chunk_by(Rgb::eq).map(|run| run[0])
    }

    /// The colour for a cell that can have only one. Ties break by colour, so that a symmetrical
    /// shape stays symmetrical.
    pub fn commonest(&self) -> Rgb {
        if self.is_plain() {
            return self.0[0];
        }
        self.colours().max_by_key(|&colour| (self.count(colour), colour.0)).unwrap_or_default()
    }

    /// The block character nearest to these pixels. `backdrop` is the cell's colour before any
    /// shape was painted, and `above` is the cell over it.
    pub fn block(&self, backdrop: Rgb, above: Option<&Pixels>) -> Block {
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
        // With its colours swapped, a side block's seam runs into a shape that lies above it.
        let hangs = above.is_some_and(|above| [above.0[7], above.0[15]] == [ink; 2]);
        let inverted = LOWER_EIGHTHS
            .into_iter()
            .chain(SIDE_BLOCKS.into_iter().filter(|_| hangs))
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
