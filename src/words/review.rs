//! A review's verdicts, on the screen and as notes in the game.

use super::coach::{self, why_wrong};
use super::grammar::{Noun, capitalised};
use super::players::PlayerNames;
use super::{assessment, story};
use crate::engine::coach::review::{Judged, Missed};
use crate::engine::coach::story::Story;
use crate::engine::coach::verdict::Verdict;
use crate::engine::{Game, Move, Side};

pub const NO_MOVES: &str = "There are no moves to review.";
pub const NO_MISTAKES_MARKED: &str = "No move is marked as a mistake.";
pub const NO_MISTAKES_YET: &str = "No mistakes found so far.";

pub fn verdict(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Inaccuracy => "inaccuracy",
        Verdict::Mistake => "mistake",
        Verdict::Blunder => "blunder",
    }
}

/// Counts of one side's faults, worst first: in words, and then in signs for a narrow space.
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

/// A label of the graph.
pub fn ahead(names: &PlayerNames, side: Side) -> String {
    names.does(side, "leads", "lead")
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

/// Two sentences: the move with its verdict, and then its consequence.
pub fn judgement(names: &PlayerNames, judged: &Judged) -> [String; 2] {
    let (mover, played) = (judged.side(), judged.played.first());
    let Some(given) = judged.verdict else {
        let note = if judged.was_forced() { ", which was forced" } else { "" };
        let standing = assessment::of_value(names, &judged.before, judged.played.value);
        return [format!("{} played {played}{note}.", names.name(mover)), standing];
    };
    let article = if given == Verdict::Inaccuracy { "an" } else { "a" };
    let fault = fault(judged, given);
    [format!("{} played {played}, {article} {fault}.", names.name(mover)), why_wrong(names, judged)]
}

/// "6-10 was better."
pub fn better_move(judged: &Judged) -> String {
    format!("{} was better.", judged.best.first())
}

pub fn better_line(names: &PlayerNames, judged: &Judged) -> String {
    let why = judged.advice.as_ref().map(|advice| coach::why(names, advice)).unwrap_or_default();
    format!("Best for {}: {}. {why}", names.object(judged.side()), judged.best.first())
}

pub fn right_try(judged: &Judged) -> String {
    let (tried, best) = (judged.played.first(), judged.best.first());
    if tried == best {
        format!("Right: {tried} is the best move.")
    } else {
        format!("Right: {tried} is about as good as {best}.")
    }
}

/// Writes a review into `game`, replacing any earlier one: the story, and for each fault a glyph, a
/// comment and the better line. People's notes are kept. `all` must be in order of play.
pub fn annotate(game: &mut Game, all: &[Judged], names: &PlayerNames) {
    let (ply, outcome) = (game.ply(), game.outcome());
    let story = story::written(names, &Story::of(game, all, None)).join(" ");
    game.remove_signed_notes();
    game.go_to(0);
    if !all.is_empty() {
        game.add_signed_comment(&story);
    }
    for judged in all {
        game.go_to(judged.ply + 1);
        add_verdict(game, judged, names);
    }
    game.go_to(ply);
    // `go_to` stops short of a resignation, which is a step of its own.
    if game.outcome() != outcome {
        game.redo();
    }
}

fn add_verdict(game: &mut Game, judged: &Judged, names: &PlayerNames) {
    let Some(given) = judged.verdict else { return };
    // The fault is already annotated, by a person or by a review from before notes were signed.
    if game.current().notes.is_marked_as_fault() && has_alternative(game, judged.best.first()) {
        return;
    }
    let remark = format!("{}. {}", capitalised(&fault(judged, given)), why_wrong(names, judged));
    let mut on_better_move =
        format!("Better. {}", coach::outlook(names, &judged.before, &judged.best));
    // Some PDN readers accept only one comment on a move.
    if game.current().notes.after.is_empty() {
        game.add_signed_comment(&remark);
    } else {
        on_better_move += &format!(" The move played: {remark}");
    }
    game.add_signed_alternative(given.glyph(), judged.better_line(), &on_better_move);
}

/// Whether `other` is already given in place of the move at the cursor.
fn has_alternative(game: &Game, other: Move) -> bool {
    let ways = &game.node_at(game.ply() - 1).children;
    ways.iter().any(|&way| game.node(way).played() == Some(other))
}
