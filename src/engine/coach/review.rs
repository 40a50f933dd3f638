//! A review: each move judged by how much it lowered the mover's winning chances, and the game's story.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use strum::{IntoStaticStr, VariantArray};

use super::analyst::Analyst;
use super::assessment::{EVEN, HOLDING, LOST, WINNING, chances};
use super::ideas::{self, Fault, Idea, Reason};
use crate::engine::ai::{Budget, Engine, final_value};
use crate::engine::board::{Move, Side};
use crate::engine::game::{Game, GameResult, Glyph};
use crate::engine::openings;
use crate::engine::search::{Analysis, Line, TranspositionTable};
use crate::engine::sets::{GameKind, Position};

/// The budget of the first search of each position. It counts nodes, so that a review repeats.
pub const USUAL_BUDGET: Budget = Budget::Nodes(120_000);
/// A suspect move, and the best, are each searched this many times as long.
const CONFIRMATION_FACTOR: u32 = 3;
/// A move that loses this much in chances at the first search is searched again.
const SUSPECT_DROP: f32 = 0.1;
/// How much of a better line is worth showing.
const SHOWN_PLIES: usize = 8;
/// How long the opening lasts in a game that has no tournament deck.
const FREE_OPENING_PLIES: usize = 4;

/// How bad a move is. Its lowercase name is used in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    Inaccuracy,
    Mistake,
    Blunder,
}

/// The chances that `played` loses. Where estimates say little, only proved values count.
fn loss_of_chances(kind: GameKind, best: &Line, played: &Line) -> f32 {
    let is_known =
        kind.profile().estimates_can_judge || (best.value.is_proved() && played.value.is_proved());
    if is_known { chances(kind, best.value) - chances(kind, played.value) } else { 0.0 }
}

impl Verdict {
    pub const ALL: &[Verdict] = Verdict::VARIANTS;

    /// Proved values have chances of exactly 1, 0 and -1, so between them only a change of result
    /// is blamed, and always as a blunder.
    pub fn of(kind: GameKind, best: &Line, played: &Line) -> Option<Verdict> {
        match loss_of_chances(kind, best, played) {
            0.55.. => Some(Verdict::Blunder),
            0.35.. => Some(Verdict::Mistake),
            0.2.. => Some(Verdict::Inaccuracy),
            _ => None,
        }
    }

    pub fn sign(self) -> &'static str {
        match self {
            Verdict::Inaccuracy => "?!",
            Verdict::Mistake => "?",
            Verdict::Blunder => "??",
        }
    }

    pub fn glyph(self) -> Glyph {
        Glyph(self.sign().to_owned())
    }
}

/// What a fault gave up, where the position that follows does not look bad by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Missed {
    Win,
    BetterChance,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Judged {
    /// The move's ply in the game.
    pub ply: usize,
    /// The position that the move was played in.
    pub before: Position,
    pub played: Line,
    pub best: Line,
    pub verdict: Option<Verdict>,
    /// The explanation of a verdict, where there is a plain one.
    pub fault: Option<Fault>,
    /// Scores every legal move, so a second try can be judged at once.
    pub analysis: Analysis,
}

impl Judged {
    pub fn missed(&self) -> Option<Missed> {
        let kind = self.before.kind();
        if chances(kind, self.played.value) < -EVEN {
            None
        } else if chances(kind, self.best.value) >= WINNING {
            Some(Missed::Win)
        } else {
            Some(Missed::BetterChance)
        }
    }

    pub fn better_line(&self) -> &[Move] {
        &self.best.moves[..self.best.moves.len().min(SHOWN_PLIES)]
    }

    pub fn was_forced(&self) -> bool {
        self.analysis.lines.len() == 1
    }

    /// The moves that would not have been marked.
    pub fn sound_moves(&self) -> Vec<Move> {
        let is_sound = |line: &&Line| Verdict::of(self.before.kind(), &self.best, line).is_none();
        self.analysis.lines.iter().filter(is_sound).map(Line::first).collect()
    }
}

/// The opening positions that nobody is blamed for. The engine has its favourites among them, but
/// no reason that a player could learn from.
fn book(kind: GameKind) -> Vec<Position> {
    // A game that is judged only by proved results needs no such exemption.
    if !kind.profile().estimates_can_judge {
        return Vec::new();
    }
    let deck = openings::deck(kind);
    if deck.is_empty() {
        return safe_successors(Position::start(kind), FREE_OPENING_PLIES);
    }
    deck.iter().flat_map(|opening| opening.line().map(|node| node.position)).collect()
}

