//! Checks `new_game`, `pieces` and `move` over seeded games of simple checkers.
//!
//! The exercise leaves these open, so any answer will do: whether `move` takes a whole chain at once,
//! whether it changes its board or returns a new one, and whether leaving a side blocked is a `Win`.
//! The board cannot be seen, so what it holds is inferred from later answers.

use std::collections::HashSet;

use serde_json::json;

use super::examiner::{Examiner, Stage, Trial};
use super::findings::{Breach, Fault, MoveKind, Obstacle, Wanted};
use crate::engine::board::{grid, mix};
use crate::engine::sets::profile::ProgrammingExercise;
use crate::engine::{GameKind, Move, Position, Side, Square};
use crate::play::failure::Failure;
use crate::play::python::board::{checkers_move, code, hop, new_game, pieces};
use crate::play::python::host::{Answer, CHOOSE_MOVE, Call};
use crate::play::python::values;

pub const FUNCTIONS: &[&str] = &["new_game", "pieces", "move", CHOOSE_MOVE];
const USUAL_GAMES: u64 = 4;
/// At these plies of the first game, every two squares are tried.
const THOROUGH_PLIES: [usize; 2] = [0, 30];
/// An illegal move that is allowed spoils the board, so each kind is tried only until it has been
/// allowed this often.
const ENOUGH_FAILURES: usize = 40;
const SIZE: i64 = grid::SIZE as i64;

/// A row and a column, of a square of either colour.
type Place = (i64, i64);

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

/// The games to replay. Some are chosen for what random play seldom has: each side wiped out, and each
/// side with nothing but a jump to play.
fn games() -> impl Iterator<Item = Vec<Move>> {
    let wipe_out = |hunter: Side| {
        (0..).map(|seed| random_game(seed, Some(hunter))).find(|(_, end)| end.count(!hunter) == 0)
    };
    let only_jumps = |side: Side| {
        let has_only_jumps = |position: Position| {
            let moves = position.moves();
            position.side() == side
                && !moves.is_empty()
                && moves.iter().all(|legal| legal.captures() > 0)
        };
        let next = |position: &mut Position, &legal: &Move| {
            position.after(legal).inspect(|&after| *position = after)
        };
        let mut all = (USUAL_GAMES..).map(|seed| random_game(seed, None));
        all.find(|(moves, _)| moves.iter().scan(Position::start(kind()), next).any(has_only_jumps))
    };
    let usual = (0..USUAL_GAMES).map(|seed| random_game(seed, None));
    let chosen = Side::BOTH.into_iter().flat_map(move |side| [wipe_out(side), only_jumps(side)]);
    usual.chain(chosen.flatten()).map(|(moves, _)| moves)
}

fn place(square: Square) -> Place {
    let (row, column) = grid::coordinates(square);
    (row as i64, column as i64)
}

fn all_places() -> impl Iterator<Item = Place> + Clone {
    (0..SIZE * SIZE).map(|index| (index / SIZE, index % SIZE))
}

fn side_at(position: &Position, (row, column): Place) -> Option<Side> {
    Some(position.piece(grid::square_at(row as usize, column as usize)?)?.side)
}

fn move_call(path: [Place; 2]) -> Call {
    let [from, to] = path.map(|(row, column)| values::tuple([json!(row), json!(column)]));
    checkers_move(from, to)
}

/// `None` for a legal hop.
fn breach(position: &Position, [from, to]: [Place; 2]) -> Option<Breach> {
    let Some(mover) = side_at(position, from) else { return Some(Breach::NoPiece) };
    let forwards = if mover == Side::First { to.0 - from.0 } else { from.0 - to.0 };
    let jumped = side_at(position, (from.0.midpoint(to.0), from.1.midpoint(to.1)));
    if side_at(position, to).is_some() {
        Some(Breach::Taken)
    } else if forwards.abs() != (to.1 - from.1).abs() {
        Some(Breach::NotDiagonal)
    } else {
        Breach::of_reach(mover, forwards, jumped)
    }
}

/// A call of `move` that should give `wanted`. `judge` is given the code that it does give.
fn move_trial(call: Call, wanted: &str, judge: impl Fn(&str) -> Option<Fault> + 'static) -> Trial {
    Trial::new(call, Wanted::Value(format!("('{wanted}', board)")), move |answer: &Answer| {
        match (code(answer), answer.value.as_array().map(Vec::as_slice)) {
            (Some(given), _) => judge(given),
            (_, Some([code, _])) if code.is_string() => Some(Fault::LosesBoard),
            _ if answer.value.is_null() => Some(Fault::ReturnsNone),
            _ => Some(Fault::NotACodeAndBoard),
        }
    })
}

