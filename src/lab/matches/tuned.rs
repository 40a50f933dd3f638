//! A player who is our own engine, with any of its options changed.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

use crate::cli::args;
use crate::engine::ai::{Brain, Budget, Seed, Strength, Style};
use crate::engine::search::{TranspositionTable, Tuning};
use crate::engine::sets::checkers::net::Net;
use crate::engine::sets::{Evaluation, Handicap, Knowledge};
use crate::engine::{Game, GameKind};
use crate::play::players::computer::Computer;
use crate::play::players::{Player, Reply};

#[derive(Clone)]
pub struct Tuned {
    computer: Computer,
    budget: Budget,
}

impl Tuned {
    /// A level with options: `master,nodes=5000,reduction=0`. Only `master` takes `time` unasked.
    pub fn new(description: &str, kind: GameKind, time: Duration, brain: &Brain) -> Result<Tuned> {
        let mut parts = description.split(',');
        let level =
            args::level(parts.next().unwrap_or_default()).map_err(|error| anyhow!(error))?;
        let style = Style { varies_opening: false, ..Style::of(level, kind, Seed::Free(0)) };
        let mut tuned = Tuned {
            computer: Computer { level, style: style.with_threads(Some(1)), brain: brain.clone() },
            budget: if level.handicap(kind).is_some() { Budget::Usual } else { Budget::Time(time) },
        };
        for option in parts {
            let (key, value) = option.split_once('=').context("an option is key=value")?;
            tuned.set(key, value).with_context(|| format!("bad option {option}"))?;
        }
        Ok(tuned)
    }

    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let Computer { style, brain, .. } = &mut self.computer;
        match (key, &mut style.strength) {
            ("time", _) => self.budget = Budget::Time(Duration::from_millis(value.parse()?)),
            ("nodes", _) => self.budget = Budget::Nodes(value.parse()?),
            ("book", _) => style.varies_opening = value.parse()?,
            ("threads", _) => *style = style.with_threads(Some(value.parse()?)),
            ("eval", Strength::Full { evaluation, .. }) if value == "classic" => {
                *evaluation = Evaluation::RulesOfThumb;
            }
            ("eval", _) => brain.knowledge = Arc::new(with_weights(&std::fs::read(value)?)?),
            (_, Strength::Full { tuning, .. }) => tune(tuning, key, value.parse()?)?,
            (_, Strength::Handicapped(handicap)) => adjust(handicap, key, value.parse()?)?,
        }
        Ok(())
    }

    /// The same player, with no memory of earlier games.
    pub fn for_new_game(&self, seed: u64) -> Tuned {
        const NODES_A_KILOBYTE: u64 = 8;
        let kilobytes = match self.budget {
            Budget::Nodes(nodes) => (nodes / NODES_A_KILOBYTE) as usize,
            _ => usize::MAX,
        };
        let mut fresh = self.clone();
        fresh.computer.style.seed = Seed::Free(seed);
        fresh.computer.brain =
            self.computer.brain.afresh(kilobytes.clamp(64, TranspositionTable::USUAL_KILOBYTES));
        fresh
    }
}

/// Knowledge in which either form of checkers has these weights.
fn with_weights(bytes: &[u8]) -> Result<Knowledge> {
    let net = Net::from_bytes(bytes).context("that file is not a network")?;
    let mut knowledge = Knowledge::default();
    knowledge.simple.net = net.clone().into();
    knowledge.american.net = net.into();
    Ok(knowledge)
}

/// A zero turns a technique off.
fn tune(tuning: &mut Tuning, key: &str, number: i32) -> Result<()> {
    let amount = (number != 0).then_some(number);
    match key {
        "quiescence" => tuning.follows_captures = amount.is_some(),
        "tables" => tuning.uses_exact_values = amount.is_some(),
        "reduction" => tuning.reduction = amount,
        "futility" => tuning.futility = amount,
        "probcut" => tuning.probcut = amount,
        _ => bail!("master has no such option"),
    }
    Ok(())
}

fn adjust(handicap: &mut Handicap, key: &str, number: i32) -> Result<()> {
    match key {
        "sight" => handicap.sight = number,
        "haste" => handicap.haste = number,
        "glance" => handicap.glance = number,
        "vagueness" => handicap.vagueness = number,
        "learned" if number == 0 => handicap.evaluation = Evaluation::RulesOfThumb,
        "learned" => handicap.evaluation = Evaluation::Learned,
        _ => bail!("this level has no such option"),
    }
    Ok(())
}

impl Player for Tuned {
    /// Its own budget is part of what is being measured.
    fn choose(&self, game: &Game, _: Budget, stop: &AtomicBool) -> Result<Reply> {
        self.computer.choose(game, self.budget, stop)
    }
}
