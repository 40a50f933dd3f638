//! What a move costs beside the best one, as people play, and the mark that it gets for that.

use strum::{IntoStaticStr, VariantArray};

use super::assessment::{CLEARLY_BETTER, chances};
use crate::engine::game::Glyph;
use crate::engine::search::{Analysis, Line, Score, Value};
use crate::engine::sets::{GameKind, IdeaFamily, Position};

/// An estimate within this of zero leaves the result open, even to perfect play.
const LEVEL: Score = 20;
/// A piece that is given up for less loss of score than this has bought something.
const SACRIFICE: Score = 25;

/// How bad a move is. Its lowercase name is used in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    Inaccuracy,
    Mistake,
    Blunder,
}

/// Like `chances`, but a proved win counts for less the longer it takes, since people go wrong on
/// the way.
fn practical_chances(kind: GameKind, value: Value) -> f32 {
    const AT_ANY_DISTANCE: f32 = 0.15;
    const PLIES_TO_FADE: f32 = 12.0;
    const UNKNOWN_DISTANCE: u16 = 20;
    let nearness = (-f32::from(value.plies().unwrap_or(UNKNOWN_DISTANCE)) / PLIES_TO_FADE).exp();
    let share = AT_ANY_DISTANCE + (1.0 - AT_ANY_DISTANCE) * nearness;
    chances(kind, value) * if value.is_proved() { share } else { 1.0 }
}

/// On a row there are always more pieces to place, so nobody counts them.
fn counts_pieces(position: &Position) -> bool {
    position.kind().profile().ideas != IdeaFamily::Row
}

/// The line to hold up as best. In a bad position the engine's defence may throw pieces away, but
/// against a person the better chance is to keep them, unless that is a mistake.
pub fn model_line<'a>(position: &Position, analysis: &'a Analysis) -> Option<&'a Line> {
    let best = analysis.best()?;
    let is_bad = chances(position.kind(), best.value) <= -CLEARLY_BETTER && counts_pieces(position);
    let safe = analysis.lines.iter().find(|line| !position.gives_away(line.first()));
    let will_do = |safe: &&Line| {
        is_bad
            && (best.value.is_lost() || cost(position, best, safe) < Verdict::Mistake.least_cost())
    };
    Some(safe.filter(will_do).unwrap_or(best))
}

/// Whether `played` leaves a piece to be taken that `best` keeps, and is the worse move too.
pub fn is_gift(before: &Position, best: &Line, played: &Line) -> bool {
    let net_gain = before.net_gain(played.first());
    counts_pieces(before)
        && (played.value.score() < best.value.score() || played.value.is_lost())
        && net_gain < (played.first().captures() as i32).min(before.net_gain(best.first()))
}

/// The winning chances that `played` loses. A result that is thrown away, or a piece, costs enough
/// to be marked however the game stands.
pub fn cost(before: &Position, best: &Line, played: &Line) -> f32 {
    let loss_of_score = best.value.score() - played.value.score();
    let floor = match (best.value.wdl(), played.value.wdl()) {
        (Some(kept), Some(left)) if left < kept => Verdict::Blunder.least_cost(),
        _ if (played.value.is_lost() && best.value.score() > -LEVEL)
            || (best.value.is_won() && played.value.score() < LEVEL) =>
        {
            Verdict::Mistake.least_cost()
        }
        _ if !is_gift(before, best, played) => 0.0,
        _ if loss_of_score < SACRIFICE => Verdict::Inaccuracy.least_cost(),
        _ => Verdict::Mistake.least_cost(),
    };
    let [kept, left] = [best, played].map(|line| practical_chances(before.kind(), line.value));
    if loss_of_score > 0 { floor.max(kept - left) } else { floor }
}

impl Verdict {
    pub const ALL: &[Verdict] = Verdict::VARIANTS;

    pub fn least_cost(self) -> f32 {
        match self {
            Verdict::Inaccuracy => 0.1,
            Verdict::Mistake => 0.2,
            Verdict::Blunder => 0.3,
        }
    }

    /// A slower win or a quicker loss is no fault, unless it gives a piece away. Where estimates say
    /// little, only proved values count.
    pub fn of(before: &Position, best: &Line, played: &Line) -> Option<Verdict> {
        match best.value.wdl().zip(played.value.wdl()) {
            Some((kept, left)) if kept == left => {
                is_gift(before, best, played).then_some(Verdict::Inaccuracy)
            }
            None if !before.kind().profile().estimates_can_judge => None,
            _ => {
                let cost = cost(before, best, played);
                Verdict::ALL.iter().copied().rfind(|verdict| cost >= verdict.least_cost())
            }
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
