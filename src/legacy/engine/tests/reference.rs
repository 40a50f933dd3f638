//! The move generators against plain, slow ones that work on an array of squares.

use super::{random_position, rng};
use crate::legacy::engine::checkers::squares::{coordinates, square_at};
use crate::legacy::engine::{GameKind, Piece, Position, Side, Square};

type Board = Vec<Option<Piece>>;
type Found = Vec<(Vec<Square>, Board)>;

fn forwards(side: Side) -> isize {
    if side == Side::First { 1 } else { -1 }
}

fn triangle_moves(board: &Board, side: Side) -> Found {
    let (last, mut found) = (board.len() - 1, Vec::new());
    let owner = |square: usize| board.get(square).copied().flatten().map(|piece| piece.side);
    if owner(last) == Some(Side::First) || owner(0) == Some(Side::Second) {
        return found;
    }
    let mut add = |path: &[usize], cleared: &[usize]| {
        let (mut next, to) = (board.clone(), path[path.len() - 1]);
        if board.get(to) == Some(&None) {
            cleared.iter().for_each(|&square| next[square] = None);
            next[to] = Some(Piece { side, king: false });
            found.push((path.iter().map(|&square| square as Square).collect(), next));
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
    let (piece, (row, column)) = (board[usize::from(from)].unwrap(), coordinates(from));
    let hop = |(down, across): (isize, isize)| {
        let away = |steps: isize| {
            square_at(
                usize::from(row).checked_add_signed(down * steps)?,
                usize::from(column).checked_add_signed(across * steps)?,
            )
        };
        let (to, mut next) = (away(1 + isize::from(jumping))?, board.clone());
        let is_allowed =
            (piece.king || down == forwards(piece.side)) && board[usize::from(to)].is_none();
        if !is_allowed || jumping && next[usize::from(away(1)?)].take()?.side == piece.side {
            return None;
        }
        let is_far_row = coordinates(to).0 == if piece.side == Side::First { 7 } else { 0 };
        next[usize::from(from)] = None;
        next[usize::from(to)] = Some(Piece { king: piece.king || crowns && is_far_row, ..piece });
        Some((to, next))
    };
    [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().filter_map(hop).collect()
}

fn chains(board: &Board, path: &[Square], is_american: bool, found: &mut Found) {
    let from = path[path.len() - 1];
    for (to, next) in hops(board, from, true, is_american) {
        let (path, before) = ([path, &[to]].concat(), found.len());
        let was_crowned = next[usize::from(to)] != board[usize::from(from)];
        if !was_crowned {
            chains(&next, &path, is_american, found);
        }
        if !is_american || found.len() == before {
            found.push((path, next));
        }
    }
}

fn checkers_moves(board: &Board, side: Side, is_american: bool) -> Found {
    let own = (0..32)
        .filter(|&square| board[usize::from(square)].is_some_and(|piece| piece.side == side));
    let mut found = Vec::new();
    own.clone().for_each(|from| chains(board, &[from], is_american, &mut found));
    if !is_american || found.is_empty() {
        found.extend(own.flat_map(|from| {
            hops(board, from, false, is_american)
                .into_iter()
                .map(move |(to, next)| (vec![from, to], next))
        }));
    }
    found
}

#[test]
fn generators_and_counters_agree_with_plain_ones() {
    let rng = &mut rng(1);
    for kind in GameKind::ALL {
        let mut longest = 0;
        for _ in 0..10_000 {
            let position = random_position(kind, rng);
            let mut expected = match kind {
                GameKind::Triangle => triangle_moves(&position.squares(), position.side()),
                _ => {
                    checkers_moves(&position.squares(), position.side(), kind == GameKind::American)
                }
            };
            expected.sort_by(|a, b| a.0.cmp(&b.0));
            let next: Vec<Position> =
                position.moves().into_iter().map(|legal| position.after(legal).unwrap()).collect();
            let actual: Found = position
                .moves()
                .iter()
                .zip(&next)
                .map(|(legal, next)| (legal.squares().to_vec(), next.squares()))
                .collect();
            assert_eq!(actual, expected, "{position}");
            assert_eq!(position.perft(1), next.len() as u64, "{position}");
            assert_eq!(
                position.perft(2),
                next.iter().map(|next| next.moves().len() as u64).sum::<u64>(),
                "{position}"
            );
            longest =
                position.moves().iter().map(|legal| legal.captures()).fold(longest, usize::max);
        }
        assert!(
            longest >= if kind == GameKind::Triangle { 1 } else { 3 },
            "{kind} was never tried with a long chain"
        );
    }
}

#[test]
fn positions_and_moves_read_back_as_written() {
    let rng = &mut rng(2);
    for kind in GameKind::ALL.into_iter().cycle().take(6_000) {
        let position = random_position(kind, rng);
        assert_eq!(Position::parse(kind, &position.to_string()), Ok(position));
        for legal in position.moves() {
            assert_eq!(position.read_move(&legal.to_string()), Ok(legal), "{position}");
            assert_eq!(position.read_move(&position.short_form(legal)), Ok(legal), "{position}");
        }
    }
}
