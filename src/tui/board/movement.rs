//! The curves along which things move. Each takes a progress from 0 to 1.

use std::f32::consts::PI;

use crate::engine::Square;

/// Slow at both ends.
pub fn smoothstep(fraction: f32) -> f32 {
    fraction * fraction * (3.0 - 2.0 * fraction)
}

/// The height of something thrown: 0 at both ends, and 1 in the middle.
pub fn parabola(fraction: f32) -> f32 {
    4.0 * fraction * (1.0 - fraction)
}

/// The height of something dropped from 1, which bounces once.
pub fn bounce(fraction: f32) -> f32 {
    const LANDING: f32 = 0.65;
    const BOUNCE: f32 = 0.1;
    if fraction < LANDING {
        1.0 - (fraction / LANDING).powi(2)
    } else {
        BOUNCE * parabola((fraction - LANDING) / (1.0 - LANDING))
    }
}

/// The height of a piece that is jumping for joy. Neighbours take turns, and all come to rest.
pub fn cheer(square: Square, fraction: f32) -> f32 {
    const JUMPS: f32 = 4.0;
    let delay = (square.index() % 3) as f32 / 3.0;
    let jumps_made = (fraction * (JUMPS + 1.0) - delay).clamp(0.0, JUMPS);
    (jumps_made * PI).sin().abs()
}
