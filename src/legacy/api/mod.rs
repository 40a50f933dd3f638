//! The library's public functions. Whatever is public here is kept for good.

pub mod checkers;
pub mod triangle;

use std::sync::atomic::AtomicBool;

use crate::legacy::engine::ai::{self, Level, Memory, Request};
use crate::legacy::engine::{Game, Move, Position};

/// About a fifth of a second. Counting nodes gives the same move on every machine.
const NODES: u64 = 1_000_000;

/// The computer's best move, or `None` if the game is over.
fn best_move(position: Position) -> Option<Move> {
    let request = Request {
        nodes: Some(NODES),
        varies_opening: false,
        ..Request::new(position.kind(), Level::Master, 0)
    };
    ai::choose_move(
        &Game::new(position),
        &request,
        &Memory::with_kilobytes(8 * 1024),
        &AtomicBool::new(false),
    )
    .chosen
}
