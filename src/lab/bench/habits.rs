//! How children who play by one habit get on against the first levels.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use strum::{IntoStaticStr, VariantArray};

use crate::engine::ai::Budget;
use crate::engine::board::{mix, offset};
use crate::engine::{Game, GameKind, Move, Position, Side, Square};
use crate::lab::matches::Arena;
use crate::play::Failure;
use crate::play::matches::Entrant;
use crate::play::players::{Player, Reply};

/// For each side.
const GAMES: u64 = 100;
const LEVELS: u8 = 12;

#[derive(Clone, Copy, Debug, IntoStaticStr, VariantArray)]
enum Habit {
    AnyMove,
    FrontPiece,
    RearPiece,
    /// The piece that it moved last, for as long as that can move.
    SamePiece,
    AnotherPiece,
    /// The front piece and the rear one, by turns.
    FrontThenRear,
    AlwaysJumps,
    NeverJumps,
    JumpsElseFront,
    JumpsElseRear,
    /// Never lands where it can be jumped, if it can help it.
    KeepsAway,
    /// Lands next to the enemy whenever it can.
    Charges,
}

/// How far `square` is from the mover's own end. A piece is placed from just behind that.
fn advance(position: &Position, square: Square) -> isize {
    let (shape, is_first) = (position.shape(), position.side() == Side::First);
    let (down, right) = offset(shape, if is_first { Square::FIRST } else { shape.last() }, square);
    if shape.is_row() { right.abs() } else { down.abs() }
}

impl Habit {
    /// The moves with the greatest liking are all as good to it.
    fn liking(self, game: &Game, legal: Move) -> (bool, isize) {
        let position = game.position();
        let front = advance(position, legal.origin()) - isize::from(legal.is_placement());
        let own_last = game.ply().checked_sub(1).and_then(|ply| game.node_at(ply).played());
        let is_same = own_last.is_some_and(|last| last.destination() == legal.origin());
        let is_jump = legal.captures() > 0;
        match self {
            Habit::AnyMove => (true, 0),
            Habit::FrontPiece => (true, front),
            Habit::RearPiece => (true, -front),
            Habit::SamePiece => (is_same, 0),
            Habit::AnotherPiece => (!is_same, 0),
            Habit::FrontThenRear => (true, if game.ply() % 4 < 2 { front } else { -front }),
            Habit::AlwaysJumps => (is_jump, legal.captures() as isize),
            Habit::NeverJumps => (!is_jump, 0),
            Habit::JumpsElseFront => (is_jump, front),
            Habit::JumpsElseRear => (is_jump, -front),
            Habit::KeepsAway => (!position.exposes(legal), 0),
            Habit::Charges => (position.exposes(legal), 0),
        }
    }
}

struct Child {
    habit: Habit,
    seed: u64,
}

impl Player for Child {
    fn choose(&self, game: &Game, _: Budget, _: &AtomicBool) -> Result<Reply, Failure> {
        let whim = |place: u64| mix(mix(mix(self.seed) ^ game.ply() as u64) ^ place);
        let moves = game.legal_moves().into_iter().zip(0..);
        let chosen =
            moves.max_by_key(|&(legal, place)| (self.habit.liking(game, legal), whim(place)));
        Ok(chosen.expect("the game is not over").0.into())
    }
}

/// The habit's score in percent, as the first player and as the second.
fn scores(
    kind: GameKind,
    habit: Habit,
    level: &str,
    games: u64,
    arena: &Arena,
) -> Result<[f64; 2]> {
    let mut scores = [0.0; 2];
    for (side, seed) in
        Side::BOTH.into_iter().flat_map(|side| (0..games).map(move |seed| (side, seed)))
    {
        let child = Entrant::guest(Arc::new(Child { habit, seed }));
        let mut players = [child, arena.entrant(level, kind)?];
        players.rotate_left(side.index());
        let game = arena.play(Game::new(Position::start(kind)), &players, seed)?;
        let winner = game.outcome().and_then(|outcome| outcome.winner);
        let points = winner.map_or(0.5, |winner| f64::from(winner == side));
        scores[side.index()] += 100.0 * points / games as f64;
    }
    Ok(scores)
}

pub fn run(kinds: &[GameKind], against: &[String]) -> Result<()> {
    let arena = Arena::new();
    let usual: Vec<String> = (1..=LEVELS).map(|level| level.to_string()).collect();
    let levels = if against.is_empty() { &usual } else { against };
    for &kind in kinds {
        println!(
            "{kind}: percent as first/second, of {GAMES} games each, against {}",
            levels.join(" ")
        );
        for &habit in Habit::VARIANTS {
            print!("{:>15}", <&str>::from(habit));
            for level in levels {
                let [first, second] = scores(kind, habit, level, GAMES, &arena)?;
                print!(" {first:4.0}/{second:<3.0}");
            }
            println!();
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_habit_beats_level_1_from_either_side_and_does_less_well_higher_up() {
        const GAMES: u64 = 20;
        let arena = Arena::new();
        for &kind in GameKind::ALL.iter().filter(|kind| !kind.profile().has_kings) {
            for &habit in Habit::VARIANTS {
                let [gentlest, novice] =
                    ["1", "6"].map(|level| scores(kind, habit, level, GAMES, &arena).unwrap());
                let is_right =
                    |side: usize| gentlest[side] >= 65.0 && novice[side] < gentlest[side];
                assert!(is_right(0) && is_right(1), "{kind}, {habit:?}: {gentlest:?}, {novice:?}");
            }
        }
    }
}
