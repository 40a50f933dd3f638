//! Checks Triangle's six functions: on every position of the small widths, and on seeded ones of
//! the usual width and beyond.
//!
//! The exercise leaves `move_piece` with an illegal move open, and any move once a piece has
//! arrived. It promises that no square is off the board.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use serde_json::{Value, json};

use super::examiner::{Examiner, Stage, Trial};
use super::findings::{Breach, Fault, MoveKind, Obstacle, Wanted};
use crate::engine::board::mix;
use crate::engine::{GameKind, Piece, Position, Side, Square};
use crate::play::failure::Failure;
use crate::play::python::board::{RowStep, create_board};
use crate::play::python::host::{Answer, CHOOSE_MOVE, Call, Keep, Slot};
use crate::play::python::values::{self, SHAPES};

pub const FUNCTIONS: &[&str] =
    &["create_board", "place_piece", "check_move", "move_piece", "moves", CHOOSE_MOVE];
/// A file may refuse to make a board that has no room for a jump.
const NARROWEST_NEEDED: usize = 3;
/// Each width, with the most positions of it to try. The usual width comes first.
const WIDTHS: [(usize, usize); 13] = [
    (9, 100),
    (1, usize::MAX),
    (2, usize::MAX),
    (3, usize::MAX),
    (4, usize::MAX),
    (5, usize::MAX),
    (6, usize::MAX),
    (7, 20),
    (8, 20),
    (10, 12),
    (11, 8),
    (12, 8),
    (20, 4),
];
/// A `choose_move` that solves the game could take very long on a wider board.
const WIDEST_FOR_CHOOSING: usize = 10;
const NOT_PIECES: [char; 2] = ['x', ' '];

/// An index of a row, or `None` for a placement, and the index that it ends on.
type Pair = (Option<i64>, i64);

/// A bare row, which knows nothing of turns or of who has won.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Row(Vec<char>);

impl Row {
    /// Those of `occupied`'s bits that are set hold ▲ before the index `border`, and ■ from it on.
    fn of_bits(width: usize, occupied: u64, border: usize) -> Row {
        let square =
            |at| if occupied >> at & 1 == 1 { SHAPES[usize::from(at >= border)] } else { ' ' };
        Row((0..width).map(square).collect())
    }

    fn position(&self) -> Position {
        let squares: Vec<_> =
            (0..self.0.len()).map(|at| self.side_at(at).map(Piece::man)).collect();
        Position::from_squares(GameKind::with_widths().0, Side::First, &squares)
            .expect("every ▲ is left of every ■")
    }

    fn letters(&self) -> String {
        self.0.iter().collect()
    }

    fn side_at(&self, index: usize) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| SHAPES[side.index()] == self.0[index])
    }

    fn home(&self, side: Side) -> usize {
        if side == Side::First { 0 } else { self.0.len() - 1 }
    }

    fn has_arrival(&self) -> bool {
        Side::BOTH.iter().any(|&side| self.side_at(self.home(!side)) == Some(side))
    }

    /// `None` if it is legal. A `player` may move only its own pieces.
    fn breach(&self, player: Option<Side>, (from, to): Pair) -> Option<Breach> {
        let index = |at| usize::try_from(at).ok().filter(|&at| at < self.0.len());
        let Some(end) = index(to) else { return Some(Breach::OffBoard) };
        let Some(from) = from else {
            let side = player?;
            return match self.side_at(end) {
                _ if end != self.home(side) => Some(Breach::NotHome),
                Some(there) if there == side => Some(Breach::OwnPieceAtHome),
                there => there.map(|_| Breach::EnemyAtHome),
            };
        };
        let Some(start) = index(from) else { return Some(Breach::OffBoard) };
        let Some(mover) = self.side_at(start) else { return Some(Breach::NoPiece) };
        let forwards = if mover == Side::First { to - from } else { from - to };
        match Breach::of_reach(mover, forwards, self.side_at(start.midpoint(end))) {
            _ if player.is_some_and(|player| player != mover) => Some(Breach::EnemysPiece),
            _ if self.0[end] != ' ' => Some(Breach::Taken),
            breach => breach,
        }
    }

    fn moves(&self, side: Side) -> BTreeSet<Pair> {
        let moves = self.position().with_side(side).bare_moves().into_iter();
        let index = |square: Square| square.index() as i64;
        moves
            .map(|legal| {
                ((!legal.is_placement()).then(|| index(legal.origin())), index(legal.destination()))
            })
            .collect()
    }

    fn after(&self, step: RowStep) -> Row {
        let mut squares = self.0.clone();
        match step {
            RowStep::Place(side) => squares[self.home(side)] = SHAPES[side.index()],
            RowStep::Move(from, to) => {
                squares[from.min(to)..=from.max(to)].fill(' ');
                squares[to] = self.0[from];
            }
        }
        Row(squares)
    }
}

