//! What the computer makes of a position: by proof where it can, otherwise by search.

use std::sync::atomic::Ordering::Relaxed;

use super::eval::classic::Classic;
use super::eval::net::{Learned, Net};
use super::eval::triangle::Frontline;
use super::proof;
use super::search::{Root, Search, Searchable, outlasts_quiet_limit};
use super::solver::Solution;
use super::value::{Score, Value};
use crate::legacy::engine::checkers::Checkers;
use crate::legacy::engine::{Game, Move, Position};

/// A move, the best play that follows it, and its value to the side that makes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// Never empty.
    pub moves: Vec<Move>,
    pub value: Value,
    /// In a proved draw, how many of the opponent's replies would lose.
    pub pitfalls: usize,
}

impl Line {
    pub fn first(&self) -> Move {
        self.moves[0]
    }

    /// Better lines have more.
    pub fn merit(&self) -> (Score, usize) {
        (self.value.score(), self.pitfalls)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Analysis {
    /// Best first, and empty once the game is over.
    pub lines: Vec<Line>,
    /// 0 when the lines come from the solver or the tables.
    pub depth: i32,
    pub nodes: u64,
}

impl Analysis {
    pub fn best(&self) -> Option<&Line> {
        self.lines.first()
    }

    pub fn line(&self, first: Move) -> Option<&Line> {
        self.lines.iter().find(|line| line.first() == first)
    }
}

/// Which evaluation judges checkers positions.
#[derive(Clone, Copy, Default)]
pub enum Judgement {
    RulesOfThumb,
    #[default]
    Learned,
    /// Weights on trial.
    #[cfg(feature = "lab")]
    Trial(&'static Net),
}

/// Analyses the current position of `game`, calling `report` at each depth.
pub fn analyse(
    game: &Game,
    search: &Search,
    judgement: Judgement,
    report: &mut dyn FnMut(&Analysis),
) -> Analysis {
    if game.outcome().is_some() {
        return Analysis::default();
    }
    match *game.start() {
        Position::Triangle(start) => {
            let root = replay(start, game);
            // Half the time is kept back, so the search can stand in for an unfinished solve.
            let patience = search.limits.halved();
            let give_up = || search.stop.load(Relaxed) || patience.is_overdue();
            match (search.tuning.tables != 0)
                .then(|| Solution::shared(start.width(), give_up))
                .flatten()
            {
                Some(solution) => {
                    proof::analyse(game, root.position(), |position| Some(solution.value(position)))
                }
                None => search.run(&root, Frontline, report),
            }
        }
        Position::Simple(start) => analyse_checkers(start, game, search, judgement, report),
        Position::American(start) => analyse_checkers(start, game, search, judgement, report),
    }
}

fn analyse_checkers<const AMERICAN: bool>(
    start: Checkers<AMERICAN>,
    game: &Game,
    search: &Search,
    judgement: Judgement,
    report: &mut dyn FnMut(&Analysis),
) -> Analysis {
    let root = replay(start, game);
    let is_sure = |value| outlasts_quiet_limit::<Checkers<AMERICAN>>(value, root.quiet());
    if search.tuning.tables != 0 && root.position().probe().is_some_and(is_sure) {
        return proof::analyse(game, root.position(), Searchable::probe);
    }
    match judgement {
        Judgement::RulesOfThumb => search.run(&root, Classic, report),
        Judgement::Learned => search.run(&root, Learned::new(Net::embedded(AMERICAN)), report),
        #[cfg(feature = "lab")]
        Judgement::Trial(net) => search.run(&root, Learned::new(net), report),
    }
}

fn replay<P: Searchable>(start: P, game: &Game) -> Root<P> {
    let mut root = Root::new(start);
    for &played in game.played() {
        let legal = root.position().find(played).expect("a game holds only legal moves");
        root.play(legal);
    }
    root
}

/// The value of a finished game to the side whose turn it would be.
pub fn final_value(game: &Game) -> Option<Value> {
    Some(match game.outcome()?.winner {
        None => Value::Draw,
        Some(winner) if winner == game.side() => Value::Win(0),
        Some(_) => Value::Loss(0),
    })
}
