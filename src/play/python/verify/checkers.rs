//! Checks `new_game`, `pieces` and `move` over seeded games of simple checkers.
//!
//! The exercise leaves these open, so any answer will do: whether `move` takes a whole chain at once,
//! whether it changes its board or returns a new one, and whether leaving a side blocked is a `Win`.

use serde_json::{Value, json};

use super::verifier::{Case, Observed, Verifier};
use crate::engine::board::{grid, mix};
use crate::engine::sets::profile::ProgrammingExercise;
use crate::engine::{GameKind, Move, Position, Shape, Side, Square};
use crate::play::failure::Failure;
use crate::play::python::board::code;
use crate::play::python::host::{Answer, CHOOSE_MOVE, Keep, Slot};
use crate::play::python::values;

pub const FUNCTIONS: &[&str] = &["new_game", "pieces", "move", CHOOSE_MOVE];
const USUAL_GAMES: u64 = 10;
/// Offsets, in rows and columns, of illegal moves to try besides those to the two rows ahead.
const ODD_TRIES: [(i64, i64); 9] =
    [(-1, 1), (-1, -1), (-2, 2), (-2, -2), (0, 0), (0, 2), (3, 3), (3, -3), (4, 4)];

pub fn kind() -> GameKind {
    ProgrammingExercise::SimpleCheckers.game()
}

/// A random game. With a `hunter`, that side captures whenever it can, and the other offers
/// captures.
fn random_game(seed: u64, hunter: Option<Side>) -> (Vec<Move>, Position) {
    let mut position = Position::start(kind());
    let mut played = Vec::new();
    loop {
        let can_be_taken = |legal: &Move| {
            position
                .after(*legal)
                .is_some_and(|next| next.moves().iter().any(|reply| reply.captures() > 0))
        };
        let suits = |legal: &Move| match hunter {
            Some(hunter) if hunter == position.side() => legal.captures() > 0,
            Some(_) => legal.captures() == 0 && can_be_taken(legal),
            None => true,
        };
        let mut moves = position.moves();
        if moves.iter().any(suits) {
            moves.retain(suits);
        }
        let Some(place) = mix(mix(seed + 1) ^ played.len() as u64).checked_rem(moves.len() as u64)
        else {
            return (played, position);
        };
        let legal = moves[place as usize];
        played.push(legal);
        position = position.after(legal).expect("a listed move is legal");
    }
}

/// The games to replay, with their numbers. Two end with one side wiped out, which random play
/// hardly ever does. They come early, so that a fault in winning is found soon.
fn games() -> impl Iterator<Item = (Vec<Move>, u64)> {
    let wipe_out = |hunter: Side| {
        (0..).map(|seed| random_game(seed, Some(hunter))).find(|(_, end)| end.count(!hunter) == 0)
    };
    let usual = |seed| (random_game(seed, None).0, seed);
    let wipe_outs = Side::BOTH.into_iter().filter_map(wipe_out).map(|(moves, _)| moves);
    [usual(0)].into_iter().chain(wipe_outs.zip(USUAL_GAMES..)).chain((1..USUAL_GAMES).map(usual))
}

fn place(square: Square) -> (i64, i64) {
    let (row, column) = grid::coordinates(square);
    (row as i64, column as i64)
}

fn arguments(slot: Slot, path: [(i64, i64); 2]) -> [Value; 3] {
    let [from, to] = path.map(|(row, column)| values::tuple([json!(row), json!(column)]));
    [slot.held(), from, to]
}

fn has_code(result: &Result<Answer, Failure>, codes: &[&str]) -> bool {
    result.as_ref().is_ok_and(|answer| code(answer).is_some_and(|given| codes.contains(&given)))
}

/// What `pieces` counts on the board; `None` if that is right.
fn wrong_counts(verifier: &mut Verifier, position: &Position) -> Option<Observed> {
    let mut counts = [String::new(), String::new()];
    let mut is_right = true;
    for side in Side::BOTH {
        match verifier.call(
            "pieces",
            &[Slot::Board.held(), values::player(Shape::Checkerboard, side)],
            Keep::Nothing,
        ) {
            Ok(answer) => {
                is_right &= answer.value == json!(position.count(side));
                counts[side.index()] = answer.shown;
            }
            Err(failure) => return Some(Observed::Failure(failure)),
        }
    }
    (!is_right).then_some(Observed::Counts(counts))
}

fn test_pieces(verifier: &mut Verifier, position: &Position) -> bool {
    Side::BOTH.into_iter().all(|side| {
        let arguments = [Slot::Board.held(), values::player(Shape::Checkerboard, side)];
        let case = Case { function: "pieces", arguments: &arguments, position: Some(*position) };
        let count = position.count(side);
        verifier.test(&case, Keep::Nothing, &count.to_string(), |result| {
            result.as_ref().is_ok_and(|answer| answer.value == json!(count))
        })
    })
}

