//! Our own engine with any of its options changed, and its self-play: the raw material for fitting,
//! puzzles and benchmarks.

use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

use crate::cli::args;
use crate::engine::ai::{Budget, Engine, Strength};
use crate::engine::search::{SearchOptions, TranspositionTable};
use crate::engine::sets::{Evaluation, Handicap};
use crate::engine::{Game, GameKind, Position, Seat};
use crate::lab::eval_data::EvalConfig;
use crate::play::Services;
use crate::play::matches::referee::Referee;
use crate::play::matches::{Entrant, Pairing};
use crate::play::players::{Computer, PlayerSetup, Random};
use crate::store::Folders;

const LONGEST_GAME: usize = 600;
const TIME: Duration = Duration::from_millis(10);

pub struct Arena {
    services: Rc<Services>,
}

impl Arena {
    pub fn new() -> Arena {
        Arena { services: Services::without_waker(&Folders::default()) }
    }

    pub fn engine(&self) -> &Engine {
        &self.services.engine
    }

    /// `description` is written as for `lab match`.
    pub fn entrant(&self, description: &str, kind: GameKind) -> Result<Entrant> {
        entrant(description, &self.setup(kind))
    }

    fn setup(&self, kind: GameKind) -> PlayerSetup {
        PlayerSetup::for_match(kind, Some(TIME), false, self.engine())
    }

    /// `player` against itself, from a random opening.
    pub fn self_play(
        &self,
        start: Position,
        player: &str,
        random_plies: usize,
        seed: u64,
    ) -> Result<Game> {
        let entrant = self.entrant(player, start.kind())?;
        self.play(
            Random { seed }.open(Game::new(start), random_plies),
            &[entrant.clone(), entrant],
            seed,
        )
    }

    /// `entrants` are by side.
    pub fn play(&self, opening: Game, entrants: &[Entrant; 2], seed: u64) -> Result<Game> {
        let setup = self.setup(opening.kind()).with_seed(seed);
        let seated = entrants.each_ref().map(|entrant| ("?", entrant.player(&setup)));
        let referee = Referee {
            services: self.services.clone(),
            is_adjudicated_draw: &|game| game.ply() >= LONGEST_GAME,
            stop: &AtomicBool::new(false),
        };
        let pairing = Pairing { pair: 0, entrants: [0, 1], opening, seed };
        Ok(referee.play(pairing, seated).context("the game was stopped")?.game)
    }
}

/// Any player of `overleap match`, or a level with options: `master,nodes=5000,lmr=0`.
pub fn entrant(description: &str, setup: &PlayerSetup) -> Result<Entrant> {
    const NODES_A_KILOBYTE: u64 = 8;
    if let Ok(seat) = description.parse::<Seat>() {
        return Entrant::of(&seat).context(crate::words::matches::NO_PEOPLE);
    }
    let mut parts = description.split(',');
    let level = args::level(parts.next().unwrap_or_default()).map_err(|error| anyhow!(error))?;
    let mut computer = Computer::new(level, setup);
    let mut eval_config = EvalConfig::AS_INSTALLED;
    for option in parts {
        let (key, value) = option.split_once('=').context("an option is key=value")?;
        set(&mut computer, &mut eval_config, key, value)
            .with_context(|| format!("bad option {option}"))?;
    }
    if eval_config != EvalConfig::AS_INSTALLED {
        computer.engine.eval_data = Arc::new(eval_config.eval_data()?);
    }
    // Each game gets an empty transposition table, and a short search needs only a small one.
    let kilobytes = match computer.budget {
        Budget::Nodes(nodes) => {
            ((nodes / NODES_A_KILOBYTE) as usize).clamp(64, TranspositionTable::USUAL_KILOBYTES)
        }
        _ => TranspositionTable::USUAL_KILOBYTES,
    };
    Ok(Entrant::made_by(move |setup| {
        let mut fresh = Computer { engine: computer.engine.with_empty_tt(kilobytes), ..computer };
        fresh.style.seed = setup.seed;
        Arc::new(fresh)
    }))
}

fn set(
    Computer { style, budget, .. }: &mut Computer,
    eval_config: &mut EvalConfig,
    key: &str,
    value: &str,
) -> Result<()> {
    match (key, &mut style.strength) {
        ("time", _) => *budget = Budget::Time(Duration::from_millis(value.parse()?)),
        ("nodes", _) => *budget = Budget::Nodes(value.parse()?),
        ("book", _) => style.varies_opening = value.parse()?,
        ("threads", _) => *style = style.with_threads(value.parse()?),
        ("eval", Strength::Full { evaluation, .. }) if value == "classic" => {
            *evaluation = Evaluation::Handcrafted;
        }
        ("eval", _) => eval_config.weights = Some(value.into()),
        ("pieces", _) => eval_config.pieces = Some(value.parse()?),
        (_, Strength::Full { options, .. }) => tune(options, key, value.parse()?)?,
        (_, Strength::Handicapped(handicap)) => adjust(handicap, key, value)?,
    }
    Ok(())
}

/// A zero turns a technique off.
fn tune(options: &mut SearchOptions, key: &str, number: i32) -> Result<()> {
    let amount = (number != 0).then_some(number);
    match key {
        "quiescence" => options.quiescence = amount.is_some(),
        "tablebases" => {
            (options.uses_exact_values, options.probes_wdl) = (amount.is_some(), amount.is_some())
        }
        "lmr" => options.lmr = amount,
        "probcut" => options.probcut = amount,

        _ => bail!("master has no such option"),
    }
    Ok(())
}

fn adjust(handicap: &mut Handicap, key: &str, value: &str) -> Result<()> {
    match key {
        "manner" => handicap.manner = value.parse()?,
        "care" => handicap.care = value.parse::<u8>()?.min(100),
        "leniency" => handicap.leniency = value.parse::<u8>()?.min(100),
        "horizon" => handicap.nodes = value.parse()?,
        "vagueness" => handicap.eval_noise = value.parse()?,
        "oversight" => handicap.oversight = value.parse()?,
        _ => bail!("this level has no such option"),
    }
    Ok(())
}
