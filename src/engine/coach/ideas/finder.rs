//! Finds the ideas that a line shows, plainest first. "We" are the side that makes its first move.

use super::idea::{Idea, Reason, Replay, has_no_safe_move, threatened};
use crate::engine::board::{Move, Outcome, Side, Square, Termination, grid};
use crate::engine::search::Value;
use crate::engine::sets::{IdeaFamily, Position};

/// A longer forced win is an assessment of the position, and no reason.
const LONGEST_PLAIN_WIN: u16 = 5;
/// Eight moves each.
const DISTANT_HORIZON: usize = 16;

/// The plainest idea behind the first of `moves`, which have this `value`.
pub fn find(position: &Position, moves: &[Move], value: Value) -> Option<Reason> {
    immediate_reasons(&Replay::new(position, moves), value, 0).next()
}

/// The ideas that follow from the first move, plainest first. `owed` is the pieces that the
/// opponent has just taken, which it is no gain to take back.
pub fn immediate_reasons(line: &Replay, value: Value, owed: i32) -> impl Iterator<Item = Reason> {
    let win_within = |most: u16| match value {
        Value::Win(plies) if plies <= most => Some(line.reason(Idea::Wins { plies }, plies.into())),
        _ => None,
    };
    let is_won = value.is_won();
    let is_better = value.score() > 0;
    let is_row = line.ideas() == IdeaFamily::Row;
    let is_race = line.ideas() == IdeaFamily::SpareSteps;
    let has_kings = line.ideas() == IdeaFamily::Kings;
    let when =
        |applies: bool, look: fn(&Replay) -> Option<Reason>| applies.then(|| look(line)).flatten();
    let has_tactics = !is_row && owed == 0;
    let found = if line.moves.is_empty() {
        Vec::new()
    } else {
        vec![
            win_within(1),
            immediate_gain(line, owed),
            when(has_tactics, fork),
            when(has_kings && is_won, the_move),
            when(has_tactics, squeeze),
            when(has_tactics, trap),
            when(is_row && is_won, race),
            when(is_row && is_won, blockade),
            when(is_row && is_better, must_step),
            when(is_row && is_better, support),
            win_within(LONGEST_PLAIN_WIN),
            when(is_race && is_better, block),
            when(is_race && is_better, runner),
            when(has_kings, breakthrough),
            later_gain(line, owed, HORIZON),
            trade(line, owed, 1).filter(|_| is_better && has_kings),
            when(is_race && is_better, spare_steps),
        ]
    };
    found.into_iter().flatten()
}

/// What the line comes to further on, for a side that it favours. Such an idea explains a move only
/// beside a line that lacks it.
pub fn distant_reasons(line: &Replay, value: Value, owed: i32) -> impl Iterator<Item = Reason> {
    let is_better = value.score() > 0 && !line.moves.is_empty();
    let has_kings = line.ideas() == IdeaFamily::Kings;
    let found = if is_better && line.ideas() != IdeaFamily::Row {
        vec![
            first_king(line, CROWNING_HORIZON),
            later_gain(line, owed, DISTANT_HORIZON),
            trade(line, owed, DISTANT_HORIZON).filter(|_| has_kings),
            first_king(line, DISTANT_HORIZON),
        ]
    } else {
        Vec::new()
    };
    found.into_iter().flatten()
}

/// The first of `moves` answers a threat to take a piece, and none is lost.
pub fn rescue(position: &Position, moves: &[Move]) -> Option<Reason> {
    let line = Replay::new(position, moves);
    let mut targets: Vec<_> = threatened(position).into_iter().map(|(_, target)| target).collect();
    targets.sort_unstable();
    targets.dedup();
    (!targets.is_empty() && line.gain(line.settled(1)) >= 0)
        .then(|| Reason { targets, ..line.reason(Idea::Rescue, 1) })
}

// Winning material.

/// A player cannot be expected to see a gain more plies ahead than this.
pub const HORIZON: usize = 9;
const LATEST_TRAP: usize = 6;

/// Captures that follow from the first move without a pause. They must net more than `owed`.
fn immediate_gain(line: &Replay, owed: i32) -> Option<Reason> {
    let end = line.settled(1);
    let [taken, given] = [line.side, !line.side].map(|side| line.taken_by(side, end));
    let idea = if given == 0 { Idea::Takes(taken) } else { Idea::Shot { given, taken } };
    (line.gain(end) > owed && (given > 0 || line.is_capture(0))).then(|| line.reason(idea, end))
}

/// The ply of the line's first capture, if that is our own, comes after a quiet move, and gains.
fn prepared_capture(line: &Replay, latest: usize) -> Option<usize> {
    line.next_capture(0).filter(|&ply| {
        (2..=latest).contains(&ply) && ply.is_multiple_of(2) && line.gain(line.settled(ply)) > 0
    })
}

