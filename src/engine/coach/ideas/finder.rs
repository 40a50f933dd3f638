//! Finds the ideas that a line shows, plainest first. "We" are the side that makes its first move.

use super::idea::{Idea, Motif, Reason, Replay, threatened};
use super::proof::Claim;
use super::row;
use crate::engine::board::{Move, Side, Square, grid};
use crate::engine::search::{Line, Score, Value};
use crate::engine::sets::{IdeaFamily, Position};

/// A longer forced win is an assessment of the position, and no reason.
const LONGEST_PLAIN_WIN: u16 = 5;

/// The ideas of one kind that a line of this value seems to show, not yet proved. The number is the
/// pieces that the opponent has just taken, which it is no gain to take back.
pub type Look = fn(&Replay, Value, i32) -> Vec<Reason>;

fn candidates(line: &Replay, value: Value) -> impl Iterator<Item = Reason> {
    tactics(line, value, 0).into_iter().chain(plans(line, value, 0))
}

/// The plainest true idea behind the first of `moves`, which have this `value`.
pub fn find(position: &Position, moves: &[Move], value: Value) -> Option<Reason> {
    candidates(&Replay::new(position, moves), value).find(Reason::holds)
}

/// Like `find`, from the line alone and so at once: for sorting puzzles by theme.
pub fn motif(position: &Position, moves: &[Move], value: Value) -> Option<Motif> {
    candidates(&Replay::new(position, moves), value).next().map(|reason| reason.motif())
}

/// The opponent's answer to the first move of `line`, if it wins more than that move took.
pub fn find_answer(position: &Position, line: &Line) -> Option<Reason> {
    let answer = Replay::new(&position.after(line.first())?, &line.moves[1..]);
    let owed = line.first().captures() as i32;
    let mut found = tactics(&answer, line.value.one_ply_later(), owed).into_iter();
    found.find(|reason| !matches!(reason.idea, Idea::Jumps | Idea::Trade) && reason.holds())
}

/// The mover's best jump, with no claim about it, since the engine may not have looked at it.
pub fn jump(position: &Position) -> Option<Reason> {
    let line = Replay::new(position, &[position.best_jump()?]);
    Some(line.reason(Idea::Jumps, line.settled(1)))
}

/// As many of `moves` as are worth playing out, where they show no idea.
pub fn sample(position: &Position, moves: &[Move]) -> Vec<Move> {
    let line = Replay::new(position, moves);
    line.moves[..line.sample_plies()].to_vec()
}

fn when(applies: bool, line: &Replay, look: fn(&Replay) -> Option<Reason>) -> Option<Reason> {
    applies.then(|| look(line)).flatten()
}

/// Ideas that win something. It is a `Look`.
pub fn tactics(line: &Replay, value: Value, owed: i32) -> Vec<Reason> {
    if line.moves.is_empty() {
        return Vec::new();
    }
    let win_within = |most: u16| match value {
        Value::Win(plies) if plies <= most => Some(line.reason(Idea::Wins { plies }, plies.into())),
        _ => None,
    };
    // On a row there are always more pieces to place, so nobody counts them.
    let counts_pieces = line.ideas() != IdeaFamily::Row;
    let has_kings = line.ideas() == IdeaFamily::Kings;
    let is_fresh = counts_pieces && owed == 0;
    let gains = immediate_gains(line, owed).filter(|_| counts_pieces);
    let rest = [
        when(is_fresh, line, fork),
        when(has_kings && value.is_won(), line, the_move),
        when(is_fresh, line, squeeze),
        when(is_fresh, line, trap),
        win_within(LONGEST_PLAIN_WIN),
        when(has_kings, line, breakthrough),
        later_gain(line, owed).filter(|_| counts_pieces),
        trade(line, owed).filter(|_| has_kings && value.score() > 0),
        when(counts_pieces && line.is_capture(0) && line.gain(line.settled(1)) <= 0, line, rescue),
        line.is_capture(0).then(|| line.reason(Idea::Jumps, line.settled(1))),
    ];
    let all = win_within(1).into_iter().chain(gains).chain(rest.into_iter().flatten());
    all.filter(|reason| is_borne_out(reason, value)).collect()
}

