//! The curves along which things move. Each takes a progress from 0 to 1.

use std::f32::consts::PI;

use crate::engine::Square;

/// Slow at both ends.
pub fn eased(progress: f32) -> f32 {
    progress * progress * (3.0 - 2.0 * progress)
}

/// The height of something thrown: 0 at both ends, and 1 in the middle.
pub fn arc(progress: f32) -> f32 {
    4.0 * progress * (1.0 - progress)
}

/// The height of something dropped from 1, which bounces once.
pub fn fall(progress: f32) -> f32 {
    const LANDING: f32 = 0.65;
    const BOUNCE: f32 = 0.1;
    if progress < LANDING {
        1.0 - (progress / LANDING).powi(2)
    } else {
        BOUNCE * arc((progress - LANDING) / (1.0 - LANDING))
    }
}

/// The height of a piece that is jumping for joy. Neighbours take turns, and all come to rest.
pub fn cheer(square: Square, progress: f32) -> f32 {
    const JUMPS: f32 = 4.0;
    let delay = (square.index() % 3) as f32 / 3.0;
    let jumps_made = (progress * (JUMPS + 1.0) - delay).clamp(0.0, JUMPS);
    (jumps_made * PI).sin().abs()
}