/// The piece that moves attacks two others, and takes one of them.
fn fork(line: &Replay) -> Option<Reason> {
    let capture = prepared_capture(line, 2)?;
    let attacker = line.moves[0].destination();
    let by_attacker =
        threatened(&line.positions[1]).into_iter().filter(|(jump, _)| jump.origin() == attacker);
    let mut targets: Vec<_> = by_attacker.map(|(_, target)| target).collect();
    targets.dedup();
    (targets.len() >= 2 && line.moves[capture].origin() == attacker)
        .then(|| Reason { targets, ..line.reason(Idea::Fork, capture + 1) })
}

/// Nothing is threatened, but whichever of his pieces the opponent moves, he loses one.
fn squeeze(line: &Replay) -> Option<Reason> {
    let capture = prepared_capture(line, 2)?;
    let cramped = &line.positions[1];
    let replies = cramped.moves();
    let has_several_pieces = replies.iter().any(|reply| reply.origin() != replies[0].origin());
    (has_several_pieces && threatened(cramped).is_empty() && has_no_safe_move(cramped))
        .then(|| line.reason(Idea::Squeeze, capture + 1))
}

/// The first move leaves a piece no safe move from now until it is taken.
fn trap(line: &Replay) -> Option<Reason> {
    let capture = prepared_capture(line, LATEST_TRAP)?;
    let victim = *line.victims(capture + 1).first()?;
    let cannot_flee = |ply: usize| {
        let position = &line.positions[ply];
        let mut flights = position
            .moves()
            .into_iter()
            .filter(|legal| line.traced_back(legal.origin(), ply) == Some(victim));
        flights.all(|flight| position.gives_away(flight))
    };
    let start = line.start();
    let could_be_taken =
        start.moves().iter().any(|legal| start.shape().jumped(legal.squares()).contains(&victim));
    let passed = start.with_side(!line.side);
    let could_flee = passed
        .moves()
        .into_iter()
        .any(|legal| legal.origin() == victim && !passed.gives_away(legal));
    let is_hunter =
        line.traced_back(line.moves[capture].origin(), capture) == Some(line.moves[0].origin());
    let walks_in_freely = |ply: usize| {
        line.traced_back(line.moves[ply].origin(), ply) == Some(victim)
            && !has_no_safe_move(&line.positions[ply])
            && threatened(&line.positions[ply]).is_empty()
    };
    let is_held = (1..capture).step_by(2).all(|ply| cannot_flee(ply) && !walks_in_freely(ply));
    (is_held && !could_be_taken && (could_flee || is_hunter))
        .then(|| Reason { targets: vec![victim], ..line.reason(Idea::Trap, capture + 1) })
}

/// Any other gain that comes within `horizon`, and lasts.
fn later_gain(line: &Replay, owed: i32, horizon: usize) -> Option<Reason> {
    let calm_plies = (1..=horizon.min(line.moves.len())).filter(|&ply| line.settled(ply) == ply);
    let end = calm_plies.into_iter().find(|&ply| line.gain(ply) > owed)?;
    (line.gain(line.settled(end + 4)) > owed)
        .then(|| line.reason(Idea::Gains((line.gain(end) - owed) as usize), end))
}

/// An even exchange that starts by ply `latest`, by a side that is ahead once it has taken back
/// what it is `owed`.
fn trade(line: &Replay, owed: i32, latest: usize) -> Option<Reason> {
    let end = line.settled(line.next_capture(0).filter(|&ply| ply <= latest)?);
    let after = &line.positions[end];
    let is_even = line.taken_by(line.side, end) > 0 && line.gain(end) == owed;
    (is_even && after.count(line.side) > after.count(!line.side))
        .then(|| line.reason(Idea::Trade, end))
}

// `IdeaFamily::Kings`.

/// A player cannot be expected to see a crowning more plies ahead than this.
const CROWNING_HORIZON: usize = 9;
/// A king that comes only so many plies later has not been stopped.
pub const SOON_AFTER: usize = 3;
/// An ending of up to this many pieces has an exact value.
const MOST_IN_SMALL_ENDING: usize = 4;
const MOST_PIECES_PER_SIDE: usize = 3;
const LATEST_STANDSTILL: usize = 9;

/// We crown first, and the first move is that man's, or clears his way by an exchange.
fn breakthrough(line: &Replay) -> Option<Reason> {
    let reason = first_king(line, CROWNING_HORIZON)?;
    let crowning = reason.moves.len() - 1;
    let runner = line.traced_back(line.moves[crowning].origin(), crowning)?;
    let exchange = line.settled(1);
    let mut runs = (0..=crowning)
        .step_by(2)
        .filter(|&ply| line.traced_back(line.moves[ply].origin(), ply) == Some(runner));
    let was_guarded =
        |&square: &Square| line.start().piece(square).is_some_and(|piece| piece.side != line.side);
    let is_let_through = exchange > 1
        && runs.any(|ply| ply < exchange || line.moves[ply].squares().iter().any(was_guarded));
    ((runner == line.moves[0].origin() || is_let_through) && line.gain(crowning) >= -1)
        .then_some(reason)
}

