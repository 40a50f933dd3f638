//! Judges every move of a game by how much it lowered the mover's winning chances.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::Analyst;
use super::chances::{assessment, chances};
use crate::legacy::engine::ai::{Analysis, Line};
use crate::legacy::engine::pdn::{Play, Record, Sequence};
use crate::legacy::engine::{Game, GameKind, Move};

/// Reviews a 60-ply game in about seven seconds.
pub const TIME_A_POSITION: Duration = Duration::from_millis(120);
/// How much of a better line is worth showing.
pub const SHOWN_PLIES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Verdict {
    pub const ALL: [Verdict; 3] = [Verdict::Inaccuracy, Verdict::Mistake, Verdict::Blunder];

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

    pub fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }

    pub fn sign(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    fn glyph(self) -> u8 {
        [6, 2, 4][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Judged {
    pub played: Line,
    pub best: Line,
    pub verdict: Option<Verdict>,
    /// Scores every legal move, so a second try can be judged at once.
    pub analysis: Analysis,
}

impl Judged {
    /// " that lets a win slip", where the position that follows does not look bad by itself.
    pub fn missed_chance(&self, kind: GameKind) -> &'static str {
        match (chances(kind, self.best.value), chances(kind, self.played.value)) {
            (0.75.., -0.075..) => " that lets a win slip",
            (_, -0.075..) => " that misses a better chance",
            _ => "",
        }
    }
}

/// Judges `played` in the current position of `game`. `None` if it is not legal there.
pub fn judge(game: &Game, played: Move, analyst: &Analyst) -> Option<Judged> {
    let analysis = analyst.study(game);
    let (played, top) = (analysis.line(played)?.clone(), analysis.best()?);
    let best = if played.value == top.value { played.clone() } else { top.clone() };
    Some(Judged { verdict: Verdict::of(game.kind(), &best, &played), played, best, analysis })
}

/// Judges the moves of `game` from the last to the first, so that what the search learns of later
/// positions informs earlier ones. Each is reported with its ply, counted from 0.
pub fn review(game: &Game, analyst: &Analyst, report: &mut dyn FnMut(usize, Judged)) {
    for (ply, &played) in game.played().iter().enumerate().rev() {
        let judged = judge(&game.until(ply), played, analyst);
        if analyst.stop.load(Relaxed) {
            return;
        }
        judged.into_iter().for_each(|judged| report(ply, judged));
    }
}

/// Judges the main line of `record`, set-ups and all, in the order of its moves.
pub fn review_record(record: &Record, analyst: &Analyst) -> Vec<Judged> {
    let plays: Vec<Play> = record.main.entries.iter().map(|entry| entry.play).collect();
    let mut judged = Vec::new();
    for part in plays.chunk_by(|_, next| matches!(next, Play::Move(_))).rev() {
        review(&record.game_of(part.iter().copied()), analyst, &mut |_, found| judged.push(found));
    }
    judged.reverse();
    judged
}

/// Adds each verdict to `record` as a glyph, a comment and the better line.
pub fn annotate(record: &mut Record, judged: &[Judged]) {
    let (mut judged, mut position) = (judged.iter(), record.start);
    for entry in &mut record.main.entries {
        let (kind, mover) = (position.kind(), position.side());
        position = entry.play.after(&position);
        let Some(fault @ Judged { played, best, verdict: Some(verdict), .. }) =
            matches!(entry.play, Play::Move(_)).then(|| judged.next()).flatten()
        else {
            continue;
        };
        entry.glyphs.retain(|glyph| !(1..=6).contains(glyph));
        entry.glyphs.insert(0, verdict.glyph());
        let name = crate::legacy::engine::text::capitalised(verdict.name());
        entry.comment = format!(
            "{} {name}{}: {}.",
            entry.comment,
            fault.missed_chance(kind),
            assessment(kind, mover, played.value)
        )
        .trim()
        .to_owned();
        let mut better = Sequence::of(&best.moves[..best.moves.len().min(SHOWN_PLIES)]);
        better.entries[0].comment = assessment(kind, mover, best.value);
        entry.variations.push(better);
    }
}
