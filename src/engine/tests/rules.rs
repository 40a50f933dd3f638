//! The rules: published counts, plain move generators that work on an array, and what refusals say.

use std::ops::Range;

use proptest::prelude::*;

use super::strategies::{config, position};
use super::{after, american, at, random_play, rng, start};
use crate::engine::GameKind::{self, American, Simple, Triangle};
use crate::engine::board::grid::{coordinates, square_at};
use crate::engine::{Game, Outcome, Piece, Position, Shape, Side, Square, Termination};
use crate::words;

const QUICK_PERFT: u64 = 5_000_000;

fn listed(game: &Game) -> Vec<String> {
    game.legal_moves().iter().map(ToString::to_string).collect()
}

/// Checks the published perft counts that lie in `sizes`.
fn check_perft(sizes: Range<u64>) {
    let from_one = |counts: &[u64]| (1..).zip(counts.to_vec()).collect::<Vec<_>>();
    let cases = [
        (start(Triangle), vec![(8, 9), (12, 136), (16, 2175), (20, 22719)]),
        (at(Triangle, "T:............"), vec![(12, 144), (16, 3902), (20, 131966)]),
        (start(Simple), from_one(&[7, 49, 379, 2872, 23582, 190647, 1607272, 13412443, 114832594])),
        (
            start(American),
            from_one(&[7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680, 18391564, 85242128]),
        ),
        (american("W:WK14:B1,10,11,18,19"), vec![(1, 2), (6, 92), (9, 1184)]),
        (american("B:W9,10,17,18,K30:BK6,K15,3"), vec![(1, 2), (6, 699), (9, 47404)]),
        (
            american("W:WK20,K17,K31,K30:B2,1,K13,K23"),
            vec![(0, 1), (1, 9), (6, 47186), (9, 14048519)],
        ),
    ];
    for (game, counts) in cases {
        for (depth, count) in counts.into_iter().filter(|(_, count)| sizes.contains(count)) {
            assert_eq!(game.position().perft(depth), count, "{} at depth {depth}", game.position());
        }
    }
}

#[test]
fn perft_matches_the_published_counts() {
    check_perft(0..QUICK_PERFT);
}

#[test]
#[ignore = "proves an asset again"]
fn asset_proof_the_deepest_perft_matches_the_published_counts() {
    check_perft(QUICK_PERFT..u64::MAX);
}

#[test]
fn jumps_are_compulsory_whole_and_free_to_choose() {
    assert_eq!(listed(&american("B:W14,23,32:B9")), ["9x18x27"]);
    assert_eq!(listed(&at(Simple, "B:W14,23,32:B9")), ["9-13", "9x18", "9x18x27"]);
    assert_eq!(listed(&american("B:W14,15,22,23:BK10")), ["10x17x26x19x10", "10x19x26x17x10"]);
    assert_eq!(listed(&american("B:W14,16,23:BK12,9")), ["9x18x27", "12x19x26"]);
    assert_eq!(listed(&american("W:W18:B6,14")), ["18x9x2"]);
    assert_eq!(listed(&american("W:WK29:BK25")), ["29x22"]);
}

#[test]
fn crowning_ends_the_move() {
    assert_eq!(after(american("B:W26,27:B22"), "22x31").position().to_string(), "W:W27:BK31");
    assert_eq!(after(at(Simple, "B:W26,27:B22"), "22x31").position().to_string(), "W:W27:B31");
    assert_eq!(listed(&after(american("W:WK32:B28"), "32-27")), ["28-32"]);
}

#[test]
fn a_short_form_must_fit_exactly_one_move() {
    let three = american("B:W6,14,15,22,23:BK10");
    assert_eq!(three.legal_moves().len(), 3);
    assert_eq!(three.position().read_move("10x1").unwrap().captures(), 1);
    let two_routes = *american("B:W14,15,22,23,32:B10").position();
    assert_eq!(
        words::moves::refusal(&two_routes.read_move("10x26").unwrap_err()),
        "There is more than one route: 10x17x26 or 10x19x26"
    );
    assert_eq!(two_routes.read_move("10x19x26").unwrap().to_string(), "10x19x26");
}

#[test]
fn a_side_without_a_move_loses() {
    let won = |side, termination| Some(Outcome { winner: Some(side), termination });
    let mut blocked = after(american("W:WK27:B28"), "27-32");
    assert_eq!(blocked.outcome(), won(Side::Second, Termination::NoMoves));
    assert!(blocked.undo() && blocked.outcome().is_none());
    assert_eq!(
        after(american("B:W17:B14"), "14x21").outcome(),
        won(Side::First, Termination::NoPieces)
    );
    assert_eq!(american("B:W5:B").outcome(), won(Side::Second, Termination::NoPieces));
    assert_eq!(at(Simple, "B:W21:B29,30,31").outcome(), won(Side::Second, Termination::NoMoves));
    assert_eq!(at(Triangle, "T:TS").outcome(), won(Side::Second, Termination::NoMoves));
    assert_eq!(after(at(Triangle, "T:."), "@1").outcome(), won(Side::First, Termination::FarEnd));
    assert_eq!(at(Triangle, "T:..T").outcome(), won(Side::First, Termination::FarEnd));
}

