//! A match's score, with error bars.

use std::fmt;

/// The first player's points in each pair of games: 0, ½ or 1 a game.
#[derive(Default)]
pub struct Score {
    pub pairs: Vec<[f64; 2]>,
}

fn elo(share: f64) -> f64 {
    400.0 * (share / (1.0 - share)).log10()
}

impl Score {
    /// The share of the points, and the half-width of its 95% interval. The two games of a pair
    /// share an opening, so the pairs are what is independent.
    fn share(&self) -> (f64, f64) {
        let shares = self.pairs.iter().map(|[first, second]| (first + second) / 2.0);
        let count = self.pairs.len() as f64;
        let mean = shares.clone().sum::<f64>() / count;
        let variance =
            shares.map(|share| (share - mean).powi(2)).sum::<f64>() / (count - 1.0).max(1.0);
        (mean, 1.96 * (variance / count).sqrt())
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [won, drawn, lost] = [1.0, 0.5, 0.0]
            .map(|points| self.pairs.iter().flatten().filter(|&&game| game == points).count());
        let (share, error) = self.share();
        let [low, high] = [share - error, share + error].map(|share| elo(share.clamp(0.0, 1.0)));
        write!(
            f,
            "+{won} ={drawn} -{lost}, {:.1}% ± {:.1}, Elo {:+.0} ({low:+.0} to {high:+.0})",
            100.0 * share,
            100.0 * error,
            elo(share)
        )
    }
}

#[test]
fn the_error_comes_from_the_pairs() {
    let lopsided_openings = Score { pairs: vec![[1.0, 0.0]; 8] };
    assert_eq!(lopsided_openings.to_string(), "+8 =0 -8, 50.0% ± 0.0, Elo +0 (+0 to +0)");
    let mixed = Score { pairs: [[1.0, 1.0], [0.5, 0.5]].repeat(13) };
    assert_eq!(mixed.to_string(), "+26 =26 -0, 75.0% ± 9.8, Elo +191 (+109 to +299)");
}
