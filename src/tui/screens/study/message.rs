//! What the study board says about the position on it.

use super::Study;
use super::trial::Trial;
use crate::engine::coach::review::Judged;
use crate::engine::coach::verdict::Verdict;
use crate::engine::game::Comment;
use crate::engine::text::{is_terminal_control, printable};
use crate::tui::board::{Script, Tone};
use crate::tui::canvas::{Ink, Message};
use crate::tui::remark::Remark;
use crate::words::{self, PlayerNames};

pub fn ink(verdict: Verdict) -> Ink {
    if verdict == Verdict::Inaccuracy { Ink::Accent } else { Ink::Bad }
}

fn story(study: &Study) -> Vec<String> {
    let review = study.review.as_ref().filter(|_| study.game().ply() == 0);
    let story = review.and_then(|review| review.story.as_ref());
    story.map_or(Vec::new(), |story| words::story::written(&study.player_names(), story))
}

/// What the coach draws on the board, and could play out: the answer to a mistake or to a wrong
/// try, or the better move.
pub fn remark(study: &Study) -> Option<Remark> {
    let names = study.player_names();
    if let Some(trial) = study.trial() {
        return trial.feedback.clone();
    } else if let Some(judged) = study.mistake() {
        return Some(Remark::default().with_refutation(judged, &names));
    }
    let advice = mistake_replaced(study)?.advice.as_ref()?;
    let (start, moves) = (advice.position, advice.moves());
    let remark = Remark::default().with_arrow(moves[0], Tone::Good).with_targets(advice.reason());
    Some(remark.with_script(Script::new(start, moves, &names)))
}

/// The mistake in whose place the cursor has just stepped on to the better move.
pub fn mistake_replaced(study: &Study) -> Option<&Judged> {
    let game = study.game();
    let start = game.variation_start().filter(|&ply| ply == game.ply())?;
    let judged = study.review.as_ref()?.of_step(game.node_at(start - 1).children[0])?;
    (judged.verdict.is_some() && game.current().played() == Some(judged.best.first()))
        .then_some(judged)
}

/// What has just happened, and what to do.
pub fn headline(study: &Study) -> Vec<Message> {
    let game = study.game();
    if let Some(trial) = study.trial() {
        return in_trial(study, trial);
    }
    let best = study.best_lines.as_ref().and_then(|lines| lines.analysis.best());
    let names = study.player_names();
    let standing =
        best.map(|best| words::assessment::of_value(&names, game.position(), best.value));
    let standing = standing.map(|text| Ink::Strong.says(text));
    if study.awaits_move() {
        let turn = Ink::Text.says(format!("{}.", names.to_move(game.side())));
        [turn].into_iter().chain(standing).chain(study.board.prompt(game)).collect()
    } else if let Some(moment) = story(study).first() {
        vec![Ink::Strong.says(moment)]
    } else if let Some(judged) = study.judged() {
        judgement(study, judged)
    } else if let Some(judged) = mistake_replaced(study) {
        vec![Ink::Good.says(words::review::better_line(&names, judged))]
    } else {
        // A file's notes speak of Dark and Light, so its moves are told that way too.
        let names =
            study.document.session().map_or_else(|| PlayerNames::of_sides(game.kind()), |_| names);
        [Ink::Text.says(words::files::where_we_are(game, &names))]
            .into_iter()
            .chain(standing)
            .collect()
    }
}

fn judgement(study: &Study, judged: &Judged) -> Vec<Message> {
    let game = study.game();
    let names = study.player_names();
    let [summary, detail] = words::review::judgement(&names, judged);
    let counts =
        words::assessment::safe_moves(&names, game.position()).map(|text| Ink::Muted.says(text));
    let said = match (judged.verdict, game.outcome()) {
        (Some(verdict), _) => vec![
            ink(verdict).says(summary),
            Ink::Text.says(detail),
            Ink::Good.says(words::review::better_move(judged)),
        ],
        (None, Some(outcome)) => {
            vec![Ink::Strong.says(summary), Ink::Text.says(words::moves::outcome(&names, outcome))]
        }
        (None, None) => vec![Ink::Strong.says(summary), Ink::Text.says(detail)],
    };
    said.into_iter().chain(counts).collect()
}

fn in_trial(study: &Study, trial: &Trial) -> Vec<Message> {
    let game = &trial.game;
    let result =
        Some(study.game().result()).filter(|_| trial.start == 0 && game.start().is_set_up());
    let first = match &trial.feedback {
        _ if game.ply() == trial.start => {
            vec![Ink::Accent.says(words::study::task(game.position(), result))]
        }
        Some(remark) => remark.sentences.clone(),
        None => Vec::new(),
    };
    let next = match words::moves::game_over(game) {
        Some(termination) => vec![Ink::Strong.says(termination)],
        None if trial.awaits_move() => study.board.prompt(game),
        None => vec![Ink::Muted.says(words::study::THINKING)],
    };
    [first, next].concat()
}

/// What is written at the cursor, but for what the headline says already.
pub fn notes(study: &Study) -> Vec<Message> {
    let game = study.game();
    let is_at_start = game.ply() == 0;
    let is_at_end = game.next().is_none() && game.variation_start().is_none();
    let mut notes: Vec<Message> =
        story(study).into_iter().skip(1).map(|credit| Ink::Good.says(credit)).collect();
    if is_at_start || is_at_end {
        notes.extend(study.problems.iter().map(|problem| Ink::Bad.says(problem)));
    }
    let is_told =
        !story(study).is_empty() || study.judged().is_some() || mistake_replaced(study).is_some();
    let is_wanted = |comment: &&Comment| !(comment.is_signed() && is_told);
    let heading = game.heading.iter().filter(|_| is_at_start);
    let afterword = game.afterword.iter().filter(|_| is_at_end);
    for comment in heading.chain(game.current().notes.comments()).chain(afterword).filter(is_wanted)
    {
        let ink = if comment.is_signed() { Ink::Text } else { Ink::Good };
        // The marks of right-to-left writing are invisible, so they are not shown as `�`.
        let text = comment
            .without_signature()
            .replace(|letter| is_terminal_control(letter) && !char::is_control(letter), "");
        notes.push(ink.says(printable(&text)));
    }
    notes
}
