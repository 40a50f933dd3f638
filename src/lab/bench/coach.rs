//! How fair the review is, how often it has a reason to give, and how quick the coach is.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::atomic::AtomicBool;

use anyhow::Result;

use super::files::time_command;
use super::measure::{median, timed};
use crate::engine::ai::{Budget, Engine, final_value};
use crate::engine::coach::ideas::Fault;
use crate::engine::coach::review::{Judged, USUAL_BUDGET, review_all};
use crate::engine::coach::verdict::Verdict;
use crate::engine::coach::{Analyst, hint};
use crate::engine::game::GameResult;
use crate::engine::search::{Score, Value};
use crate::engine::{Game, GameKind, Position, Side, pdn};
use crate::lab::matches::Arena;
use crate::play::workers::cores;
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

pub fn percent(part: usize, whole: usize) -> String {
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
            all.extend(review_all(&game, USUAL_BUDGET, &engine, cores()));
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
        let all = review_all(&game, USUAL_BUDGET, arena.engine(), cores());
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

/// How long a hint takes, and a review of 60 plies beside each peer's of the same file.
pub fn speed(program: &str, peers: &[String], kinds: &[GameKind]) -> Result<()> {
    const PLIES: usize = 60;
    const RUNS: usize = 3;
    const TRIES: u64 = 50;
    let arena = Arena::new();
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("game.pdn");
    let analyst =
        Analyst { budget: hint::BUDGET, engine: arena.engine(), stop: &AtomicBool::new(false) };
    for (&kind, level) in kinds.iter().flat_map(|kind| [(kind, "novice"), (kind, "club")]) {
        let games = (0..TRIES).map(|seed| arena.self_play(Position::start(kind), level, 4, seed));
        let mut games = games.filter(|game| !game.as_ref().is_ok_and(|game| game.ply() < PLIES));
        let Some(game) = games.next() else {
            println!("{kind}, {level}: none of {TRIES} games lasts {PLIES} plies");
            continue;
        };
        let mut game = game?.first_plies(PLIES);
        fs::write(&file, pdn::write(&game))?;
        let mut hints = Vec::new();
        while game.back() {
            hints.push(timed(|| hint::advise(&game, &analyst)).1);
        }
        let longest = hints.iter().max().copied().unwrap_or_default();
        println!("{kind}, {level}: a hint takes {:.0?}, and at most {longest:.0?}", median(hints));

        let builds: Vec<&str> =
            [program].into_iter().chain(peers.iter().map(String::as_str)).collect();
        let mut times = vec![Vec::new(); builds.len()];
        for _ in 0..RUNS {
            for (build, times) in builds.iter().zip(&mut times) {
                times.push(time_command(build, &["review"], &file, Stdio::null())?);
            }
        }
        let medians: Vec<_> = times.into_iter().map(median).collect();
        println!("  a review of {PLIES} plies on {} cores: {:.2?}", cores(), medians[0]);
        for (peer, &time) in peers.iter().zip(&medians[1..]) {
            println!("  {:.2} of the time of {peer}", medians[0].div_duration_f64(time));
        }
    }
    Ok(())
}
