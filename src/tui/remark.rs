//! What the coach says at one time: a few sentences, what they point at on the board, and a line
//! that can be played out.

use super::board::{BoardView, Mark, Script, Tone};
use super::canvas::{Ink, Message};
use super::keymap::Action;
use crate::engine::coach::hint::{Advice, Threat};
use crate::engine::coach::ideas::{Idea, Reason};
use crate::engine::coach::review::Judged;
use crate::engine::{Move, Position, Square};
use crate::words::{self, PlayerNames};

#[derive(Clone, Default)]
pub struct Remark {
    pub sentences: Vec<Message>,
    arrows: Vec<(Move, Tone)>,
    marks: Vec<(Square, Mark)>,
    /// The position whose safe moves are ticked.
    ticked: Option<Position>,
    /// How many safe moves each side has.
    counts: Option<String>,
    pub script: Option<Script>,
}

impl Remark {
    pub fn new(first: Message) -> Remark {
        Remark { sentences: vec![first], ..Remark::default() }
    }

    /// With more sentences, in plain ink.
    pub fn and(mut self, sentences: impl IntoIterator<Item = String>) -> Remark {
        self.sentences.extend(sentences.into_iter().map(|sentence| Ink::Text.says(sentence)));
        self
    }

    pub fn with_arrow(mut self, played: Move, tone: Tone) -> Remark {
        self.arrows.push((played, tone));
        self
    }

    /// With the pieces that `reason` is aimed at.
    pub fn with_targets(mut self, reason: Option<&Reason>) -> Remark {
        let targets = reason.into_iter().flat_map(|reason| &reason.targets);
        let is_spared =
            reason.is_some_and(|reason| matches!(reason.idea, Idea::Block | Idea::TheMove));
        let mark = if is_spared { Mark::Hint } else { Mark::Threatened };
        self.marks.extend(targets.map(|&square| (square, mark)));
        self
    }

    /// With a tick on each of the mover's safe moves, and a count for each side, in a game that is
    /// lost by running out of them.
    pub fn with_safe_moves(mut self, position: &Position, names: &PlayerNames) -> Remark {
        self.counts =
            words::assessment::safe_moves(names, position).map(|counts| format!("✓ {counts}"));
        Remark { ticked: Some(*position), ..self }
    }

    /// Like `with_safe_moves`, without the ticks.
    pub fn with_counts(self, position: &Position, names: &PlayerNames) -> Remark {
        Remark { counts: words::assessment::safe_moves(names, position), ..self }
    }

    pub fn with_script(self, script: Script) -> Remark {
        Remark { script: Some(script).filter(|script| !script.moves.is_empty()), ..self }
    }

    /// The first stage of a hint.
    pub fn on_piece(position: &Position, best: Move) -> Remark {
        let text = words::pointing::piece_hint(position, &Action::Hint.key_name());
        Remark { marks: vec![(best.origin(), Mark::Hint)], ..Remark::new(Ink::Accent.says(text)) }
    }

    /// A hint. `why` is left to the caller, who may know better than to vouch for the move.
    pub fn on_advice(advice: &Advice, why: Option<String>, names: &PlayerNames) -> Remark {
        let (start, best) = (advice.position, advice.best.first());
        Remark::new(Ink::Accent.says(words::pointing::follow_arrow(&start, best)))
            .and(why)
            .with_arrow(best, Tone::Good)
            .with_targets(advice.reason())
            .with_safe_moves(&start, names)
            .with_script(Script::new(start, advice.moves(), names))
    }

    pub fn on_threat(position: &Position, threat: Option<&Threat>, names: &PlayerNames) -> Remark {
        let mut sentences = words::pointing::threat(names, position, threat);
        let remark = Remark::new(Ink::Accent.says(sentences.remove(0))).and(sentences);
        let (remark, start, moves, reason) = match threat {
            None => return remark,
            Some(Threat::Next(reason)) => (remark, reason.position, reason.moves.clone(), reason),
            Some(Threat::AfterJump(jump, answer)) => {
                let moves = [&[*jump], &answer.moves[..]].concat();
                (remark.with_arrow(*jump, Tone::Good), *position, moves, answer)
            }
        };
        remark
            .with_arrow(reason.moves[0], Tone::Bad)
            .with_targets(Some(reason))
            .with_script(Script { own: position.side(), ..Script::new(start, moves, names) })
    }

    /// With the reply to an explained move, which is on the board, and what follows that.
    pub fn with_refutation(mut self, judged: &Judged, names: &PlayerNames) -> Remark {
        let (moves, own) = (judged.refutation(), judged.side());
        let Some(start) = judged.before.after(judged.played.first()) else { return self };
        self.arrows.extend(moves.first().map(|&reply| (reply, Tone::Bad)));
        let owed = judged.played.first().captures();
        self.with_targets(judged.answer()).with_script(Script {
            own,
            owed,
            ..Script::new(start, moves, names)
        })
    }

    /// Why an explained try was wrong, without giving the right move away.
    pub fn on_wrong_try(headline: &str, judged: &Judged, names: &PlayerNames) -> Remark {
        Remark::new(Ink::Bad.says(headline))
            .and(words::pointing::refutation(names, judged))
            .with_refutation(judged, names)
    }

    pub fn message(&self) -> Vec<Message> {
        let has_sequel = self.script.as_ref().is_some_and(|script| script.moves.len() > 1);
        let offer = has_sequel.then(|| words::pointing::offer_to_show(&Action::Watch.key_name()));
        let notes = self.counts.clone().into_iter().chain(offer).map(|note| Ink::Muted.says(note));
        self.sentences.iter().cloned().chain(notes).collect()
    }

    /// Leaves alone a board on which something else is being shown.
    pub fn mark(&self, view: &mut BoardView) {
        if view.is_busy {
            return;
        }
        // On a row, the preview would be a second arc and a second piece in danger.
        if view.shape.is_row() && self.arrows.iter().any(|&(_, tone)| tone == Tone::Bad) {
            view.hide_preview();
        }
        for &(square, mark) in &self.marks {
            if view.piece(square).is_some() {
                view.mark([square], mark);
            }
        }
        for &(played, tone) in &self.arrows {
            view.point(played, tone);
        }
        if let Some(position) = &self.ticked {
            view.tick_safe_moves(position);
        }
    }
}