/// Tries illegal moves from one of the mover's men and from one empty square. Each must give `Err`.
fn test_refusals(
    verifier: &mut Verifier,
    position: &Position,
    random: u64,
    counts_after_each: bool,
) -> bool {
    let squares = || position.shape().squares();
    let pick = |squares: Vec<Square>| {
        squares.get(random as usize % squares.len().max(1)).copied().map(place)
    };
    let man = pick(squares().filter(|&square| position.is_movers(square)).collect());
    let empty = pick(squares().filter(|&square| position.piece(square).is_none()).collect());
    let forwards = if position.side() == Side::First { 1 } else { -1 };
    let towards = move |from: (i64, i64), (rows, columns): (i64, i64)| {
        [from, (from.0 + forwards * rows, from.1 + columns)]
    };
    let ahead = |(_, column): (i64, i64)| {
        (1..=2).flat_map(move |rows| (-1..=grid::SIZE as i64).map(move |to| (rows, to - column)))
    };
    let of_man = man
        .into_iter()
        .flat_map(|man| ahead(man).chain(ODD_TRIES).map(move |offset| towards(man, offset)));
    let tries = of_man.chain(empty.map(|empty| towards(empty, (1, 1))));
    let legal: Vec<_> = position
        .moves()
        .iter()
        .map(|legal| [legal.origin(), legal.destination()].map(place))
        .collect();
    tries.filter(|path| !legal.contains(path)).all(|path| {
        let case = Case {
            function: "move",
            arguments: &arguments(Slot::Board, path),
            position: Some(*position),
        };
        verifier.test(&case, Keep::Second(Slot::Board), "('Err', board)", |result| {
            has_code(result, &["Err"])
        }) && (!counts_after_each || keeps_counts(verifier, &case, position))
    })
}

/// Plays one hop of a legal move on the file's board. Returns the position after it, if it agreed.
fn test_hop(verifier: &mut Verifier, position: &Position, hop: [Square; 2]) -> Option<Position> {
    let legal = position.resolve(&hop).ok()?;
    let after = position.after(legal)?;
    let expected = match (legal.captures(), after.count(after.side())) {
        (0, _) => "OK",
        (_, 0) => "Win",
        _ => "Cap",
    };
    let is_blocked = Side::BOTH.iter().any(|&side| after.with_side(side).outcome().is_some());
    let codes = [expected, if is_blocked { "Win" } else { expected }];
    let case = Case {
        function: "move",
        arguments: &arguments(Slot::Board, hop.map(place)),
        position: Some(*position),
    };
    if !verifier.test(
        &case,
        Keep::Second(Slot::Board),
        &format!("('{expected}', board)"),
        |result| has_code(result, &codes),
    ) {
        return None;
    }
    keeps_counts(verifier, &case, &after).then_some(after)
}

/// Whether `pieces` finds the counts of `position` after `case`. A wrong count is blamed on `case`,
/// unless `pieces` has only swapped the sides.
fn keeps_counts(verifier: &mut Verifier, case: &Case, position: &Position) -> bool {
    if !verifier.should_test("pieces") {
        return true;
    }
    let [dark, light] = Side::BOTH.map(|side| position.count(side).to_string());
    match wrong_counts(verifier, position) {
        Some(Observed::Counts(counts)) if counts == [light.clone(), dark.clone()] => {}
        Some(given) => return verifier.judge(case, Some(given), Observed::Counts([dark, light])),
        None => {}
    }
    test_pieces(verifier, position);
    true
}

/// Plays one game on the file's board, up to its first difference.
fn play(verifier: &mut Verifier, game: u64, moves: &[Move]) {
    let mut position = Position::start(kind());
    let start = Case { function: "new_game", arguments: &[], position: None };
    if !verifier.test(&start, Keep::Result(Slot::Board), "a board", Result::is_ok) {
        return;
    }
    // If `pieces` was right in the first game, a wrong count here means that `new_game` reused a
    // board.
    if game == 0 && verifier.should_test("pieces") {
        test_pieces(verifier, &position);
    } else if !keeps_counts(verifier, &start, &position) {
        return;
    }
    for (legal, ply) in moves.iter().zip(0..) {
        if verifier.may_choose(&position)
            && verifier.call(":copy", &[Slot::Board.held()], Keep::Result(Slot::Spare)).is_ok()
        {
            verifier.test_choice(Slot::Spare.held(), &position);
        }
        if !verifier.should_test("move")
            || !test_refusals(verifier, &position, mix(game << 32 | ply), game == 0)
        {
            return;
        }
        let mover = position.side();
        for hop in legal.squares().windows(2) {
            let Some(after) = test_hop(verifier, &position.with_side(mover), [hop[0], hop[1]])
            else {
                return;
            };
            position = after;
        }
    }
}

pub fn check_all(verifier: &mut Verifier) {
    for (moves, game) in games() {
        if verifier.should_test("new_game") {
            play(verifier, game, &moves);
        }
    }
}
