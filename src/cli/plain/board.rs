//! A board in plain mode.

use anyhow::Result;

use super::console::Console;
use crate::engine::board::grid;
use crate::engine::{Piece, Position, Shape, Side};
use crate::words;

/// In words first, then as a diagram and as text to copy.
pub fn show(console: &mut Console, position: &Position) -> Result<()> {
    for side in Side::BOTH {
        console.say(words::moves::location(position, side))?;
    }
    if position.shape() == Shape::Checkerboard {
        for row in 0..grid::SIZE {
            let cells = (0..grid::SIZE).map(|column| format!("{:>3}", cell(position, row, column)));
            console.draw(cells.collect::<String>().trim_end())?;
        }
    }
    console.say(format!("Position: {position}"))
}

fn cell(position: &Position, row: usize, column: usize) -> String {
    let Some(square) = grid::square_at(row, column) else { return String::new() };
    match position.piece(square) {
        None => square.to_string(),
        Some(Piece { side, is_king }) => {
            let initial: String = words::side(position.kind(), side).chars().take(1).collect();
            if is_king { initial } else { initial.to_lowercase() }
        }
    }
}
