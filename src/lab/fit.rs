//! Fits the few numbers that live in the source: Triangle's weights, and the winning-chance curves.

use std::ops::RangeInclusive;

use anyhow::{Context, Result};

use super::matches::Arena;
use crate::engine::coach::analyse_with_empty_tt;
use crate::engine::search::Value;
use crate::engine::sets::triangle::evaluation::{FEATURES, features};
use crate::engine::{GameKind, Position};

fn start(kind: GameKind, width: usize) -> Position {
    Position::start_at_width(kind, width).expect("the widths are valid")
}

/// The levels that play most like the people whom the coach is for.
const LEVELS: RangeInclusive<u64> = 3..=12;

/// Estimates from games at `LEVELS`, each with how the game ended for the mover, from -1 to 1.
fn scores_and_results(kind: GameKind, games: u64) -> Result<Vec<(f32, f32)>> {
    /// Too wide to solve, since only estimates need a curve.
    const WIDTHS: [usize; 4] = [21, 22, 23, 24];
    const RANDOM_PLIES: usize = 4;
    const STRIDE: usize = 5;
    const LAST_PLY: usize = 100;
    let arena = Arena::new();
    let mut samples = Vec::new();
    for seed in 0..games {
        let width = WIDTHS[seed as usize % WIDTHS.len()];
        let level = LEVELS.start() + seed % LEVELS.count() as u64;
        let mut game =
            arena.self_play(start(kind, width), &level.to_string(), RANDOM_PLIES, seed)?;
        let winner = game.outcome().and_then(|outcome| outcome.winner);
        for ply in (RANDOM_PLIES + seed as usize % STRIDE..game.ply().min(LAST_PLY)).step_by(STRIDE)
        {
            game.go_to(ply);
            let value =
                analyse_with_empty_tt(&game, 20_000, arena.engine()).best().map(|best| best.value);
            if let Some(Value::Estimate(score)) = value {
                let result =
                    winner.map_or(0.0, |side| if side == game.side() { 1.0 } else { -1.0 });
                samples.push((score as f32, result));
            }
        }
    }
    Ok(samples)
}

/// Prints the spread of the curve that best predicts those games' results.
pub fn chances(kind: GameKind, games: u64) -> Result<()> {
    let samples = scores_and_results(kind, games)?;
    let error = |spread: f32| {
        let squares =
            samples.iter().map(|&(score, result)| ((score / spread).tanh() - result).powi(2));
        squares.sum::<f32>() / samples.len() as f32
    };
    let spreads = (10..=2000u16).step_by(10).map(f32::from);
    let best = spreads.min_by(|&one, &other| error(one).total_cmp(&error(other)));
    let best = best.expect("there are spreads to try");
    println!(
        "{kind}: spread {best} from {} positions; squared error {:.3}, against {:.3} for calling all even",
        samples.len(),
        error(best),
        error(f32::INFINITY)
    );
    Ok(())
}

type Weights = [f64; FEATURES];

/// A Triangle position without a capture, and its result.
struct Sample {
    features: [f64; FEATURES],
    /// For the mover, with best play: 0, ½ or 1.
    result: f64,
}

impl Sample {
    fn logit(&self, weights: &Weights) -> f64 {
        weights.iter().zip(self.features).map(|(weight, count)| weight * count).sum()
    }
}

/// Samples from imperfect play at each width.
fn solved_positions(widths: RangeInclusive<usize>, arena: &Arena) -> Result<Vec<Sample>> {
    const GAMES: u64 = 300;
    const PLAYER: &str = "novice,horizon=500,oversight=0,care=0,vagueness=2000";
    let mut samples = Vec::new();
    for width in widths {
        let solution = arena
            .engine()
            .eval_data
            .triangle
            .solve(width, &|| false)
            .context("too wide to solve")?;
        for seed in 0..GAMES {
            let game = arena.self_play(start(GameKind::Triangle, width), PLAYER, 0, seed)?;
            for node in game.line() {
                let is_calm = node.position.moves().iter().all(|legal| legal.captures() == 0);
                if is_calm && let Position::Triangle(row) = node.position {
                    let result = f64::from(solution.value(&row).score().signum() + 1) / 2.0;
                    samples.push(Sample { features: features(&row).map(f64::from), result });
                }
            }
        }
    }
    Ok(samples)
}

/// Logistic regression, by Newton's method on one weight at a time.
fn fit_weights(samples: &[Sample]) -> Weights {
    const ROUNDS: usize = 60;
    let mut weights = [0.0; FEATURES];
    for _ in 0..ROUNDS {
        for feature in 0..FEATURES {
            let mut slope = 0.0;
            let mut curvature = 1.0;
            for sample in samples {
                let chance = 1.0 / (1.0 + (-sample.logit(&weights)).exp());
                slope += (chance - sample.result) * sample.features[feature];
                curvature += chance * (1.0 - chance) * sample.features[feature].powi(2);
            }
            weights[feature] -= slope / curvature;
        }
    }
    weights
}

/// The percentage of samples in which `judge` has the winner's sign. A zero gets half the credit.
fn accuracy(decided: &[Sample], judge: impl Fn(&Sample) -> f64) -> f64 {
    let credit = |sample: &Sample| match judge(sample) {
        0.0 => 0.5,
        score => f64::from((score > 0.0) == (sample.result == 1.0)),
    };
    100.0 * decided.iter().map(credit).sum::<f64>() / decided.len() as f64
}

/// Prints weights fitted at widths 11 to 17, and how well they call wins and losses at 18 to 20.
pub fn triangle() -> Result<()> {
    const SCORE_PER_LOGIT: f64 = 50.0;
    let arena = Arena::new();
    let weights = fit_weights(&solved_positions(11..=17, &arena)?)
        .map(|weight| (weight * SCORE_PER_LOGIT).round());
    println!("weights {:?}", weights.map(|weight| weight as i32));

    let mut decided = solved_positions(18..=20, &arena)?;
    decided.retain(|sample| sample.result != 0.5);
    println!(
        "names the winner in {:.1}% of {} decided positions at widths 18 to 20; counting pieces does in {:.1}%",
        accuracy(&decided, |sample| sample.logit(&weights)),
        decided.len(),
        accuracy(&decided, |sample| sample.features[0])
    );
    Ok(())
}
