//! ▲ and ■ with their faces, and the scenery round them.

use std::f32::consts::PI;

use super::pen::{Pen, Place};
use crate::engine::Side;
use crate::tui::look::Rgb;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mood {
    Calm,
    /// It could be jumped.
    Alarmed,
    /// It is about to be.
    Threatened,
    Happy,
    Sad,
    /// A faceless preview of where a piece would land.
    Ghost,
}

const ROUNDING: f32 = 0.12;
const PUPIL: Rgb = Rgb([24, 22, 30]);

pub fn figure(pen: &mut Pen, side: Side, mood: Mood, gaze: f32, colour: Rgb) {
    let (corners, eye_level): (&[Place], f32) = match side {
        Side::First => (&[(-0.88, 0.0), (0.0, -1.7), (0.88, 0.0)], -0.8),
        Side::Second => (&[(-0.68, 0.0), (-0.68, -1.36), (0.68, -1.36), (0.68, 0.0)], -0.98),
    };
    let placed = |scale: f32, left: f32, up: f32| -> Vec<Place> {
        corners.iter().map(|&(x, y)| (x * scale - left, y * scale - ROUNDING - up)).collect()
    };
    pen.polygon(&placed(1.0, 0.0, 0.0), ROUNDING, colour.blend(Rgb::BLACK, 0.2));
    pen.polygon(&placed(0.95, 0.03, 0.06), ROUNDING, colour);
    let ink = if colour.contrast(PUPIL) >= 3.0 { PUPIL } else { Rgb::WHITE };
    let apart = if side == Side::First { 0.23 } else { 0.29 };
    let turn = 0.06 * gaze - 0.02;
    for x in [turn - apart, turn + apart] {
        eye(pen, (x, eye_level), mood, gaze, ink);
    }
    let mouth = (turn, eye_level + 0.4);
    match mood {
        Mood::Calm => pen.line(&arc(mouth, 0.15, 0.08), 0.06, ink),
        Mood::Alarmed => pen.disc((mouth.0, mouth.1 + 0.05), 0.12, ink),
        Mood::Happy => pen.polygon(&arc((mouth.0, mouth.1 - 0.1), 0.24, 0.25), 0.02, ink),
        Mood::Sad | Mood::Threatened => {
            pen.line(&arc((mouth.0, mouth.1 + 0.1), 0.16, -0.1), 0.06, ink);
        }
        Mood::Ghost => {}
    }
}

/// Half an ellipse that hangs `depth` below `middle`.
fn arc((x, y): Place, half_width: f32, depth: f32) -> Vec<Place> {
    let angles = (0..=12u8).map(|step| f32::from(step) * PI / 12.0);
    angles.map(|angle| (x + half_width * angle.cos(), y + depth * angle.sin())).collect()
}

fn eye(pen: &mut Pen, (x, y): Place, mood: Mood, gaze: f32, ink: Rgb) {
    let mut open = |white: f32, pupil: f32, down: f32| {
        pen.disc((x, y), white + 0.025, PUPIL);
        pen.disc((x, y), white, Rgb::WHITE);
        pen.disc((x + 0.07 * gaze, y + down), pupil, PUPIL);
    };
    match mood {
        Mood::Calm => open(0.16, 0.09, 0.0),
        Mood::Alarmed => open(0.205, 0.055, 0.0),
        Mood::Sad => open(0.15, 0.09, 0.06),
        Mood::Happy => pen.line(&arc((x, y + 0.05), 0.12, -0.13), 0.07, ink),
        Mood::Threatened => {
            for slope in [-0.11, 0.11] {
                pen.line(&[(x - 0.11, y - slope), (x + 0.11, y + slope)], 0.07, ink);
            }
        }
        Mood::Ghost => {}
    }
}

pub fn cloud(pen: &mut Pen, colour: Rgb) {
    pen.line(&[(-1.6, 0.3), (1.6, 0.3)], 0.8, colour);
    pen.disc((-0.5, -0.1), 0.8, colour);
    pen.disc((0.6, 0.05), 0.6, colour);
}

/// The anchor is the foot of the pole.
pub fn flag(pen: &mut Pen, outwards: f32, pole: Rgb, colour: Rgb) {
    let top = -2.0 * pen.corner.1;
    let pennant = [(0.0, top + 0.1), (1.8 * outwards, top + 0.75), (0.0, top + 1.4)];
    pen.polygon(&pennant, 0.05, colour);
    pen.line(&[(0.0, 0.0), (0.0, top)], 0.14, pole);
}
