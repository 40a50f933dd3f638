//! How much time the players have.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

/// Written as minutes and seconds a move: `5+3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub base: Duration,
    pub increment: Duration,
}

#[derive(Clone, Copy, Debug)]
pub struct BadTimeControl;

const SECOND: f64 = 1.0;
const MINUTE: f64 = 60.0;
const DAY: f64 = 86_400.0;

fn read_duration(text: &str, unit: f64) -> Result<Duration, BadTimeControl> {
    let seconds = text.trim().parse::<f64>().map_err(|_| BadTimeControl)? * unit;
    if (0.0..=DAY).contains(&seconds) {
        Ok(Duration::from_secs_f64(seconds))
    } else {
        Err(BadTimeControl)
    }
}

impl TimeControl {
    fn read(text: &str, base_unit: f64) -> Result<TimeControl, BadTimeControl> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let base = read_duration(base, base_unit)?;
        if base.is_zero() {
            return Err(BadTimeControl);
        }
        Ok(TimeControl { base, increment: read_duration(increment, SECOND)? })
    }

    /// Reads PDN's form, all in seconds: `300+3`.
    pub fn from_seconds(text: &str) -> Result<TimeControl, BadTimeControl> {
        TimeControl::read(text, SECOND)
    }

    pub fn in_seconds(self) -> String {
        format!("{}+{}", self.base.as_secs_f64(), self.increment.as_secs_f64())
    }

    /// PDN's `TimeControl` tag holds only whole seconds.
    pub fn is_in_whole_seconds(self) -> bool {
        self.base.subsec_nanos() == 0 && self.increment.subsec_nanos() == 0
    }

    /// How long the computer may think with `left` on its clock, and `moves` to make in that time.
    pub fn allowance(left: Duration, increment: Duration, moves: Option<u32>) -> Duration {
        const USUAL_MOVES: u32 = 30;
        let share = left / moves.unwrap_or(USUAL_MOVES).max(1);
        share.saturating_add(increment.mul_f32(0.75)).min(left / 2)
    }
}

impl FromStr for TimeControl {
    type Err = BadTimeControl;

    fn from_str(text: &str) -> Result<TimeControl, BadTimeControl> {
        TimeControl::read(text, MINUTE)
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.base.as_secs_f64() / MINUTE, self.increment.as_secs_f64())
    }
}
