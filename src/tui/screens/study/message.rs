//! What the study board says about the position on it.

use super::trial::Trial;
use super::{Mode, Study};
use crate::engine::coach::review::{Judged, Verdict};
use crate::engine::game::Comment;
use crate::engine::text::{is_terminal_control, printable};
use crate::tui::canvas::{Ink, Message};
use crate::words::{self, PlayerNames};

pub fn ink(verdict: Verdict) -> Ink {
    if verdict == Verdict::Inaccuracy { Ink::Accent } else { Ink::Bad }
}

fn story(study: &Study) -> &[String] {
    let review = study.review.as_ref().filter(|_| study.game().ply() == 0);
    review.map_or(&[], |review| &review.story)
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
    if let Mode::Leaving(_) = study.mode {
        return vec![Ink::Bad.says(words::study::UNSAVED)];
    } else if let Some(trial) = study.trial() {
        return in_trial(study, trial);
    }
    let best = study.best_lines.as_ref().and_then(|lines| lines.analysis.best());
    let standing = best
        .map(|best| words::grammar::sentence(&words::coach::value_in(game.position(), best.value)));
    let standing = standing.map(|text| Ink::Strong.says(text));
    if study.awaits_move() {
        let turn = Ink::Text.says(format!("{}.", words::moves::to_move(game.position())));
        [turn].into_iter().chain(standing).chain(study.board.prompt(game).pop()).collect()
    } else if let Some(moment) = story(study).first() {
        vec![Ink::Strong.says(moment)]
    } else if let Some(judged) = study.judged() {
        judgement(study, judged)
    } else if let Some(judged) = mistake_replaced(study) {
        vec![Ink::Good.says(words::review::better_line(judged))]
    } else {
        [Ink::Text.says(words::files::where_we_are(game))].into_iter().chain(standing).collect()
    }
}

fn judgement(study: &Study, judged: &Judged) -> Vec<Message> {
    let game = study.game();
    let [summary, detail] = words::review::judgement(judged);
    match (judged.verdict, game.outcome()) {
        (Some(verdict), _) => vec![
            ink(verdict).says(summary),
            Ink::Text.says(detail),
            Ink::Good.says(words::review::better_move(judged)),
        ],
        (None, Some(outcome)) => {
            vec![
                Ink::Strong.says(summary),
                Ink::Text.says(words::moves::outcome(&PlayerNames::of_tags(game), outcome)),
            ]
        }
        (None, None) => vec![Ink::Strong.says(summary), Ink::Text.says(detail)],
    }
}

fn in_trial(study: &Study, trial: &Trial) -> Vec<Message> {
    let game = &trial.game;
    let task = match &trial.judge.mistake {
        Some(judged) => words::review::try_again(judged),
        None => words::study::task(
            game.position(),
            Some(study.game().result()).filter(|_| trial.start == 0 && game.start().is_set_up()),
        ),
    };
    let first = if game.ply() == trial.start {
        Some(Ink::Accent.says(task))
    } else {
        trial.feedback.clone()
    };
    let next = match words::moves::game_over(game) {
        Some(termination) => Some(Ink::Strong.says(termination)),
        None if trial.awaits_move() => study.board.prompt(game).pop(),
        None => Some(Ink::Muted.says(words::study::THINKING)),
    };
    first.into_iter().chain(next).collect()
}

/// What is written at the cursor, but for what the headline says already.
pub fn notes(study: &Study) -> Vec<Message> {
    let game = study.game();
    let is_at_start = game.ply() == 0;
    let is_at_end = game.next().is_none() && game.variation_start().is_none();
    let mut notes: Vec<Message> =
        story(study).iter().skip(1).map(|credit| Ink::Good.says(credit)).collect();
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
