//! Judges every move of a game by how much it lowered the mover's winning chances.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use strum::{IntoStaticStr, VariantArray};

use super::analyst::Analyst;
use super::assessment::{EVEN, WINNING, chances};
use crate::engine::board::Move;
use crate::engine::game::{Game, Glyph};
use crate::engine::search::{Analysis, Line};
use crate::engine::sets::{GameKind, Position};

/// Reviews a 60-ply game in about seven seconds.
pub const TIME_A_POSITION: Duration = Duration::from_millis(120);
/// How much of a better line is worth showing.
const SHOWN_PLIES: usize = 8;

/// It converts to its name in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Verdict {
    pub const ALL: &[Verdict] = Verdict::VARIANTS;

    /// Proved values have chances of exactly 1, 0 and -1, so between them only a change of result
    /// is blamed, and always as a blunder.
    pub fn of(kind: GameKind, best: &Line, played: &Line) -> Option<Verdict> {
        match chances(kind, best.value) - chances(kind, played.value) {
            0.3.. => Some(Verdict::Blunder),
            0.15.. => Some(Verdict::Mistake),
            0.075.. => Some(Verdict::Inaccuracy),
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
    /// The position that the move was played in.
    pub before: Position,
    pub played: Line,
    pub best: Line,
    pub verdict: Option<Verdict>,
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
}

/// Judges `played` at the cursor. `None` if it is not legal there.
fn judge(game: &Game, played: Move, analyst: &Analyst) -> Option<Judged> {
    let analysis = analyst.study(game);
    let played = analysis.line(played)?.clone();
    let top = analysis.best()?;
    let best = if played.value == top.value { played.clone() } else { top.clone() };
    let verdict = Verdict::of(game.kind(), &best, &played);
    Some(Judged { before: *game.position(), played, best, verdict, analysis })
}

/// Judges the moves before the cursor, from the last to the first, so that what the search learns
/// of later positions informs earlier ones. Each is reported with the ply that it was played at.
pub fn review(mut game: Game, analyst: &Analyst, report: &mut dyn FnMut(usize, Judged)) {
    while game.ply() > 0 {
        let played = game.current().played();
        game.back();
        let judged = played.and_then(|played| judge(&game, played, analyst));
        if analyst.stop.load(Relaxed) {
            return;
        }
        if let Some(judged) = judged {
            report(game.ply(), judged);
        }
    }
}
