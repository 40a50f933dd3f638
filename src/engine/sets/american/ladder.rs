//! The steps below `master` in American checkers.

use crate::engine::sets::handicap::Manner::{Lenient, Plain, Schooled};
use crate::engine::sets::handicap::{Handicap, Ladder};

pub const LADDER: Ladder = [
    Handicap::new(Lenient, 4, 2500, 100, 0),
    Handicap::new(Plain, 5, 700, 95, 0),
    Handicap::new(Plain, 8, 200, 85, 0), // beginner
    Handicap::new(Plain, 10, 140, 77, 12),
    Handicap::new(Plain, 12, 98, 69, 23),
    Handicap::new(Plain, 14, 67, 60, 35), // novice
    Handicap::new(Plain, 21, 45, 52, 58),
    Handicap::new(Plain, 31, 33, 46, 80),
    Handicap::new(Plain, 54, 23, 40, 100), // casual
    Handicap::new(Plain, 190, 15, 24, 100),
    Handicap::new(Plain, 620, 10, 12, 100),
    Handicap::new(Schooled, 1_500, 7, 6, 100), // club
    Handicap::new(Schooled, 2_600, 6, 4, 100),
    Handicap::new(Schooled, 4_200, 5, 2, 100),
    Handicap::new(Schooled, 7_000, 4, 1, 100),
    Handicap::new(Schooled, 12_000, 3, 0, 100), // expert
    Handicap::new(Schooled, 22_000, 2, 0, 100),
    Handicap::new(Schooled, 40_000, 1, 0, 100),
    Handicap::new(Schooled, 75_000, 0, 0, 100),
];
