//! The cursor that makes a move, and the builder behind it.

use std::collections::{HashSet, VecDeque};

use proptest::prelude::*;

use crate::engine::ai::Level;
use crate::engine::board::Direction::{self, Down, Left, Right, Up};
use crate::engine::tests::strategies::{config, position};
use crate::engine::tests::{after, american, at, played_out, start};
use crate::engine::{Game, GameKind, Move, Shape, Square, pdn};
use crate::play::board_cursor::{BoardCursor, MoveBuilder, PressEffect};
use crate::words;

const ARROWS: [Direction; 4] = [Left, Right, Up, Down];

fn square(number: usize) -> Square {
    Square::numbered(number).unwrap()
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn arrows_and_presses_make_every_move_and_are_never_refused(position in position()) {
        let game = Game::new(position);
        prop_assume!(game.outcome().is_none());
        let mut waiting = vec![BoardCursor::new(&game)];
        let mut seen = HashSet::new();
        let mut made: HashSet<Move> = HashSet::new();
        while let Some(cursor) = waiting.pop() {
            if !seen.insert(cursor.clone()) {
                continue;
            }
            prop_assert!(cursor.press_effect(&game).is_some());
            for direction in ARROWS {
                let mut steered = cursor.clone();
                steered.steer(&game, direction);
                waiting.push(steered);
            }
            let mut pressed = cursor;
            match pressed.press(&game) {
                Ok(Some(legal)) => drop(made.insert(legal)),
                Ok(None) => waiting.push(pressed),
                Err(refusal) => prop_assert!(false, "{refusal:?}"),
            }
        }
        prop_assert_eq!(made, game.legal_moves().into_iter().collect::<HashSet<_>>());
    }
}

/// The length of the shortest run of arrows and Enter that plays `wanted`.
fn fewest_keys(game: &Game, wanted: Move) -> usize {
    let mut waiting = VecDeque::from([(BoardCursor::new(game), 1)]);
    let mut seen = HashSet::new();
    loop {
        let (cursor, keys) = waiting.pop_front().expect("every move can be made");
        if !seen.insert(cursor.clone()) {
            continue;
        }
        let mut pressed = cursor.clone();
        match pressed.press(game) {
            Ok(Some(played)) if played == wanted => return keys,
            Ok(None) => waiting.push_back((pressed, keys + 1)),
            _ => {}
        }
        for direction in ARROWS {
            let mut steered = cursor.clone();
            steered.steer(game, direction);
            waiting.push_back((steered, keys + 1));
        }
    }
}

#[test]
fn keys_are_counted_from_where_the_cursor_starts() {
    let keys = |game: &Game, text| fewest_keys(game, game.position().read_move(text).unwrap());
    let opening = start(GameKind::American);
    assert_eq!(["10-15", "10-14", "12-16"].map(|text| keys(&opening, text)), [2, 3, 4]);
    assert_eq!(keys(&american("B:W14,23,32:B1,9"), "9x27"), 1);
}

#[test]
fn a_move_of_either_checkers_takes_no_more_than_three_and_a_half_keys() {
    for kind in [GameKind::Simple, GameKind::American] {
        let (mut keys, mut moves) = (0, 0);
        for seed in 0..20 {
            let mut game = start(kind);
            for played in played_out(start(kind), [Level::CLUB; 2], seed).main_moves() {
                keys += fewest_keys(&game, played);
                moves += 1;
                game.play(played).unwrap();
            }
        }
        assert!(moves > 1000 && 2 * keys <= 7 * moves, "{kind}: {keys} keys for {moves} moves");
    }
}

#[test]
fn an_arrow_goes_to_the_nearest_choice_that_way_or_nowhere() {
    let choices = [2, 9, 11, 12, 26].map(square);
    let from_ten = ARROWS.map(|arrow| arrow.nearest(Shape::Checkerboard, square(10), &choices));
    assert_eq!(from_ten, [9, 11, 2, 26].map(|number| Some(square(number))));
    assert_eq!(Right.nearest(Shape::Checkerboard, square(12), &choices), None);
}

#[test]
fn arrows_keep_to_the_row_of_men_that_they_point_along() {
    // The board is shown turned, so Right here is Left on the screen.
    let game = after(start(GameKind::Simple), "10-14 22-18");
    let mut cursor = BoardCursor::new(&game);
    let visits = [Right, Right, Down, Left, Left].map(|arrow| {
        cursor.steer(&game, arrow);
        cursor.at()
    });
    assert_eq!(visits, [11, 12, 12, 11, 14].map(square));
}

