//! A review's verdicts, on the screen and as notes in the game.

use super::coach::{reason, refutation, value_in};
use super::grammar::{Noun, capitalised, sentence};
use super::moves::mover;
use crate::engine::coach::hint;
use crate::engine::coach::review::{Judged, Missed, Verdict};
use crate::engine::game::Comment;
use crate::engine::search::Line;
use crate::engine::{Game, Move, Refusal};

pub const NO_MOVES: &str = "There are no moves to review.";
pub const NO_MISTAKES: &str = "No mistakes were found.";
pub const NO_MISTAKES_YET: &str = "No mistakes found so far.";
pub const NOT_ANALYSED: &str = "There is no analysis of this position.";
pub const THE_START: &str = "The start of the game.";

pub fn verdict(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Inaccuracy => "inaccuracy",
        Verdict::Mistake => "mistake",
        Verdict::Blunder => "blunder",
    }
}

/// One side's faults, worst first: in words, and then by their signs for where those do not fit.
pub fn tally(verdicts: &[Verdict]) -> Vec<String> {
    let (mut in_words, mut by_signs) = (Vec::new(), Vec::new());
    for &kind in Verdict::ALL.iter().rev() {
        let count = verdicts.iter().filter(|&&given| given == kind).count();
        let many = match kind {
            Verdict::Inaccuracy => "inaccuracies",
            Verdict::Mistake => "mistakes",
            Verdict::Blunder => "blunders",
        };
        if count > 0 {
            in_words.push(Noun { one: verdict(kind), many }.counted(count));
            by_signs.push(format!("{count} {}", kind.sign()));
        }
    }
    if verdicts.is_empty() {
        vec!["no faults".to_owned()]
    } else {
        vec![in_words.join(", "), by_signs.join(", ")]
    }
}

pub fn progress(done: usize, total: usize, is_running: bool) -> String {
    let state = if is_running { "analysing" } else { "stopped at" };
    format!("{state} {done} of {total}")
}

/// "blunder that lets a win slip".
fn fault(judged: &Judged, given: Verdict) -> String {
    let missed = match judged.missed() {
        Some(Missed::Win) => " that lets a win slip",
        Some(Missed::BetterChance) => " that misses a better chance",
        None => "",
    };
    format!("{}{missed}", verdict(given))
}

/// What the move was, and then what came of it.
pub fn judgement(judged: &Judged) -> [String; 2] {
    let Judged { before, played: line, .. } = judged;
    let played = line.first();
    let Some(given) = judged.verdict else {
        let note = if judged.was_forced() { ", which was forced" } else { "" };
        let deed = format!("{} played {played}{note}.", mover(before));
        return [deed, sentence(&value_in(before, line.value))];
    };
    let article = if given == Verdict::Inaccuracy { "an" } else { "a" };
    let fault = fault(judged, given);
    [
        format!("{}'s {played} is {article} {fault}.", mover(before)),
        sentence(&refutation(before, line)),
    ]
}

/// "Dark's best moves".
pub fn choices(judged: &Judged) -> String {
    format!("{}'s best moves", mover(&judged.before))
}

/// "6-10 was better."
pub fn better_move(judged: &Judged) -> String {
    format!("{} was better.", judged.best.first())
}

pub fn better_line(judged: &Judged) -> String {
    let before = &judged.before;
    let why = match hint::advise(before, &judged.analysis) {
        Some(advice) if advice.best == judged.best.first() => reason(before.kind(), advice.reason),
        _ => value_in(before, judged.best.value),
    };
    format!("Best for {}: {}; {why}.", mover(before), Move::list(judged.better_line()))
}

pub fn try_again(judged: &Judged) -> String {
    format!("{} played {}. Find the best move.", mover(&judged.before), judged.played.first())
}

pub fn right_try(judged: &Judged, tried: &Line) -> String {
    if tried.value == judged.best.value {
        format!("Right: {} is the best move.", tried.first())
    } else {
        format!("Right: {} is as good as {}.", tried.first(), judged.best.first())
    }
}

/// Adds a verdict to the move at the cursor as a glyph, a comment and the better line. What is
/// there already stays as it is.
pub fn annotate(game: &mut Game, judged: &Judged) {
    let Some(given) = judged.verdict else { return };
    let glyph = given.glyph();
    let is_marked = game.current().notes.glyphs.iter().any(|known| known.sign() == glyph.sign());
    if is_marked && has_alternative(game, judged.best.first()) {
        return;
    }
    let notes = game.notes_mut();
    if notes.glyphs.is_empty() {
        notes.glyphs.push(glyph);
    } else if !is_marked {
        notes.glyphs.extend(glyph.as_number());
    }

    let fault = capitalised(&fault(judged, given));
    let remark = format!("{fault}: {}.", value_in(&judged.before, judged.played.value));
    let mut on_better_move = value_in(&judged.before, judged.best.value);
    // Some readers take only one comment on a move.
    if notes.after.is_empty() {
        notes.after.push(Comment::inline(remark));
    } else {
        on_better_move += &format!(". The move played: {remark}");
    }

    let add_better_line = |game: &mut Game| -> Result<(), Refusal> {
        game.branch(judged.best.first())?;
        game.notes_mut().after.push(Comment::inline(on_better_move));
        for &better in judged.better_line().iter().skip(1) {
            game.branch(better)?;
        }
        Ok(())
    };
    game.add_variation(add_better_line).expect("the engine's lines are legal");
}

/// Whether `other` is already given in place of the move at the cursor.
fn has_alternative(game: &Game, other: Move) -> bool {
    let ways = &game.node_at(game.ply() - 1).children;
    ways.iter().any(|&way| game.node(way).played() == Some(other))
}
