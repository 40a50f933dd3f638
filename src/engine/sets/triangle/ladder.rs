//! The steps below `master` in Triangle.

use crate::engine::sets::handicap::Manner::{Lenient, Plain};
use crate::engine::sets::handicap::{Handicap, Ladder};

pub const LADDER: Ladder = [
    Handicap::new(Lenient, 3, 60, 100, 0),
    Handicap::new(Plain, 2, 3000, 100, 0),
    Handicap::new(Plain, 2, 580, 96, 4), // beginner
    Handicap::new(Plain, 3, 380, 88, 12),
    Handicap::new(Plain, 4, 240, 79, 21),
    Handicap::new(Plain, 5, 150, 69, 31), // novice
    Handicap::new(Plain, 9, 100, 57, 58),
    Handicap::new(Plain, 15, 76, 46, 84),
    Handicap::new(Plain, 24, 58, 38, 100), // casual
    Handicap::new(Plain, 40, 42, 32, 100),
    Handicap::new(Plain, 65, 32, 28, 100),
    Handicap::new(Plain, 110, 24, 22, 100), // club
    Handicap::new(Plain, 180, 18, 17, 100),
    Handicap::new(Plain, 290, 14, 14, 100),
    Handicap::new(Plain, 450, 11, 11, 100),
    Handicap::new(Plain, 680, 9, 9, 100), // expert
    Handicap::new(Plain, 1_000, 7, 6, 100),
    Handicap::new(Plain, 1_400, 6, 4, 100),
    Handicap::new(Plain, 2_200, 4, 2, 100),
];
