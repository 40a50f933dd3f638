use crate::engine::tests::{american, at, start};
use crate::engine::{Game, GameKind, Square};
use crate::play::move_builder::MoveBuilder;
use crate::words;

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