#[test]
fn refusals_say_why() {
    let cases = [
        (American, "B:W18:B14,1", "1-5", "You must jump with 14"),
        (American, "B:W18:B14,1", "14-17", "You must jump with 14"),
        (American, "B:W32:B14", "14-10", "Men only move forwards"),
        (American, "B:W32:B14,18", "14-18", "Square 18 is taken"),
        (American, "B:W32:B14", "14-22", "Pieces move diagonally: one square, or two to jump"),
        (American, "B:W32:B14", "14x23", "There is no enemy piece on 18 to jump"),
        (American, "B:W32:B14", "15-18", "There is no piece on 15"),
        (American, "B:W32:B14", "32-28", "The piece on 32 is your opponent's"),
        (American, "B:W32:B14", "14-33", "There is no square 33; they run from 1 to 32"),
        (American, "B:W32:B14", "14", "Say where the piece on 14 goes"),
        (American, "B:W32:B14", "14-18-23", "Only jumps can be chained"),
        (American, "B:W32:B14", "@1", "Pieces are only placed in Triangle"),
        (American, "B:W32:B14", "go", "\"go\" is not a move; write it like 11-15 or 15x22"),
        (American, "B:W14,23,32:B9", "9x18", "You must keep jumping from 18"),
        (American, "B:W26,27:B22", "22x31x24", "Crowning on 31 ends the move"),
        (American, "B:W32:B4,8", "4", "The piece on 4 is blocked"),
        (Simple, "B:W21:B1,30", "30-26", "The man on 30 is stuck on the far row"),
        (Triangle, "T:.T..S", "2-1", "Pieces only move towards the far end"),
        (Triangle, "T:.T..S", "2x4", "There is no enemy piece on 3 to jump"),
        (Triangle, "T:T...S", "1-4", "Pieces move one square, or two to jump"),
        (Triangle, "T:.T..S", "@3", "You can only place on your own end, square 1"),
        (Triangle, "T:T...S", "@1", "Square 1 is taken"),
        (Triangle, "T:TS.S.", "1x3x5", "Triangle allows one step or jump a turn"),
    ];
    for (kind, position, text, reason) in cases {
        assert_eq!(
            words::moves::refusal(&at(kind, position).position().read_move(text).unwrap_err()),
            reason,
            "{text} in {position}"
        );
    }
}

#[test]
fn positions_are_read_generously_and_refused_clearly() {
    let same = [
        (Triangle, "▲:▲t..■s", "T:TT..SS"),
        (American, " w : b 05,k1 : w K29-31, 18. ", "W:W18,K29,K30,K31:BK1,5"),
        (American, "B:W21:B1:H0:F1", "B:W21:B1"),
        (American, "W::.", "W:W:B"),
    ];
    for (kind, text, tidy) in same {
        assert_eq!(at(kind, text).position().to_string(), tidy);
    }
    let refused = [
        (Triangle, "T:S.T", "never pass"),
        (Triangle, "T:", "1 to 64"),
        (Triangle, "T:.x.", "'x' is not a Triangle square"),
        (Triangle, "....", "a colon"),
        (Simple, "B:WK5:B1", "king on 5"),
        (American, "B:W5:B5", "listed twice"),
        (American, "B:W33:B1", "\"33\" is not a square"),
        (American, "B:W1-13:B20", "Light has 13"),
        (American, "X:W5:B1", "side to move"),
        (American, "B:W5:W6", "as in B:W21-32:B1-12"),
    ];
    for (kind, text, cause) in refused {
        let error = words::position_error(&Position::parse(kind, text).unwrap_err());
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn steps_left_count_the_rows_ahead_of_men_who_are_not_stuck() {
    let opening = Position::start(Simple);
    assert_eq!(Side::BOTH.map(|side| opening.steps_left(side)), [Some(72); 2]);
    // 25 is walled in by 29 and 30, and 21 by 25. 26 still has 31.
    let jam = Position::parse(Simple, "B:W1,10:B21,25,26,29,30").unwrap();
    let mut stuck: Vec<String> = jam.stranded().iter().map(ToString::to_string).collect();
    stuck.sort();
    assert_eq!(stuck, ["1", "21", "25", "29", "30"]);
    assert_eq!(Side::BOTH.map(|side| jam.steps_left(side)), [Some(1), Some(2)]);
    assert_eq!(Position::start(American).steps_left(Side::First), None);
}

#[test]
fn a_stuck_man_never_moves_again_and_no_side_outruns_its_steps() {
    for seed in 0..60 {
        let game = random_play(start(Simple), usize::MAX, &mut rng(seed));
        let turns: Vec<_> = game.turns().collect();
        for (ply, turn) in turns.iter().enumerate() {
            let later = &turns[ply..];
            let stuck = turn.before.stranded();
            assert!(later.iter().all(|later| !stuck.contains(&later.played.origin())));
            assert!(Some(later.len().div_ceil(2)) <= turn.before.steps_left(turn.before.side()));
        }
    }
}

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