fn refusal_trial(path: [Place; 2], breach: Breach) -> Trial {
    move_trial(move_call(path), "Err", move |given| match given {
        "Err" => None,
        "OK" | "Cap" | "Win" => Some(Fault::Allows(breach)),
        _ => Some(Fault::WrongCode("Err")),
    })
}

fn hop_trial(position: &Position, legal: Move) -> Trial {
    let after = position.after(legal).expect("it is legal");
    let (wanted, kind) = match (legal.captures(), after.count(after.side())) {
        (0, _) => ("OK", MoveKind::Step),
        (_, 0) => ("Win", MoveKind::Jump),
        _ => ("Cap", MoveKind::Jump),
    };
    let is_blocked = Side::BOTH.iter().any(|&side| after.with_side(side).outcome().is_some());
    let judge = move |given: &str| match given {
        "Err" => Some(Fault::Refuses(kind)),
        _ if given == wanted || (given == "Win" && is_blocked) => None,
        _ => Some(Fault::WrongCode(wanted)),
    };
    move_trial(hop(legal.squares()), wanted, judge).using_up_board()
}

fn count_trial(position: &Position, side: Side) -> Trial {
    let count = position.count(side);
    Trial::new(pieces(side), Wanted::Value(count.to_string()), move |answer: &Answer| match &answer
        .value
    {
        value if value.is_number() => (*value != json!(count)).then_some(Fault::WrongCount),
        value if value.is_null() => Some(Fault::ReturnsNone),
        _ => Some(Fault::NotACount),
    })
}

/// Some moves to try: whatever is near to legal for the man on `mover`, any man's jump over an enemy,
/// and the diagonals of one square at random.
fn near_misses(position: &Position, mover: Option<Place>, random: u64) -> Vec<[Place; 2]> {
    let other = all_places().nth(random as usize % all_places().count());
    let is_worth_trying = |&[from, to]: &[Place; 2]| {
        let (rows, columns) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
        let is_over_enemy = || {
            let jumped = side_at(position, (from.0.midpoint(to.0), from.1.midpoint(to.1)));
            jumped.is_some() && jumped.map(|side| !side) == side_at(position, from)
        };
        (Some(from) == mover && (rows.max(columns) <= 2 || rows == columns))
            || (Some(from) == other && rows == columns && rows <= 2)
            || ([rows, columns] == [2, 2] && is_over_enemy())
    };
    all_paths().filter(is_worth_trying).collect()
}

fn all_paths() -> impl Iterator<Item = [Place; 2]> {
    all_places().flat_map(|from| all_places().map(move |to| [from, to]))
}

/// Whether `fault` would come about if the men were not where we take them to be.
fn hints_at_wrong_board(fault: &Fault) -> bool {
    matches!(fault, Fault::Refuses(_) | Fault::Allows(Breach::NoPiece | Breach::OverNothing))
}

/// Records a failure. One that does not come about on a fresh board is put down to an earlier call,
/// which has changed the board when it should not.
fn settle(
    examiner: &mut Examiner,
    stage: &Stage,
    trials: &[Trial],
    answer: Result<Answer, Failure>,
    faults: Vec<Fault>,
) -> bool {
    let (trial, earlier) = trials.split_last().expect("one has failed");
    let depends_on_board =
        matches!(faults[..], [Fault::Allows(_) | Fault::Refuses(_) | Fault::WrongCount]);
    let is_right = |answer: Option<&Result<Answer, Failure>>| {
        answer.is_some_and(|answer| trial.faults(answer).is_empty())
    };
    if !depends_on_board || !is_right(examiner.ask(&[(&stage.setup, &trial.call)]).last()) {
        examiner.record(stage, trial, answer, &faults);
        return depends_on_board;
    }
    for suspect in earlier.iter().rev().filter(|suspect| !suspect.uses_up_board) {
        let mut answers = examiner.ask(&[(&stage.setup, &suspect.call), (&[], &trial.call)]);
        if answers.len() == 2 && !is_right(answers.last()) {
            examiner.record(stage, suspect, answers.remove(0), &[Fault::ChangesBoard]);
            return true;
        }
    }
    examiner.record(stage, trial, answer, &faults);
    true
}

