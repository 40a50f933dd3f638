//! Tests of the rules, and helpers for the other tests.

mod game;
mod reference;
mod rules;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{Game, GameKind, Piece, Position, Side};

pub fn rng(seed: u64) -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(seed)
}

pub fn at(kind: GameKind, text: &str) -> Game {
    Game::new(Position::parse(kind, text).unwrap())
}

pub fn american(text: &str) -> Game {
    at(GameKind::American, text)
}

pub fn start(kind: GameKind) -> Game {
    Game::new(Position::start(kind))
}

pub fn after(game: Game, moves: &str) -> Game {
    game.with_written_moves(moves).unwrap()
}

/// Any valid position, crowded or sparse, whether or not play could reach it.
pub fn random_position(kind: GameKind, rng: &mut Pcg64Mcg) -> Position {
    let mover = *Side::BOTH.choose(rng).unwrap();
    if kind == GameKind::Triangle {
        let (width, density) = (rng.random_range(1..=64), rng.random_range(0.1..0.9));
        let border = rng.random_range(0..=width);
        let piece = |square| {
            rng.random_bool(density)
                .then_some(Piece { side: Side::BOTH[usize::from(square >= border)], king: false })
        };
        return Position::from_squares(kind, mover, &(0..width).map(piece).collect::<Vec<_>>())
            .unwrap();
    }
    let king_chance = if kind.has_kings() { *[0.0, 0.2, 0.9].choose(rng).unwrap() } else { 0.0 };
    let mut squares = Vec::new();
    for side in Side::BOTH {
        for _ in 0..rng.random_range(0..=12) {
            squares.push(Some(Piece { side, king: rng.random_bool(king_chance) }));
        }
    }
    squares.resize(32, None);
    squares.shuffle(rng);
    Position::from_squares(kind, mover, &squares).unwrap()
}

/// `game` with up to `plies` more random moves.
pub fn random_play(mut game: Game, plies: usize, rng: &mut Pcg64Mcg) -> Game {
    for _ in 0..plies {
        let Some(&legal) = game.legal_moves().choose(rng) else { break };
        game.play(legal).unwrap();
    }
    game
}