fn kind_of((from, to): Pair) -> MoveKind {
    match from.map(|from| from.abs_diff(to)) {
        None => MoveKind::Placement,
        Some(1) => MoveKind::Step,
        Some(_) => MoveKind::Jump,
    }
}

/// Up to `most` unfinished positions. The first few are those where a side has no move, or has a
/// jump on to the last square, which chance would seldom give.
fn rows(width: usize, most: usize) -> Vec<Row> {
    let (all, last) = ((1 << width) - 1, width - 1);
    let third_last = width.saturating_sub(3);
    let mut rows = vec![(0, 0), (0b111, 1), (0b111 << third_last, last), (all, width / 2)];
    rows.extend([(0b110, 2), (0b11 << third_last, third_last + 1)]);
    if most == usize::MAX {
        rows.extend(
            (0..=all).flat_map(|occupied| (0..=width).map(move |border| (occupied, border))),
        );
    } else {
        let random = (1..).map(|seed| mix(seed << 8 | width as u64));
        // Every other one is sparser.
        let thinned = |bits: u64| if bits >> 63 == 1 { bits & bits >> 20 } else { bits };
        rows.extend(
            random.map(|bits| (thinned(bits), (bits >> 40) as usize % (width + 1))).take(4 * most),
        );
    }
    let mut seen = BTreeSet::new();
    let rows = rows.into_iter().map(|(occupied, border)| Row::of_bits(width, occupied, border));
    rows.filter(|row| !row.has_arrival() && seen.insert(row.clone()))
        .take(most.saturating_add(6))
        .collect()
}

/// `trial` must also leave the board as `row`, or else it has this fault.
fn leaving(row: &Row, fault: Fault, trial: Trial) -> Trial {
    let (letters, judge) = (row.letters(), trial.judge);
    Trial {
        call: trial.call.looking(),
        wanted_row: Some(letters.clone()),
        judge: Box::new(move |answer| {
            let mut faults = judge(answer);
            // A wrong answer to a call that changes the board is one fault, and not two.
            let is_told = !faults.is_empty() && trial.uses_up_board;
            faults
                .extend((answer.row.as_ref() != Some(&letters) && !is_told).then(|| fault.clone()));
            faults
        }),
        ..trial
    }
}

/// A call that says whether a move of this `kind` is legal, as it is unless there is a `breach`.
fn true_or_false(call: Call, kind: MoveKind, breach: Option<Breach>) -> Trial {
    let wanted = Wanted::Value(values::shown(&json!(breach.is_none())));
    Trial::new(call, wanted, move |answer| match answer.value {
        Value::Bool(true) => breach.map(Fault::Allows),
        Value::Bool(false) => breach.is_none().then_some(Fault::Refuses(kind)),
        Value::Null => Some(Fault::ReturnsNone),
        _ => Some(Fault::NotTrueOrFalse),
    })
}

