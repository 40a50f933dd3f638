//! What the mover has to do, and what a key will do.

use super::games::{game, side};
use super::grammar::PIECE;
use crate::engine::{Position, Shape, Square};
use crate::play::board_cursor::{Duty, Intent};

pub fn duty(duty: Duty) -> &'static str {
    match duty {
        Duty::MustJump => "You must jump.",
        Duty::KeepJumping => "Keep jumping.",
        Duty::MayStop => "Jump on, or stop.",
    }
}

/// "Enter steps to 24.", where `key` is the name of the key that does it.
pub fn intent(position: &Position, intent: &Intent, key: &str) -> String {
    let kind = position.kind();
    let is_king = |&square: &Square| position.piece(square).is_some_and(|piece| piece.is_king);
    let deed = match intent {
        Intent::PickUp(square) => format!(
            "picks up the {} on {square}",
            if is_king(square) { "king" } else { game(kind).piece.one }
        ),
        Intent::Place(square) => {
            format!("places a new {} on {square}", side(kind, position.side()))
        }
        Intent::Stop(square) => format!("stops on {square}"),
        Intent::Go(route) => match (position.shape().jumped(route).len(), position.shape()) {
            (0, _) => format!("steps to {}", route[route.len() - 1]),
            (_, Shape::Row(_)) => {
                format!("jumps over {} and takes it", side(kind, !position.side()))
            }
            (taken, _) if position.shape().jumped(route).iter().any(is_king) => {
                format!("takes {}", PIECE.counted(taken))
            }
            (taken, Shape::Checkerboard) => format!("takes {}", game(kind).piece.counted(taken)),
        },
    };
    format!("{key} {deed}.")
}
