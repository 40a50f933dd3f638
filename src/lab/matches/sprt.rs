//! A sequential test: a match that stops as soon as it shows whether a change is a gain.

use crate::play::matches::MatchScore;

/// The chance of each kind of wrong answer.
const RISK: f64 = 0.05;
/// With fewer pairs, their variance is not to be trusted.
const FEWEST_PAIRS: usize = 30;

/// Whether the first player is better by `elo` rather than no better, once the games show which.
pub fn verdict(score: &MatchScore, elo: f64) -> Option<bool> {
    verdict_from(&score.pair_shares(), elo)
}

/// Wald's test, with the mean of the pairs taken to be normal.
fn verdict_from(shares: &[f64], elo: f64) -> Option<bool> {
    let pairs = shares.len() as f64;
    let mean = shares.iter().sum::<f64>() / pairs;
    let variance = shares.iter().map(|share| (share - mean).powi(2)).sum::<f64>() / pairs;
    let hoped = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
    let llr = pairs * (hoped - 0.5) * (mean - hoped.midpoint(0.5)) / variance;
    let bound = ((1.0 - RISK) / RISK).ln();
    (shares.len() >= FEWEST_PAIRS && llr.abs() >= bound).then_some(llr > 0.0)
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_pcg::Pcg64Mcg;

    use super::*;

    #[test]
    fn it_is_wrong_about_one_time_in_twenty() {
        let mut rng = Pcg64Mcg::seed_from_u64(1);
        for (share, is_gain) in [(0.5, false), (0.5715, true)] {
            let is_wrong = |_: &usize| {
                let mut shares = Vec::new();
                loop {
                    shares.push((0..2).filter(|_| rng.random_bool(share)).count() as f64 / 2.0);
                    if let Some(verdict) = verdict_from(&shares, 50.0) {
                        return verdict != is_gain;
                    }
                }
            };
            let wrong = (0..1000).filter(is_wrong).count();
            assert!((20..=70).contains(&wrong), "{wrong} in 1,000 at {share}");
        }
    }
}
