//! The terms of a game: who plays, and with how much time.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::ai::Level;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Human,
    Computer(Level),
}

impl Seat {
    pub fn all() -> impl Iterator<Item = Seat> {
        [Seat::Human].into_iter().chain(Level::ALL.map(Seat::Computer))
    }

    pub fn level(self) -> Option<Level> {
        match self {
            Seat::Human => None,
            Seat::Computer(level) => Some(level),
        }
    }

    pub fn title(self) -> String {
        self.level().map_or("Human".to_owned(), |level| format!("Computer ({})", level.title()))
    }
}

#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "a player is human, or one of the levels: beginner, novice, casual, club, expert and master"
)]
pub struct UnknownSeat;

impl FromStr for Seat {
    type Err = UnknownSeat;

    fn from_str(text: &str) -> Result<Seat, UnknownSeat> {
        Seat::all()
            .find(|seat| seat.to_string().eq_ignore_ascii_case(text.trim()))
            .ok_or(UnknownSeat)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.level().map_or("human", Level::name))
    }
}

/// Written as minutes and seconds a move: `5+3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub base: Duration,
    pub increment: Duration,
}

impl TimeControl {
    /// Reads `BASE+INCREMENT`, with the base in units of `unit` seconds.
    pub fn read(text: &str, unit: f64) -> Result<TimeControl, BadTimeControl> {
        const DAY: f64 = 86_400.0;
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let seconds = |text: &str, unit: f64| {
            let seconds = text.trim().parse::<f64>().ok().map(|number| number * unit);
            seconds
                .filter(|seconds| (0.0..=DAY).contains(seconds))
                .map(Duration::from_secs_f64)
                .ok_or(BadTimeControl)
        };
        let base = seconds(base, unit)?;
        if base.is_zero() {
            Err(BadTimeControl)
        } else {
            Ok(TimeControl { base, increment: seconds(increment, 1.0)? })
        }
    }

    /// How long the computer may think with `left` on its clock, and `moves` to make in that time.
    pub fn budget(left: Duration, increment: Duration, moves: Option<u32>) -> Duration {
        (left / moves.unwrap_or(30).max(1)).saturating_add(increment.mul_f32(0.75)).min(left / 2)
    }
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("a clock is minutes for the game, a plus, and seconds added for each move, as in 5+3")]
pub struct BadTimeControl;

impl FromStr for TimeControl {
    type Err = BadTimeControl;

    fn from_str(text: &str) -> Result<TimeControl, BadTimeControl> {
        TimeControl::read(text, 60.0)
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.base.as_secs_f64() / 60.0, self.increment.as_secs_f64())
    }
}
