//! A review's verdicts, on the screen and as notes in the game.

use super::coach::{self, value_in};
use super::grammar::{Noun, capitalised, sentence};
use super::moves::mover;
use super::players::PlayerNames;
use crate::engine::coach::hint;
use crate::engine::coach::review::{self, Credit, Judged, Missed, Moment, Verdict};
use crate::engine::game::GameResult;
use crate::engine::search::Line;
use crate::engine::{Game, Move, Side};

pub const NO_MOVES: &str = "There are no moves to review.";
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

/// What is wrong with a move that has a verdict.
pub fn why(judged: &Judged) -> String {
    coach::why_wrong(&judged.before, &judged.played, judged.fault.as_ref())
}

/// Two sentences: the move with its verdict, and then its consequence.
pub fn judgement(judged: &Judged) -> [String; 2] {
    let Judged { before, played: line, .. } = judged;
    let played = line.first();
    let Some(given) = judged.verdict else {
        let note = if judged.was_forced() { ", which was forced" } else { "" };
        let idea_clause = format!("{} played {played}{note}.", mover(before));
        return [idea_clause, sentence(&value_in(before, line.value))];
    };
    let article = if given == Verdict::Inaccuracy { "an" } else { "a" };
    let fault = fault(judged, given);
    [format!("{}'s {played} is {article} {fault}.", mover(before)), why(judged)]
}

/// "6-10 was better."
pub fn better_move(judged: &Judged) -> String {
    format!("{} was better.", judged.best.first())
}

pub fn better_line(judged: &Judged) -> String {
    let before = &judged.before;
    let why = match hint::advise(before, &judged.analysis) {
        Some(advice) if advice.best.first() == judged.best.first() => coach::why(before, &advice),
        _ => coach::continuation(before, &judged.best),
    };
    format!("Best for {}: {}. {why}", mover(before), judged.best.first())
}

pub fn try_again(judged: &Judged) -> String {
    format!("{} played {}. Find the best move.", mover(&judged.before), judged.played.first())
}

pub fn right_try(best: &Line, tried: &Line) -> String {
    if tried.value == best.value {
        format!("Right: {} is the best move.", tried.first())
    } else {
        format!("Right: {} is as good as {}.", tried.first(), best.first())
    }
}

/// Writes a review into `game`, replacing any earlier one: the story, and for each fault a glyph, a
/// comment and the better line. People's notes are kept. `all` must be in order of play.
pub fn annotate(game: &mut Game, all: &[Judged]) {
    let (ply, outcome) = (game.ply(), game.outcome());
    let story =
        story(all, game.result(), &PlayerNames::of_sides(game.kind()), &Side::BOTH).join(" ");
    game.remove_signed_notes();
    game.go_to(0);
    if !all.is_empty() {
        game.add_signed_comment(&story);
    }
    for judged in all {
        game.go_to(judged.ply + 1);
        add_verdict(game, judged);
    }
    game.go_to(ply);
    // `go_to` stops short of a resignation, which is a step of its own.
    if game.outcome() != outcome {
        game.redo();
    }
}

fn add_verdict(game: &mut Game, judged: &Judged) {
    let Some(given) = judged.verdict else { return };
    // The fault is already annotated, by a person or by a review from before notes were signed.
    if game.current().notes.is_marked_as_fault() && has_alternative(game, judged.best.first()) {
        return;
    }
    let remark = format!("{}. {}", capitalised(&fault(judged, given)), why(judged));
    let mut on_better_move = format!("Better: {}.", coach::outlook(&judged.before, &judged.best));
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

/// "11-15 at move 7".
fn place(judged: &Judged) -> String {
    format!("{} at move {}", judged.played.first(), judged.ply / 2 + 1)
}

fn moment(moment: Moment, is_over: bool, player_names: &PlayerNames) -> String {
    let name = |side| player_names.name(side);
    let blame = |judged: &Judged| {
        format!("{}'s {}. {}", name(judged.before.side()), place(judged), why(judged))
    };
    match moment {
        Moment::Decisive(judged) => format!("The game turned on {}", blame(judged)),
        Moment::Worst(judged) => format!("The biggest slip was {}", blame(judged)),
        Moment::Hopeless(loser) if !is_over => {
            format!(
                "{} can force a win from the start, and has not let it go so far.",
                name(!loser)
            )
        }
        Moment::Gradual(loser) if !is_over => {
            format!("{} has fallen behind little by little.", name(loser))
        }
        Moment::Hopeless(loser) => format!(
            "{} could not have saved this game: {} had a forced win from the start, and never let it go.",
            name(loser),
            name(!loser)
        ),
        Moment::Gradual(loser) => {
            format!("No one move lost it: {} fell behind little by little.", name(loser))
        }
        Moment::GaveUp(loser) => format!("{} was not yet beaten on the board.", name(loser)),
        Moment::Uneventful => "Neither side made a serious mistake.".to_owned(),
        Moment::Unknown => {
            "This board is too wide to solve, so only what can be proved is marked.".to_owned()
        }
    }
}

fn credit(credit: &Credit, name: &str) -> String {
    match credit {
        Credit::Found(judged, reason) => {
            format!("{name} found {}, which {}.", place(judged), coach::idea_clause(reason))
        }
        Credit::Held(judged) => {
            format!("{name} found {}, the only good move there.", place(judged))
        }
        Credit::Steady(sound, all) => {
            format!("{name} chose well at {sound} of {all} moves that could have gone wrong.")
        }
    }
}

/// What decided the game, and then what went well for each of `sides`.
pub fn story(
    all: &[Judged],
    result: GameResult,
    player_names: &PlayerNames,
    sides: &[Side],
) -> Vec<String> {
    let credits = sides
        .iter()
        .filter_map(|&side| Some(credit(&review::credit(all, side)?, player_names.name(side))));
    [moment(review::moment(all, result), result != GameResult::Open, player_names)]
        .into_iter()
        .chain(credits)
        .collect()
}
