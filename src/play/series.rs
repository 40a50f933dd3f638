//! The score of a run of rematches.

use std::fmt;
use std::str::FromStr;

use crate::engine::{Outcome, Side};

/// Wins go by the sides as they are now, and so change places when the players do. It is written
/// as the first side's wins, the second's, and the draws: `2-1-0`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Series {
    wins: [u32; 2],
    pub draws: u32,
}

impl Series {
    pub fn wins(self, side: Side) -> u32 {
        self.wins[side.index()]
    }

    pub fn games(self) -> u32 {
        self.wins.into_iter().fold(self.draws, u32::saturating_add)
    }

    pub fn with(mut self, outcome: Outcome) -> Series {
        let count = match outcome.winner {
            Some(winner) => &mut self.wins[winner.index()],
            None => &mut self.draws,
        };
        *count = count.saturating_add(1);
        self
    }

    pub fn swapped(self) -> Series {
        Series { wins: [self.wins(Side::Second), self.wins(Side::First)], ..self }
    }
}

impl fmt::Display for Series {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}-{}", self.wins(Side::First), self.wins(Side::Second), self.draws)
    }
}

#[derive(Debug)]
pub struct NotASeries;

impl FromStr for Series {
    type Err = NotASeries;

    fn from_str(text: &str) -> Result<Series, NotASeries> {
        let counts: Result<Vec<u32>, _> = text.split('-').map(str::parse).collect();
        match counts.as_deref() {
            Ok(&[first, second, draws]) => Ok(Series { wins: [first, second], draws }),
            _ => Err(NotASeries),
        }
    }
}