fn step_trial(row: &Row, step: RowStep) -> Trial {
    let (trial, kind, breach) = match step {
        RowStep::Place(side) => {
            let breach = row.breach(Some(side), (None, row.home(side) as i64));
            (true_or_false(step.call(), MoveKind::Placement, breach), MoveKind::Placement, breach)
        }
        RowStep::Move(from, to) => {
            let kind = kind_of((Some(from as i64), to as i64));
            // It has to change the board that it is given, and not only return another.
            let call = Call { keep: Keep::Nothing, ..step.call() };
            (Trial::new(call, Wanted::Anything, |_| None), kind, None)
        }
    };
    match breach {
        None => leaving(&row.after(step), Fault::WrongBoard(kind), trial.using_up_board()),
        Some(_) => leaving(row, Fault::ChangesBoard, trial.using_up_board()),
    }
}

fn read_pair(item: &Value) -> Option<Pair> {
    match item.as_array()?.as_slice() {
        [Value::Null, to] => Some((None, to.as_i64()?)),
        [from, to] => Some((Some(from.as_i64()?), to.as_i64()?)),
        _ => None,
    }
}

fn moves_trial(row: &Row, side: Side) -> Trial {
    let legal = row.moves(side);
    let shown = |&(from, to): &Pair| values::shown(&values::tuple([json!(from), json!(to)]));
    let texts: Vec<String> = legal.iter().map(shown).collect();
    let wanted =
        if legal.is_empty() { "set()".to_owned() } else { format!("{{{}}}", texts.join(", ")) };
    let call = Call::new("moves", [Slot::Board.held(), json!(SHAPES[side.index()])], Keep::Nothing);
    let own_row = row.clone();
    let judge = move |answer: &Answer| {
        let Some(items) = answer.value.as_array() else {
            return vec![if answer.value.is_null() { Fault::ReturnsNone } else { Fault::NotASet }];
        };
        let mut faults = Vec::from_iter((!answer.is_set).then_some(Fault::NotASet));
        let Some(given) = items.iter().map(read_pair).collect::<Option<BTreeSet<Pair>>>() else {
            return [faults, vec![Fault::NotAMove]].concat();
        };
        let omitted = legal.difference(&given).map(|&pair| Fault::Omits(kind_of(pair)));
        let extra =
            given.iter().filter_map(|&pair| own_row.breach(Some(side), pair)).map(Fault::Allows);
        for fault in omitted.chain(extra) {
            if !faults.contains(&fault) {
                faults.push(fault);
            }
        }
        faults
    };
    leaving(row, Fault::ChangesBoard, Trial::new(call, Wanted::Value(wanted), judge))
}

fn trials(row: &Row) -> Vec<Trial> {
    let (width, board) = (row.0.len() as i64, Slot::Board.held());
    let mut trials = Vec::new();
    for (from, to) in (0..width).flat_map(|from| (0..width).map(move |to| (from, to))) {
        let call = Call::new("check_move", [board.clone(), json!(from), json!(to)], Keep::Nothing);
        let pair = (Some(from), to);
        let trial = true_or_false(call, kind_of(pair), row.breach(None, pair));
        trials.push(leaving(row, Fault::ChangesBoard, trial));
    }
    trials.extend(Side::BOTH.map(|side| moves_trial(row, side)));
    for piece in NOT_PIECES {
        let call = Call::new("place_piece", [board.clone(), json!(piece)], Keep::Nothing);
        let trial = true_or_false(call, MoveKind::Placement, Some(Breach::NotAPiece));
        trials.push(leaving(row, Fault::ChangesBoard, trial.using_up_board()));
    }
    for side in Side::BOTH {
        let moves = row.moves(side).into_iter();
        let steps = moves.filter_map(|(from, to)| Some(RowStep::Move(from? as usize, to as usize)));
        trials.extend(steps.chain([RowStep::Place(side)]).map(|step| step_trial(row, step)));
    }
    trials
}