/// Checks every arrow from every state that arrows lead to, and returns the squares visited.
fn check_arrows(game: &Game, from: BoardCursor) -> HashSet<Square> {
    let (shape, choices) = (game.position().shape(), from.choices(game));
    let (mut waiting, mut seen) = (vec![(from, None)], HashSet::new());
    while let Some((cursor, last_arrow)) = waiting.pop() {
        if !seen.insert(cursor.clone()) {
            continue;
        }
        for arrow in ARROWS.into_iter().filter(|&arrow| last_arrow != Some(-arrow)) {
            let reach = |&to: &Square| arrow.reach(shape, cursor.at(), to);
            let mut steered = cursor.clone();
            steered.steer(game, arrow);
            let Some((far, wide)) = reach(&steered.at()) else {
                assert_eq!((steered.at(), choices.iter().find_map(reach)), (cursor.at(), None));
                continue;
            };
            for (ahead, aside) in choices.iter().filter_map(reach).filter(|&way| way != (far, wide))
            {
                let is_passed_over = ahead <= far && (wide.min(0)..=wide.max(0)).contains(&aside);
                let is_nearer = ahead.pow(2) + aside.pow(2) < far.pow(2) + wide.pow(2);
                assert!(!is_passed_over && (!is_nearer || ahead == aside.abs()), "{arrow:?}");
            }
            let mut back = steered.clone();
            back.steer(game, -arrow);
            assert_eq!(back.at(), cursor.at());
            waiting.push((steered, Some(arrow)));
        }
    }
    seen.iter().map(BoardCursor::at).collect()
}

#[test]
fn in_recorded_games_arrows_skip_no_choice_reach_them_all_and_go_back() {
    let club = pdn::read(include_str!("../../../tests/fixtures/club.pdn")).map(|read| read.game);
    let levels = [[Level::BEGINNER; 2], [Level::CLUB; 2]].into_iter().cycle().zip(0..10);
    let own = GameKind::ALL.iter().flat_map(|&kind| {
        levels.clone().map(move |(levels, seed)| played_out(start(kind), levels, seed))
    });
    let mut turns = 0;
    for mut game in club.chain(own) {
        game.go_to_end();
        while game.back() {
            let free = BoardCursor::new(&game);
            let mut holding = free.clone();
            let is_held = holding.press(&game) == Ok(None);
            for cursor in [free].into_iter().chain(is_held.then_some(holding)) {
                let choices = HashSet::from_iter(cursor.choices(&game));
                assert_eq!(check_arrows(&game, cursor), choices, "{}", game.position());
            }
            turns += 1;
        }
    }
    assert!(turns > 1500, "{turns}");
}

#[test]
fn the_only_piece_that_can_move_is_in_hand_and_stays_there() {
    let game = american("B:W14,23,32:B1,9");
    let mut cursor = BoardCursor::new(&game);
    cursor.put_back(&game);
    assert_eq!(cursor.click(&game, square(9)), Ok(None));
    assert_eq!(
        cursor.press_effect(&game),
        Some(PressEffect::Travel([9, 18, 27].map(square).to_vec()))
    );
}

#[test]
fn on_a_row_a_click_chooses_a_piece_and_a_drop_moves_no_other() {
    let game = at(GameKind::Triangle, "T:.T.T..S..");
    let mut cursor = BoardCursor::new(&game);
    assert_eq!((cursor.click(&game, square(2)), cursor.at()), (Ok(None), square(2)));
    assert!(cursor.drop_on(&game, square(5)).is_err());
    assert_eq!(cursor.drop_on(&game, square(3)).unwrap().unwrap().to_string(), "2-3");
    assert_eq!(cursor.click(&game, square(5)).unwrap().unwrap().to_string(), "4-5");
}

/// Picks each square in turn, and gives the last answer.
fn pick(game: &Game, numbers: &[usize]) -> String {
    let mut move_builder = MoveBuilder::default();
    let mut answer = String::new();
    for &number in numbers {
        answer = match move_builder.pick(game, Square::numbered(number).unwrap()) {
            Ok(Some(legal)) => legal.to_string(),
            Ok(None) => "more".to_owned(),
            Err(refusal) => words::moves::refusal(&refusal),
        };
    }
    answer
}

#[test]
fn picks_narrow_the_legal_moves() {
    let chain = american("B:W14,23,32:B1,9");
    assert_eq!(pick(&chain, &[9, 18]), "9x18x27");
    assert_eq!(pick(&chain, &[9, 27]), "9x18x27");
    let fork = american("B:W14,22,23,32:B1,9");
    assert_eq!(pick(&fork, &[9, 18]), "more");
    assert_eq!(pick(&fork, &[9, 18, 25]), "9x18x25");
    assert_eq!(pick(&fork, &[9, 18, 18]), "You must keep jumping from 18");
    assert_eq!(pick(&chain, &[1]), "You must jump with 9");
    let optional = at(GameKind::Simple, "B:W14,23,32:B1,9");
    assert_eq!(pick(&optional, &[9, 18, 18]), "9x18");
    assert_eq!(pick(&optional, &[9, 1, 5]), "1-5");
    let two_routes = american("B:W14,15,22,23,32:B10");
    assert_eq!(pick(&two_routes, &[10, 26]), "There is more than one route: 10x17x26 or 10x19x26");
    assert_eq!(pick(&american("B:W14,15,22,23:BK10"), &[10, 19]), "10x19x26x17x10");
    assert_eq!(pick(&start(GameKind::Triangle), &[1]), "@1");
}
