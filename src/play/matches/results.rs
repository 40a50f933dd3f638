//! What a match shows of an entrant: its score with error bars, its level, and its accuracy.

use std::collections::BTreeMap;

use super::referee::PlayedGame;
use crate::engine::ai::{Level, exact_analysis};
use crate::engine::search::{Line, Value};
use crate::engine::sets::EvalData;
use crate::engine::{Move, Position, Side};

#[derive(Clone, Debug, Default)]
pub struct MatchScore {
    pub won: usize,
    pub drawn: usize,
    pub lost: usize,
    /// The points and the games, by opponent and opening. Games that share those are not independent.
    pairs: BTreeMap<(usize, usize), (f64, f64)>,
}

impl MatchScore {
    /// The score of `entrant` in those of `games` that it played.
    pub fn of<'a>(entrant: usize, games: impl IntoIterator<Item = &'a PlayedGame>) -> MatchScore {
        let mut score = MatchScore::default();
        for played in games {
            score.count(entrant, played);
        }
        score
    }

    pub fn count(&mut self, entrant: usize, played: &PlayedGame) {
        if let Some(side) = played.side_of(entrant) {
            let opponent = played.entrants[(!side).index()];
            self.add((opponent, played.pair), played.winner().map(|winner| winner == side));
        }
    }

    fn add(&mut self, pair: (usize, usize), has_won: Option<bool>) {
        let (count, gained) = match has_won {
            Some(true) => (&mut self.won, 1.0),
            None => (&mut self.drawn, 0.5),
            Some(false) => (&mut self.lost, 0.0),
        };
        *count += 1;
        let (points, games) = self.pairs.entry(pair).or_default();
        *points += gained;
        *games += 1.0;
    }

    pub fn games(&self) -> usize {
        self.won + self.drawn + self.lost
    }

    /// The share of the points, from 0 to 1.
    pub fn share(&self) -> f64 {
        (self.won as f64 + self.drawn as f64 / 2.0) / self.games().max(1) as f64
    }

    /// The share of the points in each pair of games.
    #[allow(dead_code, reason = "only the lab asks for it")]
    pub fn pair_shares(&self) -> Vec<f64> {
        self.pairs.values().map(|&(points, games)| points / games).collect()
    }

    /// The 95% confidence interval of the share, with the Agresti-Coull correction: one more pair
    /// won and one more lost, so that a few games with one result do not look like certainty.
    pub fn interval(&self) -> [f64; 2] {
        let pairs: Vec<(f64, f64)> =
            self.pairs.values().copied().chain([(2.0, 2.0), (0.0, 2.0)]).collect();
        let games: f64 = pairs.iter().map(|&(_, games)| games).sum();
        let mean = pairs.iter().map(|&(points, _)| points).sum::<f64>() / games;
        let squares: f64 =
            pairs.iter().map(|&(points, games)| (points - mean * games).powi(2)).sum();
        let count = pairs.len() as f64;
        let error = 1.96 * (squares * count / (count - 1.0)).sqrt() / games;
        [(mean - error).clamp(0.0, self.share()), (mean + error).clamp(self.share(), 1.0)]
    }
}

pub struct Standing {
    /// From 1. Equal scores share one.
    pub rank: usize,
    pub entrant: usize,
    pub score: MatchScore,
}

impl Standing {
    /// The best first.
    pub fn all(entrants: usize, games: &[PlayedGame]) -> Vec<Standing> {
        let scores: Vec<MatchScore> =
            (0..entrants).map(|entrant| MatchScore::of(entrant, games)).collect();
        let standing = |(entrant, score): (usize, &MatchScore)| {
            let rank = 1 + scores.iter().filter(|other| other.share() > score.share()).count();
            Standing { rank, entrant, score: score.clone() }
        };
        let mut all: Vec<Standing> = scores.iter().enumerate().map(standing).collect();
        all.sort_by_key(|standing| standing.rank);
        all
    }
}

/// A player is off the ladder with less than this share against the gentlest level, or if the
/// strongest level has less than this against it.
const OUTCLASSED: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Placing {
    Below(Level),
    At(Level),
    Above(Level),
    /// Every level that the player met scored the same as it did, so the start must decide the
    /// games.
    Unclear,
}

/// A binary search for a player's level.
#[derive(Default)]
pub struct LevelSearch {
    pub scores: BTreeMap<Level, MatchScore>,
}

impl LevelSearch {
    /// The most levels that a player has to meet.
    pub fn most_rounds() -> usize {
        Level::all().count().ilog2() as usize + 1
    }