/// Whether the engine's `value` agrees that a gain will last. A side that stands much worse than
/// its pieces say is about to lose some, perhaps later than a proof looks.
fn is_borne_out(reason: &Reason, value: Value) -> bool {
    const MAN: Score = 100;
    const SLACK: Score = 60;
    let Claim::Nets(gain @ 1..) = reason.claim else { return true };
    let mover = reason.position.side();
    let [own, enemy] = [mover, !mover].map(|side| reason.position.count(side) as Score);
    value.score() + SLACK >= MAN * (own - enemy + gain)
}

/// Ideas that win nothing yet. It is a `Look`.
pub fn plans(line: &Replay, value: Value, _owed: i32) -> Vec<Reason> {
    let is_better = value.score() > 0;
    let found = match line.ideas() {
        _ if line.moves.is_empty() => Vec::new(),
        IdeaFamily::Row => vec![row::plan(line, value)],
        IdeaFamily::Kings => vec![rescue(line), when(is_better, line, first_king)],
        IdeaFamily::SpareSteps => vec![
            when(is_better, line, block),
            rescue(line),
            when(is_better, line, runner),
            when(is_better, line, spare_steps),
        ],
    };
    found.into_iter().flatten().collect()
}

/// The first move answers a threat to take a piece, and none is lost.
fn rescue(line: &Replay) -> Option<Reason> {
    let mut targets: Vec<_> = threatened(line.start()).into_iter().map(|(_, man)| man).collect();
    targets.sort_unstable();
    targets.dedup();
    (!targets.is_empty() && !line.start().gives_away(line.moves[0]))
        .then(|| Reason { targets, ..line.plan(Idea::Rescue) }.netting(0))
}

fn has_no_safe_move(position: &Position) -> bool {
    position.safe_moves().is_empty()
}

// Winning material.

/// A player cannot be expected to see more plies ahead than this.
pub const HORIZON: usize = 9;
/// A gain can still be followed on the board when it takes this many plies.
const LATEST_GAIN: usize = 13;
const LATEST_TRAP: usize = 6;

/// Captures that follow from the first move without a pause, and net more than `owed`. Another
/// defence may lose less than this line does, so each smaller gain comes next.
fn immediate_gains(line: &Replay, owed: i32) -> impl Iterator<Item = Reason> {
    let end = line.settled(1);
    let [taken, given] = [line.side, !line.side].map(|side| line.taken_by(side, end));
    // Where jumps are optional, an offer can be declined.
    let is_forcing = line.is_capture(0) || !line.positions[1].compelled().is_empty();
    (owed + 1..=line.gain(end)).rev().filter(move |_| is_forcing).map(move |net| {
        let is_shot = given > 0 && owed == 0 && net == line.gain(end);
        let idea =
            if is_shot { Idea::Shot { given, taken } } else { Idea::Takes((net - owed) as usize) };
        line.reason(idea, end).netting(net)
    })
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
        .then(|| Reason { targets, ..line.reason(Idea::Fork, capture + 1) }.netting(1))
}

/// Nothing is threatened, but whichever of his pieces the opponent moves, he loses one.
fn squeeze(line: &Replay) -> Option<Reason> {
    let capture = prepared_capture(line, 2)?;
    let cramped = &line.positions[1];
    let replies = cramped.moves();
    let has_several_pieces = replies.iter().any(|reply| reply.origin() != replies[0].origin());
    (has_several_pieces && threatened(cramped).is_empty() && has_no_safe_move(cramped))
        .then(|| line.reason(Idea::Squeeze, capture + 1).netting(1))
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
    (is_held && !could_be_taken && (could_flee || is_hunter)).then(|| {
        Reason { targets: vec![victim], ..line.reason(Idea::Trap, capture + 1) }.netting(1)
    })
}

/// Any other gain by `LATEST_GAIN`. Which pieces fall depends on the defence, so none is named.
fn later_gain(line: &Replay, owed: i32) -> Option<Reason> {
    let mut calm = (2..=LATEST_GAIN.min(line.moves.len())).filter(|&ply| line.settled(ply) == ply);
    let end = calm.find(|&ply| line.gain(ply) > owed)?;
    let reason = line.reason(Idea::Gains((line.gain(end) - owed) as usize), end);
    Some(Reason { targets: Vec::new(), ..reason }.netting(line.gain(end)))
}

