//! A picture with two pixels to a cell, one above the other.

use ratatui::layout::{Position, Rect};

use crate::tui::look::Rgb;

pub struct Pixels {
    area: Rect,
    colours: Vec<Rgb>,
}

impl Pixels {
    pub fn new(width: u16, rows: u16, colour: Rgb) -> Pixels {
        let area = Rect::new(0, 0, width, 2 * rows);
        Pixels { area, colours: vec![colour; area.area() as usize] }
    }

    /// In pixels.
    pub fn area(&self) -> Rect {
        self.area
    }

    fn index(&self, at: Position) -> Option<usize> {
        let index = usize::from(at.y) * usize::from(self.area.width) + usize::from(at.x);
        self.area.contains(at).then_some(index)
    }

    /// Black outside the picture.
    pub fn get(&self, at: Position) -> Rgb {
        self.index(at).map_or(Rgb::BLACK, |index| self.colours[index])
    }

    /// Does nothing outside the picture.
    pub fn set(&mut self, at: Position, colour: Rgb) {
        if let Some(index) = self.index(at) {
            self.colours[index] = colour;
        }
    }

    pub fn fill(&mut self, area: Rect, colour: Rgb) {
        for at in area.positions() {
            self.set(at, colour);
        }
    }
}
