//! The best move with a reason, and the opponent's threat. Reasons come from the engine's line.

use super::Analyst;
use super::chances::{assessment, chances, moves_in};
use crate::legacy::engine::ai::{Analysis, Line, Value};
use crate::legacy::engine::kind::number_in_words;
use crate::legacy::engine::{Game, Move, Position};

/// Chances beyond this count as a decided game.
const DECIDED: f32 = 0.6;

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub best: Move,
    /// A clause: "gives one man and takes two".
    pub reason: String,
}

/// The pieces that the mover gives and takes in the skirmish that opens `moves`.
fn exchange(moves: &[Move]) -> (usize, usize) {
    // Two calm plies in a row end it, but a first move may prepare what follows.
    let calm = |ply: usize| moves.get(ply).is_none_or(|legal| legal.captures() == 0);
    let end = (1..=moves.len()).find(|&ply| calm(ply) && calm(ply + 1)).unwrap_or(moves.len());
    let taken_by =
        |side: usize| moves[..end].iter().skip(side).step_by(2).map(Move::captures).sum();
    (taken_by(1), taken_by(0))
}

/// "takes one man", "gives one man and takes two".
fn gain(position: &Position, line: &Line) -> Option<String> {
    let kind = position.kind();
    match exchange(&line.moves) {
        (given, taken) if taken <= given => None,
        (0, taken) if line.first().captures() > 0 => {
            Some(format!("takes {}", kind.pieces_in_words(taken)))
        }
        (0, taken) => Some(format!("wins {}", kind.pieces_in_words(taken))),
        (given, taken) => Some(format!(
            "gives {} and takes {}",
            kind.pieces_in_words(given),
            number_in_words(taken)
        )),
    }
}

/// `None` once the game is over. `analysis` must score every move.
pub fn advise(position: &Position, analysis: &Analysis) -> Option<Advice> {
    let (best, kind) = (analysis.best()?, position.kind());
    let outlook = chances(kind, best.value);
    let Some(runner_up) = analysis.lines.get(1).map(|line| chances(kind, line.value)) else {
        return Some(Advice { best: best.first(), reason: "the only legal move".to_owned() });
    };
    let (given, taken) = exchange(&best.moves);
    let reason = match (best.value, gain(position, best)) {
        (Value::Win(1), _) => "wins the game".to_owned(),
        (Value::Win(plies), Some(gain)) => format!("{gain}, and wins in {}", moves_in(plies)),
        (Value::Win(plies), None) => format!("wins in {}", moves_in(plies)),
        (Value::Loss(plies), _) => {
            format!("holds out longest, though best play wins against it in {}", moves_in(plies))
        }
        (_, Some(gain)) => gain,
        _ if runner_up <= -DECIDED && outlook > -DECIDED / 2.0 => {
            "the only move that doesn't lose".to_owned()
        }
        (Value::Draw, _) => "drawn with best play".to_owned(),
        _ => {
            let idea = match () {
                () if position.crowns(best.first()) => "makes a king",
                () if given > 0 && given == taken => "trades evenly",
                () if given > taken && outlook > -DECIDED / 2.0 => {
                    "gives up material for a better position"
                }
                () if analysis.lines[1..]
                    .iter()
                    .all(|line| exchange(&line.moves).0 > exchange(&line.moves).1 + given) =>
                {
                    "every other move loses more material"
                }
                () if outlook - runner_up >= 0.15 => "clearly the strongest move",
                () => "a sound move, with others nearly as good",
            };
            format!("{idea}; {}", assessment(kind, position.side(), best.value))
        }
    };
    Some(Advice { best: best.first(), reason })
}

/// What the opponent would gain if it were his turn now, if anything.
pub fn threat(game: &Game, analyst: &Analyst) -> Option<Advice> {
    /// A longer forced win is an assessment of the position, not a threat.
    const NEAR_PLIES: u16 = 5;
    let passed = game.position().with_side(!game.side());
    let analysis = analyst.study(&Game::new(passed));
    let best = analysis.best()?;
    let reason = match best.value {
        Value::Win(1) => "wins the game".to_owned(),
        Value::Win(plies @ ..=NEAR_PLIES) => format!("wins in {}", moves_in(plies)),
        _ => gain(&passed, best)
            .or_else(|| passed.crowns(best.first()).then(|| "makes a king".to_owned()))?,
    };
    Some(Advice { best: best.first(), reason })
}

/// Why `line` is a poor choice in `position`: "after 22-18, Light wins in 4 moves".
pub fn refutation(position: &Position, line: &Line) -> String {
    let (kind, (given, taken)) = (position.kind(), exchange(&line.moves));
    let verdict = assessment(kind, position.side(), line.value);
    let verdict = if line.value == Value::Draw || verdict == "about even" {
        format!("it is {verdict}")
    } else {
        verdict
    };
    match line.moves.get(1) {
        Some(reply) if given > taken => {
            format!("{reply} wins {}, and {verdict}", kind.pieces_in_words(given - taken))
        }
        Some(reply) => format!("after {reply}, {verdict}"),
        None => verdict,
    }
}

/// The moves of a line, with spaces between.
pub fn written(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

/// "Light threatens 22x15, which takes one man."
pub fn threat_in_words(game: &Game, threat: Option<&Advice>) -> String {
    let opponent = game.kind().side_name(!game.side());
    match threat {
        Some(threat) => format!("{opponent} threatens {}, which {}.", threat.best, threat.reason),
        None => format!("{opponent} has no immediate threat."),
    }
}