/// `position`, and all that can follow it within so many `plies` if no piece is given away.
fn safe_successors(position: Position, plies: usize) -> Vec<Position> {
    let mut all = vec![position];
    if plies > 0 {
        let safe = position.moves().into_iter().filter(|&legal| !position.gives_away(legal));
        for next in safe.filter_map(|legal| position.after(legal)) {
            all.extend(safe_successors(next, plies - 1));
        }
    }
    all
}

struct Reviewer<'a> {
    analyst: Analyst<'a>,
    book: Vec<Position>,
}

impl Reviewer<'_> {
    /// Judges `played` at the cursor. `None` if it is not legal there.
    fn judge(&self, game: &mut Game, played: Move) -> Option<Judged> {
        let before = *game.position();
        let mut analysis = self.analyst.analyse(game);
        let is_in_book = before.after(played).is_some_and(|after| self.book.contains(&after));
        let suspicion = loss_of_chances(game.kind(), analysis.best()?, analysis.line(played)?);
        let is_suspect = suspicion >= SUSPECT_DROP && !is_in_book;
        let mut top = analysis.best()?.clone();
        if is_suspect && analysis.depth > 0 {
            let [best, deeper] = self.confirm(game, played)?;
            top = best.clone();
            analysis.revise([deeper, best]);
        }

        let played = analysis.line(played)?.clone();
        let best = if played.value.score() >= top.value.score() { played.clone() } else { top };
        let verdict = Verdict::of(game.kind(), &best, &played).filter(|_| is_suspect);
        let fault = verdict.and_then(|_| Fault::of(&before, &played, &best));
        Some(Judged { ply: game.ply(), before, played, best, verdict, fault, analysis })
    }

    /// The best line and that of `played`, each from a deeper search of its own.
    fn confirm(&self, game: &mut Game, played: Move) -> Option<[Line; 2]> {
        let deeper =
            Analyst { budget: self.analyst.budget.times(CONFIRMATION_FACTOR), ..self.analyst };
        let best = deeper.best_line(game)?;
        if best.first() == played {
            return Some([best.clone(), best]);
        }
        game.forward();
        let answer = deeper.best_line(game);
        let value = answer.as_ref().map(|line| line.value).or(final_value(game));
        game.back();
        let moves =
            [played].into_iter().chain(answer.into_iter().flat_map(|line| line.moves)).collect();
        Some([best, Line { moves, value: value?.one_ply_earlier(), losing_replies: 0 }])
    }
}

/// Judges the moves before the cursor, from the last to the first, so that the TT carries what is
/// learned of later positions to earlier ones. It starts with an empty TT, so the result repeats.
pub fn review(
    mut game: Game,
    budget: Budget,
    engine: &Engine,
    stop: &AtomicBool,
    report: &mut dyn FnMut(Judged),
) {
    let engine = &engine.with_empty_tt(TranspositionTable::USUAL_KILOBYTES);
    let book = book(game.kind());
    let reviewer = Reviewer { analyst: Analyst { budget, engine, stop }, book };
    while game.ply() > 0 {
        let played = game.current().played();
        game.back();
        let judged = played.and_then(|played| reviewer.judge(&mut game, played));
        if stop.load(Relaxed) {
            return;
        }
        judged.into_iter().for_each(&mut *report);
    }
}

/// Like `review`, all at once and in the game's order.
pub fn review_all(game: &Game, budget: Budget, engine: &Engine) -> Vec<Judged> {
    let mut all = Vec::new();
    review(game.clone(), budget, engine, &AtomicBool::new(false), &mut |judged| all.push(judged));
    all.reverse();
    all
}

/// A move that leads the next by this much in chances was there to be found.
const CLEAR_GAP: f32 = 0.35;
/// Fewer choices than this say nothing of how steady a player was.
const FEWEST_TO_PRAISE: usize = 3;

