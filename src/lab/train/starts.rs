//! Where the games of self-play start.

use std::ops::RangeInclusive;

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64Mcg;

use crate::engine::board::{Rules, grid};
use crate::engine::search::tree::Searcher;
use crate::engine::search::{Evaluate, Limits, Line, Root, Score, Searchable, exchange};
use crate::engine::sets::checkers::{Checkers, Variant};
use crate::engine::{Piece, Shape, Side, Square};

const ENDGAME_START_CHANCE: f64 = 0.25;
/// There are few short openings, and the games from them repeat each other.
const SHORT_OPENING_CHANCE: f64 = 0.04;
const SHORT_OPENING: RangeInclusive<usize> = 2..=9;
const LONG_OPENING: RangeInclusive<usize> = 10..=22;
/// Not every move of an opening is random, so that it looks like a real game.
const RANDOM_PLY_CHANCE: f64 = 0.65;
/// A game that starts with a piece thrown away teaches little.
const CARELESS_CHANCE: f64 = 0.15;
/// A start with a lead this large teaches little, so only some are played.
const LOPSIDED_SCORE: Score = 100;
const LOPSIDED_CHANCE: f64 = 0.2;
const GLANCE: Limits = Limits { depth: 2, ..Limits::NONE };

/// A position that no other game is likely to have started from.
pub fn fresh_start<V: Variant>(
    searcher: &mut Searcher<Checkers<V>, impl Evaluate<Checkers<V>>>,
    rng: &mut Pcg64Mcg,
) -> Checkers<V> {
    searcher.search.limits = GLANCE;
    let mut glance = |position| searcher.run(&Root::new(position), &mut |_| {}).best().cloned();
    loop {
        let position = if V::HAS_KINGS && rng.random_bool(ENDGAME_START_CHANCE) {
            random_ending(rng)
        } else {
            opening(&mut glance, rng)
        };
        let is_close = |best: Line| best.value.score().abs() < LOPSIDED_SCORE;
        if rng.random_bool(LOPSIDED_CHANCE) || glance(position).is_some_and(is_close) {
            return position;
        }
    }
}

fn opening<V: Variant>(
    glance: &mut impl FnMut(Checkers<V>) -> Option<Line>,
    rng: &mut Pcg64Mcg,
) -> Checkers<V> {
    let plies = if rng.random_bool(SHORT_OPENING_CHANCE) { SHORT_OPENING } else { LONG_OPENING };
    let mut position = Checkers::START;
    for _ in 0..rng.random_range(plies) {
        let legal = if rng.random_bool(RANDOM_PLY_CHANCE) {
            random_move(&position, rng)
        } else {
            glance(position).and_then(|best| position.find(best.first()))
        };
        position = legal.map_or(position, |legal| position.after(legal));
    }
    position
}

/// A random move, which is usually among the best for material.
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
pub fn random_ending<V: Variant>(rng: &mut Pcg64Mcg) -> Checkers<V> {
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
