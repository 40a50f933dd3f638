//! How fair the review is, and how often it has a reason to give.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anyhow::Result;

use crate::engine::ai::{Budget, Engine, final_value};
use crate::engine::coach::Analyst;
use crate::engine::coach::ideas::Fault;
use crate::engine::coach::review::{Judged, USUAL_BUDGET, Verdict, review_all};
use crate::engine::game::GameResult;
use crate::engine::search::{Score, Value};
use crate::engine::{Game, GameKind, Position, Side, pdn};
use crate::lab::matches::Arena;
use crate::store::files;

const DRAWN_GAMES: usize = 60;
const MISTAKES: usize = 200;
const MIDDLE_LEVELS: [&str; 3] = ["7", "casual", "11"];
const WIDTHS: [usize; 5] = [8, 9, 10, 11, 12];
const PROVING: Budget = Budget::Nodes(1_000_000);
/// A proof is tried only with at most this many pieces, or `MOST_STEPS` steps left.
const MOST_PIECES: usize = 10;
const MOST_STEPS: usize = 25;
/// An estimate within this of zero is taken for a draw.
const LEVEL: Score = 20;

fn percent(part: usize, whole: usize) -> String {
    format!("{part} of {whole}, {:.1}%", 100.0 * part as f64 / whole as f64)
}

/// The share of marked moves in each file's drawn games, taken evenly from all through it.
pub fn fairness(paths: &[PathBuf]) -> Result<()> {
    let engine = Engine::default();
    for path in paths {
        let text = files::read_text(path)?;
        let is_wanted = |reading: &pdn::Reading| {
            reading.error.is_none() && reading.game.result() == GameResult::Drawn
        };
        let drawn: Vec<Game> =
            pdn::read(&text).filter(is_wanted).map(|reading| reading.game).collect();
        let mut all = Vec::new();
        for game in drawn.iter().step_by((drawn.len() / DRAWN_GAMES).max(1)).take(DRAWN_GAMES) {
            let mut game = game.clone();
            game.go_to_end();
            all.extend(review_all(&game, USUAL_BUDGET, &engine));
        }
        let from = |least| all.iter().filter(|judged| judged.verdict >= Some(least)).count();
        println!(
            "{}: marked {}; as mistakes or worse {}",
            path.display(),
            percent(from(Verdict::Inaccuracy), all.len()),
            percent(from(Verdict::Mistake), all.len())
        );
    }
    Ok(())
}

/// How sure it is that a move has thrown a result away.
#[derive(Clone, Copy)]
enum Certainty {
    /// The values before and after it are both proved.
    Proved,
    /// One of them is only an estimate.
    Likely,
}

/// Whether a far longer search than the review's finds that the move threw a result away.
fn throws_result_away(game: &mut Game, judged: &Judged, engine: &Engine) -> Option<Certainty> {
    let before = &judged.before;
    let pieces: usize = Side::BOTH.map(|side| before.count(side)).iter().sum();
    let is_nearly_over = before.steps_left(before.side()).is_some_and(|steps| steps <= MOST_STEPS);
    if !(pieces <= MOST_PIECES || is_nearly_over || before.is_solvable()) || judged.was_forced() {
        return None;
    }
    let prover = Analyst { budget: PROVING, engine, stop: &AtomicBool::new(false) };
    let mut value_at = |ply| {
        game.go_to(ply);
        prover.best_line(game).map(|line| line.value).or(final_value(game)).unwrap_or(Value::Draw)
    };
    let (after, before) = (-value_at(judged.ply + 1), value_at(judged.ply));
    let is_thrown = match (after, before) {
        (Value::Loss(_) | Value::EventualLoss(_), _) => before.score() > -LEVEL,
        (_, Value::Win(_) | Value::EventualWin(_)) => after.score() < LEVEL,
        _ => false,
    };
    let is_proved = after.is_proved() && before.is_proved();
    is_thrown.then_some(if is_proved { Certainty::Proved } else { Certainty::Likely })
}

fn label(fault: Option<&Fault>) -> String {
    match fault {
        Some(Fault::Allows(reason)) => format!("allows {:?}", reason.motif()),
        Some(Fault::Misses(reason)) => format!("misses {:?}", reason.motif()),
        Some(other) => <&str>::from(other).to_owned(),
        None => "none".to_owned(),
    }
}

/// Games between middle levels, with their reviews.
fn reviewed_games(
    kind: GameKind,
    arena: &Arena,
) -> impl Iterator<Item = Result<(Game, Vec<Judged>)>> {
    (0..).zip(MIDDLE_LEVELS.iter().cycle()).map(move |(seed, player)| {
        let start = Position::start_at_width(kind, WIDTHS[seed as usize % WIDTHS.len()])
            .expect("the widths are valid");
        let game = arena.self_play(start, player, 0, seed)?;
        let all = review_all(&game, USUAL_BUDGET, arena.engine());
        Ok((game, all))
    })
}

/// The share of mistakes that get a reason, and of thrown-away results that are marked.
pub fn reasons(kinds: &[GameKind]) -> Result<()> {
    let arena = Arena::new();
    for &kind in kinds {
        let mut labels: BTreeMap<String, usize> = BTreeMap::new();
        let mut mistakes = 0;
        // For each certainty: the thrown-away results that are marked, and all of them.
        let mut thrown = [(0, 0); 2];
        let mut seen = HashSet::new();
        for reviewed in reviewed_games(kind, &arena) {
            let (mut game, all) = reviewed?;
            for judged in all
                .iter()
                .rev()
                .filter(|judged| seen.insert((judged.before, judged.played.first())))
            {
                if judged.verdict >= Some(Verdict::Mistake) {
                    mistakes += 1;
                    *labels.entry(label(judged.fault.as_ref())).or_default() += 1;
                }
                if let Some(certainty) = throws_result_away(&mut game, judged, arena.engine()) {
                    let (marked, all) = &mut thrown[certainty as usize];
                    *marked += usize::from(judged.verdict.is_some());
                    *all += 1;
                }
            }
            if mistakes >= MISTAKES {
                break;
            }
        }
        let explained = mistakes - labels.get(&label(None)).unwrap_or(&0);
        let [proved, likely] = thrown.map(|(marked, all)| format!("{marked} of {all}"));
        println!("{kind}: mistakes with a reason {}", percent(explained, mistakes));
        println!("  thrown-away results marked: proved {proved}; likely {likely}");
        println!("  {labels:?}");
    }
    Ok(())
}
