//! What the named levels can be relied on for.

use anyhow::Result;
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_pcg::Pcg64Mcg;

use crate::engine::ai::Level;
use crate::engine::coach::analyse_with_empty_tt;
use crate::engine::game::Turn;
use crate::engine::search::{Line, Score};
use crate::engine::{Game, GameKind, Piece, Position, Side};
use crate::lab::matches::Arena;

const GAMES: u64 = 100;
const ENDINGS: usize = 100;
/// `master` with few nodes, since more would take all day and show no more.
const MASTER: &str = "master,nodes=50000";
const JUDGING_NODES: u64 = 200_000;
/// A sacrifice that scores this much under the best safe move is a plain gift.
const NEEDLESS: Score = 50;

fn description(level: Level) -> String {
    if level == Level::MASTER { MASTER.to_owned() } else { level.to_string() }
}

/// How often `level` gives a piece away when it has a safe move, and how often for nothing.
fn gifts(kind: GameKind, level: Level, arena: &Arena) -> Result<String> {
    let [mut moves, mut given, mut needless] = [0; 3];
    for seed in 0..GAMES {
        let game = arena.self_play(Position::start(kind), &description(level), 2, seed)?;
        for Turn { before, played } in game.turns().skip(2).filter(|turn| {
            turn.before.moves().into_iter().any(|legal| !turn.before.gives_away(legal))
        }) {
            moves += 1;
            if before.gives_away(played) {
                given += 1;
                let analysis =
                    analyse_with_empty_tt(&Game::new(*before), JUDGING_NODES, arena.engine());
                let score = |line: Option<&Line>| line.map_or(0, |line| line.value.score());
                let safe = analysis.lines.iter().find(|line| !before.gives_away(line.first()));
                needless += usize::from(
                    score(safe) - score(analysis.line(played)) >= NEEDLESS
                        && !safe.is_some_and(|safe| safe.value.is_lost()),
                );
            }
        }
    }
    let in_200 = |count: usize| 200.0 * count as f64 / moves as f64;
    Ok(format!("{:.2} in 200 moves, {:.2} for nothing", in_200(given), in_200(needless)))
}

/// Random placings of so many kings against one fewer, which `master` wins.
fn won_endings(kings: usize, arena: &Arena) -> Result<Vec<Position>> {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    let mut found = Vec::new();
    while found.len() < ENDINGS {
        let mut squares = Position::start(GameKind::American).squares();
        squares.fill(None);
        for side in [Side::First, Side::Second].into_iter().cycle().take(2 * kings - 1) {
            let empty = squares.iter_mut().filter(|square| square.is_none()).choose(&mut rng);
            *empty.expect("the board has room") = Some(Piece::king(side));
        }
        let position = Position::from_squares(GameKind::American, Side::First, &squares)
            .expect("kings may stand anywhere");
        let is_calm =
            Side::BOTH.iter().all(|&side| position.with_side(side).compelled().is_empty());
        if is_calm && wins(position, MASTER, arena)? {
            found.push(position);
        }
    }
    Ok(found)
}

fn wins(ending: Position, attacker: &str, arena: &Arena) -> Result<bool> {
    let players = [arena.entrant(attacker, ending.kind())?, arena.entrant(MASTER, ending.kind())?];
    Ok(arena
        .play(Game::new(ending), &players, 0)?
        .outcome()
        .is_some_and(|outcome| outcome.winner == Some(Side::First)))
}

pub fn run() -> Result<()> {
    let arena = Arena::new();
    let endings = [won_endings(2, &arena)?, won_endings(3, &arena)?];
    for level in Level::named() {
        println!("{level}");
        for kind in [GameKind::American, GameKind::Simple] {
            println!("  gives a piece away in {kind}: {}", gifts(kind, level, &arena)?);
        }
        for (positions, name) in endings.iter().zip(["two kings against one", "three against two"])
        {
            let won: Vec<bool> = positions
                .iter()
                .map(|&ending| wins(ending, &description(level), &arena))
                .collect::<Result<_>>()?;
            println!(
                "  wins {name}: {} of {ENDINGS}",
                won.into_iter().filter(|&is_won| is_won).count()
            );
        }
    }
    Ok(())
}
