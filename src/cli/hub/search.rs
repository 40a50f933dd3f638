//! One search for a Hub client, and the lines that tell of it.

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;

use crate::engine::ai::{Budget, Engine, Style, analyse, choose_move};
use crate::engine::search::{Analysis, Limits, Search, SearchOptions, Value};
use crate::engine::sets::Evaluation;
use crate::engine::{Game, Move};
use crate::play::hub;

pub fn send(line: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Think,
    /// Until the client says whether the move that it guessed was played.
    Ponder,
    Analyse,
}

/// All that the client had set when it said `go`.
pub struct Request {
    pub game: Game,
    pub mode: Mode,
    pub budget: Budget,
    pub style: Style,
    pub threads: usize,
    pub engine: Engine,
}

/// In men. From 90 up is a proved win, with a hundredth off for each ply to it.
fn score(value: Value) -> f64 {
    let proved = |plies: u16| 100.0 - f64::from(plies.min(999)) / 100.0;
    match value {
        Value::Win(plies) => proved(plies),
        Value::Loss(plies) => -proved(plies),
        Value::EventualWin(_) => proved(u16::MAX),
        Value::EventualLoss(_) => -proved(u16::MAX),
        Value::Draw | Value::Estimate(_) => f64::from(value.score()) / 100.0,
    }
}

fn info(depth: i32, value: Value, nodes: u64) -> String {
    format!("info depth={depth} score={:.2} nodes={nodes}", score(value))
}

impl Request {
    /// Says `done` at the end, whatever happens.
    pub fn run(&self, stop: &AtomicBool) {
        let best = if self.mode == Mode::Analyse { self.analyse(stop) } else { self.choose(stop) };
        let answer =
            best.map(|best| format!(" move={}", hub::write_move(self.game.position(), best)));
        send(&format!("done{}", answer.unwrap_or_default())).ok();
    }

    fn choose(&self, stop: &AtomicBool) -> Option<Move> {
        let style = self.style.with_threads(self.threads);
        let choice = choose_move(&self.game, &style, self.budget, &self.engine, stop);
        send(&info(choice.depth, choice.value, choice.nodes)).ok();
        choice.chosen
    }

    /// At full strength, with a line for each depth.
    fn analyse(&self, stop: &AtomicBool) -> Option<Move> {
        let limits = Limits { threads: self.threads, ..self.budget.limits() };
        let search = Search { limits, options: SearchOptions::BEST, tt: &self.engine.tt, stop };
        let mut last_reported = None;
        let mut report = |analysis: &Analysis| {
            let Some(best) = analysis.best() else { return };
            if last_reported.replace((analysis.depth, best.first()))
                != Some((analysis.depth, best.first()))
            {
                let line = hub::write_moves(*self.game.position(), &best.moves);
                send(&format!("{} pv=\"{line}\"", info(analysis.depth, best.value, analysis.nodes)))
                    .ok();
            }
        };
        let last =
            analyse(&self.game, &search, Evaluation::Nnue, &self.engine.eval_data, &mut report);
        report(&last);
        Some(last.best()?.first())
    }
}
