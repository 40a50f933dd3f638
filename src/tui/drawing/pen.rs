//! Flat shapes, drawn by tiny-skia into an image that is just large enough for them.
//!
//! The origin is the drawing's anchor, `y` runs down, and one unit is half the shorter side of the
//! drawing's room. So a circle is round whatever the shape of a cell.

use ratatui::layout::Size;
use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform,
};

use crate::tui::look::Rgb;

pub type Place = (f32, f32);

pub struct Image {
    /// Red, green, blue and alpha for each pixel, row by row.
    pub pixels: Vec<u8>,
    pub width: u32,
    pub height: u32,
    /// Where the drawing's anchor is, in pixels from the top left.
    pub anchor: (i32, i32),
}

pub struct Pen {
    /// From the middle of the room to its lower right corner.
    pub corner: Place,
    cell: Size,
    /// In pixels.
    unit: f32,
    /// Outlines in pixels, from the back to the front.
    shapes: Vec<(Path, Rgb)>,
}

fn path_through(places: &[Place], is_closed: bool) -> Option<Path> {
    let mut path = PathBuilder::new();
    let (&(x, y), rest) = places.split_first()?;
    path.move_to(x, y);
    rest.iter().for_each(|&(x, y)| path.line_to(x, y));
    if is_closed {
        path.close();
    }
    path.finish()
}

impl Pen {
    pub fn new(room: Size, cell: Size) -> Pen {
        let half_width = f32::from(room.width) * f32::from(cell.width) / 2.0;
        let half_height = f32::from(room.height) * f32::from(cell.height) / 2.0;
        let unit = half_width.min(half_height);
        Pen { corner: (half_width / unit, half_height / unit), cell, unit, shapes: Vec::new() }
    }

    /// The place so many columns and rows from the anchor.
    pub fn cells(&self, columns: f32, rows: f32) -> Place {
        let in_units = |cells: f32, pixels: u16| cells * f32::from(pixels) / self.unit;
        (in_units(columns, self.cell.width), in_units(rows, self.cell.height))
    }

    fn fill(&mut self, path: Option<Path>, colour: Rgb) {
        let scale = Transform::from_scale(self.unit, self.unit);
        self.shapes.extend(path.and_then(|path| Some((path.transform(scale)?, colour))));
    }

    /// In units.
    pub fn pixel(&self) -> f32 {
        1.0 / self.unit
    }

    /// A line is never thinner than a pixel, so that a small drawing keeps its details.
    fn stroke(&mut self, path: Option<Path>, width: f32, colour: Rgb) {
        let stroke = Stroke {
            width: width.max(self.pixel()),
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        self.fill(path.and_then(|path| path.stroke(&stroke, self.unit)), colour);
    }

    pub fn disc(&mut self, (x, y): Place, radius: f32, colour: Rgb) {
        self.fill(PathBuilder::from_circle(x, y, radius), colour);
    }

    pub fn ring(&mut self, (x, y): Place, radius: f32, width: f32, colour: Rgb) {
        self.stroke(PathBuilder::from_circle(x, y, radius), width, colour);
    }

    pub fn line(&mut self, places: &[Place], width: f32, colour: Rgb) {
        self.stroke(path_through(places, false), width, colour);
    }

    /// A polygon, grown by `rounding` on every side so that its corners are round.
    pub fn polygon(&mut self, corners: &[Place], rounding: f32, colour: Rgb) {
        self.fill(path_through(corners, true), colour);
        self.stroke(path_through(corners, true), 2.0 * rounding, colour);
    }

    /// The image has a clear margin of one cell at its left and top. Showing less of the margin
    /// then moves it by pixels, which not every terminal can do in another way.
    pub fn image(&self, opacity: f32) -> Option<Image> {
        let corners = self.shapes.iter().map(|(path, _)| path.bounds()).flat_map(|bounds| {
            [(bounds.left(), bounds.top()).into(), (bounds.right(), bounds.bottom()).into()]
        });
        let bounds = Rect::from_points(&corners.collect::<Vec<_>>())?.round_out()?;
        let [left, top] = [self.cell.width, self.cell.height].map(u32::from);
        let anchor = (left as i32 - bounds.x(), top as i32 - bounds.y());
        let mut pixmap = Pixmap::new(left + bounds.width(), top + bounds.height())?;
        let shift = Transform::from_translate(anchor.0 as f32, anchor.1 as f32);
        for &(ref path, Rgb([red, green, blue])) in &self.shapes {
            let mut paint = Paint::default();
            paint.set_color_rgba8(red, green, blue, u8::MAX);
            pixmap.fill_path(path, &paint, FillRule::Winding, shift, None);
        }
        let (width, height) = (pixmap.width(), pixmap.height());
        let mut pixels = pixmap.take_demultiplied();
        for alpha in pixels.iter_mut().skip(3).step_by(4) {
            *alpha = (f32::from(*alpha) * opacity) as u8;
        }
        Some(Image { pixels, width, height, anchor })
    }
}
