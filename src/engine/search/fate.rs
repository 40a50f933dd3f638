//! Who wins, with no word of how soon.

use std::ops::Neg;

/// For the side to move, with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Lost,
    Drawn,
    Won,
}

impl Fate {
    /// Each is at its own number.
    pub const ALL: [Fate; 3] = [Fate::Lost, Fate::Drawn, Fate::Won];
}

/// The same position, seen by the other side.
impl Neg for Fate {
    type Output = Fate;

    fn neg(self) -> Fate {
        match self {
            Fate::Lost => Fate::Won,
            Fate::Drawn => Fate::Drawn,
            Fate::Won => Fate::Lost,
        }
    }
}
