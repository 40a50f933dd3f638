//! Makes the endgame tables.

use crate::engine::board::{Rules, grid};
use crate::engine::sets::american::American;
use crate::engine::sets::american::endgames::BLOCK_SIZE;
use crate::engine::sets::american::index::{ENTRIES, MAX_PIECES, index};
use crate::engine::{Piece, Side, Square};

/// As `Value::from_table` reads it: lost, with no plies to go.
const LOST_ALREADY: u8 = 1;
const BEST_COMPRESSION: u8 = 10;

/// Adds every ending that has `pieces`, and perhaps more on later squares, with its index.
fn add_endings(pieces: &mut Vec<(Square, Piece)>, endings: &mut Vec<(American, usize)>) {
    let position =
        American::new(Side::First, pieces.iter().copied()).expect("so few pieces are valid");
    endings.extend(index(position.movers_view()).map(|index| (position, index)));
    if pieces.len() == MAX_PIECES as usize {
        return;
    }
    let first_free = pieces.last().map_or(0, |(square, _)| square.index() + 1);
    for square in (first_free..grid::SQUARES).map(Square::at) {
        for piece in Side::BOTH.into_iter().flat_map(|side| [Piece::man(side), Piece::king(side)]) {
            pieces.push((square, piece));
            add_endings(pieces, endings);
            pieces.pop();
        }
    }
}

/// Whether `position` is won or lost in `plies`, given the entries of all that are settled sooner.
fn is_settled(position: &American, plies: u8, entries: &[u8]) -> bool {
    let mut can_win = false;
    let mut must_lose = true;
    position.each_move(|leap| {
        // Off the tables, the opponent has no pieces.
        let entry =
            index(position.after(leap).movers_view()).map_or(LOST_ALREADY, |next| entries[next]);
        let is_known = (1..=plies).contains(&entry);
        let opponent_loses = entry % 2 == 1;
        can_win |= is_known && opponent_loses;
        must_lose &= is_known && !opponent_loses;
    });
    can_win || must_lose
}

/// Settles the positions a ply further from the end on each pass; what is left over is drawn.
fn solve() -> Vec<u8> {
    let mut entries = vec![0u8; ENTRIES];
    let mut open = Vec::new();
    add_endings(&mut Vec::new(), &mut open);
    for plies in 0..u8::MAX {
        let before = open.len();
        open.retain(|&(position, index)| {
            if is_settled(&position, plies, &entries) {
                entries[index] = plies + 1;
            }
            entries[index] == 0
        });
        if open.len() == before {
            break;
        }
    }
    entries
}

/// The contents of `assets/endgames.bin`.
pub fn generate() -> Vec<u8> {
    let mut ends = Vec::new();
    let mut data = Vec::new();
    for block in solve().chunks(BLOCK_SIZE) {
        data.extend(miniz_oxide::deflate::compress_to_vec(block, BEST_COMPRESSION));
        ends.extend((data.len() as u32).to_le_bytes());
    }
    [ends, data].concat()
}
