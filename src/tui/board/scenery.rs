//! What a row of stones stands in: the sky, far hills, and a river.

use std::f32::consts::TAU;

use ratatui::layout::{Rect, Size};

use crate::engine::board::mix;
use crate::tui::area::{below, top};
use crate::tui::canvas::{EIGHTHS, Layer, Picture, Point};
use crate::tui::drawing::Subject;
use crate::tui::look::{ColourDepth, Look, Rgb};

/// One cell in this many has a star, or a ripple.
const CELLS_PER_STAR: u64 = 46;
const CELLS_PER_RIPPLE: u64 = 17;
/// A sky with fewer rows than this above the pieces stays empty.
const ROWS_FOR_A_MOON: u16 = 8;

/// Pseudo-random, but fixed for each cell, so that nothing flickers.
fn cell_hash(area: Rect, x: u16, y: u16) -> u64 {
    mix(u64::from(x - area.x) << 16 | u64::from(y - area.y) | 1 << 40)
}

/// The water starts on the row `waterline`. The rows of `pieces` are left plain.
pub fn paint(look: &Look, area: Rect, pieces: Rect, waterline: u16) -> Picture {
    let theme = &look.theme;
    let mut picture = Picture::new(area, theme.sky, look);
    let sky = top(area, waterline.saturating_sub(area.y));
    let river = below(area, sky.height);
    picture.fill(river, theme.water);
    if !look.has_shades() {
        return picture;
    }
    // A palette has too few dark colours for a smooth change.
    if look.depth == ColourDepth::Full {
        for line in sky.rows() {
            let depth = f32::from(line.y - sky.y + 1) / f32::from(sky.height);
            picture.fill(line, theme.sky.blend(theme.horizon, depth * depth));
        }
    }
    if look.has_blocks() {
        let open_sky = top(sky, pieces.y.saturating_sub(sky.y));
        if open_sky.height >= ROWS_FOR_A_MOON {
            sky_objects(&mut picture, look, open_sky);
        }
        hills(&mut picture, sky, theme.hills);
        ripples(
            &mut picture,
            below(area, pieces.bottom() - area.y),
            theme.water.blend(theme.water.opposite(), 0.16),
        );
    }
    picture
}

/// Stars and a moon by night, and clouds and a sun by day.
fn sky_objects(picture: &mut Picture, look: &Look, sky: Rect) {
    let theme = &look.theme;
    let radius = 2.0 + f32::from(sky.height / 12);
    let orb = Point::in_cell(sky.x + sky.width * 7 / 8, sky.y + 3 + sky.height / 8);
    let room = Size::new(2 * radius as u16 + 2, radius as u16 + 1);
    let paint_orb = |picture: &mut Picture, colour| {
        if look.has_sprites {
            picture.sprite(orb, Layer::Ground, Subject::Disc.drawn(room, colour));
        } else {
            picture.disc(orb, radius, colour);
        }
    };
    if theme.sky.is_bright() {
        paint_orb(picture, theme.crown);
        for (eighths_across, rows_down) in [(1, 3), (3, 4), (5, 3)] {
            let cloud = Point::in_cell(
                sky.x + sky.width * eighths_across / 8,
                sky.y + rows_down * sky.height / 6,
            );
            if look.has_sprites {
                picture.sprite(cloud, Layer::Ground, Subject::Cloud.drawn(room, Rgb::WHITE));
            } else {
                picture.ellipse(cloud.moved(0, 3.0), radius * 2.4, radius * 1.6, Rgb::WHITE);
                picture.ellipse(cloud.moved(-1, -1.0), radius * 1.2, radius * 2.2, Rgb::WHITE);
            }
        }
        return;
    }
    for at in top(sky, sky.height * 5 / 6).positions() {
        let hash = cell_hash(sky, at.x, at.y);
        if hash.is_multiple_of(CELLS_PER_STAR) {
            let (symbol, brightness) =
                [('·', 0.3), ('.', 0.45), ('·', 0.6), ('+', 0.3)][(hash >> 32) as usize % 4];
            picture.ornament(
                Point::in_cell(at.x, at.y),
                symbol,
                theme.sky.blend(Rgb::WHITE, brightness),
            );
        }
    }
    paint_orb(picture, theme.crown.blend(Rgb::WHITE, 0.6));
}

fn hills(picture: &mut Picture, sky: Rect, colour: Rgb) {
    let shore = f32::from(sky.bottom()) * EIGHTHS;
    let tallest = f32::from(sky.height) * EIGHTHS * 0.3;
    for x in sky.x..sky.right() {
        let across = f32::from(x - sky.x) / f32::from(sky.width) * TAU;
        let height = 0.55 + 0.3 * (1.7 * across + 1.0).sin() + 0.15 * (4.3 * across).sin();
        picture.strip(x.into(), shore - height * tallest..shore, colour);
    }
}

fn ripples(picture: &mut Picture, river: Rect, colour: Rgb) {
    for at in below(river, 2).positions() {
        if cell_hash(river, at.x, at.y).is_multiple_of(CELLS_PER_RIPPLE) {
            picture.ornament(Point::in_cell(at.x, at.y), '~', colour);
        }
    }
}