/// We crown within `horizon`, and before the opponent does, however the line starts.
fn first_king(line: &Replay, horizon: usize) -> Option<Reason> {
    let crowning = line.crowning(line.side, horizon)?;
    let spot = Some(line.moves[crowning].destination());
    line.crowning(!line.side, crowning).is_none().then(|| Reason {
        spot,
        targets: Vec::new(),
        ..line.reason(Idea::Breakthrough, crowning + 1)
    })
}

pub fn is_small_ending(position: &Position) -> bool {
    position.squares().iter().flatten().count() <= MOST_IN_SMALL_ENDING
}

/// With equal numbers, the mover has "the move" if the rows of all the pieces add up to an odd
/// number: paired off, his pieces then meet the enemy's with one row between, on the enemy's turn.
fn mover_has_the_move(position: &Position) -> bool {
    let occupied = position.shape().squares().filter(|&square| position.piece(square).is_some());
    occupied.map(|square| grid::coordinates(square).0).sum::<usize>() % 2 == 1
}

/// In a won ending with equal numbers, the opponent comes to a standstill because we have the move.
fn the_move(line: &Replay) -> Option<Reason> {
    let first_calm = line.settled(1);
    let ending = &line.positions[first_calm];
    let count = ending.count(line.side);
    let is_ours = mover_has_the_move(ending) == (ending.side() == line.side);
    if count != ending.count(!line.side) || count > MOST_PIECES_PER_SIDE || !is_ours {
        return None;
    }
    let last = line.next_capture(first_calm).unwrap_or(line.moves.len()).min(LATEST_STANDSTILL);
    let standstill =
        (first_calm..=last).find(|&ply| ply % 2 == 1 && has_no_safe_move(&line.positions[ply]))?;
    let targets =
        line.start().shape().squares().filter(|&square| {
            line.start().piece(square).is_some_and(|piece| piece.side != line.side)
        });
    Some(Reason { targets: targets.collect(), ..line.reason(Idea::TheMove, standstill) })
}

// `IdeaFamily::SpareSteps`.

/// A man with fewer rows ahead of him is not worth running or blocking.
const FEWEST_ROWS: usize = 2;
/// A block has to hold for this many of the opponent's turns.
const TURNS_BLOCKED: usize = 3;

/// How many rows `square` is ahead of `from`, for a man of `side`. Negative behind him.
fn rows_ahead(side: Side, from: Square, square: Square) -> isize {
    let down = grid::coordinates(square).0 as isize - grid::coordinates(from).0 as isize;
    if side == Side::First { down } else { -down }
}

fn rows_left(side: Side, man: Square) -> usize {
    let (row, _) = grid::coordinates(man);
    if side == Side::First { grid::SIZE - 1 - row } else { row }
}

fn men(position: &Position, side: Side) -> impl Iterator<Item = Square> {
    position
        .shape()
        .squares()
        .filter(move |&square| position.piece(square).is_some_and(|piece| piece.side == side))
}

/// Whether no enemy man can ever meet him.
fn is_clear(position: &Position, side: Side, man: Square) -> bool {
    let can_meet = |enemy| {
        grid::coordinates(enemy).1.abs_diff(grid::coordinates(man).1) as isize
            <= rows_ahead(side, man, enemy)
    };
    !men(position, !side).any(can_meet)
}

fn runner(line: &Replay) -> Option<Reason> {
    let [from, to] = [line.moves[0].origin(), line.moves[0].destination()];
    let gets_clear =
        !is_clear(line.start(), line.side, from) && is_clear(&line.positions[1], line.side, to);
    (gets_clear && rows_left(line.side, to) >= FEWEST_ROWS)
        .then(|| Reason { spot: Some(to), ..line.reason(Idea::Runner, 1) })
}

/// The moved man blocks an enemy man who could move, and that man stays blocked.
fn block(line: &Replay) -> Option<Reason> {
    let can_move = |position: &Position, man| {
        position.with_side(!line.side).moves().iter().any(|legal| legal.origin() == man)
    };
    let turns: Vec<&Position> =
        line.positions.iter().skip(1).step_by(2).take(TURNS_BLOCKED).collect();
    let is_held = |&man: &Square| {
        rows_left(!line.side, man) >= FEWEST_ROWS
            && can_move(line.start(), man)
            && turns.iter().all(|position| {
                position.piece(man) == line.start().piece(man) && !can_move(position, man)
            })
    };
    let has_lasted =
        turns.len() == TURNS_BLOCKED || turns.last().is_some_and(|last| last.outcome().is_some());
    let held = men(line.start(), !line.side).find(is_held).filter(|_| has_lasted)?;
    Some(Reason { targets: vec![held], ..line.reason(Idea::Block, 1) })
}

