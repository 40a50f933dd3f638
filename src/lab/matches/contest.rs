//! `overleap lab match`: a match with tuning options, and its sequential probability ratio test
//! (SPRT).

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};

use super::arena;
use crate::cli::args;
use crate::cli::matches::recorder::Recorder;

use crate::engine::search::{Searchable, Wdl};
use crate::engine::{Game, GameKind, Position};
use crate::play::matches::pairings::pair_of_games;
use crate::play::matches::{self, MatchScore, Openings, PlayedGame, ThinkingTime};
use crate::words;

const PAIRS_PER_SPRT_CHECK: usize = 20;

#[derive(clap::Args)]
pub struct Match {
    #[arg(value_parser = args::game)]
    game: GameKind,
    /// Any player of overleap match, or a level with options, as in master,nodes=5000,lmr=0
    first: String,
    second: String,
    #[arg(long, default_value_t = 300)]
    games: usize,
    /// Milliseconds a move, for master and for outside programs
    #[arg(long, default_value_t = 50)]
    time: u64,
    /// Open with this many random plies [default: the three-move openings; 4 in simple checkers; 0 in Triangle]
    #[arg(long)]
    random_plies: Option<usize>,
    /// Triangle widths, taken in turn
    #[arg(long, value_delimiter = ',', default_values_t = [GameKind::with_widths().1.usual])]
    widths: Vec<usize>,
    /// Stop a game as soon as the embedded tables say that it is drawn
    #[arg(long)]
    adjudicate: bool,
    /// Stop as soon as the games show whether the first is better by this much, or no better
    #[arg(long, value_name = "ELO")]
    test: Option<f64>,
    /// Write the games to this file
    #[arg(long)]
    pdn: Option<PathBuf>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Games to play at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    jobs: u8,
}

impl Match {
    fn openings(&self) -> Result<Openings> {
        let start = |&width| {
            Position::start_at_width(self.game, width)
                .map_err(|error| anyhow!(words::position_error(&error)))
        };
        let starts: Vec<Position> = self.widths.iter().map(start).collect::<Result<_>>()?;
        Ok(match self.random_plies {
            None if self.game.profile().varies_match_openings => {
                Openings::from(Game::new(starts[0]), self.seed)
            }
            plies => Openings::Random { starts, plies: plies.unwrap_or(0) },
        })
    }

    fn contest(&self) -> Result<matches::Match> {
        let time = Duration::from_millis(self.time);
        let mut contest = matches::Match::new(Position::start(self.game), Vec::new(), time);
        for name in [&self.first, &self.second] {
            contest.entrants.push((name.clone(), arena::entrant(name, &contest.setup)?));
        }
        contest.jobs = self.jobs.into();
        if self.adjudicate {
            let engine = contest.setup.engine.clone();
            contest.is_adjudicated_draw = Box::new(move |game| match game.position() {
                Position::American(board) => {
                    board.wdl(&engine.eval_data.american) == Some(Wdl::Draw)
                }
                _ => false,
            });
        }
        Ok(contest)
    }

    /// A forfeit says nothing of strength, so its pair is left out, and another is played.
    pub fn run(&self) -> Result<()> {
        let contest = self.contest()?;
        let openings = self.openings()?;
        let pairs = self.games.div_ceil(2);
        let most_void = 5 + pairs / 10;
        let mut recorder = Recorder::new()?;
        recorder.admit(&contest)?;
        recorder.begin(2 * pairs, self.pdn.as_deref())?;
        let mut void = BTreeSet::new();
        let mut next_pair = 0;
        let mut score = MatchScore::default();
        let verdict = |score: &MatchScore| verdict(score, self.test?);
        while next_pair < pairs + void.len()
            && !recorder.is_interrupted()
            && verdict(&score).is_none()
        {
            let last_pair = pairs + void.len();
            let round = next_pair
                ..self.test.map_or(last_pair, |_| last_pair.min(next_pair + PAIRS_PER_SPRT_CHECK));
            next_pair = round.end;
            recorder.play(
                &contest,
                round.flat_map(|pair| pair_of_games(pair, [0, 1], &openings, self.seed)),
            )?;
            void = recorder
                .games
                .iter()
                .filter(|played| played.forfeit.is_some())
                .map(|played| played.pair)
                .collect();
            if let Some(cause) = recorder
                .games
                .iter()
                .find_map(words::matches::forfeit)
                .filter(|_| void.len() > most_void)
            {
                bail!("too many games ended without a legal move. The first was by {cause}");
            }
            score = MatchScore::of(
                0,
                recorder.games.iter().filter(|played| !void.contains(&played.pair)),
            );
        }
        recorder.finish();
        println!("{} v {}: {}", self.first, self.second, summary(&score));
        if self.test.is_some() {
            let answer = verdict(&score)
                .map_or("undecided", |is_gain| if is_gain { "a gain" } else { "no gain" });
            println!("  sequential test: {answer}");
        }
        let [first, second] = [0, 1].map(|entrant| thinking_time(entrant, &recorder.games));
        println!(
            "  time a move: {first}; {second}. Pairs left out for an illegal move: {}",
            void.len()
        );
        recorder.outcome()
    }
}

fn thinking_time(entrant: usize, games: &[PlayedGame]) -> String {
    let thinking_time = ThinkingTime::of(entrant, games);
    format!("mean {:.1?}, longest {:.1?}", thinking_time.mean(), thinking_time.longest)
}

fn summary(score: &MatchScore) -> String {
    let elo = |share: f64| 400.0 * (share / (1.0 - share)).log10();
    let MatchScore { won, drawn, lost, .. } = score;
    let [low, high] = score.interval();
    format!(
        "+{won} ={drawn} -{lost}, {:.1}% ± {:.1}, Elo {:+.0} ({:+.0} to {:+.0})",
        100.0 * score.share(),
        100.0 * (high - low) / 2.0,
        elo(score.share()),
        elo(low),
        elo(high)
    )
}

/// The SPRT's alpha and beta: the chance of each kind of wrong answer.
const RISK: f64 = 0.05;
/// With fewer pairs, their variance is not to be trusted.
const FEWEST_PAIRS: usize = 30;

/// Whether the first player is better by `elo` rather than no better, once the games show which.
pub fn verdict(score: &MatchScore, elo: f64) -> Option<bool> {
    verdict_from(&score.pair_shares(), elo)
}

/// The SPRT, with the log-likelihood ratio (LLR) from a normal approximation over the pairs.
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
