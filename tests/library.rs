//! The public functions, as a program that depends on the crate sees them.

use overleap::checkers::{self, Board, MoveResult, Piece};
use overleap::triangle;

const SQUARES: [usize; 7] = [0, 1, 7, 8, 63, 64, usize::MAX];

fn board(fen: &str) -> Board {
    fen.parse().unwrap()
}

#[test]
fn perfect_triangle_through_the_library_is_won_in_41_plies() {
    let mut board = triangle::create_board(9).unwrap();
    for player in ['▲', '■'].into_iter().cycle().take(41) {
        assert!(board.get(8) != Some('▲') && board.get(0) != Some('■'));
        let chosen = triangle::choose_move(&board, player).unwrap();
        assert!(triangle::moves(&board, player).contains(&chosen));
        match chosen {
            (None, _) => assert!(triangle::place_piece(&mut board, player)),
            (Some(from), to) => triangle::move_piece(&mut board, from, to).unwrap(),
        }
    }
    assert!(board.get(8) == Some('▲') || triangle::moves(&board, '■').is_empty());
}

#[test]
fn a_bare_triangle_board_knows_nothing_of_turns_or_endings() {
    let mut board = triangle::create_board(3).unwrap();
    assert!(triangle::place_piece(&mut board, '▲'));
    triangle::move_piece(&mut board, 0, 1).unwrap();
    triangle::move_piece(&mut board, 1, 2).unwrap();
    assert_eq!((&board).into_iter().collect::<Vec<_>>(), [' ', ' ', '▲']);
    assert_eq!(
        (triangle::choose_move(&board, '▲'), triangle::choose_move(&board, '■')),
        (Some((None, 0)), None)
    );
}

#[test]
fn no_argument_makes_triangle_panic_or_changes_a_board_by_mistake() {
    assert!([0, 65, usize::MAX].into_iter().all(|width| triangle::create_board(width).is_err()));
    for width in [1, 2, 64] {
        let mut board = triangle::create_board(width).unwrap();
        assert!(triangle::place_piece(&mut board, '■'));
        let before = board.clone();
        for player in [' ', 'T', '\0'] {
            assert!(
                !triangle::place_piece(&mut board, player)
                    && triangle::moves(&board, player).is_empty()
            );
            assert_eq!(triangle::choose_move(&board, player), None);
        }
        for (from, to) in SQUARES
            .into_iter()
            .flat_map(|from| SQUARES.map(|to| (from, to)))
            .filter(|&hop| (width, hop) != (2, (1, 0)))
        {
            assert!(
                !triangle::check_move(&board, from, to)
                    && triangle::move_piece(&mut board, from, to).is_err()
            );
        }
        assert_eq!(board, before);
    }
}

#[test]
fn checkers_moves_report_what_they_did() {
    let start = board("B:W14,23,32:B9");
    let outcome = |destination| checkers::r#move(&start, (2, 1), destination);
    assert_eq!(outcome((3, 0)), (MoveResult::Ok, board("B:W14,23,32:B13")));
    assert_eq!(outcome((4, 3)), (MoveResult::Cap, board("W:W23,32:B18")));
    assert_eq!(outcome((6, 5)), (MoveResult::Cap, board("W:W32:B27")));
    assert_eq!(outcome((1, 0)), (MoveResult::Err, start.clone()));
    assert_eq!(
        checkers::make_move(&start, (3, 2), (1, 0)),
        (MoveResult::Win, board("B:W5,23,32:B"))
    );
    assert_eq!(
        [MoveResult::Ok, MoveResult::Cap, MoveResult::Win, MoveResult::Err]
            .map(|result| result.to_string()),
        ["OK", "Cap", "Win", "Err"]
    );
    assert!("B:WK5:B1".parse::<Board>().unwrap_err().to_string().contains("king"));
}

#[test]
fn of_two_routes_the_one_that_first_turns_to_the_lower_column_is_taken() {
    let dark = board("B:W14,15,22,23,32:B10");
    assert_eq!(checkers::make_move(&dark, (2, 3), (6, 3)).1, board("B:W15,23,32:B26"));
    assert_eq!(
        checkers::make_move_along(&dark, &[(2, 3), (4, 5), (6, 3)]).1,
        board("B:W14,22,32:B26")
    );
    assert_eq!(
        checkers::make_move(&board("W:W26:B14,15,22,23"), (6, 3), (2, 3)).1,
        board("B:W10:B15,23")
    );
}

#[test]
fn no_argument_makes_checkers_panic() {
    let start = checkers::new_game();
    for square in SQUARES.into_iter().flat_map(|row| SQUARES.map(|column| (row, column))) {
        assert_eq!(checkers::make_move(&start, square, (3, 2)), (MoveResult::Err, start.clone()));
        assert_eq!(checkers::make_move_along(&start, &[square; 40]).0, MoveResult::Err);
    }
    assert_eq!(checkers::make_move_along(&start, &[]).0, MoveResult::Err);
    assert_eq!(
        [(7, 0), (8, 1), (0, 0)].map(|square| start.get(square)),
        [Some(Piece::Light), None, None]
    );
    assert_eq!(checkers::choose_move(&board("B:W1:B5"), true), None);
}
