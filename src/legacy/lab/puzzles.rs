//! Mines puzzles from the mistakes in self-play.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use indicatif::ProgressBar;

use super::games::self_play;
use crate::legacy::engine::ai::{Judgement, Limits, Memory, Search, Tuning, Value, analyse};
use crate::legacy::engine::coach::hint::written;
use crate::legacy::engine::coach::puzzles::{GRADES, only_winning_line};
use crate::legacy::engine::coach::study_afresh;
use crate::legacy::engine::{Game, GameKind, Position};

/// Each search weeds out candidates for the next. The last is the proof.
const SEARCHES: [u64; 3] = [2_000, 50_000, 1_500_000];
const MOST_PLIES: usize = 13;
/// A proved win this near needs no more playing out.
const PLAIN_WIN_PLIES: u16 = 9;

/// The score that the right move must have, and the one that no other may reach.
fn bounds(kind: GameKind) -> (i32, i32) {
    if kind == GameKind::Simple { (69, 22) } else { (103, 33) }
}

/// The game from `start` to the point of the puzzle: a win, or material won for good.
fn solve(start: Position, nodes: u64) -> Option<Game> {
    let (kind, solver, mut game) = (start.kind(), start.side(), Game::new(start));
    let lead =
        |position: &Position| position.count(solver) as isize - position.count(!solver) as isize;
    let mut last_value = Value::Draw;
    while game.ply() < MOST_PLIES {
        let analysis = study_afresh(
            &game,
            if game.ply() > 0 && game.legal_moves().len() == 1 { nodes / 10 } else { nodes },
        );
        let Some(line) = only_winning_line(&analysis, bounds(kind)) else {
            return matches!(last_value, Value::Win(..=PLAIN_WIN_PLIES))
                .then(|| game.until(game.ply() - 1));
        };
        game.play(line.first()).ok()?;
        last_value = line.value;
        let is_calm = line.moves.get(1).is_none_or(|reply| reply.captures() == 0);
        let has_won_material =
            kind != GameKind::Triangle && is_calm && lead(game.position()) > lead(&start).max(0);
        if game.outcome().is_some() || has_won_material {
            return Some(game);
        }
        game.play(*line.moves.get(1)?).ok()?;
    }
    None
}

/// More for a longer solution, for more choices along it, and for a first move that takes depth to see.
fn difficulty(solution: &Game) -> usize {
    let sees_it = |&depth: &i32| {
        let search = Search {
            limits: Limits { depth, ..Limits::NONE },
            tuning: Tuning::PLAIN,
            memory: &Memory::with_kilobytes(256),
            stop: &AtomicBool::new(false),
        };
        analyse(&solution.until(0), &search, Judgement::RulesOfThumb, &mut |_| {})
            .best()
            .is_some_and(|best| best.first() == solution.played()[0])
    };
    let depth = (1..=10).rev().take_while(sees_it).last().unwrap_or(11) as usize;
    let choices: usize = solution
        .positions()
        .iter()
        .step_by(2)
        .map(|position| position.moves().len().saturating_sub(1))
        .sum();
    4 * solution.ply() + 4 * depth + choices
}

/// `count` lines of `assets/puzzles.tsv`, shared evenly among the grades.
fn mine(kind: GameKind, count: usize) -> Result<String> {
    let (mut seen, mut found, bar) = (HashSet::new(), Vec::new(), ProgressBar::new(count as u64));
    for seed in (0..).take_while(|_| bar.position() < count as u64) {
        let player = ["casual", "club", "novice"][seed as usize % 3];
        let game =
            self_play(Position::start_at_width(kind, 7 + seed as usize % 7)?, player, 4, seed)?;
        // One-move puzzles are the commonest by far, and are only wanted for the first grade.
        let is_full = |solution: &Game| {
            solution.ply() == 1
                && found.iter().filter(|(_, known): &&(usize, Game)| known.ply() == 1).count()
                    >= count / 10
        };
        let confirmed = |&start: &Position| {
            let mut solutions = SEARCHES
                .into_iter()
                .map(|nodes| solve(start, nodes).filter(|solution| !is_full(solution)));
            let solution = solutions.try_fold(None, |_, solution| solution.map(Some))??;
            seen.insert(*solution.position()).then_some(solution)
        };
        // One from a game, or they would be near copies of each other.
        if let Some(solution) = game
            .positions()
            .iter()
            .filter(|position| position.moves().len() > 1)
            .find_map(confirmed)
        {
            found.push((difficulty(&solution), solution));
            bar.inc(1);
        }
    }
    found.sort_by_key(|&(difficulty, _)| difficulty);
    let line = |(place, (_, solution)): (usize, &(usize, Game))| {
        format!(
            "{kind}\t{}\t{}\t{}\n",
            1 + place * usize::from(GRADES) / count,
            solution.start(),
            written(solution.played())
        )
    };
    Ok(found.iter().enumerate().map(line).collect())
}

/// The contents of `assets/puzzles.tsv`.
pub fn generate() -> Result<String> {
    GameKind::ALL.into_iter().zip([75, 75, 300]).map(|(kind, count)| mine(kind, count)).collect()
}
