//! The steps below `master` in simple checkers.

use crate::engine::sets::handicap::Manner::{Lenient, Plain};
use crate::engine::sets::handicap::{Handicap, Ladder};

pub const LADDER: Ladder = [
    Handicap::new(Lenient, 4, 4000, 100, 0),
    Handicap::new(Plain, 4, 4000, 100, 0),
    Handicap::new(Plain, 4, 1300, 100, 0), // beginner
    Handicap::new(Plain, 4, 1100, 99, 9),
    Handicap::new(Plain, 5, 950, 98, 22),
    Handicap::new(Plain, 5, 820, 96, 37), // novice
    Handicap::new(Plain, 5, 680, 94, 56),
    Handicap::new(Plain, 6, 550, 92, 76),
    Handicap::new(Plain, 7, 440, 89, 100), // casual
    Handicap::new(Plain, 10, 260, 79, 100),
    Handicap::new(Plain, 14, 160, 69, 100),
    Handicap::new(Plain, 22, 98, 58, 100), // club
    Handicap::new(Plain, 55, 48, 43, 100),
    Handicap::new(Plain, 160, 26, 34, 100),
    Handicap::new(Plain, 540, 14, 25, 100),
    Handicap::new(Plain, 2_000, 8, 16, 100), // expert
    Handicap::new(Plain, 6_000, 5, 8, 100),
    Handicap::new(Plain, 20_000, 3, 2, 100),
    Handicap::new(Plain, 80_000, 1, 0, 100),
];
