//! Makes the endgame tables.

use crate::legacy::engine::ai::tables::BLOCK_SIZE;
use crate::legacy::engine::ai::tables::index::{ENTRIES, each_ending, index};
use crate::legacy::engine::checkers::American;
use crate::legacy::engine::rules::Rules;

/// Settles the positions a ply further from the end on each pass; what is left over is drawn.
fn solve() -> Vec<u8> {
    let mut entries = vec![0u8; ENTRIES];
    let mut open = Vec::new();
    each_ending(|view, index| open.push((view, index)));
    for plies in 0..u8::MAX {
        let before = open.len();
        open.retain(|&(view, here)| {
            let position = American::from_view(view);
            let (mut wins, mut loses) = (false, true);
            position.each_move(|leap| {
                // Off the tables, the opponent has no pieces.
                let entry =
                    index(position.after(leap).movers_view()).map_or(1, |next| entries[next]);
                let is_settled = (1..=plies).contains(&entry);
                wins |= is_settled && entry % 2 == 1;
                loses &= is_settled && entry.is_multiple_of(2);
            });
            if wins || loses {
                entries[here] = plies + 1;
            }
            !wins && !loses
        });
        if open.len() == before {
            break;
        }
    }
    entries
}

/// The contents of `assets/endgames.bin`.
pub fn generate() -> Vec<u8> {
    let (mut ends, mut data) = (Vec::new(), Vec::new());
    for block in solve().chunks(BLOCK_SIZE) {
        data.extend(miniz_oxide::deflate::compress_to_vec(block, 10));
        ends.extend((data.len() as u32).to_le_bytes());
    }
    [ends, data].concat()
}