struct Replayer<'a, 'b> {
    examiner: &'a mut Examiner<'b>,
    /// The legal hops that have been tried.
    tried: HashSet<[Place; 2]>,
    /// The positions to ask `choose_move` about.
    choices: Vec<Stage>,
}

impl Replayer<'_, '_> {
    fn run(&mut self, stage: &Stage, trials: &[Trial], is_ready: bool) -> bool {
        self.examiner.run_with(stage, trials, is_ready, |examiner, index, answer, faults| {
            settle(examiner, stage, &trials[..=index], answer, faults)
        })
    }

    /// The trials of those of `paths` that are illegal. A whole chain is not.
    fn refusals(&self, position: &Position, paths: &[[Place; 2]]) -> Vec<Trial> {
        let moves = Side::BOTH.into_iter().flat_map(|side| position.with_side(side).bare_moves());
        let legal: Vec<_> =
            moves.map(|legal| [legal.origin(), legal.destination()].map(place)).collect();
        let allowed =
            self.examiner.failed.iter().filter(|failed| matches!(failed.fault, Fault::Allows(_)));
        let allowed: Vec<&Fault> = allowed.map(|failed| &failed.fault).collect();
        let is_open = |&breach: &Breach| {
            allowed.iter().filter(|&&fault| *fault == Fault::Allows(breach)).count()
                < ENOUGH_FAILURES
        };
        let illegal = paths.iter().filter(|path| !legal.contains(path));
        illegal
            .filter_map(|&path| Some(refusal_trial(path, breach(position, path).filter(is_open)?)))
            .collect()
    }

    /// Checks a position, and plays `next` on it. Says whether that went right.
    fn check(&mut self, stage: &Stage, next: Option<Move>, is_ready: bool, random: u64) -> bool {
        let position = &stage.position;
        let path = |legal: Move| [legal.origin(), legal.destination()].map(place);
        self.tried.extend(next.map(path));
        let mut hops = position.moves();
        hops.retain(|&legal| legal.squares().len() == 2 && self.tried.insert(path(legal)));
        let mut trials: Vec<Trial> =
            hops.into_iter().map(|legal| hop_trial(position, legal)).collect();
        let mover = next.map(|next| place(next.origin()));
        trials.extend(self.refusals(position, &near_misses(position, mover, random)));
        trials.extend(Side::BOTH.map(|side| count_trial(position, side)));
        trials.extend(next.map(|next| hop_trial(position, next)));
        self.run(stage, &trials, is_ready)
    }

    /// Plays a game hop by hop. False if `move` would not go on with it.
    fn play(&mut self, mut stage: Stage, moves: &[Move], is_first: bool) -> bool {
        let mut is_ready = false;
        for (ply, legal) in moves.iter().enumerate() {
            self.choices.push(stage.clone());
            if is_first && THOROUGH_PLIES.contains(&ply) {
                for paths in all_paths().collect::<Vec<_>>().chunks(all_places().count()) {
                    self.run(&stage, &self.refusals(&stage.position, paths), false);
                }
                is_ready = false;
            }
            let mover = stage.position.side();
            for squares in legal.squares().windows(2) {
                stage.position = stage.position.with_side(mover);
                let next = stage.position.resolve(squares).expect("a chain may stop after any hop");
                is_ready = self.check(
                    &stage,
                    Some(next),
                    is_ready,
                    mix(stage.played.len() as u64 + 99 * moves.len() as u64),
                );
                let has_moved = |answer: Answer| code(&answer).is_some_and(|code| code != "Err");
                let may_go_on = is_ready
                    || (self.examiner.may_call("move", &stage.position)
                        && self.examiner.peek(&stage.setup, &hop(squares)).is_some_and(has_moved));
                if !may_go_on {
                    return false;
                }
                stage.position = stage.position.after(next).expect("it is legal");
                stage.played.push(next);
                stage.setup.push(hop(squares));
            }
        }
        self.check(&stage, None, is_ready, 0);
        self.choices.push(stage);
        true
    }
}

/// What is wrong with a new board, as far as the first moves on it show.
fn fault_of_start(examiner: &mut Examiner, start: &Position) -> Option<Fault> {
    let steps = Side::BOTH.into_iter().flat_map(|side| start.with_side(side).moves());
    let steps: Vec<[Place; 2]> =
        steps.map(|step| [step.origin(), step.destination()].map(place)).collect();
    let mut is_allowed = |path: [Place; 2]| {
        examiner.may_call("move", start)
            && examiner
                .peek(&[new_game()], &move_call(path))
                .is_some_and(|answer| code(&answer) == Some("OK"))
    };
    if let Some(&step) = steps.iter().find(|&&step| is_allowed(step)) {
        return (!is_allowed(step)).then_some(Fault::SharesBoard);
    }
    let mirrored = |path: &[Place; 2]| path.map(|(row, column)| (row, SIZE - 1 - column));
    steps.iter().map(mirrored).any(is_allowed).then_some(Fault::WrongStart)
}

