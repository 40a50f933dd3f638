//! From a rule set's scores to winning chances.

/// Maps scores to winning chances. Wins set in at `margin` and losses at minus that, each over
/// about `spread`. `overleap lab fit-chances` fits one to self-play.
#[derive(Clone, Copy, Debug)]
pub struct WinCurve {
    pub margin: f32,
    pub spread: f32,
}

impl WinCurve {
    /// The expected result, from -1 to 1.
    pub fn at(self, score: f32) -> f32 {
        let winning = ((score - self.margin) / self.spread).tanh();
        let not_losing = ((score + self.margin) / self.spread).tanh();
        winning.midpoint(not_losing)
    }
}