/// How the boards of one width are made.
#[derive(Clone, Copy, PartialEq)]
enum Making {
    /// The file's boards are plain lists, which we can fill without its help.
    Lists,
    /// By the file's own functions, a step at a time.
    Steps,
    /// Its `create_board` is no use, so plain lists stand in.
    StandIns,
}

impl Making {
    fn stage(self, row: &Row) -> Stage {
        let position = row.position();
        // Even for a list, since `create_board` may keep the width for the other functions.
        let mut setup =
            Vec::from_iter((self != Making::StandIns).then(|| create_board(row.0.len())));
        if self == Making::Steps {
            setup.extend(RowStep::all_for(&position).into_iter().map(RowStep::call));
        } else {
            setup.push(Call::new(":same", [values::lists(&position)], Keep::Result(Slot::Board)));
        }
        let stands_in_for = (self == Making::StandIns).then_some("create_board");
        Stage { position, played: Vec::new(), setup, stands_in_for }
    }
}

fn helper(name: &'static str) -> Call {
    Call::new(name, [Slot::Board.held()], Keep::Nothing).looking()
}

/// Checks `create_board`. `None` if it refuses this width, as it may.
fn check_creation(examiner: &mut Examiner, width: usize) -> Option<Making> {
    let empty = Row(vec![' '; width]);
    let stage = Stage { setup: Vec::new(), ..Making::Lists.stage(&empty) };
    if !examiner.may_call("create_board", &stage.position) {
        return Some(Making::StandIns);
    }
    let judge = move |answer: &Answer| match (&answer.row, &answer.odd_row) {
        _ if answer.value == json!(false) => Some(Fault::ReturnsNone),
        (None, None) => Some(Fault::NotIterable),
        (None, Some(_)) => Some(Fault::NotSquares),
        (Some(row), _) if row.chars().count() != width => Some(Fault::WrongWidth),
        (Some(row), _) => (!row.trim().is_empty()).then_some(Fault::NotEmpty),
    };
    let trial = Trial::new(create_board(width).looking(), Wanted::Board, judge);
    let trial = Trial { wanted_row: Some(empty.letters()), ..trial };
    let answer = examiner.ask(&[(&[], &trial.call)]).pop()?;
    let is_refusal = matches!(&answer, Err(Failure::Raised { name, .. }) if name == "ValueError" || name == "AssertionError");
    if width < NARROWEST_NEEDED && is_refusal {
        return None;
    }
    let mut faults = trial.faults(&answer);
    if faults.is_empty() {
        faults.extend(fault_of_new_board(examiner, &empty));
    }
    examiner.record(&stage, &trial, answer, &faults);
    Some(if !faults.is_empty() {
        Making::StandIns
    } else if examiner.peek(&[create_board(width)], &helper(":is_list"))?.value == json!(true) {
        Making::Lists
    } else {
        Making::Steps
    })
}

/// What is wrong with a new board that looks right at first sight.
fn fault_of_new_board(examiner: &mut Examiner, empty: &Row) -> Option<Fault> {
    let (width, letters) = (empty.0.len(), Some(empty.letters()));
    let length = examiner.peek(&[], &helper(":len"));
    if length.as_ref().is_none_or(|answer| answer.value != json!(width)) {
        return Some(Fault::WrongWidth);
    } else if length?.row != letters {
        return Some(Fault::NotIterable);
    }
    // A piece on a second board must show neither on the first nor on a third.
    let keep = |from: Slot, to| Call::new(":same", [from.held()], Keep::Result(to));
    let place = RowStep::Place(Side::First).call();
    let second = [keep(Slot::Board, Slot::Spare), create_board(width), place];
    let is_shared = examiner.may_call("place_piece", &empty.position())
        && (examiner.peek(&second, &keep(Slot::Spare, Slot::Board).looking())?.row != letters
            || examiner.peek(&[], &create_board(width).looking())?.row != letters);
    is_shared.then_some(Fault::SharesBoard)
}

