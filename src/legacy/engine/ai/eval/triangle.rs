//! Triangle by rules of thumb, for the gentler levels and for boards too wide to solve.

use super::Evaluate;
use crate::legacy::engine::ai::value::{MAX_ESTIMATE, Score};
use crate::legacy::engine::rules::bits;
use crate::legacy::engine::triangle::Triangle;

pub const FEATURES: usize = 8;

/// Fitted to the exact solutions of smaller widths by `overleap lab fit-triangle`.
const WEIGHTS: [Score; FEATURES] = [61, 34, -16, 18, 0, -4, -9, 7];

/// What the evaluation counts, each as the mover's amount less the opponent's.
pub fn features(position: &Triangle) -> [Score; FEATURES] {
    let width = u32::from(position.width());
    let (own, enemy) = position.movers_view();
    let enemy = enemy.reverse_bits() >> (64 - width);
    let reach = |pieces: u64| (64 - pieces.leading_zeros()) as Score;
    let gap = width as Score - reach(own) - reach(enemy);
    let counts = |pieces: u64| {
        let front = reach(pieces);
        let spare_steps: Score = bits(pieces).map(|square| front - 1 - square as Score).sum();
        let count = pieces.count_ones() as Score;
        let behind_front = |distance: Score| {
            (front > distance && pieces >> (front - 1 - distance) & 1 == 1) as Score
        };
        [
            count,
            front,
            spare_steps * 8 / width as Score,
            behind_front(1),
            behind_front(2),
            behind_front(3),
        ]
    };
    let (own, enemy) = (counts(own), counts(enemy));
    std::array::from_fn(|feature| match feature {
        0..6 => own[feature] - enemy[feature],
        6 => 1 - 2 * (gap % 2),
        _ => 1,
    })
}

#[derive(Clone, Copy)]
pub struct Frontline;

impl Evaluate<Triangle> for Frontline {
    fn evaluate(&mut self, position: &Triangle) -> Score {
        let score: Score =
            features(position).iter().zip(WEIGHTS).map(|(count, weight)| count * weight).sum();
        score.clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }
}
