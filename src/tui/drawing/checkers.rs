//! Men and kings. Like their glyphs, Dark's are solid in the middle and Light's are hollow.

use super::pen::Pen;
use crate::engine::Side;
use crate::tui::look::Rgb;

pub const RADIUS: f32 = 0.86;
/// The middle of a man's face, which is raised to show its edge.
const FACE: (f32, f32) = (0.0, -0.03);

const CROWN: [(f32, f32); 7] = [
    (-0.38, 0.3),
    (-0.48, -0.24),
    (-0.22, 0.0),
    (0.0, -0.38),
    (0.22, 0.0),
    (0.48, -0.24),
    (0.38, 0.3),
];

fn body(pen: &mut Pen, colour: Rgb) {
    let edge = colour.blend(Rgb::BLACK, if colour.is_bright() { 0.3 } else { 0.6 });
    pen.disc((0.0, 0.03), RADIUS, edge);
    pen.disc(FACE, RADIUS - 0.03, colour);
    pen.ring(FACE, 0.68, 0.04, colour.blend(colour.opposite(), 0.15));
}

pub fn man(pen: &mut Pen, side: Side, colour: Rgb) {
    body(pen, colour);
    let relief = colour.blend(colour.opposite(), 0.24);
    match side {
        Side::First => pen.disc(FACE, 0.34, relief),
        Side::Second => pen.ring(FACE, 0.32, 0.09, relief),
    }
}

pub fn king(pen: &mut Pen, side: Side, colour: Rgb, gold: Rgb) {
    body(pen, colour);
    if side == Side::Second || colour.is_bright() {
        crown_shape(pen, 0.05, gold.blend(Rgb::BLACK, 0.6));
    }
    crown(pen, gold);
}

pub fn crown(pen: &mut Pen, gold: Rgb) {
    crown_shape(pen, 0.0, gold);
    pen.line(&[(-0.3, 0.17), (0.3, 0.17)], 0.04, gold.blend(Rgb::BLACK, 0.35));
}

fn crown_shape(pen: &mut Pen, grown: f32, colour: Rgb) {
    pen.polygon(&CROWN, 0.02 + grown, colour);
    for &point in CROWN.iter().skip(1).step_by(2) {
        pen.disc(point, 0.08 + grown, colour);
    }
}
