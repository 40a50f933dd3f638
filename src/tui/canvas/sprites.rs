//! Sprites: drawings that the terminal lays over its cells, and which parts of them may show.

use ratatui::layout::{Position, Rect};

use super::Point;
use crate::tui::drawing::Drawing;

/// From the back to the front. All lie over the text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layer {
    Ground,
    Piece,
    Arrow,
    Mark,
    /// A piece or a crown that is moving.
    Air,
}

#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    pub drawing: Drawing,
    pub anchor: Point,
    pub layer: Layer,
}

/// A frame's sprites. Each shows only in the cells that still belong to its picture, so whatever is
/// drawn later hides it just as it hides blocks.
#[derive(Default)]
pub struct Sprites {
    /// Each with the number of its picture.
    all: Vec<(Sprite, u16)>,
    /// Drawings that a move would need, which are best sent while nothing is moving.
    pub expected: Vec<Drawing>,
    window: Rect,
    /// For each cell, the number of the picture that it shows, or 0.
    owners: Vec<u16>,
    pictures: u16,
}

impl Sprites {
    pub(super) fn new(window: Rect) -> Sprites {
        Sprites { window, owners: vec![0; window.area() as usize], ..Sprites::default() }
    }

    fn index(&self, at: Position) -> usize {
        usize::from(at.y) * usize::from(self.window.width) + usize::from(at.x)
    }

    /// Adds the sprites of a picture that has just been painted on `cells`.
    pub(super) fn add(&mut self, sprites: &[Sprite], cells: impl Iterator<Item = Position>) {
        if !sprites.is_empty() {
            self.pictures += 1;
            self.all.extend(sprites.iter().map(|&sprite| (sprite, self.pictures)));
            cells.for_each(|at| self.give(at, self.pictures));
        }
    }

    pub(super) fn hide(&mut self, at: Position) {
        self.give(at, 0);
    }

    fn give(&mut self, at: Position, owner: u16) {
        let index = self.index(at);
        self.owners[index] = owner;
    }

    /// Each sprite, with a function that splits the cells it covers into the parts that show.
    pub fn iter(&self) -> impl Iterator<Item = (Sprite, impl Fn(Rect) -> Vec<Rect>)> {
        self.all.iter().map(move |&(sprite, owner)| (sprite, move |cells| self.parts(cells, owner)))
    }

    fn parts(&self, cells: Rect, owner: u16) -> Vec<Rect> {
        let mut parts: Vec<Rect> = Vec::new();
        for line in cells.intersection(self.window).rows() {
            let owners = &self.owners[self.index(line.as_position())..][..line.width.into()];
            let mut x = line.x;
            for run in owners.chunk_by(u16::eq) {
                let strip = Rect { x, width: run.len() as u16, ..line };
                x = strip.right();
                let continues = |part: &&mut Rect| {
                    (part.x, part.width, part.bottom()) == (strip.x, strip.width, strip.y)
                };
                match parts.iter_mut().find(continues) {
                    _ if run[0] != owner => {}
                    Some(above) => above.height += 1,
                    None => parts.push(strip),
                }
            }
        }
        parts
    }
}
