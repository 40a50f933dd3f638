//! Fits the few numbers that live in the source: Triangle's weights, and the curves of winning chances.

use anyhow::Result;

use super::games::self_play;
use crate::legacy::engine::ai::Value;
use crate::legacy::engine::ai::eval::triangle::{FEATURES, features};
use crate::legacy::engine::ai::solver::Solution;
use crate::legacy::engine::coach::chances::Curve;
use crate::legacy::engine::coach::study_afresh;
use crate::legacy::engine::triangle::Triangle;
use crate::legacy::engine::{GameKind, Position};

/// Prints the curve that best predicts the results of self-play.
pub fn chances(kind: GameKind, games: u64) -> Result<()> {
    /// Too wide to solve, since only estimates need a curve.
    const TRIANGLE_WIDTHS: [usize; 4] = [21, 22, 23, 24];
    let mut samples = Vec::new();
    for seed in 0..games {
        let game = self_play(
            Position::start_at_width(kind, TRIANGLE_WIDTHS[seed as usize % 4])?,
            "master,nodes=5000",
            4,
            seed,
        )?;
        let winner = game.outcome().and_then(|outcome| outcome.winner);
        for ply in (4 + seed as usize % 5..game.ply().min(100)).step_by(5) {
            let so_far = game.until(ply);
            if let Some(Value::Estimate(score)) =
                study_afresh(&so_far, 20_000).best().map(|best| best.value)
            {
                samples.push((
                    score as f32,
                    winner.map_or(0.0, |side| if side == so_far.side() { 1.0 } else { -1.0 }),
                ));
            }
        }
    }
    let error = |curve: Curve| {
        samples.iter().map(|&(score, result)| (curve.at(score) - result).powi(2)).sum::<f32>()
            / samples.len() as f32
    };
    let steps = |first: u16| (first..=60).map(|step| f32::from(5 * step));
    let curves = steps(0).flat_map(|margin| steps(1).map(move |spread| Curve { margin, spread }));
    let (best, least) = curves
        .map(|curve| (curve, error(curve)))
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .expect("there are curves");
    let even = error(Curve { margin: 0.0, spread: f32::INFINITY });
    println!(
        "{kind}: {best:?} from {} positions; squared error {least:.3}, against {even:.3} for calling all even",
        samples.len()
    );
    Ok(())
}

/// Calm positions from imperfect play at each width, with their exact results from 0 to 1.
fn solved_positions(widths: impl Iterator<Item = u8>) -> Result<Vec<(Triangle, f64)>> {
    let mut samples = Vec::new();
    for width in widths {
        let solution = Solution::solve(width);
        for seed in 0..300 {
            let game = self_play(
                Position::start_at_width(GameKind::Triangle, width.into())?,
                "casual,sight=6,haste=0,vagueness=2000",
                0,
                seed,
            )?;
            for position in game
                .positions()
                .iter()
                .filter(|position| position.moves().iter().all(|legal| legal.captures() == 0))
            {
                if let Position::Triangle(row) = position {
                    samples.push((*row, f64::from(solution.value(row).score().signum() + 1) / 2.0));
                }
            }
        }
    }
    Ok(samples)
}

/// Prints weights fitted at widths 11 to 17, and how well they call wins and losses at 18 to 20.
pub fn triangle() -> Result<()> {
    const SCORE_PER_LOGIT: f64 = 50.0;
    let counted = |samples: Vec<(Triangle, f64)>| {
        samples
            .into_iter()
            .map(|(row, result)| (features(&row).map(f64::from), result))
            .collect::<Vec<_>>()
    };
    let (fitted, held_out) =
        (counted(solved_positions(11..=17)?), counted(solved_positions(18..=20)?));
    let logit = |weights: &[f64; FEATURES], counts: &[f64; FEATURES]| {
        weights.iter().zip(counts).map(|(weight, count)| weight * count).sum::<f64>()
    };

    // Newton's method on one weight at a time.
    let mut weights = [0.0; FEATURES];
    for feature in (0..FEATURES).cycle().take(60 * FEATURES) {
        let (mut slope, mut curvature) = (0.0, 1.0);
        for (counts, result) in &fitted {
            let chance = 1.0 / (1.0 + (-logit(&weights, counts)).exp());
            slope += (chance - result) * counts[feature];
            curvature += chance * (1.0 - chance) * counts[feature].powi(2);
        }
        weights[feature] -= slope / curvature;
    }
    let weights = weights.map(|weight| (weight * SCORE_PER_LOGIT).round());
    println!("weights {:?}", weights.map(|weight| weight as i32));
    let decided: Vec<_> = held_out.iter().filter(|(_, result)| *result != 0.5).collect();
    let share = |judge: &dyn Fn(&[f64; FEATURES]) -> f64| {
        let credit = |(counts, result): &&([f64; FEATURES], f64)| {
            if judge(counts) == 0.0 {
                0.5
            } else {
                f64::from((judge(counts) > 0.0) == (*result == 1.0))
            }
        };
        100.0 * decided.iter().map(credit).sum::<f64>() / decided.len() as f64
    };
    println!(
        "names the winner in {:.1}% of {} decided positions at widths 18 to 20; counting pieces does in {:.1}%",
        share(&|counts| logit(&weights, counts)),
        decided.len(),
        share(&|counts| counts[0])
    );
    Ok(())
}
