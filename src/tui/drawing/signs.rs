//! Marks and arrows. Each has a rim, so that it shows on any square and any piece.

use std::f32::consts::TAU;

use super::checkers::RADIUS;
use super::pen::{Pen, Place};
use crate::tui::look::Rgb;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sign {
    Corners,
    Ring,
    DottedRing,
    /// At both sides, pointing in.
    Chevrons,
    SideDots,
    /// A badge with `!`.
    Warning,
    /// A badge with `=`.
    Bars,
    Cross,
    SmallCross,
    Diamond,
    OpenDiamond,
    Dot,
    Tick,
}

/// How one hop of an arrow ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tip {
    Head,
    /// Where the next hop starts.
    Joint,
    /// At the edge of the piece that has landed there.
    Piece,
}

const MIDDLE: Place = (0.0, 0.0);
const SIDES: [f32; 2] = [-1.0, 1.0];

/// Runs `draw` for the rim and then for the sign, with its colour and how much wider it is.
fn with_rim(colour: Rgb, mut draw: impl FnMut(Rgb, f32)) {
    draw(colour.blend(colour.opposite(), 0.6), 0.07);
    draw(colour, 0.0);
}

fn cross(pen: &mut Pen, reach: f32, width: f32, colour: Rgb) {
    for side in SIDES {
        pen.line(&[(-reach, -side * reach), (reach, side * reach)], width, colour);
    }
}

pub fn draw(pen: &mut Pen, sign: Sign, colour: Rgb) {
    let (right, bottom) = pen.corner;
    let diamond = [(0.0, -0.32), (0.32, 0.0), (0.0, 0.32), (-0.32, 0.0), (0.0, -0.32)];
    let badge = (right - 0.4, bottom - 0.4);
    let bold = (2.0 * pen.pixel()).max(0.09);
    with_rim(colour, |ink, rim| match sign {
        Sign::Corners => {
            for (x, y) in SIDES.into_iter().flat_map(|x| SIDES.map(|y| (x, y))) {
                let at = |back: f32, up: f32| (x * (right - back), y * (bottom - up));
                let (near, far) = (0.9 * bold, 0.3 + 1.7 * bold);
                pen.line(&[at(far, near), at(near, near), at(near, far)], bold + rim, ink);
            }
        }
        Sign::Ring => pen.ring(MIDDLE, RADIUS + 0.03, bold + rim, ink),
        Sign::DottedRing => {
            for (sine, cosine) in (0..16u8).map(|dot| (f32::from(dot) * TAU / 16.0).sin_cos()) {
                pen.disc((RADIUS * sine, RADIUS * cosine), 0.06 + rim / 2.0, ink);
            }
        }
        Sign::Chevrons => {
            for side in SIDES {
                let at = |back: f32, y| (side * (right - back), y);
                pen.line(&[at(0.1, -0.22), at(0.32, 0.0), at(0.1, 0.22)], 0.11 + rim, ink);
            }
        }
        Sign::SideDots => {
            for side in SIDES {
                pen.disc((side * (right - 0.17), 0.0), 0.03 + bold + rim / 2.0, ink);
            }
        }
        Sign::Warning | Sign::Bars => pen.disc(badge, 0.29 + rim / 2.0, ink),
        Sign::Cross => cross(pen, 0.34, 0.17 + rim, ink),
        Sign::SmallCross => cross(pen, 0.17, 0.08 + rim / 2.0, ink),
        Sign::Diamond => pen.polygon(&diamond, 0.03 + rim / 2.0, ink),
        Sign::OpenDiamond => pen.line(&diamond, 0.08 + rim, ink),
        Sign::Dot => pen.disc(MIDDLE, 0.08 + rim / 4.0, ink),
        Sign::Tick => pen.line(&[(-0.5, 0.05), (-0.15, 0.45), (0.55, -0.5)], 0.3 + 3.0 * rim, ink),
    });
    let (at, ink) = (|x: f32, y: f32| (badge.0 + x, badge.1 + y), colour.opposite());
    if sign == Sign::Warning {
        pen.line(&[at(0.0, -0.16), at(0.0, 0.02)], 0.09, ink);
        pen.disc(at(0.0, 0.16), 0.055, ink);
    } else if sign == Sign::Bars {
        for y in [-0.08, 0.08] {
            pen.line(&[at(-0.13, y), at(0.13, y)], 0.07, ink);
        }
    }
}

/// A triangle whose tip is at `tip`, and which points away from `behind`.
fn head(pen: &mut Pen, behind: Place, tip: Place, size: f32, rim: f32, colour: Rgb) {
    let length = (tip.0 - behind.0).hypot(tip.1 - behind.1);
    let (x, y) = ((tip.0 - behind.0) / length * size, (tip.1 - behind.1) / length * size);
    let barbs = SIDES.map(|side| (tip.0 - x + 0.6 * side * y, tip.1 - y - 0.6 * side * x));
    pen.polygon(&[tip, barbs[0], barbs[1]], 0.03 + rim / 2.0, colour);
}

/// The first hop starts near the edge of its piece, so as not to hide it.
pub fn arrow(pen: &mut Pen, end: Place, is_first: bool, tip: Tip, colour: Rgb) {
    let length = end.0.hypot(end.1);
    let along = |distance: f32| (end.0 * distance / length, end.1 * distance / length);
    let start = along(if is_first { 0.65 } else { 0.0 });
    let neck = along(match tip {
        Tip::Head => length - 0.4,
        Tip::Joint => length,
        Tip::Piece => length - RADIUS - 0.15,
    });
    with_rim(colour, |ink, rim| {
        pen.line(&[start, neck], 0.27 + rim, ink);
        if tip == Tip::Head {
            head(pen, start, along(length + 0.2), 0.7, rim, ink);
        }
    });
}

/// An arch from the anchor, that comes down `across` from it. With no way to go, it only points.
pub fn leap(pen: &mut Pen, (across, rise): Place, is_dotted: bool, colour: Rgb) {
    const HEAD: f32 = 0.36;
    let steps = if is_dotted { ((across.abs() + rise) * 4.0) as u16 + 2 } else { 48 };
    let rise = (rise - HEAD).max(0.1);
    // Half an ellipse, so that it comes straight down on to its head.
    let arch: Vec<Place> = (0..=steps)
        .map(|step| (f32::from(step) / f32::from(steps) * TAU / 2.0).sin_cos())
        .map(|(sine, cosine)| (across * (1.0 - cosine) / 2.0, -HEAD - rise * sine))
        .collect();
    with_rim(colour, |ink, rim| {
        if is_dotted {
            arch.iter().for_each(|&dot| pen.disc(dot, 0.04 + rim / 3.0, ink));
        } else {
            pen.line(&arch, 0.14 + rim, ink);
        }
        head(pen, (across, -1.0), (across, 0.0), HEAD, rim, ink);
    });
}
