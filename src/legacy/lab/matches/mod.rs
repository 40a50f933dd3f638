//! Matches between any two players, refereed by our own rules, with each opening played from both sides.

pub mod player;
mod score;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use player::Player;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;
use score::Score;

use crate::legacy::engine::ai::{Value, tables};
use crate::legacy::engine::pdn::Record;
use crate::legacy::engine::rules::mix;
use crate::legacy::engine::triangle::DEFAULT_WIDTH;
use crate::legacy::engine::{Ending, Game, GameKind, Outcome, Position, Side, openings};

/// Only Triangle on a wide board can go on longer than this; it is then called a draw.
const LONGEST_GAME: usize = 2000;

#[derive(clap::Args)]
pub struct Match {
    game: GameKind,
    /// random, hub:COMMAND, or a level with options, as in master,nodes=5000,reduction=0
    first: String,
    second: String,
    #[arg(long, default_value_t = 300)]
    games: usize,
    /// Milliseconds a move, for master and for Hub engines
    #[arg(long, default_value_t = 50)]
    time: u64,
    /// Open with this many random plies [default: the three-move openings; 4 in simple checkers; 0 in Triangle]
    #[arg(long)]
    random_plies: Option<usize>,
    /// Triangle widths, taken in turn
    #[arg(long, value_delimiter = ',', default_values_t = [DEFAULT_WIDTH])]
    widths: Vec<usize>,
    /// Stop a game as soon as the tables say that it is drawn
    #[arg(long)]
    adjudicate: bool,
    /// Write the games to this file
    #[arg(long)]
    pdn: Option<PathBuf>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// `game` after `plies` random moves.
pub fn randomised(mut game: Game, plies: usize, seed: u64) -> Result<Game> {
    while game.ply() < plies && game.outcome().is_none() {
        Player::Random.choose(&game, seed)?.into_iter().try_for_each(|legal| game.play(legal))?;
    }
    Ok(game)
}

/// The time that a player took over the moves where it had a choice.
#[derive(Default)]
struct Usage {
    total: Duration,
    longest: Duration,
    moves: u32,
}

impl Match {
    fn opening(&self, pair: usize, three_move: &[Game]) -> Result<Game> {
        let plies = match (self.random_plies, self.game) {
            (Some(plies), _) => plies,
            (None, GameKind::American) => return Ok(three_move[pair % three_move.len()].clone()),
            (None, GameKind::Simple) => 4,
            (None, GameKind::Triangle) => 0,
        };
        let start = Position::start_at_width(self.game, self.widths[pair % self.widths.len()])?;
        randomised(Game::new(start), plies, mix(self.seed) ^ pair as u64)
    }

    /// `None` if a player gave no legal move.
    fn play(
        &self,
        mut game: Game,
        players: &mut [(Player, Usage); 2],
        first_plays: Side,
        seed: u64,
    ) -> Result<Option<Game>> {
        players.iter_mut().try_for_each(|(player, _)| player.new_game())?;
        while game.outcome().is_none() {
            let is_dead = matches!(game.position(), Position::American(board) if self.adjudicate && tables::probe(board) == Some(Value::Draw));
            if is_dead || game.ply() >= LONGEST_GAME {
                game.declare(Outcome { winner: None, ending: Ending::Agreement });
                break;
            }
            let ((player, usage), started) =
                (&mut players[usize::from(game.side() != first_plays)], Instant::now());
            let Some(legal) = player.choose(&game, seed)? else { return Ok(None) };
            if game.legal_moves().len() > 1 {
                *usage = Usage {
                    total: usage.total + started.elapsed(),
                    longest: usage.longest.max(started.elapsed()),
                    moves: usage.moves + 1,
                };
            }
            game.play(legal)?;
        }
        Ok(Some(game))
    }

    pub fn run(&self) -> Result<()> {
        let names = [&self.first, &self.second];
        let enter = |name: &String| {
            Player::new(name, self.game, Duration::from_millis(self.time))
                .map(|player| (player, Usage::default()))
        };
        let mut players = [enter(names[0])?, enter(names[1])?];
        let mut three_move = openings::playable();
        three_move.shuffle(&mut Pcg64Mcg::seed_from_u64(self.seed));

        let pairs = self.games.div_ceil(2);
        let bar = ProgressBar::new(pairs as u64)
            .with_style(ProgressStyle::with_template("{bar:24} {eta} {msg}")?);
        let (mut score, mut void, mut pdn) = (Score::default(), 0, String::new());
        while score.pairs.len() < pairs {
            let pair = score.pairs.len() + void;
            let mut points = Vec::new();
            for side in Side::BOTH {
                let seed = mix(self.seed ^ mix((2 * pair + side.index()) as u64));
                let Some(game) =
                    self.play(self.opening(pair, &three_move)?, &mut players, side, seed)?
                else {
                    break;
                };
                points.push(
                    game.outcome()
                        .and_then(|outcome| outcome.winner)
                        .map_or(0.5, |winner| f64::from(winner == side)),
                );
                let mut record = Record::of(&game);
                record.set_tag("Black", Some(names[side.index()].clone()));
                record.set_tag("White", Some(names[(!side).index()].clone()));
                pdn += &format!("{record}\n");
            }
            match points[..] {
                [first, second] => score.pairs.push([first, second]),
                _ => void += 1,
            }
            ensure!(void <= 5 + pairs / 10, "too many games ended in an illegal move");
            self.pdn.iter().try_for_each(|path| std::fs::write(path, &pdn))?;
            bar.set_position(score.pairs.len() as u64);
            bar.set_message(score.to_string());
        }
        bar.finish_and_clear();
        println!("{} v {}: {score}", names[0], names[1]);
        let times = players.map(|(_, usage)| {
            format!("mean {:.1?}, longest {:.1?}", usage.total / usage.moves.max(1), usage.longest)
        });
        println!(
            "  time a move: {}; {}. Pairs left out for an illegal move: {void}",
            times[0], times[1]
        );
        Ok(())
    }
}
