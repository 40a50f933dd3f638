//! `overleap lab match`.

use std::fmt;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use super::arena::Arena;
use super::entrant::Entrant;
use super::random::Random;
use super::score::Score;
use crate::cli::args;
use crate::engine::board::mix;
use crate::engine::game::{GameResult, Tags};
use crate::engine::search::{Searchable, Value};
use crate::engine::{Ending, Game, GameKind, Outcome, Position, Side, openings, pdn};
use crate::play::Report;
use crate::words;

/// Only Triangle on a wide board can go on longer than this; it is then called a draw.
const LONGEST_GAME: usize = 2000;
/// For a game that has neither openings nor widths to vary.
const USUAL_RANDOM_PLIES: usize = 4;

#[derive(clap::Args)]
pub struct Match {
    #[arg(value_parser = args::game)]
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
    #[arg(long, value_delimiter = ',', default_values_t = [GameKind::with_widths().1.usual])]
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

/// The time that a player took over the moves where it had a choice.
#[derive(Default)]
struct Usage {
    total: Duration,
    longest: Duration,
    moves: u32,
}

impl Usage {
    fn add(&mut self, time: Duration) {
        self.total += time;
        self.longest = self.longest.max(time);
        self.moves += 1;
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "mean {:.1?}, longest {:.1?}", self.total / self.moves.max(1), self.longest)
    }
}

struct Contestant<'a> {
    name: &'a str,
    entrant: Entrant,
    usage: Usage,
}

impl Match {
    fn opening(&self, pair: usize, dealt: &[Game]) -> Result<Game> {
        let plies = match self.random_plies {
            Some(plies) => plies,
            None if !dealt.is_empty() => return Ok(dealt[pair % dealt.len()].clone()),
            None if self.game.profile().widths.is_some() => 0,
            None => USUAL_RANDOM_PLIES,
        };
        let start = Position::start_at_width(self.game, self.widths[pair % self.widths.len()])
            .map_err(|error| anyhow!(words::position_error(&error)))?;
        Ok(Random { seed: mix(self.seed) ^ pair as u64 }.open(Game::new(start), plies))
    }

    fn is_dead(&self, game: &Game, arena: &Arena) -> bool {
        let is_drawn_by_tables = match game.position() {
            Position::American(board) if self.adjudicate => {
                board.exact_value(&arena.brain().knowledge.american) == Some(Value::Draw)
            }
            _ => false,
        };
        is_drawn_by_tables || game.ply() >= LONGEST_GAME
    }

    /// `seated` is by side. The inner error is why a player gave no legal move.
    fn play(
        &self,
        mut opening: Game,
        seated: [&mut Contestant; 2],
        seed: u64,
        arena: &Arena,
    ) -> Result<Result<Game, String>> {
        opening.tags.add("Event", "Overleap match");
        for side in Side::BOTH {
            opening.tags.add(Tags::name_of(side), seated[side.index()].name);
        }
        let players =
            [seated[0].entrant.for_new_game(seed)?, seated[1].entrant.for_new_game(seed)?];
        let mut table = arena.table(opening, players);
        while table.game().outcome().is_none() {
            if self.is_dead(table.game(), arena) {
                let mut drawn = table.game().clone();
                drawn.declare(Outcome::draw(Ending::Agreement));
                return Ok(Ok(drawn));
            }
            let mover = table.game().side();
            let has_choice = table.game().legal_moves().len() > 1;
            let started = Instant::now();
            table.await_program();
            if has_choice {
                seated[mover.index()].usage.add(started.elapsed());
            }
            if let Some(failure) =
                table.reports().iter().find(|report| matches!(report, Report::Failed(..)))
            {
                return Ok(Err(words::table::report(&words::Cast::of_sides(self.game), failure)));
            }
        }
        Ok(Ok(table.game().clone()))
    }

    pub fn run(&self) -> Result<()> {
        let arena = Arena::new();
        let enter = |name| -> Result<Contestant> {
            let entrant =
                Entrant::new(name, self.game, Duration::from_millis(self.time), arena.brain())?;
            Ok(Contestant { name, entrant, usage: Usage::default() })
        };
        let mut first = enter(&self.first)?;
        let mut second = enter(&self.second)?;
        let mut dealt = openings::playable(self.game);
        dealt.shuffle(&mut Pcg64Mcg::seed_from_u64(self.seed));

        let pairs = self.games.div_ceil(2);
        let most_void = 5 + pairs / 10;
        let bar = ProgressBar::new(pairs as u64)
            .with_style(ProgressStyle::with_template("{bar:24} {eta} {msg}")?);
        let mut score = Score::default();
        let mut void = 0;
        let mut records = String::new();
        while score.pairs.len() < pairs {
            let pair = score.pairs.len() + void;
            let mut points = Vec::new();
            for first_plays in Side::BOTH {
                let seed = mix(self.seed ^ mix((2 * pair + first_plays.index()) as u64));
                let mut seated = [&mut first, &mut second];
                seated.rotate_left(first_plays.index());
                match self.play(self.opening(pair, &dealt)?, seated, seed, &arena)? {
                    Ok(game) => {
                        points.push(points_of(first_plays, game.result()));
                        records += &format!("{}\n", pdn::write(&game));
                    }
                    Err(failure) => {
                        void += 1;
                        ensure!(
                            void <= most_void,
                            "too many games ended without a legal move. {failure}"
                        );
                        break;
                    }
                }
            }
            if let [as_first, as_second] = points[..] {
                score.pairs.push([as_first, as_second]);
            }
            if let Some(path) = &self.pdn {
                std::fs::write(path, &records)?;
            }
            bar.set_position(score.pairs.len() as u64);
            bar.set_message(score.to_string());
        }
        bar.finish_and_clear();
        println!("{} v {}: {score}", first.name, second.name);
        println!(
            "  time a move: {}; {}. Pairs left out for an illegal move: {void}",
            first.usage, second.usage
        );
        Ok(())
    }
}

fn points_of(side: Side, result: GameResult) -> f64 {
    match result {
        GameResult::Won(winner) => f64::from(winner == side),
        GameResult::Drawn | GameResult::Open => 0.5,
    }
}