/// Whether there is a board to check the other functions on.
fn check_start(examiner: &mut Examiner, stage: &Stage) -> bool {
    let is_none = |answer: &Answer| (answer.value == json!(false)).then_some(Fault::ReturnsNone);
    let trial = Trial::new(new_game(), Wanted::Board, is_none);
    let may_call = examiner.may_call("new_game", &stage.position);
    let Some(answer) = may_call.then(|| examiner.ask(&[(&[], &trial.call)]).pop()).flatten() else {
        return false;
    };
    let mut faults = trial.faults(&answer);
    if faults.is_empty() {
        faults.extend(fault_of_start(examiner, &stage.position));
    }
    examiner.record(stage, &trial, answer, &faults);
    faults.is_empty()
}

/// Wrong counts are the fault of `pieces`, unless `move` also shows that the men are not where they
/// should be. Then the fault lies with whatever came just before the first wrong count.
fn place_blame(examiner: &mut Examiner) {
    let counts = examiner.failed.iter().filter(|failed| failed.fault == Fault::WrongCount);
    let first = counts.min_by_key(|failed| failed.example.played.len()).cloned();
    let is_board_wrong = examiner.failed.iter().any(|failed| hints_at_wrong_board(&failed.fault));
    let mut excuse = |obstacle, applies: &dyn Fn(&Fault) -> bool| {
        let excused = examiner.failed.iter_mut().filter(|failed| applies(&failed.fault));
        excused.for_each(|failed| failed.excuse = Some(obstacle));
    };
    let Some(mut first) = first.filter(|_| is_board_wrong) else {
        if examiner.has_failed("pieces") && examiner.calls("move", "pieces") {
            let wrong_codes = examiner
                .failed
                .iter_mut()
                .filter(|failed| matches!(failed.fault, Fault::WrongCode("Cap" | "Win")));
            wrong_codes.for_each(|failed| failed.excuse = Some(Obstacle::Calls("pieces")));
        }
        return;
    };
    if first.example.played.is_empty() {
        excuse(Obstacle::Needs("new_game"), &|_| true);
        (first.function, first.fault) = ("new_game", Fault::WrongStart);
    } else {
        excuse(Obstacle::Needs("move"), &|fault| {
            *fault == Fault::WrongCount || hints_at_wrong_board(fault)
        });
        (first.function, first.fault) = ("move", Fault::LosesTrack);
    }
    examiner.failed.push(first);
}

pub fn check_all(examiner: &mut Examiner) {
    let position = Position::start(kind());
    let start =
        Stage { position, played: Vec::new(), setup: vec![new_game()], stands_in_for: None };
    if !check_start(examiner, &start) {
        return FUNCTIONS[1..]
            .iter()
            .for_each(|other| examiner.obstruct(other, Obstacle::Needs("new_game")));
    }
    let mut replayer = Replayer { examiner, tried: HashSet::new(), choices: Vec::new() };
    let ends: Vec<bool> = games()
        .zip(0..)
        .map(|(moves, game)| replayer.play(start.clone(), &moves, game == 0))
        .collect();
    let Replayer { examiner, mut choices, .. } = replayer;
    place_blame(examiner);
    let has = |fault| examiner.failed.iter().any(|failed| failed.fault == fault);
    let cause = Obstacle::Needs(if has(Fault::WrongStart) { "new_game" } else { "move" });
    let is_board_sound = !has(Fault::WrongStart) && !has(Fault::LosesTrack);
    if ends.contains(&false) || !is_board_sound {
        examiner.obstruct("pieces", cause);
        examiner.obstruct(CHOOSE_MOVE, cause);
    }
    if choices.iter().all(|stage| stage.played.len() < 2) {
        examiner.obstruct("new_game", Obstacle::Needs("move"));
    }
    if is_board_sound {
        // With few moves or none, a function that overlooks one has nothing else to return.
        choices.sort_by_key(|stage| stage.position.moves().len());
        let (narrow, others) = choices.split_at(choices.len() / 4);
        narrow.iter().chain(others.iter().step_by(3)).for_each(|stage| examiner.choose(stage));
    }
}
