//! Entrants who are our own engine, with any of its options changed.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

use crate::cli::args;
use crate::engine::ai::{Brain, Budget, Strength};
use crate::engine::search::Tuning;
use crate::engine::sets::{Evaluation, Handicap};
use crate::engine::{GameKind, Seat};
use crate::lab::knowledge::Outfit;
use crate::play::matches::Entrant;
use crate::play::players::Computer;

/// Any player of `overleap match`, or a level with options: `master,nodes=5000,reduction=0`.
pub fn entrant(
    description: &str,
    kind: GameKind,
    time: Duration,
    brain: &Brain,
) -> Result<Entrant> {
    if let Ok(seat) = description.parse::<Seat>() {
        return Entrant::of(&seat, kind, Some(time), brain)
            .context(crate::words::matches::NO_PEOPLE);
    }
    let mut parts = description.split(',');
    let level = args::level(parts.next().unwrap_or_default()).map_err(|error| anyhow!(error))?;
    let mut computer = Entrant::computer(level, kind, Some(time), brain);
    let mut outfit = Outfit::AS_INSTALLED;
    for option in parts {
        let (key, value) = option.split_once('=').context("an option is key=value")?;
        set(&mut computer, &mut outfit, key, value)
            .with_context(|| format!("bad option {option}"))?;
    }
    if outfit != Outfit::AS_INSTALLED {
        computer.brain.knowledge = Arc::new(outfit.knowledge()?);
    }
    Ok(Entrant::Computer(computer))
}

fn set(
    Computer { style, budget, .. }: &mut Computer,
    outfit: &mut Outfit,
    key: &str,
    value: &str,
) -> Result<()> {
    match (key, &mut style.strength) {
        ("time", _) => *budget = Budget::Time(Duration::from_millis(value.parse()?)),
        ("nodes", _) => *budget = Budget::Nodes(value.parse()?),
        ("book", _) => style.varies_opening = value.parse()?,
        ("threads", _) => *style = style.with_threads(value.parse()?),
        ("eval", Strength::Full { evaluation, .. }) if value == "classic" => {
            *evaluation = Evaluation::RulesOfThumb;
        }
        ("eval", _) => outfit.weights = Some(value.into()),
        ("pieces", _) => outfit.pieces = Some(value.parse()?),
        (_, Strength::Full { tuning, .. }) => tune(tuning, key, value.parse()?)?,
        (_, Strength::Handicapped(handicap)) => adjust(handicap, key, value)?,
    }
    Ok(())
}

/// A zero turns a technique off.
fn tune(tuning: &mut Tuning, key: &str, number: i32) -> Result<()> {
    let amount = (number != 0).then_some(number);
    match key {
        "quiescence" => tuning.follows_captures = amount.is_some(),
        "tables" => {
            (tuning.uses_exact_values, tuning.uses_fates) = (amount.is_some(), amount.is_some())
        }
        "reduction" => tuning.reduction = amount,
        "probcut" => tuning.probcut = amount,
        // Released scripts may name it, though the search has no such pruning.
        "futility" => {}
        _ => bail!("master has no such option"),
    }
    Ok(())
}

fn adjust(handicap: &mut Handicap, key: &str, value: &str) -> Result<()> {
    match key {
        "manner" => handicap.manner = value.parse()?,
        "care" => handicap.care = value.parse::<u8>()?.min(100),
        "horizon" => handicap.nodes = value.parse()?,
        "vagueness" => handicap.vagueness = value.parse()?,
        "oversight" => handicap.oversight = value.parse()?,
        _ => bail!("this level has no such option"),
    }
    Ok(())
}