/// `None` if the file's own functions cannot make `row`. They are then checked on the way to it.
fn stage_for(
    examiner: &mut Examiner,
    making: Making,
    row: &Row,
    blocked: &[&str],
) -> Option<Stage> {
    let stage = making.stage(row);
    if making != Making::Steps {
        return Some(stage);
    }
    let steps = RowStep::all_for(&stage.position);
    let builders = || steps.iter().map(|step| step.call().function);
    let uncallable = builders().find(|builder| !examiner.may_call(builder, &stage.position));
    let mut is_made = || {
        examiner.peek(&stage.setup, &helper(":is_list")).and_then(|answer| answer.row)
            == Some(row.letters())
    };
    if uncallable.is_none() && is_made() {
        return Some(stage);
    }
    let cause = uncallable.or_else(|| {
        let mut before = Row(vec![' '; row.0.len()]);
        let wrong = steps.iter().find(|&&step| {
            let after = before.after(step);
            let row = std::mem::replace(&mut before, after);
            !examiner.run(&making.stage(&row), &[step_trial(&row, step)])
        });
        wrong.map(|step| step.call().function)
    });
    for function in blocked {
        examiner.obstruct(function, Obstacle::Needs(cause.unwrap_or("create_board")));
    }
    None
}

/// A `moves` that never gives two has one fault, whichever kinds of move it leaves out by that. A kind
/// that it leaves out even where there is no other is a fault of its own.
fn merge_omissions(examiner: &mut Examiner) {
    let is_empty = |answer: &Answer| answer.value == json!([]);
    let with_no_other =
        examiner.failed.iter().filter(|failed| failed.example.answer.as_ref().is_ok_and(is_empty));
    let own_faults: HashSet<Fault> = with_no_other.map(|failed| failed.fault.clone()).collect();
    for failed in &mut examiner.failed {
        if matches!(failed.fault, Fault::Omits(_)) && !own_faults.contains(&failed.fault) {
            failed.fault = Fault::OnlyOneMove;
        }
    }
    examiner.failed.dedup_by(|one, other| {
        one.fault == other.fault && Arc::ptr_eq(&one.example, &other.example)
    });
}

pub fn check_all(examiner: &mut Examiner) {
    let (mut choices, mut most_given) = (Vec::new(), 0);
    for (width, most) in WIDTHS {
        let Some(making) = check_creation(examiner, width) else { continue };
        for row in rows(width, most) {
            let Some(stage) = stage_for(examiner, making, &row, &FUNCTIONS[1..]) else { continue };
            examiner.run(&stage, &trials(&row));
            if most_given < 2 && examiner.may_call("moves", &stage.position) {
                let answer = examiner.peek(&stage.setup, &moves_trial(&row, Side::First).call);
                let given = answer.and_then(|answer| answer.value.as_array().map(Vec::len));
                most_given = most_given.max(given.unwrap_or(0));
            }
            if width <= WIDEST_FOR_CHOOSING {
                let for_side =
                    |side| Stage { position: stage.position.with_side(side), ..stage.clone() };
                choices.extend(Side::BOTH.map(for_side));
            }
        }
        // Only a piece that has arrived can stand on the other side's own end.
        for (side, occupied, border) in
            [(Side::First, 1, 0), (Side::Second, 1 << (width - 1), width)]
        {
            let row = Row::of_bits(width, occupied, border);
            if let Some(stage) = stage_for(examiner, making, &row, &["place_piece"]) {
                examiner.run(&stage, &[step_trial(&row, RowStep::Place(side))]);
            }
        }
    }
    if most_given == 1 {
        merge_omissions(examiner);
    }
    choices.iter().for_each(|stage| examiner.choose(stage));
    // A file with other signs for its squares cannot be expected to read ours.
    if examiner.failed.iter().any(|failed| failed.fault == Fault::NotSquares) {
        let others = examiner.failed.iter_mut().filter(|failed| failed.function != "create_board");
        others.for_each(|failed| failed.excuse = Some(Obstacle::Needs("create_board")));
    }
}
