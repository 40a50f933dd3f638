//! Where the games of self-play start.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64Mcg;

use crate::engine::board::{Rules, grid};
use crate::engine::search::{Searchable, exchange};
use crate::engine::sets::checkers::{Checkers, Variant};
use crate::engine::{Piece, Shape, Side, Square};

const ENDGAME_START_CHANCE: f64 = 0.3;
/// A game that starts with a piece thrown away teaches little.
const CARELESS_CHANCE: f64 = 0.15;

pub fn random_start<V: Variant>(rng: &mut Pcg64Mcg) -> Checkers<V> {
    if V::HAS_KINGS && rng.random_bool(ENDGAME_START_CHANCE) {
        return random_ending(rng);
    }
    let mut position = Checkers::START;
    for _ in 0..rng.random_range(3..=12) {
        if let Some(legal) = random_move(&position, rng) {
            position = position.after(legal);
        }
    }
    position
}

/// Mostly one that is as good as any for the count of pieces.
pub fn random_move<P: Searchable>(position: &P, rng: &mut Pcg64Mcg) -> Option<P::Move> {
    let mut moves = position.moves();
    if !rng.random_bool(CARELESS_CHANCE) {
        let gain = |legal: P::Move| P::captures(legal) as i32 - exchange(&position.after(legal));
        let most = moves.iter().map(|&legal| gain(legal)).max()?;
        moves.retain(|&mut legal| gain(legal) == most);
    }
    moves.choose(rng).copied()
}

/// Five to twelve pieces, with the sides at most one apart.
fn random_ending<V: Variant>(rng: &mut Pcg64Mcg) -> Checkers<V> {
    let mut squares: Vec<Square> = Shape::Checkerboard.squares().collect();
    squares.shuffle(rng);
    let mut side = Side::BOTH[rng.random_range(0..2)];
    let king_chance = rng.random_range(0.0..0.8);
    let mut pieces = Vec::new();
    for square in squares.into_iter().take(rng.random_range(5..=12)) {
        let (row, _) = grid::coordinates(square);
        let crowning_row = if side == Side::First { grid::SIZE - 1 } else { 0 };
        pieces.push((
            square,
            Piece { side, is_king: row == crowning_row || rng.random_bool(king_chance) },
        ));
        side = !side;
    }
    Checkers::new(Side::First, pieces).expect("six a side at most are valid")
}