/// Our own steps and the opponent's, at `ply`.
fn steps(line: &Replay, ply: usize) -> Option<[usize; 2]> {
    let position = &line.positions[ply];
    Some([position.steps_left(line.side)?, position.steps_left(!line.side)?])
}

/// Our lead in spare steps at the first quiet ply from `ply` on. The mover is about to spend one.
pub fn step_lead(line: &Replay, ply: usize) -> Option<isize> {
    let ply = line.settled(ply);
    let [own, enemy] = steps(line, ply)?;
    Some(own as isize - enemy as isize - isize::from(line.positions[ply].side() == line.side))
}

/// We can wait longer, both now and at the end of the line.
fn spare_steps(line: &Replay) -> Option<Reason> {
    let end = line.settled(1);
    let [own, enemy] = steps(line, end)?;
    (own > enemy && step_lead(line, line.moves.len())? >= 0)
        .then(|| line.reason(Idea::SpareSteps { own, enemy }, end))
}

// `IdeaFamily::Row`: whoever steps next to an enemy is jumped.

/// After more than two exchanges, the board is no longer the one in view.
const MOST_JUMPS_BEFORE: usize = 4;

/// The moves that `side` can make behind its front piece, until that whole stretch is full.
fn spare_moves(position: &Position, side: Side) -> usize {
    let Some(home) = position.home(side) else { return 0 };
    let own = position
        .shape()
        .squares()
        .filter(|&square| position.piece(square).is_some_and(|piece| piece.side == side));
    // A piece took one move to place, and one for each square that it is from home.
    let spent: Vec<usize> = own.map(|square| square.distance(home) + 1).collect();
    (1..=spent.iter().copied().max().unwrap_or(0)).sum::<usize>() - spent.iter().sum::<usize>()
}

/// After nothing worse than even exchanges, the opponent steps into a jump, because he would have
/// run out of spare moves first.
fn must_step(line: &Replay) -> Option<Reason> {
    let is_forced_step = |&ply: &usize| {
        let (standoff, step) = (&line.positions[ply], line.moves[ply]);
        let is_jumped = line
            .moves
            .get(ply + 1)
            .is_some_and(|next| standoff.shape().jumped(next.squares()) == [step.destination()]);
        is_jumped
            && step.captures() == 0
            && !step.is_placement()
            && spare_moves(standoff, !line.side) <= spare_moves(standoff, line.side)
    };
    let ply = (1..line.moves.len()).step_by(2).find(is_forced_step)?;
    let exchanges = (0..ply).filter(|&ply| line.is_capture(ply)).count();
    let step = line.moves[ply];
    (line.gain(ply) >= 0 && exchanges <= MOST_JUMPS_BEFORE).then(|| Reason {
        targets: line.traced_back(step.origin(), ply).into_iter().collect(),
        spot: Some(step.destination()),
        ..line.reason(Idea::MustStep, 1)
    })
}

/// A run of jumps starts soon, and there are pieces enough behind our front one to make the last.
fn support(line: &Replay) -> Option<Reason> {
    const LATEST_START: usize = 3;
    let mut last = line.next_capture(0).filter(|&ply| ply <= LATEST_START)?;
    let first = last;
    // A piece may step up between two jumps.
    while let Some(next) = line.next_capture(last + 1).filter(|&next| next <= last + 3) {
        last = next;
    }
    (last > first && last.is_multiple_of(2) && line.gain(last + 1) >= 0)
        .then(|| line.reason(Idea::Support, last + 1))
}

/// With no more jumps after the first exchange, the opponent is left without a move.
fn blockade(line: &Replay) -> Option<Reason> {
    let is_blocked =
        line.positions.last()?.outcome() == Some(Outcome::win(line.side, Termination::NoMoves));
    (is_blocked && line.next_capture(line.settled(1)).is_none())
        .then(|| line.reason(Idea::Blockade, 1))
}

/// The line runs to the far end, and we lose no piece on the way.
fn race(line: &Replay) -> Option<Reason> {
    let last = line.moves.last()?;
    let has_arrived =
        line.moves.len() % 2 == 1 && Some(last.destination()) == line.start().home(!line.side);
    let is_one_runner =
        line.traced_back(last.origin(), line.moves.len() - 1) == Some(line.moves[0].origin());
    (has_arrived && is_one_runner && line.taken_by(!line.side, line.moves.len()) == 0)
        .then(|| Reason { spot: Some(last.destination()), ..line.reason(Idea::Race, 1) })
}