#[derive(Clone, Copy, Debug)]
pub enum Moment<'a> {
    /// After this fault, its side never had a chance again.
    Decisive(&'a Judged),
    /// This side was lost against best play at every one of its moves.
    Hopeless(Side),
    /// This side drifted into a loss, with no move bad enough to mark.
    Gradual(Side),
    /// This side lost off the board, in a position that was not lost.
    GaveUp(Side),
    /// Nobody has lost, and this was the worst fault.
    Worst(&'a Judged),
    Uneventful,
    /// Too little could be proved to say.
    Unknown,
}

#[derive(Clone, Debug)]
pub enum Credit<'a> {
    /// The move was the best by far, for this reason.
    Found(&'a Judged, Reason),
    /// Every other move lost.
    Held(&'a Judged),
    /// The moves without a fault, and all the moves that could have gone wrong.
    Steady(usize, usize),
}

fn line_chances(judged: &Judged, line: &Line) -> f32 {
    chances(judged.before.kind(), line.value)
}

fn moves_of(all: &[Judged], side: Side) -> impl DoubleEndedIterator<Item = &Judged> + Clone {
    all.iter().filter(move |judged| judged.before.side() == side)
}

/// The moment that decided a game, whose judged moves are `all`, in order.
pub fn moment(all: &[Judged], result: GameResult) -> Moment<'_> {
    let Some(last) = all.last() else { return Moment::Uneventful };
    let can_judge = last.before.kind().profile().estimates_can_judge;
    let is_known = |judged: &Judged| can_judge || judged.best.value.is_proved();
    let final_outlook = |side| {
        line_chances(last, &last.played) * if side == last.before.side() { 1.0 } else { -1.0 }
    };
    let is_beaten = |&side: &Side| is_known(last) && final_outlook(side) <= -WINNING;
    let loser = match result {
        GameResult::Won(winner) => Some(!winner),
        GameResult::Drawn => None,
        GameResult::Open => Side::BOTH.into_iter().find(is_beaten),
    };
    let Some(loser) = loser else {
        let worst = all
            .iter()
            .filter(|judged| judged.verdict >= Some(Verdict::Mistake))
            .max_by_key(|judged| judged.verdict);
        return worst.map_or(
            if all.iter().all(is_known) { Moment::Uneventful } else { Moment::Unknown },
            Moment::Worst,
        );
    };
    if is_known(last) && final_outlook(loser) > LOST {
        return Moment::GaveUp(loser);
    }
    let own = moves_of(all, loser);
    if own.clone().all(|judged| judged.best.value.is_lost()) {
        return Moment::Hopeless(loser);
    }
    let last_chance = own
        .clone()
        .rfind(|judged| line_chances(judged, &judged.best) > HOLDING)
        .map_or(0, |judged| judged.ply);
    let faults = own.filter(|judged| judged.ply >= last_chance && judged.verdict.is_some());
    let otherwise = if can_judge { Moment::Gradual(loser) } else { Moment::Unknown };
    faults.rev().max_by_key(|judged| judged.verdict).map_or(otherwise, Moment::Decisive)
}

/// The best thing that `side` did, if there is anything to praise.
pub fn credit(all: &[Judged], side: Side) -> Option<Credit<'_>> {
    let choices = moves_of(all, side).filter(|judged| !judged.was_forced());
    let stood_out = |judged: &&Judged| {
        let others =
            judged.analysis.lines.iter().filter(|line| line.first() != judged.played.first());
        let is_known =
            judged.before.kind().profile().estimates_can_judge || judged.played.value.is_proved();
        is_known
            && others
                .map(|line| line_chances(judged, line))
                .all(|other| line_chances(judged, &judged.played) - other >= CLEAR_GAP)
    };
    let finds = choices.clone().filter(stood_out);
    let with_points = finds.clone().filter_map(|judged| {
        Some((judged, ideas::find(&judged.before, &judged.played.moves, judged.played.value)?))
    });
    // Taking what is there is the least of finds.
    let finest = with_points.rev().max_by_key(|(_, reason)| !matches!(reason.idea, Idea::Takes(_)));
    // Where every move wins, or every move loses, there is no choosing well.
    let tests = choices.filter(|judged| judged.sound_moves().len() < judged.analysis.lines.len());
    let sound = tests.clone().filter(|judged| judged.verdict.is_none()).count();
    let steady = Some(tests.count())
        .filter(|&count| count >= FEWEST_TO_PRAISE && 2 * sound > count)
        .map(|count| Credit::Steady(sound, count));
    let held = finds.into_iter().find(|judged| line_chances(judged, &judged.played) < WINNING);
    finest
        .map(|(judged, reason)| Credit::Found(judged, reason))
        .or(held.map(Credit::Held))
        .or(steady)
}