/// An even exchange at once, by a side that is ahead once it has taken back what it is `owed`.
fn trade(line: &Replay, owed: i32) -> Option<Reason> {
    let end = line.settled(line.next_capture(0).filter(|&ply| ply <= 1)?);
    let after = &line.positions[end];
    let is_even = line.taken_by(line.side, end) > 0 && line.gain(end) == owed;
    (is_even && after.count(line.side) > after.count(!line.side))
        .then(|| line.reason(Idea::Trade, end).netting(owed))
}

// `IdeaFamily::Kings`.

/// A king that comes only so many plies later has not been stopped.
const SOON_AFTER: usize = 2;
/// An ending of up to this many pieces has an exact value.
const MOST_IN_SMALL_ENDING: usize = 4;
const MOST_PIECES_PER_SIDE: usize = 3;
const LATEST_STANDSTILL: usize = 9;

/// We crown first, and the first move is that man's, or clears his way by an exchange.
fn breakthrough(line: &Replay) -> Option<Reason> {
    let reason = first_king(line)?;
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

/// We crown within `HORIZON`, and before the opponent does, however the line starts.
fn first_king(line: &Replay) -> Option<Reason> {
    let crowning = line.crowning(line.side, HORIZON)?;
    let spot = Some(line.moves[crowning].destination());
    line.crowning(!line.side, crowning).is_none().then(|| Reason {
        spot,
        targets: Vec::new(),
        claim: Claim::Crowns((crowning + SOON_AFTER) as u8),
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
    let targets = line.start().pieces(!line.side).collect();
    Some(Reason { targets, ..line.reason(Idea::TheMove, standstill) })
}

// `IdeaFamily::SpareSteps`.

/// A man with fewer rows ahead of him is not worth running or blocking.
const FEWEST_ROWS: usize = 2;
/// A block has to hold for this many of the opponent's turns.
const TURNS_BLOCKED: usize = 3;
/// A person can count no more steps than this, and a lead in more decides nothing.
const MOST_STEPS: usize = 20;

/// How many rows `square` is ahead of `from`, for a man of `side`. Negative behind him.
fn rows_ahead(side: Side, from: Square, square: Square) -> isize {
    let down = grid::coordinates(square).0 as isize - grid::coordinates(from).0 as isize;
    if side == Side::First { down } else { -down }
}

fn rows_left(side: Side, man: Square) -> usize {
    let (row, _) = grid::coordinates(man);
    if side == Side::First { grid::SIZE - 1 - row } else { row }
}

/// Whether no enemy man can ever meet him.
fn is_clear(position: &Position, side: Side, man: Square) -> bool {
    let can_meet = |enemy| {
        grid::coordinates(enemy).1.abs_diff(grid::coordinates(man).1) as isize
            <= rows_ahead(side, man, enemy)
    };
    !position.pieces(!side).any(can_meet)
}

fn runner(line: &Replay) -> Option<Reason> {
    let [from, to] = [line.moves[0].origin(), line.moves[0].destination()];
    let gets_clear =
        !is_clear(line.start(), line.side, from) && is_clear(&line.positions[1], line.side, to);
    (gets_clear && rows_left(line.side, to) >= FEWEST_ROWS).then(|| line.plan(Idea::Runner))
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
    let held = line.start().pieces(!line.side).find(is_held).filter(|_| has_lasted)?;
    Some(Reason { targets: vec![held], ..line.plan(Idea::Block) })
}

/// After the first move we have more steps left, and no capture is about to change that.
fn spare_steps(line: &Replay) -> Option<Reason> {
    let after = &line.positions[1];
    let [own, enemy] = [after.steps_left(line.side)?, after.steps_left(!line.side)?];
    (enemy < own && own <= MOST_STEPS && line.settled(1) == 1)
        .then(|| line.plan(Idea::SpareSteps { own, enemy }))
}