    /// The strongest level against which the player scored at least half, and the gentlest against
    /// which it did not.
    fn bounds(&self) -> [Option<Level>; 2] {
        let levels = |has_held: bool| {
            self.scores
                .iter()
                .filter(move |(_, score)| (score.share() >= 0.5) == has_held)
                .map(|(&level, _)| level)
        };
        [levels(true).next_back(), levels(false).next()]
    }

    /// `None` once there is no more to learn.
    pub fn next_level(&self) -> Option<Level> {
        let [held, missed] = self.bounds();
        let is_open = |level: &Level| {
            held.is_none_or(|held| *level > held) && missed.is_none_or(|missed| *level < missed)
        };
        let open: Vec<Level> = Level::all().filter(is_open).collect();
        open.get(open.len().saturating_sub(1) / 2).copied()
    }

    /// Of the two levels that the player lies between, the nearer. `None` until the search has
    /// ended.
    pub fn placing(&self) -> Option<Placing> {
        if self.next_level().is_some() {
            return None;
        }
        let share = |level| self.scores[&level].share();
        Some(match self.bounds() {
            _ if self.scores.values().all(|score| score.won == score.lost) => Placing::Unclear,
            [None, Some(gentlest)] if share(gentlest) < OUTCLASSED => Placing::Below(gentlest),
            [Some(strongest), None] if share(strongest) > 1.0 - OUTCLASSED => {
                Placing::Above(strongest)
            }
            [Some(held), Some(missed)] if share(held) + share(missed) > 1.0 => Placing::At(missed),
            [held, missed] => Placing::At(held.or(missed)?),
        })
    }
}

/// How often a player keeps the best result, where that is known exactly.
#[derive(Default)]
pub struct Accuracy {
    /// The player's moves in positions whose result is known.
    pub judged: usize,
    pub kept: usize,
    pub first_lapse: Option<Lapse>,
}

/// A move that threw a result away.
pub struct Lapse {
    /// The game's number, from 1.
    pub game: usize,
    pub position: Position,
    pub played: Move,
    pub left: Value,
    pub best: Line,
}

/// 1 for a win, 0 for a draw and -1 for a loss.
fn rank(value: Value) -> i32 {
    value.score().signum()
}

impl Accuracy {
    /// Adds the moves of `side` in the game of this `number`.
    pub fn judge(&mut self, played: &PlayedGame, side: Side, number: usize, eval_data: &EvalData) {
        let mut game = played.game.clone();
        game.go_to(0);
        game.go_to(played.given_plies);
        while let Some(next) = game.next().and_then(|node| node.played()) {
            if game.side() == side
                && let Some(analysis) = exact_analysis(&game, eval_data)
                && let Some((best, chosen)) = analysis.best().zip(analysis.line(next))
            {
                self.judged += 1;
                if rank(chosen.value) == rank(best.value) {
                    self.kept += 1;
                } else if self.first_lapse.is_none() {
                    self.first_lapse = Some(Lapse {
                        game: number,
                        position: *game.position(),
                        played: next,
                        left: chosen.value,
                        best: best.clone(),
                    });
                }
            }
            game.forward();
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_pcg::Pcg64Mcg;

    use super::*;

    fn score(results: impl IntoIterator<Item = Option<bool>>) -> MatchScore {
        let mut score = MatchScore::default();
        for (game, result) in results.into_iter().enumerate() {
            score.add((0, game / 2), result);
        }
        score
    }

    #[test]
    fn the_error_comes_from_the_pairs() {
        let percent = |score: MatchScore| score.interval().map(|share| (100.0 * share).round());
        let [won, lost] = [Some(true), Some(false)];
        assert_eq!(percent(score([won, lost].repeat(50))), [47.0, 53.0]);
        assert_eq!(percent(score([won, won, lost, lost].repeat(25))), [36.0, 64.0]);
        assert_eq!(percent(score([won; 20])), [75.0, 100.0]);
    }

    #[test]
    fn the_interval_holds_the_true_share_nineteen_times_in_twenty() {
        let mut rng = Pcg64Mcg::seed_from_u64(1);
        for (truth, games) in [(0.5, 20), (0.9, 20), (0.7, 200), (0.02, 10)] {
            let holds = |_: &usize| {
                let [low, high] =
                    score((0..games).map(|_| Some(rng.random_bool(truth)))).interval();
                (low..=high).contains(&truth)
            };
            assert!((0..1000).filter(holds).count() >= 935, "{truth} over {games}");
        }
    }
}
