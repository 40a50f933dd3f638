//! Triangle's handcrafted evaluation, for the handicapped levels and for rows too wide to solve.

use super::row::Triangle;
use crate::engine::board::bits;
use crate::engine::search::{Evaluate, MAX_ESTIMATE, Score};

pub const FEATURES: usize = 8;

/// The weights of `features`, fitted to exact solutions by `overleap lab fit-triangle`.
const WEIGHTS: [Score; FEATURES] = [61, 34, -16, 18, 0, -4, -9, 7];

/// One side's pieces, heading for the high bits.
#[derive(Clone, Copy)]
struct Column(u64);

impl Column {
    fn count(self) -> Score {
        self.0.count_ones() as Score
    }

    /// The number of the front piece's square.
    fn front(self) -> Score {
        (64 - self.0.leading_zeros()) as Score
    }

    /// How far the pieces are behind the front one, in all.
    fn slack(self) -> Score {
        bits(self.0).map(|bit| self.front() - 1 - bit as Score).sum()
    }

    /// 1 if a piece stands this far behind the front one.
    fn support(self, distance: Score) -> Score {
        let bit = self.front() - 1 - distance;
        Score::from(bit >= 0 && self.0 & (1 << bit) != 0)
    }
}

/// What the evaluation counts, from the mover's side.
#[inline]
pub fn features(position: &Triangle) -> [Score; FEATURES] {
    let width = position.width() as Score;
    let (own, enemy) = position.movers_view();
    let own = Column(own);
    let enemy = Column(position.mirrored(enemy));
    let gap = width - own.front() - enemy.front();
    let gap_is_even = 1 - 2 * (gap % 2);
    let has_the_move = 1;
    [
        own.count() - enemy.count(),
        own.front() - enemy.front(),
        own.slack() * 8 / width - enemy.slack() * 8 / width,
        own.support(1) - enemy.support(1),
        own.support(2) - enemy.support(2),
        own.support(3) - enemy.support(3),
        gap_is_even,
        has_the_move,
    ]
}

pub struct HandcraftedEval;

impl Evaluate<Triangle> for HandcraftedEval {
    #[inline]
    fn evaluate(&mut self, position: &Triangle) -> Score {
        let mut score = 0;
        for (feature, count) in features(position).iter().enumerate() {
            score += count * WEIGHTS[feature];
        }
        score.clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }
}
