//! The move generators against plain, slow ones that work on an array of squares.

use proptest::prelude::*;

use super::american;
use super::strategies::{config, position};
use crate::engine::board::grid::{coordinates, square_at};
use crate::engine::{GameKind, Piece, Position, Shape, Side, Square};

pub type Board = Vec<Option<Piece>>;
type Found = Vec<(Vec<Square>, Board)>;

fn forwards(side: Side) -> isize {
    if side == Side::First { 1 } else { -1 }
}

fn triangle_moves(board: &Board, side: Side) -> Found {
    let last = board.len() - 1;
    let mut found = Vec::new();
    let owner = |square: usize| board.get(square).copied().flatten().map(|piece| piece.side);
    if owner(last) == Some(Side::First) || owner(0) == Some(Side::Second) {
        return found;
    }
    let mut add = |path: &[usize], cleared: &[usize]| {
        let mut next = board.clone();
        let to = path[path.len() - 1];
        if board.get(to) == Some(&None) {
            for &square in cleared {
                next[square] = None;
            }
            next[to] = Some(Piece::man(side));
            found.push((path.iter().map(|&square| Square::at(square)).collect(), next));
        }
    };
    add(&[if side == Side::First { 0 } else { last }], &[]);
    for from in (0..=last).filter(|&square| owner(square) == Some(side)) {
        let [near, far] = [1, 2].map(|steps| from.wrapping_add_signed(steps * forwards(side)));
        add(&[from, near], &[from]);
        if owner(near) == Some(!side) {
            add(&[from, far], &[from, near]);
        }
    }
    found
}

/// Every single step, or every single jump, of the piece on `from`, with the board after it.
fn hops(board: &Board, from: Square, jumping: bool, crowns: bool) -> Vec<(Square, Board)> {
    let piece = board[from.index()].unwrap();
    let (row, column) = coordinates(from);
    let hop = |(down, across): (isize, isize)| {
        let away = |steps: isize| {
            square_at(
                row.checked_add_signed(down * steps)?,
                column.checked_add_signed(across * steps)?,
            )
        };
        let to = away(if jumping { 2 } else { 1 })?;
        let mut next = board.clone();
        let is_allowed =
            (piece.is_king || down == forwards(piece.side)) && board[to.index()].is_none();
        if !is_allowed {
            return None;
        }
        if jumping {
            let jumped = next[away(1)?.index()].take()?;
            if jumped.side == piece.side {
                return None;
            }
        }
        let is_far_row = coordinates(to).0 == if piece.side == Side::First { 7 } else { 0 };
        next[from.index()] = None;
        next[to.index()] = Some(Piece { is_king: piece.is_king || crowns && is_far_row, ..piece });
        Some((to, next))
    };
    [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().filter_map(hop).collect()
}

fn chains(board: &Board, path: &[Square], is_american: bool, found: &mut Found) {
    let from = path[path.len() - 1];
    for (to, next) in hops(board, from, true, is_american) {
        let path = [path, &[to]].concat();
        let before = found.len();
        let was_crowned = next[to.index()] != board[from.index()];
        if !was_crowned {
            chains(&next, &path, is_american, found);
        }
        if !is_american || found.len() == before {
            found.push((path, next));
        }
    }
}

pub fn checkers_moves(board: &Board, side: Side, is_american: bool) -> Found {
    let is_own = |square: &Square| board[square.index()].is_some_and(|piece| piece.side == side);
    let own: Vec<Square> = Shape::Checkerboard.squares().filter(is_own).collect();
    let mut found = Vec::new();
    for &from in &own {
        chains(board, &[from], is_american, &mut found);
    }
    if !is_american || found.is_empty() {
        found.extend(own.into_iter().flat_map(|from| {
            hops(board, from, false, is_american)
                .into_iter()
                .map(move |(to, next)| (vec![from, to], next))
        }));
    }
    found
}

fn check_moves(position: Position) {
    let mut expected = match position.kind() {
        GameKind::Triangle => triangle_moves(&position.squares(), position.side()),
        kind => checkers_moves(&position.squares(), position.side(), kind == GameKind::American),
    };
    expected.sort_by(|a, b| a.0.cmp(&b.0));
    let mut actual = Found::new();
    for legal in position.moves() {
        actual.push((legal.squares().to_vec(), position.after(legal).unwrap().squares()));
    }
    assert_eq!(actual, expected, "{position}");
    assert_eq!(position.outcome().is_some(), expected.is_empty(), "{position}");
}

#[test]
fn the_longest_chain_agrees_with_the_plain_one() {
    let position = *american("B:W6,7,8,14,15,16,22,23,24:BK1").position();
    assert_eq!(position.moves().iter().map(|legal| legal.captures()).max(), Some(9));
    check_moves(position);
}

proptest! {
    #![proptest_config(config(15_000))]

    #[test]
    fn the_generators_agree_with_plain_ones(position in position()) {
        check_moves(position);
    }

    #[test]
    fn positions_and_moves_read_back_as_written(position in position()) {
        prop_assert_eq!(Position::parse(position.kind(), &position.to_string()), Ok(position));
        for legal in position.moves() {
            prop_assert_eq!(position.read_move(&legal.to_string()), Ok(legal));
            prop_assert_eq!(position.read_move(&position.short_form(legal)), Ok(legal));
        }
    }
}
